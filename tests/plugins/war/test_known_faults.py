"""Situations that other implementations of War and Risk have got wrong."""

from collections import Counter

import pytest

import regimento

from .tables import (
    ANA,
    BIA,
    CAIO,
    NAMES,
    anas_turn,
    armies,
    board,
    bot_moves,
    conquer,
    moves,
    new_match,
    pass_turn,
    refusal,
)

both = pytest.mark.parametrize("rules", ["war/classic", "war/club"])


def notes(match):
    return list(match.history[-1].notes)


@both
def test_the_next_living_seat_opens_the_round_when_the_first_two_are_out(rules):
    match = new_match(rules, players=5)
    order = []
    for _ in range(5):
        order.append(NAMES.index(match.to_move))
        pass_turn(match)
    for _ in range(4):
        pass_turn(match)
    for victim in order[:2]:
        for territory in board(match).territories_of(victim):
            board(match).holds(order[3], territory, 1)
    board(match).holds(order[0], "peru", 1)
    board(match).holds(order[1], "venezuela", 1)
    board(match).holds(order[4], "brasil", 9)
    for player in order:
        board(match).has_objective(player, match.table.setting("objectives")[1])
    board(match).has_to_place(0)
    conquer(match, "brasil", "peru")
    conquer(match, "brasil", "venezuela")
    assert match.view()["round"] == 2
    match.play("done")
    assert (match.to_move, match.view()["round"]) == (NAMES[order[2]], 3)
    assert match.view()["to_place"] >= 3
    pass_turn(match)
    assert (match.to_move, match.view()["round"]) == (NAMES[order[3]], 3)


def test_a_card_pays_its_bonus_again_after_a_reshuffle():
    match = anas_turn(to_place=1, brasil=(ANA, 1), china=(BIA, 1), aral=(BIA, 1))
    board(match).has_cards(ANA, ["brasil", "china", "joker"])
    match.play("trade brasil china joker")
    assert armies(match, "brasil") == [3]
    board(match).pile = ()
    for _ in range(3):
        board(match).draw_card()
    match.play("trade brasil china joker")
    assert armies(match, "brasil", "china") == [5, 1]


@both
def test_an_inherited_hand_stops_at_five_and_is_traded_next_turn(rules):
    match = anas_turn(rules)
    board(match).holds_only(BIA, "peru", 1)
    board(match).holds(ANA, "brasil", 5)
    board(match).has_cards(ANA, ["china", "india", "japao"])
    board(match).has_cards(BIA, ["congo", "egito", "sudao", "aral"])
    conquer(match, "brasil", "peru")
    assert not moves(match, "trade")
    match.play("done")
    hands = match.view()["cards"]
    assert (len(hands["Ana"]), hands["Bia"], len(board(match).buried)) == (5, [], 2)
    assert {"china", "india", "japao"} < set(hands["Ana"])
    assert len(board(match).pile) + 5 + 2 == 44
    while match.to_move != "Ana":
        pass_turn(match)
    while placements := moves(match, "place"):
        match.play(placements[0])
    assert refusal(match, "done") == "7 § 5"
    assert moves(match) == moves(match, "trade") != []


def test_the_clubs_twelfth_trade_shows_forty_and_two():
    match = anas_turn("war/club", brasil=(ANA, 1), peru=(BIA, 1))
    board(match).has_cards(ANA, ["brasil", "peru", "joker"])
    board(match).trades_so_far(11)
    assert match.view()["next_trade"] == 40
    match.play("trade brasil peru joker")
    assert notes(match) == ["Ana receives 40 armies.", "Brasil gains 2 armies."]
    assert (match.view()["to_place"], armies(match, "brasil")) == (40, [3])


def test_four_players_have_16_16_15_15_armies_after_the_first_round():
    match = new_match()
    assert not any(board(match).continents_of(player) for player in range(4))
    opener = NAMES.index(match.to_move)
    for _ in range(4):
        pass_turn(match)
    totals = Counter()
    for seen in match.view()["territories"].values():
        totals[seen["owner"]] += seen["armies"]
    # The last card went to the second player served, so the third opens.
    assert [totals[NAMES[(opener + 2 + n) % 4]] for n in range(4)] == [16, 16, 15, 15]


@both
def test_the_garrison_neither_attacks_nor_moves(rules):
    match = anas_turn(rules, brasil=(ANA, 1), argelia=(BIA, 1), peru=(ANA, 3))
    for attack in ("attack brasil argelia 1", "attack brasil argelia 3", "attack brasil argelia"):
        assert refusal(match, attack) == "8 § 2"
    assert refusal(match, "move peru brasil 3") == "10 § 1"


