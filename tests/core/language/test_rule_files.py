"""The language's tests are rule files: examples that must pass, and lines marked with an error."""

import re
from pathlib import Path

import pytest
from manual import blocks

import regimento
from regimento.core.examples import run_examples

HERE = Path(__file__).parent


def files(folder):
    return pytest.mark.parametrize(
        "path", sorted(HERE.glob(f"{folder}/*.rules")), ids=lambda p: p.stem
    )


@files("behaviour")
def test_examples_pass(path):
    outcomes = [each for each in run_examples(regimento.load(path)) if each.file == str(path)]
    assert outcomes
    assert [str(each.failure) for each in outcomes if each.failure] == []


@files("mistakes")
def test_each_mistake_is_told_on_its_line_and_no_other_is(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    marked = {n: m[1] for n, line in enumerate(lines, 1) if (m := re.search("# error: (.*)", line))}
    with pytest.raises(regimento.RulesError) as caught:
        regimento.load(path)
    told = {}
    for each in caught.value.diagnostics:
        key = each.place.line if each.place.source.name == str(path) else str(each.place)
        told[key] = f"{told.get(key, '')} {each.message} {each.hint}"
    assert sorted(told, key=str) == sorted(marked, key=str), str(caught.value)
    for line, wanted in marked.items():
        assert all(part in told[line] for part in wanted.split(" | ")), told[line]


@pytest.mark.parametrize(
    "opening", ['ruleset "Thursday chess"', 'ruleset "Ladder"', 'ruleset "Rematches"']
)
def test_the_rules_in_the_reference_work(tmp_path, opening):
    path = tmp_path / "chess.rules"
    [text] = [each for each in blocks("language.md", "rules") if each.startswith(opening)]
    path.write_text(text, encoding="utf-8")
    assert [outcome.failure for outcome in run_examples(regimento.load(path))] == [None]
