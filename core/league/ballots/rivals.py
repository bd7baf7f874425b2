"""Proposals that compete: those that touch the same thing, and those that are declared rivals."""

from collections.abc import Iterator, Sequence

from regimento.core.language.regulation import cite
from regimento.core.league.ballots.ballot import Ballot
from regimento.grammar import tree
from regimento.grammar.citations import citation_of
from regimento.grammar.files import parse
from regimento.grammar.syntax import Source


def ranked(carried: Sequence[Ballot], first: Ballot) -> list[Ballot]:
    """The best first. The rules of the `first` rival score them all, so that scores compare."""
    return sorted(carried, key=lambda each: (-each.score(first.procedure.rules), each.number))


def overlap(one: Ballot, other: Ballot) -> list[str]:
    """The names that both declare, or else the articles that both change beyond their figures."""
    if one.game != other.game:
        return []
    theirs = {node.name.key for node in _declarations(other.source)}
    if names := [node.name.text for node in _declarations(one.source) if node.name.key in theirs]:
        return names
    shared = (
        citation
        for citation, rewrites in _headings(one.source)
        for their_citation, they_rewrite in _headings(other.source)
        if (rewrites or they_rewrite) and _within(citation, their_citation)
    )
    return list(map(cite, dict.fromkeys(shared)))


def _within(one: str, other: str) -> bool:
    return one == other or one.startswith(f"{other} §") or other.startswith(f"{one} §")


def _declarations(source: Source) -> Iterator[tree.Declaration]:
    for statement in parse(source)[0].statements:
        yield from (node for node in statement.walk() if isinstance(node, tree.Declaration))


def _headings(source: Source) -> Iterator[tuple[str, bool]]:
    """Each provision that it names, and whether it does more there than declare."""
    for node in parse(source)[0].statements:
        if isinstance(node, tree.Article):
            declares = all(isinstance(line, tree.Declaration | tree.Example) for line in node.body)
            yield (
                citation_of(node.label, node.paragraph),
                node.verb is not tree.Verb.AMEND or not declares,
            )
