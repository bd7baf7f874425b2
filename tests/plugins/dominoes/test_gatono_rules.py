"""Gatonó against an independent reading of its rules, move by move over random matches."""

from collections import Counter

import pytest

from regimento import Refused, RegimentoError

PAIRS = [["Ana", "Caio"], ["Bia", "Duda"]]


def cats(tile):
    return {"*": 7, "2:3/1:4": 5}.get(tile) or sum(map(int, tile.split(":")))


def fits(tile, end):
    return tile == "*" or str(end) in tile


def top_holders(match):
    best = {name: max(map(cats, hand)) for name, hand in match.view()["hands"].items()}
    return [name for name in best if best[name] == max(best.values())]


def test_the_set(start):
    match = start("gatono", 7)
    assert match.view()["boneyard"] == 3
    seen = Counter()
    for seed in range(10):
        seen |= Counter(
            t for hand in start("gatono", 7, seed).view()["hands"].values() for t in hand
        )
    plain = [f"{a}:{b}" for a in range(7) for b in range(a, 7) if a + b <= 9]
    assert seen == dict.fromkeys([*plain, "*", "2:3/1:4"], 2)


@pytest.mark.parametrize(
    ("players", "teams"),
    [(1, None), (8, None), (3, [["Ana", "Bia"], ["Caio"]]), (2, [["Ana", "Bia"]])],
)
def test_seatings_that_are_refused(start, players, teams):
    with pytest.raises(RegimentoError, match=r"Art\. 2"):
        start("gatono", players, teams=teams)


def test_the_highest_sum_opens_and_the_referee_settles_ties(start):
    ties = 0
    for seed in range(60):
        match = start("gatono", 3, seed)
        holders = top_holders(match)
        if len(holders) > 1:
            ties += 1
            assert match.to_move == "referee"
            assert [str(move) for move in match.legal_moves()] == [f"choose {n}" for n in holders]
            match.play(f"choose {holders[-1]}")
            cat_owner = start("gatono", 3, seed, attributes={holders[1]: {"cats": 2}})
            assert cat_owner.to_move == holders[1]
        assert match.to_move == holders[-1]
        hand = match.view()["hands"][match.to_move]
        allowed = {str(move).split()[1] for move in match.legal_moves()}
        assert allowed == {tile for tile in hand if cats(tile) == max(map(cats, hand))}
    assert 0 < ties < 60


def expected_moves(view, player):
    sides = dict(zip(("left", "right"), view["ends"], strict=True))
    hand = view["hands"][player]
    plays = {f"play {tile} {side}" for tile in hand for side in sides if fits(tile, sides[side])}
    return sorted(plays) or ["draw" if view["boneyard"] else "pass"]


@pytest.mark.parametrize(("players", "teams"), [(2, None), (3, None), (4, PAIRS), (7, None)])
def test_moves_turns_leads_and_going_out(start, at_random, players, teams):
    for seed in range(8):
        match = start("gatono", players, seed, teams=teams)
        names, openers = list(match.scores), []
        for move in at_random(match, seed):
            view, player = match.view(), match.to_move
            if player == "referee":
                continue
            assert max(view["scores"].values()) < 50
            if view["ends"] is None:
                assert not openers or player == names[names.index(openers[-1]) - 1]
                openers.append(player)
                assert view["round"] == len(openers)
                continue
            assert sorted(map(str, match.legal_moves())) == expected_moves(view, player)
            after = match.copy()
            after.play(move)
            if move.kind == "play" and len(view["hands"][player]) == 1:
                team = next((team for team in teams or () if player in team), [player])
                spoils = sum(cats(t) for n in names if n not in team for t in view["hands"][n])
                assert after.scores == {n: view["scores"][n] + spoils * (n in team) for n in names}
            elif (
                after.view()["round"] == view["round"] and after.to_move in names and not after.over
            ):
                step = move.kind != "draw"
                assert after.to_move == names[(names.index(player) + step) % players]
        assert match.winners == [name for name in names if match.scores[name] >= 50]


def test_a_block_waits_for_the_last_tile_of_the_boneyard(position):
    match = position("0:5", "0:3 1:1", "2:2 4:4", boneyard="1:2")
    match.play("play 0:3")
    assert match.view()["round"] == 1
    match.play("draw")
    assert match.scores == {"Ana": 15, "Bia": 0}
    assert match.view()["round"] == 2


def test_a_coringa_in_hand_keeps_the_round_open(position):
    match = position("0:5", "0:3 *", "2:2", boneyard="")
    match.play("play 0:3")
    match.play("pass")
    assert match.to_move == "Ana"


def test_the_referee_chooses_only_among_the_tied(position):
    match = position("0:5", "0:3 2:2", "4:4", "0:4", boneyard="")
    match.play("play 0:3")
    assert match.to_move == "referee"
    with pytest.raises(Refused):
        match.play("choose Bia")
    match.play("choose Caio")
    assert match.scores == {"Ana": 0, "Bia": 0, "Caio": 12}


def test_a_pair_adds_its_hands_in_a_block(position, variant):
    rules = variant("amend article 2\n  let default_teams = 2")
    match = position("0:5", "0:3 0:0", "1:1", "4:4", "2:2", rules=rules, boneyard="")
    match.play("play 0:3")
    assert match.scores == {"Ana": 0, "Bia": 8, "Caio": 0, "Duda": 8}
