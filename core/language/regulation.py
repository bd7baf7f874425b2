"""Consolidation: folds a chain of files into the articles that are in force.

A variant and an amendment are the same thing, a file applied to the articles before it. This pass
knows only the shape of statements. What they mean is the checker's business.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from regimento.grammar.diagnostics import Diagnostic
from regimento.grammar.syntax import File, Node, Place
from regimento.support.i18n import _

NAMESPACES = {
    **dict.fromkeys(("let", "keep", "attribute"), "value"),
    **dict.fromkeys(("event", "move"), "event"),
    **dict.fromkeys(("record", "choices"), "type"),
    **dict.fromkeys(("table", "table_like"), "table"),
    "title": "title",
}


def cite(citation: str) -> str:
    return f"Art. {citation}"


def label_of(label: Node) -> str:
    number, letter = label.parts
    digits = number.parts[0].rstrip("º°").lstrip("0") or "0"
    return f"{digits}-{letter.text.upper()}" if letter else str(digits)


def citation_order(citation: str) -> list[tuple[int, str, str]]:
    labels = (label.partition("-") for label in citation.split(" § "))
    return [(len(number), number, letter) for number, _dash, letter in labels]


class Change(NamedTuple):
    file: int  # its position in the chain
    verb: str  # add, amend, replace or repeal


class Provision:
    """An article, or one of its paragraphs."""

    def __init__(self, number: str, citation: str, place: Place) -> None:
        self.number, self.citation, self.place = number, citation, place
        self.title: Node | None = None
        self.prose: list[Node] = []
        self.items: list[Node] = []
        self.paragraphs: dict[str, Provision] = {}
        self.changes: list[Change] = []

    @property
    def repealed(self) -> bool:
        return self.changes[-1].verb == "repeal"

    def with_paragraphs(self) -> list["Provision"]:
        return [self, *(self.paragraphs[n] for n in sorted(self.paragraphs, key=citation_order))]


class Item(NamedTuple):
    node: Node
    citation: str


class Removal(NamedTuple):
    """A rule or a declaration that the last file takes away, and the heading that does so."""

    item: Item
    heading: Place
    verb: str


class Regulation:
    """`settings` maps each spelling of a name that the engine or the game reads to that name."""

    def __init__(self, files: Sequence[File], settings: Mapping[str, str]) -> None:
        self.files = files
        self.mistakes: list[Diagnostic] = []
        self.title: Node | None = None
        self.preamble: list[Node] = []
        self.examples: list[Item] = []  # of the last file alone
        self.removals: list[Removal] = []  # by the last file alone
        self.aliases: dict[str, str] = {}
        self.spellings: dict[str, str] = {}
        self.definitions: dict[tuple[str, str], Item] = {}
        self.earlier: dict[tuple[str, str], Item] = {}  # the last definition that was superseded
        self._settings = settings
        self._articles: dict[str, Provision] = {}
        for self._file, file in enumerate(files):
            self._apply(file)

    @property
    def articles(self) -> list[Provision]:
        return [self._articles[number] for number in sorted(self._articles, key=citation_order)]

    def provisions(self) -> list[Provision]:
        return [part for article in self.articles for part in article.with_paragraphs()]

    def items(self) -> Iterator[Item]:
        for provision in self.provisions():
            for node in provision.items:
                yield Item(node, provision.citation)

    def override(self, node: Node) -> None:
        """Put a `let` in the place of the one of that name, as an example may."""
        name = self._name(node)
        known = self.definitions.get(name)
        self.definitions[name] = Item(node, known.citation if known else "")

    def _name(self, node: Node) -> tuple[str, str]:
        space, key = NAMESPACES[node.kind], node.parts[0].key
        if (space, key) not in self.definitions:
            if (space, self.aliases.get(key, "")) in self.definitions:
                return space, self.aliases[key]
            if space == "value":
                return space, self._settings.get(key, key)
        return space, key

    def _apply(self, file: File) -> None:
        self.examples, self.removals = [], []
        for node in file.statements:
            if node.kind == "ruleset" or (node.kind == "amendment" and not self.title):
                self.title, self.preamble = node.parts[0], []
            elif node.kind == "prose" and file.statements[0].kind == "ruleset":
                self.preamble.append(node)
            elif node.kind == "article":
                self._article(node)
        self._spare_state()
        self._index(file)

    def _spare_state(self) -> None:
        """State outlives its article, with its type, for as long as a rule in force changes it."""
        if not self.removals:
            return
        rules = [item.node for item in self.items()]
        declared = {self._name(node) for node in rules if node.kind in NAMESPACES}
        wanted = {("value", key) for rule in rules for key in _state_changed_by(rule)}
        provisions = {provision.citation: provision for provision in self.provisions()}
        for kinds in (("keep",), ("choices", "record")):
            wanted |= {(space, self.aliases.get(key, key)) for space, key in wanted}
            for removal in [r for r in self.removals if r.item.node.kind in kinds]:
                node, citation = removal.item
                if self._name(node) in wanted - declared:
                    provisions.get(citation, provisions[citation.split()[0]]).items.append(node)
                    self.removals.remove(removal)
                    wanted |= {("type", part.key) for part in node.walk()}

    def _article(self, node: Node) -> None:
        change, label, paragraph, title = node.parts
        verb = change.kind if change else "add"
        if paragraph is None:
            if article := self._open(self._articles, verb, label, title, None):
                self._fill(article, article, verb, node)
        elif (article := self._open(self._articles, "amend", label, None, None)) and (
            part := self._open(article.paragraphs, verb, paragraph, title, article)
        ):
            self._fill(article, part, verb, node)

    def _open(
        self,
        siblings: dict[str, Provision],
        verb: str,
        label: Node,
        title: Node | None,
        article: Provision | None,
    ) -> Provision | None:
        """The provision that a heading addresses, emptied if the verb says so."""
        number = label_of(label)
        citation = f"{article.citation} § {number}" if article else number
        provision = siblings.get(number)
        if problem := _objection(provision, verb, citation):
            self.mistakes.append(Diagnostic(label.place, *problem))
            return None
        if provision is None:
            provision = siblings[number] = Provision(number, citation, label.place)
        if verb in ("replace", "repeal"):
            for part in provision.with_paragraphs():
                self.removals += (
                    Removal(Item(node, part.citation), label.place, verb) for node in part.items
                )
            provision.prose, provision.items, provision.paragraphs = [], [], {}
        provision.title = title or provision.title
        change = Change(self._file, verb)
        if provision.changes[-1:] != [change]:
            provision.changes.append(change)
        return provision

    def _fill(self, article: Provision, provision: Provision, verb: str, heading: Node) -> None:
        if verb == "repeal":
            for node in (node for node in heading.body if node.kind != "prose"):
                self.mistakes.append(Diagnostic(node.place, _("what is repealed holds no rules")))
            return
        if prose := [node for node in heading.body if node.kind == "prose"]:
            provision.prose = prose
        for node in heading.body:
            if node.kind == "paragraph":
                self._paragraph(article, verb, node)
            elif node.kind == "example":
                self.examples.append(Item(node, provision.citation))
            elif node.kind == "spellings_in":
                for name, spelling in (each.parts for each in node.parts[1].parts):
                    self.aliases[spelling.key] = name.key
                    if node.parts[0].parts[0] == "pt":
                        self.spellings[name.key] = spelling.text
            elif node.kind not in ("prose", "broken") and not self._supersede(article, node):
                provision.items.append(node)

    def _paragraph(self, article: Provision, outer: str, node: Node) -> None:
        change, label, title = node.parts
        amends = outer == "amend" and label_of(label) in article.paragraphs
        verb = change.kind if change else "amend" if amends else "add"
        if paragraph := self._open(article.paragraphs, verb, label, title, article):
            self._fill(article, paragraph, verb, node)

    def _supersede(self, article: Provision, node: Node) -> bool:
        """Put a declaration where an earlier file's of that name stands in the article."""
        known = self.definitions.get(self._name(node)) if node.kind in NAMESPACES else None
        for provision in article.with_paragraphs() if known else ():
            if known and known.node in provision.items:
                provision.items[provision.items.index(known.node)] = _with_columns(node, known.node)
                if provision.changes[-1].file != self._file:
                    provision.changes.append(Change(self._file, "amend"))
                return True
        return False

    def _index(self, file: File) -> None:
        named = [item for item in self.items() if item.node.kind in NAMESPACES]
        found: dict[tuple[str, str], Item] = {}
        # The older definition comes first, so that the newer is the one blamed.
        for item in sorted(named, key=lambda item: item.node.place.source == file.source):
            first = found.setdefault(self._name(item.node), item)
            if first is not item:
                name = item.node.parts[0]
                message = _("{name} is already defined in {article}")
                hint = _("To change it, write it under: amend article {number}")
                self.mistakes.append(
                    Diagnostic(
                        name.place,
                        message.format(name=name.text, article=cite(first.citation)),
                        hint.format(number=first.citation.split()[0]),
                    )
                )
        self.earlier |= {k: item for k, item in self.definitions.items() if found.get(k) != item}
        self.definitions = found


def _state_changed_by(rule: Node) -> Iterator[str]:
    for node in rule.walk():
        if node.kind in ("set", "reset", "add", "subtract", "remove"):
            target = node.parts[node.kind not in ("set", "reset")]
            yield (target if target.kind == "name" else target.parts[0]).key


def _with_columns(node: Node, earlier: Node) -> Node:
    """An amended table that names no columns keeps those that it had."""
    if node.kind != "table" or any(line.kind == "column" for line in node.body):
        return node
    whole = Node(node.kind, node.parts, node.place)
    whole.body = [line for line in earlier.body if line.kind == "column"] + node.body
    return whole


def _objection(provision: Provision | None, verb: str, citation: str) -> tuple[str, str] | None:
    article = cite(citation)
    if provision is None:
        if verb == "add":
            return None
        hint = _("To add it, leave out the word before its heading.")
        return _("there is no {article} to change").format(article=article), hint
    if verb == "add":
        hint = _("Write amend or replace before it, or take a new number such as {number}-A.")
        message = _("{article} already exists").format(article=article)
        return message, hint.format(number=provision.number.partition("-")[0])
    if provision.repealed and verb != "replace":
        hint = _("Write replace to give it a new text.")
        return _("{article} has been repealed").format(article=article), hint
    return None
