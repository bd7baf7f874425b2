"""What each ballot would change, worked out in a worker once for each state of the league.

A failure is kept like an answer, so a heavy proposal costs its time once, however many look at it.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar, cast

from anyio import to_thread

from regimento.app.actors import SECRETARY
from regimento.app.amendments.study import Effect
from regimento.app.league.club import Club
from regimento.server import limits
from regimento.server.amending import jobs
from regimento.server.failures import Failure
from regimento.server.hosting import Hosting
from regimento.site.archive import Marks
from regimento.support.i18n import language

_Result = TypeVar("_Result")
_MOST_KEPT = 64


def seconds_to_simulate() -> float:
    """The count of matches goes by the time of the first, and others may be slower."""
    return limits.WORKER_SECONDS / 4


def _states(club: Club) -> tuple[Hashable, Hashable]:
    """What an effect follows from, and what a simulation does. Neither changes with a vote."""

    def work() -> tuple[Hashable, Hashable]:
        replay = club.replay(SECRETARY)
        marks = Marks(replay.history, replay.present())
        return marks.all_but_votes(), marks.closings()

    return club.memo().get("states of ballots", work)


class Effects:
    """For the event loop's use alone."""

    def __init__(self, hosting: Hosting) -> None:
        self._hosting = hosting
        self._kept: OrderedDict[Hashable, asyncio.Task[object]] = OrderedDict()
        self._turn = asyncio.Lock()  # so that they never take up every worker

    async def effect(self, number: int) -> Effect | Failure:
        state = (await to_thread.run_sync(_states, self._hosting.club))[0]
        return await self._once(("effect", number, state), partial(jobs.effect, SECRETARY, number))

    async def simulation(self, number: int) -> jobs.Simulation | Failure:
        state = (await to_thread.run_sync(_states, self._hosting.club))[1]
        work = partial(jobs.simulate, SECRETARY, number, seconds_to_simulate())
        return await self._once(("simulation", number, state), work)

    async def _once(self, what: Hashable, work: Callable[[Club], _Result]) -> _Result | Failure:
        key = (what, language())
        if key not in self._kept:
            self._kept[key] = asyncio.create_task(self._work(key, work))
        self._kept.move_to_end(key)
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        return cast(_Result | Failure, await asyncio.shield(self._kept[key]))

    async def _work(self, key: Hashable, work: Callable[[Club], object]) -> object:
        try:
            async with self._turn:
                return await self._hosting.workers.run(None, work)
        except Failure as failure:
            if failure.status != 422:  # It is no fault of the text's, and may pass.
                self._kept.pop(key, None)
            return failure
