"""A match as one readable JSON file: its format version, rule text, seed and moves."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from regimento.core.match.seating import Inputs
from regimento.core.match.state import MAX_MOVES
from regimento.grammar.syntax import BESIDE, LANGUAGE_VERSION, Source
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _

FORMAT, VERSION = "regimento-match", 1


class Contents(NamedTuple):
    """What a file holds."""

    rules: Sequence[Source]
    seed: int
    players: list[str]
    teams: list[list[str]]
    bots: dict[str, str]
    attributes: dict[str, dict[str, str]]
    inputs: Inputs
    moves: list[tuple[str, str, float]]  # by whom, its text, and its seconds


class Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


_P = TypeVar("_P", bound=Part)


class _StoredText(Part):
    name: str
    lines: list[str]


class StoredRules(_StoredText):
    translations: list[str] = []
    examples: list[str] = []
    language: Annotated[int, Field(le=LANGUAGE_VERSION)] | None = None  # if not the file's
    adopted: list["StoredRules"] = []

    def source(self, language: int) -> Source:
        beside = ("\n".join(self.translations), "\n".join(self.examples))
        adopted = tuple(each.source(language) for each in self.adopted)
        return Source(self.name, "\n".join(self.lines), self.language or language, *beside, adopted)


class _StoredMove(Part):
    by: str
    move: str
    seconds: float = 0


class _Stored(Part):
    format: Literal["regimento-match"]
    version: int
    language: int
    seed: int
    players: list[str]
    teams: list[list[str]]
    bots: dict[str, str]
    attributes: dict[str, dict[str, str]]
    moves: Annotated[list[_StoredMove], Field(max_length=MAX_MOVES)]
    inputs: dict[str, list[_StoredText]]
    rules: Annotated[list[StoredRules], Field(min_length=1, max_length=1000)]


def _text(name: str, text: str) -> dict[str, object]:
    return {"name": name, "lines": text.split("\n")}


def stored_rules(source: Source, language: int) -> dict[str, object]:
    # A file's folder is its owner's business, and a match file is passed around.
    name = Path(source.name).name if source.name.endswith(".rules") else source.name
    beside = {kind: text.split("\n") for kind in BESIDE if (text := getattr(source, kind))}
    version = {} if source.language == language else {"language": source.language}
    models = [stored_rules(each, language) | {"name": each.name} for each in source.adopted]
    adopted = {"adopted": models} if models else {}
    return {**_text(name, source.text), **beside, **version, **adopted}


def _fields(contents: Contents) -> dict[str, object]:
    # A text keeps its version however often it is saved, since its meaning goes with it.
    language = max(source.language for source in contents.rules)
    return {
        "format": FORMAT,
        "version": VERSION,
        "language": language,
        "seed": contents.seed,
        "players": contents.players,
        "teams": contents.teams,
        "bots": contents.bots,
        "attributes": contents.attributes,
        "moves": [
            {"by": by, "move": text} | ({"seconds": seconds} if seconds else {})
            for by, text, seconds in contents.moves
        ],
        "inputs": {
            kind: [_text(*each) for each in texts] for kind, texts in contents.inputs.items()
        },
        "rules": [stored_rules(source, language) for source in contents.rules],
    }


def as_text(contents: Contents) -> str:
    return laid_out(_fields(contents))


def laid_out(fields: Mapping[str, object]) -> str:
    """JSON, with each move and each line of text on a line of its own."""
    lines = []
    for key, value in fields.items():
        shown = json.dumps(
            value, ensure_ascii=False, indent=1 if key in ("inputs", "rules") else None
        )
        if key in ("moves", "entries") and isinstance(value, list) and value:
            shown = (
                "[\n " + ",\n ".join(json.dumps(move, ensure_ascii=False) for move in value) + "\n]"
            )
        lines.append(f'"{key}": {shown}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def validated(path: object, text: str, model: type[_P], format: str, version: int) -> _P:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        damaged = _("this match file is damaged: it is not complete JSON")
        cause = damaged if format in text[:200] else _("this is not a match file")
        raise InputError(path, cause, error.lineno) from None
    except (RecursionError, ValueError):
        data = None
    if not isinstance(data, dict) or data.get("format") != format:
        raise InputError(path, _("this is not a match file"))
    for key, newest in (("version", version), ("language", LANGUAGE_VERSION)):
        if isinstance(data.get(key), int) and data[key] > newest:
            raise InputError(
                path, _("this match was saved by a newer Regimento; upgrade to open it")
            )
    try:
        return model.model_validate(data)
    except ValidationError as error:
        where = error.errors()[0]["loc"]
        message = _("this match file is damaged: {part} is missing or wrong")
        line = line_of(text, f'"{where[0]}":') if where else None
        raise InputError(path, message.format(part=" ".join(map(str, where))[:80]), line) from None


def line_of(text: str, mark: str, occurrence: int = 1) -> int | None:
    *before, rest = text.split(mark, occurrence)
    return text.count("\n", 0, len(text) - len(rest)) + 1 if len(before) == occurrence else None


def parse(text: str, path: object) -> Contents:
    stored = validated(path, text, _Stored, FORMAT, VERSION)
    return Contents(
        rules=[each.source(stored.language) for each in stored.rules],
        seed=stored.seed,
        players=stored.players,
        teams=stored.teams,
        bots=stored.bots,
        attributes=stored.attributes,
        inputs={
            kind: [(each.name, "\n".join(each.lines)) for each in texts]
            for kind, texts in stored.inputs.items()
        },
        moves=[(move.by, move.move, move.seconds) for move in stored.moves],
    )


def impossible_move(text: str, path: object, number: int, cause: RegimentoError) -> InputError:
    message = _("this match file is damaged: move {number} is not possible: {cause}")
    line = line_of(text, '"move":', number)
    return InputError(path, message.format(number=number, cause=cause), line)
