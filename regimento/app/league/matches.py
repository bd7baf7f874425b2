"""A finished match as one of a league's events.

Fields are filled by name from the match's result, so a game and a league agree in rule text alone.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from regimento.app.actors import Actor
from regimento.app.league.change import Change, Confirm
from regimento.app.league.club import Club
from regimento.app.league.recording import Outcome, Values, add_event
from regimento.core.language.types import MEMBER, Type, record_of
from regimento.core.league.events import DateOrder, DeclaredEvent, Events
from regimento.core.league.events.declared import is_score
from regimento.core.league.events.stored import stored_default
from regimento.core.league.store.entries import Import
from regimento.core.match.match import Match
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import visible

Teams = Sequence[Sequence[str]]


def record_match(
    club: Club,
    actor: Actor,
    match: Match | str | Path,
    values: Values,
    dates: DateOrder | None = None,
    confirm: Confirm | None = None,
    preview: bool = False,
) -> Outcome:
    """A match, or its file. `values` come before what it says, and may name the `event`."""
    actor.must_be_secretary()
    played = match if isinstance(match, Match) else Match.load(match)
    path = Path(played.rules.name if isinstance(match, Match) else match)

    def work(change: Change) -> Outcome:
        return add_event(change, _announce(change, played, path, values), dates)

    return club.change(actor, work, preview, confirm)


def _announce(change: Change, match: Match, path: Path, given: Values) -> Values:
    """Note in the league that the next event comes from this match, and return its values.

    The match is known by its play, whatever its file is called.
    """
    if not match.over:
        raise InputError(path, _("this match has not finished"))
    result = match.result()
    mark = match.fingerprint()
    for number, known in change.history.fingerprints().items():
        if known == mark:
            message = _("this match is already in the league, as entry {number}")
            raise InputError(path, message.format(number=number))
    offered = _offered(result)
    named = given.get("event")
    event = change.events.find(str(named)) if named else _taker(change.events, offered)
    if event is None:
        message = _("no event of this league has a field for a match's result: {fields}")
        raise InputError(path, message.format(fields=", ".join(offered)))
    change.add(Import(visible(path.name), 1, match=mark))
    taken = _fitted(record_of(event.fields), offered, result["teams"])
    overridden = {field.name for word in given if (field := event.record.find(word))}
    kept = {name: value for name, value in taken.items() if name not in overridden}
    return {**kept, **given, "event": event.name}


def _offered(result: Mapping[str, Any]) -> dict[str, Any]:
    players, winners = result["players"], result["winners"]
    return {
        "winner": winners[0] if len(winners) == 1 else None,
        "losers": [player for player in players if winners and player not in winners],
        "drawn": None if winners else True,
        "sides": result["teams"],
        **result,
    }


def _taker(events: Events, offered: Mapping[str, Any]) -> DeclaredEvent | None:
    """The event that takes the most from a result."""
    taken = {event.name: sum(f.name in offered for f in event.fields) for event in events}
    return events.find(max(taken, key=taken.__getitem__)) if any(taken.values()) else None


def _fitted(type_: Type, value: Any, teams: Teams) -> Any:
    """A part of a result, in the shape of the field that takes it."""
    match type_.name, value:
        case "list", dict() if is_score(type_.item):
            who, amount = type_.item.fields[:2]
            if who.type == MEMBER:
                return [{who.name: name, amount.name: _exact(n)} for name, n in value.items()]
            return [{who.name: team, amount.name: _exact(value[team[0]])} for team in teams]
        case "list", list():
            return [_fitted(type_.item, each, teams) for each in value]
        case "record", dict():
            said = [f for f in type_.fields if value.get(f.name) not in (None, stored_default(f))]
            return {f.name: _fitted(f.type, value[f.name], teams) for f in said}
    return _exact(value)


def _exact(value: Any) -> Any:
    return str(Fraction(value).limit_denominator(10**6)) if isinstance(value, float) else value
