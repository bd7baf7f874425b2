import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import regimento

from .tables import arranged, play, tiles, variant


def ana(match):
    view = match.view()
    return view["open_verse"], sorted(tiles(match, "Ana")), view["hands"]["Ana"]["wilds"]


@pytest.mark.parametrize(
    ("hand", "begun", "typed", "expected"),
    [
        ("a nova só", "lua", "A LUA, nova…", ("A LUA, nova...", ["só"], 0)),
        ("d'água só", "mãe", "mãe d’água", ("mãe d'água", ["só"], 0)),
        ("céu só", "", unicodedata.normalize("NFD", "Céu"), ("Céu", ["só"], 0)),
        ("vai-se só", "", "— vai-se", ("— vai-se", ["só"], 0)),
        ("lua lua", "lua", "lua lua", ("lua lua", ["lua"], 0)),
        ("lua *", "", "[lua]", ("[lua]", ["lua"], 0)),
        ("só * *", "a", "a *lua *nova*", ("a [lua] [nova]", ["só"], 0)),
        ("só *", "guarda", "guarda-[sol]", ("guarda [sol]", ["só"], 0)),
        ("a só", "[lua]", "a lua", ("a [lua]", ["só"], 0)),
        ("lua *", "[lua]", "lua [lua]", ("lua [lua]", [], 1)),
        ("só *", "[lua]", "lua [lua]", ("[lua] [lua]", ["só"], 0)),
        ("passar só", "", "lay passar", ("passar", ["só"], 0)),
    ],
)
def test_the_program_works_out_the_tiles(hand, begun, typed, expected):
    assert ana(play(arranged(hand, begun), typed)) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("a lua branka", 'Ana has no tile "branka"; the nearest is "branca"'),
        ("a lua e", 'the nearest is "é"'),
        ("a lua azul", r"to spend a wild on it, write \[azul\]"),
        ("a lua branca branca", 'only 1 tile of "branca"'),
        ("lua a branca", 'keep their order: "a lua"'),
        ("branca", '"a" is already laid'),
        ("a [lua] branca", "takes no brackets"),
        ("A lua!", "at least one tile"),
        ("lay", "already laid"),
        ("a lua [de] [mel]", "too few wilds: 1, and this verse takes 2"),
        ("a lua [de mel]", "one word"),
        ("a lua *", "one word"),
        ("a lua [月]", "cannot be read"),
        ("a lua 7", 'no tile "7"'),
        ("a lua " * 60, "at most 300 characters"),
    ],
)
def test_a_bad_verse_is_refused_with_its_cause(typed, cause):
    match = arranged("branca é *", "a lua")
    with pytest.raises(regimento.Refused, match=cause) as refusal:
        match.play(typed)
    assert refusal.value.article == "5 § 1"
    assert ana(match) == ("a lua", ["branca", "é"], 1)


def test_a_verse_that_begins_with_a_verb_of_the_game_is_not_a_pass():
    with pytest.raises(regimento.Refused, match='put "lay" before them'):
        arranged("passar bem").play("passar bem")


def test_a_house_rule_may_let_a_verse_close_with_no_tile(tmp_path):
    rules = variant(tmp_path, "replace article 5 paragraph 1\n  > A bare closing is a move.")
    match = arranged("mar", "a lua dorme dentro do quintal", rules=rules)
    assert play(match, "close a lua dorme dentro do quintal").scores["Ana"] == 3


PARTS = st.sampled_from(["a", "lua", "[lua]", "*a", "[", "]", "*", "-", "'", " ", " ", ",", "É"])


@given(st.lists(PARTS, max_size=8).map("".join), st.sampled_from(["", "a", "[lua]", "[a] lua"]))
def test_whatever_is_accepted_means_the_same_when_it_is_replayed(typed, begun):
    match, again = arranged("a lua é mar * *", begun), arranged("a lua é mar * *", begun)
    try:
        match.play(f"lay {begun} {typed}")
    except regimento.Refused:
        assert match.view() == again.view()
    else:
        assert play(again, match.history[0].text).view() == match.view()
