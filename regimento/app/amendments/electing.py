"""Opening an election, or its run-off. It is then voted on and closed like any other ballot."""

from collections.abc import Sequence

from regimento.app.actors import Actor
from regimento.app.amendments.voting import BallotOutcome, Day, enter, member_named, next_number
from regimento.app.league.change import Change
from regimento.app.league.club import Club
from regimento.core.league.ballots.election import Election
from regimento.core.league.ballots.procedure import Procedure
from regimento.core.league.names import clean_name
from regimento.core.league.store.entries import Nomination
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, show_day
from regimento.support.text import plain


def elect(
    club: Club, actor: Actor, office: str, nominees: Sequence[str], day: Day = None
) -> BallotOutcome:
    def work(change: Change) -> BallotOutcome:
        date = day or change.today
        then = change.replay.trial(on=date)
        procedure = Procedure(then.rules, then.state)
        article = procedure.article("may_stand_for", "electorate")
        names = tuple(dict.fromkeys(member_named(change, n, article) for n in nominees))
        if not names:
            raise RegimentoError(_("an election needs a nominee"))
        known = [*(procedure.offices() or ()), *(e.office for e in then.box.elections.values())]
        typed = clean_name(office)
        spelled = next((each for each in known if plain(each) == plain(typed)), typed)
        return _open(change, Nomination(date, next_number(change), spelled, names))

    actor.must_be_secretary()
    return club.change(actor, work)


def run_off(club: Club, actor: Actor, number: int, day: Day = None) -> BallotOutcome:
    """Among the leaders of an election in which nobody was elected."""

    def work(change: Change) -> BallotOutcome:
        date = day or change.today
        box = change.as_of(max(date, change.today)).trial().box
        first = box.poll(number)
        if not (isinstance(first, Election) and first.closed and first.finalists):
            message = _("ballot {number} is not an election that has ended in a run-off")
            raise RegimentoError(message.format(number=number))
        if date < first.closed:
            message = _("election {number} ended on {date}")
            raise RegimentoError(message.format(number=number, date=show_day(first.closed)))
        if first.runoff:
            message = _("election {number} already has its run-off, which is ballot {other}")
            raise RegimentoError(message.format(number=number, other=first.runoff))
        # The run-off rests on that count, so no late paper vote may change it.
        if first.count and not change.written.trial().box.poll(number).closed:
            change.add(first.count)
        finalists = tuple(first.finalists)
        return _open(change, Nomination(date, next_number(change), first.office, finalists, number))

    actor.must_be_secretary()
    return club.change(actor, work)


def _open(change: Change, nomination: Nomination) -> BallotOutcome:
    outcome = enter(change, nomination)
    after = change.judge()
    after.box.vet(nomination, after.names)
    for other in change.before.box.elections.values():
        if other.office == nomination.office and not other.closed:
            message = _("election {number} is for the same office, and is still open")
            outcome.warnings.append(message.format(number=other.number))
    return outcome
