"""`regimento serve`."""

import gc
import sys
from contextlib import ExitStack
from typing import Annotated

import typer

from regimento.app.actors import SECRETARY
from regimento.cli.common import say, wrapped
from regimento.cli.league_options import DEFAULT_FILE, LeagueFile
from regimento.support.i18n import N_, _


def serve(
    league: LeagueFile = DEFAULT_FILE,
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help=N_("Where to listen. 0.0.0.0 lets the same Wi-Fi come in.")
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help=N_("The port. 0 takes a free one."))
    ] = 8000,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help=N_("The address that members use, behind a proxy.")
        ),
    ] = None,
    public: Annotated[
        bool, typer.Option("--public", help=N_("Let anyone look, but not at dues or votes."))
    ] = False,
    demo: Annotated[
        bool, typer.Option("--demo", help=N_("Serve a made-up club, which is then thrown away."))
    ] = False,
) -> None:
    from regimento.app import address, members
    from regimento.server import running

    # Other commands collect rarely, since they are short.
    gc.set_threshold(10_000, 2, 2)  # Each new entry leaves the last one's pages to be collected.
    with ExitStack() as stack:
        listener = stack.enter_context(running.listen(host, port))
        hosting = stack.enter_context(running.hosted(league, listener, url, public, demo))
        link = address.link(hosting.url, members.secretary_link(hosting.club, SECRETARY).secret)

        def announce() -> None:
            gc.freeze()  # A long league's entries would otherwise make each collection a pause.
            if demo:
                say(wrapped(_("A made-up club, in which you can be any member, is at:")))
                say(f"  {hosting.url}/")
            else:
                say(_("The club's site is at {url}").format(url=hosting.url))
            if hosting.club.exists():
                say(wrapped(_("The secretary's link, which works once:")))
            else:
                say(wrapped(_("There is no league yet. To set one up, open this link:")))
            say(f"  {link}")
            if hosting.is_local:
                message = _("Only this computer can reach it. For phones, add --host 0.0.0.0")
                say(wrapped(message))
            say(_("Ctrl-C stops it."))
            sys.stdout.flush()

        running.run(hosting, listener, announce)
