"""`regimento amend`: from a proposal to a regulation that has changed itself.

Each command imports what it needs as it runs. `amend_output` has how the answers look.
"""

from pathlib import Path
from typing import Annotated

import typer

from regimento.app.actors import SECRETARY
from regimento.cli import amend_new
from regimento.cli import amend_output as output
from regimento.cli.common import AsJson, AsMarkdown, OneArticle, WithLogic, show_json
from regimento.cli.league_options import (
    DEFAULT_FILE,
    Dates,
    ForGame,
    LeagueFile,
    On,
    Preview,
    club_in,
    date_order,
    day_of,
)
from regimento.cli.warning import warn
from regimento.support.i18n import N_, _, show_day

app = typer.Typer(no_args_is_help=True)

_MOST = 1_000_000
Number = Annotated[
    int, typer.Argument(metavar="N", help=N_("The number of the proposal or election."))
]
Day = Annotated[
    str | None, typer.Option("--date", metavar="DATE", help=N_("When it was. Left out, today."))
]
AppliesFrom = Annotated[
    str | None,
    typer.Option(metavar="DATE", help=N_("Backdate it to this day of the same season.")),
]


def _hands(help_text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="N", min=0, max=_MOST, help=help_text)
    return option


app.command("new", help=amend_new.HELP)(amend_new.new)


@app.command(help=N_("Open a ballot on an amendment. Its text is frozen as it is now."))
def propose(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("The amendment."))],
    by: Annotated[str, typer.Option(metavar="NAME", help=N_("Who proposes it."))],
    date: Day = None,
    starts: Annotated[
        str | None,
        typer.Option(metavar="DATE", help=N_("Take effect on this day, if it closes before.")),
    ] = None,
    rival_of: Annotated[
        int | None,
        typer.Option(metavar="N", help=N_("Compete with this proposal: at most one takes effect.")),
    ] = None,
    applies_from: AppliesFrom = None,
    game: ForGame = False,
    preview: Preview = False,
    dates: Dates = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.amendments import proposing

    day, start = day_of(date, dates), day_of(starts, dates)
    outcome = proposing.propose(
        club_in(league),
        SECRETARY,
        file,
        by,
        day,
        start,
        game,
        preview,
        rival_of,
        day_of(applies_from, dates),
    )
    output.report(outcome, output.show_opened, as_json, preview)


@app.command(help=N_("Show what an amendment would have changed. Nothing is recorded."))
def impact(
    amendment: Annotated[
        str, typer.Argument(metavar="FILE|N", help=N_("An amendment, or a proposal's number."))
    ],
    applies_from: AppliesFrom = None,
    dates: Dates = None,
    game: ForGame = False,
    everything: Annotated[
        bool, typer.Option("--all", help=N_("Show every event, and every table of every season."))
    ] = False,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help=N_("Matches to simulate, if it amends the game.")),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="BOTS", help=N_("The bots that play them, such as greedy,random.")),
    ] = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.amendments import study as amendments
    from regimento.cli.simulate import progress_bar

    is_number = amendment.isdecimal() and len(amendment) < 10 and not Path(amendment).is_file()
    named = int(amendment) if is_number else amendment
    study = amendments.study(club_in(league), SECRETARY, named, game, day_of(applies_from, dates))
    warn(study.warnings)
    if not as_json:
        output.show_wording(study.draft, study.wording)
    if study.draft.game:
        bots = players.split(",") if players else None
        games = games or study.affordable(bots)
        with progress_bar(games) as progress:
            study = study.simulated(games, bots, progress)
    if as_json:
        show_json(study.as_json())
    elif study.impact and study.at_once:
        output.show_on_the_day(study.at_once, everything)
        output.show_impact(study.impact, study.draft, everything)
    elif study.comparison:
        output.show_comparison(study.comparison)


