"""Electing an officer, and votes from a sheet."""

from pathlib import Path

import pytest
from running import command

from regimento.app.actors import Actor, NotPermitted
from regimento.app.amendments import closing, electing, vote_sheets, voting
from regimento.app.league.club import Club as LeagueFile

from .clubs import THREE_POINTS, Club, cast, chess_club, copy_of, game

DAY = "2024-06-01"
CHAIR = """article 5 "The chair"
  let elective_offices = ["Chair"]
  table officers for m in members where m == officer("Chair")
    column player = m
    column since = elected_on("Chair")
  title President = [m in members where m == officer("Chair")]
"""


def election(more="", **votes):
    club = chess_club(more + CHAIR)
    club.elect("chair", ["Ana", "Bia", "Caio"], date=DAY)
    cast(club, 1, DAY, **votes)
    return club


def chair(club, day="2024-12-31"):
    return club.table_of("officers", "since", on=day)


@pytest.mark.parametrize("more", ["", "  let secret_ballot = yes\n"])
def test_with_no_majority_the_leaders_meet_in_a_run_off(more):
    club = election(more, Ana="Ana", Bia="Bia", Caio="bia", Duda="no")
    first = club.close(1, date=DAY)
    assert (first["elected"], first["finalists"]) == (None, ["Bia", "Ana"])
    assert club.runoff(1, date="2024-06-02")["nominees"] == ["Bia", "Ana"]
    club.refuses(lambda: club.runoff(1, date="2024-06-02"), "already has its run-off")
    club.refuses(lambda: club.vote(2, "Ana", "Caio", date="2024-06-02"), "Bia", "Ana")
    cast(club, 2, "2024-06-02", Ana="Ana", Bia="Bia", Caio="Ana", Duda="abstain")
    second = club.close(2, date="2024-06-03")
    assert (second["elected"], second["counts"]) == ("Ana", {"Ana": 2, "Bia": 1})
    assert (chair(club, "2024-06-02"), chair(club)) == ({}, {"Ana": "2024-06-03"})
    twin = copy_of(club)
    assert (twin.ballots(), chair(twin)) == (club.ballots(), chair(club))


@pytest.mark.parametrize(
    ("more", "votes", "elected", "finalists"),
    [
        ("", "Ana Ana Bia Caio", None, ["Ana", "Bia", "Caio"]),
        ("  let wins_election = yes\n", "Ana Ana Bia Caio", "Ana", []),
        ("  let wins_election = yes\n", "Ana Ana Bia Bia", None, ["Ana", "Bia"]),
        ("  let wins_election = votes_for == count(electors)\n", "Ana Ana Ana Bia", None, None),
        ("  let runoff_places = 0\n", "Ana Ana Bia Bia", None, []),
        ("  let wins_election = 1 / abstentions > 0\n", "Ana Ana Ana Bia", "Ana", []),
    ],
)
def test_the_text_says_what_wins(more, votes, elected, finalists):
    club = election(more, **dict(zip(("Ana", "Bia", "Caio", "Duda"), votes.split(), strict=True)))
    result = club.close(1, date=DAY)
    assert result["elected"] == elected
    assert result["finalists"] == (["Ana", "Bia"] if finalists is None else finalists)


def test_a_deadline_closes_each_round():
    rules = "  let ballot_lasts = 7 days\n  let wins_election = is_runoff or votes_for > 2\n"
    club = election(rules, Ana="Ana", Bia="Ana", Caio="Bia")
    club.runoff(1, date="2024-06-08")
    club.refuses(lambda: club.vote(1, "Duda", "Ana", date=DAY), "ended on 2024-06-08")
    club.vote(2, "Duda", "Bia", date="2024-06-15")
    assert chair(club) == club.table_of("officers", "since") == {"Bia": "2024-06-15"}


def test_a_title_can_be_explained_by_a_closing_that_is_not_yet_written(capsys):
    election("  let ballot_lasts = 7 days\n", Ana="Bia")
    ran = command(capsys, "league", "why", "President")
    assert (ran.status, "closing of election 1" in ran.out) == (0, True)
    assert command(capsys, "league", "publish", "site").status == 0


