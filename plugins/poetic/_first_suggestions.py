"""The suggestions for rules stored up to version 2 of the language. They must never change.

Such rules end the game by whether any suggestion is allowed, so stored matches replay by them.

Each draft adds words to the open verse until it reaches the metre, following the works' own word
order where the hand allows, and ending on a rhyme if it holds one. The rules then sift the drafts,
so there are short and long ones, with and without a wild.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from regimento.plugin import Chance
from regimento.plugins import verse
from regimento.plugins.poetic._moves import MAX_VERSE, Hand, Laying, Line, Piece, Verse, extended
from regimento.plugins.poetic._works import Tile

_NEXT_CLASS = {"other": "noun", "noun": "adjective", "adjective": "verb", "verb": "other"}
_TRIES = 4
# Words that may vanish into a neighbour's vowel, so that a full verse still takes a wild.
_VOWEL_WORDS = ("e", "a", "o")


class FirstDrafter(NamedTuple):
    before: Verse
    hand: Hand
    metre: int
    rhymes_with: Sequence[str]
    """The last words of the verses that a rhyme would count with."""
    followers: Mapping[str, frozenset[str]]
    """For each word, those that come next somewhere in the works."""
    collection: Sequence[Tile]

    def suggestions(self) -> list[Laying]:
        chance = Chance(f"{self.before.marked}/{self.rhymes_with}/{len(self.hand.tiles)}")
        drafts = [*self._squeezed(self._shortest_tiles())]
        for with_rhyme in (True, False):
            drafts += self._draft(chance, 0, with_rhyme)
        if self.hand.wilds:
            drafts += self._squeezed([Piece(word, True) for word in _VOWEL_WORDS])
            drafts += self._draft(chance, 1, True)
        if self.hand.wilds > 1 and len(self.hand.tiles) < self.metre:
            drafts += self._draft(chance, self.hand.wilds, True)
        moves = (extended(kind, self.before, line) for kind, line in dict.fromkeys(drafts))
        return [move for move in moves if move.added and len(move.result.marked) <= MAX_VERSE]

    def _is_rhyme(self, word: str) -> bool:
        others = (other for other in self.rhymes_with if other != word)
        return any(verse.rhymes(word, other, as_written=True) for other in others)

    def _shortest_tiles(self) -> list[Piece]:
        words = dict.fromkeys(tile.word for tile in self.hand.tiles)
        return [Piece(word) for word in sorted(words, key=len)[:2]]

    def _squeezed(self, pieces: Sequence[Piece]) -> Iterator[tuple[str, Line]]:
        """The single piece, and its place, that lengthen a long verse the least."""
        laid = self.before.pieces
        full = min(_counts(laid)) >= self.metre - 1
        places = range(len(laid), -1, -1) if full else [len(laid)]
        lines = [(*laid[:at], piece, *laid[at:]) for piece in pieces for at in places]
        if lines:
            line = min(lines, key=lambda line: min(_counts(line)))
            yield "close", line
            if not full or pieces[0].wild:
                yield "lay", line

    def _draft(self, chance: Chance, wilds: int, with_rhyme: bool) -> Iterator[tuple[str, Line]]:
        pool = chance.shuffled(self.hand.tiles)
        ending = self._ending(pool, with_rhyme)
        spare = [self.collection[chance.below(len(self.collection))] for _each in range(wilds)]
        line, last_class, added = self.before.pieces, "verb", 0
        while self.metre not in _counts(line + ending) or not (added or ending):
            # The first wild comes early, since it may be owed. The rest wait for the tiles.
            wild = bool(spare) and (len(spare) == wilds or not pool)
            source = spare if wild else pool
            fitting = (
                tile
                for tile in self._likeliest(source, line, last_class)
                if min(_counts((*line, Piece(tile.word), *ending))) <= self.metre
            )
            if (tile := next(fitting, None)) is None:
                break
            source.remove(tile)
            line, last_class, added = (*line, Piece(tile.word, wild)), tile.word_class, added + 1
            if added == 2 and max(_counts(line)) < self.metre - 2:
                yield "lay", line
        yield "close", line + ending
        if max(_counts(line + ending)) < self.metre:
            yield "lay", line + ending

    def _ending(self, pool: list[Tile], with_rhyme: bool) -> Line:
        """Take from the pool a word to end on, if the verse has room for it."""
        rhymes = (tile for tile in pool if with_rhyme and self._is_rhyme(tile.word))
        strong = (tile for tile in pool if tile.word_class != "other")
        for tile in (*islice(rhymes, _TRIES), *islice(strong, _TRIES)):
            if min(_counts((*self.before.pieces, Piece(tile.word)))) <= self.metre:
                pool.remove(tile)
                return (Piece(tile.word),)
        return ()

    def _likeliest(self, tiles: list[Tile], line: Line, last_class: str) -> list[Tile]:
        """A few tiles that could come next, and a short one in case none of them fits."""
        known = self.followers.get(line[-1].word, frozenset()) if line else frozenset()
        wanted = _NEXT_CLASS[last_class]
        fresh = [tile for tile in tiles if Piece(tile.word) not in line[-2:]]
        ranked = sorted(fresh, key=lambda t: (t.word not in known, t.word_class != wanted))
        return ranked[:_TRIES] + sorted(ranked[_TRIES:], key=lambda tile: len(tile.word))[:1]


def _counts(line: Line) -> frozenset[int]:
    return verse.scan(" ".join(piece.word for piece in line)[:MAX_VERSE], as_written=True).possible
