"""The figures of some rules, which an amendment can change with no logic written."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from regimento.core.language.reading.cells import CellReader
from regimento.core.language.reading.habits import DateOrder, Habits
from regimento.core.language.regulation import Provision, citation_order, cite
from regimento.core.language.retelling import values_of
from regimento.core.language.typed import Let
from regimento.core.language.types import MISSING, NUMBER, PERCENT, Type
from regimento.core.language.values import show
from regimento.core.language.vocabulary import Setting, words_of
from regimento.core.language.written import Written, figures_in, name_in, rule_text, widened
from regimento.core.rules import Rules
from regimento.grammar import tree
from regimento.support.errors import RegimentoError
from regimento.support.i18n import LANGUAGES, N_, _, language
from regimento.support.text import nearest, plain, quoted, visible, word_key

_EXAMPLES = {
    "number": N_("{name} takes a number, such as 2 or 0.5, and not {value}"),
    "percent": N_("{name} takes a share, such as 60% or 2/3, and not {value}"),
    "duration": N_("{name} takes a length of time, such as 90 minutes or 7 days, and not {value}"),
    "date": N_("{name} takes a date, such as 2024-03-25, and not {value}"),
    "yes/no": N_("{name} takes yes or no, and not {value}"),
    "choice": N_("{name} takes one of {options}, and not {value}"),
    "text": N_("{name} takes a line of text, and not {value}"),
}
_NOTHING = ("missing", "none", "ausente", "nenhum", "nenhuma")


class Adjustable(NamedTuple):
    """A `let` of a plain value, or a setting that the rules leave unsaid."""

    rules: Rules
    name: str
    kind: Type
    values: list[object]  # several, if it depends on something
    let: Let | None

    @property
    def citation(self) -> str:
        return self.let.citation if self.let else ""

    @property
    def spelled(self) -> str:
        return self.rules.spell(self.name)

    @property
    def in_words(self) -> str:
        words = self.spelled.replace("_", " ")
        return words[0].upper() + words[1:]

    @property
    def shown(self) -> str:
        return "/".join(show(value, self.kind, self.rules.program) for value in self.values)

    @property
    def help(self) -> str:
        """What the vocabulary says of it, if it is a setting."""
        settings = words_of(Setting, self.rules.program.domain.words)
        return next((_(each.help) for each in settings if each.name == self.name), "")

    @property
    def options(self) -> list[str]:
        """All that can be typed for it, if they are few."""
        kind = self.kind.required
        values: list[object] = [True, False] if kind.name == "yes/no" else [*kind.labels]
        if values and self.kind.name == "optional":
            values.append(None)
        return [rule_text(each, kind, self.rules.program, language()) for each in values]

    def read(self, typed: str, dates: DateOrder | None = None) -> "Adjustable":
        """With the value that a person typed for it."""
        typed, kind = typed.strip(), self.kind.required
        if self.kind.name == "optional" and plain(typed) in _NOTHING:
            return self._replace(values=[None])
        try:
            value = _value(typed, kind, dates) if typed and visible(typed) == typed else None
        except ValueError as error:
            raise RegimentoError(f"{self.spelled}: {error}") from None
        if value is None:
            message = _(_EXAMPLES["percent" if kind.flavour == "percent" else kind.name])
            options = ", ".join(map(self.rules.spell, kind.labels))
            cause = message.format(name=self.spelled, value=quoted(typed), options=options)
            raise RegimentoError(cause)
        is_percent = kind.name == "number" and typed.endswith("%")
        return self._replace(values=[value], kind=PERCENT if is_percent else kind)

    def typed_out_in(self, prose: str) -> list[Written]:
        found = figures_in(prose)
        return [each for each in found if list(each.readings) == self.values and not each.doubtful]

    def as_rule_text(self) -> str:
        return rule_text(self.values[0], self.kind, self.rules.program, language())


def _value(typed: str, kind: Type, dates: DateOrder | None) -> object:
    value: object = None
    if kind.name in ("number", "duration"):
        fitting = ("duration",) if kind.name == "duration" else ("number", "percent")
        whole = (each for each in figures_in(typed) if each.end - each.start == len(typed))
        said = [value for each in whole if each.kind in fitting for value in each.readings]
        value = said[0] if len(said) == 1 else None
    # A bare number does not say of what unit it is.
    if value is None and not (kind.name == "duration" and typed[-1].isdigit() and ":" not in typed):
        value = CellReader(Habits(dates), "").read(NUMBER if kind.name == "number" else kind, typed)
    if kind.flavour == "percent" and isinstance(value, int | Fraction) and typed.isdecimal():
        return None if value == 1 else Fraction(value, 100)
    return value


def adjustable(rules: Rules) -> list[Adjustable]:
    """In the order of their articles, and then the settings that no article has."""
    program = rules.program
    plain_settings = (s for s in words_of(Setting, program.domain.words) if not s.parameters)
    settings = {setting.name: setting for setting in plain_settings}
    lets = program.lets.items()
    found = []
    for key, let in sorted(lets, key=lambda x: (citation_order(x[1].citation), x[1].node.place[1])):
        setting = settings.get(key)
        kind = _kind(rules, let.body.type, setting)
        name = key if setting else let.name
        found.append(Adjustable(rules, name, kind, values_of(let.body), let))
    for name, setting in settings.items():
        if name not in program.settings:
            kind = _kind(rules, MISSING, setting)
            found.append(Adjustable(rules, name, kind, [setting.default], None))
    return [each for each in found if each.values and each.kind.required.name in _EXAMPLES]


def _kind(rules: Rules, kind: Type, setting: Setting | None) -> Type:
    if setting and kind.flavour != "percent":
        named = (word for word in rules.program.domain.words if word.name == setting.type.name)
        kind = next((word.type for word in named if word.type.name == "choice"), setting.type)
    kind = widened(kind, rules.regulation, rules.program)
    spelled = tuple((each, name_in(rules.program, each, "pt")) for each in kind.labels)
    return kind._replace(spellings=spelled)


def lets_shown(rules: Rules, provisions: Iterable[Provision]) -> list[Let]:
    nodes = (node for part in provisions for line in part.prose for node in line.walk())
    keys = (rules.regulation.key_of(node.key) for node in nodes if isinstance(node, tree.Name))
    return [rules.program.lets[key] for key in keys if key in rules.program.lets]


def in_the_text(rules: Rules) -> list[Adjustable]:
    """Those that some article shows or, if the prose shows none, all that the articles have."""
    shown = lets_shown(rules, rules.regulation.provisions())
    own = [each for each in adjustable(rules) if each.let]
    return [each for each in own if each.let in shown] or own


def _names(rules: Rules, name: str) -> set[str]:
    return {name_in(rules.program, name, each) for each in LANGUAGES}


def named(rules: Rules, typed: str) -> Adjustable | None:
    alike = [
        f for f in adjustable(rules) if word_key(typed) in map(word_key, _names(rules, f.name))
    ]
    return min(alike, key=lambda figure: figure.name != typed, default=None)


def unknown(rules: Rules, typed: str) -> RegimentoError:
    for node, citation in rules.regulation.items_of(tree.Value):
        if word_key(typed) in map(word_key, _names(rules, node.name.text)):
            message = _("{name} is a rule of {article}, and no plain figure; amend it in rule text")
            return RegimentoError(message.format(name=typed, article=cite(citation)))
    known = {name for figure in adjustable(rules) for name in _names(rules, figure.name)}
    message = _("there is no figure {name}; the figures are: {names}")
    if close := nearest(typed[:100], known):
        message = _("there is no figure {name}; did you mean {suggestion}?")
    names = ", ".join(figure.spelled for figure in in_the_text(rules)) or _("none")
    return RegimentoError(message.format(name=quoted(typed), suggestion=close, names=names))
