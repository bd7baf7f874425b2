"""How fast four greedy bots play War, and how many of their matches end, beside rlrisk in one run.

    pip install rlrisk
    python benchmarks/war_speed.py [--matches 200]

Time is CPU time on one core. A move of ours is one decision of a bot, checked against the rules and
applied. A move of rlrisk is one call of `take_action`, with four of its `AggressiveAgent`s at Risk.
Its games are cut off at 200 turns, so only its moves a second compare with ours. The engines take
turns in short batches, so that all meet the same load.
"""

import argparse
import contextlib
import io
import random
import time
from collections import Counter

import regimento
from regimento.core.match.bots import choosers_for, play_out
from regimento.core.registry import find_bot

PLAYERS = ["Ana", "Bia", "Caio", "Duda"]
MOVE_LIMIT = 20_000
PEER_TURN_LIMIT = 200
BATCH = 10


def play_ours(rules, seed):
    table = regimento.Match(rules, PLAYERS, seed=seed).table
    table.quiet = True
    bots = [find_bot("greedy", "war")] * len(PLAYERS)
    play_out(table, choosers_for(table, bots, seed), MOVE_LIMIT)
    return table.moves, table.over


def play_peer(seed):
    import numpy
    from rlrisk.agents import AggressiveAgent
    from rlrisk.environment import Risk

    moves = 0

    class Counted(AggressiveAgent):
        def take_action(self, *question):
            nonlocal moves
            moves += 1
            return super().take_action(*question)

    random.seed(seed)
    numpy.random.seed(seed)
    game = Risk([Counted() for _ in PLAYERS], turn_cap=PEER_TURN_LIMIT)
    game.play()
    return moves, game.turn_count <= PEER_TURN_LIMIT


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=200)
    matches = parser.parse_args().matches
    classic, club = regimento.load("war/classic"), regimento.load("war/club")
    engines = {
        "war/classic": lambda seed: play_ours(classic, seed),
        "war/club": lambda seed: play_ours(club, seed),
        "rlrisk": play_peer,
    }
    totals = {name: Counter() for name in engines}
    with contextlib.redirect_stdout(io.StringIO()):  # rlrisk prints each result
        for play in engines.values():
            play(0)  # imports and caches are not timed
        for first in range(0, matches, BATCH):
            for name, play in engines.items():
                started = time.process_time()
                for seed in range(first, min(matches, first + BATCH)):
                    moves, finished = play(seed)
                    totals[name].update(moves=moves, finished=finished)
                totals[name].update(seconds=time.process_time() - started)

    peer = totals["rlrisk"]["moves"] / totals["rlrisk"]["seconds"]
    print(f"{'':12}{'finished':>9}{'unfinished':>11}{'matches/s':>10}{'moves/s':>9}{'ratio':>7}")
    for name, total in totals.items():
        rate = total["moves"] / total["seconds"]
        print(
            f"{name:12}{total['finished']:9}{matches - total['finished']:11}"
            f"{matches / total['seconds']:10.1f}{rate:9,.0f}{rate / peer:7.2f}"
        )


if __name__ == "__main__":
    main()
