import datetime
import re
from pathlib import Path

import regimento
from regimento.site import explanations

ODD_NAMES = ["<script>alert(1)</script>", "../x", "CON", "index", 'a"b', "李", "王", "A-b", "A b"]
CLUB = """ruleset "<img src=x> club"
article 1 "<b>Games</b>"
  > Never <script>alert(1)</script>, as Art. 2 and Art. 99 say.
  event game(winner: member, loser: member, note: optional text)
  keep wins = 0 per member each season
  keep losses = 0 per member each season
  on game
    add 1 to wins(winner)
    add 1 to losses(loser)
article 2 "Standings"
  table standings for m in members
    column player = m
    column wins = wins(m)
    column losses = losses(m)
    order by wins descending
  title Best each season = [m for m in members where wins(m) > 0]
"""


def club(more=""):
    Path("club.rules").write_text(CLUB + more, "utf-8")
    return regimento.League.init("club.rules")


def files_in(folder):
    return {p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file()}


def test_no_link_is_broken_and_no_page_is_out_of_reach(demo, crawl):
    pages = crawl(demo / "index.html")
    assert set(pages) == files_in(demo)
    assert not any("script" in page.tags for page in pages.values())


def test_each_season_has_the_tables_that_the_command_gives(demo, read):
    league = regimento.League(demo.parent / "league.db")
    for season in (2023, 2024, 2025):
        rows = league.table("annual", season=season)
        cells = " ".join(str(value) for row in rows for value in row.values())
        assert rows and cells in read(demo / f"tables/{season}.html").text
    invited = league.table("invitations")[0]["player"]
    assert re.search(rf"Whom to invite[^1]*11[^1]*1 {invited} ", read(demo / "index.html").text)


def test_a_growing_register_is_shared_out_among_the_seasons(demo):
    matches = regimento.League(demo.parent / "league.db").table("matches")
    assert len(list(demo.glob("why/*-matches-*"))) == len(matches)


def test_a_match_cites_the_wording_of_its_own_day(demo, read):
    links = {link for path in demo.glob("entries/*") for link in read(path).links}
    assert "../regulation/0.html#art-3.1-A" in links
    assert "../regulation/index.html#art-3.1-A" not in links
    assert "../regulation/index.html#art-3.1-B" in links
    assert "../regulation/index.html#art-3.2" not in links  # it only quotes the amended figure
    assert "not the text in force" in read(demo / "regulation/0.html").text
    assert "Three are enough" in read(demo / "regulation/index.html").text


def test_a_ballot_shows_its_impact(demo, read):
    impact = regimento.League(demo.parent / "league.db").impact(2)
    text = read(demo / "ballots/2.html").text
    assert f"Events judged differently: {len(impact['reversed'])}" in text
    assert "Six at every table" in read(demo / "index.html").text


def test_charts_are_inline(demo, read):
    for name in ("tables/2024.html", "players/beatriz.html"):
        page = read(demo / name)
        assert "svg" in page.tags
        assert "Rank over time" in page.text and "Wins over time" in page.text


def test_an_empty_league(run, crawl):
    regimento.League.init("leagues/simple")
    assert run("league publish site").status == 0
    assert "Nothing has been recorded yet" in crawl("site/index.html")["index.html"].text


def test_a_football_season(run, crawl, reference_data):
    league = regimento.League.init("leagues/premier-league")
    league.import_file(reference_data / "football/premier-league-2023-24.csv")
    assert run("league publish site").status == 0
    pages = crawl("site/index.html")
    assert "Season 2023/24" in pages["index.html"].text
    assert "1 Man City 91 38 28 7 3 96 34" in pages["index.html"].text
    assert "Burnley 0 – 3 Man City" in pages["results/2023.html"].text


def test_names_and_prose_stay_text(run, crawl, tmp_path):
    league = club()
    for day, name in enumerate(ODD_NAMES, 1):
        league.record("game", date=f"2024-01-0{day}", winner=name, loser="Ana", note="<iframe>")
    assert run("league publish site").status == 0
    pages = crawl("site/index.html")
    assert set(pages) == files_in("site")
    assert not {"script", "img", "iframe"} & {tag for page in pages.values() for tag in page.tags}
    assert all(name in pages["index.html"].text for name in ODD_NAMES)
    assert len(list(Path("site/players").iterdir())) == len(ODD_NAMES) + 2
    assert all(re.fullmatch(r"([a-z]+/)?(?!con\.)[a-z0-9_-]+\.(html|css)", name) for name in pages)
    assert not list(tmp_path.glob("*.html"))


def test_a_table_that_fails_in_one_season_is_left_out_with_a_warning(run, read):
    league = club("  table ratios for m in members where 1 / wins(m) > 0\n    column w = wins(m)\n")
    league.record("game", date="2024-01-01", winner="Ana", loser="Bia")
    answer = run("league publish site")
    assert answer.status == 0 and "2024 was left out" in answer.err
    assert "1 Ana 1 0" in read("site/index.html").text


