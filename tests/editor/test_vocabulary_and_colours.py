"""What is made from the keywords and the plugins' declarations, and that it has not drifted."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from manual import page
from pygments import token as style
from running import command

from regimento.core import registry
from regimento.editor.lexer import RulesLexer
from regimento.editor.textmate import grammar

ROOT = Path(__file__).parents[2]


@pytest.fixture
def vocabulary(capsys):
    def run(*arguments, status=0):
        ran = command(capsys, "vocabulary", *arguments)
        assert ran.status == status
        return ran.out + ran.err

    return run


def test_the_reference_page_is_current(vocabulary):
    is_current = page("vocabulary.md") == vocabulary("--markdown")
    assert is_current, "Run: regimento vocabulary --lang en --markdown > docs/vocabulary.md"


def test_the_textmate_grammar_is_current():
    path = "editors/vscode/rules.tmLanguage.json"
    is_current = json.loads((ROOT / path).read_text("utf-8")) == grammar()
    assert is_current, f"Run: python -m regimento.editor.textmate > {path}"


def test_every_word_of_every_game_is_listed_with_those_of_matches(vocabulary):
    for name, game in registry.games().items():
        shown = set(re.findall(r"\w+", vocabulary(name)))
        assert shown >= {"next_player", *(word.name for word in game.vocabulary)}
        assert shown >= {word.pt for word in game.vocabulary if word.pt}


def test_json_and_the_name_of_a_ruleset(vocabulary):
    words = json.loads(vocabulary("dominoes/gatono", "--json"))["dominoes"]
    hand = next(word for word in words if word["name"] == "hand")
    assert (hand["group"], hand["signature"]) == ("fact", "hand(player): list of tile")


def test_topics_are_listed_and_a_slip_is_caught(vocabulary):
    assert {"keywords", "leagues", "verse", "war"} <= set(vocabulary().split())
    assert "Did you mean dominoes?" in vocabulary("domino", status=1)


def test_pygments_colours_a_word_by_its_place():
    text = 'article 1\n  > Up to {n}.\n  on game when by > 2  # why\n    add 1 to x(by)\n  let ? "'
    tokens = list(RulesLexer().get_tokens(text))
    assert "".join(piece for _kind, piece in tokens) == text + "\n"
    keywords = [piece for kind, piece in tokens if kind is style.Keyword]
    assert keywords == ["article", "on", "when", "add", "to"]
    assert {(style.String.Interpol, "{n}"), (style.Comment.Single, "# why")} <= set(tokens)


def test_textmate_patterns_colour_a_word_by_its_place():
    in_portuguese, *in_english = grammar()["patterns"]

    def keywords(patterns, line):
        found = (m for p in patterns if "match" in p for m in re.finditer(p["match"], line))
        return [match[0].strip() for match in sorted(found, key=lambda match: match.start())]

    assert keywords(in_english, "on game when e.by is not a") == ["on", "when", "is not"]
    assert keywords(in_portuguese["patterns"], "  seja x = y e z") == ["seja", "e"]
    assert re.match(in_portuguese["begin"], 'regulamento "Nosso"')


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("line", "offered"),
    [("vo", "vocabulary"), ("vocabulary wa", "war"), ("play dominoes/gat", "dominoes/gatono")],
)
def test_completion_in_bash(tmp_path, line, offered):
    script = f"""
        eval "$(_REGIMENTO_COMPLETE=source_bash regimento)"
        COMP_WORDS=(regimento {line}) COMP_CWORD={len(line.split())}
        _regimento_completion regimento
        echo "${{COMPREPLY[@]}}"
    """
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-c", script], capture_output=True, cwd=tmp_path, env=os.environ | {"PATH": path}
    )
    assert done.stdout.decode().split() == [offered], done.stderr