@app.command(help=N_("Cast a vote, or change one while the ballot is open."))
def vote(
    number: Number,
    name: Annotated[str, typer.Argument(metavar="NAME", help=N_("Who votes."))],
    choice: Annotated[
        str,
        typer.Argument(
            metavar="yes|no|abstain", help=N_("The vote or, in an election, a nominee.")
        ),
    ],
    date: Day = None,
    dates: Dates = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.amendments import voting
    from regimento.core.league.ballots.poll import NoSuchChoice

    try:
        outcome = voting.vote(club_in(league), SECRETARY, number, name, choice, day_of(date, dates))
    except NoSuchChoice as error:
        raise typer.BadParameter(str(error)) from None
    output.report(outcome, output.show_standing, as_json)


@app.command(help=N_("Cast all the votes of a sheet, or none. Its columns are name and vote."))
def votes(
    number: Number,
    file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("The sheet of votes."))],
    date: Day = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="COLUMN=FIELD", help=N_("Which is the name, or the vote.")),
    ] = None,
    tab: Annotated[str | None, typer.Option(metavar="NAME", help=N_("A workbook's tab."))] = None,
    dates: Dates = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.amendments.vote_sheets import import_votes
    from regimento.sheets import Layout

    layout = Layout(columns or (), dates=date_order(dates), tab=tab)
    outcome = import_votes(club_in(league), SECRETARY, number, file, layout, day_of(date, dates))
    output.report(outcome, output.show_standing, as_json)


@app.command(help=N_("Open an election to an office, among nominees."))
def elect(
    office: Annotated[str, typer.Argument(metavar="OFFICE", help=N_("Such as President."))],
    nominees: Annotated[list[str], typer.Argument(metavar="NAME...", help=N_("The nominees."))],
    date: Day = None,
    dates: Dates = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.amendments import electing

    names = [name for word in nominees for name in word.split(",") if name.strip()]
    outcome = electing.elect(club_in(league), SECRETARY, office, names, day_of(date, dates))
    output.report(outcome, output.show_opened, as_json)


@app.command(help=N_("Open the run-off of an election in which nobody was elected."))
def runoff(
    number: Number,
    date: Day = None,
    dates: Dates = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.amendments import electing

    outcome = electing.run_off(club_in(league), SECRETARY, number, day_of(date, dates))
    output.report(outcome, output.show_opened, as_json)


@app.command(help=N_("Count the votes and, if the proposal passed, enact it."))
def close(
    number: Number,
    date: Day = None,
    yes: Annotated[int, _hands(N_("Hands in favour, from those with no vote by name."))] = 0,
    no: Annotated[int, _hands(N_("Hands against."))] = 0,
    abstain: Annotated[int, _hands(N_("Hands that abstain."))] = 0,
    preview: Preview = False,
    dates: Dates = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.amendments import closing
    from regimento.core.league.store.entries import Tally

    day, hands = day_of(date, dates), Tally(yes, no, abstain)
    outcome = closing.close(club_in(league), SECRETARY, number, day, hands, preview)
    output.report(outcome, output.show_result, as_json, preview)


@app.command(help=N_("Take a proposal back before its ballot closes."))
def withdraw(
    number: Number,
    date: Day = None,
    dates: Dates = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.amendments import closing

    outcome = closing.withdraw(club_in(league), SECRETARY, number, day_of(date, dates))
    output.report(outcome, output.show_result, as_json)


@app.command("list", help=N_("List every proposal, and how it stands."))
def list_(league: LeagueFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    from regimento.app.amendments import voting

    ballots = voting.ballots(club_in(league), SECRETARY)
    if as_json:
        show_json([ballot.as_json() for ballot in ballots])
    else:
        output.show_list(ballots)


@app.command(help=N_("Show a proposal: its text, its votes, and what it still needs."))
def show(number: Number, league: LeagueFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    from regimento.app.amendments import voting

    output.report(voting.ballot(club_in(league), SECRETARY, number), output.show_ballot, as_json)


@app.command(help=N_("Print the regulation in force, with what each amendment changed."))
def text(
    on: On = None,
    game: ForGame = False,
    article: OneArticle = None,
    logic: WithLogic = False,
    markdown: AsMarkdown = False,
    dates: Dates = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento import consolidated
    from regimento.app.amendments import editions
    from regimento.cli.rulesets import narrowed_to, say_regulation, want_one_format

    want_one_format(markdown, as_json)
    edition = editions.edition(club_in(league), SECRETARY, day_of(on, dates), game)
    warn(edition.misquotations())
    whole = narrowed_to(edition.consolidated(), article)
    if as_json:
        numbers = [ballot.number for ballot in edition.amendments]
        when = {"date": edition.date.isoformat(), "amendments": numbers}
        show_json(consolidated.as_json(whole) | when)
        return
    dated = _("As in force on {date}.").format(date=show_day(edition.date))
    whole = whole._replace(preamble=f"{dated}\n{whole.preamble}".strip())
    say_regulation(whole, markdown, logic)
