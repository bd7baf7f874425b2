"""Texts to begin an amendment from. One that starts from an article changes nothing as it is."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby

from regimento.app.actors import Actor
from regimento.app.amendments import figures
from regimento.app.amendments.composing import keyword, opening
from regimento.app.league.club import Club
from regimento.app.league.games import league_game
from regimento.core.language.quoting import quote
from regimento.core.language.regulation import Provision, cite
from regimento.core.language.written import quoted_in_rules
from regimento.core.rules import Rules
from regimento.grammar import tree
from regimento.grammar.syntax import Node
from regimento.support.errors import Unknown
from regimento.support.i18n import _, language

_NAME_IN_BRACES = re.compile(r"(?<=\{)(?<!\{\{)\w+(?=\})")


def starter(
    club: Club, actor: Actor, number: str = "", whole: bool = False, game: bool = False
) -> str:
    """An article's words and figures, or the `whole` of it. With no number, a new article."""
    replay = club.replay(actor)
    fold = replay.present()
    rules, extends = fold.rules, None
    if game:
        extends, text = league_game(replay.history, fold)
        rules = text.on(fold.state.date)
    if not number:
        return "\n".join([*opening(_("A new article"), extends), "", *_new_article(rules), ""])
    article = rules.regulation.find(number.partition(" ")[0])
    if article is None or article.repealed:
        raise Unknown(_("there is no {article}").format(article=cite(number[:20])))
    title = _("A change to {article}").format(article=cite(article.citation))
    lines = _whole(rules, article) if whole else _words_and_figures(rules, article)
    return "\n".join([*opening(title, extends), "", *lines, ""])


def _new_article(rules: Rules) -> Iterator[str]:
    number = max(int(each.number.partition("-")[0]) for each in rules.regulation.articles) + 1
    title = quoted_in_rules(_("Its title"))
    yield f"{keyword('_ARTICLE')} {number} {title}"
    yield "  > " + _("What it says, in words.")


def _prose(rules: Rules, provision: Provision, respelled: bool = False) -> Iterator[str]:
    """In one language, so that no translation is left saying what the article used to say.

    A paragraph is one line, which a narrow box can wrap.
    """
    written_in = rules.regulation.written_in
    spoken = [line.language or written_in[line.place.source] for line in provision.prose]
    chosen = language() if language() in spoken else next(iter(spoken), "")
    mark = "" if chosen == language() else chosen
    lines = (line for line, tag in zip(provision.prose, spoken, strict=True) if tag == chosen)
    texts = (line.place.text.partition(">")[2].strip() for line in lines)
    for _is_blank, run in groupby(texts, bool):
        text = " ".join(run)
        if respelled:
            text = _NAME_IN_BRACES.sub(lambda name: rules.spell(name[0]), text)
        yield f"{mark}> {text}".rstrip()


def _indented(lines: list[str], provision: Provision) -> Iterator[str]:
    margin = "    " if "§" in provision.citation else "  "
    return (textwrap.indent(line, margin) for line in lines)


def _words_and_figures(rules: Rules, article: Provision) -> Iterator[str]:
    yield f"{keyword('AMEND')} {keyword('_ARTICLE')} {article.number}"
    settable = figures.adjustable(rules)
    for part in (each for each in article.with_paragraphs() if not each.repealed):
        lines = list(_prose(rules, part, respelled=True))
        for figure in settable:
            if figure.let and figure.citation == part.citation:
                node = figure.let.node
                kind = f": {node.type.text}" if node.type else ""
                value = quote(rules.program, node.value.place)
                lines.append(f"{keyword('_LET')} {figure.spelled}{kind} = {value}")
        if lines and part is not article:
            yield from ("", f"  {keyword('AMEND')} {keyword('_PARAGRAPH')} {part.number}")
        yield from _indented(lines, part)


def _whole(rules: Rules, article: Provision) -> Iterator[str]:
    """Its logic stays as its author spelled it, since a replaced article loses its other names."""
    for part in (each for each in article.with_paragraphs() if not each.repealed):
        title = f" {_phrase(part.title)}" if part.title else ""
        if part is article:
            yield f"{keyword('REPLACE')} {keyword('_ARTICLE')} {part.number}{title}"
        else:
            yield from ("", f"  {keyword('_PARAGRAPH')} {part.number}{title}")
        yield from _indented([*_prose(rules, part), *map(_statement, part.items)], part)


def _phrase(phrase: tree.Phrase) -> str:
    return phrase.in_language(language()).place.text


def _statement(node: Node) -> str:
    """With each of its phrases in the reader's language."""
    text = node.place.source.text
    done, pieces = text.rfind("\n", 0, node.place.start) + 1, []
    phrases = (each for each in node.walk() if isinstance(each, tree.Phrase))
    for phrase in sorted(phrases, key=lambda each: each.place.start):
        if phrase.in_language(language()).place.source != node.place.source:
            pieces += [text[done : phrase.place.start], _phrase(phrase)]
            done = phrase.place.end
    whole = "".join(pieces) + text[done : node.last_offset()]
    return textwrap.dedent(whole.expandtabs(4)).rstrip()
