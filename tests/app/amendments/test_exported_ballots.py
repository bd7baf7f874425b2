"""An export carries every ballot, and an import trusts none of it."""

import shutil
from pathlib import Path

import pytest
from running import command

from .clubs import THREE_POINTS, Club, game

SAMPLES = Path(__file__).parent / "samples"
VISITS = "article 5\n  event visit(player: member)\n  on visit\n    add 10 to points(player)"


def hold_ballots(club):
    club.ballot(THREE_POINTS, 2, 1, 1)
    club.close(club.move(VISITS, starts="2024-07-01"), date="2024-06-02", yes=2, no=1)
    club.withdraw(club.move("repeal article 3"), date="2024-06-03")
    club.vote(club.move("repeal article 3"), "Bia", "no", date="2024-06-04")
    club.record("visit", date="2024-07-01", player="Ana")
    return club.add(game("2024-07-02", "Ana", "Bia"))


def test_a_new_league_takes_up_where_the_export_left_off(club, capsys):
    hold_ballots(club)
    command(capsys, "league", "rename", "Bia", "Beatriz")
    command(capsys, "league", "export", "-o", "all.jsonl")
    copy = Club.init("chess.rules", "copy.db")
    copy.import_file("all.jsonl")
    assert copy.ballots() == club.ballots()
    assert copy.ballots()[3]["votes"] == {"Beatriz": "no"}
    assert copy.table_of("standings", "points")["Ana"] == 13
    assert copy.export() == club.export()
    assert copy.import_file("all.jsonl")["added"] == club.import_file("all.jsonl")["added"] == 0
    assert copy.move(THREE_POINTS) == 5


@pytest.mark.parametrize(
    ("kind", "change", "word"),
    [
        ("@closing", {"passed": False}, "would be passed"),
        ("@closing", {"yes": 3}, "closed as passed (3 for"),
        ("@closing", {"hands": {"yes": "many"}}, '"hands"'),
        ("@vote", {"by": "Zeca"}, "Zeca"),
        ("@vote", {"choice": "maybe"}, '"choice"'),
        ("@vote", {"proposal": 9}, "no proposal 9"),
        ("@vote", {"weight": 2}, '"weight"'),
        ("@proposal", {"text": "nonsense here"}, ":1:"),
        ("@proposal", {"text": 'amendment "A"\nrepeal article 9'}, "no Art. 9"),
        ("@proposal", {"starts": "soon"}, '"starts"'),
        ("@proposal", {"game": "war/club"}, "no text of war/club"),
        ("@proposal", {"proposal": 2}, "already a proposal 2"),
    ],
)
def test_an_export_that_was_tampered_with(club, kind, change, word):
    lines = hold_ballots(club).export()
    next(line for line in lines if line["event"] == kind).update(change)
    copy = Club.init("chess.rules", "copy.db")
    copy.refuses(lambda: copy.add(*lines), word)


def test_the_first_format_of_ballots_still_reads(club):
    shutil.copy(SAMPLES / "ballots-1.jsonl", "old.jsonl")
    club.import_file("old.jsonl")
    assert [each["status"] for each in club.ballots()] == ["passed", "passed", "withdrawn", "open"]
    assert club.table_of("standings", "points")["Ana"] == 13


@pytest.mark.parametrize(
    ("kind", "change", "word"),
    [
        ("@vote", {"by": "Zeca"}, "not in the electorate"),
        ("@proposal", {"by": "Zeca"}, "may not propose"),
        ("@proposal", {"text": 'amendment "A"\nrepeal article 9'}, "no Art. 9"),
    ],
)
def test_an_open_ballot_imports_nothing_that_the_commands_refuse(club, kind, change, word):
    club.add(game("2024-01-01", "Ana", "Zeca"))
    club.vote(club.move(THREE_POINTS), "Bia", "yes", date="2024-06-01")
    lines = club.export()
    next(line for line in lines if line["event"] == kind).update(change)
    copy = Club.init("chess.rules", "copy.db")
    copy.refuses(lambda: copy.add(*lines), word)


def test_entries_that_lapsed_after_they_were_made_still_travel(club):
    club.vote(club.move(THREE_POINTS), "Ana", "yes", date="2024-06-01")
    club.record("leave", date="2024-05-01", player="Ana")
    lines = club.export()
    assert [line["event"] for line in lines if line.get("lapsed")] == ["@proposal", "@vote"]
    copy = Club.init("chess.rules", "copy.db").add(*lines).add(*lines)
    assert (copy.ballots(), copy.export()) == (club.ballots(), lines)
