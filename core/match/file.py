"""A match as one readable JSON file: its format version, rule text, seed and moves.

Opening it replays the moves, so a file can hold nothing that the rules would not have allowed.
"""

import hashlib
import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from regimento.core.language.values import json_number
from regimento.core.match.match import MAX_MOVES, Match
from regimento.core.rules import LANGUAGE_VERSION, Rules
from regimento.grammar.syntax import Source
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _
from regimento.support.text import read_text
from regimento.support.writing import unwritable, write_over

FORMAT, VERSION = "regimento-match", 1
MAX_BYTES = 30_000_000


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class _Text(_Strict):
    name: str
    lines: list[str]


class _Move(_Strict):
    by: str
    move: str
    seconds: float = 0


class _Stored(_Strict):
    format: Literal["regimento-match"]
    version: int
    language: int
    seed: int
    players: list[str]
    teams: list[list[str]]
    bots: dict[str, str]
    attributes: dict[str, dict[str, str]]
    moves: Annotated[list[_Move], Field(max_length=MAX_MOVES)]
    inputs: dict[str, list[_Text]]
    rules: Annotated[list[_Text], Field(min_length=1, max_length=1000)]


def _text(name: str, text: str) -> dict[str, Any]:
    return {"name": name, "lines": text.split("\n")}


def _fields(match: Match) -> dict[str, Any]:
    seating = match.table.seating
    with match.table.guarded():
        inputs = match.table.board.stored_inputs()
    return {
        "format": FORMAT,
        "version": VERSION,
        "language": LANGUAGE_VERSION,
        "seed": match.seed,
        "players": match.players,
        "teams": seating.teams(),
        "bots": match.bots,
        "attributes": {
            n: {k: str(v) for k, v in given.items()} for n, given in match.attributes.items()
        },
        "moves": [
            {"by": move.by, "move": move.text}
            | ({"seconds": json_number(move.seconds)} if move.seconds else {})
            for move in match.history
        ],
        "inputs": {kind: [_text(*each) for each in texts] for kind, texts in inputs.items()},
        # A file's folder is its owner's business, and a match file is passed around.
        "rules": [
            _text(Path(n).name if n.endswith(".rules") else n, t) for n, t in match.rules.sources
        ],
    }


def fingerprint(match: Match) -> str:
    """The same for two matches that have the same rules, seed, seating and moves."""
    fields = _fields(match)
    parts = [fields[key] for key in ("seed", "players", "teams")]
    parts += [
        [move.text for move in match.history],
        [source.text for source in match.rules.sources],
    ]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def as_text(match: Match) -> str:
    """JSON, with each move and each line of text on a line of its own."""
    lines = []
    for key, value in _fields(match).items():
        shown = json.dumps(
            value, ensure_ascii=False, indent=1 if key in ("inputs", "rules") else None
        )
        if key == "moves" and value:
            shown = (
                "[\n " + ",\n ".join(json.dumps(move, ensure_ascii=False) for move in value) + "\n]"
            )
        lines.append(f'"{key}": {shown}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def save(match: Match, path: Path) -> None:
    """A new file is its owner's alone, since the seed gives away every hand."""
    try:
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise InputError(path, _("this is not a file that a match can be saved in"))
        write_over(target, as_text(match).encode(), private=True)
    except OSError as error:
        raise unwritable(path, error) from None


def _read(path: Path, text: str) -> _Stored:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        damaged = _("this match file is damaged: it is not complete JSON")
        cause = damaged if FORMAT in text[:200] else _("this is not a match file")
        raise InputError(path, cause, error.lineno) from None
    except (RecursionError, ValueError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(path, _("this is not a match file"))
    for key, newest in (("version", VERSION), ("language", LANGUAGE_VERSION)):
        if isinstance(data.get(key), int) and data[key] > newest:
            raise InputError(
                path, _("this match was saved by a newer Regimento; upgrade to open it")
            )
    try:
        return _Stored.model_validate(data)
    except ValidationError as error:
        where = error.errors()[0]["loc"]
        message = _("this match file is damaged: {part} is missing or wrong")
        line = _line_of(text, f'"{where[0]}":') if where else None
        raise InputError(path, message.format(part=" ".join(map(str, where))[:80]), line) from None


def _line_of(text: str, mark: str, occurrence: int = 1) -> int | None:
    *before, rest = text.split(mark, occurrence)
    return text.count("\n", 0, len(text) - len(rest)) + 1 if len(before) == occurrence else None


def load(path: Path) -> Match:
    text = read_text(path, MAX_BYTES)
    stored = _read(path, text)
    inputs = {
        k: [(t.name, "\n".join(t.lines)) for t in texts] for k, texts in stored.inputs.items()
    }
    try:
        rules = Rules([Source(each.name, "\n".join(each.lines)) for each in stored.rules])
        match = Match(
            rules,
            stored.players,
            stored.seed,
            stored.teams,
            attributes=stored.attributes,
            inputs=inputs,
        )
    except RegimentoError as error:
        raise InputError(
            path, _("this match cannot be set up: {cause}").format(cause=error)
        ) from None
    match.bots = {name: kind for name, kind in stored.bots.items() if name in match.players}
    for number, move in enumerate(stored.moves, 1):
        try:
            match.play(move.move, move.seconds, by=move.by)
        except RegimentoError as error:
            message = _("this match file is damaged: move {number} is not possible: {cause}")
            line = _line_of(text, '"move":', number)
            raise InputError(path, message.format(number=number, cause=error), line) from None
    return match
