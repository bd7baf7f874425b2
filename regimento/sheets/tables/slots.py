"""Where a league's event keeps a result, told from the types and names of its fields."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from regimento.core.language.types import MEMBER, YES_NO, Field
from regimento.core.league.events import BadEvent, DeclaredEvent, spelled
from regimento.core.league.events.declared import NAMES, is_number, is_score
from regimento.sheets.rows import Cell
from regimento.sheets.tables.headings import (
    LEADING,
    LOSER,
    WINNER,
    Heading,
    Holds,
    meaning,
    words_of,
)
from regimento.sheets.tables.outcomes import is_draw, number_in
from regimento.support.i18n import _
from regimento.support.text import quoted


@dataclass
class Result:
    """A match as any sheet may tell it, before it is put in a league's own terms."""

    sides: list[list[str]]
    scores: Sequence[Cell] = ()  # one for each side
    places: Sequence[Cell] = ()
    winners: list[str] | None = None  # empty for a draw

    @property
    def people(self) -> list[str]:
        return [name for side in self.sides for name in side]

    @property
    def is_played(self) -> bool:
        return bool(self.scores or self.places) or self.winners is not None

    def leaders(self) -> list[str]:
        """Those who are named, or else the best placed, or else the one side that scored most."""
        if self.winners is not None:
            return self.winners
        figures = [-each for each in _numbers(self.places)] or _numbers(self.scores)
        best = [side for side, n in zip(self.sides, figures, strict=True) if n == max(figures)]
        is_level = len(best) == len(self.sides) or (len(best) > 1 and not self.places)
        return [] if is_level else [name for side in best for name in side]


def _numbers(cells: Iterable[Cell]) -> list[int | Fraction]:
    found = []
    for cell in cells:
        try:
            number = number_in(cell)
        except ValueError as error:
            raise BadEvent(str(error)) from None
        if number is None:
            message = _("expected {type}, but found {value}")
            raise BadEvent(message.format(type=_("a number"), value=quoted(cell)))
        found.append(number)
    return found


def _meaning(field: Field, sides: tuple[str, ...] = ()) -> Heading:
    return meaning(field.name, sides) or meaning(field.pt, sides) or Heading()


