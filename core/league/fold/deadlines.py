"""Ballots that close by themselves.

A ballot whose deadline has passed reads as closed before any entry says so. Its closing is worked
out at each reading and laid into the history, where every fold takes it like a written one.
"""

import datetime
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256

from regimento.core.language.state import Refused
from regimento.core.league.ballots.poll import Poll
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.replay import Replay
from regimento.core.league.store.entries import (
    NO_HANDS,
    Closing,
    Entry,
    Nomination,
    Proposal,
    Tally,
    Vote,
    Withdrawal,
)
from regimento.core.league.store.history import History, holding
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

Unseal = Callable[[Sequence[Entry[Vote]]], dict[int, Vote]]
"""Gives those of the secret votes whose choices are known, made whole, by entry."""


def secret_choices(history: History, poll: Poll, unseal: Unseal) -> list[Vote]:
    """Those that count. It is refused if any is missing."""
    entries = {name: poll.entries[name] for name in poll.voted}
    found = unseal(holding(Vote, map(history.entry, entries.values())))
    if missing := [name for name, entry in entries.items() if entry not in found]:
        message = _(
            "ballot {number} cannot be counted here: the secret choices of {names} are not in "
            "the private file beside the league. Bring that file back, or have them vote again"
        )
        reason = message.format(number=poll.number, names=", ".join(missing))
        raise Refused([(poll.procedure.article("secret_ballot"), reason)])
    return list(found.values())


def closing_of(
    replay: Replay, number: int, day: datetime.date, unseal: Unseal, hands: Tally = NO_HANDS
) -> Closing:
    """How an open ballot would go at the end of a day."""
    fold = replay.trial(on=day)
    poll = fold.box.find_open(number).as_of(fold.state, day)
    if poll.secret:
        poll = poll.unsealed(secret_choices(replay.history, poll, unseal), fold.names)
    return poll.closing(day, hands)


def settled(
    replay: Replay, day: datetime.date, unseal: Unseal, new_from: int | None = None
) -> Replay:
    """With the closings of the ballots whose deadline is before a day. Some cannot be counted.

    An amendment that no longer fits, or would make a stored entry impossible, closes as void.
    Entries from the number `new_from` on are not stored yet, so it is they that must give way.
    """
    if not _has_unfinished(replay.history):
        return replay
    tried: set[int] = set()
    while overdue := sorted(_overdue(fold := replay.trial(), day, tried)):
        deadline, number = overdue[0]
        tried.add(number)
        with suppress(RegimentoError):
            closing = closing_of(replay, number, deadline, unseal)
            options = (_with(replay, each) for each in (closing, closing._replace(void=True)))
            replay = next((each for each in options if _holds(each, fold, new_from)), replay)
    return replay


def _has_unfinished(history: History) -> bool:
    steps = [entry.content for entry in history.ballot_steps]
    opened = {step.proposal for step in steps if isinstance(step, Proposal | Nomination)}
    return bool(opened - {s.proposal for s in steps if isinstance(s, Closing | Withdrawal)})


def _overdue(
    fold: Fold, day: datetime.date, tried: set[int]
) -> Iterator[tuple[datetime.date, int]]:
    for poll in fold.box.polls():
        if not poll.closed and poll.deadline and poll.deadline < day and poll.number not in tried:
            yield poll.deadline, poll.number


def _with(replay: Replay, closing: Closing) -> Replay:
    history = replay.history
    number = len(history.entries) + len(history.due) + 1
    entry = Entry(number, closing, "", sha256(repr((number, closing)).encode()).hexdigest())
    return replay.of(History(history.path, history.entries, (*history.due, entry)))


def _holds(replay: Replay, before: Fold, new_from: int | None) -> bool:
    excused = {refusal.entry.number for refusal in before.refusals}
    if new_from:
        excused.update(range(new_from, len(replay.history.entries) + 1))
    return all(refusal.entry.number in excused for refusal in replay.trial().refusals)
