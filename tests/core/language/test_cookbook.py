"""The manual's cookbook, followed as it is written, and what its regulations rest on."""

import shlex
from pathlib import Path

import pytest
from manual import blocks, transcript
from running import command

import regimento
from regimento.core.examples import run_examples

RATED, _FOR_TEAMS, KARTS, SAILING, PLAYS = blocks("cookbook.md", "rules")
LADDER = (Path(__file__).parent / "samples/ladder.rules").read_text(encoding="utf-8")


def column(run, name, options=""):
    return [row[name] for row in run(f"table {options} --json").json]


@pytest.mark.parametrize(
    ("index", "text"),
    list(enumerate([RATED, KARTS, "", SAILING, PLAYS])),
    ids=["rated", "karts", "ladder", "sailing", "plays"],
)
def test_the_commands_give_what_is_shown(index, text, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    steps = transcript(blocks("cookbook.md", "console")[index])
    if text:
        Path(steps[0][0].split()[-1]).write_text(text, encoding="utf-8")
    for line, shown in steps:
        ran = command(capsys, *shlex.split(line))
        assert ran.status == 0, ran.err
        assert not shown or ran.out.lstrip("\ufeff").splitlines() == shown.splitlines()
    for line in ("league publish site", "league verify"):
        assert command(capsys, *line.split()).status == 0


def test_the_ladders_examples_pass(tmp_path):
    (tmp_path / "ladder.rules").write_text(LADDER, encoding="utf-8")
    outcomes = run_examples(regimento.load(tmp_path / "ladder.rules"))
    assert [outcome.failure for outcome in outcomes] == [None, None]


def test_a_challenge_that_was_played_does_not_lapse(league):
    run = league(LADDER)
    for name in ("Ana", "Bia", "Caio", "Duda"):
        run(f"record join date=2025-01-01 player={name}")
    run("record challenge date=2025-03-01 by=Bia against=Ana")
    run("record challenge date=2025-03-01 by=Duda against=Caio")
    run("record result date=2025-03-15 winner=Ana loser=Bia")
    assert column(run, "player", "--on 2025-03-16") == ["Ana", "Bia", "Duda", "Caio"]


def test_a_tie_stands_until_a_lot_names_all_who_are_in_it(league):
    run = league(SAILING)
    run("record race date=2025-03-01 finishers=Ana=Bia=Caio,Duda")
    run("record lot date=2025-03-01 order=Bia,Ana")
    assert column(run, "rank") == [1, 1, 1, 4]
    assert "stay level until “lot” is recorded" in run("why Ana above Bia").out
    run("record lot date=2025-03-02 order=Caio,Duda,Ana,Bia")
    assert column(run, "boat") == ["Caio", "Ana", "Bia", "Duda"]
    said = " ".join(run("why Ana above Bia").out.split())
    assert "by “lot”, as it was recorded: Caio, Ana and Bia" in said
    run("record race date=2026-03-01 finishers=Ana=Bia")
    assert column(run, "rank") == [1, 1]
    assert column(run, "rank", "--season 2025") == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "sheet",
    [
        'date,finishers\n2025-03-01,"Ana, Bia = Caio e Duda"',
        "date,finishers 1,finishers 2,finishers 3,finishers 4\n2025-03-01,Ana,Bia=Caio,,Duda",
    ],
)
def test_a_dead_heat_in_a_sheet_is_logged_and_exported_as_one(league, sheet):
    run = league(SAILING)
    Path("races.csv").write_text(sheet, encoding="utf-8")
    run("import races.csv --event race")
    assert column(run, "net") == [1, 2.5, 2.5, 4]
    assert "Ana, Bia=Caio, Duda" in run("log").out
    assert run("export").json["finishers"] == [["Ana"], ["Bia", "Caio"], ["Duda"]]


def test_a_long_countback_is_explained_by_its_first_difference(league):
    run = league(SAILING)
    orders = ["Ana,Bia", "Bia,Ana"] * 7 + ["Ana=Bia"]
    rows = "".join(f'2025-03-{day:02},"{order}"\n' for day, order in enumerate(orders, 1))
    Path("races.csv").write_text("date,finishers\n" + rows, encoding="utf-8")
    run("import races.csv --event race")
    assert column(run, "boat") == ["Bia", "Ana"]
    said = " ".join(run("why Bia above Ana").out.split())
    assert "1 (item 2 of the list) against 2" in said


def test_nobody_finishes_twice(league):
    assert "twice" in league(SAILING)("record race finishers=Ana,Bia=ana", status=1).err


THINGS = """ruleset "Things"
article 1
  event play(winner: member, game: thing = "Go", also: list of thing = [])
  keep plays = 0 per thing
  forbid play when game in ["Snap", "Ludo"]
  on play
    add 1 to plays(game)
  table games for g in things
    column game = g
    column plays = plays(g)
    column is_go = g == "go"
    column members = count(members)
    order by plays descending
"""


def test_things_are_named_as_people_are_but_apart_from_them(league):
    run = league(THINGS)
    run("record play date=2025-03-01 winner=Ana")
    run("record play date=2025-03-01 winner=Ana game=GO also='Ticket to Ride, ana'")
    assert "one thing" in run("record play date=2025-03-01 winner=Ana game='Tiket to Ride'").err
    run("record play date=2025-03-01 winner=Ana game=LUDO", status=1)
    run("merge 'tiket to ride' 'Ticket to Ride'")
    run("rename go Baduk")
    run("alias Weiqi Baduk")
    run("rename Ana Azul --thing")
    run("record play date=2025-03-02 winner=ana game=weiqi")
    expected = [("Baduk", 3, True, 1), ("Ticket to Ride", 1, False, 1), ("Azul", 0, False, 1)]
    assert [tuple(row.values())[1:] for row in run("table --json").json] == expected
    assert "Baduk" in run("why weiqi").out
    assert "nothing is called" in run("merge Badok Azul", status=1).err

    Path("all.jsonl").write_text(run("export").out, encoding="utf-8")
    run("init club.rules --league copy.db")
    run("import all.jsonl --league copy.db")
    assert run("table --json --league copy.db").json == run("table --json").json
