"""Writers that race, and writers that are killed, as real processes."""

import json
import signal
import subprocess
import sys
import time

import pytest
from running import posix

from regimento.app.actors import SECRETARY
from regimento.app.league.club import Club
from regimento.app.league.reading import verify

RECORDER = """
import sys, regimento
league = regimento.League()
print("ready", flush=True)
sys.stdin.readline()
for name in sys.argv[1:]:
    try:
        print(league.record("join", date="2024-02-01", player=name)["entry"], flush=True)
    except regimento.Refused:
        pass
"""
COMMAND = [sys.executable, "-c", "from regimento.cli.main import main; main()", "league"]


@pytest.fixture
def tmp_path(disk_path):
    return disk_path


def recorders(count, names):
    command = [sys.executable, "-c", RECORDER, *names]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    started = [subprocess.Popen(command, **pipes) for _ in range(count)]
    for process in started:
        assert process.stdout.readline() == "ready\n"
    for process in started:
        print(file=process.stdin, flush=True)
    return started


def write_games(path, count, note="x" * 1000):
    game = {"event": "game", "date": "2024-02-01", "white": "Ana", "black": "Bia", "winner": "Ana"}
    path.write_text((json.dumps(game | {"note": note}) + "\n") * count)


def test_racing_writers_are_each_judged_on_all_that_came_before(chess):
    names = [f"Player {n}" for n in range(25)]
    entries = [int(n) for process in recorders(3, names) for n in process.communicate()[0].split()]
    assert sorted(entries) == list(range(5, 30))  # each name joined once, and only once
    assert verify(Club("league.db"), SECRETARY).entries == 29


def test_racing_imports_of_one_sheet_record_it_once(points, folder):
    write_games(folder / "games.jsonl", 300)
    racers = [subprocess.Popen([*COMMAND, "import", "games.jsonl"]) for _ in range(3)]
    assert [process.wait() for process in racers] == [0, 0, 0]
    assert points()["Ana"] == 300


def test_a_kill_loses_nothing_that_was_acknowledged(chess):
    (process,) = recorders(1, [f"Player {n}" for n in range(500)])
    acknowledged = [process.stdout.readline() for _ in range(10)]
    process.kill()
    last = int([*acknowledged, *process.stdout.read().split()][-1])
    process.communicate()
    assert verify(Club("league.db"), SECRETARY).entries in (last, last + 1)


@pytest.mark.parametrize("how", ["kill", pytest.param("interrupt", marks=posix)])
def test_an_import_that_is_stopped_as_it_writes_is_whole_or_absent(chess, points, folder, how):
    write_games(folder / "games.jsonl", 1000, "x" * 4000)  # more than SQLite holds back
    process = subprocess.Popen([*COMMAND, "import", "games.jsonl"], stderr=subprocess.PIPE)
    while not (folder / "league.db-journal").exists() and process.poll() is None:
        time.sleep(0.0005)
    if how == "kill":
        process.kill()
    else:
        process.send_signal(signal.SIGINT)
    assert b"Traceback" not in process.communicate()[1]
    assert points()["Ana"] in (0, 1000)
    chess.import_file("games.jsonl")
    assert points()["Ana"] == 1000
