"""Reads a question such as `Ana above Bia`, `Ana wins`, `Champion` or `match 12`, and answers it.

The words may come in any order. Each run of them must be a name that the league knows: of a member,
a table, a column, a title or an event. Little words such as "is" and "above" are passed over.
"""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, groupby, product

from regimento.core.language.reasons import Reason
from regimento.core.language.typed import TableRules, Tenure
from regimento.core.language.types import MEMBER
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.provenance import Provenance
from regimento.core.league.fold.replay import Replay
from regimento.core.league.fold.titles import Titles, holdings
from regimento.core.league.season_names import season_named
from regimento.core.league.standings.differences import table_if_any
from regimento.core.league.standings.tables import (
    TITLES,
    Line,
    Standings,
    find_table,
    means_titles,
    spellings,
    table_keys,
    usual_day,
)
from regimento.core.league.standings.why import Explainer
from regimento.core.league.store.entries import RecordedEvent
from regimento.core.league.store.history import History, texts_in
from regimento.core.rules import Rules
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
class _Question:
    members: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)  # that are named by a text, and not a member
    groups: list[str] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    events: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    season: int | None = None


def _unclear(cause: str) -> RegimentoError:
    forms = _(
        "Ask, for example: why Ana | why Ana above Bia | why Ana COLUMN | why TITLE | "
        "why EVENT 12 | why entry 57"
    )
    return RegimentoError(f"{cause}\n{forms}")


def _labels(fold: Fold) -> dict[str, tuple[str, str]]:
    """The names that come from the data: those of groups, and of rows that are not members."""
    known: dict[str, tuple[str, str]] = {}
    for key, declared in fold.rules.program.tables.items():
        named_by_text = declared.entrant.name in ("text", "choice", "thing")
        if (named_by_text or declared.group_column is not None) and (
            table := table_if_any(fold, key)
        ):
            rows = (line.entrant for line in table.lines if named_by_text)
            known |= {word_key(name): ("rows", name) for name in rows}
            groups = filter(None, map(table.group_of, table.lines))
            known |= {word_key(name): ("groups", name) for name in groups}
    return known


def _meanings(fold: Fold) -> dict[str, tuple[str, str]]:
    """What each word means. Where two things share one, the later here wins."""
    rules = fold.rules
    program = rules.program
    known: dict[str, tuple[str, str]] = {}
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


def _parse(fold: Fold, text: str, labels: dict[str, tuple[str, str]]) -> _Question:
    """With no row named, words such as `latest match` are read again, and not as a column."""
    known = labels | _meanings(fold)
    question = _read(fold, text, known)
    if question.columns and question == _Question(columns=question.columns):
        with suppress(RegimentoError):
            return _read(fold, text, {w: m for w, m in known.items() if m[0] != "columns"})
    return question


def _read(fold: Fold, text: str, known: dict[str, tuple[str, str]]) -> _Question:
    question = _Question()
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
    return _unclear(cause.format(word=quoted(word), suggestion=quoted(close)))


def answer(
    replay: Replay,
    text: str,
    table: str | None = None,
    on: datetime.date | None = None,
    season: int | None = None,
) -> list[Reason]:
    fold = replay.expecting(Provenance, Titles).trial()
    labels = _labels(replay.fold(on, season) if on or season else fold)
    question = _parse(fold, text, labels)
    about_rows = question.members or question.tables or question.titles or question.groups
    if (question.events and question.numbers) or (
        not about_rows and (question.events or question.numbers)
    ):
        return _entries(replay, _entry_numbers(replay.history, question, on))
    if question.members or question.titles:
        season = next((year for year in question.numbers if 1000 <= year <= 9998), season)
    season = question.season or season
    about_titles = question.titles or TITLES in question.tables
    if on is None and season is None:
        on = usual_day(replay, TITLES if about_titles else _table(fold.rules, question, table))
    if about_titles:
        return _titles(replay, question, on, season)
    explainer = Explainer.of(replay, on, season, titles=False)
    rules = explainer.fold.rules
    key = _table(rules, question, table)
    if key not in rules.program.tables:
        return _titles(replay, question, on, season)
    shown = explainer.table(key)
    names = [column.name for column in rules.program.tables[key].columns]
    lines = _in_groups(shown, question)
    named = [*question.members, *question.rows]
    places = question.numbers or ([1] if question.tables or question.groups else [])
    if not 1 <= len(set(named or places)) <= 2:
        raise _unclear(_("name one or two members, a title or an event"))
    found = [_lines_of(rules.program.tables[key], lines, name) for name in dict.fromkeys(named)]
    if absent := [name for name, own in zip(dict.fromkeys(named), found, strict=True) if not own]:
        return [explainer.absent(key, absent[0], question.groups)]
    found = found or [_numbered_rows(lines, shown, place) for place in dict.fromkeys(places)]
    if missing := [name for name in question.columns if name not in names]:
        message = _("the table {table} has no column {column}")
        raise RegimentoError(message.format(table=rules.spell(key), column=rules.spell(missing[0])))
    if question.columns:
        return [
            explainer.cell(key, line.subject, names.index(name))
            for line in chain(*found)
            for name in question.columns
        ]
    pairs = [
        (one.subject, other.subject)
        for one, other in (product(*found) if len(found) == 2 else ())
        if one != other and shown.group_of(one) == shown.group_of(other)
    ]
    if pairs and len(pairs) <= len(shown.sections()):
        return [explainer.above(key, *pair) for pair in pairs]
    subjects = dict.fromkeys(line.subject for line in chain(*found))
    return [explainer.rank(key, subject) for subject in subjects]


