"""The result that a row tells, or a few rows together, once the columns' roles are known."""

import re
from collections.abc import Sequence
from datetime import date

from regimento.core.language.reading.cells import read_yes_no
from regimento.core.language.reading.dates import is_time
from regimento.core.league.events import BadEvent, Roster
from regimento.core.league.events.roster import BETWEEN_NAMES, parts
from regimento.core.league.names import name_key
from regimento.sheets.rows import Cell
from regimento.sheets.tables.headings import OWN, WINNER, Holds, meaning, words_of
from regimento.sheets.tables.outcomes import (
    LOST,
    WON,
    has_brackets,
    is_blank,
    is_bye,
    is_draw,
    is_in_sets,
    is_mark,
    is_number,
    is_waiting,
    score_in,
    share_in,
    versus_in,
)
from regimento.sheets.tables.roles import Roles, Side
from regimento.sheets.tables.slots import Result, Slots
from regimento.sheets.tables.table import Column
from regimento.support.i18n import _
from regimento.support.text import plain, quoted

Cells = Sequence[Cell]
_PARTNERS = re.compile(r"[+/&]| (?:e|and) ")
_COUNTER = re.compile(r" \(\d+\)$")
_BETWEEN_FIGURES = re.compile(r"[;|/ ]+|,")
_ORDINAL = re.compile(r"[=T]?(\d+)(?:st|nd|rd|th|[ºª°o.=])?(?: (?:lugar|place))?")


def two_figures(cell: Cell, column: Column, doubts: list[str]) -> Cells:
    """The score in one cell, which is empty for a match still to be played."""
    if is_waiting(cell):
        return ()
    # A match still to be played may have its hour there.
    is_hour = is_time(cell) and (str(cell)[-2:] == "00" or not column.has_colons)
    if not is_hour and (score := score_in(cell)):
        if is_in_sets(cell):
            message = _("the score under {column} was read as the sets that each side won")
            doubts.append(message.format(column=column.label))
        elif has_brackets(cell):
            message = _("what is in brackets under {column} was left out")
            doubts.append(message.format(column=column.label))
        elif is_time(cell) and str(cell).endswith(("15", "30", "45")):
            message = _("{value} under {column} was read as a score. If it is an hour, empty it")
            doubts.append(message.format(value=quoted(cell), column=column.label))
        return score
    message = _("{field}: expected a score, as in 2-1, but found {value}")
    if isinstance(cell, date):
        message = _("{field}: the spreadsheet turned this score into the date {value}; write 2x1")
    raise BadEvent(message.format(field=column.heading or column.label, value=quoted(cell)))


def _is_silent(cell: Cell) -> bool:
    """Where a winner is wanted, X is a draw and V a victory."""
    return is_waiting(cell) and plain(str(cell)) not in ("x", "v")


def _nameless(column: Column) -> BadEvent:
    return BadEvent(_("there is no name under {column}").format(column=column.label))


def _place(cell: Cell) -> Cell:
    return found[1] if (found := _ORDINAL.fullmatch(str(cell))) else cell


def _flags(roles: Roles) -> dict[str, Column]:
    """By side, where each has a column such as Player 1 Win that says yes or no."""
    found = {s.key: c for s in roles.sides for c in roles.winner if s.key in words_of(c.heading)}
    cells = (cell for column in found.values() for cell in column.sample)
    are_flags = all(read_yes_no(cell) is not None or is_mark(cell) for cell in cells)
    return found if are_flags and len(found) == len(roles.sides) > 1 else {}


def _are_shares(roles: Roles) -> bool:
    """Under Winner, 0 and 1 may as well number the sides."""
    if len(roles.sides) != 2 or len(roles.winner) != 1 or roles.across:
        return False
    [column] = roles.winner
    said = meaning(column.heading)
    is_own = roles.sides[0].key in OWN or (said is not None and said.holds is Holds.SCORE)
    return is_own and bool(column.sample) and all(map(share_in, column.sample))


