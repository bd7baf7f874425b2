"""What the table is told as the pieces move. Each note is worded when someone reads it."""

from collections.abc import Mapping, Sequence
from itertools import islice

from regimento.plugin import Move
from regimento.plugin.text import Message, Plural, _, joined, ngettext
from regimento.plugins.war._moves import DONE, Attack, Force, March, Occupy, Place, Trade
from regimento.plugins.war._position import Position


def _mover(board: Position) -> str:
    return board.table.names[board.table.player]


def narrate(board: Position, move: Move) -> str | None:
    name = board.atlas.name
    match move:
        case Place(territory, armies):
            text = ngettext(
                "places {count} army on {place}", "places {count} armies on {place}", armies
            )
            return text.format(count=armies, place=name(territory))
        case Trade(cards):
            named = (name(card.territory) if card.territory else _("joker") for card in cards)
            return _("trades the cards {cards}").format(cards=", ".join(named))
        case Attack(forces, target, dice):
            text = ngettext(
                "attacks {target} from {origin} with {count} die",
                "attacks {target} from {origin} with {count} dice",
                dice,
            )
            origins = " + ".join(name(force.origin) for force in forces)
            return text.format(target=name(target), origin=origins, count=dice)
        case Occupy(armies=armies):
            text = ngettext("moves in with {count} army", "moves in with {count} armies", armies)
            return text.format(count=armies)
        case March(origin, target, armies):
            text = ngettext(
                "moves {count} army from {origin} to {target}",
                "moves {count} armies from {origin} to {target}",
                armies,
            )
            return text.format(count=armies, origin=name(origin), target=name(target))
    return _("ends the turn") if move.kind == DONE.kind else None


def roll(board: Position, move: Attack, dice: Sequence[int], fallen: Sequence[str]) -> None:
    sides = [*move.forces, Force(move.target, len(dice) - move.dice)]
    faces, name = iter(dice), board.atlas.name
    *attack, defence = (
        f"{name(side)} " + "-".join(map(str, sorted(islice(faces, count), reverse=True)))
        for side, count in sides
    )
    losses = [
        Message(
            "{place} loses {count} and has {left}",
            place=name(side),
            count=fallen.count(side),
            left=board.armies[side],
        )
        for side, _count in sides
        if side in fallen
    ]
    if losses:
        note = Message(
            "{attack} against {defence}: {losses}.",
            attack=" + ".join(attack),
            defence=defence,
            losses=joined(losses, ", "),
        )
        board.table.note(note)


def conquest(board: Position, territory: str, loser: int) -> None:
    name, place = board.table.names[loser], board.atlas.name(territory)
    board.table.note(
        Message(
            "{player} takes {place} from {loser}.", player=_mover(board), place=place, loser=name
        )
    )
    if not board.held[loser]:
        board.table.note(Message("{loser} has no territory left.", loser=name))


def roll_off(board: Position, dice: Mapping[int, int]) -> None:
    rolls = ", ".join(f"{board.table.names[player]} {die}" for player, die in dice.items())
    board.table.note(Message("Dice: {rolls}.", rolls=rolls))


def granted(board: Position, armies: int, continent: str | None) -> None:
    if continent:
        note = Plural(
            "{player} receives {count} army for {place}.",
            "{player} receives {count} armies for {place}.",
            armies,
            player=_mover(board),
            place=board.atlas.continent_names[continent],
        )
    else:
        note = Plural(
            "{player} receives {count} army.",
            "{player} receives {count} armies.",
            armies,
            player=_mover(board),
        )
    board.table.note(note)


def stationed(board: Position, armies: int, territory: str) -> None:
    place = board.atlas.name(territory)
    note = Plural(
        "{place} gains {count} army.", "{place} gains {count} armies.", armies, place=place
    )
    board.table.note(note)


def forfeited(board: Position, armies: int) -> None:
    note = Plural(
        "{player} loses {count} unplaced army.",
        "{player} loses {count} unplaced armies.",
        armies,
        player=_mover(board),
    )
    board.table.note(note)


def card_drawn(board: Position) -> None:
    board.table.note(Message("{player} draws a card.", player=_mover(board)))


def cards_taken(board: Position, count: int, victim: int) -> None:
    note = Plural(
        "{player} takes {count} card from {victim}.",
        "{player} takes {count} cards from {victim}.",
        count,
        player=_mover(board),
        victim=board.table.names[victim],
    )
    board.table.note(note)
