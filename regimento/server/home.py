"""A member's home."""

from collections.abc import Callable, Iterable, Iterator

from fastapi import APIRouter, Response

from regimento.app.league.rounds import side_name
from regimento.server.amending.ballots import votes_awaited
from regimento.server.league_pages import site_of
from regimento.server.matches import lobby
from regimento.server.pages import page, see
from regimento.server.results import entering, reviewing
from regimento.server.visits import Anyone, Task, Visit, not_signed_in
from regimento.site.rendering import day
from regimento.support.i18n import _

router = APIRouter(include_in_schema=False)


def fixtures(visit: Visit) -> Iterator[Task]:
    """The latest whose day has passed with no result, and the next."""
    site = site_of(visit)
    own = site.happenings.these(site.happenings.coming(visit.actor.name or ""))
    late = [each for each in own if each.date < site.today]
    for each in (*late[-1:], *own[len(late) :][:1]):
        text = _("Your next fixture: {who}")
        if each.date < site.today:
            text = _("Still without a result: {who}")
        who = " × ".join("".join(side.who) for side in each.sides) or ", ".join(sorted(each.people))
        yield Task(text.format(who=who), f"/entries/{each.entry}.html", day(each.date))


def boards(visit: Visit) -> Iterator[Task]:
    site = site_of(visit)
    if game := site.tournament.next_game(visit.actor.name or ""):
        paired, board = game
        text = _("Your next fixture: {who}").format(who=" × ".join(map(side_name, board.sides)))
        where = _("Round {round}, board {board}").format(round=paired.number, board=board.number)
        yield Task(text, f"/entries/{paired.entry}.html", f"{where} · {day(paired.date)}")


AWAITED: list[Callable[[Visit], Iterable[Task]]] = [
    # Each feature says what awaits a member. One line each, the most urgent first.
    lobby.awaited,
    reviewing.awaiting,
    votes_awaited,
    fixtures,
    boards,
]


@router.get("/")
def home(visit: Anyone) -> Response:
    if not visit.credential:
        if visit.hosting.demo:
            return see(visit, "/demo")
        if visit.club.is_public and visit.club.exists():
            return see(visit, "/index.html")
        raise not_signed_in()
    if not visit.club.exists():
        return see(visit, "/setup" if visit.is_secretary else "/play")
    tasks = [task for source in AWAITED for task in source(visit)]
    site = site_of(visit)
    values = site.values() | entering.offers(visit)
    return page(visit, "mine.html", tasks=tasks, **values, latest=site.latest_results())
