"""The hands and the poem.

A `lay` or a `close` is only a proposal. The hand and the poem change when the rules let it stand,
so a move that is sent back has nothing to undo, and the rules decide who is heard in between.
"""

import copy
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from regimento.plugin import Board, Chance, Illegal, Inputs, Move, Raised
from regimento.plugin.text import _
from regimento.plugins import verse
from regimento.plugins.poetic import _documents
from regimento.plugins.poetic._first_suggestions import FirstDrafter
from regimento.plugins.poetic._inflection import Lexicon
from regimento.plugins.poetic._moves import Hand, Laying, Pass, Piece, Verse, read_verse, work_out
from regimento.plugins.poetic._progress import (
    LAST_TO_HEAR_AS_WRITTEN,
    Awaited,
    Hearing,
    allowed_move,
    awaited,
    hear,
    rhyme_endings,
)
from regimento.plugins.poetic._suggestions import Drafter
from regimento.plugins.poetic._words import key, tidy, words_in
from regimento.plugins.poetic._works import CLASSES, Tile, Work, cut_works, shipped_works

if TYPE_CHECKING:
    from rich.console import RenderableType

    from regimento.plugin import Table

_PASS = (Pass(),)
# In tiles: how much a bot cares for the metre, and for a rhyme.
_LURE_OF_FORM = 3


class _Box(NamedTuple):
    works: tuple[Work, ...]
    tiles: tuple[Tile, ...]
    followers: Mapping[str, frozenset[str]]
    lexicon: Lexicon


def _open_box(table: "Table") -> _Box:
    texts, collections = table.inputs.get("work", ()), table.inputs.get("collection", ())
    if len(collections) + bool(texts) > 1:
        raise Illegal(_("give either the works or one collection, which already holds its works"))
    if collections:
        from regimento.plugins.poetic._collection import read_collection

        works = read_collection(*collections[0])
    else:
        as_written = table.language <= LAST_TO_HEAR_AS_WRITTEN
        works = cut_works(texts, as_written) if texts else shipped_works()
    return _box_of(works)


@lru_cache(maxsize=4)
def _box_of(works: tuple[Work, ...]) -> _Box:
    """A replay gets the same box, and with it the suggestions that were already drafted."""
    tiles = tuple(tile for work in works for tile in work.tiles)
    followers: dict[str, frozenset[str]] = {}
    for tile, following in pairwise(tiles):
        followers[tile.word] = followers.get(tile.word, frozenset()) | {following.word}
    return _Box(works, tiles, followers, Lexicon(tiles))


class Turn(NamedTuple):
    """The latest `lay`, `close` or `pass`."""

    player: int
    move: Laying | Pass
    number: int
    """Its place among the moves of the match."""


