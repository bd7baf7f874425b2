"""Who is asking. Every route takes one of the four kinds of visit, which refuses anyone else."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Depends, Request

from regimento.app.actors import STRANGER, Actor, Role
from regimento.app.league.club import Club
from regimento.app.members import Credential
from regimento.server.failures import Failure, failure_of
from regimento.server.hosting import Hosting
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

_Result = TypeVar("_Result")


class Task(NamedTuple):
    """Something that awaits a member, as their home page lists it."""

    text: str
    address: str
    detail: str = ""


@dataclass(slots=True)
class Visit:
    request: Request
    hosting: Hosting
    credential: Credential | None = None

    @property
    def club(self) -> Club:
        return self.hosting.club

    @property
    def actor(self) -> Actor:
        return self.credential.actor if self.credential else STRANGER

    @property
    def is_secretary(self) -> bool:
        return self.actor.role is Role.SECRETARY

    @property
    def wants_json(self) -> bool:
        return str(self.request.scope["path"]).startswith("/api/")

    @property
    def client(self) -> str:
        return self.request.client.host if self.request.client else ""

    @property
    def who(self) -> str:
        """The same on all of a person's devices, and for all strangers at one address."""
        return f"member {self.actor.name or ''}" if self.credential else f"at {self.client}"

    def failure(self, error: RegimentoError) -> Failure:
        return failure_of(error, self.club.path)

    def tell(self, *notices: str) -> None:
        """Show these at the top of this device's next page."""
        if self.credential:
            self.hosting.notices[self.credential.hash] = list(notices)

    async def in_worker(
        self, work: Callable[[Club], _Result], seconds: float | None = None
    ) -> _Result:
        return await self.hosting.workers.run(self.who, work, seconds)


def visit_of(request: Request) -> Visit:
    visit: Visit = request.scope["visit"]
    visit.request = request  # The guards have read the body of their own.
    return visit


def not_signed_in() -> Failure:
    return Failure(401, _("this is for the club's members; ask the secretary for your link"))


async def _anyone(request: Request) -> Visit:
    return visit_of(request)


async def _reader(request: Request) -> Visit:
    visit = visit_of(request)
    if not (visit.credential or visit.club.is_public):
        raise not_signed_in()
    return visit


async def _member(request: Request) -> Visit:
    visit = visit_of(request)
    if not visit.credential:
        raise not_signed_in()
    return visit


async def _secretary(request: Request) -> Visit:
    visit = await _member(request)
    visit.actor.must_be_secretary()
    return visit


Anyone = Annotated[Visit, Depends(_anyone)]
Reader = Annotated[Visit, Depends(_reader)]
"""A member or, in a public club, anyone."""
Member = Annotated[Visit, Depends(_member)]
Secretary = Annotated[Visit, Depends(_secretary)]
