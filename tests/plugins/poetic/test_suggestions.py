"""What bots and hints write."""

from itertools import pairwise

import pytest

from regimento.plugins.verse import word_classes

from .tables import FOUR, arranged, start


def suggested(match):
    return [move for move in match.legal_moves() if move.kind != "pass"]


@pytest.mark.parametrize("rules", ["poetic/quick", "poetic/redondilha", "poetic/together"])
def test_bots_end_their_verses_on_a_content_word(rules):
    match = start(rules, FOUR, seed=5)
    while not match.over:
        match.play(match.suggest("greedy") if match.view()["awaited"]["what"] == "move" else "OK")
    verses = [line.split() for line in match.view()["verses"]]
    assert len(verses) > 12
    assert [line for line in verses if word_classes(line)[-1] == "other"] == []


def test_hints_do_not_stall():
    match = start("poetic/quick", FOUR, seed=0)
    for _turn in range(10):
        match.play(match.suggest("search"))
    assert "pass" not in [played.text for played in match.history]
    assert len(match.view()["verses"]) >= 5


def test_suggestions_agree_in_gender_and_number():
    may_follow = {
        "as": {"ondas", "serenas"},
        "o": {"vento", "frio"},
        "ondas": {"serenas", "cantam", "o"},
        "vento": {"frio", "leva", "as"},
    }
    moves = suggested(arranged("as serenas o cantam frio ondas leva vento"))
    assert any(move.kind == "close" for move in moves)
    for move in moves:
        for word, following in pairwise(move.verse.split()):
            assert following in may_follow.get(word, {following}), move


def test_a_verse_that_was_begun_is_carried_on_in_agreement():
    moves = suggested(arranged("mar estrelas sol noite", "o vento dorme dentro das"))
    assert {move.verse.split()[5] for move in moves} == {"estrelas"}


def test_grammar_words_alone_close_no_verse():
    moves = suggested(arranged("de que as e", "o vento dorme dentro da"))
    assert [move for move in moves if move.kind == "close"] == []


def test_a_verse_with_no_grammar_can_still_be_closed():
    moves = suggested(arranged("mar noite fria", "de as em vento vento que a"))
    assert any(move.kind == "close" for move in moves)
