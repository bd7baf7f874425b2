"""Values as people read them, and as JSON. A value does not know its type, so both take one."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Protocol

from regimento.core.language.runtime import DAY, MAX_TEXT, Number
from regimento.core.language.types import Type
from regimento.support.i18n import _, decimal_mark, ngettext, show_day


class Namer(Protocol):
    def label(self, kind: Type, value: Any) -> str:
        """The name of a value whose type belongs to the engine or to a plugin."""

    def spell(self, name: str) -> str:
        """A name from the rules, in the reader's language."""


def show_number(number: Number) -> str:
    """A decimal where that is exact and short, and otherwise a fraction."""
    if number.denominator == 1 or 10**6 % number.denominator:
        return str(number)
    units, millionths = divmod(abs(int(number * 10**6)), 10**6)
    return f"{'-' * (number < 0)}{units}{decimal_mark()}{millionths:06}".rstrip("0")


def show_duration(seconds: Number) -> str:
    unit = next(
        unit for unit in (DAY, 3600, 60, 1) if unit == 1 or (seconds and not seconds % unit)
    )
    count = Fraction(seconds, unit)
    plural = 1 if count == 1 else 2
    text = {
        DAY: ngettext("{count} day", "{count} days", plural),
        3600: ngettext("{count} hour", "{count} hours", plural),
        60: ngettext("{count} minute", "{count} minutes", plural),
        1: ngettext("{count} second", "{count} seconds", plural),
    }
    return text[unit].format(count=show_number(count))


def _listed(items: Iterable[str]) -> str:
    """Cut short past the limit on texts, as lists of lists can hold billions of items."""
    shown: list[str] = []
    length = 0
    for item in items:
        if length > MAX_TEXT:
            return ", ".join([*shown, "…"])
        shown.append(item)
        length += len(item) + 2
    return ", ".join(shown)


def show(value: Any, kind: Type, namer: Namer) -> str:
    kind = kind.required
    if value is None:
        return _("missing")
    match kind.name:
        case "number":
            return (
                f"{show_number(value * 100)}%" if kind.flavour == "percent" else show_number(value)
            )
        case "yes/no":
            return _("yes") if value else _("no")
        case "duration":
            return show_duration(value)
        case "date":
            return show_day(value)
        case "choice":
            return namer.spell(value)
        case "list":
            return _listed(show(item, kind.item, namer) for item in value) or _("none")
        case "tuple" | "record":
            shown = [show(item, part, namer) for item, part in zip(value, kind.parts, strict=True)]
            labels = [f"{namer.spell(label)}: " for label in kind.labels] or [""] * len(shown)
            return "(" + ", ".join(map(str.__add__, labels, shown)) + ")"
    return namer.label(kind, value)


def json_number(number: Number) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def as_json(value: Any, kind: Type, namer: Namer) -> Any:
    kind = kind.required
    if value is None or kind.name in ("text", "choice"):
        return value
    match kind.name:
        case "number" | "duration":
            return json_number(value)
        case "yes/no":
            return bool(value)
        case "date":
            return value.isoformat()
        case "list":
            return [as_json(item, kind.item, namer) for item in value]
        case "tuple" | "record":
            parts = [as_json(v, part, namer) for v, part in zip(value, kind.parts, strict=True)]
            return dict(zip(kind.labels, parts, strict=True)) if kind.labels else parts
    return namer.label(kind, value)
