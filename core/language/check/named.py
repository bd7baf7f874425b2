"""Settings whose value is the name of something else in the rules, such as a table."""

from collections.abc import Mapping

from regimento.core.language.check.context import Context
from regimento.core.language.typed import Let
from regimento.support.i18n import _
from regimento.support.text import quoted, unaccented

_TABLE_SETTINGS = ("main_table", "dues_table", "invitations_table")
_MATTER_SETTINGS = ("members_only", "open_to_public")


def check_named(cx: Context) -> None:
    """A later file may take away what an earlier one named."""
    if cx.mistakes:
        return
    for setting, let in cx.program.settings.items():
        if setting in _TABLE_SETTINGS and let.body.constant is not None:
            cx.program.named[setting] = _table(cx, let)
        elif setting in _MATTER_SETTINGS:
            cx.program.named[setting] = _matters(cx, let)
        elif setting == "secretary_records":
            cx.program.named[setting] = _events(cx, let)


def _table(cx: Context, let: Let) -> list[str]:
    name = let.body.constant if isinstance(let.body.constant, str) else let.node.value.text
    key = cx.regulation.key_of(unaccented(name), "table")
    if key in cx.program.tables:
        return [key]
    known = [table.name for table in cx.program.tables.values()]
    message = _("there is no table {name}; the tables are: {names}")
    _complain(cx, let, message.format(name=quoted(name), names=", ".join(known)))
    return []


def _events(cx: Context, let: Let) -> list[str]:
    return _listed(cx, let, {"event": cx.program.events}, _("no event is called {name}"))


def _matters(cx: Context, let: Let) -> list[str]:
    program = cx.program
    spaces: dict[str, Mapping[str, object]] = {
        "table": program.tables,
        "event": program.events,
        "title": program.titles,
        "value": program.keeps,
    }
    return _listed(cx, let, spaces, _("no table, event, title or kept value is called {name}"))


def _listed(
    cx: Context, let: Let, spaces: Mapping[str, Mapping[str, object]], unknown: str
) -> list[str]:
    names = let.body.constant
    if not isinstance(names, tuple | list):
        cx.error(let.node.value.place, _("write the names out, each between quotation marks"))
        return []
    keys = []
    for name in names:
        meant = {space: cx.regulation.key_of(unaccented(name), space) for space in spaces}
        found = [key for space, key in meant.items() if key in spaces[space]]
        if not found:
            _complain(cx, let, unknown.format(name=quoted(name)))
        keys += found
    return keys


def _complain(cx: Context, let: Let, message: str) -> None:
    if let.node.place.source == cx.program.newest:
        cx.error(let.node.value.place, message)
