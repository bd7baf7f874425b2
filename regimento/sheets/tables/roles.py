"""Which columns tell who played and how it ended, where a sheet has the usual headings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from regimento.sheets.rows import Cell
from regimento.sheets.tables.headings import (
    LEADING,
    LOSER,
    NAMES,
    OWN,
    POINTS,
    WINNER,
    Heading,
    Holds,
    meaning,
    words_of,
)
from regimento.sheets.tables.outcomes import (
    is_draw,
    is_figures,
    is_mark,
    is_number,
    is_score,
    is_waiting,
    share_in,
    versus_in,
)
from regimento.sheets.tables.table import Column, Derived
from regimento.support.i18n import _
from regimento.support.text import plain, word_key

_ENDS_IN_A_FIGURE = re.compile(r" \d+$")
_COUNTERS = ("id", "n", "no", "nr", "nº", "wk")
_SET = re.compile(r"(?:set|game|jogo)\d|\d(?:o|st|nd|rd|th)?(?:set|game)")


@dataclass
class Side:
    key: str
    names: list[Column]
    holds: Holds | None = None
    score: Column | None = None
    place: Column | None = None


@dataclass
class Roles:
    sides: list[Side] = field(default_factory=list)
    everyone: Column | None = None  # a list of names, or Azul x Branco
    person: Column | None = None  # in a sheet with a row for each player
    team: Column | None = None  # the same
    match: list[Column] = field(default_factory=list)  # the same
    score: Column | None = None  # of all the sides, or of that row's player
    place: Column | None = None  # the same
    winner: list[Column] = field(default_factory=list)
    drawn: Column | None = None
    venue: Column | None = None  # which says whether the first side was at home
    in_order: bool = False  # the sides stand as they finished
    across: bool = False  # each side is the heading over its score

    @property
    def has_scores(self) -> bool:
        cells = self.everyone.sample if self.everyone else []
        is_inside = any(versus[2] for versus in map(versus_in, cells) if versus)
        return bool(self.score or is_inside or any(side.score for side in self.sides))

    @property
    def has_result(self) -> bool:
        places = self.place or any(side.place for side in self.sides)
        return self.has_scores or bool(places or self.winner or self.in_order)

    @property
    def names(self) -> list[Column]:
        alone = filter(None, (self.everyone, self.person, self.team))
        return [*(column for side in self.sides for column in side.names), *alone]

    @property
    def tells_results(self) -> bool:
        """Whether it has them in some row, and not only their headings."""
        others = (c for c in self.columns if c not in (*self.names, *self.match, self.venue))
        return (
            self.in_order or any(c.sample for c in others) or (self.has_scores and not self.sides)
        )

    def parts(self) -> Iterator[tuple[str, list[Column]]]:
        """What each group of columns gives, in the reader's words."""
        groups: list[tuple[str, list[Column | None]]] = [
            (_("the matches"), [*self.match]),
            (
                _("who played, the best first") if self.in_order else _("who played"),
                [*self.names],
            ),
            (_("the score"), [self.score, *(side.score for side in self.sides)]),
            (_("the places"), [self.place, *(side.place for side in self.sides)]),
            (_("who won"), [*self.winner, self.drawn]),
            (_("who was at home"), [self.venue]),
        ]
        for what, group in groups:
            if columns := [column for column in group if column]:
                yield what, columns

    @property
    def columns(self) -> list[Column]:
        return [column for _what, group in self.parts() for column in group]


def meanings(columns: list[Column], given: Mapping[Column, Heading]) -> dict[Column, Heading]:
    """Any word names a side if one heading has it with a score and another without."""
    short = {column.heading: column for column in columns}
    if "HT" in short and "AT" in short:  # By itself, HT is half-time.
        given = {short["HT"]: Heading(side="home"), short["AT"]: Heading(side="away"), **given}
    scored = set[str]()
    for column in columns:
        words = words_of(column.heading) if not meaning(column.heading) else []
        for word in {*words[:1], *words[-1:]}:
            said = meaning(column.heading, (word,))
            if said and said.holds is Holds.SCORE and said.side == word:
                scored.add(word)
    sides = tuple(sorted(scored | {heading.side for heading in given.values() if heading.side}))
    said_by = {column: meaning(column.heading, sides) for column in columns}
    named = {said.side for said in said_by.values() if said and said.holds is not Holds.SCORE}
    sides = tuple(side for side in sides if side in named or side not in scored)
    found = {column: given.get(column) or meaning(column.heading, sides) for column in columns}
    return {column: heading for column, heading in found.items() if heading}


