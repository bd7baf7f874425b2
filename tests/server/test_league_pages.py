import datetime
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urldefrag, urljoin

import pytest
from browser import axe_findings, layout_faults
from jinja2 import PackageLoader
from serving import text_of

import regimento
from regimento.app.actors import SECRETARY
from regimento.core.league.fold.fold import Fold
from regimento.site.explanations import Explanations
from regimento.site.league_pages import Site

TODAY = datetime.date.today()
NEW_YEAR = datetime.date(2021, 1, 1)
PLAYERS = ["Ana", "Bia", "Caio", "Duda", "Edu"]
# A fee that each match adds to, with a field of its own, and that a debtor's match is void for.
OWN_FEES = """ruleset "Ours"
extends "leagues/simple"
article 20 "The kitty"
  event settle(player: member, n: number, note: text)
  keep slate = 0 per member means "{member} is down for {value}"
  on result
    add 7319 to slate(player)
  on settle
    subtract n from slate(player)
  table slates for p in members
    column player = p
    column n = slate(p)
    order by n descending
  title Patron = [p for p in members where slate(p) < 7000]
"""
KICKABOUT = """ruleset "Saturdays"
article 1
  record goal(scorer: member, how_many: whole number)
  event game(blue: list of member, white: list of member, goals_blue: whole number,
    goals_white: whole number, goals: list of goal = [])
  let prize = 3
  keep points = 0 per member
  on game
    for each p in blue
      add prize to points(p)
  table top for p in members where points(p) > 0
    column points = points(p)
    order by points descending
  table lower for p in members where points(p) == 0
    column points = points(p)
    order by points descending
"""


def crawl(client, first="/index.html"):
    """Every page that links lead to, by its address."""
    pages, waiting = {}, [first]
    while waiting:
        if (address := waiting.pop()) not in pages:
            response = client.get(address)
            assert response.status_code == 200, address
            pages[address] = response.text
            links = re.findall(r'href="([^"?:]+\.html)[^"]*"', response.text)
            waiting += (urldefrag(urljoin(address, link))[0] for link in links)
    return pages


def main_of(text):
    return " ".join(re.search(r"<main.*</main>", text, re.DOTALL)[0].split())


def with_ballots(league, hands):
    for number, title in enumerate(("Tea", "Biscuits"), 1):
        text = f'amendment "{title}"\narticle 9{number}\n  > {title} at five.\n'
        league.propose_text(text, "Ana", date=TODAY)
        league.vote(number, "Bia", "yes", date=TODAY)
    league.close(1, date=TODAY, yes=hands)


@pytest.fixture
def war(tmp_path):
    league = regimento.League.init("leagues/war-club", tmp_path / "league.db")
    for name in PLAYERS:
        league.record("enrol", player=name, date=TODAY)
    for winner in ("Ana", "Bia"):
        league.record("match", players=PLAYERS, winner=winner, date=TODAY)
    league.record("charge", period="Lent", amount=7319, date=TODAY)
    league.record("pay", player="Ana", period="Lent", date=TODAY)
    league.record("pay", player="Bia", period="Lent", amount=1000, date=TODAY)
    return league


@pytest.fixture
def own_fees(tmp_path):
    (tmp_path / "ours.rules").write_text(OWN_FEES)
    league = regimento.League.init(tmp_path / "ours.rules", tmp_path / "league.db")
    league.record("match", players=["Ana", "Bia"], winners=["Ana"], date=TODAY)
    league.record("settle", player="Bia", n=1000, note="Lent", date=TODAY)
    return league


def test_every_published_page_is_served_and_follows_each_kind_of_change(league, served):
    def are_the_same():
        published = dict(Site(served.club.replay(SECRETARY)).pages())
        assert all(client.get(f"/{a}").status_code == 200 for a in published if ".html" in a)
        for address in (a for a in published if a.startswith(("tables/", "why/", "titles/"))):
            assert main_of(client.get(f"/{address}").text) == main_of(published[address])

    client = served.member("Ana")
    for day in (1, 2, 3):
        league.record("match", players=["Ana", "Caio"], winners=["Ana"], date=f"2020-05-0{day}")
    are_the_same()
    league.correct(4, "misheard", winners=["Caio"])
    are_the_same()
    league.rename("Caio", "Kaio")
    are_the_same()


def test_each_reader_has_their_own_language(served):
    client = served.member("Ana")
    for code, heading in (("pt", "Classificação"), ("en", "Standings")):
        assert heading in text_of(client.get("/tables/", headers={"accept-language": code}))


