from pathlib import Path

from browser import layout_faults

import regimento

_IN_SIGHT = (
    "each => { const y = each.getBoundingClientRect().top; return 0 <= y && y < innerHeight }"
)


def test_from_a_rank_to_its_explanation_and_on_to_the_article(demo, phone):
    first, second = regimento.League(demo.parent / "league.db").table("annual")[:2]
    phone.goto((demo / "index.html").as_uri())
    phone.locator("#annual tbody .rank a").nth(1).click()
    phone.wait_for_url("**/why/*#rank")
    explanation = phone.locator(":target")
    assert f"{first['player']} is above {second['player']}" in explanation.inner_text()
    explanation.get_by_role("link", name="Art. 18").first.click()
    phone.wait_for_url("**/regulation/index.html#art-18")
    assert phone.locator(":target h2").inner_text().startswith("Art. 18")
    assert phone.locator(":target h2").evaluate(_IN_SIGHT)


def test_the_keyboard_reaches_an_explanation(demo, phone):
    phone.goto((demo / "tables/2024.html").as_uri())
    for _press in range(40):
        phone.keyboard.press("Tab")
        if phone.locator(".rank a:focus-visible").count():
            break
    phone.keyboard.press("Enter")
    phone.wait_for_url("**/why/2024-*#rank", timeout=10_000)


def test_every_kind_of_page_fits_a_phone(demo, phone):
    folders = [each for each in demo.iterdir() if each.is_dir()]
    largest = [max(each.iterdir(), key=lambda path: path.stat().st_size) for each in folders]
    for path in (demo / "index.html", *demo.glob("*/index.html"), *largest):
        phone.goto(path.as_uri())
        assert layout_faults(phone) == [], path


def test_dark_on_a_dark_screen_and_white_on_paper(demo, phone):
    def brightness(**media):
        phone.emulate_media(**media)
        colour = phone.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0])

    phone.goto((demo / "index.html").as_uri())
    assert brightness(color_scheme="light") > 200
    assert brightness(color_scheme="dark") < 50
    assert brightness(media="print") == 255


def test_stepping_through_a_match(run, saved_match, phone):
    match = saved_match("dominoes/block", players=("Ana", "Bia"), moves=5)
    assert run("match publish match.json").status == 0
    phone.goto(Path("match.html").resolve().as_uri())
    laid = [len(table.board.plays) for table in match.positions()]
    assert phone.locator("#picture rect").count() == laid[5]
    phone.keyboard.press("ArrowLeft")
    phone.get_by_label("Previous move").click()
    assert phone.locator("#picture rect").count() == laid[3]
    assert match.history[2].said in phone.inner_text("#caption")
    phone.locator("#steps li").first.click()
    assert phone.locator("#picture rect").count() == laid[0]
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