def find_roles(columns: list[Column], said: Mapping[Column, Heading]) -> Roles | None:
    """None unless the columns tell who played."""
    roles = Roles()
    names = {c: h for c, h in said.items() if _holds_names(c, h)}
    ends = {c: h for c, h in said.items() if h.side in (WINNER, LOSER) and _is_plain(h)}
    others = {c: h for c, h in names.items() if c not in ends}
    alone = [column for column, heading in others.items() if not heading.side]
    roles.sides = _against_opponents(others) or _sides(others)
    if len(roles.sides) < 2:
        roles.sides = _finishers(said)
        roles.in_order = bool(roles.sides)
    if not roles.sides and len(alone) > 1 and len({others[column] for column in alone}) == 1:
        roles.sides = [Side("", [column], others[column].holds) for column in alone]
    if not roles.sides:
        _find_lone_column(roles, columns, said, alone)
    if not (roles.sides or roles.everyone or roles.person):
        ends |= {c: h for c, h in others.items() if h.side == "opponent"}
        roles.sides = _sides({c: h for c, h in ends.items() if c in names})
        if len(roles.sides) != 2 or roles.sides[0].key != WINNER:
            return None
        roles.in_order = True
    else:
        roles.winner = [column for column, heading in ends.items() if heading.side == WINNER]
    roles.drawn = _best(said, Holds.DRAW)
    _find_figures(roles, columns, said)
    if not (roles.drawn or roles.person) and (roles.winner or roles.in_order):
        roles.drawn = _draws(roles, said)
    if len(roles.sides) == 2 and roles.sides[0].key in OWN and roles.sides[1].key == "opponent":
        roles.venue = next((c for c in columns if c not in roles.columns and _is_venue(c)), None)
    return roles


def _against_opponents(names: Mapping[Column, Heading]) -> list[Side]:
    """Player and Opponent, or Player and Partner against Opponent 1 and Opponent 2."""
    theirs = _sides({c: h for c, h in names.items() if h.side == "opponent"})
    ours = {c: h for c, h in names.items() if h.side != "opponent"}
    if not theirs or not ours or any(h.side not in (*OWN, "1", "2") for h in ours.values()):
        return []
    first = next(iter(ours.values()))
    if len(ours) > 1 and any(h.holds is not Holds.PERSON for h in ours.values()):
        return []
    return [Side("", list(ours), first.holds), *theirs]


def _draws(roles: Roles, said: Mapping[Column, Heading]) -> Column | None:
    """A Result that says Draw where no winner is named, or where Winner and Loser must be."""

    def is_drawn(cells: list[Cell]) -> Cell:
        return "yes" if is_draw(cells[0]) and all(map(is_waiting, cells[1:])) else "no"

    for column, heading in said.items():
        if heading.holds is Holds.SCORE and not heading.side and column not in roles.winner:
            cells = {column.raw(cells) for _line, cells in column.body}
            if any(map(is_draw, cells)):
                sources = [column, *roles.winner]
                return Derived(column.index, column.heading, column.body, sources, is_drawn)
    return None


def is_away(cell: Cell) -> bool:
    return plain(str(cell)) in ("away", "a", "fora", "f", "visitante")


def _is_venue(column: Column) -> bool:
    others = {plain(str(cell)) for cell in column.sample if not is_away(cell)}
    is_named = word_key(column.heading) in ("venue", "local", "mando", "ha", "homeaway", "casafora")
    return is_named and others <= {"home", "h", "casa", "c", "mandante", "neutral", "n", "neutro"}


