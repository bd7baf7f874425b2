"""Why a league's figures, places and titles are as they are.

Nothing here is worked out a second way: each reason comes from running the rule itself in its
tracing form, and each kept value leads on to the entries that the provenance saw change it.
"""

import datetime
from collections.abc import Container, Sequence
from typing import Any

from regimento.core.language import tables
from regimento.core.language.quoting import quote
from regimento.core.language.reasons import Reason
from regimento.core.language.typed import Criterion
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.provenance import Provenance, traced
from regimento.core.league.fold.replay import Replay
from regimento.core.league.fold.titles import Holding, Titles
from regimento.core.league.standings.grounds import Grounds
from regimento.core.league.standings.tables import Standings, table_of
from regimento.core.league.standings.verdicts import explain_case
from regimento.grammar import tree
from regimento.support.i18n import N_, _
from regimento.support.wording import Day, Message, joined


class Explainer:
    """Explains a fold that had a `Provenance` and a `Titles` watching it."""

    def __init__(self, fold: Fold) -> None:
        self.fold, self._provenance = fold, fold.watcher(Provenance)
        self._state = fold.state.copy()
        self._state.adopt(fold.rules.code(tracing=True))
        self._rows: dict[str, list[tables.Row]] = {}
        self._tables: dict[str, Standings] = {}
        self._sections: dict[str, dict[Any, Standings]] = {}
        self._grounds = Grounds(fold, self._provenance, self._state)

    @classmethod
    def of(
        cls,
        replay: Replay,
        on: datetime.date | None = None,
        season: int | None = None,
        titles: bool = True,
    ) -> "Explainer":
        return cls(replay.fold(on, season, [Provenance, Titles] if titles else [Provenance]))

    @classmethod
    def of_entries(cls, replay: Replay, numbers: Container[int]) -> "Explainer":
        """One that answers for `entry` alone, and so need not have seen what came before."""
        dated = replay.history.dated
        places = [place for place, entry in enumerate(dated) if entry.number in numbers]
        fold = replay.after(min(places, default=len(dated)))
        fold.watch([Provenance(numbers)])
        last_day = dated[places[-1]].content.date if places else None
        return cls(replay.valid(fold.run(dated[fold.done :], last_day)))

    def table(self, key: str) -> Standings:
        if key not in self._tables:
            self._tables[key] = table_of(self.fold, key)
        return self._tables[key]

    def cell(self, key: str, subject: Any, column: int) -> Reason:
        """`column` counts those that the rules declare, so the rank is not among them."""
        table, declared = self.table(key), self.fold.rules.program.tables[key]
        line = next(line for line in table.lines if line.subject == subject)
        index, about = column + declared.ranked, [line.entrant]
        text = Message(
            "{column} of {who} in “{table}”: {value}",
            column=table.columns[index].heading,
            who=self._who(key, subject),
            table=self._section(key, subject).heading,
            value=self._grounds.show(line.values[index], table.columns[index].type),
        )
        steps = traced(self._state, self._state.code.table(key).columns[column], subject)
        return self._grounds.cited(text, declared.citation, self._grounds.read(steps, about))

    def rank(self, key: str, subject: Any) -> Reason:
        """A place in a table, by comparison with the rows on either side."""
        table, declared = self._section(key, subject), self.fold.rules.program.tables[key]
        rivals = {line.subject for line in table.lines}
        rows = [row for row in self._ranked(key) if row.subject in rivals]
        words = {"who": self._who(key, subject), "table": table.heading, "count": len(rows)}
        index = next(i for i, row in enumerate(rows) if row.subject == subject)
        text = Message(
            "{who} is number {rank} of {count} in “{table}”",
            rank=rows[index].rank if declared.ranked else index + 1,
            **words,
        )
        pairs = [rows[i : i + 2] for i in (index - 1, index) if 0 <= i < len(rows) - 1]
        reasons = [self._between(key, upper, lower, briefly=True) for upper, lower in pairs]
        if rows[index].splits:
            number, _value, tied = rows[index].splits[0]
            steps = traced(self._state, self._state.code.table(key).criteria[number], subject, tied)
            reasons += self._grounds.read(steps, [declared.entrant_of(subject)])
        return self._grounds.cited(text, table.article, reasons)

    def absent(self, key: str, who: str, groups: Sequence[str] = ()) -> Reason:
        table = self.table(key)
        heading = next((s.heading for s in table.sections() if s.group in groups), table.heading)
        steps = traced(self._state, self._state.code.table(key).subjects)
        text = Message("{who} is not in “{table}”", who=who, table=heading)
        return self._grounds.cited(text, table.article, self._grounds.read(steps, [who], only=True))

    def above(self, key: str, one: Any, other: Any) -> Reason:
        """Why one is above the other, whichever way round they stand."""
        rows = [row for row in self._ranked(key) if row.subject in (one, other)]
        return self._between(key, rows[0], rows[1], briefly=False)

    def title(self, holding: Holding) -> Reason:
        """For a title of an earlier season, the fold must stand at the end of that season."""
        title = self._state.spelled(holding.title)
        if holding.season:
            title = joined([title, f" {holding.season}"])
        message = N_("{who} has held {title} since {date}")
        if holding.provisional:
            message = N_("{who} has led for {title} since {date}; the season is not over")
        text = Message(message, who=holding.player, title=title, date=Day(holding.since))
        reasons = self._standing(holding.key, holding.player)
        entries = [holding.entry] if holding.entry else []
        return self._grounds.cited(text, holding.article, reasons)._replace(entries=entries)

    def no_title(self, key: str, who: str | None) -> Reason:
        title = self.fold.rules.program.titles[key]
        message = N_("{who} does not hold {title}") if who else N_("nobody holds {title}")
        text = Message(message, who=who, title=self._state.spelled(title.name))
        return self._grounds.cited(text, title.citation, self._standing(key, who))

    def entry(self, number: int) -> Reason:
        """An event's verdicts with their grounds, and what it changed."""
        return explain_case(self._grounds, self._provenance.cases[number])

    def _standing(self, key: str, who: str | None) -> list[Reason]:
        if key not in self.fold.rules.program.titles:
            return []
        return self._grounds.read(
            traced(self._state, self._state.code.title(key)), [who], only=True
        )

    def _ranked(self, key: str) -> list[tables.Row]:
        if key not in self._rows:
            self._rows[key] = tables.rows(self.fold.state, key)
        return self._rows[key]

    def _who(self, key: str, subject: Any) -> str:
        if isinstance(subject, str):
            return subject
        table = self._section(key, subject)
        return table.name_of(next(line for line in table.lines if line.subject == subject))

    def _section(self, key: str, subject: Any) -> Standings:
        """The subject's group, as a table of its own."""
        if key not in self._sections:
            parts = self.table(key).sections()
            self._sections[key] = {line.subject: part for part in parts for line in part.lines}
        return self._sections[key][subject]

    def _between(self, key: str, upper: tables.Row, lower: tables.Row, briefly: bool) -> Reason:
        declared = self.fold.rules.program.tables[key]
        names = {"one": self._who(key, upper.subject), "other": self._who(key, lower.subject)}
        reasons = []
        for (number, high, tied), (_same, low, _tied) in zip(
            upper.splits, lower.splits, strict=False
        ):
            criterion = declared.criteria[number]
            function = self._state.code.table(key).criteria[number]
            label = self._criterion(criterion, list(map(declared.entrant_of, tied)))
            values = [self._grounds.show(value, criterion.value.type) for value in (high, low)]
            if high == low:
                text = Message("level on {criterion}: {value}", criterion=label, value=values[0])
                reasons.append(Reason(text))
                continue
            message = N_("{one} is above {other} on {criterion}: {high} against {low}")
            if criterion.reason:
                label = self.fold.rules.heading(criterion.reason)
                message = N_("{one} is above {other}: {criterion}, {high} against {low}")
            text = Message(message, criterion=label, high=values[0], low=values[1], **names)
            if not briefly:
                traces = [
                    traced(self._state, function, row.subject, tied) for row in (upper, lower)
                ]
                about = [declared.entrant_of(row.subject) for row in (upper, lower)]
                reasons += self._grounds.read([*traces[0], *traces[1]], about)
            return self._grounds.cited(text, declared.citation, reasons)
        text = Message("no criterion separates {one} and {other}", **names)
        return self._grounds.cited(text, declared.citation, reasons)

    def _criterion(self, criterion: Criterion, tied: Sequence[Any]) -> str:
        rules, node = self.fold.rules, criterion.node
        if isinstance(node, tree.Name):
            return rules.spell(node.text).replace("_", " ")
        written = " ".join(quote(rules.program, node.place).split())
        if any(v.name == "tied" for v in criterion.value.free) and isinstance(tied[0], str):
            message = _("{criterion}, where the tied are {names}")
            return message.format(criterion=written, names=", ".join(tied))
        return written
