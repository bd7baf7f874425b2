"""The moves that no plugin knows: answers to questions, and what the rules themselves declare."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import Any, NamedTuple

from regimento.core.language.reading.durations import exact_clock
from regimento.core.language.reading.values import YES_NO_WORDS, ValueReader
from regimento.core.language.texts import plainly
from regimento.core.language.typed import EventRules
from regimento.core.language.types import REQUIRED, Type
from regimento.core.match.game import Illegal
from regimento.core.match.state import MatchState
from regimento.support.i18n import N_, _
from regimento.support.text import plain, unaccented

CHOOSE = N_("choose")
_MOST_LISTED = 1000


class OwnMove(NamedTuple):
    kind: str
    values: tuple[Any, ...]
    text: str

    def __str__(self) -> str:
        return self.text


def word_for(table: MatchState, value: Any, kind: Type) -> str:
    if kind.required.name == "yes/no":
        return "yes" if value else "no"
    return str(value) if isinstance(value, Fraction) else plainly(value, kind, table)


def options_of(table: MatchState, kind: Type) -> Sequence[Any] | None:
    """Every value of a type, if it has few."""
    kind = kind.required
    finite: dict[str, Sequence[Any]] = {
        "choice": kind.labels,
        "player": table.players,
        "side": table.sides,
        "yes/no": (True, False),
    }
    return finite.get(kind.name)


def spellings_of(table: MatchState, value: Any, kind: Type) -> list[str]:
    kind = kind.required
    if kind.name == "yes/no":
        return [word for word, meaning in YES_NO_WORDS.items() if meaning == value]
    words = [word_for(table, value, kind)]
    if kind.name == "side":
        words += [table.names[player] for player in table.members[value]]
    if kind.name == "choice":
        words.append(table.code.program.spellings.get(unaccented(value), value))
        words += [word.replace("_", " ") for word in words]
    return [plain(word) for word in words]


def answers(table: MatchState) -> list[OwnMove]:
    if table.over:
        return []
    site, _asked, options, _values, _reason = table.questions[0]
    words = (word_for(table, option, site.target[1]) for option in options)
    return [
        OwnMove(CHOOSE, (o,), f"{CHOOSE} {word}") for o, word in zip(options, words, strict=True)
    ]


def of_kind(table: MatchState, key: str) -> list[OwnMove]:
    cache = table.seating.cache
    if key not in cache:
        cache[key] = _listed(table, key, table.code.moves[key])
    moves: list[OwnMove] = cache[key]
    return moves


def _listed(table: MatchState, key: str, event: EventRules) -> list[OwnMove]:
    """Each way to fill the required fields. A move that needs free text cannot be listed."""
    needed = [field for field in event.fields if field.default is REQUIRED]
    options = [options_of(table, field.type) or () for field in needed]
    moves = []
    for chosen in islice(product(*options), _MOST_LISTED):
        given = dict(zip((field.name for field in needed), chosen, strict=True))
        moves.append(_assemble(table, key, event, given))
    return moves


def _field_word(table: MatchState, value: Any, kind: Type) -> str:
    return exact_clock(value) if kind.required.name == "duration" else word_for(table, value, kind)


def _assemble(table: MatchState, key: str, event: EventRules, given: dict[str, Any]) -> OwnMove:
    words = [_field_word(table, given[f.name], f.type) for f in event.fields if f.name in given]
    values = tuple(given.get(field.name, field.default) for field in event.fields)
    return OwnMove(key, values, " ".join([event.name, *words]))


def parse(table: MatchState, key: str, event: EventRules, text: str) -> OwnMove:
    """Read the fields in order. One with a default may be left out, and a text takes the rest."""
    words, given = text.split(), {}
    usage = _("write it as: {usage}").format(usage=usage_of(table, event))
    for field in event.fields:
        value, used = reader_at(table).first(field.type, words, field is event.fields[-1])
        if used:
            given[field.name], words = value, words[used:]
        elif field.default is REQUIRED:
            raise Illegal(usage, key)
    if words:
        raise Illegal(usage, key)
    return _assemble(table, key, event, given)


def usage_of(table: MatchState, event: EventRules) -> str:
    slots = []
    for field in event.fields:
        labels = field.type.required.labels if field.type.required.name == "choice" else ()
        slot = "|".join(map(table.spell, labels)) or table.spell(field.name).upper()
        slots.append(slot if field.default is REQUIRED else f"[{slot}]")
    return " ".join([table.spell(event.name), *slots])


def reader_at(table: MatchState) -> ValueReader:
    """One that knows the players and sides of this match."""

    def spellings(kind: Type) -> Iterator[tuple[str, object]]:
        for option in options_of(table, kind) or ():
            yield from ((word, option) for word in spellings_of(table, option, kind))

    return ValueReader(spellings)
