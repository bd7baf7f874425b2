"""What the passing of time did, and what an event did to the calendar, in words."""

import datetime
from collections.abc import Sequence

from regimento.core.language.sentences import words
from regimento.core.language.state import State
from regimento.core.language.typed import Effect, Site
from regimento.core.league.state import Occasion
from regimento.support.grouping import grouped
from regimento.support.i18n import N_
from regimento.support.wording import Day, Message, Text, joined

_MOST_DAYS_NAMED = 3
_OF_THE_CALENDAR = {
    "month_start": N_("the start of the month ({days})"),
    "month_end": N_("the end of the month ({days})"),
}
_CHANGES = {
    Effect.RAISE_ON: N_("“{event}” falls due on {date}"),
    Effect.RAISE_AFTER: N_("“{event}” falls due when {date} is over"),
}


def occasions(happened: Sequence[Occasion], namer: State) -> list[Text]:
    """One phrase for each kind, with its days."""
    said: list[Text] = []
    for alike in grouped(dict.fromkeys(happened), lambda each: each.event):
        event, days = alike[0].event, _days(list(dict.fromkeys(each.day for each in alike)))
        if alike[0].fell_due:
            message = N_("“{event}”, which fell due ({days})")
            said.append(Message(message, event=_called(event, namer), days=days))
        elif event in _OF_THE_CALENDAR:
            said.append(Message(_OF_THE_CALENDAR[event], days=days))
        else:
            said.append(Message("the turn of the season"))
    return list(dict.fromkeys(said))


def _days(days: Sequence[datetime.date]) -> Text:
    if len(days) <= _MOST_DAYS_NAMED:
        return joined(map(Day, days), ", ")
    message = N_("{count} times, from {first} to {last}")
    return Message(message, count=len(days), first=Day(days[0]), last=Day(days[-1]))


def calendar_change(site: Site, day: datetime.date, namer: State) -> Text | None:
    match site.effect:
        case Effect.RAISE_ON | Effect.RAISE_AFTER:
            return Message(_CHANGES[site.effect], event=_called(site.target, namer), date=Day(day))
        case Effect.CANCEL:
            event = _called(site.target[0], namer)
            return Message("any such “{event}” that was waiting is called off", event=event)
        case Effect.START_SEASON:
            return Message("a season starts with it")
        case Effect.END_SEASON:
            return Message("the season ends with that day")
    return None


def _called(key: str, namer: State) -> Text:
    event = namer.code.program.events.get(key)  # which may since have been repealed
    return words(namer.spelled(event.name if event else key))