def roles_across(columns: list[Column]) -> Roles | None:
    """Where each person has a column of scores, under a heading that means nothing else."""
    # Two letters are as likely to be someone's initials, and Vitória is a name too.
    said = {c: (meaning(c.heading) if len(c.heading) > 2 else None) or Heading() for c in columns}
    said |= {c: h for c in columns if c.heading.lower() in _COUNTERS and (h := meaning(c.heading))}
    winner = [c for c, h in said.items() if h.side == WINNER and _is_plain(h)]
    winner = [c for c in winner if not (c.is_numeric or c.mostly(is_mark))]
    sides = [
        Side(column.heading, [], score=column)
        for column, heading in said.items()
        if _has_figures(column) and column not in winner and any(map(str.isalpha, column.heading))
        if heading.holds is None or (heading.side and _is_plain(heading))
    ]
    return Roles(sides, winner=winner, across=True) if len(sides) > 1 else None


def _has_figures(column: Column) -> bool:
    """Or what a figure may have turned into, so that its player is not lost."""
    is_mistyped = column.mostly(lambda cell: bool(_ENDS_IN_A_FIGURE.search(str(cell))))
    has_marks = column.mostly(is_mark)
    return any(map(is_number, column.sample)) or has_marks or is_mistyped or column.has_errors


def _is_plain(heading: Heading) -> bool:
    return heading.holds is None or heading.holds in NAMES


def _holds_names(column: Column, heading: Heading) -> bool:
    if not _is_plain(heading) or (heading.holds is None and heading.side.isdecimal()):
        return False
    if not column.sample:
        return column.has_errors
    return not all(is_number(cell) or is_score(cell) for cell in column.sample)


def _sides(names: Mapping[Column, Heading]) -> list[Side]:
    by_key: dict[str, list[Column]] = defaultdict(list)
    for column, heading in names.items():
        if heading.side:
            by_key[heading.side].append(column)
    # Beside Home and Away, a lone Player 1 is something else.
    for kind in (lambda key: len(key) > 2, str.isdecimal, lambda key: len(key) == 1):
        if len(keys := list(filter(kind, by_key))) > 1:
            by_key = {key: by_key[key] for key in keys}
            break
    sides = []
    for key, group in by_key.items():
        # Of a player's name and the club's, the player's is the side.
        people = [column for column in group if names[column].holds is not Holds.TEAM]
        teams = [column for column in group if column not in people]
        bare = [column for column in people if names[column].holds is None]
        chosen = teams if teams and people == bare else people
        if key in ("home", "away"):
            chosen = teams or bare or people
        said = names[chosen[0]]
        sides.append(Side(key, chosen, Holds.PEOPLE if said.is_plural else said.holds))
    if all(side.key.isdecimal() for side in sides):
        return sorted(sides, key=lambda side: int(side.key))
    return sorted(sides, key=lambda side: side.key not in (*LEADING, "a"))


def _finishers(said: Mapping[Column, Heading]) -> list[Side]:
    """Columns such as 1st, 2nd and 3rd. A Winner may stand for the first of them."""
    found = {
        int(heading.side): column
        for column, heading in said.items()
        if heading.holds is Holds.PLACE and heading.side.isdecimal() and not column.is_numeric
    }
    winners = [column for column, h in said.items() if h.side == WINNER and _is_plain(h)]
    if found and len(winners) == 1:
        found.setdefault(1, winners[0])
    # First and Second alone are as likely to be the order of play.
    is_doubtful = len(found) == 2 and all(c.heading.strip().isalpha() for c in found.values())
    if len(found) < 2 or 1 not in found or is_doubtful:
        return []
    return [Side(str(place), [found[place]]) for place in sorted(found)]


def _find_lone_column(
    roles: Roles, columns: list[Column], said: Mapping[Column, Heading], alone: list[Column]
) -> None:
    by_kind = {said[column].holds: column for column in sorted(alone, key=lambda c: -said[c].rank)}
    matches = [column for column, heading in said.items() if heading.holds is Holds.MATCH]
    roles.everyone = by_kind.get(Holds.PEOPLE) or next(
        (column for column in (*matches, *alone) if column.mostly(versus_in)), None
    )
    if not roles.everyone and by_kind:
        roles.person = by_kind.get(Holds.PERSON) or by_kind[Holds.TEAM]
        roles.team = by_kind.get(Holds.TEAM) if Holds.PERSON in by_kind else None
        roles.match = [
            column for column in matches if column.is_filled and not _counts_rows(column)
        ]


