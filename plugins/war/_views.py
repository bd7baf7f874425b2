"""What each player sees of the board."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from regimento.plugins.war._atlas import Atlas
from regimento.plugins.war._moves import Card
from regimento.plugins.war._objectives import Objective
from regimento.plugins.war._position import Conquest, Position


class Glance(NamedTuple):
    """A player's view in the form that is cheapest for a bot. It must only be read."""

    atlas: Atlas
    owner: Mapping[str, int]
    armies: Mapping[str, int]
    held: Sequence[int]
    colours: Sequence[str]
    hand: Sequence[Card]
    to_place: int
    earmarked: Mapping[str, int]
    conquest: Conquest | None


def glance(board: Position, player: int) -> Glance:
    return Glance(
        board.atlas,
        board.owner,
        board.armies,
        board.held,
        board.colours,
        board.hands[player],
        board.to_place,
        board.earmarked,
        board.conquest,
    )


def view(board: Position, player: int | None) -> dict[str, object]:
    table, names = board.table, board.table.names
    shown = [each for each in table.players if player in (None, each)]
    return {
        "round": table.round,
        "phase": table.setting("phase"),
        "territories": {
            territory: {"owner": names[owner], "armies": board.armies[territory]}
            for territory, owner in board.owner.items()
        },
        "colours": dict(zip(names, board.colours, strict=True)),
        "to_place": board.to_place,
        "to_place_in": dict(board.earmarked),
        "occupying": board.conquest and board.conquest.territory,
        "next_trade": table.setting("trade_value", board.trades + 1),
        "card_counts": {names[each]: len(board.hands[each]) for each in table.players},
        "cards": {names[each]: [str(card) for card in board.hands[each]] for each in shown},
        "objectives": {names[each]: _objective_seen(board, each) for each in shown},
    }


def _objective_seen(board: Position, player: int) -> dict[str, object]:
    mission: Objective = board.table.setting("mission", player)
    return {
        "number": _number(board, mission),
        "dealt": _number(board, board.objectives[player]),
        "text": str(mission.describe(board.atlas.continent_names)),
    }


def _number(board: Position, objective: Objective) -> int | None:
    cards = list(board.table.setting("objectives"))
    return cards.index(objective) + 1 if objective in cards else None
