"""Declared events, and the one check that JSON, sheet cells and typed words all go through."""

from regimento.core.league.events.cells import cell_text
from regimento.core.league.events.declared import (
    Choice,
    Event,
    Field,
    ListOf,
    Record,
    Scalar,
    Type,
    describe,
    spelled,
)
from regimento.core.league.events.events import BadEvent, Events
from regimento.core.league.events.habits import DateOrder

__all__ = [
    "BadEvent",
    "Choice",
    "DateOrder",
    "Event",
    "Events",
    "Field",
    "ListOf",
    "Record",
    "Scalar",
    "Type",
    "cell_text",
    "describe",
    "spelled",
]
