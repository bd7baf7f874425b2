"""Which day a table shows when none is asked for. Everything that presents one asks here.

It is the day of the latest result, so that a ballot in January does not empty the standings, and
it is never in the future. Something later moves it on only by changing that very table: an
amendment, an election, a fixture that brings someone into it, or the passing of time.
"""

import datetime
from typing import NamedTuple

from regimento.core.language import past, tables
from regimento.core.language.check.events import effects_of
from regimento.core.language.program import Program
from regimento.core.language.typed import Effect, Keep
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.replay import Replay
from regimento.core.league.fold.skipping import rules_reached
from regimento.core.league.fold.titles import read_by
from regimento.core.league.state import ONE_DAY, LeagueState
from regimento.grammar.diagnostics import RulesError

_SCHEDULING = (Effect.RAISE_ON, Effect.RAISE_AFTER)


class Moment(NamedTuple):
    """The end of a day, or of a season, in the replay that is to show it."""

    replay: Replay
    on: datetime.date | None = None
    season: int | None = None


def moment_of(
    replay: Replay, key: str, on: datetime.date | None = None, season: int | None = None
) -> Moment:
    """A day that is asked for is shown as it stood. Anything else, as it has been amended since."""
    if on is not None:
        return Moment(replay, on, season)
    if season is not None:
        return Moment(replay.as_amended(), None, season)
    now = replay.until_today()
    day = _usual_day(replay, now, key)
    if key not in now.rules.program.tables and now.state.begun:
        shown = now.season_of(day)
        if replay.trial(replay.today).state.season != shown:  # so its titles are final
            return Moment(replay.as_amended(), None, shown)
    return Moment(replay.as_amended(), day)


def _usual_day(replay: Replay, now: Fold, key: str) -> datetime.date:
    last = now.state.date if now.done else replay.today
    day = now.latest_result or last
    try:
        if day < last and _was_amended(replay, day, now, key):
            day = last
        elif day < last and key in now.rules.program.tables:
            day = _with_fixtures(replay, day, now, key)
        if day < replay.today and (timed := _changed_by_time(now, key)):
            return _with_time(replay, day, key, timed)
    except RulesError:
        return last
    return day


def _was_amended(replay: Replay, day: datetime.date, now: Fold, key: str) -> bool:
    then, is_table = replay.trial(day), key in now.rules.program.tables
    if len(then.versions) == len(now.versions) and then.state.terms == now.state.terms:
        return False
    amended = replay.as_amended().trial(day)
    if then.state.season != now.state.season:
        then = amended.copy(())  # What was backdated into that season is to be seen there.
    if is_table and key not in then.rules.program.tables:
        return True
    amended.state.adopt(now.rules.code())
    amended.state.terms = now.state.terms
    if not is_table:
        return _holders(then.state) != _holders(amended.state)
    return _rows(then.state, key) != _rows(amended.state, key) and bool(_rows(now.state, key))


def _with_fixtures(replay: Replay, day: datetime.date, now: Fold, key: str) -> datetime.date:
    days = (e.content.date for e in replay.history.dated[: now.done] if e.number in now.fixtures)
    season = now.season_of(day)
    last = max((each for each in days if now.season_of(each) == season), default=day)
    if last <= day or key not in (then := replay.trial(day)).rules.program.tables:
        return day
    before, after = ({row[1] for row in _rows(f.state, key)} for f in (then, replay.trial(last)))
    return day if before == after else last


def _with_time(replay: Replay, day: datetime.date, key: str, timed: set[object]) -> datetime.date:
    """A season's table waits at that season's end, until time does something in a later one.

    Time may empty a table, as when its last deadline passes. A new season may not.
    """
    then, present = replay.trial(day).state, replay.trial(replay.today)
    last, rows = replay.today, _rows(present.state, key)
    has_restarted = present.state.season != then.season and _is_seasonal(present.rules.program, key)
    if (
        has_restarted
        and not any(map(_outlasts_a_season, timed))
        and rows == _rows(replay.trial(present.state.season_began).state, key)
    ):
        last = min(start for start in present.season_starts.values() if start > day) - ONE_DAY
        rows = _rows(replay.trial(last).state, key)
    elif has_restarted and not rows:
        return day
    return last if rows != _rows(then, key) else day


def _outlasts_a_season(read: object) -> bool:
    return isinstance(read, Keep) and not read.each and all(t.name != "period" for t in read.per)


def _is_seasonal(program: Program, key: str) -> bool:
    read = _read_by_table(program, key)
    return any(r in ("season", "this_season") or (isinstance(r, Keep) and r.each) for r in read)


def _changed_by_time(fold: Fold, key: str) -> set[object]:
    """What a table reads that a new month, or an event that falls due, can change."""
    program = fold.rules.program
    timed = [name for name in ("month_start", "month_end") if fold.state.listens_for(name)]
    effects = effects_of(list(rules_reached(program, *program.events)))
    timed += (do.site.target for do in effects if do.site.effect in _SCHEDULING)
    if not timed or key not in program.tables:
        return set()
    changed = [do.site.target for do in effects_of(list(rules_reached(program, *timed)))]
    changed += [past.name_of(event) for event in program.pasts if event in (*timed, *changed)]
    return _read_by_table(program, key).intersection(changed)


def _read_by_table(program: Program, key: str) -> set[object]:
    table = program.tables[key]
    shown = [table.subjects, *(column.value for column in table.columns)]
    shown += (criterion.value for criterion in table.criteria)
    return read_by(program, shown)


def _rows(state: LeagueState, key: str) -> list[tuple[int, object, tuple[object, ...]]]:
    return [(row.rank, row.subject, row.values) for row in tables.rows(state, key)]


def _holders(state: LeagueState) -> dict[str, object]:
    return {key: state.holders(key) for key in state.code.program.titles}
