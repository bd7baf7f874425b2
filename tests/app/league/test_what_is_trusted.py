"""A league's file, and the rules in it, may come from anyone. A cache may be damaged."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from running import command

import regimento
from regimento.core.league.fold import checkpoints
from regimento.core.league.store.journal import Journal
from regimento.support import cache

SECRET = 'ruleset "Private"\nextends "dominoes/block"\narticle 99\n  > The password is swordfish.\n'
CLUB = """ruleset "Club"
extends "leagues/simple"
article 90
  let game = if count(members) > 0 then "{file}" else "dominoes/gatono"
"""
TWO_POINTS = 'amendment "Two"\namend article 4\n  let win_points = 2\n'


@pytest.mark.parametrize("file", ["private.txt", "private.rules", "private"])
def test_stored_rules_open_no_file(folder, capsys, file):
    for name in ("private.txt", "private.rules"):
        Path(name).write_text(SECRET)
    Path("club.rules").write_text(CLUB.format(file=file))
    Path("two.rules").write_text(TWO_POINTS)
    league = regimento.League.init("club.rules")
    league.record("match", date="2024-01-01", players=["Ana", "Bia"], winners=["Ana"])
    for line in ("amend text --game", "amend impact two.rules --game", "show league.db"):
        ran = command(capsys, *line.split())
        assert ran.status == 1 and "swordfish" not in ran.out + ran.err
    league.propose("two.rules", "Ana")
    assert command(capsys, "league", "publish", "site").status == 0
    written = [*Path("site").rglob("*.html"), Path("league.db")]
    assert not any(b"swordfish" in path.read_bytes() for path in written)


def test_only_a_file_here_brings_in_a_game_beside_it(folder):
    Path("private.rules").write_text(SECRET)
    Path("private.txt").write_text("swordfish")
    league = regimento.League.init("leagues/simple")
    league.record("match", date="2024-01-01", players=["Ana", "Bia"], winners=["Ana"])
    amendment = 'amendment "Ours"\narticle 90\n  let game = "{}"\n'
    with pytest.raises(regimento.RegimentoError, match="no shipped ruleset"):
        league.propose_text(amendment.format("private.rules"), "Ana")
    for name in ("private.txt", f"../{folder.name}/private", (folder / "private").as_posix()):
        Path("ours.rules").write_text(amendment.format(name))
        with pytest.raises(regimento.RegimentoError, match="no shipped ruleset"):
            league.propose("ours.rules", "Ana")
    Path("ours.rules").write_text(amendment.format("private.rules"))
    league.close(league.propose("ours.rules", "Ana")["proposal"], yes=2)
    Path("private.rules").unlink()
    assert league.rules(game=True).title == "Private"


@pytest.mark.parametrize(
    ("kind", "body", "complaint"),
    [
        ("undo", {"entry": 99, "reason": ""}, "damaged"),
        ("event", {"event": "join"}, "damaged"),
        ("vote", {"date": "2024-01-01", "proposal": "one"}, "damaged"),
        ("merge", {"name": "Ana", "to": "Bia", "novelty": 1}, "newer"),
        ("novelty", {"date": "2024-01-01"}, "newer"),
    ],
)
def test_an_entry_of_the_wrong_shape_is_named(chess, run, kind, body, complaint):
    with Journal("league.db").write() as writing:
        writing.batch.append(kind, body)
    ran = run("table")
    assert ran.status == 1 and complaint in ran.err


def test_verify_reads_no_cache_and_a_flipped_bit_changes_no_table(
    chess, play, points, run, folder, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
    monkeypatch.setattr(checkpoints, "STRIDE", 2)
    for _ in range(5):
        play("Ana", "Bia")
    expected, saved = chess.table(), list(folder.glob("cache/*/*.fold"))
    assert saved
    for path in saved:
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 4
        path.write_bytes(data)
    assert run("table --json").json == expected
    shutil.rmtree(folder / "cache")
    assert run("verify").status == 0
    assert not (folder / "cache").exists()  # which any use of the cache would have made
    assert cache.cache_folder().exists()


def test_a_founder_may_name_any_game_file_but_no_other_is_quoted(folder):
    founding = (
        'ruleset "Club"\nextends "leagues/simple"\narticle 90\n  let game = "game-{1 + 2}.txt"'
    )
    Path("club.rules").write_text(founding)
    Path("game-3.txt").write_text("swordfish")
    with pytest.raises(regimento.RegimentoError, match="not a rule file") as refusal:
        regimento.League.init("club.rules")
    assert "swordfish" not in str(refusal.value)
    Path("game-3.txt").write_text(SECRET)
    assert regimento.League.init("club.rules").rules(game=True).title == "Private"


@pytest.mark.parametrize("use", ["table", "record"])
def test_a_league_in_memory_notices_that_its_file_was_altered(chess, play, use):
    chess.table()
    if use == "record":
        regimento.League().record("join", date="2024-02-01", player="Duda")
    with closing(sqlite3.connect("league.db")) as connection, connection:
        connection.execute("UPDATE entries SET body = replace(body, 'Ana', 'Eva') WHERE number = 2")
    os.utime("league.db", (1, 1))  # The clock of files is coarser than this test is quick.
    with pytest.raises(regimento.RegimentoError, match="entry 2 was altered"):
        chess.table() if use == "table" else play("Bia", "Caio")
