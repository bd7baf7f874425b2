"""Every wording that a league's regulation has had, and which of them a citation means."""

import datetime
from typing import NamedTuple

from regimento.app.amendments.editions import Edition
from regimento.consolidated import Consolidated, Part
from regimento.core.language.reasons import Reason
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.fold.fold import Fold
from regimento.core.rules import Rules
from regimento.site.addresses import anchor

CURRENT = "regulation/index.html"


class Wording(NamedTuple):
    page: str
    text: Consolidated
    since: datetime.date | None
    ballot: Ballot | None  # the one that brought it in
    parts: dict[str, Part]


class Editions:
    """`wordings` runs from the founding text to those that are voted but not yet in force."""

    def __init__(self, fold: Fold) -> None:
        today = max(fold.today, fold.state.date)
        by_source = {b.source: b for b in fold.box.ballots.values() if b.in_force}
        versions = fold.all_versions()
        in_force = sum(since is None or since <= today for _rules, since in versions) - 1
        self._founding_sources = len(versions[0][0].sources)
        self.wordings: list[Wording] = []
        for index, (rules, since) in enumerate(versions):
            passed = [by_source[source] for source in rules.sources if source in by_source]
            text = Edition(since or today, rules, passed).consolidated()
            parts = {p.citation: p for each in text.articles for p in (each, *each.paragraphs)}
            page = CURRENT if index == in_force else f"regulation/{index}.html"
            self.wordings.append(Wording(page, text, since, passed[-1] if since else None, parts))
        self.in_force, self.current = in_force, self.wordings[in_force]

    def version_of(self, rules: Rules) -> int:
        return len(rules.sources) - self._founding_sources

    def address(self, citation: str, version: int) -> str:
        """Of an article as a version has it: in the current text, unless it has changed since."""
        # A kept value may have been set under an article that has since been dropped.
        having = [each for each in self.wordings[version::-1] if citation in each.parts]
        if not having:
            return CURRENT
        then, now = having[0].parts[citation], self.current.parts.get(citation)
        same = now and (now.logic, now.prose) == (then.logic, then.prose)
        return f"{CURRENT if same else having[0].page}#{anchor(citation)}"

    def address_of(self, reason: Reason, version: int) -> str:
        """A reason given under a version may rest on events from before its article was amended."""
        parts = [each.parts.get(reason.article) for each in self.wordings[: version + 1]]
        logic = [part and part.logic for part in parts]
        dated = (n for n in range(version, -1, -1) if self.wordings[n].since == reason.amended)
        applied = logic[next(dated, version)]
        return self.address(reason.article, version - logic[::-1].index(applied))

    def title(self, citation: str) -> str:
        article = self.current.parts.get(citation.partition(" ")[0])
        return article.title if article else ""
