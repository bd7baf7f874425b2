"""The map. Rules supply it as two lists, of lands and of borders, so a variant can draw its own.

In play a territory or a continent is its id, a plain text such as `nova_york`. A set of territories
is a bit mask, which makes "holds all of Asia" one comparison.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from regimento.plugin import Illegal
from regimento.plugin.text import _, nearest, plain

JOKER = "joker"
JOKER_NAMES = (JOKER, "coringa", "curinga")
MAX_TERRITORIES = 500
_MAX_NAME = 40


def identify(name: str) -> str:
    """The id for a name, however it was typed."""
    return "_".join(re.findall(r"[^\W_]+", plain(name)))


def checked_id(name: str) -> str:
    """The id for a name that rules give. A move could not be typed with a number for a word."""
    words = identify(name).split("_")
    if len(name) > _MAX_NAME or not name.isprintable() or not all(w[:1].isalpha() for w in words):
        message = _(
            "a name on the map has up to {limit} characters, in words that start with a letter"
        )
        raise ValueError(message.format(limit=_MAX_NAME))
    return "_".join(words)


class Land(NamedTuple):
    """A territory as the map describes it. `at` is its column and row in the picture."""

    id: str
    name: str
    continent_name: str
    shape: str
    aliases: tuple[str, ...] = ()
    at: tuple[float, float] | None = None

    @property
    def continent(self) -> str:
        return identify(self.continent_name)

    def __str__(self) -> str:
        return self.name


class Border(NamedTuple):
    one: str
    other: str

    def __str__(self) -> str:
        return f"{self.one}–{self.other}"


def land(name: str, continent: str, shape: str) -> Land:
    checked_id(continent)
    return Land(checked_id(name), name, continent, shape)


def border(one: str, other: str) -> Border:
    return Border(*sorted((checked_id(one), checked_id(other))))


@cache
def _world() -> Any:
    return json.loads(Path(__file__).with_name("world.json").read_text(encoding="utf-8"))


def world_lands() -> tuple[Land, ...]:
    return tuple(
        land(row["name"], row["continent"], row["shape"])._replace(
            aliases=tuple(row["aliases"]), at=tuple(row["at"])
        )
        for row in _world()
    )


def world_borders() -> tuple[Border, ...]:
    return tuple(border(row["name"], other) for row in _world() for other in row["borders"])


class Atlas:
    """A checked map, with the look-up tables that play needs. It never changes."""

    def __init__(self, lands: Sequence[Land], borders: Sequence[Border]) -> None:
        self.lands = {each.id: each for each in lands}
        if not 0 < len(lands) <= MAX_TERRITORIES:
            message = _("a map has from 1 to {limit} territories").format(limit=MAX_TERRITORIES)
            raise Illegal(message, about="lands")
        taken = set(JOKER_NAMES)
        for each in lands:
            if each.id in taken:
                raise Illegal(
                    _("the name {name} is already taken").format(name=each), about="lands"
                )
            taken.add(each.id)

        self.territories = tuple(self.lands)
        self.bit = {territory: 1 << index for index, territory in enumerate(self.lands)}
        self.continent_of = {each.id: each.continent for each in lands}
        self.continent_names = {each.continent: each.continent_name for each in lands}
        self.members = {
            continent: tuple(t for t in self.lands if self.continent_of[t] == continent)
            for continent in self.continent_names
        }
        self.masks = {c: sum(self.bit[t] for t in inside) for c, inside in self.members.items()}
        self.everywhere = sum(self.masks.values())
        self._spellings = {identify(alias): each.id for each in lands for alias in each.aliases}
        self._spellings.update({territory: territory for territory in self.lands})
        self.neighbours = self._join(borders)
        self.around = {t: sum(self.bit[n] for n in near) for t, near in self.neighbours.items()}
        # For each byte of a mask, and each value of it: its territories, and their neighbours.
        self._inside: list[list[tuple[str, ...]]] = []
        self._beside: list[list[int]] = []
        for start in range(0, len(lands), 8):
            self._inside.append([()])
            self._beside.append([0])
            for territory in self.territories[start : start + 8]:
                self._inside[-1] += [(*some, territory) for some in self._inside[-1]]
                self._beside[-1] += [mask | self.around[territory] for mask in self._beside[-1]]

    def inside(self, mask: int) -> tuple[str, ...]:
        """The territories of a mask, in map order."""
        found: tuple[str, ...] = ()
        for table in self._inside:
            found += table[mask & 255]
            mask >>= 8
        return found

    def beside(self, mask: int) -> int:
        """The territories that border any in a mask."""
        found = 0
        for table in self._beside:
            found |= table[mask & 255]
            mask >>= 8
        return found

    def _join(self, borders: Sequence[Border]) -> dict[str, tuple[str, ...]]:
        near: dict[str, set[str]] = {territory: set() for territory in self.lands}
        for ends in borders:
            for end in ends:
                if end not in self._spellings:
                    raise Illegal(self.unknown(end), about="borders")
            one, other = (self._spellings[end] for end in ends)
            near[one].add(other)
            near[other].add(one)
        return {t: tuple(sorted(near[t] - {t}, key=self.bit.__getitem__)) for t in near}

    def name(self, territory: str) -> str:
        return self.lands[territory].name

    def candidates(self, typed: str) -> list[str]:
        """The territories that an id, an alias or a beginning of either may mean."""
        if typed in self._spellings:
            return [self._spellings[typed]]
        spelt = self._spellings.items()
        return list(dict.fromkeys(t for spelling, t in spelt if spelling.startswith(typed)))

    def unknown(self, typed: str) -> str:
        """Why `typed` does not name one territory."""
        if options := self.candidates(typed):
            message = _("“{typed}” could be {options}")
            return message.format(typed=typed, options=", ".join(options))
        if close := nearest(typed, self._spellings):
            message = _("there is no territory called “{typed}”; did you mean {close}?")
            return message.format(typed=typed, close=self._spellings[close])
        return _("there is no territory called “{typed}”").format(typed=typed)

    def find(self, name: str) -> str:
        """The territory that rule text names."""
        typed = identify(name)
        if typed not in self._spellings:
            raise ValueError(self.unknown(typed))
        return self._spellings[typed]
