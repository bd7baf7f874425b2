"""Chess games in PGN. Only their tags and results are read, and no move is checked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from regimento.sheets.plays.play import Play, Plays, Side
from regimento.sheets.rows import check_size
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import quoted

_START = re.compile(r'^[ \t]*\[\s*(?:White|Black|Event|Result)\s*"', re.MULTILINE)
_START_WITHIN = 5000
# Many programs leave a quotation mark inside a value unescaped, so a value ends at `"]`.
_TOKEN = re.compile(
    r'\[\s*+(?P<tag>\w++)\s*+"(?P<value>(?:\\.|(?!"\s*+\]|\[\w++ ").){0,2000}+)"\s*+\]'
    r"|\{[^}]*+\}|;.*|^%.*"
    r"|(?P<open>\{)|(?P<broken>^[ \t]*+\[)"
    r"|(?<![^\s}])(?P<end>1-0|0-1|1/2-1/2|\*)(?!\S)",
    re.MULTILINE,
)
_ONCE_A_GAME = {"event", "site", "date", "round", "white", "black", "result"}
_DATE = re.compile(r"(\d{4})(?:[./-]([\d?]{1,2})(?:[./-]([\d?]{1,2}))?)?")
_TIME = re.compile(r"\d\d:\d\d:\d\d")
_WHITE_WON, _BLACK_WON, _DRAWN, _UNFINISHED = "1-0", "0-1", "1/2-1/2", "*"
_RESULTS = {
    **dict.fromkeys((_WHITE_WON, "+/-", "+--", "+-", "1f-0f", "1-0ff"), _WHITE_WON),
    **dict.fromkeys((_BLACK_WON, "-/+", "--+", "-+", "0f-1f", "0-1ff"), _BLACK_WON),
    **dict.fromkeys((_DRAWN, "1/2", "½-½", "0.5-0.5", "0,5-0,5", "=-="), _DRAWN),
    **dict.fromkeys((_UNFINISHED, "", "?"), _UNFINISHED),
}


@dataclass
class _Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    end: str | None = None  # the result that closes its moves


def read(file: object, text: str) -> Plays | None:
    if not _START.search(text, 0, _START_WITHIN):
        return None
    plays, vague = [], 0
    for game in _games(file, text):
        date, is_whole = _date(game.tags)
        plays.append(_play(game, date))
        vague += not is_whole
        check_size(file, len(plays))
    message = _("games with no day or month were put on the first of their month or year: {count}")
    return Plays("PGN", plays, [message.format(count=vague)] if vague else [])


def _games(file: object, text: str) -> Iterator[_Game]:
    game, line, counted = _Game(1), 1, 0
    for token in _TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        # A comment that lacks its end runs on to that of another, through the games between.
        if token["open"] or (token[0][0] == "{" and '\n[White "' in token[0]):
            raise InputError(file, _("a comment opens here and never closes"), line)
        if token["broken"]:
            raise InputError(file, _('a tag should be written as [Name "value"]'), line)
        if tag := token["tag"]:
            if game.end or tag.lower() in game.tags.keys() & _ONCE_A_GAME:
                yield game
                game = _Game(line)
            game.line = game.line if game.tags else line
            game.tags[tag.lower()] = re.sub(r'\\([\\"])', r"\1", token["value"]).strip()
        elif token["end"] and game.tags:
            game.end = token["end"]
    if game.tags:
        yield game


def _date(tags: dict[str, str]) -> tuple[str | None, bool]:
    """The date, and whether none of it had to be made up."""
    given = [tags.get(tag, "") for tag in ("date", "utcdate", "enddate", "eventdate")]
    known = [text for text in given if re.search("[1-9]", text)]
    if not known:
        return None, True
    start = known[0].partition("?")[0]
    text = min((each for each in known if each.startswith(start)), key=lambda e: e.count("?"))
    if not (found := _DATE.fullmatch(text)):
        return text, True
    year, month, day = (int(part) if part.isdecimal() else 0 for part in found.groups(""))
    date = f"{year:04}-{month or 1:02}-{day or 1:02}"
    in_utc = tags.get("utctime", "") if tags.get("utcdate", text) == text else ""
    time = _TIME.match(in_utc or tags.get("time") or tags.get("starttime", ""))
    return f"{date} {time[0]}" if time else date, bool(month and day)


def _play(game: _Game, date: str | None) -> Play:
    white, black, written = (game.tags.get(tag, "") for tag in ("white", "black", "result"))
    result = _RESULTS.get(re.sub(r"\s", "", written).lower().replace(":", "-").replace("–", "-"))
    if result == _UNFINISHED and game.end:
        result = game.end
    sides = [Side((white,), won=result == _WHITE_WON), Side((black,), won=result == _BLACK_WON)]
    play = Play(game.line, date, sides, drawn=result == _DRAWN, counts=result != _UNFINISHED)
    play.facts = {"white": white, "black": black}
    if (number := game.tags.get("round", "").partition(".")[0]).isdecimal():
        play.facts["round"] = number
    if result is None:
        play.fault = _("the result {result} is neither a win nor a draw").format(
            result=quoted(written)
        )
    elif game.end not in (None, _UNFINISHED, result):
        message = _("the result is {result}, but the moves end in {end}")
        play.fault = message.format(result=quoted(written), end=quoted(game.end))
    play.settle()
    return play
