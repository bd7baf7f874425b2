"""What a form for one kind of event needs to know of the league."""

from itertools import islice
from typing import NamedTuple

from regimento.app import members
from regimento.app.actors import Actor, Role
from regimento.app.league.club import Club
from regimento.app.league.permissions import check_open_to_members
from regimento.core.league.events import BadEvent, DeclaredEvent, events_of
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.replay import Replay
from regimento.core.league.names import Names
from regimento.core.league.store.entries import RecordedEvent
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject

_LATEST = 30


class Usage(NamedTuple):
    event: DeclaredEvent
    article: str | None  # the one that declares it
    people: list[str]
    names: Names  # with those who are only invited
    latest: list[JsonObject]  # of its kind, the newest first


def _usage(club: Club, actor: Actor, replay: Replay, fold: Fold, event: DeclaredEvent) -> Usage:
    people, names = members.everyone(club, actor), replay.trial().names
    for name in people:
        names.add(name)
    held = (entry.content for entry in reversed(replay.history.dated))
    alike = (e.body for e in held if isinstance(e, RecordedEvent) and e.name == event.name)
    article = next(
        (e.citation for e in fold.rules.program.events.values() if e.name == event.name), None
    )
    return Usage(event, article, people, names, list(islice(alike, _LATEST)))


def of_kind(club: Club, actor: Actor, word: str) -> Usage:
    """Under today's rules."""
    replay = club.replay(actor)
    fold = replay.trial(replay.today)
    try:
        event = events_of(fold.rules).find(word)
    except BadEvent as error:
        raise Unknown(str(error)) from None
    if actor.role is not Role.SECRETARY:
        check_open_to_members(fold.rules, event.name)
    return _usage(club, actor, replay, fold, event)


def of_entry(club: Club, actor: Actor, number: int) -> tuple[Usage, JsonObject]:
    """Under the rules of its day, and with what it now says."""
    replay = club.replay(actor)
    content = replay.history.as_corrected(replay.history.entry(number)).content
    if not isinstance(content, RecordedEvent):
        raise RegimentoError(_("entry {number} is not an event").format(number=number))
    fold = replay.trial()
    events = fold.events()
    usage = _usage(club, actor, replay, fold, events.event_of(content.body))
    return usage, events.resolved(content.body, fold.names)
