"""What happened in a match, in words that everyone at the table may read."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from regimento.core.language.regulation import cite
from regimento.core.language.values import show_number
from regimento.core.match.game import PUBLIC
from regimento.core.match.match import Match, Played
from regimento.core.match.state import Award
from regimento.core.match.table import Table
from regimento.support.i18n import _, ngettext


def name_of(table: Table, mover: int) -> str:
    return _("Referee") if mover == PUBLIC else table.names[mover]


def score_line(table: Table) -> str:
    sides = (
        f"{'+'.join(team)} {show_number(score)}"
        for team, score in zip(table.seating.teams(), table.scores, strict=True)
    )
    return _("Score: {scores}").format(scores=", ".join(sides))


def award_line(table: Table, award: Award) -> str:
    points = "+" * (award.points > 0) + show_number(award.points)
    reason = f": {award.reason}" if award.reason else ""
    return f"{points} {table.names[award.to]}{reason} ({cite(award.site.citation)})"


def result_line(match: Match) -> str:
    winners = match.winners
    message = ngettext("{names} wins ({article}).", "{names} win ({article}).", len(winners))
    return (message if winners else _("The match is a draw ({article}).")).format(
        names="+".join(winners), article=cite(match.table.ended_by or "")
    )


class Narrator:
    """Tells each move as it is made, with what it led to."""

    def __init__(self, table: Table | None = None) -> None:
        """Whatever has already happened on `table` goes untold."""
        self._awards, self._endings = (len(table.awards), len(table.endings)) if table else (0, 0)

    def tell(self, match: Match, played: Played | None, table: Table) -> list[str]:
        """`table` is as the move left it. With no move, this tells of the start."""
        lines = [note.strip() for note in (played.notes if played else match.opening_notes)]
        if awards := table.awards[self._awards :]:
            lines += [*(award_line(table, award) for award in awards), score_line(table)]
        if len(table.endings) > self._endings and not table.over:
            lines.append(
                _("The round is over. Round {number} is dealt.").format(number=table.round)
            )
        self._awards, self._endings = len(table.awards), len(table.endings)
        if played is None:
            return lines
        return [
            f"{name_of(table, match.seat_of(played.by))}: {played.said}",
            *(f"  {line}" for line in lines),
        ]

    def follow(self, match: Match, moves: Iterable[None]) -> Iterator[list[str]]:
        for _pause in moves:
            yield self.tell(match, match.history[-1], match.table)


def retell(match: Match) -> list[list[str]]:
    """The start, and then each move."""
    narrator = Narrator()
    stages = zip([None, *match.history], match.positions(), strict=True)
    return [narrator.tell(match, played, table) for played, table in stages]


def condensed(told: Iterable[list[str]]) -> Iterator[str]:
    """A move that is repeated is told once, with a count."""
    for lines, same in groupby(told):
        times = len(list(same))
        if times > 1 and len(lines) == 1:
            yield f"{lines[0]} (×{times})"
        else:
            yield from lines * times


def summary(match: Match) -> dict[str, Any]:
    return {
        "over": match.over,
        "to_move": match.to_move,
        "winners": match.winners,
        "scores": match.scores,
        "moves": len(match.history),
        "awards": match.awards,
    }


def undone_line(undone: list[str]) -> str:
    """Of a move, and the replies of bots that went with it."""
    replies = len(undone) - 1
    message = ngettext(
        "Took back “{move}”, and {count} reply.",
        "Took back “{move}”, and {count} replies.",
        replies,
    )
    return (message if replies else _("Took back “{move}”.")).format(move=undone[0], count=replies)
