"""What runs a member's rule text. Each is done in a worker, and gives data that holds no rules."""

import datetime
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.amendments import closing, composing, notices, proposing, study
from regimento.app.amendments.drafts import AmendmentText
from regimento.app.amendments.study import Effect
from regimento.app.amendments.voting import BallotOutcome
from regimento.app.league.club import Club
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.store.entries import Tally
from regimento.simulation import sections
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject


class Motion(NamedTuple):
    """An amendment's text, with the terms on which it is to be proposed."""

    text: str
    game: bool = False
    starts: datetime.date | None = None
    applies_from: datetime.date | None = None
    rival_of: int | None = None


class Standing(NamedTuple):
    """A ballot just after a change, or as the change would leave it."""

    number: int
    status: str
    summary: str
    article: str | None
    grounds: list[str]
    sequel: str
    in_force: datetime.date | None
    warnings: list[str]
    json: JsonObject


class Simulation(NamedTuple):
    games: int
    verdict: str
    rows: list[sections.DifferenceRow]
    unfinished: int


def _standing(outcome: BallotOutcome) -> Standing:
    poll = outcome.ballot
    return Standing(
        poll.number,
        poll.status.value,
        poll.summary,
        poll.procedure.article("passes" if isinstance(poll, Ballot) else "wins_election"),
        poll.grounds() if isinstance(poll, Ballot) else [],
        notices.sequel(poll),
        poll.in_force if isinstance(poll, Ballot) else None,
        outcome.warnings,
        outcome.as_json(),
    )


def own_name(actor: Actor) -> str:
    if not actor.name:
        raise RegimentoError(_("first say which member you are, on the page of your account"))
    return actor.name


def compose(actor: Actor, name: str, value: str, game: bool, club: Club) -> str:
    file = AmendmentText("").name
    return composing.compose(club.replay(actor), file, [(name, value)], game=game).source.text


def _study(actor: Actor, what: int | Motion, club: Club) -> study.Study:
    if isinstance(what, int):
        return study.study(club, actor, what)
    return study.study(club, actor, AmendmentText(what.text), what.game, what.applies_from)


def effect(actor: Actor, what: int | Motion, club: Club) -> Effect:
    return _study(actor, what, club).effect()


def simulate(actor: Actor, what: int | Motion, seconds: float, club: Club) -> Simulation:
    studied = _study(actor, what, club)
    report = studied.simulated(studied.affordable(within=seconds)).comparison
    assert report and report.comparison
    found = report.comparison
    rows = sorted(sections.differences(found), key=lambda row: not row.real)
    return Simulation(report.base.games, sections.verdict(found), rows, found.versus.unfinished)


def propose(actor: Actor, motion: Motion, club: Club) -> Standing:
    outcome = proposing.propose(
        club,
        actor,
        AmendmentText(motion.text),
        own_name(actor),
        starts=motion.starts,
        for_game=motion.game,
        rival_of=motion.rival_of,
        applies_from=motion.applies_from,
    )
    return _standing(outcome)


def close(actor: Actor, number: int, hands: Tally, club: Club, preview: bool = False) -> Standing:
    return _standing(closing.close(club, actor, number, hands=hands, preview=preview))


def withdraw(actor: Actor, number: int, club: Club) -> Standing:
    """It may let a rival that was waiting take effect."""
    return _standing(closing.withdraw(club, actor, number))
