"""Lists and records in one cell: taking them apart, and writing them.

Splitting goes one level down and leaves texts, which the next type splits in turn. JSON always
works too, so the writer falls back to it whenever the friendly form would read back differently.
"""

import ast
import json
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from regimento.core.language.reading.durations import exact_clock, read_duration
from regimento.core.language.reading.numbers import number_text
from regimento.core.language.types import MEMBER, REQUIRED, YES_NO, Field, Type
from regimento.core.league.events.declared import (
    FINISHERS,
    LEVEL,
    NAMES,
    has_parts,
    is_number,
    is_score,
)
from regimento.core.league.events.hints import spelled, spelled_option
from regimento.core.league.events.roster import BETWEEN_NAMES, STRONG, Roster, parts
from regimento.support.i18n import _
from regimento.support.jsontypes import Json
from regimento.support.text import quoted

# What people put where there is nothing to say.
PLACEHOLDERS = frozenset(("-", "--", "–", "—", "N/A", "n/a", "NULL", "null"))
# These mean it only where the field may be left out. An unknown winner is not the lack of one.
_UNKNOWN = frozenset(("?", "??", "???", "unknown", "desconhecido", "desconhecida"))
_NOBODY = frozenset(("nobody", "ninguém", "ninguem", "nenhum", "nenhuma"))
NOT_AVAILABLE = frozenset(("NA", "NaN", "nan", "N/D", "n/d"))  # as statistics programs write it
_COMMA_OUTSIDE_NUMBER = re.compile(r"(?:(?<!\d),|,(?!\d))(?![^()]{0,200}\))")
_BETWEEN_NUMBERS = re.compile(r",? ")
_ONE_OR_TWO = re.compile(r"-?\d+,\d+")
_MORE_THAN_NUMBERS = re.compile(r"[:a-df-zA-DF-Z]")
_COMMA_BETWEEN_TIMES = re.compile(r"(?<!\d),|,(?!\d)|,(?=\d+:)")
_COMMA = re.compile(",")
_BETWEEN_FLAGS = re.compile(r"[,+/&]")
_BETWEEN_SIDES = re.compile(r",| (?:x|×|vs?\.?) ")
_IN_ORDER = re.compile(r"->|[→>:=]")
_IN_ORDER_WITH_TIMES = re.compile(r"->|[→>=]|(?<!\d):|:(?![0-5]\d(?!\d))")
_PAIR_OF_FIGURES = re.compile(r"(\d{1,9}) ?[-–x×X/] ?(\d{1,9})")
_BETWEEN_PAIRS = re.compile(r",|(?<=\d) (?=\d)")
_LABEL = re.compile(r"(?<![^\s,])([^\W\d][\w-]*) ?[=:]")
_LAST_NUMBER = re.compile(r" \(?([-+−]?\d[\d.,/]*)\)?$")
_LOOKS_LIKE_JSON = re.compile(r"""[\[{]\s*(?:["'\[{]|[\]}]$)|\[[-\d.,\s]+\]$""")
_BRACKETED = re.compile(r"[\[{](?=.*[,;:])[^\[\]{}]*[\]}]")
_MAX_LITERAL_LENGTH = 2000


class GivenTwice(ValueError):
    def __str__(self) -> str:
        return _("{word} is given twice").format(word=quoted(self.args[0]))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = sorted(key for key, _value in pairs)
        raise GivenTwice(next(key for i, key in enumerate(keys) if key == keys[i + 1]))
    return found


EXACT_JSON = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_without_repeats)


def says_nothing(field: Field | None, text: str, roster: Roster) -> bool:
    if field and field.type.name == "text":
        return not text
    if not text or text in PLACEHOLDERS:
        return True
    if field is None or field.default is REQUIRED:
        return False
    if text in NOT_AVAILABLE and field.type.name != "choice":
        return not (field.type.mentions("member") and roster.is_member(text))
    if field.type.name in ("member", "list"):
        return _is_nobody(text) and not field.default
    return is_number(field.type) and field.default is None and text.casefold() in _UNKNOWN


def _is_nobody(text: str) -> bool:
    return text == "none" or text.casefold() in _NOBODY  # None, with its capital, can be a name


