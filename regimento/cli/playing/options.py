"""From the options that start a match to the match."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from regimento.app.actors import SECRETARY
from regimento.app.match.starting import start
from regimento.cli.league_options import load_game
from regimento.core import sources
from regimento.core.match.match import Match
from regimento.core.rules import Rules
from regimento.support.i18n import N_, _, translations
from regimento.support.text import plain, read_text

MAX_INPUT_BYTES = 2_000_000

PLAYERS = typer.Option(
    "--players",
    metavar="NAMES",
    help=N_("In seating order, as in Ana,Bia:greedy. A name with :KIND is a bot."),
)
Teams = Annotated[
    str | None, typer.Option(metavar="NAMES", help=N_("The teams, as in Ana+Caio,Bia+Duda."))
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help=N_("The same seed gives the same deals and dice."))
]
Attributes = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME.FACT=VALUE",
        help=N_("A fact that the rules ask about a player, as in Ana.cats=2. Repeatable."),
    ),
]
Inputs = Annotated[
    list[str] | None,
    typer.Option(
        "--input",
        metavar="KIND=FILE",
        help=N_("A text that the game starts from, as in work=poem.txt. Repeatable."),
    ),
]


def _misused(option: str, example: str) -> typer.BadParameter:
    message = _("write it as in: {example}").format(example=f"{option} {example}")
    return typer.BadParameter(message, param_hint=option)


def read_teams(typed: str | None) -> list[list[str]] | None:
    if not typed:
        return None
    return [[name.strip() for name in team.split("+")] for team in typed.split(",")]


def read_attributes(typed: list[str]) -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for each in typed:
        subject, equals, value = each.partition("=")
        player, _dot, fact = subject.rpartition(".")
        if not (player and fact and equals):
            raise _misused("--set", _("Ana.cats=2"))
        found.setdefault(player.strip(), {})[fact.strip()] = value
    return found


def read_inputs(typed: list[str], kinds: Iterable[str]) -> dict[str, list[tuple[str, str]]]:
    meanings = {plain(word): kind for kind in kinds for word in translations(kind)}
    found: dict[str, list[tuple[str, str]]] = {}
    for each in typed:
        kind, _equals, name = each.partition("=")
        if not (kind and name):
            raise _misused("--input", _("work=poem.txt"))
        path = Path(name).expanduser() if name.startswith("~/") else Path(name)
        kind = meanings.get(plain(kind), kind)
        found.setdefault(kind, []).append((path.name, read_text(path, MAX_INPUT_BYTES)))
    return found


def game_named(name: str) -> Rules:
    """As `load_game`, but a shipped ruleset also answers to its own name alone, such as gatonó."""
    if not os.path.isfile(name) and not os.path.isfile(f"{name}.rules"):
        meant = sources.shipped_as(name)
        name = meant[0] if len(meant) == 1 else name
    return load_game(name)


def new_match(
    rules: str,
    players: str,
    teams: str | None,
    seed: int | None,
    attributes: list[str] | None,
    inputs: list[str] | None,
) -> Match:
    loaded = game_named(rules)
    return start(
        loaded,
        SECRETARY,
        players.split(","),
        teams=read_teams(teams),
        seed=seed,
        attributes=read_attributes(attributes or []),
        inputs=read_inputs(inputs or [], loaded.game.inputs if loaded.game else ()),
    )
