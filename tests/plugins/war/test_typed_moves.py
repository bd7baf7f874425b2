import pytest
from hypothesis import given
from hypothesis import strategies as st

import regimento
from regimento.core.match.game import Illegal

from .tables import ANA, BIA, anas_turn, armies, board


def front(rules="war/club", **more):
    holdings = {
        "brasil": (ANA, 9),
        "franca": (ANA, 4),
        "argelia": (BIA, 30),
        "nova_york": (ANA, 4),
        "mexico": (BIA, 9),
        "africa_do_sul": (ANA, 4),
        "congo": (ANA, 1),
    }
    return anas_turn(rules, **holdings | more)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("attack Brasil Argélia 2", "attack brasil argelia 2"),
        ("attack bra nigéria", "attack brasil argelia 3"),
        ("attack from brasil to argelia with 1", "attack brasil argelia 1"),
        ("atacar de Nova Iorque para México com 2", "attack nova_york mexico 2"),
        ("atacar nova york mex", "attack nova_york mexico 3"),
        ("attack Portugal:1 + Brasil:2 argelia", "attack franca:1+brasil:2 argelia"),
        ("attack brasil:2 argelia", "attack brasil argelia 2"),
        ("deslocar África do Sul Congo 3", "move africa_do_sul congo 3"),
        ("encerrar", "done"),
    ],
)
def test_moves_are_read_as_people_type_them(typed, stored):
    match = front()
    match.play(typed)
    assert match.history[-1].text == stored


def test_occupy_alone_moves_in_the_most_allowed():
    match = front(argelia=(BIA, 1))
    board(match).dice_will_show([6, 6, 1])
    match.play("attack brasil argelia 2")
    match.play("ocupar")
    assert match.history[-1].text == "occupy 2"


def test_reinforcing_in_portuguese():
    match = front(to_place=3)
    board(match).has_cards(ANA, ["peru", "brasil", "joker"])
    match.play("colocar 2 no Brasil")
    match.play("trocar coringa, Peru e Brasil")
    assert [played.text for played in match.history[-2:]] == [
        "place brasil 2",
        "trade brasil peru joker",
    ]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("attack brasil arg 3", "could be argentina, argelia"),
        ("attack brazil argelia 3", "did you mean brasil"),
        ("attack brasil", "attack brasil argelia 3"),
        ("attack brasil argelia 0", "at least one army"),
        ("attack brasil argelia -1", "attack brasil argelia 3"),
        ("attack brasil:1+brasil:2 argelia", "attack brasil argelia 3"),
        ("move africa do sul congo 1.5", "move brasil peru 2"),
        ("move africa do sul congo 5", "has only 4 armies"),
        ("place brasil " + "9" * 500, "place brasil 3"),
        ("trade brasil peru joker", "no brasil card"),
        ("occupy 1", "no conquest"),
        ("done brasil", "done"),
    ],
)
def test_a_mistyped_move_says_what_is_wrong(typed, reason):
    with pytest.raises(regimento.Refused, match=reason):
        front().play(typed)


WORDS = st.sampled_from(
    [
        "brasil",
        "argelia",
        "franca",
        "congo",
        "joker",
        "nova",
        "a",
        "0",
        "1",
        "3",
        "-2",
        ":",
        "+",
        "de",
        "until",
        "²",
        "é",
    ]
)


def test_any_jumble_of_words_is_played_or_refused():
    start = front(to_place=0)

    @given(
        st.sampled_from(["place", "trade", "attack", "occupy", "move", "done"]),
        st.lists(WORDS, max_size=8),
    )
    def check(verb, words):
        match = start.copy()
        try:
            match.play(" ".join([verb, *words]))
        except regimento.Refused:
            assert match.view() == start.view()
        assert min(board(match).armies.values()) >= 1

    check()


def play_series(match, text):
    for move in board(match).expand(ANA, text):
        match.play(move)


@pytest.mark.parametrize("typed", ["attack brasil argelia until 4", "atacar Brasil Argélia até 4"])
def test_a_series_stops_at_its_limit(typed):
    match = front()
    play_series(match, typed)
    assert armies(match, "brasil") == [4]


def test_a_series_stops_at_a_conquest():
    match = front(brasil=(ANA, 40), argelia=(BIA, 4))
    play_series(match, "attack brasil argelia until 1")
    assert match.view()["occupying"] == "argelia"


def test_a_pooled_series_spends_every_origin():
    match = front()
    play_series(match, "attack brasil+franca argelia until 2")
    assert armies(match, "brasil", "franca") == [2, 2]


def test_a_series_with_no_army_to_spare_is_refused():
    with pytest.raises(Illegal):
        play_series(front(), "attack brasil argelia until 9")
    assert board(front()).expand(ANA, "attack brasil argelia 3") is None


def test_borders_are_listed_on_request():
    assert "Argélia (Bia, 30)" in board(front()).answer(ANA, "fronteiras Brasil")


def test_a_bare_trade_with_several_sets_cites_the_article_on_sets():
    match = anas_turn("war/club", to_place=3)
    board(match).has_cards(ANA, ["brasil", "peru", "china", "joker"])
    with pytest.raises(regimento.Refused, match="say which you mean") as refusal:
        match.play("trade")
    assert refusal.value.article == "7 § 1"


def test_the_board_prefers_the_attack_with_the_better_odds():
    match = front(peru=(BIA, 1))
    worth = {str(move): board(match).appraise(ANA, move) for move in match.legal_moves()}
    assert worth["attack brasil peru 3"] > worth["attack brasil peru 1"] > worth["done"]
    assert worth["done"] > worth["attack brasil argelia 3"]
