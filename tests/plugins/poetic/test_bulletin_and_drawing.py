from html.parser import HTMLParser

import pytest
from reader import set_language
from rich.console import Console

import regimento

from .tables import arranged, document, play, start

CLOSING = ["a lua dorme", "accept", "allow", "close A lua dorme dentro do quintal"]


def drawn(match, width=80):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(match.table.board.draw(None, width))
    return capture.get()


def test_the_bulletin_tells_the_whole_turn_even_days_later(tmp_path):
    match = play(start(), *CLOSING, "challenge Too high: [b]no[/b].", "reply")
    play(match, "overrule scansion It limps.").save(tmp_path / "game.match")
    match = play(regimento.Match.load(tmp_path / "game.match").copy(), "allow")
    lines = document(match, "bulletin").splitlines()
    assert lines[:11] + lines[16:] == [
        "1. A lua dorme dentro do quintal",
        "",
        "Bia: close A lua dorme dentro do quintal",
        "In the metre: a / LU / a / DOR / me / DEN / tro / do / quin / TAL",
        "No rhyme that counts.",
        "Ana challenges. Too high: [b]no[/b].",
        "Bia makes no reply.",
        "The referee overrules the program. In the metre: no. It limps.",
        "The referee lets it stand.",
        "+3 Bia (tiles laid, Art. 6)",
        "",
        "Score: Alpha 3, Bravo 3",
        "Next: Caio, to lay tiles.",
    ]


@pytest.mark.parametrize(
    ("moves", "last_line"),
    [
        ([], "Next: Ana, to lay tiles."),
        (["a lua"], "Next: Bia, as captain, to say OK or to challenge the move."),
        (["a lua", "challenge"], "Next: Ana or Caio, to reply to the challenge for the team."),
        (["pass"], "Next: the referee, to rule on the move."),
        (["finish"], "The game is over, and it is a draw."),
        (["pass", "finish"], "The game is over, and Bravo wins."),
    ],
)
def test_the_bulletin_ends_with_what_comes_next(moves, last_line):
    assert document(play(start(), *moves), "bulletin").splitlines()[-1] == last_line


def test_the_bulletin_shows_every_hand_that_fits_in_a_message():
    match = arranged("a lua branca dorme a *")
    match.table.board.holding(1, "mar " * 201)
    assert document(match, "bulletin").splitlines()[2:4] == [
        "Ana (Alpha): 5 tiles, 1 wild — lua | branca | dorme | a ×2",
        "Bia (Bravo): 201 tiles, 0 wilds — see the sheet",
    ]


def test_a_strained_count_is_pointed_out_and_earns_nothing():
    match = arranged("mar só", "a lua acende a prata do")
    play(match, "close a lua acende a prata do mar")
    assert "only with strain" in document(match, "bulletin")
    assert match.scores["Ana"] == 1


def test_the_rules_speak_portuguese_in_the_bulletin():
    set_language("pt")
    bulletin = document(play(start(), *CLOSING, "aceitar", "validar"), "bulletin")
    for text in ("Bia: fechar A lua", "Na métrica: a / LU", "Ana aceita.", "+3 Bia (na métrica"):
        assert text in bulletin


def test_a_sheet_shows_four_columns_and_the_wilds():
    match = arranged("a lua branca dorme a água * *")
    sheet = document(match, "sheet-Ana")
    assert sheet.splitlines() == [
        "Ana (Alpha): 6 tiles, 2 wilds",
        "Nouns (2): água, lua",
        "Adjectives (1): branca",
        "Verbs (1): dorme",
        "Other words (2): a ×2",
    ]
    assert document(match, "sheets") == sheet + "\n" + document(match, "sheet-Bia")
    for word in ("sheet", "folha", "ficha"):
        assert match.table.board.answer(1, f"{word} ana") == sheet.rstrip()


def test_a_line_can_be_scanned_without_playing_it():
    board = start().table.board
    assert board.answer(0, "scan a lua [dorme]") == "a / LU / a / DOR (me): 4 of 10 syllables"
    assert board.answer(0, "scan a lua[1] dorme²") == board.answer(0, "scan a lua dorme")
    assert board.answer(0, "ficha de amor") is None


@pytest.mark.parametrize("width", [40, 80])
def test_the_terminal_shows_the_poem_the_proposal_and_the_hand(width):
    match = arranged("a mar *", "lua", ["o rio leva a tarde"], rules="poetic/domino")
    screen = drawn(play(match, "a lua [red]"), width)
    assert max(map(len, screen.splitlines())) <= width
    for text in ("1 o rio leva a tarde", "2 lua …", "? lay a lua [red]", "Bia (Bravo)"):
        assert text in screen
    assert set(match.view()["hands"]["Bia"]["verb"]) <= {w.split("×")[0] for w in screen.split()}


def test_the_picture_keeps_what_players_type_as_text():
    match = play(arranged("script a mar *"), '<script>a & "[sol]"')
    tags, texts = [], []
    reader = HTMLParser()
    reader.handle_starttag, reader.handle_data = lambda tag, _attrs: tags.append(tag), texts.append
    reader.feed(match.table.board.picture(None))
    assert tags == ["figure", "ol", "li", "em", "figcaption", "small"]
    assert '<script>a & "sol" …' in "".join(texts)
