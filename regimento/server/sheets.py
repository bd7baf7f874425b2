"""Bringing a sheet in, to a league that exists or to one that is being set up.

A file is sent once and then waits in memory, while the secretary answers questions about it and
looks at previews. It is read only in a worker.
"""

import re
import secrets
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from anyio import to_thread
from fastapi import APIRouter, Response
from starlette.datastructures import FormData, UploadFile

from regimento import sheets
from regimento.app import members
from regimento.app.actors import Actor
from regimento.app.league import backups, founding, games, reading
from regimento.app.league.change import Change
from regimento.app.league.club import Club
from regimento.app.league.importing import Imported, add_file, import_file, leaving_out_bad
from regimento.core.league.events import DateOrder, Events, events_of
from regimento.core.league.standings import tables
from regimento.server import limits
from regimento.server.failures import Failure
from regimento.server.hosting import Hosting
from regimento.server.pages import page, see
from regimento.server.visits import Secretary, Visit
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, ngettext
from regimento.support.text import visible

router = APIRouter(include_in_schema=False)
_COLUMN = "column:"
_MOST_WAITING = 3
_ROWS_SHOWN, _COLUMNS_SHOWN = 12, 4


class Question(NamedTuple):
    """What does this column hold?"""

    heading: str
    cells: list[str]


@dataclass
class Reading:
    """What a worker made of a sheet, as plain texts."""

    events: dict[str, str]  # each by its key, as the reader spells it
    fields: list[str]
    failure: Failure | None = None
    question: Question | None = None
    entry: int | None = None
    count: int = 0
    account: list[str] = field(default_factory=list)
    first: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    table: list[list[str]] = field(default_factory=list)  # its header first


class Asked(NamedTuple):
    actor: Actor
    upload: sheets.Upload | None
    typed: dict[str, str]

    @property
    def is_preview(self) -> bool:
        return "save" not in self.typed

    @property
    def answers(self) -> dict[str, str]:
        given = self.typed.items()
        return {key.removeprefix(_COLUMN): to for key, to in given if key.startswith(_COLUMN)}

    def layout(self) -> sheets.Layout:
        said = {key: text.strip() for key, text in self.typed.items() if text.strip()}
        return sheets.Layout(
            [said["map"]] if "map" in said else (),
            said.get("event"),
            next((each for each in DateOrder if each == said.get("dates")), None),
            said.get("tab"),
            next((each for each in sheets.Shape if each == said.get("layout")), None),
            self.answers,
            said.get("only"),
        )


def _read(
    asked: Asked, events: Events, do: Callable[[], Imported], spell: Callable[[str], str]
) -> Reading:
    fields = [spell(each.name) for event in events for each in event.fields]
    found = Reading({each.name: spell(each.name) for each in events}, list(dict.fromkeys(fields)))
    try:
        result = do()
    except RegimentoError as error:
        if isinstance(error, sheets.UnknownColumns) and error.heading not in asked.answers:
            found.question = Question(error.heading, error.cells)
        found.failure = Failure(422, str(error))
        return found
    found.entry, found.count = result.entry, result.events.total()
    found.account = [result.reading, *result.remarks()]
    found.first, found.warnings = result.first, result.warnings
    if asked.is_preview and result.replay and tables.table_keys(result.replay.until_today().rules):
        table = tables.table_in(result.replay, None)
        found.table = [[column.heading for column in table.columns[:_COLUMNS_SHOWN]]]
        found.table += (table.texts(line)[:_COLUMNS_SHOWN] for line in table.lines[:_ROWS_SHOWN])
    return found


def _import(asked: Asked, club: Club) -> Reading:
    assert asked.upload
    do = partial(
        import_file,
        club,
        asked.actor,
        asked.upload,
        asked.layout(),
        again="again" in asked.typed,
        preview=asked.is_preview,
        skip_bad="skip" in asked.typed,
    )
    rules = reading.latest_rules(club, asked.actor)
    return _read(asked, reading.events(club, asked.actor), do, rules.spell)


