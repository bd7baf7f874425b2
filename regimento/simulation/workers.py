"""Where batches run: in this process, in several, or on a Dask cluster.

Batches are sized to take a fraction of a second, and are counted in the order of their matches. So
a run that is stopped early has played exactly what a shorter run would have.
"""

import gc
import logging
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from regimento.simulation.batch import play_batch
from regimento.simulation.plan import Plan
from regimento.simulation.tally import Tally
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

if TYPE_CHECKING:
    from concurrent.futures import Future

FIRST_LOOK = 20
"""A batch always ends after this many matches, so that any run can be judged on the same ones."""
PATIENCE = 30
"""The seconds to wait for a Dask cluster that has no workers."""
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 3000
_MOST_ON_WINDOWS = 61  # processes that can be waited for at once
CONNECT_SECONDS = 5
Timed = tuple[Tally, float]


class Workers(NamedTuple):
    """`start` begins a batch, and returns the function that waits for it."""

    start: Callable[[Plan, range], Callable[[], Timed]]
    room: Callable[[], int]  # how many batches to keep under way


def _timed_batch(plan: Plan, matches: range) -> Timed:
    started = time.perf_counter()
    return play_batch(plan, matches), time.perf_counter() - started


def tallies(plan: Plan, games: int, workers: Workers) -> Iterator[Tally]:
    pending: deque[Callable[[], Timed]] = deque()
    first, size = 0, 1
    while first < games or pending:
        room = workers.room()
        while first < games and len(pending) < room:
            # Smaller towards the end, so that the workers finish together.
            last = first + min(size, max(1 + size // 8, (games - first) // room))
            last = min(last, games, FIRST_LOOK if first < FIRST_LOOK else games)
            pending.append(workers.start(plan, range(first, last)))
            first = last
        tally, seconds = pending.popleft()()
        fitting = int(tally.games * _BATCH_SECONDS / max(seconds, 1e-6))
        size = max(1, min(fitting, 4 * size, _LARGEST_BATCH))
        yield tally


def workers_for(jobs: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        return _cluster(scheduler)
    if jobs > 1:
        return _processes(jobs)
    return nullcontext(Workers(lambda *batch: partial(_timed_batch, *batch), lambda: 1))


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent process, and never outlive it."""
    import multiprocessing
    import threading

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    # The process is ours. Matches that are abreast outlive Python's usual threshold, and would be
    # scanned for nothing.
    gc.set_threshold(max(gc.get_threshold()[0], 20_000))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def _awaited(future: "Future[Timed]") -> Timed:
    """In short waits, since on Windows Ctrl-C is heard only between them."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(0.2)
    return future.result()


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children

    others = set(active_children())
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    with ProcessPoolExecutor(jobs, initializer=_serve_parent) as pool:
        try:
            yield Workers(
                lambda *batch: partial(_awaited, pool.submit(_timed_batch, *batch)),
                lambda: 3 * jobs,
            )
        except BrokenProcessPool:
            raise RegimentoError(_("one of the simulator's processes was killed")) from None
        except BaseException:
            # A batch of slow bots may have minutes to go, and nobody is waiting for it.
            for process in set(active_children()) - others:
                process.terminate()
            raise


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs tracebacks for a lost connection, which we report in a line."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(before)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        message = _("a scheduler needs Dask. Install it with: {command}")
        raise RegimentoError(message.format(command='pip install "regimento[dask]"')) from None
    dask: Any = distributed
    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError(address)
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        message = _("no Dask scheduler answers at “{address}”")
        raise RegimentoError(message.format(address=address)) from None

    def wait(future: Any) -> Timed:
        while True:
            try:
                timed: Timed = future.result(timeout=PATIENCE)
                return timed
            except TimeoutError:
                if not client.nthreads():
                    message = _("the scheduler at {address} has had no workers for some time")
                    raise RegimentoError(message.format(address=address)) from None

    def start(plan: Plan, matches: range) -> Callable[[], Timed]:
        return partial(wait, client.submit(_timed_batch, plan, matches, pure=False))

    with _without_logs(), client:
        try:
            yield Workers(start, lambda: 3 * max(1, sum(client.nthreads().values())))
        except RegimentoError:
            raise
        except Exception as error:
            message = _("the cluster at {address} failed: {cause}")
            cause = f"{type(error).__name__}: {error}"
            raise RegimentoError(message.format(address=address, cause=cause)) from error
