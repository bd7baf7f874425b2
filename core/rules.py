"""A ruleset, from its sources to its compiled form."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from regimento.core import registry
from regimento.core.language import prose
from regimento.core.language.check.blame import blame_last_file
from regimento.core.language.check.context import Context
from regimento.core.language.check.whole import check, start_of
from regimento.core.language.code import Code
from regimento.core.language.generate import Generator
from regimento.core.language.program import Domain
from regimento.core.language.regulation import Provision, Regulation
from regimento.core.language.sources import read_chain
from regimento.core.language.typed import Expr
from regimento.core.language.vocabulary import Setting, Word, words_of
from regimento.grammar.diagnostics import Diagnostic, RulesError, did_you_mean, mistake
from regimento.grammar.files import parse
from regimento.grammar.nesting import HEADERS
from regimento.grammar.syntax import File, Node, Place, Source, in_language
from regimento.support.i18n import _, language
from regimento.support.text import unaccented

if TYPE_CHECKING:
    from regimento.core.match.game import Game

LANGUAGE_VERSION = 1


def load(rules: str | Path) -> "Rules":
    """Read and check a `.rules` file, or a shipped ruleset such as `dominoes/gatono`."""
    return Rules(read_chain(rules))


class Rules:
    """Checked rules, from the sources of a whole chain with the base first.

    `extends` is not followed here, so stored sources mean the same for ever. `overrides` are an
    example's own `let`s.
    """

    def __init__(self, sources: Sequence[Source], overrides: Sequence[Node] = ()) -> None:
        self.sources = tuple(sources)
        self.name = self.sources[-1].name
        files, mistakes = _parse_all(self.sources)
        self.game = _game_of(files)
        domain = domain_of(self.game)
        settings = {unaccented(w.pt): w.name for w in words_of(Setting, domain.words) if w.pt}
        self.regulation = Regulation(files, settings)
        for node in overrides:
            self.regulation.override(node)
        if self.regulation.mistakes:
            raise RulesError([*mistakes, *self.regulation.mistakes, *self._own_mistakes(domain)])
        self.context = _checked(self.regulation, domain)
        self.program = self.context.program
        if mistakes or self.context.mistakes:
            raise RulesError([*mistakes, *blame_last_file(self.context, self._earlier_context)])
        self._code: dict[bool, Code] = {}

    def _own_mistakes(self, domain: Domain) -> list[Diagnostic]:
        """Those of the last file. In the others, they would only echo a heading that is wrong."""
        found = _checked(self.regulation, domain).mistakes
        return [each for each in found if each.place.source == self.sources[-1]]

    def _earlier_context(self) -> Context | None:
        try:
            return Rules(self.sources[:-1]).context if len(self.sources) > 1 else None
        except RulesError:
            return None

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self.sources,)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    @property
    def title(self) -> str:
        return self.heading(self.regulation.title) or self.name

    def heading(self, phrase: Node | None) -> str:
        """A title from the rules, in the reader's language."""
        return in_language(phrase, language()).text if phrase else ""

    def spell(self, name: str) -> str:
        return self.program.spell(name)

    def prose(self, provision: Provision | None = None) -> str:
        """The words of an article, a paragraph or the preamble, with the figures in force."""
        lines = provision.prose if provision else self.regulation.preamble
        return prose.render(self.context, lines, self._by_players)

    def _by_players(self, expr: Expr) -> dict[int, Any]:
        from regimento.core.stages import by_players

        return by_players(self, expr) if self.game else {}

    def code(self, tracing: bool = False) -> Code:
        if tracing not in self._code:
            if self.game:
                from regimento.core.match.code import MatchCode

                self._code[tracing] = MatchCode(self.program, tracing)
            else:
                self._code[tracing] = Code(self.program, Generator(tracing))
        return self._code[tracing]


def _checked(regulation: Regulation, domain: Domain) -> Context:
    try:
        return check(regulation, domain)
    except RecursionError:
        raise mistake(start_of(regulation), _("this is nested too deeply to work out")) from None


def _parse_all(sources: Sequence[Source]) -> tuple[list[File], list[Diagnostic]]:
    """The files, and the mistakes in them that leave enough to go on checking."""
    files, mistakes, fatal = [], [], False
    for position, source in enumerate(sources):
        file, found = parse(source)
        files.append(file)
        unusable = any(n.kind == "broken_heading" for s in file.statements for n in (s, *s.body))
        faults = [] if unusable else _header_faults(file, position == 0)
        mistakes += [*found, *faults]
        fatal = fatal or unusable or bool(faults)
    if fatal:
        raise RulesError(mistakes)
    return files, mistakes


def _header_faults(file: File, is_base: bool) -> list[Diagnostic]:
    opening = _('A file begins with a line such as: ruleset "Our house rules"')
    if not file.statements:
        return [Diagnostic(Place(file.source, 0, 0), _("this file is empty"), opening)]
    first = file.statements[0]
    if first.kind not in ("ruleset", "amendment"):
        return [Diagnostic(first.place, _("this file has no title"), opening)]
    if first.kind == "amendment" and is_base:
        hint = _("Propose it to a league, or name what it changes with extends.")
        return [Diagnostic(first.place, _("an amendment cannot stand alone"), hint)]
    faults, seen = [], {"ruleset", "amendment", *(() if is_base else ("game",))}
    for node in (node for node in file.statements[1:] if node.kind in HEADERS):
        if node.kind in seen:
            faults.append(
                Diagnostic(node.place, _("this has already been said, here or in the base"))
            )
        seen.add(node.kind)
    if is_base and not any(node.kind == "article" for node in file.statements):
        hint = _("Add one, or start from another ruleset with extends.")
        faults.append(Diagnostic(first.place, _("these rules have no articles"), hint))
    return faults


def _game_of(files: Sequence[File]) -> "Game | None":
    name = next((node.parts[0] for node in files[0].statements if node.kind == "game"), None)
    if name is None:
        return None
    games = registry.games()
    if name.text not in games:
        message = _("no plugin supplies a game called {name}").format(name=name.text)
        raise mistake(name.place, message, registry.trouble() or did_you_mean(name.text, games))
    return games[name.text]


def _validators() -> list[Word]:
    found = (plugin.validator for plugin in registry.plugins())
    return [word for validator in found if validator for word in validator.vocabulary]


def domain_of(game: "Game | None") -> Domain:
    if game is None:
        from regimento.core.league import vocabulary as league

        return Domain(league.VOCABULARY, (), league.PERIODS, False, _validators)
    from regimento.core.match import vocabulary as match

    return Domain(match.VOCABULARY, game.vocabulary, match.PERIODS, True, _validators)
