"""The lines of a TRF file, as programs really write them. Lines of other kinds are passed over."""

import datetime
import re
from contextlib import suppress
from fractions import Fraction

from regimento.sheets.rows import BadRows, Problem, check_size
from regimento.sheets.trf import report as trf
from regimento.sheets.trf.report import Cell, Player, Report
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _
from regimento.support.text import quoted

_START = re.compile(r"^(?:001 +[0-9]{1,4} |012 .*\n\s*(?:0[2-9]2|XX[RC]) )", re.MULTILINE)
_START_WITHIN = 20_000
_STRAY_PLAYER = re.compile(r"\s*001\s")
_CELL = re.compile(r"  ([ 0-9]{4}) ([-wb ]) (.)", re.IGNORECASE)
_POINTS = re.compile(r"[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+")
_DATE = re.compile(r"([0-9]{1,4})[-/.] ?([0-9]{1,2})[-/.] ?([0-9]{1,4})")
_ROUND_ROBIN = re.compile("robin|berger", re.IGNORECASE)
_RESULTS = "1=0WDL+-UFHZ "
_SAME_RESULT = {"½": "=", "*": trf.BLANK, "?": trf.BLANK}
_GAPS = (8, 13, 47, 52, 79, 84)


class _BadLine(RegimentoError):
    pass


def is_trf(text: str) -> bool:
    return bool(_START.search(text, 0, _START_WITHIN))


def read_report(file: object, text: str) -> Report:
    lines = text.replace("\xa0", " ").rstrip("\x1a").split("\n")
    check_size(file, len(lines), len(text) // trf.ROUND_WIDTH)
    report, problems = _read(lines, counts_bytes=False)
    if problems and not text.isascii():
        # Some programs count their columns in the bytes of UTF-8.
        other, fewer = _read(lines, counts_bytes=True)
        if len(fewer) < len(problems):
            report, problems = other, fewer
    if problems:
        raise BadRows(file, problems)
    if not report.players:
        raise InputError(file, _("this TRF file has no players; their lines start with 001"))
    return report


def _read(lines: list[str], counts_bytes: bool) -> tuple[Report, list[Problem]]:
    report, problems, start = Report(), [], None
    for number, line in enumerate(map(str.rstrip, lines), 1):
        rest = line[4:].strip()
        try:
            match line[:3]:
                case "001":
                    _add(report, _player(_realigned(line) if counts_bytes else line, number))
                case "012":
                    report.name = rest
                case "042":
                    start = _day(rest, None)
                case "092" | "192":
                    report.is_round_robin |= bool(_ROUND_ROBIN.search(rest))
                case "132":
                    report.days = _days(line, start)
                case "XXR" | "142" if rest:
                    report.rounds_planned = _rounds_planned(rest)
                case "XXZ":
                    report.not_to_be_paired.update(_whole(word) or 0 for word in rest.split())
                case _ if _STRAY_PLAYER.match(line):
                    raise _BadLine(_("a player's line must start with 001, in the first column"))
        except _BadLine as error:
            problems.append(Problem(number, str(error)))
    if start:
        report.days.setdefault(1, start)
    return report, problems


def _realigned(line: str) -> str:
    data = line.encode()
    name = data[trf.NAME].decode(errors="ignore").ljust(trf.NAME.stop - trf.NAME.start)
    return line[: trf.NAME.start] + name + data[trf.NAME.stop :].decode(errors="ignore")


def _add(report: Report, player: Player) -> None:
    if earlier := report.players.get(player.number):
        message = _("number {number} is already that of the player on line {line}")
        raise _BadLine(message.format(number=player.number, line=earlier.line))
    report.players[player.number] = player


def _whole(text: str) -> int | None:
    if not (text := text.strip()):
        return None
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise _BadLine(_("{text} is not a whole number").format(text=quoted(text)))
    return int(text)


def _rounds_planned(text: str) -> int | None:
    count = _whole(text)
    _check_rounds(count or 0)
    return count or None


def _check_rounds(count: int) -> None:
    if count > trf.MOST_ROUNDS:
        raise _BadLine(_("a tournament has at most {limit} rounds").format(limit=trf.MOST_ROUNDS))


def _player(line: str, line_number: int) -> Player:
    if "\t" in line:
        raise _BadLine(_("this line has a tab, and TRF counts its columns in spaces"))
    if shifted := [column for column in _GAPS if line[column : column + 1].strip()]:
        message = _("the columns are out of line: column {column} should be blank")
        raise _BadLine(message.format(column=shifted[0] + 1))
    number, rating, points = (line[part].strip() for part in (trf.NUMBER, trf.RATING, trf.POINTS))
    if not re.fullmatch("0*[1-9][0-9]*", number):
        raise _BadLine(_("columns 5 to 8 must hold the player's number, from 1"))
    if not re.fullmatch("[0-9]*|-+", rating):
        raise _BadLine(_("the rating {text} is not a whole number").format(text=quoted(rating)))
    if points and not _POINTS.fullmatch(points):
        raise _BadLine(_("the points {text} are not a number").format(text=quoted(points)))
    starts = range(trf.ROUNDS_START, len(line), trf.ROUND_WIDTH)
    _check_rounds(len(starts))
    details = {name: line[part].strip() for name, part in trf.DETAILS.items()}
    year = re.search("[0-9]{4}", line[trf.BIRTH_DATE])
    details["birth_year"] = year[0] if year else ""
    return Player(
        int(number),
        line[trf.NAME].strip(),
        rating=_whole(rating.strip("-")) or None,
        points=Fraction(points.replace(",", ".")) if points else None,
        details={name: text for name, text in details.items() if text.strip("0/.- ")},
        cells=[_cell(line[at : at + trf.ROUND_WIDTH], n) for n, at in enumerate(starts, 1)],
        line=line_number,
    )


def _cell(text: str, round_number: int) -> Cell:
    found = _CELL.fullmatch(text.ljust(trf.ROUND_WIDTH))
    if not found or " " in found[1].strip():
        message = _("round {round} should be an opponent, a colour and a result, and is {text}")
        raise _BadLine(message.format(round=round_number, text=quoted(text.strip())))
    result = _SAME_RESULT.get(found[3], found[3].upper())
    if result not in _RESULTS or len(result) > 1:
        message = _("round {round} has the result {text}, which is none of: {results}")
        known = " ".join(_RESULTS.strip())
        raise _BadLine(message.format(round=round_number, text=quoted(found[3]), results=known))
    return Cell(_whole(found[1]) or 0, found[2].lower().strip() or trf.NO_COLOUR, result)


def _days(line: str, start: datetime.date | None) -> dict[int, datetime.date]:
    columns = range(trf.ROUNDS_START, len(line), trf.ROUND_WIDTH)[: trf.MOST_ROUNDS]
    days = (_day(line[at : at + trf.ROUND_WIDTH], start) for at in columns)
    return {number: day for number, day in enumerate(days, 1) if day}


def _day(text: str, start: datetime.date | None) -> datetime.date | None:
    """No figure depends on a date, so one that cannot be read is left out.

    The standard is year first. Some programs put the day first, which the start then shows.
    """
    if not (found := _DATE.search(text)):
        return None
    first, month, last = map(int, found.groups())
    readings = []
    for year, day in ((first, last), (last, first)):
        with suppress(ValueError):
            readings.append(datetime.date(_full_year(year), month, day))
    if start:
        return min(readings, key=lambda day: abs(day - start), default=None)
    return readings[0] if readings else None


def _full_year(year: int) -> int:
    if year >= 100:
        return year
    return year + (1900 if year >= 70 else 2000)
