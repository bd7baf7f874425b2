"""A word that came after the first release takes nothing away from the files that had its name."""

import pytest

import regimento
from regimento.grammar.syntax import Source

CLUB = """ruleset "Club"
article 1
  event join(who: member)
  let electorate = members
  let passes = votes_for > 0
article 2
  > We say {secret_ballot}.
  let secret_ballot = %s
"""


def is_secret(rules):
    league = regimento.League.init(rules)
    league.record("join", who="Ana")
    league.propose_text('amendment "More"\narticle 3\n  > More.', "Ana")
    return league.vote(1, "Ana", "yes")["votes"] != {"Ana": "yes"}


@pytest.mark.parametrize(
    ("value", "language", "expected"), [("yes", 2, True), ("yes", 1, False), ('"hush"', 2, False)]
)
def test_a_setting_gives_way_to_older_text_and_to_text_that_does_not_fit(
    tmp_path, monkeypatch, value, language, expected
):
    monkeypatch.chdir(tmp_path)
    assert is_secret(regimento.Rules([Source("club", CLUB % value, language)])) is expected


def test_an_event_of_the_rules_own_is_not_raised_by_the_calendar(tmp_path):
    text = """ruleset "Club"
article 1
  event month_start(who: member)
  keep months = 0 per member
  on month_start
    add 1 to months(who)
  table t for m in members
    column months = months(m)
"""
    (tmp_path / "club.rules").write_text(text)
    league = regimento.League.init(tmp_path / "club.rules", tmp_path / "club.db")
    league.record("month_start", date="2024-01-10", who="Ana")
    assert league.table(on="2024-06-01") == [{"player": "Ana", "months": 1}]
