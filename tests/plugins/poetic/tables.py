"""Ways to start a match in a known position."""

from functools import cache

import regimento

FOUR = ["Ana", "Bia", "Caio", "Duda"]
_load = cache(regimento.load)


def start(rules="poetic/domino", players=FOUR, seed=1, **options):
    return regimento.Match(_load(rules), players, seed=seed, **options)


def arranged(hand, begun="", written=(), rules="poetic/quick"):
    """Ana is to move, with these words, and a * for each wild."""
    match = start(rules, FOUR[:2])
    match.table.board.holding(0, hand)
    match.table.board.begun(begun)
    for line in written:
        match.table.board.written(line)
    return match


def variant(folder, text, base="poetic/quick"):
    path = folder / "house.rules"
    path.write_text(f'ruleset "House"\nextends "{base}"\n{text}\n', encoding="utf-8")
    return path


def play(match, *moves):
    for move in moves:
        match.play(move)
    return match


def document(match, name):
    return match.table.board.documents()[name]()


def tiles(match, name):
    hand = match.view()["hands"][name]
    return [word for column in ("noun", "adjective", "verb", "other") for word in hand[column]]
