"""Every shipped ruleset passes its own examples, and every game the conformance test."""

import re

import pytest
from effort import tries

import regimento
from regimento.core.checkup import check
from regimento.core.examples import run_examples
from regimento.core.sources import shipped
from regimento.core.translating import missing, stale
from regimento.testing import check_conformance

RULESETS = list(shipped())
GAMES = [name for name in RULESETS if not name.startswith(("leagues/", "ratings/", "tournaments/"))]


@pytest.mark.parametrize("name", RULESETS)
def test_a_shipped_ruleset_checks_and_has_examples_of_its_own_that_pass(name):
    rules = regimento.load(name)
    check(rules)
    assert {source.name for source in rules.sources} <= {*RULESETS}  # Each base has its own turn.
    outcomes = run_examples(rules, only=rules.sources[-1])
    assert [str(outcome.failure) for outcome in outcomes if outcome.failure] == []
    assert any(outcome.file == name for outcome in outcomes)


@pytest.mark.parametrize("name", RULESETS)
def test_a_shipped_ruleset_holds_one_language_and_is_wholly_translated_beside_it(name):
    rules = regimento.load(name)
    source = rules.sources[-1]
    assert re.findall(r'(?m)^ *pt>|\bin pt:|\bpt "', source.text) == []
    assert source.translations
    assert [str(each) for each in (*stale(rules), *missing(rules))] == []


@pytest.mark.parametrize("name", GAMES)
def test_a_shipped_game_conforms(name):
    check_conformance(name, moves=tries(75 if name.startswith("dominoes/") else 150))


def test_conformance_catches_a_view_that_leaks(monkeypatch):
    rules = regimento.load("dominoes/gatono")
    board = type(regimento.Match(rules, ["Ana", "Bia"], seed=1).table.board)
    honest = board.view
    monkeypatch.setattr(board, "view", lambda self, player: honest(self, None))
    with pytest.raises(AssertionError, match="shows nothing unseen"):
        check_conformance(rules)


def test_conformance_catches_a_copy_that_shares_its_board(monkeypatch):
    rules = regimento.load("dominoes/gatono")
    board = type(regimento.Match(rules, ["Ana", "Bia"], seed=1).table.board)
    monkeypatch.setattr(board, "copy", lambda self: self)
    with pytest.raises((AssertionError, regimento.Refused)):
        check_conformance(rules)
