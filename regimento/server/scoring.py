"""`/score`: a sheet for a game that is played with real pieces."""

from collections.abc import Callable, Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response

from regimento.app.league.games import shipped_games
from regimento.app.match.hosted import opening
from regimento.app.scoring import hosted, telling
from regimento.consolidated import consolidate
from regimento.core.scoring import file
from regimento.core.scoring.sheet import Scoresheet
from regimento.server.failures import Failure
from regimento.server.matches.lobby import plan_of, seating, typed_in
from regimento.server.pages import attachment, page, see
from regimento.server.visits import Member, Visit
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import plain

router = APIRouter(include_in_schema=False)
Text = Annotated[str, Form()]
Version = Annotated[int, Form()]


@router.get("/score")
def sheets(visit: Member) -> Response:
    league_game = opening.league_game(visit.club, visit.actor)
    games = shipped_games(scored=True)
    return page(
        visit,
        "score/sheets.html",
        sheets=hosted.listed(visit.club, visit.actor),
        league_game=league_game
        if league_game and league_game.game and league_game.game.scorer
        else None,
        games=sorted(games.items(), key=lambda game: plain(game[1])),
    )


def _form(visit: Visit, typed: Mapping[str, str], failure: Failure | None = None) -> Response:
    rules = opening.rules_named(visit.club, visit.actor, typed.get("rules") or None)
    return page(visit, "score/new.html", failure=failure, typed=typed, **seating(visit, rules))


@router.get("/score/new")
def new(visit: Member) -> Response:
    return _form(visit, {"name1": visit.actor.name or "", **visit.request.query_params})


@router.post("/score/new")
def start(visit: Member, typed: Annotated[dict[str, str], Depends(typed_in)]) -> Response:
    club, actor = visit.club, visit.actor
    plan = plan_of(opening.rules_named(club, actor, typed.get("rules") or None), typed)
    try:
        made = hosted.start(
            club, actor, plan.rules, plan.players, plan.teams or (), plan.attributes
        )
    except RegimentoError as error:
        return _form(visit, typed, visit.failure(error))
    return see(visit, f"/score/{made}")


def _sheet(
    visit: Visit, number: int, failure: Failure | None = None, typed: str = "", key: str = ""
) -> Response:
    """What was typed is kept if its question, `key`, is still the one being asked."""
    found = hosted.find(visit.club, visit.actor, number)
    sheet = found.sheet
    return page(
        visit,
        "score/sheet.html",
        failure=failure,
        found=found,
        sheet=sheet,
        telling=telling,
        typed=typed if sheet.draft and sheet.draft.query.key == key else "",
        left=telling.time_left(sheet, visit.club.clock.now().timestamp()),
    )


@router.get("/score/{number}")
def sheet(visit: Member, number: int) -> Response:
    return _sheet(visit, number)


@router.get("/score/{number}/version")
def version(visit: Member, number: int) -> int:
    return hosted.version_of(visit.club, visit.actor, number)


@router.get("/score/{number}/rules")
def rules(visit: Member, number: int) -> Response:
    text = consolidate(hosted.find(visit.club, visit.actor, number).sheet.rules)
    return page(visit, "match_rules.html", text=text, back=f"/score/{number}")


@router.get("/score/{number}/file")
def download(visit: Member, number: int) -> Response:
    text = file.as_text(hosted.find(visit.club, visit.actor, number).sheet)
    return attachment(text.encode(errors="replace"), f"score-{number}.json", "application/json")


def _changed(
    visit: Visit,
    number: int,
    version: int,
    write: Callable[[Scoresheet], None],
    typed: str = "",
    key: str = "",
) -> Response:
    try:
        hosted.change(visit.club, visit.actor, number, version, write)
    except RegimentoError as error:
        return _sheet(visit, number, visit.failure(error), typed, key)
    return see(visit, f"/score/{number}")


@router.post("/score/{number}/begin")
def begin(visit: Member, number: int, version: Version, word: Text) -> Response:
    now = visit.club.clock.now().timestamp()
    return _changed(visit, number, version, lambda sheet: sheet.begin(word, now))


@router.post("/score/{number}/answer")
def answer(
    visit: Member,
    number: int,
    version: Version,
    key: Text = "",
    typed: Text = "",
    picked: Text = "",
    add: Text = "",
    erase: Text = "",
) -> Response:
    """Where scripts do not run, a tap on one of several pieces only adds it to what is typed."""
    if add or erase:
        words = [*typed.split(), add] if add else typed.split()[:-1]
        return _sheet(visit, number, None, " ".join(words), key)
    now, given = visit.club.clock.now().timestamp(), picked or typed
    return _changed(visit, number, version, lambda sheet: sheet.answer(given, now), typed, key)


@router.post("/score/{number}/undo")
def undo(visit: Member, number: int, version: Version) -> Response:
    return _changed(visit, number, version, Scoresheet.undo)


@router.post("/score/{number}/cancel")
def cancel(visit: Member, number: int, version: Version) -> Response:
    return _changed(visit, number, version, Scoresheet.cancel)


@router.post("/score/{number}/discard")
def discard(visit: Member, number: int, version: Version) -> Response:
    hosted.discard(visit.club, visit.actor, number, version)
    return see(visit, "/score", _("The sheet was thrown away."))


@router.post("/score/{number}/send")
def send(visit: Member, number: int, version: Version) -> Response:
    try:
        hosted.send(visit.club, visit.actor, number, version)
    except RegimentoError as error:
        return _sheet(visit, number, visit.failure(error))
    return see(visit, f"/score/{number}")
