"""Results over HTTP: the JSON routes, the forms, the log, and a walk on members' phones."""

import html
import re
from pathlib import Path

import pytest
from browser import axe_findings, layout_faults
from serving import action_in, text_of

import regimento

SINGLES = {"event": "match", "players": ["Bia", "Caio"], "winners": ["Bia"]}
REGATTA = {
    "f.date": "2025-03-01",
    "f.order.0": "Ana",
    "f.order.1": " ",
    "f.order.1.new": "Silva, Bia",
    "f.order.2": "Caio",
    "f.order.2.tied": "yes",
    "f.order.3": "",
    "f.course": "North bay",
    "f.wind": "gale",
    "f.lasted": "45:30",
    "f.was_official": "no",
    "f.laps.0.sailor": "Ana",
    "f.laps.0.time": "1:05.5",
    "f.laps.0.fouled": "yes",
    "f.laps.1.sailor": "",
    "f.judges.chair": "Eva",
    "f.judges.clerks.0": "Gil",
    "f.fee": "1,5",
    "f.buoys.0": "0",
    "f.crews.0.0": "Ana",
    "f.crews.0.1": "Duda",
    "f.note": "<b>wet</b>",
}


def saved(client, address, form):
    """Previews a form, and saves it."""
    shown = client.post(address, data=form)
    assert shown.status_code == 200, text_of(shown)
    seen = re.search(r'name="save" value="(\w+)"', shown.text)[1]
    return client.post(action_in(shown, address), data=form | {"save": seen})


def test_the_json_routes(served, league):
    bia, caio, ana = (served.script(name) for name in ("Bia", "Caio", "Ana"))
    assert served.stranger().post("/api/events", json=SINGLES).status_code == 401
    assert ana.post("/api/events", json=SINGLES).status_code == 403
    refused = bia.post("/api/events", json=SINGLES | {"winners": ["Ana"]})
    assert (refused.status_code, refused.json()["article"]) == (422, "2 § 2")
    sent = bia.post("/api/events", json=SINGLES)
    assert (sent.status_code, sent.json()) == (202, {"report": 1, "warnings": []})
    answers = [each.post("/api/reports/1/confirm") for each in (bia, ana, caio, caio)]
    assert [each.status_code for each in answers] == [403, 403, 201, 409]
    line = league.log()[answers[2].json()["entry"] - 1]
    assert (line["entered_by"], line["confirmed_by"]) == ("Bia", "Caio")
    for number in (0, 2, 10**30, "x"):
        assert caio.post(f"/api/reports/{number}/confirm").status_code == 404
    recorded = served.script("Duda", secretary=True).post("/api/events", json=SINGLES)
    assert (recorded.status_code, recorded.json()["entry"]) == (201, 5)
    assert bia.post("/api/events", json={"evento": "folga", "jogador": "Bia"}).status_code == 202


def test_a_members_future_date_draws_a_warning_and_a_far_one_is_refused(served):
    bia, year = served.script("Bia"), served.club.today().year
    for far in (year + 101, year - 101, 9999):
        refused = bia.post("/api/events", json=SINGLES | {"date": f"{far}-03-01"})
        assert refused.status_code == 422 and "100 years" in refused.json()["error"]
    sent = bia.post("/api/events", json=SINGLES | {"date": f"{year + 100}-03-01"})
    for answer in (sent, served.script("Caio").post("/api/reports/1/confirm")):
        assert "in the future" in answer.json()["warnings"][0]


def test_bad_events_are_bad_input(served, league):
    bia, rest = served.script("Bia"), '"players": ["Bia", "Caio"], "winners": ["Bia"]'
    for body in (
        *("", "[]", "{}", "null", '{"event": 3}', '{"event": [null]}', '{"event": "@vote"}'),
        f'{{"event": "match", "event": "bye", {rest}}}',
        f'{{"event": "match", "@signed": {{"entered_by": "Ana"}}, {rest}}}',
        f'{{"event": "match", "date": "0000-01-01", {rest}}}',
        '{"event": "match", "players": ["Bia", "\\ud800"], "winners": ["Bia"]}',
        '{"event": "match", "scores": {"Bia": 1e999999, "Caio": NaN}}',
        '{"event": "match", "\\ud800": 1}',
    ):
        answer = bia.post("/api/events", content=body, headers={"content-type": "application/json"})
        assert (answer.status_code, {*answer.json()}) == (422, {"error", "article"}), body
    assert len(league.log()) == 3


