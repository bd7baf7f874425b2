"""The layout and the course of play at a real table. Each is asked for when a rule reads it."""

from typing import Any

from regimento.plugin import (
    Illegal,
    Option,
    Query,
    Unseen,
)
from regimento.plugin.text import Message, _
from regimento.plugins.dominoes._box import MOST_ARMS
from regimento.plugins.dominoes._notation import tile_words
from regimento.plugins.dominoes._tiles import Tile
from regimento.plugins.dominoes._told_hands import Moment, ToldHands


class Asking(ToldHands):
    def count_of(self, fact: str, *arguments: Any) -> int:
        if fact == "tiles_laid" and not self.opening and not self.is_first:
            least = 2 if self.is_first is False else 1
            return self.how_many(
                "laid count", Message("How many tiles are on the table?"), least, len(self.box.bits)
            )
        return super().count_of(fact, *arguments)

    # The layout

    @property
    def opening(self) -> bool:
        if self.moment in (Moment.PASS, Moment.DRAW, Moment.OTHER) and not self.laid:
            return self.last_player is None
        return self.moment is Moment.DEAL

    def last_tile(self) -> Tile:
        text = Message("With which tile?")
        if self.is_first:
            text = Message("Which tile opened the round?")
        elif not self.is_laying:
            text = Message("Which was the last tile laid?")
        query = Query("tile", text, [*self.options.values()], Message("a tile, such as 6:4"))
        tile = self.ask(query, lambda typed: self._tile(" ".join(tile_words(typed))))
        self._seen_on_table([*self.laid, tile] if self.is_laying else [tile])
        return tile

    @property
    def tiles_laid(self) -> list[Tile]:
        if self.opening or self.is_first:
            return [self.last_tile()] if self.is_first else []
        text = Message("Which tiles are on the table, in the order played?")
        hint = Message("tiles, such as 6:4 3:1")
        tiles = self.ask(Query("laid", text, [*self.options.values()], hint, True), self._tiles)
        self._seen_on_table(tiles)
        return tiles

    def _numbers(self, key: str, text: Message) -> list[int]:
        options = [Option(str(number)) for number in self.box.numbers]
        query = Query(key, text, options, Message("one number for each end, such as 5 3"), True)
        numbers = self.ask(query, lambda typed: [self._number(word) for word in tile_words(typed)])
        self._check_ends(len(numbers))
        return numbers

    def _check_ends(self, count: int) -> None:
        if self.box.is_line and count != 2:
            raise Illegal(_("a line has two ends, so give both"), about="branching")
        if not count:
            raise Illegal(_("give what shows at each end"))

    def _open_ends(self) -> list[int | Tile]:
        """Each is a number, or a double that has a long side free."""
        if self.opening:
            return []
        doubles = [option for tile, option in self.options.items() if tile.double]
        options = [*(Option(str(number)) for number in self.box.numbers), *doubles]
        hint = Message("the number at each end, or the double that lies there, such as 3 5:5")
        query = Query("ends", Message("What shows at the ends now?"), options, hint, True)
        words = tile_words(self.ask(query, str))
        if len(words) == 1 and words[0].isdecimal() and words[0] not in map(str, self.box.numbers):
            raise Illegal(
                _("give each end, such as 5 5:5, and not their total: the rules add them")
            )
        ends = [self._number(word) if word.isdecimal() else self._tile(word) for word in words]
        tiles = [end for end in ends if isinstance(end, Tile)]
        if not all(tile.double for tile in tiles):
            raise Illegal(_("of a tile that is no double, give only the number left open"))
        self._check_ends(2 if len(tiles) == len(ends) == 1 else len(ends))
        self._seen_on_table(tiles)
        return ends

    @property
    def ends(self) -> list[int]:
        if self.opening:
            return []
        if not self.box.is_line:
            return self._numbers("arms", Message("Which number is open at each arm, in order?"))
        numbers = [end.low if isinstance(end, Tile) else end for end in self._open_ends()]
        return [numbers[0], numbers[-1]]

    @property
    def end_doubles(self) -> list[Tile]:
        return [end for end in self._open_ends() if isinstance(end, Tile)]

    @property
    def single_ends(self) -> list[int]:
        return [end for end in self._open_ends() if isinstance(end, int)]

    @property
    def ends_before(self) -> list[int]:
        if self.opening or self.is_first:
            return []
        return self._numbers("ends before", Message("Which ends were open before that tile?"))

    @property
    def ends_fitted(self) -> int:
        if self.opening or self.is_first:
            return 0
        if not self.table.code.reads("ends_before"):
            text = Message("How many of the ends did that tile fit?")
            return self.how_many("fitted", text, 1, 2 if self.box.is_line else MOST_ARMS)
        tile, ends = self.last_tile(), self.ends_before
        fitted = sum(bool(self.box.twins[tile] & self.box.fitting(end)) for end in ends)
        if not fitted:
            message = _("{tile} fits none of the ends, which show {ends}")
            raise Illegal(message.format(tile=tile, ends=", ".join(map(str, ends))), about="joins")
        return fitted

    @property
    def bare_arms(self) -> int:
        if self.box.is_line or self.opening:
            return 0
        text = Message("How many arms of doubles still await a tile?")
        return self.how_many("bare arms", text, 0, len(self.box.bits))

    # The course of play

    @property
    def went_out(self) -> bool:
        return self.moment is Moment.OUT

    @property
    def stuck(self) -> bool:
        if self.moment in (Moment.BLOCK, Moment.DEAL):
            return self.moment is Moment.BLOCK
        if self.table.weighs_an_ending and not self.went_out:
            return False  # Or else people would have said that the round was blocked.
        return not self.whether("fits", Message("Does anyone still hold a tile that fits?"))

    @property
    def last_player(self) -> int | None:
        text = Message("Who laid the last tile?")
        if self.moment is Moment.DEAL:
            return None
        if self.is_laying or (self.moment is Moment.BLOCK and self.table.knows("player")):
            return self.player
        if self.moment is Moment.BLOCK:
            return self.who("last player", text)
        return self.who_if_anyone("last player", text, self.table.players)

    @property
    def passes(self) -> int:
        if self.moment is Moment.PASS or self.passes_so_far:
            return self.passes_so_far
        if self.moment is not Moment.OTHER:
            return 0
        text = Message("How many have passed in a row?")
        return self.how_many("passes", text, 0, len(self.table.players))

    @property
    def drawn(self) -> int:
        if self.moment not in (Moment.DRAW, Moment.OTHER):
            return 0
        text = Message("How many tiles have been drawn in this turn?")
        return self.how_many("drawn", text, int(self.moment is Moment.DRAW), len(self.box.bits))

    def can(self, kind: str, player: int) -> bool:
        if self.moment is Moment.BLOCK:
            return kind == "pass"
        return super().can(kind, player)


