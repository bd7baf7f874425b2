"""What a column says of how its figures are shown. It never changes their values."""

from regimento.core.language.check.context import Context
from regimento.core.language.figures import MOST_PLACES
from regimento.core.language.typed import Expr
from regimento.core.language.types import UNKNOWN, Style, Type
from regimento.grammar import tree
from regimento.support.i18n import _
from regimento.support.text import visible

_LONGEST_CURRENCY = 8


def styled(cx: Context, column: tree.Column, value: Expr) -> Expr:
    form, places = column.form, column.places
    asked = form or places
    if asked is None or value.type == UNKNOWN:
        return value
    style = Style(form.name if form else "")
    if form and form.currency:
        style = style._replace(currency=visible(form.currency.text).strip()[:_LONGEST_CURRENCY])
    if places:
        if places.digits not in map(str, range(MOST_PLACES + 1)):
            message = _("a column can show from 0 to {limit} places")
            return cx.error(places.place, message.format(limit=MOST_PLACES))
        style = style._replace(places=int(places.digits))
    if kind := _with_style(value.type, style):
        return value.retyped(kind)
    message = _("values of type {type} cannot be shown like this")
    hint = _("A time is a duration, such as: laps * 1 minute") if style.form == "time" else ""
    return cx.error(asked.place, message.format(type=cx.shown(value.type)), hint)


def _with_style(kind: Type, style: Style) -> Type | None:
    match kind.name:
        case "list" | "optional":
            item = _with_style(kind.item, style)
            return item and kind._replace(parts=(item,))
        case "duration" if style.form in ("", "time"):
            return kind._replace(style=style._replace(form="time"))
        case "number" if style.form != "time":
            is_percent = kind.flavour == "percent" and not style.form
            return kind._replace(style=style._replace(form="percentage") if is_percent else style)
    return None
