"""The catalogue is whole and fresh, and the tool that keeps it notices each kind of fault."""

import ast
import gettext
import io
import re

import pytest
from babel.messages.catalog import Catalog
from reader import set_language

from regimento.grammar.parser import read
from regimento.grammar.syntax import Source
from regimento.support.i18n import LANGUAGES, _
from regimento.support.locale import update

REMEDY = "run: python -m regimento.support.locale.update"
(PORTUGUESE,) = update.catalogues()


@pytest.fixture(scope="module")
def wanted():
    return update.extracted()


def test_every_language_but_english_has_a_catalogue():
    assert {"en", *(path.parents[1].name for path in update.catalogues())} == set(LANGUAGES)


def test_every_message_is_translated_with_its_fields(wanted):
    faults = update.faults(update.merged(update.read(PORTUGUESE), wanted))
    assert [(message.id, fault) for message, fault in faults] == [], REMEDY


def test_the_committed_files_are_fresh(wanted):
    catalogue = update.read(PORTUGUESE)
    assert {m.id for m in catalogue} == {m.id for m in wanted}, REMEDY
    is_compiled = PORTUGUESE.with_suffix(".mo").read_bytes() == update.compiled(catalogue)
    assert is_compiled, REMEDY


def test_messages_come_from_python_and_from_templates(wanted):
    kinds = {name.rpartition(".")[2] for message in wanted for name, _line in message.locations}
    assert kinds == {"py", "html"}


def test_no_message_hides_in_an_f_string_where_babel_cannot_see_it():
    root = PORTUGUESE.parents[4]
    folders = [root / name for name in ("core", "grammar", "plugins", "regimento", "support")]
    hidden = [
        f"{path}:{call.lineno}"
        for folder in folders
        for path in folder.rglob("*.py")
        for text in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("_", "N_", "ngettext", "Message", "Plural")
        and isinstance(call.args[0], ast.Constant)
    ]
    assert hidden == []


def test_the_tool_lists_what_is_new_reworded_or_wrong(tmp_path):
    old, source = Catalog("pt_BR"), Catalog()
    old.add("{name} has left", "{nome} saiu")
    old.add("the boneyard is empty", "o monte está vazio")
    old.add("gone", "sumiu")
    old.add(("{n} tile", "{n} tiles"), ("{n} peça", "{n} peças"))
    for text in ("{name} has left", "the boneyard is now empty", "new", ("{n} tile", "{n} tiles")):
        source.add(text, locations=[("a.py", 0)])
    path = tmp_path / "regimento.po"
    path.write_bytes(update.as_text(old))

    left = update.update(path, source)

    assert sorted(line.split(": ")[1] for line in left) == [
        "not translated",
        "reworded",
        "the {fields} differ",
    ]
    assert update.update(path, source) == left and b"sumiu" not in path.read_bytes()
    compiled = gettext.GNUTranslations(io.BytesIO(path.with_suffix(".mo").read_bytes()))
    assert compiled.gettext("the boneyard is now empty") == "the boneyard is now empty"
    assert [compiled.ngettext("{n} tile", "{n} tiles", n)[-1] for n in (0, 1, 2)] == ["s", "a", "s"]


@pytest.mark.parametrize(
    ("hint", "context"),
    [
        ('A file begins with a line such as: ruleset "Our house rules"', "{}"),
        ('An amendment begins with a line such as: amendment "An easier majority"', "{}"),
        ("Add a heading such as: amend article 3", 'emenda "A"\n{}'),
        ("Name it after a colon, as in: keep queue: list of number = []", "artigo 1\n  {}"),
        ("Write: all(x in list: test)", "artigo 1\n  seja a = {}"),
        ("this should be a name in a list, such as: p in players", "artigo 1\n  seja a = [{}]"),
        (
            'this league names no game; its rules can, with: let game = "dominoes/gatono"',
            "artigo 1\n  {}",
        ),
    ],
)
def test_a_hint_quotes_rule_text_that_parses_and_is_portuguese(hint, context):
    set_language("pt")
    quoted = _(hint).partition(": ")[2]
    assert not re.search(r"\b(ruleset|amendment|article|keep|let|in)\b", quoted)
    assert quoted and read(Source("hint", context.format(quoted)))[1] == []
