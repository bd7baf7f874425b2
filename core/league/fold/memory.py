"""Folds that a process keeps, so that the next answer runs only the entries that are new."""

import threading
from collections.abc import Collection
from typing import NamedTuple

from regimento.core.league.fold.fold import Fold, Watcher
from regimento.core.league.store.entries import Founding, Naming, kind_of
from regimento.core.league.store.history import History

Tracking = Collection[type[Watcher]]
"""The watchers that a fold has had from its start, and that are saved with it."""

_MOST_KEPT = 32


class _Saved(NamedTuple):
    """The fold is only ever copied."""

    history: History
    fold: Fold


def _origin(history: History) -> tuple[Founding, list[tuple[str, Naming]]]:
    return history.founding, [(kind_of(naming), naming) for naming in history.namings]


def _tracked(fold: Fold) -> set[type[Watcher]]:
    return set(map(type, fold.watchers))


class Memory:
    """A fold serves any history that begins with the same entries, so none is ever stale."""

    def __init__(self, most: int = _MOST_KEPT) -> None:
        self._most = most
        self._saved: list[_Saved] = []  # the last to be used comes last
        self._lock = threading.Lock()

    def latest(self, history: History, count: int, tracking: Tracking) -> Fold | None:
        """A copy of the furthest fold within the first `count` entries, with all its watchers."""
        origin = _origin(history)
        with self._lock:
            fit = [
                s for s in self._saved if s.fold.done <= count and _tracked(s.fold) >= {*tracking}
            ]
            for saved in sorted(fit, key=lambda each: -each.fold.done):
                if _origin(saved.history) == origin and history.begins_as(
                    saved.history, saved.fold.done
                ):
                    self._saved = [*(each for each in self._saved if each is not saved), saved]
                    break
            else:
                return None
        return saved.fold.copy(saved.fold.watchers)

    def save(self, history: History, fold: Fold) -> None:
        saved = _Saved(history, fold.copy(fold.watchers))
        with self._lock:
            self._saved = [*self._saved, saved][-self._most :]
