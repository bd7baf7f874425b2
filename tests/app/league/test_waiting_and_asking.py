"""Waiting for another program, or for a person, stops nobody else and can be interrupted."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from running import posix

import regimento
from regimento.app.actors import SECRETARY
from regimento.app.league import recording
from regimento.app.league.club import Club
from regimento.cli import league_output

# It says when it first has to wait.
COMMAND = """
import sys, time
from regimento.cli.main import main
sleep = time.sleep
time.sleep = lambda seconds: (print("waiting", file=sys.stderr, flush=True), sleep(seconds))
main()
"""
RECORD = "record join date=2024-02-01 player=Duda"


def waiting(line):
    command = [sys.executable, "-c", COMMAND, "league", *line.split()]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert process.stderr.readline() == "waiting\n"
    return process


def lock(*statements):
    connection = sqlite3.connect("league.db", isolation_level=None)
    for statement in statements:
        connection.execute(statement).fetchall()
    return closing(connection)


@posix
@pytest.mark.parametrize(
    ("line", "statements"),
    [
        (RECORD, ["BEGIN", "SELECT * FROM entries"]),
        (RECORD, ["BEGIN IMMEDIATE"]),
        (RECORD, ["BEGIN EXCLUSIVE"]),
        ("table", ["BEGIN EXCLUSIVE"]),
    ],
)
def test_ctrl_c_ends_a_wait_and_nothing_has_changed(chess, line, statements):
    with lock(*statements):
        process = waiting(line)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, out, "Traceback" in err) == (130, "", False)
    assert len(chess.log()) == 4


def test_a_writer_goes_on_once_the_reader_has_gone(chess):
    with lock("BEGIN", "SELECT * FROM entries"):
        process = waiting(RECORD)
    assert "Recorded as entry 5" in process.communicate(timeout=60)[0]


def test_a_command_that_has_stored_its_entry_says_so_in_spite_of_ctrl_c(chess, run, monkeypatch):
    monkeypatch.setattr(league_output, "warn", lambda _texts: signal.raise_signal(signal.SIGINT))
    stored, previewed = run(RECORD), run("record join player=Eva --preview")
    assert stored.status == 0 and "Recorded as entry 5" in stored.out
    assert previewed.status == 130


def test_others_can_write_while_a_question_waits_and_it_is_asked_once(chess, points):
    asked = []

    def confirm(name, close):
        asked.append(name)
        with lock("BEGIN EXCLUSIVE"):
            pass
        regimento.League().record("join", date="2024-02-01", player="Duda")
        return close[0]

    game = {"event": "game", "date": "2024-02-01", "white": "Caoi", "black": "Bia"}
    outcome = recording.record(
        Club("league.db"), SECRETARY, game | {"winner": "Caoi"}, None, confirm
    )
    assert (asked, outcome.entry) == (["Caoi"], 6)
    assert points() == {"Ana": 0, "Bia": 0, "Caio": 1, "Duda": 0}
