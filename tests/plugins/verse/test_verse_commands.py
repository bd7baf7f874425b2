import json
import re
import shlex

import pytest
from manual import blocks, page
from typer.testing import CliRunner

from regimento.plugins.verse._commands import app
from regimento.support.errors import RegimentoError


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_the_manual_shows_what_the_commands_print():
    shown = re.findall(
        r"^\$ regimento verse (.*)\n((?:[^$`].*\n)+)", page("verse.md"), re.MULTILINE
    )
    assert len(shown) >= 3
    for command, output in shown:
        assert run(*shlex.split(command)).stdout == output


def test_the_manuals_python_runs():
    exec(blocks("verse.md", "python")[0], {})


def test_scan_answers_in_json_for_a_line_without_quotes():
    answer = json.loads(run("scan", "a", "casa", "antiga", "--metre", 5, "--json").stdout)
    readings = answer.pop("readings")
    assert answer == {
        "line": "a casa antiga",
        "natural": 4,
        "possible": [4],
        "strained": [5],
        "metre": 5,
        "fit": "strained",
    }
    assert readings[0] == {
        "count": 4,
        "syllables": ["a", "ca", "sa‿an", "ti", "ga"],
        "stresses": [2, 4],
        "licences": [{"licence": "synalepha", "syllable": 3, "text": "sa‿an"}],
    }


def test_a_line_out_of_the_metre_is_told_so():
    assert "It does not fit the metre of 10." in run("scan", "o mar", "--metre", 10).stdout


def test_a_poem_saved_by_windows_is_scanned_line_by_line(tmp_path):
    poem = tmp_path / "poema.txt"
    poem.write_bytes("A canção d’água\r\n\r\n* * *\r\nCaiu no chão\r\n".encode("cp1252"))
    answers = json.loads(run("scan", "--file", poem, "--json").stdout)
    assert [(a["line"], a["natural"]) for a in answers] == [
        ("A canção d’água", 4),
        ("Caiu no chão", 4),
    ]


@pytest.mark.parametrize(
    ("text", "error"),
    [("o mar\n" + "lá " * 200, r"poema.txt:2: .* at most 400"), ("\n", "no line of verse")],
)
def test_a_bad_poem_is_named(tmp_path, text, error):
    (tmp_path / "poema.txt").write_text(text, encoding="utf-8")
    with pytest.raises(RegimentoError, match=error):
        run("scan", "--file", tmp_path / "poema.txt")


def test_rhyme_answers_in_json():
    answer = json.loads(run("rhyme", "a casa", "a caça", "--json").stdout)
    assert answer == {"rhymes": False, "endings": ["asa", "aça"]}


@pytest.mark.parametrize("arguments", [("scan", "?!"), ("rhyme", "mar", "")])
def test_a_text_with_no_word_is_refused(arguments):
    with pytest.raises(RegimentoError, match="no word to read"):
        run(*arguments)


@pytest.mark.parametrize("arguments", [("scan",), ("scan", "mar", "--file", "poema.txt")])
def test_scan_needs_a_line_or_a_file(arguments):
    assert run(*arguments).exit_code == 2


def test_a_line_cannot_drive_the_terminal():
    assert run("scan", "[red]mar\x1b]0;\x07").stdout.startswith("[red]mar ]0;\n")


def test_a_signature_and_a_date_are_not_scanned(tmp_path):
    poem = tmp_path / "poema.txt"
    poem.write_text("A lua cai\nno mar\n\nRita Lima\nRio, 1902\n", encoding="utf-8")
    answers = json.loads(run("scan", "--file", poem, "--json").stdout)
    assert [answer["line"] for answer in answers] == ["A lua cai", "no mar"]
