"""The `regimento` command.

Only the module of the command that was typed is imported; the others stand in as a name and a line
of help. Plugins are asked for theirs only when what was typed is none of ours. Whatever a person
can cause ends here as a message and an exit status, never a traceback.
"""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING, Annotated, Any

import typer

from regimento.cli.built_in import COMMANDS, load
from regimento.cli.common import complain, say
from regimento.cli.phrases import WITH_COMMANDS
from regimento.cli.usage import translate_help, translated
from regimento.cli.warning import give_last_warnings, one_command
from regimento.support.errors import RegimentoError, system_cause
from regimento.support.i18n import LANGUAGES, N_, _, program, reading_in, rephrasing, started_as
from regimento.support.interrupts import whole_command
from regimento.support.shell import STARTED_AS, expanded, python_as_typed
from regimento.support.streams import prepare_streams

if TYPE_CHECKING:
    from regimento.cli.plugin_commands import Added

_BAD_INPUT, _INTERRUPTED = 1, 130


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"regimento {version('regimento')}")
        raise typer.Exit


def _check_language(code: str | None) -> None:
    if code is not None and code.lower().replace("_", "-").partition("-")[0] not in LANGUAGES:
        message = _("the languages are: {languages}")
        raise typer.BadParameter(message.format(languages=", ".join(LANGUAGES)))


def _general_options(
    lang: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(LANGUAGES),
            callback=_check_language,
            autocompletion=lambda: LANGUAGES,
            help=N_("The language of messages. It may stand anywhere on the line."),
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help=N_("Show the version and exit.")),
    ] = False,
) -> None:
    pass


def command_line() -> Any:
    """The whole command, with every option and subcommand."""
    from regimento.cli.plugin_commands import installed

    added, _failures = installed()
    return _mounted([*COMMANDS, *added], added)


def _narrowed(group: typer.Typer, word: str | None) -> typer.Typer:
    """With only the subcommand that was typed, since building each of the others takes time."""
    commands = group.registered_commands
    typed = [
        each for each in commands if word == (each.name or getattr(each.callback, "__name__", ""))
    ]
    narrow = copy(group)
    narrow.registered_commands = typed or commands
    return narrow


def _mounted(names: Sequence[str], added: "Mapping[str, Added]", second: str | None = None) -> Any:
    """The command, with the options and subcommands only of those that are named."""
    root = typer.Typer(
        help=N_("A club's rules as a text file that runs."),
        epilog=N_("Try: regimento play dominoes/gatono --players Ana,Bia:greedy"),
        callback=_general_options,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    summaries = {name: summary for name, (_home, summary) in COMMANDS.items()}
    summaries |= {name: each.command.help for name, each in added.items()}
    for name, summary in summaries.items():
        found: Callable[..., object] = lambda: None  # noqa: E731
        if name in names:
            found = added[name].make() if name in added else load(name)
        if isinstance(found, typer.Typer):
            root.add_typer(_narrowed(found, second), name=name, help=summary)
        else:
            root.command(name, help=summary)(found)
    command = typer.main.get_command(root)
    translate_help(command)
    return command


def _split_language(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """The last `--lang` with its value, and all the other words."""
    option: list[str] = []
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word == "--lang" or word.startswith("--lang="):
            option = ["--lang", word.partition("=")[2] if "=" in word else next(words, "")]
        else:
            rest.append(word)
    return option, rest


def _typed_command(words: Sequence[str]) -> str:
    if "_REGIMENTO_COMPLETE" in os.environ:  # The shell hands over the line in a variable.
        line = os.environ.get("_TYPER_COMPLETE_ARGS", os.environ.get("COMP_WORDS", ""))
        _option, words = _split_language(line.split()[1:])
    return next((word for word in words if not word.startswith("-")), "")


def _run(option: Sequence[str], rest: Sequence[str]) -> int:
    typed = _typed_command(rest)
    if typed in COMMANDS or "--version" in rest[:1]:
        return _invoke(_mounted([typed], {}, next(iter(rest[1:]), None)), [*option, *rest])
    from regimento.cli.plugin_commands import installed

    added, failures = installed()
    if typed in added:
        with added[typed].blamed():
            return _invoke(_mounted([typed], added), [*option, *rest])
    for failure in failures if typed and rest else ():  # It may be why the command is unknown.
        complain(str(failure))
    return _invoke(_mounted([], added), [*option, *rest])


def _invoke(command: Any, words: Sequence[str]) -> int:
    # A shell completes only a command that is one word.
    completes = "_REGIMENTO_COMPLETE" in os.environ or any("-completion" in w for w in words[:3])
    try:
        return (
            command.main(words, "regimento" if completes else program(), standalone_mode=False) or 0
        )
    except typer.Abort:
        complain("")
        return _BAD_INPUT
    except Exception as error:
        # Wrong usage, whose class depends on the version of typer.
        if not (hasattr(error, "show") and hasattr(error, "exit_code")):
            raise
        error.show(shown := io.StringIO())
        complain(translated(shown.getvalue().rstrip()))
        return int(error.exit_code)
    finally:
        sys.stdout.flush()


def _abandon_output() -> None:
    """Python flushes standard output as it exits, which would fail once more."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _as_typed() -> str:
    if through_start := os.environ.pop(STARTED_AS, None):
        return through_start
    is_module = os.path.basename(sys.argv[0]) == "__main__.py"
    return f"{python_as_typed()} -m regimento" if is_module else "regimento"


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command, and exit with its status."""
    typed = _as_typed() if arguments is None else "regimento"
    if arguments is None:
        # The process is ours and short. Collecting while modules load would take a fifth of it.
        gc.set_threshold(200_000, 20, 20)
        atexit.register(gc.freeze)
    prepare_streams()
    option, rest = _split_language(expanded(sys.argv[1:] if arguments is None else arguments))
    code = option[1][:2].lower() if option else None
    with (
        reading_in(code if code in LANGUAGES else None),
        rephrasing(WITH_COMMANDS),
        started_as(typed),
        whole_command(),
    ):
        sys.exit(_status(option, rest))


def _is_broken_pipe(error: OSError) -> bool:
    as_windows_says = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or as_windows_says


def _status(option: Sequence[str], rest: Sequence[str]) -> int:
    try:
        with one_command():
            if (status := _run(option, rest)) == 0:
                give_last_warnings()
            return status
    except RegimentoError as error:
        complain(str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        _abandon_output()
        if not _is_broken_pipe(error):
            complain(": ".join(str(part) for part in (error.filename, system_cause(error)) if part))
    except MemoryError:
        complain(_("there is not enough memory for this"))
    return _BAD_INPUT
