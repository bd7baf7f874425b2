"""The language changes what people read, and never what programs read or what is kept."""

import json
import re
from pathlib import Path

import pytest


def keys_of(value, path=""):
    if isinstance(value, dict):
        return {key for name, part in value.items() for key in keys_of(part, f"{path}/{name}")}
    if isinstance(value, list):
        return {path}.union(*(keys_of(item, path) for item in value))
    return {path}


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("dominoes/gatono", "Ana:greedy,Bia:greedy"),
        ("war/club", "Ana:greedy,Bia:greedy,Caio:greedy,Duda:greedy"),
        ("poetic/quick", "Ana:random,Bia:random"),
    ],
)
def test_a_match_is_stored_alike(run, rules, players):
    for code in ("en", "pt"):
        run(f"match new {code}.match {rules} --players {players} --seed 4 --lang {code}")
    assert Path("en.match").read_bytes() == Path("pt.match").read_bytes()
    english, portuguese = (
        json.loads(run(f"match show pt.match --json --lang {code}")) for code in ("en", "pt")
    )
    assert keys_of(english) == keys_of(portuguese)
    assert english["scores"] == portuguese["scores"]


def test_a_league_typed_in_either_language_is_the_same(run):
    Path("a.rules").write_text('emenda "Dois"\nalterar artigo 4\n  seja win_points = 2\n', "utf-8")
    for code, event, vote in (
        ("en", "match date=2025-03-01 scores=Ana:30,Bia:12", "yes"),
        ("pt", "partida data=01/03/2025 placar=Ana:30,Bia:12", "sim"),
    ):
        for line in (
            "league init leagues/simple",
            f"league record {event}",
            "amend propose a.rules --by Ana",
            f"amend vote 1 Ana {vote}",
            f"amend vote 1 Bia {vote}",
            "amend close 1",
        ):
            run(f"{line} --league {code}.db --lang {code}")

    def both(line):
        return [run(f"{line} --league {code}.db --lang {code}") for code in ("en", "pt")]

    for line in (
        "league export",
        "league table --json --season 2025",
        "league table titles --json",
    ):
        english, portuguese = both(line)
        assert english == portuguese
    for line in ("league log", "league why Ana --season 2025", "amend show 1", "amend impact 1"):
        english, portuguese = map(json.loads, both(f"{line} --json"))
        assert keys_of(english) == keys_of(portuguese)


def test_a_sheet_written_in_portuguese_imports_as_the_same_events(run):
    run("league init leagues/war-club --demo")
    run("league export --csv --output folha.csv")
    run("league init leagues/war-club --league copy.db")
    run("league import folha.csv --league copy.db --lang en")
    assert run("league export --league copy.db") == run("league export")


def test_the_same_house_rules_in_each_language_play_the_same_match(run, reference_data):
    def played(name):
        rules = reference_data.parent / "examples" / f"{name}.rules"
        run(f"match new {name}.match {rules} --players Ana:greedy,Bia:random,Caio:greedy --seed 7")
        return re.sub(r"(?m)^.*Gatonó.*$", "", run(f"match replay {name}.match"))

    portuguese = played("gatono-casa")
    assert portuguese == played("gatono-house") and "Art. 8-A" in portuguese