def _in_groups(table: Standings, question: _Question) -> list[Line]:
    """The rows of the groups asked about, or all. In “group 2”, the words are taken as one."""
    if table.group_column is None:
        return table.lines
    column = table.columns[table.group_column].name
    if column in question.columns or question.members:
        labels = set(map(table.group_of, table.lines))
        numbered = [number for number in question.numbers if str(number) in labels]
        question.groups += map(str, numbered)
        question.numbers = [number for number in question.numbers if number not in numbered]
    if not question.groups:
        return table.lines
    question.columns = [name for name in question.columns if name != column]
    return [line for line in table.lines if table.group_of(line) in question.groups]


def _lines_of(table: TableRules, lines: Sequence[Line], name: str) -> list[Line]:
    """A name's own rows. In a table of records or pairs, those that mention it."""
    own = [line for line in lines if line.entrant == name]
    if own or table.entrant == MEMBER:
        return own
    return [line for line in lines if name in texts_in((line.subject, line.values))]


def _table(rules: Rules, question: _Question, named: str | None) -> str:
    """The one named, or else the main table, or else the first with the column asked about."""
    declared = rules.program.tables
    columns = {key: {column.name for column in table.columns} for key, table in declared.items()}
    # A word such as `matches` can be both a table and a column.
    for word in question.tables[:] if question.members else ():
        is_column = any(word in names for names in columns.values())
        if is_column and (word not in declared or declared[word].entrant != MEMBER):
            question.tables.remove(word)
            question.columns.append(word)
    if named or question.tables:
        return find_table(rules, named or question.tables[0])
    keys = [find_table(rules, None), *table_keys(rules)]
    if question.groups:
        keys = [k for k in keys if k in declared and declared[k].group_column is not None] or keys
    elif question.rows:
        keys = [k for k in keys if k in declared and declared[k].entrant != MEMBER] or keys
    return next((key for key in keys if columns.get(key, set()) >= {*question.columns}), keys[0])


def _numbered_rows(lines: Sequence[Line], table: Standings, place: int) -> list[Line]:
    """The row at that place in each group."""
    groups = [list(together) for _group, together in groupby(lines, table.group_of)]
    if not (found := [each[place - 1] for each in groups if 1 <= place <= len(each)]):
        raise RegimentoError(_("that table has no such row"))
    return found


def _entry_numbers(history: History, question: _Question, on: datetime.date | None) -> list[int]:
    """A number alone is an entry of the log, and `match 12` is the twelfth match in date order.

    With no number, they are the events of that kind on the day given, or else the latest one.
    """
    if not question.events:
        return question.numbers
    name = question.events[0]
    alike = [entry for entry in history.events() if entry.content.name == name]
    places = question.numbers or [len(alike)]
    if on and not question.numbers:
        places = [place for place, each in enumerate(alike, 1) if each.content.date == on] or [0]
    if not all(1 <= place <= len(alike) for place in places):
        message = _("there is no such {event}; the league has {count} in all")
        cause = message.format(event=name, count=len(alike))
        if places[0] in (entry.number for entry in alike):
            hint = _("For entry {number} of the log, ask: why entry {number}")
            cause += "\n" + hint.format(number=places[0])
        raise RegimentoError(cause)
    return [alike[place - 1].number for place in places]


def _entries(replay: Replay, numbers: list[int]) -> list[Reason]:
    history = replay.history
    entries = list(map(history.entry, numbers))
    explainer = Explainer.of_entries(replay, numbers)
    reasons = []
    for number, content, _recorded, _hash in entries:
        if undo := history.undone.get(number):
            text = _("entry {number} was undone: {reason}")
            text = text.format(number=number, reason=undo.content.reason)
            reasons.append(Reason(text, entries=[undo.number]))
        elif isinstance(content, RecordedEvent):
            reasons.append(explainer.entry(number))
        else:
            text = _("entry {number} is not an event").format(number=number)
            reasons.append(Reason(text, entries=[number]))
    return reasons


def _titles(
    replay: Replay, question: _Question, on: datetime.date | None, season: int | None
) -> list[Reason]:
    explainer = Explainer.of(replay, on, season)
    fold, who = explainer.fold, next(iter(question.members), None)
    held = [
        holding
        for holding in holdings(fold)
        if holding.key in (question.titles or [holding.key]) and who in (None, holding.player)
    ]
    if not who or season is not None:
        held = [holding for holding in held if holding.season in (None, fold.state.season)]
    reasons = []
    for holding in held:
        title = fold.rules.program.titles.get(holding.key)
        if holding.season not in (None, fold.state.season):
            reasons.append(Explainer.of(replay, season=holding.season).title(holding))
        elif title is None or title.tenure is Tenure.FOR_GOOD:
            reasons.append(Explainer.of(replay, holding.since).title(holding))
        else:
            reasons.append(explainer.title(holding))
    keys = [key for key in question.titles if key in fold.rules.program.titles]
    return reasons or [explainer.no_title(key, who) for key in keys or fold.rules.program.titles]
