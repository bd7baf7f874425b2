"""Parsed files, remembered in memory and on disk.

Parsing a long regulation takes several times as long as loading its tree, and most commands read
the same few files again and again. Lark is imported only when one has to be parsed.
"""

import hashlib
import pickle
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from regimento.grammar.diagnostics import Diagnostic
from regimento.grammar.syntax import File, Source
from regimento.support.cache import cache_folder
from regimento.support.writing import write_over


@cache
def _grammar_stamp() -> str:
    files = sorted(Path(__file__).parent.glob("*.*"))
    return str([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files])


def _slot(source: Source) -> Path | None:
    """A name has sixteen slots, so that a file which is often edited does not fill the disk."""
    folder = cache_folder()
    name, text = (hashlib.sha256(part.encode(errors="replace")).hexdigest() for part in source)
    return folder and folder / f"{name[:24]}-{text[0]}.tree"


@lru_cache(maxsize=64)
def parse(source: Source) -> tuple[File, tuple[Diagnostic, ...]]:
    """The file, with a `broken` node for each statement that has a diagnostic."""
    slot = _slot(source)
    with suppress(Exception):  # Whatever is wrong with a cache, it can be made again.
        stamp, file = pickle.loads(slot.read_bytes() if slot else b"")
        if stamp == _grammar_stamp() and file.source == source:
            return file, ()
    from regimento.grammar.parser import read

    file, mistakes, _tokens = read(source)
    if slot and not mistakes:
        with suppress(OSError, RecursionError):
            write_over(slot, pickle.dumps((_grammar_stamp(), file)), private=True, durable=False)
    return file, tuple(mistakes)
