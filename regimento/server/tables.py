"""`GET /api/tables/NAME`."""

import json
from typing import Annotated

from anyio import to_thread
from fastapi import Query, Response

from regimento.app.league import reading
from regimento.core.league.events import day_of
from regimento.core.league.season_names import season_named
from regimento.server import api
from regimento.server.visits import Reader
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, language

router = api.router()


@router.get("/tables/{name}", response_model=list[dict[str, object]], summary="A table's rows")
async def table(
    visit: Reader,
    name: str,
    season: Annotated[str | None, Query(description="As of this season's end: 2025.")] = None,
    on: Annotated[str | None, Query(description="As of this day's end: 2025-03-31.")] = None,
) -> Response:
    club, actor = visit.club, visit.actor

    def rows() -> bytes:
        if on is not None and season is not None:
            raise RegimentoError(_("give a day or a season, not both"))
        year = None if season is None else season_named(season)
        found = reading.table(club, actor, name, day_of(on), year)
        return json.dumps(found.as_json(), ensure_ascii=False, separators=(",", ":")).encode()

    key = ("rows", name, season, on, actor.role, language())
    body = memo.peek(key) if (memo := club.memo_at_hand()) else None
    body = body or await to_thread.run_sync(lambda: club.memo().get(key, rows))
    return Response(body, media_type="application/json")
