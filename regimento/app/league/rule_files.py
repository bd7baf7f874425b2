"""A league's rule files, written out as a chain in which each extends the one before.

The names that a league stores come from anyone, so a file gets only a plain name made from them.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.league.club import Club
from regimento.app.league.games import game_named, stored_game
from regimento.core.language.written import quoted_in_rules
from regimento.core.league.fold.fold import Fold
from regimento.core.league.rulebook import Rulebook
from regimento.grammar.files import parse
from regimento.grammar.keywords import spellings
from regimento.grammar.syntax import BESIDE, Source
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject
from regimento.support.slugs import Slugs, is_plain
from regimento.support.writing import create, unwritable


class RuleFiles(NamedTuple):
    files: list[Path]
    founding: Path
    in_force: Path
    game: Path | None  # in force
    warnings: list[str]

    def as_json(self) -> JsonObject:
        return {
            "files": list(map(str, self.files)),
            "founding": str(self.founding),
            "in_force": str(self.in_force),
            "game": str(self.game) if self.game else None,
            "warnings": self.warnings,
        }


class _Plan:
    def __init__(self, fold: Fold) -> None:
        self.texts: dict[PurePosixPath, str] = {}
        self._numbers = {ballot.source: number for number, ballot in fold.box.ballots.items()}
        self._slugs = Slugs()
        self._renamed: dict[str, str] = {}

    def _new_name(self, source: Source) -> str:
        stem = re.split(r"[/\\]", re.sub(r"(?i)(\.rules)?(#\d+)?$", "", source.name))[-1]
        if source in self._numbers:
            stem = _("amendment") + f" {self._numbers[source]:02} {stem}"
        while f"{self._slugs[stem]}.rules" in {path.name.lower() for path in self.texts}:
            stem += "'"
        return f"{self._slugs[stem]}.rules"

    def add_game(self, name: str, sources: Sequence[Source]) -> PurePosixPath:
        """It is put where its name leads, so that the regulation finds it as it is written."""
        path = PurePosixPath(name.removesuffix(".rules") + ".rules")
        parts = name.removesuffix(".rules").split("/")
        taken = {str(each).lower() for each in self.texts}
        if len(parts) > 3 or not all(map(is_plain, parts)) or str(path).lower() in taken:
            path = PurePosixPath(self._new_name(Source(name, "")))
            self._renamed[f'"{name}"'] = quoted_in_rules(str(path))
        return self.add_chain(sources, path)[-1]

    def add_chain(
        self, sources: Sequence[Source], last: PurePosixPath | None = None
    ) -> list[PurePosixPath]:
        paths: list[PurePosixPath] = []
        folder = last.parent if last else PurePosixPath()
        if last:
            self.texts[last] = ""
        for source in sources:
            is_last = len(paths) == len(sources) - 1
            path = last if last and is_last else folder / self._new_name(source)
            self.texts[path] = ""
            text = _extending(source, paths[-1].name) if paths else source.text
            for model in source.adopted:
                text = _adopting(text, model.name, self._add_model(model, folder).name)
            for old, new in () if last else self._renamed.items():
                text = text.replace(old, new)
            self.texts[path] = text
            beside = ((kind, source.beside(kind).text) for kind in BESIDE)
            self.texts |= {path.with_suffix(f".{kind}"): text for kind, text in beside if text}
            paths.append(path)
        return paths

    def _add_model(self, model: Source, folder: PurePosixPath) -> PurePosixPath:
        return self.add_chain([model], folder / self._new_name(model))[0]


def _adopting(text: str, old: str, new: str) -> str:
    models = (line.model for line in parse(Source("", text))[0].adoptions)
    for place in reversed([model.place for model in models if model.text == old]):
        text = f"{text[: place.start]}{quoted_in_rules(new)}{text[place.end :]}"
    return text


def _extending(source: Source, base: str) -> str:
    file, text = parse(source)[0], source.text
    if file.extends:
        place = file.extends.base.place
        return f"{text[: place.start]}{quoted_in_rules(base)}{text[place.end :]}"
    end = f"{text}\n".index("\n", file.statements[0].place.end)
    line = f"{spellings('_EXTENDS', file.language)[0]} {quoted_in_rules(base)}"
    return f"{text[:end]}\n{line}{text[end:]}"


def write_rule_files(club: Club, actor: Actor, folder: str | Path) -> RuleFiles:
    """All of them or none, and over no file that exists."""
    actor.must_be_secretary()
    replay, folder = club.replay(actor), Path(folder)
    fold = replay.present()
    plan, games = _Plan(fold), dict[str | None, Path]()
    playing = game_named(fold.rules, fold.state)
    for name in sorted(
        {*replay.history.founding.games, *fold.box.games}, key=lambda n: (n != playing, n)
    ):
        if text := stored_game(replay.history, fold, name):
            games[name] = folder / plan.add_game(name, text.sources(text.count_on(fold.state.date)))
    chain = plan.add_chain(fold.box.regulation.sources())
    files = _write(folder, plan.texts)
    founding = folder / chain[len(replay.history.founding.sources) - 1]
    in_force = folder / chain[len(fold.rules.sources) - 1]
    return RuleFiles(files, founding, in_force, games.get(playing), _warnings(fold.box.regulation))


def _warnings(text: Rulebook) -> list[str]:
    message = _(
        "these rules use {name} as a name of their own. It has since become a setting, and may "
        "act as one in a new league"
    )
    rules = text.version()
    return [message.format(name=rules.spell(s.name)) for s in rules.program.shadowed_settings]


def _write(folder: Path, texts: dict[PurePosixPath, str]) -> list[Path]:
    made: list[Path] = []
    written: list[Path] = []
    try:
        for name, text in texts.items():
            path = folder / name
            for parent in (each for each in reversed(path.parents) if not each.is_dir()):
                parent.mkdir()
                made.append(parent)
            if not path.parent.resolve().is_relative_to(folder.resolve()):
                raise InputError(path.parent, _("this leads out of the folder; choose another"))
            create(path, text.encode(errors="replace"))
            written.append(path)
    except BaseException as error:
        with suppress(OSError):
            for path in written:
                path.unlink()
            for path in reversed(made):
                os.rmdir(path)
        if isinstance(error, OSError):
            raise unwritable(folder, error) from None
        raise
    return written
