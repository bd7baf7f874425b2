"""Reporting a scheduled game with one tap, or with its score.

What is offered is found by trying each answer on the rules. It is then an ordinary report.
"""

from collections.abc import Sequence
from typing import NamedTuple

from regimento.app.actors import Actor, NotPermitted, Role
from regimento.app.league import previews, reports
from regimento.app.league.club import Club
from regimento.app.league.permissions import is_open_to_members
from regimento.app.league.rounds import open_boards
from regimento.app.league.schedule.games import Game, Shape
from regimento.app.league.schedule.whole import schedule
from regimento.core.language.types import MEMBER
from regimento.core.league.events import DeclaredEvent, cell_text
from regimento.core.league.fold.fold import Fold
from regimento.core.league.standings.differences import table_if_any
from regimento.core.league.state import NewSeasonFirst
from regimento.core.league.store.entries import RecordedEvent
from regimento.support.errors import OutOfDate, RegimentoError, Unknown
from regimento.support.i18n import _
from regimento.support.jsontypes import Json, JsonObject

_MATCH = "match"


class Ways(NamedTuple):
    by_winner: bool = False
    by_draw: bool = False
    by_score: bool = False


class Offer(NamedTuple):
    game: Game
    event: str | None = None  # unless this reader may not enter one
    given: Sequence[tuple[str, str]] = ()  # what the event's whole form may start with
    ways: Ways = Ways()
    report: int | None = None  # one that already waits to be confirmed


class _Answers:
    """A game's result, as the values of the event that records it."""

    def __init__(self, fold: Fold, game: Game, event: DeclaredEvent, planned: JsonObject) -> None:
        self._fold, self._game, self.event, self.planned = fold, game, event, planned
        self._shape, self._fields = Shape.of(event.fields), {f.name for f in event.fields}
        # Games get moved, so the day is today's, unless that is of another season.
        is_apart = fold.season_of(game.date) != fold.season_of(fold.today)
        day = game.date if is_apart and not game.round else fold.today
        self._known: JsonObject = planned | {"event": event.name, "date": day.isoformat()}

    def winner(self, seat: int) -> JsonObject:
        return self._known | {"winners": list(self._game.sides[seat])}

    def draw(self) -> JsonObject:
        return self._known | {"drawn": True}

    def score(self, points: Sequence[str]) -> JsonObject:
        shape, sides = self._shape, self._game.sides
        if len(points) != len(sides) or not all(each.strip() for each in points):
            raise RegimentoError(_("give the score of each side"))
        if shape.figures:
            return self._known | dict(zip(shape.figures[0], points, strict=True))
        if shape.scores is None:
            raise RegimentoError(_("these rules take no score"))
        who, how_much, *_more = shape.scores.type.required.item.fields
        scores: list[Json] = [
            {who.name: side[0] if who.type == MEMBER else list(side), how_much.name: each}
            for side, each in zip(sides, points, strict=True)
        ]
        known = {name: value for name, value in self._known.items() if name != shape.players}
        return known | {shape.scores.name: scores}

    def _after(self, values: JsonObject) -> Fold | None:
        """Nothing if the rules refuse it."""
        fold = self._fold.copy(())
        try:
            fold.state.raise_event(*fold.convert(RecordedEvent.of(fold.events().check(values))))
        except (RegimentoError, NewSeasonFirst):
            return None
        return fold

    def fills_another(self, values: JsonObject) -> bool:
        """The rules choose among the open boards of the same people."""
        game = self._game
        fold = self._after(values) if game.round else None
        return fold is not None and (game.round, game.board) in open_boards(fold)

    def _rankings(self, margin: int) -> list[object]:
        fold = self._after(self.score([str(margin), *("0" for _side in self._game.sides[1:])]))
        if fold is None:
            return []
        ranked = (key for key, table in fold.rules.program.tables.items() if table.ranked)
        return [table and table.lines for table in (table_if_any(fold, key) for key in ranked)]

    def ways(self) -> Ways:
        """The score is needed if its size moves a ranking, or if a tie has several legs."""
        by_score = bool(self._shape.figures or self._shape.scores)
        by_winner = "winners" in self._fields and self._after(self.winner(0)) is not None
        by_draw = "drawn" in self._fields and self._after(self.draw()) is not None
        if by_score and by_winner:
            is_a_leg = bool(self._game.round and self._game.stage and by_draw)
            if is_a_leg or self._rankings(1) != self._rankings(5):
                return Ways(by_score=True)
        return Ways(by_winner, by_draw and by_winner, by_score)


def _answers(club: Club, actor: Actor, game: Game) -> _Answers | None:
    replay = club.replay(actor)
    content = replay.history.as_corrected(replay.history.entry(game.entry)).content
    assert isinstance(content, RecordedEvent)
    fold = replay.trial(max(replay.today, content.date) if game.round else replay.today)
    name, planned = _MATCH, JsonObject({"players": list(game.players)})
    if not game.round:
        name, planned = content.name, fold.events().resolved(content.body, fold.names)
    event = next((each for each in fold.events() if each.name == name), None)
    if event is None or not (actor.role is Role.SECRETARY or is_open_to_members(fold.rules, event)):
        return None
    return _Answers(fold, game, event, planned)


def _waiting(club: Club, actor: Actor, game: Game, event: str) -> int | None:
    events = club.replay(actor).trial().events()
    for each in previews.waiting(club, actor):
        said = each.report.event
        if said.name == event and set(events.members(said.body)) == set(game.players):
            return each.report.number
    return None


def offer(club: Club, actor: Actor, game: Game) -> Offer:
    answers = _answers(club, actor, game) if game.is_open else None
    if answers is None:
        return Offer(game)
    event, planned = answers.event, answers.planned
    given = [
        (f.name, cell_text(f.type, planned[f.name])) for f in event.fields if f.name in planned
    ]
    ways = club.memo().get(("ways", game.key), answers.ways)
    given = [(name, text) for name, text in given if name != "date"]
    return Offer(game, event.name, given, ways, _waiting(club, actor, game, event.name))


def open_game(club: Club, actor: Actor, key: str) -> Game:
    games = schedule(club, actor).games
    game = next((each for each in games if each.key == key), None)
    if game is None:
        raise Unknown(_("there is no such game"))
    if not game.is_open:
        raise OutOfDate(_("this game already has its result"))
    return game


def report(
    club: Club, actor: Actor, key: str, seen: str, answer: str, points: Sequence[str] = ()
) -> reports.Filed:
    """`answer` is the winner's seat from 0, `drawn` or `score`. `seen` is the game's title."""
    game = open_game(club, actor, key)
    if seen != game.title:
        raise OutOfDate(_("this board has been changed; look at it again"))
    answers = _answers(club, actor, game)
    if answers is None:
        raise NotPermitted(_("only the secretary records this"))
    if answer in map(str, range(len(game.sides))):
        values = answers.winner(int(answer))
    else:
        values = answers.draw() if answer == "drawn" else answers.score(points)
    if answers.fills_another(values):
        raise RegimentoError(_("a result of today would go to another game between them"))
    return reports.submit(club, actor, values)
