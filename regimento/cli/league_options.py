"""Options that the commands on a league share."""

import datetime
import os
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from regimento.app.actors import SECRETARY
from regimento.cli.common import printable
from regimento.cli.warning import warn_at_the_end
from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _, language

if TYPE_CHECKING:
    from regimento.app.league.change import Confirm
    from regimento.app.league.club import Club
    from regimento.core.league.events import DateOrder
    from regimento.core.rules import Rules

DEFAULT_FILE = Path("league.db")


class Order(StrEnum):
    """`DateOrder` again, since importing that would slow every other command."""

    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


LeagueFile = Annotated[
    Path, typer.Option("--league", metavar="FILE", help=N_("The file that holds the league."))
]
Dates = Annotated[Order | None, typer.Option(help=N_("How to read a date such as 03/04/2024."))]
On = Annotated[
    str | None, typer.Option("--on", metavar="DATE", help=N_("As of the end of this day."))
]


def _season(name: str) -> int:
    from regimento.core.league.season_names import season_named

    try:
        return season_named(name)
    except RegimentoError as error:
        raise typer.BadParameter(str(error)) from None


Season = Annotated[
    int | None,
    typer.Option(
        metavar="YEAR", parser=_season, help=N_("As of the end of this season: 2025, or 2025.2.")
    ),
]
ForGame = Annotated[
    bool, typer.Option("--game", help=N_("The rules of the league's game, not its regulation."))
]
Preview = Annotated[
    bool, typer.Option("--preview", help=N_("Show what would happen, and record nothing."))
]


def date_order(order: Order | None) -> "DateOrder | None":
    """For a date that is typed. Someone who reads Portuguese writes the day first."""
    from regimento.core.league.events import DateOrder

    return DateOrder(order) if order else DateOrder.DAY_FIRST if language() == "pt" else None


def day_of(text: str | None, order: Order | None = None) -> datetime.date | None:
    from regimento.core.league.events import day_of as read_day

    return read_day(text, date_order(order))


def moment(on: str | None, season: int | None, order: Order | None) -> datetime.date | None:
    if on is not None and season is not None:
        raise typer.BadParameter(_("give --on or --season, not both"))
    return day_of(on, order)


def club_in(path: str | Path) -> "Club":
    """Whatever the command, it ends by saying which of the league's rules have failed."""
    from regimento.app.league import reading
    from regimento.app.league.club import Club

    def failures() -> list[str]:
        club.journal.wait_seconds = 1  # It is not worth keeping anyone waiting for.
        return reading.warnings(club, SECRETARY)

    club = Club(path)
    warn_at_the_end(failures)
    return club


def load_game(name: str) -> "Rules":
    """A ruleset or, given a league's file, the rules of its game as they stand today."""
    from regimento.core.rules import load

    if os.path.isfile(name) and not name.lower().endswith(".rules"):
        from regimento.app.amendments.editions import edition
        from regimento.app.league.club import is_league_file

        if is_league_file(name):
            return edition(club_in(name), SECRETARY, game=True).rules
    return load(name)


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: str) -> str:
    """The question goes to standard error, which keeps standard output for the answer."""
    typer.echo(printable(f"{question} "), nl=False, err=True)
    if not (line := sys.stdin.readline()):
        raise typer.Abort
    return line.strip()


def _which_was_meant(name: str, close: Sequence[str]) -> str | None:
    from regimento.core.language.reading.cells import read_yes_no

    for known in close:
        question = _("{name} is new. Did you mean {known}? (yes/no)").format(name=name, known=known)
        while (meant := read_yes_no(ask(question))) is None:
            pass
        if meant:
            return known
    return None


def name_checker() -> "Confirm | None":
    """Asks about a doubtful name, if there is someone to ask."""
    return _which_was_meant if at_a_terminal() else None
