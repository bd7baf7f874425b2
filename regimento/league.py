"""A league for scripts. Each call reads the file afresh, so other writers are always seen."""

import datetime
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from regimento.app.amendments import study as amendments
from regimento.app.amendments import voting as clerk
from regimento.app.league import recording, transfer
from regimento.app.league.log import Log
from regimento.core.league.ballots.ballot import Tally, choice_of
from regimento.core.league.books import Books
from regimento.core.league.events import DateOrder, day_of
from regimento.core.league.standings.questions import answer
from regimento.core.league.standings.tables import table_in
from regimento.core.rules import Rules
from regimento.sheets import Layout

Day = datetime.date | str | None


class League:
    """The league kept in a file. What it returns is what the commands give with `--json`.

    Bad input raises `RegimentoError`, and an event that the rules forbid raises `Refused`. Either
    way nothing is recorded.
    """

    def __init__(self, path: str | Path = "league.db") -> None:
        self._books = Books(path)

    @classmethod
    def init(cls, rules: Rules | str | Path, path: str | Path = "league.db") -> "League":
        """Create a league, which holds its own copy of the rules. It never overwrites a file."""
        Books.create(path, rules)
        return cls(path)

    def record(self, event: str, /, **fields: Any) -> dict[str, Any]:
        with self._books.change() as change:
            return recording.record(change, {"event": event, **fields}).as_json()

    def correct(self, entry: int, reason: str, /, **fields: Any) -> dict[str, Any]:
        """Change some fields of an event. `None` takes a field out."""
        with self._books.change() as change:
            return recording.correct(change, entry, fields, reason).as_json()

    def undo(self, entry: int, reason: str) -> dict[str, Any]:
        """Take an event, a correction or a whole import out of the history."""
        with self._books.change() as change:
            return recording.undo(change, entry, reason).as_json()

    def import_file(
        self,
        file: str | Path,
        *,
        columns: Mapping[str, str] | None = None,
        event: str | None = None,
        dates: str | None = None,
        preview: bool = False,
    ) -> dict[str, Any]:
        """Record all of a file's new events, or none. `columns` maps headings to fields."""
        mapped = [f"{heading}={field}" for heading, field in (columns or {}).items()]
        layout = Layout(mapped, event, DateOrder(dates) if dates else None)
        with self._books.change(preview) as change:
            return transfer.import_file(change, file, layout).as_json()

    def table(
        self, name: str | None = None, *, season: int | None = None, on: Day = None
    ) -> list[dict[str, Any]]:
        return table_in(self._books.history(), name, day_of(on), season).as_json()

    def why(
        self, question: str, *, season: int | None = None, on: Day = None
    ) -> list[dict[str, Any]]:
        reasons = answer(self._books.history(), question, None, day_of(on), season)
        return [reason.as_json() for reason in reasons]

    def log(self) -> list[dict[str, Any]]:
        return [line.as_json() for line in Log.of(self._books.history()).lines()]

    def export(self) -> list[dict[str, Any]]:
        """The history as it counts, one item for each line of `league export`."""
        return transfer.export(self._books.history())[1]

    def propose(
        self, file: str | Path, by: str, *, date: Day = None, starts: Day = None, game: bool = False
    ) -> dict[str, Any]:
        with self._books.change() as change:
            return clerk.propose(change, file, by, day_of(date), day_of(starts), game).as_json()

    def vote(self, proposal: int, name: str, choice: str, *, date: Day = None) -> dict[str, Any]:
        with self._books.change() as change:
            return clerk.vote(change, proposal, name, choice_of(choice), day_of(date)).as_json()

    def close(
        self, proposal: int, *, date: Day = None, yes: int = 0, no: int = 0, abstain: int = 0
    ) -> dict[str, Any]:
        """The counts are a show of hands, by electors who gave no vote by name."""
        with self._books.change() as change:
            return clerk.close(change, proposal, day_of(date), Tally(yes, no, abstain)).as_json()

    def withdraw(self, proposal: int, *, date: Day = None) -> dict[str, Any]:
        with self._books.change() as change:
            return clerk.withdraw(change, proposal, day_of(date)).as_json()

    def ballots(self) -> list[dict[str, Any]]:
        return [ballot.as_json() for ballot in amendments.all_ballots(self._books.history())]

    def impact(
        self, amendment: int | str | Path, *, game: bool = False, games: int | None = None
    ) -> dict[str, Any]:
        """What a proposal, given by its number, or a file would have changed.

        An amendment to the game is tried on that many simulated `games`: by default 100, or
        as many as take about 20 seconds.
        """
        study = amendments.study(self._books.history(), amendment, game)
        if study.draft.game:
            study = study.simulated(study.affordable() if games is None else games)
        return study.as_json()

    def rules(self, *, on: Day = None, game: bool = False) -> Rules:
        """The regulation in force, or the rules of the league's game, ready for a `Match`."""
        return amendments.edition(self._books.history(), day_of(on), game).rules
