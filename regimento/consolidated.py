"""The regulation as it stands, in the manner of a consolidated Brazilian law.

Each article has the wording and the figures in force, a repealed one keeps its number, and a remark
names each text that changed it. `consolidate` gives plain data, in the reader's language and not
yet escaped; the other functions lay it out.
"""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from regimento.core.language import prose
from regimento.core.language.quoting import quote
from regimento.core.language.regulation import Change, Provision, cite, paragraph_heading
from regimento.core.rules import Rules
from regimento.grammar import tree
from regimento.grammar.syntax import Node
from regimento.support.i18n import N_, _, language
from regimento.support.wording import Message, Text

_REMARKS = {
    "add": N_("Added by {source}"),
    "amend": N_("Amended by {source}"),
    "replace": N_("Wording given by {source}"),
    "repeal": N_("Repealed by {source}"),
}


class Part(NamedTuple):
    """An article or a paragraph. `unsaid` is the logic that its prose cannot be describing."""

    citation: str
    label: str
    title: str
    lines: list[list[Text]]  # of prose, in parts
    logic: list[str]
    unsaid: list[str]
    repealed: bool
    changes: list[Text]
    paragraphs: list["Part"]

    @property
    def prose(self) -> str:
        return prose.as_text(self.lines)

    @property
    def remarks(self) -> list[str]:
        return list(map(str, self.changes))


class Consolidated(NamedTuple):
    title: str
    preamble: str
    articles: list[Part]

    def find(self, citation: str) -> Part | None:
        parts = (part for article in self.articles for part in (article, *article.paragraphs))
        return next((part for part in parts if part.citation == citation), None)


def consolidate(rules: Rules, notes: Sequence[Text] | None = None) -> Consolidated:
    """`notes` has, for each of the rules' sources, what a remark calls it: by default, its name.

    The changes of a source whose note is empty draw no remark.
    """
    called = [source.name for source in rules.sources] if notes is None else notes
    articles = [_part(rules, article, called) for article in rules.regulation.articles]
    return Consolidated(rules.title, rules.prose(), articles)


def _part(rules: Rules, provision: Provision, notes: Sequence[Text]) -> Part:
    is_article = provision.number == provision.citation
    changes = [change for change in provision.changes if _is_its_own(rules, provision, change)]
    paragraphs = provision.with_paragraphs()[1:]
    # The paragraphs that came with an article's wording need no remark of their own.
    inner = list(notes)
    for change in provision.changes:
        if change.verb != "amend":
            inner[change.file] = ""
    # Logic that is quoted in Portuguese needs no list of its Portuguese spellings.
    items = [n for n in provision.items if not isinstance(n, tree.Spellings) or language() != "pt"]
    return Part(
        provision.citation,
        cite(provision.number) if is_article else paragraph_heading(provision.number),
        rules.heading(provision.title),
        rules.prose_parts(provision),
        [as_written(rules, node) for node in items],
        [as_written(rules, node) for node in items if _is_unsaid(rules, provision, node)],
        provision.repealed,
        [
            Message(_REMARKS[change.verb], source=notes[change.file])
            for change in changes
            if change.file and notes[change.file]
        ],
        [_part(rules, paragraph, inner) for paragraph in paragraphs],
    )


def _is_its_own(rules: Rules, provision: Provision, change: Change) -> bool:
    """An amendment that reaches only paragraphs is remarked on there."""
    source = rules.sources[change.file]
    return (
        change.verb != "amend"
        or any(node.place.source == source for node in (*provision.prose, *provision.items))
        or all(c.file != change.file for p in provision.paragraphs.values() for c in p.changes)
    )


def _is_unsaid(rules: Rules, provision: Provision, node: Node) -> bool:
    """Logic that is newer than the prose, unless the prose shows its value."""
    if not provision.prose:
        return not provision.paragraphs
    age = {each: n for n, own in enumerate(rules.sources) for each in (own, *own.adopted)}
    shown = {n.key for line in provision.prose for n in line.walk() if isinstance(n, tree.Name)}
    return age[node.place.source] > age[provision.prose[0].place.source] and not (
        isinstance(node, tree.Let) and node.name.key in shown
    )


