"""The plays that BoardGameGeek's XML interface gives, in one page or several pasted together."""

import re
from dataclasses import dataclass, field

from regimento.sheets.plays.play import Play, Plays, Side, score_of
from regimento.sheets.rows import check_size
from regimento.support.errors import InputError
from regimento.support.i18n import _

_Attributes = dict[str, str]
# A browser puts a sentence of its own above what is copied from it.
_START = re.compile(r"(?:This XML.{0,300}\n)?\s*+(?=<)(?s:.{0,5000}?)<plays[\s/>]")
_DECLARATION = re.compile(r"<\?xml[^<>]{0,200}>")
_MOST_REPEATS = 100


@dataclass
class _Logged:
    line: int
    play: _Attributes
    game: str = ""
    is_expansion: bool = False
    players: list[_Attributes] = field(default_factory=list)


def read(file: object, text: str) -> Plays | None:
    if not _START.match(text):
        return None
    logged, total = _parsed(file, text)
    # Pages overlap if a play was logged between one and the next.
    once = {each.play.get("id") or id(each): each for each in logged}.values()
    bases = {_occasion(each) for each in once if not each.is_expansion}
    plays = []
    for each in once:
        play = _play(each)
        if each.is_expansion and _occasion(each) in bases:
            play.counts = False
        times = _whole(each.play.get("quantity", "")) or 1
        if times > _MOST_REPEATS:
            message = _("this play is logged more than {limit} times")
            play.fault, times = message.format(limit=_MOST_REPEATS), 1
        plays += [play] * times
        check_size(file, len(plays))
    notes = []
    if total > len(once):
        message = _("this file has {count} of {total} plays; the others are on further pages")
        notes.append(message.format(count=len(once), total=total))
    if repeated := len(plays) - len(once):
        message = _("plays logged with a quantity count that many times, which adds {count}")
        notes.append(message.format(count=repeated))
    return Plays("BoardGameGeek", plays, notes)


def _parsed(file: object, text: str) -> tuple[list[_Logged], int]:
    """The plays, and how many there are said to be on all pages."""
    from xml.parsers import expat

    if declared := re.search("<!(?:DOCTYPE|ENTITY)", text):
        line = text.count("\n", 0, declared.start()) + 1
        raise InputError(file, _("XML that declares a type or entities is not read"), line)
    check_size(file, text.count("<play "), text.count("<"))
    logged: list[_Logged] = []
    totals = [0]
    parser = expat.ParserCreate()

    def opened(tag: str, attributes: _Attributes) -> None:
        match tag:
            case "plays":
                totals.append(_whole(attributes.get("total", "")))
            case "play":
                logged.append(_Logged(parser.CurrentLineNumber, attributes))
                check_size(file, len(logged))
            case "item" if logged:
                logged[-1].game = attributes.get("name", "").strip()
            case "subtype" if logged and attributes.get("value") == "boardgameexpansion":
                logged[-1].is_expansion = True
            case "player" if logged:
                logged[-1].players.append(attributes)

    parser.StartElementHandler = opened
    pages = _DECLARATION.sub("", text.rstrip("\x1a"))
    try:
        # Inside an element of ours, pages can follow one another, and no entity can be declared.
        parser.Parse(f"<pages>{pages}</pages>", True)
    except expat.ExpatError as error:
        raise InputError(file, _("this is not valid XML"), error.lineno) from None
    return logged, max(totals)


def _whole(text: str) -> int:
    return int(text[:9]) if text.isdecimal() else 0


def _says(attributes: _Attributes, key: str) -> bool:
    return attributes.get(key, "").strip().lower() in ("1", "true")


def _name(player: _Attributes) -> str:
    return player.get("name", "").strip() or player.get("username", "").strip()


def _occasion(logged: _Logged) -> tuple[object, ...]:
    """An expansion is often logged beside its game, as a second play of the same result."""
    seats = ((_name(each), each.get("score", ""), _says(each, "win")) for each in logged.players)
    return logged.play.get("date"), *sorted(seats)


def _play(logged: _Logged) -> Play:
    sides = [
        Side((_name(each),), score_of(each.get("score")), _says(each, "win"))
        for each in logged.players
    ]
    date = logged.play.get("date", "").strip()
    play = Play(logged.line, date if date.strip("0-") else None, sides, logged.game)
    play.counts = not (_says(logged.play, "incomplete") or _says(logged.play, "nowinstats"))
    play.facts["location"] = logged.play.get("location", "")
    # The site lists the newest first, and numbers plays as they are logged.
    play.turn = _whole(logged.play.get("id", ""))
    play.settle()
    if play.drawn and not (sides[0].score and all(s.score == sides[0].score for s in sides)):
        play.fault = _("everyone won this play, with no tied scores, so it seems cooperative")
    return play
