"""`POST /api/ballots`, and a ballot's `votes` and `close`."""

import datetime
from functools import partial

from pydantic import BaseModel, ConfigDict, Field

from regimento.app.amendments import voting
from regimento.core.league.ballots.poll import Status
from regimento.core.league.store.entries import NO_HANDS
from regimento.server import api
from regimento.server.amending import jobs
from regimento.server.visits import Member, Secretary

router = api.router()
_TOTAL = "Null while a secret ballot is open."


class NewProposal(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(
        description="An amendment, as rule text. One that extends the league's game amends that.",
        examples=['amendment "Two points"\namend article 4\n  let win_points = 2\n'],
    )


class NewVote(BaseModel):
    model_config = ConfigDict(extra="forbid")

    choice: str = Field(
        description="yes, no or abstain; in an election, a nominee.",
        examples=["yes"],
        max_length=500,
    )


class Ballot(BaseModel):
    """A proposal or an election, with every key that the command line's JSON has."""

    model_config = ConfigDict(extra="allow")

    proposal: int = Field(description="Its number.")
    title: str
    status: Status
    passed: bool
    yes: int | None = Field(description=_TOTAL)
    no: int | None = Field(description=_TOTAL)
    abstain: int | None = Field(description=_TOTAL)
    article: str | None = Field(description="The article that says what carries.")
    deadline: datetime.date | None
    secret: bool
    voted: list[str]
    yet_to_vote: list[str]
    votes: dict[str, str] = Field(description="Each voter's choice. Empty in a secret ballot.")
    warnings: list[str]


@router.post("/ballots", status_code=201, summary="Propose an amendment")
async def propose(visit: Member, body: NewProposal) -> Ballot:
    made = await visit.in_worker(partial(jobs.propose, visit.actor, jobs.Motion(body.text)))
    return Ballot.model_validate(made.json)


@router.post("/ballots/{number}/votes", summary="Cast your vote, or change it")
def vote(visit: Member, number: int, body: NewVote) -> Ballot:
    outcome = voting.vote(visit.club, visit.actor, number, jobs.own_name(visit.actor), body.choice)
    return Ballot.model_validate(outcome.as_json())


@router.post("/ballots/{number}/close", summary="Count a ballot, and enact what passes")
async def close(visit: Secretary, number: int) -> Ballot:
    closed = await visit.in_worker(partial(jobs.close, visit.actor, number, NO_HANDS))
    return Ballot.model_validate(closed.json)