def _found(asked: Asked, club: Club) -> Reading:
    typed, upload = asked.typed, asked.upload
    rules = founding.own_rules(typed.get("kind", ""), typed.get("title", ""), typed.get("game", ""))

    def attempt(without: Set[int], preview: bool) -> Imported:
        results = [Imported()]

        def fill(change: Change) -> None:
            if upload:
                results.append(add_file(change, upload, asked.layout(), without=without))

        founding.found(club, asked.actor, rules, fill, preview)
        return results[-1]

    def do() -> Imported:
        if "skip" in typed:
            return leaving_out_bad(attempt, asked.is_preview)
        return attempt(frozenset(), asked.is_preview and upload is not None)

    return _read(asked, events_of(rules), do, rules.spell)


def _waiting(hosting: Hosting) -> dict[str, sheets.Upload]:
    return {}


async def _new_upload(form: FormData) -> sheets.Upload | None:
    if isinstance(file := form.get("file"), UploadFile) and file.filename:
        name = visible(re.split(r"[\\/]", file.filename)[-1])[-100:]
        return sheets.Upload(name, await file.read())
    if isinstance(pasted := form.get("pasted"), str) and pasted.strip():
        return sheets.Upload(_("pasted rows"), pasted.encode(errors="replace"))
    return None


async def _asked(visit: Visit) -> Asked:
    waiting = visit.hosting.part(_waiting)
    async with visit.request.form(max_files=1, max_part_size=limits.UPLOAD_BYTES) as form:
        typed = {key: text for key, text in form.items() if isinstance(text, str)}
        if upload := await _new_upload(form):
            typed.pop("save", None)  # Nobody has seen its preview yet.
            typed["upload"] = secrets.token_hex(8)
            waiting[typed["upload"]] = upload
            for old in list(waiting)[:-_MOST_WAITING]:
                del waiting[old]
    return Asked(visit.actor, waiting.get(typed.get("upload", "")), typed)


async def _work_out(visit: Visit, asked: Asked, work: Callable[[Asked, Club], Reading]) -> Reading:
    try:
        if asked.upload is None and (asked.typed.get("upload") or work is _import):
            raise RegimentoError(_("choose the file, or paste its rows"))
        return await visit.in_worker(partial(work, asked), limits.UPLOAD_SECONDS)
    except RegimentoError as error:
        return Reading({}, [], visit.failure(error))


def _form(visit: Visit, asked: Asked | None = None, found: Reading | None = None) -> Response:
    values = {
        "asked": asked or Asked(visit.actor, None, {}),
        "found": found,
        "failure": found and found.failure,
    }
    if visit.club.exists():
        return page(visit, "import.html", **values)
    return page(visit, "setup.html", kinds=founding.kinds(), games=games.shipped_games(), **values)


def _recorded(count: int) -> str:
    message = ngettext("Recorded {count} event.", "Recorded {count} events.", count)
    return message.format(count=count)


@router.get("/secretary/import")
@router.get("/setup")
def blank(visit: Secretary) -> Response:
    if visit.club.exists() == (visit.request.url.path == "/setup"):
        return see(visit, "/")
    return _form(visit)


@router.post("/secretary/import")
async def bring(visit: Secretary) -> Response:
    asked = await _asked(visit)
    found = await _work_out(visit, asked, _import)
    if found.failure or asked.is_preview or not found.entry:
        return await to_thread.run_sync(_form, visit, asked, found)
    visit.hosting.part(_waiting).pop(asked.typed["upload"], None)
    return see(visit, "/log", _recorded(found.count))


@router.post("/setup")
async def set_up(visit: Secretary) -> Response:
    if visit.club.exists():
        return see(visit, "/")
    asked = await _asked(visit)
    found = await _work_out(visit, asked, _found)
    if not visit.club.exists():
        return await to_thread.run_sync(_form, visit, asked, found)
    visit.hosting.part(_waiting).clear()
    await to_thread.run_sync(members.adopt, visit.club)
    with suppress(RegimentoError):  # The next backup says what is wrong.
        await to_thread.run_sync(backups.keep_daily, visit.club, visit.actor)
    told = [_("The league is set up."), *([_recorded(found.count)] if found.count else [])]
    return see(visit, "/secretary/members", " ".join(told))
