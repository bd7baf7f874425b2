from itertools import pairwise

import pytest

from regimento.plugins.war._objectives import destroy, hold_territories

from .tables import (
    ANA,
    BIA,
    CAIO,
    DUDA,
    NAMES,
    anas_turn,
    armies,
    board,
    conquer,
    moves,
    new_match,
    pass_turn,
    refusal,
)


def club(**arranged):
    return anas_turn("war/club", **arranged)


def test_play_runs_either_way_from_any_seat_and_keeps_its_direction():
    openings = set()
    for seed in range(40):
        match = new_match("war/club", seed=seed)
        order = []
        for _ in range(6):
            order.append(NAMES.index(match.to_move))
            pass_turn(match)
        [step] = {(b - a) % 4 for a, b in pairwise(order)}
        openings.add((order[0], step))
        assert match.view()["round"] == 2
    assert openings == {(seat, step) for seat in range(4) for step in (1, 3)}


@pytest.mark.parametrize(
    ("rules", "in_order", "after_a_move"),
    [("war/classic", "5 § 3", "5 § 4"), ("war/club", "17 § 2", "17 § 4")],
)
def test_the_steps_go_one_way(rules, in_order, after_a_move):
    match = anas_turn(
        rules, to_place=2, brasil=(ANA, 9), peru=(ANA, 1), argelia=(BIA, 1), venezuela=(BIA, 9)
    )
    board(match).has_cards(ANA, ["brasil", "peru", "joker"])
    assert refusal(match, "attack brasil argelia 3") == in_order
    match.play("place brasil 2")
    assert match.view()["phase"] == "attack"
    conquer(match, "brasil", "argelia")
    match.play("attack brasil venezuela 1")
    assert refusal(match, "place brasil 1") == in_order
    assert refusal(match, "trade brasil peru joker") == in_order
    match.play("move brasil peru 1")
    assert match.view()["phase"] == "move"
    assert refusal(match, "attack brasil venezuela 1") == after_a_move
    match.play("done")
    assert len(match.view()["cards"]["Ana"]) == 4


POOL = {"brasil": (ANA, 3), "franca": (ANA, 3), "argelia": (BIA, 1)}


def test_only_the_club_pools_attacks():
    assert refusal(anas_turn(**POOL), "attack brasil:2+franca:1 argelia") == "8 § 3"
    assert not [move for move in moves(anas_turn(**POOL)) if "+" in move]
    match = club(**POOL)
    assert "attack brasil:2+franca:1 argelia" in moves(match)
    assert refusal(match, "attack brasil:2+franca:2 argelia") == "8 § 1"
    assert (
        refusal(club(**POOL | {"franca": (ANA, 1)}), "attack brasil:2+franca:1 argelia") == "8 § 2"
    )


@pytest.mark.parametrize(
    ("origins", "left"), [("brasil:1+franca:1", [2, 3]), ("franca:1+brasil:1", [3, 2])]
)
def test_equal_dice_rank_in_the_order_declared(origins, left):
    match = club(**POOL)
    board(match).dice_will_show([4, 4, 6])
    match.play(f"attack {origins} argelia")
    assert armies(match, "brasil", "franca") == left


def test_each_origin_moves_in_up_to_its_own_dice():
    match = club(**POOL)
    board(match).dice_will_show([6, 6, 6, 1])
    match.play("attack brasil:1+franca:2 argelia")
    assert sorted(moves(match)) == [
        "occupy 1",
        "occupy 2",
        "occupy 3",
        "occupy franca:1",
        "occupy franca:2",
    ]
    assert refusal(match, "occupy brasil:2") == "9 § 2"
    match.play("occupy franca:2")
    assert armies(match, "brasil", "franca", "argelia") == [3, 1, 2]


def test_the_clock_adds_up_the_turn_and_starts_again_for_the_next():
    match = club(to_place=5, brasil=(ANA, 5), argelia=(BIA, 9))
    match.play("place brasil 1", seconds=100)
    match.play("clemency Bia", seconds=30)
    match.play("place brasil 1", seconds=50)
    assert refusal(match, "place brasil 1", seconds=1) == "17 § 5"
    match.play("attack brasil argelia 1", seconds=1)
    assert match.view()["to_place"] == 0
    match.play("done", seconds=600)
    match.play(moves(match, "place")[0], seconds=180)


def test_a_late_trade_is_made_only_if_compulsory_and_pays_nothing():
    match = club(to_place=5, brasil=(ANA, 1))
    board(match).has_cards(ANA, ["brasil", "peru", "joker"])
    assert refusal(match, "trade brasil peru joker", seconds=200) == "17 § 5"
    board(match).has_cards(ANA, ["brasil", "peru", "joker", "aral", "omsk"])
    assert refusal(match, "done", seconds=200) == "7 § 5"
    match.play("trade brasil peru joker", seconds=200)
    view = match.view()
    assert (view["to_place"], view["next_trade"], armies(match, "brasil")) == (0, 6, [1])


def test_someone_must_be_left_to_play():
    match = new_match("war/club", players=3)
    match.play("stand_in Ana")
    match.play("substituir Bia")
    assert refusal(match, "stand_in Ana") == refusal(match, "stand_in Caio") == "14 § 3"


def test_a_stand_in_makes_a_compulsory_trade():
    match = club(to_place=1, brasil=(ANA, 5), peru=(ANA, 1))
    board(match).has_cards(ANA, ["brasil", "peru", "joker", "aral", "omsk"])
    match.play("stand_in Ana")
    match.play("trade brasil peru joker")
    match.play("place brasil 5")
    assert moves(match) == ["done"]
    assert refusal(match, "move brasil peru 1") == "14 § 3"


def test_the_result_says_who_put_out_whom_and_who_was_cited_for_induction():
    match = club(players=5)
    for victim, territory in ((BIA, "peru"), (CAIO, "venezuela"), (DUDA, "argentina")):
        board(match).holds_only(victim, territory, 1)
    for victim, territory in ((BIA, "peru"), (CAIO, "venezuela"), (DUDA, "argentina")):
        board(match).holds(victim, territory, 1)
    board(match).holds(ANA, "brasil", 20)
    board(match).has_objective(ANA, destroy("blue"))
    match.play("stand_in Bia")
    match.play("induction Edu")
    assert match.to_move == "Ana"
    conquer(match, "brasil", "peru")
    match.play("done")
    while match.to_move != "Ana":
        pass_turn(match)
    board(match).has_to_place(0)
    board(match).holds(CAIO, "venezuela", 1)
    board(match).holds(DUDA, "argentina", 1)
    conquer(match, "brasil", "venezuela")
    conquer(match, "brasil", "argentina")
    result = match.result()
    assert (result["winners"], result["objective"], result["inductions"]) == (["Ana"], 12, ["Edu"])
    assert result["eliminations"] == [
        {"by": "Ana", "victim": "Bia", "was_objective": False, "last_move": False},
        {"by": "Ana", "victim": "Caio", "was_objective": False, "last_move": True},
        {"by": "Ana", "victim": "Duda", "was_objective": True, "last_move": True},
    ]


def test_a_stand_in_with_its_objective_met_does_not_win():
    match = club(to_place=2, brasil=(ANA, 1))
    board(match).has_objective(ANA, hold_territories(1))
    present = match.copy()
    match.play("stand_in Ana")
    for each in (match, present):
        each.play("place brasil 1")
    assert (match.over, present.over) == (False, True)
