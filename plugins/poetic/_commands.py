"""`regimento poetic`: the anchor's work before there is a match."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from regimento.plugin.commands import create, say, shell_word
from regimento.plugin.files import InputError, read_text
from regimento.plugin.text import N_, _
from regimento.plugins.poetic._collection import write_collection
from regimento.plugins.poetic._words import key, words_in
from regimento.plugins.poetic._works import CLASSES, MAX_WORK_BYTES, Work, cut_works, read_lines

app = typer.Typer(no_args_is_help=True)

_LEFT_OUT = {
    "title": N_("left out, as a title: {text}"),
    "signature": N_("left out, as a signature: {text}"),
    "date": N_("left out, as a date: {text}"),
    "footnote": N_("left out, as a footnote: {text}"),
    "number": N_("left out, as a number: {text}"),
}


@app.callback()
def _group() -> None:
    """Keeps `cut` a named command."""


@app.command(help=N_("Cut poems into a central collection, to correct in a spreadsheet."))
def cut(
    works: Annotated[list[Path], typer.Argument(help=N_("One text file for each poem."))],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help=N_("Write this CSV file, if it is new."))
    ] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help=N_("Only show which lines give tiles, and which not."))
    ] = False,
) -> None:
    texts = [(str(path), read_text(path, MAX_WORK_BYTES)) for path in works]
    cut_up = cut_works(texts)
    if preview:
        say(
            "\n\n".join(
                _account(work, *text, True) for work, text in zip(cut_up, texts, strict=True)
            )
        )
        return
    for path, work in zip(works, cut_up, strict=True):
        if not work.tiles:
            raise InputError(path, _("there is no word to cut in this file"))
    sheet = write_collection(cut_up).encode("utf-8")
    if output is None:
        typer.echo(sheet, nl=False)
        return
    create(output, sheet)
    for work, text in zip(cut_up, texts, strict=True):
        say(_account(work, *text, False))
    message = _("Correct the classes in {file}, then start a match with --input collection={file}")
    say(message.format(file=shell_word(output)))


def _account(work: Work, file: str, text: str, with_tiles: bool) -> str:
    counts = Counter(tile.word_class for tile in work.tiles)
    listed = ", ".join(f"{_(label)} {counts[name]}" for name, label in CLASSES.items())
    rows = [f"{work.title}: {listed}"]
    for line in read_lines(file, text)[1]:
        if line.kind in _LEFT_OUT:
            rows.append(f"{line.number:4}  {_(_LEFT_OUT[line.kind]).format(text=line.text)}")
        elif with_tiles:
            rows.append(f"{line.number:4}  {' · '.join(map(key, words_in(line.text)))}")
    return "\n".join(rows)
