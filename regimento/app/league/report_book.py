"""Members' reports, as the private file keeps them. Nothing in it is ever changed.

A confirmation is written just before its entry, with that entry's hash, and holds only if the
journal has that hash. So a kill between the two files leaves the report waiting, or counted, and
never both. Whoever writes here holds the journal's lock.
"""

import datetime
import json
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from regimento.app.league import retries
from regimento.app.league.club import Club
from regimento.core.league.store.entries import Content, Entry, RecordedEvent
from regimento.core.league.store.history import History

_TABLES = (
    """reports (
        number INTEGER PRIMARY KEY, league TEXT NOT NULL, day TEXT NOT NULL, body TEXT NOT NULL,
        reporter TEXT NOT NULL, after INTEGER NOT NULL, key TEXT NOT NULL UNIQUE
    )""",
    """report_steps (
        report INTEGER NOT NULL, act TEXT NOT NULL, member TEXT NOT NULL, remark TEXT NOT NULL,
        entry INTEGER, hash TEXT, key TEXT NOT NULL
    )""",
)


class Act(StrEnum):
    SECONDED = "seconded"  # reported again, by someone whose word did not settle it
    CONFIRMED = "confirmed"
    DISPUTED = "disputed"
    WITHDRAWN = "withdrawn"


class Step(NamedTuple):
    act: Act
    member: str
    remark: str = ""
    entry: int | None = None
    key: str = ""


class Report(NamedTuple):
    number: int
    event: RecordedEvent
    reporter: str
    after: int  # how many entries the journal had when it was made
    key: str
    steps: Sequence[Step] = ()

    def step(self, act: Act) -> Step | None:
        return next((step for step in reversed(self.steps) if step.act is act), None)

    @property
    def entry(self) -> int | None:
        return step.entry if (step := self.step(Act.CONFIRMED)) else None

    @property
    def is_waiting(self) -> bool:
        return not (self.entry or self.step(Act.WITHDRAWN))


class ReportBook:
    def __init__(self, club: Club, history: History) -> None:
        self._file, self._entries = club.private, history.entries
        self._league = history.entries[0].hash

    def numbered(self, number: int) -> list[Report]:
        return self._where("number = ?", number) if 0 < number < 2**63 else []

    def of_day(self, day: datetime.date) -> list[Report]:
        return self._where("day = ?", str(day))

    def latest(self, count: int) -> list[Report]:
        return self._where("number > (SELECT max(number) FROM reports) - ?", count)

    def waiting(self) -> list[Report]:
        query = "SELECT report, entry, hash FROM report_steps WHERE act IN (?, ?)"
        rows = self._file.read(query, Act.CONFIRMED, Act.WITHDRAWN)
        ended = [report for report, entry, mark in rows if self._holds(entry, mark)]
        return self._where("number NOT IN (SELECT value FROM json_each(?))", json.dumps(ended))

    def _holds(self, entry: int | None, mark: str) -> bool:
        entries = self._entries
        return entry is None or (entry <= len(entries) and entries[entry - 1].hash == mark)

    def _where(self, condition: str, value: object) -> list[Report]:
        chosen = f"FROM reports WHERE league = ? AND {condition}"
        query = f"SELECT number, body, reporter, after, key {chosen} ORDER BY number"
        if not (rows := self._file.read(query, self._league, value)):
            return []
        steps = defaultdict(list)
        query = f"SELECT * FROM report_steps WHERE report IN (SELECT number {chosen})"
        taken = self._file.read(f"{query} ORDER BY rowid", self._league, value)
        for report, act, member, remark, entry, mark, key in taken:
            if self._holds(entry, mark):
                steps[report].append(Step(Act(act), member, remark, entry, key))
        return [
            Report(number, RecordedEvent.of(json.loads(body)), reporter, after, key, steps[number])
            for number, body, reporter, after, key in rows
        ]

    def file(self, event: RecordedEvent, reporter: str, entry: Entry[Content] | None = None) -> int:
        """One that comes with its `entry` needs no confirmation."""
        body, key = json.dumps(event.body), retries.request_key()
        row = (self._league, str(event.date), body, reporter, len(self._entries), key)
        with self._file.writing(*_TABLES) as file:
            file.execute("INSERT OR IGNORE INTO reports VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
            number: int = file.execute(
                "SELECT number FROM reports WHERE key = ?", [key]
            ).fetchone()[0]
            if entry:
                file.execute(_ADD_STEP, _step(number, Act.CONFIRMED, reporter, "", entry))
        return number

    def note(
        self,
        report: Report,
        act: Act,
        member: str,
        remark: str = "",
        entry: Entry[Content] | None = None,
    ) -> None:
        with self._file.writing(*_TABLES) as file:
            file.execute(_ADD_STEP, _step(report.number, act, member, remark, entry))


_ADD_STEP = "INSERT INTO report_steps VALUES (?, ?, ?, ?, ?, ?, ?)"


def _step(
    report: int, act: Act, member: str, remark: str, entry: Entry[Content] | None
) -> Sequence[object]:
    place = (entry.number, entry.hash) if entry else (None, None)
    return (report, act, member, remark, *place, retries.request_key())
