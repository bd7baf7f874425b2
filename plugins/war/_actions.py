"""The actions that rules call with `do`."""

from collections.abc import Sequence

from regimento.plugin import Raised
from regimento.plugin.text import _
from regimento.plugins.war import _telling
from regimento.plugins.war._moves import Card, in_order
from regimento.plugins.war._objectives import whole
from regimento.plugins.war._position import Position


class Actions(Position):
    def roll_off(self, purpose: str, players: Sequence[int]) -> Raised:
        rolling = list(dict.fromkeys(players))
        if not rolling:
            raise ValueError(_("the list of players is empty"))
        while len(rolling) > 1:
            dice = dict(zip(rolling, self.roll(len(rolling)), strict=True))
            if not self.table.quiet:
                _telling.roll_off(self, dice)
            rolling = [player for player in rolling if dice[player] == max(dice.values())]
        return [("roll_won", (purpose, rolling[0]))]

    def deal_territories(self, first: int, armies: int) -> Raised:
        player = last = first
        for territory in self.table.chance.shuffled(self.territories):
            self.hand_over(territory, player)
            self.armies[territory] = whole(armies)
            last, player = player, self.table.after[player]
        return [("territories_dealt", (last,))]

    def grant(self, armies: int, continent: str | None = None) -> None:
        armies = whole(armies)
        if continent is not None and continent not in self.continents:
            raise ValueError(_("{continent} is not on the map").format(continent=continent))
        if not armies:
            return
        self.to_place += armies
        if continent:
            self.earmarked[continent] = self.earmarked.get(continent, 0) + armies
        if not self.table.quiet:
            _telling.granted(self, armies, continent)

    def station(self, armies: int, territory: str) -> None:
        self.armies[territory] += whole(armies)
        if armies and not self.table.quiet:
            _telling.stationed(self, int(armies), territory)

    def forfeit_armies(self) -> None:
        lost, self.to_place, self.earmarked = self.to_place, 0, {}
        if lost and not self.table.quiet:
            _telling.forfeited(self, lost)

    def draw_card(self) -> None:
        if not self.pile:
            self.pile = tuple(self.table.chance.shuffled(in_order(self.traded + self.buried)))
            self.traded = self.buried = ()
        if self.pile:
            self._add_to_hand(self.pile[:1])
            self.pile = self.pile[1:]
            if not self.table.quiet:
                _telling.card_drawn(self)

    def take_cards(self, victim: int, count: int) -> None:
        cards = self.table.chance.shuffled(self.hands[victim])
        taken = cards[: whole(max(0, count))]
        self.hands[victim] = in_order(cards[len(taken) :])
        self._add_to_hand(taken)
        if taken and not self.table.quiet:
            _telling.cards_taken(self, len(taken), victim)

    def discard_down_to(self, player: int, count: int) -> None:
        cards = self.table.chance.shuffled(self.hands[player])
        self.hands[player] = in_order(cards[: whole(count)])
        self.buried += tuple(cards[whole(count) :])

    def _add_to_hand(self, cards: Sequence[Card]) -> None:
        player = self.table.player
        self.hands[player] = in_order((*self.hands[player], *cards))
