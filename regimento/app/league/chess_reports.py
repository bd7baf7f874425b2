"""A chess tournament as a TRF file, from what the chess rulesets keep of each player's rounds."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from regimento.app.actors import Actor
from regimento.app.league.club import Club
from regimento.app.league.rounds import Round, fields_of, rounds_in
from regimento.core.language.figures import show_number
from regimento.core.league.fold.fold import Fold
from regimento.core.league.standings.tables import table_of
from regimento.core.league.store.entries import RecordedEvent
from regimento.core.league.store.history import History, holding
from regimento.sheets.trf import report as trf
from regimento.sheets.trf.events import knows_chess
from regimento.sheets.trf.report import Cell, Player, Report
from regimento.sheets.trf.writing import trf_text
from regimento.support.errors import RegimentoError
from regimento.support.grouping import first_few
from regimento.support.i18n import _
from regimento.support.text import quoted

_UNPLAYED = {
    "forfeit_win": trf.FORFEIT_WIN,
    "forfeit_loss": trf.FORFEIT_LOSS,
    "given_bye": trf.GIVEN_BYE,
    "full_bye": trf.REQUESTED["full"],
    "half_bye": trf.REQUESTED["half"],
}


def export_trf(club: Club, actor: Actor) -> str:
    """The tournament under way, with its players numbered in order of entry."""
    actor.must_be_secretary()
    replay = club.replay(actor)
    history, fold = replay.history, replay.fold()
    if not knows_chess(fold.events()) or "outings" not in fold.rules.program.keeps:
        message = _("only a chess tournament can be written as TRF, such as one under {example}")
        raise RegimentoError(message.format(example="tournaments/chess-swiss"))
    entrants = _value(fold, "entrants") or ()
    if not 0 < len(entrants) <= trf.MOST_PLAYERS:
        raise RegimentoError(
            _("TRF holds from 1 to {limit} players").format(limit=trf.MOST_PLAYERS)
        )
    numbers = {name: number for number, name in enumerate(entrants, 1)}
    rounds, entries = rounds_in(history, fold), _entries(history, fold)
    report = Report(
        name=_value(fold, "name_announced") or "",
        is_round_robin="set_boards" in fold.rules.program.settings,
        rounds_planned=_value(fold, "rounds_announced"),
        days={each.number: each.date for each in rounds if _has_its_day(history, fold, each)},
    )
    standings, seats = _standings(fold), [_seats(each, numbers) for each in rounds]
    for name, number in numbers.items():
        row, entry = standings.get(name, {}), entries.get(name, {})
        cells = list(_cells(fold, name, [each.get(name) for each in seats], numbers))
        cells += _byes_to_come(fold, name, len(rounds), report)
        details = {key: entry[key] for key in trf.DETAILS if entry.get(key)}
        report.players[number] = Player(
            number, name, entry.get("rating"), row.get("points"), row.get("rank"), details, cells
        )
    return trf_text(report)


def differing_totals(fold: Fold, totals: Mapping[str, Fraction | None]) -> list[str]:
    """A file's own totals show when it was scored by other rules than the league's."""
    standings, found = _standings(fold), []
    for name, total in totals.items():
        ours = standings.get(fold.names.resolve(name), {}).get("points")
        if total is not None and ours is not None and ours != total:
            message = _("{name} has {theirs} there and {ours} here")
            figures = {"theirs": show_number(total), "ours": show_number(ours)}
            found.append(message.format(name=quoted(name), **figures))
    message = _("the file's points are not what its results give under these rules: {players}")
    return [message.format(players=first_few(found))] if found else []


def _value(fold: Fold, name: str, key: object = ()) -> Any:
    return fold.state.cells[name].get(key) if name in fold.rules.program.keeps else None


def _standings(fold: Fold) -> dict[str, dict[str, Any]]:
    if "standings" not in fold.rules.program.tables:
        return {}
    table = table_of(fold, "standings")
    names = [column.name for column in table.columns]
    return {line.entrant: dict(zip(names, line.values, strict=True)) for line in table.lines}


def _entries(history: History, fold: Fold) -> dict[str, Mapping[str, Any]]:
    events = (entry.content for entry in holding(RecordedEvent, history.dated[: fold.done]))
    entries = (fields_of(fold, event) for event in events if event.name == "enter")
    return {entry["player"]: entry for entry in entries}


def _has_its_day(history: History, fold: Fold, paired: Round) -> bool:
    """The day of an import is not one on which anybody played."""
    event = history.as_corrected(history.entry(paired.entry)).content
    assert isinstance(event, RecordedEvent)
    fields = fields_of(fold, event)
    return bool(fields.get("day") or not fields.get("elsewhere"))


def _seats(paired: Round, numbers: Mapping[str, int]) -> dict[str, Cell]:
    seats = {}
    for board in paired.boards:
        if not board.is_bye:
            white, black = board.players
            seats[white] = Cell(numbers[black], trf.WHITE)
            seats[black] = Cell(numbers[white], trf.BLACK)
    return seats


def _cells(
    fold: Fold, name: str, seats: list[Cell | None], numbers: Mapping[str, int]
) -> Iterator[Cell]:
    """A game may be played before it is paired, so the results go to the boards in their order."""
    results: dict[int, list[str]] = {}
    byes: dict[int, str] = {}
    labels = fold.rules.program.keeps["outings"].type.item.labels
    for values in _value(fold, "outings", name) or ():
        outing = dict(zip(labels, values, strict=True))
        if opponent := outing["opponent"]:
            results.setdefault(numbers[opponent], []).append(_code(outing))
        elif outing["points"]:
            byes[outing["round"]] = _code(outing)
    for number, seat in enumerate(seats, 1):
        if seat is None:
            yield Cell(result=byes.get(number, trf.ABSENT))
        else:
            waiting = results.get(seat.opponent)
            yield seat._replace(result=waiting.pop(0)) if waiting else seat
    if any(results.values()):
        message = _("{name} has a game whose round has not been paired; pair the rounds first")
        raise RegimentoError(message.format(name=quoted(name)))


def _code(outing: Mapping[str, Any]) -> str:
    if outing["how"] in _UNPLAYED:
        return _UNPLAYED[outing["how"]]
    return (trf.RATED if outing["how"] == "rated_game" else trf.UNRATED)[outing["outcome"]]


def _byes_to_come(fold: Fold, name: str, paired: int, report: Report) -> list[Cell]:
    """TRF tells of a withdrawal only by the rounds that the player is to miss."""
    if report.is_round_robin:
        return []
    if _value(fold, "withdrawn", name):
        return [Cell(result=trf.ABSENT)] * ((report.rounds_planned or paired + 1) - paired)
    numbers = range(paired + 1, (report.rounds_planned or trf.MOST_ROUNDS) + 1)
    kinds = (_value(fold, "asked_for", (name, number)) for number in numbers)
    cells = [Cell(result=trf.REQUESTED[kind]) if kind else Cell() for kind in kinds]
    while cells and cells[-1] == Cell():
        cells.pop()
    return cells
