"""The map in characters, `place … all`, and what a player may ask of their own seat."""

import re

import pytest

import regimento
from regimento.app.actors import SECRETARY, STRANGER, Actor
from regimento.app.match import looking, turns
from regimento.plugins.war._objectives import destroy

from .tables import ANA, BIA, anas_turn, armies, board, new_match, variant

HERSELF = Actor.member("Ana")
STEPS = {"─": (0, 1), "│": (1, 0), "╲": (1, 1), "╱": (1, -1)}


def ask(match, text, actor=HERSELF):
    return looking.answer(match, actor, text)


def borders_drawn(match):
    """Follows each stroke both ways to a territory, which is known by its unique army."""
    territories = board(match).territories
    for number, territory in enumerate(territories, 10):
        board(match).holds(ANA, territory, number)
    lines, labels = ask(match, "map").splitlines(), {}
    for y, line in enumerate(lines):
        for label in re.finditer(r"(\d\d)A", line):
            cells = range(label.end() - 9, label.end())
            labels |= {(y, x): territories[int(label[1]) - 10] for x in cells}
    strokes = {(y, x): c for y, line in enumerate(lines) for x, c in enumerate(line) if c in STEPS}

    def end(y, x, way):
        stroke = strokes[y, x]
        while strokes.get((y, x)) == stroke:
            y, x = y + way * STEPS[stroke][0], x + way * STEPS[stroke][1]
        return labels.get((y, x))

    ends = ((end(*place, 1), end(*place, -1)) for place in strokes)
    return {frozenset(pair) for pair in ends if all(pair)}, lines


def test_the_map_has_a_stroke_for_every_border_and_for_nothing_else():
    match = new_match()
    drawn, lines = borders_drawn(match)
    real = {frozenset((t, n)) for t, near in board(match).neighbours.items() for n in near}
    round_the_edge = {frozenset((each, "vladivostok")) for each in ("siberia", "alaska")}
    assert drawn == real - round_the_edge
    assert [line[79] for line in lines[:5]] == list("┐│││┘")
    assert "Vladivostok ─── Alaska" in lines[12] and max(map(len, lines)) == 80


def test_the_map_follows_an_amendment(tmp_path):
    text = (
        "amend article 1\n"
        '  let lands = world_lands + [land("Atlântida", "Europa", circle)]\n'
        '  let borders = [b in world_borders where b != border("Brasil", "Argélia")]\n'
        '    + [border("Peru", "Japão"), border("Atlântida", "Brasil")]\n'
    )
    drawn, lines = borders_drawn(new_match(variant(tmp_path, text)))
    assert frozenset(("brasil", "argelia")) not in drawn
    assert "Japão ─ Peru  Atlântida 52A ─ Brasil" in lines


def test_place_all_places_what_may_go_there_and_is_refused_by_article():
    match = anas_turn(to_place=5, brasil=(ANA, 1), egito=(ANA, 1), china=(BIA, 1))
    board(match).grant(2, "africa")
    with pytest.raises(regimento.Refused, match="6 § 3"):
        turns.move(match, SECRETARY, "place china all")
    turns.move(match, SECRETARY, "place brasil all")
    turns.move(match, SECRETARY, "Colocar tudo no Egito")
    assert armies(match, "brasil", "egito") == [6, 3]


def test_the_objective_and_the_cards_are_told_only_to_their_holder():
    match = anas_turn(to_place=1)
    board(match).has_objective(ANA, destroy("black"))
    board(match).has_cards(ANA, ["brasil", "joker", "joker"])
    left = len(board(match).territories_of(BIA))
    assert f"black armies (territories left to Bia: {left})" in ask(match, "objetivo")
    assert "trade brasil joker joker" in ask(match, "cards")
    assert "no cards" in ask(match, "cards", Actor.member("Bia"))
    for question in ("cards", "objective"):
        assert ask(match, question, STRANGER).startswith("Only a player")


@pytest.mark.parametrize(("count", "has_odds"), [(30, True), (900, False)])
def test_a_hint_to_attack_gives_the_odds_where_they_can_be_worked_out(count, has_odds):
    match = anas_turn(brasil=(ANA, count), argelia=(BIA, 1))
    hint = turns.hint(match, SECRETARY)
    assert hint.move.startswith("attack") and ("% to conquer" in hint.why) == has_odds
