"""Why points were scored, and why a move was refused, without giving away a secret.

What a rule has read may be anyone's hand. While that could matter, only the rule itself is shown.
"""

from collections.abc import Iterator
from typing import Any

from regimento import consolidated
from regimento.cli.common import width
from regimento.cli.playing.screen import has_secrets
from regimento.cli.playing.story import award_line
from regimento.core.language.state import Refused
from regimento.core.match.match import Match
from regimento.support.i18n import _


def _is_guarded(match: Match) -> bool:
    return not match.over and has_secrets(match, match.table.players)


def _article(match: Match, citation: str | None) -> list[str]:
    part = consolidated.consolidate(match.rules).find(citation or "")
    if part is None:
        return []
    heading = f"Art. {part.citation}" + (f" – {part.title}" if part.title else "")
    return consolidated.part_as_text(part._replace(label=heading, title=""), width()).split("\n")


def awards(match: Match) -> list[dict[str, Any]]:
    """`Match.why`, with steps only for what has been dealt over since, or was never secret."""
    explained = match.why()
    if explained and _is_guarded(match):
        dealt_in, endings = 1, 0
        for table in match.positions():
            if len(table.endings) > endings:
                dealt_in, endings = table.round, len(table.endings)
        for award in explained:
            if award["round"] >= dealt_in:
                award["steps"] = None
    return explained


def award_lines(match: Match, first: int = 0, prose: bool = False) -> Iterator[str]:
    """The awards from the one at `first` on."""
    for award, explained in list(zip(match.table.awards, awards(match), strict=True))[first:]:
        place = _("Round {round}, move {move}: {award}")
        yield place.format(round=award.round, move=award.move, award=award_line(match.table, award))
        yield f"  {explained['rule']}"
        if explained["steps"] is None:
            yield "    " + _("What this rule read stays hidden until the next deal.")
        yield from (f"    {step}" for step in explained["steps"] or ())
        if prose:
            yield from _article(match, award.site.citation)


def refusal_steps(match: Match, text: str, seconds: float = 0) -> list[str]:
    return [] if _is_guarded(match) else match.why_not(text, seconds)


def refusal_lines(match: Match, text: str, refusal: Refused, seconds: float = 0) -> list[str]:
    return [
        _("“{move}” is refused: {reason}").format(move=text[:80], reason=refusal),
        *(f"    {step}" for step in refusal_steps(match, text, seconds)),
        *_article(match, refusal.article),
    ]
