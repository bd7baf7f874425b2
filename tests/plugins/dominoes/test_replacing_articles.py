"""Whole articles replaced or repealed by someone who has not read the logic of the others."""

import pytest

from regimento import RulesError
from regimento.consolidated import consolidate
from regimento.core.checkup import check

BASES = ["draw", "partnership", "gatono"]
GOING_OUT = """replace article 8 "Going out"
  on play when count(hand(player)) == 0
    award 25 to player
    emit round_over"""


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(
    "text",
    [
        "replace article 1\n  let tiles = double(9)",
        "repeal article 4",
        "repeal article 6",
        "replace article 7\n  forbid draw\n  forbid pass when can play",
        GOING_OUT,
    ],
)
def test_the_other_articles_carry_on(start, at_random, variant, base, text):
    match = start(variant(text, base), 4)
    list(at_random(match))
    assert match.winners
    if text == GOING_OUT:
        assert {award["points"] for award in match.awards if award["article"] == "8"} == {25}


@pytest.mark.parametrize(
    ("article", "gone", "kept"), [("6-A", "*", "2:3/1:4"), ("6-B", "2:3/1:4", "*")]
)
def test_repealing_a_special_tile_takes_it_out_of_the_box(start, variant, article, gone, kept):
    view = start(variant(f"repeal article {article}\namend article 3\n  let hand_size = 25")).view()
    held = [tile for hand in view["hands"].values() for tile in hand]
    assert (view["boneyard"], held.count(gone), held.count(kept)) == (0, 0, 2)


@pytest.mark.parametrize(
    ("base", "text", "told"),
    [
        ("gatono", "repeal article 5", r"3:16: .*next_player.*let next_player = after\(player\)"),
        (
            "gatono",
            "replace article 10\n  > {target_score}\n  let target_score = 9",
            "5:7: .*amend",
        ),
        ("gatono", "replace article 6-A\n  let coringa_value = 9", "4:7: .*no effect"),
        ("gatono", "repeal article 10", "3:16: no rule is left that ends the match"),
        ("gatono", "replace article 4\n  > Anyone.\nrepeal article 3", "5:16: .*hand_size"),
        ("cuban", "replace article 8\n  > Nothing.", "3:17: .*still use opposing_pips.*add: let"),
        ("gatono", "amend article 2\n  let min_players = 9", "4:3: no match can begin"),
        ("gatono", "article 11\n  forbid play\n  forbid draw\n  forbid pass", "5:3: .*no move"),
        ("gatono", "amend article 10\n  target_score = 9", "4:3: .*begin the line with let"),
        ("gatono", "amend article 10\n  let target_score = 1.000", "4:22: .*1000 or 1,"),
        ("gatono", "amend article 10\n  let target_score = 1,5", "4:23: .*no comma"),
    ],
)
def test_what_cannot_work_is_told_once_in_the_authors_own_file(variant, base, text, told):
    with pytest.raises(RulesError, match=rf"(?s)house\.rules:{told}") as error:
        check(variant(text, base))
    assert len(error.value.diagnostics) == 1


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("", "takes 7 (with 2 players) or 5 (with 3 to 4 players)."),
        ("amend article 3\n  let hand_size = 4", "takes 4."),
        ("amend article 2\n  let min_players = 3", "takes 5."),
    ],
)
def test_the_prose_gives_the_hand_size_in_force(variant, text, shown):
    assert shown in consolidate(variant(text, "draw")).find("3").prose


def test_the_hands_are_shown_when_they_are_counted(position):
    match = position("2:3", "3:4", "4:5 *")
    match.play("play 3:4")
    assert match.history[-1].notes == (
        "The last ends were 2, 4.",
        "Bia was left with * 4:5, worth 16.",
    )
    assert match.scores["Ana"] == 16
