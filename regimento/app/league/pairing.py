"""Pairing a round, changing it by hand and taking it back.

A pairing is an event like any other. So it is never worked out again, the rules judge it, and
corrections, changes of name and exports need know nothing of it.
"""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from regimento.app.actors import Actor
from regimento.app.league import recording
from regimento.app.league.change import Change
from regimento.app.league.club import Club
from regimento.app.league.rounds import PAIRING, Round, fields_of, has_rounds, rounds_in, side_name
from regimento.core.language.state import Refused
from regimento.core.league.fold.fold import Fold
from regimento.core.league.pairing.draw import draw
from regimento.core.league.store.entries import Correction, RecordedEvent
from regimento.core.league.store.history import History
from regimento.support.errors import OutOfDate, RegimentoError
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject
from regimento.support.text import word_key

_MOST_ROUNDS, _MOST_ENTRANTS = 200, 1000  # at once
_Seats = list[list[str]]
_Finder = Callable[[str], str]


@dataclass
class Paired:
    rounds: list[Round]  # one, unless all were asked for
    warnings: list[str] = field(default_factory=list)

    @property
    def digest(self) -> str:
        shown = [(each.number, each.boards) for each in self.rounds]
        return sha256(ascii(shown).encode()).hexdigest()[:16]

    def as_json(self) -> JsonObject:
        first, *later = (each.as_json() for each in self.rounds)
        return {**first, "later": later, "warnings": self.warnings}


def enter(club: Club, actor: Actor, entrants: Sequence[Sequence[str]]) -> list[str]:
    """All or none, in order of seeding, each a player with any partner. It gives the warnings."""

    def work(change: Change) -> list[str]:
        _must_have_rounds(change.before)
        warnings = []
        for names in entrants:
            values = dict(zip(("player", "partner"), names, strict=False))
            found = recording.admitted(change, {"event": "enter", **values}, None)
            change.add(found.event)
            warnings += found.warnings
        change.judge()
        return warnings

    actor.must_be_secretary()
    if not 0 < len(entrants) <= _MOST_ENTRANTS:
        raise RegimentoError(_("give from 1 to {limit} entrants").format(limit=_MOST_ENTRANTS))
    if any(len(names) > 2 for names in entrants):
        raise RegimentoError(_("an entrant is one player, or two partners"))
    return club.change(actor, work)


def pair(
    club: Club,
    actor: Actor,
    day: datetime.date | None = None,
    preview: bool = False,
    all_rounds: bool = False,
    seen: str | None = None,
) -> Paired:
    """The next round, to be played on that day, or all that the rules let be paired now.

    With the `digest` of a preview as `seen`, nothing but what that showed is recorded.
    """

    def work(change: Change) -> Paired:
        recorded_on = _day_to_record(change, day)
        fold = change.replay.fold(recorded_on)
        _must_have_rounds(fold)
        entries = [change.add(_next_pairing(fold, recorded_on, day))]
        while all_rounds and len(entries) < _MOST_ROUNDS:
            try:
                entries.append(change.add(_next_pairing(fold, recorded_on, None)))
            except Refused:
                break
        rounds = rounds_in(change.trial()[0].history, change.judge())
        paired = Paired([each for each in rounds if each.entry in entries], change.early_closings())
        if seen not in (None, paired.digest):
            raise OutOfDate(_("the tournament has changed since that preview; look at it again"))
        return paired

    actor.must_be_secretary()
    return club.change(actor, work, preview)


def _must_have_rounds(fold: Fold) -> None:
    if not has_rounds(fold):
        message = _("these rules pair no rounds; those under tournaments/ do, such as {example}")
        raise RegimentoError(message.format(example="tournaments/swiss"))


def _day_to_record(change: Change, day: datetime.date | None) -> datetime.date:
    """After the events that it rests on, and no later than it must, so a game may be early."""
    day = day or change.today
    known = (entry.content.date for entry in change.history.events())
    return max([min(day, change.today), *(d for d in known if d <= max(day, change.today))])


def _next_pairing(
    fold: Fold, recorded_on: datetime.date, day: datetime.date | None
) -> RecordedEvent:
    """The fold takes it, or its rules refuse it."""
    with fold.state.explaining():
        number = fold.state.setting("next_round")
    body: JsonObject = {"event": PAIRING, "date": recorded_on.isoformat(), "round": number}
    try:
        boards = draw(fold.state)
    except Refused:  # If the round is not due at all, that is the better reason.
        fold.state.raise_event(*fold.convert(RecordedEvent.of(body | {"boards": []})))
        raise
    body["boards"] = [list(board) for board in boards]
    if day and any(each.name == "day" for each in fold.rules.program.events[PAIRING].fields):
        body["day"] = day.isoformat()
    event = RecordedEvent.of(body)
    fold.state.raise_event(*fold.convert(event))
    if not boards:
        raise RegimentoError(_("there is nobody to pair"))
    return event


