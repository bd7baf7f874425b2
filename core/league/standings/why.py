"""Explanations, as trees of reasons that cite articles and entries.

Nothing here is worked out a second way: each reason comes from running the rule itself in its
tracing form, and each kept value leads on to the entries that the provenance saw change it.
"""

import datetime
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from regimento.core.language import tables
from regimento.core.language.quoting import quote
from regimento.core.language.regulation import cite
from regimento.core.language.trace import Step, Traced
from regimento.core.language.typed import Criterion, Effect, Keep
from regimento.core.language.types import MEMBER, Type, list_of
from regimento.core.language.values import show
from regimento.core.league.books import mention, replay, sound
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.provenance import Posting, Provenance, traced
from regimento.core.league.fold.titles import Holding
from regimento.core.league.standings.tables import Table, table_of
from regimento.core.league.store.history import History, texts_in
from regimento.support.i18n import N_, _, ngettext, show_day

_DEPTH = 4
_MOST_ITEMS = 12
_GOES_WITHOUT_SAYING = ("members", "this_season", "all_time", "periods")
_CHANGES = {
    Effect.ADD: N_("{value} added to {name}"),
    Effect.SET: N_("{name} set to {value}"),
    Effect.APPEND: N_("{value} added to {name}"),
    Effect.REMOVE: N_("{value} removed from {name}"),
    Effect.RESET: N_("{name} reset"),
}


class Reason(NamedTuple):
    text: str
    article: str = ""
    amended: datetime.date | None = None  # since when the article that applied has read so
    entries: Sequence[int] = ()
    reasons: Sequence["Reason"] = ()
    minor: bool = False  # a short answer leaves it out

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