@pytest.mark.parametrize("address", ["/tables/1800.html", "/why/x.html", "/entries/1.html"])
def test_an_unknown_page(served, address):
    assert served.member("Ana").get(address).status_code == 404


@pytest.mark.parametrize("backdated", [False, True])
def test_a_new_result_does_not_run_the_history_again(league, served, monkeypatch, backdated):
    def look(address):
        return client.get(address).status_code

    def play(day):
        league.record("match", players=["Ana", "Bia"], winners=["Ana"], date=day)

    for days in range(60):
        play(datetime.date(2020, 12, 1) + datetime.timedelta(days))
    if backdated:
        text = 'amendment "Two"\namend article 4\n  let win_points = 2\n'
        league.propose_text(
            text, "Ana", date=NEW_YEAR + datetime.timedelta(1), applies_from=NEW_YEAR
        )
        league.close(1, date=NEW_YEAR + datetime.timedelta(1), yes=2)
    client, taken, take = served.member("Ana"), [], Fold.take
    addresses = ["/", "/tables/", "/players/ana.html", f"/why/{TODAY.year}-standings-ana.html"]
    assert set(map(look, addresses)) == {200}
    play(TODAY)
    monkeypatch.setattr(Fold, "take", lambda *given: taken.append(1) or take(*given))
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(look, addresses * 4)) == {200}
    assert 0 < len(taken) < 10
    assert f"Ana {4 if backdated else 6} 2 2" in text_of(client.get("/tables/"))


def test_a_crowd_that_waits_for_a_long_fold_keeps_nobody_else_waiting(served, monkeypatch):
    begun, ended, row, folding = threading.Event(), threading.Event(), Explanations.row, []

    def slow(*given):
        folding.append(1)
        begun.set()
        assert ended.wait(60)
        return row(*given)

    monkeypatch.setattr(Explanations, "row", slow)
    client, why = served.member("Ana"), f"/why/{TODAY.year}-standings-%s.html"
    with ThreadPoolExecutor(45) as pool:
        crowd = [pool.submit(client.get, why % name) for name in ("ana", "bia", "caio") * 15]
        try:
            assert begun.wait(60)
            for address in ("/api/tables/standings", "/", "/tables/", "/entries/2.html", "/log"):
                assert client.get(address, timeout=20).status_code == 200
            assert len(folding) == 1
        finally:
            ended.set()
    assert {each.result().status_code for each in crowd} == {200}


def test_a_club_with_sides_scorers_divisions_and_no_way_to_amend(tmp_path, serve):
    (tmp_path / "ours.rules").write_text(KICKABOUT)
    league = regimento.League.init(tmp_path / "ours.rules", tmp_path / "league.db")
    sides = {"blue": ["Ana", "Bia"], "white": ["Caio", "Duda"], "goals_blue": 2, "goals_white": 1}
    league.record("game", **sides, goals=[{"scorer": "Ana", "how_many": 2}], date=TODAY)
    client = serve().member("Caio")
    home = text_of(client.get("/"))
    assert "Ana, Bia 2 – 1 Caio, Duda See all" in home
    assert re.search(r"waiting for you. Lower \d+ 1 rank", home)
    for tried in (client.get("/amend"), client.post("/amend/prize", data={"value": "2"})):
        assert "do not say how they can be amended" in text_of(tried)
        assert 'value="propose"' not in tried.text and "leaves the club unable" not in tried.text


def test_a_large_club_on_a_phone(league, served, browser):
    names = [f"Zeca {letter}{other}" for letter in "abcde" for other in "aeiouxy"]
    league.record("match", players=names, winners=names[:1], date=TODAY)
    league.propose_text('amendment "Tea"\narticle 91\n  > Tea at five.\n', "Ana", date=TODAY)
    league.vote(1, "Bia", "yes", date=TODAY)
    page = served.phone(browser, "Ana")
    page.goto(f"{served.url}/ballots/1.html")
    assert page.get_by_role("button", name="In favour").bounding_box()["y"] < 740
    assert "Zeca" not in page.input_value("textarea")
    page.goto(f"{served.url}/record/match")
    page.get_by_role("group", name="Players").get_by_label("Zeca ey").check()
    winners = page.get_by_role("group", name="Winners").locator(".chip")
    assert winners.all_inner_texts()[:2] == ["Zeca ey", "Ana"]


