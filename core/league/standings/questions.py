"""Answers a question: finds the rows, titles or entries that it is about, and explains them."""

import datetime
from collections.abc import Sequence
from itertools import chain, groupby, product

from regimento.core.language.reasons import Reason
from regimento.core.language.typed import TableRules, Tenure
from regimento.core.language.types import MEMBER
from regimento.core.league.fold.provenance import Provenance
from regimento.core.league.fold.replay import Replay
from regimento.core.league.fold.titles import Titles, holdings
from regimento.core.league.standings.days import Moment, moment_of
from regimento.core.league.standings.differences import table_if_any
from regimento.core.league.standings.parsing import Question, labels_in, parse, unclear
from regimento.core.league.standings.tables import (
    TITLES,
    Line,
    Standings,
    find_table,
    table_keys,
)
from regimento.core.league.standings.why import Explainer
from regimento.core.league.store.entries import RecordedEvent
from regimento.core.league.store.history import History, texts_in
from regimento.core.rules import Rules
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

_FEW_ROWS = 5


def answer(
    replay: Replay,
    text: str,
    table: str | None = None,
    on: datetime.date | None = None,
    season: int | None = None,
) -> list[Reason]:
    fold = replay.expecting(Provenance, Titles).trial()
    labels = labels_in(replay.fold(on, season) if on or season else fold)
    question = parse(fold, text, labels)
    about_rows = question.members or question.tables or question.titles or question.groups
    if (question.events and question.numbers) or (
        not about_rows and (question.events or question.numbers)
    ):
        return _entries(
            replay if on else replay.as_amended(), _entry_numbers(replay.history, question, on)
        )
    if question.members or question.titles:
        season = next((year for year in question.numbers if 1000 <= year <= 9998), season)
    season = question.season or season
    about_titles = question.titles or TITLES in question.tables
    key = TITLES
    if on is None and season is None and not about_titles:
        key = _table(replay.until_today().rules, question, table)
    moment = moment_of(replay, key, on, season)
    if about_titles:
        return _titles(moment, question, season)
    explainer = Explainer.of(*moment, titles=False)
    rules = explainer.fold.rules
    key = _table(rules, question, table)
    if key not in rules.program.tables:
        return _titles(moment, question, season)
    reasons = _about_rows(explainer, key, question)
    if table is None and question == Question(members=question.members[:1]):
        reasons += _elsewhere(explainer, key, question.members[0])
    return reasons


def _elsewhere(explainer: Explainer, main: str, member: str) -> list[Reason]:
    """Of someone who is not in the main table, the rows that they do have."""
    declared, found = explainer.fold.rules.program.tables, []
    for key in dict.fromkeys([main, *declared]):
        table = table_if_any(explainer.fold, key)
        if lines := _lines_of(declared[key], table.lines if table else (), member):
            if key == main:
                break
            found += _places(explainer, key, member, lines)
    return found


def _places(explainer: Explainer, key: str, who: str, lines: Sequence[Line]) -> list[Reason]:
    reasons = [explainer.rank(key, line.subject) for line in lines]
    return reasons if len(reasons) <= _FEW_ROWS else [explainer.rows(key, who, reasons)]


def _about_rows(explainer: Explainer, key: str, question: Question) -> list[Reason]:
    rules, shown = explainer.fold.rules, explainer.table(key)
    names = [column.name for column in rules.program.tables[key].columns]
    lines = _in_groups(shown, question)
    named = list(dict.fromkeys([*question.members, *question.rows]))
    places = question.numbers or ([1] if question.tables or question.groups else [])
    if not 1 <= len(set(named or places)) <= 2:
        raise unclear(_("name one or two members, a title or an event"))
    found = [_lines_of(rules.program.tables[key], lines, name) for name in named]
    if absent := [name for name, own in zip(named, found, strict=True) if not own]:
        return [explainer.absent(key, absent[0], [*question.groups, *map(str, question.numbers)])]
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
    if not named:
        return [explainer.rank(key, line.subject) for line in chain(*found)]
    each = zip(named, found, strict=True)
    return [reason for name, own in each for reason in _places(explainer, key, name, own)]


def _in_groups(table: Standings, question: Question) -> list[Line]:
    """The rows of the groups asked about, or all. After a member, a number may be a group's."""
    if table.group_column is None:
        return table.lines
    groups = {*question.groups, *(str(n) for n in question.numbers if question.members)}
    asked = [line for line in table.lines if table.group_of(line) in groups]
    return asked if asked or question.groups else table.lines


def _lines_of(table: TableRules, lines: Sequence[Line], name: str) -> list[Line]:
    """A name's own rows. In a table of records or pairs, those that mention it."""
    own = [line for line in lines if line.entrant == name]
    if own or table.entrant == MEMBER:
        return own
    return [line for line in lines if name in texts_in((line.subject, line.values))]


def _table(rules: Rules, question: Question, named: str | None) -> str:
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


def _entry_numbers(history: History, question: Question, on: datetime.date | None) -> list[int]:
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


def _titles(moment: Moment, question: Question, season: int | None) -> list[Reason]:
    replay, explainer = moment.replay, Explainer.of(*moment)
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