def split_cell(kind: Type, text: str, roster: Roster) -> object:
    """The parts of a cell: a list or a dict, or None when it has no such form."""
    text = text.strip()
    if _LOOKS_LIKE_JSON.match(text):
        return _structured(text)
    if kind == LEVEL:
        return [name.strip() for name in text.split("=")]
    if _BRACKETED.fullmatch(text) and text not in roster:
        text = text[1:-1]
    if kind in (NAMES, FINISHERS):
        return roster.split(text)
    text, names = roster.masked(text) if kind.mentions("member") else (text, {})
    if kind.name == "record":
        fields = _split_record(kind, text)
        return fields and {
            word: value.translate(names) if isinstance(value, str) else value
            for word, value in fields.items()
        }
    items = (item for part in parts(STRONG, text) for item in _split(kind.item, part, text))
    return [item.translate(names) for item in items]


def _structured(text: str) -> object:
    try:
        try:
            return EXACT_JSON.decode(text)
        except json.JSONDecodeError:
            # Scripts write lists with single quotes. This reads literals and runs nothing.
            return ast.literal_eval(text) if len(text) < _MAX_LITERAL_LENGTH else None
    except GivenTwice:
        raise
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError, ArithmeticError):
        return None


def _split(item: Type, part: str, whole: str) -> list[str]:
    """The items in one part of a cell. Semicolons have been dealt with, and always separate."""
    match item.name:
        case "record" if all(_as_pair(item, each) for each in parts(_BETWEEN_PAIRS, part)):
            return parts(_BETWEEN_PAIRS, part)
        case "record":
            return [part] if _first_label(item, part) else parts(_COMMA_OUTSIDE_NUMBER, part)
        case _ if part != whole.strip():
            return [part]
        case "list":
            return parts(_BETWEEN_SIDES, part)
        case "duration" if _MORE_THAN_NUMBERS.search(part):
            return parts(_COMMA_BETWEEN_TIMES, part)
        case _ if is_number(item) and item.flavour != "whole" and _ONE_OR_TWO.fullmatch(part):
            message = _("{value} may be one number or two; write {two} for two numbers, or {one}")
            two, one = part.replace(",", "; "), part.replace(",", ".")
            raise ValueError(message.format(value=quoted(part), two=two, one=one))
        case _ if is_number(item) and " " in part:
            return parts(_BETWEEN_NUMBERS, part)
    return parts(_COMMA, part)


def _as_pair(record: Type, text: str) -> dict[str, object] | None:
    """`6-4`, `6x4` or `6/4`, for a record that needs two figures, such as a set of tennis."""
    needed = [field for field in record.fields[:2] if field.default is REQUIRED]
    found = _PAIR_OF_FIGURES.fullmatch(text)
    if not found or len(needed) < 2 or any(field.type.name != "number" for field in needed):
        return None
    return {field.name: figure for field, figure in zip(needed, found.groups(), strict=True)}


def _first_label(record: Type, text: str) -> re.Match[str] | None:
    return next((found for found in _LABEL.finditer(text) if record.find(found[1])), None)


def _with_amount_apart(amount: Type, text: str) -> str:
    """`Ana 30` as `Ana:30`, and `Ana 45 minutes` as `Ana>45 minutes`."""
    for space in re.finditer(" ", text) if amount.name == "duration" else ():
        if read_duration(time := text[space.end() :].strip("()")) is not None:
            return f"{text[: space.start()]}>{time}"
    return _LAST_NUMBER.sub(r":\1", text)


