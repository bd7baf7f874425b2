import pytest

import regimento
from regimento.app.actors import Actor, NotPermitted, Role
from regimento.app.match import turns

from .tables import arranged, document, play, start, variant

COFFEE = "a mesa guarda o cheiro do café"
WEAK = "o vento dorme dentro do sol"  # One more syllable makes ten.


@pytest.mark.parametrize("word", ["que", "e", "de", "as", "se", "com", "pela"])
def test_a_weak_ending_earns_neither_bonus(word):
    match = play(arranged(f"{word} mar", WEAK, [COFFEE, "a paz"]), f"close {WEAK} {word}")
    assert match.scores["Ana"] == 1
    assert f"weak word “{word}”" in document(match, "bulletin")


@pytest.mark.parametrize(("word", "points"), [("dê", 7), ("fé", 7), ("vai-se", 4)])
def test_a_short_word_with_a_stress_is_no_weak_ending(word, points):
    match = play(arranged(f"{word} mar", WEAK, [COFFEE]), f"close {WEAK} {word}")
    assert match.scores["Ana"] == points


@pytest.mark.parametrize(("article", "name"), [("7", "metre"), ("8", "rhyme")])
def test_a_club_may_let_a_weak_ending_earn(tmp_path, article, name):
    rules = variant(tmp_path, f"amend article {article}\n  let weak_ending_earns_{name} = yes")
    match = arranged("de mar", WEAK, [COFFEE], rules)
    heard = match.table.board.hear(f"{WEAK} de")
    play(match, f"close {WEAK} de")
    assert [award["article"] for award in match.awards] == ["6", article]
    assert (heard.in_metre, bool(heard.rhymes_with)) == (name == "metre", name == "rhyme")


def test_new_rules_hear_three_syllables_in_arguiu():
    line = "o vento do teu sol nos arguiu"
    assert play(arranged(f"{line} mar"), f"close {line}").scores["Ana"] == 7 + 3


def test_a_verse_is_heard_while_it_is_composed():
    match = arranged("fé", "o vento [café]", [COFFEE, "pé"])
    hear = match.table.board.hear
    assert (hear("").syllables, hear("o vento dorme").syllables) == (0, 4)
    heard = hear(f"{WEAK} fé")
    assert (heard.syllables, heard.in_metre, heard.rhymes_with) == (10, True, ["café", "pé"])
    assert hear(f"{WEAK} [fé]").rhymes_with == hear("o vento café").rhymes_with == []
    assert match.view()["hearing"]["syllables"] == 5


def test_the_view_says_what_is_awaited_from_whom():
    match, seen = start(), []
    for move in ("a lua", "challenge", "reply", "allow", "finish"):
        awaited = match.view()["awaited"]
        seen.append((awaited["what"], *awaited["names"]))
        match.play(move)
    assert seen == [
        ("move", "Ana"),
        ("approval", "Bia"),
        ("reply", "Ana", "Caio"),
        ("ruling", "referee"),
        ("move", "Bia"),
    ]
    assert match.view()["awaited"] is None


@pytest.mark.parametrize("word", ["OK", "ok!", "Ok."])
def test_ok_is_the_captains_word(word):
    match = play(start(), "a lua")
    with pytest.raises(regimento.Refused):
        match.play(word, by="Duda")
    match.play(word, by="Bia")
    assert (match.history[-1].text, match.to_move) == ("accept", "referee")


def test_any_player_of_the_team_may_reply(tmp_path):
    match = play(start(), "a lua", "challenge why?")
    with pytest.raises(NotPermitted):
        turns.move(match, Actor(Role.MEMBER, "Duda"), "reply no")
    with pytest.raises(regimento.Refused):
        match.play("pass", by="Caio")
    assert match.to_move == "Ana"
    turns.move(match, Actor(Role.MEMBER, "Caio"), "reply It shines.")
    play(match, "reject", "a lua").save(tmp_path / "m.match")
    match = regimento.Match.load(tmp_path / "m.match")
    assert [played.by for played in match.history] == ["Ana", "Bia", "Caio", "referee", "Ana"]
    match.rewind(3)
    assert "Caio replies. It shines." in document(match, "bulletin")


def test_a_partner_steps_in_only_to_reply():
    with pytest.raises(regimento.Refused):
        start().play("pass", by="Caio")


def test_in_one_step_the_referee_hears_only_challenges():
    match = play(start("poetic/one-step"), "a lua", "OK")
    assert (match.scores["Ana"], match.to_move) == (2, "Bia")
    play(match, "a lua dentro", "challenge", "reply", "reject", "pass")
    assert (match.view()["open_verse"], match.to_move) == ("a lua", "Caio")


def test_laying_twice_is_still_writing_alone():
    match = arranged(f"{WEAK} mar", rules="poetic/together")
    play(match, "o vento", "OK", "allow", "pass", "allow")
    with pytest.raises(regimento.Refused) as refusal:
        match.play(f"close {WEAK}")
    assert refusal.value.article == "12"
