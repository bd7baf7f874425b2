import datetime
import multiprocessing
from contextlib import ExitStack

import pytest
from serving import serving

import regimento
from regimento.server import workers


@pytest.fixture(autouse=True)
def warm_workers(monkeypatch):
    """Each worker is still a new process, but copied from one that has done the importing."""
    if "forkserver" in multiprocessing.get_all_start_methods():
        modules = ["regimento.server.running", "regimento.grammar.parser", "regimento.league"]
        multiprocessing.set_forkserver_preload(modules)
        monkeypatch.setattr(workers, "START_METHOD", "forkserver")


@pytest.fixture
def cold_workers(warm_workers, monkeypatch):
    """As a club's server starts them."""
    monkeypatch.setattr(workers, "START_METHOD", "spawn")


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
