"""One hand of partnership dominoes, against the PyPI package and the long-run statistics."""

import random
from statistics import fmean, stdev

import dominoes

SIDES = {True: "left", False: "right"}


def their_game(match):
    game = dominoes.Game.new()
    game.hands = [
        dominoes.Hand(dominoes.Domino(*map(int, tile.split(":"))) for tile in hand)
        for hand in match.view()["hands"].values()
    ]
    game.valid_moves = tuple((tile, True) for tile in game.hands[0])
    return game


def their_moves(game):
    """They list one side when the ends are equal, and we list both."""
    if not game.board:
        return {f"play {tile.first}:{tile.second}": (tile, left) for tile, left in game.valid_moves}
    equal = game.board.left_end() == game.board.right_end()
    return {
        f"play {tile.first}:{tile.second} {SIDES[side]}": (tile, side)
        for tile, left in game.valid_moves
        for side in (SIDES if equal else [left])
    }


def test_every_legal_move_and_score_agrees_with_the_dominoes_package(start):
    choose = random.Random(0).choice
    for seed in range(1000):
        match = start("one-hand.rules", 4, seed)
        names, game = list(match.scores), their_game(match)
        while game.result is None:
            while match.to_move != names[game.turn]:
                assert list(map(str, match.legal_moves())) == ["pass"]
                match.play("pass")
            theirs, ours = their_moves(game), match.legal_moves()
            assert sorted(map(str, ours)) == sorted(theirs)
            move = choose(ours)
            match.play(move)
            game.make_move(*theirs[str(move)])
        assert match.over
        assert match.scores["Ana"] - match.scores["Bia"] == game.result.points
        assert min(match.scores.values()) == 0


def test_random_rounds_match_ten_million_within_four_standard_errors(start):
    rounds, choose = [], random.Random(0).choice
    for seed in range(20_000):
        match = start("one-hand.rules", 4, seed)
        table = match.table
        while not table.over:
            table.apply(choose(table.legal_moves()))
        blocked, laid = table.endings != ["out"], len(table.board.tiles_laid)
        points = max(match.scores.values())
        rounds.append((blocked, laid, "Ana" in match.winners, not match.winners, points))
    reference = (0.2689, 22.407, 0.5663, 0.0174, 32.74)
    for sample, expected in zip(zip(*rounds, strict=True), reference, strict=True):
        assert abs(fmean(sample) - expected) < 4 * stdev(sample) / len(sample) ** 0.5
