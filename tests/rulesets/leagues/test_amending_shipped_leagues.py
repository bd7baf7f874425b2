"""What a club may change of a shipped league's own names."""

from .rows import cells

PLAYERS = ["Ana", "Bia", "Caio", "Duda"]
ANNULMENTS = """amendment "Annulments"
article 22
  event annul(number: number)
  on annul
    set was_valid(number) to no
"""


def test_an_amendment_can_correct_the_register_of_earlier_matches(new_league, tmp_path):
    league = new_league("war-club")
    for player in PLAYERS:
        league.record("enrol", date="2024-03-01", player=player)
    for winner in ("Ana", "Bia"):
        league.record("match", date="2024-03-02", players=PLAYERS, winner=winner)
    (tmp_path / "annul.rules").write_text(ANNULMENTS, "utf-8")
    league.propose(tmp_path / "annul.rules", "Ana", date="2024-03-03")
    league.close(1, date="2024-03-04", yes=4, no=0, abstain=0)
    league.record("annul", date="2024-03-10", number=1)
    assert cells(league.table("matches"), "winner", "valid") == [("Ana", False), ("Bia", True)]


def test_an_outcome_of_a_clubs_own_is_worth_a_loss(new_league):
    articles = """amend article 3
  choices outcomes = win, draw, loss, forfeit
amend article 4
  let loss_points = 2
article 8
  event no_show(player: member)
  on no_show
    emit result(player, outcome: forfeit)
"""
    league = new_league("simple", articles)
    league.record("match", date="2024-03-01", players=["Ana", "Bia"], winners=["Ana"])
    league.record("no_show", date="2024-03-02", player="Bia")
    assert cells(league.table("standings"), "player", "points") == [("Bia", 4), ("Ana", 3)]
