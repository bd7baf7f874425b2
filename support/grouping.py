"""Like problems told once, so that one mistake made a thousand times does not hide the others."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

_T = TypeVar("_T")
_PARTICULARS = re.compile(r'"[^"]*"|\d+')
_MOST_NAMED = 10


def grouped(items: Iterable[_T], likeness: Callable[[_T], Hashable]) -> list[list[_T]]:
    """The items that are alike, together. Groups and their items keep the order given."""
    groups: dict[Hashable, list[_T]] = {}
    for item in items:
        groups.setdefault(likeness(item), []).append(item)
    return list(groups.values())


def gist(message: str) -> str:
    """A likeness for messages: what is left without their quoted values and their numbers."""
    return _PARTICULARS.sub("…", message)


def first_few(items: Sequence[object], most: int = _MOST_NAMED) -> str:
    shown = ", ".join(map(str, items[:most]))
    return f"{shown}, …" if len(items) > most else shown
