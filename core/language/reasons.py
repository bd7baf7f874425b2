"""Explanations, as trees of reasons that cite articles. A trace becomes one only here."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from regimento.core.language.regulation import cite
from regimento.core.language.trace import Step
from regimento.core.language.types import Type
from regimento.core.language.values import Namer, worded
from regimento.support.i18n import _, show_day
from regimento.support.wording import Text, Wording, joined


@dataclass(frozen=True, slots=True)
class NamedValue(Wording):
    """Something that a rule read, as in `wins(Ana, 2025) = 5`."""

    name: Text
    arguments: Text
    value: Text

    def __str__(self) -> str:
        return f"{applied(self.name, self.arguments)} = {self.value}"


def applied(name: Text, arguments: Text) -> Text:
    return name if arguments == "" else joined([name, "(", arguments, ")"])


class Reason(NamedTuple):
    says: Text
    article: str = ""
    amended: datetime.date | None = None  # since when the article that applied has read so
    entries: Sequence[int] = ()
    reasons: Sequence["Reason"] = ()
    minor: bool = False  # a short answer leaves it out
    version: int = 0  # of a league's rules, under which the article applied

    @property
    def text(self) -> str:
        return str(self.says)

    @property
    def citation(self) -> str:
        if not self.amended:
            return cite(self.article) if self.article else ""
        message = _("{article}, as amended from {date}")
        return message.format(article=cite(self.article), date=show_day(self.amended))

    def walk(self, minor: bool = True) -> Iterator["Reason"]:
        yield self
        for reason in self.reasons:
            if minor or not reason.minor:
                yield from reason.walk(minor)

    def as_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "article": self.article or None,
            "amended": self.amended and self.amended.isoformat(),
            "entries": list(self.entries),
            "reasons": [reason.as_json() for reason in self.reasons],
        }


class TraceReader:
    """What a rule read, each value once, and under it what that was made from.

    A subclass may choose among the steps, shorten their values and add to their reasons.
    """

    def __init__(self, namer: Namer) -> None:
        self.namer = namer

    def read(self, steps: Sequence[Step], depth: int, above: Sequence[Step] = ()) -> list[Reason]:
        reasons: list[Reason] = []
        siblings: set[NamedValue] = set()
        for step in steps if depth else ():
            if not self.matters(step, above):
                continue
            subject = step.subject
            said = NamedValue(
                self.namer.spelled(subject.name),
                joined(map(self.argument, step.arguments, subject.parameters), ", "),
                self.value(step.value, subject.type),
            )
            if said not in siblings and self.is_news(said):
                siblings.add(said)
                inner = self.read(step.steps, depth - 1, [*above, step])
                reasons.append(self.reason(step, said, inner))
        return reasons

    def matters(self, step: Step, above: Sequence[Step]) -> bool:
        return True

    def is_news(self, said: NamedValue) -> bool:
        return True

    def argument(self, value: Any, kind: Type) -> Text:
        return self.value(value, kind)

    def value(self, value: Any, kind: Type) -> Text:
        return worded(value, kind, self.namer)

    def reason(self, step: Step, said: NamedValue, inner: Sequence[Reason]) -> Reason:
        return Reason(said, step.subject.citation, reasons=inner)


def outline(reasons: Sequence[Reason]) -> list[str]:
    """Reasons as indented lines."""
    lines = []
    for reason in reasons:
        lines.append(reason.text + (f"  ({reason.citation})" if reason.article else ""))
        lines += (f"  {line}" for line in outline(reason.reasons))
    return lines
