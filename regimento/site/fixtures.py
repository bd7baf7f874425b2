"""A league's fixtures for its pages, worked out when one of them first asks."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from regimento.app.league.pairing_reasons import why_paired
from regimento.app.league.publicity import Sight
from regimento.app.league.rounds import Round
from regimento.app.league.schedule.calendars import calendar_of
from regimento.app.league.schedule.games import Game
from regimento.app.league.schedule.whole import Schedule, has_schedule, schedule_in
from regimento.core.language.reasons import Reason
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.replay import Replay
from regimento.site.archive import Archive

# In millimetres: what is left under the heading on both A4 and US Letter.
_WIDTH, _HEIGHT, _LARGEST_TYPE = 178, 205, 5
_LETTER, _LINE, _BESIDE_NAMES = 0.62, 1.5, 10  # in sizes of the type


class Fixtures:
    def __init__(self, replay: Replay, fold: Fold, sight: Sight, archive: Archive) -> None:
        self._replay, self._sight, self._turn = replay, sight, archive.explaining
        self._seasons, self._reasons = archive.memo(4), archive.memo(2)
        self.exist = has_schedule(replay, fold, sight)

    def of(self, season: int | None) -> Schedule:
        return self._seasons.get(season, lambda: schedule_in(self._replay, self._sight, season))

    @property
    def now(self) -> Schedule:
        return self.of(None)

    def calendar(self, member: str | None) -> bytes:
        return calendar_of(self._replay.history, self.now, member)

    def why(self, paired: Round) -> list[Reason]:
        """One for each board, and then any for the round as a whole."""

        def work() -> list[Reason]:
            with self._turn:
                return why_paired(self._replay, paired, paired.boards)

        return self._reasons.get(paired.number, work)


class Paper(NamedTuple):
    type_size: float  # in millimetres
    columns: int


def paper_for(games: Sequence[Game]) -> Paper:
    """The largest type in which a round fits one page, with no name cut."""
    longest = max((len(name) for game in games for name in game.names), default=1)
    most_sides = max((len(game.sides) for game in games), default=2)
    across, lines = (2, 1) if most_sides <= 2 else (1, most_sides)

    def paper(columns: int) -> Paper:
        by_width = _WIDTH / columns / (across * longest * _LETTER + _BESIDE_NAMES)
        by_height = _HEIGHT / (math.ceil(len(games) / columns) or 1) / (lines * _LINE + 0.2)
        return Paper(round(min(_LARGEST_TYPE, by_width, by_height), 2), columns)

    return max(map(paper, range(1, 7)), key=lambda each: each.type_size)