def test_a_long_league_resumes_from_a_checkpoint_that_holds_its_ballots():
    club = election("  let secret_ballot = yes\n  let counted_at_close = yes\n", Ana="Bia")
    club.add(*[game("2024-06-02", "Ana", "Bia")] * 1100)
    assert Club().close(1, date="2024-06-03")["elected"] == "Bia"


def test_the_text_says_who_may_stand_and_for_what():
    club = chess_club("  let may_stand_for(m, office) = m != officer(office)\n" + CHAIR)
    assert club.refuses(lambda: club.elect("King", ["Ana"]), "Chair").article == "5"
    club.refuses(lambda: club.elect("Chair", ["Zeca"]), "Zeca")
    club.elect("Chair", ["Ana"], date=DAY)
    club.vote(1, "Bia", "yes", date=DAY)
    club.refuses(lambda: club.close(1, date=DAY, yes=1), "show of hands")
    club.close(1, date=DAY)
    assert club.refuses(lambda: club.elect("Chair", ["Ana", "Bia"]), "Ana may not").article == "4"
    club.refuses(lambda: club.runoff(1), "not an election that")
    club.refuses(lambda: club.impact(1), "is an election")


def test_an_officer_keeps_the_office_under_a_new_name_and_in_an_impact():
    club = election(Ana="Bia", Caio="Bia")
    club.close(1, date=DAY)
    club.rename("Bia", "Beatriz")
    club.merge("Caio", "Ana")
    assert chair(club) == {"Beatriz": DAY}
    assert not club.impact(club.file(THREE_POINTS))["changed"]


def test_a_member_votes_in_their_own_name_and_does_nothing_else():
    election()
    league, bia = LeagueFile("league.db"), Actor.member("Bia")
    assert voting.vote(league, bia, 1, "Bia", "Ana").ballot.voted == ["Bia"]
    for attempt in (
        lambda: voting.vote(league, bia, 1, "Caio", "Ana"),
        lambda: closing.withdraw(league, bia, 1),
        lambda: electing.elect(league, bia, "Chair", ["Bia"]),
        lambda: electing.run_off(league, bia, 1),
        lambda: vote_sheets.import_votes(league, bia, 1, "votes.csv"),
    ):
        with pytest.raises(NotPermitted):
            attempt()


def test_a_sheet_of_votes_is_taken_whole_and_can_be_undone_whole(club):
    club.move(THREE_POINTS)
    sheet = "Nome;Voto;Data\nana;Sim;2024-06-02\nBia;não;2024-06-02\nBia;sim;2024-06-03\n"
    Path("votos.csv").write_text(sheet, "utf-8")
    assert club.import_votes(1, "votos.csv")["votes"] == {"Ana": "yes", "Bia": "yes"}
    club.undo(len(club.log()) - 3, "wrong sheet")
    assert club.ballots()[0]["votes"] == {}


def test_every_bad_row_is_named_and_no_vote_is_cast(capsys):
    club = election()
    rows = ["Who,Pick", "Ana,Bia", "Zeca,Bia", "Bia,Duda", "Ana,Caio", "Caio,"]
    Path("votes.csv").write_text("\n".join(rows), "utf-8")
    words = ("amend", "votes", 1, "votes.csv", "--map", "Who=name,Pick=vote", "--date", DAY)
    ran = command(capsys, *words)
    assert ran.status == 1
    assert [f"votes.csv:{line}:" in ran.err for line in range(2, 7)] == [False, *[True] * 4]
    assert club.ballots()[0]["voted"] == []
    Path("votes.csv").write_text("\n".join(rows[:2]), "utf-8")
    assert command(capsys, *words, "--json").json["counts"] == {"Bia": 1, "Ana": 0, "Caio": 0}


def test_a_run_off_is_due_only_until_it_is_opened(capsys):
    club = election(Ana="Ana", Bia="Bia")
    club.close(1, date=DAY)
    club.runoff(1, date=DAY)
    shown = command(capsys, "amend", "show", "1").out
    assert "Its run-off is ballot 2" in shown
    assert "is due" not in shown and "To hold it" not in shown
    club.withdraw(2, date=DAY)
    assert "A run-off is due" in command(capsys, "amend", "show", "1").out
