"""Long names, long lists and wide tables, on a phone."""

import datetime
import re
from pathlib import Path

import pytest
from browser import axe_findings, layout_faults

import regimento
from regimento.site import league_pages

TEAMS = ["Bournemouth", "Mönchengladbach", "Wolverhampton Wanderers", "Ajax"]
WIDE = """ruleset "Ours"
extends "leagues/football"
article 20 "More"
  event bonus(team: member, how_many: whole number, note: optional text)
  on bonus
    add how_many to points(team)
  table wide for t in teams
    column team = t
    column standing = if points(t) > 0 then "comfortably placed" else "disappointingly placed"
    column since = date
    column crowd = 1234567 * points(t)
    column gate = 7654321 * points(t)
  keep games = 0
  on match when home_goals is given
    add 1 to games
  table register for n in numbers(1, games)
    column number = n
"""


@pytest.fixture
def site(run, monkeypatch):
    monkeypatch.setattr(league_pages, "EVENTS_A_PAGE", 40)
    monkeypatch.setattr(league_pages, "ROWS_A_PAGE", 40)
    Path("ours.rules").write_text(WIDE)
    league = regimento.League.init("ours.rules")
    for n in range(44):
        day, home, away = datetime.date(2024, 1, 1) + datetime.timedelta(3 * n), n % 4, (n + 1) % 4
        league.record(
            "match", home=TEAMS[home], away=TEAMS[away], home_goals=n % 3, away_goals=1, date=day
        )
    league.record("deduction", team="Ajax", points=8, date="2024-06-01")
    league.record("deduction", team="Ajax", points=-3, date="2024-06-02")
    league.record("bonus", team="Ajax", how_many=2, date="2024-06-03")
    league.record("match", home="Ajax", away="Bournemouth", date="2024-07-01")
    assert run("league publish site").status == 0
    return Path("site").resolve()


def test_long_lists_are_divided_and_events_read_as_what_they_did(site, crawl):
    pages = crawl(site / "index.html")
    assert len(pages) == sum(path.is_file() for path in site.rglob("*"))
    first, second = pages["results/2024.html"].text, pages["results/2024--2.html"].text
    assert "Apr 2024 10" in first and "Match 1 1 Jan" in second and "Match 1 " not in first
    assert re.search("Still to be played 1 .* Ajax × Bournemouth", first)
    assert re.findall(r"points \S+", first) == ["points +3", "points −8", "points +2"]
    assert pages["tables/2024-register--2.html"].text.count(" 41 42 43 44") == 1
    assert "Teams" in pages["players/index.html"].text
    assert not any("Members" in page.text for page in pages.values())


def test_nothing_is_clipped_or_broken_mid_word(site, phone):
    names = ("index", "tables/2024", "results/2024", "players/index", "titles/index", "entries/3")
    for name in (*names, "players/monchengladbach", "why/2024-wide-ajax"):
        phone.goto((site / f"{name}.html").as_uri())
        assert layout_faults(phone) == [], name
    phone.goto((site / "results/2024.html").as_uri())
    march = phone.locator(".period", has_text="Mar 2024").first
    assert not march.get_by_role("link").count()
    march.locator("summary").press("Enter")
    assert march.get_by_role("link").count() == 11


def test_dues_are_on_the_first_screen_of_a_members_page(demo, phone):
    debtor = regimento.League(demo.parent / "league.db").table("dues")[0]["player"]
    phone.goto((demo / "players/index.html").as_uri())
    phone.get_by_role("link", name=debtor).click()
    assert phone.get_by_text("owes", exact=True).bounding_box()["y"] < 740


def test_axe_finds_nothing_serious_in_the_light_or_the_dark(demo, phone):
    for name in ("index", "ballots/2", "regulation/0", "entries/100"):
        phone.goto((demo / f"{name}.html").as_uri())
        assert axe_findings(phone) == [], name
