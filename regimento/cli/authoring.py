"""`regimento fmt`, `vocabulary` and `lsp`: the tools of those who write rules."""

import codecs
import os
import stat
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from regimento.cli.common import AsJson, complain, say, show_json, wrapped
from regimento.core import registry
from regimento.core.sources import MAX_BYTES
from regimento.grammar.diagnostics import did_you_mean
from regimento.grammar.syntax import Source
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import N_, _
from regimento.support.shell import install_command
from regimento.support.text import decode, plain, read_bytes
from regimento.support.writing import unwritable, write_over

if TYPE_CHECKING:
    from regimento.reference import Entry, Topic


def _rule_files(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    found = sorted(each for each in path.rglob("*.rules") if each.is_file())
    shown = [f for f in found if not any(p.startswith(".") for p in f.relative_to(path).parts)]
    if not shown:
        raise InputError(path, _("this folder holds no .rules file"))
    return shown


def _reformatted(path: Path) -> bytes | None:
    """The file's new contents, if it needs any. It keeps its line ends, and becomes UTF-8."""
    from regimento.grammar.formatting import formatted

    saved = read_bytes(path, MAX_BYTES)
    source = Source(str(path), decode(saved, path))
    if (text := formatted(source, path.suffix.lower() == ".translations")) == source.text:
        return None
    if b"\r\n" in saved.replace(b"\0", b""):
        text = text.replace("\n", "\r\n")
    data = text.encode("utf-8-sig" if saved.startswith(codecs.BOM_UTF8) else "utf-8")
    if len(data) > MAX_BYTES:
        message = _("once formatted, the file would be larger than the limit of {size} kB")
        raise InputError(path, message.format(size=MAX_BYTES // 1000))
    return data


def _replace(path: Path, data: bytes) -> None:
    target = path.resolve()
    try:
        if not target.is_file() or not target.stat().st_mode & stat.S_IWUSR:
            raise InputError(path, _("this file is read-only"))
        write_over(target, data)
    except OSError as error:
        raise unwritable(path, error) from None


def fmt(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help=N_("Rule files, or folders of them."))
    ],
    check: Annotated[
        bool, typer.Option("--check", help=N_("Change nothing, and fail if a file would change."))
    ] = False,
) -> None:
    failed = False
    for path in [path for given in files for path in _rule_files(given)]:
        try:
            if (data := _reformatted(path)) is None:
                continue
            if check:
                raise InputError(path, _("this file is not formatted"))
            _replace(path, data)
            say(_("Formatted {file}.").format(file=path))
        except RegimentoError as error:
            complain(str(error))
            failed = True
    if failed:
        raise typer.Exit(1)


def _complete_topics(incomplete: str) -> list[str]:
    from regimento.reference import topics

    return [name for name in topics() if name.startswith(incomplete)]


def _chosen_topics(typed: str, known: "dict[str, Topic]") -> "list[Topic]":
    """A ruleset's name stands for its game, and a game comes with what every match has."""
    name = plain(typed).partition("/")[0]
    name = {"match": "matches", "league": "leagues"}.get(name, name)
    if name not in known:
        hint = did_you_mean(name, known) or _("The topics are: {topics}.").format(
            topics=", ".join(known)
        )
        message = _("there is no game or topic called {name}.").format(name=typed)
        raise RegimentoError(f"{message} {hint} {registry.trouble()}".strip())
    return [known[name], known["matches"]] if name in registry.games() else [known[name]]


def _show_entry(entry: "Entry", margin: str) -> None:
    spelling = f"  (pt: {entry.pt})" if entry.pt else ""
    say(wrapped(entry.signature + spelling, margin, margin + "  "))
    if entry.help:
        say(wrapped(entry.help, margin + "    "))
    for part in entry.parts:
        _show_entry(part, margin + "    ")


def vocabulary(
    topic: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]",
            autocompletion=_complete_topics,
            help=N_("A game, or another topic. Left out, the topics are listed."),
        ),
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help=N_("Write Markdown."))] = False,
    as_json: AsJson = False,
) -> None:
    from regimento import reference

    known = reference.topics()
    chosen = list(known.values()) if topic is None else _chosen_topics(topic, known)
    if as_json:
        show_json({each.name: list(map(reference.as_json, each.entries)) for each in chosen})
    elif markdown:
        say(reference.as_markdown(chosen))
    elif topic is None:
        for each in chosen:
            say(wrapped(each.help, f"{each.name:<{max(map(len, known))}}  "))
        say("\n" + _("To see the words of one: regimento vocabulary dominoes"))
    else:
        for each in chosen:
            say(wrapped(f"{each.name}: {each.help}"))
            for heading, entries in each.groups():
                say("\n" + heading)
                for entry in entries:
                    _show_entry(entry, "  ")
            say()


def lsp(
    # Many editors add this, whatever the server.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False,
) -> None:
    if find_spec("pygls") is None:
        command = install_command("pygls>=2")
        message = _("the editor server needs the package pygls. Install it with: {command}")
        raise RegimentoError(message.format(command=command))
    from regimento.cli.league_options import DEFAULT_FILE
    from regimento.editor.server import serve

    serve(DEFAULT_FILE)
