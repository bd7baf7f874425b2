"""Lark's LALR tables for `rules.lark`, which take far longer to build than to load.

A parser that is made from them keeps its own stacks, so all threads share one set.
"""

import io
import sys
import threading
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NoReturn

import lark

from regimento.support import cache

_FILE = "grammar.lalr"
_building = threading.Lock()


class _NoLexer(lark.lexer.Lexer):
    """Tokens are fed by hand."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *arguments: object) -> NoReturn:
        raise NotImplementedError


def tables() -> lark.Lark:
    with _building:
        return _tables(cache.is_bypassed())


@lru_cache(maxsize=2)
def _tables(_afresh: bool) -> lark.Lark:
    # Lark's own cache would trust a damaged file.
    here = Path(__file__)
    grammar = here.with_name("rules.lark").read_text(encoding="utf-8")
    makers = (grammar, lark.__version__, sys.version, here.stat().st_mtime_ns)
    stamp = sha256(repr(makers).encode()).digest()
    stored = cache.load(_FILE)
    if stored and stored.startswith(stamp):
        return lark.Lark.load(io.BytesIO(stored.removeprefix(stamp)))
    built = lark.Lark(
        grammar,
        parser="lalr",
        lexer=_NoLexer,
        start=["statement", "value", "phrase"],
        propagate_positions=True,
    )
    saved = io.BytesIO()
    built.save(saved)
    cache.store(_FILE, stamp + saved.getvalue())
    return built
