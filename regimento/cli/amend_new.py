"""`regimento amend new`: an amendment made from figures, which are given or asked for."""

import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from regimento.app.actors import SECRETARY
from regimento.cli.amend_output import show_wording
from regimento.cli.common import AsJson, complain, say, show_json, wrapped
from regimento.cli.league_options import (
    DEFAULT_FILE,
    Dates,
    ForGame,
    LeagueFile,
    ask,
    at_a_terminal,
    club_in,
    date_order,
)
from regimento.cli.warning import warn
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import N_, _, program
from regimento.support.shell import shell_word
from regimento.support.text import quoted

if TYPE_CHECKING:
    from regimento.app.amendments.figures import Adjustable
    from regimento.core.league.events import DateOrder
    from regimento.core.rules import Rules

HELP = N_("Write an amendment that changes some figures, such as what a win is worth.")


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("The .rules file to create."))],
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="NAME=VALUE")] = None,
    values: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="NAME=VALUE", help=N_("A figure and its new value. Left out, it asks.")
        ),
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help=N_("What the voters will know it as."))
    ] = None,
    game: ForGame = False,
    dates: Dates = None,
    league: LeagueFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    from regimento.app.amendments import composing, figures

    club, order = club_in(league), date_order(dates)
    if file.name and not file.suffix:
        file = file.with_suffix(".rules")
    if not (pairs := _pairs(values or [], more or [])):
        rules = composing.rules_to_amend(club, SECRETARY, game)
        if not at_a_terminal():
            message = _("say what to change, with --set NAME=VALUE. The figures are: {names}")
            names = ", ".join(each.spelled for each in figures.in_the_text(rules)) or _("none")
            raise typer.BadParameter(message.format(names=names))
        if os.path.lexists(file):
            raise InputError(file, _("this file already exists; choose another name"))
        pairs = list(dict(_asked(rules, order)).items())
    composed = composing.new_amendment(club, SECRETARY, file, pairs, title, game, order)
    warn(composed.warnings)
    if as_json:
        show_json(composed.as_json())
        return
    show_wording(composed.draft, composed.wording)
    say("\n" + _("Created {file}. Nothing changes until it is voted in:").format(file=file))
    name = shell_word(file) + ("" if league == DEFAULT_FILE else f" --league {shell_word(league)}")
    for command in (f"impact {name}", f"propose {name} --by " + _("NAME")):
        say(f"  {program()} amend {command}")


def _pairs(values: list[str], more: list[str]) -> list[tuple[str, str]]:
    """One `--set` may be followed by several, and the shell splits `days=7 days` at its space."""
    pairs: list[tuple[str, str]] = []
    for index, word in enumerate([*values, *more]):
        name, equals, value = word.partition("=")
        if equals and name.strip():
            pairs.append((name.strip(), value))
        elif index >= len(values) and (len(values) == 1 or index > len(values)) and pairs:
            pairs[-1] = pairs[-1][0], f"{pairs[-1][1]} {word}"
        else:
            message = _("{word} should be written as NAME=VALUE, in quotes if it has spaces")
            raise typer.BadParameter(message.format(word=quoted(word)))
    return pairs


def _show_articles(rules: "Rules", listed: list["Adjustable"]) -> None:
    from regimento.core.language.regulation import cite

    for citation, group in groupby(enumerate(listed, 1), lambda pair: pair[1].citation):
        article = rules.regulation.find(citation.split()[0])
        heading = filter(None, (cite(citation), rules.heading(article.title) if article else ""))
        complain(" – ".join(heading))
        if (provision := rules.regulation.find(citation)) and (prose := rules.prose(provision)):
            complain(wrapped(prose, "  "))
        for number, figure in group:
            complain(f"  [{number}] {figure.spelled} = {figure.shown}")
    complain("")


def _asked(rules: "Rules", dates: "DateOrder | None") -> Iterator[tuple[str, str]]:
    from regimento.app.amendments import composing, figures

    listed = figures.in_the_text(rules)
    _show_articles(rules, listed)
    numbered = {str(number): figure for number, figure in enumerate(listed, 1)}
    question = _("Which figure should change? Give its number or its name:")
    while answer := ask(question):
        figure = numbered.get(answer) or figures.named(rules, answer)
        if figure is None:
            complain(wrapped(str(figures.unknown(rules, answer))))
            continue
        message = _("{name} is {value}. What should it be?")
        while typed := ask(message.format(name=figure.spelled, value=figure.shown)):
            try:
                composing.adjusted(figure, typed, dates)
            except RegimentoError as error:
                complain(wrapped(str(error)))
            else:
                yield figure.name, typed
                question = _("Another figure? Press Enter to finish:")
                break
