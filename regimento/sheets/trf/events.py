"""From a report to the events of the chess rulesets. Each cites the line of a player in it."""

import datetime
from collections.abc import Iterable, Iterator
from fractions import Fraction

from regimento.core.league.events import Events
from regimento.core.league.names import name_key
from regimento.sheets.rows import BadRows, Problem, Row, Sheet
from regimento.sheets.trf import report as trf
from regimento.sheets.trf.report import Cell, Player, Report
from regimento.support.errors import InputError
from regimento.support.grouping import first_few
from regimento.support.i18n import _
from regimento.support.text import quoted

_EVENTS = {"enter", "announce", "pairing", "match", "walkover", "adjudication", "requested_bye"}
_OUTCOMES = {code: outcome for codes in (trf.RATED, trf.UNRATED) for outcome, code in codes.items()}
_AWAY = trf.FORFEIT_LOSS + trf.ABSENT + trf.BLANK
_BYES = {**dict.fromkeys("F+1W", "full"), **dict.fromkeys("H=D", "half")}
_WORTH = {**dict.fromkeys("UF+1W", 1.0), **dict.fromkeys("H=D", 0.5)}


def knows_chess(events: Events) -> bool:
    return {event.name for event in events} >= _EVENTS


def sheet_of(file: object, report: Report, events: Events) -> Sheet:
    if not knows_chess(events):
        message = _(
            "this is a chess tournament in TRF, which takes a league under {one} or {other}"
        )
        names = {"one": "tournaments/chess-swiss", "other": "tournaments/chess-round-robin"}
        raise InputError(file, message.format(**names))
    if problems := list(_disagreements(report)):
        raise BadRows(file, problems)
    players = [report.players[number] for number in sorted(report.players)]
    sheet, paired = (
        Sheet(reading=_("It was read as a chess tournament in TRF.")),
        report.rounds_paired,
    )
    sheet.notes += _name_apart(players) + _out_of_turn(report, players)
    sheet.rows += _announcement(report, players[0].line)
    sheet.rows += map(_entry, players)
    for number in range(1, paired + 1):
        sheet.rows += _round(report, players, number)
    sheet.rows += _byes_to_come(report, players, paired)
    sheet.turns = {row.line: 0 for row in sheet.rows}  # They keep this order, not their lines'.
    sheet.days = _days_of(sheet.rows, report)
    sheet.totals = {player.name: _total(player, paired) for player in players}
    absent = [p.name for p in players if _may_have_left(report, p, paired)]
    if absent and paired < (report.rounds_planned or 0):
        message = _(
            "these missed the latest round, and will be paired unless they withdraw: {names}"
        )
        sheet.notes.append(message.format(names=first_few(list(map(quoted, absent)))))
    return sheet


def _days_of(rows: list[Row], report: Report) -> dict[int, datetime.date]:
    """They never go back, and a round with no day of its own takes that of the one before."""
    if not report.rounds_paired or 1 not in report.days:
        return {}
    day, days, number = report.days[1], {}, 0
    for place, row in enumerate(rows):
        number += row.values["event"] == "pairing"
        day = days[place] = max(day, report.days.get(number, day))
    return days


def _total(player: Player, paired: int) -> Fraction | None:
    """Programs differ on whether it counts the byes of rounds to come."""
    return None if any(cell.result in _BYES for cell in player.cells[paired:]) else player.points


def _may_have_left(report: Report, player: Player, paired: int) -> bool:
    latest = player.cell(paired) if paired else None
    is_excused = len(player.cells) > paired or player.number in report.not_to_be_paired
    return bool(latest and not latest.opponent and latest.result in _AWAY and not is_excused)


def _name_apart(players: list[Player]) -> list[str]:
    """Two lines are two people, whatever they are called."""
    taken, renamed = set[str](), []
    for player in players:
        name = player.name
        while not name_key(name) or name_key(name) in taken:
            name = f"{name} ({player.number})".strip()
        if name != player.name:
            renamed.append(quoted(name))
        player.name = name
        taken.add(name_key(name))
    message = _("players with no name of their own were given their number: {names}")
    return [message.format(names=first_few(renamed))] if renamed else []


def _out_of_turn(report: Report, players: list[Player]) -> list[str]:
    """Of open boards with the same colours and day, the rules give a result to the earliest."""
    pairs = []
    for player in players:
        waiting = set[object]()
        for number, cell in enumerate(player.cells, 1):
            board = cell.opponent, cell.colour, report.days.get(number)
            if cell.result == trf.BLANK and cell.opponent > player.number:
                waiting.add(board)
            elif board in waiting and cell.result in _OUTCOMES:
                pairs.append(f"{player.name} × {report.players[cell.opponent].name}")
    message = _(
        "an earlier game between these players has no result, so the later result was given to "
        "it: {pairs}"
    )
    return [message.format(pairs=first_few(list(map(quoted, pairs))))] if pairs else []


def _disagreements(report: Report) -> Iterator[Problem]:
    for player in report.players.values():
        for number, cell in enumerate(player.cells, 1):
            if cell.opponent and (cause := _fault(report, player, number)):
                yield Problem(
                    player.line, _("round {round}: {cause}").format(round=number, cause=cause)
                )


