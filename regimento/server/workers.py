"""Processes for whatever a member can make slow: rule text, a sheet, an impact, a bot's search.

A job that outlasts its time is killed with its process, and one that outgrows its memory fails
there, so the server itself goes on. The journal is safe from a kill at any moment. A process is
started on first need, and ends when it has been idle for a while.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Literal, NamedTuple, Protocol, TypeVar, cast

from anyio import CapacityLimiter, to_thread

from regimento.app.league import retries
from regimento.app.league.club import Club
from regimento.server import limits
from regimento.server.failures import Failure, failure_of
from regimento.support.clock import Clock
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, language, reading_in

_Result = TypeVar("_Result")
START_METHOD: Literal["spawn"] = "spawn"
_IDLE_SECONDS = 90
_SECONDS_TO_START = 60
_TRIES_UNLOCKED = 5


class _Pipe(Protocol):
    def send(self, obj: object, /) -> None: ...
    def recv(self) -> object: ...
    def poll(self, timeout: float | None, /) -> bool: ...
    def close(self) -> None: ...


class _Job(NamedTuple):
    work: Callable[[Club], object]
    clock: Clock
    language: str
    key: str | None


class _Worker(NamedTuple):
    process: BaseProcess
    pipe: _Pipe

    def answer(self, seconds: float) -> object:
        """On Windows a process that dies as it starts leaves its pipe open."""
        wait([cast(Connection, self.pipe), self.process.sentinel], seconds)
        if not self.pipe.poll(0):
            raise TimeoutError
        return self.pipe.recv()

    def kill(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def too_heavy() -> Failure:
    return Failure(422, _("this takes too much time or memory to work out; try something smaller"))


def _stopping() -> Failure:
    return Failure(503, _("the server is stopping; try again when it is back"))


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _serve(pipe: _Pipe, league: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(5)
        with suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_DATA, (limits.WORKER_BYTES, limits.WORKER_BYTES))
    club = Club(league, served=True, tries_unlocked=_TRIES_UNLOCKED)
    pipe.send(None)
    with suppress(EOFError, OSError):
        while True:
            job = cast(_Job, pipe.recv())
            club.clock = club.journal.clock = job.clock
            with reading_in(job.language), retries.requested_as(job.key):
                try:
                    result = job.work(club)
                except RegimentoError as error:
                    result = failure_of(error, league)
                except (MemoryError, RecursionError):
                    result = too_heavy()
            pipe.send(result)


class Workers:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._idle: dict[_Worker, threading.Timer] = {}
        self._busy: set[_Worker] = set()
        self._is_closed = False
        self._lock = threading.Lock()
        self._places = CapacityLimiter(limits.WORKERS)
        self._jobs: Counter[str] = Counter()

    async def run(
        self, who: str | None, work: Callable[[Club], _Result], seconds: float | None = None
    ) -> _Result:
        """`work` and what it gives must be picklable. It gets the worker's own `Club`.

        Nobody has more than a few jobs at once, unless it is the server itself, which is `None`.
        """
        job = _Job(work, self._club.clock, language(), retries.given_key())
        if who is not None and self._jobs[who] >= limits.JOBS_EACH:
            raise limits.too_often()
        self._jobs[who or ""] += 1
        try:
            do = partial(self._do, job, seconds or limits.WORKER_SECONDS)
            result = await to_thread.run_sync(do, limiter=self._places)
        finally:
            self._jobs -= Counter([who or ""])
        if isinstance(result, Failure):
            raise result
        return cast(_Result, result)

    def _do(self, job: _Job, seconds: float) -> object:
        worker = self._take()
        try:
            worker.pipe.send(job)
            result = worker.answer(seconds)
        except (EOFError, OSError):
            worker.kill()
            raise (_stopping() if self._is_closed else too_heavy()) from None
        except BaseException:
            worker.kill()
            raise
        finally:
            with self._lock:
                self._busy.remove(worker)
        with self._lock:
            timer = self._idle[worker] = threading.Timer(_IDLE_SECONDS, self._retire, [worker])
            timer.daemon = True
            timer.start()
        return result

    def _take(self) -> _Worker:
        with self._lock:
            if self._is_closed:
                raise _stopping()
            while self._idle:
                worker, timer = self._idle.popitem()
                timer.cancel()
                if worker.process.is_alive():
                    self._busy.add(worker)
                    return worker
            context = multiprocessing.get_context(START_METHOD)
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._club.path), daemon=True)
            process.start()
            theirs.close()
            self._busy.add(worker := _Worker(process, ours))
        with suppress(EOFError, OSError):
            worker.answer(_SECONDS_TO_START)  # which is no part of a job's time
        return worker

    def _retire(self, worker: _Worker) -> None:
        with self._lock:
            if timer := self._idle.pop(worker, None):
                timer.cancel()
                worker.kill()

    def close(self) -> None:
        """Jobs that are under way fail at once, and so do those that wait."""
        with self._lock:
            self._is_closed = True
            for worker in self._busy:
                worker.process.kill()  # Its own thread tidies up.
        for worker in list(self._idle):
            self._retire(worker)
