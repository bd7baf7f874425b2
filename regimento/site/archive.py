"""What one league's site has worked out, and its later sites can use again."""

import sys
from collections.abc import Hashable
from itertools import accumulate
from threading import Lock

from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.memory import Memory
from regimento.core.league.store.entries import Closing, Vote
from regimento.core.league.store.history import History
from regimento.support.memo import Memo

_TRACED_FOLDS = 4


class Archive:
    """A server's is `bounded`. Publishing needs everything, and then ends."""

    def __init__(self, bounded: bool) -> None:
        self.bounded = bounded
        self.main_tables, self.other_tables = self.memo(100), self.memo(4)
        self.samples, self.editions = self.memo(1500), self.memo(4)
        self.traced = Memory(_TRACED_FOLDS)
        # Long folds take turns, so that each resumes from what the last one saved.
        self.explaining, self.titling, self.looking_back = Lock(), Lock(), Lock()

    def memo(self, most: int) -> Memo:
        return Memo(most if self.bounded else sys.maxsize)


class Marks:
    """Keys for an archive. Each changes when anything does that its answer follows from."""

    def __init__(self, history: History, present: Fold) -> None:
        backdated = tuple(each for each in present.box.regulation.amendments if each.backdated)
        self._history, self._today = history, present.today
        self._origin = hash((history.entries[0].hash, repr(history.namings), backdated))
        hashes = (entry.hash for entry in history.dated)
        self._chain = list(accumulate(hashes, _linked, initial=self._origin))

    def after(self, count: int) -> Hashable:
        """Of the first dated entries or, if there are not so many, of them all and of today."""
        return self._chain[count] if count < len(self._chain) else (self._chain[-1], self._today)

    def closings(self) -> Hashable:
        steps = self._history.ballot_steps
        closings = tuple(each.hash for each in steps if isinstance(each.content, Closing))
        return self._origin, self._today, closings

    def all_but_votes(self) -> Hashable:
        hashes = tuple(each.hash for each in self._history.dated if type(each.content) is not Vote)
        return self._origin, self._today, hash(hashes)


def _linked(earlier: int, entry: str) -> int:
    return hash((earlier, entry))
