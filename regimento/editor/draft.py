"""A rule file as it stands in the editor, with the files that it builds on.

Each stage is worked out only when it is asked for. The articles and their names need no more than
the statements that parse, so they are there while the rules do not check.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from regimento.app.actors import SECRETARY
from regimento.core import checkup, registry
from regimento.core.language.program import Domain
from regimento.core.language.regulation import Provision, Regulation
from regimento.core.loading import domain_of, regulation_of
from regimento.core.rules import Rules
from regimento.core.sources import MAX_BYTES, chain_of, shipped, with_files_beside
from regimento.grammar.diagnostics import Diagnostic, RulesError
from regimento.grammar.files import parse
from regimento.grammar.syntax import Node, Place, Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, language


def path_of(source: Source) -> Path:
    return shipped().get(source.name, Path(source.name)).resolve()


@lru_cache(maxsize=4)
def _rules_of_league(path: Path, _changed_at: int) -> Sequence[Source]:
    from regimento.app.league.club import Club
    from regimento.app.league.reading import latest_rules

    return latest_rules(Club(path), SECRETARY, coming=True).sources


class Draft:
    """`unsaved` has the text of each open file. A lone amendment changes the rules of `league`."""

    def __init__(self, path: Path, text: str, unsaved: Mapping[Path, str], league: Path) -> None:
        self.path, self.source = path, Source(str(path), text)
        self._found: list[Diagnostic] = []
        self.fits = len(text.encode()) <= MAX_BYTES
        if not self.fits:
            message = _("the file is larger than the limit of {size} kB")
            self.source = self.source._replace(text="")
            self._found.append(self._at_the_top(message.format(size=MAX_BYTES // 1000)))
        with suppress(RulesError):  # Following `extends` reports it.
            self.source = with_files_beside(self.source, path)
        self.file = parse(self.source)[0]
        self.sources = [*self._bases(unsaved, league), self.source]
        self.files = [parse(source)[0] for source in self.sources]

    def _bases(self, unsaved: Mapping[Path, str], league: Path) -> list[Source]:
        try:
            chain = chain_of(self.source, self.path)
        except RulesError as error:
            self._found += [*error.diagnostics, *parse(self.source)[1]]
            return []
        bases = [base._replace(text=unsaved.get(path_of(base), base.text)) for base in chain[:-1]]
        if _is_amendment(chain[0]):
            with suppress(OSError, RegimentoError):
                return [*_rules_of_league(league, league.stat().st_mtime_ns), *bases]
        return bases

    @cached_property
    def domain(self) -> Domain:
        name = self.files[0].game
        return domain_of(registry.games().get(name.text) if name else None)

    def _consolidated(self, count: int) -> Regulation:
        return regulation_of(self.files[:count], self.domain)

    @cached_property
    def regulation(self) -> Regulation:
        return self._consolidated(len(self.files))

    @cached_property
    def inherited(self) -> Regulation:
        """The articles as they were before this file."""
        return self._consolidated(len(self.files) - 1)

    @cached_property
    def _rules(self) -> Rules | RulesError:
        try:
            return Rules(self.sources)
        except RulesError as error:
            return error

    def prose(self, provision: Provision) -> str:
        """With the figures in force or, while the rules do not check, with their names."""
        if isinstance(self._rules, Rules):
            return self._rules.prose(provision)
        lines = [line for line in provision.prose if line.language == language()]
        lines = lines or [line for line in provision.prose if line.language is None]
        return " ".join(line.text for line in lines or provision.prose)

    def mistakes(self) -> list[Diagnostic]:
        """What `regimento check` reports. Those in other files stand at this one's `extends`."""
        return [
            each
            if each.place.source == self.source
            else self._at_the_top(f"{each.place}: {each.message}", each.hint)
            for each in self._found or self._checked()
        ]

    def _checked(self) -> Sequence[Diagnostic]:
        if _is_amendment(self.sources[0]):
            return [each for source in self.sources for each in parse(source)[1]]
        if isinstance(self._rules, RulesError):
            return self._rules.diagnostics
        try:
            checkup.check(self._rules)
        except RulesError as error:
            return error.diagnostics
        except RegimentoError as error:
            return [self._at_the_top(str(error))]
        return []

    def _at_the_top(self, message: str, hint: str = "") -> Diagnostic:
        line = parse(self.source)[0].extends
        return Diagnostic(line.place if line else Place(self.source, 0, 0), message, hint)

    def nodes_at(self, offset: int) -> list[Node]:
        """What holds an offset, from the article inwards."""
        own = [line for line in self.file.statements if line.place.source == self.source]
        return list(_around(own, offset))


def _is_amendment(source: Source) -> bool:
    return parse(source)[0].is_amendment


def _around(nodes: Sequence[Node], offset: int) -> Iterator[Node]:
    holding = [n for n in nodes if n.place.start <= offset <= n.last_offset()]
    if holding:
        yield holding[-1]
        source = holding[-1].place.source
        yield from _around([n for n in holding[-1].children() if n.place.source == source], offset)
