"""A ballot's page, and its forms: voting, withdrawing and closing."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Form, Response
from starlette.convertors import IntegerConvertor, register_url_convertor

from regimento.app.amendments import notices, voting
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.ballots.election import Election
from regimento.core.league.store.entries import Tally
from regimento.server.amending import jobs
from regimento.server.amending.effects import Effects
from regimento.server.failures import Failure
from regimento.server.league_pages import site_of
from regimento.server.pages import page, see
from regimento.server.turns import in_turn
from regimento.server.visits import Member, Secretary, Task, Visit
from regimento.site.rendering import day
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _, show_day


class _BallotNumber(IntegerConvertor):
    """Any other name in the folder is the site's."""

    regex = "[0-9]{1,9}"


register_url_convertor("ballot", _BallotNumber())
router = APIRouter(include_in_schema=False)
Typed = Annotated[str, Form()]
_LONGEST_COUNT = 9
_MOST_NAMED = 30  # in a chat, where more would bury the link


def address_of(number: int) -> str:
    return f"/ballots/{number}.html"


def votes_awaited(visit: Visit) -> Iterator[Task]:
    for poll in site_of(visit).open_ballots:
        until = _("until {date}").format(date=day(poll.deadline)) if poll.deadline else ""
        if visit.actor.name in poll.yet_to_vote:
            text = _("Your vote is awaited: {title}").format(title=poll.title)
            yield Task(text, address_of(poll.number), until)
        elif visit.is_secretary and not poll.yet_to_vote:
            text = _("Everyone has voted, so this can be closed: {title}").format(title=poll.title)
            yield Task(text, address_of(poll.number), until)


def _poll(visit: Visit, number: int) -> Ballot | Election:
    for poll in site_of(visit).ballots:
        if poll.number == number:
            return poll
    raise Unknown(_("there is no proposal {number}").format(number=number))


def _for_the_chat(visit: Visit, poll: Ballot | Election) -> Iterator[str]:
    """It tells nobody's choice, and an open ballot's totals would soon be out of date."""
    if isinstance(poll, Ballot):
        said = {"number": poll.number, "title": poll.title, "name": poll.proposer}
        yield _("Proposal {number}, by {name}: “{title}”").format(**said)
    else:
        yield f"{poll.title}: {', '.join(poll.nominees)}"
    if poll.closed:
        yield _("Result: {status} ({tally}).").format(status=_(poll.status), tally=poll.summary)
        yield notices.sequel(poll)
    else:
        if poll.deadline:
            date = show_day(poll.deadline)
            yield _("It takes votes until the end of {date}").format(date=date) + "."
        if poll.voted and 0 < len(waiting := poll.yet_to_vote) <= _MOST_NAMED:
            yield _("Still to vote: {names}.").format(names=", ".join(waiting))
        yield _("Read it and vote:")
    yield visit.hosting.url.rstrip("/") + address_of(poll.number)


def _page(visit: Visit, poll: Ballot | Election, values: dict[str, object]) -> Response:
    return page(
        visit,
        "live/ballot.html" if isinstance(poll, Ballot) else "live/election.html",
        **site_of(visit).values(),
        ballot=poll,
        notices=notices,
        entered=voting.entered_by_others(visit.club, visit.actor, poll),
        message="\n".join(filter(None, _for_the_chat(visit, poll))),
        **{"typed": {}, **values},
    )


async def ballot_page(visit: Visit, number: int, **values: object) -> Response:
    poll = await in_turn(visit, partial(_poll, visit, number))
    values |= {"study": None, "simulation": None}
    if isinstance(poll, Ballot):
        effects = visit.hosting.part(Effects)
        effect = await effects.effect(number)
        values["no_study" if isinstance(effect, Failure) else "study"] = effect
        if poll.game and not poll.closed and not isinstance(effect, Failure):
            values["simulation"] = await effects.simulation(number)
    return await in_turn(visit, partial(_page, visit, poll, values))


@router.get("/ballots/{number:ballot}.html")
async def ballot(visit: Member, number: int) -> Response:
    return await ballot_page(visit, number)


@router.post("/ballots/{number:ballot}.html")
async def vote(visit: Member, number: int, choice: Typed = "", voter: Typed = "") -> Response:
    """Only the secretary may name another `voter`."""
    try:
        name = voter or jobs.own_name(visit.actor)
        cast = await to_thread.run_sync(voting.vote, visit.club, visit.actor, number, name, choice)
    except RegimentoError as error:
        typed = {"voter": voter, "choice": choice}
        return await ballot_page(visit, number, failure=visit.failure(error), typed=typed)
    told = _("The vote of {name} is in, marked as entered by you.") if voter else ""
    if name == visit.actor.name:
        told = _("Your vote is in. You can change it until the ballot closes.")
    return see(visit, address_of(number), told.format(name=name), *cast.warnings)


@router.post("/withdraw/{number}")
async def withdraw(visit: Member, number: int) -> Response:
    try:
        done = await visit.in_worker(partial(jobs.withdraw, visit.actor, number))
    except Failure as failure:
        return await ballot_page(visit, number, failure=failure)
    return see(visit, address_of(number), _("It is withdrawn."), *done.warnings)


def _hands(typed: dict[str, str]) -> Tally:
    counts = [text.strip() or "0" for text in typed.values()]
    if not all(each.isdecimal() and len(each) <= _LONGEST_COUNT for each in counts):
        raise RegimentoError(_("a count of hands is a whole number, and never below zero"))
    return Tally(*map(int, counts))


@router.get("/close/{number}")
async def closing(visit: Secretary, number: int) -> Response:
    return await close(visit, number)


@router.post("/close/{number}")
async def close(
    visit: Secretary,
    number: int,
    yes: Typed = "",
    no: Typed = "",
    abstain: Typed = "",
    do: Typed = "",
) -> Response:
    poll = await in_turn(visit, partial(_poll, visit, number))
    if poll.closed and do != "close":
        return see(visit, address_of(number))
    typed = {"yes": yes, "no": no, "abstain": abstain}
    count, failure = None, None
    try:
        work = partial(jobs.close, visit.actor, number, _hands(typed))
        if do == "close":
            done = await visit.in_worker(work)
            return see(visit, address_of(number), _("The ballot is closed."), *done.warnings)
        if not poll.secret:
            count = await visit.in_worker(partial(work, preview=True))
    except RegimentoError as error:
        failure = visit.failure(error)
    shown = partial(page, visit, "close.html", ballot=poll, count=count, typed=typed)
    return await to_thread.run_sync(partial(shown, failure=failure))
