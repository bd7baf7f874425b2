"""Tables and events written as XLSX."""

from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from running import command

from regimento import League

NAMES = ["=1+1", "007", "https://example.org", "#N/A", "{=A1}", "<r>Ana</r>", "Łukasz", "_x0041_"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *words: command(capsys, "league", *words)


def cells(file):
    return list(openpyxl.load_workbook(file).active.iter_rows())


def test_a_table_has_numbers_and_dates_and_its_texts_stay_texts(run):
    Path("own.rules").write_text(
        'ruleset "Own"\narticle 1 "Notes"\n  event note(what: text)\n'
        "  record noted(words: text, day: date)\n  keep notes: list of noted = []\n"
        "  on note\n    add noted(words: what, day: date) to notes\n"
        '  table said "Said" for n in notes\n    column what = n.words\n'
        "    column day = n.day\n    column share = 1 / 4\n"
    )
    assert run("init", "own.rules").status == 0
    for name in NAMES:
        assert run("record", "note", f"what={name}", "date=2025-03-14").status == 0
    assert run("table", "said", "-o", "table.XLSX").status == 0
    header, *rows = (row[-3:] for row in cells("table.XLSX"))
    assert [cell.value for cell in header] == ["what", "day", "share"]
    assert [row[0].value.strip() for row in rows] == NAMES
    assert {(row[0].data_type, row[0].hyperlink) for row in rows} == {("s", None)}
    assert {(row[1].value, row[2].value) for row in rows} == {(datetime(2025, 3, 14), 0.25)}
    assert "already exists" in run("table", "said", "-o", "table.XLSX").err


def test_events_written_as_a_workbook_are_read_back(run):
    for league in ("a.db", "b.db"):
        run("init", "leagues/simple", "--league", league)
    run("record", "match", "scores=Ana+Zé:6.5, Bia:4", "date=2025-03-14", "--league", "a.db")
    assert run("export", "-o", "events.xlsx", "--league", "a.db").status == 0
    assert run("sheet", "-o", "blank.xlsx", "--league", "a.db").status == 0
    assert run("import", "events.xlsx", "--league", "b.db").status == 0
    assert League("b.db").table("all-time") == League("a.db").table("all-time") != []
    assert [cell.value for cell in cells("blank.xlsx")[0][:2]] == ["event", "date"]
