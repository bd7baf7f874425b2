import pytest
from hypothesis import given
from hypothesis import strategies as st
from reader import set_language

from regimento import Refused

HAND = "2:3 2:5 1:1 * 2:3/1:4 0:0"


def texts(match):
    return sorted(map(str, match.legal_moves()))


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("play 2:3 left", [3, 5]),
        ("play 3:2 left", [3, 5]),
        ("PLAY 3-2 Left", [3, 5]),
        ("  play   2|3  ", [3, 5]),
        ("play [2|3]", [3, 5]),
        ("2-3", [3, 5]),
        ("jogar 2-3 esquerda", [3, 5]),
        ("jogar 5-2 na direita", [2, 2]),
        ("play 2:5 left", [5, 5]),
        ("play * left", [2, 5]),
        ("play wild right", [2, 5]),
        ("Jogar CORINGA direita como 5", [2, 5]),
        ("play 2:3/1:4", [3, 5]),
        ("play 4-1/3-2 left", [3, 5]),
    ],
)
def test_forms_of_a_play(position, typed, ends):
    match = position("2:4 4:5", HAND, "2:2 0:5")
    match.play(typed)
    assert match.view()["ends"] == ends


@pytest.mark.parametrize(
    ("typed", "article"),
    [
        ("play 2:3 right", "6"),
        ("play 1:1", "6"),
        ("play 2:2", "6"),
        ("play 2:3 upwards", "6"),
        ("play * left as 5", "6"),
        ("play 2:3/1:4 left as 1:4", "6"),
        ("play " + "9" * 1000 + ":2", "6"),
        ("play", "6"),
        ("draw", "7"),
        ("comprar", "7"),
        ("pass", "7"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_cites_its_article_and_changes_nothing(position, typed, article):
    match = position("2:4 4:5", HAND, "2:2 0:5")
    before = match.view()
    with pytest.raises(Refused) as refusal:
        match.play(typed)
    assert refusal.value.article == article
    assert match.view() == before


@pytest.mark.parametrize("typed", ["play 2:5", "play *"])
def test_the_side_is_needed_when_both_fit(position, typed):
    with pytest.raises(Refused, match="left"):
        position("2:4 4:5", HAND, "2:2").play(typed)


def test_twins_give_one_move_and_equal_ends_give_two(position):
    match = position("2:2", "3:2 3:2 1:1", "2:4")
    assert texts(match) == ["play 2:3 left", "play 2:3 right"]


def test_openings(position, variant):
    rules = variant("amend article 4\n  let may_open_with(t) = yes")
    wild = [f"play * as {number}" for number in range(7)]
    either = ["play 2:3/1:4 as 1:4", "play 2:3/1:4 as 2:3"]
    assert texts(position("", "5:2 * 2:3/1:4", "1:1", rules=rules)) == [*wild, *either, "play 2:5"]
    for typed, ends in [
        ("play 5:2", [2, 5]),
        ("jogar coringa como 5", [5, 5]),
        ("play 2:3/1:4 as 4-1", [1, 4]),
    ]:
        match = position("", "5:2 * 2:3/1:4", "1:1", rules=rules)
        assert match.view()["ends"] is None
        match.play(typed)
        assert match.view()["ends"] == ends


def test_portuguese_draw_and_pass(position):
    match = position("2:5", "1:1", "2:2", boneyard="0:0")
    match.play("comprar")
    match.play("passar")
    assert match.to_move == "Bia"
    assert match.view()["hands"]["Ana"] == ["0:0", "1:1"]


@pytest.mark.parametrize("rules", ["gatono", "matador", "mexican-train"])
def test_a_move_said_in_portuguese_can_be_typed_back(start, at_random, rules):
    set_language("pt")
    match, twin = start(rules), start(rules)
    for _count, move in zip(range(80), at_random(match), strict=False):
        said = twin.table.board.say(move)
        assert not {"play", "left", "right", "arm", "as", "draw"} & set(said.split())
        twin.play(said)
        assert str(twin.history[-1].text) == str(move)


@given(st.text(alphabet="0123456789:-|/* aslefrightcom[]²٣", max_size=20))
def test_any_text_is_played_or_refused(position, text):
    match = position("2:4 4:5", HAND, "2:2 0:5")
    legal = texts(match)
    try:
        match.play("play " + text)
    except Refused:
        assert texts(match) == legal
    else:
        assert match.history[-1].text in legal


def test_an_answer_to_no_question_is_not_taken_for_a_tile(position):
    with pytest.raises(Refused, match="no question is waiting"):
        position("2:5", "2:2", "0:5").play("choose Ana")
