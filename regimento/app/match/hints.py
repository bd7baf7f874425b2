"""Finding a good move, and the reason for it.

A move is tried on tables where all that the player cannot see has been dealt again, and only what
comes true on every one is promised. So a reason tells of no other hand, and of no roll to come.
"""

from random import Random
from typing import NamedTuple

from regimento.core.language.figures import show_number
from regimento.core.language.regulation import cite
from regimento.core.language.runtime import Number
from regimento.core.match import typed_moves
from regimento.core.match.bots import Seat
from regimento.core.match.game import PUBLIC, Move
from regimento.core.match.match import Match, exact_seconds
from regimento.core.match.state import Award
from regimento.core.match.table import Table
from regimento.support.errors import PluginError, RegimentoError
from regimento.support.i18n import _, ngettext

_TRIALS = 12
_MOST_APPROVALS = 6


class Hint(NamedTuple):
    move: str
    said: str  # in the reader's language
    why: str  # whole sentences, which cite the articles that they rest on
    article: str | None  # the first of those


def find(match: Match, seconds: float) -> Hint:
    taken = exact_seconds(seconds)
    move = _suggestion(match, taken)
    table = match.table.copy()
    with table.timed(taken):
        why, article = _foreseen(table, move) or (_merit(table, move), None)
        return Hint(str(move), typed_moves.say(table, move), why, article)


def _suggestion(match: Match, taken: Number) -> Move:
    """Not every game can deal the unseen again, as a search needs, and a bot may propose amiss."""
    for bot in ("search", "greedy", "random"):
        twin = match.copy()
        try:
            with twin.table.timed(taken):
                return typed_moves.read_move(twin.table, str(twin.suggest(bot)))
        except PluginError:
            raise
        except RegimentoError as error:
            failure = error
    raise failure


def _merit(table: Table, move: Move) -> str:
    if table.to_move == PUBLIC:
        return _("It was drawn by lot: only the referee can judge this.")
    is_of_the_game = move.kind in table.code.kinds
    if is_of_the_game and (merit := table.board.commend(table.to_move, move)):
        return merit
    if len(table.legal_moves()) == 1:
        return _("It is the only move.")
    return _("No other move did better when a bot tried them out.")


def _tried(seat: Seat, move: Move) -> Table:
    """The table after the move, and after any approval that it waits for."""
    table = seat.imagine()
    table.quiet = False  # or the awards would have no reasons
    awards = len(table.awards)
    table.apply(move)
    for _step in range(_MOST_APPROVALS):
        if table.over or len(table.awards) > awards or not table.board.awaits_approval():
            break
        table.apply(table.legal_moves()[0])
    return table


def _foreseen(table: Table, move: Move) -> tuple[str, str | None] | None:
    """The points or the win that a move brings, whatever the player cannot see."""
    player = table.to_move
    if player == PUBLIC:
        return None
    seat = Seat(table, player, Random(table.moves).random, None)
    try:
        trials = [_tried(seat, move) for _trial in range(_TRIALS)]
    except (NotImplementedError, RegimentoError):
        return None
    gains = [_gains(trial, player, len(table.awards)) for trial in trials]
    reasons = []
    for award in gains[0]:
        if all(any(each.site is award.site for each in gain) for gain in gains):
            is_fixed = all(_figures(award) in map(_figures, gain) for gain in gains)
            reasons.append((_scoring(table, award, is_fixed), award.site.citation))
    if all(player in trial.winners for trial in trials) and (article := trials[0].ended_by):
        reasons.append((_("It wins the match ({article}).").format(article=cite(article)), article))
    if not reasons:
        return None
    sentences = list(dict.fromkeys(sentence for sentence, _article in reasons))
    if trials[0].moves > table.moves + 1:
        sentences.append(_("That is, if it is approved."))
    return " ".join(sentences), reasons[0][1]


def _gains(trial: Table, player: int, since: int) -> list[Award]:
    """The new awards that are good for a player's side."""
    more_is_better = not trial.setting("lowest_wins")
    side = trial.side_of[player]
    return [
        award
        for award in trial.awards[since:]
        if (trial.side_of[award.to] == side) == ((award.points > 0) == more_is_better)
    ]


def _figures(award: Award) -> tuple[int, Number, str]:
    return award.to, award.points, str(award.reason)


def _scoring(table: Table, award: Award, is_fixed: bool) -> str:
    article = cite(award.site.citation)
    if not is_fixed:
        message = _("It scores in your favour, by how much you cannot know yet ({article}).")
        return message.format(article=article)
    if award.reason:
        article = f"{article}: {award.reason}"
    message = ngettext(
        "It gives {name} {points} point ({article}).",
        "It gives {name} {points} points ({article}).",
        1 if abs(award.points) == 1 else 2,
    )
    points = show_number(award.points)
    return message.format(name=table.names[award.to], points=points, article=article)
