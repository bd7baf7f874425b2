import datetime

import regimento
from regimento.app.actors import SECRETARY
from regimento.app.league.club import Club
from regimento.core.league.rulebook import Amendment
from regimento.core.league.standings.tables import table_of
from regimento.grammar.syntax import Source

CALENDAR = """ruleset "Calendar"
article 1 "Seasons"
  let season_starts_in = {month}
  let season_starts_on = {day}
  event visit(who: member)
  keep visits = 0 per member each season
  keep carried = 0 per member
  keep bonus = 0 per member each season
  on visit
    add 1 to visits(who)
  on season_end
    for each m in members
      set carried(m) to visits(m)
  on season_start
    for each m in members
      add carried(m) + visits(m) to bonus(m)
  table board for m in members
    column season = season
    column visits = visits(m)
    column carried = carried(m)
    column bonus = bonus(m)
"""


def calendar(folder, month, day, *visits):
    (folder / "calendar.rules").write_text(CALENDAR.format(month=month, day=day))
    league = regimento.League.init("calendar.rules")
    for date in visits:
        league.record("visit", date=date, who="Ana")
    return lambda **when: [tuple(row.values())[1:] for row in league.table(**when)]


def titles(league, **when):
    return [tuple(row.values())[:4] for row in league.table("titles", **when)]


def test_a_boundary_runs_the_end_the_resets_and_the_start_in_turn(folder):
    board = calendar(folder, "August", 15, "2020-08-15", "2021-08-14", "2021-08-15")
    assert board(on="2021-08-14") == [(2020, 2, 0, 0)]
    assert board(season=2020) == [(2020, 2, 2, 0)]
    assert board() == [(2021, 1, 2, 2)]
    assert board(on="2023-09-01") == [(2023, 0, 0, 0)]


def test_a_day_that_the_month_lacks_means_its_last(folder):
    board = calendar(folder, "February", 30, "2023-02-27")
    assert [board(on=day)[0][0] for day in ("2023-02-28", "2024-02-28", "2024-02-29")] == [
        2023,
        2023,
        2024,
    ]


def test_tables_outside_the_history_show_no_other_season(folder):
    board = calendar(folder, "January", 1, "2020-05-01")
    assert board(season=2019) == board(on="2020-04-30") == []
    assert board(season=2500) == [(2500, 0, 0, 0)]


def test_each_kind_of_title_and_the_day_it_dates_from(chess, play):
    play("Ana", "Bia", date="2024-02-01")
    play("Ana", "Bia", date="2024-03-01")
    for day in ("2025-02-01", "2025-03-01", "2025-04-01"):
        play("Bia", "Ana", date=day)
    assert titles(chess) == [
        ("Leader", None, "Bia", "2025-03-01"),
        ("Star", None, "Ana", "2024-03-01"),
        ("Star", None, "Bia", "2025-03-01"),
        ("Champion", 2024, "Ana", "2024-02-01"),
        ("Champion", 2025, "Bia", "2025-02-01"),
    ]
    assert [row["provisional"] for row in chess.table("titles")[-2:]] == [False, False]
    as_it_stood = chess.table("titles", on="2025-04-01")
    assert [row["provisional"] for row in as_it_stood[-2:]] == [False, True]
    assert titles(chess, on="2024-02-15") == [
        ("Leader", None, "Ana", "2024-02-01"),
        ("Champion", 2024, "Ana", "2024-02-01"),
    ]
    assert not any(row["provisional"] for row in chess.table("titles", season=2024))


def test_a_title_that_is_won_back_dates_from_its_return(chess, play):
    for day, winner in enumerate(["Ana", "Bia", "Bia", "Ana", "Ana"], 1):
        play(winner, "Caio", date=f"2024-02-0{day}")
    assert titles(chess)[0] == ("Leader", None, "Ana", "2024-02-04")


def test_a_title_that_cannot_be_worked_out_at_first_stops_nothing(folder, run):
    text = CALENDAR.format(month="January", day=1)
    (folder / "own.rules").write_text(
        text + "  title Keen = best(m in members by 1 / (visits(m) - 1))"
    )
    league = regimento.League.init("own.rules")
    league.record("visit", date="2024-01-01", who="Ana")
    assert titles(league) == [] and "division by zero" in run("table titles").err
    league.record("visit", date="2024-01-02", who="Ana")
    assert titles(league) == [("Keen", None, "Ana", "2024-01-02")]


def test_rules_change_at_the_start_of_their_day(chess, play):
    for day in ("2024-05-31", "2024-06-01"):
        play("Ana", "Bia", date=day)
    replay = Club("league.db").replay(SECRETARY)
    fold = replay.after(3)
    amendment = Source("new", 'amendment "More"\namend article 3\n  let win = 3\n')
    fold.box.regulation = fold.box.regulation.amended(
        Amendment(datetime.date(2024, 6, 1), amendment)
    )
    assert table_of(fold.run(replay.history.dated[3:]), "standings").as_json()[0]["points"] == 1 + 3
