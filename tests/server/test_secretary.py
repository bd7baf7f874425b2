import datetime
import io
import re

import openpyxl
import pytest
from running import command
from serving import serving, text_of

import regimento
from regimento.app import address, members
from regimento.app.actors import SECRETARY
from regimento.app.league import backups
from regimento.server import limits
from regimento.support.clock import StoppedClock

SHEET = "Data;Mandante;Visitante;Coisa\n13/03/2025;Leão;Galo;2-1\n20/03/2025;Galo;Leão;0-0\n"
TITLE = 'Liga "{do} <b>Zé</b>" \\'


def starter(served):
    client = served.stranger()
    client.post(address.link(served.url, members.secretary_link(served.club, SECRETARY).secret))
    client.follow_redirects = True
    return client


def upload_in(response):
    return re.search(r'name="upload" value="(\w+)"', response.text)[1]


def test_a_league_is_set_up_from_a_sheet_whose_column_is_explained(serve):
    secretary = starter(served := serve())
    assert "Set up your league" in text_of(secretary.get("/"))
    form = {"title": TITLE, "kind": "leagues/football", "game": "dominoes/gatono"}
    sheet = {"file": ("C:\\fotos\\..\\jogos.csv", SHEET.replace("-", " e ").encode("cp1252"))}
    asked = secretary.post("/setup", data=form | {"save": "yes"}, files=sheet)
    assert "What is in the column Coisa?" in text_of(asked) and "fotos" not in asked.text

    form["column:Coisa"] = "home_goals-away_goals"
    wrong = secretary.post("/setup", data=form | {"upload": upload_in(asked), "save": "yes"})
    assert wrong.status_code == 422 and "jogos.csv:2:" in wrong.text and "&lt;b&gt;Zé" in wrong.text
    preview = secretary.post("/setup", data=form, files={"file": ("jogos.csv", SHEET)})
    assert "2 events to record" in text_of(preview) and "1 Leão 4" in text_of(preview)
    assert not served.club.exists()

    done = secretary.post("/setup", data=form | {"upload": upload_in(preview), "save": "yes"})
    assert "Recorded 2 events" in text_of(done) and TITLE in text_of(done)
    league = regimento.League(served.club.path)
    assert [row["points"] for row in league.table("standings")] == [4, 1]
    assert league.rules(game=True).title == regimento.load("dominoes/gatono").title
    secretary.post("/setup", data={"title": "Other", "kind": "leagues/simple"})
    assert league.rules().title == TITLE


def test_set_up_takes_no_file_as_a_kind(serve, tmp_path):
    (tmp_path / "own.rules").write_text('ruleset "Own"\nextends "leagues/simple"\n')
    secretary = starter(served := serve())
    for form in ({"kind": str(tmp_path / "own.rules")}, {"kind": "leagues/simple", "game": "x"}):
        assert secretary.post("/setup", data={"title": "Ours", **form}).status_code == 422
    assert not served.club.exists()
    secretary.post("/setup", data={"title": "Ours", "kind": "leagues/simple"})
    secretary.post("/me/name", data={"name": "Ana"})
    assert list(members.people(served.club, SECRETARY)) == [("Ana", True, 0, 1, 0)]


def test_an_import_is_previewed_and_a_slow_one_changes_nothing(served, league, monkeypatch):
    secretary, before = served.member("Ana", secretary=True), league.log()
    rows = "players\twinners\nAna, Eva\tEva\nAna, Ana\tAna\n"
    bad = secretary.post("/secretary/import", data={"pasted": rows})
    assert "pasted rows:3: someone is named twice (Art. 2 § 1)" in text_of(bad)
    form = {"upload": upload_in(bad), "skip": "on"}
    assert "New names: Eva" in text_of(secretary.post("/secretary/import", data=form))
    with monkeypatch.context() as patch:
        patch.setattr(limits, "UPLOAD_SECONDS", 0.05)
        many = "players\twinners\n" + "".join(f"A{n}, B{n}\tA{n}\n" for n in range(20_000))
        assert "too much time" in secretary.post("/secretary/import", data={"pasted": many}).text
    assert league.log() == before
    secretary.post("/secretary/import", data=form | {"save": "yes"})
    assert "Eva" in [row["player"] for row in league.table("standings")]


