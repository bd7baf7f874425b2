"""What docs/war-club.md and docs/football.md show really works."""

import json
from pathlib import Path

from manual import blocks

import regimento

from .rows import cells


def follow(page, run):
    for line in "".join(blocks(page, "sh")).splitlines():
        run(line)


def test_the_secretarys_guide(run):
    follow("war-club.md", run)
    league = regimento.League()
    assert cells(league.table("matches")[-1:], "winner", "valid") == [("Tainá", True)]
    assert cells(league.table("dues"), "player") == [("Moacir",)]
    Path("three.rules").write_text(blocks("war-club.md", "rules")[0], "utf-8")
    assert json.loads(run("amend impact three.rules --json"))["changed"]


def test_the_football_guide(run):
    follow("football.md", run)
    points = cells(regimento.League().table("standings"), "player", "points")
    assert points == [("Duda", 6), ("Bia", 4), ("Caio", 4), ("Ana", 3)]
    points = cells(regimento.League("serie-a.db").table("standings"), "team", "points")
    assert points == [("Bahia", 3), ("Ceará", 0), ("Grêmio", -1)]


def test_the_football_guides_variants(run):
    def league_from(text, name):
        Path(f"{name}.rules").write_text(text, "utf-8")
        run(f"league init {name}.rules --league {name}.db")
        return regimento.League(f"{name}.db")

    golf, overrun, cup = map(league_from, blocks("football.md", "rules"), ("golf", "old", "cup"))
    assert [row["stage"] for row in cup.table("bracket")].count("quarter_final") == 4
    golf.record("match", date="2024-05-01", scores="Ana:80, Bia:72")
    assert cells(golf.table("standings"), "player", "won") == [("Bia", 1), ("Ana", 0)]
    overrun.record("match", date="2021-02-25", home="A", away="B", home_goals=1, away_goals=0)
    assert cells(overrun.table("titles"), "season", "player") == [(2020, "A")]


def test_a_finished_match_of_pairs_goes_into_the_simple_league(run):
    players = "--players Ana:greedy,Bia:greedy,Caio:greedy,Duda:greedy --teams Ana+Caio,Bia+Duda"
    played = json.loads(run(f"play dominoes/partnership {players} --seed 1 --save m.match --json"))
    league = regimento.League.init("leagues/simple")
    run("league record --match m.match date=2024-05-01")
    winners = sorted(played["winners"])
    assert [row["player"] for row in league.table("standings") if row["won"]] == winners
    assert cells(league.table("pairs"), "players", "points")[0] == (winners, 3)
