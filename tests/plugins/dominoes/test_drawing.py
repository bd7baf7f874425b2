import json
from itertools import combinations
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

import regimento
from regimento.core.sources import shipped
from regimento.plugin import Chance

SVG = "{http://www.w3.org/2000/svg}"


def test_a_line_with_a_double_across_it(position):
    match = position("2:5 5:5 5:0", "1:3", "4:4 6:6", rules="draw", boneyard="0:0")
    assert match.table.board.draw(0, 80).plain.splitlines() == [
        "Ends: 2 on the left, 0 on the right",
        "         ╭───╮",
        "╭───┬───╮│ 5 │╭───┬───╮",
        "│ 2 │ 5 │├───┤│ 5 │ 0 │",
        "╰───┴───╯│ 5 │╰───┴───╯",
        "         ╰───╯",
        "",
        "Tiles: Ana 1, Bia 2; boneyard 1",
        "Ana's hand",
        "╭───┬───╮",
        "│ 1 │ 3 │",
        "╰───┴───╯",
    ]


def test_the_rule_text_chooses_the_cats(position, variant):
    plain = variant("amend article 1\n  let cat_faces = no")
    assert "│=2=│=5=│" in position("2:5", "*", "1:1").table.board.draw(0, 80).plain
    assert "│ 2 │ 5 │" in position("2:5", "*", "1:1", rules=plain).table.board.draw(0, 80).plain


@pytest.mark.parametrize("name", ["gatono", "all-fives", "chicken-foot", "mexican-train"])
def test_drawings_fit_and_no_tile_covers_another(start, at_random, name):
    match = start(name, 4)
    for count, _move in zip(range(90), at_random(match), strict=False):
        if count % 6:
            continue
        board = match.table.board
        assert max(map(cell_len, board.draw(None, 80).plain.splitlines())) <= 80
        picture = ElementTree.fromstring(board.picture(0))
        boxes = [
            [float(rect.get(key)) for key in ("x", "y", "width", "height")]
            for rect in picture.iter(f"{SVG}rect")
        ]
        left, _top, width, height = map(float, picture.get("viewBox").split())
        assert len(boxes) >= len(board.tiles_laid) + len(board.hand(0))
        assert all(x >= left and x + w <= left + width and y + h <= height for x, y, w, h in boxes)
        for (x, y, w, h), (x2, y2, w2, h2) in combinations(boxes, 2):
            assert x + w <= x2 or x2 + w2 <= x or y + h <= y2 or y2 + h2 <= y


def test_names_stay_text():
    name = "<b>[red]Zé"
    board = regimento.Match(regimento.load("dominoes/mexican-train"), [name, "Bia"]).table.board
    assert f"{name}'s hand" in board.draw(0, 80).plain
    assert f"{name}'s hand" in ElementTree.fromstring(board.picture(0)).itertext()


@pytest.mark.parametrize("name", sorted(name for name in shipped() if name.startswith("dominoes/")))
def test_every_move_can_be_touched_and_no_secret_shows(at_random, name):
    players = ["Ana", "<b>Bia", "Caio", "Duda"]
    try:
        match = regimento.Match(regimento.load(name), players, seed=1)
    except regimento.Refused:
        match = regimento.Match(regimento.load(name), players[:2], seed=1)
    for _count, _move in zip(range(12), at_random(match), strict=False):
        table, moves = match.table, match.legal_moves()
        guess = table.copy()
        guess.board.redeal_unseen(table.player, Chance(1))
        markup = table.board.touch(table.player, moves)
        assert markup == guess.board.touch(table.player, moves)
        offered = set()
        for element in ElementTree.fromstring(markup).iter():
            offered |= {
                element.get("data-move"),
                *json.loads(element.get("data-moves", "{}")).values(),
            }
        assert offered >= {str(move) for move in moves if move.kind in table.code.kinds}
