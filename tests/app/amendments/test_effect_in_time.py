"""An amendment judges what comes after it, and leaves what came before as it was."""

import datetime
import random
from pathlib import Path

import pytest
from running import command

from regimento.core.league.fold import checkpoints

from .clubs import TEN, THREE_POINTS, THREE_RANKED, chess_club, game, match, war_club

BONUS = """article 2-A "Bonus"
  event bonus(player: member)
  keep bonuses = 0 per member
  on bonus
    add 1 to bonuses(player)
  table prizes for m in members where bonuses(m) > 0
    column player = m
    column bonuses = bonuses(m)"""
CHANGES = [
    THREE_POINTS,
    BONUS,
    "repeal article 3",
    "amend article 2\n  on game\n    subtract 1 from points(loser)",
    "amend article 2\n  title Champion each season = worst(m in members by points(m))",
    "amend article 2\n  table standings for m in members\n    column player = m\n"
    "    column points = points(m)\n    order by points",
    "amend article 1\n  let season_starts_in = July",
    "amend article 2\n  on season_end\n    reset points",
]


def test_three_ranked_changes_later_matches_only():
    league = war_club(TEN[:6])
    three = ["Ana", "Bia", "Caio", "Edu", "Fabi"]
    league.add(*(match("2024-02-01", TEN[:6], winner) for winner in TEN[:4]))
    league.add(match("2024-06-01", three, "Ana") | {"excused": ["Duda"]})
    league.ballot(THREE_RANKED, 4)
    league.add(match("2024-06-01", three, "Bia") | {"excused": ["Duda"]})
    assert [row["valid"] for row in league.table("matches")[-2:]] == [False, True]


def test_the_text_is_frozen_when_it_is_proposed(club):
    file = club.file(THREE_POINTS)
    number = club.move(file)
    file.write_text("nonsense", "utf-8")
    club.close(number, date="2024-06-02", yes=1)
    assert club.add(game("2024-06-03", "Ana", "Bia")).table_of("standings", "points")["Ana"] == 3


@pytest.mark.parametrize(("starts", "points"), [("2024-07-01", 1 + 3), ("2024-06-02", 3 + 3)])
def test_it_starts_on_the_day_it_names_or_at_the_close_if_that_is_later(club, starts, points):
    number = club.move(THREE_POINTS, starts=starts)
    result = club.close(number, date="2024-06-10", yes=1)
    assert result["in_force"] == max(starts, "2024-06-10")
    club.add(game("2024-06-30", "Ana", "Bia"), game("2024-07-01", "Ana", "Bia"))
    assert club.table_of("standings", "points")["Ana"] == points


def test_a_proposal_must_fit_an_amendment_that_is_waiting_for_its_day(club):
    club.enact(BONUS, starts="2025-01-01")
    club.refuses(lambda: club.move("article 2-A\n  > Taken."), "Art. 2-A already exists")
    club.refuses(lambda: club.move("repeal article 2-A"), "no Art. 2-A")
    assert club.enact("repeal article 2-A", starts="2025-06-01")["in_force"] == "2025-06-01"


def test_an_inserted_article_brings_its_event_state_and_table(club):
    club.enact(BONUS)
    club.refuses(lambda: club.record("bonus", date="2024-05-01", player="Ana"), "bonus")
    club.record("bonus", date="2024-06-02", player="Ana")
    assert club.table_of("prizes", "bonuses") == {"Ana": 1}
    club.refuses(lambda: club.table("prizes", on="2024-05-31"), "no table")


def test_a_repeal_stops_the_rule_and_loses_no_state(club):
    club.add(game("2024-05-01", "Ana", "Bia"))
    club.enact("repeal article 3")
    club.add(game("2024-06-15", "Ana", "Bia"))
    club.refuses(lambda: club.table("defeats"), "no table")
    assert club.table_of("defeats", "losses", on="2024-05-31") == {"Bia": 1}
    club.enact(
        "replace article 3\n  keep losses = 0 per member\n  table defeats for m in members\n"
        "    column player = m\n    column losses = losses(m)",
        date="2024-07-01",
    )
    assert club.table_of("defeats", "losses")["Bia"] == 1


def test_why_cites_the_version_that_applied(club):
    club.add(game("2024-05-01", "Ana", "Bia"))
    club.enact(THREE_POINTS)
    club.add(game("2024-07-01", "Ana", "Bia"))

    def versions(reason):
        own = {reason["amended"]} if reason["article"] == "2" else set()
        return own.union(*map(versions, reason["reasons"]))

    games = [line["entry"] for line in club.log() if line["body"].get("event") == "game"]
    cited = [versions(club.why(f"entry {number}")[0]) for number in games]
    assert cited == [{None}, {"2024-06-01"}]


@pytest.mark.parametrize("seed", range(12))
def test_no_amendment_changes_any_table_as_of_a_day_before_it(seed):
    chance = random.Random(seed)
    days = [datetime.date(2023, 1, 2) + datetime.timedelta(n) for n in range(1000)]
    club = chess_club()
    club.add(*(game(str(chance.choice(days)), *chance.sample(TEN[:6], 2)) for _ in range(40)))
    names = ["standings", "defeats", "titles"]
    changes = [CHANGES[seed % len(CHANGES)], chance.choice(CHANGES[3:])]
    first = chance.randrange(30, 500)
    for articles, index in zip(changes, (first, first + chance.randrange(60, 400)), strict=True):
        start = index + chance.choice([0, 0, 45])
        moments = [{"on": day} for day in (days[start - 1], *chance.sample(days[:start], 3))]
        moments += [{"season": 2023}] * (days[start].year > 2024)
        before = [club.table(name, **when) for name in names for when in moments]
        club.enact(articles, date=days[index], starts=days[start])
        assert [club.table(name, **when) for name in names for when in moments] == before
        assert club.rules(on=days[start]).sources[-1].text.endswith(articles + "\n")
        names = [name for name in names if name != "defeats" or "repeal" not in articles]


def test_ballots_survive_a_checkpoint(club, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").resolve()))
    monkeypatch.setattr(checkpoints, "STRIDE", 3)
    first, second = club.move(THREE_POINTS), club.move(BONUS)
    club.close(first, date="2024-06-02", yes=1)
    club.vote(second, "Bia", "yes", date="2024-06-02")
    club.add(*(game(f"2024-07-0{day}", "Ana", "Bia") for day in range(1, 7)))
    assert list(Path("cache").rglob("*.fold"))
    assert club.close(second, date="2024-08-01")["votes"] == {"Bia": "yes"}
    assert club.table_of("standings", "points")["Ana"] == 18


def test_why_says_where_to_read_a_wording_that_has_since_changed(club, capsys):
    club.add(game("2024-05-01", "Ana", "Bia"))
    assert "Amended since" not in command(capsys, "league", "why", "game", "1").out
    club.enact(THREE_POINTS)
    club.add(game("2024-07-01", "Ana", "Bia"))
    old = command(capsys, "league", "why", "game", "1").out
    assert "Amended since: Art. 2." in old and "regimento amend text --on 2024-05-31" in old
    assert "Amended since" not in command(capsys, "league", "why", "game", "2").out


def test_an_article_that_quotes_an_amended_figure_has_changed_too():
    club = chess_club(
        'article 5 "Bonus"\n  > A bonus is worth a win, {win}.\n  event bonus(player: member)\n'
        "  on bonus\n    add win to points(player)\n"
    )
    club.enact(THREE_POINTS)
    entry = club.record("bonus", player="Ana", date="2024-07-01")["entry"]
    assert club.why(f"entry {entry}")[0]["amended"] == "2024-06-01"
