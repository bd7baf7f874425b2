"""The shipped league texts as texts: complete, in both languages, and open to amendment."""

from importlib.resources import files

import pytest
from war_club_oracle import TABLES

import regimento
from regimento.core.examples import run_examples

from .rows import cells

LEAGUES = ["war-club", "simple", "football", "brasileirao", "premier-league", "la-liga"]

# How many paragraphs each article has in the club's own regulation.
ORIGINAL_PARAGRAPHS = {1: 2, 2: 1, 3: 1, 7: 1, 12: 5, 13: 1, 14: 5, 15: 4, 16: 1, 17: 7, 18: 2}
ORIGINAL_PARAGRAPHS |= {19: 7, 20: 2}


@pytest.mark.parametrize("name", LEAGUES)
def test_every_article_with_logic_has_an_example_that_passes(name):
    rules = regimento.load(f"leagues/{name}")
    outcomes = run_examples(rules)
    assert [str(outcome.failure) for outcome in outcomes if outcome.failure] == []
    with_logic = {item.citation.split()[0] for item in rules.regulation.items()}
    assert with_logic <= {outcome.article.split()[0] for outcome in outcomes}


@pytest.mark.parametrize("name", LEAGUES)
def test_it_can_be_read_and_typed_in_portuguese(name, monkeypatch):
    def prose(language):
        monkeypatch.setenv("REGIMENTO_LANG", language)
        return [rules.prose(provision) for provision in rules.regulation.provisions()]

    rules = regimento.load(f"leagues/{name}")
    assert [en for en, pt in zip(prose("en"), prose("pt"), strict=True) if en == pt] == []
    program, spelled = rules.program, rules.regulation.spellings
    recorded = [event for event in program.events.values() if event.origin.name == "DECLARED"]
    names = {event.name for event in recorded} | set(program.tables)
    names |= {field.name for event in recorded for field in event.fields}
    names |= {column.name for table in program.tables.values() for column in table.columns}
    assert names - set(spelled) == set()
    assert len(set(spelled.values())) == len(spelled)


def test_the_war_club_keeps_its_numbers():
    articles = regimento.load("leagues/war-club").regulation.articles
    assert [article.number for article in articles] == [str(n) for n in range(1, 22)]
    for number, count in ORIGINAL_PARAGRAPHS.items():
        assert set(articles[number - 1].paragraphs) >= {str(n + 1) for n in range(count)}


@pytest.mark.parametrize(("min_ranked", "valid"), [(4, False), (3, True)])
def test_changing_a_figure_in_the_text_changes_the_verdict(new_league, min_ranked, valid):
    league = new_league("war-club", f"amend article 3\n  let min_ranked = {min_ranked}")
    for player in "ABCDE":
        league.record("enrol", date="2024-01-01", player=player)
    for winner in "ABCD":
        league.record("match", date="2024-02-01", players=list("ABCD"), winner=winner)
    league.record("match", date="2024-03-01", players=list("ABCE"), winner="E")
    assert league.table("matches")[-1]["valid"] is valid


def test_the_titles_follow_the_ranking_when_it_is_amended(new_league):
    by_matches = """
amend article 18
  table annual for p in members where matches_played(p, span) > 0 with span = this season
    column player = p
    order by matches_played(p, span) descending
"""
    tables = [("ABC", "A"), ("ABC", "A"), ("BCD", "B")]
    events = [
        {"event": "match", "date": "2024-02-01", "players": list(players), "winner": winner}
        for players, winner in tables
    ]
    for articles, holder in (("", "A"), (by_matches, "B")):
        league = new_league("war-club", articles, events)
        assert cells(league.table("titles"), "title", "player") == [("MVWar", holder)]


def test_three_absences_from_an_interrupted_match_never_raise_a_target(new_league):
    league = new_league("war-club")
    league.record("enrol", date="2024-01-01", player="A")
    league.record("revise_target", date="2024-01-01", player="A", by=-3)
    league.record("interruption", date="2024-01-02", players=list("ABC"))
    for stand_ins in ([], [], ["D"]):
        league.record("attempt", date="2024-01-09", resumes=1, absent=["A"], stand_ins=stand_ins)
    assert cells(league.table("targets"), "target", "adjustments", "rejections") == [(-3, 0, 0)]


def test_the_demo_has_something_in_every_table(new_league):
    league = new_league("war-club")
    league.import_file(str(files("regimento.rulesets") / "leagues" / "war-club.demo.jsonl"))
    tables = {name: league.table(name) for name in (*TABLES, "dues", "guests", "interrupted")}
    assert [name for name, rows in tables.items() if not rows] == []
    assert len({row["title"] for row in tables["titles"]}) == 6
    assert {row["status"] for row in tables["targets"]} == {"active", "withdrawn", "expelled"}
    assert {row["valid"] for row in tables["matches"]} == {True, False}
    assert cells(tables["dues"], "player", "owes") == [("Moacir", 80), ("Edmilson", 40)]
