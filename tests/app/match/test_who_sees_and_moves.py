import datetime

import pytest

import regimento
from regimento.app.actors import SECRETARY, STRANGER, Actor, NotPermitted
from regimento.app.match import bots, looking, reasons, story, turns
from regimento.app.match.starting import start
from regimento.grammar.syntax import Source
from regimento.support.clock import StoppedClock

ANA, BIA = Actor.member("Ana"), Actor.member("Bia")
ONLOOKERS = [STRANGER, Actor.member("Caio"), Actor.member("referee"), Actor.member("bia")]


def gatono(players=("Ana", "Bia"), article=None):
    """Bia moves first."""
    rules = regimento.load("dominoes/gatono")
    if article:
        house = Source("house", f'ruleset "House"\narticle 11\n{article}\n')
        rules = regimento.Rules([*rules.sources, house])
    return start(rules, SECRETARY, players, seed=3)


def test_a_member_sees_their_own_seat_and_no_other():
    match = gatono()
    assert looking.view(match, ANA) == looking.view(match, ANA, "ana") == match.view("Ana")
    with pytest.raises(NotPermitted):
        looking.view(match, ANA, "Bia")
    with pytest.raises(NotPermitted):
        looking.pieces(match, ANA, 80, "Bia")
    with pytest.raises(NotPermitted):
        looking.answer(match, ANA, "anything", "Bia")


def test_the_secretary_sees_all_and_moves_for_anyone():
    match = gatono()
    assert looking.view(match, SECRETARY) == match.view()
    assert looking.view(match, SECRETARY, "Bia") == match.view("Bia")
    turns.move(match, SECRETARY, "1")
    turns.move(match, SECRETARY, "1", name="Ana")
    assert [played.by for played in match.history] == ["Bia", "Ana"]


@pytest.mark.parametrize("actor", ONLOOKERS)
def test_an_onlooker_has_the_public_view_even_where_one_person_plays(actor):
    match = gatono(["Ana:greedy", "Bia"])
    assert looking.view(match, actor) == match.view("referee") != match.view("Bia")
    with pytest.raises(NotPermitted):
        looking.view(match, actor, "Bia")


def test_a_bots_seat_is_not_its_namesakes():
    match = gatono(["Ana", "Bia:greedy"])
    assert looking.view(match, BIA) == match.view("referee")
    assert looking.moves(match, BIA) == []


@pytest.mark.parametrize("actor", [ANA, *ONLOOKERS])
def test_nothing_tells_of_the_movers_hand_to_anyone_else(actor):
    match = gatono()
    assert looking.moves(match, actor) == []
    assert turns.spelled_out(match, actor, "1") == "1"
    for attempt in (
        lambda: turns.move(match, actor, "play 3:6"),
        lambda: turns.move(match, actor, "play 3:6", name="Bia"),
        lambda: turns.hint(match, actor),
        lambda: reasons.judge(match, actor, "play 3:6"),
        lambda: reasons.explain(match, actor, "pass", regimento.Refused([("7", "")])),
    ):
        with pytest.raises(NotPermitted):
            attempt()
    assert not match.history


def test_the_mover_lists_asks_and_moves():
    match = gatono()
    legal = [str(move) for move in looking.moves(match, BIA)]
    assert turns.hint(match, BIA).move in legal
    assert reasons.judge(match, BIA, "1") == (legal[0], None, [])
    (outcome,) = turns.move(match, BIA, "1", seconds=4)
    assert (outcome.played.by, outcome.played.text, outcome.played.seconds) == ("Bia", legal[0], 4)
    assert story.retell(match, STRANGER)[-1] == outcome


@pytest.mark.parametrize("actor", [BIA, SECRETARY])
def test_what_a_refusing_rule_read_is_withheld_while_hands_are_secret(actor):
    match = gatono()
    turns.move(match, SECRETARY, "1")
    turns.move(match, SECRETARY, "1")
    verdict = reasons.judge(match, actor, "pass")
    assert match.why_not("pass")
    assert verdict.refusal.article == "7" and verdict.steps == []


