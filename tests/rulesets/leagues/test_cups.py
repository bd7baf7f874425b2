"""The World Cup and the Euro: published tournaments, and invented ones against a plain ranking."""

import csv
import itertools
import json
import random
from collections import Counter

import pytest
from effort import tries
from running import command

import regimento

from .rows import cells

ROUNDS = {"2020-06-10": [(0, 1), (2, 3)], "2020-06-14": [(0, 2), (1, 3)]}
ROUNDS["2020-06-18"] = [(0, 3), (1, 2)]


def sheet(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.fixture
def cup(tmp_path):
    numbers = itertools.count()

    def make(name, events):
        path = tmp_path / f"{next(numbers)}.jsonl"
        path.write_text("\n".join(map(json.dumps, events)), "utf-8")
        league = regimento.League.init(f"tournaments/{name}", path.with_suffix(".db"))
        league.import_file(path)
        return league

    return make


def group_games(letter, goals):
    """The teams of group A are A0 to A3, and `goals` gives the score between two of them."""
    return [
        {"event": "match", "date": day, "stage": "group", "group": letter}
        | {"home": f"{letter}{home}", "away": f"{letter}{away}"}
        | dict(zip(("home_goals", "away_goals"), goals(home, away), strict=True))
        for day, pairs in ROUNDS.items()
        for home, away in pairs
    ]


def in_order(letters, margin=lambda letter: 1):
    """The lower number always wins, and each third beats the fourth by its group's margin."""
    return [
        game
        for letter in letters
        for game in group_games(
            letter, lambda home, _, g=letter: (margin(g) if home == 2 else 1, 0)
        )
    ]


def opening(league, **when):
    return cells(league.table("bracket", **when)[:8], "home", "away")


@pytest.mark.parametrize(("name", "year"), [("world-cup", 2022), ("euro", 2016)])
def test_a_published_tournament(tmp_path, reference_data, name, year):
    stem = reference_data / f"tournaments/football/{name}-{year}"
    league = regimento.League.init(f"tournaments/{name}", tmp_path / "cup.db")
    league.import_file(f"{stem}.csv")
    shown = [{key: str(value) for key, value in row.items()} for row in league.table("groups")]
    assert shown == sheet(stem.with_suffix(".table.csv"))
    columns = ("stage", "home", "away", "winner")
    published = cells(sheet(stem.with_suffix(".bracket.csv")), *columns)
    assert sorted(cells(league.table("bracket"), *columns)) == sorted(published)
    assert cells(league.table("titles"), "player") == [published[-1][-1:]]

    last_day = max(row["date"] for row in sheet(stem.with_suffix(".csv")) if row["group"])
    early = cells(league.table("bracket", on=last_day), *columns)
    assert sorted(early[:8]) == sorted((*row[:3], None) for row in published[:8])
    assert {row[1:] for row in early[8:]} == {(None, None, None)}


def test_every_published_row_of_the_thirds(cup, reference_data):
    rows = sheet(reference_data / "tournaments/football/euro-2016.thirds.csv")
    events = []
    for year, row in enumerate(rows, 2000):
        games = in_order("ABCDEF", lambda letter, row=row: 1 + (letter in row["groups"]))
        events += [game | {"date": f"{year}{game['date'][4:]}"} for game in games]
    league = cup("euro", events)
    for year, row in enumerate(rows, 2000):
        met = dict(opening(league, season=year))
        assert [met[f"{g}0"] for g in "ABCD"] == [f"{row[f'1{g}'][1]}2" for g in "ABCD"]


def plain_ranks(name, teams, games, cards):
    def record(team, among):
        scores = [
            (game[f"{own}_goals"], game[f"{other}_goals"])
            for game in games
            for own, other in (("home", "away"), ("away", "home"))
            if game[own] == team and game[other] in among
        ]
        points = sum(3 * (ours > theirs) + (ours == theirs) for ours, theirs in scores)
        return points, sum(a - b for a, b in scores), sum(ours for ours, _ in scores)

    def head_to_head(team, level):
        staying = [other for other in level if record(other, level) == record(team, level)]
        again = head_to_head(team, staying) if 1 < len(staying) < len(level) else []
        return [record(team, level), *again]

    def key(team):
        overall = record(team, teams)
        if name == "world-cup":
            level = [other for other in teams if record(other, teams) == overall]
            return overall, record(team, level), -cards[team]
        level = [other for other in teams if record(other, teams)[0] == overall[0]]
        return overall[0], head_to_head(team, level), overall[1:], -cards[team]

    return {team: 1 + sum(key(other) > key(team) for other in teams) for team in teams}


@pytest.mark.parametrize(
    ("name", "letters", "costs"),
    [("world-cup", "ABCDEFGH", (1, 3, 4, 5)), ("euro", "ABCDEF", (1, 3, 3, 4))],
)
def test_close_groups_are_ranked_as_the_regulation_says(cup, name, letters, costs):
    shown = [["yellow"], ["yellow", "second_yellow"], ["red"], ["yellow", "red"]]
    chance, events, expected = random.Random(5), [], {}
    for year, letter in itertools.product(range(2000, 2000 + tries(8)), letters):
        games = group_games(letter, lambda *_: chance.choice([(0, 0), (1, 1), (1, 0), (1, 2)]))
        own, cards = list(games), Counter()
        for game in games:
            team, kind = game[chance.choice(["home", "away"])], chance.randrange(4)
            cards[team] += costs[kind]
            card = {"event": "card", "date": game["date"], "group": letter, "team": team}
            own += [card | {"shirt": 7, "card": each} for each in shown[kind]]
        chance.shuffle(own)
        events += [each | {"date": f"{year}{each['date'][4:]}"} for each in own]
        teams = [f"{letter}{number}" for number in range(4)]
        expected.setdefault(year, {}).update(plain_ranks(name, teams, games, cards))
    league = cup(name, events)
    for year, ranks in expected.items():
        assert dict(cells(league.table("groups", season=year), "team", "rank")) == ranks


def test_the_euro_applies_head_to_head_again(cup):
    # Among the first three, A2 has scored least. A1 beat A0, which has the better whole record.
    scores = {(0, 1): (1, 2), (1, 2): (0, 1), (0, 2): (1, 0)}
    scores |= {(0, 3): (9, 0), (1, 3): (1, 0), (2, 3): (1, 0)}
    games = group_games("A", lambda *pair: scores[pair])
    assert cells(cup("euro", games).table("groups"), "team") == [("A1",), ("A0",), ("A2",), ("A3",)]


def test_a_place_waits_for_its_group_and_for_a_lot(cup):
    league = cup(
        "world-cup", in_order("B") + group_games("A", lambda *_: (0, 0)) + in_order("C")[:5]
    )
    assert opening(league)[:2] == [(None, "B1"), (None, None)]
    league.record("lot", date="2020-06-19", order=["A2", "A0", "A3", "A1"])
    assert opening(league)[0] == ("A2", "B1") and opening(league)[4] == ("B0", "A0")
    with pytest.raises(regimento.Refused, match="earlier lot"):
        league.record("lot", date="2020-06-20", order=["A0", "A2", "A3", "A1"])


def test_thirds_that_are_level_at_the_cut_wait_for_a_lot(cup):
    league = cup("euro", in_order("ABCDEF", lambda letter: 1 + (letter in "ABC")))
    assert opening(league)[:2] == [("A1", "C1"), ("D0", None)]
    league.record("lot", date="2020-06-19", order=["F2", "D2", "E2"])
    assert opening(league)[1] == ("D0", "F2")


def test_a_card_of_the_knockout_does_not_reorder_a_group(cup):
    card = {"event": "card", "group": "A", "shirt": 1}
    games = in_order("B") + group_games("A", lambda _, away: (int(away > 1), 0))
    league = cup(
        "world-cup", [*games, card | {"date": "2020-06-10", "team": "A1", "card": "yellow"}]
    )
    league.record("card", date="2020-06-25", group="A", team="A0", shirt=1, card="red")
    tie = {"date": "2020-06-25", "stage": "round_of_16", "home": "B1", "away": "A0"}
    league.record("match", **tie, home_goals=1, away_goals=1, home_penalties=5, away_penalties=4)
    assert cells(league.table("bracket")[:1], "home", "score", "winner") == [
        ("A0", "1–1 (4–5)", "B1")
    ]
    with pytest.raises(regimento.Refused, match="already has a result"):
        league.record("match", **tie, home_goals=1, away_goals=0)


def test_a_match_outside_the_bracket_is_marked_and_sends_nobody_on(cup):
    league = cup("world-cup", in_order("AB"))
    tie = {"date": "2020-06-25", "stage": "round_of_16", "home": "A0", "away": "B3"}
    assert "does not pair" in str(league.record("match", **tie, home_goals=1, away_goals=0))
    assert {row["winner"] for row in league.table("bracket")} == {None}


def test_an_amendment_changes_the_crossing_and_the_thirds(cup):
    league = cup("euro", in_order("ABCDEF", lambda letter: 1 + (letter in "ABCD")))
    assert opening(league)[:2] == [("A1", "C1"), ("D0", "B2")]
    text = """amendment "Another draw"
amend article 10
  let crossing = ["1A x 3", "1B x 3", "1C x 3", "1D x 3",
    "1E x 2A", "1F x 2B", "2C x 2D", "2E x 2F"]
  let thirds_table = ["ABCD: 3B 3A 3D 3C"]
"""
    league.propose_text(text, "A0", date="2020-06-19")
    league.close(1, date="2020-06-20", yes=20, no=0, abstain=0)
    assert opening(league, on="2020-06-20")[:2] == [("A0", "B2"), ("B0", "A2")]


def test_an_import_tells_of_the_lot_that_it_leaves_to_be_drawn(tmp_path, capsys):
    path, league = tmp_path / "a.jsonl", str(tmp_path / "a.db")
    path.write_text("\n".join(map(json.dumps, group_games("A", lambda *_: (0, 0)))), "utf-8")
    regimento.League.init("tournaments/world-cup", league)
    out = command(capsys, "league", "import", str(path), "--league", league)[1]
    assert "are level in group A, and a lot is to be recorded" in out
