"""One kind of message about rule text, for the terminal and the editor alike."""

import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import NamedTuple

from regimento.grammar.keywords import KEYWORDS, language_of
from regimento.grammar.syntax import Place, Source
from regimento.support.errors import RegimentoError
from regimento.support.grouping import grouped
from regimento.support.i18n import _, language, ngettext, reading_in, unless_chosen
from regimento.support.text import nearest, visible

_FIGURE = re.compile(
    r"((?:R|US)?[$€£] ?)?(?<![\w.,])(\d[\d.]{0,30})(?:,(\d{1,30})(?![,.]?\d))?( ?%)?"
)
_MOST_SHOWN, _MOST_ALIKE = 50, 10
_EXCERPT_WIDTH = 120
_HEADING = re.compile(rf"(?im)^[ \t]*((?:\w+ )?(?:{'|'.join(KEYWORDS['_ARTICLE'])}) +\d.*)")


class Diagnostic(NamedTuple):
    place: Place
    message: str
    hint: str = ""

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.message}", *self._excerpt()]
        if self.hint:
            lines.append(f"  {self.hint}")
        if heading := self._heading():
            lines.append("  " + _("in: {heading}").format(heading=heading))
        return "\n".join(lines)

    def source_line(self) -> str:
        start = self.place.start - self.place.column + 1
        return visible(
            self.place.source.text[start : self._line_end()].strip()[:_EXCERPT_WIDTH], " "
        )

    def _line_end(self) -> int:
        end = self.place.source.text.find("\n", self.place.start)
        return len(self.place.source.text) if end < 0 else end

    def _excerpt(self) -> list[str]:
        text, start = self.place.source.text, self.place.start
        left = start - min(self.place.column - 1, _EXCERPT_WIDTH * 3 // 4)
        right = min(self._line_end(), left + _EXCERPT_WIDTH)
        shown = visible(text[left:right], " ")
        if not shown.strip():
            return []
        marks = " " * (start - left) + "^" * max(1, min(self.place.end, right) - start)
        return [f"{self.place.line:>5} | {shown}", f"      | {marks}"]

    def _heading(self) -> str:
        headings = _HEADING.findall(self.place.source.text, 0, self._line_end())
        return visible(headings[-1][:80]).strip() if headings else ""


class RulesError(RegimentoError):
    """Rule text that cannot be read, does not check, or fails as it runs."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        unique = {(str(d.place.source.name), d.place.start, d.message): d for d in diagnostics}
        self.diagnostics = [unique[key] for key in sorted(unique)]
        self._language = language()  # in which they were worded
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        groups = alike(self.diagnostics)
        with reading_in(self._language):
            shown = [_told_once(*group) for group in groups[:_MOST_SHOWN]]
            if hidden := sum(map(len, groups[_MOST_SHOWN:])):
                shown.append(_and_more(hidden))
        return "\n\n".join(shown)


def alike(diagnostics: Iterable[Diagnostic]) -> list[list[Diagnostic]]:
    """Those that say the same of one file, together."""
    return grouped(diagnostics, lambda each: (each.place.source.name, each.message, each.hint))


def _told_once(first: Diagnostic, *others: Diagnostic) -> str:
    lines = [str(first)]
    if others:
        also = ngettext(
            "Likewise in {count} more place:", "Likewise in {count} more places:", len(others)
        )
        lines.append("  " + also.format(count=len(others)))
    lines += (f"    {each.place}: {each.source_line()}" for each in others[:_MOST_ALIKE])
    if hidden := len(others[_MOST_ALIKE:]):
        lines.append(f"    {_and_more(hidden)}")
    return "\n".join(lines)


def _and_more(count: int) -> str:
    return ngettext("and {count} more error", "and {count} more errors", count).format(count=count)


def told_to_the_author(source: Source) -> AbstractContextManager[None]:
    """Within it, whoever wrote a file in Portuguese is told of its mistakes in Portuguese."""
    return unless_chosen("pt" if language_of(source.text) == "pt" else None)


def mistake(place: Place, message: str, hint: str = "") -> RulesError:
    return RulesError([Diagnostic(place, message, hint)])


def did_you_mean(word: str, candidates: Iterable[str]) -> str:
    match = nearest(word, candidates)
    return _("Did you mean {name}?").format(name=match) if match else ""


def how_to_write_the_number(place: Place) -> str:
    """A hint, if the place touches a number with a comma or a currency, such as R$ 25,00."""
    text = place.source.text
    start, end = text.rfind("\n", 0, place.start) + 1, text.find("\n", place.end)
    for found in _FIGURE.finditer(text, start, len(text) if end < 0 else end):
        currency, whole, decimals, percent = found.groups("")
        if (currency or decimals) and found.start() <= place.end and place.start < found.end():
            meant = f"{whole.replace('.', '') if decimals else whole}.{decimals}"
            meant = meant.rstrip("0").rstrip(".")
            if len(decimals) == 3 and whole != "0" and "." not in whole:
                hint = _("Write {whole} or {decimal}, whichever you mean.")
                return hint.format(whole=whole + decimals, decimal=meant)
            hint = _("Write {number}: a number takes a decimal point, with no comma or currency.")
            return hint.format(number=meant + percent)
    return ""
