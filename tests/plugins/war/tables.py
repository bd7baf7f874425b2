"""Matches of War, arranged for tests."""

from functools import cache

import regimento
from regimento.core.match.bots import choosers_for
from regimento.core.registry import find_bot
from regimento.plugins.war._objectives import hold_territories

NAMES = ["Ana", "Bia", "Caio", "Duda", "Edu", "Fabi"]
ANA, BIA, CAIO, DUDA = range(4)
load = cache(regimento.load)


def variant(folder, text, base="war/club"):
    path = folder / "variant.rules"
    path.write_text(f'ruleset "Variant"\nextends "{base}"\n\n{text}', encoding="utf-8")
    return regimento.load(path)


def new_match(rules="war/classic", players=4, seed=1):
    rules = load(rules) if isinstance(rules, str) else rules
    return regimento.Match(rules, NAMES[:players], seed=seed)


def board(match):
    return match.table.board


def armies(match, *territories):
    seen = match.view()["territories"]
    return [seen[territory]["armies"] for territory in territories]


def moves(match, verb=""):
    return [text for move in match.legal_moves() if (text := str(move)).startswith(verb)]


def place_all(match):
    while placements := moves(match, "place"):
        match.play(placements[0])


def pass_turn(match):
    place_all(match)
    match.play("done")


def anas_turn(rules="war/classic", players=4, to_place=0, **holdings):
    """Ana's second turn. `brasil=(ANA, 5)` arranges a territory, and nobody is close to winning."""
    match = new_match(rules, players)
    for player in range(players):
        board(match).has_objective(player, hold_territories(42, 99))
    while match.view()["round"] == 1 or match.to_move != "Ana":
        pass_turn(match)
    for territory, (owner, count) in holdings.items():
        board(match).holds(owner, territory, count)
    board(match).has_to_place(to_place)
    return match


def conquer(match, origin, target):
    board(match).dice_will_show([6, 6, 6, 1])
    match.play(f"attack {origin} {target} 3")
    match.play("occupy 1")


def refusal(match, move, **timing):
    """The article that refuses a move, which must change nothing."""
    before = match.view()
    try:
        match.play(move, **timing)
    except regimento.Refused as refused:
        assert match.view() == before
        return refused.article
    raise AssertionError(f"{move!r} was allowed")


def bot_moves(match, limit=20_000):
    """Has greedy bots play the match, and yields each move before it is made."""
    choosers = choosers_for(match.table, [find_bot("greedy", "war")] * len(match.players), 1)
    for _ in range(limit):
        if match.over:
            return
        move = choosers[match.table.to_move]()
        yield str(move)
        match.play(str(move))