def _split_record(record: Type, text: str) -> dict[str, object] | None:
    """`a=1 b=2`, or values in order as in `Ana>Bia` and `Ana:30`, then flags in brackets."""
    if pair := _as_pair(record, text):
        return pair
    pairs: list[tuple[str, object]] = []
    labelled: list[str] = []
    in_order = _IN_ORDER
    if any(part.name == "duration" for part in record.parts):
        in_order = _IN_ORDER_WITH_TIMES
    if is_score(record) and not in_order.search(text):
        text = _with_amount_apart(record.parts[1], text)
    if flags := re.search(r"\(([^()]*)\)$", text):
        fields = [record.find(word) for word in parts(_BETWEEN_FLAGS, flags[1])]
        names = [field.name for field in fields if field and field.type == YES_NO]
        if names and len(names) == len(fields):
            pairs += [(name, True) for name in names]
            text = text[: flags.start()]
        elif not _first_label(record, text):
            return None  # A mistyped flag must not become part of a name.
    # The first word may be a value, as in `Ana:30 bonus=2`.
    if first := _first_label(record, text):
        labelled = [part.strip(" ,") for part in _LABEL.split(text[first.start() :])[1:]]
        text = text[: first.start()].strip(" ,")
    values = [value.strip() for value in in_order.split(text)] if text else []
    if 0 < len(values) < len(as_numbers := _IN_ORDER.split(text)) <= len(record.fields):
        values = [value.strip() for value in as_numbers]  # Ana:30:2 where there is a field for each
    if len(values) > len(record.fields):
        return None
    pairs += zip((field.name for field in record.fields), values, strict=False)
    pairs += zip(labelled[::2], labelled[1::2], strict=True)
    return _without_repeats(pairs)


def cell_text(kind: Type, value: Json) -> str:
    """A canonical value as one text that reads back as the same value."""
    text = _friendly(kind, value)
    if isinstance(value, str) or not has_parts(kind) or _reads_back(kind, value, text):
        return text
    return json.dumps(value, ensure_ascii=False)


def _friendly(kind: Type, value: Json) -> str:
    match value:
        case int() | str() if kind.name == "duration" and "/" not in str(value):
            return _friendly_duration(Fraction(value))
        case str():
            return spelled_option(kind, value) if kind.name == "choice" else value
        case _ if kind == YES_NO:
            return _("yes") if value else _("no")
        case [*names] if kind == LEVEL:
            return "=".join(map(str, names))
        case [*items] if kind.name == "list":
            return _friendly_list(kind.item, items)
        case dict() if kind.name == "record":
            return _friendly_record(kind, value)
    return str(value)


def _friendly_duration(seconds: Fraction) -> str:
    text = exact_clock(seconds)
    return text if read_duration(text) == seconds else number_text(seconds)


def _friendly_list(item: Type, values: list[Json]) -> str:
    if item == NAMES:
        return ", ".join(map(_side, values))
    if item == LEVEL:
        return ", ".join(_friendly(item, level) for level in values)
    are_pairs = (isinstance(each, dict) and len(each) == 2 for each in values)
    separator = ", " if item == MEMBER or (is_score(item) and all(are_pairs)) else "; "
    return separator.join(_friendly(item, each) for each in values)


def _friendly_record(record: Type, values: Mapping[str, Json]) -> str:
    given = _given(record, values)
    if is_score(record) and given == record.fields[:2]:
        who, amount = (values[field.name] for field in given)
        return f"{_side(who)}:{amount}"
    texts = [f"{spelled(f, record.fields)}={_friendly(f.type, values[f.name])}" for f in given]
    if record.parts[:2] == (MEMBER, MEMBER) and given[:2] == record.fields[:2]:
        texts[:2] = [">".join(str(values[field.name]) for field in given[:2])]
    return " ".join(texts)


def _side(who: Json) -> str:
    return "+".join(map(str, who)) if isinstance(who, list | tuple) else str(who)


def _given(record: Type, values: Mapping[str, Json]) -> tuple[Field, ...]:
    return tuple(field for field in record.fields if field.name in values)


def _reads_back(kind: Type, value: Json, text: object) -> bool:
    if not isinstance(text, str) or text in PLACEHOLDERS:
        return False
    if kind == MEMBER and BETWEEN_NAMES.search(text):
        return False  # how it is split would depend on who is known
    if not has_parts(kind):
        return text == _friendly(kind, value)
    if not text or _is_nobody(text) or _LOOKS_LIKE_JSON.match(text):
        return False
    try:
        found = split_cell(kind, text, Roster())
    except ValueError:
        return False
    if isinstance(value, list | tuple) and isinstance(found, list) and len(found) == len(value):
        return all(_reads_back(kind.item, *pair) for pair in zip(value, found, strict=True))
    if isinstance(value, dict) and isinstance(found, dict) and len(found) == len(value):
        fields = _given(kind, value)
        return tuple(map(kind.find, found)) == fields and all(
            _reads_back(field.type, value[field.name], part)
            for field, part in zip(fields, found.values(), strict=True)
        )
    return False
