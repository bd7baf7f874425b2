"""A league for scripts, which act as its secretary."""

import datetime
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from regimento.app.actors import SECRETARY
from regimento.app.amendments import (
    closing,
    editions,
    electing,
    proposing,
    study,
    vote_sheets,
    voting,
)
from regimento.app.amendments.drafts import AmendmentText
from regimento.app.league import (
    explaining,
    exporting,
    founding,
    importing,
    log,
    pairing,
    reading,
    recording,
)
from regimento.app.league.club import Club
from regimento.core.league.events import DateOrder, day_of
from regimento.core.league.season_names import season_named
from regimento.core.league.store.entries import Alias, Merge, Rename, Tally
from regimento.core.rules import Rules
from regimento.sheets import Layout, Shape
from regimento.support.clock import SYSTEM_CLOCK, Clock

if TYPE_CHECKING:
    from regimento.core.match.match import Match

Day = datetime.date | str | None
Answer = dict[str, Any]  # JSON, which a script may index freely


def _season(name: int | str | None) -> int | None:
    return None if name is None else season_named(name)


class League:
    """The league kept in a file. What it returns is what the commands give with `--json`.

    It stays in memory, sees what other programs write, and may be shared among threads. Bad input
    raises `RegimentoError`, and an event that the rules forbid raises `Refused`. Either way nothing
    is recorded.
    """

    def __init__(self, path: str | Path = "league.db", *, clock: Clock = SYSTEM_CLOCK) -> None:
        self._club = Club(path, clock)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets the file's name, and reads it for itself."""
        return partial(type(self), clock=self._club.clock), (self._club.path,)

    @classmethod
    def init(cls, rules: Rules | str | Path, path: str | Path = "league.db") -> "League":
        """Create a league, which holds its own copy of the rules. It never overwrites a file."""
        founding.found(Club(path), SECRETARY, rules)
        return cls(path)

    def record(self, event: str, /, **fields: object) -> Answer:
        return recording.record(self._club, SECRETARY, {"event": event, **fields}).as_json()

    def record_match(self, match: "Match | str | Path", /, **fields: object) -> Answer:
        """The result of a finished match, or of its file. `fields` add to it, or replace parts."""
        from regimento.app.league.matches import record_match

        return record_match(self._club, SECRETARY, match, fields).as_json()

    def correct(self, entry: int, reason: str, /, **fields: object) -> Answer:
        """Change some fields of an event. `None` takes a field out."""
        return recording.correct(self._club, SECRETARY, entry, fields, reason).as_json()

    def undo(self, entry: int, reason: str) -> Answer:
        """Take an event, a correction or a whole import out of the history."""
        return recording.undo(self._club, SECRETARY, entry, reason).as_json()

    def pair(self, *, date: Day = None, preview: bool = False, all_rounds: bool = False) -> Answer:
        """Pair the next round of a tournament, which is to be played on that day."""
        return pairing.pair(self._club, SECRETARY, day_of(date), preview, all_rounds).as_json()

    def change_boards(
        self, boards: Mapping[int, Sequence[str]], *, round: int | None = None, reason: str = ""
    ) -> Answer:
        """Whoever is put at a board changes places with someone who was there."""
        changed = pairing.change_boards(self._club, SECRETARY, boards, number=round, reason=reason)
        return changed.as_json()

    def alias(self, nickname: str, member: str, *, thing: bool = False) -> Answer:
        return self._change_name(Alias(nickname, member, thing))

    def rename(self, old: str, new: str, *, thing: bool = False) -> Answer:
        return self._change_name(Rename(old, new, thing))

    def merge(self, duplicate: str, member: str, *, thing: bool = False) -> Answer:
        return self._change_name(Merge(duplicate, member, thing))

    def _change_name(self, naming: Alias | Rename | Merge) -> Answer:
        return recording.change_name(self._club, SECRETARY, naming).as_json()

    def import_file(
        self,
        file: str | Path,
        *,
        columns: Mapping[str, str] | None = None,
        event: str | None = None,
        dates: str | None = None,
        layout: str | None = None,
        game: str | None = None,
        skip_bad: bool = False,
        preview: bool = False,
    ) -> Answer:
        """Record all of a file's new events, or none. `columns` maps headings to fields."""
        mapped = [f"{heading}={field}" for heading, field in (columns or {}).items()]
        order, shape = DateOrder(dates) if dates else None, Shape(layout) if layout else None
        how = Layout(mapped, event, order, shape=shape, game=game)
        return importing.import_file(
            self._club, SECRETARY, file, how, preview=preview, skip_bad=skip_bad
        ).as_json()

    def table(
        self, name: str | None = None, *, season: int | str | None = None, on: Day = None
    ) -> list[Answer]:
        return reading.table(self._club, SECRETARY, name, day_of(on), _season(season)).as_json()

    def why(
        self, question: str, *, season: int | str | None = None, on: Day = None, logic: bool = False
    ) -> list[Answer]:
        explanation = explaining.why(
            self._club, SECRETARY, question, None, day_of(on), _season(season), logic
        )
        return [reason.as_json() for reason in explanation.reasons]

    def warnings(self, table: str | None = None) -> list[str]:
        """The rules that have failed and were skipped, and the cells of a table that fail."""
        cells = reading.table(self._club, SECRETARY, table).warnings if table else ()
        return [*reading.warnings(self._club, SECRETARY), *cells]

    def log(self) -> list[Answer]:
        return [line.as_json() for line in log.lines(self._club, SECRETARY)]

    def export(self) -> list[Answer]:
        """The history as it counts, one item for each line of `league export`."""
        return exporting.export(self._club, SECRETARY).lines

    def export_trf(self) -> str:
        """A chess tournament, as the text of a TRF file."""
        from regimento.app.league.chess_reports import export_trf

        return export_trf(self._club, SECRETARY)

    def write_rules(self, folder: str | Path) -> Answer:
        """Write out the rule files, with each amendment. It never overwrites a file."""
        from regimento.app.league.rule_files import write_rule_files

        return write_rule_files(self._club, SECRETARY, folder).as_json()

    def new_amendment(
        self,
        file: str | Path,
        figures: Mapping[str, object],
        *,
        title: str | None = None,
        game: bool = False,
    ) -> Answer:
        """Write to a new file the amendment that gives some figures new values."""
        from regimento.app.amendments.composing import new_amendment

        values = [(name, str(value)) for name, value in figures.items()]
        return new_amendment(self._club, SECRETARY, file, values, title, game).as_json()

    def propose(
        self,
        file: str | Path,
        by: str,
        *,
        date: Day = None,
        starts: Day = None,
        game: bool = False,
        rival_of: int | None = None,
        applies_from: Day = None,
    ) -> Answer:
        return self._propose(file, by, date, starts, game, rival_of, applies_from)

    def propose_text(
        self,
        text: str,
        by: str,
        *,
        date: Day = None,
        starts: Day = None,
        game: bool = False,
        rival_of: int | None = None,
        applies_from: Day = None,
    ) -> Answer:
        return self._propose(AmendmentText(text), by, date, starts, game, rival_of, applies_from)

    def _propose(
        self,
        what: AmendmentText | str | Path,
        by: str,
        date: Day,
        starts: Day,
        game: bool,
        rival_of: int | None,
        applies_from: Day,
    ) -> Answer:
        day, start = day_of(date), day_of(starts)
        outcome = proposing.propose(
            self._club, SECRETARY, what, by, day, start, game, False, rival_of, day_of(applies_from)
        )
        return outcome.as_json()

    def elect(self, office: str, nominees: Sequence[str], *, date: Day = None) -> Answer:
        return electing.elect(self._club, SECRETARY, office, nominees, day_of(date)).as_json()

    def runoff(self, election: int, *, date: Day = None) -> Answer:
        return electing.run_off(self._club, SECRETARY, election, day_of(date)).as_json()

    def vote(self, proposal: int, name: str, choice: str, *, date: Day = None) -> Answer:
        """In an election, `choice` may be a nominee."""
        return voting.vote(self._club, SECRETARY, proposal, name, choice, day_of(date)).as_json()

    def import_votes(self, proposal: int, file: str | Path, *, date: Day = None) -> Answer:
        """All the votes of a sheet, or none. `date` serves if it has no column of dates."""
        day = day_of(date)
        return vote_sheets.import_votes(self._club, SECRETARY, proposal, file, day=day).as_json()

    def close(
        self, proposal: int, *, date: Day = None, yes: int = 0, no: int = 0, abstain: int = 0
    ) -> Answer:
        """The counts are a show of hands, by electors who gave no vote by name."""
        hands = Tally(yes, no, abstain)
        return closing.close(self._club, SECRETARY, proposal, day_of(date), hands).as_json()

    def withdraw(self, proposal: int, *, date: Day = None) -> Answer:
        return closing.withdraw(self._club, SECRETARY, proposal, day_of(date)).as_json()

    def ballots(self) -> list[Answer]:
        return [ballot.as_json() for ballot in voting.ballots(self._club, SECRETARY)]

    def impact(
        self,
        amendment: int | str | Path,
        *,
        game: bool = False,
        games: int | None = None,
        applies_from: Day = None,
    ) -> Answer:
        """What a proposal, given by its number, or a file would have changed.

        An amendment to the game is tried on that many simulated `games`: by default 100, or
        as many as take about 20 seconds.
        """
        found = study.study(self._club, SECRETARY, amendment, game, day_of(applies_from))
        if found.draft.game:
            found = found.simulated(found.affordable() if games is None else games)
        return found.as_json()

    def rules(self, *, on: Day = None, game: bool = False) -> Rules:
        """The regulation in force, or the rules of the league's game, ready for a `Match`."""
        return editions.edition(self._club, SECRETARY, day_of(on), game).rules
