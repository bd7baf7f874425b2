"""A ruleset, checked and frozen. One `Rules` serves any number of threads and readers."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Final

from regimento.core import loading
from regimento.core.language import prose
from regimento.core.language.check.context import Context
from regimento.core.language.code import Code
from regimento.core.language.regulation import Provision
from regimento.core.sources import read_chain
from regimento.grammar import tree
from regimento.grammar.syntax import Source
from regimento.support import cache
from regimento.support.i18n import language
from regimento.support.once import Once
from regimento.support.wording import Text


def load(rules: str | Path) -> "Rules":
    """Read and check a `.rules` file, or a shipped ruleset such as `dominoes/gatono`."""
    return rules_of(read_chain(rules))


def rules_of(sources: Sequence[Source]) -> "Rules":
    """Checking rules takes far longer than most uses of them, so each chain is checked once."""
    return _remembered(tuple(sources), cache.is_bypassed())


@lru_cache(maxsize=128)
def _remembered(sources: tuple[Source, ...], _without_a_cache: bool) -> "Rules":
    return Rules(sources)


class Rules:
    """Checked rules, from the sources of a whole chain with the base first.

    `extends` is not followed here, so stored sources mean the same for ever.
    """

    def __init__(self, sources: Sequence[Source], overrides: Sequence[tree.Let] = ()) -> None:
        """`overrides` are an example's own `let`s."""
        cx, game = loading.check_chain(sources, overrides)
        self.sources: Final = tuple(sources)
        self.name: Final = self.sources[-1].name
        self.game: Final = game
        self.regulation: Final = cx.regulation
        self.program: Final = cx.program
        self._code = Once(partial(loading.compile_program, cx.program))
        self._checked(cx)

    def _checked(self, cx: Context) -> None:
        """The checker changes as it is used, so rules that may be shared do not keep it."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self.sources,)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    @property
    def title(self) -> str:
        return self.heading(self.regulation.title) or self.name

    def heading(self, phrase: tree.Phrase | None) -> str:
        """A title from the rules, in the reader's language."""
        return phrase.in_language(language()).text if phrase else ""

    def spell(self, name: str) -> str:
        return self.program.spell(name)

    def prose(self, provision: Provision | None = None) -> str:
        """The words of an article, a paragraph or the preamble, with the figures in force."""
        return prose.as_text(self.prose_parts(provision))

    def prose_parts(self, provision: Provision | None = None) -> list[list[Text]]:
        """The same in paragraphs, with each citation and date set apart."""
        lines = provision.prose if provision else self.regulation.preamble
        return prose.render(self.regulation, self.program, lines, partial(loading.by_players, self))

    def reads_as(self, other: "Rules", citation: str) -> bool:
        """Whether another version of these rules has the same wording of a provision.

        That takes in its paragraphs, and the figures that it quotes from elsewhere.
        """

        def wording(rules: Rules) -> list[object]:
            found = rules.regulation.find(citation)
            parts = found.with_paragraphs() if found else []
            return [(part.changes, rules.prose(part)) for part in parts]

        return wording(self) == wording(other)

    def code(self, tracing: bool = False) -> Code:
        return self._code[tracing]


class OpenRules(Rules):
    """Rules with their checker, which can go on to check examples. They are never shared."""

    def _checked(self, cx: Context) -> None:
        self.context = cx
