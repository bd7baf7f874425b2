"""The bots' turns, and giving up on a match that they would never finish."""

from collections.abc import Iterator, Sequence

from regimento.app.actors import Actor, NotPermitted, Role
from regimento.app.match.access import people
from regimento.app.match.story import Narrator, Outcome
from regimento.core.language.runtime import BUDGET
from regimento.core.match import bots
from regimento.core.match.bots import Chooser
from regimento.core.match.match import Match
from regimento.core.match.table import Table
from regimento.core.registry import find_bot
from regimento.support.clock import SYSTEM_CLOCK, Clock, Stopwatch
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

_SECONDS_BEFORE_DOUBT = 1
_MOST_STEPS = 30_000_000
_QUICK_BOTS = ("greedy", "random")


class EndlessMatch(RegimentoError):
    def __init__(self, match: Match) -> None:
        aimless = next((name for name, kind in match.bots.items() if kind == "random"), None)
        message = _(
            "this match does not end: bots played {limit} moves in a row. "
            "Check the article that ends it, or seat stronger bots"
        )
        if aimless:
            message = _(
                "this match is unfinished after {limit} moves by bots in a row. A random bot does "
                "not try to win, and some games never end by luck: seat {name}:greedy instead. "
                "If that does not end either, check the article that ends the match"
            )
        super().__init__(message.format(limit=bots.MAX_BOT_MOVES, name=aimless))


def bot_for(match: Match, name: str) -> str | None:
    """The kind of bot that moves under a name. With no person seated, the referee draws lots."""
    return match.bots.get(name) if people(match) else match.bots.get(name, "random")


def _could_end(match: Match) -> bool:
    """Whether quick bots can finish from here. Slow ones would take hours to reach the limit."""
    for kind in _QUICK_BOTS:
        table = match.table.copy()
        table.quiet = True
        try:
            with table.guarded():
                seated = [find_bot(kind, table.game.name)] * len(table.players)
                spent = _play_metered(table, bots.choosers_for(table, seated, match.seed))
        except RegimentoError:
            return True
        if table.over:
            return True
        if spent > _MOST_STEPS:
            message = _("these rules take more than {limit} steps for one match among bots")
            raise RegimentoError(message.format(limit=_MOST_STEPS))
    return False


def _play_metered(table: Table, choosers: Sequence[Chooser]) -> int:
    """Play on until the match ends or reaches a limit, and tell how many steps the rules took."""
    spent, last = 0, table.moves + bots.MAX_BOT_MOVES
    while not table.over and table.moves < last and spent <= _MOST_STEPS:
        table.legal_moves()
        spent += BUDGET - table.fuel
        bots.play_out(table, choosers, 1)
        spent += BUDGET - table.fuel
    return spent


def play(match: Match, actor: Actor, clock: Clock = SYSTEM_CLOCK) -> Iterator[Outcome]:
    """Let bots move until a person must. Each move is made as its outcome is asked for."""
    if actor.role is Role.STRANGER:
        raise NotPermitted(_("only a member may set the bots playing"))
    return _turns(match, Stopwatch(clock))


def _turns(match: Match, stopwatch: Stopwatch) -> Iterator[Outcome]:
    narrator = Narrator(match.table)
    may_be_endless = not people(match)
    made = 0
    while match.to_move and (kind := bot_for(match, match.to_move)):
        if made == bots.MAX_BOT_MOVES:
            raise EndlessMatch(match)
        if may_be_endless and stopwatch.seconds() > _SECONDS_BEFORE_DOUBT:
            may_be_endless = False
            if not _could_end(match):
                raise EndlessMatch(match)
        match.play(match.suggest(kind))
        made += 1
        yield narrator.latest(match)
