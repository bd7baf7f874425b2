import datetime
from contextlib import ExitStack

import pytest
from serving import serving

import regimento


@pytest.fixture
def league(tmp_path):
    """A simple league in which, today, Ana beat Bia and Caio beat Duda."""
    made = regimento.League.init("leagues/simple", tmp_path / "league.db")
    for winner, loser in (("Ana", "Bia"), ("Caio", "Duda")):
        made.record("match", players=[winner, loser], winners=[winner], date=datetime.date.today())
    return made


@pytest.fixture
def serve(tmp_path):
    """Starts a server, on this test's `league.db` unless it is given another."""
    with ExitStack() as stack:
        yield lambda path=tmp_path / "league.db", **how: stack.enter_context(serving(path, **how))


@pytest.fixture
def served(league, serve):
    return serve()
