"""What a ballot refuses changes nothing, and what could harm the club draws a warning."""

from pathlib import Path

import pytest

from .clubs import THREE_POINTS, game


@pytest.mark.parametrize(
    ("articles", "words"),
    [
        ("amend article 2\n  let wim = 3", [".rules:3:7", "Did you mean win?"]),
        ("amend article 9\n  > Words.", ["there is no Art. 9"]),
        ("amend article 2\n  let win = ", [".rules:3:"]),
        ("repeal article 1", ["game"]),
        ('amend article 3\n  keep losses = "" per member', ["losses"]),
        ("", ["changes nothing"]),
        ('extends "leagues/football"\n' + THREE_POINTS, ["does not go by leagues/football"]),
        (THREE_POINTS + '\n  example "wrong"\n    expect win == 2', ["was expected"]),
    ],
)
def test_a_proposal_that_does_not_check(club, articles, words):
    club.refuses(lambda: club.move(articles), *words)


@pytest.mark.parametrize("data", [b"", b"\x00\x01\xff\xfe\x02", b"article 5\n  > Words.\n"])
def test_a_file_that_is_no_amendment(club, data):
    Path("odd.rules").write_bytes(data)
    club.refuses(lambda: club.propose("odd.rules", "Ana"), "odd.rules")


def test_strangers(club):
    club.refuses(lambda: club.move(THREE_POINTS, by="Zeca"), "Zeca", "Art. 4")
    number = club.move(THREE_POINTS)
    club.refuses(lambda: club.vote(number, "Dudda", "yes"), 'did you mean "Duda"', "Art. 4")
    club.refuses(lambda: club.vote(number, "Ana", "maybe"), "yes, no or abstain")
    club.refuses(lambda: club.vote(2, "Ana", "yes"), "no proposal 2")


@pytest.mark.parametrize("date", ["2024-06-02", "2024-06-09"])
@pytest.mark.parametrize(("end", "word"), [("close", "closed"), ("withdraw", "withdrawn")])
def test_a_ballot_that_has_ended_takes_nothing_more_at_any_date(club, end, word, date):
    number = club.move(THREE_POINTS)
    getattr(club, end)(number, date="2024-06-05")
    club.refuses(lambda: club.vote(number, "Ana", "yes", date=date), f"{word} on 2024-06-05")
    club.refuses(lambda: club.close(number, date=date), f"{word} on 2024-06-05")
    club.refuses(lambda: club.withdraw(number, date=date), f"{word} on 2024-06-05")


def test_dates_out_of_order(club):
    club.refuses(lambda: club.move(THREE_POINTS, starts="2024-05-01"), "cannot start before")
    number = club.move(THREE_POINTS)
    club.refuses(lambda: club.vote(number, "Ana", "yes", date="2024-05-31"), "only made on")
    club.vote(number, "Ana", "yes", date="2024-06-05")
    club.refuses(lambda: club.close(number, date="2024-06-04"), "a vote dated 2024-06-05")
    assert "future" in club.close(number, date="2999-01-01")["warnings"][0]


def test_nothing_backdated_changes_a_closed_ballot(club):
    club.ballot(THREE_POINTS, 2, 1)
    joined = next(line["entry"] for line in club.log() if line["body"].get("player") == "Bia")
    words = ("closed as passed (2 for, 1 against", "would be rejected (1 for, 1 against")
    club.refuses(lambda: club.record("leave", date="2024-05-01", player="Bia"), *words)
    club.refuses(lambda: club.correct(joined, "later", date="2024-07-01"), "impossible")
    club.refuses(lambda: club.undo(club.log()[-1]["entry"], "regret"), "only by a vote")
    club.record("leave", date="2024-05-01", player="Duda")
    assert club.ballots()[0]["electorate"] == ["Ana", "Bia", "Caio"]


def test_a_backdated_event_takes_a_vote_out_of_an_open_ballot(club):
    number = club.move(THREE_POINTS)
    club.vote(number, "Bia", "yes")
    club.record("leave", date="2024-05-01", player="Bia")
    assert club.close(number)["yes"] == 0


