"""The list of matches, and the form that starts one."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from regimento.app import members
from regimento.app.league import games
from regimento.app.match.hosted import guests, opening
from regimento.app.match.hosted.hall import Person
from regimento.app.match.hosted.records import Listed
from regimento.consolidated import consolidate
from regimento.core import registry
from regimento.core.match import stand_ins
from regimento.core.rules import Rules
from regimento.grammar import tree
from regimento.server.failures import Failure
from regimento.server.matches.live import hall_of
from regimento.server.pages import page, see
from regimento.server.visits import Member, Secretary, Task, Visit
from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _, language
from regimento.support.text import plain

router = APIRouter(include_in_schema=False)
MOST_SEATS = 20
_TASKS = {
    "move": N_("Your turn in {game}"),
    "answer": N_("A question for you in {game}"),
    "allow": N_("A move to let someone take back in {game}"),
    "decide": N_("A match of {game} waits for you to let it count"),
}
_BOTS = {"random": N_("Easy bot"), "greedy": N_("Good bot"), "search": N_("Strong bot")}
_BETWEEN_TEXTS = re.compile(r"^\s*---+\s*$", re.MULTILINE)


def _title(match: Listed) -> str:
    titles = match.summary.titles
    return titles.get(language()) or titles["en"]


def awaited(visit: Visit) -> Iterator[Task]:
    for match, what in opening.awaited(visit.club, visit.actor):
        text = _(_TASKS[what]).format(game=_title(match))
        yield Task(text, f"/play/{match.id}", ", ".join(match.summary.players))


def _lobby(visit: Visit, failure: Failure | None = None) -> Response:
    club, actor = visit.club, visit.actor
    return page(
        visit,
        "lobby.html",
        failure=failure,
        lobby=opening.lobby(club, actor),
        awaiting={match.id for match, _what in opening.awaited(club, actor)},
        league_game=opening.league_game(club, actor),
        games=sorted(games.shipped_games().items(), key=lambda game: plain(game[1])),
        names=[] if actor.name else members.everyone(club, actor),
        title_of=_title,
    )


@router.get("/play")
def lobby(visit: Member) -> Response:
    return _lobby(visit)


@router.post("/play/name")
def take_name(visit: Secretary, name: Annotated[str, Form()] = "") -> Response:
    assert visit.credential
    try:
        members.take_name(visit.club, visit.credential, name)
    except RegimentoError as error:
        return _lobby(visit, visit.failure(error))
    return see(visit, "/play")


def attributes_of(rules: Rules) -> list[str]:
    keeps = rules.program.keeps.values()
    return [keep.name for keep in keeps if isinstance(keep.node, tree.Attribute)]


def seating(visit: Visit, rules: Rules) -> dict[str, object]:
    """What a form needs to ask who plays, in the fields that `plan_of` reads."""
    counts = stand_ins.player_counts(rules)
    return {
        "rules": rules,
        "fewest": counts.start,
        "most": min(counts.stop - 1, MOST_SEATS),
        "names": members.everyone(visit.club, visit.actor),
        "attributes": attributes_of(rules),
    }


def _form(visit: Visit, typed: Mapping[str, str], failure: Failure | None = None) -> Response:
    rules = opening.rules_named(visit.club, visit.actor, typed.get("rules") or None)
    assert rules.game
    game = rules.game
    bots = [b.name for each in registry.plugins() for b in each.bots if b.game in (None, game.name)]
    return page(
        visit,
        "new_match.html",
        failure=failure,
        typed=typed,
        bots={name: _(_BOTS[name]) if name in _BOTS else name for name in bots},
        inputs={kind: _(about) for kind, about in game.inputs.items()},
        **seating(visit, rules),
    )


@router.get("/play/new")
def new(visit: Member, rules: str = "") -> Response:
    if visit.actor.name is None:
        return see(visit, "/play")
    return _form(visit, {"rules": rules, "name1": visit.actor.name})


async def typed_in(request: Request) -> dict[str, str]:
    form = await request.form()
    return {name: value.strip() for name, value in form.items() if isinstance(value, str)}


def plan_of(rules: Rules, typed: Mapping[str, str]) -> opening.Plan:
    taken = {plain(value) for name, value in typed.items() if name.startswith("name")}
    robots = (_("Bot {number}").format(number=number) for number in count(1))
    players, attributes = [], {}
    teams: dict[str, list[str]] = {}
    for seat in range(1, MOST_SEATS + 1):
        name, bot = typed.get(f"name{seat}"), typed.get(f"bot{seat}")
        if bot and not name:
            name = next(each for each in robots if plain(each) not in taken)
        if not name:
            continue
        players.append(f"{name}:{bot}" if bot else name)
        if team := typed.get(f"team{seat}"):
            teams.setdefault(team, []).append(name)
        given = {each: typed.get(f"{each}-{seat}") for each in attributes_of(rules)}
        if any(given.values()):
            attributes[name] = {each: value for each, value in given.items() if value}
    inputs = {
        kind: _texts(typed[f"input-{kind}"])
        for kind in (rules.game.inputs if rules.game else ())
        if typed.get(f"input-{kind}")
    }
    return opening.Plan(
        players,
        typed.get("rules") or None,
        [teams[team] for team in sorted(teams)],
        typed.get("referee") or None,
        "counts" in typed,
        attributes,
        inputs,
    )


def _texts(typed: str) -> list[tuple[str, str]]:
    texts = (text.strip() for text in _BETWEEN_TEXTS.split(typed.replace("\r\n", "\n")))
    return [(str(number), text) for number, text in enumerate(filter(None, texts), 1)]


@router.post("/play/new")
def start(visit: Member, typed: Annotated[dict[str, str], Depends(typed_in)]) -> Response:
    rules = opening.rules_named(visit.club, visit.actor, typed.get("rules") or None)
    try:
        match = opening.start(hall_of(visit), visit.actor, plan_of(rules, typed))
    except RegimentoError as error:
        return _form(visit, typed, visit.failure(error))
    slips = guests.likely_slips(hall_of(visit), Person(visit.actor), match)
    return see(visit, f"/play/{match}", *slips)


@router.get("/play/rules")
def rules_of_a_game(visit: Member, rules: str = "") -> Response:
    found = opening.rules_named(visit.club, visit.actor, rules or None)
    return page(visit, "match_rules.html", text=consolidate(found), back=None)
