"""From the tabs of a workbook, or the one grid of a text file, to rows of unchecked values.

The header is the early row that has the most headings that make sense, so titles do no harm.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from regimento.core.language.reading.dates import is_date, is_time
from regimento.core.league.events import Roster
from regimento.sheets.rows import Cell, Shape, Sheet, Tab
from regimento.sheets.tables.body import BodyReader, hidden_note
from regimento.sheets.tables.columns import Columns
from regimento.sheets.tables.crosstables import find_cross_table
from regimento.sheets.tables.headings import meaning
from regimento.sheets.tables.outcomes import is_number, is_score
from regimento.sheets.tables.planning import plan_for
from regimento.sheets.tables.slots import Slots
from regimento.sheets.tables.table import Table
from regimento.sheets.text_files import HEADER_WITHIN
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import plain, quoted

_TITLES = 3


def read_tabs(file: object, tabs: dict[str, Tab], columns: Columns, roster: Roster) -> Sheet:
    if (wanted := columns.layout.tab) is not None:
        names = [name for name in tabs if plain(name) == plain(wanted)]
    elif columns.layout.shape is Shape.GRID:
        names = [name for name, tab in tabs.items() if find_cross_table(file, tab)]
        names = names or [name for name, tab in tabs.items() if tab.grid]
    else:
        scores = {name: _header(tab, columns)[1] for name, tab in tabs.items() if tab.grid}
        if not scores:
            raise InputError(file, _("the file is empty"))
        names = [name for name, score in scores.items() if score >= min(max(scores.values()), 2)]
    if len(names) == 1:
        return read_tab(file, tabs[names[0]], columns, roster)
    readable = [name for name in names if _can_be_read(file, tabs[name], columns)]
    if len(readable) != 1:
        message = _("choose a tab of this workbook, among: {tabs}")
        raise InputError(file, message.format(tabs=", ".join(map(quoted, names or tabs))))
    sheet = read_tab(file, tabs[readable[0]], columns, roster)
    others = ", ".join(quoted(name) for name in names if name not in readable)
    message = _("the tab {tab} was read, and these were not understood: {tabs}")
    sheet.notes.insert(0, message.format(tab=quoted(readable[0]), tabs=others))
    return sheet


def _can_be_read(file: object, tab: Tab, columns: Columns) -> bool:
    with suppress(InputError):
        return bool(plan_for(_table(file, tab, columns), columns))
    return False


def read_tab(file: object, tab: Tab, columns: Columns, roster: Roster) -> Sheet:
    if not tab.grid:
        raise InputError(file, _("the file is empty"))
    if columns.layout.shape is Shape.GRID:
        return _from_cross_table(file, tab, columns)
    try:
        table = _table(file, tab, columns)
        plan = plan_for(table, columns)
    except InputError:
        if find_cross_table(file, tab):
            raise InputError(file, _("this is a cross-table; choose the layout grid")) from None
        raise
    return BodyReader(table, plan, columns, roster).read()


def _from_cross_table(file: object, tab: Tab, columns: Columns) -> Sheet:
    events = [columns.chosen] if columns.chosen else list(columns.events)
    slots = [each for each in map(Slots, events) if each.takes_results]
    if len(slots) != 1:
        raise columns.undecided([each.event for each in slots] or columns.events, tab.grid[0][0])
    if not (table := find_cross_table(file, tab, is_asked_for=True)):
        raise InputError(file, _("no cross-table was found, with the same names down and across"))
    sheet = table.read(slots[0])
    sheet.notes += hidden_note(tab.hidden.intersection(row.line for row in sheet.rows))
    return sheet


def _header(tab: Tab, columns: Columns) -> tuple[int, int]:
    """The header's place in the grid, and how many of its headings make sense."""
    scores = [0]
    for place, (_line, cells) in enumerate(tab.grid[:HEADER_WITHIN]):
        # Below a header, a row with figures is the table's, even if its teams are Home and Away.
        is_data = max(scores) > 1 and any(is_number(c) or is_date(c) for c in cells if c != "")
        scores[place:] = [0 if is_data else columns.score(cells)]
    best = scores.index(max(scores))
    if any(scores[best + 1 : best + 2]):
        above, below = tab.grid[best][1], tab.grid[best + 1][1]
        said = (meaning(str(cell)) for cell in below if cell != "")
        is_of_headings = all(heading and not heading.side for heading in said)
        if is_of_headings and _under(above, below) != below:
            return best + 1, max(scores)
    # A title may have more of the usual words than the league's own fields below it.
    for place, (_line, cells) in enumerate(tab.grid[best : best + _TITLES], best):
        is_over_rows = len(cells) >= _width(tab, place) > 0
        if is_over_rows and columns.are_an_events(cells):
            return place, max(scores)
        if place > best and any(is_number(c) or is_score(c) for c in cells if not is_time(c)):
            break
    return best, max(scores)


def _width(tab: Tab, place: int) -> int:
    """Of the row below."""
    return sum(cell != "" for _line, cells in tab.grid[place + 1 : place + 2] for cell in cells)


def _table(file: object, tab: Tab, columns: Columns) -> Table:
    start, score = _header(tab, columns)
    line, header = tab.grid[start]
    if columns.is_numbered and score < 2:
        line, header, start = *tab.grid[0], 0
        if any(is_number(cell) or is_date(cell) or is_score(cell) for cell in header):
            return Table(file, line, [""] * len(header), tab.grid, tab)
    elif not score and not columns.layout.shape:
        # Names above figures are a column for each person, which is said further on.
        below = tab.grid[1][1] if len(tab.grid) > 1 else ()
        names = [h for h, c in zip(header, below, strict=False) if len(str(h)) > 1 and is_number(c)]
        if len(names) < 2 or any(map(is_number, header)):
            message = _(
                "no row names the columns; add a header, or map columns to fields; {fields}"
            )
            raise InputError(file, message.format(fields=columns.suggest("")), line)
    # Pasting two sheets together repeats the header.
    body = [row for row in tab.grid[start + 1 :] if row[1] != header]
    return Table(file, line, _under(tab.grid[start - 1][1] if start else (), header), body, tab)


def _under(above: Sequence[Cell], header: Sequence[Cell]) -> Sequence[Cell]:
    """Below Away and Home, the first Team is the away team, and so on for each repeated heading."""
    sides = [c for c in dict.fromkeys(above) if (said := meaning(str(c))) and len(said.side) > 2]
    counts = Counter(cell for cell in header if cell != "")
    turns = {cell: iter(sides) for cell, count in counts.items() if count == len(sides)}
    if len(sides) < 2 or not turns:
        return header
    return [
        f"{next(turns[cell])} {cell}" if cell in turns else cell or ("" if top in sides else top)
        for cell, top in zip_longest(header, above, fillvalue="")
    ]
