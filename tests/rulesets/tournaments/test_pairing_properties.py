"""Every format, on fields of 2 to 40, against what must hold whatever the results."""

import csv
import re
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest
from tournaments import Tournament, boards_of, games_of

import regimento

FIELDS = range(2, 41)


def seated(paired):
    return sorted(p for board in paired["pairings"] for side in board["sides"] for p in side)


def all_pairings(players, met):
    """By brute force."""
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        if frozenset((first, other)) not in met:
            for pairs in all_pairings([p for p in rest if p != other], met):
                yield [(first, other), *pairs]


def squared_gaps(games, points):
    return sum((points[a] - points[b]) ** 2 for a, b in games)


@pytest.mark.parametrize(
    ("count", "seed"), [*((n, n) for n in FIELDS), *product((5, 7, 9), range(3))]
)
def test_swiss_seats_everyone_once_repeats_nothing_and_is_optimal(tmp_path, count, seed):
    is_small, chance = count <= 10, Random(seed)
    halves = "amend article 4\n  let win_points = 1\n  let draw_points = 0.5"
    league = Tournament.of(tmp_path, "swiss", count, halves if count in (7, 8) else "")
    players, met, byes = league.entrants, set(), Counter()
    for number in range(1, count + 2 if is_small else 4):
        points = league.points()
        in_line = sorted(players, key=lambda p: (byes[p], points[p], -players.index(p)))
        in_line = in_line if count % 2 else [None]
        if is_small:
            ways = {p: list(all_pairings([q for q in players if q != p], met)) for p in in_line}
            least = {p: min(squared_gaps(way, points) for way in ways[p]) for p in ways if ways[p]}
            bye = min(least, key=lambda p: (byes[p], points.get(p), least[p]), default=None)
        if is_small and not least:
            with pytest.raises(regimento.Refused) as refusal:
                league.pair()
            assert refusal.value.article == "12 § 1"
            return
        paired = league.pair()
        games = games_of(paired)
        assert (paired["round"], seated(paired)) == (number, sorted(players))
        assert met.isdisjoint(map(frozenset, games))
        resting = next((a for a, b in boards_of(paired) if b is None), None)
        if is_small:
            assert (resting, squared_gaps(games, points)) == (bye, least[bye])
        elif count % 2:
            assert (byes[resting], points[resting]) == (byes[in_line[0]], points[in_line[0]])
        met.update(map(frozenset, games))
        byes[resting] += 1
        league.play(paired, lambda *game: chance.choice([*game, None]))
    assert not is_small


@pytest.mark.parametrize("count", FIELDS)
def test_a_round_robin_has_every_game_once(tmp_path, count):
    league = Tournament.of(tmp_path, "round-robin", count)
    first = league.pair(all_rounds=True)
    rounds = [first, *first["later"]]
    assert len(rounds) == count - 1 + count % 2
    assert all(seated(each) == sorted(league.entrants) for each in rounds)
    games = [tuple(sorted(game)) for each in rounds for game in games_of(each)]
    assert sorted(games) == list(combinations(sorted(league.entrants), 2))


@pytest.mark.parametrize("count", range(3, 17))
def test_a_round_robin_follows_bergers_published_tables(tmp_path, reference_data, count):
    with open(reference_data / "tournaments/berger.csv", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if int(row["players"]) == count + count % 2]
    league, published = Tournament.of(tmp_path, "round-robin", count), []
    for row in rows:
        numbers = [int(row[seat]) for seat in ("white", "black")]
        names = [league.entrants[n - 1] for n in numbers if n <= count]
        published.append((int(row["round"]), int(row["board"]), *[*names, None][:2]))
    league.pair(all_rounds=True)
    ours = [(r["round"], r["board"], r["first"], r["second"]) for r in league.table("pairings")]
    assert ours == published


@pytest.mark.parametrize("count", [7, 10])
def test_chess_and_a_single_group_follow_the_round_robins_table(tmp_path, count):
    def rounds(rules, amendments=""):
        first = Tournament.of(tmp_path / rules, rules, count, amendments).pair(all_rounds=True)
        return [boards_of(each) for each in (first, *first["later"])]

    one_group = "amend article 15\n  let group_size = 10"
    assert rounds("round-robin") == rounds("chess-round-robin") == rounds("groups", one_group)


@pytest.mark.parametrize("count", [4, 6, 10])
def test_two_legs_exchange_the_seats_and_nobody_has_one_three_times_running(tmp_path, count):
    league = Tournament.of(tmp_path, "round-robin", count, "amend article 12\n  let legs = 2")
    league.pair(all_rounds=True)
    games = [(row["first"], row["second"]) for row in league.table("pairings")]
    assert sorted(games) == sorted(
        (a, b) for a in league.entrants for b in league.entrants if a != b
    )
    for player in league.entrants:
        seats = "".join(str(game.index(player)) for game in games if player in game)
        assert "000" not in seats and "111" not in seats


