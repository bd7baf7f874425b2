"""Figures as people put them in a sentence, in either language, and as rule text has them."""

import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from regimento.core.language.check import declarations
from regimento.core.language.program import Program
from regimento.core.language.regulation import Regulation
from regimento.core.language.runtime import Number
from regimento.core.language.types import Type, one_of
from regimento.core.language.vocabulary import Choices, words_of
from regimento.grammar.keywords import SECONDS_IN, spellings
from regimento.support.text import unaccented


def _counting(words: str, first: int = 0, step: int = 1) -> dict[str, int]:
    groups = enumerate(words.split())
    return {word: first + step * place for place, group in groups for word in group.split("|")}


_ONES = _counting(
    "one|um|uma two|dois|duas three|tres four|quatro five|cinco six|seis seven|sete eight|oito "
    "nine|nove",
    1,
)
_TEENS = _counting(
    "ten|dez eleven|onze twelve|doze thirteen|treze fourteen|catorze|quatorze fifteen|quinze "
    "sixteen|dezesseis seventeen|dezessete eighteen|dezoito nineteen|dezenove",
    10,
)
_TENS = _counting(
    "twenty|vinte thirty|trinta forty|quarenta fifty|cinquenta sixty|sessenta seventy|setenta "
    "eighty|oitenta ninety|noventa",
    20,
    10,
)
_HUNDREDS = _counting("cem|cento duzentos trezentos quatrocentos quinhentos", 100, 100)
_ZERO = _counting("zero|no|nothing|none|nada|nenhum|nenhuma")
_WORDS = _ZERO | _ONES | _TEENS | _TENS | _HUNDREDS | {"a": 1, "an": 1}
_PARTS = _counting("third|terco quarter|quarto fifth|quinto", 3)
_HALF = ("half", "metade", "meio", "meia", "½")
_ALSO_PLAIN_WORDS = {"one", "um", "uma", "half", "meio", "meia", *_ZERO} - {"zero"}


def _any(*groups: Iterable[str]) -> str:
    return "(?:" + "|".join(word for group in groups for word in group) + r")\b"


_UNDER_100 = rf"(?:{_any(_TENS)}(?:(?:-| | e ){_any(_ONES)})?|{_any(_ONES, _TEENS, _ZERO)})"
_OVER_100 = rf"(?:(?:{_any(_ONES)} |a )?hundred\b|{_any(_HUNDREDS)})(?: (?:and |e )?{_UNDER_100})?"
_CITATION = r"(?:\b(?:arts?\.?|articles?|artigos?|paragraphs?|paragrafos?)|§) ?\d+"
_DATE = r"(?P<date>\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4})"
_AMOUNTS = (
    r"(?P<digits>[-−]?\d{1,18}(?:[.,]\d{1,18}){0,5})(?:/(?P<below>[1-9]\d{0,8}))?",
    rf"(?P<half>{_any(_HALF)})(?: an?\b)?",
    rf"(?P<words>{_OVER_100}|{_UNDER_100}|an?(?= {_any(_PARTS, SECONDS_IN)}))",
)
_ENDINGS = (
    rf"(?:[ -](?P<part>{'|'.join(_PARTS)})s?\b)?"
    r"(?P<and_a_half>½| and a half|(?: pontos?)? e mei[oa]\b)?"
    rf"(?: ?(?P<percent>%|per ?cent\b|por cento\b)|[ -](?P<unit>{_any(SECONDS_IN)}))?"
    r"(?P<half_a_unit> e mei[oa]\b| and a half)?"
)
# A citation is matched only so that its number is passed over.
_FIGURE = rf"{_CITATION}|(?<![\w.,])(?:{_DATE}|(?:{'|'.join(_AMOUNTS)}){_ENDINGS})"


class Written(NamedTuple):
    """A figure in some text, with each way in which it can be read."""

    start: int
    end: int
    readings: tuple[Number | datetime.date | str, ...]
    kind: str  # a type's name, or percent
    amounts: tuple[Number, ...] = ()  # without the unit
    doubtful: bool = False  # as `one` and `um` are, which may be no figure at all


def folded(text: str) -> str:
    """Without case or accents, and of the same length."""
    return "".join((unaccented(letter).lower() or letter)[0] for letter in text)