def as_written(rules: Rules, node: Node) -> str:
    text, start = node.place.source.text, node.place.start
    whole_lines = node.place._replace(start=text.rfind("\n", 0, start) + 1, end=node.last_offset())
    lines = quote(rules.program, whole_lines)
    return textwrap.dedent(lines.expandtabs(4)).rstrip()


def _heading(part: Part) -> str:
    return f"{part.label} – {part.title}" if part.title else part.label


def _remarks(part: Part) -> str:
    remarks = part.remarks or [_("Repealed")] * part.repealed
    return " ".join(f"({remark})" for remark in remarks)


def _filled(text: str, width: int, margin: str) -> Iterator[str]:
    for line in text.splitlines():
        yield from textwrap.wrap(
            line,
            width,
            initial_indent=margin,
            subsequent_indent=margin,
            break_long_words=False,
            break_on_hyphens=False,
        )


def part_as_text(part: Part, width: int = 80, logic: bool = False) -> str:
    if "§" in part.citation:
        opening = " ".join(
            filter(
                None, (_heading(part) + "." * bool(part.title or part.label[0] != "§"), part.prose)
            )
        )
        lines = list(_filled(opening, width, "  "))
    else:
        lines = [*_filled(_heading(part), width, ""), *_filled(part.prose, width, "  ")]
    lines += (textwrap.indent(each, "    | ") for each in (part.logic if logic else part.unsaid))
    lines += _filled(_remarks(part), width, "  ")
    lines += (part_as_text(paragraph, width, logic) for paragraph in part.paragraphs)
    return "\n".join(lines)


def as_text(whole: Consolidated, width: int = 80, logic: bool = False) -> str:
    opening = ("\n".join(_filled(text, width, "")) for text in (whole.title, whole.preamble))
    articles = (part_as_text(article, width, logic) for article in whole.articles)
    return "\n\n".join(filter(None, (*opening, *articles)))


def without_markup(text: str) -> str:
    """Text in which Markdown finds no emphasis, link, tag or table."""
    return re.sub(r"[\\`*_\[\]<>&#|~]", r"\\\g<0>", text)


def _escaped(text: str) -> str:
    """Text that Markdown shows as it is, with each of its lines a paragraph."""
    text = without_markup(text)
    return re.sub(r"(?m)^(\d*)([-+=.)])", r"\1\\\2", text).replace("\n", "\n\n")


def _markdown_blocks(part: Part, logic: bool) -> Iterator[str]:
    heading, words = _escaped(_heading(part)), _escaped(part.prose)
    if "§" in part.citation:
        yield f"**{heading}** {words}".rstrip()
    else:
        yield from (f"## {heading}", words)
    if code := "\n".join(part.logic if logic else part.unsaid):
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))
        yield f"{fence}\n{code}\n{fence}"
    if remarks := _remarks(part):
        yield f"*{_escaped(remarks)}*"
    for paragraph in part.paragraphs:
        yield from _markdown_blocks(paragraph, logic)


def as_markdown(whole: Consolidated, logic: bool = False) -> str:
    blocks = [f"# {_escaped(whole.title)}", _escaped(whole.preamble)]
    blocks += (block for article in whole.articles for block in _markdown_blocks(article, logic))
    return "\n\n".join(filter(None, blocks))


def _part_as_json(part: Part) -> dict[str, Any]:
    return {
        "article": part.citation,
        "title": part.title,
        "prose": part.prose,
        "logic": part.logic,
        "repealed": part.repealed,
        "remarks": part.remarks,
        "paragraphs": [_part_as_json(paragraph) for paragraph in part.paragraphs],
    }


def as_json(whole: Consolidated) -> dict[str, Any]:
    articles = [_part_as_json(article) for article in whole.articles]
    return {"title": whole.title, "preamble": whole.preamble, "articles": articles}
