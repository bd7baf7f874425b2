"""The fields of a move that the rules declare. Stored matches are replayed from these texts."""

import pytest

import regimento

RULES = """ruleset "Bets"
extends "dominoes/partnership"
article 900
  choices tint = dark_red, blue
  move bet(amount: number, note: text = "")
  move bid(count: whole number = 1, blind: yes/no = no, note: text = "")
  move pause(length: duration, note: text = "")
  move point(who: player, colour: tint = blue)
"""


@pytest.fixture
def match(tmp_path):
    (tmp_path / "bets.rules").write_text(RULES, "utf-8")
    rules = regimento.load(tmp_path / "bets.rules")
    return regimento.Match(rules, ["Ana", "Bia", "Caio Lima", "Duda"], seed=1)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("bet 2,5", "bet 5/2"),
        ("bet 1.500 on  it", "bet 3/2 on it"),
        ("pause 2 minutos e 5 s for tea", "pause 2:05 for tea"),
        ("bid 0 NÃO", "bid 0 no"),
        ("bid 2,5", "bid 2,5"),
        ("bid 3 x", "bid 3 x"),
        ("point caio lima Dark Red", "point Caio Lima dark_red"),
    ],
)
def test_values_are_read_in_order_and_a_text_takes_the_rest(match, typed, kept):
    match.play(typed)
    assert match.history[-1].text == kept


@pytest.mark.parametrize("typed", ["bet 50%", "bet 1e9", "bet 1/0", "point Caio", "point Ana red"])
def test_only_plain_forms_are_values(match, typed):
    with pytest.raises(regimento.RegimentoError, match="write it as"):
        match.play(typed)
