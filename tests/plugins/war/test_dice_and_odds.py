import json
import re
from collections import Counter
from fractions import Fraction

import pytest

from regimento.core.match.game import Illegal
from regimento.plugins.war._moves import Attack, Force
from regimento.plugins.war._odds import conquest_odds, roll_odds

from .tables import ANA, BIA, anas_turn, board, new_match, variant


@pytest.fixture(scope="module")
def odds(reference_data):
    return json.loads((reference_data / "war" / "odds.json").read_text(encoding="utf-8"))


def percent(match, question):
    return float(re.search(r"([\d.]+)%", board(match).answer(ANA, question))[1])


def test_each_roll_has_the_reference_odds(odds):
    for row in odds["one_roll"]:
        assert roll_odds(row["attack_dice"], row["defence_dice"], True, row["defence_dice"]) == {
            (each["attacker_loses"], each["defender_loses"]): Fraction(each["probability"])
            for each in row["outcomes"]
        }


def test_each_conquest_has_the_reference_odds(odds):
    match = new_match()
    for row in odds["conquest"]:
        origin, defenders = row["armies_in_origin"], row["defenders"]
        outlook = conquest_odds(origin - 1, defenders, 3, board(match).defence_dice, True)
        assert outlook.chance == pytest.approx(row["decimal"], abs=6e-7)
        shown = percent(match, f"odds {origin} {defenders}")
        assert shown == pytest.approx(100 * row["decimal"], abs=0.0051)


def losses(match, attack_dice, defenders, rolls):
    table = match.table.copy()
    table.quiet = True
    seen = Counter()
    for _ in range(rolls):
        table.board.holds(ANA, "brasil", 10)
        table.board.holds(BIA, "argelia", defenders)
        table.apply(Attack((Force("brasil", attack_dice),), "argelia", attack_dice))
        seen[10 - table.board.armies["brasil"], defenders - table.board.armies["argelia"]] += 1
    return seen


@pytest.mark.parametrize("attack_dice", [1, 2, 3])
@pytest.mark.parametrize("defenders", [1, 2, 3])
def test_the_dice_fall_as_often_as_the_odds_say(attack_dice, defenders):
    rolls = 3000
    seen = losses(anas_turn(), attack_dice, defenders, rolls)
    expected = roll_odds(attack_dice, defenders, True, defenders)
    assert seen.keys() == expected.keys()
    for outcome, chance in expected.items():
        assert abs(seen[outcome] - rolls * chance) < 4 * (rolls * chance * (1 - chance)) ** 0.5


def test_odds_are_asked_by_territory_and_pool_the_spare_armies():
    match = anas_turn("war/club", brasil=(ANA, 2), franca=(ANA, 4), argelia=(BIA, 1))
    assert percent(match, "odds brasil argelia") == 41.67
    assert percent(match, "Chances Brasil + França Argélia") == percent(match, "odds 5 1")


def test_odds_follow_the_rules_in_force(tmp_path):
    text = "amend article 8\n  let max_defence_dice = 2\n  let defence_wins_ties = no\n"
    match = new_match(variant(tmp_path, text))
    assert percent(match, "odds 2 1") == 58.33
    assert percent(match, "odds 10 8") > percent(new_match(), "odds 10 8") + 50


@pytest.mark.parametrize(
    "question", ["odds", "odds 5", "odds brasil", "odds 9999 2", "odds brasil franca argelia"]
)
def test_a_question_that_has_no_answer_is_refused(question):
    with pytest.raises(Illegal):
        board(new_match()).answer(ANA, question)
