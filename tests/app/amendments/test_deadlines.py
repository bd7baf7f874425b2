"""`ballot_lasts`: a ballot that closes by itself."""

import pytest
from running import command

from .clubs import THREE_POINTS, Club, cast, chess_club, copy_of, game, kinds, on_day, write_lines

TWO_WEEKS = "  let ballot_lasts = 14 days\n"


@pytest.fixture
def club():
    """Proposal 1 runs from 1 to 15 June, and has one vote in favour."""
    club = chess_club(TWO_WEEKS)
    club.vote(club.move(THREE_POINTS), "Ana", "yes", date="2024-06-02")
    return club


def status(club):
    return club.ballots()[0]["status"]


def test_it_reads_as_closed_after_its_last_day_with_nothing_written(club):
    assert status(on_day("2024-06-15")) == "open"
    (ballot,) = on_day("2024-06-16").ballots()
    assert ballot["status"] == "passed"
    assert ballot["deadline"] == ballot["closed"] == ballot["in_force"] == "2024-06-15"
    assert [len(club.rules(on=day).sources) for day in ("2024-06-14", "2024-06-16")] == [1, 2]
    assert "closing" not in kinds(club)


def test_no_vote_dated_after_the_deadline_counts(club):
    error = club.refuses(lambda: club.vote(1, "Bia", "no", date="2024-06-16"), "2024-06-15")
    assert error.article == "4"


def test_a_paper_vote_is_taken_until_the_closing_is_written(club):
    cast(club, 1, "2024-06-15", Bia="no", Caio="no")
    assert status(club) == "rejected"
    club.record("game", date="2024-06-15", winner="Ana", loser="Bia")
    club.vote(1, "Caio", "yes", date="2024-06-15")
    club.record("game", date="2024-06-16", winner="Bia", loser="Ana")
    assert kinds(club)[-2:] == ["closing", "event"]
    assert club.table_of("standings", "points") == {"Bia": 3, "Ana": 1, "Caio": 0, "Duda": 0}
    club.refuses(lambda: club.vote(1, "Duda", "no", date="2024-06-10"), "was closed")


@pytest.mark.parametrize(
    "later",
    [
        lambda club: club.add(game("2024-06-10", "Ana", "Bia"), game("2024-07-01", "Ana", "Bia")),
        lambda club: club.move("repeal article 3", "2024-07-01"),
        lambda club: club.elect("President", ["Ana"], date="2024-07-01"),
        lambda club: club.close(1, date="2024-07-01"),
    ],
)
def test_any_later_entry_writes_the_closing_once(club, later):
    later(club)
    closings = [line for line in club.log() if line["kind"] == "closing"]
    assert [(line["date"], line["body"]["passed"]) for line in closings] == [("2024-06-15", True)]


def test_what_fails_or_is_only_previewed_writes_no_closing(club, capsys):
    club.refuses(lambda: club.record("game", date="2024-07-01", winner="Ana"))
    club.refuses(lambda: club.withdraw(1, date="2024-07-01"), "was closed")
    words = "league record game date=2024-07-01 winner=Ana loser=Bia --preview"
    assert command(capsys, *words.split()).status == 0
    assert "closing" not in kinds(club)


def test_the_entry_that_writes_the_closing_is_judged_under_the_new_rules():
    club = chess_club(TWO_WEEKS)
    number = club.move('article 5\n  forbid game when winner == loser\n    because "alone"')
    club.vote(number, "Ana", "yes", date="2024-06-02")
    club.refuses(lambda: club.record("game", date="2024-07-01", winner="Ana", loser="Ana"), "alone")
    club.refuses(lambda: club.add(game("2024-07-01", "Ana", "Ana")), "alone")
    assert status(club) == "passed"


def test_an_old_ballot_can_be_typed_up_among_later_results():
    club = chess_club(TWO_WEEKS).add(game("2024-08-01", "Ana", "Bia"))
    club.vote(club.move(THREE_POINTS), "Ana", "yes", date="2024-06-02")
    assert club.table_of("standings", "points")["Ana"] == 3
    twin = copy_of(club)
    assert (twin.export(), twin.ballots()) == (club.export(), club.ballots())


