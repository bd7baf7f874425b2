"""The buttons that go with each territory, or pair of them, that a player may tap."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from regimento.plugin import Move
from regimento.plugin.text import _, ngettext
from regimento.plugins.war._moves import Attack, March, Place
from regimento.plugins.war._position import Position

Button = tuple[str, str]  # its label, and what it sends
Offers = dict[str, dict[str, list[Button]]]  # by kind, and then by "territory" or "origin target"

_MOST_POOLED = 4


def offers(board: Position, moves: Sequence[Move]) -> Offers:
    found: Offers = defaultdict(dict)
    attacks: dict[tuple[str, str], list[Attack]] = defaultdict(list)
    for move in moves:
        match move:
            case Place(territory):
                found["place"][territory] = _amounts(
                    board, partial(Place, territory), board.to_place, "+"
                )
            case Attack(forces, target):
                for force in forces:
                    attacks[force.origin, target].append(move)
            case March(origin, target):
                march = partial(March, origin, target)
                found["move"][f"{origin} {target}"] = _amounts(board, march, board.armies[origin])
    for (origin, target), alike in attacks.items():
        found["attack"][f"{origin} {target}"] = _attacks(board, origin, alike)
    return {kind: found[kind] for kind in ("place", "attack", "move") if kind in found}


def _amounts(
    board: Position, move: Callable[[int], Move], there: int, sign: str = ""
) -> list[Button]:
    """A few amounts, up to the most that the rules allow."""
    allows = board.table.allows
    most = bisect_left(range(1, there + 1), True, key=lambda count: not allows(move(count)))
    amounts = range(1, most + 1) if most <= 5 else (1, 2, 3, 5, most)
    return [(f"{sign}{count}", str(move(count))) for count in amounts if allows(move(count))]


def _attacks(board: Position, origin: str, moves: list[Attack]) -> list[Button]:
    alone = [move for move in moves if len(move.forces) == 1]
    buttons = [
        (ngettext("{count} die", "{count} dice", move.dice).format(count=move.dice), str(move))
        for move in alone
    ]
    if alone:
        buttons.append((_("To the end"), f"attack {origin} {alone[0].target} until"))
    for move in [each for each in moves if len(each.forces) > 1][:_MOST_POOLED]:
        shares = (f"{board.atlas.name(force.origin)} {force.armies}" for force in move.forces)
        buttons.append((" + ".join(shares), str(move)))
    return buttons
