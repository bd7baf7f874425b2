"""How a table is read, and that in a sentence."""

from dataclasses import dataclass, field

from regimento.core.language.types import find
from regimento.core.league.events import DeclaredEvent, spelled
from regimento.core.league.events.declared import DATE, EVENT
from regimento.sheets.tables.columns import Target
from regimento.sheets.tables.roles import Roles
from regimento.sheets.tables.table import Column, labels
from regimento.support.i18n import _


@dataclass
class Plan:
    event: DeclaredEvent | None  # of the rows that name none
    targets: dict[Column, Target]
    roles: Roles | None = None
    time: Column | None = None
    left_out: list[Column] = field(default_factory=list)

    @property
    def columns(self) -> list[Column]:
        """Those that are read."""
        return [*self.targets, *(self.roles.columns if self.roles else ())]

    def column_of(self, word: str) -> Column | None:
        return next((column for column, to in self.targets.items() if to.word == word), None)


def words_in(targets: dict[Column, Target]) -> set[str]:
    return {target.word for target in targets.values()}


def sentence(plan: Plan) -> str:
    """How the table is read."""
    fields = [DATE, EVENT, *(plan.event.fields if plan.event else ())]
    groups: dict[str, list[Column]] = {}
    for column, target in plan.targets.items():
        named = find(fields, target.word)
        groups.setdefault(spelled(named) if named else target.word, []).append(column)
    if plan.time:
        groups[_("the time")] = [plan.time]
    groups |= plan.roles.parts() if plan.roles else ()
    part = _("{what} from {columns}")
    parts = "; ".join(part.format(what=what, columns=labels(c)) for what, c in groups.items())
    if not plan.event or plan.column_of(EVENT.name):
        return _("Each row is one event: {parts}.").format(parts=parts)
    message = _("Each row is one {event}: {parts}.")
    if plan.roles and plan.roles.person:
        message = _("Each row is one player of a {event}: {parts}.")
    elif plan.roles and plan.roles.across:
        message = _("Each row is one {event}, with a column for each player: {parts}.")
    return message.format(event=spelled(plan.event), parts=parts)
