"""The example files, and the variants that people write for themselves."""

import re
from pathlib import Path

import pytest

import regimento
from regimento import Refused, RegimentoError, RulesError


def test_the_long_evening(start, at_random):
    match = start("gatono-100.rules")
    assert match.view()["hand_sizes"] == {"Ana": 5, "Bia": 5}
    for _move in at_random(match):
        assert max(match.scores.values()) < 100 or match.to_move == "referee"
    assert max(match.scores.values()) >= 100


def test_grandmothers_rules(position):
    match = position("2:5", "2:2 1:1", "0:5", "2:4", rules="gatono-house.rules")
    match.play("play 2:2")
    assert (match.scores["Ana"], match.to_move) == (2, "Caio")
    match.play("play 2:4")
    assert match.view()["round"] == 2
    match.table.board.holding(match.table.to_move, "3:3 1:2")
    with pytest.raises(Refused) as refusal:
        match.play("play 3:3")
    assert refusal.value.article == "4-A"


@pytest.mark.parametrize("seed", range(5))
def test_the_portuguese_file_plays_the_same_match(start, at_random, seed):
    house, casa = start("gatono-house.rules", 3, seed), start("gatono-casa.rules", 3, seed)
    for move in at_random(house, seed):
        assert casa.view() == house.view()
        assert list(map(str, casa.legal_moves())) == list(map(str, house.legal_moves()))
        casa.play(str(move))
    assert casa.winners == house.winners


def test_a_typo_is_caught():
    with pytest.raises(RulesError, match=r"(?s)typo\.rules:6:.*target_score"):
        regimento.load(Path(__file__).parent / "examples" / "typo.rules")


@pytest.mark.parametrize("base", ["draw", "partnership", "gatono"])
@pytest.mark.parametrize(
    "text",
    [
        "amend article 1\n  let tiles = double(9)",
        "amend article 1\n  let tile_value(t) = t.pips / 2 + 1",
        "amend article 1\n  let hand_pips(p) = 5 * count(hand(p))",
        "amend article 3\n  let hand_size = 3",
        "amend article 4\n  let openers = [first_seat]",
        "amend article 5\n  let next_player = before(player)",
        "amend article 7\n  let draws_per_turn = 1\n  let drawing_by_choice = yes",
        "amend article 10\n  let max_rounds = 2",
        'article 4-A "No"\n  forbid play when opening and tile.pips > 5',
        'article 6-C "No"\n  forbid play when tile.double',
        'article 8-A "Names"\n  let bonus = 1\n  let value = 2\n'
        "  on pass\n    award bonus + value to player",
    ],
)
def test_one_change_still_gives_a_whole_match(start, at_random, variant, base, text):
    match = start(variant(text, base), 4)
    list(at_random(match))
    assert match.over


def test_when_every_play_is_forbidden_the_round_ends_blocked(start, at_random, variant):
    text = 'article 6-C "No"\n  forbid play when tile.pips >= 0\n'
    text += "amend article 10\n  let max_rounds = 1"
    match = start(variant(text), 3)
    kinds = {move.kind for move in at_random(match)}
    assert kinds - {"choose"} == {"draw", "pass"}
    assert match.view()["boneyard"] == 0
    assert len(match.winners) == 1


def test_a_rule_on_the_opening_tile_sees_that_it_opened(start, variant):
    match = start(
        variant('article 4-A "Lead"\n  on play when opening\n    award 3 to player', "draw")
    )
    for _turn in range(2):
        match.play(match.legal_moves()[0])
    assert sorted(match.scores.values()) == [0, 3]


def test_the_join_rule_is_the_text(position, variant):
    rules = variant("amend article 6\n  let joins(half, open_end) = half == open_end + 1", "draw")
    match = position("2:5", "2:4 0:3", "1:1", rules=rules)
    assert list(map(str, match.legal_moves())) == ["play 0:3 left"]


@pytest.mark.parametrize(
    ("article", "line", "cause"),
    [
        (1, "tiles = double(1000000)", "from 0 to 30"),
        (1, "tiles = double(-1)", "from 0 to 30"),
        (1, "tiles = double(2.5)", "whole number"),
        (1, "tiles = 3000 * double(6)", "1000 tiles"),
        (1, "tiles = take(double(6), 0)", "1000 tiles"),
        (1, "tiles = [either(wild_tile, tile(1, 2))]", "ordinary tiles"),
        (3, "hand_size = 0", "at least one"),
        (3, "hand_size = 15", "need 30, and the set has 28"),
        (3, "hand_size = 1000000000000", "too few tiles"),
        (6, "opening_arms = 1000000", "from 2 to 24"),
    ],
)
def test_absurd_figures_cite_their_article(start, variant, article, line, cause):
    with pytest.raises(RegimentoError, match=cause) as error:
        start(variant(f"amend article {article}\n  let {line}", "draw"))
    assert re.search(rf"(Art\.|article) {article}\b", str(error.value))
