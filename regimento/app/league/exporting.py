"""An export is the history as it counts, under the names of today.

Lines that are not events, such as aliases and votes, have their kind after an `@` in place of the
event's name. A vote or a proposal that a later change left without standing is marked `lapsed`. An
import takes it as such, and refuses any other that would not be taken as a new one.
"""

from datetime import date
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.league.club import Club
from regimento.core.league.events import Events
from regimento.core.league.fold.fold import Fold
from regimento.core.league.names import name_key
from regimento.core.league.store.entries import (
    Alias,
    BallotStep,
    Content,
    RecordedEvent,
    encode,
    kind_of,
)
from regimento.core.league.store.signatures import signature_in
from regimento.sheets.rows import ENTRY_MARK, MATCH_KEY, SIGNATURE_KEY
from regimento.support.errors import RegimentoError
from regimento.support.jsontypes import JsonObject

LAPSED = "lapsed"
COLUMNS = ENTRY_MARK + "columns"


class Export(NamedTuple):
    events: Events  # their declarations
    lines: list[JsonObject]

    def event_lines(self) -> list[JsonObject]:
        return [line for line in self.lines if not str(line["event"]).startswith(ENTRY_MARK)]


def objection(fold: Fold, content: Content) -> str | None:
    if isinstance(content, BallotStep):
        try:
            fold.box.vet(content, fold.names)
        except RegimentoError as error:
            return str(error)
    return None


def export(club: Club, actor: Actor) -> Export:
    actor.must_be_secretary()
    replay = club.replay(actor)
    history, fold = replay.history, replay.fold()
    events = fold.events()
    marks, lines = history.fingerprints(), list[JsonObject]()
    # A closing that is only due is left for the copy to work out, where that comes to the same.
    last = max((e.content.date for e in history.dated if e not in history.due), default=date.min)
    unwritten = {
        number
        for number, closing, _recorded, _hash in history.due
        if closing.date >= last and not fold.box.poll(closing.proposal).secret
    }
    for number, content, recorded, _hash in history.dated:
        if number in unwritten:
            continue
        if isinstance(content, RecordedEvent):
            line: JsonObject = events.resolved(content.body, fold.names)
            lines.append(line | {MATCH_KEY: marks[number]} if number in marks else line)
        else:
            line = {"event": ENTRY_MARK + kind_of(content), **encode(content)}
            lines.append(line | {LAPSED: True} if objection(fold, content) else line)
        if signature := signature_in(recorded).resolved(fold.names).as_json():
            lines[-1][SIGNATURE_KEY] = signature
    spellings = {
        (name_key(name), naming.thing): name
        for naming in history.namings
        for name in (naming.name, naming.to)
    }
    for (key, thing), name in spellings.items():
        if key != name_key(to := fold.names.of(thing).resolve(name)):
            lines.append({"event": ENTRY_MARK + "alias", **encode(Alias(name, to, thing))})
    if known := history.known_columns():
        lines.append({"event": COLUMNS, "fields": known})
    return Export(events, lines)
