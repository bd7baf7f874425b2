"""The clock of a turn.

No ruleset declares one: a clock is any rule that reads how long a move took. So the limit is found
by asking the rules in force when a move that is legal now would be refused, or would cost points.
"""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.match import access
from regimento.core.language.figures import clock
from regimento.core.language.regulation import cite
from regimento.core.language.runtime import Number
from regimento.core.language.typed import Site
from regimento.core.match.chance import Chance
from regimento.core.match.game import PUBLIC, Move
from regimento.core.match.match import MAX_SECONDS, Match
from regimento.core.match.table import Table
from regimento.support.i18n import _
from regimento.support.wording import Text


class TimeLeft(NamedTuple):
    limit: float  # the most seconds that the next move may take, since the one before it
    used: float
    article: str
    reason: Text  # what the rules say once the time is up

    @property
    def seconds(self) -> float:
        return max(0.0, self.limit - self.used)

    @property
    def is_up(self) -> bool:
        return self.used > self.limit

    def __str__(self) -> str:
        article = cite(self.article)
        if not self.is_up:
            message = _("{time} left ({article})")
            return message.format(time=clock(ceil(self.seconds)), article=article)
        if self.reason:
            return _("Time is up: {reason} ({article})").format(reason=self.reason, article=article)
        return _("Time is up ({article})").format(article=article)


def time_left(match: Match, actor: Actor, seconds: float = 0) -> TimeLeft | None:
    """For whoever is on turn, `seconds` after the last move. `None` if no clock is running."""
    if match.over or not match.table.code.reads("time_taken"):
        return None
    table = match.table.copy()
    with table.guarded():
        if not access.has_turn(match, actor) and table.to_move != PUBLIC:
            with suppress(NotImplementedError):  # Which moves are at stake would tell of the hand.
                table.board.redeal_unseen(table.after[table.to_move], Chance(0))
        moves = list(table.legal_moves())
    if table.questions or not moves:
        return None
    prompt_awards = _awards(table, moves[0], 0)

    def loss(milliseconds: int) -> tuple[Site, Text] | None:
        taken = Fraction(milliseconds, 1000)
        if objection := _objection(table, moves, taken):
            return objection
        late_awards = _awards(table, moves[0], taken)
        for site, reason in late_awards.items():
            if site not in prompt_awards:
                return site, reason
        return next(((site, "") for site in prompt_awards if site not in late_awards), None)

    longest = MAX_SECONDS * 1000
    if not loss(longest):
        return None
    too_late = bisect_left(range(longest), True, key=lambda time: bool(loss(time)))
    first_loss = loss(too_late)
    assert first_loss
    site, reason = first_loss
    return TimeLeft((too_late - 1) / 1000, seconds, site.citation, reason)


def _objection(table: Table, moves: Sequence[Move], taken: Number) -> tuple[Site, Text] | None:
    with table.timed(taken):
        return next(filter(None, map(table.objection, moves)), None)


def _awards(table: Table, move: Move, taken: Number) -> dict[Site, Text]:
    trial = table.copy()
    with trial.timed(taken):
        trial.apply(move)
    return {award.site: award.reason for award in trial.awards[len(table.awards) :]}
