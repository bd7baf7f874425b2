"""`regimento league fixtures`, `cross-table`, `bracket` and `calendar`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from regimento.app.actors import SECRETARY
from regimento.cli.common import AsJson, say, show_json, width, wrapped
from regimento.cli.league_options import DEFAULT_FILE, LeagueFile, Season, club_in
from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _
from regimento.support.writing import create

if TYPE_CHECKING:
    from regimento.app.league.club import Club
    from regimento.app.league.schedule.whole import Schedule

Whose = Annotated[str | None, typer.Argument(help=N_("Only this member's games."))]


def _schedule(club: "Club", season: int | None) -> "Schedule":
    from regimento.app.league.schedule.whole import schedule

    found = schedule(club, SECRETARY, season)
    if not (found.games or found.bracket):
        raise RegimentoError(_("this league has no fixtures"))
    return found


def _known(club: "Club", member: str | None) -> str | None:
    return member and club.replay(SECRETARY).present().names.known(member)


def fixtures(
    member: Whose = None,
    number: Annotated[
        int | None, typer.Option("--round", metavar="N", help=N_("Only this round."))
    ] = None,
    played: Annotated[bool, typer.Option("--all", help=N_("Those that were played too."))] = False,
    season: Season = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.cli.schedule_drawing import game_lines

    club = club_in(league)
    found = _schedule(club, season)
    games = found.of(_known(club, member))
    if number is not None:
        if number not in found.by_round:
            raise RegimentoError(_("round {number} has not been paired").format(number=number))
        games = [game for game in games if game.round == number]
    elif not played:
        under_way = {game.round for game in found.games if game.is_open and game.round}
        games = [game for game in games if game.is_open or game.round in under_way]
    if as_json:
        show_json([game.as_json() for game in games])
    elif games:
        say("\n".join(game_lines(games, width())))
    else:
        say(_("No game is waiting to be played. --all lists those that were."))


def cross_table(
    season: Season = None, league: LeagueFile = DEFAULT_FILE, as_json: AsJson = False
) -> None:
    from regimento.cli.schedule_drawing import cross_table_lines

    tables = _schedule(club_in(league), season).cross_tables
    if not tables:
        raise RegimentoError(_("these games make no cross-table"))
    if as_json:
        show_json([table.as_json() for table in tables])
        return
    for table in tables:
        say("\n".join(cross_table_lines(table, width())))
    say(wrapped(max((table.legend for table in tables), key=len)))


def bracket(
    season: Season = None, league: LeagueFile = DEFAULT_FILE, as_json: AsJson = False
) -> None:
    from regimento.cli.schedule_drawing import bracket_lines

    found = _schedule(club_in(league), season).bracket
    if found is None:
        raise RegimentoError(_("this league has no bracket"))
    if as_json:
        show_json([tie.as_json() for tie in found.ties.values()])
    else:
        say("\n".join(bracket_lines(found, width())).rstrip())


def calendar(
    member: Whose = None,
    to: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=N_("Write to this new file.")),
    ] = None,
    season: Season = None,
    league: LeagueFile = DEFAULT_FILE,
) -> None:
    from regimento.app.league.schedule import calendars

    club = club_in(league)
    member = _known(club, member)
    if not _schedule(club, season).of(member):
        raise RegimentoError(_("there is no game to put in a calendar"))
    data = calendars.calendar(club, SECRETARY, member, season)
    if to is None:
        sys.stdout.buffer.write(data)
    else:
        create(to, data)
