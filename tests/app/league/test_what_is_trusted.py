"""A league's file, and the rules in it, may come from anyone. A cache may be damaged."""

import shutil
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
    with pytest.raises(regimento.RegimentoError, match="no such file"):
        league.propose_text(amendment.format("private.rules"), "Ana")
    Path("ours.rules").write_text(amendment.format("private.txt"))
    with pytest.raises(regimento.RegimentoError, match="no such file"):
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