def test_what_could_not_take_effect_closes_as_void_and_blocks_nothing():
    club = chess_club(TWO_WEEKS).add(game("2024-08-01", "Ana", "Ana"))
    breaks_a_result = club.move('article 5\n  forbid game when winner == loser\n    because "no"')
    no_longer_fits = club.move("amend article 3\n  > Losses are noted.")
    for number in (breaks_a_result, no_longer_fits):
        club.vote(number, "Ana", "yes", date="2024-06-02")
    club.enact("repeal article 3", "2024-06-03")
    for _written in range(2):
        assert [each["status"] for each in club.ballots()] == ["void", "void", "passed"]
        club.record("game", date="2024-09-01", winner="Bia", loser="Bia")
    assert copy_of(club).ballots() == club.ballots()


def test_an_export_round_trips_before_and_after_the_closing_is_written(club):
    for name in ("before.db", "after.db"):
        twin = copy_of(club, name)
        assert (twin.export(), twin.ballots()) == (club.export(), club.ballots())
        assert kinds(twin).count("closing") == kinds(club).count("closing")
        assert club.import_file("export.jsonl")["added"] == 0
        club.record("game", date="2024-07-01", winner="Ana", loser="Bia")


def test_an_import_counts_its_own_votes_and_refuses_a_late_one(club):
    def vote(date, name):
        return {"event": "@vote", "date": date, "proposal": 1, "by": name, "choice": "no"}

    club.refuses(lambda: club.import_file(write_lines([vote("2024-06-16", "Bia")])), ":1:")
    club.add(game("2024-07-01", "Ana", "Bia"), vote("2024-06-15", "Bia"))
    assert (status(club), kinds(club)[-1]) == ("rejected", "closing")


def test_an_entry_in_the_future_says_that_it_closes_a_running_ballot(club):
    today = on_day("2024-06-05")
    outcome = today.record("game", date="2024-07-01", winner="Ana", loser="Bia")
    closing = outcome["entry"] - 1
    assert any(f"undo entry {closing}" in warning for warning in outcome["warnings"])
    today.undo(closing, "still voting")
    assert today.vote(1, "Bia", "no")["status"] == "open"


def test_a_coming_fixture_does_not_close_a_ballot_that_is_running():
    Club.init("leagues/football")
    league = on_day("2024-06-05")
    league.record("match", date="2024-05-01", home="Ana", away="Bia", home_goals=1, away_goals=0)
    league.enact("article 20\n" + TWO_WEEKS, date="2024-05-02")
    league.move("amend article 3\n  let win_points = 2")
    league.record("match", date="2024-07-01", home="Ana", away="Bia")
    assert league.vote(2, "Ana", "yes")["status"] == "open"
    assert on_day("2024-06-16").ballots()[1]["status"] == "passed"


@pytest.mark.parametrize(
    "setting",
    [
        "ballot_lasts = if 1 / (count(members) - 4) > 0 then 7 days else 14 days",
        "secret_ballot = 1 / (count(members) - 4) > 0",
        "counted_at_close = 1 / (count(members) - 4) > 0",
    ],
)
def test_a_term_of_the_ballot_that_fails_is_told_before_and_after_the_vote(setting):
    club = chess_club()
    file = club.file(f"article 5\n  let {setting}")
    assert "Art. 5 fails" in " ".join(club.propose(file, "Ana", date="2024-06-01")["warnings"])
    club.close(1, date="2024-06-01", yes=4)
    repeal = club.propose(club.file("repeal article 5"), "Ana", date="2024-06-02")
    assert "Art. 5 fails" in " ".join(repeal["warnings"])
    assert club.close(2, date="2024-06-02", yes=4)["passed"]


def test_an_event_corrected_to_a_day_after_the_deadline_writes_the_closing(club):
    entry = club.record("game", date="2024-06-10", winner="Ana", loser="Bia")["entry"]
    club.correct(entry, "the wrong day", date="2024-06-20")
    assert kinds(club)[-2:] == ["closing", "correction"]
    club.refuses(lambda: club.vote(1, "Bia", "no", date="2024-06-03"), "was closed")


def test_a_backdated_withdrawal_says_which_result_it_sets_aside(club):
    (warning,) = club.withdraw(1, date="2024-06-03")["warnings"]
    assert "sets aside: passed (1 for, 0 against, 0 abstaining)" in warning
