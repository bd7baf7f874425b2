"""With no day asked for, a table shows the latest event's, whatever ballots came after."""

import datetime
import re
from pathlib import Path

from running import command

import regimento
from regimento.support.clock import StoppedClock

from .clubs import THREE_POINTS, game, war_club

LOSERS = "article 5\n  table losers for m in members\n    column losses = losses(m)"
RESORTED = "amend article 3\n  table defeats for m in members\n    sort by losses ascending"


def test_a_ballot_in_january_leaves_the_standings_in_sight(club):
    before = club.add(game("2024-12-01", "Bia", "Ana")).table("standings")
    titles = club.table("titles")
    club.move(LOSERS, date="2025-01-10")
    assert club.table("standings") == before
    club.enact(THREE_POINTS, date="2025-01-11")
    assert (club.table(), club.table("titles")) == (before, titles)
    assert "1 against 0" in club.why("Bia above Ana")[0]["text"]
    assert club.table_of("standings", "points", on="2025-01-11")["Bia"] == 0


def test_a_table_that_an_amendment_adds_or_changes_shows_at_once(club):
    club.add(game("2024-12-01", "Bia", "Ana"))
    club.enact(LOSERS, date="2025-01-11")
    assert club.table_of("losers", "losses")["Ana"] == 1
    club.enact(RESORTED, date="2025-01-12")
    assert [row["player"] for row in club.table("defeats")] == ["Bia", "Caio", "Duda", "Ana"]


def test_the_war_club_can_do_without_interrupted_matches(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    club = war_club()
    assert club.ballot("repeal article 14", 4)["passed"]
    assert len(club.table("targets")) == 10


def football(today, *matches):
    regimento.League.init("leagues/premier-league")
    league = regimento.League(
        clock=StoppedClock(datetime.datetime.fromisoformat(today).astimezone())
    )
    for date, *goals in matches:
        score = dict(zip(("home_goals", "away_goals"), goals, strict=False))
        league.record("match", date=date, home="Azul", away="Rubro", **score)
    return league


def test_the_future_never_sets_the_day_and_titles_are_final_once_their_season_is_over():
    league = football("2024-05-01", ("2024-03-01", 2, 0), ("2025-01-10",), ("2024-06-01", 0, 5))
    assert [(row["team"], row["points"]) for row in league.table()] == [("Azul", 3), ("Rubro", 0)]
    assert [(row["player"], row["provisional"]) for row in league.table("titles")] == [
        ("Azul", True)
    ]
    assert "Azul" in league.why("Champion")[0]["text"]
    later = regimento.League()
    assert [row["points"] for row in later.table()] == [3, 3]
    assert [(row["player"], row["provisional"]) for row in later.table("titles")] == [
        ("Rubro", False)
    ]
    assert later.table("titles", on="2024-06-01")[0]["provisional"]


def test_a_fixture_moves_the_day_only_to_bring_someone_into_the_same_season():
    league = football("2024-09-01", ("2024-03-01", 2, 0), (None,))
    assert [row["points"] for row in league.table()] == [3, 0]
    league.record("match", date="2024-04-01", home="Verde", away="Rubro")
    assert [row["points"] for row in league.table()] == [3, 0, 0]


def test_the_preview_of_an_import_shows_that_day_too(capsys):
    regimento.League.init("leagues/football")
    Path("s.csv").write_text(
        "date,home,away,score\n2024-03-01,Azul,Rubro,2-0\n2999-03-01,Rubro,Azul,"
    )
    assert "on 2024-03-01" in command(capsys, "league", "import", "s.csv", "--preview").out


def test_time_moves_only_the_tables_that_it_changes(club):
    club.enact(
        "article 8\n  keep owed = 0 per member\n  on month_start\n    for each m in members\n"
        "      add 1 to owed(m)\n  table dues for m in members\n    column owed = owed(m)",
        date="2024-06-15",
    )
    club.add(game("2024-07-15", "Bia", "Ana"))
    league = regimento.League(clock=StoppedClock(datetime.datetime(2025, 2, 3).astimezone()))
    assert (league.table("dues")[0]["owed"], league.table("standings")[0]["points"]) == (8, 1)


def test_the_site_shows_a_past_season_as_over_and_no_fixture_as_a_result(capsys):
    football("2024-05-01", ("2024-03-01", 2, 0), ("2024-04-01",), ("2999-01-10",))
    assert command(capsys, "league", "publish", "site").status == 0
    home = Path("site/index.html").read_text("utf-8")
    assert "leading so far" not in home and "Champion 2023/24" in home
    assert "Champion 2023/24 since" in command(capsys, "league", "why", "Champion").out
    parts = home.split("Still to be played")
    assert [re.findall(r"entries/(\d+)", part) for part in parts] == [["2"], ["3", "4"]]
    assert 'href="tables/2023.html"' in home and Path("site/results/2998.html").exists()


def test_the_site_and_the_command_agree_after_a_ballot_dated_today(capsys):
    assert command(capsys, "league", "init", "leagues/war-club", "--demo").status == 0
    league = regimento.League()
    league.propose_text('amendment "Three"\namend article 3\n  let min_ranked = 3', "Dandara")
    assert command(capsys, "league", "publish", "site").status == 0
    home = Path("site/index.html").read_text("utf-8")
    season = re.search(r'href="(tables/\d+.html)"', home)[1]
    tables = Path("site", season).read_text("utf-8")
    for name in ("invitations", "annual"):
        section = tables.partition(f'id="{name}"')[2].partition("</table>")[0]
        listed = re.findall(r'href="../players/[^"]+"[^>]*>([^<]+)<', section)
        assert listed == [row["player"] for row in league.table(name)] != []
