"""What changes on the day that an amendment takes effect, before anything more is recorded."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from regimento.app.amendments.drafts import Draft
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.replay import Replay
from regimento.core.league.fold.titles import Titles
from regimento.core.league.rulebook import Amendment
from regimento.core.league.standings.differences import (
    Handover,
    Reversal,
    RowChange,
    handovers,
    moves,
    reversals,
)
from regimento.core.league.standings.tables import TITLES, table_keys
from regimento.grammar.syntax import Source
from regimento.support.i18n import _, show_day
from regimento.support.jsontypes import JsonObject


class OnTheDay(NamedTuple):
    date: datetime.date
    is_earlier: bool  # The season under way has no result yet, so this is the latest result's day.
    applies_from: datetime.date | None
    moves: list[RowChange]
    titles: list[Handover]
    reversals: list[Reversal]  # only if it is backdated

    @property
    def changed(self) -> bool:
        return bool(self.moves or self.titles or self.reversals)

    def sentences(self) -> Iterator[str]:
        if self.is_earlier:
            message = _("This season has no result yet, so this supposes that it passes on {date}.")
            yield message.format(date=show_day(self.date))
        if self.applies_from:
            message = _("It is backdated, so the events since {date} are counted again.")
            yield message.format(date=show_day(self.applies_from))
        if self.changed:
            yield _("On the day that it takes effect, this changes at once:")
        else:
            yield _("On the day that it takes effect, no table changes. It counts from then on.")

    def as_json(self) -> JsonObject:
        return {
            "date": self.date.isoformat(),
            "applies_from": self.applies_from.isoformat() if self.applies_from else None,
            "moved": [each.as_json() for each in self.moves],
            "titles": [each.as_json() for each in self.titles],
            "reversed": [each.entry for each in self.reversals],
        }


def backdate(fold: Fold, source: Source, day: datetime.date) -> None:
    """As if an amendment that reaches back to that day had just passed."""
    regulation = fold.box.regulation
    amendment = regulation.backdated(Amendment(fold.state.date, source), day)
    fold.judge_again(regulation.amended(amendment))


def on_the_day(replay: Replay, draft: Draft, ballot: Ballot | None = None) -> OnTheDay:
    """For a ballot that has passed, on the day that it did. For any other, if it passed today."""
    applies_from, is_earlier = draft.applies_from, False
    if ballot and ballot.in_force:
        day = ballot.in_force
    else:
        day = max(
            replay.today, draft.starts or replay.today, ballot.date if ballot else replay.today
        )
        latest = replay.until_today().latest_result
        if latest and day == replay.today and latest >= (applies_from or latest):
            is_earlier = replay.trial(latest).state.season != replay.trial(day).state.season
            day = latest if is_earlier else day
    after = replay.trial(day, tracking=[Titles])
    before = after.copy(after.watchers)
    if not applies_from:
        before.suppose(draft.before)
        after.suppose(draft.after)
    elif ballot and ballot.in_force:
        before.judge_again(before.box.regulation.without(draft.source))
    else:
        backdate(after, draft.source, applies_from)
    keys = dict.fromkeys((*table_keys(after.rules), *table_keys(before.rules)))
    moved = [move for key in keys if key != TITLES for move in moves(before, after, [key])]
    changes = (moved, handovers(before, after), reversals(before, after))
    return OnTheDay(day, is_earlier, applies_from, *changes)
