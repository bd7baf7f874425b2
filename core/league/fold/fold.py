"""The fold: a league's state is its dated entries, run in order under the rules of their day.

Every answer comes from this one pass: tables as of any day, the trial of a new entry, explanations
and the impact of a proposal. A refused entry changes nothing and is noted, and the fold goes on.
"""

import datetime
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from regimento.core.league.events import Converter
from regimento.core.league.kinds import entry_kinds
from regimento.core.league.names import Names
from regimento.core.league.state import LeagueState
from regimento.core.league.store.history import Item, rules_of
from regimento.core.league.store.journal import collector_paused
from regimento.core.rules import Rules
from regimento.grammar.syntax import Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.wording import Text


class Version(NamedTuple):
    """The rules from some moment on. `item` brought them in, unless they are the first."""

    rules: Rules
    since: datetime.date | None = None
    item: Item | None = None


class Enactment(NamedTuple):
    """An amendment that waits for its day."""

    start: datetime.date
    source: Source
    item: Item


class Denial(NamedTuple):
    verdict: str
    article: str
    reason: Text
    word: Text  # the verdict, as each reader spells it

    def as_json(self) -> dict[str, str]:
        return {"verdict": self.verdict, "article": self.article, "reason": str(self.reason)}


class Refusal(NamedTuple):
    item: Item
    error: RegimentoError


class Watcher:
    """Sees a fold as it goes. It may read the state, and must not change it."""

    def before(self, fold: "Fold", item: Item) -> None:
        """The fold stands on the item's day."""

    def after(self, fold: "Fold", item: Item | None) -> None:
        """An item has counted, with the effects in `fold.state.log`.

        With no item, a season has begun or ended, or the rules have changed.
        """

    def season_ended(self, fold: "Fold") -> None:
        """The season's last rules have run, and nothing has been reset yet."""

    def season_began(self, fold: "Fold", reset: list[str]) -> None:
        """The `keep`s of those names have been reset, and `season_start` is about to run."""


class _People(dict[str, str]):
    """From any spelling to the member, who joins the league on being named."""

    def __init__(self, names: Names, state: LeagueState) -> None:
        self._names, self._state = names, state

    def __missing__(self, name: str) -> str:
        member = self[name] = self._names.add(name)
        self._state.admit([member])
        return member


class Fold:
    def __init__(self, rules: Rules, names: Names, watchers: Sequence[Watcher] = ()) -> None:
        self.names, self.watchers = names, list(watchers)
        self.state = LeagueState(rules.code())
        self.state.stand_on(datetime.date.today())
        self.versions = [Version(rules)]
        self.waiting: list[Enactment] = []
        self.denials: dict[int, list[Denial]] = {}  # by entry
        self.refusals: list[Refusal] = []
        self.extras: dict[str, Any] = {}  # what each `EntryKind` remembers
        self.done = 0  # how many items it has been given
        self.state.log = [] if watchers else None
        self._prepare()

    def _prepare(self) -> None:
        self._people = _People(self.names, self.state)
        self._converter = Converter(self.rules, self._people.__getitem__)

    def __getstate__(self) -> dict[str, Any]:
        self.state.forget()
        self.state.denials.clear()
        return {name: value for name, value in vars(self).items() if name[0] != "_"}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._prepare()

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.versions[-1].rules

    def coming_rules(self) -> list[Rules]:
        """The rules in force, and then as each amendment that is waiting will leave them."""
        versions = [self.rules]
        for enactment in self.waiting:
            versions.append(rules_of((*versions[-1].sources, enactment.source)))
        return versions

    def enact(self, source: Source, item: Item, start: datetime.date | None = None) -> None:
        """Amend the rules now, or at the start of a later day. `RulesError` changes nothing."""
        later = start is not None and start > self.state.date
        enactment = Enactment(start if start and later else self.state.date, source, item)
        queue = sorted([*self.waiting, enactment], key=lambda each: each.start)
        sources = tuple(self.rules.sources)
        for each in queue:
            sources = (*sources, each.source)
            rules_of(sources)
        self.waiting = queue
        if not later:
            self._adopt_next()

    def _amended_by(self, source: Source) -> Rules:
        return rules_of((*self.rules.sources, source))

    def _adopt_next(self) -> None:
        start, source, item = self.waiting.pop(0)
        rules = self._amended_by(source)
        self.versions.append(Version(rules, start, item))
        self.state.adopt(rules.code())
        self.state.review_calendar()
        self._prepare()

    @collector_paused()
    def run(
        self, items: Iterable[Item], on: datetime.date | None = None, season: int | None = None
    ) -> "Fold":
        """Take items in order: all of them, or up to the end of a day or of a season."""
        for item in items:
            if on and item.date > on:
                break
            if not self.advance(item.date, season):
                return self
            self.take(item)
        if season is not None:
            days = (datetime.date.today(), self.state.date, self.state.first_day_of(season))
            self.advance(max(days), season)
        elif on and self.state.begun:
            self.advance(on)
        elif on:
            self.state.stand_on(on)
        return self

    def advance(self, day: datetime.date, last_season: int | None = None) -> bool:
        """Move to a day, or say no and stop at the end of `last_season` if that comes first."""
        state = self.state
        if not state.begun:
            if last_season is not None and day >= state.first_day_of(last_season + 1):
                state.stand_on(state.first_day_of(last_season))
                return False
            state.begin(day)
            self._start_season([])
        while day != state.date:
            start = min(day, self.waiting[0].start) if self.waiting else day
            if state.season_ends_before(start):
                self._end_season()
                if state.season == last_season:
                    return False
                reset = state.code.resets["season"]
                state.reset_season()
                self._adopt_due()
                self._start_season(reset)
            else:
                state.turn_to(start)
                if self.waiting and self._adopt_due():
                    self._changed(None)
        return True

    def _adopt_due(self) -> bool:
        count = len(self.versions)
        while self.waiting and self.waiting[0].start <= self.state.date:
            self._adopt_next()
        return len(self.versions) > count

    def _start_season(self, reset: list[str]) -> None:
        for watcher in self.watchers:
            watcher.season_began(self, reset)
        self.state.raise_event("season_start")
        self._changed(None)

    def _end_season(self) -> None:
        self.state.end_season()
        self._changed(None)
        for watcher in self.watchers:
            watcher.season_ended(self)

    def _changed(self, item: Item | None) -> None:
        for watcher in self.watchers:
            watcher.after(self, item)
        if self.state.log:
            self.state.log.clear()

    def convert(self, item: Item) -> tuple[str, tuple[Any, ...]]:
        """An event's key and values, for the rules in force. Those it names become members."""
        return self._converter.convert(item.body)

    def take(self, item: Item) -> None:
        """Count an item of the day on which the fold stands, or note its refusal."""
        state = self.state
        members = state.members
        self.done += 1
        state.denials.clear()
        try:
            for watcher in self.watchers:
                watcher.before(self, item)
            if item.kind == "event":
                state.raise_event(*self.convert(item))
            elif kind := entry_kinds().get(item.kind):
                kind.apply(self, item)
            else:
                raise RegimentoError(_("this kind of entry needs a newer Regimento"))
        except RegimentoError as error:
            self.refusals.append(Refusal(item, error.with_traceback(None)))
            state.members = members
            state.forget()
            self._people.clear()
            return
        if state.denials:
            self.denials[item.number] = [
                Denial(site.target, site.citation, reason, state.spelled(site.target))
                for site, reason in state.denials
            ]
        self._changed(item)
