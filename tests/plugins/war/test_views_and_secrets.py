import io
from xml.etree import ElementTree

import pytest
from rich.console import Console

import regimento
from regimento.core.match.chance import Chance
from regimento.core.match.game import PUBLIC
from regimento.plugins.war._objectives import destroy

from .tables import ANA, BIA, CAIO, anas_turn, board, bot_moves, load, new_match


def drawn(match, player, width=80):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    console.print(board(match).draw(player, width))
    return console.file.getvalue()


@pytest.fixture
def twins():
    """Two matches that differ only in what Ana cannot see."""
    match = anas_turn(to_place=4)
    board(match).has_cards(ANA, ["brasil", "joker"])
    other = match.copy()
    board(match).has_cards(BIA, ["china", "congo"])
    board(other).has_cards(BIA, ["joker", "aral"])
    board(other).has_objective(CAIO, destroy("white"))
    return match, other


def test_a_view_holds_only_the_players_own_cards_and_objective(twins):
    match, other = twins
    assert match.view() != other.view()
    assert match.view("Ana") == other.view("Ana")
    assert match.view("Ana")["cards"] == {"Ana": ["brasil", "joker"]}
    assert list(match.view("Ana")["objectives"]) == ["Ana"]
    assert board(match).glance(ANA) == board(other).glance(ANA)


def test_drawings_keep_the_secrets(twins):
    match, other = twins
    for viewer in (ANA, PUBLIC):
        assert drawn(match, viewer) == drawn(other, viewer)
    assert board(match).picture(None) == board(other).picture(None)
    assert "Brasil (circle), joker" in drawn(match, ANA)
    assert "objective" not in drawn(match, PUBLIC)


def test_a_guess_at_the_unseen_depends_only_on_what_the_player_knows(twins):
    seen = twins[0].view("Ana")
    for match in twins:
        board(match).redeal_unseen(ANA, Chance(7))
    one, other = map(board, twins)
    assert (one.hands, one.pile, one.objectives) == (other.hands, other.pile, other.objectives)
    assert twins[0].view("Ana") == seen
    assert sorted(map(str, sum(one.hands, one.pile))) == sorted(map(str, one.deck))


def test_the_bot_plays_alike_whatever_it_cannot_see(twins):
    one, other = (list(bot_moves(match, limit=4)) for match in twins)
    assert one == other


@pytest.mark.parametrize("width", [40, 80])
def test_the_terminal_shows_every_territory_with_its_armies_and_owner(width):
    match = new_match(players=6)
    list(bot_moves(match, limit=80))
    words = " ".join(drawn(match, ANA, width).split())
    for territory, seen in match.view()["territories"].items():
        assert f"{board(match).atlas.name(territory)} {seen['armies']} {seen['owner']}" in words


def test_names_stay_text_and_stay_apart():
    match = regimento.Match(load("war/classic"), ["Alexandre", "Alexandra", "<b>[red]&"], seed=1)
    text = drawn(match, ANA)
    assert all(label in text for label in ("1Alexan", "2Alexan", "<b>[red]&"))
    picture = ElementTree.fromstring(board(match).picture(PUBLIC))
    assert "<b>[red]& (14)" in list(picture.itertext())


def test_the_board_to_touch_keeps_the_secrets(twins):
    one, other = (board(match) for match in twins)
    moves = twins[0].legal_moves()
    assert one.touch(ANA, moves) == other.touch(ANA, moves)
    assert one.touch(PUBLIC, []) == other.touch(PUBLIC, [])
    assert one.touch(None, []) != other.touch(None, [])


def test_at_the_end_the_picture_has_the_losers_objectives_too():
    match = new_match()
    list(bot_moves(match, limit=5000))
    words = " ".join(ElementTree.fromstring(board(match).picture(None)).itertext())
    assert match.over and all(each["text"] in words for each in match.view()["objectives"].values())
