"""`/api/matches`."""

from typing import Annotated

from anyio import to_thread
from fastapi import Path
from pydantic import BaseModel, ConfigDict, Field

from regimento.app.match.hosted import guests, opening, playing, seeing
from regimento.app.match.hosted.hall import Person
from regimento.core.match.seating import MAX_SEATS
from regimento.server import api
from regimento.server.matches import seats
from regimento.server.matches.live import hall_of, live_of
from regimento.server.visits import Member, Visit

router = api.router()
_Id = Annotated[int, Path(description="As starting the match gave it.", examples=[1])]
_Name = Annotated[str, Field(min_length=1, max_length=100)]
_Names = Annotated[list[_Name], Field(min_length=1, max_length=MAX_SEATS)]


class _Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewMatch(_Body):
    players: _Names = Field(
        description="Members, and bots as in Bia:greedy. Any other name is a guest's.",
        examples=[["Ana", "Bia:greedy"]],
    )
    teams: Annotated[list[_Names], Field(max_length=MAX_SEATS)] | None = None
    rules: _Name | None = Field(
        None, description="A shipped name. Left out, the league's game.", examples=["dominoes/draw"]
    )
    referee: _Name | None = Field(None, description="Left out, whoever starts the match.")
    counts: bool = Field(False, description="Whether the result goes into the league.")


class Started(BaseModel):
    match: int
    guests: dict[str, str] = Field(description="The link to each guest's seat.")
    warnings: list[str] = Field(description="Of guests whose names are close to a member's.")


class NewMove(_Body):
    text: str
    number: int = Field(description="That of the position which the move answers.")


class Position(BaseModel):
    view: dict[str, object] = Field(description="The caller's own.")
    moves: list[str] = Field(description="Those that the caller may make now.")
    number: int = Field(description="Moves so far. A take-back adds one, and takes none away.")
    to_move: str | None
    over: bool
    winners: list[str]
    scores: dict[str, int | float]


def _position(visit: Visit, match: int) -> Position:
    return Position(**seeing.position(hall_of(visit), Person(visit.actor), match)._asdict())


@router.post("/matches", status_code=201, summary="Start a match")
async def start(visit: Member, body: NewMatch) -> Started:
    hall, plan = hall_of(visit), opening.Plan(**body.model_dump())
    match = await to_thread.run_sync(opening.start, hall, visit.actor, plan)
    if not all(":" in player for player in body.players):
        await live_of(visit).replies(match)
    secrets = await to_thread.run_sync(guests.to_hand_out, hall, Person(visit.actor), match)
    links = {name: seats.link(visit, match, secret) for name, secret in secrets.items()}
    slips = await to_thread.run_sync(guests.likely_slips, hall, Person(visit.actor), match)
    return Started(match=match, guests=links, warnings=slips)


@router.get("/matches/{match}", summary="A match, as the caller may see it")
def look(visit: Member, match: _Id) -> Position:
    return _position(visit, match)


@router.post("/matches/{match}/moves", summary="Make a move")
async def move(visit: Member, match: _Id, body: NewMove) -> Position:
    hall, person = hall_of(visit), Person(visit.actor)
    await to_thread.run_sync(playing.move, hall, person, match, body.text, body.number)
    await live_of(visit).replies(match)
    return await to_thread.run_sync(_position, visit, match)
