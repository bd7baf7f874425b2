from pathlib import Path

import pytest
from running import command

import regimento

CHESS = Path(__file__).parent / "samples" / "chess.rules"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(folder, capsys):
    """Runs `regimento league ...` in an empty folder. A text is split at its spaces."""
    return lambda line, *more: command(capsys, "league", *line.split(), *more)


@pytest.fixture
def chess(folder):
    """A small club in league.db, where Ana, Bia and Caio joined as entries 2 to 4."""
    league = regimento.League.init(CHESS)
    for name in ("Ana", "Bia", "Caio"):
        league.record("join", date="2024-01-10", player=name)
    return league


@pytest.fixture
def play(chess):
    def play(winner, loser, date="2024-02-01", **more):
        return chess.record("game", date=date, white=winner, black=loser, winner=winner, **more)

    return play


@pytest.fixture
def points(chess):
    return lambda **when: {row["player"]: row["points"] for row in chess.table(**when)}
