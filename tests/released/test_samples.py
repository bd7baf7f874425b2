"""Leagues and matches that a release stored still give the figures that it gave.

`samples.tar.xz` and `figures/` were written by commit bcf4b3e, and are never regenerated: if a test
here fails, mend the code. An answer may gain keys, but must keep every stored key and value.
"""

import json
import tarfile
from pathlib import Path

import pytest
from running import command

import regimento

HERE = Path(__file__).parent
FIGURES = HERE / "figures"


def samples(folder):
    return sorted(path.stem for path in (FIGURES / folder).glob("*.json"))


def stored(name):
    return json.loads((FIGURES / f"{name}.json").read_text(encoding="utf-8"))


def assert_holds(found, expected, where):
    if isinstance(expected, dict):
        assert isinstance(found, dict), where
        for key, value in expected.items():
            assert key in found, f"{where}: {key} is gone"
            assert_holds(found[key], value, f"{where}.{key}")
    elif isinstance(expected, list):
        assert isinstance(found, list) and len(found) == len(expected), where
        for index, value in enumerate(expected):
            assert_holds(found[index], value, f"{where}[{index}]")
    else:
        assert (found, type(found)) == (expected, type(expected)), where


@pytest.fixture
def unpack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def unpack(name):
        with tarfile.open(HERE / "samples.tar.xz") as archive:
            Path(name).write_bytes(archive.extractfile(name).read())
        return name

    return unpack


@pytest.fixture
def check(capsys):
    def check(steps, *options):
        for step in steps:
            ran = command(capsys, *step["run"], *options, "--json")
            assert ran.status == 0, (step["run"], ran.err)
            assert_holds(ran.json, step["gives"], " ".join(step["run"]))

    return check


def position(match):
    """All that a match shows of itself, as JSON would carry it."""
    figures = {
        "to_move": match.to_move,
        "over": match.over,
        "scores": match.scores,
        "winners": match.winners,
        "awards": [
            {key: award[key] for key in ("to", "points", "article")} for award in match.awards
        ],
        "legal_moves": [str(move) for move in match.legal_moves()],
        "view": match.view(),
        "views": {player: match.view(player) for player in match.players},
    }
    return json.loads(json.dumps(figures))


def test_no_sample_is_lost():
    assert (len(samples("leagues")), len(samples("matches"))) == (6, 25)


@pytest.mark.parametrize("name", samples("leagues"))
def test_a_league_gives_its_figures(name, unpack, check):
    check(stored(f"leagues/{name}")["as_stored"], "--league", unpack(f"{name}.db"))


@pytest.mark.parametrize("name", samples("leagues"))
def test_a_league_takes_an_entry_and_closes_its_ballot(name, unpack, check):
    check(stored(f"leagues/{name}")["carried_on"], "--league", unpack(f"{name}.db"))


@pytest.mark.parametrize("name", ["simple", "war-club"])
def test_a_recorded_match_is_not_recorded_again(name, unpack, capsys):
    record = ["league", "record", "--match", unpack(f"{name}.recorded.match"), "date=2024-11-01"]
    league = unpack(f"{name}.db")
    assert command(capsys, *record, "--league", league).status == 1

    regimento.League.init(league, "empty.db")
    assert command(capsys, *record, "--league", "empty.db").status == 0


def test_an_export_imports_to_the_same_figures(unpack, check):
    copy = regimento.League.init(unpack("war-club.db"), "copy.db")
    copy.import_file(unpack("war-club.jsonl"))
    check(stored("leagues/war-club")["imported"], "--league", "copy.db")


@pytest.mark.parametrize(("day", "side"), [("2024-10-05", "before"), ("2024-10-06", "after")])
def test_a_league_keeps_the_amendment_of_its_game(day, side, unpack, capsys):
    words = ["amend", "text", "--game", "--logic", "--article", "17", "--on", day]
    ran = command(capsys, *words, "--league", unpack("war-club.db"))
    assert f"let trade_cap = {stored('leagues/war-club')['trade_cap'][side]}\n" in ran.out


@pytest.mark.parametrize("name", samples("matches"))
def test_a_match_resumes_and_plays_on(name, unpack):
    figures = stored(f"matches/{name}")
    match = regimento.Match.load(unpack(f"{name}.match"))
    assert_holds(position(match), figures["as_stored"], "as stored")

    for turn, text in enumerate(figures["moves"]):
        legal = match.legal_moves()
        move = legal[turn * 7 % len(legal)]
        assert str(move) == text, f"move {turn}"
        match.play(move)
    assert_holds(position(match), figures["played_on"], "played on")
