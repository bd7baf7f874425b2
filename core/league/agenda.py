"""The events that rules have put off to a later day. An agenda never changes; a new one is made."""

import datetime
from bisect import bisect_right
from typing import NamedTuple

from regimento.core.language.typed import EventRules, Site
from regimento.core.language.types import REQUIRED, Type, fits
from regimento.grammar.diagnostics import mistake
from regimento.support.i18n import _
from regimento.support.text import unaccented

MOST_WAITING = 10_000


class Moment(NamedTuple):
    day: datetime.date
    at_end: bool  # after the day's entries, and not before them


class Due(NamedTuple):
    """Its fields go by name, since the rules may be amended before it falls due."""

    moment: Moment
    event: str
    fields: dict[str, tuple[Type, object]]
    site: Site
    entry: int | None  # the one that it goes back to, unless the calendar began it

    def values_for(self, event: EventRules) -> tuple[object, ...] | None:
        """Nothing, if the event no longer has room for them."""
        values = []
        for field in event.fields:
            first = field.default if field.needed or field.default is not REQUIRED else None
            kind, value = self.fields.get(unaccented(field.name), (field.type, first))
            if value is REQUIRED or not fits(kind, field.type):
                return None
            values.append(value)
        return tuple(values)


Agenda = tuple[Due, ...]
"""By moment, and within one in the order in which they were put off."""


def with_due(agenda: Agenda, due: Due) -> Agenda:
    if len(agenda) >= MOST_WAITING:
        message = _("more than {limit} events are waiting for their day")
        raise mistake(due.site.place, message.format(limit=MOST_WAITING))
    place = bisect_right(agenda, due.moment, key=lambda each: each.moment)
    return (*agenda[:place], due, *agenda[place:])


def without(agenda: Agenda, event: str, fields: dict[str, object]) -> Agenda:
    """Less every such event that has those values."""

    def is_meant(due: Due) -> bool:
        held = {name: value for name, (_kind, value) in due.fields.items()}
        return fields.items() <= held.items()

    return tuple(due for due in agenda if due.event != event or not is_meant(due))
