import pytest

import regimento
from regimento.app.actors import STRANGER, Actor, NotPermitted
from regimento.app.league import log, reading
from regimento.app.league.club import Club

OURS = 'ruleset "Ours"\nextends "leagues/simple"\narticle 20\n'
# Nothing in it is named for money.
SLATE = """  event chalk(player: member, n: number)
  keep slate = 0 per member
  on chalk
    add n to slate(player)
  table bar for p in members
    column player = p
    column n = slate(p)
    order by n descending
  title Regular = [p for p in members where slate(p) > 0]
"""
PER_MATCH = """  table mensalidades for p in members
    column player = p
    column total = 5 * played(p, all time)
"""
IN_THE_STANDINGS = """  let main_table = "ranking"
  table ranking for p in members
    column player = p
    column points = points(p, this season)
    column n = slate(p)
    order by points descending
"""


@pytest.fixture
def club(tmp_path):
    def club(text, public=True):
        (tmp_path / "ours.rules").write_text(OURS + text, "utf-8")
        league = regimento.League.init(tmp_path / "ours.rules", tmp_path / "league.db")
        league.record("match", date="2024-03-01", scores="Ana:30, Bia:12")
        if "chalk" in text:
            league.record("chalk", date="2024-03-01", player="Bia", n=77)
        return Club(tmp_path / "league.db", public=public)

    return club


def seen(club, name=None, **when):
    try:
        return reading.table(club, STRANGER, name, **when).as_json()
    except NotPermitted:
        return None


def test_nothing_is_public_until_the_club_is_opened(club):
    assert seen(club("  > Nothing.\n", public=False)) is None


def test_an_open_club_shows_its_tables_and_no_more(club):
    club = club(SLATE)
    for name in ("standings", "all-time", "pairs"):
        assert seen(club, name) == reading.table(club, Actor.member("Ana"), name).as_json()
    assert seen(club, "bar") is seen(club, "bar", season=2024) is None
    assert [row["title"] for row in seen(club, "titles")] == ["Champion"]
    with pytest.raises(NotPermitted):
        log.lines(club, STRANGER)


def test_a_fee_that_is_worked_out_from_the_results_is_known_by_its_name(club):
    assert seen(club(PER_MATCH), "mensalidades") is None


def test_the_main_table_loses_only_its_private_column(club):
    assert seen(club(SLATE + IN_THE_STANDINGS))[0] == {"rank": 1, "player": "Ana", "points": 3}


def test_the_rules_have_the_last_word(club):
    club = club(SLATE + '  let open_to_public = ["bar"]\n  let members_only = ["all-time"]\n')
    assert seen(club, "bar")[0]["n"] == 77
    assert seen(club, "all-time") is None


def test_an_amendment_that_closes_a_table_closes_its_past_too(club):
    club = club("  > Nothing.\n")
    league = regimento.League(club.path)
    text = 'amendment "Hush"\namend article 20\n  let members_only = ["all-time"]\n'
    league.propose_text(text, "Ana", date="2025-01-01")
    assert seen(club, "all-time", season=2024)
    league.close(1, date="2025-01-02", yes=2)
    assert seen(club, "all-time", season=2024) is None


def test_a_misspelt_name_is_a_mistake_and_not_a_leak(club):
    with pytest.raises(regimento.RulesError, match='kept value is called "baar"'):
        club(SLATE + '  let members_only = ["baar"]\n')


def test_the_war_club_keeps_only_its_dues_to_itself(tmp_path):
    regimento.League.init("leagues/war-club", tmp_path / "league.db")
    club = Club(tmp_path / "league.db", public=True)
    tables = regimento.load("leagues/war-club").program.tables
    assert [key for key in tables if seen(club, key) is None] == ["dues"]
