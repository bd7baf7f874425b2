"""A chess club's own event: colours, byes, forfeits, and going on from a TRF file."""

import random
import re
import shlex

import pytest
from chess_events import by_player, league_of, line
from effort import tries
from manual import blocks, transcript
from running import command
from tournaments import Tournament, boards_of, games_of

import regimento


def refused(article, call, *arguments, **fields):
    with pytest.raises(regimento.RegimentoError, match=re.escape(f"(Art. {article})")):
        call(*arguments, **fields)


def test_the_manuals_chess_evening(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.rules").write_text(blocks("chess.md", "rules")[0], "utf-8")
    for block in blocks("chess.md", "console"):
        for typed, shown in transcript(block):
            status, out, err = command(capsys, *shlex.split(typed))
            assert status == 0, err
            assert set(shown.splitlines()) <= set(out.splitlines()), out
    assert by_player(regimento.League("copy.db")) == by_player(regimento.League())


def every_pairing(players, met):
    if not players:
        yield []
    for other in players[1:]:
        if {players[0], other} not in met:
            for rest in every_pairing([p for p in players[1:] if p != other], met):
                yield [(players[0], other), *rest]


def too_often(colours):
    return colours[-3:] in ("www", "bbb") or abs(colours.count("w") - colours.count("b")) > 2


@pytest.mark.parametrize("seed", range(tries(6)))
def test_colours_come_first_and_then_points(tmp_path, seed):
    lot = random.Random(seed)
    league = Tournament.of(tmp_path, "chess-swiss", 6 + seed % 5)
    colours, met = dict.fromkeys(league.entrants, ""), []

    def faults(white, black):
        return too_often(colours[white] + "w") + too_often(colours[black] + "b")

    def cost(games, faults_of):
        gaps = sum((points[a] - points[b]) ** 2 for a, b in games)
        return sum(faults_of(*game) for game in games), gaps

    for _round in range(len(colours) // 2 + 1):
        points = league.points()
        if len(colours) % 2 == 0 and not any(every_pairing(league.entrants, met)):
            break
        games = games_of(paired := league.pair())
        others = every_pairing([p for game in games for p in game], met)
        least = min(cost(each, lambda a, b: min(faults(a, b), faults(b, a))) for each in others)
        assert cost(games, faults) == least
        assert not any(set(game) in met for game in games)
        league.play(paired, lambda white, black: lot.choice([white, white, white, black, None]))
        for white, black in games:
            colours[white] += "w"
            colours[black] += "b"
            met.append({white, black})


def test_in_a_large_field_nobody_has_a_colour_too_often(tmp_path):
    lot, league = random.Random(1), Tournament.of(tmp_path, "chess-swiss", 25)
    colours = dict.fromkeys(league.entrants, "")
    for _round in range(7):
        league.play(paired := league.pair(), lambda *game: lot.choice([*game, game[0], None]))
        for white, black in games_of(paired):
            colours[white] += "w"
            colours[black] += "b"
        assert not any(map(too_often, colours.values()))


def test_ratings_byes_and_forfeits(tmp_path):
    league = Tournament.of(tmp_path, "chess-swiss", [])
    for name, rating in {"Ana": 1500, "Bia": 1900, "Caio": 1700, "Duda": 2100}.items():
        league.record("enter", player=name, rating=rating)
    league.record("enter", player="Edu")
    league.record("announce", rounds=3)
    refused("9 § 4", league.record, "bye", player="Ana")
    refused("9 § 5", league.record, "requested_bye", player="Ana", round=4)
    assert boards_of(league.pair()) == [("Duda", "Caio"), ("Ana", "Bia"), ("Edu", None)]
    refused("9 § 5", league.record, "requested_bye", player="Ana", round=1)
    league.record("walkover", absent=["Duda"])
    league.win("Ana", "Bia")
    league.record("enter", player="Fabi")
    league.record("requested_bye", player="Fabi", round=1)
    league.record("requested_bye", player="Bia", kind="full")
    assert league.points() == {"Ana": 1, "Caio": 1, "Edu": 1, "Fabi": 0.5, "Bia": 0, "Duda": 0}
    boards = boards_of(league.pair())
    assert {p for board in boards for p in board} == {"Ana", "Caio", "Duda", "Edu", "Fabi", None}
    assert league.points()["Bia"] == 1
    league.change_boards({1: ["Caio", "Duda"]})  # They never played.
    league.record("withdraw", player="Edu")
    league.record("requested_bye", player="Ana")
    copy = league_of(tmp_path, league.export_trf())
    assert copy.table("tie_breaks") == league.table("tie_breaks")
    for each in (league, copy):
        for row in each.table("pairings"):
            if row["result"] is None:
                each.record("match", players=[row["first"], row["second"]], drawn=True)
    last = boards_of(league.pair())
    assert last == boards_of(copy.pair())
    assert {p for board in last for p in board} == {"Bia", "Caio", "Duda", "Fabi"}


def test_a_round_robin_that_began_in_another_order_is_completed(tmp_path):
    first = {1: (2, "w", "1"), 2: (1, "b", "0"), 3: (4, "w", "="), 4: (3, "b", "=")}
    first[5] = (0, "-", "Z")
    text = "\n".join(line(n, f"Player {n}", None, [cell]) for n, cell in first.items())
    league = league_of(tmp_path, text, "tournaments/chess-round-robin")
    refused("9 § 5", league.record, "requested_bye", player="Player 1")
    league.pair(all_rounds=True)
    games = [frozenset((r["first"], r["second"])) for r in league.table("pairings") if r["second"]]
    assert len(games) == len(set(games)) == 10


def test_a_round_robin_game_played_early_counts_at_once(tmp_path):
    league = Tournament.of(tmp_path, "chess-round-robin", 3)
    league.win("Ana", "Bia")
    league.win("Bia", "Caio")
    assert by_player(league)["Ana"]["sonneborn_berger"] == 1
    with pytest.raises(regimento.RegimentoError, match="pair the rounds first"):
        league.export_trf()
    league.pair(all_rounds=True)
    copy = league_of(tmp_path, league.export_trf(), "tournaments/chess-round-robin")
    assert copy.table("standings") == league.table("standings")
