import csv
import io
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import regimento
from regimento.cli import league_entries, league_options
from regimento.core.league.store import history

SAMPLES = Path(__file__).parent / "samples"
EVERY_COMMAND = [
    "table",
    "why Ana",
    "log",
    "export",
    "verify",
    "sheet",
    "record join player=Duda",
    "correct 2 player=Duda --reason x",
    "undo 2 --reason x",
    "rename Ana Anita",
    "import games.csv",
]


@pytest.fixture
def typing(monkeypatch):
    def typing(*lines):
        for module in (league_entries, league_options):
            monkeypatch.setattr(module, "at_a_terminal", lambda: True)
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))

    return typing


def test_init_never_overwrites_and_needs_the_rules_of_a_league(run, folder):
    (folder / "league.db").write_text("mine")
    assert "never overwrites" in run("init leagues/simple").err
    assert (folder / "league.db").read_text() == "mine"
    for arguments in ("dominoes/gatono", "leagues/simpel", "leagues/simple --demo"):
        assert run(f"init {arguments} --league other.db").status == 1
    assert not (folder / "other.db").exists()


def test_a_league_holds_its_own_rules(run, folder):
    shutil.copy(SAMPLES / "chess.rules", "ours.rules")
    run("init ours.rules")
    (folder / "ours.rules").unlink()
    assert run("record join player=Ana").status == 0


def test_the_demo_shows_a_full_club_and_every_table_can_be_explained(run):
    shown = run("init leagues/war-club --demo")
    assert "exterminations" in shown.out
    assert "MWar" in shown.out
    assert not shown.err
    leader = run("table annual --json").json[0]["player"]
    for table in ("annual", "all-time", "targets", "invitations", "electorate", "dues", "titles"):
        assert "(Art. " in run("why --table", table, leader).out
    assert "was_valid(3)" in run("why matches 3 valid --logic").out


def test_exit_statuses(chess, run):
    refused = run("record game white=Ana black=Ana --json")
    assert (refused.status, refused.out) == (1, "")
    assert "nobody plays themselves (Art. 2)" in refused.err
    bad = ["record game white=Ana", "record gaem", "table standing", "table --on soon", "log Zé"]
    assert [run(line).status for line in bad] == [1] * len(bad)
    misused = [
        "record",
        "table --on 2024-01-01 --season 2024",
        "table --csv --json",
        "correct 2 a=b",
    ]
    assert [run(line).status for line in misused] == [2] * len(misused)


@pytest.mark.parametrize("damage", ["missing", "foreign", "tampered", "newer"])
def test_a_file_that_cannot_be_trusted_is_left_untouched(chess, run, folder, monkeypatch, damage):
    path = folder / "league.db"
    (folder / "games.csv").write_text("event,player\njoin,Duda\n")
    if damage == "tampered":
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("UPDATE entries SET body = replace(body, 'Bia', 'Eva')")
    elif damage == "newer":
        monkeypatch.setattr(history, "LANGUAGE_VERSION", 0)
    else:
        path.unlink() if damage == "missing" else path.write_text("a shopping list")
    message = {"missing": "league init", "foreign": "not a league", "tampered": "entry 3"}
    before = {file: file.read_bytes() for file in folder.iterdir()}
    for line in EVERY_COMMAND:
        answer = run(line)
        assert (answer.status, answer.out) == (1, ""), line
        assert message.get(damage, "newer Regimento") in answer.err
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_a_fingerprint_shows_that_the_past_was_not_rebuilt(chess, run, play):
    fingerprint = run("verify --json").json["fingerprint"]
    play("Ana", "Bia")
    assert run("verify", fingerprint).status == 0
    run("init league.db --league other.db")
    assert "fingerprint" in run("verify --league other.db", fingerprint).err


def test_names_stay_text_in_every_form_of_a_table(chess, run):
    names = ["=1+1", "[bold]x[/bold]", "Grêmio", "```", "囲碁"]
    for name in names:
        assert run("record join date=2024-02-01", f"player={name}").status == 0
    assert {row["player"] for row in run("table --json").json} > set(names)
    for line in ("table", "log", "export"):
        assert all(name in run(line).out for name in names)
    sheet = run("table --csv").out
    assert sheet.startswith("\ufeffrank,player,points,wins\r\n")
    assert {"'=1+1", "Grêmio"} < {row[1] for row in csv.reader(io.StringIO(sheet))}
    chat = run("table --chat").out
    assert chat.count("```") == 2
    assert max(map(len, chat.splitlines())) <= 34


def test_json_is_the_same_in_portuguese(chess, run):
    chess.record("game", date="2024-02-01", white="Ana", black="Bia")
    first = {"rank": 1, "player": "Ana", "points": 0.5, "wins": 0}
    assert run("table --json --lang pt").json[0] == run("table --json").json[0] == first
    assert "1;Ana;0,5;0" in run("table --csv --lang pt").out


def test_a_typed_date_is_day_first_in_portuguese_and_never_guessed_in_english(chess, run):
    assert "--dates" in run("record join player=Duda date=03/04/2024").err
    assert run("record join player=Duda data=03/04/2024 --lang pt").status == 0
    assert chess.export()[-1]["date"] == "2024-04-03"


def test_the_log_can_be_narrowed_and_marks_what_no_longer_counts(chess, play, run):
    play("Ana", "Bia", moves=3)
    chess.correct(5, "miscounted", moves=4)
    assert [line["entry"] for line in run("log bia --json").json] == [3, 5, 6]
    assert [line["entry"] for line in run("log --event join --last 2 --json").json] == [3, 4]
    assert "[corrected by #6]" in run("log").out


def test_at_a_terminal_missing_fields_are_asked_for_until_they_are_right(chess, run, typing):
    typing("2024-02-01", "", "Bia", "Ana", "many", "30", "")
    answer = run("record game white=Ana --json")
    assert answer.json["entry"] == 5
    assert answer.err.count("moves (a whole number") == 2
    assert chess.export()[-1] == {
        "event": "game",
        "date": "2024-02-01",
        "white": "Ana",
        "black": "Bia",
        "winner": "Ana",
        "moves": 30,
    }


def test_giving_up_at_a_question_records_nothing(chess, run, typing):
    typing()
    assert run("record game").status == 1
    assert len(chess.log()) == 4


@pytest.mark.parametrize(("reply", "members"), [("yes", 3), ("no", 4)])
def test_at_a_terminal_a_near_miss_draws_a_question(chess, run, typing, folder, reply, members):
    (folder / "sheet.csv").write_text(
        "event,date,player\nleave,2024-02-01,Caoi\njoin,2024-02-02,Caoi"
    )
    typing(reply)
    assert "Did you mean Caio?" in run("import sheet.csv").err
    assert len(chess.table()) == members
    assert chess.import_file("sheet.csv")["added"] == 0


def test_a_version_1_league_stays_readable_and_writable(run):
    shutil.copy(SAMPLES / "version-1.league", "league.db")
    expected = json.loads((SAMPLES / "version-1.json").read_text("utf-8"))
    last_day = max(line["date"] for line in run("export --json").json if "date" in line)
    assert {name: run("table --json --on", last_day, name).json for name in expected} == expected
    assert run("record join player=Zé").status == run("verify").status == 0


def test_a_table_needs_no_plugin_and_no_spreadsheet_reader(chess):
    script = "import sys, regimento; regimento.League().table(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = ("pydantic", "pluggy", "regimento.plugins", "python_calamine", "rapidfuzz", "rich")
    assert [name for name in loaded if name.startswith(heavy)] == []
    assert regimento.League().table()
