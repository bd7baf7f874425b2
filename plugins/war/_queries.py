"""What a player can type besides moves: a series of attacks, and questions."""

from collections.abc import Iterator

from regimento.plugin import Illegal
from regimento.plugin.text import _, decimal_mark, plain
from regimento.plugins.war._moves import Attack, total
from regimento.plugins.war._odds import MAX_ARMIES, conquest_odds
from regimento.plugins.war._position import Position
from regimento.plugins.war._reading import attack, battle, misread, read

_ATTACK = ("attack", "atacar")
_UNTIL = ("until", "ate")
_ODDS = ("odds", "chances")
_BORDERS = ("borders", "fronteiras")
_MAX_ROLLS = 10_000


def expand(board: Position, player: int, text: str) -> Iterator[str] | None:
    words = plain(text).split()
    rest = [word for word in words[1:] if word not in _UNTIL]
    if not words or words[0] not in _ATTACK or len(rest) == len(words) - 1:
        return None
    phrase = read(board.atlas, " ".join(rest), "attack")
    origins, target = battle(phrase)
    if phrase.shares or len(phrase.numbers) > 1:
        raise misread("attack")
    garrison = board.table.setting("garrison")
    keeping = max([garrison, *phrase.numbers])
    if board.muster(origins, keeping):
        return _rolls(board, origins, target, keeping)
    if keeping > garrison:
        message = _("there is no army to attack with while keeping {count}")
        raise Illegal(message.format(count=keeping), about="garrison")
    return iter([str(attack(board, phrase._replace(numbers=[])))])


def _rolls(board: Position, origins: list[str], target: str, keeping: int) -> Iterator[str]:
    defender = board.owner[target]
    for _roll in range(_MAX_ROLLS):
        forces = board.muster(origins, keeping)
        if not forces or board.owner[target] != defender:
            return
        yield str(Attack(forces, target, total(forces)))


def answer(board: Position, text: str) -> str | None:
    verb, _space, rest = plain(text).partition(" ")
    if verb in _ODDS:
        return odds(board, rest)
    if verb in _BORDERS:
        return _borders(board, rest)
    return None


def odds(board: Position, text: str) -> str:
    names, numbers, shares = read(board.atlas, text, "attack")
    setting = board.table.setting
    if len(numbers) == 2 and not names:
        origins, defenders = numbers[:1], numbers[1]
    elif len(set(names)) == len(names) > 1 and not numbers and not shares:
        *origins, defenders = (board.armies[name] for name in names)
    else:
        raise Illegal(_("ask as in “odds brasil argelia”, or with armies, as in “odds 10 4”"))
    if len(origins) > setting("max_origins"):
        raise Illegal(_("so many territories cannot attack together"), about="max_origins")
    attackers = sum(max(0, armies - max(0, setting("garrison"))) for armies in origins)
    if max(attackers, defenders) > MAX_ARMIES:
        raise Illegal(
            _("odds are worked out for up to {limit} armies a side").format(limit=MAX_ARMIES)
        )
    outlook = conquest_odds(
        attackers, defenders, board.attack_dice(), board.defence_dice, setting("defence_wins_ties")
    )
    if not attackers:
        return _("No army is free to attack.")
    return _(
        "{attackers} attacking against {defenders}, to the end: {chance}% to conquer. "
        "Attackers left after a win, on average: {survivors}."
    ).format(
        attackers=attackers,
        defenders=defenders,
        chance=_decimal(100 * outlook.chance, 2),
        survivors=_decimal(outlook.survivors, 1),
    )


def _decimal(number: float, places: int) -> str:
    return f"{number:.{places}f}".replace(".", decimal_mark())


def _borders(board: Position, text: str) -> str:
    names = read(board.atlas, text, "attack").names
    if len(names) != 1:
        raise Illegal(_("ask as in “borders brasil”"))
    neighbours = ", ".join(
        f"{board.atlas.name(each)} ({board.table.names[board.owner[each]]}, {board.armies[each]})"
        for each in board.neighbours[names[0]]
    )
    return _("{place} borders: {neighbours}.").format(
        place=board.atlas.name(names[0]), neighbours=neighbours
    )
