"""Entries on their way into a league, and what its rules make of them."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from regimento.core.league.ballots.poll import Poll
from regimento.core.league.events import Events
from regimento.core.league.fold.deadlines import settled
from regimento.core.league.fold.fold import Fold, Refusal
from regimento.core.league.fold.memory import Tracking
from regimento.core.league.fold.replay import Impossible, Progress, Replay, mention
from regimento.core.league.names import Names
from regimento.core.league.standings.differences import Reversal, reversals
from regimento.core.league.store.entries import (
    Closing,
    Content,
    Correction,
    Dated,
    Entry,
    RecordedEvent,
    Vote,
    encode,
    kind_of,
)
from regimento.core.league.store.journal import Batch
from regimento.core.league.store.secret_votes import SecretVotes
from regimento.core.league.store.signatures import UNSIGNED, Signature
from regimento.support.clock import SYSTEM_CLOCK
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, show_day

Confirm = Callable[[str, Sequence[str]], str | None]
"""Given a new name and the known ones close to it, says which was meant, if any.

It raises `Unanswered` if nobody can be asked.
"""


class Unanswered(Exception):
    pass


def nobody_to_ask(name: str, close: Sequence[str]) -> str | None:
    raise Unanswered


def can_be_undone(closing: int) -> str:
    hint = _("That closing is dated in the future. Until then, entry {number} can be undone.")
    return hint.format(number=closing)


def broken_by_change(refusal: Refusal, fold: Fold) -> Impossible:
    message = _("this would make {entry} impossible: {cause}")
    text = message.format(entry=mention(refusal.entry, fold.rules), cause=refusal.error)
    if isinstance(closing := refusal.entry.content, Closing) and closing.date > fold.today:
        text += "\n" + can_be_undone(refusal.entry.number)
    return Impossible(text, refusal)


class Change:
    """`written` is the league as its journal has it, where no deadline has closed a ballot yet."""

    def __init__(
        self, written: Replay, batch: Batch, secrets: SecretVotes, confirm: Confirm = nobody_to_ask
    ) -> None:
        self.written, self.batch, self.confirm = written, batch, confirm
        self.history, self.today = written.history, written.today
        self.signature = UNSIGNED  # of whoever is acting
        self.added: list[Entry[Content]] = []
        self.extended = self.history  # by those of them that have been tried
        self.sealed: dict[int, Entry[Vote]] = {}  # the secret votes among them, with their choices
        self._secrets = secrets
        self._known_polls: dict[int, tuple[Poll, Names]] = {}
        self._latest = datetime.date.min  # of the days of the new entries
        self._after: tuple[Replay, Fold] | None = None

    @cached_property
    def replay(self) -> Replay:
        return settled(self.written, self.today, self.unseal)

    @cached_property
    def before(self) -> Fold:
        return self.replay.trial()

    @cached_property
    def events(self) -> Events:
        return self.before.events()

    def add(self, content: Content, signature: Signature | None = None) -> int:
        """Gives its number. A secret vote goes into the journal without its choice."""
        signature = signature or self.signature
        dated = content.event if isinstance(content, Correction) else content
        if isinstance(dated, Dated):
            day = self.today if self._is_coming_fixture(dated) else dated.date
            if not self.added:
                self.close_overdue(day)
            self._latest = max(self._latest, day)
        if not (isinstance(content, Vote) and content.choice and self._is_in_secret(content)):
            return self._append(content, signature).number
        entry = self._append(Vote(content.date, content.proposal, content.by), signature)
        self.sealed[entry.number] = Entry(entry.number, content, entry.recorded, entry.hash)
        return entry.number

    def entry(self, number: int) -> Entry[Content]:
        """One of the new ones."""
        return self.added[number - self.batch.start.number - 1]

    def rehearsal(self) -> "Change":
        """Another that starts where this one did, and is never stored."""
        return Change(self.written, Batch(self.batch.start, SYSTEM_CLOCK), self._secrets)

    def _is_coming_fixture(self, content: Dated) -> bool:
        """Listing next month's matches does not cut short a ballot that is still running."""
        if not isinstance(content, RecordedEvent) or content.date <= max(self.today, self._latest):
            return False
        polls = self.before.box.polls()
        is_running = any(poll.deadline and not poll.closed for poll in polls)
        return is_running and self.before.would_be_a_fixture(content)

    def _append(self, content: Content, signature: Signature = UNSIGNED) -> Entry[Content]:
        self._after = None
        row = self.batch.append(kind_of(content), encode(content), signature)
        self.added.append(Entry(row.number, content, row.recorded, row.hash))
        return self.added[-1]

    def _is_in_secret(self, vote: Vote) -> bool:
        """Any other vote is left whole, for the fold to take or to refuse."""
        if vote.proposal not in self._known_polls:
            fold = self.as_of(vote.date).trial()
            self._known_polls |= {poll.number: (poll, fold.names) for poll in fold.box.polls()}
        with suppress(KeyError, RegimentoError):
            poll, names = self._known_polls[vote.proposal]
            return poll.with_choice(vote.by, vote, names).secret
        return False

    def unseal(self, votes: Sequence[Entry[Vote]]) -> dict[int, Vote]:
        new = {e.number: self.sealed[e.number].content for e in votes if e.number in self.sealed}
        return self._secrets.opened(votes) | new

    def as_of(self, day: datetime.date) -> Replay:
        """With the new entries, and with those ballots closed whose deadline is before a day."""
        if len(self.extended.entries) < len(self.history.entries) + len(self.added):
            self.extended = self.history.extended(self.added)
        replay = self.written.of(self.extended) if self.added else self.written
        return settled(replay, day, self.unseal, len(self.history.entries) + 1)

    def close_overdue(self, day: datetime.date) -> None:
        for entry in self.as_of(day).history.due:
            self._append(entry.content)

    def early_closings(self) -> list[str]:
        """Warnings of the ballots that an entry dated in the future closes while they still run."""
        if self._latest <= self.today:
            return []
        warnings = []
        for number, step, _recorded, _hash in (*self.added, *self.trial()[0].history.due):
            if isinstance(step, Closing) and self.today <= step.date < self._latest:
                text = _(
                    "this is dated after {date}, the deadline of ballot {number}, and closes it"
                )
                if step.date > self.today:
                    text += ". " + _("To go on voting, undo entry {entry}")
                said = {"number": step.proposal, "date": show_day(step.date), "entry": number}
                warnings.append(text.format(**said))
        return warnings

    def finish(self) -> None:
        """Write the closings that the new entries come after, and judge it all."""
        if self.added:
            if any(entry.content.date < self._latest for entry in self.trial()[0].history.due):
                self.close_overdue(self._latest)
            self.judge()

    def trial(
        self, tracking: Tracking = (), progress: Progress | None = None
    ) -> tuple[Replay, Fold]:
        """The league as it would then be, with whatever is refused noted in the fold."""
        if self._after is None:
            replay = self.as_of(max(self.today, self._latest))
            self._after = replay, replay.trial(tracking=tracking, progress=progress)
        return self._after

    def judge(self) -> Fold:
        """The fold with the new entries. It raises their refusal, or names what they break."""
        fold = self.trial()[1]
        changed = {entry.number for entry in self.added}
        changed |= {e.content.entry for e in self.added if isinstance(e.content, Correction)}
        for refusal in fold.refusals:
            if refusal.entry.number in changed:
                raise refusal.error
        if broken := self.newly_refused():
            raise broken_by_change(broken[0], fold)
        return fold

    def reversals(self) -> list[Reversal]:
        """The verdicts that now go the other way. None can, if events only joined the end."""
        history = self.trial()[0].history
        last = history.dated[-len(self.added) :]
        only_events = all(isinstance(entry.content, RecordedEvent) for entry in self.added)
        if only_events and last == self.added and history.due == self.replay.history.due:
            return []
        return reversals(self.before, self.trial()[1])

    def newly_refused(self) -> list[Refusal]:
        refusals = self.trial()[1].refusals
        known = {each.entry.number for each in self.before.refusals} if refusals else set()
        return [refusal for refusal in refusals if refusal.entry.number not in known]
