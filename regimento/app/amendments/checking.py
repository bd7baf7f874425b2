"""What the author of an amendment is told while writing it: its mistakes, and its examples."""

from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.amendments import drafts
from regimento.app.amendments.drafts import AmendmentText, Draft
from regimento.app.league.club import Club
from regimento.consolidated import as_written
from regimento.core.examples import run_earlier_examples, run_examples
from regimento.grammar.diagnostics import Diagnostic, RulesError
from regimento.grammar.syntax import Source

_MOST_MISTAKES = 30


class Mistake(NamedTuple):
    """One that shows in the rules being amended, and not in the text, is on line 0."""

    line: int
    column: int
    length: int
    excerpt: str
    message: str
    hint: str


class TriedExample(NamedTuple):
    title: str
    article: str
    text: str
    is_own: bool  # or else the regulation has it, and it may well be meant to stop holding
    failure: str


class Checked(NamedTuple):
    mistakes: list[Mistake]
    remarks: list[str]
    examples: list[TriedExample]


def check(club: Club, actor: Actor, amendment: AmendmentText, game: bool = False) -> Checked:
    replay, source = club.replay(actor), drafts.source_of(actor, amendment)
    fold, examples = replay.present(), []
    try:
        examples = _examples(drafts.loaded(replay.history, fold, source, game))
        drift = drafts.draft_from(replay.history, fold, source, game).drift
    except RulesError as error:
        mistakes = [_mistake(each, source) for each in error.diagnostics]
        mistakes.sort(key=lambda each: not each.line)
        return Checked(mistakes[:_MOST_MISTAKES], [], examples)
    return Checked([], [*drift.warnings, *drift.remarks], examples)


def _mistake(found: Diagnostic, source: Source) -> Mistake:
    place = found.place
    line = place.line if place.source == source else 0
    length = place.end - place.start
    return Mistake(line, place.column, length, found.source_line(), found.message, found.hint)


def _examples(draft: Draft) -> list[TriedExample]:
    rules = draft.after
    last = len(rules.sources) - 1
    changed = {
        each.citation.partition(" ")[0]
        for each in rules.regulation.provisions()
        if each.changes[-1].file == last and not each.repealed
    }
    own = run_examples(rules, only=draft.source)
    return [
        TriedExample(
            each.title,
            each.article,
            as_written(rules, each.node),
            each in own,
            each.cause[0].message if each.cause else "",
        )
        for each in (*own, *run_earlier_examples(rules, changed))
    ]
