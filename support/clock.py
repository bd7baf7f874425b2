"""The one place that asks what time it is. Everything else is given a clock, or a day."""

import datetime
from typing import NamedTuple, Protocol


class Clock(Protocol):
    def now(self) -> datetime.datetime:
        """With the club's time zone, so that its date is the club's today."""


class SystemClock:
    def now(self) -> datetime.datetime:
        return datetime.datetime.now().astimezone()


class StoppedClock(NamedTuple):
    moment: datetime.datetime

    def now(self) -> datetime.datetime:
        return self.moment


SYSTEM_CLOCK: Clock = SystemClock()
