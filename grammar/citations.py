"""The numbers by which articles and paragraphs are cited, as their headings give them."""

from collections.abc import Iterator, Sequence

from regimento.grammar import tree

Heading = tree.Article | tree.Paragraph


def label_of(label: tree.Label) -> str:
    digits = label.number.rstrip("º°").lstrip("0") or "0"
    return f"{digits}-{label.letter.text.upper()}" if label.letter else digits


def citation_of(*labels: tree.Label | None) -> str:
    return " § ".join(label_of(label) for label in labels if label)


def cited_by(heading: Heading, within: str) -> str:
    if isinstance(heading, tree.Article):
        return citation_of(heading.label, heading.paragraph)
    return f"{within.partition(' ')[0]} § {label_of(heading.label)}"


def provisions_in(
    lines: Sequence[tree.Statement], citation: str = "", heading: Heading | None = None
) -> Iterator[tuple[str, Heading | None, list[tree.Statement]]]:
    """Each heading with what stands directly under it. A file's opening comes first, uncited."""
    yield citation, heading, [line for line in lines if not isinstance(line, Heading)]
    for line in lines:
        if isinstance(line, Heading):
            yield from provisions_in(line.body, cited_by(line, citation), line)
