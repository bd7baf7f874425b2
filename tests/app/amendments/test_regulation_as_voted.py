"""The consolidated regulation, and the rules of the league's game, on any day."""

import json
from pathlib import Path

import pytest
from running import command

import regimento

from .clubs import THREE_POINTS, Club, chess_club, war_club

GAME = 'article 5 "Game"\n  > We play {game}.\n  let game = "GAME"\n'
FIVE_TILES = "amend article 3\n  let hand_size = 5"


def text(capsys, *options):
    status, out, _err = command(capsys, "amend", "text", *options)
    assert status == 0
    return " ".join(out.split())


def tiles(league, **when):
    match = regimento.Match(league.rules(game=True, **when), ["Ana", "Bia"], seed=1)
    return match.view()["hand_sizes"]["Ana"]


def test_each_change_says_by_which_amendment_when_and_by_what_vote(club, capsys):
    club.ballot(THREE_POINTS, 2, 1, 1)
    club.ballot("repeal article 3", 1, 2)
    club.enact('repeal article 3\narticle 2-A "Tea"\n  > Tea is free.', starts="2025-01-01")
    assert "A win is worth 1. Art. 3 – Losses Losses" in text(capsys, "--on", "2024-05-31")
    assert (
        "A win is worth 3. (Amended by amendment 1, “A change”, passed on 2024-06-01 with 2 for, "
        "1 against, 1 abstaining) Art. 3 – Losses Losses"
    ) in text(capsys, "--on", "2024-12-31")
    note = "amendment 3, “A change”, passed on 2024-06-01 with 1 for, 0 against, 0 abstaining, in force from 2025-01-01"  # noqa: E501
    assert (
        f"## Art. 2-A – Tea Tea is free. *(Added by {note})* "
        f"## Art. 3 – Losses *(Repealed by {note})* ## Art. 4"
    ) in text(capsys, "--markdown")
    assert json.loads(text(capsys, "--json"))["amendments"] == [1, 3]


@pytest.mark.parametrize(
    ("opening", "flag"),
    [('extends "dominoes/gatono"\n', False), ("", True)],
    ids=["extends", "flag"],
)
def test_the_game_is_amended_by_the_same_ballot(capsys, opening, flag):
    club = chess_club(GAME.replace("GAME", "dominoes/gatono"))
    assert not club.ballot(opening + FIVE_TILES, 1, 2, game=flag)["passed"]
    assert tiles(club) == 7
    assert club.enact(opening + FIVE_TILES, starts="2024-07-01", game=flag)["game"]
    assert (tiles(club, on="2024-06-30"), tiles(club, on="2024-07-01")) == (7, 5)
    assert "takes 5 tiles" in text(capsys, "--game", "--article", "3")
    assert "amendment" not in text(capsys, "--article", "3")
    command(capsys, "match", "new", "m.match", "league.db", "--players", "Ana,Bia")
    assert regimento.Match.load("m.match").view()["hand_sizes"] == {"Ana": 5, "Bia": 5}


def test_the_league_keeps_its_own_copy_of_the_game():
    house = Path("house.rules")
    house.write_text(f'ruleset "House"\nextends "dominoes/gatono"\n{FIVE_TILES}\n', "utf-8")
    club = chess_club(GAME.replace("GAME", "house.rules"))
    house.unlink()
    assert tiles(club) == 5
    club.enact('extends "house"\n' + FIVE_TILES.replace("5", "6"))
    copy = Club.init("league.db", "copy.db").add(*club.export())
    assert (tiles(copy, on="2024-01-01"), tiles(copy)) == (5, 6)


def test_a_vote_can_name_the_game(club):
    club.refuses(lambda: club.rules(game=True), "names no game")
    club.refuses(lambda: club.move(FIVE_TILES, game=True), "names no game")
    club.refuses(lambda: club.move(GAME.replace("GAME", "dominoes/gatonno")), "dominoes/gatono")
    club.refuses(lambda: club.move(GAME.replace("GAME", "leagues/simple")), "not a game")
    Path("house.rules").write_text(f'ruleset "H"\nextends "dominoes/draw"\n{FIVE_TILES}\n', "utf-8")
    number = club.move(GAME.replace("GAME", "house.rules"))
    Path("house.rules").unlink()
    club.close(number, date="2024-06-02", yes=1)
    assert tiles(club) == 5


def test_amendments_to_the_game_are_checked_when_made_and_when_closed():
    club = chess_club(GAME.replace("GAME", "dominoes/gatono"))
    club.refuses(lambda: club.move(FIVE_TILES.replace("5", "50"), game=True), "no match can begin")
    first, second = (club.move("article 40\n  > Words.", game=True) for _ in range(2))
    club.close(first, yes=1)
    club.refuses(lambda: club.close(second, yes=1), "no longer fits", "Art. 40 already exists")


def test_the_impact_on_the_game_is_simulated(capsys):
    club = chess_club(GAME.replace("GAME", "dominoes/gatono"))
    assert not club.impact(club.file("article 40\n  > Words."), game=True, games=2)["changed"]
    number = club.move(FIVE_TILES, game=True)
    impact = club.impact(number, games=2)
    assert (impact["changed"], impact["comparison"]["games"]) == (True, 2)
    out = command(capsys, "amend", "impact", number, "--games", 2, "--players", "random,random")[1]
    assert "let hand_size = 5" in out
    assert "Moves a match" in out


def test_the_war_club_holds_and_amends_its_house_rules():
    league = war_club()
    quiet = 'extends "war/club"\narticle 40 "Quiet"\n  > No singing.'
    assert league.ballot(quiet, 4)["game"] == "war/club"
    assert league.rules(game=True).regulation.articles[-1].citation == "40"
    assert league.rules().regulation.articles[-1].citation == "21"
