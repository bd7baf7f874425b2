"""What a league's rules can see: their own state, the members, the calendar and a ballot.

A period is its season's year, so state kept `per period` never needs a reset.
"""

import calendar
import datetime
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from regimento.core.language.state import State
from regimento.core.language.types import Type
from regimento.core.league.failures import Failure, cause_of
from regimento.core.league.vocabulary import MONTHS
from regimento.grammar.diagnostics import RulesError
from regimento.support.i18n import N_
from regimento.support.wording import Message

if TYPE_CHECKING:
    from regimento.core.language.code import Code

ONE_DAY = datetime.timedelta(1)
_Value = TypeVar("_Value")
_MONTH_NUMBERS = {name: number for number, name in enumerate(MONTHS, 1)}


class LeagueState(State):
    all_time = -1

    # The ballot being counted, if there is one.
    votes_for = votes_against = abstentions = 0
    electors: Sequence[str] = ()
    supporters: Sequence[str] = ()
    objectors: Sequence[str] = ()
    proposer: str | None = None

    failed_settings: Mapping[str, Failure] = MappingProxyType({})  # replaced, and never changed

    def __init__(self, code: "Code") -> None:
        super().__init__(code)
        self.members: tuple[str, ...] = ()
        self.begun = False
        self.date = self.next_season = datetime.date.min
        self.season = self.this_season = 0
        self.periods = (self.this_season, self.all_time)

    @property
    def votes_cast(self) -> int:
        return self.votes_for + self.votes_against

    def label(self, kind: Type, value: Any) -> object:
        if kind.name == "period":
            return Message("all time") if value == self.all_time else str(value)
        return super().label(kind, value)

    def setting_or(self, name: str, usual: _Value) -> _Value:
        """For a question that the league cannot do without. A failure is noted."""
        ask = partial(self._setting_by_itself, name)
        try:
            return cast(_Value, ask())
        except RulesError:
            let = self.code.program.settings[name]
            message = N_("a rule of {article} failed on {date}, and was skipped: {cause}")
            failure = Failure(message, let.citation, self.date, cause_of(ask) or "", let.node.place)
            self.failed_settings = {**self.failed_settings, name: failure}
            return usual

    def _setting_by_itself(self, name: str) -> object:
        with self.explaining():
            return self.setting(name)

    def admit(self, names: Iterable[str]) -> None:
        self.members = tuple(dict.fromkeys((*self.members, *names)))
        self.forget()

    def first_day_of(self, season: int) -> datetime.date:
        """A day that the month lacks means its last one."""
        if not datetime.MINYEAR <= season <= datetime.MAXYEAR:
            return datetime.date.min if season < datetime.MINYEAR else datetime.date.max
        month = _MONTH_NUMBERS[self.setting_or("season_starts_in", "January")]
        day = min(
            max(1, self.setting_or("season_starts_on", 1)), calendar.monthrange(season, month)[1]
        )
        return datetime.date(season, month, day)

    def stand_on(self, day: datetime.date) -> None:
        """Put a league in which nothing has happened yet on a day."""
        self.date = day
        self._enter(self.season_by_calendar(day))

    def season_by_calendar(self, day: datetime.date) -> int:
        return day.year - 1 if day < self.first_day_of(day.year) else day.year

    def review_calendar(self) -> None:
        """After a change of rules. A boundary that has moved into the past falls tomorrow."""
        tomorrow = self.date + ONE_DAY if self.date < datetime.date.max else self.date
        self.next_season = max(self.first_day_of(self.season + 1), tomorrow)

    def _enter(self, season: int) -> None:
        self.season = self.this_season = season
        self.periods = (season, self.all_time)
        self.forget()
        self.review_calendar()

    def turn_to(self, day: datetime.date) -> None:
        """Move to another day of the same season."""
        self.date = day
        self.forget()

    def season_ends_before(self, day: datetime.date) -> bool:
        return self.next_season <= day and self.next_season != datetime.date.max

    def begin(self, day: datetime.date) -> None:
        self.stand_on(day)
        self.begun = True

    def reset_season(self) -> None:
        self.date = self.next_season
        self.reset("season")
        self._enter(self.season + 1)
