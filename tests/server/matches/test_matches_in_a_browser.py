import json

from browser import axe_findings, layout_faults
from hosted_matches import Hosted, eventually, seeded
from serving import serving

from regimento.app import members
from regimento.app.actors import SECRETARY
from regimento.plugins.dominoes._boards import Dominoes
from regimento.server.matches.live import Live

DRAW = "dominoes/draw"


def reaches(page, number):
    page.wait_for_selector(f'#match[data-number="{number}"]', state="attached")


def test_a_member_and_a_guest_play_with_buttons_and_typing(served, browser, monkeypatch):
    seeded(monkeypatch, 1)
    monkeypatch.setattr(Dominoes, "touch", lambda *_arguments: None)
    monkeypatch.setattr(Dominoes, "touch_files", ())
    ana, guest = served.phone(browser, "Ana"), served.phone(browser, None)
    ana.goto(f"{served.url}/play/new?rules={DRAW}")
    ana.fill("[name=name2]", "Vovó")
    assert layout_faults(ana) == []
    ana.get_by_text("Start the match").click()
    guest.goto(ana.input_value(".copy textarea"))
    guest.get_by_text("Take my seat").click()
    ana.wait_for_selector(".copy", state="detached")

    mover, waiter = (ana, guest) if ana.query_selector("[data-own-turn]") else (guest, ana)
    mover.fill("#text", "pass")
    mover.press("#text", "Enter")
    mover.click("#reply .refusal .cite")
    assert "Art. 7" in mover.inner_text("dialog[open]")
    mover.get_by_text("Close", exact=True).click()
    assert layout_faults(mover) == []
    waiter.fill("#text", "half typed")
    mover.click("#moves button")
    reaches(waiter, 1)
    assert waiter.input_value("#text") == "half typed" and waiter.title().startswith("● Your turn")

    mover.get_by_text("Take my move back").click()
    waiter.get_by_text("Allow it", exact=True).click()
    reaches(mover, 2)
    mover.reload()
    mover.click("#moves button")
    reaches(waiter, 3)
    assert axe_findings(waiter) == []


def test_a_page_outlasts_many_tabs_a_locked_phone_and_a_restart(league, tmp_path, browser):
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    context = browser.new_context()
    with serving(tmp_path / "league.db") as served:
        match, live = Hosted(served, DRAW, ["Ana", "Bia"]), served.hosting.part(Live)
        context.request.post(served.link("Ana"))
        tabs = [context.new_page() for _tab in range(7)]
        for tab in tabs:
            tab.goto(served.url + match.page, timeout=15_000)
        match.move()
        for tab in tabs:
            reaches(tab, 1)
        page = tabs.pop()
        for tab in tabs:
            tab.close()

        page.evaluate(hide, True)
        match.move()
        match.move()
        assert not live._waiting and page.get_attribute("#match", "data-number") == "1"
        page.evaluate(hide, False)
        reaches(page, 3)
    page.wait_for_selector("#offline")
    with serving(tmp_path / "league.db", port=int(served.url.rpartition(":")[2])) as served:
        match.clients = {name: served.script(name) for name in match.clients}
        match.move()
        reaches(page, 4)
        assert page.is_hidden("#offline")
        eventually(lambda: served.hosting.part(Live)._waiting)
        members.revoke(served.club, SECRETARY, "Ana")
        served.script("Caio", secretary=True).post(f"{match.page}/call-off")
        page.get_by_text("Members only").wait_for()
    context.close()


def test_a_plugins_own_board_needs_only_attributes(served, browser, monkeypatch, tmp_path):
    def touch(_board, _player, moves):
        target = json.dumps({"a": str(moves[0])} if moves else {})
        return f"<b id=a data-pick=a tabindex=0>A</b> <b id=b data-moves='{target}'>B</b>"

    script = tmp_path / "own.js"
    script.write_text('document.addEventListener("board:drawn", () => { window.drawn = true; });')
    monkeypatch.setattr(Dominoes, "touch", touch)
    monkeypatch.setattr(Dominoes, "touch_files", [script])
    match = Hosted(served, DRAW, ["Ana", "Bia"])
    page = served.phone(browser, match.on_turn)
    page.goto(served.url + match.page)
    assert page.evaluate("window.drawn")
    page.press("#a", "Enter")
    page.click("#b.reachable")
    reaches(page, 1)
    assert match.seen_by()["number"] == 1 and not page.query_selector(".picked")
