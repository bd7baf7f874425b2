"""Which figure of a new wording stands where a `{value}` stood in the old one.

Sentences get reordered and reworded, so a figure is known by its clause: the words between two
marks of punctuation, or an `and`. Where no clause matches, a value that is no longer told is set
against the figures that nothing else accounts for.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from regimento.core.language.program import Program
from regimento.core.language.typed import VARIES, Expr, Op
from regimento.core.language.types import Type
from regimento.core.language.written import Written, figures_in, folded, options_in
from regimento.grammar import tree
from regimento.grammar.syntax import Place

_GAP = "\ufffc"  # in place of a figure
_TOKEN = re.compile(rf"{_GAP}+|\w+|[,;:.()!?%]")
_BREAKS = {*",;:.()!?", "and", "e"}
_STEM = 5  # letters, so that `point` is `points`
_YEARS = range(1900, 2101)
MOST_FIGURES = 200  # in one wording, since they are compared in pairs


@dataclass(eq=False)
class Mention:
    """One in some prose: typed out, or a value in braces."""

    text: str
    place: Place
    written: Written
    shows: Expr | None = None
    clause: tuple[str, ...] = ()
    position: int = 0  # in its clause
    before_a_plural: bool = False

    @property
    def name(self) -> str | None:
        """That of the `let` which it shows."""
        is_let = self.shows and self.shows.op is Op.CALL and not self.shows.data.parameters
        return self.shows.data.node.name.key if self.shows and is_let else None

    @property
    def neighbours(self) -> set[tuple[int, str]]:
        sides = ((side, self.position + side) for side in (-1, 1))
        return {(side, self.clause[at]) for side, at in sides if 0 <= at < len(self.clause)}

    @property
    def words(self) -> set[str]:
        return {word for word in self.clause if len(word) > 2}


class Misquotation(NamedTuple):
    old: Mention
    new: Mention
    is_certain: bool


def values_of(expr: Expr) -> list[Any]:
    """Those that it can take, or none if the rules alone do not tell."""
    while expr.constant is VARIES and expr.op is Op.CALL and not expr.args:
        expr = expr.data.body
    if expr.constant is not VARIES:
        return [expr.constant]
    if expr.op is not Op.IF:
        return []
    branches = [values_of(branch) for branch in expr.args[1:]]
    return [value for branch in branches for value in branch] if all(branches) else []


def figures_of(lines: Sequence[tree.Prose], program: Program, choices: set[Type]) -> list[Mention]:
    text, found, places = "", [], list[Place]()
    for line in lines:
        for piece in (*line.pieces, " "):
            if not isinstance(piece, str):
                expr = program.figures[piece.place]
                kind = expr.type.required
                name = "percent" if kind.flavour == "percent" else kind.name
                written = Written(len(text), len(text) + 1, tuple(values_of(expr)), name)
                found.append(Mention("{" + piece.text + "}", line.place, written, expr))
            text += piece.replace(_GAP, " ") if isinstance(piece, str) else _GAP
        places += [line.place] * (len(text) - len(places))
    typed = [*figures_in(text), *(w for kind in choices for w in options_in(text, kind, program))]
    found += (Mention(text[each.start : each.end], places[each.start], each) for each in typed)
    found = sorted(found, key=lambda figure: figure.written.start)[:MOST_FIGURES]
    _set_clauses(found, text)
    return found


def _set_clauses(figures: list[Mention], text: str) -> None:
    letters = list(folded(text))
    for start, end in (figure.written[:2] for figure in figures):
        letters[start:end] = _GAP + " " * (end - start - 1)
    starting = {figure.written.start: figure for figure in figures}
    clause: list[str] = []
    inside: list[Mention] = []
    for token in _TOKEN.finditer("".join(letters) + "."):
        if token[0] in _BREAKS:
            for each in inside:
                each.clause = tuple(clause)
            clause, inside = [], []
            continue
        if figure := starting.get(token.start()):
            figure.position = len(clause)
            inside.append(figure)
        elif inside and clause[-1] == _GAP:
            inside[-1].before_a_plural = token[0].endswith("s")
        clause.append(token[0][:_STEM])


def readings(figure: Mention, old: Mention) -> Sequence[Any]:
    """What a figure would mean in the place of an old one. Nothing, if it cannot stand there."""
    new, kinds = figure.written, {figure.written.kind, old.written.kind}
    if new.doubtful and not figure.neighbours & old.neighbours:
        return ()
    if len(kinds) == 1:
        return new.readings
    following = dict(old.neighbours).get(1)
    if old.written.kind == "number" and following and following[:3] in folded(figure.text):
        return new.amounts  # The old prose had the unit in its own words.
    share = new.readings if new.kind == "number" else old.written.readings
    is_share = kinds == {"number", "percent"} and all(each and 0 < each < 1 for each in share)  # type: ignore[operator]
    return new.readings if is_share else ()


def _agrees(figure: Mention, old: Mention, values: Sequence[Any]) -> bool:
    def is_rounding(said: Any, value: Any) -> bool:
        endless = isinstance(value, Fraction) and 10**6 % value.denominator
        return bool(endless) and isinstance(said, Fraction) and abs(said - value) < 0.01

    return any(a == b or is_rounding(a, b) for a in readings(figure, old) for b in values)


def misquotations(
    old: list[Mention], new: list[Mention], values: Mapping[Mention, Sequence[Any]]
) -> Iterator[Misquotation]:
    """Each of the old figures in `values` that a new one replaces with none of those values."""
    fresh = _without(new, [figure for figure in old if figure not in values])
    dropped = _without([figure for figure in values if figure.shows], new)
    dropped += (figure for figure in values if not figure.shows)
    free, untold = _without(fresh, [figure for figure in values if figure.shows]), []
    for figure in values:
        rivals = _in_its_place(figure, fresh) or _in_its_clause(figure, old, free)
        if figure not in dropped:
            rivals = [each for each in _in_its_place(figure, fresh) if each.shows]
        right = [each for each in rivals if _agrees(each, figure, values[figure])]
        if rivals and not right:
            yield Misquotation(figure, rivals[0], True)
        elif not rivals and figure in dropped:
            untold.append(figure)
        free = [each for each in free if each not in (right or rivals)[:1]]
    for figure in list(untold):
        if told := next((each for each in free if _agrees(each, figure, values[figure])), None):
            free.remove(told)
            untold.remove(figure)
    for figure in untold:
        if found := _likeliest(figure, old, new, [each for each in free if not each.name]):
            free.remove(found.new)
            yield found


def _without(figures: Iterable[Mention], others: Iterable[Mention]) -> list[Mention]:
    """Each of the others takes away one figure that is told in the same way."""

    def telling(figure: Mention) -> object:
        if figure.shows:
            return figure.name or figure.text
        return figure.written.readings, dict(figure.neighbours).get(1)

    left, kept = Counter(map(telling, others)), []
    for figure in figures:
        left[telling(figure)] -= 1
        if left[telling(figure)] < 0:
            kept.append(figure)
    return kept


def _in_its_place(figure: Mention, new: list[Mention]) -> list[Mention]:
    where = (figure.clause, figure.position)
    same = (each for each in new if figure.words and (each.clause, each.position) == where)
    return [each for each in same if readings(each, figure)]


def _in_its_clause(figure: Mention, old: list[Mention], new: list[Mention]) -> list[Mention]:
    """In a clause with all the words that set its own apart, those with the likest neighbours."""
    others = (each.words for each in old if each is not figure and not each.written.doubtful)
    telling = figure.words.difference(*others)
    near = [each for each in new if telling and telling <= each.words and _may_be(each, figure)]
    most = max((len(each.neighbours & figure.neighbours) for each in near), default=0)
    return [each for each in near if len(each.neighbours & figure.neighbours) == most]


def _may_be(figure: Mention, old: Mention) -> bool:
    def is_year(values: Iterable[Any]) -> bool:
        return any(isinstance(value, int | Fraction) and value in _YEARS for value in values)

    said = readings(figure, old)
    if figure.written.kind == "number" and is_year(said):
        return is_year(old.written.readings) or bool(figure.neighbours & old.neighbours)
    return bool(said)


def _likeliest(
    figure: Mention, old: list[Mention], new: list[Mention], free: list[Mention]
) -> Misquotation | None:
    """One with a word in common, or else the next, if the two wordings have as many figures."""
    words = figure.words | {part[:_STEM] for part in (figure.name or "").split("_")}

    def likeness(other: Mention) -> int:
        return len(words & other.words) + len(figure.neighbours & other.neighbours)

    def count(figures: list[Mention]) -> int:
        return sum(_may_be(each, figure) for each in figures)

    best = max((each for each in free if _may_be(each, figure)), key=likeness, default=None)
    as_many = count(old) == count(new)
    if not best or not (likeness(best) or as_many):
        return None
    if any(each.shows for each in new) and _is_an_aside(best, figure, old):
        return Misquotation(figure, best, False)
    # “Two pairs” may well retell “4 people”.
    counts_another_thing = best.before_a_plural and not best.neighbours & figure.neighbours
    return Misquotation(figure, best, not counts_another_thing or (as_many and count(old) > 1))


def _is_an_aside(new: Mention, figure: Mention, old: list[Mention]) -> bool:
    """Whether it goes on to speak of something that the old wording never did, as in `5 reais`."""
    following = {word for word in new.clause[new.position + 1 :] if len(word) > 2}
    known = set().union(*(each.words for each in old))
    return bool(following) and following.isdisjoint(known) and new.words.isdisjoint(figure.words)
