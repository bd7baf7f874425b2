import json
import shutil
from pathlib import Path

import pytest
from running import posix

import regimento

SEALED = Path(__file__).parent / "samples" / "seal-1.html"


@pytest.fixture
def league(run):
    league = regimento.League.init("leagues/simple")
    league.record("match", date="2024-03-01", scores="Ana:30, Bia:12")
    assert run("league publish site").status == 0
    return league


def snapshot():
    return {path: path.read_bytes() for path in Path("site").rglob("*") if path.is_file()}


def test_nothing_new_writes_nothing(league, run):
    assert json.loads(run("league publish site --json").out)["changed"] == 0


def test_stale_pages_go_and_other_files_stay(league, run):
    Path("site/CNAME").write_text("club.example")
    Path("site/players/photo.html").write_text("mine")
    shutil.copy("site/players/bia.html", "site/players/bia-copy.html")
    assert run("league rename Bia Beatriz").status == 0
    assert run("league publish site").status == 0
    names = {path.stem for path in Path("site/players").iterdir()}
    assert names == {"index", "ana", "beatriz", "bia-copy", "photo"}
    assert Path("site/CNAME").read_text() == "club.example"


@pytest.mark.parametrize("name", ["index.html", "style.css", "players/ana.html"])
def test_an_edited_page_stops_everything(league, run, name):
    page = Path("site", name)
    page.write_bytes(b"Welcome! " + page.read_bytes())
    league.record("match", date="2024-03-02", scores="Ana:3, Bia:12")
    before, answer = snapshot(), run("league publish site")
    assert answer.status == 1 and str(page) in answer.err
    assert snapshot() == before


def test_line_ends_changed_by_git_are_no_edit(league, run):
    for path, data in snapshot().items():
        path.write_bytes(data.replace(b"\n", b"\r\n"))
    assert run("league publish site").status == 0


@posix
def test_links_are_not_written_through(league, run):
    shutil.move("site/players", "elsewhere")
    Path("site/players").symlink_to("../elsewhere")
    assert run("league publish site").status == 1


def test_a_file_is_no_folder(league, run):
    assert "not a folder" in run("league publish league.db").err
    assert run("league publish league.db/site").status == 1
    assert run("league verify").status == 0


def test_a_page_sealed_in_the_first_format_is_still_ours(run, saved_match):
    saved_match("dominoes/draw", moves=1)
    shutil.copy(SEALED, SEALED.name)
    assert run("match publish match.json", SEALED.name).status == 0
    assert "Ana" in Path(SEALED.name).read_text("utf-8")
