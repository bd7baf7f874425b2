"""Whatever is typed or saved, the outcome is success or a clear error."""

from contextlib import suppress

import pytest
from effort import tries
from fuzz.targets import TARGETS
from hypothesis import given, settings
from hypothesis import strategies as st

import regimento
from regimento.grammar.syntax import Source

RUNS = {"rules": 60, "moves": 150, "match_file": 100, "importer": 30}


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input(name):
    target = given(st.randoms(use_true_random=True))(TARGETS[name])
    settings(max_examples=tries(RUNS[name]))(target)()


@given(st.text())
def test_any_text_after_a_heading(text):
    with suppress(regimento.RulesError):
        rules = regimento.Rules([Source("any.rules", f'ruleset "Any"\narticle 1\n  {text}')])
        assert rules.regulation.articles
