"""Every limit on size, rate and time. The manual's page on hosting states them."""

from collections import OrderedDict

from regimento.app.match.hosted.hall import Limits
from regimento.server.failures import Failure
from regimento.support.clock import Clock
from regimento.support.i18n import _

STRANGER_BYTES = 64_000
MEMBER_BYTES = 1_000_000
UPLOAD_BYTES = 20_000_000  # the secretary's
SECONDS_TO_SEND = 120

# Each is for a minute. Members are counted one by one, so that a club behind one address is free.
MEMBER_CHANGES = 1_200
SECRETARY_CHANGES = 12_000
STRANGER_REQUESTS = 6_000  # from one address
WRONG_SECRETS = 300  # from one address

WORKERS = 2
WORKER_SECONDS = 20
UPLOAD_SECONDS = 120
WORKER_BYTES = 1_500_000_000
JOBS_EACH = 3  # running or waiting, for one member

MATCHES = Limits(
    matches_in_memory=200,
    steps_in_memory=100_000,
    unfinished=500,
    bot_moves=5_000,
    bot_effort=2_000,
    input_letters=20_000,
    silent_seconds=60,
)
BOT_SECONDS = 10  # for a search. After one that takes longer, that match's bots no longer search.
WAIT_SECONDS = 20  # that a page waits for news before it asks again, and is checked again
WAITS_EACH = 50  # for one person and one match

_MOST_COUNTED = 10_000


def too_often() -> Failure:
    return Failure(429, _("too many requests; wait a moment, and try again"))


class Rates:
    """Each allowance starts full, and fills again in a minute. For the event loop's use alone."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._left: OrderedDict[tuple[str, str], tuple[float, float]] = OrderedDict()

    def spend(self, kind: str, who: str, a_minute: int) -> None:
        now = self._clock.ticks()
        left, then = self._left.pop((kind, who), (a_minute, now))
        left = min(a_minute, left + (now - then) * a_minute / 60)
        self._left[kind, who] = (left - 1 if left >= 1 else left, now)
        if len(self._left) > _MOST_COUNTED:
            self._left.popitem(last=False)
        if left < 1:
            raise too_often()
