"""A league file: reading it as a fold, and changing it by entries that the rules have accepted."""

import datetime
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import Any

from regimento.core.league.events import Events, events_of
from regimento.core.league.events.dated import DatedEvents
from regimento.core.league.fold.checkpoints import Checkpoints
from regimento.core.league.fold.fold import Fold, Refusal, Watcher
from regimento.core.league.fold.titles import Titles
from regimento.core.league.store.history import History, Item, founding
from regimento.core.league.store.journal import Batch, Entry, Journal
from regimento.core.rules import Rules, load
from regimento.support.clock import SYSTEM_CLOCK
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _
from regimento.support.wording import Day, Message, Shown

Progress = Callable[[int, int], None]
_SQLITE_MARK = b"SQLite format 3"


class Impossible(RegimentoError):
    """An entry that is already in the books, and that the rules refuse or would come to."""

    def __init__(self, message: str, refusal: Refusal) -> None:
        super().__init__(message, refusal)
        self.entry = refusal.item.number
        self.article: str | None = getattr(refusal.error, "article", None)

    def __str__(self) -> str:
        return str(self.args[0])


def mention(item: Item, rules: Rules) -> Message:
    is_event = item.kind == "event"
    kind = rules.program.spelled(item.body["event"]) if is_event else Shown(_, item.kind)
    return Message(
        "entry {number} ({kind} of {date})", number=item.number, kind=kind, date=Day(item.date)
    )


def broken_by_change(refusal: Refusal, rules: Rules) -> Impossible:
    message = _("this would make {entry} impossible: {cause}")
    return Impossible(
        message.format(entry=mention(refusal.item, rules), cause=refusal.error), refusal
    )


def replay(
    history: History,
    on: datetime.date | None = None,
    season: int | None = None,
    titles: bool = False,
    watchers: Sequence[Watcher] = (),
    progress: Progress | None = None,
) -> Fold:
    """The history folded, whole or up to the end of a day or a season, with its refusals noted."""
    items = history.items
    last_day = on or datetime.date(season or datetime.MAXYEAR, 12, 31)
    certain = bisect_right(items, last_day, key=itemgetter(0))  # these count, whatever the rules
    checkpoints = Checkpoints(history, titles, 0 if watchers else certain)
    fold = checkpoints.latest()
    fold = fold or Fold(history.rules, history.names(), [*([Titles()] * titles), *watchers])
    for end in checkpoints.places_after(fold.done):
        checkpoints.save(fold.run(items[fold.done : end]))
        if progress:
            progress(end, len(items))
    return fold.run(items[fold.done :], on, season)


def sound(history: History, fold: Fold) -> Fold:
    """The fold, unless it met an entry that cannot count."""
    for refusal in fold.refusals:
        message = _("{file}: {entry} cannot count, so correct or undo it: {cause}")
        where = {
            "file": history.path,
            "entry": mention(refusal.item, fold.rules),
            "cause": refusal.error,
        }
        raise Impossible(message.format(**where), refusal)
    return fold


def declared(fold: Fold, exported: bool = False) -> Events:
    """Every event that the league's rules have declared, or are due to."""
    starts = [*(each.since for each in fold.versions), *(each.start for each in fold.waiting)]
    rules = [*(version.rules for version in fold.versions[:-1]), *fold.coming_rules()]
    versions = list(zip(starts, map(events_of, rules), strict=True))
    today = SYSTEM_CLOCK.now().date()
    return DatedEvents(versions, today, exported) if len(versions) > 1 else versions[0][1]


