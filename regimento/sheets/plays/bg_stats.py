"""BG Stats' JSON, whole or of one play: plays that point into lists of players and games."""

import json
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import chain, repeat

from regimento.sheets.plays.play import Play, Plays, Side, score_of
from regimento.sheets.rows import check_size
from regimento.support.errors import InputError
from regimento.support.grouping import first_few, grouped
from regimento.support.i18n import _
from regimento.support.text import plain, quoted

_Object = Mapping[str, object]
_ABOVE = re.compile(r"(?:\s|(?:#|//).*)*+(?=\{)")  # blanks and comments
_PLAYS = re.compile(r'"plays"\s*:\s*\[')
_PLAY_DATE = re.compile(r'"playDate"\s*:')
_NOT_A_PERSON = re.compile(r"""isNpc\W{1,6}(?:1|true)""", re.IGNORECASE)


def read(file: object, text: str) -> Plays | None:
    is_ours = '"playerScores"' in text or '"playDate"' in text or '"userInfo"' in text
    if not (is_ours and (above := _ABOVE.match(text)) and _PLAYS.search(text)):
        return None
    text = "\n" * above[0].count("\n") + text[above.end() :]
    check_size(file, text.count('"playDate"'), text.count("{") + text.count("["))
    try:
        export = json.loads(text.rstrip("\x1a"), parse_float=Decimal, strict=False)
    except json.JSONDecodeError as error:
        near = quoted(text[max(0, error.pos - 30) : error.pos + 1].strip())
        cause = _("this is not valid JSON, near {text}").format(text=near)
        raise InputError(file, cause, error.lineno) from None
    except (ValueError, RecursionError, ArithmeticError):
        raise InputError(file, _("this JSON is too deep or too large to read")) from None
    if "plays" not in export:
        return None
    people, games, places = (_by_id(export, key) for key in ("players", "games", "locations"))
    listed = _objects(export, "plays")
    check_size(file, len(listed))
    plays = []
    for line, each in zip(chain(_lines(text), repeat(1)), listed, strict=False):
        play = _play(line, each, people, games.get(str(each.get("gameRefId")), {}))
        play.facts["location"] = _text(places.get(str(each.get("locationRefId")), {}), "name")
        plays.append(play)
    return Plays("BG Stats", plays, _namesakes(people))


def _objects(holder: _Object, key: str) -> list[_Object]:
    """Whatever else stands in the list counts as an empty object, and is refused as one."""
    items = holder.get(key)
    return [i if isinstance(i, dict) else {} for i in items] if isinstance(items, list) else []


def _by_id(export: _Object, key: str) -> dict[str, _Object]:
    return {str(each["id"]): each for each in _objects(export, key) if "id" in each}


def _text(holder: _Object, key: str) -> str:
    return str(value).strip() if isinstance(value := holder.get(key), str | int) else ""


def _says(holder: _Object, key: str) -> bool:
    return _text(holder, key).lower() in ("true", "1")


def _lines(text: str) -> Iterator[int]:
    line, counted = 1, 0
    for found in _PLAY_DATE.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        yield line


def _play(line: int, play: _Object, people: Mapping[str, _Object], game: _Object) -> Play:
    seats = [
        seat
        for seat in _objects(play, "playerScores")
        if _says(seat, "winner") or not _NOT_A_PERSON.search(str(seat.get("metaData")))
    ]
    in_teams = _says(play, "usesTeams")
    teams = grouped(seats, lambda seat: (in_teams and _text(seat, "team")) or id(seat))
    sides = [side for team in teams for side in _sides(team, people)]
    found = Play(line, _text(play, "playDate") or None, sides, _text(game, "name"))
    found.counts = not _says(play, "ignored")
    has_winner = any(side.won for side in sides)
    if _says(game, "cooperative") and len({side.won for side in sides}) < 2:
        found.fault = _("this play was cooperative, so nobody beat anybody")
    elif not has_winner and "highestWins" in game and not _says(game, "highestWins"):
        found.fault = _("this play has no result")
    found.settle()
    return found


def _sides(team: list[_Object], people: Mapping[str, _Object]) -> Iterator[Side]:
    """One, unless some of the team won and others did not."""
    for seats in grouped(team, lambda seat: _says(seat, "winner")):
        persons = (people.get(str(seat.get("playerRefId")), {}) for seat in seats)
        names = tuple("" if _says(each, "isAnonymous") else _text(each, "name") for each in persons)
        scores = {score_of(seat.get("score")) for seat in seats} - {None}
        yield Side(names, scores.pop() if len(scores) == 1 else None, _says(seats[0], "winner"))


def _namesakes(people: Mapping[str, _Object]) -> list[str]:
    names = (_text(each, "name") for each in people.values() if not _says(each, "isAnonymous"))
    shared = [quoted(alike[0]) for alike in grouped(filter(None, names), plain) if len(alike) > 1]
    message = _("different players share a name, and so count as one: {names}")
    return [message.format(names=first_few(shared))] if shared else []
