import random
from functools import cache
from pathlib import Path

import pytest

import regimento

NAMES = ["Ana", "Bia", "Caio", "Duda", "Edu", "Fabi", "Gil", "Hugo"]
EXAMPLES = Path(__file__).parent / "examples"


@cache
def _load(name):
    return regimento.load(EXAMPLES / name if name.endswith(".rules") else f"dominoes/{name}")


@pytest.fixture(scope="session")
def start():
    """Start a match of a shipped game, an example file or loaded rules."""

    def start(rules, players=2, seed=1, **options):
        rules = _load(rules) if isinstance(rules, str) else rules
        return regimento.Match(rules, NAMES[:players], seed=seed, **options)

    return start


@pytest.fixture(scope="session")
def at_random():
    """Yield each move of a random match, just before it is played."""

    def at_random(match, seed=0, limit=20_000):
        choose = random.Random(seed).choice
        for _ in range(limit):
            if match.over:
                return
            move = choose(match.legal_moves())
            yield move
            match.play(move)
        raise AssertionError("the match did not end")

    return at_random


@pytest.fixture
def variant(tmp_path):
    def variant(text, base="gatono"):
        path = tmp_path / "house.rules"
        path.write_text(f'ruleset "House"\nextends "dominoes/{base}"\n{text}\n', encoding="utf-8")
        return regimento.load(path)

    return variant


@pytest.fixture(scope="session")
def position(start):
    """A match with this line on the table and these hands. Ana is on turn."""

    def position(line, *hands, rules="gatono", boneyard=None):
        matches = (start(rules, len(hands), seed) for seed in range(100))
        match = next(match for match in matches if match.to_move == "Ana")
        board = match.table.board
        board.on_table(line)
        for seat, hand in enumerate(hands):
            board.holding(seat, hand)
        if boneyard is not None:
            board.in_boneyard(boneyard)
        return match

    return position
