"""`secret_ballot`: who voted and, after the close, the totals. Nothing else."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from running import command

from regimento.core.league.store.journal import Batch
from regimento.support.clock import SystemClock

from .clubs import EXAMPLES, THREE_POINTS, Club, cast, chess_club, copy_of, kinds, on_day

SECRET = "  let secret_ballot = yes\n"
PRIVATE = Path("league.db.private")
SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def club():
    club = chess_club(SECRET)
    cast(club, club.move(THREE_POINTS), "2024-06-02", Ana="yes", Bia="yes", Caio="no")
    return club


def totals(ballot):
    return ballot["yes"], ballot["no"], ballot["abstain"]


def kept():
    with closing(sqlite3.connect(PRIVATE)) as connection:
        return connection.execute("SELECT count(*) FROM secret_votes").fetchone()[0]


def all_that_shows(capsys, monkeypatch, folder, amendment, election):
    """Every output and every file of one story, told with those choices."""
    Path("club").mkdir()
    monkeypatch.chdir("club")
    shutil.copy(EXAMPLES / "secret-ballots.rules", ".")
    Path("two.rules").write_text('amendment "Two"\namend article 4\n  let win_points = 2\n')
    Path("votes.csv").write_text("name,vote\n" + "".join(f"{n},{v}\n" for n, v in election))
    seen = []

    def run(day, *lines):
        now = datetime.fromisoformat(f"{day}T12:00+00:00")
        monkeypatch.setattr(SystemClock, "now", lambda _self: now)
        seen.extend((line, command(capsys, *line.split())) for line in lines)

    def look(day):
        both = ("league log", "amend list", "amend show 1", "amend show 2", "league verify")
        run(day, *both, *(f"{line} --json" for line in both), "league export", "amend text")
        run(day, "league why Ana", "league why entry 5", "amend impact 1", "league publish site")
        files = sorted(path for path in Path().rglob("*") if path.is_file())
        private = ("votes.csv", PRIVATE.name)
        seen.extend((path, path.read_bytes()) for path in files if path.name not in private)

    run("2024-06-01", "league init secret-ballots.rules")
    run("2024-06-01", "league record match players=Ana,Bia,Caio,Duda winners=Ana")
    run("2024-06-01", "amend propose two.rules --by Ana", "amend elect Chair Ana Bia")
    for name, choice in amendment:
        run("2024-06-02", f"amend vote 1 {name} {choice}", f"amend vote 1 {name} {choice} --json")
    run("2024-06-02", "amend votes 2 votes.csv", "amend close 1 --preview", "amend close 1 --no 9")
    look("2024-06-15")
    run("2024-06-16", "amend show 1", "league export")
    run("2024-06-16", "league record match players=Ana,Bia winners=Ana")
    look("2024-06-16")
    monkeypatch.chdir("..")
    Path("club").rename(folder)
    return seen


def test_two_ballots_that_differ_only_in_who_chose_what_look_the_same(capsys, monkeypatch):
    names = ("Ana", "Bia", "Caio", "Ana")
    one = all_that_shows(
        capsys,
        monkeypatch,
        "one",
        zip(names, ("no", "yes", "no", "yes"), strict=True),
        [("Ana", "Ana"), ("Bia", "Ana"), ("Caio", "Bia")],
    )
    other = all_that_shows(
        capsys,
        monkeypatch,
        "other",
        zip(names, ("abstain", "yes", "yes", "no"), strict=True),
        [("Bia", "Ana"), ("Caio", "Ana"), ("Ana", "Bia")],
    )
    assert [what for (what, a), (_what, b) in zip(one, other, strict=True) if a != b] == []
    last = dict(one)
    assert [what for what, ran in one if getattr(ran, "status", 0)] == [
        "amend close 1 --preview",
        "amend close 1 --no 9",
    ]
    assert "2 for, 1 against" in last["amend show 1"].out
    assert "Voted: Ana, Bia, Caio" in last["amend show 1"].out
    assert b"Ana has won" in last[Path("site/ballots/2.html")]


def test_totals_come_only_with_the_close_and_the_choices_are_then_erased(club):
    (ballot,) = club.ballots()
    assert (totals(ballot), ballot["needed"], ballot["votes"]) == ((None,) * 3, None, {})
    assert (ballot["voted"], ballot["yet_to_vote"]) == (["Ana", "Bia", "Caio"], ["Duda"])
    assert os.name != "posix" or PRIVATE.stat().st_mode & 0o777 == 0o600
    closed = club.close(1, date="2024-06-03", abstain=1)
    assert (closed["passed"], totals(closed), closed["votes"]) == (True, (2, 1, 1), {})
    assert b"yes" not in PRIVATE.read_bytes()


def test_a_withdrawn_ballot_never_shows_its_totals(club):
    assert totals(club.withdraw(1, date="2024-06-03")) == (None,) * 3
    assert kept() == 0


def test_a_vote_can_be_changed_or_undone_and_stops_counting_off_the_roll(club):
    cast(club, 1, "2024-06-03", Bia="abstain", Caio="yes")
    club.undo(len(club.log()), "mistyped")
    club.record("leave", date="2024-05-01", player="Ana")
    assert totals(club.close(1, date="2024-06-04")) == (0, 1, 1)
    club.refuses(lambda: club.record("leave", date="2024-05-01", player="Bia"), "secret votes")


def test_a_closed_ballot_is_exported_whole_and_its_totals_are_checked(club):
    club.close(1, date="2024-06-03")
    twin = copy_of(club)
    assert (twin.ballots(), twin.export()) == (club.ballots(), club.export())
    for place, forged in enumerate(({"yes": 3}, {"passed": False})):
        *lines, last = club.export()
        other = Club.init("league.db", f"forged-{place}.db")
        other.refuses(lambda: other.add(*lines, last | forged), f":{len(lines) + 1}:")  # noqa: B023


@pytest.mark.parametrize("fate", ["exported", "lost", "damaged"])
def test_without_the_choices_those_who_voted_must_vote_again(club, fate):
    if fate == "exported":
        club = copy_of(club)
    elif fate == "lost":
        PRIVATE.unlink()
    else:
        PRIVATE.write_bytes(b"not a database")
        club.refuses(lambda: club.vote(1, "Ana", "no", date="2024-06-03"), PRIVATE.name)
        assert club.ballots()[0]["voted"] == ["Ana", "Bia", "Caio"]
        PRIVATE.unlink()
    cast(club, 1, "2024-06-03", Ana="no")
    club.refuses(lambda: club.close(1, date="2024-06-04"), "Bia, Caio", "vote again")
    cast(club, 1, "2024-06-03", Bia="no", Caio="no")
    assert totals(club.close(1, date="2024-06-04")) == (0, 3, 0)


def test_a_deadline_waits_for_lost_choices_and_blocks_nothing(capsys):
    club = chess_club(SECRET + "  let ballot_lasts = 2 days\n")
    club.vote(club.move(THREE_POINTS), "Ana", "yes", date="2024-06-02")
    assert copy_of(club).ballots() == club.ballots()
    PRIVATE.rename("elsewhere")
    club.record("game", date="2024-07-01", winner="Ana", loser="Bia")
    assert "closing" not in kinds(club)
    assert "cannot be counted" in command(capsys, "amend", "show", 1).err
    Path("elsewhere").rename(PRIVATE)
    assert club.ballots()[0]["status"] == "passed"


def test_a_crash_between_the_two_writes_leaves_the_earlier_vote_standing(club, monkeypatch):
    def crash(*_arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Batch, "_store", crash)
        club.vote(1, "Ana", "no", date="2024-06-03")
    assert kept() == 4
    assert totals(club.close(1, date="2024-06-04")) == (2, 1, 0)
    assert kept() == 0


def test_the_choices_outlive_a_closing_that_can_still_be_undone(club):
    today = on_day("2024-06-03")
    today.close(1, date="2025-06-03")
    today.undo(len(club.log()), "wrong year")
    assert totals(today.close(1)) == (2, 1, 0)


def test_an_imported_vote_loses_its_choice_on_the_way_in(club):
    vote = {"event": "@vote", "date": "2024-06-02", "proposal": 1, "by": "Duda", "choice": "no"}
    club.refuses(lambda: club.add(vote | {"nominee": "Ana"}), ":1: a vote is yes, no or abstain")
    club.add(vote)
    assert "choice" not in club.log()[-1]["body"]
    assert totals(club.close(1, date="2024-06-03")) == (2, 2, 0)


def test_a_rule_that_reads_names_is_applied_and_its_grounds_name_nobody(capsys):
    club = chess_club(SECRET)
    club.enact('amend article 4\n  let passes = any(m in supporters: name(m) == "Bia")')
    cast(club, club.move(THREE_POINTS), "2024-06-01", Ana="no", Bia="yes", Caio="no")
    ran = command(capsys, "amend", "close", 2, "--date", "2024-06-02")
    assert "passed" in ran.out
    assert "Bia" not in ran.out
    assert copy_of(club).ballots() == club.ballots()


def test_the_first_format_of_the_private_file_is_read():
    shutil.copy(SAMPLES / "secret-1.league", "league.db")
    shutil.copy(SAMPLES / "secret-1.league.private", PRIVATE)
    assert totals(Club().close(1, date="2024-06-03")) == (2, 1, 0)
    assert Club().close(2, date="2024-06-03")["counts"] == {"Bia": 1, "Ana": 0}


def test_the_totals_of_a_closing_that_was_undone_leave_the_log(club):
    club = on_day("2024-06-03")
    club.close(1, date="2025-06-03")
    mistake = club.log()[-1]["entry"]
    club.undo(mistake, "the wrong year")
    club.vote(1, "Duda", "no")
    assert totals(club.close(1)) == (2, 2, 0)
    line = club.log()[mistake - 1]
    assert line["text"] == "closing of ballot 1: secret"
    assert line["body"] == {"date": "2025-06-03", "proposal": 1}


def test_votes_are_kept_on_a_network_share(monkeypatch):
    """There a path's address has a host, which SQLite refuses."""
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://nas{path.as_posix()}")
    club = chess_club(SECRET)
    cast(club, club.move(THREE_POINTS), "2024-06-02", Ana="yes", Bia="no")
    assert kept() == 2
