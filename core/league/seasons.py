"""The passing of days, which ends and begins seasons and brings amendments into force."""

import datetime

from regimento.core.league.state import ONE_DAY, LeagueState


class Seasons:
    """Moves a state on. A fold adds its amendments and its watchers, through the private steps."""

    def __init__(self, state: LeagueState) -> None:
        self.state = state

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
            stop = self._next_stop(day)
            if state.season_ends_before(stop):
                self._end_season()
                if state.season == last_season:
                    return False
                reset = state.code.resets["season"]
                state.reset_season()
                self._adopt_due()
                self._start_season(reset)
            else:
                self._turn_to(stop)
        return True

    def _next_stop(self, day: datetime.date) -> datetime.date:
        return day

    def _adopt_due(self) -> bool:
        """Whether the rules have changed, as of the day on which the state stands."""
        return False

    def _turn_to(self, day: datetime.date) -> None:
        self.state.turn_to(day)

    def _start_season(self, reset: list[str]) -> None:
        self._raise("season_start")

    def _end_season(self) -> None:
        self.state.turn_to(self.state.next_season - ONE_DAY)
        self._raise("season_end")

    def _raise(self, key: str, values: tuple[object, ...] = ()) -> None:
        """An event that is nobody's entry."""
        self.state.raise_event(key, values)