def _counts_rows(column: Column) -> bool:
    first = [column.raw(cells) for _line, cells in column.body[:100]]
    return "" not in first and len(set(first)) == len(first) > 1


def _lowest(said: Mapping[Column, Heading], columns: list[Column]) -> list[Column]:
    """Those of the best rank. An empty column counts only if all are."""
    columns = [column for column in columns if column.sample] or columns
    rank = min((said[column].rank for column in columns), default=0)
    return [column for column in columns if said[column].rank == rank]


def _best(said: Mapping[Column, Heading], holds: Holds) -> Column | None:
    """An Order may be that of play, so it is no place."""
    fitting = [c for c, heading in said.items() if heading.holds is holds and not heading.side]
    found = _lowest(said, [c for c in fitting if holds is not Holds.PLACE or said[c].rank < 2])
    return found[0] if len(found) == 1 else None


def _is_several(cell: Cell) -> bool:
    return is_score(cell) or (is_figures(cell) and not str(cell).isdecimal())


def _find_figures(roles: Roles, columns: list[Column], said: Mapping[Column, Heading]) -> None:
    scores = [c for c, h in said.items() if h.holds is Holds.SCORE and not h.side]
    if roles.person:
        numeric = {c: h for c, h in said.items() if c.is_numeric or h.holds is Holds.PLACE}
        roles.score, roles.place = _best(numeric, Holds.SCORE), _best(numeric, Holds.PLACE)
    elif roles.everyone:
        listed = {c: h for c, h in said.items() if c.mostly(_is_several)}
        roles.score, roles.place = _best(listed, Holds.SCORE), _best(listed, Holds.PLACE)
    elif not _find_own_figures(roles, columns, said) and len(roles.sides) == 2:
        whole = _lowest(said, [c for c in scores if not c.sample or any(map(is_score, c.sample))])
        whole = whole or [c for c in _unheaded(roles, columns, said) if c.mostly(is_score)]
        roles.score = whole[0] if len(whole) == 1 else None if whole else _sets(columns)
    if not (roles.winner or roles.in_order):
        words = [c for c in scores if c is not roles.score and c.sample and _is_verdict(c, roles)]
        if roles.has_scores:
            words = [column for column in words if _names_winners(column, roles)]
        roles.winner = words if len(words) == 1 else []


def _names_winners(column: Column, roles: Roles) -> bool:
    names = {cell for each in roles.names for cell in each.sample}
    return any(cell in names for cell in column.sample) and all(
        cell in names or is_draw(cell) for cell in column.sample
    )


def _sets(columns: list[Column]) -> Column | None:
    """Set 1, Set 2 and so on, as one column."""
    sets = [c for c in columns if _SET.fullmatch(word_key(c.heading)) and c.mostly(is_score)]
    if len(sets) < 2:
        return None
    heading = ", ".join(column.heading for column in sets)
    return Derived(sets[0].index, heading, sets[0].body, sets, _joined)


def _joined(cells: list[Cell]) -> Cell:
    return " ".join(str(cell).replace(" ", "") for cell in cells if not is_waiting(cell))


def _is_verdict(column: Column, roles: Roles) -> bool:
    """Whether it says who won in some other way than by figures."""
    if not column.mostly(is_number) or any(map(is_draw, column.sample)):
        return True
    is_result = word_key(column.heading) in ("result", "resultado", "outcome")
    are_sides = {str(cell) for cell in column.sample} <= {"1", "2"}
    return is_result and len(roles.sides) == 2 and (are_sides or all(map(share_in, column.sample)))


