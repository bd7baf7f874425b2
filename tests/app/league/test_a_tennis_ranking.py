"""Sets, categories and a head-to-head, as a tennis club has them."""

import json

import pytest

import regimento

RULES = """ruleset "Tennis"
article 1 "Matches"
  record set(won: whole number, lost: whole number)
  event match(winner: member, loser: member, sets: list of set = [], category: thing = "Go")
  table sets for s in [s for m in past(match) for s in m.sets]
    column won = s.won
    column lost = s.lost
  let won(p) = [m for m in past(match) where m.winner == p]
  table tally for p in members
    column wins = count(won(p))
  table ranking per c in things for p in members
    order by count(m in past(match) where m.winner == p) descending
"""


@pytest.fixture
def league(folder):
    (folder / "club.rules").write_text(RULES, "utf-8")
    return regimento.League.init("club.rules")


@pytest.mark.parametrize("sets", ["6-4 3-6", "6x4, 3x6", "6/4 3/6", "6 x 4; 3 x 6", "6:4,  3:6"])
def test_sets_are_typed_as_a_scoreboard_has_them(league, sets):
    league.record("match", date="2024-03-01", winner="Ana", loser="Bia", sets=sets)
    assert league.table("sets") == [{"won": 6, "lost": 4}, {"won": 3, "lost": 6}]


def test_why_calls_no_criterion_by_its_function_and_no_thing_by_its_variable(league):
    league.record("match", date="2024-03-01", winner="Ana", loser="Bia", category="Go")
    said = json.dumps(league.why("Ana above Bia ranking"))
    assert "on criterion 1: 1 against 0" in said
    assert "ranking: Go" in json.dumps(league.why("Ana ranking"))


def test_a_past_event_has_its_number_in_portuguese(league, run):
    league.record("match", date="2024-03-01", winner="Ana", loser="Bia")
    assert "número 1" in run("why Ana wins --table tally --all --lang pt").out
