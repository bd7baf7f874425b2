"""Entries keep names as they were typed, and a result that is typed twice is noticed."""

import pytest

import regimento


@pytest.fixture
def league(tmp_path):
    return regimento.League.init("leagues/simple", tmp_path / "league.db")


def win(league, winner, date="2024-03-01", loser="Caio"):
    return league.record("match", date=date, players=f"{winner},{loser}", winners=winner)


def wins(league):
    return {row["player"]: row["won"] for row in league.table() if row["won"]}


def test_undoing_a_merge_gives_each_their_own_wins(league):
    win(league, "Ana")
    annas = win(league, "Anna", "2024-03-02")["entry"]
    merge = league.merge("Anna", "Ana")["entry"]
    league.correct(annas, "the wrong day", date="2024-03-03")
    win(league, "anna", "2024-03-04")
    assert wins(league) == {"Ana": 3}
    league.undo(merge, "two people")
    assert wins(league) == {"Ana": 1, "Anna": 2}


def test_a_change_of_name_is_still_taken_back_by_another(league):
    win(league, "Ana")
    league.rename("Ana", "Aninha")
    win(league, "Ana", "2024-03-02")
    win(league, "aninha", "2024-03-03")
    assert wins(league) == {"Aninha": 3}
    league.rename("Aninha", "Ana")
    assert wins(league) == {"Ana": 3}


def test_the_same_result_twice_for_one_day_draws_a_warning(league):
    first = win(league, "Ana")
    assert not first["warnings"]
    assert not win(league, "Ana", "2024-03-02")["warnings"]
    assert not win(league, "Caio", loser="Ana")["warnings"]
    league.alias("Aninha", "Ana")
    twice = league.record("match", date="2024-03-01", players="caio,Aninha", winners="Ana")
    assert f"entry {first['entry']} says the same" in twice["warnings"][0]
    assert wins(league)["Ana"] == 3
    for entry in (first, twice):
        league.undo(entry["entry"], "a slip")
    assert not win(league, "Ana")["warnings"]