def test_a_home_has_my_rank_my_dues_and_who_is_invited(war, serve):
    served = serve()
    home = text_of(served.member("Bia").get("/"))
    assert re.search(r"1 rank 1 wins.* What you owe Art. 2 § 3 6319 owes.* Whom to invite", home)
    assert "You owe nothing" in text_of(served.member("Ana").get("/"))


def test_the_rules_can_name_the_table_of_dues(own_fees, serve):
    client = serve().member("Bia")
    assert "What you owe" not in text_of(client.get("/"))
    text = 'amendment "Dues"\namend article 20\n  let dues_table = "slates"\n'
    own_fees.propose_text(text + '  let members_heading = "Regulars"\n', "Ana", date=TODAY)
    own_fees.close(1, date=TODAY, yes=2)
    assert re.search("Regulars.* What you owe .{1,30} 6319", text_of(client.get("/")))


def test_my_next_fixture_until_it_is_played(tmp_path, serve):
    league = regimento.League.init("leagues/football", tmp_path / "league.db")
    for days, home, away in ((-1, "Azul", "Rosa"), (7, "Rosa", "Azul"), (9, "Azul", "Verde")):
        league.record("match", home=home, away=away, date=TODAY + datetime.timedelta(days))
    client = serve().member("Azul")
    home = text_of(client.get("/"))
    assert "without a result: Azul × Rosa" in home and "next fixture: Rosa × Azul" in home
    assert "Azul × Verde" not in home
    yesterday = TODAY - datetime.timedelta(1)
    league.record("match", home="Azul", away="Rosa", home_goals=1, away_goals=0, date=yesterday)
    home = text_of(client.get("/"))
    assert "without a result" not in home and "next fixture: Rosa × Azul" in home


def test_my_board_in_a_tournament(tmp_path, serve):
    league = regimento.League.init("tournaments/knockout", tmp_path / "league.db")
    league.record("enter", player="Ana", partner="Caio")
    league.record("enter", player="Bia", partner="Duda")
    league.pair()
    home = text_of(serve().member("Caio").get("/"))
    assert "next fixture: Ana + Caio × Bia + Duda" in home and "Round 1, board 1" in home
    assert "no rank" not in home


@pytest.mark.parametrize(
    ("club", "table", "hands"), [("war", "dues", 4), ("own_fees", "slates", 1)]
)
def test_a_stranger_finds_no_dues_and_no_votes_anywhere(request, serve, club, table, hands):
    with_ballots(request.getfixturevalue(club), hands)
    served = serve(public=True)
    secrets = re.compile(r"[67]319|Lent|Patron|Biscuits|ballots/|in favour|passed on")
    member, stranger = served.member("Ana"), served.stranger()
    known = dict(Site(served.club.replay(SECRETARY)).pages())
    assert len(set(secrets.findall(" ".join(known.values())))) >= 6
    assert "6319" in member.get("/tables/").text  # which must not be kept for the next reader
    seen = crawl(stranger)
    assert any("is above" in text or "is level" in text for text in seen.values())
    for address in (f"/{each}" for each in known if f"/{each}" not in seen):
        response = stranger.get(address)
        assert response.status_code in (401, 404), address
        seen[address] = response.text
    for name in (*served.club.replay(SECRETARY).fold().rules.program.tables, "titles"):
        response = stranger.get(f"/api/tables/{name}")
        assert (response.status_code == 200) == (name != table)
        seen[name] = response.text
    for where, text in seen.items():
        in_the_rules = {"7319", "Patron"} if "regulation/" in where else set()
        assert set(secrets.findall(text)) <= in_the_rules, where


def test_a_closed_club_shows_a_stranger_nothing(served):
    stranger = served.stranger()
    for address in ("/", "/index.html", "/tables/", "/players/ana.html", "/entries/2.html"):
        response = stranger.get(address)
        assert response.status_code == 401 and "Ana" not in response.text


def test_a_home_on_a_phone(war, serve, browser):
    page = serve().phone(browser, "Bia", locale="pt-BR")
    assert page.get_by_text("O que você deve").bounding_box()["y"] < 740
    assert layout_faults(page) == []
    assert axe_findings(page) == []


def test_only_the_layout_takes_the_place_of_one_of_the_sites_templates():
    site, server = (
        {*PackageLoader(f"regimento.{package}").list_templates()} for package in ("site", "server")
    )
    assert site & server == {"league.html"}