def _unheaded(roles: Roles, columns: list[Column], said: Mapping[Column, Heading]) -> list[Column]:
    """Those after the first side whose heading is blank, or is only the x of a score."""
    first = min(column.index for side in roles.sides for column in side.names)
    found, is_near = [], True
    for column in columns:
        if column.index > first:
            if column.heading.lower() in ("", "x", "v", "vs", "-", "×"):
                found += [column] if is_near else []
            else:
                heading = said.get(column, Heading(Holds.ASIDE))
                is_near = _is_plain(heading) or heading.holds is Holds.SCORE
    return found


def _find_own_figures(roles: Roles, columns: list[Column], said: Mapping[Column, Heading]) -> bool:
    """Gives each side its own column of places and of scores, and says if there are scores."""
    taken = roles.columns
    free = {c: h for c, h in said.items() if c not in taken and (c.is_numeric or not c.sample)}
    if all(
        side.key.isdecimal() for side in roles.sides
    ):  # A team's place is the one in its league.
        places = [c for c, h in free.items() if h.holds is Holds.PLACE and not h.rank]
        ranks = [c for c, h in free.items() if h.holds is Holds.PLACE and h.rank == 1]
        places = places or (ranks if _are_of_the_match(ranks) else [])
        for side, column in zip(roles.sides, _one_each(roles, said, places), strict=False):
            side.place = column
    # Figures under Home, beside names under Home Team, are its score.
    scores = [
        column
        for column, heading in free.items()
        if heading.holds is Holds.SCORE
        or (
            column.sample
            and not heading.holds
            and len(heading.side) > 2
            and heading.side not in (WINNER, LOSER)
        )
    ]
    found = _one_each(roles, said, scores)
    is_sure = any(column.sample and said[column].rank < POINTS for column in found)
    if not is_sure and any(h.holds is Holds.SCORE and c.mostly(is_score) for c, h in said.items()):
        return False
    if not any(column.sample for column in found):
        found = _in_their_order(roles, columns, said, [c for c in scores if c.sample]) or found
    for side, column in zip(roles.sides, found, strict=False):
        side.score = column
    return bool(found)


def _are_of_the_match(ranks: list[Column]) -> bool:
    """A Rank may be that of a ladder. If it is the match's, every match has a first."""
    rows = ([str(c.raw(cells)) for c in ranks] for _line, cells in ranks[0].body) if ranks else ()
    possible = {"", *(str(place + 1) for place in range(len(ranks)))}
    return all("1" in row and possible.issuperset(row) for row in rows if any(row))


def _one_each(roles: Roles, said: Mapping[Column, Heading], columns: list[Column]) -> list[Column]:
    """The column that each side's heading names, or none unless every side has just one."""
    keys = [OWN if side.key in OWN else (side.key,) for side in roles.sides]
    found = [_lowest(said, [c for c in columns if said[c].side in each]) for each in keys]
    if not roles.sides[-1].key or any(len(group) != 1 for group in found):
        return []
    ranks = {said[column].rank for [column] in found}
    return [column for [column] in found] if len(ranks) == 1 or min(ranks) < 0 else []


def _in_their_order(
    roles: Roles, columns: list[Column], said: Mapping[Column, Heading], scores: list[Column]
) -> list[Column]:
    """Scores under blank or repeated headings, which stand in the order of the sides."""
    found = _lowest(said, scores)
    keys = {said[column].side for column in found}
    if keys == {"home", "away"} and [side.key for side in roles.sides] in (["1", "2"], ["a", "b"]):
        in_order = sorted(found, key=lambda column: said[column].side != "home")
        return in_order if len(in_order) == len(roles.sides) else []
    # A number may only tell repeated headings apart, as in Gols and Gols.1.
    is_some_sides = "" not in keys and not keys.isdisjoint(side.key for side in roles.sides)
    if is_some_sides or any(len(key) > 2 for key in keys):
        return []
    if len(found) != len(roles.sides):
        found += [column for column in _unheaded(roles, columns, said) if column.is_numeric]
    if len(found) != len(roles.sides):
        return []
    found.sort(key=lambda column: column.index)
    starts = sorted(side.names[0].index for side in roles.sides)
    return [found[starts.index(side.names[0].index)] for side in roles.sides]
