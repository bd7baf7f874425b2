"""Proposals that touch the same thing, and those that are declared rivals."""

from itertools import permutations

import pytest
from running import command

from .clubs import TEN, chess_club, copy_of

DAY = "2024-06-01"


def dues(amount):
    return f"amend article 5\n  let dues = {amount}"


def rivals(*votes, more=""):
    """Dues of 50, 60 and so on, each with its votes for and against."""
    club = chess_club(f'{more}article 5 "Dues"\n  > Dues are {{dues}}.\n  let dues = 30\n')
    club.add(*({"event": "join", "date": "2023-01-01", "player": name} for name in TEN[4:6]))
    for place, (yes, no) in enumerate(votes):
        number = club.move(dues(50 + 10 * place), rival_of=place or None)
        for name, choice in zip(TEN, ["yes"] * yes + ["no"] * no, strict=False):
            club.vote(number, name, choice, date=DAY)
    return club


def statuses(club):
    return [ballot["status"] for ballot in club.ballots()]


def law(capsys):
    return command(capsys, "amend", "text", "--article", 5).out


@pytest.mark.parametrize("order", list(permutations((1, 2, 3))))
def test_the_widest_margin_takes_effect_whatever_the_order_of_closing(order, capsys):
    club = rivals((6, 0), (4, 2), (1, 5))
    for day, number in enumerate(order, 2):
        assert "Dues are 30" in law(capsys)
        club.close(number, date=f"2024-06-0{day}")
    assert statuses(club) == ["passed", "beaten", "rejected"]
    assert [ballot["in_force"] for ballot in club.ballots()] == ["2024-06-04", None, None]
    assert "Dues are 50" in law(capsys)
    assert copy_of(club).ballots() == club.ballots()


@pytest.mark.parametrize(
    ("votes", "more", "expected"),
    [
        ([(3, 0), (4, 2)], "", ["passed", "beaten"]),
        ([(3, 0), (4, 2)], "  let rival_score = votes_for\n", ["beaten", "passed"]),
        ([(4, 2), (4, 2)], "", ["passed", "beaten"]),
        ([(4, 2), (6, 0)], "  let secret_ballot = yes\n", ["beaten", "passed"]),
        ([(2, 4), (3, 3)], "", ["rejected", "rejected"]),
    ],
)
def test_the_text_says_which_is_best(votes, more, expected):
    club = rivals(*votes, more="  let ballot_lasts = 3 days\n" + more)
    assert statuses(club) == expected


def test_withdrawing_the_last_rival_lets_the_other_take_effect(capsys):
    club = rivals((4, 2), (6, 0))
    assert club.close(1, date=DAY)["status"] == "waiting"
    assert club.log()[-1]["text"].endswith("among rivals: waiting")
    ran = command(capsys, "amend", "withdraw", 2, "--date", "2024-06-05")
    assert "It is in force from 2024-06-05" in ran.out
    assert statuses(club) == ["passed", "withdrawn"]


def test_a_winner_that_no_longer_fits_gives_way_to_the_next():
    club = rivals()
    club.move("amend article 3\n  > Losses are noted.")
    club.move(dues(60), rival_of=1)
    club.close(1, date=DAY, yes=6)
    club.enact("repeal article 3")
    club.close(2, date=DAY, yes=1)
    assert statuses(club) == ["void", "passed", "passed"]


def test_no_rival_joins_once_one_has_carried():
    club = rivals((6, 0), (4, 2))
    club.refuses(lambda: club.move(dues(70), rival_of=9), "no proposal 9")
    club.refuses(lambda: club.move(dues(70), "2024-05-01", rival_of=1), "only made on")
    club.close(1, date=DAY)
    for number in (1, 2):
        club.refuses(lambda: club.move(dues(70), rival_of=number), "1 was closed")  # noqa: B023


@pytest.mark.parametrize(
    ("text", "flags", "touched"),
    [
        (dues(60), [], "dues"),
        ("repeal article 5", [], "Art. 5"),
        (dues(60), ["--rival-of", 1], None),
        ("amend article 2\n  let win = 3", [], None),
    ],
)
def test_open_proposals_that_touch_the_same_thing_draw_a_warning(text, flags, touched, capsys):
    club = rivals((0, 0))
    ran = command(capsys, "amend", "propose", club.file(text), "--by", "Ana", *flags, "--json")
    found = [warning for warning in ran.json["warnings"] if "--rival-of 1" in warning]
    assert [f"changes {touched}" in warning for warning in found] == ([True] if touched else [])
    assert ("proposal 2" in command(capsys, "amend", "show", 1).err) == bool(touched)
