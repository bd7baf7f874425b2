"""What a ballot tells its voters, in sentences that the terminal and the pages share."""

from collections.abc import Iterator

from regimento.core.language.regulation import cite
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.ballots.election import Election
from regimento.core.league.ballots.poll import Poll, Status
from regimento.support.i18n import _, ngettext, show_day


def cited(text: str, article: str | None) -> str:
    return f"{text} ({cite(article)})" if article else text


def terms(poll: Poll) -> Iterator[str]:
    """How it differs from a plain ballot."""
    article = poll.procedure.article
    if poll.deadline and not poll.closed:
        text = _("It takes votes until the end of {date}").format(date=show_day(poll.deadline))
        yield cited(text, article("ballot_lasts")) + "."
    if isinstance(poll, Ballot) and poll.applies_from and not poll.in_force:
        message = _(
            "It is backdated: on passing, it also counts again every event since {date}, "
            "and the tables change at once."
        )
        yield message.format(date=show_day(poll.applies_from))
    if poll.secret:
        text = _("It is secret: it shows who voted and, once it closes, the totals")
        yield cited(text, article("secret_ballot")) + "."
    if isinstance(poll, Ballot) and poll.rivals:
        text = ngettext(
            "It is a rival of proposal {numbers}: at most one takes effect",
            "It is a rival of proposals {numbers}: at most one takes effect",
            len(poll.rivals),
        ).format(numbers=", ".join(map(str, poll.rivals)))
        yield cited(text, article("rival_score")) + "."


def prospect(poll: Poll) -> str:
    """What an open proposal still needs, if that may be told."""
    if not isinstance(poll, Ballot) or poll.secret or poll.closed:
        return ""
    need = poll.need()
    if need is None:
        text = _("It cannot pass unless someone changes their vote")
    elif need.votes:
        text = ngettext(
            "It needs {count} more vote in favour",
            "It needs {count} more votes in favour",
            need.votes,
        ).format(count=need.votes)
    elif need.not_before:
        text = _("It has the votes that it needs")
    else:
        text = _("It would pass if the ballot closed now")
    if need and need.not_before:
        message = _("{prospect}, and cannot pass before {date}")
        text = message.format(prospect=text, date=show_day(need.not_before))
    return text


def sequel(poll: Poll) -> str:
    """What has come of a count, where its result alone does not say."""
    match poll:
        case Ballot(status=Status.WAITING):
            return _("Whether it takes effect is decided when its last rival closes.")
        case Ballot(status=Status.BEATEN):
            message = _("It does not take effect, since its rival, proposal {number}, did better.")
            return message.format(number=poll.beaten_by)
        case Ballot(status=Status.VOID):
            return _(
                "It does not take effect, since it no longer fits the rules or what was recorded. "
                "It can be proposed again."
            )
        case Ballot(status=Status.PASSED) if poll.applies_from:
            message = _("The events since {date} have been counted again under it.")
            return message.format(date=show_day(poll.applies_from))
        case Election(winner=str(name)):
            return _("{name} has won the election for {office}.").format(
                name=name, office=poll.office
            )
        case Election(runoff=int(number)):
            message = _("Nobody was elected in this round. Its run-off is ballot {number}.")
            return message.format(number=number)
        case Election(finalists=[_first, *_others]):
            message = _("Nobody is elected. A run-off is due between: {names}.")
            return message.format(names=", ".join(poll.finalists))
        case Election(status=Status.UNDECIDED):
            return _("Nobody is elected.")
    return ""
