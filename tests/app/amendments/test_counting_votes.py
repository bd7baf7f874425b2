"""Who may vote and what carries, under the War club's Art. 21 and under other clubs' rules."""

import pytest

from .clubs import MAJORITY_60, TEN, THREE_POINTS, THREE_RANKED, Club, chess_club, match, war_club


@pytest.mark.parametrize(
    ("yes", "no", "abstain", "passed"),
    [
        (7, 3, 0, True),
        (6, 4, 0, False),
        (2, 1, 0, False),
        (4, 2, 0, False),
        (3, 0, 0, False),
        (3, 0, 5, False),
        (3, 1, 6, True),
        (0, 0, 0, False),
    ],
)
def test_article_21(yes, no, abstain, passed):
    result = war_club().ballot(THREE_RANKED, yes, no, abstain)
    assert [result[key] for key in ("yes", "no", "abstain", "passed")] == [yes, no, abstain, passed]


def test_three_matches_of_thirty_give_a_vote_and_two_do_not():
    thirds = ["Duda"] * 3 + ["Edu"] * 2 + ["Caio"] * 25
    league = war_club(TEN[:5]).add(*(match("2024-02-01", ["Ana", "Bia", p], "Ana") for p in thirds))
    number = league.move(MAJORITY_60)
    assert league.vote(number, "Duda", "yes")["electorate"] == ["Ana", "Bia", "Caio", "Duda"]
    assert league.refuses(lambda: league.vote(number, "Edu", "yes"), "Edu").article == "21 § 1"
    assert league.refuses(lambda: league.move(MAJORITY_60, by="Edu"), "Edu").article == "21 § 1"


def test_article_21_amends_itself_for_later_proposals_only():
    league = war_club()
    assert not league.ballot(MAJORITY_60, 6, 4)["passed"]
    earlier = league.move(THREE_RANKED)
    assert league.ballot(MAJORITY_60, 7, 3)["passed"]
    assert not league.close(earlier, date="2024-06-02", yes=6, no=4)["passed"]
    assert league.ballot(THREE_RANKED, 6, 4, date="2024-06-03")["passed"]


def test_the_electorate_is_fixed_when_the_proposal_is_made(club):
    number = club.move(THREE_POINTS)
    club.record("leave", date="2024-06-01", player="Bia")
    club.record("join", date="2024-06-01", player="Edu")
    assert club.vote(number, "bia", "sim")["votes"] == {"Bia": "yes"}
    club.refuses(lambda: club.vote(number, "Edu", "yes"), "not in the electorate", "Art. 4")


def test_a_vote_can_be_changed_and_the_latest_counts(club):
    number = club.move(THREE_POINTS)
    club.vote(number, "Ana", "yes", date="2024-06-02")
    club.vote(number, "Ana", "no", date="2024-06-04")
    assert "later date" in club.vote(number, "Ana", "abstain", date="2024-06-03")["warnings"][0]
    result = club.close(number, date="2024-06-05")
    assert (result["yes"], result["no"], result["abstain"]) == (0, 1, 0)


def test_hands_add_to_the_votes_by_name_and_cannot_outnumber_the_rest(club):
    number = club.move(THREE_POINTS)
    club.vote(number, "Ana", "no", date="2024-06-01")
    club.refuses(lambda: club.close(number, yes=4), "4 hands", "only 3")
    club.refuses(lambda: club.close(number, yes=-1), "hands")
    result = club.close(number, yes=2, abstain=1)
    assert (result["yes"], result["no"], result["abstain"], result["passed"]) == (2, 1, 1, True)


def test_what_is_still_needed():
    league = war_club(TEN[:6])
    number = league.move(MAJORITY_60)
    needed = [league.ballots()[0]["needed"]]
    for name, choice in [("Ana", "yes"), ("Bia", "no"), ("Caio", "no")]:
        needed.append(league.vote(number, name, choice)["needed"])
    assert needed == [4, 3, 2, None]
    assert league.ballots()[0]["yet_to_vote"] == ["Duda", "Edu", "Fabi"]


def test_a_club_can_choose_unanimity(club):
    club.enact("amend article 4\n  let passes = votes_for == count(electors)")
    assert not club.ballot(THREE_POINTS, 3, abstain=1)["passed"]
    assert club.ballot(THREE_POINTS, 4)["passed"]


def test_a_club_can_choose_a_presidents_decree(club):
    club.enact(
        'amend article 4\n  let may_propose(m) = name(m) == "Duda"\n'
        "  let passes = any(m in supporters: may_propose(m))"
    )
    club.refuses(lambda: club.move(THREE_POINTS), "Ana may not propose", "Art. 4")
    assert not club.ballot(THREE_POINTS, 3, by="Duda")["passed"]
    number = club.move(THREE_POINTS, by="Duda")
    assert club.vote(number, "Ana", "no")["needed"] == 1
    club.vote(number, "Duda", "yes")
    assert club.close(number)["passed"]


@pytest.mark.parametrize(
    ("rules", "fields"),
    [
        ("simple", {"players": ["Ana", "Bia"], "winners": ["Ana"]}),
        ("football", {"home": "Ana", "away": "Bia", "home_goals": 1, "away_goals": 0}),
    ],
)
def test_the_other_shipped_leagues_can_be_amended(rules, fields):
    league = Club.init(f"leagues/{rules}").add({"event": "match", "date": "2024-05-01", **fields})
    motto = 'article 30 "Motto"\n  > Play fair.'
    assert not league.ballot(motto, 1, 1)["passed"]
    assert league.ballot(motto, 2)["passed"]
    assert league.rules().regulation.articles[-1].citation == "30"


@pytest.mark.parametrize("more", ["", "  let secret_ballot = yes\n"])
def test_what_was_done_as_anna_during_a_merge_is_hers_once_it_is_undone(more):
    club = chess_club(more).add({"event": "join", "date": "2023-02-01", "player": "Anna"})
    merge = club.merge("Anna", "Ana")["entry"]
    number = club.move("amend article 2\n  let win = 3", by="Anna")
    assert club.vote(number, "anna", "yes", date="2024-06-01")["voted"] == ["Ana"]
    club.undo(merge, "two people")
    closed = club.close(number, date="2024-06-02")
    assert (closed["by"], closed["voted"], closed["yes"]) == ("Anna", ["Anna"], 1)


def test_a_vote_under_a_nickname_does_not_keep_it_from_being_undone(club):
    alias = club.alias("Aninha", "Ana")["entry"]
    club.vote(club.move("amend article 2\n  let win = 3"), "Aninha", "yes", date="2024-06-01")
    club.undo(alias, "she dislikes it")
    assert club.ballots()[0]["voted"] == ["Ana"]
