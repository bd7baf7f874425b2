"""The texts that a league amends: its regulation, and the rules of the game that it plays."""

import datetime
from contextlib import suppress
from typing import NamedTuple

from regimento.core.rules import Rules, rules_of
from regimento.grammar.diagnostics import RulesError
from regimento.grammar.syntax import Source


class Amendment(NamedTuple):
    start: datetime.date
    source: Source
    entry: int | None = None  # the closing that enacted it, unless it is only being tried
    backdated: bool = False  # The events since its start are judged again under it.


class Rulebook(NamedTuple):
    """Some sources, and the amendments that follow them, in the order of their days."""

    base: tuple[Source, ...]
    amendments: tuple[Amendment, ...] = ()

    def sources(self, count: int | None = None) -> tuple[Source, ...]:
        """With its first `count` amendments, or with them all."""
        return (*self.base, *(each.source for each in self.amendments[:count]))

    def version(self, count: int | None = None) -> Rules:
        return rules_of(self.sources(count))

    def count_on(self, day: datetime.date) -> int:
        return sum(each.start <= day for each in self.amendments)

    def on(self, day: datetime.date) -> Rules:
        return self.version(self.count_on(day))

    def with_amendment(self, amendment: Amendment) -> "Rulebook":
        place, known = self.count_on(amendment.start), self.amendments
        return Rulebook(self.base, (*known[:place], amendment, *known[place:]))

    def amended(self, amendment: Amendment) -> "Rulebook":
        """It raises `RulesError` unless the rules check with it, and with each later one."""
        book = self.with_amendment(amendment)
        for count in range(self.count_on(amendment.start), len(book.amendments)):
            book.version(count + 1)
        return book

    def without(self, source: Source) -> "Rulebook":
        return Rulebook(self.base, tuple(a for a in self.amendments if a.source != source))

    def backdated(self, amendment: Amendment, day: datetime.date) -> Amendment:
        """From that day, or from the latest amendment that it builds on or must prevail over."""
        days = {each.start for each in self.amendments if day < each.start <= amendment.start}
        for start in sorted({day, *days}):
            earlier = amendment._replace(start=start, backdated=True)
            with suppress(RulesError):
                if self._has_the_last_word(earlier, self.count_on(amendment.start) + 1):
                    return earlier
        return amendment

    def _has_the_last_word(self, amendment: Amendment, count: int) -> bool:
        rules = self.amended(amendment).version(count)
        own = rules.sources.index(amendment.source)
        changes = ([change.file for change in p.changes] for p in rules.regulation.provisions())
        return all(files[-1] == own for files in changes if own in files)