class ResultReader:
    def __init__(self, roles: Roles, slots: Slots, roster: Roster) -> None:
        self._roles, self._slots, self._roster = roles, slots, roster
        cells = [str(c) for side in roles.sides for column in side.names for c in column.sample]
        # Such as a rating, or how many matches the team has played.
        self._has_counters = 2 * sum(bool(_COUNTER.search(cell)) for cell in cells) > len(cells)
        if self._has_counters:
            roster.doubts.append(_("the figure in brackets after each name was left out"))
        is_of_teams = all(side.holds is Holds.TEAM for side in roles.sides)
        joined = sum(bool(_PARTNERS.search(c)) or (is_of_teams and "," in c) for c in cells)
        self._has_partners = 2 * joined > len(cells)
        for cell in cells:
            if not BETWEEN_NAMES.search(cell):
                roster.add(cell)
        marked = roles.columns if roles.across else roles.winner
        words = {plain(str(cell)) for column in marked for cell in column.sample}
        # D is for draw in English, and for derrota in Portuguese.
        self._d_is_loss = bool(words & {"v", "e"})
        self._d_is_draw = not self._d_is_loss and bool(words & {"w", "l", "h", "a"})
        self._flags = _flags(roles)
        self._are_shares = _are_shares(roles)
        if self._are_shares:
            message = _("1 under {column} was read as a win for the first side, and 0 as a loss")
            roster.doubts.append(message.format(column=roles.winner[0].label))

    def read(self, rows: Sequence[Cells]) -> Result:
        person = self._roles.person
        result = self._of_players(person, rows) if person else self._of_row(rows[0])
        if any(map(is_waiting, result.scores)):
            self._drop_scores(result)
        if result.scores and (result.winners is not None or result.places):
            by_score = Result(result.sides, result.scores).leaders()
            if set(by_score) != set(result.leaders()):
                self._roster.doubts.append(
                    _("in some rows the winner does not have the highest score")
                )
        return result

    def _of_row(self, cells: Cells) -> Result:
        roles = self._roles
        result, sides = (
            self._of_list(roles.everyone, cells) if roles.everyone else self._of_sides(cells)
        )
        if any(map(is_bye, result.people)):
            return Result(result.sides)
        is_told = result.scores and not any(map(is_waiting, result.scores))
        heeded = roles.winner if self._slots.winner or not is_told else []
        said = [cell for column in heeded if not _is_silent(cell := column.read(cells))]
        if roles.drawn and read_yes_no(roles.drawn.read(cells)):
            result.winners, result.places = [], ()
        elif said and self._flags:
            marks = [self._flags[side.key].read(cells) for side in sides]
            result.winners = self._marked(marks, [names[0] for names in result.sides], result)
        elif said:
            result.winners = [name for cell in said for name in self._winners(cell, result, sides)]
        if roles.score:
            self._add_score(result, roles.score, cells)
        return result

    def _drop_scores(self, result: Result) -> None:
        """Where some are missing, only a result that is told in another way can do without."""
        is_told = result.winners is not None or result.places
        if not is_told and not all(map(is_waiting, result.scores)):
            raise BadEvent(_("only some of the sides have a score"))
        result.scores = ()

    def _of_sides(self, cells: Cells) -> tuple[Result, list[Side]]:
        roles, names, sides = self._roles, list[list[str]](), list[Side]()
        for side in roles.sides:
            score = side.score.read(cells) if side.score else ""
            if roles.across:
                people = [side.key] if not is_blank(score) else []
            else:
                people = [name for c in side.names for name in self._names(c.read(cells), side)]
            if people:
                names.append(people)
                sides.append(side)
            elif side.names and (
                len(roles.sides) == 2 or not (is_waiting(score) or str(score) == "0")
            ):
                raise _nameless(side.names[0])
        if not names:
            raise BadEvent(_("nobody played in this row"))
        result = Result(names, [side.score.read(cells) for side in sides if side.score])
        if roles.across and all(map(is_mark, marks := result.scores)):
            result.scores = ()
            result.winners = self._marked(marks, result.people, result)
        places = [_place(side.place.read(cells)) for side in sides if side.place]
        result.places = () if all(map(is_waiting, places)) else places
        if roles.in_order and sides and sides[0].key == WINNER:
            if any(map(is_draw, result.people)):
                raise BadEvent(_("this row tells of a draw, but not of who played"))
            result.winners = names[0]
        elif roles.in_order:
            result.places = [side.key for side in sides]
        return result, sides

    def _names(self, cell: Cell, side: Side) -> list[str]:
        text = _COUNTER.sub("", str(cell)) if self._has_counters else str(cell)
        if is_blank(cell) and (text != "NA" or len(self._roles.sides) > 2):
            return []
        if not (self._slots.takes_partners and BETWEEN_NAMES.search(text)):
            return [text]
        roster = self._roster
        known = [name in roster for name in parts(BETWEEN_NAMES, text)]
        if side.holds is Holds.PEOPLE or "+" in text:
            return roster.split(text)
        # Serbia and Montenegro is one team, in a file that has each of the two as well.
        are_known = all(known) and (side.key not in ("home", "away") or " and " not in text)
        if side.holds is not Holds.PERSON and (are_known or self._has_partners):
            names = roster.split(text)
            if len(names) > 1 and not all(known):
                message = _("the names that share a cell under {column} were read as partners")
                roster.doubts += (message.format(column=c.label) for c in side.names)
            return names
        is_likely = self._has_partners or any(known)
        if is_likely and _PARTNERS.search(text) and not roster.is_member(text):
            message = _("{text} was read as one name. If they are partners, put + between them")
            roster.doubts.append(message.format(text=quoted(text)))
        return [text]

    def _of_list(self, column: Column, cells: Cells) -> tuple[Result, list[Side]]:
        cell = column.read(cells)
        for other in self._roles.winner if not self._slots.takes_partners else ():
            self._roster.add(str(other.read(cells)))
        if versus := versus_in(cell):
            names = [self._names(text, Side("", [])) for text in versus[:2]]
            result = Result(names, two_figures(versus[2], column, self._roster.doubts))
        else:
            result = Result([[name] for name in self._roster.split(str(cell))])
        if (place := self._roles.place) and not is_waiting(places := place.read(cells)):
            result.places = [_place(each) for each in _listed(places, place, result)]
        return result, []

    def _add_score(self, result: Result, column: Column, cells: Cells) -> None:
        """One cell does not say whose figure is which, so it gives way to a winner who is named."""
        slots, cell = self._slots, column.read(cells)
        is_needed = any(field.needed for field in (*slots.pair_scores, *slots.end_scores))
        if is_waiting(cell) or (result.winners is not None and slots.winner and not is_needed):
            return
        if result.winners is None and not self._roles.everyone and not score_in(cell):
            sides = self._roles.sides
            if is_draw(cell) or (slots.winner and self._side_named(str(cell), result, sides)):
                result.winners = self._winners(cell, result, sides)
                return
        if self._roles.everyone and not (score_in(cell) and len(result.sides) == 2):
            result.scores = _listed(cell, column, result)
            return
        result.scores = self._in_order(two_figures(cell, column, self._roster.doubts), column)
        by_score = Result(result.sides, result.scores).leaders() if result.winners else []
        if by_score and by_score != result.winners:
            message = _("the score {value} is not in favour of the winner; write it in their order")
            raise BadEvent(message.format(value=quoted(cell)))

    def _in_order(self, score: Cells, column: Column) -> Cells:
        """Between Away and Home, a figure is that of the name beside it. Not so in chess."""
        sides = self._roles.sides
        if len(sides) != 2 or sides[0].key == "white":
            return score
        first, second = (side.names[0] for side in sides)
        if second.index < column.index < first.index:
            return score[::-1]
        if second.index < first.index:
            message = _("the first figure under {column} was read as that of {side}")
            self._roster.doubts.append(message.format(column=column.label, side=first.label))
        return score

    def _winners(self, cell: Cell, result: Result, sides: list[Side]) -> list[str]:
        text = (share_in(cell) if self._are_shares else None) or str(cell)
        if len(result.sides) == 2 and (score := score_in(text)):
            return Result(result.sides, score).leaders()
        if side := self._side_named(text, result, sides):
            return side
        if (
            is_draw(cell)
            or plain(text) in ("x", "e", "t")
            or (plain(text) == "d" and self._d_is_draw)
        ):
            return []
        found = [self._side_named(name, result, []) or [name] for name in self._roster.split(text)]
        names = list(dict.fromkeys(name for side in found for name in side))
        # A name that did not play may be another spelling, which the league knows.
        strangers = [name for name in names if name not in result.people]
        if (
            not names
            or not all(map(self._roster.is_member, strangers))
            or (strangers and self._slots.loser)
        ):
            raise BadEvent(_("the winner {value} is none of the sides").format(value=quoted(cell)))
        return names

    def _side_named(self, text: str, result: Result, sides: list[Side]) -> list[str] | None:
        """By one of its names, by its heading, or by how it went for the first of two."""
        key, word = name_key(text), plain(text)
        for same in (lambda name: name_key(name) == key, lambda name: plain(name) == word):
            if found := [names for names in result.sides if any(map(same, names))]:
                return found[0]
        keys = [side.key for side in sides]
        said = meaning(re.sub(r" (?:wins?|won|venceu|vence|vencem)$", "", word))
        wanted = {"h": "home", "a": "a" if "a" in keys else "away"}.get(word, said and said.side)
        if wanted and wanted in keys:
            return result.sides[keys.index(wanted)]
        if len(sides) != 2:
            return None
        if word in ("1", "2") and keys == ["home", "away"]:
            return result.sides[int(word) - 1]
        if keys[0] in OWN and word.isalpha() and (has_won := read_yes_no(text)) is not None:
            return result.sides[0 if has_won else 1]
        if word in WON and keys[0] != "white":
            return result.sides[0]
        return result.sides[1] if word in LOST or (word == "d" and self._d_is_loss) else None

    def _of_players(self, person: Column, rows: Sequence[Cells]) -> Result:
        roles = self._roles
        names = [str(person.read(cells)) for cells in rows]
        if any(map(is_blank, names)):
            raise _nameless(person)
        if len(set(map(name_key, names))) < len(names) or len(names) < 2:
            raise BadEvent(_("these rows are not one match; add a column that numbers the matches"))
        teams: dict[object, list[int]] = {}
        for index, cells in enumerate(rows):
            team = roles.team.read(cells) if roles.team else ""
            teams.setdefault(index if is_blank(team) else plain(str(team)), []).append(index)
        result = Result([[names[index] for index in team] for team in teams.values()])

        def by_side(column: Column | None) -> list[Cell]:
            if not column:
                return []
            found = [{column.read(rows[i]) for i in team} - {""} or {""} for team in teams.values()]
            if any(len(figures) > 1 for figures in found):
                message = _("partners have different figures under {column}")
                raise BadEvent(message.format(column=column.label))
            return [figures.pop() for figures in found]

        result.scores, places = by_side(roles.score), list(map(_place, by_side(roles.place)))
        result.places = () if all(map(is_waiting, places)) else places
        for column in roles.winner[:1]:
            result.winners = self._marked([column.read(cells) for cells in rows], names, result)
        return result

    def _marked(self, marks: Cells, names: list[str], result: Result) -> list[str] | None:
        """The winners, where each player's row says yes or no, or names them."""
        winners, is_level = list[str](), False
        for name, mark in zip(names, marks, strict=True):
            word = plain(str(mark))
            if is_draw(mark) or word == "e" or (word == "d" and self._d_is_draw):
                is_level = True
            elif word in WON or read_yes_no(mark):
                winners += self._side_named(name, result, []) or []
            elif not (is_blank(mark) or word in (*LOST, "d") or read_yes_no(mark) is False):
                winners += self._winners(mark, result, [])
        if not (winners or is_level or result.scores or result.places or all(map(is_blank, marks))):
            raise BadEvent(_("nobody is marked as the winner of this match"))
        return list(dict.fromkeys(winners)) if winners or is_level else None


def _listed(cell: Cell, column: Column, result: Result) -> Cells:
    """A figure for each of the names in a list."""
    text = str(cell)
    figures = parts(re.compile(";") if ";" in text else _BETWEEN_FIGURES, text)
    if len(figures) != len(result.sides) or not all(map(is_number, map(_place, figures))):
        message = _("{field}: expected a figure for each of {count} names, but found {value}")
        count = len(result.sides)
        raise BadEvent(message.format(field=column.heading, count=count, value=quoted(cell)))
    return figures
