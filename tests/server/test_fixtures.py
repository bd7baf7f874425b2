"""Fixtures in the server and on the site: one tap, the secretary's pairing, print and calendars."""

import datetime
import html
import json
import re

import pytest
from browser import axe_findings, layout_faults
from icalendar import Calendar
from running import command
from serving import action_in, text_of
from tournaments import Tournament, field_of

import regimento


def hidden_in(response, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', response.text)[1])


def tap(client, answer, home=None, **more):
    home = home or client.get("/")
    sent = {"seen": hidden_in(home, "seen"), "answer": answer, **more}
    return client.post(action_in(home, "/fixtures/report/"), data=sent)


def answers_offered(client):
    return re.findall('name="answer" value="([^"]*)"', client.get("/").text)


def test_a_member_reports_with_one_tap_and_the_opponent_confirms(tmp_path, serve, browser):
    swiss = Tournament.of(tmp_path, "swiss", 3)
    swiss.pair()
    served = serve()
    ana, bia = served.phone(browser, "Ana"), served.member("Bia")
    stale = bia.get("/")
    assert "Ana × Bia" in ana.inner_text(".game") and not layout_faults(ana)
    assert not axe_findings(ana)
    ana.click("text=I lost")
    assert "once it is confirmed" in ana.inner_text(".told") and swiss.points()["Bia"] == 0
    assert "waiting to be confirmed" in text_of(bia.get("/")) and not answers_offered(bia)
    bia.post("/reports/1/confirm")
    assert swiss.points() == {"Ana": 0, "Bia": 3, "Caio": 3}
    assert tap(bia, "0", stale).status_code == 409


def test_whoever_has_the_bye_is_one_tap_from_the_reason(tmp_path, serve):
    Tournament.of(tmp_path, "swiss", 3).pair()
    caio = serve().member("Caio")
    address = re.search('href="([^"#]*)#board-2">Why the bye', caio.get("/").text)[1]
    assert "Caio was number 1 in line for the bye" in text_of(caio.get(address))


def test_a_partner_cannot_confirm_a_draw(tmp_path, serve):
    swiss = Tournament.of(tmp_path, "swiss", [])
    swiss.record("enter", player="Ana", partner="Bia")
    swiss.record("enter", player="Caio", partner="Duda")
    swiss.pair()
    served = serve()
    tap(served.member("Ana"), "drawn")
    assert served.member("Bia").post("/reports/1/confirm").status_code == 403
    served.member("Duda").post("/reports/1/confirm")
    assert swiss.points() == {"Ana + Bia": 1, "Caio + Duda": 1}


@pytest.mark.parametrize(
    ("rules", "amendment", "offered"),
    [
        ("round-robin", "", ["0", "drawn", "1", "score"]),
        ("knockout", "", ["0", "1", "score"]),
        ("knockout", "amend article 13\n  > {legs} legs.\n  let legs = 2", ["score"]),
        ("groups", "", ["score"]),
        ("tables", "", ["0", "1", "2", "3", "drawn", "score"]),
    ],
)
def test_the_rules_say_which_answers_are_offered(tmp_path, serve, rules, amendment, offered):
    Tournament.of(tmp_path, rules, 4, amendment).pair()
    assert answers_offered(serve().member("Ana")) == offered


def test_a_team_sends_the_score_of_its_fixture(tmp_path, serve):
    league = regimento.League.init("leagues/football", tmp_path / "league.db")
    league.record("match", home="Azul", away="Branco", date=datetime.date.today())
    served = serve()
    azul, branco = served.member("Azul"), served.member("Branco")
    before = branco.get("/")
    refused = tap(azul, "score", points=["-1", "2"])
    assert (
        refused.status_code == 422 and "Art. 2" in text_of(refused) and 'value="-1"' in refused.text
    )
    tap(azul, "score", points=["1", "2"])
    tap(branco, "score", before, points=["1", "2"])
    assert [(row["team"], row["points"]) for row in league.table()] == [("Branco", 3), ("Azul", 0)]
    assert not answers_offered(azul)
    download = azul.get("/fixtures/azul.ics")
    assert download.headers["content-type"].startswith("text/calendar")
    assert "1–2" in Calendar.from_ical(download.content).walk("VEVENT")[0]["description"]


def test_the_secretary_enters_previews_pairs_changes_and_undoes(tmp_path, serve):
    swiss = Tournament.of(tmp_path, "swiss", [])
    served, desk = serve(), "/secretary/pairing"
    zeca, ana = served.member("Zeca", secretary=True), served.member("Ana")

    def boards():
        return [(row["first"], row["second"]) for row in swiss.table("pairings")]

    twice = zeca.post(f"{desk}/enter", data={"names": "Ana\nBia\nAna"})
    assert twice.status_code == 422 and "Art. 8" in text_of(twice) and not swiss.points()
    zeca.post(f"{desk}/enter", data={"names": "Ana\r\nBia\n\nCaio"})
    early = hidden_in(zeca.post(f"{desk}/next"), "seen")
    zeca.post(f"{desk}/enter", data={"names": "Duda + Edu"})
    assert zeca.post(f"{desk}/next", data={"seen": early}).status_code == 409
    preview = zeca.post(f"{desk}/next")
    assert "Ana × Caio" in text_of(preview) and not boards()
    sent = {name: hidden_in(preview, name) for name in ("seen", "day", "all_rounds")}
    assert ana.post(f"{desk}/next", data=sent).status_code == 403
    zeca.post(action_in(preview, f"{desk}/next"), data=sent)
    assert boards() == [("Ana", "Caio"), ("Bia", "Duda + Edu")]
    stale = ana.get("/")
    zeca.post(f"{desk}/change", data={"number": 1, "one": "Caio", "other": "Duda + Edu"})
    assert boards() == [("Ana", "Duda + Edu"), ("Bia", "Caio")]
    assert tap(ana, "0", stale).status_code == 409
    changed = zeca.post(f"{desk}/change", data={"number": 1, "board": 1, "seats": ["Bia", "Ana"]})
    assert boards()[0] == ("Bia", "Ana")
    assert zeca.post(f"{desk}/undo", data={"entry": 1}).status_code == 409
    zeca.post(f"{desk}/undo", data={"entry": hidden_in(changed, "entry")})
    assert not boards()


def test_a_stranger_sees_the_boards_only_if_they_are_public_and_never_why(tmp_path, serve):
    closed = 'article 20 "Privacy"\n  > Pairings are private.\n  let members_only = ["pairings"]'
    for name, amendment, status in (("open", "", 200), ("closed", closed, 404)):
        Tournament.of(tmp_path / name, "swiss", 2, amendment).pair()
        stranger = serve(tmp_path / name / "league.db", public=True).stranger()
        for address in ("", "round-1.html", "index.ics", "ana.ics"):
            assert stranger.get(f"/fixtures/{address}").status_code == status
        assert stranger.get("/fixtures/why-1.html").status_code == 404
        assert "why-1" not in stranger.get("/fixtures/").text


def test_a_league_without_fixtures_has_no_such_section(served):
    ana = served.member("Ana", secretary=True)
    assert "/fixtures" not in ana.get("/").text and "pairing" not in ana.get("/secretary").text
    for address in ("/fixtures/", "/fixtures/index.ics", "/secretary/pairing"):
        assert ana.get(address).status_code == 404


@pytest.fixture
def published(tmp_path, capsys, browser):
    """Publishes this test's league, and opens one of its pages on a phone."""
    context = browser.new_context(viewport={"width": 360, "height": 740})

    def publish(address):
        where = ("--league", tmp_path / "league.db")
        assert command(capsys, "league", "publish", tmp_path / "site", *where).status == 0
        page = context.new_page()
        page.goto((tmp_path / "site" / address).as_uri())
        return page

    yield publish
    context.close()


def test_a_published_bracket_fits_a_phone_and_its_calendars_are_kept_up(tmp_path, published):
    cup = Tournament.of(tmp_path, "knockout", ["<i>Zé</i>", *field_of(10)])
    cup.play(cup.pair(), cup.better_seed)
    page = published("fixtures/index.html")
    assert page.locator(".tie").count() == 15 and "<i>Zé</i>" in page.inner_text(".tie")
    assert not page.locator("script, style").count()
    assert not layout_faults(page) and not axe_findings(page)
    cup.pair()
    published("index.html")
    calendar = Calendar.from_ical((tmp_path / "site/fixtures/ana.ics").read_bytes())
    assert [str(each["summary"]) for each in calendar.walk("VEVENT")] == ["Ana × Fabi"]


def test_a_wide_cross_table_slides_under_its_names(tmp_path, serve, browser):
    league, teams = regimento.League.init("leagues/football", tmp_path / "league.db"), field_of(20)
    games = [{"event": "match", "home": teams[n - 1], "away": teams[n]} for n in range(20)]
    lines = (json.dumps(game | {"date": "2024-05-04"}) for game in games)
    (tmp_path / "games.jsonl").write_text("\n".join(lines), "utf-8")
    league.import_file(tmp_path / "games.jsonl")
    served = serve(public=True)
    page = served.phone(browser, None)
    page.goto(f"{served.url}/fixtures/")
    assert not layout_faults(page) and not axe_findings(page)
    page.locator(".cross tbody tr:first-child td:last-child").scroll_into_view_if_needed()
    assert page.evaluate("document.querySelector('.pan').scrollLeft") > 0
    assert 0 < page.locator(".cross tbody th").first.bounding_box()["x"] < 20


@pytest.mark.parametrize(("rules", "count"), [("swiss", 121), ("tables", 44)])
def test_a_round_prints_on_one_page(tmp_path, serve, browser, rules, count):
    Tournament.of(tmp_path, rules, [f"Maria Aparecida {n}" for n in range(count)]).pair()
    served = serve(public=True)
    page = served.phone(browser, None)
    page.goto(f"{served.url}/fixtures/round-1.html")
    for paper in ("A4", "Letter"):
        assert re.search(rb"/Count (\d+)", page.pdf(format=paper))[1] == b"1"