class Laying(Unseen):
    """A `play`, of which nothing is known until it is asked."""

    def __init__(self, round: Asking) -> None:
        self._round = round

    @property
    def tile(self) -> Tile:
        return self._round.last_tile()

    @property
    def opening(self) -> bool:
        round = self._round
        if round.is_first is not None:
            return round.is_first
        if round.box.is_line and round.table.knows("ends") and round.end_doubles:
            return len(round.end_doubles) + len(round.single_ends) == 1
        return round.whether("first", Message("Was it the first tile of the round?"))

    @property
    def arm(self) -> int:
        round, text = self._round, Message("On which end was it laid?")
        if self.opening:
            return 0
        if round.box.is_line:
            sides = [(Option("left", Message("left")), 1), (Option("right", Message("right")), 2)]
            return round.pick("arm", text, sides)
        return round.how_many("arm", text, 1, len(round.box.bits))

    def _halves(self) -> tuple[int, int]:
        """The half that touches, and the one that shows."""
        round, tile = self._round, self.tile
        readings = tile.readings or [(number, number) for number in round.box.numbers]
        ways = {way[1]: way for low, high in readings for way in ((low, high), (high, low))}
        choices = [(Option(str(showing)), way) for showing, way in sorted(ways.items())]
        return round.pick("showing", Message("Which number did it leave open?"), choices)

    @property
    def touching(self) -> int:
        return self._halves()[0]

    @property
    def showing(self) -> int:
        return self._halves()[1]

    @property
    def starts_arm(self) -> bool:
        round, text = self._round, Message("Did it join a double that branches?")
        return not (round.box.is_line or self.opening) and round.whether("starts arm", text)

    @property
    def early(self) -> bool:
        text = Message("Did that double still have a long side free?")
        return self.starts_arm and self._round.whether("early", text)
