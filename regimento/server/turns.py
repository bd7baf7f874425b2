"""Pages of the league take turns, in a queue for each kind of work.

Python runs one thread at a time, so more of them would finish no sooner, and each would hold the
league as it stood when it began. A request that waits here holds neither that nor a thread, so a
long fold keeps waiting only the pages that need its like.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from regimento.server.hosting import Hosting
from regimento.server.visits import Visit

_Result = TypeVar("_Result")


class Work(Enum):
    PRESENT = auto()  # which needs no long fold
    SEASONS = auto()  # past seasons, charts and titles
    REASONS = auto()  # a fold that keeps where each figure came from
    ENTRY = auto()  # a fold from the checkpoint before it


def _queues(_hosting: Hosting) -> dict[Work, CapacityLimiter]:
    return {work: CapacityLimiter(1) for work in Work}


async def in_turn(visit: Visit, make: Callable[[], _Result], work: Work = Work.PRESENT) -> _Result:
    return await to_thread.run_sync(make, limiter=visit.hosting.part(_queues)[work])
