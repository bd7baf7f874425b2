"""Where one name ends and the next begins, in a text that holds several.

A name may hold any separator, as Lia Castro e Silva and Moura, Ivo do. One that the league knows,
or that stands whole in another cell, is never split. The rest is split by the strongest kind of
separator in it.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import permutations

from regimento.core.language.types import Type
from regimento.core.league.names import MAX_NAME_LENGTH, Names, name_key
from regimento.support.i18n import _
from regimento.support.text import quoted

STRONG = re.compile(r"[;|\n]")
BETWEEN_NAMES = re.compile(r"[;|\n,+/&]|(?:^| )(?:e|and) ")
_AND = re.compile(r"(?:^| )(?:e|and) ")
_COMMA = re.compile(",")
_KINDS = (STRONG, _COMMA, re.compile(r"\+"), re.compile("/"), re.compile("&"))
_LAST_OF_A_LIST = re.compile(r"(?:^| )(?:e|and) |&")
_ANY_BREAK = re.compile(
    r"[;|\n,+/&:=>→()\[\]]| (?:e|and|x|×|vs?\.?|(?=[-+]?\d[\d.,]*(?:$|[,;]))) ?"
)
_MORE_THAN_A_MARK = re.compile(r"[|\n+/&]|(?<![^ ,;])(?:e|and) ")
_LIKE_A_SURNAME = re.compile(r"[^\s,;+/&]+(?: [^\s,;+/&]+)+ e [^\s,;+/&]+")
_MASKS = 0x100000  # private characters, each of which stands for one name while a cell is split
_MOST_PIECES = 2000


def parts(separator: re.Pattern[str], text: str) -> list[str]:
    return [part for piece in separator.split(text) if (part := piece.strip())]


class Roster:
    """The names that are known, and the doubts left by the splits that it has made."""

    def __init__(self, members: Names | None = None) -> None:
        self._members = members or Names()
        self._heard: set[str] = set()
        self._unread: list[tuple[Type, Mapping[str, object]]] = []
        self._marks = {mark for key in self._members.spellings() for mark in ",;" if mark in key}
        self._may_hold_marks = False  # whether a name that is still unread may
        self.doubts: list[str] = []

    def __contains__(self, name: str) -> bool:
        self._catch_up()
        return name_key(name) in self._heard or name in self._members

    def is_member(self, name: str) -> bool:
        return name in self._members

    def add(self, name: str) -> None:
        self._heard.add(name_key(name))
        if "," in name or ";" in name:
            self._marks.update(mark for mark in ",;" if mark in name)

    def hear(self, record: Type, values: Mapping[str, object]) -> None:
        """Learn the names that stand whole in an event, when a split first needs them."""
        self._unread.append((record, values))
        if not self._may_hold_marks:
            self._may_hold_marks = any(_may_hold_a_mark(record, *each) for each in values.items())

    def _catch_up(self) -> None:
        while self._unread:
            self._read(*self._unread.pop())
        self._may_hold_marks = False

    def _read(self, record: Type, values: Mapping[str, object]) -> None:
        found = list(_texts_of_names(record, values))
        for text in (text for text, is_list in found if not is_list):
            self.add(text)
        lists = [text.strip() for text, is_list in found if is_list]
        for text in filter(STRONG.search, lists):
            items = parts(STRONG, text)
            if _only_mark(text):
                self._heard.update(map(name_key, items))
                continue
            for part in items:
                if _in_pairs(part, items) == [part] and not self._are_members(part):
                    self._doubt_whole(part)
        for text, other in permutations(lists[:10], 2):
            is_like = " e " in text and _LIKE_A_SURNAME.fullmatch(text) and text != other
            if is_like and text in parts(_COMMA, other) and not self._are_members(text):
                self._doubt_whole(text, always=True)

    def _are_members(self, text: str) -> bool:
        pieces = parts(BETWEEN_NAMES, text)
        return all(name_key(each) in self._heard or each in self._members for each in pieces)

    def _doubt_whole(self, text: str, always: bool = False) -> None:
        pieces = parts(BETWEEN_NAMES, text)
        is_new = name_key(text) not in self._heard and text not in self._members
        if is_new and len(pieces) > 1 and (always or not any(" " in each for each in pieces)):
            message = _("{text} was read as one name. If it is several, put ; between them")
            self.doubts.append(message.format(text=quoted(text)))
        self.add(text)

    def masked(self, text: str) -> tuple[str, dict[int, str]]:
        """With one character for each known name that holds a separator, and how to undo that."""
        breaks = [found.span() for found in _ANY_BREAK.finditer(text)]
        if not breaks or len(breaks) > _MOST_PIECES or max(text) >= chr(_MASKS):
            return text, {}
        starts = [0, *(end for _start, end in breaks)]
        # A name may end in its bracket, as Ana (B) does.
        ends = [*(end if text[start] == ")" else start for start, end in breaks), len(text)]
        result, names, done = "", dict[int, str](), 0
        for index, start in enumerate(starts):
            near = [end for end in ends[index + 1 : index + 8] if end - start <= MAX_NAME_LENGTH]
            end = next((end for end in reversed(near) if text[start:end] in self), None)
            if start >= done and end is not None:
                span = text[start:end]
                mask = _MASKS + len(names)
                names[mask] = span.strip()
                result += text[done:start] + span.replace(names[mask], chr(mask))
                done = end
        return result + text[done:], names

    def split(self, text: str) -> list[str]:
        mark = _only_mark(text)
        if not mark or self._may_hold_marks:
            self._catch_up()
        if mark and mark not in self._marks:
            # As most lists are, and several times as fast.
            return [name for piece in text.split(mark) if (name := piece.strip())]
        text, names = self.masked(text)
        kind = next((kind for kind in _KINDS if kind.search(text)), None)
        items = parts(kind, text) if kind else [text.strip()]
        found = []
        for place, item in enumerate(items, 1):
            for each in _in_pairs(item, items):
                is_last = kind is not STRONG and place == len(items)
                found += self._settled(each, is_last, names)
        return [name.translate(names) for name in found]

    def _settled(self, item: str, is_last: bool, names: dict[int, str]) -> list[str]:
        """An item of a list, which may still hold a separator of another kind."""
        pieces = parts(BETWEEN_NAMES, item)
        if len(pieces) < 2 or all(piece.translate(names) in self for piece in pieces):
            return pieces
        if not is_last or len(pieces := parts(_LAST_OF_A_LIST, item)) < 2:
            self._doubt_whole(item.translate(names))
            return [item]
        if _AND.search(item) and any(" " in piece and piece not in self for piece in pieces):
            message = _("{text} was read as {count} names. If it is one, put ; after it")
            self.doubts.append(
                message.format(text=quoted(item.translate(names)), count=len(pieces))
            )
        return pieces


@lru_cache(maxsize=64)
def _only_mark(text: str) -> str | None:
    """The comma or the semicolon, if the text has no other kind of separator."""
    if ("," in text and ";" in text) or _MORE_THAN_A_MARK.search(text):
        return None
    return ";" if ";" in text else ","


def _may_hold_a_mark(record: Type, word: str, value: object) -> bool:
    if not isinstance(value, str):
        return isinstance(value, list | dict)
    if "," not in value and ";" not in value:
        return False
    kind = _field(record, str(word))
    return not (kind and kind.name == "list" and _only_mark(value))


def _in_pairs(item: str, items: list[str]) -> list[str]:
    """A plus always joins partners, and so does a / or & that every item of a list has."""
    marks = [mark for mark in "/&" if len(items) > 1 and all(mark in each for each in items)]
    return parts(re.compile(f"[+{''.join(marks)}]"), item)


def _texts_of_names(kind: Type, value: object) -> Iterator[tuple[str, bool]]:
    """Each text that is given for names, and whether it may hold several."""
    match kind.name, value:
        case "member", str(text):
            yield text, False
        case "list", str(text) if kind.item.name == "member":
            yield text, True
        case "list", list(items):
            for item in items:
                yield from _texts_of_names(kind.item, item)
        case "record", dict(values):
            for word, inner in values.items():
                if isinstance(inner, str | list | dict) and (field := _field(kind, str(word))):
                    yield from _texts_of_names(field, inner)


def _field(record: Type, word: str) -> Type | None:
    if word in record.labels:
        return record.parts[record.labels.index(word)]
    return field.type if (field := record.find(word)) else None
