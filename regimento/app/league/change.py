"""Entries on their way into a league, and what its rules make of them."""

from collections.abc import Callable, Sequence
from functools import cached_property

from regimento.core.league.events import Events
from regimento.core.league.fold.fold import Fold, Refusal
from regimento.core.league.fold.memory import Tracking
from regimento.core.league.fold.replay import Impossible, Progress, Replay, mention
from regimento.core.league.store.entries import Closing, Content, Correction, Entry, encode, kind_of
from regimento.core.league.store.history import History
from regimento.core.league.store.journal import Batch
from regimento.support.i18n import _

Confirm = Callable[[str, Sequence[str]], str | None]
"""Given a new name and the known ones close to it, says which was meant, if any.

It raises `Unanswered` if nobody can be asked.
"""


class Unanswered(Exception):
    pass


def nobody_to_ask(name: str, close: Sequence[str]) -> str | None:
    raise Unanswered


def broken_by_change(refusal: Refusal, fold: Fold) -> Impossible:
    message = _("this would make {entry} impossible: {cause}")
    text = message.format(entry=mention(refusal.entry, fold.rules), cause=refusal.error)
    if isinstance(closing := refusal.entry.content, Closing) and closing.date > fold.today:
        hint = _("That closing is dated in the future. Until then, entry {number} can be undone.")
        text += "\n" + hint.format(number=refusal.entry.number)
    return Impossible(text, refusal)


class Change:
    def __init__(self, replay: Replay, batch: Batch, confirm: Confirm = nobody_to_ask) -> None:
        self.replay, self.batch, self.confirm = replay, batch, confirm
        self.history, self.today = replay.history, replay.today
        self.added: list[Entry[Content]] = []
        self._after: tuple[Replay, Fold] | None = None

    @cached_property
    def before(self) -> Fold:
        return self.replay.trial()

    @cached_property
    def events(self) -> Events:
        return self.before.events()

    def add(self, content: Content) -> int:
        """Gives its number."""
        self._after = None
        row = self.batch.append(kind_of(content), encode(content))
        self.added.append(Entry(row.number, content, row.recorded, row.hash))
        return row.number

    def trial(
        self, tracking: Tracking = (), progress: Progress | None = None
    ) -> tuple[Replay, Fold]:
        """The league as it would then be, with whatever is refused noted in the fold."""
        if self._after is None:
            history = History(self.history.path, [*self.history.entries, *self.added])
            replay = self.replay.of(history)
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

    def newly_refused(self) -> list[Refusal]:
        refusals = self.trial()[1].refusals
        known = {each.entry.number for each in self.before.refusals} if refusals else set()
        return [refusal for refusal in refusals if refusal.entry.number not in known]
