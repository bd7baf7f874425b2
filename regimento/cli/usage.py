"""Help and complaints about usage, in the reader's language.

Typer writes its own phrases in English alone, so they are recognised in its output and replaced.
"""

import re
from typing import Any

from regimento.support.i18n import N_, _, language

_HELP_TEXTS = (
    N_("Show this message and exit."),
    N_("Install completion for the current shell."),
    N_("Show completion for the current shell, to copy it or customize the installation."),
)
_PHRASES = (
    N_("Usage: {usage}"),
    N_("Arguments:"),
    N_("Options:"),
    N_("Commands:"),
    N_("[required]"),
    N_("[default:"),
    N_("[OPTIONS]"),
    N_("COMMAND [ARGS]"),
    N_("Try '{command}' for help."),
    N_("Missing command."),
    N_("Missing argument '{name}'."),
    N_("Missing option '{name}'."),
    N_("No such command '{name}'."),
    N_("No such option: {name}"),
    N_("Did you mean '{name}'?"),
    N_("(Possible options: {names})"),
    N_("Option '{name}' requires an argument."),
    N_("Option '{name}' does not take a value."),
    N_("Got unexpected extra argument(s) ({words})"),
    N_("Invalid value for {name}: {cause}"),
    N_("Invalid value: {cause}"),
    N_("Input should be a valid integer, unable to parse string as an integer"),
    N_("Input should be a valid number, unable to parse string as a number"),
    N_("Input should be greater than or equal to {limit}"),
    N_("Input should be less than or equal to {limit}"),
    N_("Value error, {value} is not one of {choices}"),
    N_("Error: {cause}"),
)
# The words that stand for what a person is to type. They are listed only to reach the catalogue.
_PLACEHOLDERS = (
    *(N_("ADDRESS"), N_("BOTS"), N_("COLUMN"), N_("DATE"), N_("DIR"), N_("DOCUMENT")),
    *(N_("DUPLICATE"), N_("ENTRY"), N_("EVENT"), N_("FACT"), N_("FIELD"), N_("FILE")),
    *(N_("FINGERPRINT"), N_("FIRST"), N_("GAME"), N_("KIND"), N_("LINE"), N_("MEMBER")),
    *(N_("MOVE"), N_("NAME"), N_("NAMES"), N_("NEW"), N_("NICKNAME"), N_("OLD"), N_("PAGE")),
    *(N_("QUESTION"), N_("RULES"), N_("SECOND"), N_("TEAMS"), N_("TEXT"), N_("VALUE")),
    *(N_("WORD"), N_("WORKS"), N_("YEAR")),
)
# Beside a name, Typer shows the Python type that it is read as.
_PYTHON_TYPE = re.compile(r"<(?:str|int|float|path|list)[^>]*>")


def translated(text: str) -> str:
    if language() == "en":
        return text
    for phrase in (*_HELP_TEXTS, *_PHRASES):
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(phrase))
        pattern += r"(?=\n|$)" * phrase.endswith("}")
        for found in reversed(list(re.finditer(pattern, text))):
            replacement = _(phrase).format(**found.groupdict())
            text = text[: found.start()] + replacement + text[found.end() :]
    return text


def _translate_placeholder(param: Any) -> None:
    is_argument = param.param_type_name == "argument"
    if placeholder := param.metavar or (is_argument and param.name.upper()):
        param.metavar = re.sub(r"\w+", lambda word: _(word[0]), placeholder)
    own_record = param.get_help_record

    def record(context: Any) -> Any:
        found = own_record(context)
        return found and (_PYTHON_TYPE.sub("" if is_argument else _("VALUE"), found[0]), found[1])

    param.get_help_record = record


def translate_help(command: Any) -> None:
    """Help is marked with `N_`, as it is written down before the language is known."""
    for described in (command, *command.params):
        described.help = _(described.help)
    if language() != "en":
        for param in command.params:
            _translate_placeholder(param)
    command.epilog = _(command.epilog)
    own_help = command.get_help
    command.get_help = lambda context: translated(own_help(context))
    for child in getattr(command, "commands", {}).values():
        child.short_help = _(child.short_help or child.help)
        translate_help(child)
