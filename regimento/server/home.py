"""A member's home."""

from collections.abc import Callable, Iterable
from functools import partial

from fastapi import APIRouter, Response

from regimento.server import fixtures
from regimento.server.amending.ballots import votes_awaited
from regimento.server.league_pages import site_of
from regimento.server.matches import lobby
from regimento.server.pages import page, see
from regimento.server.results import entering, reviewing
from regimento.server.turns import in_turn
from regimento.server.visits import Anyone, Task, Visit, not_signed_in

router = APIRouter(include_in_schema=False)


AWAITED: list[Callable[[Visit], Iterable[Task]]] = [
    # Each feature says what awaits a member. One line each, the most urgent first.
    lobby.awaited,
    reviewing.awaiting,
    votes_awaited,
]


@router.get("/")
async def home(visit: Anyone) -> Response:
    if not visit.credential:
        if visit.hosting.demo:
            return see(visit, "/demo")
        if visit.club.is_public and visit.club.exists():
            return see(visit, "/index.html")
        raise not_signed_in()
    if not visit.club.exists():
        return see(visit, "/setup" if visit.is_secretary else "/play")
    return await in_turn(visit, partial(_mine, visit))


def _mine(visit: Visit) -> Response:
    tasks = [task for source in AWAITED for task in source(visit)]
    site = site_of(visit)
    values = site.values() | entering.offers(visit) | fixtures.next_games(visit)
    return page(visit, "mine.html", tasks=tasks, **values, latest=site.latest_results())
