"""Who is who.

A name is known by its key, in which letter case, spare spaces and Unicode form make no difference.
Accents do: Sá and Sa may be two people, so that is a near miss to ask about and never a silent
merge. Every spelling that a person has had keeps pointing to that person.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _
from regimento.support.text import CONTROL_CHARACTERS, plain, quoted

MAX_NAME_LENGTH = 80
# Chats and web pages wrap pasted names in these. The joiners stay, since emoji and Persian need
# them, but they are no part of a key.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069\ufeff]")
_SAME_IN_A_KEY = str.maketrans("’‘ʼ´`‐‑–", "'''''---", "\u200c\u200d\ufe0e\ufe0f")


class BadName(RegimentoError):
    """A text that cannot be a name, or a change of names that cannot be made."""


@lru_cache(maxsize=16384)
def clean_name(text: str) -> str:
    trimmed = _INVISIBLE.sub("", text).strip()
    if CONTROL_CHARACTERS.search(trimmed) or "\n" in trimmed:
        raise BadName(_("the name {name} holds a control character").format(name=quoted(text)))
    name = unicodedata.normalize("NFC", " ".join(trimmed.split()))
    if len(name) > MAX_NAME_LENGTH:
        message = _("the name {name} is longer than {limit} characters")
        raise BadName(message.format(name=quoted(name), limit=MAX_NAME_LENGTH))
    if not name_key(name):
        raise BadName(_("a name cannot be empty"))
    return name


@lru_cache(maxsize=16384)
def name_key(text: str) -> str:
    visible = _INVISIBLE.sub("", text).translate(_SAME_IN_A_KEY)
    folded = unicodedata.normalize("NFKD", visible).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def _outline(name: str) -> str:
    """What is left of a name without accents and punctuation."""
    key = plain(name_key(name))
    return " ".join(re.findall(r"\w+", key)) or key


def _numbered_apart(one: str, other: str) -> bool:
    """Whether two names differ on purpose, as Table 1 and Table 2 or Ana B and Ana C do."""
    marks = [re.findall(r"\d+|\b\w$", name) for name in (one, other)]
    return all(marks) and marks[0] != marks[1]


class Names:
    """The people of a league, each under every spelling that means them."""

    UNKNOWN = N_("nobody is called {name}")
    UNKNOWN_BUT_CLOSE = N_("nobody is called {name}; did you mean {suggestion}?")
    NEW_AND_CLOSE = N_("{name} is new, and close to {known}. If they are one person, merge them")
    SAME = N_("{one} and {other} are already the same person")
    TAKEN = N_("{name} is already someone else; merge the two if they are one person")

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._things: Names | None = None
        self._shown: dict[str, str] = {}
        self._outlines: list[str] = []
        self._keys: list[str] = []
        for name in names:
            self.add(name)

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self._shown

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(self._shown.values()))

    @property
    def things(self) -> "Names":
        """Things have names of their own, so a game may be called as a member is."""
        self._things = self._things or ThingNames()
        return self._things

    def of(self, things: bool) -> "Names":
        return self.things if things else self

    def spellings(self) -> Iterator[str]:
        """The key of every name and alias."""
        return iter(self._shown)

    def copy(self) -> "Names":
        twin = type(self)()
        twin._things = self._things and self._things.copy()
        twin._shown = dict(self._shown)
        twin._outlines, twin._keys = list(self._outlines), list(self._keys)
        return twin

    def resolve(self, name: str) -> str:
        return self._shown.get(name_key(name)) or clean_name(name)

    def add(self, name: str) -> str:
        """The name as it is shown. The first spelling of a new person is the one kept."""
        shown = self.resolve(name)
        self._point(name, shown)
        return shown

    def near(self, name: str) -> list[str]:
        """The known people whom a new name may be a slip for, the likeliest first."""
        if name in self or not self._keys:
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        outline = _outline(name)
        slips = 0 if len(outline) < 3 else 1 if len(outline) < 9 else 2
        close = process.extract(
            outline, self._outlines, scorer=OSA.distance, score_cutoff=slips, limit=20
        )
        people = (
            self._shown[self._keys[index]]
            for known, _distance, index in close
            if not _numbered_apart(outline, known)
        )
        return list(dict.fromkeys(people))[:3]

    def alias(self, alias: str, person: str) -> None:
        shown = self.known(person)
        self._check_free(alias, shown)
        self._point(alias, shown)

    def rename(self, old: str, new: str) -> None:
        self.alias(new, old)
        self._redirect(self.known(old), clean_name(new))

    def merge(self, duplicate: str, into: str) -> None:
        gone, kept = self.known(duplicate), self.known(into)
        if gone == kept:
            message = _(self.SAME)
            raise BadName(message.format(one=quoted(duplicate), other=quoted(into)))
        self._redirect(gone, kept)

    def known(self, name: str) -> str:
        if name in self:
            return self.resolve(name)
        if close := self.near(name):
            message = _(self.UNKNOWN_BUT_CLOSE)
            raise BadName(message.format(name=quoted(name), suggestion=quoted(close[0])))
        raise BadName(_(self.UNKNOWN).format(name=quoted(name)))

    def _check_free(self, name: str, shown: str) -> None:
        if clean_name(name) in self and self.resolve(name) != shown:
            message = _(self.TAKEN)
            raise BadName(message.format(name=quoted(name)))

    def _point(self, name: str, shown: str) -> None:
        if (key := name_key(name)) not in self._shown:
            self._shown[key] = shown
            self._keys.append(key)
            self._outlines.append(_outline(name))

    def _redirect(self, old: str, new: str) -> None:
        self._shown = {key: new if shown == old else shown for key, shown in self._shown.items()}


class ThingNames(Names):
    UNKNOWN = N_("nothing is called {name}")
    UNKNOWN_BUT_CLOSE = N_("nothing is called {name}; did you mean {suggestion}?")
    NEW_AND_CLOSE = N_("{name} is new, and close to {known}. If they are one thing, merge them")
    SAME = N_("{one} and {other} are already the same thing")
    TAKEN = N_("{name} is already something else; merge the two if they are one thing")
