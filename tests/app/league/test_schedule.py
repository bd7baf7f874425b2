"""Fixtures, cross-tables, brackets and calendars, as the terminal shows them."""

import datetime

import pytest
from icalendar import Calendar
from rich.cells import cell_len
from running import command
from tournaments import Tournament

import regimento

THIRD_PLACE = """amend article 12 paragraph 3
  > Third place: {third_place_match}.
  let third_place_match = yes"""
CUP = """ruleset "A cup"
article 1 "The cup"
  > The secretary writes each tie in.
  event tie(stage: text, home: optional member, away: optional member, winner: optional member)
  record line(stage: text, home: optional member, away: optional member, winner: optional member)
  keep lines: list of line = []
  on tie
    add line(stage: stage, home: home, away: away, winner: winner) to lines
  table cup "Cup" for l in lines
    column stage = l.stage
    column home = l.home
    column away = l.away
    column winner = l.winner
"""


@pytest.fixture
def run(capsys, tmp_path):
    return lambda *words: command(capsys, "league", *words, "--league", tmp_path / "league.db")


def cells(table):
    return {row["player"]: [" ".join(cell) for cell in row["cells"]] for row in table["rows"]}


def events_in(ran):
    return {str(each["uid"]): each for each in Calendar.from_ical(ran.out).walk("VEVENT")}


def test_a_knockout_is_drawn_with_its_byes_and_its_third_place(tmp_path, run):
    cup = Tournament.of(tmp_path, "knockout", 5, THIRD_PLACE)
    cup.pair()
    cup.record("match", scores="Duda:2,Edu:6")
    cup.pair()
    cup.record("walkover", absent=["Caio"])
    assert run("bracket").out == (
        "Quarter-final  Semi-final   Final\n\n"
        "Ana ────────┐\n"
        "            ├─ Ana ──────┐\n"
        "(bye) ──────┘            │\n"
        "                      #5 ├─────────┐\n"
        "Duda     2 ─┐            │         │\n"
        "            ├─ Edu ──────┘         │\n"
        "Edu      6 ─┘                      │\n"
        "                                   ├─\n"
        "Bia ────────┐                      │\n"
        "            ├─ Bia ──────┐         │\n"
        "(bye) ──────┘            │         │\n"
        "                         ├─ Bia ───┘\n"
        "Caio ───────┐            │\n"
        "            ├─ Caio w/o ─┘\n"
        "(bye) ──────┘\n\n"
        "Third place\n\n"
        "(loser of #5) ─┐\n"
        "               ├─\n"
        "Caio ──────────┘\n"
    )


@pytest.mark.parametrize(("rules", "count"), [("knockout", 32), ("double-knockout", 6)])
def test_every_tie_is_drawn_within_80_columns(tmp_path, run, rules, count):
    names = [f"Maria Aparecida dos Santos 東京 {n}"[::-1] for n in range(count)]
    cup = Tournament.of(tmp_path, rules, names)
    list(cup.rounds(cup.better_seed))
    ties = run("bracket", "--json").json
    by_number = {tie["tie"]: tie for tie in ties}
    for tie in ties:
        for name, feeder in zip((tie["first"], tie["second"]), tie["fed_by"], strict=True):
            assert feeder is None or by_number[feeder]["winner"] == name
    assert ties[-1]["winner"] == names[0]
    for language in ("en", "pt"):
        drawing = run("bracket", "--lang", language).out
        assert drawing.count("├") == len(ties)
        assert max(map(cell_len, drawing.split("\n"))) <= 80


def test_both_legs_of_a_tie_are_shown(tmp_path, run):
    legs = "amend article 13\n  > There are {legs_in_final} legs.\n  let legs_in_final = 2"
    cup = Tournament.of(tmp_path, "knockout", 2, legs)
    for scores in ("Ana:1,Bia:0", "Bia:3,Ana:1"):
        cup.pair()
        cup.record("match", scores=scores)
    (final,) = run("bracket", "--json").json
    assert (final["scores"], final["winner"]) == (["1 · 1", "0 · 3"], "Bia")


def test_any_table_of_stages_is_a_bracket_in_whatever_order_its_ties_come(tmp_path, run):
    (tmp_path / "cup.rules").write_text(CUP, "utf-8")
    cup = regimento.League.init(tmp_path / "cup.rules", tmp_path / "league.db")
    cup.record("tie", stage="semis", home="Ana", away="Bia")
    cup.record("tie", stage="semis", home="Caio", away="Duda", winner="Duda")
    cup.record("tie", stage="final", home="Duda")
    cup.record("tie", stage="third place")
    assert [tie["fed_by"] for tie in run("bracket", "--json").json][2:] == [[2, 1], [None, None]]


