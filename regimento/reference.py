"""The words that rules can use, read from the same declarations as the checker reads.

A topic is the keywords, the built-in functions, matches, leagues, a game or a validator.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from regimento.core import registry
from regimento.core.language import vocabulary as words
from regimento.core.language.builtins import BUILTINS
from regimento.core.language.types import REQUIRED, TEXT, Type
from regimento.core.language.vocabulary import Word
from regimento.core.league import vocabulary as league
from regimento.core.match import vocabulary as match
from regimento.grammar.keywords import KEYWORDS, spellings
from regimento.support.i18n import N_, _

_HEADINGS = {
    "keyword": N_("Spellings"),
    "type": N_("Types"),
    "setting": N_("Settings, which the rules give with let or keep"),
    "fact": N_("Facts"),
    "function": N_("Functions"),
    "move": N_("Moves"),
    "event": N_("Events"),
    "action": N_("Actions, for do"),
    "setup": N_("Set-up, for given in an example"),
}


class Entry(NamedTuple):
    """One word, in the reader's language. `parts` are its fields, or the options of a choice."""

    group: str
    name: str
    signature: str
    pt: str
    help: str
    parts: Sequence["Entry"] = ()


class Topic(NamedTuple):
    name: str
    help: str
    entries: list[Entry]

    def groups(self) -> Iterator[tuple[str, list[Entry]]]:
        for group, heading in _HEADINGS.items():
            if entries := [entry for entry in self.entries if entry.group == group]:
                yield _(heading), entries


def _group(word: Word) -> str:
    if isinstance(word, words.Action):
        return "setup" if word.setup else "action"
    groups = {
        words.Kind: "type",
        words.Choices: "type",
        words.Setting: "setting",
        words.Fact: "fact",
        words.MoveKind: "move",
        words.Event: "event",
    }
    return next((group for kind, group in groups.items() if isinstance(word, kind)), "function")


def _as_written(value: Any, kind: Type) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(_as_written(item, kind.item) for item in value) + "]"
    if value is None:
        return "missing"
    return f'"{value}"' if kind.required == TEXT else str(value)


def entry_of(word: Word) -> Entry:
    sentences = [_(word.help)]
    if isinstance(word, words.Setting):
        if word.default is REQUIRED:
            sentences.append(_("The rules must give it."))
        elif callable(word.default):
            pass  # Its help says what it does.
        elif word.default is not None or word.type.name == "optional":
            default = _as_written(word.default, word.type)
            sentences.append(_("Default: {value}.").format(value=default))
        if word.fixed:
            sentences.append(_("It cannot change during a match."))
    elif isinstance(word, words.MoveKind):
        sentences.append(_("Typed as: {usage}").format(usage=_(word.usage)))
    parts = [entry_of(field)._replace(group="field") for field in getattr(word, "fields", ())]
    if isinstance(word, words.Choices):
        parts = [Entry("option", name, name, pt, "") for name, pt in word.options.items()]
    signature = word.signature.replace("|", ", ")
    return Entry(_group(word), word.name, signature, word.pt, " ".join(sentences), parts)


def _keywords() -> list[Entry]:
    entries = []
    for terminal in sorted(KEYWORDS.keys() - {"LANGUAGE"}, key=KEYWORDS.__getitem__):
        english, portuguese = (spellings(terminal, language) for language in ("en", "pt"))
        entries.append(Entry("keyword", english[0], ", ".join(english), ", ".join(portuguese), ""))
    return entries


def topics() -> dict[str, Topic]:
    """The language's own topics, then those of the installed plugins."""
    about = _("The words of the language. Any file may use either spelling.")
    found = {"keywords": Topic("keywords", about, _keywords())}
    declared: list[tuple[str, str, Sequence[Word]]] = [
        ("functions", N_("What all rules have. In a signature, any is any one type."), BUILTINS),
        ("matches", N_("What the rules of every game have."), match.VOCABULARY),
        ("leagues", N_("What the rules of every league have."), league.VOCABULARY),
    ]
    parts = [part for plugin in registry.plugins() for part in (plugin.game, plugin.validator)]
    declared += [(part.name, part.help, part.vocabulary) for part in parts if part]
    for name, help_text, vocabulary in declared:
        # A plugin's game and its validator may share a name.
        topic = found.setdefault(name, Topic(name, _(help_text), []))
        topic.entries.extend(map(entry_of, vocabulary))
    return found


def as_json(entry: Entry) -> dict[str, Any]:
    return entry._asdict() | {"parts": [as_json(part) for part in entry.parts]}


def _row(entry: Entry, margin: str = "") -> str:
    options = [part for part in entry.parts if part.group == "option"]
    listed = ", ".join(f"`{o.name}`" + (f" (`{o.pt}`)" if o.pt else "") for o in options)
    meaning = entry.help.replace("<", "&lt;").replace("*", "\\*")
    cells = [f"{margin}`{entry.signature}`", entry.pt and f"`{entry.pt}`"]
    if entry.group != "keyword":
        cells.append(f"{meaning} {listed}".strip())
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def as_markdown(chosen: Sequence[Topic]) -> str:
    lines = [
        "# " + _("Vocabulary"),
        "",
        _("Made by `regimento vocabulary --markdown`. Rows marked ↳ are fields of the word above."),
        "",
        " · ".join(f"[{topic.name}](#{topic.name})" for topic in chosen),
    ]
    for topic in chosen:
        lines += ["", f"## {topic.name}", "", topic.help]
        for heading, entries in topic.groups():
            columns = [_("English"), _("Portuguese"), _("Meaning")]
            columns = columns[:2] if entries[0].group == "keyword" else columns
            lines += ["", f"### {heading}", "", f"| {' | '.join(columns)} |"]
            lines.append("|---" * len(columns) + "|")
            for entry in entries:
                lines.append(_row(entry))
                lines += [_row(part, "↳ ") for part in entry.parts if part.group == "field"]
    return "\n".join(lines)
