"""`regimento verse`: shows a poet how the program hears a line, and whether two endings rhyme.

Stress is shown by capitals and by number, so nothing depends on colour.
"""

from pathlib import Path
from typing import Annotated

import typer

from regimento.plugin.commands import AsJson, say, show_json
from regimento.plugin.files import InputError, read_text
from regimento.plugin.text import N_, _, ngettext, visible
from regimento.plugins.verse._notes import notes_in
from regimento.plugins.verse._rhyme import ending
from regimento.plugins.verse._rhyme import rhymes as do_rhyme
from regimento.plugins.verse._scansion import Reading, Scansion
from regimento.plugins.verse._scansion import scan as scansion_of
from regimento.plugins.verse._words import VerseError, respelt

app = typer.Typer(no_args_is_help=True)

_MAX_POEM_BYTES = 200_000


@app.command(help=N_("Show the poetic syllables of a line, its stresses and the licences used."))
def scan(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[LINE]", help=N_("One line of verse."))
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", help=N_("Scan every line of this poem instead."))
    ] = None,
    metre: Annotated[
        int | None, typer.Option(min=1, help=N_("Try to read it in this many syllables."))
    ] = None,
    as_json: AsJson = False,
) -> None:
    if (file is None) == (words is None):
        raise typer.BadParameter(_("give either one line of verse or --file"))
    scanned = _scan_poem(file) if file else [_scan_words(words or [])]
    if as_json:
        answers = [_scansion_json(line, found, metre) for line, found in scanned]
        show_json(answers if file else answers[0])
    else:
        say("\n\n".join(_scansion_text(line, found, metre) for line, found in scanned))


@app.command(help=N_("Say whether two words or lines rhyme by sound."))
def rhyme(
    first: Annotated[str, typer.Argument(help=N_("A word, or a line in quotes."))],
    second: Annotated[str, typer.Argument(help=N_("Another word or line."))],
    as_json: AsJson = False,
) -> None:
    scanned = [_scan_words([first]), _scan_words([second])]
    rhymes = do_rhyme(first, second)
    a, b = ending(respelt(first)), ending(respelt(second))
    if as_json:
        show_json({"rhymes": rhymes, "endings": [a, b]})
        return
    for _line, found in scanned:
        say(str(found.readings[found.natural]))
    verdict = _("They rhyme: -{a} and -{b}.") if rhymes else _("They do not rhyme: -{a} and -{b}.")
    say(verdict.format(a=a, b=b))


def _one_line(line: str) -> str:
    return " ".join(visible(line, " ").split())


def _scan_words(words: list[str]) -> tuple[str, Scansion]:
    line = " ".join(words)
    found = scansion_of(line)
    if not found.natural:
        message = _('there is no word to read in "{line}"')
        raise VerseError(message.format(line=_one_line(line)))
    return _one_line(line), found


def _scan_poem(file: Path) -> list[tuple[str, Scansion]]:
    scanned = []
    lines = read_text(file, _MAX_POEM_BYTES).split("\n")
    notes = notes_in(lines)
    for number, line in enumerate(lines, 1):
        if number - 1 in notes:
            continue
        try:
            found = scansion_of(line)
        except VerseError as error:
            raise InputError(file, str(error), number) from None
        if found.natural:
            scanned.append((_one_line(line), found))
    if not scanned:
        raise InputError(file, _("there is no line of verse in this file"))
    return scanned


def _fit(found: Scansion, metre: int) -> str:
    if metre in found.possible:
        return "possible"
    return "strained" if metre in found.strained else "impossible"


def _scansion_json(line: str, found: Scansion, metre: int | None) -> dict[str, object]:
    answer: dict[str, object] = {
        "line": line,
        "natural": found.natural,
        "possible": sorted(found.possible),
        "strained": sorted(found.strained),
        "readings": [_reading_json(reading) for reading in found.readings.values()],
    }
    return answer if metre is None else answer | {"metre": metre, "fit": _fit(found, metre)}


def _reading_json(reading: Reading) -> dict[str, object]:
    return {
        "count": reading.count,
        "syllables": [syllable.text for syllable in reading.syllables],
        "stresses": reading.stresses,
        "licences": [
            {"licence": use.licence.name.lower(), "syllable": use.syllable, "text": use.text}
            for use in reading.licences
        ],
    }


def _scansion_text(line: str, found: Scansion, metre: int | None) -> str:
    reading = found.nearest(metre or found.natural)
    summary = ngettext(
        "{count} syllable, stressed on {stresses}.",
        "{count} syllables, stressed on {stresses}.",
        reading.count,
    )
    rows = [str(reading), summary.format(count=reading.count, stresses=_listed(reading.stresses))]
    rows += (f"  {use.text}: {use.licence.description}" for use in reading.licences)
    if others := sorted(found.possible - {reading.count}):
        rows.append(_("Also possible: {counts}.").format(counts=_listed(others)))
    if others := sorted(found.strained - {reading.count}):
        rows.append(_("Only with strain: {counts}.").format(counts=_listed(others)))
    if metre is not None:
        verdicts = {
            "possible": _("It fits the metre of {metre}."),
            "strained": _("It fits the metre of {metre} only with strain."),
            "impossible": _("It does not fit the metre of {metre}."),
        }
        rows.append(verdicts[_fit(found, metre)].format(metre=metre))
    return "\n  ".join([line, *rows])


def _listed(numbers: list[int] | tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers))
