"""A season's schedule, with as much of it as its reader may see."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regimento.app.actors import Actor, Role
from regimento.app.league.club import Club
from regimento.app.league.publicity import Sight, look
from regimento.app.league.rounds import (
    Round,
    Tie,
    Tournament,
    chess_points,
    has_rounds,
    tournament_in,
)
from regimento.app.league.schedule import brackets, cross_tables
from regimento.app.league.schedule.brackets import Bracket
from regimento.app.league.schedule.cross_tables import CrossTable, Entrant
from regimento.app.league.schedule.games import EventGames, Game, games_of, meetings
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.replay import Replay
from regimento.core.league.standings.differences import table_if_any
from regimento.core.league.standings.tables import Standings, main_table
from regimento.support.grouping import grouped
from regimento.support.i18n import _, language
from regimento.support.text import plain


class Schedule(NamedTuple):
    title: str  # of the league
    season: int
    today: datetime.date
    entrants: list[Entrant]
    rounds: list[Round]  # none, in a league whose fixtures are events
    games: list[Game]
    cross_tables: list[CrossTable]
    bracket: Bracket | None

    def of(self, member: str | None) -> list[Game]:
        return [game for game in self.games if member is None or member in game.players]

    @property
    def by_round(self) -> dict[int, list[Game]]:
        together = grouped(self.games, lambda game: game.round)
        return {own[0].round: own for own in together if own[0].round}

    @property
    def current_round(self) -> int | None:
        """The first that still has a game to be played, or else the last."""
        last = self.rounds[-1].number if self.rounds else None
        return next((game.round for game in self.games if game.is_open), last)

    @property
    def most_seats(self) -> int:
        """The entrants at the fullest board. A pair is one."""
        entered = {entrant.player for entrant in self.entrants}
        return max([2, *(len(entered.intersection(game.players)) for game in self.games)])

    def next_for(self, member: str) -> list[Game]:
        """Their next game, after any bye of this round or the latest fixture that is overdue."""
        own, now = self.of(member), self.current_round
        coming = [game for game in own if game.is_open]
        if self.rounds:
            is_under_way = any(game.is_open for game in self.games)
            return [g for g in own if g.is_bye and g.round == now and is_under_way] + coming[:1]
        late = [game for game in coming if game.date < self.today]
        return late[-1:] + coming[len(late) :][:1]


def schedule(club: Club, actor: Actor, season: int | None = None) -> Schedule:
    key = ("schedule", actor.role is Role.STRANGER, season, language())
    return club.memo().get(key, lambda: schedule_in(*look(club, actor), season))


def _shows_rounds(fold: Fold, sight: Sight) -> bool:
    hidden = sight.hidden(fold.rules)
    return has_rounds(fold) and hidden.tables.isdisjoint(("pairings", "bracket"))


def _bracket_tables(fold: Fold, sight: Sight) -> Iterator[str]:
    for key, table in fold.rules.program.tables.items():
        names = {column.name for column in table.columns}
        if names.issuperset(brackets.COLUMNS) and key not in sight.hidden(fold.rules).tables:
            yield key


def has_schedule(replay: Replay, fold: Fold, sight: Sight) -> bool:
    """It is quick. The fold must have run the whole history."""
    if has_rounds(fold):
        return _shows_rounds(fold, sight)
    return bool(meetings(fold, replay.history, sight)) or any(_bracket_tables(fold, sight))


def schedule_in(replay: Replay, sight: Sight, season: int | None = None) -> Schedule:
    """By default, of the tournament that is under way or the season of the next fixture.

    The latter also has whatever is still to be played in any other season.
    """
    fold, tournament = replay.present(), Tournament([], [])
    title, games, left = fold.rules.title, list[Game](), list[Game]()
    if not has_rounds(fold):
        events = EventGames(replay.history, fold, sight)
        if season is None and (season := events.usual_season()) is not None:
            left = events.left_from_other_seasons(season)
        games = [] if season is None else list(events.of(season))
    if season is not None and season != fold.state.season:
        fold = replay.as_amended().fold(None, season)
    if _shows_rounds(fold, sight):
        tournament = tournament_in(replay.history, fold)
        games = games_of(tournament)
    ties = tournament.ties or _ties_of_a_table(fold, sight)
    legs = _legs(ties, games)
    knockout = {game.key for own in legs.values() for game in own}
    others = [game for game in games if game.key not in knockout]
    standings = _table(fold, sight, main_table(fold.rules))
    return Schedule(
        title,
        fold.state.season,
        replay.today,
        _entrants(standings) if standings else [],
        tournament.rounds,
        sorted(games + left, key=lambda game: game.date) if left else games,
        _cross_tables(fold, _table(fold, sight, "groups") or standings, others),
        brackets.drawn(ties, legs) if games or (standings and len(standings.lines) > 1) else None,
    )


def _table(fold: Fold, sight: Sight, key: str) -> Standings | None:
    if key not in fold.rules.program.tables or key in sight.hidden(fold.rules).tables:
        return None
    table = table_if_any(fold, key)
    return sight.table(table) if table else None


def _ties_of_a_table(fold: Fold, sight: Sight) -> list[Tie]:
    for key in _bracket_tables(fold, sight):
        if table := _table(fold, sight, key):
            return brackets.ties_in_table(table)
    return []


def _legs(ties: Sequence[Tie], games: Sequence[Game]) -> dict[int, list[Game]]:
    boards = {(game.round, game.board): game for game in games if game.round}
    if boards:
        return {tie.number: [boards[p] for p in tie.boards if p in boards] for tie in ties}

    def between(tie: Tie) -> list[Game]:
        names = {slot.name for slot in tie.slots}
        met = [game for game in games if set(game.names) == names]
        return [game for game in met if game.stage == tie.stage] or [
            game for game in met[-1:] if tie.winner and not game.stage
        ]

    return {tie.number: between(tie) for tie in ties}


def _entrants(table: Standings) -> list[Entrant]:
    names, found = [column.name for column in table.columns], []
    for line in table.lines:
        if isinstance(player := line.entrant, str):
            texts = dict(zip(names, table.texts(line), strict=True))
            found.append(Entrant(texts.get("player") or player, player, texts.get("points", "")))
    return found


def _cross_tables(fold: Fold, table: Standings | None, games: list[Game]) -> list[CrossTable]:
    if not games:
        return []
    is_of_two = all(len(game.sides) <= 2 for game in games)
    if table and table.group_column is not None and is_of_two:
        groups = [
            (each.heading.removeprefix(f"{table.heading}: "), _entrants(each))
            for each in table.sections()
        ]
        groups = [each for each in groups if 1 < len(each[1]) <= cross_tables.WIDEST_GRID]
        return [cross_tables.grid(heading, own, games) for heading, own in groups]
    entrants = _entrants(table) if table else []
    listed = {entrant.player for entrant in entrants}
    unlisted = {s[0]: n for g in games for s, n in zip(g.sides, g.names, strict=True)}
    entrants += [Entrant(unlisted[p], p) for p in sorted(unlisted.keys() - listed, key=plain)]
    fits = is_of_two and len(entrants) <= cross_tables.WIDEST_GRID
    chess = chess_points(fold)
    if has_rounds(fold):
        if not fits or "set_boards" not in fold.rules.program.settings:
            return [cross_tables.wall_chart(_("Round by round"), entrants, games, chess)]
    elif not fits or any(len(game.players) > 2 for game in games):
        return []
    whole = cross_tables.grid(_("Cross-table"), entrants, games)
    return [whole._replace(is_chess=chess is not None)]
