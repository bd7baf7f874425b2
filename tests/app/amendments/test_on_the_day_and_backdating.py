"""Voters are told what changes at once, and an amendment can reach back on purpose."""

from pathlib import Path

import pytest
from running import command

import regimento
from regimento.core.league.fold import checkpoints

from .clubs import THREE_POINTS, Club, game, on_day

WINS = """article 5
  keep wins = 0 per member each season
  on game
    add 1 to wins(winner)
  table winners for m in members where wins(m) > 0
    column player = m
    column wins = wins(m)"""
DOUBLED = """amend article 2
  let factor = {}
  table standings for m in members
    column player = m
    column points = factor * points(m)
    order by points descending"""


@pytest.fixture
def played(club):
    return club.add(*(game(f"2024-0{month}-01", "Ana", "Bia") for month in (2, 3, 4)))


def points(club, **when):
    return club.table_of("standings", "points", **when)["Ana"]


def backdate(club, articles, since, date="2024-05-01", closed=None):
    number = club.propose(club.file(articles), "Ana", date=date, applies_from=since)["proposal"]
    return club.close(number, date=closed or date, yes=3)


def test_impact_says_first_what_changes_on_the_day(played, capsys):
    later = played.impact(played.file(THREE_POINTS))
    assert (later["changed"], later["changes_at_once"]) == (True, False)
    played.enact(DOUBLED.format(1), date="2024-04-02")
    doubling = played.file("amend article 2\n  let factor = 2")
    (move,) = played.impact(doubling)["on_the_day"]["moved"]
    assert (move["who"], move["cells"]) == ("Ana", {"points": ["3", "6"]})
    out = command(capsys, "amend", "impact", doubling).out
    assert out.index("changes at once") < out.index("3 → 6") < out.index("Had it always held")
    assert "never changes" not in out
    played.enact(doubling, date="2024-04-03")
    assert points(played) == 6 and played.impact(2)["changes_at_once"]


def test_a_backdated_amendment_counts_the_events_since_its_day_again(played, capsys):
    file = played.file(THREE_POINTS)
    assert played.impact(file, applies_from="2024-03-01")["changes_at_once"]
    line = f"amend propose {file} --by Ana --date 2024-05-01 --applies-from 2024-03-01"
    assert "backdated" in command(capsys, *line.split()).out
    assert "backdated" in command(capsys, "amend", "show", 1).out
    assert points(played) == 3
    assert played.close(1, date="2024-05-10", yes=3)["applies_from"] == "2024-03-01"
    assert (points(played), points(played, season=2024), points(played, on="2024-05-10")) == (
        7,
    ) * 3
    assert [points(played, on=day) for day in ("2024-03-01", "2024-05-09")] == [2, 3]
    assert "2024-03-01" in str(played.why("Ana points"))
    assert played.impact(1)["on_the_day"]["moved"][0]["cells"] == {"points": ["3", "7"]}
    assert command(capsys, "league", "publish", "site").status == 0
    assert "backdated" in Path("site/ballots/1.html").read_text("utf-8")
    assert ">7<" in Path("site/index.html").read_text("utf-8")


def test_a_new_table_is_filled_from_the_past_and_follows_corrections(played, capsys, monkeypatch):
    monkeypatch.setattr(checkpoints, "STRIDE", 2)
    backdate(played, WINS, "2024-01-01")
    assert played.table_of("winners", "wins") == {"Ana": 3}
    played.record("game", date="2024-02-15", winner="Bia", loser="Caio")
    played.record("game", date="2024-06-01", winner="Bia", loser="Caio")
    assert command(capsys, "league", "export", "-o", "all.jsonl").status == 0
    copy = Club.init("league.db", "copy.db")
    copy.import_file("all.jsonl")
    for league in (played, Club(), copy):
        assert league.table_of("winners", "wins") == {"Ana": 3, "Bia": 2}
    assert command(capsys, "league", "verify").status == 0


def test_closed_in_the_next_season_it_changes_that_season_and_its_title_alike(played):
    played.add(game("2024-11-01", "Bia", "Ana"), game("2024-11-02", "Bia", "Ana"))
    backdate(played, THREE_POINTS, "2024-11-01", "2024-12-20", closed="2025-01-05")
    assert played.table(season=2024)[0]["player"] == played.table()[0]["player"] == "Bia"
    assert [row["player"] for row in played.table("titles")] == ["Bia"]
    assert played.table(on="2024-12-31")[0]["player"] == "Ana"


def test_it_reaches_past_another_amendment_only_if_they_do_not_meet(played):
    played.enact("amend article 2\n  let win = 2", date="2024-03-15")
    with pytest.raises(regimento.RegimentoError, match="only to 2024-03-15"):
        backdate(played, THREE_POINTS, "2024-01-01")
    backdate(played, WINS, "2024-01-01")
    assert (points(played), played.table_of("winners", "wins")) == (4, {"Ana": 3})
    played.propose(played.file(THREE_POINTS), "Ana", date="2024-06-01", applies_from="2024-03-20")
    played.enact("amend article 2\n  let win = 5", date="2024-06-02")
    closed = played.close(3, date="2024-06-03", yes=3)
    assert closed["applies_from"] == "2024-06-02" and "only from" in " ".join(closed["warnings"])
    played.record("game", date="2024-07-01", winner="Ana", loser="Bia")
    assert points(played) == 4 + 3


@pytest.mark.parametrize(
    ("articles", "since", "complaint"),
    [
        (THREE_POINTS, "2023-12-31", "season in which it is proposed"),
        (THREE_POINTS, "2024-05-02", "season in which it is proposed"),
        ("article 9\n  forbid game when losses(loser) > 1", "2024-01-01", r"entry \d+ impossible"),
    ],
)
def test_what_cannot_be_backdated_is_refused_before_the_vote(played, articles, since, complaint):
    with pytest.raises(regimento.RegimentoError, match=complaint):
        played.propose(played.file(articles), "Ana", date="2024-05-01", applies_from=since)
    assert played.ballots() == []


def test_a_late_result_is_reported_with_the_points_that_its_season_now_gives(club):
    club.add(game("2024-03-01", "Ana", "Bia"))
    number = club.move("amend article 2\n  let win = 3", "2024-12-20", applies_from="2024-01-01")
    club.close(number, date="2025-01-10", yes=4)
    moved = club.record("game", date="2024-04-01", winner="Ana", loser="Bia")["moved"]
    assert [each["cells"] for each in moved if each["season"] == 2024] == [{"points": ["3", "6"]}]
    assert club.table_of("standings", "points", season=2024)["Ana"] == 6


def test_undoing_a_closing_of_next_year_moves_nobody(club):
    club = on_day("2024-06-01").add(game("2024-03-01", "Ana", "Bia"))
    club.close(club.move("amend article 2\n  let win = 3"), date="2025-06-01", yes=4)
    mistake = club.log()[-1]["entry"]
    club.refuses(lambda: club.vote(1, "Ana", "no"), f"entry {mistake} can be undone")
    assert club.undo(mistake, "the wrong year")["moved"] == []
