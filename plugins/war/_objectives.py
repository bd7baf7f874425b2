"""Objective cards. Rules build the deck from three kinds, and say when meeting one wins."""

from collections.abc import Sequence
from typing import NamedTuple

from regimento.plugin.text import N_, Message, Plural, _

_DESTROY = {
    "white": N_("destroy the white armies"),
    "black": N_("destroy the black armies"),
    "red": N_("destroy the red armies"),
    "blue": N_("destroy the blue armies"),
    "yellow": N_("destroy the yellow armies"),
    "green": N_("destroy the green armies"),
}


class Objective(NamedTuple):
    territories: int = 0
    armies: int = 0
    continents: tuple[str, ...] = ()
    more_continents: int = 0
    colour: str | None = None

    def describe(self, continent_names: dict[str, str]) -> Message:
        if self.colour:
            return Message(_DESTROY[self.colour])
        if self.armies > 1:
            return Message(
                "hold {count} territories with at least {armies} armies on each",
                count=self.territories,
                armies=self.armies,
            )
        if self.territories:
            return Message("hold {count} territories", count=self.territories)
        named = " + ".join(continent_names.get(each, each) for each in self.continents)
        more = self.more_continents
        if not more:
            return Message("hold {continents}", continents=named)
        if not named:
            return Plural("hold {count} continent", "hold {count} continents", more)
        return Plural(
            "hold {continents} and {count} more continent",
            "hold {continents} and {count} more continents",
            more,
            continents=named,
        )

    def __str__(self) -> str:
        return str(self.describe({}))


def whole(number: int, least: int = 0) -> int:
    """A count that rules gave, which may have been a fraction or negative."""
    if number < least or number != int(number):
        message = _("{number} is not a whole number of {least} or more")
        raise ValueError(message.format(number=number, least=least))
    return int(number)


def hold_territories(count: int, armies: int = 1) -> Objective:
    return Objective(territories=whole(count, 1), armies=whole(armies, 1))


def hold_continents(continents: Sequence[str], more: int = 0) -> Objective:
    least = 0 if continents else 1
    return Objective(
        continents=tuple(dict.fromkeys(continents)), more_continents=whole(more, least)
    )


def destroy(colour: str) -> Objective:
    return Objective(colour=colour)
