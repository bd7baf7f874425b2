"""Asking why, about a rank, a cell, a title or an event."""

import datetime
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.league.club import Club
from regimento.app.league.log import Log
from regimento.core.language.reasons import Reason
from regimento.core.league.standings.questions import answer


class Explanation(NamedTuple):
    reasons: list[Reason]
    log: Log  # for the entries that they cite


def why(
    club: Club,
    actor: Actor,
    question: str,
    table: str | None = None,
    on: datetime.date | None = None,
    season: int | None = None,
) -> Explanation:
    replay = club.replay(actor)
    reasons = answer(replay, question, table, on, season)
    return Explanation(reasons, Log(replay.history, replay.trial()))
