"""A schedule as an iCalendar file. Importing it again moves each game, and repeats none."""

import datetime
from hashlib import sha256

from regimento.app.actors import Actor
from regimento.app.league.club import Club
from regimento.app.league.publicity import look
from regimento.app.league.schedule.whole import Schedule, schedule
from regimento.core.league.store.history import History


def calendar(
    club: Club, actor: Actor, member: str | None = None, season: int | None = None
) -> bytes:
    history = look(club, actor)[0].history
    return calendar_of(history, schedule(club, actor, season), member)


def calendar_of(history: History, shown: Schedule, member: str | None = None) -> bytes:
    """The same league gives the same bytes, so publishing again changes no file for nothing."""
    from icalendar import Calendar, Event

    whole, name = Calendar(), f"{shown.title} · {member}" if member else shown.title
    whole.add("version", "2.0")
    whole.add("prodid", "-//Regimento//Fixtures//EN")
    whole.add("name", name)
    whole.add("x-wr-calname", name)
    for game in shown.of(member):
        if game.is_bye:
            continue
        corrections = history.corrections.get(game.entry, [])
        recorded = (corrections[-1] if corrections else history.entry(game.entry)).recorded
        # A board may change hands, but a member has one game in a round wherever they sit.
        which = f"{game.round} {member}" if game.round and member else game.key
        season = shown.season if game.round else ""
        mark = f"{history.entries[0].hash} {season} {which}".encode(errors="replace")
        event = Event()
        event.add("uid", f"{sha256(mark).hexdigest()[:32]}@regimento")
        event.add("dtstamp", datetime.datetime.fromisoformat(recorded.split()[0]))
        event.add("sequence", corrections[-1].number if corrections else game.entry)
        event.add("dtstart", game.date)
        event.add("duration", datetime.timedelta(days=1))
        event.add("transp", "TRANSPARENT")
        event.add("summary", game.title)
        event.add("description", "\n".join(filter(None, (shown.title, game.place, game.verdict))))
        whole.add_component(event)
    return bytes(whole.to_ical())