def figures_in(text: str) -> Iterator[Written]:
    for found in re.finditer(_FIGURE, folded(text)):
        if found["date"]:
            yield Written(*found.span(), tuple(_dates(found["date"])), "date")
        elif amounts := tuple(_amounts(found)):
            kind, scale = "number", Fraction(1)
            if found["percent"]:
                kind, scale = "percent", Fraction(1, 100)
            elif found["unit"]:
                kind, scale = "duration", Fraction(SECONDS_IN[found["unit"]])
            readings = tuple(amount * scale for amount in amounts)
            yield Written(*found.span(), readings, kind, amounts, found[0] in _ALSO_PLAIN_WORDS)


def widened(kind: Type, regulation: Regulation, program: Program) -> Type:
    """A `let` of one option has a type of that option alone. This has those declared with it."""
    if kind.required.name != "choice":
        return kind
    own = (declarations.options_in(item.node) for item in regulation.definitions.values())
    families = [list(word.options) for word in words_of(Choices, program.domain.words)]
    families += ([name.text for name in names] for names in own)
    labels = kind.required.labels
    kin = (option for family in families if set(labels) <= set(family) for option in family)
    return one_of(*dict.fromkeys([*kin, *labels]))


def options_in(text: str, kind: Type, program: Program) -> Iterator[Written]:
    """The options of a choice. One with a capital, such as May, is known only with it."""
    for option in kind.labels:
        for name in {option, program.spellings.get(unaccented(option), option)}:
            words = re.escape(unaccented(name)).replace("_", "[_ ]")
            searched = text if name[0].isupper() else folded(text)
            for found in re.finditer(rf"\b{words}\b", searched):
                yield Written(*found.span(), (option,), "choice")


def _dates(written: str) -> Iterator[datetime.date]:
    first, second, third = map(int, re.split("[-/]", written))
    orders = [(third, second, first), (third, first, second)]
    for order in [(first, second, third)] if "-" in written else orders:
        with suppress(ValueError):
            yield datetime.date(*order)


def _amounts(found: re.Match[str]) -> Iterator[Fraction]:
    below = int(found["below"] or 1) * _PARTS.get(found["part"], 1)
    more = Fraction(1, 2) if found["and_a_half"] or found["half_a_unit"] else 0
    if digits := (found["digits"] or "").replace("−", "-"):
        if re.fullmatch(r"-?[1-9]\d{0,2}([.,]\d{3})+", digits):
            yield Fraction(int(re.sub("[.,]", "", digits)), below) + more
        yield Fraction(re.sub("[.,](?=.*[.,])", "", digits).replace(",", ".")) / below + more
    elif found["half"]:
        yield Fraction(1, 2)
    elif found["words"]:
        total = 0
        for word in re.split("[ -]", found["words"]):
            total = (total or 1) * 100 if word == "hundred" else total + _WORDS.get(word, 0)
        yield Fraction(total, below) + more


def rule_text(value: object, kind: Type, program: Program, language: str) -> str:
    """A single value, as a `let` in that language would give it."""
    kind = kind.required
    match value:
        case None:
            return spellings("MISSING", language)[0]
        case bool():
            return spellings("YES" if value else "NO", language)[0]
        case int() | Fraction() if kind.name == "duration":
            return _duration(value, language)
        case int() | Fraction():
            return _number(value, kind.flavour == "percent")
        case str() if kind.name == "choice":
            return name_in(program, value, language)
        case str():
            return quoted_in_rules(value)
    return str(value)


def name_in(program: Program, name: str, language: str) -> str:
    return program.spellings.get(unaccented(name), name) if language == "pt" else name


def quoted_in_rules(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + escaped.replace("{", "{{").replace("}", "}}") + '"'


def _number(number: Number, is_percent: bool) -> str:
    if is_percent and (percent := _decimal(number * 100)):
        return f"{percent}%"
    return _decimal(number) or f"{number.numerator} / {number.denominator}"


def _decimal(number: Number) -> str | None:
    if 10**9 % number.denominator:
        return None
    units, billionths = divmod(abs(int(number * 10**9)), 10**9)
    digits = f"{billionths:09}".rstrip("0")
    if len(digits) == 3:
        digits += "0"  # or it could be taken for thousands
    return f"{'-' if number < 0 else ''}{units}.{digits}".rstrip(".")


def _duration(seconds: Number, language: str) -> str:
    units = [unit for unit in spellings("UNIT", language) if SECONDS_IN[unit] <= SECONDS_IN["day"]]
    size = max((SECONDS_IN[unit] for unit in units if not seconds % SECONDS_IN[unit]), default=1)
    plural, singular = (unit for unit in units if SECONDS_IN[unit] == size)
    count = _decimal(Fraction(seconds, size)) or round(seconds)
    return f"{count} {singular if seconds == size else plural}"
