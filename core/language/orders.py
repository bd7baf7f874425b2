"""Orders that people record: a finishing order, which can hold a dead heat, and a lot.

A finishing order is a tuple of places, each the tuple of those who share it.
"""

from collections.abc import Sequence
from typing import Any

from regimento.core.language.runtime import Number
from regimento.support.i18n import _

Order = Sequence[Sequence[str]]
_MOST_KEPT_APART = 4096


def finishers(order: Order) -> list[str]:
    return [name for level in order for name in level]


def one_by_one(names: Sequence[str]) -> Order:
    return tuple((name,) for name in names)


def with_dead_heats(levels: Order) -> Order:
    return tuple(tuple(level) for level in levels if level)


def places_in(order: Order, name: str) -> Sequence[int]:
    """The places that someone takes up, together with those who finished level."""
    first = 1
    for level in order:
        if name in level:
            return range(first, first + len(level))
        first += len(level)
    return ()


def position(order: Order, name: str) -> int | None:
    return next(iter(places_in(order, name)), None)


def deciding(lots: Sequence[Sequence[Any]], tied: Sequence[Any]) -> Sequence[Any]:
    """The latest lot that names all who are tied, or an empty one."""
    wanted = set(tied)
    return next((lot for lot in reversed(lots) if wanted.issubset(lot)), ())


def place_by_lot(lots: Sequence[Sequence[Any]], subject: Any, tied: Sequence[Any]) -> int:
    """Until there is a lot, everyone has the place 0."""
    lot = deciding(lots, tied)
    return lot.index(subject) + 1 if lot else 0


def kept_apart(count: Number) -> Sequence[int]:
    if count > _MOST_KEPT_APART:
        raise ValueError(_("this list has grown past {limit} items").format(limit=_MOST_KEPT_APART))
    order = [1]
    while len(order) < count:
        order = [each for number in order for each in (number, 2 * len(order) + 1 - number)]
    return order
