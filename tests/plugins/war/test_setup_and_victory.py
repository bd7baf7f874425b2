import json
from collections import Counter

import pytest

import regimento
from regimento.plugins.war._objectives import destroy, hold_continents, hold_territories

from .tables import (
    ANA,
    BIA,
    CAIO,
    NAMES,
    anas_turn,
    board,
    conquer,
    load,
    moves,
    new_match,
    refusal,
)


def test_the_map_and_the_objectives_are_those_of_the_reference(reference_data):
    facts = json.loads((reference_data / "war" / "board.json").read_text(encoding="utf-8"))
    match = new_match(players=6)
    atlas = board(match).atlas
    assert [
        (t.id, t.name, t.continent, t.shape, list(t.aliases)) for t in atlas.lands.values()
    ] == [tuple(row.values()) for row in facts["territories"]]
    assert sorted(map(list, match.table.setting("borders"))) == sorted(facts["borders"])
    for card, row in zip(match.table.setting("objectives"), facts["objectives"], strict=True):
        assert card == (
            row.get("count", 0),
            row.get("min_armies", 0),
            tuple(row.get("continents", ())),
            row.get("extra_continents", 0),
            row.get("colour"),
        )


@pytest.mark.parametrize(
    ("players", "shares"),
    [(3, [14] * 3), (4, [10, 10, 11, 11]), (5, [8, 8, 8, 9, 9]), (6, [7] * 6)],
)
def test_the_deal_in_order_of_play(players, shares):
    for seed in range(5):
        match = new_match(players=players, seed=seed)
        view = match.view()
        held = Counter(seen["owner"] for seen in view["territories"].values())
        opener = NAMES.index(match.to_move)
        assert [held[NAMES[(opener + n) % players]] for n in range(players)] == shares
        dealt = {objective["dealt"] for objective in view["objectives"].values()}
        assert len(dealt) == players
        assert max(dealt) <= 8 + players


@pytest.mark.parametrize("players", [2, 7])
def test_three_to_six_play(players):
    with pytest.raises(regimento.Refused) as refused:
        regimento.Match(load("war/classic"), [*NAMES, "Gil"][:players])
    assert refused.value.article == "2 § 1"


def test_players_may_name_their_colours():
    rules, chosen = load("war/classic"), {"Ana": {"colour": "green"}, "Caio": {"colour": "white"}}
    match = regimento.Match(rules, NAMES[:3], attributes=chosen)
    assert match.view()["colours"] == {"Ana": "green", "Bia": "black", "Caio": "white"}
    with pytest.raises(regimento.Refused):
        regimento.Match(rules, NAMES[:3], attributes=chosen | {"Bia": {"colour": "green"}})


@pytest.mark.parametrize(
    ("continent", "bonus"),
    [
        ("asia", 7),
        ("america_do_norte", 5),
        ("europa", 5),
        ("africa", 3),
        ("america_do_sul", 2),
        ("oceania", 2),
    ],
)
def test_a_whole_continent_pays_inside_itself(continent, bonus):
    match = anas_turn()
    board(match).holds_scattered(BIA, 0)
    board(match).holds_continent(BIA, continent)
    size = len(board(match).territories_of(BIA))
    match.play("done")
    assert match.view()["to_place_in"] == {continent: bonus}
    assert match.view()["to_place"] == max(3, size // 2) + bonus


def test_a_turn_earns_one_card_however_many_conquests_and_none_without():
    match = anas_turn(brasil=(ANA, 9), peru=(BIA, 1), venezuela=(BIA, 1))
    idle = match.copy()
    conquer(match, "brasil", "peru")
    conquer(match, "brasil", "venezuela")
    assert match.view()["cards"]["Ana"] == []
    match.play("done")
    idle.play("done")
    assert [each.view()["card_counts"]["Ana"] for each in (match, idle)] == [1, 0]


def test_attacks_need_an_own_origin_an_enemy_target_and_a_border():
    match = anas_turn(brasil=(ANA, 9), peru=(ANA, 1), venezuela=(BIA, 9), mexico=(CAIO, 1))
    for attack in ("brasil peru 1", "venezuela mexico 1", "brasil mexico 1", "brasil venezuela 4"):
        assert refusal(match, f"attack {attack}") == "8 § 1"
    assert refusal(match, "move brasil venezuela 1") == "10 § 1"


def test_a_third_continent_must_be_a_different_one_and_victory_waits_for_the_occupation():
    match = anas_turn(to_place=1)
    board(match).holds_scattered(ANA, 0)
    for continent in ("europa", "oceania", "america_do_sul"):
        board(match).holds_continent(ANA, continent)
    board(match).holds(BIA, "peru", 1)
    board(match).holds(ANA, "brasil", 3)
    board(match).has_objective(ANA, hold_continents(["europa", "oceania"], 1))
    match.play("place brasil 1")
    board(match).dice_will_show([6, 6, 6, 1])
    match.play("attack brasil peru 3")
    assert not match.over
    match.play("occupy 1")
    assert (match.winners, match.result()["objective"]) == (["Ana"], 8)
    assert "hold Europa + Oceania and 1 more continent" in match.history[-1].notes[-1]


@pytest.mark.parametrize("last_step", ["move mackenzie alaska 1", "trade alaska joker joker"])
def test_a_move_or_a_cards_bonus_can_complete_the_eighteen(last_step):
    match = anas_turn()
    board(match).holds_scattered(ANA, 20, 2)
    for territory, count in (("alaska", 1), ("ottawa", 1), ("labrador", 1), ("mackenzie", 3)):
        board(match).holds(ANA, territory, count)
    board(match).has_objective(ANA, hold_territories(18, 2))
    board(match).has_cards(ANA, ["alaska", "joker", "joker"])
    match.play(last_step)
    assert match.winners == ["Ana"]
    assert not moves(match)


@pytest.mark.parametrize(
    ("anas_card", "caios_share", "winners"),
    [("black", 30, ["Ana"]), ("red", 30, ["Caio"]), ("red", 10, [])],
)
def test_a_kill_checks_the_killer_first_and_then_the_bystander(anas_card, caios_share, winners):
    match = anas_turn()
    board(match).holds_scattered(CAIO, caios_share)
    for territory in board(match).territories_of(BIA):
        board(match).holds(ANA, territory, 1)
    board(match).holds(BIA, "peru", 1)
    board(match).holds(ANA, "brasil", 4)
    board(match).has_objective(ANA, destroy(anas_card))
    board(match).has_objective(CAIO, destroy("black"))
    board(match).has_cards(BIA, ["congo"])
    conquer(match, "brasil", "peru")
    assert list(match.winners) == winners
    assert match.view("Caio")["objectives"]["Caio"]["number"] == 1
    assert match.view()["cards"]["Ana"] == ([] if winners else ["congo"])
