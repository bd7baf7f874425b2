"""The secretary's pages for invitations, names and backups."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from regimento import sheets
from regimento.app import address, members
from regimento.app.league import backups, exporting, recording
from regimento.core.league.store.entries import Alias, Merge, Rename
from regimento.server.pages import attachment, page, see
from regimento.server.visits import Secretary, Visit
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _

router = APIRouter(prefix="/secretary", include_in_schema=False)
Text = Annotated[str, Form()]
Ticked = Annotated[bool, Form()]
_NAMINGS: dict[str, type[Alias | Rename | Merge]] = {
    "rename": Rename,
    "alias": Alias,
    "merge": Merge,
}


@router.get("")
def desk(visit: Secretary) -> Response:
    return page(visit, "secretary.html")


def _members(visit: Visit, typed: str = "", error: RegimentoError | None = None) -> Response:
    return page(
        visit,
        "members.html",
        people=list(members.people(visit.club, visit.actor)),
        unnamed=members.unnamed_devices(visit.club, visit.actor),
        typed=typed,
        failure=error and visit.failure(error),
    )


@router.get("/members")
def list_members(visit: Secretary) -> Response:
    return _members(visit)


def _invitations(visit: Visit, made: list[members.Issued]) -> Response:
    links = [(each, address.link(visit.hosting.url, each.secret)) for each in made]
    return page(visit, "invitations.html", links=links)


@router.post("/members/invite")
def invite(visit: Secretary, name: Text = "", secretary: Ticked = False) -> Response:
    try:
        return _invitations(visit, [members.invite(visit.club, visit.actor, name, secretary)])
    except RegimentoError as error:
        return _members(visit, name, error)


@router.post("/members/invite-all")
def invite_all(visit: Secretary) -> Response:
    people = members.people(visit.club, visit.actor)
    outside = [person.name for person in people if not person.devices]
    return _invitations(visit, [members.invite(visit.club, visit.actor, name) for name in outside])


@router.post("/members/revoke")
def revoke(visit: Secretary, name: Text = "", unnamed: Ticked = False) -> Response:
    members.revoke(visit.club, visit.actor, None if unnamed else name)
    told = _("{name} can no longer come in.").format(name=name or _("Secretary"))
    return see(visit, "/secretary/members", told)


def _names(visit: Visit, **values: object) -> Response:
    names = members.everyone(visit.club, visit.actor)
    return page(visit, "names.html", **{"names": names, "how": "", "name": "", "to": "", **values})


@router.get("/names")
def names(visit: Secretary) -> Response:
    return _names(visit)


@router.post("/names")
def change_name(visit: Secretary, how: Text = "", name: Text = "", to: Text = "") -> Response:
    if how not in _NAMINGS:
        raise Unknown(_("there is nothing at this address"))
    try:
        outcome = recording.change_name(visit.club, visit.actor, _NAMINGS[how](name, to))
    except RegimentoError as error:
        return _names(visit, how=how, name=name, to=to, failure=visit.failure(error))
    told = _("Recorded as entry {number}: {entry}").format(number=outcome.entry, entry=outcome.text)
    return see(visit, "/secretary/names", told, *outcome.warnings)


@router.get("/backups")
def list_backups(visit: Secretary) -> Response:
    kept = backups.listed(visit.club, visit.actor)
    folder = backups.folder_of(visit.club).name
    return page(visit, "backups.html", kept=kept, folder=folder, most=backups.MOST_KEPT)


@router.get("/backups/league.db")
def download(visit: Secretary, day: str | None = None) -> Response:
    """`day` is only compared with the backups that there are."""
    data = backups.contents(visit.club, visit.actor, day)
    return attachment(data, f"league-{day or visit.club.today()}.db")


@router.get("/backups/events.xlsx")
def download_sheet(visit: Secretary) -> Response:
    exported = exporting.export(visit.club, visit.actor)
    data = sheets.events_csv(exported.events, exported.event_lines(), sheets.writing.table_xlsx)
    return attachment(data, f"events-{visit.club.today()}.xlsx")