def _round(history: History, fold: Fold, number: int | None) -> Round:
    _must_have_rounds(fold)
    rounds = [each for each in rounds_in(history, fold) if number in (None, each.number)]
    if rounds:
        return rounds[-1]
    if number is None:
        raise RegimentoError(_("no round has been paired"))
    raise RegimentoError(_("round {number} has not been paired").format(number=number))


def change_boards(
    club: Club,
    actor: Actor,
    boards: Mapping[int, Sequence[str]],
    swaps: Sequence[tuple[str, str]] = (),
    number: int | None = None,
    day: datetime.date | None = None,
    reason: str | None = None,
    preview: bool = False,
) -> Paired:
    """Correct a round, by default the latest. The rules judge it as they would a new one.

    Whoever is put at a board changes places with someone who was there.
    """

    def work(change: Change) -> Paired:
        fold = change.before
        old = _round(change.history, fold, number)
        event = change.history.as_corrected(change.history.entry(old.entry)).content
        assert isinstance(event, RecordedEvent)
        fields = fields_of(fold, event)
        seats = [list(board) for board in fields["boards"]]
        find = _entrants_in(fold, old, seats)
        for one, other in swaps:
            seats = _swapped(seats, find(one), find(other))
        for place, names in sorted(boards.items()):
            seats = _with_board(seats, place, list(dict.fromkeys(map(find, names))))
        body = event.body | {"boards": [board for board in seats if board]}
        if day and "day" in fields:
            body["day"] = day.isoformat()
        if fields_of(fold, RecordedEvent.of(body)) == fields:
            raise RegimentoError(_("round {number} is already so").format(number=old.number))
        why = recording.checked_reason(reason or _("changed by hand"))
        change.add(Correction(old.entry, why, RecordedEvent.of(body)))
        new = _round(change.trial()[0].history, change.judge(), old.number)
        return Paired([new], _left_out(old, new))

    actor.must_be_secretary()
    return club.change(actor, work, preview)


def _entrants_in(fold: Fold, paired: Round, seats: _Seats) -> _Finder:
    """From a name as typed to the entrant. Either of a pair stands for both."""
    seated = {entrant for board in seats for entrant in board}
    sides = [side for board in paired.boards for side in board.sides]
    pairs = [side for side in sides if not seated.issuperset(side)]
    known = {word_key(name): pair[0] for pair in pairs for name in (*pair, side_name(pair))}

    def find(name: str) -> str:
        if name not in fold.names and (key := word_key(name.replace("+", " + "))) in known:
            return known[key]
        member = fold.names.known(name)
        return member if member in seated else known.get(word_key(member), member)

    return find


def _swapped(seats: _Seats, one: str, other: str) -> _Seats:
    return [[{one: other, other: one}.get(p, p) for p in board] for board in seats]


def _with_board(seats: _Seats, number: int, entrants: list[str]) -> _Seats:
    if not 1 <= number <= len(seats) + 1:
        raise RegimentoError(_("there is no board {number}").format(number=number))
    seats = [*seats, []] if number > len(seats) else seats
    displaced = [p for p in seats[number - 1] if p not in entrants]
    elsewhere = {p for board in seats for p in board}.difference(seats[number - 1])
    stand_ins = dict(zip((p for p in entrants if p in elsewhere), displaced, strict=False))
    seats = [
        [stand_ins.get(p, p) for p in board if p in stand_ins or p not in entrants]
        for board in seats
    ]
    seats[number - 1] = entrants
    return seats


def _left_out(old: Round, new: Round) -> list[str]:
    seated = {player for board in new.boards for player in board.players}
    names = [p for board in old.boards for p in board.players if p not in seated]
    message = _("left with neither a board nor a bye in this round: {names}")
    return [message.format(names=", ".join(names))] if names else []


def undo(club: Club, actor: Actor, reason: str | None = None, preview: bool = False) -> Round:
    """Take back the latest round, unless a result has been recorded for it since."""
    actor.must_be_secretary()
    replay = club.replay(actor)
    history = replay.history
    latest = _round(history, replay.trial(), None)
    place = next(n for n, entry in enumerate(history.dated, 1) if entry.number == latest.entry)
    if _round(history, replay.after(place), None).boards != latest.boards:
        message = _("round {number} has results; undo those first")
        raise RegimentoError(message.format(number=latest.number))
    recording.undo(club, actor, latest.entry, reason or _("the pairing was taken back"), preview)
    return latest
