"""Going on without a silent player, and calling a match off."""

from contextlib import suppress

from regimento.app.actors import NotPermitted, Role
from regimento.app.match.hosted.hall import Hall, Part, Person
from regimento.app.match.hosted.playing import must_be_current, must_be_running
from regimento.app.match.hosted.records import Kind, Step
from regimento.app.match.hosted.sitting import Sitting
from regimento.core.language.state import Refused
from regimento.core.match.game import PUBLIC
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

_STAND_IN_EVENT = "stand_in"


def remedies(sitting: Sitting, part: Part) -> list[Kind]:
    """What a person could do about whoever is on turn. The starter can do it to the referee."""
    seat = sitting.on_turn
    if seat is None or seat in part.seats or sitting.bot_on_turn:
        return []
    if seat == PUBLIC:
        return [Kind.SKIP, Kind.GIVE_TO_GUEST] if part.started else []
    if not part.referees:
        return []
    if part.seat is not None and sitting.holders[seat].member:
        return [Kind.SKIP, Kind.GIVE_TO_BOT]  # With a link, they could look at a member's hand.
    return [Kind.SKIP, Kind.GIVE_TO_BOT, Kind.GIVE_TO_GUEST]


def seconds_to_wait(hall: Hall, sitting: Sitting) -> float:
    return max(0, sitting.since + hall.limits.silent_seconds - hall.now())


def step_in(hall: Hall, person: Person, match: int, remedy: Kind, number: int) -> None:
    with hall.entered(match, person) as (sitting, part):
        must_be_current(sitting, number)
        must_be_running(sitting)
        if remedy not in remedies(sitting, part):
            raise NotPermitted(_("only the referee may do this, to another person who is on turn"))
        if seconds_to_wait(hall, sitting):
            message = _("a player is silent only after {seconds} seconds without a move")
            raise RegimentoError(message.format(seconds=hall.limits.silent_seconds))
        seat, now = sitting.match.table.to_move, hall.now()
        steps = [Step(remedy, now, seat)]
        if remedy is Kind.GIVE_TO_BOT:
            steps += _as_the_rules_have_it(sitting, seat, now)
        hall.add(match, sitting, *steps)


def _as_the_rules_have_it(sitting: Sitting, seat: int, now: float) -> list[Step]:
    """Rules that say what a stand-in may do are told that there is one."""
    trial = sitting.match.copy()
    if _STAND_IN_EVENT in trial.table.recordable():
        with suppress(Refused):
            trial.play(f"{_STAND_IN_EVENT} {trial.players[seat]}", by="referee")
            return [Step(Kind.BOT_MOVE, now, PUBLIC, trial.history[-1].text)]
    return []


def may_return(sitting: Sitting, part: Part) -> bool:
    return not sitting.has_ended and part.seat is not None and bool(sitting.bot_in(part.seat))


def come_back(hall: Hall, person: Person, match: int) -> None:
    with hall.entered(match, person) as (sitting, part):
        if not may_return(sitting, part):
            raise RegimentoError(_("no bot is playing for you"))
        hall.add(match, sitting, Step(Kind.RETURN, hall.now(), part.viewer))


def may_call_off(sitting: Sitting, part: Part, person: Person) -> bool:
    """Nobody escapes a defeat that would count."""
    if sitting.has_ended:
        return False
    is_secretary = person.actor.role is Role.SECRETARY
    if sitting.terms.counts and sitting.match.history:
        return is_secretary or (part.referees and part.seat is None)
    return is_secretary or part.referees or part.started


def call_off(hall: Hall, person: Person, match: int) -> None:
    with hall.entered(match, person) as (sitting, part):
        must_be_running(sitting)
        if not may_call_off(sitting, part, person):
            raise NotPermitted(_("you may not call this match off; the secretary may"))
        by = person.actor.name or ""
        hall.add(match, sitting, Step(Kind.CALL_OFF, hall.now(), part.viewer, by))
