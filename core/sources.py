"""Finds rule files, and follows `extends` to the base of the chain."""

import os
from pathlib import Path
from textwrap import fill

from regimento.core import registry
from regimento.grammar.diagnostics import did_you_mean, mistake, told_to_the_author
from regimento.grammar.files import parse
from regimento.grammar.keywords import KEYWORDS
from regimento.grammar.syntax import BESIDE, Place, Source
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _, language
from regimento.support.text import plain, read_text

MAX_BYTES = 500_000
MAX_CHAIN = 30
_MOST_FILES = 1000
_SHIPPED = Path(__file__).resolve().parents[1] / "rulesets"


def _own_rulesets() -> dict[str, Path]:
    return {f"{path.parent.name}/{path.stem}": path for path in _SHIPPED.glob("*/*.rules")}


def shipped() -> dict[str, Path]:
    """Every ruleset that is known by name: ours, and those of the installed games."""
    found = {
        f"{game.name}/{path.stem}": path
        for game in registry.games().values()
        if game.rulesets
        for path in Path(game.rulesets).glob("*.rules")
    }
    return dict(sorted((found | _own_rulesets()).items()))


def title_in(name: str, path: Path) -> str:
    """Only the heading is parsed, so that listing is quick and a broken file does not stop it."""
    try:
        source = with_files_beside(Source(name, read_text(path, MAX_BYTES)), path)
    except RegimentoError:
        return ""
    file = parse(Source(name, _opening(source.text), translations=_opening(source.translations)))[0]
    return file.title.in_language(language()).text if file.title and not file.is_amendment else ""


def _opening(text: str) -> str:
    """The first line that says something, with a title's translation if that is on the next."""
    lines = [line for line in text.splitlines() if line.strip()[:1] not in ("", "#")]
    goes_on = "".join(lines[1:2]).lstrip().startswith('pt "')
    return "\n".join(lines[: 2 if goes_on else 1])


def _locate(name: str, folder: Path | None) -> tuple[str, Path] | None:
    """The file that a name means, and what to call it."""
    if name in (own := _own_rulesets()):
        return name, own[name]
    for path in (folder / name, folder / f"{name}.rules") if folder else ():
        try:
            if path.suffix.lower() == ".rules" and path.is_file():
                return str(path), path
        except OSError:
            continue
    known = shipped().get(name)
    return (name, known) if known else None


def shipped_as(name: str) -> list[str]:
    """The shipped rulesets that a name may mean, loosely spelt: its own, or those of its family."""
    typed = plain(name).replace(" ", "-")
    found = []
    for known in shipped():
        family, _slash, own = known.partition("/")
        if typed in (known, own, family) or family in (f"{typed}s", f"{typed}es"):
            found.append(known)
    return found


def _hint(name: str, folder: Path) -> str:
    nearby = [path.name for path in folder.glob("*.rules")]
    meant = shipped_as(name)
    if len(meant) > 1:
        message = _("Did you mean one of these? {names}").format(names=", ".join(meant))
        return fill(message, 76, subsequent_indent="  ", break_on_hyphens=False)
    hint = did_you_mean(meant[0], meant) if meant else did_you_mean(name, [*shipped(), *nearby])
    return (
        hint
        or registry.trouble()
        or _("Give the name of a shipped ruleset, or the path of a file.")
    )


def read_chain(rules: str | Path) -> list[Source]:
    """The sources of a ruleset, given by path or by name, with the base first."""
    if Path(rules).suffix.lower()[1:] in BESIDE:
        rules = Path(rules).with_suffix(".rules")
    name, path = _locate(str(rules), Path()) or (str(rules), Path(rules))
    try:
        text = read_text(path, MAX_BYTES)
    except InputError as error:
        missing = error.cause == _("there is no such file")
        cause = _("there is no such file or ruleset") if missing else error.cause
        hint = _hint(name, Path()) if missing else ""
        raise mistake(Place(Source(name, ""), 0, 0), cause, hint) from None
    with told_to_the_author(source := Source(name, text)):
        return chain_of(source, path)


def with_files_beside(source: Source, path: Path) -> Source:
    """A rule file, with its translations, its examples and what it adopts."""
    return with_adopted(_with_texts_beside(source, path), path.parent)


def _with_texts_beside(source: Source, path: Path) -> Source:
    texts = dict.fromkeys(BESIDE, "")
    for kind in BESIDE:
        beside = f"{os.path.splitext(path)[0]}.{kind}"
        try:
            if os.path.isfile(beside):
                texts[kind] = read_text(beside, MAX_BYTES)
        except InputError as error:
            raise mistake(Place(source.beside(kind), 0, 0), error.cause) from None
    return source._replace(translations=texts["translations"], examples=texts["examples"])


def with_adopted(source: Source, folder: Path | None) -> Source:
    """A rule file, with the files that it adopts. With no folder, those can only be shipped."""
    if not any(word in source.text.lower() for word in KEYWORDS["_ADOPTS"]):
        return source
    adopted: dict[str, Source] = {}
    for model in (line.model for line in parse(source)[0].adoptions):
        found = _locate(model.text, folder)
        if not found:
            message = _("there is no ruleset called {name}").format(name=model.text)
            hint = _hint(model.text, folder) if folder else did_you_mean(model.text, shipped())
            raise mistake(model.place, message, hint)
        if len(adopted) == MAX_CHAIN:
            message = _("a file can adopt at most {limit} others").format(limit=MAX_CHAIN)
            raise mistake(model.place, message)
        try:
            own = Source(model.text, read_text(found[1], MAX_BYTES))
        except InputError as error:
            raise mistake(model.place, str(error)) from None
        adopted[model.text] = _with_texts_beside(own, found[1])._replace(examples="")
    return source._replace(adopted=tuple(adopted.values()))


def chain_of(source: Source, path: Path) -> list[Source]:
    """The chain that ends in `source`, whose text need not have been saved at `path`."""
    chain, seen = [with_files_beside(source, path)], [path.resolve()]
    variants = 0
    while line := parse(chain[0])[0].extends:
        base = line.base
        found = _locate(base.text, path.parent)
        if not found:
            message = _("there is no ruleset called {name}").format(name=base.text)
            raise mistake(base.place, message, _hint(base.text, path.parent))
        name, path = found
        if path.resolve() in seen:
            circle = " → ".join([*(each.name for each in reversed(chain)), name])
            message = _("these files extend one another in a cycle: {cycle}")
            raise mistake(base.place, message.format(cycle=circle))
        # An old league, written out, has a file for each of its amendments.
        variants += not parse(chain[0])[0].is_amendment
        if variants == MAX_CHAIN or len(chain) == _MOST_FILES:
            message = _("more than {limit} files extend one another").format(limit=len(chain))
            raise mistake(base.place, message)
        try:
            chain.insert(0, with_files_beside(Source(name, read_text(path, MAX_BYTES)), path))
        except InputError as error:
            raise mistake(base.place, str(error)) from None
        seen.append(path.resolve())
    return chain
