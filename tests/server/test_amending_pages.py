"""Amending and voting as members do it: by plain forms, and once in a browser."""

import html
import re
import sqlite3
from contextlib import closing

import pytest
from browser import axe_findings, layout_faults
from serving import action_in, text_of

import regimento
from regimento.app.actors import SECRETARY
from regimento.app.amendments import figures, study
from regimento.app.amendments.drafts import AmendmentText
from regimento.app.amendments.starters import starter
from regimento.app.league.club import Club
from regimento.consolidated import consolidate
from regimento.server.amending.touch import Tappable, touchable
from regimento.support.i18n import reading_in

CLUB = """ruleset "Our club"
extends "leagues/simple"

article 8 "Dues"
  > Dues are R$ 20 a month. We play {game}.
  let dues = 20
  let grace = 3 days
  table owed for p in members
    column amount = dues
    column days = grace
  let game = "dominoes/gatono"

article 9 "Ballots"
  > A ballot lasts {ballot_lasts}, and is secret.
  let ballot_lasts = 14 days
  let secret_ballot = yes
"""
TWO_POINTS = 'amendment "Two points"\namend article 4\n  let win_points = 2\n'


@pytest.fixture
def club(tmp_path):
    (tmp_path / "club.rules").write_text(CLUB)
    made = regimento.League.init(tmp_path / "club.rules", tmp_path / "league.db")
    made.record("match", players=["Ana", "Bia", "Caio", "Duda"], winners=["Ana"])
    return made


def tappable(response):
    return dict(re.findall(r'class="figure" href="([^"]*)"[^>]*>([^<]*)<', response.text))


def in_the_box(response):
    return html.unescape(re.search(r'name="text"[^>]*>\n(.*?)</textarea>', response.text, re.S)[1])


@pytest.mark.parametrize("name", ["leagues/war-club", "dominoes/gatono"])
def test_every_figure_can_be_tapped_and_the_prose_reads_the_same(name):
    rules = regimento.load(name)
    text = consolidate(rules)
    marked = touchable(rules, text, False)
    parts = [part for each in marked.text.articles for part in (each, *each.paragraphs)]
    assert [part.prose for part in parts] == [text.find(part.citation).prose for part in parts]
    in_prose = [p for part in parts for line in part.lines for p in line if isinstance(p, Tappable)]
    beside = [each for listed in marked.unshown.values() for each in listed]
    assert {f.in_words for f in figures.in_the_text(rules)} <= {each.label for each in in_prose}
    assert {f.in_words for f in figures.adjustable(rules)} == {x.label for x in in_prose + beside}


@pytest.mark.parametrize(("language", "whole"), [("pt", False), ("pt", True), ("en", True)])
def test_an_articles_present_text_is_an_amendment_that_changes_nothing(
    league, tmp_path, language, whole
):
    club = Club(tmp_path / "league.db")
    with reading_in(language):
        text = starter(club, SECRETARY, "4", whole)
        studied = study.study(club, SECRETARY, AmendmentText(text))
        prose = [consolidate(each).find("4").prose for each in studied.draft[2:4]]
    assert ("on result" in text) == whole
    assert not studied.impact.changed and prose[0] == prose[1]


