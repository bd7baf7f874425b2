"""What `passes` may read of a ballot's days, and of the league as it closes."""

from pathlib import Path

import pytest
from running import command

from .clubs import EXAMPLES, TEN, THREE_POINTS, Club, cast, chess_club, copy_of, on_day

PROXIES = (EXAMPLES / "proxies.rules").read_text("utf-8")
UNANIMITY = """amend article 4
  let counted_at_close = yes
  let passes = votes_for > 0 and all(m in electors where m in electorate: m in supporters)"""


def bylaws(text=PROXIES):
    """Ana is for and Bia against, and after the opening two others give Ana their proxies."""
    Path("bylaws.rules").write_text(text, "utf-8")
    club = Club.init("bylaws.rules")
    club.add(*({"event": "admit", "date": "2024-01-01", "person": name} for name in TEN[:4]))
    club.move("amend article 4\n  let dues = 50", "2024-02-01")
    for giver in ("Caio", "Duda"):
        club.record("proxy", date="2024-02-02", giver=giver, holder="Ana")
    cast(club, 1, "2024-02-03", Ana="yes", Bia="no")
    return club


@pytest.mark.parametrize(("day", "passed"), [("2024-02-14", False), ("2024-02-15", True)])
def test_proxies_given_after_the_opening_count_once_the_ballot_has_run_long_enough(day, passed):
    club = bylaws()
    assert club.close(1, date=day)["passed"] is passed
    assert copy_of(club).ballots() == club.ballots()


def test_rules_that_do_not_ask_keep_the_frozen_reading():
    club = bylaws(PROXIES.replace("  let counted_at_close = yes\n", ""))
    assert not club.close(1, date="2024-02-15")["passed"]


def test_what_is_needed_allows_for_the_days_still_to_run():
    club = bylaws()
    assert on_day("2024-02-04").ballots()[0]["needed"] == 0
    assert club.impact(club.file("amend article 4\n  let dues = 60"))["warnings"] == []


def test_the_grounds_are_those_of_the_close_and_a_backdated_proxy_cannot_upset_them(capsys):
    club = bylaws()
    club.record("proxy", date="2024-04-01", giver="Caio", holder="Bia")
    assert "Proposal 1 passed on 2024-03-02" in command(capsys, "amend", "show", 1).out
    late = {"date": "2024-02-20", "giver": "Caio", "holder": "Bia"}
    club.refuses(lambda: club.record("proxy", **late), "closed as passed")


def test_a_leaver_no_longer_blocks_unanimity_and_a_newcomer_has_no_say():
    club = chess_club()
    club.enact(UNANIMITY, "2024-01-01")
    number = club.move(THREE_POINTS)
    assert cast(club, number, "2024-06-02", Ana="yes", Bia="yes", Caio="yes")[-1]["needed"] == 1
    club.record("leave", date="2024-06-03", player="Duda")
    club.record("join", date="2024-06-03", player="Edu")
    assert club.ballots()[-1]["needed"] == 0
    assert club.close(number, date="2024-06-04")["passed"]
