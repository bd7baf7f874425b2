"""What all commands share: how they print, and their common options.

Users' text stays text. Nothing printed here is read as markup, and nothing can steer the terminal.
"""

import json
import re
import shutil
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from regimento.support.i18n import N_

if TYPE_CHECKING:
    from rich.console import Console

# Control characters but the line end, marks that reverse the text, and halves of characters.
_UNPRINTABLE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CITATION = re.compile(r"Art\. \S+( § \w)?")
_NARROWEST, _WIDEST = 30, 100


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def say(text: str = "", *, err: bool = False) -> None:
    typer.echo(printable(text), err=err)


def width() -> int:
    """The columns to fill: the terminal's, within reason, and 80 in a pipe."""
    return max(_NARROWEST, min(shutil.get_terminal_size().columns, _WIDEST))


def columns_in(text: str) -> int:
    """How wide it shows: an emoji takes two columns, and a loose accent none."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, columns: int, right: bool = False) -> str:
    space = " " * (columns - columns_in(text))
    return space + text if right else text + space


def wrapped(text: str, first: str = "", rest: str | None = None) -> str:
    """Each line, broken to fit but never in a citation. `first` and `rest` are the margins."""
    wrapper = textwrap.TextWrapper(
        width(),
        first,
        " " * len(first) if rest is None else rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
    joined = _CITATION.sub(lambda found: found[0].replace(" ", "\xa0"), text)
    return "\n".join(wrapper.fill(line) for line in joined.split("\n")).replace("\xa0", " ")


def complain(text: str) -> None:
    say(text, err=True)


def show_json(value: Any) -> None:
    text = json.dumps(value, ensure_ascii=False)
    # Escapes keep the value whole where the output cannot carry it as it is.
    if _UNPRINTABLE.search(text) or (sys.stdout.encoding or "").lower() not in ("utf-8", "utf8"):
        text = json.dumps(value)
    typer.echo(text)


def console(*, err: bool = False) -> "Console":
    """For rich's tables and drawings. Pass users' text through `printable` first."""
    from rich.console import Console

    return Console(stderr=err, width=width(), markup=False, emoji=False, highlight=False)


def complete_rules(incomplete: str) -> list[str]:
    from regimento.core.sources import shipped

    folder, slash, _name = incomplete.rpartition("/")
    nearby = [folder + slash + path.name for path in sorted(Path(folder + slash).glob("*.rules"))]
    return [name for name in (*nearby, *shipped()) if name.startswith(incomplete)]


AsJson = Annotated[bool, typer.Option("--json", help=N_("Answer in JSON."))]
RulesName = Annotated[
    str,
    typer.Argument(
        metavar="RULES",
        autocompletion=complete_rules,
        help=N_("A .rules file, or a name such as dominoes/gatono."),
    ),
]
OneArticle = Annotated[
    str | None, typer.Option(metavar="N", help=N_("Only this article, such as 9 or 8-A."))
]
WithLogic = Annotated[
    bool, typer.Option("--logic", help=N_("Show the rules that run under each article."))
]
AsMarkdown = Annotated[bool, typer.Option("--markdown", help=N_("Answer in Markdown."))]
