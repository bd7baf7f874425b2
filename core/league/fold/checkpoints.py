"""Saved folds, so that a long history is not run from its start for every answer.

A checkpoint is named by a hash of everything that it follows from: this program, the
founding rules, the changes of name, and each item so far as last corrected. It can
therefore never be stale, only unused. Checkpoints live in the user's own cache folder and never in
the league's file, which may come from anyone. Losing them costs only time.
"""

import io
import os
import pickle
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from regimento.core.language.code import Code
from regimento.core.league.fold.fold import Fold
from regimento.core.league.store.history import History, rules_of
from regimento.core.rules import Rules
from regimento.grammar.syntax import Source
from regimento.support.cache import cache_folder
from regimento.support.writing import write_over

STRIDE = 1000  # items between checkpoints
_MOST_KEPT_BYTES = 200_000_000
_SUFFIX = ".fold"
_SUFFIXES = {False: _SUFFIX, True: f".titles{_SUFFIX}"}


@cache
def _program() -> str:
    """Changes with our own code, and whenever a package, such as a plugin, is installed."""
    root = Path(__file__).resolve().parents[3]
    own = [
        path
        for part in ("core", "grammar", "plugins", "support")
        for path in (root / part).rglob("*.py")
    ]
    installed = [Path(path) for path in sys.path if path.endswith("-packages")]
    return repr(sorted(path.stat().st_mtime_ns for path in own + installed if path.exists()))


def _code_of(sources: tuple[Source, ...]) -> Code:
    return rules_of(sources).code()


class _Pickler(pickle.Pickler):
    """Compiled rules are saved as their text."""

    def __init__(self, file: io.BytesIO, fold: Fold) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._sources = {v.rules.program: v.rules.sources for v in fold.versions}

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, Rules):
            return rules_of, (obj.sources,)
        if isinstance(obj, Code):
            return _code_of, (self._sources[obj.program],)
        return NotImplemented


def _names(history: History, count: int) -> Iterator[tuple[int, str]]:
    start = [_program(), history.entries[0].body]
    digest = sha256(repr([*start, *(entry.hash for entry in history.namings)]).encode())
    entries, corrections = history.entries, history.corrections
    for end in range(STRIDE, count + 1, STRIDE):
        numbers = [item.number for item in history.items[end - STRIDE : end]]
        hashes = [
            (corrections[n][-1] if n in corrections else entries[n - 1]).hash for n in numbers
        ]
        digest.update("".join(hashes).encode())
        yield end, digest.hexdigest()


class Checkpoints:
    """Those of one history, within its first `count` items."""

    def __init__(self, history: History, titles: bool, count: int) -> None:
        self._count, self._titles = count, titles
        folder = cache_folder() if count >= STRIDE else None
        self._stems = {n: folder / name for n, name in _names(history, count)} if folder else {}
        # Saving takes longer as the state grows, so a very long history saves less often.
        self._every = STRIDE * (1 + len(history.items) // (32 * STRIDE))

    def places_after(self, done: int) -> range:
        return range(done + STRIDE, self._count + 1, STRIDE)

    def latest(self) -> Fold | None:
        """One that followed the titles also serves a fold that does not need them."""
        for stem in reversed(self._stems.values()):
            for titles in {self._titles, True}:
                path = stem.with_suffix(_SUFFIXES[titles])
                with suppress(OSError, zlib.error):
                    fold: Fold = pickle.loads(zlib.decompress(path.read_bytes()))
                    os.utime(path)
                    if not self._titles:
                        fold.watchers, fold.state.log = [], None
                    return fold
        return None

    def save(self, fold: Fold) -> None:
        stem, is_last = self._stems.get(fold.done), fold.done + STRIDE not in self._stems
        if stem is None or fold.refusals or not (is_last or fold.done % self._every == 0):
            return
        path = stem.with_suffix(_SUFFIXES[self._titles])
        data = io.BytesIO()
        _Pickler(data, fold).dump(fold)
        packed = zlib.compress(data.getvalue(), 1)  # Unpacking then notices any damage.
        with suppress(OSError):
            write_over(path, packed, durable=False)
            if is_last:
                _trim(path.parent)


def _trim(folder: Path) -> None:
    room = _MOST_KEPT_BYTES
    found = [(path.stat(), path) for path in folder.glob(f"*{_SUFFIX}")]
    for status, path in sorted(found, key=lambda each: -each[0].st_mtime):
        room -= status.st_size
        if room < 0:
            path.unlink()
