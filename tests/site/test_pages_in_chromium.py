from itertools import combinations, product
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
    assert "3 Ana plays 1:5 on the left" in phone.inner_text("#caption")
    phone.locator("#steps li").first.click()
    assert phone.locator("#picture rect").count() == laid[0]
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_wars_map_is_legible_and_tells_each_move(run, saved_match, phone):
    names = ("Maria Aparecida da Silva Santos", "Maria Aparecida da Silva Souza", "Caio")
    match = saved_match("war/classic", players=names, moves=1)
    assert run("match publish match.json").status == 0
    phone.goto(Path("match.html").resolve().as_uri())
    place = match.table.board.atlas.name(match.history[0].text.split()[1])
    assert f"places 3 armies on {place}" in phone.inner_text("#caption")
    assert all(
        name in phone.text_content(f"#picture svg > text >> nth={2 * n + 1}")
        for n, name in enumerate(names)
    )
    boxes = phone.evaluate(
        """[...document.querySelectorAll("#picture g:has(> title)")].map(land => [
            land.querySelector("title").textContent,
            [...land.querySelectorAll(".name, polygon")].map(each => each.getBoundingClientRect())
        ])"""
    )
    for (one, ours), (other, theirs) in combinations(boxes, 2):
        for a, b in product(ours, theirs):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert across < 0 or down < 1, (one, other)
    ring = phone.locator(".latest circle").bounding_box()
    x, y = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
    assert [
        title.partition(":")[0]
        for title, (token, *_name) in boxes
        if token["left"] < x < token["right"] and token["top"] < y < token["bottom"]
    ] == [place]


def test_the_newest_verse_of_a_long_poem_is_in_sight(run, saved_match, phone):
    saved_match("poetic/quick")
    assert run("match publish match.json").status == 0
    phone.goto(Path("match.html").resolve().as_uri())
    verses = phone.locator("#picture li")
    newest, frame = verses.last.bounding_box(), phone.locator("#picture").bounding_box()
    assert verses.count() > 12
    assert phone.locator("#rules").bounding_box()["y"] > frame["y"] + frame["height"]
    assert frame["y"] < newest["y"] < newest["y"] + newest["height"] < phone.viewport_size["height"]
