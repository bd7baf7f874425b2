"""`regimento league pair`."""

from typing import TYPE_CHECKING, Annotated

import typer

from regimento.app.actors import SECRETARY
from regimento.cli.common import AsJson, say, show_json
from regimento.cli.league_entries import Reason
from regimento.cli.league_options import DEFAULT_FILE, Dates, LeagueFile, Preview, club_in, day_of
from regimento.cli.league_output import say_wrapped
from regimento.cli.warning import warn
from regimento.support.i18n import N_, _, show_day

if TYPE_CHECKING:
    from regimento.app.league.rounds import Round

HELP = N_("Pair the next round of a tournament, change its boards, or take it back.")


def _names(text: str) -> list[str]:
    """A semicolon serves for names that have commas."""
    separator = ";" if ";" in text else ","
    return [name.strip() for name in text.split(separator) if name.strip()]


def _board(text: str) -> tuple[int, list[str]]:
    number, equals, names = text.partition("=")
    if not (equals and number.strip().isdecimal() and len(number) < 10):
        raise typer.BadParameter(_("write a board as in: --board 2=Ana,Bia"))
    return int(number), _names(names)


def _swap(text: str) -> tuple[str, str]:
    names = _names(text)
    if len(names) != 2:
        raise typer.BadParameter(_("name two who change places, as in: --swap Ana,Bia"))
    return names[0], names[1]


def _show(paired: "Round") -> None:
    from regimento.app.league.rounds import side_name

    say(_("Round {number}, on {date}").format(number=paired.number, date=show_day(paired.date)))
    for board in paired.boards:
        sides = " × ".join(map(side_name, board.sides))
        text = _("{side} has the bye").format(side=sides) if board.is_bye else sides
        say_wrapped(f"{board.number:>3}  {text}", 0, 5)


def pair(
    date: Annotated[
        str | None,
        typer.Option("--date", metavar="DATE", help=N_("The day on which the round is played.")),
    ] = None,
    all_rounds: Annotated[
        bool, typer.Option("--all", help=N_("Pair every round that need not wait for results."))
    ] = False,
    swaps: Annotated[
        list[str] | None,
        typer.Option("--swap", metavar="NAME,NAME", help=N_("Make two entrants change places.")),
    ] = None,
    boards: Annotated[
        list[str] | None,
        typer.Option("--board", metavar="N=NAME,NAME", help=N_("Say who sits at a board.")),
    ] = None,
    number: Annotated[
        int | None,
        typer.Option("--round", metavar="N", help=N_("Change this round, and not the latest.")),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help=N_("Take back the latest round."))] = False,
    reason: Reason = None,
    dates: Dates = None,
    preview: Preview = False,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.league import pairing

    by_hand = bool(swaps or boards or number is not None)
    if by_hand + undo + all_rounds > 1 or (undo and date):
        raise typer.BadParameter(_("pair, change or undo: one at a time"))
    club, day = club_in(league), day_of(date, dates)
    if undo:
        undone = pairing.undo(club, SECRETARY, reason, preview)
        message = (
            _("Would take back round {number}.") if preview else _("Took back round {number}.")
        )
        if as_json:
            show_json(undone.as_json())
        else:
            say(message.format(number=undone.number))
        return
    if by_hand:
        seats, exchanges = dict(map(_board, boards or ())), list(map(_swap, swaps or ()))
        paired = pairing.change_boards(
            club, SECRETARY, seats, exchanges, number, day, reason, preview
        )
    else:
        paired = pairing.pair(club, SECRETARY, day, preview, all_rounds)
    warn(paired.warnings)
    if as_json:
        show_json(paired.as_json())
        return
    for each in paired.rounds:
        _show(each)
    if preview:
        say(_("This is a preview, and nothing was recorded."))
