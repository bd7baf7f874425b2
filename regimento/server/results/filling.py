"""A form for an event, between one sending and the next."""

from collections.abc import AsyncIterator, Sequence
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, Request

from regimento.app.league.previews import Account
from regimento.app.league.usage import Usage
from regimento.core.league.events import DeclaredEvent, spelled
from regimento.core.league.standings.differences import RowChange
from regimento.server.results.controls import Form
from regimento.server.results.drafts import Sent, Spelling
from regimento.site.happenings import Detail, Side, described
from regimento.site.rendering import sentence, words
from regimento.support.grouping import grouped
from regimento.support.jsontypes import JsonObject


async def _sent(request: Request) -> AsyncIterator[Sent]:
    async with request.form() as form:
        yield Sent(form)


SentForm = Annotated[Sent, Depends(_sent)]


def title_of(event: DeclaredEvent) -> str:
    return sentence(words(spelled(event)))


def as_typed(name: str, close: Sequence[str]) -> None:
    """The form has already asked about each near miss."""


def _described(account: Account) -> tuple[str, list[Detail], list[Side]]:
    """Its label, and its details apart from those that the scoreline has."""
    rules, key = account.rules, account.key
    details, sides = described(rules, key, account.given, False)

    def is_in_the_scoreline(index: int) -> bool:
        others = [*account.given[:index], *account.given[index + 1 :]]
        return described(rules, key, others, False)[1] != sides

    details = [each for index, each in enumerate(details) if not is_in_the_scoreline(index)]
    return sentence(words(rules.spell(rules.program.events[key].name))), details, sides


def in_a_line(account: Account, whole: bool = False) -> str:
    label, details, sides = _described(account)
    scores = " × ".join(f"{''.join(side.who)} {side.score}" for side in sides)
    shown = (each for each in details if whole or (each.essential and not sides))
    said = "; ".join(f"{each.label}: {''.join(each.pieces)}" for each in shown)
    return " · ".join(filter(None, (label, scores, said.replace("\n", " / "))))


def _by_table(moves: Sequence[RowChange]) -> list[list[RowChange]]:
    return grouped(moves, lambda move: (move.table, move.season))


SHOWING: dict[str, object] = {
    "described": _described,
    "in_a_line": in_a_line,
    "by_table": _by_table,
}
"""What `results/parts.html` needs."""


def blank(usage: Usage, draft: JsonObject) -> dict[str, object]:
    """What `results/form.html` needs."""
    return SHOWING | {
        "usage": usage,
        "heading": title_of(usage.event),
        "form": Form(usage, draft),
        "doubts": [],
        "newcomers": {},
        "seen": "",
    }


class Filling:
    """Nothing is saved that was not previewed just as it is."""

    def __init__(self, usage: Usage, sent: Sent, me: str | None = None) -> None:
        record = usage.event.record
        self._usage, self._sent, self.wants_a_row = usage, sent, bool(sent.text("more"))
        draft = sent.draft(record, usage.names, None if self.wants_a_row else me)
        self._spelling = Spelling(record, draft, usage.names, sent)
        self.draft = self._spelling.draft
        self._digest = sha256(ascii(self.draft).encode()).hexdigest()[:16]
        self.is_ready = not (self.wants_a_row or self._spelling.doubts)
        self.is_agreed = sent.text("save") == self._digest

    def values(self) -> dict[str, object]:
        return blank(self._usage, {}) | {
            "form": Form(self._usage, self.draft, self._sent),
            "doubts": [] if self.wants_a_row else list(self._spelling.doubts.values()),
            "newcomers": self._spelling.newcomers,
            "seen": self._digest,
        }
