"""The history replayed as if an amendment had always held."""

import json
from pathlib import Path

import pytest
from running import command

import regimento

from .clubs import MAJORITY_60, THREE_POINTS, THREE_RANKED, Club, game

LOSSES_COST = "amend article 2\n  on game\n    subtract 2 from points(loser)"


@pytest.fixture
def played(club):
    games = [("Ana", "Caio"), ("Ana", "Caio"), ("Bia", "Ana"), ("Zeca", "Duda")]
    return club.add(
        *(game("2023-05-01", *pair) for pair in games), game("2024-05-01", "Bia", "Ana")
    )


def moved(impact, table, column):
    moves = [move for move in impact["moved"] if move["table"] == table]
    return {(m["season"], m["who"]): m["cells"][column] for m in moves if column in m["cells"]}


def test_tables_of_every_season_and_titles_and_nothing_is_recorded(played):
    before = played.log()
    impact = played.impact(played.file(LOSSES_COST))
    assert impact["changed"]
    assert moved(impact, "standings", "points")[2023, "Ana"] == ["2", "0"]
    assert moved(impact, "standings", "points")[2024, "Ana"] == ["0", "-2"]
    assert impact["titles"] == [
        {"title": "Champion", "season": 2023, "before": ["Ana"], "after": ["Bia", "Zeca"]}
    ]
    assert played.log() == before


def test_events_that_would_have_been_refused(played):
    rule = 'amend article 1\n  forbid game when not active(winner)\n    because "not a member"'
    (refused,) = played.impact(played.file(rule))["refused"]
    assert "winner=Zeca" in refused["text"]
    assert refused["reasons"] == [{"article": "1", "reason": "not a member"}]


def test_a_list_that_only_changes_its_order(played):
    table = "table defeats for m in members where losses(m) > 0\n    column player = m\n"
    order = f"amend article 3\n  {table}    column losses = losses(m)\n    sort by losses"
    assert moved(played.impact(played.file(order)), "defeats", "#")[2024, "Duda"] == ["3", "1"]


def test_other_amendments_keep_their_own_days(played):
    played.enact(THREE_POINTS, date="2024-01-01")
    assert not played.impact(played.file("amend article 3\n  > New words."))["changed"]
    points = moved(played.impact(played.file(LOSSES_COST)), "standings", "points")
    assert points[2023, "Ana"] == ["2", "0"]


def test_a_proposal_by_number_before_and_after_it_passes(played):
    number = played.move(THREE_POINTS, date="2024-01-01")
    assert moved(played.impact(number), "standings", "points")[2024, "Bia"] == ["1", "3"]
    played.close(number, date="2024-01-02", yes=1)
    impact = played.impact(number)
    assert {season for season, _who in moved(impact, "standings", "points")} == {2023}
    (wording,) = impact["wording"]
    assert wording["before"] == ["A win is worth 1.", "| let win = 1"]
    assert wording["after"] == ["A win is worth 3.", "| let win = 3"]


def test_one_that_builds_on_another_says_so(played):
    played.enact("article 5\n  let fine = 0\n  on game\n    subtract fine from points(loser)")
    impact = played.impact(played.file("amend article 5\n  let fine = 2"))
    assert "builds on other amendments" in impact["warnings"][0]
    assert moved(impact, "standings", "points")[2023, "Ana"] == ["2", "0"]


def test_ballots_that_would_have_gone_the_other_way(club):
    club.ballot(THREE_POINTS, 2, 1)
    club.ballot(LOSSES_COST, 4)
    assert club.impact(club.file("amend article 4\n  let passes = votes_for > 3"))["ballots"] == [1]


def test_the_war_clubs_replay_equals_a_league_founded_on_the_amended_rules(capsys):
    command(capsys, "league", "init", "leagues/war-club", "--demo")
    league = Club()
    assert not league.impact(MAJORITY_60)["changed"]
    impact = json.loads(command(capsys, "amend", "impact", THREE_RANKED, "--json")[1])
    variant = 'ruleset "V"\nextends "leagues/war-club"\namend article 3\n  let min_ranked = 3\n'
    Path("variant.rules").write_text(variant, "utf-8")
    other = Club.init(regimento.load("variant.rules"), "other.db").add(*league.export())
    pairs = zip(league.table("matches"), other.table("matches"), strict=True)
    verdicts = [new["valid"] for old, new in pairs if old["valid"] != new["valid"]]
    assert verdicts
    assert [each["holds"] for each in impact["reversed"]] == verdicts
    old, new = (each.table_of("annual", "wins", season=2023) for each in (league, other))
    wins = {(2023, p): [str(old[p]), str(new[p])] for p in old if old[p] != new[p]}
    assert moved(impact, "annual", "wins") == wins


@pytest.mark.parametrize("columns", [40, 80])
def test_the_two_texts_fit_the_screen(played, capsys, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    file = played.file("amend article 3\n  > " + "Words that go on. " * 9)
    lines = command(capsys, "amend", "impact", file)[1].split("\nArt. 3 changes")[0].splitlines()
    assert max(map(len, lines)) <= columns
    assert any("Losses are counted." in x and "Words" in x for x in lines) == (columns == 80)


def test_each_match_is_listed_once(capsys):
    assert command(capsys, "league", "init", "leagues/war-club", "--demo").status == 0
    moves = regimento.League().impact(THREE_RANKED)["moved"]
    listed = [move["who"] for move in moves if move["table"] == "matches"]
    assert listed and len(listed) == len(set(listed))
    assert {move["season"] for move in moves if move["table"] == "all-time"} == {2023, 2024, 2025}