def test_figures_as_people_type_them(club, serve):
    served = serve(public=True)
    bia = served.member("Bia")
    shown = bia.get("/regulation/index.html")
    assert tappable(shown)["/amend/dues"] == "20" and "/amend/grace" in shown.text
    assert not tappable(served.stranger().get("/regulation/index.html"))
    assert '<option value="August"' in bia.get("/amend/season_starts_in").text
    for name, typed, reads in [
        ("win_points", "2,5", "each player 2.5 points"),
        ("majority", "60%", "more than 60% of the votes"),
        ("dues", "R$ 25", "Dues are R$ 25 a month"),
        ("season_starts_in", "agosto", "the first of August"),
        ("ballot_lasts", "7 dias", "A ballot lasts 7 days"),
    ]:
        assert reads in text_of(bia.post(f"/amend/{name}", data={"value": typed}))
    refused = bia.post("/amend/win_points", data={"value": "<many>", "do": "propose"})
    assert refused.status_code == 422 and 'value="&lt;many&gt;"' in refused.text
    assert bia.get("/amend/nothing").status_code == 404
    as_text = bia.post("/amend/win_points", data={"value": "2", "do": "write"})
    assert "let win_points = 2" in in_the_box(as_text)
    assert not club.ballots()

    assert "/amend-game/target_score" in tappable(bia.get("/regulation/game.html"))
    typed = {"value": "10", "do": "try"}
    assert "Bots played" in text_of(bia.post("/amend-game/target_score", data=typed))
    bia.post("/amend-game/target_score", data=typed | {"do": "propose"}, follow_redirects=False)
    assert [(b["by"], b["game"]) for b in club.ballots()] == [("Bia", "dominoes/gatono")]


def test_writing_voting_and_closing_by_plain_forms(served, league):
    ana, bia, caio = served.member("Ana", True), served.member("Bia"), served.member("Caio")
    form = bia.get("/amend?article=4")
    text = in_the_box(form).replace("win_points = 3", "win_points = 2")
    assert "this season" in text_of(form).partition("Words that you can use")[2]

    def send(text, do, **more):
        typed = {"text": text.replace("\n", "\r\n"), "do": do, **more}
        return bia.post(action_in(form, "/amend?").partition("#")[0], data=typed)

    wrong = send(TWO_POINTS.replace("2", "draw_pionts"), "propose")
    assert wrong.status_code == 422 and "draw_pionts" in in_the_box(wrong)
    assert "Line 3, column 20" in text_of(wrong) and "draw_points?" in text_of(wrong)
    failing = send(TWO_POINTS + '  example "mine"\n    expect win_points == 3\n', "check")
    assert "fails mine" in text_of(failing)
    assert send(text, "propose", starts="soon").status_code == 422
    tried = text_of(send(text, "try"))
    assert "would no longer hold both partners take the points" in tried
    assert "Ana points 3 → 2" in tried and not league.ballots()

    opened = [send(text, "propose") for _tap in "12"][1]
    assert len(league.ballots()) == 1
    assert f"{served.hosting.url}/ballots/1.html</textarea>" in opened.text
    assert "Your vote is awaited" in text_of(caio.get("/"))
    for choice in ("no", "yes"):
        voted = caio.post("/ballots/1.html", data={"choice": choice})
    assert 'value="yes" aria-pressed="true"' in voted.text
    assert "yet to vote Ana , Bia , Duda" in text_of(voted) and "entered by" not in text_of(voted)
    assert "Your vote is awaited" not in text_of(caio.get("/"))

    for_duda = {"choice": "no", "voter": "Duda"}
    assert caio.post("/ballots/1.html", data=for_duda).status_code == 403
    assert caio.post("/withdraw/1").status_code == caio.get("/close/1").status_code == 403
    ana.post("/ballots/1.html", data=for_duda)
    assert "entered by Ana Duda" in text_of(caio.get("/ballots/1.html"))
    assert league.log()[-1]["entered_by"] == "Ana"

    assert "If it closes now rejected" in text_of(ana.get("/close/1"))
    assert "If it closes now passed" in text_of(ana.post("/close/1", data={"yes": "2"}))
    for hands in ("3", "-1", "many"):
        refused = ana.post("/close/1", data={"yes": hands, "do": "close"})
        assert refused.status_code == 422 and f'value="{hands}"' in refused.text
    closed = ana.post("/close/1", data={"yes": "2", "do": "close"})
    assert "Result: passed (3 for, 1 against" in text_of(closed)
    assert tappable(bia.get("/regulation/index.html"))["/amend/win_points"] == "2"
    assert not tappable(bia.get("/regulation/0.html"))

    bia.post("/amend/draw_points", data={"value": "0", "do": "propose"})
    bia.post("/withdraw/2")
    assert {bia.get(f"/ballots/{n}.html").status_code for n in ("3", "9" * 5000)} == {404}
    assert [each["status"] for each in league.ballots()] == ["passed", "withdrawn"]


