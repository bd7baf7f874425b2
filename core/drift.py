"""Where a file would set the words of the rules and their logic apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from regimento.core.language import retelling
from regimento.core.language.regulation import Provision, cite
from regimento.core.language.retelling import Mention, values_of
from regimento.core.language.typed import Expr, Let
from regimento.core.language.values import show
from regimento.core.language.written import figures_in, name_in, rule_text, widened
from regimento.core.rules import Rules
from regimento.grammar import tree
from regimento.grammar.diagnostics import Diagnostic, RulesError
from regimento.grammar.keywords import spellings
from regimento.grammar.syntax import Node
from regimento.support.i18n import _


class Drift(NamedTuple):
    misquoted: list[Diagnostic]  # each a figure in the prose that the logic contradicts
    doubts: list[Diagnostic]
    remarks: list[str]  # on articles that change only in their wording, or only in their logic

    @property
    def warnings(self) -> list[str]:
        return [each.message for each in (*self.misquoted, *self.doubts)]

    def refuse_misquotes(self) -> None:
        if self.misquoted:
            raise RulesError(self.misquoted)


def drift(before: Rules, after: Rules) -> Drift:
    """That of the last file of `after`."""
    misquoted: dict[str, Diagnostic] = {}
    doubts, remarks = list(shadowed_settings(after)), list[str]()
    for article in after.regulation.articles:
        if article.changes[-1].file < len(after.sources) - 1 or article.repealed:
            continue
        earlier = before.regulation.find(article.citation)
        old, new = earlier.with_paragraphs() if earlier else [], article.with_paragraphs()
        found = list(_misquotes(before, after, old, new))
        for each in found:
            if each.is_certain:
                misquoted.setdefault(each.name, each.diagnostic)
        doubts += {each.name: each.diagnostic for each in found if not each.is_certain}.values()
        remarks += _one_sided(before, after, old, new)
    return Drift(list(misquoted.values()), doubts, remarks)


def shadowed_settings(rules: Rules) -> Iterator[Diagnostic]:
    """Of the `let`s in the last file, those that look like a setting and are none."""
    lets = (item.node for item in rules.regulation.items_of(tree.Let))
    own = {let.name.key: let.name for let in lets if let.place.source == rules.sources[-1]}
    message = _(
        "{name} does not fit the setting of that name ({type}), and does not act as it. {help}"
    )
    for setting in rules.program.shadowed_settings:
        for key in own.keys() & setting.keys:
            name, kind = own[key], setting.type.required
            said = message.format(name=name.text, type=kind, help=_(setting.help))
            yield Diagnostic(name.place, said)


def _prose(parts: Iterable[Provision]) -> list[tree.Prose]:
    return [line for part in parts for line in part.prose]


def _logic(parts: Iterable[Provision]) -> dict[str, tree.Statement]:
    """By a form that leaves out the layout."""
    nodes = (node for part in parts for node in part.items)
    return {repr(node): node for node in nodes if not isinstance(node, tree.Spellings)}


def _one_sided(
    before: Rules, after: Rules, old: list[Provision], new: list[Provision]
) -> Iterator[str]:
    article = cite(new[0].citation)
    old_logic, new_logic = _logic(old), _logic(new)
    said = {line.text for line in _prose(old)}
    reworded = any(line.text not in said for line in _prose(new))
    if old_logic.keys() == new_logic.keys():
        titles = [[repr(part.title) for part in parts if part.title] for parts in (old, new)]
        cut = len(_prose(new)) < len(_prose(old))
        if (reworded or cut or titles[0] != titles[1]) and not _shows_news(after, new):
            message = _("{article} changes only in its wording: its logic stays as it is.")
            yield message.format(article=article)
    elif not reworded and _prose(new):
        added = (node for form, node in new_logic.items() if form not in old_logic)
        unsaid = [node for node in added if not _is_told(before, after, node)]
        removed = {removal.item.node for removal in after.regulation.removals}
        dropped = (node for form, node in old_logic.items() if form not in new_logic)
        unsaid += (n for n in dropped if n in removed and not isinstance(n, tree.Declaration))
        if unsaid:
            message = _(
                "{article} changes only in its logic, and its wording does not show it: {logic}"
            )
            lines = (node.place.text.splitlines()[0] for node in unsaid)
            yield message.format(article=article, logic="; ".join(lines))


def _key(rules: Rules, name: tree.Name) -> str:
    return rules.regulation.key_of(name.key)


def _names_in(rules: Rules, nodes: Iterable[Node]) -> list[str]:
    found = (part for node in nodes for part in node.walk())
    return [_key(rules, part) for part in found if isinstance(part, tree.Name)]


def _shows_news(after: Rules, parts: list[Provision]) -> bool:
    """Whether the prose shows a value that the file changes somewhere else."""
    lets = after.program.lets.keys() & _names_in(after, _prose(parts))
    return any(after.program.lets[key].node.place.source == after.sources[-1] for key in lets)


def _is_told(before: Rules, after: Rules, node: tree.Statement) -> bool:
    if not isinstance(node, tree.Let):
        return False
    key = _key(after, node.name)
    shown = _names_in(after, _prose(after.regulation.provisions()))
    lets = (after.program.lets[name].node for name in shown if name in after.program.lets)
    phrases = (part for let in lets for part in let.value.walk() if isinstance(part, tree.Phrase))
    if key in shown or key in _names_in(after, phrases):
        return True
    # A new name tells only through the rules that use it.
    is_setting = any(let.node is node for let in after.program.settings.values())
    return not is_setting and ("value", key) not in before.regulation.definitions


class _Misquote(NamedTuple):
    name: str
    diagnostic: Diagnostic
    is_certain: bool


def _misquotes(
    before: Rules, after: Rules, old: list[Provision], new: list[Provision]
) -> Iterator[_Misquote]:
    """Paragraphs that come or go with a new wording are compared as part of the article."""
    old_places, new_places = ({line.place for line in _prose(parts)} for parts in (old, new))
    lasting = {part.citation for part in old} & {part.citation for part in new}
    repealed = {part.citation for part in new if part.repealed}
    gone: dict[str, list[tree.Prose]] = defaultdict(list)
    come: dict[str, list[tree.Prose]] = defaultdict(list)
    for parts, others, lines in ((old, new_places, gone), (new, old_places, come)):
        for part in (part for part in parts if part.citation not in repealed):
            citation = part.citation if part.citation in lasting else new[0].citation
            lines[citation] += (line for line in part.prose if line.place not in others)
    adopted = after.sources[-1].adopted  # Their words are not the author's, and come with logic.
    for citation in come:
        come[citation] = [line for line in come[citation] if line.place.source not in adopted]
        was = _by_language(before, gone[citation])
        for language, said in _by_language(after, come[citation]).items():
            earlier = was.get(language) or next(iter(was.values()), [])
            yield from _Retold(before, after, citation).misquotes(earlier, said)


def _by_language(rules: Rules, lines: list[tree.Prose]) -> dict[str, list[tree.Prose]]:
    written_in = rules.regulation.written_in
    found = defaultdict(list)
    for line in lines:
        found[line.language or written_in[line.place.source]].append(line)
    return found


class _Retold:
    def __init__(self, before: Rules, after: Rules, citation: str) -> None:
        self._before, self._after, self._citation = before, after, citation
        nodes = (item.node for item in after.regulation.items())
        self._own_logic = [node for node in nodes if node.place.source == after.sources[-1]]

    def misquotes(self, was: list[tree.Prose], said: list[tree.Prose]) -> Iterator[_Misquote]:
        shown = (self._before.program.figures[v.place].type for line in was for v in line.values)
        kinds = (widened(kind, self._before.regulation, self._before.program) for kind in shown)
        choices = {kind for kind in kinds if kind.name == "choice"}
        old = retelling.figures_of(was, self._before.program, choices)
        new = retelling.figures_of(said, self._after.program, choices)
        behind = {figure: key for figure in old if (key := self._let_behind(figure, old))}
        values = {
            figure: found
            for figure in old
            if (found := self._values(figure, behind.get(figure))) is not None
        }
        for figure, rival, is_certain in retelling.misquotations(old, new, values):
            if wrong := self._judged(figure, rival, behind.get(figure), values[figure]):
                yield wrong if is_certain else wrong._replace(is_certain=False)

    def _let_behind(self, figure: Mention, old: list[Mention]) -> str | None:
        """The one that it shows or, if it was typed out, the only one here with that value."""
        if figure.shows:
            return figure.name and self._before.regulation.key_of(figure.name)
        shown = {each.name for each in old}
        alike = [
            key
            for key, let in self._before.program.lets.items()
            if let.citation == self._citation and let.node.name.key not in shown
            if let.body.type.name != "yes/no" and let.body.constant in figure.written.readings
        ]
        return alike[0] if len(alike) == 1 and not figure.written.doubtful else None

    def _values(self, figure: Mention, key: str | None) -> list[Any] | None:
        """What would be right in its place, if that is known."""
        lets = self._after.program.lets
        if key and key in lets:
            return values_of(lets[key].body) or None
        if not figure.shows or (not key and self._own_logic):
            return None
        return values_of(figure.shows) or None

    def _judged(
        self, old: Mention, new: Mention, key: str | None, values: Sequence[Any]
    ) -> _Misquote | None:
        let = self._after.program.lets.get(key or "")
        said = retelling.readings(new, old)[0]
        text = show(said, new.shows.type, self._after.program) if new.shows else new.text
        words = {"article": cite(self._citation), "figure": text}
        if key and not (let and self._still_decides(key, let)):
            if new.shows or self._is_in_own_logic(said):
                return None
            message = _("{article} would say {figure}, and no rule here has that figure")
            hint = _("Write amend to keep this article's rules, and change the figure with: {let}")
            hint = hint.format(let=self._let(self._before.program.lets[key], said))
            mistake = Diagnostic(new.place, message.format(**words), hint)
            return _Misquote(key, mistake, bool(old.shows) and not self._own_logic)
        expr: Expr | None = let.body if let else old.shows
        assert expr is not None
        name = self._spelled(let) if let else old.text
        value = "/".join(show(each, expr.type, self._after.program) for each in values)
        message = _("{article} would say {figure}, but {name} would still be {value}")
        if let and let.node.place.source == self._after.sources[-1]:
            message = _("{article} would say {figure}, but {name} would be {value}")
        hint = _("Keep {value} in the text, and change the figures that it is made of.")
        hint = self._remedy(let, said) if let else hint.format(value=old.text)
        mistake = Diagnostic(new.place, message.format(name=name, value=value, **words), hint)
        return _Misquote(name, mistake, bool(old.shows))

    def _still_decides(self, key: str, let: Let) -> bool:
        """Whether it is given anew, or else is read wherever it was."""

        def uses(rules: Rules) -> int:
            return _names_in(rules, (item.node for item in rules.regulation.items())).count(key)

        return let.node in self._own_logic or uses(self._after) >= uses(self._before)

    def _is_in_own_logic(self, value: Any) -> bool:
        nodes = (part for node in self._own_logic for part in node.walk())
        text = " ; ".join(part.text for part in nodes if isinstance(part, tree.Number))
        return any(value in each.readings for each in figures_in(text))

    def _spelled(self, let: Let) -> str:
        return name_in(self._after.program, let.name, self._after.regulation.files[-1].language)

    def _let(self, let: Let, value: Any) -> str:
        language = self._after.regulation.files[-1].language
        written = rule_text(value, let.body.type, self._after.program, language)
        return f"{spellings('_LET', language)[0]} {self._spelled(let)} = {written}"

    def _remedy(self, let: Let, value: Any) -> str:
        hint = _("The text can keep {braces}. To change it, write under {article}: {let}")
        braces, article = "{" + self._spelled(let) + "}", cite(let.citation.split()[0])
        return hint.format(braces=braces, article=article, let=self._let(let, value))
