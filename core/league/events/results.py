"""A game's result as one of a league's events.

Fields are filled by name from the result, so a game and a league agree in rule text alone.
"""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any

from regimento.core.language.types import MEMBER, Field, Type
from regimento.core.league.events.declared import DeclaredEvent, is_score
from regimento.core.league.events.events import Events
from regimento.core.league.events.stored import stored_default

_Teams = Sequence[Sequence[str]]
_IN_PORTUGUESE = {
    "players": "jogadores",
    "winners": "vencedores",
    "winner": "vencedor",
    "losers": "perdedores",
    "loser": "perdedor",
    "scores": "placar",
    "drawn": "empate",
    "game": "jogo",
    "round": "rodada",
    "location": "local",
    "white": "brancas",
    "black": "pretas",
}


def offered(result: Mapping[str, Any]) -> dict[str, Any]:
    """A result of `players`, `winners` and `teams`, with what follows from those."""
    players, winners = result["players"], result["winners"] or []
    losers = [player for player in players if player not in winners] if winners else []
    return {
        "winner": winners[0] if len(winners) == 1 else None,
        "losers": losers,
        "loser": losers[0] if len(losers) == 1 else None,
        "drawn": None if winners else True,
        "sides": result["teams"],
        **result,
    }


def field_for(event: DeclaredEvent, word: str) -> Field | None:
    names = (word, _IN_PORTUGUESE.get(word))
    return next((field for name in names for field in event.fields if field.name == name), None)


def taker(events: Events, words: Collection[str]) -> DeclaredEvent | None:
    """The event that takes the most from a result."""
    taken = {e.name: sum(field_for(e, word) is not None for word in words) for e in events}
    return events.find(max(taken, key=taken.__getitem__)) if any(taken.values()) else None


def fitted(event: DeclaredEvent, result: Mapping[str, Any]) -> dict[str, Any]:
    """The values that an event takes from what is offered."""
    named = {field.name: result[word] for word in result if (field := field_for(event, word))}
    return _record(event.fields, named, result["teams"])


def _record(fields: Sequence[Field], values: Mapping[str, Any], teams: _Teams) -> dict[str, Any]:
    said = [f for f in fields if values.get(f.name) not in (None, stored_default(f))]
    return {f.name: _shaped(f.type, values[f.name], teams) for f in said}


def _shaped(type_: Type, value: Any, teams: _Teams) -> Any:
    """A part of a result, in the shape of the field that takes it."""
    match type_.name, value:
        case "list", dict() if is_score(type_.item):
            who, amount = type_.item.fields[:2]
            if who.type == MEMBER:
                return [{who.name: name, amount.name: _exact(n)} for name, n in value.items()]
            return [{who.name: team, amount.name: _exact(value[team[0]])} for team in teams]
        case "list", list():
            return [_shaped(type_.item, each, teams) for each in value]
        case "record", dict():
            return _record(type_.fields, value, teams)
    return _exact(value)


def _exact(value: Any) -> Any:
    return str(Fraction(value).limit_denominator(10**6)) if isinstance(value, float) else value
