"""A report as the text of a TRF file."""

import datetime

from regimento.sheets.trf import report as trf
from regimento.sheets.trf.report import Cell, Player, Report


def trf_text(report: Report) -> str:
    players = list(report.players.values())
    lines = [f"012 {' '.join(report.name.split())}"]
    if report.days:
        lines.append(f"042 {min(report.days.values()):%Y/%m/%d}")
    if report.rounds_planned in report.days:
        lines.append(f"052 {max(report.days.values()):%Y/%m/%d}")
    lines += [
        f"062 {len(players)}",
        f"072 {sum(player.rating is not None for player in players)}",
        f"092 Individual: {'Round Robin' if report.is_round_robin else 'Swiss-System'}",
    ]
    if report.days:
        days = (_day(report.days.get(number)) for number in range(1, max(report.days) + 1))
        lines.append("132".ljust(trf.ROUNDS_START) + "".join(days))
    if report.rounds_planned:
        lines.append(f"XXR {report.rounds_planned}")
    lines += map(_player, players)
    return "".join(f"{line}\r\n" for line in lines)


def _day(day: datetime.date | None) -> str:
    return (f"{day:%y/%m/%d}" if day else "").rjust(trf.ROUND_WIDTH)


def _player(player: Player) -> str:
    line = list("001".ljust(trf.ROUNDS_START))

    def put(part: slice, value: object) -> None:
        width = part.stop - part.start
        text = "" if value is None else " ".join(str(value).split())[:width]
        line[part] = text.ljust(width) if part == trf.NAME else text.rjust(width)

    put(trf.NUMBER, player.number)
    put(trf.NAME, player.name)
    put(trf.RATING, player.rating)
    put(trf.POINTS, None if player.points is None else float(player.points))
    put(trf.RANK, player.rank)
    for name, part in trf.DETAILS.items():
        put(part, player.details.get(name))
    return "".join([*line, *map(_cell, player.cells)])


def _cell(cell: Cell) -> str:
    if cell == Cell():
        return " " * trf.ROUND_WIDTH
    return f"  {cell.opponent or '0000':>4} {cell.colour} {cell.result}"
