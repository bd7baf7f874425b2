"""Every name, argument, command and flag that a release made public is still there.

`surface.json` was written by commit bcf4b3e, and is never regenerated. Additions are allowed.
"""

import inspect
import json
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest
from running import command

SURFACE = json.loads((Path(__file__).parent / "surface.json").read_text(encoding="utf-8"))


def arguments(function):
    """Each argument by name: its kind, its place, and its default if that is a plain value."""
    found = {}
    for place, (name, argument) in enumerate(inspect.signature(function).parameters.items()):
        kind, default = argument.kind, argument.default
        if kind in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD):
            found["*" if kind == argument.VAR_POSITIONAL else "**"] = {"optional": True}
            continue
        found[name] = facts = {}
        if kind != argument.KEYWORD_ONLY:
            facts["place"] = place
        if kind != argument.POSITIONAL_ONLY:
            facts["by_name"] = True
        if default is not argument.empty:
            facts["optional"] = True
        if default is None or type(default) in (bool, int, str):
            facts["default"] = default
    return found


def flags(help_text):
    heads = re.findall(r"^  (-[\w-]+(?:(?:, | / )-[\w-]+)*)", help_text, re.MULTILINE)
    return {flag for head in heads for flag in re.findall(r"-[\w-]+", head)}


@pytest.mark.parametrize("module", SURFACE["exports"])
def test_a_module_exports_its_names(module):
    assert set(SURFACE["exports"][module]) <= set(import_module(module).__all__)


def test_every_name_is_there():
    for name in SURFACE["names"]:
        pkgutil.resolve_name(name)


def test_errors_keep_their_base():
    for name, base in SURFACE["errors"].items():
        assert issubclass(pkgutil.resolve_name(name), pkgutil.resolve_name(base)), name


@pytest.mark.parametrize("name", SURFACE["signatures"])
def test_a_call_takes_its_arguments(name):
    released, found = SURFACE["signatures"][name], arguments(pkgutil.resolve_name(name))
    for argument, facts in released.items():
        assert argument in found
        assert facts.items() <= found[argument].items(), argument
    for argument in found.keys() - released.keys():
        assert found[argument].get("optional"), f"{argument} is new, and must be given"


@pytest.mark.parametrize("words", SURFACE["commands"])
def test_a_command_takes_its_flags(words, capsys):
    ran = command(capsys, *words.split()[1:], "--help")
    assert ran.status == 0, ran.err
    assert set(SURFACE["commands"][words]) <= flags(ran.out)


def test_the_flag_that_help_leaves_out(capsys):
    assert command(capsys, "lsp", "--stdio", "--help").status == 0
