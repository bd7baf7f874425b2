"""Plays as a league's events. As with a finished match, fields are filled by their names."""

from collections import Counter
from decimal import Decimal, InvalidOperation

from regimento.core.league.events import BadEvent, DeclaredEvent, Events, spelled
from regimento.core.league.events.declared import DATE, EVENT
from regimento.core.league.events.results import field_for, fitted, offered, taker
from regimento.sheets.plays.play import Play, Plays
from regimento.sheets.rows import Layout, Problem, Row, Sheet
from regimento.support.errors import InputError
from regimento.support.grouping import first_few
from regimento.support.i18n import _
from regimento.support.text import plain, quoted, visible

_RESULTS = ("winners", "winner", "scores")


def sheet_of(file: object, export: Plays, events: Events, layout: Layout) -> Sheet:
    reading = _("This was read as an export of {program}, with one event for each play.")
    sheet = Sheet(notes=export.notes, reading=reading.format(program=export.program))
    # An export may be all on one line. Then a play's place in it stands for its line.
    places = {id(play): place for place, play in enumerate(export.plays, 1)}
    has_lines = len({play.line for play in export.plays}) == len(places)
    chosen = _of_game(file, export.plays, layout.game, sheet.notes)
    plays = sorted((play for play in chosen if play.counts), key=lambda play: play.turn)
    if uncounted := len(chosen) - len(plays):
        message = _("plays that are unfinished or marked as not counting were left out: {count}")
        sheet.notes.append(message.format(count=uncounted))
    event = _event(file, export, events, layout)
    message = _("Each play of this export of {program} is one {event}.")
    sheet.reading = message.format(program=export.program, event=spelled(event))
    for play in plays:
        line = play.line if has_lines else places[id(play)]
        about = [play.game, (play.date or "")[:10], first_few(list(filter(None, play.players)), 3)]
        sheet.labels[line] = visible("; ".join(filter(None, about))[:100])
        try:
            sheet.rows.append(Row(line, _values(play, event)))
        except BadEvent as error:
            sheet.problems.append(Problem(line, str(error)))
    lines = list(sheet.labels)
    sheet.turns = {
        line: turn for line, turn in zip(lines, sorted(lines), strict=True) if line != turn
    }
    return sheet


def _of_game(file: object, plays: list[Play], wanted: str | None, notes: list[str]) -> list[Play]:
    games = Counter(play.game for play in plays if play.game)
    names = first_few([f"{quoted(game)} ({count})" for game, count in games.most_common()])
    if wanted is None:
        if len(games) > 1:
            message = _("plays of all these games count alike, unless one is chosen: {games}")
            notes.append(message.format(games=names))
        return plays
    if chosen := [play for play in plays if plain(play.game) == plain(wanted)]:
        return chosen
    message = _("no play is of {game}; the games are: {games}")
    raise InputError(file, message.format(game=quoted(wanted), games=names or "-"))


def _event(file: object, export: Plays, events: Events, layout: Layout) -> DeclaredEvent:
    words = [*_RESULTS, "players", "loser", "losers", "drawn", "sides"]
    event = events.find(layout.event) if layout.event else taker(events, words)
    if event is None or not any(field_for(event, word) for word in _RESULTS):
        message = _(
            "this is an export of {program}, and needs an event with a field among: {fields}"
        )
        raise InputError(file, message.format(program=export.program, fields=", ".join(_RESULTS)))
    return event


def _values(play: Play, event: DeclaredEvent) -> dict[str, object]:
    winners = [name for side in play.sides if side.won for name in side.players]
    scores = {name: side.score for side in play.sides for name in side.players}
    has_scores = len(play.sides) > 1 and None not in scores.values()
    if play.fault:
        raise BadEvent(play.fault)
    if not play.sides:
        raise BadEvent(_("this play has no players"))
    if not (winners or play.drawn or has_scores):
        raise BadEvent(_("this play has no result"))
    teams = [list(side.players) for side in play.sides]
    result = offered({"players": play.players, "winners": winners or None, "teams": teams})
    result |= {"drawn": play.drawn or None, "scores": scores if has_scores else None}
    facts = {word: text for word, text in {"game": play.game, **play.facts}.items() if text}
    values = fitted(event, {**facts, **result})
    _check_told(play, winners, {word for word in result if _has(event, values, word)})
    return {EVENT.name: event.name, **({DATE.name: play.date} if play.date else {}), **values}


def _has(event: DeclaredEvent, values: dict[str, object], word: str) -> bool:
    return (field := field_for(event, word)) is not None and field.name in values


def _check_told(play: Play, winners: list[str], taken: set[str]) -> None:
    """An event that lacks the field for this result would record another."""
    said = {"winners", "winner"} if winners else {"drawn"}
    if taken & said or ("scores" in taken and _scores_agree(play)):
        return
    raise BadEvent(_("the league's event has no field that can hold this play's result"))


def _scores_agree(play: Play) -> bool:
    try:
        scores = [Decimal(str(side.score).replace(",", ".")) for side in play.sides]
    except InvalidOperation:
        return False
    are_best = [score == max(scores) for score in scores]
    won = [side.won for side in play.sides]
    return all(are_best) if play.drawn else not any(won) or won == are_best
