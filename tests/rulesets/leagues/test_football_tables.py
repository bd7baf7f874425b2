"""Real seasons give their published tables, and each league breaks ties in its own way."""

import csv

import pytest

from .rows import assert_same_table, cells


def published(path):
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [{k: v if k == "team" else int(v) for k, v in row.items()} for row in rows]


def matches(*results, date="2024-09-01"):
    """Each result is written as in "A 2-0 B"."""
    events = []
    for result in results:
        home, score, away = result.split()
        goals = dict(zip(("home_goals", "away_goals"), map(int, score.split("-")), strict=True))
        events.append({"event": "match", "date": date, "home": home, "away": away, **goals})
    return events


@pytest.mark.parametrize(
    ("rules", "season"),
    [("brasileirao", "2013"), ("premier-league", "2023-24"), ("la-liga", "2022-23")],
)
def test_a_real_season(new_league, reference_data, rules, season):
    league = new_league(rules)
    league.import_file(reference_data / "football" / f"{rules}-{season}.csv")
    expected = published(reference_data / "football" / f"{rules}-{season}.table.csv")
    assert_same_table(league.table("standings"), expected)
    champion = ("Champion", int(season[:4]), expected[0]["team"])
    assert cells(league.table("titles"), "title", "season", "player") == [champion]


def test_a_raw_results_file_needs_only_a_column_mapping(new_league, reference_data):
    league, folder = new_league("premier-league"), reference_data / "football"
    columns = {"HomeTeam": "home", "AwayTeam": "away", "FTHG": "home_goals", "FTAG": "away_goals"}
    league.import_file(folder / "premier-league-2023-24.raw.csv", columns=columns)
    league.record("deduction", date="2024-05-19", team="Everton", points=8)
    league.record("deduction", date="2024-05-19", team="Nott'm Forest", points=4)
    expected = published(folder / "premier-league-2023-24.table.csv")
    assert_same_table(league.table("standings"), expected)


@pytest.mark.parametrize(
    ("rules", "order"),
    [("la-liga", "ABC"), ("brasileirao", "BCA"), ("premier-league", "CAB"), ("football", "CAB")],
)
def test_one_set_of_results_is_ranked_differently_by_each_league(new_league, rules, order):
    # All have 6 points. A leads head-to-head, B on wins and C on goal difference.
    results = matches("A 1-0 B", "A 0-0 C", "A 0-0 X", "A 0-0 Y", "B 1-0 C", "B 1-0 X", "Y 1-0 B")
    results += matches("C 9-0 X", "C 0-0 X", "C 0-0 Y")
    table = new_league(rules, events=results).table("standings")
    assert cells(table[:3], "team", "points") == [(team, 6) for team in order]


def test_la_liga_starts_again_among_those_who_stay_level(new_league):
    # All have 7 points. Among the three, A and B have 7 and C has 3. A leads B on the goals of all
    # three, but only their own two matches now count, and B leads on those.
    results = matches("A 1-0 B", "B 2-0 A", "A 5-0 C", "C 0-0 A", "B 1-0 C", "C 0-0 B")
    results += matches("C 1-0 X", "C 0-0 X", "C 0-0 Y", "X 9-0 B", "X 1-0 A")
    table = new_league("la-liga", events=results).table("standings")
    assert cells(table[1:4], "team", "points") == [("B", 7), ("A", 7), ("C", 7)]


def test_la_liga_starts_again_after_overall_goal_difference_too(new_league):
    # The three beat one another in a ring, and goal difference lifts only C. B has scored more.
    results = matches("A 1-0 B", "B 1-0 C", "C 1-0 A", "A 1-0 X", "B 5-4 X", "C 9-0 X")
    table = new_league("la-liga", events=results).table("standings")
    assert [row["team"] for row in table] == ["C", "A", "B", "X"]


def test_brasileirao_uses_head_to_head_for_two_teams_but_not_for_three(new_league):
    two = matches("B 1-0 A", "A 1-0 X", "Y 1-0 B", "Y 1-0 X")
    table = new_league("brasileirao", events=two).table("standings")
    assert cells(table, "rank", "team") == [(1, "Y"), (2, "B"), (3, "A"), (4, "X")]
    three = [*two, *matches("C 1-0 X", "Y 1-0 C")]
    table = new_league("brasileirao", events=three).table("standings")
    assert cells(table[1:4], "rank", "team") == [(2, "A"), (2, "B"), (2, "C")]


@pytest.mark.parametrize(
    ("rules", "last_day", "first_day"),
    [
        ("brasileirao", "2023-12-31", "2024-01-01"),
        ("premier-league", "2024-07-31", "2024-08-01"),
        ("la-liga", "2024-07-31", "2024-08-01"),
    ],
)
def test_when_a_season_starts(new_league, rules, last_day, first_day):
    results = matches("A 1-0 B", date=last_day) + matches("C 1-0 A", date=first_day)
    league = new_league(rules, events=results)
    assert cells(league.table("standings", season=2023), "team", "points") == [("A", 3), ("B", 0)]
    assert cells(league.table("standings"), "team", "points") == [("C", 3), ("A", 0)]


def test_why_does_not_set_a_team_against_itself(new_league):
    said = str(new_league("la-liga", events=matches("A 1-0 B", "B 5-0 C")).why("A rank"))
    assert "3 points from B" in said and "points from A" not in said
