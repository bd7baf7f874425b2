"""What one cell may say of a match: a score, who won, or that it has not been played."""

import re
from fractions import Fraction

from regimento.core.language.reading.habits import Habits
from regimento.core.language.reading.numbers import read_number
from regimento.core.league.events.cells import NOT_AVAILABLE, PLACEHOLDERS
from regimento.sheets.rows import Cell
from regimento.support.text import plain

_FIGURE = r"(\d{1,6}(?:[.,]\d{1,2})?|\d*½|1/2)"
_FIGURES = re.compile(r"-?\d[-\d.,;|/ ºª°]*")
_BETWEEN = r" ?(?:[-–—−‑:x×/]|--|vs?\.?| (?:a|to) ) ?"
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_AFTERWORD = r"(?: ?(?:a\.?e\.?t\.?|et|ot|so|ft|prorr?\.?|\*+))?"
_SCORE = re.compile(rf"{_FIGURE}(?:{_BETWEEN}| (?=\d\d?$)){_FIGURE}{_AFTERWORD}")
_SETS = re.compile(r"(?:\d{1,2}[-–x/:]\d{1,2}(?:[,;]? |[,;]|$)){2,7}")
# A tie-break to ten, played in place of the last set.
_DECIDER = re.compile(r"[(\[](?=\S*\d\d)(\d{1,2})[-–x/:](\d{1,2})[)\]]$")
_FEWEST_IN_A_SET = 4
_VERSUS = re.compile(rf"(.+?) (?:(\d+{_BETWEEN}\d+)|x|×|vs?\.?|[-–]) (.+)", re.IGNORECASE)
_WAITING = re.compile(
    r"[-–—x×:?*_. ()]*|to be (?:announced|confirmed|decided)|"
    r"vs?\.?|p ?[-–] ?p|tb[acd]|a (?:definir|confirmar|marcar|jogar)|"
    r"postponed|ppd|cancell?ed|not played|(?:adiad|cancelad|indefinid)[oa]|sem data"
)
_DRAW = re.compile(
    r"draw|drawn|tie|tied|empate|empatad[oa]|empatou|empataram|deu empate|tablas|=|½"
)
WON = frozenset(("w", "win", "won", "winner", "v", "vitoria", "venceu", "ganhou", "vencedor"))
LOST = frozenset(("l", "loss", "lose", "lost", "loser", "derrota", "perdeu", "perdedor"))
_SHARES = {"1": "1-0", "0": "0-1", **dict.fromkeys(("0.5", "0,5", ".5", "½", "1/2"), "½-½")}
_ERROR = re.compile(
    r"#(?:N/[ADB]|NV|GETTING_DATA|[¡¿]?[A-ZÀ-Ü][A-ZÀ-Ü/0_. ]+[!?]|#{2,})|Err(?:o|or)?: ?\d{3}"
)


def is_blank(cell: Cell) -> bool:
    return cell == "" or cell in PLACEHOLDERS or cell in NOT_AVAILABLE


def is_waiting(cell: Cell) -> bool:
    """Whether it stands for a result or a date that is still to come."""
    return is_blank(cell) or (isinstance(cell, str) and bool(_WAITING.fullmatch(plain(cell))))


def is_bye(name: str) -> bool:
    return plain(name).strip("()-* ") in ("bye", "folga")


def is_draw(cell: object) -> bool:
    return isinstance(cell, str) and bool(_DRAW.fullmatch(plain(cell)))


def is_mark(cell: Cell) -> bool:
    """Whether it tells how one player did, as W and Derrota do."""
    return plain(str(cell)) in (*WON, *LOST, "d", "e") or (is_draw(cell) and cell != "½")


def share_in(cell: Cell) -> str | None:
    """The score that 1, 0.5 or 0 stands for, where only the first side's point is written."""
    return _SHARES.get(str(cell).removesuffix(".0"))


def is_error(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_ERROR.fullmatch(cell))


def has_error(text: str) -> bool:
    """Also as an item of a list that a formula joined."""
    is_suspect = "#" in text or "Err" in text
    return is_suspect and any(is_error(item.strip()) for item in re.split("[,;|+]", text))


def number_in(cell: Cell) -> int | Fraction | None:
    """Raises `ValueError` for one that can be read in two ways."""
    return read_number(cell, "", Habits(), whole=False)


def is_number(cell: Cell) -> bool:
    try:
        return number_in(cell) is not None
    except ValueError:
        return True


def is_figures(cell: Cell) -> bool:
    """One figure, or a list of them."""
    return bool(_FIGURES.fullmatch(str(cell)))


def _bare(cell: Cell) -> str:
    """Without remarks, nor what people put around a score so that it is not taken for a date."""
    text = str(cell)[:100].lower().strip("'=\"")
    return " ".join((_BRACKETS.sub(" ", text).strip() or text.strip("()[]")).split())


def has_brackets(cell: Cell) -> bool:
    return bool(_BRACKETS.search(str(cell)[:100]) and not _BRACKETS.fullmatch(str(cell)))


def is_in_sets(cell: Cell) -> bool:
    return bool(_SETS.fullmatch(_bare(cell))) and not _SCORE.fullmatch(_bare(cell))


def score_in(cell: Cell) -> tuple[str, str] | None:
    """The two figures of `2-1`, `2 x 1` or `½–½`. Of `6-4 3-6 7-5`, the sets that each side won."""
    if not isinstance(cell, str):
        return None
    if found := _SCORE.fullmatch(text := _bare(cell)):
        return found[1], found[2]
    if not _SETS.fullmatch(text):
        return None
    figures = [int(figure) for figure in re.findall(r"\d+", text)]
    sets = list(zip(figures[::2], figures[1::2], strict=False))
    if 2 * sum(one > other for one, other in sets) == len(sets):
        sets += [(int(one), int(other)) for one, other in _DECIDER.findall(cell[:100])]
    if any(one == other or max(one, other) < _FEWEST_IN_A_SET for one, other in sets):
        return None
    won = sum(one > other for one, other in sets)
    return str(won), str(len(sets) - won)


def is_score(cell: Cell) -> bool:
    return score_in(cell) is not None


def versus_in(cell: Cell) -> tuple[str, str, str] | None:
    """The sides of `Azul x Branco` or `Azul 2 x 1 Branco`, and then the score, if there is one."""
    found = _VERSUS.fullmatch(cell) if isinstance(cell, str) and len(cell) < 200 else None
    if not found or is_score(cell) or _VERSUS.fullmatch(found[3]):
        return None
    return found[1], found[3], found[2] or ""
