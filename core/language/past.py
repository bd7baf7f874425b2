"""Earlier events as records, and the ways in which compiled rules reach them.

A record has the event's fields, its verdicts, and last its date, its season and its number among
the events of its kind. `None` stands for a field that the event did not yet have.
"""

import datetime
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from regimento.core.language.runtime import Fault
from regimento.core.language.typed import EventRules
from regimento.core.language.types import DATE, WHOLE, YES_NO, Type
from regimento.support.i18n import _
from regimento.support.text import unaccented

Row = tuple[Any, ...]
DATE_AT, NUMBER_AT = -3, -1
STAMPS = {"date": "data", "season": "temporada", "number": "número"}
_OPENING = "past("


def name_of(key: str) -> str:
    """What an event's past is called in a type, a trace or an effect. No rule can name it so."""
    return f"{_OPENING}{key})"


def key_in(name: str) -> str:
    """The event whose past has that name. Any other name gives nothing."""
    return name[len(_OPENING) : -1] if name.startswith(_OPENING) else ""


def row_type(key: str, event: EventRules) -> Type:
    labels = [*(field.name for field in event.fields), *(v.name for v in event.verdicts.values())]
    taken = set(map(unaccented, labels))
    labels += (f"event_{stamp}" if stamp in taken else stamp for stamp in STAMPS)
    parts = [*(field.type for field in event.fields), *(YES_NO for _verdict in event.verdicts)]
    return Type("record", (*parts, DATE, WHOLE, WHOLE), tuple(labels), name_of(key))


@dataclass(frozen=True)
class Recorded:
    """Takes a field that cannot be missing, unless the event is older than the field."""

    which: int
    name: str

    def __call__(self, row: Row) -> object:
        if (value := row[self.which]) is None:
            message = _("an event of {date} is older than its field {name}, which has no default")
            raise Fault(message.format(date=row[DATE_AT], name=self.name))
        return value


def since(rows: Sequence[Row], day: datetime.date) -> Sequence[Row]:
    return rows[bisect_left(rows, day, key=lambda row: row[DATE_AT]) :]
