"""What must fit above a board on a phone: who plays, and what has just happened."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from regimento.app.match.hosted.chronicle import Told
from regimento.app.match.hosted.scene import Scene

_SHORTENINGS: tuple[Callable[[list[str]], list[str]], ...] = (
    lambda words: words[:1],
    lambda words: words[:1] + words[1:][-1:],
)
_SHORT_ENOUGH = 10


class Glance(NamedTuple):
    names: dict[str, str]  # each player's, shortened
    latest: Told | None  # unless it is the reader's own move
    ending: Told | None  # of a round, until the reader has moved in the next


def glance(scene: Scene) -> Glance:
    seats = [seat for side in scene.sides for seat in side.seats]
    own = {seat.name for seat in seats if seat.is_own}
    unanswered = list(takewhile(lambda line: line.by not in own, scene.lines))
    endings = (line for line in scene.lines[: len(unanswered) + 1] if line.dealt)
    return Glance(
        _short_names([seat.name for seat in seats]),
        next((line for line in unanswered[:1] if line.by), None),
        None if scene.is_over else next(endings, None),
    )


def _short_names(names: Sequence[str]) -> dict[str, str]:
    """The first name, or that and the last, if it could be nobody else's."""
    found = {name: name for name in names}
    for shorten in reversed(_SHORTENINGS):
        short = {name: " ".join(shorten(name.split())) for name in names}
        uses = Counter(short.values())
        found |= {n: short[n] for n in names if uses[short[n]] == 1 and len(n) > _SHORT_ENOUGH}
    return found
