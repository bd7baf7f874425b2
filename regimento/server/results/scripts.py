"""`POST /api/events` and `POST /api/reports/N/confirm`."""

from typing import Annotated

from fastapi import Depends, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from regimento.app.league import reports
from regimento.core.league.events.cells import EXACT_JSON, GivenTwice
from regimento.server import api
from regimento.server.visits import Member
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

router = api.router()


class Event(BaseModel):
    """As in a JSON Lines file: `event`, perhaps `date`, and the fields that the rules declare."""

    model_config = ConfigDict(
        extra="allow",
        json_schema_extra={
            "examples": [{"event": "match", "players": ["Ana", "Bia"], "winners": ["Ana"]}]
        },
    )


class Denied(BaseModel):
    verdict: str
    article: str
    reason: str


class Entered(BaseModel):
    entry: int = Field(description="Its number in the log.")
    repeated: bool = Field(description="Whether another's report had already made that entry.")
    denied: list[Denied] = Field(description="The verdicts that a new entry is denied.")
    warnings: list[str]


class Reported(BaseModel):
    report: int = Field(description="The number by which it is confirmed.")
    warnings: list[str]


def _entered(entry: int, filed: reports.Filed) -> Entered:
    outcome = filed.outcome
    denied = [Denied(**each.as_json()) for each in outcome.denials] if outcome else []
    warnings = outcome.warnings if outcome else []
    return Entered(entry=entry, repeated=outcome is None, denied=denied, warnings=warnings)


async def _exactly(request: Request, _described: Event) -> dict[str, object]:
    """As a file's line is read: no decimal goes through a float, and no key comes twice."""
    try:
        values: dict[str, object] = EXACT_JSON.decode((await request.body()).decode("utf-8-sig"))
    except GivenTwice as error:
        raise RegimentoError(str(error)) from None
    except (ValueError, ArithmeticError, RecursionError):
        message = _("the body must be a JSON object, sent as application/json")
        raise RegimentoError(message) from None
    return values


@router.post(
    "/events",
    status_code=201,
    summary="Record an event, or report one",
    response_description="It counts",
    response_model=None,
    responses={
        201: {"model": Entered},
        202: {"model": Reported, "description": "It waits to be confirmed"},
    },
)
def enter(
    visit: Member, values: Annotated[dict[str, object], Depends(_exactly)], response: Response
) -> Entered | Reported:
    filed = reports.submit(visit.club, visit.actor, values)
    if filed.entry is not None:
        return _entered(filed.entry, filed)
    assert filed.report is not None
    response.status_code = 202
    return Reported(report=filed.report, warnings=list(filed.warnings))


@router.post(
    "/reports/{number}/confirm",
    status_code=201,
    summary="Confirm a member's report",
    description="The rules judge it again. One that was confirmed or withdrawn is out of date.",
    response_description="It counts",
)
def confirm(visit: Member, number: int) -> Entered:
    filed = reports.confirm(visit.club, visit.actor, number)
    assert filed.entry is not None
    return _entered(filed.entry, filed)
