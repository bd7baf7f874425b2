"""The bots' moves. Choosing them changes nothing, so another process may do it."""

from typing import NamedTuple

from regimento.app.match.hosted.hall import Hall
from regimento.app.match.hosted.records import Kind, State, Step
from regimento.app.match.hosted.sitting import STAND_IN, Sitting
from regimento.core.match.game import Move
from regimento.core.match.match import Match
from regimento.support.clock import SYSTEM_CLOCK, Stopwatch
from regimento.support.errors import RegimentoError

_QUICK_BOTS = ("greedy", "random")
_QUICK_RUN = 300  # more moves than bots make while a person waits for their turn
_MOST_AT_ONCE = 200


class Outlook(NamedTuple):
    state: State
    is_slow: bool  # whether the next bot may search
    is_unattended: bool  # whether bots are playing, and nobody is waiting for their own turn


class Chosen(NamedTuple):
    after: int  # how many steps the match had
    moves: list[tuple[int, str]]  # each with its seat. With none, the bots cannot go on.


def outlook(hall: Hall, match: int) -> Outlook:
    with hall.held(match) as sitting:
        state, is_long = sitting.state, not sitting.holders or sitting.bot_moves > _QUICK_RUN
        is_slow = sitting.bot_on_turn not in _QUICK_BOTS
        return Outlook(state, is_slow, is_unattended=is_long and state is State.BOTS)


def choose(hall: Hall, match: int, seconds: float, may_search: bool) -> Chosen | None:
    """A move, and more until the time is up. Unless it `may_search`, a quick bot makes them."""
    with hall.held(match) as sitting:
        if not (kind := sitting.bot_on_turn):
            return None
        chosen, trial = Chosen(sitting.steps, []), sitting.match.copy()
        most = min(_MOST_AT_ONCE, hall.limits.bot_moves - sitting.bot_moves)
        stopwatch = Stopwatch(SYSTEM_CLOCK)
        while len(chosen.moves) < most:
            seat = trial.table.to_move
            try:
                trial.play(_choice(sitting, trial, kind if may_search else _quick(kind)))
            except RegimentoError:
                break
            chosen.moves.append((seat, trial.history[-1].text))
            if trial.over or seat == sitting.skipped or stopwatch.seconds() > seconds:
                break
            kind = sitting.bot_in(trial.table.to_move)
            if not kind or not (may_search or kind in _QUICK_BOTS):
                break
        return chosen


def _quick(kind: str) -> str:
    return kind if kind in _QUICK_BOTS else STAND_IN


def _choice(sitting: Sitting, trial: Match, kind: str) -> Move | str:
    """For a player who is skipped, as little is done as the rules allow."""
    if trial.table.to_move == sitting.skipped:
        bare = [move for move in trial.legal_moves() if " " not in str(move)]
        if bare:
            return next((move for move in bare if move.kind == "pass"), bare[0])
    return trial.suggest(kind)


def play(hall: Hall, match: int, chosen: Chosen) -> None:
    """If anything has happened since they were chosen, they are dropped."""
    with hall.held(match) as sitting:
        if sitting.steps == chosen.after:
            now = hall.now()
            steps = [Step(Kind.BOT_MOVE, now, seat, text) for seat, text in chosen.moves]
            given_up = Step(Kind.GIVE_UP, now, sitting.match.table.to_move)
            hall.add(match, sitting, *(steps or [given_up]))


def give_up(hall: Hall, match: int) -> None:
    with hall.held(match) as sitting:
        if sitting.bot_on_turn:
            play(hall, match, Chosen(sitting.steps, []))
