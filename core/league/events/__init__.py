"""Declared events, and the one check that JSON, sheet cells and typed words all go through."""

from regimento.core.language.reading.dates import day_of
from regimento.core.language.reading.habits import DateOrder
from regimento.core.league.events.cells import cell_text
from regimento.core.league.events.converter import Converter
from regimento.core.league.events.declared import DeclaredEvent
from regimento.core.league.events.events import BadEvent, Events, events_of
from regimento.core.league.events.hints import describe, spelled
from regimento.core.league.events.roster import Roster

__all__ = [
    "BadEvent",
    "Converter",
    "DateOrder",
    "DeclaredEvent",
    "Events",
    "Roster",
    "cell_text",
    "day_of",
    "describe",
    "events_of",
    "spelled",
]
