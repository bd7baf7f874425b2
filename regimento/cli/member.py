"""`regimento member`: links and tokens. Each takes effect at once, in a running server too."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from regimento.app.actors import SECRETARY
from regimento.cli.common import AsJson, columns_in, complain, padded, say, show_json, wrapped
from regimento.cli.league_options import DEFAULT_FILE, LeagueFile
from regimento.cli.warning import warn
from regimento.support.i18n import N_, _, ngettext, show_day

if TYPE_CHECKING:
    from regimento.app.league.club import Club

app = typer.Typer(no_args_is_help=True)
Name = Annotated[str, typer.Argument(metavar="NAME", help=N_("A member, or someone new."))]


def _club(path: Path) -> "Club":
    """A server may run with no league, but a mistyped file must not pass for one."""
    from regimento.app.league.club import Club

    club = Club(path)
    if not club.private.path.exists():
        club.replay(SECRETARY)
    return club


def show_code(link: str) -> None:
    import segno

    segno.make(link, error="L").terminal(compact=True, border=2)


@app.command(help=N_("Make a personal link, which signs one device in."))
def invite(
    name: Name,
    secretary: Annotated[
        bool, typer.Option("--secretary", help=N_("Give this member the secretary's role."))
    ] = False,
    qr: Annotated[bool, typer.Option("--qr", help=N_("Show it as a QR code too."))] = False,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help=N_("The site's address. Left out, where it last ran.")
        ),
    ] = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app import address, members

    club = _club(league)
    site = address.checked(url) if url else address.last_served_at(club)
    made = members.invite(club, SECRETARY, name, secretary)
    assert made.expires
    link, day = address.link(site, made.secret), made.expires.date()
    warn(made.warnings)
    if as_json:
        show_json({"member": made.name, "link": link, "expires": day.isoformat()})
        return
    if qr:
        show_code(link)
    message = _("Send this link to {name} alone. It works once, until {date}:")
    say(wrapped(message.format(name=made.name, date=show_day(day))))
    say(link)


@app.command(help=N_("Make a token for scripts, with that member's rights."))
def token(name: Name, league: LeagueFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    from regimento.app import members

    made = members.token(_club(league), SECRETARY, name)
    warn(made.warnings)
    if as_json:
        show_json({"member": made.name, "token": made.secret})
        return
    message = _("This token acts as {name} until it is revoked. It is not shown again.")
    complain(wrapped(message.format(name=made.name)))
    say(made.secret)


@app.command(help=N_("End every link, sign-in and token of a member, and their role."))
def revoke(name: Name, league: LeagueFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    from regimento.app import members

    ended = members.revoke(_club(league), SECRETARY, name)
    if as_json:
        show_json({"member": name, "revoked": ended})
        return
    message = ngettext(
        "{name} can no longer come in: {count} link, sign-in or token was ended.",
        "{name} can no longer come in: {count} links, sign-ins or tokens were ended.",
        ended,
    )
    say(wrapped(message.format(name=name, count=ended)))


@app.command("list", help=N_("List the members, with their links, sign-ins and tokens."))
def list_(league: LeagueFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    from regimento.app import members

    people = list(members.people(_club(league), SECRETARY))
    if as_json:
        show_json([person._asdict() for person in people])
        return
    if not people:
        say(_("Nobody has played or been invited yet."))
    widest = max((columns_in(person.name) for person in people), default=0)
    for person in people:
        say(f"{padded(person.name, widest)}  {person.holdings()}")
