"""The War board: what each move does to the pieces, and what each player sees of them.

Placements and end-of-turn moves are listed one army at a time, and a pooled attack in one order of
its origins. Larger numbers and other orders can be typed.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, islice, product
from typing import TYPE_CHECKING, Any, NamedTuple

from regimento.plugin import Illegal, Move, Raised
from regimento.plugin.text import _, language
from regimento.plugins.war import _queries, _reading
from regimento.plugins.war._arranging import Arrangeable
from regimento.plugins.war._atlas import Atlas
from regimento.plugins.war._moves import (
    DONE,
    MAX_LISTED,
    Attack,
    Card,
    Done,
    Force,
    March,
    Occupy,
    Place,
    Trade,
    fill,
    occupation,
    selections,
    total,
)
from regimento.plugins.war._objectives import Objective
from regimento.plugins.war._odds import pairs_won
from regimento.plugins.war._position import Conquest

if TYPE_CHECKING:
    from rich.console import RenderableType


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


class WarBoard(Arrangeable):
    def parse(self, kind: str, player: int, text: str) -> Sequence[Move]:
        phrase = _reading.read(self.atlas, text, kind)
        if not any(phrase) and kind in ("trade", "done"):
            listed: Sequence[Move] = getattr(self, f"list_{kind}")(player)
            if len(sets := [move for move in listed if self.table.allows(move)]) > 1:
                choices = "; ".join(map(self.say, sets[:8]))
                raise Illegal(_("say which you mean: {moves}").format(moves=choices), "set_size")
            if listed:
                return listed
        match kind:
            case "place":
                return [_reading.place(phrase)]
            case "trade":
                return [_reading.trade(self, player, phrase)]
            case "attack":
                return [_reading.attack(self, phrase)]
            case "occupy":
                return [_reading.occupy(self, phrase)]
            case "move":
                return [_reading.march(self, phrase)]
        raise _reading.misread(kind)

    def list_place(self, player: int) -> list[Place]:
        return [Place(each, 1) for each in self.territories_of(player)] if self.to_place else []

    def do_place(self, player: int, move: Place) -> Raised:
        if move.armies > self.to_place:
            raise Illegal(_("there are not so many armies to place"), about="phase")
        self.armies[move.territory] += move.armies
        self.to_place -= move.armies
        continent = self.continent_of[move.territory]
        if (owed := self.earmarked.pop(continent, 0)) > move.armies:
            self.earmarked[continent] = owed - move.armies
        if sum(self.earmarked.values()) > self.to_place:
            self.earmarked = {}  # These rules let a continent's armies go anywhere.
        return None

    def list_trade(self, player: int) -> list[Trade]:
        return list(map(Trade, selections(self.hands[player], self.table.setting("set_size"))))

    def do_trade(self, player: int, move: Trade) -> Raised:
        hand = list(self.hands[player])
        for card in move.cards:
            hand.remove(card)
        self.hands[player] = tuple(hand)
        self.traded += move.cards
        self.trades += 1
        return None

    def list_attack(self, player: int) -> list[Attack]:
        most, pooled = self.attack_dice(), self.table.setting("max_origins") > 1
        garrison = max(0, self.table.setting("garrison"))
        spare = {t: self.armies[t] - garrison for t in self.territories_of(player)}
        attacks = []
        fronts: dict[str, list[str]] = {}
        for origin in (each for each in spare if spare[each] > 0):
            for target in self.neighbours[origin]:
                if target not in spare:
                    fronts.setdefault(target, []).append(origin)
                    for dice in range(min(most, spare[origin]), 0, -1):
                        attacks.append(Attack((Force(origin, dice),), target, dice))
        if pooled:
            attacks += islice(_pooled(fronts, spare, most), MAX_LISTED)
        return attacks

    def do_attack(self, player: int, move: Attack) -> Raised:
        armies, target = self.armies, move.target
        defender = self.owner[target]
        against = self.defence_dice(armies[target]) if armies[target] else 0
        dice = self.roll(move.dice + against)
        attack, defence = dice[: move.dice], dice[move.dice :]
        origins = [move.forces[0].origin] * move.dice
        if len(move.forces) > 1:
            # The sort is stable, so equal dice rank in the order in which they were declared.
            declared = [origin for origin, count in move.forces for _die in range(count)]
            origins = [declared[die] for die in sorted(range(move.dice), key=lambda n: -dice[n])]
        attack.sort(reverse=True)
        defence.sort(reverse=True)
        fallen = []
        results = pairs_won(attack, defence, self.table.setting("defence_wins_ties"))
        for origin, won in zip(origins, results, strict=False):
            if armies[target]:
                fallen.append(target if won else origin)
                armies[fallen[-1]] -= 1
        if not self.table.quiet:
            self._tell_roll(move, dice, fallen)
        if not armies[target]:
            self.hand_over(target, player)
            self.conquest = Conquest(target, defender, move.forces)
            if not self.held[defender]:
                self.destroyers[defender] = player
            if not self.table.quiet:
                self._tell_conquest(target, defender)
        return None

    def _tell_roll(self, move: Attack, dice: list[int], fallen: list[str]) -> None:
        sides = [*move.forces, Force(move.target, len(dice) - move.dice)]
        faces = iter(dice)
        rolls = [
            f"{self.atlas.name(side)} " + "-".join(map(str, sorted(islice(faces, count))[::-1]))
            for side, count in sides
        ]
        losses = ", ".join(
            _("{place} loses {count} and has {left}").format(
                place=self.atlas.name(side), count=fallen.count(side), left=self.armies[side]
            )
            for side, _count in sides
            if side in fallen
        )
        if losses:
            message = _("{attack} against {defence}: {losses}.")
            self._tell(message, attack=" + ".join(rolls[:-1]), defence=rolls[-1], losses=losses)

    def _tell_conquest(self, territory: str, loser: int) -> None:
        name = self.table.names[loser]
        message = _("{player} takes {place} from {loser}.")
        self._tell(message, place=self.atlas.name(territory), loser=name)
        if not self.held[loser]:
            self._tell(_("{loser} has no territory left."), loser=name)

    def list_occupy(self, player: int) -> list[Occupy]:
        room = self.room_to_move_in()
        if not room:
            return []
        counts = islice(range(total(room), -1, -1), MAX_LISTED)
        moves = [Occupy(fill(room, armies), armies) for armies in counts]
        if len(room) > 1:
            shares = [
                [Force(origin, sent) for sent in range(min(most, self.dice_rolled(origin)) + 1)]
                for origin, most in room
            ]
            splits = (occupation(room, forces) for forces in product(*shares))
            moves += [move for move in splits if move.itemised]
        return moves

    def do_occupy(self, player: int, move: Occupy) -> Raised:
        assert self.conquest
        territory, loser, _forces = self.conquest
        self.conquest = None
        for origin, armies in move.forces:
            self.armies[origin] -= armies
        self.armies[territory] += move.armies
        return [("conquest", (territory, loser))]

    def list_move(self, player: int) -> list[March]:
        owner, armies = self.owner, self.armies
        return [
            March(origin, target, 1)
            for origin in self.territories_of(player)
            if armies[origin]
            for target in self.neighbours[origin]
            if owner[target] == player
        ]

    def do_move(self, player: int, move: March) -> Raised:
        self.armies[move.origin] -= move.armies
        self.armies[move.target] += move.armies
        return None

    def list_done(self, player: int) -> list[Done]:
        return [DONE]

    def do_done(self, player: int, move: Done) -> Raised:
        self.conquest = None
        return None

    def appraise(self, player: int, move: Move) -> float:
        """Above 0 for a trade, an attack by the stronger side, and armies sent towards enemies."""
        match move:
            case Trade():
                return 1
            case Attack(forces, target, dice):
                spare = sum(self.armies[origin] - 1 for origin, _dice in forces)
                return dice * (spare - self.armies[target]) / max(1, spare + self.armies[target])
            case Place(territory):
                return self._exposure(player, territory)
            case March(origin, target):
                return self._exposure(player, target) - self._exposure(player, origin)
            case Occupy(_forces, armies) if self.conquest:
                return armies * self._exposure(player, self.conquest.territory)
        return 0

    def _exposure(self, player: int, territory: str) -> float:
        """The share of a territory's neighbours that are enemies."""
        neighbours = self.neighbours[territory]
        return sum(self.owner[each] != player for each in neighbours) / max(1, len(neighbours))

    def glance(self, player: int) -> Glance:
        return Glance(
            self.atlas,
            self.owner,
            self.armies,
            self.held,
            self.colours,
            self.hands[player],
            self.to_place,
            self.earmarked,
            self.conquest,
        )

    def view(self, player: int | None) -> dict[str, Any]:
        table, names = self.table, self.table.names
        shown = [each for each in table.players if player in (None, each)]
        return {
            "round": table.round,
            "phase": table.setting("phase"),
            "territories": {
                territory: {"owner": names[owner], "armies": self.armies[territory]}
                for territory, owner in self.owner.items()
            },
            "colours": dict(zip(names, self.colours, strict=True)),
            "to_place": self.to_place,
            "to_place_in": dict(self.earmarked),
            "occupying": self.conquest and self.conquest.territory,
            "next_trade": table.setting("trade_value", self.trades + 1),
            "card_counts": {names[each]: len(self.hands[each]) for each in table.players},
            "cards": {names[each]: [str(card) for card in self.hands[each]] for each in shown},
            "objectives": {names[each]: self._objective_seen(each) for each in shown},
        }

    def _objective_seen(self, player: int) -> dict[str, Any]:
        mission: Objective = self.table.setting("mission", player)
        return {
            "number": self._number(mission),
            "dealt": self._number(self.objectives[player]),
            "text": self.wording(mission),
        }

    def _number(self, objective: Objective) -> int | None:
        cards = list(self.table.setting("objectives"))
        return cards.index(objective) + 1 if objective in cards else None

    def say(self, move: Move) -> str:
        words = super().say(move).split(" ")
        if language() == "pt":
            words = ["coringa" if word == str(Card()) else word for word in words]
        return " ".join(words)

    def expand(self, player: int, text: str) -> Iterator[str] | None:
        return _queries.expand(self, player, text)

    def answer(self, player: int | None, text: str) -> str | None:
        return _queries.answer(self, text)

    def draw(self, player: int | None, width: int) -> "RenderableType":
        from regimento.plugins.war._terminal import draw

        return draw(self, self.view(player), width)

    def picture(self, player: int | None) -> str:
        from regimento.plugins.war._picture import picture

        return picture(self)


def _pooled(fronts: dict[str, list[str]], spare: dict[str, int], most: int) -> Iterator[Attack]:
    for target, origins in fronts.items():
        for dice in range(most, 1, -1) if len(origins) > 1 else ():
            for picks in combinations_with_replacement(origins, dice):
                sent = Counter(picks)
                if len(sent) > 1 and all(count <= spare[origin] for origin, count in sent.items()):
                    yield Attack(tuple(Force(*share) for share in sent.items()), target, dice)
