"""Bring each catalogue up to date with the source, compile it, and list what it still lacks.

    python -m regimento.support.locale.update

A catalogue names no lines and no dates, and is sorted by message, so it changes only when a message
does. A message that was reworded starts from its old translation, marked `fuzzy` until it is read.
"""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from rapidfuzz import fuzz, process

HERE = Path(__file__).resolve().parent
_ROOT = HERE.parent.parent
_FOLDERS = ("core", "grammar", "plugins", "regimento", "support")
_EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}
_MARKERS = {
    **dict.fromkeys(("_", "N_", "Message")),
    **dict.fromkeys(("Forms", "Plural", "ngettext"), (1, 2)),
}
_REWORDED = 80
"""How like an old message a new one must be, out of 100, to start from its translation."""


def catalogues() -> list[Path]:
    return sorted(HERE.glob("*/LC_MESSAGES/regimento.po"))


def extracted(root: Path = _ROOT) -> Catalog:
    """Every message in the source, with the files that use it."""
    found = Catalog()
    walked = (each for folder in _FOLDERS for each in os.walk(root / folder))
    paths = [Path(parent, name) for parent, _folders, names in walked for name in names]
    for path in (*root.glob("start.py"), *paths):
        if extractor := _EXTRACTORS.get(path.suffix):
            for _line, text, *_rest in extract_from_file(
                extractor, path, _MARKERS, options={"silent": "false"}
            ):
                found.add(text, locations=[(path.relative_to(root).as_posix(), 0)])
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text: object) -> list[str]:
    """The singular and the plural, or the only form."""
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def merged(old: Catalog, wanted: Catalog) -> Catalog:
    """The wanted messages, with the translations that `old` has for them."""
    new = Catalog(old.locale, header_comment=old.header_comment, fuzzy=False)
    gone = {forms(each.id)[0]: each for each in old if each.id and each.id not in wanted}
    for message in list(wanted)[1:]:
        known = old.get(message.id)
        if known is None and (
            alike := process.extractOne(
                forms(message.id)[0], list(gone), scorer=fuzz.ratio, score_cutoff=_REWORDED
            )
        ):
            known = gone[alike[0]]
        entry = new.add(message.id, locations=message.locations)
        # Babel takes "10% of" for a format of the kind that we never use.
        entry.flags = set()
        if known is not None and known.pluralizable == message.pluralizable:
            entry.string, entry.user_comments = known.string, known.user_comments
            if known.fuzzy or forms(known.id) != forms(message.id):
                entry.flags.add("fuzzy")
    return new


def _fields(text: str) -> set[tuple[str | None, ...]]:
    try:
        return {part[1:] for part in Formatter().parse(text) if part[1] is not None}
    except ValueError:  # A lone brace: this text cannot be given to `format`.
        return {(None,)}


def faults(catalogue: Catalog) -> Iterator[tuple[Message, str]]:
    for message in list(catalogue)[1:]:
        originals, translations = forms(message.id), forms(message.string)
        if len(translations) < len(originals) or not all(translations):
            yield message, "not translated"
        elif message.fuzzy:
            yield message, "reworded: check the translation, then delete its `#, fuzzy` line"
        elif list(map(_fields, originals)) != list(map(_fields, translations)):
            yield message, "the {fields} differ"


def _undated(catalogue: Catalog) -> Catalog:
    """The same messages, under a header that holds only what gettext reads."""

    class Undated(Catalog):
        mime_headers: Any = (
            ("Language", str(catalogue.locale)),
            ("Content-Type", "text/plain; charset=utf-8"),
            # Babel would give a singular to 0, but in Brazil people say "0 pontos".
            ("Plural-Forms", "nplurals=2; plural=(n != 1);\n"),
        )

    copy = Undated(header_comment=catalogue.header_comment, fuzzy=False)
    for message in sorted(list(catalogue)[1:], key=lambda each: forms(each.id)):
        copy[message.id] = message
    return copy


def as_text(catalogue: Catalog) -> bytes:
    write_po(text := io.BytesIO(), _undated(catalogue), width=0, no_location=True)
    return text.getvalue().rstrip() + b"\n"


def compiled(catalogue: Catalog) -> bytes:
    write_mo(data := io.BytesIO(), _undated(catalogue))
    return data.getvalue()


def update(path: Path, wanted: Catalog) -> list[str]:
    """Rewrite one catalogue and its compiled form. Gives a line for each fault that is left."""
    catalogue = merged(read(path), wanted)
    path.write_bytes(as_text(catalogue))
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    lines = {message.id: message.lineno for message in read(path)}
    return sorted(
        f"{path}:{lines[message.id]}: {fault}: {message.id!r} ({message.locations[0][0]})"
        for message, fault in faults(catalogue)
    )


if __name__ == "__main__":
    messages = extracted()
    left = [line for each in catalogues() for line in update(each, messages)]
    print("\n".join(left) or f"All {len(messages)} messages are translated and compiled.")
    sys.exit(bool(left))
