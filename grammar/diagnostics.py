"""One kind of message about rule text, for the terminal and the editor alike."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from regimento.grammar.keywords import KEYWORDS
from regimento.grammar.syntax import Place
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, ngettext
from regimento.support.text import nearest, visible

_MOST_SHOWN = 50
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
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        shown = [str(diagnostic) for diagnostic in self.diagnostics[:_MOST_SHOWN]]
        if hidden := len(self.diagnostics) - len(shown):
            more = ngettext("and {count} more error", "and {count} more errors", hidden)
            shown.append(more.format(count=hidden))
        return "\n\n".join(shown)


def mistake(place: Place, message: str, hint: str = "") -> RulesError:
    return RulesError([Diagnostic(place, message, hint)])


def did_you_mean(word: str, candidates: Iterable[str]) -> str:
    match = nearest(word, candidates)
    return _("Did you mean {name}?").format(name=match) if match else ""
