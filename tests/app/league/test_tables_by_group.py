from pathlib import Path

import pytest
from running import command

import regimento

RULES = Path(__file__).parent / "samples" / "play-log.rules"


@pytest.fixture
def club(folder):
    league = regimento.League.init(RULES)
    for name, winner, loser in (
        ("Catan", "Bia", "Ana"),
        ("Go", "Ana", "Bia"),
        ("Catan", "Ana", "Caio"),
        ("Go", "Ana", "Duda"),
    ):
        league.record("play", date="2024-03-01", name=name, winner=winner, loser=loser)
    return league


def answers(club, question, **more):
    return [reason["text"] for reason in club.why(question, **more)]


def test_each_group_is_ranked_within_itself(club):
    assert [(r["game"], r["rank"], r["player"]) for r in club.table("standings")] == [
        ("Catan", 1, "Bia"),  # who beat Ana, with whom alone she is tied in this game
        ("Catan", 2, "Ana"),
        ("Catan", 3, "Caio"),
        ("Go", 1, "Ana"),
        ("Go", 2, "Bia"),
        ("Go", 2, "Duda"),
    ]


def test_rules_read_a_rank_in_one_group_or_in_any(club):
    held = {(row["title"], row["player"]) for row in club.table("titles")}
    assert held == {("Leader", "Ana"), ("Leader", "Bia"), ("Settler", "Bia")}


def test_people_see_a_table_for_each_group_and_a_sheet_has_one_column_more(club, run):
    shown = run("table standings").out
    assert "Standings: Catan, on" in shown
    assert "Standings: game Go, on" in shown
    assert run("table standings --csv").out.lstrip("\ufeff").splitlines()[:2] == [
        "rank,game,player,wins,plays",
        "1,Catan,Bia,1,1",
    ]


def test_who_moves_says_in_which_group(club, run):
    moved = run("record play date=2024-02-02 name=Go winner=Duda loser=Bia").out
    assert "Bia (Go): rank 2 → 3" in moved
    assert "Catan" not in moved


def test_why_answers_for_every_group_or_for_the_one_named(club):
    assert answers(club, "Ana") == [
        "Ana is number 2 of 3 in “standings: Catan”",
        "Ana is number 1 of 3 in “standings: game Go”",
    ]
    assert answers(club, "Ana in catan") == answers(club, "Ana")[:1]
    assert answers(club, "Ana wins game Go") == ["wins of Ana in “standings: game Go”: 2"]
    assert answers(club, "Caio Go") == ["Caio is not in “standings: game Go”"]
    assert [text[:16] for text in answers(club, "Ana Bia")] == [
        "Bia is above Ana",
        "Ana is above Bia",
    ]
    assert len(answers(club, "Caio Duda")) == 2  # who never share a group


@pytest.mark.parametrize(("table", "rows"), [("meetings", 2), ("pairs", 2)])
def test_why_finds_a_member_among_records_and_pairs(club, table, rows):
    found = answers(club, f"Bia in {table}")
    assert len(found) == rows
    assert not any("is not in" in text for text in found)


def test_the_site_has_every_group(club, run, folder):
    assert run("publish site").status == 0
    home = (folder / "site" / "index.html").read_text(encoding="utf-8")
    assert "Standings: Catan" in home
    assert "Standings: game Go" in home


def test_a_table_without_groups_takes_no_brackets(folder, capsys):
    text = RULES.read_text(encoding="utf-8") + '  title Odd = meetings("Go")\n'
    (folder / "odd.rules").write_text(text, encoding="utf-8")
    assert "the table meetings has no groups" in command(capsys, "check", "odd.rules").err


def test_someone_who_is_not_in_the_main_table_is_looked_for_in_the_others(folder):
    text = RULES.read_text(encoding="utf-8").replace("plays(p, game) > 0", "wins(p, game) > 0")
    (folder / "winners.rules").write_text(text, encoding="utf-8")
    league = regimento.League.init("winners.rules")
    for day in range(1, 8):
        league.record("play", date=f"2024-03-0{day}", name="Go", winner="Ana", loser="Bia")
    assert answers(league, "Bia") == [
        "Bia is not in “standings”",
        "Bia is on 7 rows of “meetings”",
        "“Ana and Bia” is number 1 of 1 in “pairs”",
    ]


def test_an_impact_names_the_group(club, folder):
    text = 'amendment "Plays"\namend article 1\n  let wins(p, g) = plays(p, g)\n'
    (folder / "plays.rules").write_text(text, encoding="utf-8")
    moved = {row["who"] for row in club.impact("plays.rules")["moved"]}
    assert {"Ana (Catan)", "Bia (Go)"} <= moved


def test_groups_may_be_numbers(folder):
    text = """ruleset "Divisions"
article 1
  event enter(player: member, division: whole number)
  keep level = 0 per member
  on enter
    set level(player) to division
  table standings per division in [1, 2, 3] for p in members where level(p) == division
    column player = p
    order by name(p) descending
"""
    (folder / "divisions.rules").write_text(text, encoding="utf-8")
    league = regimento.League.init("divisions.rules")
    for player, division in (("Ana", 2), ("Bia", 2), ("Caio", 1)):
        league.record("enter", date="2024-03-01", player=player, division=division)
    assert answers(league, "division 2") == ["Bia is number 1 of 2 in “standings: division 2”"]
    assert answers(league, "Ana 1") == ["Ana is not in “standings: division 1”"]