def test_a_secret_election_shows_no_choice(club, serve):
    served = serve()
    ana = served.member("Ana", True)
    assert ana.post("/elect", data={"office": "Chair"}).status_code == 422
    opened = ana.post("/elect", data={"office": "Chair", "nominees": ["Bia", "Caio"]})
    assert "It takes votes until the end of" in text_of(opened)
    bia, script = served.member("Bia"), served.script("Caio")

    def after_voting(choice, key):
        by_form = bia.post(f"/ballots/1.html?once={key}", data={"choice": choice})
        answer = script.post(
            "/api/ballots/1/votes", json={"choice": choice}, headers={"idempotency-key": key}
        )
        pages = (by_form, ana.get("/ballots/1.html"), ana.get("/close/1"))
        with closing(sqlite3.connect(f"{served.club.path}.private")) as file:
            kept = file.execute("SELECT location, body FROM answers ORDER BY made").fetchall()
        return [re.sub(r"once=[\w-]*", "", each.text) for each in pages], answer.json(), kept[-2:]

    assert after_voting("abstain", "a")[1]["voted"] == ["Bia", "Caio"]
    assert after_voting("Caio", "b") == after_voting("Bia", "c")

    for voter in ("Ana", "Duda"):
        ana.post("/ballots/1.html", data={"voter": voter, "choice": "Caio"})
    assert "can be closed" in text_of(ana.get("/"))
    closed = ana.post("/close/1", data={"do": "close"})
    assert "Bia 2, Caio 2" in text_of(closed) and "entered by Ana Duda" in text_of(closed)
    assert bia.post("/run-off/1").status_code == 403
    assert "Run-off for Chair" in text_of(ana.post(action_in(closed, "/run-off/1")))


def test_a_figure_is_changed_by_touch_and_the_next_result_pays_it(served, league, browser):
    bia = served.phone(browser, "Bia")
    bia.goto(f"{served.url}/amend?article=4")
    bia.fill("[name=text]", TWO_POINTS.replace("2", "drw"))
    bia.click("text=Line 3, column 20")
    bia.click("text=Words that you can use")
    bia.fill("[type=search]", "loss points =")
    bia.click("[data-word]:visible")
    assert bia.input_value("[name=text]").endswith("let win_points = loss_points\n")
    bia.wait_for_selector("text=would no longer hold")
    assert layout_faults(bia) == []

    bia.goto(f"{served.url}/regulation/index.html")
    bia.click("#art-4 .figure >> text=3")
    bia.locator("dialog [name=value]").fill("2,5")
    bia.wait_for_selector("dialog ins >> text=2.5")
    assert bia.locator("#effect .pair mark").all_inner_texts()[:2] == ["3", "2.5"]
    findings = layout_faults(bia) + axe_findings(bia, ["light"])
    bia.click("text=Propose: Win points from 3 to 2.5")
    bia.click("button >> text=In favour")
    bia.wait_for_selector("[value=yes][aria-pressed=true]")
    assert findings + layout_faults(bia) + axe_findings(bia, ["dark"]) == []

    ana = served.phone(browser, "Ana", secretary=True)
    ana.click("text=Your vote is awaited")
    ana.click("text=Close the ballot…")
    ana.fill("[name=yes]", "2")
    ana.wait_for_selector(".badge >> text=passed")
    ana.click("button >> text=Close the ballot")
    ana.wait_for_selector("text=The ballot is closed.")
    league.record("match", players=["Duda", "Bia"], winners=["Duda"])
    assert {row["player"]: row["points"] for row in league.table("standings")}["Duda"] == 2.5