def test_a_proposal_cannot_pass_if_its_proposer_turns_out_to_have_had_no_standing(club):
    number = club.move(THREE_POINTS)
    club.record("leave", date="2024-05-01", player="Ana")
    club.refuses(lambda: club.close(number, yes=3), "Ana may not propose")
    assert club.withdraw(number)["status"] == "withdrawn"


def test_of_two_conflicting_proposals_the_second_is_checked_again(club):
    first = club.move("repeal article 3")
    second = club.move("amend article 3\n  > Losses are counted twice.")
    club.close(first, date="2024-06-02", yes=1)
    club.refuses(lambda: club.close(second, yes=1), "no longer fits", "Art. 3 has been repealed")
    assert club.close(second, no=1)["status"] == "rejected"


def test_of_two_proposals_for_one_figure_the_later_prevails_with_a_warning(club):
    first, second = club.move(THREE_POINTS), club.move("amend article 2\n  let win = 5")
    assert club.close(second, date="2024-06-02", yes=1)["warnings"] == []
    warning = club.close(first, date="2024-06-03", yes=1)["warnings"][0]
    assert "amendment 2 also changed Art. 2" in warning
    assert club.add(game("2024-06-04", "Ana", "Bia")).table_of("standings", "points")["Ana"] == 3


def test_a_backdated_closing_says_that_it_judges_later_events_anew(club):
    number = club.move(THREE_POINTS)
    club.add(game("2024-06-02", "Ana", "Bia"), game("2024-07-01", "Ana", "Bia"))
    assert "1 later event" in club.close(number, date="2024-06-02", yes=1)["warnings"][0]
    assert club.table_of("standings", "points")["Ana"] == 1 + 3


def test_a_backdated_closing_cannot_make_a_later_event_impossible(club):
    number = club.move("amend article 1\n  forbid game when not active(winner)")
    club.add(game("2024-07-01", "Zeca", "Ana"))
    club.refuses(lambda: club.close(number, date="2024-06-02", yes=1), "game of 2024-07-01")
    assert club.close(number, date="2024-07-01", yes=1)["passed"]


@pytest.mark.parametrize(
    ("articles", "cause"),
    [
        ("repeal article 4", "no article would say"),
        ("amend article 4\n  let passes = votes_for >= 5", "4 today"),
        ("amend article 4\n  let electorate = [m in members where no]", "nobody would have a vote"),
        ("amend article 4\n  let may_propose(m) = no", "nobody could make a proposal"),
        ("amend article 4\n  let passes = 1 / votes_against > 0", "zero"),
    ],
)
def test_a_warning_comes_before_the_club_locks_itself_out(club, articles, cause):
    file = club.file(articles)
    for answer in (club.impact(file), club.propose(file, "Ana")):
        (warning,) = answer["warnings"]
        assert ("last wording that works" if cause == "zero" else "unable to amend") in warning
        assert cause in warning


def test_rules_with_no_amendment_article_take_no_proposal(club):
    club.enact("repeal article 4")
    club.refuses(lambda: club.move(THREE_POINTS), "do not say how they can be amended")


def test_a_warning_comes_before_a_table_would_fail(club):
    ratios = "article 5\n  table ratios for m in members\n    column ratio = points(m) / losses(m)"
    assert "would fail" in club.propose(club.file(ratios), "Ana")["warnings"][0]
    assert club.propose(club.file(THREE_POINTS), "Ana")["warnings"] == []
    assert "same text" in club.propose(club.file(THREE_POINTS), "Bia")["warnings"][0]


def test_a_vote_with_a_mistyped_year_can_be_undone_but_no_closed_ballot_can(club):
    number = club.move(THREE_POINTS)
    club.vote(number, "Ana", "yes", date="2024-06-01")
    club.vote(number, "Bia", "no", date="2204-06-01")
    club.refuses(lambda: club.close(number, date="2024-06-02"), "2204")
    proposal, vote, slip = (line["entry"] for line in club.log()[-3:])
    club.undo(slip, "the wrong year")
    assert club.close(number, date="2024-06-02")["passed"]
    for entry in (proposal, vote):
        club.refuses(lambda entry=entry: club.undo(entry, "regret"), "impossible")
