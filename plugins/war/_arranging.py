"""The actions with which an example arranges a position."""

from collections.abc import Sequence
from itertools import cycle

from regimento.plugin.text import _
from regimento.plugins.war._atlas import JOKER_NAMES, identify
from regimento.plugins.war._moves import Card, in_order
from regimento.plugins.war._objectives import Objective, whole
from regimento.plugins.war._odds import FACES
from regimento.plugins.war._position import Position


class Arrangeable(Position):
    def holds(self, player: int, name: str, armies: int) -> None:
        territory = self.atlas.find(name)
        self.hand_over(territory, player)
        self.armies[territory] = whole(armies)

    def holds_continent(self, player: int, continent: str) -> None:
        if continent not in self.continents:
            raise ValueError(_("{continent} is not on the map").format(continent=continent))
        for territory in self.atlas.members[continent]:
            self.hand_over(territory, player)

    def holds_scattered(self, player: int, count: int, armies: int = 1) -> None:
        others = cycle([each for each in self.table.players if each != player] or [player])
        # One territory of each continent is taken last, so none is whole if it can be helped.
        last = [inside[-1] for inside in self.atlas.members.values()]
        ordered = [territory for territory in self.territories if territory not in last] + last
        for index, territory in enumerate(ordered):
            ours = index < whole(count)
            self.hand_over(territory, player if ours else next(others))
            self.armies[territory] = whole(armies) if ours else 1

    def holds_only(self, player: int, name: str, armies: int) -> None:
        for territory in self.territories_of(player):
            self.hand_over(territory, self.table.after[player])
        self.holds(player, name, armies)

    def has_cards(self, player: int, names: Sequence[str]) -> None:
        self.pile += self.hands[player]
        self.hands[player] = ()
        self.hands[player] = in_order([self._pull(name) for name in names])

    def _pull(self, name: str) -> Card:
        territory = None if identify(name) in JOKER_NAMES else self.atlas.find(name)
        heaps = [self.pile, self.traded, self.buried, *self.hands]
        for index, heap in enumerate(heaps):
            for place, card in enumerate(heap):
                if card.territory == territory:
                    heaps[index] = heap[:place] + heap[place + 1 :]
                    self.pile, self.traded, self.buried, *self.hands = heaps
                    return card
        raise ValueError(_("the deck has no other {card} card").format(card=name))

    def has_objective(self, player: int, objective: Objective) -> None:
        self.objectives[player] = objective

    def has_to_place(self, armies: int) -> None:
        self.to_place, self.earmarked = whole(armies), {}

    def trades_so_far(self, count: int) -> None:
        self.trades = whole(count)

    def dice_will_show(self, dice: Sequence[int]) -> None:
        if any(die not in range(1, FACES + 1) for die in dice):
            raise ValueError(_("a die shows from 1 to {faces}").format(faces=FACES))
        self.loaded_dice = tuple(map(int, dice))
