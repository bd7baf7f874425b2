"""From an empty folder to an amended rule, on the members' own phones."""

import datetime
import re

import pytest
from browser import axe_findings, layout_faults
from manual import page
from serving import text_of

import regimento
from regimento.app import address, demo, members
from regimento.app.actors import SECRETARY
from regimento.app.league.club import Club
from regimento.server import limits
from regimento.support.clock import StoppedClock


@pytest.mark.usefixtures("cold_workers")
def test_a_club_is_set_up_reports_amends_and_is_paid_the_new_figure(serve, browser, tmp_path):
    served, today = serve(), f"{datetime.date.today():%d/%m/%Y}"
    sheet = f"data;jogadores;vencedores\n{today};Ana, Bia;Ana\n{today};Caio, Bia;Caio\n"
    (tmp_path / "antiga.csv").write_bytes(sheet.encode("cp1252"))
    secretary = served.phone(browser, None)
    secretary.goto(address.link(served.url, members.secretary_link(served.club, SECRETARY).secret))
    secretary.click("button:text('Sign in')")
    secretary.fill("[name=title]", "Dominó da praça")
    secretary.set_input_files("[name=file]", tmp_path / "antiga.csv")
    secretary.click("text=Continue")
    secretary.click("text=How to read it")
    secretary.select_option("[name=dates]", "day-first")
    secretary.click("button:text('Preview')")
    findings = layout_faults(secretary) + axe_findings(secretary)
    secretary.click("text=Create the league")
    secretary.click("text=Invite all who are not in")
    secretary.wait_for_selector(".qr")
    findings += layout_faults(secretary) + axe_findings(secretary)
    ana, bia = phones = [served.phone(browser, None) for _ in range(2)]
    for phone, message in zip(phones, secretary.locator("textarea").all(), strict=False):
        phone.goto(re.search(r"http\S+", message.input_value())[0])
        phone.press("main button", "Enter")
        phone.wait_for_selector("text=+ Match")

    def bia_beats(loser, confirming):
        bia.goto(served.url)
        bia.click("text=+ Match")
        for group, name in (("Players", "Bia"), ("Players", loser), ("Winners", "Bia")):
            bia.get_by_role("group", name=group).get_by_label(name).check()
        bia.click("button:text('Preview')")
        before = league.table()
        bia.dblclick("button[name=save]")
        bia.wait_for_url("**/reports/*")
        assert league.table() == before
        confirming.goto(served.url)
        confirming.click("text=Confirm what Bia reported")
        confirming.click("button:text('Confirm')")
        confirming.wait_for_selector("text=Entered by Bia, confirmed by")
        return {row["player"]: row["points"] for row in league.table()}

    league = regimento.League(served.club.path)
    assert bia_beats("Ana", ana) == {"Ana": 3, "Bia": 3, "Caio": 3}

    ana.click("nav >> text=Regulation")
    ana.click("#art-4 .figure >> text=3")
    ana.fill("dialog [name=value]", "5")
    ana.click("text=Propose: Win points from 3 to 5")
    ana.wait_for_url("**/ballots/1.html")
    bia.goto(served.url)
    bia.click("text=Your vote is awaited")
    for phone in phones:
        phone.click("button >> text=In favour")
        phone.wait_for_selector("[value=yes][aria-pressed=true]")
    secretary.goto(ana.url)
    secretary.click("text=Close the ballot…")
    secretary.click("button >> text=Close the ballot")
    secretary.wait_for_selector("text=The ballot is closed.")

    assert bia_beats("Caio", secretary)["Bia"] == 3 + 5
    assert findings == []


@pytest.mark.parametrize(("guide", "language"), [("secretary.md", "en"), ("secretary.pt.md", "pt")])
def test_the_guide_names_what_is_on_the_pages(league, serve, tmp_path, guide, language):
    league.propose_text('amendment "Two"\n\namend article 4\n  let win_points = 2\n', "Ana")
    served, empty = serve(), serve(tmp_path / "none.db")
    secretary, query = served.member("Ana", secretary=True), {"lang": language}
    pages = [
        secretary.get(path, params=query)
        for path in ("/secretary", "/secretary/members", "/ballots/1.html")
    ]
    pages.append(secretary.get(served.link("Bia"), params=query))
    pages.append(empty.member("Ana", secretary=True).get("/setup", params=query))
    shown = " ".join(map(text_of, pages))
    assert [name for name in re.findall(r"\*\*(.+?)\*\*", page(guide)) if name not in shown] == []


def test_the_demo_is_lively_on_the_first_day_of_a_year(tmp_path):
    club = Club(tmp_path / "league.db", StoppedClock(datetime.datetime(2030, 1, 1).astimezone()))
    demo.found_lively(club, limits.MATCHES)
    league = regimento.League(club.path, clock=club.clock)
    assert len(league.table()) > 5 and len(league.ballots()) == 2
