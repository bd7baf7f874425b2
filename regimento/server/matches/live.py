"""What happens to matches between requests: bots move, results go in, and pages hear of it.

Quick bots play in one thread of this process. A search, and bots that nobody is waiting for, take
turns at one worker, so the other is left for the club.
"""

import asyncio
import contextvars
import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, to_thread

from regimento.app.league.club import Club
from regimento.app.match.hints import Hint
from regimento.app.match.hosted import autoplay, counting, playing, records, seeing
from regimento.app.match.hosted.hall import Hall, Person
from regimento.app.match.hosted.records import State
from regimento.server import limits
from regimento.server.failures import Failure
from regimento.server.hosting import Hosting
from regimento.server.visits import Visit
from regimento.support.errors import RegimentoError

_QUICK_SECONDS = 0.05
_WORKER_SECONDS = 0.5
_SECONDS_FOR_REPLIES = 5
_UNATTENDED_AT_ONCE = 10  # so that they do not push each other out of memory
_PAUSES = (1, 5, 30, 300)  # before each new try, when a file cannot be written
_BUSY = (State.BOTS, State.DUE)
_log = logging.getLogger("regimento.server")


@cache
def _workers_own(club: Club) -> Hall:
    return Hall(club, limits.MATCHES._replace(matches_in_memory=20))


@contextmanager
def _read_in_worker(club: Club, match: int) -> Iterator[Hall]:
    hall = _workers_own(club)
    with hall.held(match) as sitting:
        hall.catch_up(match, sitting)
        yield hall


def _choose(match: int, may_search: bool, club: Club) -> autoplay.Chosen | None:
    with _read_in_worker(club, match) as hall:
        return autoplay.choose(hall, match, _WORKER_SECONDS, may_search)


def hint(person: Person, match: int, number: int, club: Club) -> Hint:
    """For a worker."""
    with _read_in_worker(club, match) as hall:
        return playing.hint(hall, person, match, number)


class Live:
    """All but `hall` is for the event loop's use alone."""

    def __init__(self, hosting: Hosting) -> None:
        self.hall = Hall(hosting.club, limits.MATCHES, self._tell_the_loop)
        self._hosting = hosting
        self._loop: asyncio.AbstractEventLoop | None = None
        self._news: WeakValueDictionary[int, asyncio.Event] = WeakValueDictionary()
        self._waiting: Counter[tuple[str, int]] = Counter()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._stirred: set[int] = set()
        self._hurried: set[int] = set()
        self._thread = CapacityLimiter(1)
        self._worker = asyncio.Lock()
        self._queue_of_unattended = asyncio.Lock()
        self._room_for_unattended = asyncio.Semaphore(_UNATTENDED_AT_ONCE)

    async def open(self) -> None:
        """Take up whatever was under way when the server last stopped."""
        self._loop = asyncio.get_running_loop()
        with suppress(RegimentoError):  # Each page will say what is wrong with the file.
            for each in await to_thread.run_sync(records.listed, self.hall.club, _BUSY):
                self._changed(each.id, each.state)

    def close(self) -> None:
        self._loop = None
        for news in list(self._news.values()):
            news.set()
        for task in self._tasks.values():
            task.cancel()

    async def wait(self, who: str, person: Person, match: int, seen: int | None) -> int:
        """How many steps a match has, once that differs from `seen` or a while has passed."""
        news = self._news.setdefault(match, asyncio.Event())
        steps = await to_thread.run_sync(seeing.progress, self.hall, person, match)
        if steps != seen or self._loop is None:
            return steps
        if self._waiting[who, match] >= limits.WAITS_EACH:
            raise limits.too_often()
        self._waiting[who, match] += 1
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), limits.WAIT_SECONDS)
        finally:
            self._waiting -= Counter([(who, match)])
        return await to_thread.run_sync(seeing.progress, self.hall, person, match)

    async def replies(self, match: int) -> None:
        """Give the bots a moment, so that an answer can have their moves in it."""
        if task := self._tasks.get(match):
            await asyncio.wait([task], timeout=_SECONDS_FOR_REPLIES)

    def _tell_the_loop(self, match: int, state: State) -> None:
        if loop := self._loop:
            # What follows is no part of the request, and has neither its key nor its language.
            loop.call_soon_threadsafe(self._changed, match, state, context=contextvars.Context())

    def _changed(self, match: int, state: State) -> None:
        if news := self._news.pop(match, None):
            news.set()
        if state in _BUSY and self._loop:
            self._stirred.add(match)
            if match not in self._tasks:
                self._tasks[match] = self._loop.create_task(self._attend(match))

    async def _attend(self, match: int) -> None:
        pauses = iter(_PAUSES)
        try:
            while match in self._stirred:
                self._stirred.remove(match)
                try:
                    await self._advance(match)
                except Exception as error:
                    _log.error("match %s: %s", match, type(error).__name__)  # and no secret
                    await asyncio.sleep(next(pauses, _PAUSES[-1]))
                    self._stirred.add(match)
        finally:
            del self._tasks[match]

    async def _advance(self, match: int) -> None:
        hall = self.hall
        while (outlook := await self._outlook(match)).state is State.BOTS:
            if outlook.is_unattended:
                await self._play_unattended(match)
            elif outlook.is_slow:
                await self._store(match, await self._choose_in_worker(match))
            else:
                choose = partial(autoplay.choose, hall, match, _QUICK_SECONDS, may_search=False)
                await self._store(match, await to_thread.run_sync(choose, limiter=self._thread))
        if outlook.state is State.DUE:
            await to_thread.run_sync(counting.enter_if_due, hall, match)

    async def _outlook(self, match: int) -> autoplay.Outlook:
        return await to_thread.run_sync(autoplay.outlook, self.hall, match, limiter=self._thread)

    async def _store(self, match: int, chosen: autoplay.Chosen | None) -> None:
        if chosen:
            await to_thread.run_sync(autoplay.play, self.hall, match, chosen)

    async def _play_unattended(self, match: int) -> None:
        """At most one such match is ever ahead of a search that a person is waiting for."""
        async with self._room_for_unattended:
            while (await self._outlook(match)).is_unattended:
                async with self._queue_of_unattended:
                    await self._store(match, await self._choose_in_worker(match))

    async def _choose_in_worker(self, match: int) -> autoplay.Chosen | None:
        may_search = match not in self._hurried
        try:
            async with self._worker:
                work = partial(_choose, match, may_search)
                seconds = limits.BOT_SECONDS if may_search else limits.WORKER_SECONDS
                return await self._hosting.workers.run(None, work, seconds)
        except Failure as failure:
            if failure.status != 422:
                raise
        if not may_search:
            await to_thread.run_sync(autoplay.give_up, self.hall, match)
        self._hurried.add(match)
        return None


def live_of(visit: Visit) -> Live:
    return visit.hosting.part(Live)


def hall_of(visit: Visit) -> Hall:
    return live_of(visit).hall