class Explainer:
    """Explains a fold that had a `Provenance` and a `Titles` watching it."""

    def __init__(self, fold: Fold, provenance: Provenance) -> None:
        self.fold, self._provenance = fold, provenance
        self._state = fold.state.copy()
        self._state.adopt(fold.rules.code(tracing=True))
        self._rows: dict[str, list[tables.Row]] = {}
        self._tables: dict[str, Table] = {}
        self._since: dict[int, dict[str, datetime.date | None]] = {}  # by version and citation

    @classmethod
    def of(
        cls,
        history: History,
        on: datetime.date | None = None,
        season: int | None = None,
        entries: Container[int] = (),
        titles: bool = True,
    ) -> "Explainer":
        """`entries` are those that `entry` will be asked about."""
        provenance = Provenance(entries)
        return cls(sound(history, replay(history, on, season, titles, [provenance])), provenance)

    def table(self, key: str) -> Table:
        if key not in self._tables:
            self._tables[key] = table_of(self.fold, key)
        return self._tables[key]

    def cell(self, key: str, subject: Any, column: int) -> Reason:
        """`column` counts those that the rules declare, so the rank is not among them."""
        table, declared = self.table(key), self.fold.rules.program.tables[key]
        line = next(line for line in table.lines if line.subject == subject)
        index = column + declared.ranked
        text = _("{column} of {who} in “{table}”: {value}").format(
            column=table.columns[index].heading,
            who=self._who(key, subject),
            table=table.heading,
            value=self._show(line.values[index], table.columns[index].type),
        )
        steps = traced(self._state, self._state.code.table(key).columns[column], subject)
        return self._cited(text, declared.citation, self._read(steps, [subject]))

    def rank(self, key: str, subject: Any) -> Reason:
        """A place in a table, by comparison with the rows on either side. Or why there is none."""
        rows, table = self._ranked(key), self.table(key)
        words = {"who": self._who(key, subject), "table": table.heading, "count": len(rows)}
        index = next((i for i, row in enumerate(rows) if row.subject == subject), None)
        if index is None:
            steps = traced(self._state, self._state.code.table(key).subjects)
            text = _("{who} is not in “{table}”").format(**words)
            return self._cited(text, table.article, self._read(steps, [subject], only=True))
        ranked = self.fold.rules.program.tables[key].ranked
        text = _("{who} is number {rank} of {count} in “{table}”").format(
            rank=rows[index].rank if ranked else index + 1, **words
        )
        pairs = [rows[i : i + 2] for i in (index - 1, index) if 0 <= i < len(rows) - 1]
        reasons = [self._between(key, upper, lower, briefly=True) for upper, lower in pairs]
        if rows[index].splits:
            number, _value, tied = rows[index].splits[0]
            steps = traced(self._state, self._state.code.table(key).criteria[number], subject, tied)
            reasons += self._read(steps, [subject])
        return self._cited(text, table.article, reasons)

    def above(self, key: str, one: Any, other: Any) -> Reason:
        """Why one is above the other, whichever way round they stand."""
        rows = [row for row in self._ranked(key) if row.subject in (one, other)]
        if len(rows) < 2:
            return self.rank(key, other if rows and rows[0].subject == one else one)
        return self._between(key, rows[0], rows[1], briefly=False)

    def title(self, holding: Holding) -> Reason:
        """For a title of an earlier season, the fold must stand at the end of that season."""
        title = f"{self._state.spell(holding.title)} {holding.season or ''}".strip()
        message = _("{who} has held {title} since {date}")
        if holding.provisional:
            message = _("{who} has led for {title} since {date}; the season is not over")
        text = message.format(who=holding.player, title=title, date=show_day(holding.since))
        reasons = self._standing(holding.key, holding.player)
        entries = [holding.entry] if holding.entry else []
        return self._cited(text, holding.article, reasons)._replace(entries=entries)

    def no_title(self, key: str, who: str | None) -> Reason:
        title = self.fold.rules.program.titles[key]
        message = _("{who} does not hold {title}") if who else _("nobody holds {title}")
        text = message.format(who=who, title=self._state.spell(title.name))
        return self._cited(text, title.citation, self._standing(key, who))

    def entry(self, number: int) -> Reason:
        """An event's verdicts with their grounds, and what it changed."""
        item, event, version, tests, fired = self._provenance.cases[number]
        denied = {each.site: each for each in fired if each.site.effect is None}
        lost = {site.target for site in denied}
        verdicts = [
            (_("not {verdict}") if name in lost else "{verdict}").format(
                verdict=self._state.spell(name)
            )
            for name in dict.fromkeys((*event.verdicts, *sorted(lost)))
        ]
        message = _("{entry} is {verdicts}") if verdicts else _("{entry} counts")
        text = message.format(entry=mention(item, self.fold.rules), verdicts=", ".join(verdicts))
        named, reasons = list(texts_in(item.body)), []
        for site, steps in (tests | {site: each.steps for site, each in denied.items()}).items():
            grounds = self._read(steps, named, version=version, past=True, depth=3)
            said = (
                denied[site].value or _("the rules deny it")
                if site in denied
                else _("no objection")
            )
            reason = self._cited(
                said, site.citation, list(map(_with_minor_parts, grounds)), version
            )
            reasons.append(reason._replace(minor=site not in denied and site.target in lost))
        reasons += (each._replace(minor=bool(verdicts)) for each in self._effects(fired, version))
        return self._cited(text, event.citation, reasons, version)._replace(entries=[number])

    def _effects(self, fired: Sequence[Traced], version: int) -> Iterator[Reason]:
        changes: dict[str, list[Reason]] = {}
        for site, key, value, _steps in fired:
            if isinstance(keep := site.target, Keep) and site.effect in _CHANGES:
                name = self._cell_name(keep, key, whole=site.effect is Effect.RESET and value)
                shown = self._posted(site.effect, keep, value)
                text = _(_CHANGES[site.effect]).format(name=name, value=shown)
                changes.setdefault(site.citation, []).append(Reason(text))
        for article, made in changes.items():
            yield self._cited(_("what it changed"), article, made, version)

    def _cell_name(self, keep: Keep, key: Any, whole: bool) -> str:
        arguments = () if whole else (key,) if len(keep.per) == 1 else key
        shown = ", ".join(map(self._show, arguments, keep.per))
        return self._state.spell(keep.name) + (f"({shown})" if shown else "")

    def _posted(self, effect: Effect | None, keep: Keep, value: Any) -> str:
        if effect is Effect.RESET:
            return ""
        one_item = effect in (Effect.APPEND, Effect.REMOVE)
        return self._show(value, keep.type.item if one_item else keep.type)

    def _standing(self, key: str, who: str | None) -> list[Reason]:
        if key not in self.fold.rules.program.titles:
            return []
        return self._read(traced(self._state, self._state.code.title(key)), [who], only=True)

    def _ranked(self, key: str) -> list[tables.Row]:
        if key not in self._rows:
            self._rows[key] = tables.rows(self.fold.state, key)
        return self._rows[key]

    def _who(self, key: str, subject: Any) -> str:
        if isinstance(subject, str):
            return subject
        table = self.table(key)
        return table.name_of(next(line for line in table.lines if line.subject == subject))

    def _between(self, key: str, upper: tables.Row, lower: tables.Row, briefly: bool) -> Reason:
        declared = self.fold.rules.program.tables[key]
        names = {"one": self._who(key, upper.subject), "other": self._who(key, lower.subject)}
        reasons = []
        for (number, high, tied), (_same, low, _tied) in zip(
            upper.splits, lower.splits, strict=False
        ):
            criterion = declared.criteria[number]
            function = self._state.code.table(key).criteria[number]
            label = self._criterion(criterion, tied)
            values = [self._show(value, criterion.value.type) for value in (high, low)]
            if high == low:
                text = _("level on {criterion}: {value}").format(criterion=label, value=values[0])
                reasons.append(Reason(text))
                continue
            message = _("{one} is above {other} on {criterion}: {high} against {low}")
            if criterion.reason:
                label = self.fold.rules.heading(criterion.reason)
                message = _("{one} is above {other}: {criterion}, {high} against {low}")
            text = message.format(criterion=label, high=values[0], low=values[1], **names)
            if not briefly:
                traces = [
                    traced(self._state, function, row.subject, tied) for row in (upper, lower)
                ]
                reasons += self._read([*traces[0], *traces[1]], [upper.subject, lower.subject])
            return self._cited(text, declared.citation, reasons)
        text = _("no criterion separates {one} and {other}").format(**names)
        return self._cited(text, declared.citation, reasons)

    def _criterion(self, criterion: Criterion, tied: Sequence[Any]) -> str:
        rules, node = self.fold.rules, criterion.node
        if node.kind == "name":
            return rules.spell(node.text).replace("_", " ")
        written = " ".join(quote(rules.program, node.place).split())
        if any(v.name == "tied" for v in criterion.value.free) and isinstance(tied[0], str):
            message = _("{criterion}, where the tied are {names}")
            return message.format(criterion=written, names=", ".join(tied))
        return written

    def _read(
        self,
        steps: Sequence[Step],
        about: Sequence[Any],
        *,
        only: bool = False,
        past: bool = False,
        version: int = -1,
        depth: int = _DEPTH,
    ) -> list[Reason]:
        """What a rule read, each value once, and under it what that was made from.

        Values of other members are left out below the first level, or `only` at every level, unless
        one is the very result, as a maximum is. The provenance speaks of the present, so it is not
        asked about what was read in the `past`.
        """
        seen: set[tuple[str, str]] = set()

        def read(
            steps: Sequence[Step], depth: int, others: bool, result: Any = None
        ) -> Iterator[Reason]:
            for step in steps if depth else ():
                subject = step.subject
                pairs = list(zip(step.arguments, subject.parameters, strict=True))
                people = [value for value, kind in pairs if kind.required.name == "member"]
                decides = type(result) is int and result != 0 and step.value == result
                if people and not (others or decides or any(p in about for p in people)):
                    continue
                shown = ", ".join(self._argument(*pair) for pair in pairs)
                if (subject.name, shown) in seen or subject.name in _GOES_WITHOUT_SAYING:
                    continue
                seen.add((subject.name, shown))
                name = self._state.spell(subject.name) + (f"({shown})" if shown else "")
                inner = list(read(step.steps, depth - 1, others and bool(people), step.value))
                if subject.keep and not past:
                    inner = list(self._sources(subject.keep, step.arguments, about))
                text = f"{name} = {self._show(step.value, subject.type)}"
                reason = self._cited(text, subject.citation, inner, version)
                yield _with_minor_parts(reason) if _is_a_crowd(step, about) else reason

        return list(read(steps, depth, not only))

    def _sources(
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
            amended = self._amended(site.citation, posting.version) or datetime.date.min
            return site.citation, amended, site.effect is Effect.ADD, str(site.effect)

        for _rule, group in groupby(sorted(postings, key=rule), rule):
            alike = list(group)
            entries = list(dict.fromkeys(each.item.number for each in alike if each.item))
            text = self._summary(keep, alike, len(entries))
            reason = self._cited(text, alike[0].site.citation, (), alike[0].version)
            yield reason._replace(entries=entries)

    def _summary(self, keep: Keep, alike: list[Posting], count: int) -> str:
        effect = alike[0].site.effect
        cause = ngettext("{count} event", "{count} events", count).format(count=count)
        words = {"cause": cause if count else _("the turn of the season")}
        if effect is Effect.ADD:
            total = self._show(sum(each.value for each in alike), keep.type)
            return _("{total} from {cause}").format(total=total, **words)
        message = {
            Effect.SET: _("set by {cause}"),
            Effect.RESET: _("reset by {cause}"),
            Effect.REMOVE: _("shortened by {cause}"),
        }.get(effect or Effect.APPEND, _("listed by {cause}"))
        return message.format(**words)

    def _argument(self, value: Any, kind: Type) -> str:
        return f"[{self._show(value, kind)}]" if kind.name == "list" else self._show(value, kind)

    def _show(self, value: Any, kind: Type) -> str:
        listed = kind.required
        if listed.name == "list" and value and len(value) > _MOST_ITEMS // listed.item.size():
            return ngettext("{count} item", "{count} items", len(value)).format(count=len(value))
        return show(value, kind, self._state)

    def _cited(
        self, text: str, article: str, reasons: Sequence[Reason], version: int = -1
    ) -> Reason:
        return Reason(text, article, self._amended(article, version), (), reasons)

    def _amended(self, citation: str, version: int) -> datetime.date | None:
        versions = self.fold.versions
        if len(versions) == 1:
            return None
        if version not in self._since:
            founding = len(versions[0].rules.sources)
            self._since[version] = {
                each.citation: versions[max(0, each.changes[-1].file - founding + 1)].since
                for each in versions[version].rules.regulation.provisions()
            }
        return self._since[version].get(citation)


def _concerns(posting: Posting, about: Sequence[Any]) -> bool:
    if posting.value in about:
        return True
    return any(text in about for text in texts_in(posting.value))


def _is_a_crowd(step: Step, about: Sequence[Any]) -> bool:
    """Whether it lists the subject among several, so that how it was drawn up matters little."""
    is_list = step.subject.type == list_of(MEMBER)
    return is_list and len(step.value) > 2 and any(who in step.value for who in about)


def _with_minor_parts(reason: Reason) -> Reason:
    return reason._replace(reasons=[inner._replace(minor=True) for inner in reason.reasons])
