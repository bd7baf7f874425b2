"""`regimento poetic`: the anchor's work before there is a match."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from regimento.plugin.commands import create, say, shell_word
from regimento.plugin.files import InputError, read_text
from regimento.plugin.text import N_, _
from regimento.plugins.poetic._collection import write_collection
from regimento.plugins.poetic._works import CLASSES, MAX_WORK_BYTES, cut_works

app = typer.Typer(no_args_is_help=True)


@app.callback()
def _group() -> None:
    """Keeps `cut` a named command."""


@app.command(help=N_("Cut poems into a central collection, to correct in a spreadsheet."))
def cut(
    works: Annotated[list[Path], typer.Argument(help=N_("One text file for each poem."))],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help=N_("Write this CSV file, if it is new."))
    ] = None,
) -> None:
    cut_up = cut_works([(str(path), read_text(path, MAX_WORK_BYTES)) for path in works])
    for path, work in zip(works, cut_up, strict=True):
        if not work.tiles:
            raise InputError(path, _("there is no word to cut in this file"))
    sheet = write_collection(cut_up).encode("utf-8")
    if output is None:
        typer.echo(sheet, nl=False)
        return
    create(output, sheet)
    for work in cut_up:
        counts = Counter(tile.word_class for tile in work.tiles)
        listed = ", ".join(f"{_(label)} {counts[name]}" for name, label in CLASSES.items())
        say(f"{work.title}: {listed}")
    message = _("Correct the classes in {file}, then start a match with --input collection={file}")
    say(message.format(file=shell_word(output)))