def test_an_awards_steps_wait_for_the_next_deal():
    match = gatono(article="on play\n  award count(hand(after(player))) to player")
    turns.move(match, BIA, "1")
    assert [each.steps for each in reasons.awards(match, BIA)] == [None]
    while match.view()["round"] == 1:
        turns.move(match, SECRETARY, "1")
    assert reasons.awards(match, STRANGER)[0].steps == match.why()[0]["steps"] != []


def test_a_player_records_an_event_out_of_turn_and_an_onlooker_does_not():
    match = gatono(article="event jeer()\non jeer\n  award 1 to player")
    assert turns.move(match, ANA, "jeer")[0].played.by == "Ana"
    with pytest.raises(NotPermitted):
        turns.move(match, Actor.member("Caio"), "jeer")


def test_no_member_speaks_for_the_referee():
    match = start(regimento.load("poetic/domino"), SECRETARY, ["Ana", "Bia"], seed=1)
    with pytest.raises(regimento.Refused):
        turns.move(match, ANA, "finish")
    with pytest.raises(NotPermitted):
        turns.move(match, ANA, "finish", name="referee")
    assert "sheet-Bia" in looking.document_names(match, ANA)  # Its hands are public.


def test_documents_that_may_hold_a_hand_are_the_secretarys(monkeypatch):
    match = gatono()
    documents = {"bulletin": lambda: "news", "hands": lambda: "3:6"}
    monkeypatch.setattr(type(match.table.board), "documents", lambda _board: documents)
    assert looking.document(match, SECRETARY, "hands") == "3:6"
    assert looking.bulletin(match, STRANGER) == "news"
    with pytest.raises(regimento.RegimentoError, match="no document"):
        looking.document(match, ANA, "hands")


def test_a_members_shorthand_ends_with_their_turn(monkeypatch):
    match = gatono()
    series = ["play 3:6", "play 0:3 left"]
    monkeypatch.setattr(type(match.table.board), "expand", lambda *_given: iter(series))
    assert len(turns.move(match, BIA, "both")) == 1 and match.to_move == "Ana"


def test_a_member_takes_a_move_back_only_among_bots():
    match = gatono()
    turns.move(match, BIA, "1")
    with pytest.raises(NotPermitted):
        turns.undo(match, BIA)
    match = gatono(["Ana:greedy", "Bia"])
    turns.move(match, BIA, "1")
    assert [outcome.played.by for outcome in bots.play(match, BIA)] == ["Ana"]
    with pytest.raises(NotPermitted):
        turns.undo(match, ANA)
    assert [played.by for played in turns.undo(match, BIA)] == ["Bia", "Ana"]
    assert not match.history


def test_a_member_starts_a_match_but_does_not_choose_its_seed():
    rules = regimento.load("dominoes/gatono")
    assert start(rules, ANA, ["Ana", "Bia: Greedy"]).bots == {"Bia": "greedy"}
    with pytest.raises(NotPermitted):
        start(rules, ANA, ["Ana", "Bia"], seed=3)
    with pytest.raises(NotPermitted):
        start(rules, STRANGER, ["Ana", "Bia"])
    with pytest.raises(NotPermitted):
        bots.play(gatono(), STRANGER)


def test_bots_doubt_an_endless_match_by_the_given_clock(monkeypatch):
    class Hurried:
        ticks = iter(range(0, 1000, 10)).__next__

    monkeypatch.setattr("regimento.core.match.bots.MAX_BOT_MOVES", 5)
    for clock, made in ((StoppedClock(datetime.datetime(2026, 1, 1)), 5), (Hurried(), 0)):
        match = gatono(["Ana:random", "Bia:random"])
        with pytest.raises(bots.EndlessMatch):
            list(bots.play(match, SECRETARY, clock))
        assert len(match.history) == made
