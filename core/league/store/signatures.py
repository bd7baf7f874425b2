"""Who entered an entry, and who confirmed it.

A signature follows the time in the journal's `recorded` column, as JSON after a space. There the
hash covers it, no event's field can be taken for it, and an earlier release still reads the league.
"""

import json
from contextlib import suppress
from typing import NamedTuple

from regimento.core.league.names import BadName, Names, clean_name
from regimento.support.i18n import _
from regimento.support.jsontypes import Json, JsonObject

THE_SECRETARY = ""
"""In place of a name, for one who has not said which member they are."""


class Signature(NamedTuple):
    """What is entered at a terminal or by a script has neither name."""

    entered_by: str | None = None
    confirmed_by: str | None = None

    @classmethod
    def of(cls, given: Json) -> "Signature":
        """It raises `ValueError` for anything that `as_json` would not have written."""
        if isinstance(given, dict) and "entered_by" in given and given.keys() <= {*cls._fields}:
            names = {key: name for key, name in given.items() if isinstance(name, str)}
            with suppress(BadName):
                if names == given:
                    return cls(**{key: name and clean_name(name) for key, name in names.items()})
        raise ValueError(_("a signature has a name under entered_by, and perhaps confirmed_by"))

    def as_json(self) -> JsonObject:
        return {key: name for key, name in self._asdict().items() if name is not None}

    def resolved(self, names: Names) -> "Signature":
        """Under the names of today."""
        return Signature(*(name and names.resolve(name) for name in self))

    def after(self, time: str) -> str:
        """What the `recorded` column holds."""
        if self.entered_by is None:
            return time
        return f"{time} {json.dumps(self.as_json(), ensure_ascii=False)}"

    def __str__(self) -> str:
        entered, confirmed = self
        if entered is None:
            return ""
        if confirmed is None:
            message = _("entered by {name}") if entered else _("entered by the secretary")
        elif confirmed:
            message = _("entered by {name}, confirmed by {other}")
        else:
            message = _("entered by {name}, confirmed by the secretary")
        return message.format(name=entered, other=confirmed)


UNSIGNED = Signature()


def time_in(recorded: str) -> str:
    return recorded.partition(" ")[0]


def signature_in(recorded: str) -> Signature:
    if text := recorded.partition(" ")[2]:
        with suppress(ValueError, RecursionError):
            return Signature.of(json.loads(text))
    return UNSIGNED