def test_older_entries_keep_their_page_without_the_steps(run, read, monkeypatch):
    monkeypatch.setattr(explanations, "PUBLISHED_TRACES", 1)
    league = club()
    for year in (1990, 2024):
        league.record("game", date=datetime.date(year, 1, 1), winner="Ana", loser="Bia")
    assert run("league publish site").status == 0
    assert "regimento league why 2" in read("site/entries/2.html").text
    assert "1 added to wins(Ana)" in read("site/entries/3.html").text
    assert files_in("site/tables") == {"1990.html", "2024.html"}


def test_words_and_dates_follow_the_language(run):
    club().record("game", date="2024-02-01", winner="Ana", loser="Bia")
    assert run("league publish site --lang pt").status == 0
    page = Path("site/index.html").read_text("utf-8")
    assert '<html lang="pt">' in page and "Regulamento" in page and "1\xa0fev" in page


def test_points_from_either_side_of_an_amendment_cite_their_own_wording(run, read, crawl):
    league = regimento.League.init("leagues/simple")
    league.record("match", date="2024-03-01", scores="Ana:30, Bia:12")
    changes = {
        "2024-04-01": 'article 90 "Fines"\n  event fine(player: member)\n'
        "  keep fines = 0 per member\n  on fine\n    add 1 to fines(player)\n"
        "  table fined for p in members\n    column player = p\n    column fines = fines(p)\n",
        "2024-05-01": "amend article 90\n  on fine\n    add 10 to fines(player)\n",
        "9000-01-01": "repeal article 90\n",
    }
    for number, (starts, text) in enumerate(changes.items(), 1):
        day = min(starts, "2024-06-01")
        Path("change.rules").write_text(f'amendment "Change {number}"\n{text}')
        league.propose("change.rules", "Ana", date=day, starts=starts)
        league.close(number, date=day, yes=2, no=0, abstain=0)
        league.record("fine", date=day, player="Bia")
    assert run("league publish site").status == 0
    links = crawl("site/index.html")["why/2024-fined-bia.html"].links
    assert {"../regulation/1.html#art-90", "../regulation/index.html#art-90"} <= set(links)
    assert "Repealed by amendment 3" in read("site/regulation/3.html").text


def test_every_outcome_of_a_ballot_has_its_page(run, crawl):
    Path("ours.rules").write_text(
        'ruleset "Ours"\nextends "leagues/simple"\narticle 90\n  let game = "dominoes/gatono"\n'
    )
    league = regimento.League.init("ours.rules")
    league.record("match", date="2024-03-01", scores="Ana:30, Bia:12")
    assert run("league correct 2 scores=Ana:3,Bia:12 --reason miscounted").status == 0
    Path("game.rules").write_text('amendment "Quiet"\narticle 90\n  > No singing.\n')
    Path("club.rules").write_text('amendment "Tea"\narticle 91\n  > Tea is at five.\n')
    league.propose("game.rules", "Ana", date="2025-01-02", game=True)
    league.close(1, date="2025-01-02", yes=2, no=0, abstain=0)
    league.propose("club.rules", "Ana", date="2025-01-03")
    league.close(2, date="2025-01-03", yes=0, no=2, abstain=0)
    league.propose("club.rules", "Ana", date="2025-01-04")
    league.withdraw(3, date="2025-01-04")
    assert run("league publish site").status == 0
    pages = {name: page.text for name, page in crawl("site/index.html").items()}
    assert "It amends the game" in pages["ballots/1.html"]
    assert "No singing." in pages["regulation/game.html"]
    assert "rejected" in pages["ballots/2.html"] and "withdrawn" in pages["ballots/3.html"]
    assert "miscounted" in pages["entries/2.html"]
    assert "Season 2024" in pages["index.html"]  # since 2025 has no result yet


def test_rules_with_no_table_and_no_member(run, crawl):
    Path("diary.rules").write_text('ruleset "Diary"\narticle 1\n  event meeting(about: text)\n')
    regimento.League.init("diary.rules").record("meeting", date="2024-01-01", about="chairs")
    assert run("league publish site").status == 0
    assert "about chairs" in crawl("site/index.html")["index.html"].text


def test_a_paragraphs_change_is_its_articles_change(demo, read):
    entry = regimento.League(demo.parent / "league.db").why("match 90")[0]["entries"][0]
    verdict = read(demo / f"entries/{entry}.html").links
    assert "../regulation/0.html#art-3" in verdict
    assert "../regulation/index.html#art-3" not in verdict
    assert "../regulation/0.html#art-3" in read(next(demo.glob("why/*-matches-*-90.html"))).links


def test_two_amendments_of_one_day_are_told_apart(run, read):
    league = regimento.League.init("leagues/simple")
    league.record("match", date="2024-03-01", scores="Ana:30, Bia:12")
    for number, points in enumerate((5, 7), 1):
        text = f'amendment "Change"\namend article 4\n  let win_points = {points}\n'
        league.propose_text(text, "Ana", date="2024-04-01")
        league.close(number, date="2024-04-01", yes=2)
        league.record("match", date="2024-04-01", scores="Ana:30, Bia:12")
    assert run("league publish site").status == 0
    links = read("site/why/2024-standings-ana.html").links
    assert {f"../regulation/{page}.html#art-4" for page in (0, 1, "index")} <= set(links)
