"""A guest's link, which gives one seat to the first device that takes it.

A link is worked out from the match's seed, so it can be shown again and yet is stored nowhere.
"""

import hmac
from base64 import urlsafe_b64encode
from typing import NamedTuple

from regimento.app import members
from regimento.app.match import telling
from regimento.app.match.hosted.hall import Hall, Part, Person
from regimento.app.match.hosted.records import Kind, Step
from regimento.app.match.hosted.sitting import Sitting
from regimento.core.league.names import Names
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _

_LINK_BYTES = 18


class Invitation(NamedTuple):
    title: str
    players: list[str]
    name: str
    is_theirs: bool  # already


def _secret(sitting: Sitting, seat: int) -> str:
    about = f"seat {seat} link {sitting.holders[seat].links}"
    digest = hmac.digest(str(sitting.match.seed).encode(), about.encode(), "sha256")
    return urlsafe_b64encode(digest[:_LINK_BYTES]).decode()


def links(sitting: Sitting, part: Part) -> dict[str, str]:
    """The secrets of the seats that are still to be taken, for those who hand them out."""
    if sitting.has_ended or not (part.started or part.referees):
        return {}
    table = sitting.match.table
    expected = (seat for seat, holder in sitting.holders.items() if holder.is_expected)
    return {telling.name_of(table, seat): _secret(sitting, seat) for seat in expected}


def _spent() -> Unknown:
    return Unknown(_("this seat has been taken, or its link is wrong; ask whoever invited you"))


def _seat(hall: Hall, sitting: Sitting, person: Person, link: str) -> int:
    for seat, holder in sitting.holders.items():
        if holder.member is None and hmac.compare_digest(
            members.hashed(link), members.hashed(_secret(sitting, seat))
        ):
            is_free = holder.is_expected and not sitting.has_ended
            if is_free or seat in hall.part(sitting, person).seats:
                return seat
    raise _spent()


def invitation(hall: Hall, person: Person, match: int, link: str) -> Invitation:
    """Chats fetch a link to preview it, so this changes nothing."""
    if not hall.has(match):
        raise _spent()
    with hall.held(match) as sitting:
        seat, played = _seat(hall, sitting, person, link), sitting.match
        name = telling.name_of(played.table, seat)
        is_theirs = not sitting.holders[seat].is_expected
        return Invitation(played.rules.title, played.players, name, is_theirs)


def sit(hall: Hall, person: Person, match: int, link: str) -> None:
    """From now on, the person's `device` holds the seat."""
    if invitation(hall, person, match, link).is_theirs:
        return
    with hall.held(match) as sitting:
        seat = _seat(hall, sitting, person, link)
        if not sitting.holders[seat].is_expected:
            return
        if seat in sitting.match.table.players and hall.part(sitting, person).seat is not None:
            raise RegimentoError(_("you already play in this match; send this link to the guest"))
        hall.add(match, sitting, Step(Kind.SIT, hall.now(), seat, members.hashed(person.device)))


def likely_slips(hall: Hall, person: Person, match: int) -> list[str]:
    """Warnings of guests who may be members misspelt. Lia is not Bia, so none is refused."""
    names = Names(members.everyone(hall.club, person.actor))
    message = _("{name} is not a member, and joins as a guest. Did you mean {known}?")
    with hall.entered(match, person) as (sitting, _part):
        seated = {*sitting.match.players, sitting.terms.referee}
        return [
            message.format(name=guest, known=known)
            for guest in (*sitting.match.players, sitting.terms.referee)
            if guest and guest not in sitting.terms.members and guest not in sitting.match.bots
            for known in names.near(guest)
            if known not in seated
        ]


def to_hand_out(hall: Hall, person: Person, match: int) -> dict[str, str]:
    with hall.entered(match, person) as (sitting, part):
        return links(sitting, part)
