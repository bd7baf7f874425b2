"""XLS and XLSB files. The samples were written by other programs, from invented results."""

import io
import zipfile
from datetime import date
from pathlib import Path

import pytest
from effort import tries
from hypothesis import given, settings
from hypothesis import strategies as st
from running import command

from regimento import RegimentoError
from regimento.sheets.compound_files import container_of, stream_in
from regimento.sheets.workbooks import read_workbook

SAMPLES = Path(__file__).with_name("workbooks")
pytestmark = pytest.mark.parametrize("kind", ["xls", "xlsb"])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    command(capsys, "league", "init", "leagues/football")
    return lambda *words: command(capsys, "league", *words)


def test_results_are_imported_with_no_options(run, kind):
    assert run("import", SAMPLES / f"marked.{kind}").status == 0
    points = {row["team"]: row["points"] for row in run("table", "--json").json}
    assert points == {"Tatus": 4, "Lontras": 3, "Garças": 1}


def test_merges_hidden_rows_and_the_1904_setting_are_seen(kind):
    tab = read_workbook("", (SAMPLES / f"marked.{kind}").read_bytes())["Jogos"]
    assert [cells[0] for _line, cells in tab.grid[1:3]] == [date(2025, 3, 14)] * 2
    assert (tab.merged, tab.hidden, tab.days_ahead) == ({3: {0}}, {4}, 1462)


def test_an_error_value_is_no_empty_cell(run, kind):
    refused = run("import", SAMPLES / f"errors.{kind}")
    assert refused.status == 1 and f"errors.{kind}:2:" in refused.err and "#N/A" in refused.err


def test_a_far_off_cell_is_over_the_limit(run, kind):
    assert "at most 250000 rows" in run("import", SAMPLES / f"far.{kind}").err


def test_a_password_is_named(run, kind):
    if kind == "xls":
        stream = stream_in((SAMPLES / "marked.xls").read_bytes(), ["Workbook"])
        locked = container_of("Workbook", stream[:20] + b"\x2f\0\2\0\1\0" + stream[20:])
    else:
        locked = container_of("EncryptedPackage", b"secret")
    Path("locked").write_bytes(locked)
    assert "has a password" in run("import", "locked").err


def damaged(data, slips):
    data = bytearray(data)
    for where, byte in slips:
        data[int(where * (len(data) - 1))] = byte
    return bytes(data)


@settings(max_examples=tries(200))
@given(slips=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_workbook_is_read_or_refused_and_nothing_else(kind, slips):
    sample = SAMPLES / f"marked.{kind}"
    if kind == "xls":
        data = damaged(sample.read_bytes(), slips)
    else:
        with zipfile.ZipFile(sample) as book, zipfile.ZipFile(copy := io.BytesIO(), "w") as new:
            for name in book.namelist():
                new.writestr(name, damaged(book.read(name), slips if "sheet2" in name else ()))
        data = copy.getvalue()
    try:
        assert all(len(tab.grid) < 100 for tab in read_workbook("book", data).values())
    except RegimentoError as error:
        assert str(error).startswith("book: ")
