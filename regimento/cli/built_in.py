"""The commands that are ours. A module is imported only when its command is typed."""

from collections.abc import Callable
from importlib import import_module

from regimento.support.i18n import N_

# Each is `module:name` under this package, and names a function or a `typer.Typer`.
COMMANDS = {
    "play": ("play:play", N_("Play a match at the keyboard, or watch bots play one.")),
    "match": ("match:app", N_("Keep a match in a file, and play it one move at a time.")),
    "score": ("score:score", N_("Keep the score of a game played with real pieces.")),
    "list": ("rulesets:list_", N_("Name the shipped rulesets and the installed plugins.")),
    "show": ("rulesets:show", N_("Print the regulation, with all its changes worked in.")),
    "new": ("rulesets:new", N_("Start a file of house rules.")),
    "check": ("checking:check", N_("Report every mistake in a rule file.")),
    "test": ("checking:test", N_("Run the examples in a rule file.")),
    "fmt": ("authoring:fmt", N_("Format rule files.")),
    "vocabulary": ("authoring:vocabulary", N_("List the words that rules can use.")),
    "lsp": ("authoring:lsp", N_("Serve an editor, on standard input and output.")),
    "simulate": ("simulate:simulate", N_("Have bots play many matches, to see what a rule does.")),
    "league": ("league:app", N_("Keep a league: its results, tables and titles.")),
    "amend": ("amend:app", N_("Propose changes to a league's rules, and vote on them.")),
    "serve": ("serve:serve", N_("Run the club's site, where members report, vote and play.")),
    "member": ("member:app", N_("Hand out and revoke the ways into the club's site.")),
}


def load(name: str) -> Callable[..., object]:
    module, _colon, attribute = COMMANDS[name][0].partition(":")
    found: Callable[..., object] = getattr(import_module(f"regimento.cli.{module}"), attribute)
    return found