def test_invitations_are_made_once_and_revoked(served):
    secretary = served.member("Ana", secretary=True)
    first, second = (
        re.findall(
            r"http\S+/enter/[\w-]+", secretary.post("/secretary/members/invite-all?once=1").text
        )
        for _tap in range(2)
    )
    assert len(second) == 3 and served.stranger().get(first[0]).status_code == 404
    (bia := served.stranger()).post(second[0])
    assert "Bia 1 device" in text_of(secretary.get("/secretary/members"))
    secretary.post("/secretary/members/revoke", data={"name": "Bia"})
    assert bia.get("/me").status_code == 401


def test_names_are_changed_and_a_refusal_keeps_what_was_typed(served, league):
    secretary = served.member("Ana", secretary=True)
    refused = secretary.post(
        "/secretary/names", data={"how": "rename", "name": "Bia", "to": "caio"}
    )
    assert refused.status_code == 422 and 'value="caio"' in refused.text
    secretary.post("/secretary/names", data={"how": "merge", "name": "Ana", "to": "Caio"})
    assert league.table("standings")[0]["points"] == 6
    assert "Caio secretary" in text_of(secretary.get("/secretary/members"))


def test_downloads_hold_the_league_and_no_secret(served, league, tmp_path):
    secretary = served.member("Ana", secretary=True)
    data = secretary.get("/secretary/backups/league.db").content
    (tmp_path / "copy.db").write_bytes(data)
    assert regimento.League(tmp_path / "copy.db").log() == league.log()
    assert b"credentials" not in data
    day = re.search(r'href="([^"]+\?day=[^"]+)"', secretary.get("/secretary/backups").text)[1]
    assert secretary.get(day).content == data
    assert secretary.get("/secretary/backups/league.db?day=../league").status_code == 404
    book = io.BytesIO(secretary.get("/secretary/backups/events.xlsx").content)
    assert openpyxl.load_workbook(book).active.max_row == 3


def test_a_backup_is_kept_for_each_day_with_a_change(served, league, monkeypatch):
    club, start = served.club, served.club.clock.now()
    monkeypatch.setattr(backups, "MOST_KEPT", 3)
    for days, has_change in ((0, True), (1, True), (2, False), (3, True), (3, True), (4, True)):
        club.clock = StoppedClock(start + datetime.timedelta(days))
        if has_change:
            league.record("bye", player="Ana")
        backups.keep_daily(club, SECRETARY)
    kept = backups.listed(club, SECRETARY)
    assert [(each.day - start.date()).days for each in kept] == [4, 3, 1]
    assert [len(regimento.League(each.path).log()) for each in kept] == [8, 7, 5]


@pytest.mark.parametrize("damage", [None, b"", b"SQLite format 3\0" + b"x" * 5000])
def test_a_backup_is_restored_under_a_running_server(served, league, capsys, damage):
    script, revoked = served.script("Ana"), served.script("Bia")
    before, (backup,) = (
        script.get("/api/tables/standings").json(),
        backups.listed(served.club, SECRETARY),
    )
    league.record("bye", player="Duda")
    members.revoke(served.club, SECRETARY, "Bia")
    assert script.get("/api/tables/standings").json() != before
    if damage is not None:
        served.club.path.write_bytes(damage)
        assert script.get("/api/tables/standings").status_code == 503
    replaced = served.club.path.read_bytes()

    restore = ("league", "restore", "--league", served.club.path, "--json")
    assert command(capsys, *restore, served.club.private.path).status == 1
    assert served.club.path.read_bytes() == replaced
    done = command(capsys, *restore, backup.path).json
    assert script.get("/api/tables/standings").json() == before
    assert revoked.get("/api/tables/standings").status_code == 401
    with open(done["former"], "rb") as former:
        assert former.read() == replaced


def test_in_a_demo_a_visitor_is_anyone_and_nothing_is_left(tmp_path):
    with serving(tmp_path / "league.db", demo=True) as demo:
        visitor = demo.stranger()
        visitor.follow_redirects = True
        names = re.findall(r'name="name" value="([^"]+)"', visitor.get("/").text)
        for name in names[:2]:
            assert name in text_of(visitor.post("/demo", data={"name": name}))
            assert visitor.get("/secretary").is_success == (name == names[0])
        ballots = regimento.League(demo.club.path).ballots()
        assert [each["passed"] for each in ballots] == [True, False] and ballots[1]["yes"] == 2
    assert not demo.club.path.parent.exists() and not list(tmp_path.iterdir())
