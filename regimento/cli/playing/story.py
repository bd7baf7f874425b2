"""How the commands tell of a match."""

from collections.abc import Sequence
from typing import Any

from regimento.app.match.telling import award_line, name_of, score_line, told
from regimento.core.language.regulation import cite
from regimento.core.match.match import Match, Played
from regimento.support.i18n import _, ngettext

__all__ = ["award_line", "name_of", "result_line", "score_line", "summary", "told", "undone_line"]


def result_line(match: Match) -> str:
    winners = match.winners
    message = ngettext("{names} wins ({article}).", "{names} win ({article}).", len(winners))
    return (message if winners else _("The match is a draw ({article}).")).format(
        names="+".join(winners), article=cite(match.table.ended_by or "")
    )


def summary(match: Match) -> dict[str, Any]:
    return {
        "over": match.over,
        "to_move": match.to_move,
        "winners": match.winners,
        "scores": match.scores,
        "moves": len(match.history),
        "awards": match.awards,
    }


def undone_line(undone: Sequence[Played]) -> str:
    """Of a move, and the replies of bots that went with it."""
    replies = len(undone) - 1
    message = ngettext(
        "Took back “{move}”, and {count} reply.",
        "Took back “{move}”, and {count} replies.",
        replies,
    )
    return (message if replies else _("Took back “{move}”.")).format(
        move=undone[0].said, count=replies
    )
