"""Rules that are cheap to write and would take hours to show or to play."""

import pytest

import regimento
from regimento.app.actors import SECRETARY
from regimento.app.match import bots
from regimento.grammar.syntax import Source

BILLIONS = "let big = 50000 * [50000 * [round]]\n"


def gatono_with(text):
    house = Source("house", f'ruleset "House"\narticle 11\n{text}\n')
    return regimento.Rules([*regimento.load("dominoes/gatono").sources, house])


def one_move(rules):
    match = regimento.Match(rules, ["Ana", "Bia"], seed=3)
    match.play(match.legal_moves()[0])
    return match


@pytest.mark.parametrize("rule", ['say "{big}"', 'if "{big}" == "x"\n    award 1 to player'])
def test_a_text_of_billions_of_items_is_stopped(rule):
    rules = gatono_with(f"{BILLIONS}on play\n  {rule}")
    with pytest.raises(regimento.RulesError, match=r"house:5:.*steps"):
        one_move(rules)


def test_prose_and_explanations_cut_such_a_list_short():
    text = f"> {{50000 * [50000 * [1]]}}\n{BILLIONS}on play\n  award count(big) to player"
    rules = gatono_with(text)
    assert rules.prose(rules.regulation.articles[-1]).endswith("1, …, …")
    assert max(map(len, one_move(rules).why()[0]["steps"])) < 30_000


def test_bots_give_up_on_an_endless_match_of_heavy_moves(monkeypatch):
    monkeypatch.setattr(bots, "_SECONDS_BEFORE_DOUBT", -1)
    monkeypatch.setattr(bots, "_MOST_STEPS", 100_000)
    text = "on play\n  award sum(n * round for n in numbers(1, 20000)) to player"
    match = regimento.Match(gatono_with(text), ["Ana", "Bia"], seed=3)
    match.bots = dict.fromkeys(match.players, "random")
    with pytest.raises(regimento.RegimentoError, match="steps for one match"):
        list(bots.play(match, SECRETARY))
    assert not match.history


@pytest.mark.parametrize("value", ["(round + 8) ^ 9 ^ 9", "exp(round * 10 ^ 29)"])
def test_a_tower_of_powers_is_stopped_as_it_runs(value):
    with pytest.raises(regimento.RulesError, match=r"house:4:.*30 digits"):
        one_move(gatono_with(f"on play\n  award {value} to player"))


def test_a_loop_that_goes_one_at_a_time_is_held_to_the_budget():
    loop = "for each n in numbers(1, 100000) one at a time"
    text = f"keep tally = 0\non play\n  {loop}\n    {loop}\n      add 1 to tally"
    with pytest.raises(regimento.RulesError, match="steps for one event"):
        one_move(gatono_with(text))


def test_in_a_match_too_each_step_sees_the_last():
    loop = "for each n in [1, 2, 3] one at a time"
    match = one_move(gatono_with(f"on play\n  {loop}\n    award score(player) + 1 to player"))
    assert max(match.scores.values()) == 7
    assert len(match.why()) == 3