class PoemBoard(Board):
    touch_files = (Path(__file__).with_name("touch.css"), Path(__file__).with_name("touch.js"))

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._box: _Box = table.fixed(_open_box)
        self.works = self._box.works
        self.hands = [Hand()] * len(table.players)
        self.closed: tuple[Verse, ...] = ()
        self._closed_texts: tuple[str, ...] = ()  # The rules read them at every move.
        self.open = Verse()
        self.latest: Turn | None = None
        self.proposal: Laying | None = None
        self._drafted: tuple[Drafter | FirstDrafter, list[Laying]] | None = None

    def deal(self) -> Raised:
        players, chance = self.table.players, self.table.chance
        tiles: list[list[Tile]] = [[] for _player in players]
        short = [0] * len(players)
        for word_class in CLASSES:
            pile = chance.shuffled([t for t in self._box.tiles if t.word_class == word_class])
            share = -(-len(pile) // len(players))
            for place, player in enumerate(chance.shuffled(players)):
                dealt = pile[place :: len(players)]
                tiles[player] += dealt
                short[player] += share - len(dealt)
        wilds = max(self.table.setting("shortfall_wilds"), 0)
        self.hands = [Hand(tuple(sorted(tiles[p])), short[p] * wilds) for p in players]
        self.closed, self.open, self.latest, self.proposal = (), Verse(), None, None
        self._closed_texts = ()
        return None

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.hands = self.hands[:]
        return twin

    def redeal_unseen(self, player: int, chance: Chance) -> None:
        """Every hand is public, so there is nothing to guess."""

    def awaits_approval(self) -> bool:
        return self.move_pending or self.table.referee_on_turn

    def stored_inputs(self) -> Inputs:
        """The tiles as they were cut, so that a better classifier never changes an old deal."""
        from regimento.plugins.poetic._collection import stored_collection

        if not all(work.tiles for work in self.works):  # A collection has no row for such a work.
            return self.table.inputs
        return {"collection": [("collection.csv", stored_collection(self.works))]}

    # What the rules read

    @property
    def verses(self) -> list[str]:
        return list(self._closed_texts)

    @property
    def open_verse(self) -> str:
        return self.open.text

    @property
    def move_pending(self) -> bool:
        return self.proposal is not None

    def tiles_held(self, player: int) -> int:
        return len(self.hands[player].tiles)

    def wilds_held(self, player: int) -> int:
        return self.hands[player].wilds

    # Moves

    def parse(self, kind: str, player: int, text: str) -> Sequence[Move]:
        if kind == "lay" and [key(word) for word in words_in(text)] == ["ok"]:
            assent = allowed_move(self.table, "accept") or allowed_move(self.table, "allow")
            if assent:
                return [assent]
        if kind != "pass":
            name = self.table.names[player]
            return [work_out(kind, self.open, read_verse(text), self.hands[player], name)]
        if words_in(text):
            message = _('a pass takes no words; to lay these, put "{lay}" before them')
            raise Illegal(message.format(lay=self.table.spell("lay")), "pass")
        return _PASS

    def list_lay(self, player: int) -> Sequence[Move]:
        return [move for move in self._suggestions(player) if move.kind == "lay"]

    def list_close(self, player: int) -> Sequence[Move]:
        return [move for move in self._suggestions(player) if move.kind == "close"]

    def list_pass(self, player: int) -> Sequence[Move]:
        return _PASS

    def do_lay(self, player: int, move: Laying) -> Raised:
        self.latest, self.proposal = Turn(player, move, self.table.moves), move
        return None

    do_close = do_lay

    def do_pass(self, player: int, move: Pass) -> Raised:
        self.latest, self.proposal = Turn(player, move, self.table.moves), None
        return None

    def appraise(self, player: int, move: Move) -> float:
        if not isinstance(move, Laying):
            return -isinstance(move, Pass)
        heard = hear(self.table, move.result)
        if move.kind == "lay":  # A full verse that is left open is in everyone's way.
            return move.tiles if heard.syllables < heard.metre - 1 else -0.5
        return move.tiles + _LURE_OF_FORM * (heard.in_metre + bool(heard.rhymes_with)) + 0.5

    def _drafter(self, player: int) -> Drafter | FirstDrafter:
        table, box = self.table, self._box
        position = (self.open, self.hands[player], table.setting("metre"), rhyme_endings(table))
        if table.language <= LAST_TO_HEAR_AS_WRITTEN:
            return FirstDrafter(*position, box.followers, box.tiles)
        return Drafter(*position, box.lexicon)

    def _suggestions(self, player: int) -> list[Laying]:
        drafter = self._drafter(player)
        if self._drafted is None or self._drafted[0] != drafter:
            self._drafted = drafter, drafter.suggestions()
        return self._drafted[1]

    # What the rules do

    def let_stand(self) -> Raised:
        if self.proposal is None or self.latest is None:
            raise ValueError(_("no move is waiting to stand"))
        move, author, self.proposal = self.proposal, self.latest.player, None
        self.hands[author] = self.hands[author].without(move.added)
        closed = move.kind == "close"
        if closed:
            self._close(move.result)
        self.open = Verse() if closed else move.result
        return [("stands", (author, closed, move.verse, move.tiles, move.wilds, move.ends_in_wild))]

    def _close(self, line: Verse) -> None:
        self.closed += (line,)
        self._closed_texts += (line.text,)

    def send_back(self) -> None:
        self.proposal = None

    def give_wild(self, player: int) -> None:
        self.hands[player] = Hand(self.hands[player].tiles, self.hands[player].wilds + 1)

    # Positions for examples

    def holding(self, player: int, words: str) -> None:
        keys = [key(word) for word in words_in(tidy(words))]
        tiles = sorted(map(Tile, keys, verse.word_classes(keys)))
        self.hands[player] = Hand(tuple(tiles), words.count("*"))

    def written(self, text: str) -> None:
        self._close(_given_verse(text))

    def begun(self, text: str) -> None:
        self.open = _given_verse(text)

    # What people see

    def hear(self, text: str) -> Hearing:
        """A verse that is being composed, typed as in a move. Raises `Illegal` if it is none."""
        typed = read_verse(text)
        # A wild that is already laid may be typed without its brackets.
        if typed.pieces and self.open.pieces[-1:] == (Piece(typed.pieces[-1].word, True),):
            typed = typed._replace(pieces=(*typed.pieces[:-1], self.open.pieces[-1]))
        return hear(self.table, typed)

    def awaited(self) -> Awaited | None:
        return awaited(self.table, self.move_pending)

    def view(self, player: int | None) -> dict[str, Any]:
        names, waiting = self.table.names, self.awaited()
        latest = self.proposal.result if self.proposal else self.open
        return {
            "works": [work.title for work in self.works],
            "verses": self.verses,
            "open_verse": self.open.marked,
            "proposal": self.proposal and str(self.proposal),
            "hearing": hear(self.table, latest)._asdict(),
            "awaited": waiting and waiting._asdict(),
            "hands": {
                name: _documents.columns(hand) | {"wilds": hand.wilds}
                for name, hand in zip(names, self.hands, strict=True)
            },
        }

    def draw(self, player: int | None, width: int) -> "RenderableType":
        from regimento.plugins.poetic._drawing import draw

        return draw(self, player, width)

    def words_to_type(self, player: int) -> Sequence[str]:
        held = self.hands[player].tiles if player in self.table.players else ()
        return [*sorted(tile.word for tile in held), *self.open.marked.split()]

    def sketch(self, player: int | None, width: int, height: int) -> "RenderableType":
        from regimento.plugins.poetic._terminal import sketch

        return sketch(self, player, width, height)

    def picture(self, player: int | None) -> str:
        from regimento.plugins.poetic._drawing import picture

        return picture(self)

    def touch(self, player: int | None, moves: Sequence[Move]) -> str:
        from regimento.plugins.poetic._touch import touch

        return touch(self, player, moves)

    def narrate(self, move: Move) -> str | None:
        from regimento.plugins.poetic._touch import narrate

        return narrate(move)

    def answer(self, player: int | None, text: str) -> str | None:
        verb, _space, line = text.partition(" ")
        if verb == "scan:page":
            from regimento.plugins.poetic._touch import sounding

            return sounding(self, line)
        return _documents.answer(self, text)

    def documents(self) -> Mapping[str, Callable[[], str]]:
        return _documents.documents(self)


def _given_verse(text: str) -> Verse:
    try:
        return read_verse(text)
    except Illegal as error:
        raise ValueError(str(error)) from None
