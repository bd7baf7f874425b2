"""Reads a question such as `Ana above Bia`, `Ana wins`, `Champion` or `match 12`.

The words may come in any order. Each run of them must be a name that the league knows: of a member,
a table, a group, a column, a title or an event. Little words such as "is" are passed over.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from regimento.core.league.fold.fold import Fold
from regimento.core.league.season_names import season_named
from regimento.core.league.standings.differences import table_if_any
from regimento.core.league.standings.tables import (
    TITLES,
    Standings,
    means_titles,
    spellings,
)
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import nearest, quoted, word_key

_LITTLE_WORDS = re.compile(
    "why|is|was|has|does|have|hold|the|in|of|and|not|above|below|over|ahead|behind|vs|rank|title|"
    "table|valid|invalid|count|counted|entry|did|didnt|isnt|it|that|this|last|latest|number|on|so|"
    "than|higher|lower|who|por|que|porque|esta|e|o|a|tem|de|do|da|em|no|na|nao|acima|abaixo|frente|"
    "atras|posicao|titulo|tabela|in?valid[ao]|valid[ao]|registro|valeu|contou|foi|ficou|quem|"
    "ess[ae]|ultim[ao]|numero"
)
_LONGEST_NAME = 8
_LONGEST_QUESTION = 40


@dataclass
class Question:
    members: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)  # that are named by a text, and not a member
    groups: list[str] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    events: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    season: int | None = None


def unclear(cause: str) -> RegimentoError:
    forms = _(
        "Ask, for example: why Ana | why Ana above Bia | why Ana COLUMN | why TITLE | "
        "why EVENT 12 | why entry 57"
    )
    return RegimentoError(f"{cause}\n{forms}")


def labels_in(fold: Fold) -> dict[str, tuple[str, str]]:
    """The names that come from the data: those of groups, and of rows that are not members."""
    known: dict[str, tuple[str, str]] = {}
    for key, declared in fold.rules.program.tables.items():
        named_by_text = declared.entrant.name in ("text", "choice", "thing")
        if (named_by_text or declared.group_column is not None) and (
            table := table_if_any(fold, key)
        ):
            rows = (line.entrant for line in table.lines if named_by_text)
            known |= {word_key(name): ("rows", name) for name in rows}
            known |= _groups_in(table)
    return known


def _groups_in(table: Standings) -> dict[str, tuple[str, str]]:
    """Each alone, and after its column's name, as in “division 2”."""
    if table.group_column is None:
        return {}
    column = table.columns[table.group_column]
    return {
        word_key(f"{before} {group}".strip()): ("groups", group)
        for group in set(map(table.group_of, table.lines))
        for before in ("", column.name, column.heading)
    }


def _meanings(fold: Fold) -> dict[str, tuple[str, str]]:
    """What each word means. Where two things share one, the later here wins."""
    rules = fold.rules
    program = rules.program
    known: dict[str, tuple[str, str]] = {}
    for key, table in program.tables.items():  # Members see headings, and not names.
        headed = [(("columns", each.name), each.heading) for each in table.columns]
        for meaning, heading in [*headed, (("tables", key), table.heading)]:
            known |= {word_key(each.text): meaning for each in heading.strings} if heading else {}
    for event in fold.events():
        known |= {word_key(w): ("events", event.name) for w in (event.name, event.pt) if w}
    columns = [column.name for table in program.tables.values() for column in table.columns]
    for kind, keys in (
        ("columns", columns),
        ("tables", program.tables),
        ("titles", program.titles),
    ):
        known |= {word: (kind, key) for key in keys for word in spellings(rules, key)}
    return known


def parse(fold: Fold, text: str, labels: dict[str, tuple[str, str]]) -> Question:
    """With no row named, words such as `latest match` are read again, and not as a column."""
    known = labels | _meanings(fold)
    question = _read(fold, text, known)
    if question.columns and question == Question(columns=question.columns):
        with suppress(RegimentoError):
            return _read(fold, text, {w: m for w, m in known.items() if m[0] != "columns"})
    return question


def _read(fold: Fold, text: str, known: dict[str, tuple[str, str]]) -> Question:
    question = Question()
    words = text.split()[:_LONGEST_QUESTION]
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            phrase = " ".join(words[:length])
            name = next((n for n in (phrase, phrase.rstrip("?,")) if n in fold.names), None)
            if name:
                question.members.append(fold.names.resolve(name))
            elif (thing := phrase.rstrip("?,")) in fold.names.things and (
                meaning := known.get(word_key(fold.names.things.resolve(thing)))
            ):
                getattr(question, meaning[0]).append(meaning[1])
            elif length == 1 and (number := re.fullmatch(r"#?(\d{1,9})\??", phrase)):
                question.numbers.append(int(number[1]))
            elif re.fullmatch(r"\d{4}[.,]\d{1,5}\??", phrase):
                question.season = season_named(phrase.rstrip("?"))
            elif (meaning := known.get(word_key(phrase))) and not _is_filler(phrase, *meaning):
                getattr(question, meaning[0]).append(meaning[1])
            elif length > 1:
                continue
            elif means_titles(phrase):
                question.tables.append(TITLES)
            elif not _LITTLE_WORDS.fullmatch(word_key(phrase)):
                raise _unknown(fold, phrase, list(known))
            del words[:length]
            break
    return question


def _is_filler(word: str, kind: str, name: str) -> bool:
    """In “a Ana no grupo A”, only the last word is the group."""
    is_label = kind in ("rows", "groups")
    return is_label and word.rstrip("?,") != name and bool(_LITTLE_WORDS.fullmatch(word_key(word)))


def _unknown(fold: Fold, word: str, known: list[str]) -> RegimentoError:
    cause = _("nobody and nothing in this league is called {word}")
    if close := nearest(word[:100], [*fold.names, *known]):
        cause = _("nobody and nothing in this league is called {word}; did you mean {suggestion}?")
    return unclear(cause.format(word=quoted(word), suggestion=quoted(close)))
