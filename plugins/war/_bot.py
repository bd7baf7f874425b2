"""The `greedy` bot. It sees only its own view, and offers each move to the rules before making it.

At the start of a turn it measures how many borders lie between each territory and the nearest one
that its objective still needs. It trades when it can, arms the cheapest attacks on the way there,
attacks while it is the stronger, and walks its idle armies to the front.

A turn is one generator of wishes. The first wish that the rules allow is played, and the generator
carries on from there at the next call. If they allow none, any legal move will do.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, inf
from typing import TYPE_CHECKING

from regimento.plugin import Move
from regimento.plugins.war._moves import (
    DONE,
    Attack,
    Force,
    March,
    Occupy,
    Place,
    Trade,
    fill,
    selections,
    total,
)
from regimento.plugins.war._objectives import Objective
from regimento.plugins.war._views import Glance

if TYPE_CHECKING:
    from regimento.plugin import Seat

_LEAST_FORCE = 2
_DETOUR = 4  # the defenders that it would rather face than stray one border from its goal
_EDGE = 1.5  # the attackers that it wants for each defender, once the defence has several dice


def _force_needed(defenders: int) -> int:
    return _LEAST_FORCE if defenders <= 1 else int(_EDGE * defenders) + 1


class Greedy:
    def __init__(self, seat: "Seat") -> None:
        self.seat, self.me = seat, seat.player
        self.wishes: Iterator[Move] = iter(())
        self.mission = Objective()
        self.rings: list[int] = []
        self.garrison = 0
        self.keeping = 0  # the armies that the objective wants on each territory
        self.refused = False

    def choose(self) -> Move:
        seat = self.seat
        if not seat.asked:
            self.sight: Glance = seat.glance()
            for _attempt in range(2):
                for wish in self.wishes:
                    self.refused = not seat.allows(wish)
                    if not self.refused:
                        if wish is DONE:
                            self.wishes = iter(())
                        return wish
                self.wishes = self._turn()
        moves = seat.moves()
        return moves[int(seat.random() * len(moves))]

    def _turn(self) -> Iterator[Move]:
        self.garrison = max(0, self.seat.setting("garrison"))
        self.mission = self.seat.setting("mission", self.me)
        self._survey()
        yield from self._occupy()
        yield from self._trade()
        yield from self._place()
        yield from self._attack()
        yield from self._advance()
        yield DONE

    def _survey(self) -> None:
        """Ring the goal: `rings[n]` holds the territories that lie n borders from it."""
        atlas, held = self.sight.atlas, self.sight.held[self.me]
        mission = self.mission
        enough = held.bit_count() >= mission.territories
        self.keeping = max(self.garrison, mission.armies if enough else 0)
        ring = reached = self._wanted(mission) & ~held or atlas.everywhere & ~held
        self.rings = []
        while ring:
            self.rings.append(ring)
            ring = atlas.beside(ring) & ~reached
            reached |= ring

    def _wanted(self, mission: Objective) -> int:
        """The territories that the objective needs, as a mask. None means that any will do."""
        sight, atlas = self.sight, self.sight.atlas
        if mission.colour in sight.colours:
            return sight.held[sight.colours.index(mission.colour)]
        continents = list(mission.continents)
        if mission.more_continents:
            others = [each for each in atlas.members if each not in continents]
            continents += sorted(others, key=self._resistance)[: mission.more_continents]
        return sum(atlas.masks.get(continent, 0) for continent in continents)

    def _resistance(self, continent: str) -> int:
        owner, armies = self.sight.owner, self.sight.armies
        inside = self.sight.atlas.members[continent]
        return sum(armies[each] + 2 for each in inside if owner[each] != self.me)

    def _trade(self) -> Iterator[Move]:
        size = self.seat.setting("set_size")
        while len(self.sight.hand) >= size:
            sets = map(Trade, selections(self.sight.hand, size))
            for trade in sorted(sets, key=self._card_bonuses, reverse=True):
                yield trade
                if not self.refused:
                    break
            else:
                return

    def _card_bonuses(self, trade: Trade) -> int:
        return sum(self.sight.owner.get(str(card)) == self.me for card in trade.cards)

    def _place(self) -> Iterator[Move]:
        if not self.sight.to_place:
            return
        for territory, armies in self._needs():
            sight = self.sight
            owed_here = sight.earmarked.get(sight.atlas.continent_of[territory], 0)
            armies = min(armies, sight.to_place - sum(sight.earmarked.values()) + owed_here)
            while armies > 0:
                yield Place(territory, armies)
                armies = armies // 2 if self.refused else 0
            if not self.sight.to_place:
                return

    def _needs(self) -> Iterator[tuple[str, int]]:
        """Where armies are wanted and how many, the most pressing first."""
        atlas, held = self.sight.atlas, self.sight.held[self.me]
        if self.keeping > self.garrison:
            for territory in atlas.inside(held):
                yield territory, self.keeping - self.sight.armies[territory]
        frontier = atlas.beside(held) & ~held
        nearest = next((ring & frontier for ring in self.rings if ring & frontier), frontier)
        size = self.sight.armies.__getitem__
        needed: dict[str, int] = {}
        for target in sorted(atlas.inside(nearest), key=size):
            origin = max(atlas.inside(atlas.around[target] & held), key=size)
            needed[origin] = needed.get(origin, self.keeping) + _force_needed(size(target)) + 1
            yield origin, needed[origin] - self.sight.armies[origin]
        for territory in (
            *needed,
            *atlas.inside(atlas.beside(frontier) & held),
            *atlas.inside(held),
        ):
            yield territory, self.sight.to_place

    def _attack(self) -> Iterator[Move]:
        most = self.seat.setting("max_attack_dice")
        barred: set[tuple[str, str]] = set()
        while chosen := self._best_attack(barred):
            origin, target = chosen
            while self.sight.owner[target] != self.me and self._stronger(origin, target):
                for dice in range(min(most, self.sight.armies[origin] - self.keeping), 0, -1):
                    yield Attack((Force(origin, dice),), target, dice)
                    if not self.refused:
                        break
                else:
                    if not barred and all(move.kind != "attack" for move in self.seat.moves()):
                        return
                    barred.add(chosen)
                    break
            if self.sight.conquest:
                yield from self._occupy()
                if self.rings and self.rings[0] & self.sight.atlas.bit[target]:
                    self._survey()

    def _stronger(self, origin: str, target: str) -> bool:
        armies = self.sight.armies
        return armies[origin] - self.keeping >= _force_needed(armies[target])

    def _best_attack(self, barred: set[tuple[str, str]]) -> tuple[str, str] | None:
        atlas, owner, armies = self.sight.atlas, self.sight.owner, self.sight.armies
        me, keeping = self.me, self.keeping
        best, lowest = None, (inf, 0)
        for origin in atlas.inside(self.sight.held[me]):
            if (spare := armies[origin] - keeping) < _LEAST_FORCE:
                continue
            beatable = max(1, ceil(spare / _EDGE) - 1)  # the inverse of `_force_needed`
            for target in atlas.neighbours[origin]:
                if owner[target] != me and armies[target] <= beatable:
                    cost = (_DETOUR * self._distance(atlas.bit[target]) + armies[target], -spare)
                    if cost < lowest and (origin, target) not in barred:
                        best, lowest = (origin, target), cost
        return best

    def _distance(self, bit: int) -> int:
        for distance, ring in enumerate(self.rings):
            if ring & bit:
                return distance
        return len(self.rings)

    def _occupy(self) -> Iterator[Move]:
        sight = self.sight
        if not sight.conquest:
            return
        limit = self.seat.setting
        room = [
            Force(origin, min(limit("move_in_limit", origin), sight.armies[origin] - self.garrison))
            for origin, _dice in sight.conquest.forces
        ]
        exposed = sight.atlas.around[sight.conquest.territory] & ~sight.held[self.me]
        armies = total(room) if exposed else min(total(room), max(1, self.keeping))
        yield Occupy(fill(room, armies), armies)
        if self.refused:
            yield from self.seat.moves()[:1]

    def _advance(self) -> Iterator[Move]:
        """Each territory sends its spare armies one border nearer to the goal."""
        atlas, held = self.sight.atlas, self.sight.held[self.me]
        # The nearest go first, so that no territory has arrivals to tell from its own armies.
        for nearer, ring in pairwise(self.rings):
            for origin in atlas.inside(ring & held) if nearer & held else ():
                spare = self.sight.armies[origin] - self.keeping
                if spare > 0 and (ahead := atlas.around[origin] & nearer & held):
                    yield March(origin, atlas.inside(ahead)[0], spare)
