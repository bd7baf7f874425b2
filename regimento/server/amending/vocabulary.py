"""The words that an amendment to some rules can use: their own names, and the language's."""

from typing import NamedTuple

from regimento import reference
from regimento.consolidated import as_written
from regimento.core.language.regulation import cite
from regimento.core.rules import Rules
from regimento.support.i18n import _, language

_LONGEST = 160


class Word(NamedTuple):
    name: str  # what a tap puts into the text
    form: str
    meaning: str


def _word(entry: reference.Entry) -> Word:
    in_portuguese = entry.pt.partition(",")[0]
    name = in_portuguese if in_portuguese and language() == "pt" else entry.name
    fields = ", ".join(_word(part).name for part in entry.parts)
    return Word(name, entry.signature, f"{entry.help} {fields}".strip())


def vocabulary(rules: Rules) -> dict[str, list[Word]]:
    """By heading."""
    own = [
        Word(
            rules.spell(node.name.text),
            " ".join(as_written(rules, node).split())[:_LONGEST],
            cite(citation),
        )
        for node, citation in rules.regulation.definitions.values()
    ]
    found = {_("In these rules"): own}
    topics = reference.topics()
    for name in (*(["matches", rules.game.name] if rules.game else ["leagues"]), "functions"):
        for heading, entries in topics[name].groups():
            found.setdefault(heading, []).extend(map(_word, entries))
    return found | {_("Keywords"): list(map(_word, topics["keywords"].entries))}
