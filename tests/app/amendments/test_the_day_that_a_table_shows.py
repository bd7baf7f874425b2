"""With no day asked for, a table shows the latest event's, whatever ballots came after."""

from .clubs import THREE_POINTS, game, war_club

LOSERS = "article 5\n  table losers for m in members\n    column losses = losses(m)"
RESORTED = "amend article 3\n  table defeats for m in members\n    sort by losses ascending"


def test_a_ballot_in_january_leaves_the_standings_in_sight(club):
    before = club.add(game("2024-12-01", "Bia", "Ana")).table("standings")
    titles = club.table("titles")
    club.move(LOSERS, date="2025-01-10")
    assert club.table("standings") == before
    club.enact(THREE_POINTS, date="2025-01-11")
    assert (club.table(), club.table("titles")) == (before, titles)
    assert "1 against 0" in club.why("Bia above Ana")[0]["text"]
    assert club.table_of("standings", "points", on="2025-01-11")["Bia"] == 0


def test_a_table_that_an_amendment_adds_or_changes_shows_at_once(club):
    club.add(game("2024-12-01", "Bia", "Ana"))
    club.enact(LOSERS, date="2025-01-11")
    assert club.table_of("losers", "losses")["Ana"] == 1
    club.enact(RESORTED, date="2025-01-12")
    assert [row["player"] for row in club.table("defeats")] == ["Bia", "Caio", "Duda", "Ana"]


def test_the_war_club_can_do_without_interrupted_matches(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    club = war_club()
    assert club.ballot("repeal article 14", 4)["passed"]
    assert len(club.table("targets")) == 10
