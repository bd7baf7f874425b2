"""Names as they are typed: known ones get their spelling, and a new one may be a slip."""

import re
from collections.abc import Callable, Container
from functools import cached_property

from regimento.app.league.change import Confirm, Unanswered
from regimento.core.league.names import Names, clean_name, name_key
from regimento.core.league.store.entries import RecordedEvent
from regimento.core.league.store.history import texts_in
from regimento.support.i18n import _
from regimento.support.text import quoted

_CODE = re.compile(r"[A-Z][A-Z\d]{1,3}")
# What is left of an accent that was saved in one encoding and read in another, or in none.
_GARBLED = re.compile(
    r"[ÃÂÄÅÐÑ][€‚ƒ„…†‡ˆ‰Š‹ŒŽ“”•˜™š›œžŸ¡-¿]|â€|\ufffd|√[^\s\d]|\?[^\W\d]|[a-z]Ã|"
    r"[^\W\d][‚ƒ„†‡ˆ‰‹›¡-©¬¯-±¶¸¼-¿]|[£‚ƒ†‡‰][a-z]|[a-z][ÆŽ][a-z]"
)


class NameCheck:
    """Tidies the spelling of each name, and doubts a new one that is close to another."""

    def __init__(
        self,
        names: Names,
        confirm: Confirm,
        beside: Callable[[], Container[str]] = tuple,
        apart: Container[str] = (),
    ) -> None:
        """`beside` gives the names that come in the same file. Those `apart` are all distinct."""
        self._apart = apart
        self._names, self._confirm, self._beside = names, confirm, beside
        self.newcomers: list[str] = []
        self.slips: dict[str, str] = {}
        self.warnings: list[str] = []
        self._doubts: dict[str, str] = {}

    @cached_property
    def things(self) -> "NameCheck":
        """The same for the names of things, whose warnings are among this one's."""
        check = NameCheck(self._names.things, self._confirm)
        check.warnings = self.warnings
        return check

    def __call__(self, name: str) -> str:
        if name in self._names:
            # A nickname or a merged name stays, so that it means its own person if that is undone.
            known, key = self._names.resolve(name), name_key(name)
            is_typed_out = key != name_key(known) and key not in map(name_key, self.slips)
            return clean_name(name) if is_typed_out else known
        if _GARBLED.search(name):
            message = _("{name} looks garbled by its file's encoding; save the file as UTF-8")
            self.warnings.append(message.format(name=quoted(name)))
        close = [other for other in self._names.near(name) if not self._are_codes(name, other)]
        close = [other for other in close if other not in self._apart]
        try:
            if close and (meant := self._confirm(name, close)):
                self._names.alias(name, meant)
                self.slips[name] = meant
                return meant
        except Unanswered:
            message = _(self._names.NEW_AND_CLOSE)
            self.warnings.append(message.format(name=quoted(name), known=quoted(close[0])))
            self._doubts[clean_name(name)] = close[0]
        self.newcomers.append(self._names.add(name))
        return self.newcomers[-1]

    def _are_codes(self, name: str, other: str) -> bool:
        """Short codes in one file, such as NYJ and NYG, differ on purpose."""
        return all(map(_CODE.fullmatch, (name, other))) and other in self._beside()

    def hints(self, event: RecordedEvent) -> list[str]:
        """The likely slips in an event, which are often why it was refused."""
        message = _("nobody is called {name}; did you mean {suggestion}?")
        return [
            message.format(name=quoted(name), suggestion=quoted(self._doubts[name]))
            for name in dict.fromkeys(texts_in(event.body))
            if name in self._doubts
        ]