@pytest.mark.parametrize(
    ("rules", "lives", "count"),
    [("knockout", 1, count) for count in FIELDS]
    + [("double-knockout", 2, count) for count in [*range(2, 14), 16, 17, 40]],
)
def test_in_a_knockout_all_but_the_champion_lose_their_lives(tmp_path, rules, lives, count):
    league, chance, losses = Tournament.of(tmp_path, rules, count), Random(count), Counter()

    def winner_of(*game):
        winner, loser = chance.sample(game, 2)
        losses[loser] += 1
        return winner

    for paired in league.rounds(winner_of):
        still_in = sorted(p for p in league.entrants if losses[p] < lives)
        assert len(set(seated(paired))) == len(seated(paired))
        assert seated(paired) == still_in if lives == 1 else set(seated(paired)) <= set(still_in)
    [champion] = league.champions()
    assert [p for p in league.entrants if losses[p] != lives] == [champion]
    first, second, *_rest = league.table("standings")
    assert (first["player"], first["rank"], second["rank"]) == (champion, 1, 2)
    assert {first["player"], second["player"]} == set(seated(paired))


@pytest.mark.parametrize("count", [2, 3, 5, 6, 8, 9, 12, 14, 19, 40])
def test_groups_lead_to_a_bracket_with_each_groups_two_in_opposite_halves(tmp_path, count):
    league = Tournament.of(tmp_path, "groups", count)
    first = league.pair(all_rounds=True)
    for paired in (first, *first["later"]):
        assert seated(paired) == sorted(league.entrants)
        league.play(paired, league.better_seed)
    group_of = {row["player"]: row["group"] for row in league.table("groups") if row["rank"] <= 2}
    assert sorted(group_of) == sorted(league.entrants[: 2 * -(-count // 4)])
    opening = league.pair()
    assert seated(opening) == sorted(group_of)
    if count > 4:
        half = boards_of(opening)[: len(opening["pairings"]) // 2]
        assert sorted(group_of[p] for board in half for p in board if p) == sorted(
            set(group_of.values())
        )
    league.play(opening, league.better_seed)
    list(league.rounds(league.better_seed))
    assert league.champions() == league.entrants[:1]


def play_tables(league, paired):
    tables = [board["sides"] for board in paired["pairings"] if board["second"]]
    everyone = ([p for side in sides for p in side] for sides in tables)
    league.take(
        [
            {"event": "match", "players": players, "winners": sides[0]}
            for players, sides in zip(everyone, tables, strict=True)
        ]
    )
    return tables


@pytest.mark.parametrize("count", [3, 5, 7, 13, 16, 22, 40])
def test_tables_seat_everyone_once_and_repeat_nothing_while_there_is_room(tmp_path, count):
    league, met = Tournament.of(tmp_path, "tables", count), Counter()
    for _round in range(3 if count > 15 else 2 if count > 12 else 1):
        paired = league.pair()
        assert seated(paired) == sorted(league.entrants)
        tables = play_tables(league, paired)
        assert {len(sides) for sides in tables} <= {3, 4}
        assert sum(map(len, tables)) == (4 if count == 5 else count)
        met.update(frozenset((a[0], b[0])) for sides in tables for a, b in combinations(sides, 2))
    assert max(met.values()) == 1


def test_eight_at_tables_of_four_repeat_as_little_as_they_can(tmp_path):
    league, met = Tournament.of(tmp_path, "tables", 8), Counter()

    def cost(tables):
        return sum(met[frozenset(two)] ** 2 for table in tables for two in combinations(table, 2))

    for _round in range(4):
        ways = ((t, set(league.entrants) - set(t)) for t in combinations(league.entrants, 4))
        least = min(map(cost, ways))
        tables = [[side[0] for side in sides] for sides in play_tables(league, league.pair())]
        assert cost(tables) == least
        met.update(frozenset(two) for table in tables for two in combinations(table, 2))


@pytest.mark.parametrize(("count", "rounds"), [(4, 3), (5, 4), (8, 5), (14, 5)])
def test_partners_change_every_round_and_the_byes_go_round(tmp_path, count, rounds):
    league, partners, byes = Tournament.of(tmp_path, "changing-partners", count), [], []
    for _round in range(rounds):
        paired = league.pair()
        assert seated(paired) == sorted(league.entrants)
        partners += (frozenset(side) for sides in play_tables(league, paired) for side in sides)
        byes += (first for first, second in boards_of(paired) if second is None)
    assert len(set(partners)) == len(partners) == rounds * (count // 4) * 2
    assert len(set(byes)) == len(byes) == rounds * (count % 4)


def test_the_core_names_no_format():
    formats = re.compile(r"(?i)swiss|berger|knock-?out|round.robin|buchholz|\bbyes?\b|semi-?final")
    files = list((Path(__file__).parents[3] / "core").rglob("*.py"))
    assert files
    assert [path.name for path in files if formats.search(path.read_text("utf-8"))] == []
