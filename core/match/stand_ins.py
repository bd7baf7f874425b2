"""Made-up players, for trying a game's rules when nobody is at the table."""

from typing import Any

from regimento.core.language.typed import Expr
from regimento.core.match import setup
from regimento.core.match.seating import MAX_SEATS, Seating
from regimento.support.errors import RegimentoError

_NAMES = ("Ana", "Bia", "Caio", "Duda", "Edu", "Fabi", "Gil", "Hugo")


def stand_ins(count: int) -> list[str]:
    return [
        _NAMES[n] if n < len(_NAMES) else f"P{n + 1}" for n in range(max(1, min(count, MAX_SEATS)))
    ]


def player_counts(rules: setup.Playable) -> range:
    table = setup.empty_table(rules, Seating(_NAMES[:2]))
    with table.guarded():
        fewest = table.setting("min_players")
        return range(fewest, min(table.setting("max_players"), MAX_SEATS) + 1)


def by_players(rules: setup.Playable, expr: Expr) -> dict[int, Any]:
    """What the seating settles, for each number of players. Nothing, if it cannot be worked out."""
    function, values = rules.code().value(expr), {}
    try:
        for count in player_counts(rules):
            table = setup.empty_table(rules, setup.seat(rules, stand_ins(count)))
            with table.guarded():
                values[count] = function(table)
    except RegimentoError:
        return {}
    return values