def test_a_form_takes_every_kind_of_field_and_corrects_only_what_changed(tmp_path, serve):
    rules = Path(__file__).with_name("every_field.rules")
    league = regimento.League.init(rules, tmp_path / "league.db")
    secretary = serve().member("Eva", secretary=True)
    failed = secretary.post("/record/regatta", data=REGATTA | {"f.lasted": "long"})
    assert failed.status_code == 422
    for typed in ('value="long"', 'value="Silva, Bia" selected', "&lt;b&gt;wet"):
        assert typed in failed.text
    longer = secretary.post("/record/regatta", data=REGATTA | {"more": "f.laps"})
    assert 'name="f.laps.2.time"' in longer.text and 'name="save"' not in longer.text
    stale = secretary.post("/record/regatta", data=REGATTA | {"save": "another draft's"})
    assert "Nothing is saved yet" in text_of(stale) and len(league.log()) == 1

    assert "Entered by Eva" in text_of(saved(secretary, "/record/regatta", REGATTA))
    body = league.log()[1]["body"]
    assert body == {
        "event": "regatta",
        "date": "2025-03-01",
        "order": [["Ana"], ["Silva, Bia", "Caio"]],
        "course": "North bay",
        "wind": "gale",
        "lasted": 2730,
        "was_official": False,
        "laps": [{"sailor": "Ana", "time": "65.5", "fouled": True}],
        "judges": {"chair": "Eva", "clerks": ["Gil"]},
        "fee": "1.5",
        "buoys": [0],
        "crews": [["Ana", "Duda"]],
        "note": "<b>wet</b>",
        "insured": False,
    }
    assert 'value="45:30"' in secretary.get("/log/2/correct").text
    mended = REGATTA | {"f.wind": "calm", "f.note": ""}
    assert secretary.post("/log/2/correct", data=mended).status_code == 422
    assert "misheard" in text_of(
        saved(secretary, "/log/2/correct", mended | {"reason": "misheard"})
    )
    del body["note"]
    assert league.log()[2]["body"]["event"] == body | {"wind": "calm"}


@pytest.mark.parametrize(("answer", "name"), [("Caio", "Caio"), ("Caiu", "Caiu")])
def test_a_near_miss_is_asked_about(served, league, answer, name):
    ana = served.member("Ana", secretary=True)
    form = {"f.players": "Bia", "f.players.new": "Caiu", "f.winners": "Bia"}
    asked = ana.post("/record/match", data=form)
    assert "Caiu is new here. Did you mean… Caio" in text_of(asked) and "save" not in asked.text
    saved(ana, "/record/match", form | {"member:Caiu": answer})
    assert league.log()[-1]["body"]["players"] == ["Bia", name]


def test_a_fixture_links_to_its_form(tmp_path, serve):
    league = regimento.League.init("leagues/football", tmp_path / "league.db")
    league.record("match", home="São Bento & Cia", away="Azul")
    azul = serve().member("Azul")
    address = re.search(r'href="(/record/match\?[^"]*)"', azul.get("/entries/2.html").text)[1]
    form = azul.get(html.unescape(address) + "&home_goals=x&lang=pt")
    assert re.findall(r'value="([^"]*)" selected', form.text) == ["São Bento &amp; Cia", "Azul"]
    assert "Gols mandante" in text_of(form) and "Mais detalhes" not in text_of(form)
    assert azul.get("/record/nothing").status_code == 404


def test_the_log_is_paged_and_searched_and_an_entry_undone(served, league, monkeypatch):
    monkeypatch.setattr("regimento.server.results.mending._LINES", 2)
    bia, secretary = served.member("Bia"), served.member("Eva", secretary=True)

    def numbers(query):
        return re.findall(r'id="entry-(\d+)"', bia.get(f"/log?{query}").text)

    assert [numbers(f"page={page}") for page in (1, 2, 3)] == [["3", "2"], ["1"], []]
    assert "did you mean" in text_of(bia.get("/log?name=Caiu"))
    for address in ("/log/2/undo", "/log/2/correct"):
        assert [bia.request(verb, address).status_code for verb in ("GET", "POST")] == [403, 403]
    assert "Ana drops out" in text_of(secretary.get("/log/2/undo"))
    assert secretary.get("/log/1/undo").status_code == 422
    assert secretary.post("/log/2/undo").status_code == 422
    assert "(a friendly)" in text_of(secretary.post("/log/2/undo", data={"reason": "a friendly"}))
    assert "Undone by #4" in text_of(bia.get("/log?page=2"))
    assert (numbers("name=caio"), numbers("name=Eva")) == (["3"], ["4"])
    assert [row["player"] for row in league.table()] == ["Caio", "Duda"]


def test_a_result_is_reported_disputed_and_confirmed_on_phones(served, league, browser):
    def report(phone, winner):
        phone.goto(served.url)
        phone.click("text=+ Match")
        for group, name in (("Players", "Bia"), ("Players", "Duda"), ("Winners", winner)):
            phone.get_by_role("group", name=group).get_by_label(name).check()
        phone.click("button:text('Preview')")
        assert f"{winner}\nrank 3 → 1" in phone.inner_text(".moves")
        assert "Art. 4" in phone.inner_text("#preview") and not layout_faults(phone)
        phone.click("button[name=save]")

    bia = served.phone(browser, "Bia")
    duda = served.phone(browser, "Duda")
    report(duda, "Duda")
    report(bia, "Bia")
    assert "Another report says otherwise" in bia.inner_text("main")
    bia.click("text=reports disagree >> nth=0")
    bia.click("text=That is not right")
    bia.fill("[name=remark]", "I won")
    bia.click("text=Dispute it")

    duda.goto(served.url)
    duda.click("text=Bia disputes a report")
    assert "I won" in duda.inner_text("main")
    duda.click("text=It should not count")
    duda.click("text=Withdraw it")
    duda.goto(served.url)
    duda.click("text=Confirm what Bia reported")
    duda.click("button:text('Confirm')")
    assert "Entered by Bia, confirmed by Duda" in duda.inner_text("main")
    assert {row["player"]: row["points"] for row in league.table()}["Bia"] == 3
    bia.goto(f"{served.url}/record/match?scores=Bia:3,Ana:1")
    assert not layout_faults(bia) and not axe_findings(bia, ["dark"])
