"""The one place that asks what time it is. Everything else is given a clock, or a day."""

import datetime
import time
from typing import NamedTuple, Protocol


class Clock(Protocol):
    def now(self) -> datetime.datetime:
        """With the club's time zone, so that its date is the club's today."""

    def ticks(self) -> float:
        """Seconds from no particular moment. Setting the time of day does not move them."""


class SystemClock:
    def now(self) -> datetime.datetime:
        return datetime.datetime.now().astimezone()

    def ticks(self) -> float:
        return time.monotonic()


class StoppedClock(NamedTuple):
    moment: datetime.datetime

    def now(self) -> datetime.datetime:
        return self.moment

    def ticks(self) -> float:
        return self.moment.timestamp()


class Stopwatch:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._started = clock.ticks()

    def seconds(self) -> float:
        return self._clock.ticks() - self._started


SYSTEM_CLOCK: Clock = SystemClock()
