"""Faults that other league software has had, each with the right result."""

import json

import regimento

from .rows import cells

DAY = "2024-09-01"


def match(league, home, away, home_goals, away_goals, date=DAY):
    goals = {"home_goals": home_goals, "away_goals": away_goals}
    return league.record("match", date=date, home=home, away=away, **goals)


def win(league, winner, loser, date=DAY):
    league.record("match", date=date, players=[winner, loser], winners=[winner])


def standings(league, *columns):
    return cells(league.table("standings"), *columns)


def holders(league, title, *columns):
    return cells([row for row in league.table("titles") if row["title"] == title], *columns)


def test_a_blank_score_is_never_a_draw(new_league, tmp_path):
    sheet = tmp_path / "round.csv"
    sheet.write_text(f"date,home,away,home_goals,away_goals\n{DAY},A,B,,\n{DAY},C,D,0,0\n")
    league = new_league("football")
    league.import_file(sheet)
    table = standings(league, "team", "played", "drawn", "points")
    assert table == [("C", 1, 1, 1), ("D", 1, 1, 1), ("A", 0, 0, 0), ("B", 0, 0, 0)]


def test_goal_difference_has_the_right_sign_at_home_and_away(new_league):
    league = new_league("football")
    match(league, "A", "B", 2, 0)
    match(league, "C", "D", 0, 1)
    assert dict(standings(league, "team", "goal_difference")) == {"A": 2, "B": -2, "C": -1, "D": 1}


def test_a_draw_can_be_worth_nothing_and_a_bye_something(new_league):
    league = new_league(
        "simple",
        "amend article 4\n  let win_points = 1\n  let draw_points = 0\n  let bye_points = 1",
    )
    win(league, "A", "B")
    league.record("match", date=DAY, players=["A", "C"], drawn=True)
    league.record("bye", date=DAY, player="A")
    win(league, "A", "D")
    assert standings(league, "player", "points")[0] == ("A", 3)


def test_a_walkover_counts_in_head_to_head(new_league):
    league = new_league("la-liga")
    league.record("walkover", date=DAY, home="A", away="B", absent=["B"])
    match(league, "B", "C", 5, 0)
    assert standings(league, "rank", "team") == [(1, "A"), (2, "B"), (3, "C")]


def test_a_walkover_with_no_score_adds_no_goals(new_league):
    league = new_league("football")
    league.record("walkover", date=DAY, home="A", away="B", absent=["A"])
    table = standings(league, "team", "points", "goals_for", "goals_against")
    assert table == [("B", 3, 0, 0), ("A", 0, 0, 0)]


def test_two_absent_sides_both_lose(new_league):
    league = new_league("football", "amend article 4\n  let walkover_goals = 2")
    league.record("walkover", date=DAY, home="A", away="B", absent=["A", "B"])
    table = standings(league, "played", "lost", "points", "goals_for", "goals_against")
    assert table == [(1, 1, 0, 0, 2)] * 2


def test_a_team_on_negative_points_is_listed(new_league):
    league = new_league("football")
    match(league, "A", "B", 1, 0)
    league.record("deduction", date=DAY, team="B", points=4)
    assert standings(league, "team", "points") == [("A", 3), ("B", -4)]


def test_a_corrected_result_replaces_the_old_one(new_league):
    league = new_league("football")
    entry = match(league, "A", "B", 2, 0)["entry"]
    league.correct(entry, "typed the wrong way round", home_goals=0, away_goals=2)
    assert standings(league, "team", "points", "played") == [("B", 3, 1), ("A", 0, 1)]


def test_a_title_changes_hands_with_the_game_that_wins_it(new_league):
    league, held = new_league("war-club"), []
    for winner in "ABB":
        league.record("match", date=DAY, players=["A", "B", "C"], winner=winner)
        held.append(holders(league, "MVWar", "player"))
    assert held == [[("A",)], [("A",), ("B",)], [("B",)]]


def test_a_title_dates_from_the_day_it_was_won_not_from_the_order_of_entry(new_league):
    veteran = "title Veteran for good = [p in members where results(p, win, all time) >= 3]"
    league = new_league("simple", f'article 6-A "Veterans"\n  {veteran}')
    for day in ("2024-03-20", "2024-03-01", "2024-03-10"):
        win(league, "A", "B", day)
    assert holders(league, "Veteran", "player", "since") == [("A", "2024-03-20")]


def test_someone_with_no_win_is_not_champion_when_the_winner_leaves(new_league):
    league = new_league("war-club")
    for player in "AB":
        league.record("enrol", date=DAY, player=player)
    for _ in range(3):
        league.record("match", date=DAY, players=["A", "B", "C"], winner="A")
    assert holders(league, "MWar", "player") == [("A",)]
    league.record("withdraw", date=DAY, player="A")
    assert holders(league, "MWar", "player") == []


def test_level_players_share_a_rank_and_the_next_is_skipped(new_league):
    league = new_league(
        "simple",
        """
article 5-A "Totals"
  keep total = 0 per member
  on match
    for each s in scores
      for each p in s.side
        add s.points to total(p)
  table totals for p in members
    column player = p
    order by total(p) descending
""",
    )
    league.record("match", date=DAY, scores="C:30, B:50, A:50")
    assert cells(league.table("totals"), "rank", "player") == [(1, "A"), (1, "B"), (3, "C")]


def test_letter_case_makes_no_second_person(new_league):
    league = new_league("simple")
    win(league, "Ana", "Bia")
    win(league, "ANA", "Bia")
    assert standings(league, "player", "points") == [("Ana", 6), ("Bia", 0)]


def test_a_new_value_for_a_win_leaves_earlier_wins_alone(tmp_path, run):
    def amend(words):
        return json.loads(run(f"amend {words} --date 2024-06-01 --json"))

    change = "amend article 4\n  let win_points = {}\n"
    (tmp_path / "two.rules").write_text(
        'ruleset "2"\nextends "leagues/simple"\n' + change.format(2)
    )
    (tmp_path / "three.rules").write_text('amendment "3"\n' + change.format(3))
    league = regimento.League.init("two.rules")
    win(league, "A", "B", "2024-05-31")
    number = amend("propose three.rules --by A")["proposal"]
    for voter in "AB":
        amend(f"vote {number} {voter} yes")
    assert amend(f"close {number}")["passed"]
    win(league, "A", "B", "2024-06-01")
    assert standings(league, "player", "points")[0] == ("A", 5)


def test_a_tie_break_can_favour_the_smaller_number(new_league):
    league = new_league("brasileirao")
    match(league, "Zebu", "Boi", 0, 0)
    league.record("cards", date=DAY, team="Zebu", yellow=1)
    league.record("cards", date=DAY, team="Boi", yellow=3)
    assert standings(league, "rank", "team") == [(1, "Zebu"), (2, "Boi")]
