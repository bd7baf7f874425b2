"""What stands around a poem and is no part of it: signatures, dates, footnotes and their marks.

A doubtful line is taken for a verse, since a verse that is lost is harder to notice.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

Note = Literal["signature", "date", "footnote"]

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED, "0123456789")
_SET_OFF = rf"[⁽(]?[{_RAISED}]+[⁾)]?|\[\^?\d{{1,3}}\]|\(\d{{1,3}}\)"
_GLUED = r"(?:(?<=[^\W\d_]{2})|(?<=[^\W\d_][,.;:!?”»]))\d{1,2}(?!\w)"
_MARK = re.compile(f"{_SET_OFF}|{_GLUED}")
_CALL = re.compile(rf"{_MARK.pattern}|\(?[*†‡]+\)?(?!\w)")
_FOOTNOTE = re.compile(rf"({_SET_OFF}|\d{{1,2}}\b|\(?[*†‡]+\)?)\W*\w")
_NOTES_HEADING = re.compile(r"(?i)\W*(?:(?:notas?|obs|n\. ?d[oa] \w+|glossário)\.? ?:|notas\W*$)")

_MONTH = (
    r"(?:jan(?:eiro)?|fev(?:ereiro)?|mar(?:ço)?|abr(?:il)?|maio?|jun(?:ho)?|jul(?:ho)?|ago(?:sto)?"
    r"|set(?:embro)?|out(?:ubro)?|nov(?:embro)?|dez(?:embro)?)\.?"
)
_YEAR = r"(?:1[2-9]|20)\d\d"
_OF = r"(?: de |, | ?[-/] ?| )"
_DATE = re.compile(
    rf"""(?ix) (?<!\w) (?: \d{{1,2}} [-/.] (?:\d{{1,2}}|[ivx]{{1,4}}) [-/.] \d{{2,4}}
    | {_YEAR} - \d\d - \d\d | \d\d? / {_YEAR} | {_YEAR} (?: \W{{1,3}} {_YEAR} )?
    | (?: \d{{1,2}} [º°o]? {_OF.replace(" ", "[ ]")} )? {_MONTH} {_OF.replace(" ", "[ ]")} {_YEAR}
    ) \W* $"""
)
_CREDIT = re.compile(r"(?i)\W*(?:(?:autora?|autoria|author|fonte|ass)\.? ?:|https?://|www\.)|©")
_FROM_A_BOOK = re.compile(r",? \(?(?:in:?|do livro|em(?= [\"“«])) .*")
_NAME_LINKS = {"por", "by", "de", "da", "do", "das", "dos", "e", "d", "em"}
_LONGEST = 120


def without_marks(line: str) -> str:
    """The line with no footnote marks, such as those of *mar¹*, *mar[1]* and *mar1*."""
    return _MARK.sub(" ", line)


def notes_in(lines: Sequence[str]) -> dict[int, Note]:
    """The lines of a poem that are not verse, by their index."""
    lines = [" ".join(line.split()) for line in lines]
    filled = [index for index, line in enumerate(lines) if re.search(r"\w", line)]
    notes: dict[int, Note] = dict.fromkeys(_footnotes(lines), "footnote")
    for index in filled:
        if _CREDIT.match(lines[index]):
            notes.setdefault(index, "signature")
        elif _is_dateline(lines[index]):
            notes.setdefault(index, "date")
    verses = [index for index in filled if index not in notes]
    return notes | dict.fromkeys(_signatures(lines, verses), "signature")


def _footnotes(lines: list[str]) -> Iterator[int]:
    """A footnote opens with a mark that a verse above it has, and runs to the next empty line."""
    called: set[str] = set()
    inside = under_heading = False
    for index, line in enumerate(lines):
        opening = _FOOTNOTE.match(line)
        under_heading = under_heading or bool(index and _NOTES_HEADING.fullmatch(line))
        set_apart = bool(index) and not re.search(r"\w", lines[index - 1])
        # Verses may be numbered too, but a poem does not come back to 1.
        if opening and _label(opening[1]) in called and (set_apart or not line[0].isdecimal()):
            inside = True
        inside = bool(line) and (inside or under_heading or bool(_NOTES_HEADING.match(line)))
        if inside:
            yield index
        else:
            called.update(_label(mark[0]) for mark in _CALL.finditer(line) if mark.start())


def _label(mark: str) -> str:
    return mark.translate(_LOWERED).strip("[]()⁽⁾^")


def _is_dateline(line: str) -> bool:
    """A date alone, or after the name of a place or a person."""
    date = _DATE.search(line) if len(line) <= _LONGEST else None
    if not date:
        return False
    before = re.sub(r"(?i)^\W*(?:escrito|publicado|data)(?: em)?", "", line[: date.start()])
    if not re.search(r"\w", before):
        return True
    is_bare_year = re.fullmatch(r"\d+\W*", date[0])
    if re.search(r"(?i)\b(?:em|de) $", before) and is_bare_year:
        return False
    return _is_name(before) or (before.lower() == "em " and not is_bare_year)


def _is_name(text: str) -> bool:
    words = re.findall(r"[^\W_]+", _FROM_A_BOOK.sub("", text))
    names = [word for word in words if word.lower() not in _NAME_LINKS]
    return 0 < len(names) < 7 and all(name[0].isupper() for name in names)


def _signatures(lines: list[str], verses: list[int]) -> Iterator[int]:
    """The names at the foot: the author's, and perhaps a place's."""
    names = [index for index in verses if _is_name(lines[index])]
    foot = [index for index in verses[2:][-2:] if index in names and verses[-1] in names]
    # Where most lines are in capitals, capitals say nothing.
    if 2 * (len(names) - len(foot)) >= len(verses) - len(foot):
        return
    is_double_spaced = all(after > before + 1 for before, after in pairwise(verses))
    for index in foot:
        if all(lines[each][-1] not in ",;:!?…" for each in foot if each >= index):
            line, above = lines[index], lines[index - 1]
            several = len(line.split()) > 1
            set_apart = not re.search(r"\w", above) or index - 1 not in verses
            after_the_end = several and above.endswith(tuple(".!?…")) and line[-1] != "."
            lone_name = line[-1] != "." and not is_double_spaced
            if line[0] in "-–—(~" or after_the_end or (set_apart and (several or lone_name)):
                yield from (each for each in foot if each >= index)
                return
