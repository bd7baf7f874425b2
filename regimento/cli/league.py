"""`regimento league`: the commands that found a league and read it.

Those that change it are in `league_entries`. Each imports what it needs as it runs, so that showing
a table never waits for pydantic or the spreadsheet readers.
"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from regimento.app.actors import SECRETARY
from regimento.cli import league_entries as entries
from regimento.cli import league_fixtures, league_pairing, publish
from regimento.cli import league_output as output
from regimento.cli.common import AsJson, RulesName, say, show_json
from regimento.cli.league_options import (
    DEFAULT_FILE,
    Dates,
    LeagueFile,
    On,
    Season,
    club_in,
    moment,
)
from regimento.cli.warning import warn
from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _, ngettext, show_day
from regimento.support.writing import create

app = typer.Typer(help=N_("Keep a league: its results, tables and titles."), no_args_is_help=True)

Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help=N_("Write to this new file, which may be .xlsx.")
    ),
]


def _deliver(data: bytes, path: Path | None) -> None:
    if path is None:
        sys.stdout.buffer.write(data)
    else:
        create(path, data)


def _demo_of(rules: str) -> Path:
    from regimento.app.demo import RULES, history_of

    if not (demo := history_of(rules)).is_file():
        message = _("{rules} has no demo; try: regimento league init {other} --demo")
        raise RegimentoError(message.format(rules=rules, other=RULES))
    return demo


@app.command(help=N_("Create a league, which keeps its own copy of the rules."))
def init(
    rules: RulesName,
    demo: Annotated[
        bool,
        typer.Option("--demo", help=N_("Fill it with a made-up history, and show its tables.")),
    ] = False,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.league import founding, reading
    from regimento.app.league.importing import add_file
    from regimento.core.league.events import events_of
    from regimento.core.league.standings import tables as standings

    club = club_in(league)
    fill = (lambda change: add_file(change, _demo_of(rules))) if demo else None
    warn(warnings := founding.found(club, SECRETARY, rules, fill))
    loaded = club.replay(SECRETARY).history.rules
    events, tables = [event.name for event in events_of(loaded)], standings.table_keys(loaded)
    if as_json:
        show_json({"league": str(league), "events": events, "tables": tables, "warnings": warnings})
        return
    say(_("Created {file}: {title}").format(file=league, title=loaded.title))
    if demo:
        for key in dict.fromkeys((standings.main_table(loaded), standings.TITLES)):
            say()
            output.show_table(reading.table(club, SECRETARY, key))
        say()
    for message, names in (
        (_("Record with `regimento league record EVENT`: {names}"), map(loaded.spell, events)),
        (
            _("Look with `regimento league table NAME`: {names}"),
            (standings.table_name(loaded, key) for key in tables),
        ),
    ):
        output.say_wrapped(message.format(names=", ".join(names)))
    say(_("Ask with `regimento league why NAME`, about a member, a title or an event."))


app.command(help=N_("Record one event, or a finished match."))(entries.record)
app.command("import", help=N_("Record all of a sheet's new events, or none."))(entries.import_)
app.command(help=league_pairing.HELP)(league_pairing.pair)
app.command(help=N_("List the games that are still to be played."))(league_fixtures.fixtures)
app.command(help=N_("Show how everyone did against everyone."))(league_fixtures.cross_table)
app.command(help=N_("Draw a knockout's bracket."))(league_fixtures.bracket)
app.command(help=N_("Write the fixtures as a calendar (.ics)."))(league_fixtures.calendar)


@app.command(help=N_("Show a table."))
def table(
    name: Annotated[
        str | None, typer.Argument(help=N_("Which table. Left out, the main one."))
    ] = None,
    season: Season = None,
    on: On = None,
    as_csv: Annotated[
        bool, typer.Option("--csv", help=N_("Answer in CSV, for a spreadsheet."))
    ] = False,
    chat: Annotated[
        bool, typer.Option("--chat", help=N_("Answer in narrow text, for a chat."))
    ] = False,
    dates: Dates = None,
    to: Output = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.league import reading

    if as_json + as_csv + chat > 1 or (to and (as_json or chat)):
        raise typer.BadParameter(
            _("choose one of --json, --chat and --csv; --output writes CSV or XLSX")
        )
    day = moment(on, season, dates)
    shown = reading.table(club_in(league), SECRETARY, name, day, season)
    warn(shown.warnings)
    if as_json:
        show_json(shown.as_json())
    elif as_csv or to:
        from regimento.sheets import writer_for

        _deliver(writer_for(to)(shown.header(), shown.cells()), to)
    elif chat:
        typer.echo(output.chat_text(shown))
    else:
        output.show_table(shown)


@app.command(help=N_("Explain a rank, a cell, a title or a verdict, by its articles and events."))
def why(
    question: Annotated[
        list[str],
        typer.Argument(help=N_("Such as: Ana | Ana above Bia | Ana points | Champion | match 12")),
    ],
    in_table: Annotated[
        str | None, typer.Option("--table", metavar="NAME", help=N_("The table that is meant."))
    ] = None,
    season: Season = None,
    on: On = None,
    full: Annotated[bool, typer.Option("--all", help=N_("Leave nothing out."))] = False,
    logic: Annotated[
        bool,
        typer.Option("--logic", help=N_("Use the rules' own names, and show the bookkeeping.")),
    ] = False,
    dates: Dates = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.league import explaining

    day = moment(on, season, dates)
    found = explaining.why(
        club_in(league), SECRETARY, " ".join(question), in_table, day, season, logic
    )
    if as_json:
        show_json([reason.as_json() for reason in found.reasons])
    else:
        output.show_reasons(found, full)


@app.command(help=N_("List the entries, with those that were corrected or undone."))
def log(
    member: Annotated[
        str | None, typer.Argument(help=N_("Only those that name this member."))
    ] = None,
    event: Annotated[
        str | None, typer.Option(metavar="NAME", help=N_("Only events of this kind."))
    ] = None,
    last: Annotated[
        int | None, typer.Option(metavar="N", min=1, help=N_("Only the last N."))
    ] = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.league.log import lines as log_lines

    lines = log_lines(club_in(league), SECRETARY, member, event, last)
    if as_json:
        show_json([line.as_json() for line in lines])
        return
    for line in lines:
        output.say_wrapped(
            f"{'#' + str(line.entry.number):>6}  {show_day(line.date)}  {line.text}", 0, 20
        )
        for note in (*map(output.denial_text, line.denials), *line.notes):
            output.say_wrapped(f"[{note}]", 20, 1)


app.command(help=N_("Mend an event, and see who moves. The old entry stays in the log."))(
    entries.correct
)
app.command(help=N_("Take back an import, or any one entry. It stays in the log."))(entries.undo)
app.command(help=N_("Give a member another name to be known by."))(entries.alias)
app.command(help=N_("Change a member's name, over the whole history."))(entries.rename)
app.command(help=N_("Make two names one member, over the whole history."))(entries.merge)


@app.command(help=N_("Write a blank sheet to fill in and import."))
def sheet(to: Output = None, league: LeagueFile = DEFAULT_FILE) -> None:
    from regimento.app.league.reading import latest_rules
    from regimento.core.league.events import events_of
    from regimento.sheets import blank_csv, writer_for

    _deliver(blank_csv(events_of(latest_rules(club_in(league), SECRETARY)), writer_for(to)), to)


@app.command(help=N_("Write the history as JSON Lines, which a new league can import."))
def export(
    as_csv: Annotated[
        bool, typer.Option("--csv", help=N_("Write the events alone, as a sheet."))
    ] = False,
    as_trf: Annotated[
        bool, typer.Option("--trf", help=N_("Write a chess tournament as a TRF file."))
    ] = False,
    to: Output = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento import sheets
    from regimento.app.league import exporting

    if as_json and (as_csv or to):
        raise typer.BadParameter(_("--json goes with neither --csv nor --output"))
    if as_trf and (as_csv or as_json):
        raise typer.BadParameter(_("--trf goes with neither --csv nor --json"))
    if as_trf or (to and not as_csv and to.suffix.lower() in (".trf", ".trfx")):
        from regimento.app.league.chess_reports import export_trf

        _deliver(export_trf(club_in(league), SECRETARY).encode(), to)
        return
    events, lines = exported = exporting.export(club_in(league), SECRETARY)
    if as_json:
        show_json(lines)
    elif as_csv or (to and to.suffix.lower() in (".csv", ".xlsx")):
        rows = exported.event_lines()
        if len(rows) < len(lines):
            warn([_("a sheet cannot hold aliases or ballots; JSON Lines has them")])
        _deliver(sheets.events_csv(events, rows, sheets.writer_for(to)), to)
    else:
        _deliver("".join(sheets.json_lines(lines)).encode(), to)


@app.command("rules", help=N_("Write out the league's rule files, with its amendments."))
def rule_files(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help=N_("The folder to write them in."))],
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.league.rule_files import write_rule_files

    written = write_rule_files(club_in(league), SECRETARY, folder)
    warn(written.warnings)
    if as_json:
        show_json(written.as_json())
        return
    count = len(written.files)
    message = ngettext("Wrote {count} file in {folder}.", "Wrote {count} files in {folder}.", count)
    say(message.format(count=count, folder=folder))
    if written.founding != written.in_force:
        say(_("The rules as the league was founded: {file}").format(file=written.founding))
    say(_("The rules in force: {file}").format(file=written.in_force))
    if written.game:
        say(_("The rules of the game: {file}").format(file=written.game))


@app.command(help=N_("Check that no entry was altered, and that the rules accept them all."))
def verify(
    fingerprint: Annotated[
        str | None,
        typer.Argument(help=N_("A fingerprint noted earlier, which the league must still hold.")),
    ] = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:

    from regimento.app.league import reading
    from regimento.app.league.club import Club

    count, latest, warnings = reading.verify(Club(league), SECRETARY, fingerprint)
    warn(warnings)
    if as_json:
        show_json({"ok": True, "entries": count, "fingerprint": latest})
        return
    message = ngettext(
        "{file} is intact: {count} entry.", "{file} is intact: {count} entries.", count
    )
    say(message.format(file=league, count=count))
    say(_("Fingerprint: {fingerprint}").format(fingerprint=latest))


@app.command(help=N_("Put a backup in the league's place. What it replaces is kept."))
def restore(
    backup: Annotated[Path, typer.Argument(metavar="FILE", help=N_("A copy of a league."))],
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.league import backups
    from regimento.app.league.club import Club

    count, former = backups.restore(Club(league), SECRETARY, backup)
    if as_json:
        show_json({"entries": count, "former": former and str(former)})
        return
    message = ngettext(
        "{file} was restored: {count} entry.", "{file} was restored: {count} entries.", count
    )
    say(message.format(file=league, count=count))
    if former:
        say(_("What it replaced is in {file}").format(file=former))


app.command("publish", help=publish.LEAGUE_HELP)(publish.publish_league)