@both
def test_a_player_without_territory_is_out_at_once(rules):
    match = anas_turn(rules)
    board(match).holds_only(BIA, "peru", 1)
    board(match).holds(ANA, "brasil", 5)
    conquer(match, "brasil", "peru")
    match.play("done")
    for _ in range(6):
        assert match.to_move != "Bia"
        pass_turn(match)
    assert "Bia" not in {seen["owner"] for seen in match.view()["territories"].values()}


def test_unplaced_armies_hold_the_turn_until_the_clubs_clock_runs_out():
    assert refusal(anas_turn(to_place=2), "done", seconds=999) == "5 § 3"
    match = anas_turn("war/club", to_place=2, brasil=(ANA, 1))
    assert refusal(match, "done", seconds=180) == "17 § 2"
    before = match.view()["territories"]
    match.play("done", seconds=181)
    assert "Ana loses 2 unplaced armies." in notes(match)
    assert match.view()["territories"] == before
    assert match.view()["to_place"] < 9


@both
def test_two_dice_move_in_one_army_or_two(rules):
    match = anas_turn(rules, brasil=(ANA, 10), argelia=(BIA, 1))
    board(match).dice_will_show([6, 6, 1])
    match.play("attack brasil argelia 2")
    assert match.view()["phase"] == "occupy"
    assert sorted(moves(match)) == ["occupy 1", "occupy 2"]
    assert (refusal(match, "occupy 0"), refusal(match, "occupy 3")) == ("9 § 1", "9 § 2")


@both
def test_an_army_moves_once(rules):
    match = anas_turn(rules, brasil=(ANA, 5), peru=(ANA, 3), venezuela=(ANA, 1))
    match.play("move brasil peru 2")
    assert armies(match, "brasil", "peru") == [3, 5]
    assert refusal(match, "move peru venezuela 3") == "10 § 2"
    match.play("move peru venezuela 2")
    assert refusal(match, "move peru venezuela 1") == "10 § 2"


@both
def test_a_set_of_three_need_not_be_traded(rules):
    match = anas_turn(rules, to_place=3, brasil=(ANA, 1))
    board(match).has_cards(ANA, ["brasil", "china", "ottawa"])
    assert moves(match, "trade") == ["trade brasil china ottawa"]
    match.play("place brasil 3")
    match.play("done")
    assert len(match.view()["cards"]["Ana"]) == 3


def test_undo_takes_back_only_the_last_placement():
    match = new_match()
    trade = next(move for move in bot_moves(match) if move.startswith("trade"))
    match.play(trade)
    match.play(moves(match, "place")[0])
    between = match.view()
    match.play(moves(match, "place")[-1])
    assert match.view() != between
    match.undo()
    assert match.view() == between


def test_every_roll_is_logged_and_a_saved_match_replays_the_same_dice(tmp_path):
    match = new_match("war/club")
    list(bot_moves(match, limit=150))
    rolls = [played for played in match.history if played.text.startswith("attack")]
    assert len(rolls) > 20
    assert all(" against " in played.notes[0] for played in rolls)
    match.save(tmp_path / "adjourned.match")
    resumed = regimento.Match.load(tmp_path / "adjourned.match")
    assert [played.notes for played in resumed.history] == [p.notes for p in match.history]
    assert resumed.view() == match.view()


def test_four_armies_against_one_roll_three_dice_against_one():
    match = anas_turn(brasil=(ANA, 4), argelia=(CAIO, 1))
    board(match).dice_will_show([2, 3, 1, 3])
    match.play("attack brasil argelia")
    assert notes(match) == ["Brasil 3-2-1 against Argélia 3: Brasil loses 1 and has 3."]


def test_every_border_can_be_attacked_both_ways():
    match = anas_turn()
    for one, other in match.table.setting("borders"):
        for origin, target in ((one, other), (other, one)):
            trial = match.copy()
            board(trial).holds(ANA, origin, 2)
            board(trial).holds(BIA, target, 1)
            assert f"attack {origin} {target} 1" in moves(trial)


@pytest.mark.parametrize(
    ("rules", "last"), [("war/classic", [40, 45, 50]), ("war/club", [40, 40, 40])]
)
def test_what_each_trade_pays(rules, last):
    paid = []
    match = anas_turn(rules)
    for _ in range(13):
        board(match).has_cards(ANA, ["joker", "joker", "aral"])
        board(match).has_to_place(0)
        promised = match.view()["next_trade"]
        match.play("trade")
        paid.append(match.view()["to_place"])
        assert promised == paid[-1]
    assert paid == [4, 6, 8, 10, 12, 15, 20, 25, 30, 35, *last]
