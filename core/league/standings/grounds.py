"""What a league's rules read, as reasons: cut down to those concerned, and led back to entries."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from regimento.core.language.reasons import NamedValue, Reason, TraceReader
from regimento.core.language.state import State
from regimento.core.language.trace import Step
from regimento.core.language.typed import Effect, Keep
from regimento.core.language.types import MEMBER, Type, list_of
from regimento.core.language.values import worded
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.provenance import Posting, Provenance
from regimento.core.league.standings.timing import occasions
from regimento.core.league.store.history import texts_in
from regimento.support.wording import Message, Plural, Text, joined

_MOST_ITEMS = 12
_GOES_WITHOUT_SAYING = ("members", "this_season", "all_time", "periods")


class Grounds:
    """Gives reasons within one fold. A `version` is a position among its rules."""

    def __init__(self, fold: Fold, provenance: Provenance, namer: State) -> None:
        self.fold, self._provenance = fold, provenance
        self.namer = namer
        self._first: dict[str, list[int]] = {}  # by citation, and then by version

    def read(
        self,
        steps: Sequence[Step],
        about: Sequence[Any],
        *,
        only: bool = False,
        past: int | None = None,
        depth: int = 4,
    ) -> list[Reason]:
        """Values of other members are left out below the first level, or `only` at every level.

        The provenance speaks of the present, so it is not asked about what a `past` version read.
        """
        return _Reader(self, about, only, past).read(steps, depth)

    def cited(
        self, says: Text, article: str, reasons: Sequence[Reason], version: int = -1
    ) -> Reason:
        version %= len(self.fold.versions)
        amended = self.fold.versions[self._first_to_read_so(article, version)].since
        return Reason(says, article, amended, (), reasons, version=version)

    def show(self, value: Any, kind: Type) -> Text:
        listed = kind.required
        if listed.name == "list" and value and len(value) > _MOST_ITEMS // listed.item.size():
            return Plural("{count} item", "{count} items", len(value))
        return worded(value, kind, self.namer)

    def sources(
        self, keep: Keep, arguments: tuple[Any, ...], about: Sequence[Any]
    ) -> Iterator[Reason]:
        """The entries behind a kept value, grouped by the rule that acted."""
        postings = self._provenance.behind(keep, arguments)
        if keep.type.name == "list" and not any(value in about for value in arguments):
            postings = [posting for posting in postings if _concerns(posting, about)]
        # Additions of nothing are worth showing only if there was no other.
        postings = [p for p in postings if p.site.effect is not Effect.ADD or p.value] or postings

        def rule(posting: Posting) -> tuple[Any, ...]:
            site = posting.site
            wording = self._first_to_read_so(site.citation, posting.version)
            return site.citation, wording, site.effect is Effect.ADD, str(site.effect)

        for _rule, group in groupby(sorted(postings, key=rule), rule):
            alike = list(group)
            entries = list(dict.fromkeys(filter(None, map(_entry_behind, alike))))
            text = self._summary(keep, alike)
            reason = self.cited(text, alike[0].site.citation, (), alike[0].version)
            yield reason._replace(entries=entries)

    def _summary(self, keep: Keep, alike: list[Posting]) -> Text:
        causes = occasions([each.occasion for each in alike if each.occasion], self.namer)
        if count := len({each.entry.number for each in alike if each.entry}):
            causes.insert(0, Plural("{count} event", "{count} events", count))
        cause = joined(causes, "; ")
        match alike[0].site.effect:
            case Effect.ADD:
                total = self.show(sum(each.value for each in alike), keep.type)
                return Message("{total} from {cause}", total=total, cause=cause)
            case Effect.SET:
                return Message("set by {cause}", cause=cause)
            case Effect.RESET:
                return Message("reset by {cause}", cause=cause)
            case Effect.REMOVE:
                return Message("shortened by {cause}", cause=cause)
        return Message("listed by {cause}", cause=cause)

    def _first_to_read_so(self, citation: str, version: int) -> int:
        first, versions = self._first.setdefault(citation, [0]), self.fold.versions
        for number in range(len(first), version + 1):
            same = versions[number].rules.reads_as(versions[number - 1].rules, citation)
            first.append(first[-1] if same else number)
        return first[version]


class _Reader(TraceReader):
    def __init__(
        self, grounds: Grounds, about: Sequence[Any], only: bool, past: int | None
    ) -> None:
        super().__init__(grounds.namer)
        self._grounds, self._about, self._only, self._past = grounds, about, only, past
        self._seen: set[tuple[Text, Text]] = set()

    def matters(self, step: Step, above: Sequence[Step]) -> bool:
        if step.subject.name in _GOES_WITHOUT_SAYING:
            return False
        people = _people_in(step)
        if not people or any(person in self._about for person in people):
            return True
        result = above[-1].value if above else None
        # Another member's value may be the very result, as a maximum is.
        decides = type(result) is int and result != 0 and step.value == result
        return decides or (not self._only and all(map(_people_in, above)))

    def is_news(self, said: NamedValue) -> bool:
        count = len(self._seen)
        self._seen.add((said.name, said.arguments))
        return len(self._seen) > count

    def argument(self, value: Any, kind: Type) -> Text:
        shown = self.value(value, kind)
        return joined(["[", shown, "]"]) if kind.name == "list" else shown

    def value(self, value: Any, kind: Type) -> Text:
        return self._grounds.show(value, kind)

    def reason(self, step: Step, said: NamedValue, inner: Sequence[Reason]) -> Reason:
        if step.subject.keep and self._past is None:
            inner = list(self._grounds.sources(step.subject.keep, step.arguments, self._about))
        version = -1 if self._past is None else self._past
        reason = self._grounds.cited(said, step.subject.citation, inner, version)
        return with_minor_parts(reason) if _is_a_crowd(step, self._about) else reason


def _entry_behind(posting: Posting) -> int | None:
    if posting.entry:
        return posting.entry.number
    return posting.occasion.entry if posting.occasion else None


def _people_in(step: Step) -> list[Any]:
    pairs = zip(step.arguments, step.subject.parameters, strict=True)
    return [value for value, kind in pairs if kind.required.name == "member"]


def _concerns(posting: Posting, about: Sequence[Any]) -> bool:
    if posting.value in about:
        return True
    return any(text in about for text in texts_in(posting.value))


def _is_a_crowd(step: Step, about: Sequence[Any]) -> bool:
    """Whether it lists the subject among several, so that how it was drawn up matters little."""
    is_list = step.subject.type == list_of(MEMBER)
    return is_list and len(step.value) > 2 and any(who in step.value for who in about)


def with_minor_parts(reason: Reason) -> Reason:
    return reason._replace(reasons=[inner._replace(minor=True) for inner in reason.reasons])
