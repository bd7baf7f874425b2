"""A league's rules as voted, and what an amendment means, as data for commands and pages."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from regimento.app.amendments import drafts
from regimento.app.amendments.drafts import Draft
from regimento.app.amendments.impact import Impact, impact_of
from regimento.consolidated import Consolidated, Part, consolidate
from regimento.core.language.regulation import citation_order
from regimento.core.league.ballots.ballot import Ballot, ballots, find_ballot, title_of
from regimento.core.league.books import replay, sound
from regimento.core.league.fold.fold import Fold
from regimento.core.league.store.history import History
from regimento.core.rules import Rules
from regimento.support.i18n import N_, _
from regimento.support.wording import Day, Message

if TYPE_CHECKING:
    from regimento.simulation.report import Report

USUAL_GAMES, USUAL_SECONDS = 100, 20


class Edition(NamedTuple):
    """The rules in force on a day, and the ballots that made them so, in that order."""

    date: datetime.date
    rules: Rules
    amendments: list[Ballot]

    def consolidated(self) -> Consolidated:
        notes = {ballot.source: _note(ballot) for ballot in self.amendments}
        return consolidate(self.rules, [notes.get(source, "") for source in self.rules.sources])


def _note(ballot: Ballot) -> Message:
    message = N_("amendment {number}, “{title}”, passed on {closed} with {tally}")
    if ballot.in_force != ballot.closed:
        message = N_(
            "amendment {number}, “{title}”, passed on {closed} with {tally}, in force from {start}"
        )
    said = {
        "title": ballot.title,
        "closed": Day(ballot.closed),
        "start": Day(ballot.in_force),
    }
    return Message(message, number=ballot.number, tally=ballot.tally, **said)


def edition(history: History, on: datetime.date | None = None, game: bool = False) -> Edition:
    """The regulation, or the rules of the league's game, at the end of a day or of today."""
    day = on or datetime.date.today()
    fold = sound(history, replay(history, on=day))
    rules = drafts.league_game(history, fold)[1].on(day) if game else fold.rules
    by_source = {ballot.source: ballot for ballot in ballots(fold).values()}
    return Edition(day, rules, [by_source[each] for each in rules.sources if each in by_source])


def all_ballots(history: History) -> list[Ballot]:
    return [ballot for _number, ballot in sorted(ballots(present(history)).items())]


def present(history: History) -> Fold:
    """The league today, or after its last entry if that is later."""
    day = max([datetime.date.today(), *(item.date for item in history.items[-1:])])
    return sound(history, replay(history, on=day))


class Rewording(NamedTuple):
    """A provision's lines before and after: its words, and the logic that is not on both sides."""

    article: str
    title: str
    before: list[str]
    after: list[str]


def _parts(rules: Rules) -> dict[str, Part]:
    whole = consolidate(rules)
    return {p.citation: p for article in whole.articles for p in (article, *article.paragraphs)}


def _lines(part: Part | None, other: Part | None) -> Iterator[str]:
    if part is None:
        return
    if part.repealed:
        yield "(" + _("Repealed") + ")"
    if other and part.title != other.title:
        yield part.title
    yield from part.prose.splitlines()
    for logic in part.logic:
        if other is None or logic not in other.logic:
            yield from (f"| {line}" for line in logic.splitlines())


def rewordings(draft: Draft) -> list[Rewording]:
    """Every provision that would read differently, if only by a figure that it quotes."""
    old, new = _parts(draft.before), _parts(draft.after)
    found = []
    for citation in sorted(old | new, key=citation_order):
        was, now = old.get(citation), new.get(citation)
        before, after = list(_lines(was, now)), list(_lines(now, was))
        if before != after or not (was and now):
            found.append(Rewording(citation, (now or old[citation]).title, before, after))
    return found


class Study(NamedTuple):
    """An amendment to the game changes no recorded result, so it has no `impact` to replay.

    `simulated` gives it a `comparison` instead, which is the simulator's report.
    """

    draft: Draft
    wording: list[Rewording]
    impact: Impact | None
    warnings: list[str]
    comparison: "Report | None" = None

    def affordable(self, bots: Sequence[str] | None = None) -> int:
        """How many matches to simulate when nobody says, going by the time that the first takes."""
        from regimento.simulation.plan import plan_for
        from regimento.simulation.running import run

        seconds = run(plan_for([self.draft.before, self.draft.after], bots), 1).seconds
        return max(1, min(USUAL_GAMES, int(USUAL_SECONDS / max(seconds, 1e-6))))

    def simulated(
        self,
        games: int,
        bots: Sequence[str] | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> "Study":
        from regimento.simulation.plan import plan_for
        from regimento.simulation.running import run

        before, after = self.draft.before, self.draft.after
        report = run(plan_for([before, after], bots), games, progress=progress)
        return self._replace(comparison=report)

    def as_json(self) -> dict[str, Any]:
        report = self.comparison
        simulated = {
            "changed": bool(report and report.changed),
            "comparison": report and report.as_json(),
        }
        return {
            "title": title_of(self.draft.source),
            "game": self.draft.game,
            "wording": [each._asdict() for each in self.wording],
            **(self.impact.as_json() if self.impact else simulated),
            "warnings": self.warnings,
        }


def study(history: History, amendment: int | str | Path, game: bool = False) -> Study:
    """What a proposal, given by number, or a file would have changed. It records nothing."""
    fold = present(history)
    if isinstance(amendment, int):
        draft = drafts.draft_of(fold, find_ballot(fold, amendment))
    else:
        draft = drafts.read_draft(history, fold, amendment, game)
    impact = None if draft.game else impact_of(history, draft)
    warnings = drafts.warnings_about(draft, fold) + (impact.notes if impact else [])
    return Study(draft, rewordings(draft), impact, warnings)