def _fault(report: Report, player: Player, number: int) -> str | None:
    own = player.cell(number)
    if (other := report.players.get(own.opponent)) is None:
        return _("no player has the opponent's number, {number}").format(number=own.opponent)
    if other is player:
        return _("the opponent's number is the player's own")
    theirs = other.cell(number)
    if theirs.opponent != player.number:
        message = _("the opponent, number {number} on line {line}, does not name this player")
    elif own.colour == theirs.colour != trf.NO_COLOUR and own.result in _OUTCOMES:
        message = _("the opponent, number {number} on line {line}, has the same colour")
    elif not _results_fit(player, other, number):
        message = _("the result {own} does not go with {theirs}, the opponent's on line {line}")
    else:
        return None
    results = {"own": quoted(own.result), "theirs": quoted(theirs.result)}
    return message.format(number=other.number, line=other.line, **results)


def _results_fit(one: Player, other: Player, number: int) -> bool:
    """Less than a point in all may be a penalty or a slip, and the players' totals tell which."""
    cells = [one.cell(number), other.cell(number)]
    if all(cell.result in _OUTCOMES for cell in cells):
        shared = _points(cells)
        return shared == 1 or (shared < 1 and _adds_up(one) and _adds_up(other))
    present = [cell.result for cell in cells if cell.result not in _AWAY]
    return present in ([], [trf.FORFEIT_WIN])


def _points(cells: Iterable[Cell]) -> float:
    return sum(_WORTH.get(cell.result, 0) for cell in cells)


def _adds_up(player: Player) -> bool:
    """With or without the pairing's byes, which in a round robin are only rests."""
    without_rests = (cell for cell in player.cells if cell.result != trf.GIVEN_BYE)
    return player.points in (None, _points(player.cells), _points(without_rests))


def _announcement(report: Report, line: int) -> Iterator[Row]:
    paired, count = report.rounds_paired, len(report.players)
    rounds, one_leg = report.rounds_planned, count - 1 + count % 2
    if rounds is None and paired > one_leg:
        rounds = paired + -paired % one_leg
    if rounds:
        yield Row(line, {"event": "announce", "rounds": max(rounds, paired)})
    if report.name:
        yield Row(line, {"event": "announce", "name": report.name})


def _entry(player: Player) -> Row:
    rating = {"rating": player.rating} if player.rating else {}
    return Row(player.line, {"event": "enter", "player": player.name, **rating, **player.details})


def _round(report: Report, players: list[Player], number: int) -> Iterator[Row]:
    """TRF has no board numbers, so the boards go by the points that the players brought to them."""
    games: dict[int, tuple[Player, Player]] = {}
    for player in sorted(players, key=lambda player: -_points(player.cells[: number - 1])):
        if (cell := player.cell(number)).opponent and cell.opponent not in games:
            other = report.players[cell.opponent]
            is_black = cell.colour == trf.BLACK or other.cell(number).colour == trf.WHITE
            games[player.number] = (other, player) if is_black else (player, other)
    unpaired = [player for player in players if not player.cell(number).opponent]
    boards = [[white.name, black.name] for white, black in games.values()]
    boards += [[player.name] for player in unpaired if player.cell(number).result == trf.GIVEN_BYE]
    day = {"day": report.days[number].isoformat()} if number in report.days else {}
    pairing = {"event": "pairing", "round": number, "boards": boards, "elsewhere": True, **day}
    yield Row(players[0].line, pairing)
    for player in unpaired:
        if kind := _BYES.get(player.cell(number).result):
            yield _bye(player, number, kind)
    for white, black in games.values():
        if result := _result(white, black, number):
            yield Row(white.line, result)


def _bye(player: Player, number: int, kind: str) -> Row:
    values = {"event": "requested_bye", "player": player.name, "round": number, "kind": kind}
    return Row(player.line, values)


def _byes_to_come(report: Report, players: list[Player], paired: int) -> Iterator[Row]:
    if report.is_round_robin:  # where they are only the rests that the table gives
        return
    for player in players:
        for number in range(paired + 1, (report.rounds_planned or len(player.cells) + 1) + 1):
            result = player.cell(number).result
            is_listed = number == paired + 1 and player.number in report.not_to_be_paired
            if result != trf.BLANK or is_listed:
                yield _bye(player, number, _BYES.get(result, "zero"))


def _result(white: Player, black: Player, number: int) -> dict[str, object] | None:
    codes = {player.name: player.cell(number).result for player in (white, black)}
    if set(codes.values()) == {trf.BLANK}:
        return None
    if absent := [name for name, code in codes.items() if code in _AWAY]:
        return {"event": "walkover", "absent": absent, "round": number}
    white_gets, black_gets = (_OUTCOMES[code] for code in codes.values())
    is_rated = set(codes.values()) <= set(trf.RATED.values())
    if is_rated and white_gets == black_gets == "draw":
        return {"event": "match", "players": list(codes), "drawn": True}
    if is_rated and "win" in (white_gets, black_gets):
        winner = white if white_gets == "win" else black
        return {"event": "match", "players": list(codes), "winners": [winner.name]}
    return {
        "event": "adjudication",
        "white": white.name,
        "black": black.name,
        "white_gets": white_gets,
        "black_gets": black_gets,
        "rated": is_rated,
    }
