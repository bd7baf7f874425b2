"""Has bots play many matches, to tell what a rule does. `docs/simulation.md` describes the report.

A `plan` says what to play, `workers` decides where each `batch` of it runs, a `tally` adds up the
`measures`, and `report` turns that into figures for the `terminal` or a `page`.
"""

import time
from collections.abc import Callable, Sequence
from typing import Any

from regimento.core.match.bots import MAX_BOT_MOVES
from regimento.core.match.seating import Inputs
from regimento.core.match.setup import Attributes
from regimento.core.match.state import MAX_MOVES
from regimento.core.rules import Rules
from regimento.simulation import workers
from regimento.simulation.measures import FINISHED
from regimento.simulation.plan import MAX_GAMES, plan_for, venues
from regimento.simulation.report import report
from regimento.simulation.tally import Tally
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

__all__ = ["simulate"]
MAX_JOBS = 60  # Windows can wait for no more processes than this


class _Hopeless(Exception):
    """None of the first matches came to an end."""


def simulate(
    rules: Rules,
    players: Sequence[str] | None = None,
    games: int = 1000,
    *,
    seed: int = 0,
    versus: Rules | None = None,
    teams: Sequence[Sequence[str]] | None = None,
    rotate: bool = False,
    attributes: Attributes | None = None,
    inputs: Inputs | None = None,
    max_moves: int = MAX_BOT_MOVES,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> dict[str, Any]:
    """Play `games` matches among the bots in `players`, and the same again under `versus`.

    `progress` is told how many have been played. If the run is cut short, the report covers those,
    and its `stopped` is "interrupted" or "nothing_finishes".
    """
    _check_range("games", games, MAX_GAMES)
    _check_range("jobs", jobs, MAX_JOBS)
    _check_range("max_moves", max_moves, MAX_MOVES)
    rulesets = [rules, versus] if versus else [rules]
    plan = plan_for(
        rulesets, players, teams, attributes, inputs, seed=seed, rotate=rotate, max_moves=max_moves
    )
    prepared, total, stopped = venues(plan), Tally(len(rulesets)), None
    started = time.perf_counter()
    try:
        with workers.hire(min(jobs, games), scheduler) as hired:
            for tally in workers.tallies(plan, games, hired):
                # One assignment, so that Ctrl-C cannot leave a batch half counted.
                tally.add(total)
                total = tally
                if progress:
                    progress(total.games)
                finished = (total.total(n, FINISHED) for n in range(len(rulesets)))
                if total.games == workers.FIRST_LOOK < games and not all(finished):
                    raise _Hopeless
    except KeyboardInterrupt:
        if not total.games:
            raise
        stopped = "interrupted"
    except _Hopeless:
        stopped = "nothing_finishes"
    return report(plan, prepared, total, time.perf_counter() - started) | {"stopped": stopped}


def _check_range(name: str, number: int, most: int) -> None:
    if not 1 <= number <= most:
        message = _("{name} must be from 1 to {most}, not {number}")
        raise RegimentoError(message.format(name=name, most=most, number=number))
