"""The commands of `regimento league` that add entries to it."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from regimento.app.actors import SECRETARY
from regimento.cli import league_output as output
from regimento.cli.common import AsJson, printable, say, show_json, wrapped
from regimento.cli.league_options import (
    DEFAULT_FILE,
    Dates,
    LeagueFile,
    Order,
    Preview,
    ask,
    at_a_terminal,
    club_in,
    date_order,
    name_checker,
)
from regimento.cli.warning import warn
from regimento.support.i18n import N_, _, ngettext
from regimento.support.text import quoted

if TYPE_CHECKING:
    from regimento.app.league.importing import Imported
    from regimento.core.league.events import DeclaredEvent, Events
    from regimento.core.league.store.entries import Naming
    from regimento.sheets import UnknownColumns

Reason = Annotated[
    str | None, typer.Option(metavar="TEXT", help=N_("Why, for whoever reads the log later."))
]
Entry = Annotated[str, typer.Argument(help=N_("The entry's number, as the log shows it."))]
Thing = Annotated[
    bool,
    typer.Option("--thing", help=N_("Mean a thing, such as a game, and not a member so named.")),
]


def _number(entry: str) -> int:
    digits = entry.removeprefix("#")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise typer.BadParameter(_("an entry is given by its number in the log"))
    return int(digits)


def _given_reason(reason: str | None) -> str:
    while not reason:
        if not at_a_terminal():
            raise typer.BadParameter(_('say why, with --reason "..."'))
        reason = ask(_("Reason:"))
    return reason


def _chosen_event(events: "Events", name: str | None) -> "DeclaredEvent":
    from regimento.core.league.events import spelled

    if name is None:
        names = ", ".join(map(spelled, events))
        if not at_a_terminal():
            raise typer.BadParameter(_("name the event, one of: {names}").format(names=names))
        name = ask(_("Which event? ({names})").format(names=names))
    return events.find(name)


def _ask_for_fields(event: "DeclaredEvent", values: dict[str, Any], dates: Order | None) -> None:
    """Once something that is needed is missing, the rest is offered too."""
    from regimento.core.league.events import BadEvent, DeclaredEvent, Events, describe, spelled

    given = [event.record.find(word) for word, value in values.items() if value != ""]
    missing = [field for field in event.record.fields if field not in given]
    if any(field in given for field in event.fields) and not any(f.needed for f in missing):
        return
    for field in missing:
        name = spelled(field)
        question = "{field} ({hint}):" if field.needed else _("{field} ({hint}; Enter skips):")
        if field.name == "date":
            question = _("{field} (Enter for today):")
        alone = Events([DeclaredEvent(event.name, (field,))])
        while (text := ask(question.format(field=name, hint=describe(field.type)))) or field.needed:
            try:
                alone.check({"event": event.name, field.name: text}, date_order(dates))
            except BadEvent as error:
                say(str(error), err=True)
            else:
                values[field.name] = text
                break


def record(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="EVENT FIELD=VALUE...", help=N_("Such as: match players=Ana,Bia winners=Ana")
        ),
    ] = None,
    match: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=N_("Take the result from this finished match.")),
    ] = None,
    dates: Dates = None,
    preview: Preview = False,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.league import reading, recording
    from regimento.core.league.events.events import from_words

    club, words = club_in(league), list(words or ())
    name = words.pop(0) if words and "=" not in words[0] else None
    values: dict[str, Any] = from_words(name or "", words)
    name = values["event"] or None
    if match is None and (name is None or at_a_terminal()):
        event = _chosen_event(reading.events(club, SECRETARY), name)
        values["event"] = event.name
        _ask_for_fields(event, values, dates)
    order, confirm = date_order(dates), name_checker()
    if match:
        from regimento.app.league.matches import record_match

        outcome = record_match(club, SECRETARY, match, values, order, confirm, preview)
    else:
        outcome = recording.record(club, SECRETARY, values, order, confirm, preview)
    output.show_outcome(outcome, as_json, preview)


class Shape(StrEnum):
    """That of the sheets again, since importing them would slow every other command."""

    GRID = "grid"
    PLAYERS_ACROSS = "players-across"


def _field_of(unknown: "UnknownColumns", events: "Events") -> str:
    """Asks what a column holds. The answer is empty for one to leave out."""
    from regimento.core.league.events import spelled
    from regimento.sheets.rows import Layout
    from regimento.sheets.tables.columns import Columns

    fields = dict.fromkeys(spelled(field) for event in events for field in event.record.fields)
    message = _("The column {column} holds {cells}. The fields are: {fields}.")
    cells = ", ".join(map(quoted, unknown.cells))
    text = message.format(column=quoted(unknown.heading), cells=cells, fields=", ".join(fields))
    say(wrapped(printable(text), "", ""), err=True)
    columns = Columns(unknown.file, events, Layout())
    question = _("Its field (FIELD-FIELD for a score; Enter for none):")
    while (answer := ask(question)) and not columns.named(answer):
        say(columns.suggest(answer), err=True)
    return answer


def import_(
    file: Annotated[
        Path,
        typer.Argument(
            help=N_("A sheet, JSON Lines, PGN, TRF, or an export of BG Stats or BoardGameGeek.")
        ),
    ],
    columns: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="COLUMN=FIELD", help=N_("Say which field a column holds.")),
    ] = None,
    event: Annotated[
        str | None, typer.Option(metavar="NAME", help=N_("The event of rows that name none."))
    ] = None,
    dates: Dates = None,
    tab: Annotated[
        str | None, typer.Option(metavar="NAME", help=N_("The tab of a workbook to read."))
    ] = None,
    layout: Annotated[
        Shape | None, typer.Option(help=N_("A cross-table, or a column for each person."))
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help=N_("Of an export, only this game's plays."))
    ] = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help=N_("Leave out what the league cannot take."))
    ] = False,
    again: Annotated[
        bool, typer.Option("--again", help=N_("Also add rows that equal events already recorded."))
    ] = False,
    preview: Preview = False,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento import sheets
    from regimento.app.league import reading
    from regimento.app.league.importing import import_file
    from regimento.core.league.standings import tables as standings

    answers: dict[str, str] = {}
    order, shape = date_order(dates) if dates else None, sheets.Shape(layout) if layout else None
    how = sheets.Layout(columns or (), event, order, tab, shape, answers, game)
    club, confirm = club_in(league), None if preview else name_checker()
    while True:
        try:
            with output.progress_shown() as progress:
                result = import_file(
                    club, SECRETARY, file, how, again, confirm, preview, progress, skip_bad=skip_bad
                )
            break
        except sheets.UnknownColumns as unknown:
            if not at_a_terminal() or unknown.heading in answers:
                raise
            answers[unknown.heading] = _field_of(unknown, reading.events(club, SECRETARY))
    warn(result.warnings)
    if as_json:
        show_json(result.as_json())
        return
    _show_import(result, preview, result.after.rules.spell if result.after else str)
    if preview and result.replay and standings.table_keys(result.replay.until_today().rules):
        say()
        output.show_table(standings.table_in(result.replay, None))


def _show_import(result: "Imported", preview: bool, spell: Callable[[str], str]) -> None:
    if result.reading and (preview or result.is_inferred):
        output.say_wrapped(result.reading)
    for text in result.first if preview else ():
        output.say_wrapped(text, indent=2)
    count = result.events.total()
    kinds = ", ".join(f"{spell(name)}: {number}" for name, number in result.events.most_common())
    if not result.entry:
        message = _("There is nothing new to record.")
    elif preview:
        message = ngettext(
            "Would record {count} event ({kinds}).", "Would record {count} events ({kinds}).", count
        )
    else:
        message = ngettext(
            "Recorded {count} event ({kinds}). To take it back: regimento league undo {entry}",
            "Recorded {count} events ({kinds}). To take them back: regimento league undo {entry}",
            count,
        )
    output.say_wrapped(message.format(count=count, kinds=kinds, entry=result.entry))
    for remark in result.remarks():
        output.say_wrapped(remark)


def correct(
    entry: Entry,
    words: Annotated[
        list[str],
        typer.Argument(metavar="FIELD=VALUE...", help=N_("What to change. FIELD= takes one out.")),
    ],
    reason: Reason = None,
    dates: Dates = None,
    preview: Preview = False,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.league import recording
    from regimento.core.league.events.events import from_words

    values, number, reason = from_words("", words), _number(entry), _given_reason(reason)
    if not values["event"]:
        del values["event"]
    club, order = club_in(league), date_order(dates)
    outcome = recording.correct(
        club, SECRETARY, number, values, reason, order, name_checker(), preview
    )
    output.show_outcome(outcome, as_json, preview)


def undo(
    entry: Annotated[
        str | None, typer.Argument(help=N_("The entry's number. Left out, the latest import."))
    ] = None,
    reason: Reason = None,
    preview: Preview = False,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.league import recording

    number = None if entry is None else _number(entry)
    club = club_in(league)
    if recording.needs_a_reason_to_undo(club, SECRETARY, number):
        reason = _given_reason(reason)
    outcome = recording.undo(
        club, SECRETARY, number, reason or _("the import was taken back"), preview
    )
    output.show_outcome(outcome, as_json, preview)


def _change_name(league: Path, as_json: bool, naming: "Naming") -> None:
    from regimento.app.league.recording import change_name

    output.show_outcome(change_name(club_in(league), SECRETARY, naming), as_json)


def alias(
    nickname: str,
    member: str,
    thing: Thing = False,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.core.league.store.entries import Alias

    _change_name(league, as_json, Alias(nickname, member, thing))


def rename(
    old: str,
    new: str,
    thing: Thing = False,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.core.league.store.entries import Rename

    _change_name(league, as_json, Rename(old, new, thing))


def merge(
    duplicate: str,
    member: str,
    thing: Thing = False,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.core.league.store.entries import Merge

    _change_name(league, as_json, Merge(duplicate, member, thing))
