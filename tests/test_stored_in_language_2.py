"""Files stored under version 2 of the language. They are never written again."""

import shutil
from pathlib import Path

from running import command

import regimento

TESTS = Path(__file__).parent


def test_a_league_with_backdating_rivals_an_election_and_mended_names(tmp_path, capsys):
    path = shutil.copy(TESTS / "app/amendments/samples/language-2.league", tmp_path)
    league = regimento.League(path)
    points = {row["player"]: row["points"] for row in league.table(season=2024)}
    assert points == {"Ana": 4, "Bia": 3, "Caio": 3}
    assert [ballot["status"] for ballot in league.ballots()] == ["passed", "beaten", "decided"]
    assert {line.get("played") for line in league.export()} == {"Go", "Draughts", None}
    assert command(capsys, "league", "verify", "--league", path).status == 0


def test_a_match_with_its_translations():
    match = regimento.Match.load(TESTS / "core/match/samples/language-2.match")
    moves = ["play 2:2 left", "play 2:3 left", "play 1:1 right"]
    assert (match.to_move, [str(move) for move in match.legal_moves()]) == ("Ana", moves)
    english = match.rules.title
    with regimento.reading_in("pt"):
        assert match.rules.title != english