class Slots:
    def __init__(self, event: DeclaredEvent) -> None:
        self.event = event
        named = [field for field in event.fields if field.type in (MEMBER, NAMES)]
        self.winner = self._named(named, WINNER)
        self.loser = self._named(named, LOSER)
        others = [f for f in named if f not in (self.winner, self.loser)]
        pair = [f for f in others if f.needed and (f.type == MEMBER or _meaning(f).side)]
        pair.sort(key=lambda field: _meaning(field).side not in LEADING)
        self.pair = pair if len(pair) == 2 else []
        lists = [field for field in others if field.type == NAMES and field not in self.pair]
        self.players = self._holding(lists, Holds.PEOPLE)
        self.finishers = self._holding(lists, Holds.PLACE)
        self.sides = next((f for f in event.fields if f.type.parts == (NAMES,)), None)
        self.drawn = self._holding([f for f in event.fields if f.type == YES_NO], Holds.DRAW)
        records = [f for f in event.fields if f.type.name == "list" and is_score(f.type.item)]
        self.places = next((f for f in records if self._counts(f, Holds.PLACE)), None)
        self.scores = next((f for f in records if self._counts(f, Holds.SCORE)), None)
        self.pair_scores = self._scores_of(self.pair)
        self.end_scores = self._scores_of([f for f in (self.winner, self.loser) if f])
        choices = (field for field in event.fields if field.type.name == "choice")
        self.verdict = next((field for field in choices if self._options(field)), None)

    @staticmethod
    def _named(fields: list[Field], side: str) -> Field | None:
        return next((field for field in fields if _meaning(field).side == side), None)

    @staticmethod
    def _holding(fields: list[Field], holds: Holds) -> Field | None:
        return next((field for field in fields if _meaning(field).holds is holds), None)

    @staticmethod
    def _counts(records: Field, holds: Holds) -> bool:
        return (_meaning(records.type.item.fields[1]).holds or _meaning(records).holds) is holds

    @staticmethod
    def _key(field: Field) -> str:
        return _meaning(field).side or field.name

    def _scores_of(self, sides: list[Field]) -> list[Field]:
        keys = tuple(map(self._key, sides))
        numbers = {f: _meaning(f, keys) for f in self.event.fields if is_number(f.type)}
        scores = sorted(
            (field for field, said in numbers.items() if said.holds is Holds.SCORE),
            key=lambda field: numbers[field].rank,
        )
        found = [next((f for f in scores if numbers[f].side == key), None) for key in keys]
        return [field for field in found if field] if len(keys) == 2 and all(found) else []

    def _options(self, choice: Field) -> list[str]:
        """Its options for a win of each of the pair, and for a draw, if it has all three."""
        options = {option: words_of(option) for option in choice.type.labels}
        found = [
            [o for o, words in options.items() if words and self._names(words[0], side)]
            for side in self.pair
        ]
        found.append([option for option in options if is_draw(option)])
        return [each[0] for each in found] if list(map(len, found)) == [1, 1, 1] else []

    def _names(self, word: str, side: Field) -> bool:
        return (meaning(word) or Heading(side=word)).side == self._key(side)

    @cached_property
    def results(self) -> list[list[Field]]:
        """The groups of fields that each tell a result."""
        alone = (self.scores, self.places, self.winner, self.finishers, self.verdict, self.drawn)
        groups = [self.pair_scores, *([field] for field in alone if field)]
        return [group for group in groups if group]

    @cached_property
    def headings(self) -> dict[str, Heading]:
        """What the column of each of these fields holds, by the field's name."""
        found: list[tuple[Field | None, Heading]] = [
            (self.players, Heading(Holds.PEOPLE)),
            (self.drawn, Heading(Holds.DRAW)),
            (self.verdict, Heading(Holds.SCORE)),
        ]
        ends = [field for field in (self.winner, self.loser) if field]
        for sides, scores in ((self.pair, self.pair_scores), (ends, self.end_scores)):
            for side in sides:
                holds = Holds.PEOPLE if side.type == NAMES else Holds.PERSON
                found.append((side, Heading(holds, self._key(side))))
            pairs = zip(sides, scores, strict=False)
            found += ((score, Heading(Holds.SCORE, self._key(side), -1)) for side, score in pairs)
        return {field.name: heading for field, heading in found if field}

    @cached_property
    def fields(self) -> set[str]:
        lists = (self.scores, self.places, self.finishers, self.sides)
        return self.headings.keys() | {field.name for field in lists if field}

    @property
    def takes_results(self) -> bool:
        who = (self.pair, self.players, self.sides, self.scores, self.places, self.finishers)
        return bool(self.results) and (any(who) or bool(self.winner and self.loser))

    @property
    def takes_partners(self) -> bool:
        single = [*self.pair, *([] if self.players or not self.winner else [self.winner])]
        return all(field.type == NAMES for field in single)

    @property
    def takes_fixtures(self) -> bool:
        """Whether a match with no result can be told from a draw."""
        if any(field.needed for group in self.results for field in group):
            return False
        return not self.winner or len(self.results) > 1

    def is_told_by(self, words: set[str]) -> bool:
        return any(all(field.name in words for field in group) for group in self.results)

    def values(self, result: Result) -> dict[str, object]:
        """The event's fields, not yet checked."""
        found: dict[str, object] = {}
        if self.pair:
            if len(result.sides) != 2:
                message = _("this match has {count} sides, and {event} takes two")
                raise BadEvent(message.format(count=len(result.sides), event=spelled(self.event)))
            found |= {
                f.name: _who(f, side) for f, side in zip(self.pair, result.sides, strict=True)
            }
        found |= zip((f.name for f in self.pair_scores), result.scores, strict=False)
        for field, figures in ((self.scores, result.scores), (self.places, result.places)):
            if field and figures:
                found[field.name] = _records(field, result.sides, figures)
        if self.finishers and result.places:
            ranked = sorted(zip(_numbers(result.places), result.sides, strict=True))
            if len({place for place, _side in ranked}) < len(ranked):
                raise BadEvent(_("{event} has no way to record a draw").format(event=self.name))
            found[self.finishers.name] = [name for _place, side in ranked for name in side]
        is_told = self.is_told_by(set(found))
        if self.players and (self.players.needed or not is_told):
            found[self.players.name] = result.people
        if self.sides:
            found[self.sides.name] = result.sides
        is_said = result.winners is not None or bool(result.places)
        is_wanted = any(field and field.needed for field in (self.winner, self.verdict))
        if result.is_played and (is_said or is_wanted or not is_told):
            found |= self._outcome(result, is_told)
        return found

    @property
    def name(self) -> str:
        return spelled(self.event)

    def _outcome(self, result: Result, is_told: bool) -> dict[str, object]:
        if not (winners := result.leaders()):
            return self.draw(is_told)
        found: dict[str, object] = {}
        is_winner = [side[0] in winners for side in result.sides]
        if self.winner:
            found[self.winner.name] = _who(self.winner, winners)
        if self.loser:
            found[self.loser.name] = _who(
                self.loser, [p for p in result.people if p not in winners]
            )
        if sorted(is_winner) == [False, True]:
            scores = result.scores if is_winner[0] else result.scores[::-1]
            found |= zip((f.name for f in self.end_scores), scores, strict=False)
            if self.verdict:
                found[self.verdict.name] = self._options(self.verdict)[is_winner.index(True)]
        if not (found or is_told):
            message = _("this row tells who won, but {event} needs the score")
            raise BadEvent(message.format(event=self.name))
        return found

    def draw(self, is_told: bool) -> dict[str, object]:
        """What says so. A score that `is_told` may say it well enough."""
        if self.drawn:
            return {self.drawn.name: True}
        if self.verdict:
            return {self.verdict.name: self._options(self.verdict)[2]}
        if self.winner and self.winner.type == NAMES and not self.loser:
            return {self.winner.name: []}
        if not self.winner.needed if self.winner else is_told:
            return {}
        raise BadEvent(_("{event} has no way to record a draw").format(event=self.name))


def _who(field: Field, names: list[str]) -> object:
    if field.type == NAMES:
        return names
    if len(names) != 1:
        message = _("{field}: expected one name, but found {value}")
        raise BadEvent(message.format(field=spelled(field), value=quoted(", ".join(names))))
    return names[0]


def _records(field: Field, sides: list[list[str]], figures: Sequence[Cell]) -> list[object]:
    who, amount = field.type.item.fields[:2]
    return [
        {who.name: each, amount.name: figure}
        for side, figure in zip(sides, figures, strict=True)
        for each in ([side] if who.type == NAMES else side)
    ]