def test_a_world_cup_has_its_groups_and_a_bracket_of_unknowns(tmp_path, run):
    cup = regimento.League.init("tournaments/world-cup", tmp_path / "league.db")
    cup.record("match", group="A", home="Peru", away="Mali", home_goals=1, away_goals=2)
    (group,) = run("cross-table", "--json").json
    assert cells(group) == {"Mali": ["", "2–1"], "Peru": ["1–2", ""]}
    ties = run("bracket", "--json").json
    assert [tie["fed_by"] for tie in ties[8:]] == [
        *([n, n + 1] for n in range(1, 13, 2)),
        [None, None],
        [13, 14],
    ]


def test_a_swiss_of_pairs_has_a_wall_chart(tmp_path, run):
    swiss = Tournament.of(tmp_path, "swiss", [])
    for player, partner in (("Ana", "Bia"), ("Caio", "Duda"), ("Edu", "Fabi")):
        swiss.record("enter", player=player, partner=partner)
    swiss.pair()
    swiss.record("match", scores="Ana+Bia:2,Caio+Duda:6")
    swiss.pair()
    assert cells(run("cross-table", "--json").json[0]) == {
        "Caio + Duda": ["W2", "·3"],
        "Edu + Fabi": ["bye", "·1"],
        "Ana + Bia": ["L1", "bye"],
    }
    assert "V2" in run("cross-table", "--lang", "pt").out
    assert [game["round"] for game in run("fixtures", "bia", "--json").json] == [2]


def test_a_table_of_several_seats_lists_every_rival(tmp_path, run):
    war = Tournament.of(tmp_path, "tables", 3)
    war.pair()
    war.record("match", players=["Ana", "Bia", "Caio"], winners=["Caio"])
    assert cells(run("cross-table", "--json").json[0])["Caio"] == ["W2,3"]
    assert "Ana × Bia × Caio  Caio won" in run("fixtures", "--round", "1").out


def test_groups_leave_the_knockout_out_of_their_cross_tables(tmp_path, run):
    cup = Tournament.of(tmp_path, "groups", 3)
    list(cup.rounds(cup.better_seed))
    (group,) = run("cross-table", "--json").json
    assert cells(group) == {"Ana": ["", "W", "W"], "Bia": ["L", "", "W"], "Caio": ["L", "L", ""]}
    assert [tie["winner"] for tie in run("bracket", "--json").json] == ["Ana"]


def test_a_round_robin_of_two_legs_keeps_home_apart_from_away(tmp_path, run):
    legs = "amend article 12\n  > There are {legs} legs.\n  let legs = 2"
    league = Tournament.of(tmp_path, "round-robin", 2, legs)
    run("pair", "--all")
    league.record("match", scores="Ana:3,Bia:1")
    assert cells(run("cross-table", "--json").json[0]) == {"Ana": ["", "3–1"], "Bia": ["·", ""]}
    before = events_in(run("calendar"))
    run("pair", "--round", "2", "--date", "2099-03-06")
    after = events_in(run("calendar"))
    assert list(before) == list(after) and len(after) == 2
    moved = list(after)[1]
    assert after[moved].start == datetime.date(2099, 3, 6)
    assert after[moved]["sequence"] > before[moved]["sequence"]


def test_a_football_fixture_keeps_its_place_in_a_calendar_when_it_is_played(tmp_path, run):
    odd = "Azul; <b>, END:VEVENT"
    league = regimento.League.init("leagues/football", tmp_path / "league.db")
    league.record("match", home=odd, away="Branco", date="2024-05-04")
    league.record("match", home="Branco", away="Celeste", date="2024-05-11")
    before = events_in(run("calendar"))
    assert [str(each["summary"]) for each in before.values()] == [
        f"{odd} × Branco",
        "Branco × Celeste",
    ]
    league.record("match", home=odd, away="Branco", home_goals=0, away_goals=2, date="2024-05-05")
    run("rename", "Celeste", "Celestial")
    after = events_in(run("calendar"))
    assert list(after) == list(before)
    assert next(iter(after.values())).start == datetime.date(2024, 5, 5)
    assert list(events_in(run("calendar", "Celestial"))) == list(before)[1:]
    assert [game["sides"] for game in run("fixtures", "--json").json] == [
        [["Branco"], ["Celestial"]]
    ]
    assert sorted(cells(run("cross-table", "--json").json[0])["Branco"]) == ["", "2–0", "·"]


def test_a_league_without_fixtures_says_so(tmp_path, run):
    league = regimento.League.init("leagues/simple", tmp_path / "league.db")
    league.record("match", players=["Ana", "Bia"], winners=["Ana"])
    for word in ("fixtures", "cross-table", "bracket", "calendar"):
        ran = run(word)
        assert ran.status == 1 and "no fixtures" in ran.err
