"""The clock, the hint, the digest and the menu."""

from functools import cache

import pytest

import regimento
from regimento.app.actors import SECRETARY, STRANGER, Actor, NotPermitted
from regimento.app.match import digest, menu, timing, turns
from regimento.core.match.chance import Chance
from regimento.grammar.syntax import Source

FOUR = ["Ana", "Bia", "Caio", "Duda"]


@cache
def rules(name, house=""):
    base = regimento.load(name)
    if not house:
        return base
    return regimento.Rules([*base.sources, Source("house", f'ruleset "House"\n{house}\n')])


def positions(name, players=FOUR, seed=1, house="", moves=60):
    match = regimento.Match(rules(name, house), players, seed)
    while not match.over and len(match.history) < moves:
        yield match
        match.play(match.suggest("greedy"))


def war(house=""):
    return regimento.Match(rules("war/club", house), FOUR, 1)


@pytest.mark.parametrize(
    ("house", "limit"), [("", 180), ("amend article 17\n  let placing_time = 45 seconds", 45)]
)
def test_the_clock_is_that_of_the_rules_in_force_and_runs_on_through_a_turn(house, limit):
    match = war(house)
    left = timing.time_left(match, SECRETARY, 10)
    assert (left.limit, left.seconds, left.article) == (limit, limit - 10, "17 § 5")
    match.play(match.legal_moves()[0], 30.5)
    last = limit - 30.5
    assert timing.time_left(match, STRANGER).limit == last
    assert not timing.time_left(match, SECRETARY, last).is_up
    match.copy().play(match.legal_moves()[0], last)
    assert timing.time_left(match, SECRETARY, last + 0.001).is_up
    with pytest.raises(regimento.Refused):
        match.play(match.legal_moves()[0], last + 0.001)


def test_no_clock_shows_where_time_costs_nothing():
    assert timing.time_left(war("repeal article 17 paragraph 5"), SECRETARY) is None
    match = war()
    while match.view()["to_place"]:
        match.play(match.legal_moves()[0])
    assert timing.time_left(match, SECRETARY) is None


def test_a_rule_that_fines_the_slow_is_a_clock_too():
    house = (
        "article 11\n  on play when time_taken > 20 seconds\n"
        '    award -2 to player because "too slow"'
    )
    match = next(m for m in positions("dominoes/gatono", house=house) if not m.table.questions)
    assert str(timing.time_left(match, SECRETARY, 5)) == "0:15 left (Art. 11)"
    assert str(timing.time_left(match, SECRETARY, 21)) == "Time is up: too slow (Art. 11)"


@pytest.mark.parametrize("seconds", [0, 181])
def test_a_hint_is_legal_however_long_the_player_has_taken(seconds):
    match = war()
    hint = turns.hint(match, SECRETARY, seconds)
    assert hint.move.startswith("place") == (seconds == 0) and hint.why
    match.play(hint.said, seconds)


def test_a_hint_cites_the_article_that_scores_and_the_points_come():
    for match in positions("dominoes/all-fives", FOUR[:2]):
        hint = turns.hint(match, SECRETARY)
        if hint.article:
            break
    match.play(hint.move)
    award = match.awards[-1]
    assert hint.article == award["article"] and award["move"] == len(match.history)
    assert f"{award['to']} {award['points']} points (Art. {hint.article}" in hint.why


def test_a_hint_for_going_out_does_not_count_the_other_hands():
    for match in positions("dominoes/block", FOUR[:2], seed=2):
        hand = match.view()["hands"][match.to_move]
        if len(hand) == 1 and match.legal_moves()[0].kind == "play":
            break
    hint, other = turns.hint(match, SECRETARY), match.copy()
    other.table.board.redeal_unseen(match.table.to_move, Chance(9))
    assert other.view() != match.view()
    assert hint.article and turns.hint(other, SECRETARY) == hint


def test_equal_ends_are_offered_once_and_stay_legal():
    merged = 0
    for match in positions("dominoes/gatono", FOUR[:2]):
        legal, ends = match.legal_moves(), match.view()["ends"]
        equal = ends and ends[0] == ends[1]
        expected = [move for move in legal if not (equal and " right" in str(move))]
        assert menu.choices(match, SECRETARY) == expected
        assert menu.forced(match, SECRETARY) == (expected[0] if len(expected) == 1 else None)
        merged += len(legal) - len(expected)
    assert merged


@pytest.mark.parametrize(
    ("name", "house"),
    [
        ("dominoes/mexican-train", ""),
        ("dominoes/gatono", "article 11\n  on play when arm is 2\n    award 1 to player"),
    ],
)
def test_ends_that_the_rules_tell_apart_are_all_offered(name, house):
    for match in positions(name, house=house, moves=40):
        assert menu.choices(match, SECRETARY) == match.legal_moves()


def test_wars_digest_names_every_territory_lost_and_holds_through_the_turn():
    held, told, losses = None, None, 0
    for match in positions("war/club", moves=170):
        if match.to_move != "Ana":
            told = None
            continue
        now = {t for t, each in match.view()["territories"].items() if each["owner"] == "Ana"}
        if told is None:
            told = digest.since_last_turn(match, Actor.member("Ana"))
            lost = " ".join(line for line in told.lines if line.startswith("You lost"))
            lands = match.table.board.atlas.lands
            assert {t for t in lands if lands[t].name in lost} == (held or now) - now
            losses += len((held or now) - now)
        elif match.view()["phase"] == "occupy":
            assert digest.since_last_turn(match, Actor.member("Ana")) == told
        held = now
    assert losses


def test_other_games_tell_each_move_and_a_digest_is_its_players_own():
    *_earlier, match = positions("dominoes/gatono", moves=6)
    told = digest.since_last_turn(match, Actor.member(match.to_move))
    assert told.lines == [f"{each.by}: {each.said}" for each in match.history[-3:]]
    with pytest.raises(NotPermitted):
        digest.since_last_turn(match, Actor.member("Ana"), "Bia")


@pytest.mark.parametrize(("name", "count"), [("dominoes/block", 1), ("dominoes/muggins", 2)])
def test_a_double_on_one_of_two_equal_ends_matters_only_where_ends_are_counted(name, count):
    match = regimento.Match(rules(name), FOUR[:2], 1)
    board = match.table.board
    board.on_table("3:3 3:2 2:4 4:3")
    board.holding(match.table.to_move, "3:5 6:6")
    assert len(match.legal_moves()) == 2
    assert len(menu.choices(match, SECRETARY)) == count
