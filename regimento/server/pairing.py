"""`/secretary/pairing`: entries, the next round, and changes by hand."""

import datetime
from functools import partial
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Form, Response

from regimento.app.league import pairing
from regimento.app.league.rounds import Tournament, has_rounds
from regimento.app.league.schedule.games import games_of
from regimento.core.league.events import day_of
from regimento.server.league_pages import site_of
from regimento.server.pages import page, see
from regimento.server.visits import Secretary, Visit
from regimento.support.errors import OutOfDate, RegimentoError, Unknown
from regimento.support.i18n import _, ngettext

_DESK = "/secretary/pairing"
router = APIRouter(prefix=_DESK, include_in_schema=False)
Text = Annotated[str, Form()]
Number = Annotated[int, Form()]
Ticked = Annotated[bool, Form()]


def _desk(visit: Visit, error: RegimentoError | None = None, **values: object) -> Response:
    if not has_rounds(visit.club.replay(visit.actor).present()):
        raise Unknown(_("there is no such page"))
    site = site_of(visit)
    shown = {"typed": "", "day": "", "preview": None, **site.values(), **values}
    failure = error and visit.failure(error)
    return page(visit, "fixtures/desk.html", schedule=site.fixtures.now, failure=failure, **shown)


async def _desk_later(
    visit: Visit, error: RegimentoError | None = None, **values: object
) -> Response:
    return await to_thread.run_sync(partial(_desk, visit, error, **values))


def _day(text: str) -> datetime.date | None:
    return day_of(text or None, None)


@router.get("")
def desk(visit: Secretary) -> Response:
    return _desk(visit)


@router.post("/enter")
async def enter(visit: Secretary, names: Text = "") -> Response:
    lines = [line for line in names.splitlines() if line.strip()]
    entrants = [[name.strip() for name in line.split("+")] for line in lines]
    try:
        work = partial(pairing.enter, actor=visit.actor, entrants=entrants)
        warnings = await visit.in_worker(work)
    except RegimentoError as error:
        return await _desk_later(visit, error, typed=names)
    told = ngettext("{count} entry was taken.", "{count} entries were taken.", len(entrants))
    return see(visit, _DESK, told.format(count=len(entrants)), *warnings)


@router.post("/next")
async def next_round(
    visit: Secretary, day: Text = "", all_rounds: Ticked = False, seen: Text = ""
) -> Response:
    """It is a preview, until it is sent again with what was `seen`."""
    try:
        work = partial(pairing.pair, actor=visit.actor, day=_day(day), all_rounds=all_rounds)
        paired = await visit.in_worker(partial(work, preview=not seen, seen=seen or None))
    except RegimentoError as error:
        return await _desk_later(visit, error, day=day)
    if seen:
        return see(visit, _DESK, _("The pairing was recorded."), *paired.warnings)
    rounds = [games_of(Tournament([each], [])) for each in paired.rounds]
    return await _desk_later(visit, preview=paired, rounds=rounds, day=day, all_rounds=all_rounds)


@router.post("/change")
async def change(
    visit: Secretary,
    number: Number,
    one: Text = "",
    other: Text = "",
    board: Number = 0,
    seats: Annotated[list[str] | None, Form()] = None,
    day: Text = "",
    reason: Text = "",
) -> Response:
    try:
        work = partial(
            pairing.change_boards,
            actor=visit.actor,
            boards={board: [name for name in seats or () if name]} if board else {},
            swaps=[(one, other)] if one and other else [],
            number=number,
            day=_day(day),
            reason=reason.strip() or None,
        )
        paired = await visit.in_worker(work)
    except RegimentoError as error:
        return await _desk_later(visit, error)
    told = _("Round {number} was changed.").format(number=number)
    return see(visit, _DESK, told, *paired.warnings)


@router.post("/undo")
def undo(visit: Secretary, entry: Number) -> Response:
    try:
        if pairing.undo(visit.club, visit.actor, preview=True).entry != entry:
            raise OutOfDate(_("that is no longer the latest round"))
        undone = pairing.undo(visit.club, visit.actor)
    except RegimentoError as error:
        return _desk(visit, error)
    return see(visit, _DESK, _("Took back round {number}.").format(number=undone.number))