class Change:
    """Entries on their way into the books. No other writer can come in between."""

    def __init__(self, path: Path, batch: Batch) -> None:
        self._path, self._batch = path, batch
        self.history = History(path, list(batch.entries))
        self._after: tuple[History, Fold] | None = None

    @cached_property
    def before(self) -> Fold:
        return replay(self.history)

    @cached_property
    def events(self) -> Events:
        return declared(self.before)

    @property
    def added(self) -> list[Entry]:
        return self._batch.entries[len(self.history.entries) :]

    def add(self, kind: str, body: Mapping[str, Any]) -> Entry:
        self._after = None
        return self._batch.append(kind, body)

    def trial(self, progress: Progress | None = None, titles: bool = False) -> tuple[History, Fold]:
        """The league as it would then be, with whatever is refused noted in the fold."""
        if self._after is None:
            history = History(self._path, self._batch.entries)
            self._after = history, replay(history, titles=titles, progress=progress)
        return self._after

    def judge(self) -> Fold:
        """The fold with the new entries. It raises their refusal, or names what they break."""
        fold = self.trial()[1]
        changed = {entry.number for entry in self.added}
        changed |= {entry.body["entry"] for entry in self.added if entry.kind == "correction"}
        for refusal in fold.refusals:
            if refusal.item.number in changed:
                raise refusal.error
        if broken := self.newly_refused():
            raise broken_by_change(broken[0], fold.rules)
        return fold

    def newly_refused(self) -> list[Refusal]:
        refusals = self.trial()[1].refusals
        known = {each.item.number for each in self.before.refusals} if refusals else set()
        return [refusal for refusal in refusals if refusal.item.number not in known]


def is_league_file(name: str | Path) -> bool:
    with suppress(OSError, ValueError), open(name, "rb") as file:
        return file.read(len(_SQLITE_MARK)) == _SQLITE_MARK
    return False


def _first_entry(origin: Rules | str | Path) -> dict[str, Any]:
    from regimento.core.league.ballots.texts import founding_games

    if not isinstance(origin, Rules) and is_league_file(origin):
        return Books(origin).history().founding
    rules = origin if isinstance(origin, Rules) else load(origin)
    if rules.game is not None:
        message = _("these are the rules of a game; a league can start from leagues/simple")
        raise RegimentoError(message)
    return founding(rules) | founding_games(rules)


class _Rehearsed(Exception):
    """Leaves a batch without storing it."""


class Books:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._journal = Journal(path)

    @classmethod
    def create(
        cls,
        path: str | Path,
        rules: Rules | str | Path,
        fill: Callable[[Change], object] | None = None,
    ) -> "Books":
        """A new league, under a ruleset or as another league began.

        It appears with all that `fill` adds to it, or not at all.
        """
        batch = Batch([])
        batch.append("rules", _first_entry(rules))
        change = Change(Path(path), batch)
        if fill:
            fill(change)
        change.judge()
        Journal.create(path, [(entry.kind, entry.body) for entry in batch.entries])
        return cls(path)

    def history(self) -> History:
        return History(self.path, self._journal.read())

    def fold(
        self,
        on: datetime.date | None = None,
        season: int | None = None,
        titles: bool = False,
        watchers: Sequence[Watcher] = (),
    ) -> Fold:
        """The league after its latest entry, or at the end of a day or of a season."""
        history = self.history()
        return sound(history, replay(history, on, season, titles, watchers))

    def verify(self, fingerprint: str | None = None) -> History:
        """Check every hash, and fold every entry afresh. A fingerprint is some entry's hash."""
        history = self.history()
        hashes = (entry.hash for entry in history.entries)
        if fingerprint is not None and fingerprint.strip().lower() not in hashes:
            cause = _("no entry has that fingerprint: it was mistyped, or the past was rewritten")
            raise InputError(self.path, cause)
        sound(history, Fold(history.rules, history.names()).run(history.items))
        return history

    @contextmanager
    def change(self, preview: bool = False) -> Iterator[Change]:
        """What the block adds is judged, and then stored unless this is a preview."""
        try:
            with self._journal.write() as batch:
                change = Change(self.path, batch)
                yield change
                if change.added:
                    change.judge()
                if preview:
                    raise _Rehearsed
        except _Rehearsed:
            pass
