"""Starting a match, and listing those that there are.

A member's result reaches the league on nobody's word alone, and here the proof is the play itself.
So a match counts only with the league's own game and with members in every seat, and is started by
one of them or by the secretary.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from regimento.app import members
from regimento.app.actors import SECRETARY, Actor, NotPermitted, Role
from regimento.app.league import games, retries
from regimento.app.league.club import Club
from regimento.app.match import starting
from regimento.app.match.hosted import records
from regimento.app.match.hosted.hall import Hall
from regimento.app.match.hosted.records import Listed, State, Terms
from regimento.app.match.hosted.sitting import Sitting
from regimento.core.match.match import Match
from regimento.core.match.seating import Inputs, checked_names
from regimento.core.match.setup import Attributes
from regimento.core.registry import find_bot
from regimento.core.rules import Rules, rules_of
from regimento.core.sources import shipped
from regimento.grammar.diagnostics import did_you_mean
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import plain

_SEED_BITS = 128
_MOST_ENDED = 20


class Plan(NamedTuple):
    """A player is a member, a bot as in `Bia:greedy`, or else a guest. So is the referee."""

    players: Sequence[str]
    rules: str | None = None  # a shipped name, or else the league's game
    teams: Sequence[Sequence[str]] | None = None
    referee: str | None = None
    counts: bool = False
    attributes: Attributes | None = None
    inputs: Inputs | None = None


class Lobby(NamedTuple):
    own: list[Listed]
    others: list[Listed]
    ended: list[Listed]


def rules_named(club: Club, actor: Actor, name: str | None) -> Rules:
    """A name never leads to a file of the host's."""
    if name is not None:
        if name not in shipped():
            message = _("there is no ruleset called {name}").format(name=ascii(name)[:80])
            raise RegimentoError(f"{message}. {did_you_mean(name[:80], shipped())}".rstrip(". "))
        if name not in games.shipped_games():
            message = _("{rules} are a league's rules, and name no game to play")
            raise RegimentoError(message.format(rules=name))
        return rules_of(games.read_game(name))
    if not club.exists():
        raise RegimentoError(_("there is no league here, so name the game to play"))
    replay = club.replay(actor)
    return games.league_game(replay.history, replay.fold(replay.today))[1].on(replay.today)


def league_game(club: Club, actor: Actor) -> Rules | None:
    with suppress(RegimentoError):
        return rules_named(club, actor, None)
    return None


def start(hall: Hall, actor: Actor, plan: Plan) -> int:
    """Gives the match's number. A request that is repeated starts nothing more."""
    club, limits = hall.club, hall.limits
    if actor.role is Role.STRANGER or actor.name is None:
        raise NotPermitted(_("only a member may start a match"))
    rules = rules_named(club, actor, plan.rules)
    checked_names([each.partition(":")[0] for each in plan.players])
    referee = plan.referee and checked_names([plan.referee])[0]
    people = [each for each in plan.players if ":" not in each]
    known = members.known_as(club, actor, [*people, referee] if referee else people)
    referee = referee and known.get(referee, referee)
    if sum(len(text) for texts in (plan.inputs or {}).values() for _name, text in texts) > (
        limits.input_letters
    ):
        message = _("a match takes at most {limit} characters of text")
        raise RegimentoError(message.format(limit=limits.input_letters))
    match = starting.start(
        rules,
        SECRETARY,
        [known.get(each, each) for each in plan.players],
        teams=[[known.get(name, name) for name in team] for team in plan.teams or ()],
        seed=_new_seed(),
        attributes={known.get(n, n): given for n, given in (plan.attributes or {}).items()},
        inputs=plan.inputs,
    )
    _check_bots(match, limits.bot_effort)
    if referee and referee not in known.values() and plain(referee) in map(plain, match.players):
        raise RegimentoError(_("a guest who plays cannot also be named as the referee"))
    if plan.counts:
        _check_that_it_may_count(actor, plan, match, set(known.values()), referee)
    if records.unfinished(club, actor.name) >= limits.unfinished:
        message = _("you have started {limit} matches that are unfinished; call one off first")
        raise RegimentoError(message.format(limit=limits.unfinished))
    taking_part = list(dict.fromkeys([*known.values(), actor.name]))
    terms = Terms(hall.now(), actor.name, taking_part, referee or None, plan.counts)
    sitting, text = Sitting(terms, match), match.as_text()
    with hall.writing:
        made = records.create(
            club, retries.request_key(), terms, text, sitting.state, sitting.summary()
        )
    hall.announce(made, sitting.state)
    return made


def _new_seed() -> int:
    return secrets.randbits(_SEED_BITS)


def _check_bots(match: Match, most: int) -> None:
    for kind in match.bots.values():
        if (find_bot(kind, match.table.game.name)[1] or 0) > most:
            message = _("a bot's effort is a whole number from 1 to {limit}, as in search@500")
            raise RegimentoError(message.format(limit=most))


def _check_that_it_may_count(
    actor: Actor, plan: Plan, match: Match, known: set[str], referee: str | None
) -> None:
    if plan.rules is not None:
        raise RegimentoError(_("only a match of the league's own game can count"))
    if match.bots or not known.issuperset([*match.players, referee] if referee else match.players):
        raise RegimentoError(_("a match that counts is for members alone, with no bot or guest"))
    if actor.role is not Role.SECRETARY and actor.name not in match.players:
        message = _("a match that counts is started by one of its players, or by the secretary")
        raise NotPermitted(message)


def lobby(club: Club, actor: Actor) -> Lobby:
    actor.must_be_in_the_club()
    is_them = members.recognizer(club, actor)
    found = Lobby([], [], records.listed(club, [State.DUE, State.HELD, State.ENDED], _MOST_ENDED))
    for each in records.listed(club, [State.PEOPLE, State.BOTS]):
        (found.own if any(map(is_them, each.summary.members)) else found.others).append(each)
    return found


def awaited(club: Club, actor: Actor) -> list[tuple[Listed, str]]:
    """Each with what is awaited: "move", "answer", "allow" or, of the secretary, "decide"."""
    is_them = members.recognizer(club, actor)
    found = [
        (each, what)
        for each in records.listed(club, [State.PEOPLE, State.BOTS])
        for name, what in each.summary.awaited
        if is_them(name)
    ]
    if actor.role is Role.SECRETARY:
        found += [(each, "decide") for each in records.listed(club, [State.HELD])]
    return found
