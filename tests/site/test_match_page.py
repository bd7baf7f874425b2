import json
import re
from pathlib import Path

import pytest

from regimento.core.match.game import PUBLIC


def pictures_in(page):
    film = json.loads(re.search(r'id="film">(.*?)</script>', Path(page).read_text("utf-8"))[1])
    frame = []
    for edits in film["frames"]:
        for start, length, *pieces in edits:
            frame[start : start + length] = pieces
        yield "".join(film["pieces"][piece] for piece in frame)


@pytest.mark.parametrize("rules", ["dominoes/gatono", "war/classic", "poetic/quick"])
def test_a_match_in_progress_shows_what_an_onlooker_sees(run, saved_match, crawl, rules):
    match = saved_match(rules, moves=4, seed=987654321)
    assert run("match publish match.json").status == 0
    seen = [table.board.picture(PUBLIC) for table in match.positions()]
    assert list(pictures_in("match.html")) == seen
    assert "987654321" not in Path("match.html").read_text("utf-8")
    assert list(crawl("match.html")) == ["match.html"]


def test_different_secrets_give_the_same_page(run, saved_match):
    pages, hands = [], []
    for seed in range(1, 7):  # among so many, two deals have the same player on turn
        hands.append(saved_match("dominoes/draw", moves=0, seed=seed).view()["hands"])
        assert run("match publish match.json").status == 0
        pages.append(Path("match.html").read_bytes())
    assert hands[0] != hands[1] and len(set(pages)) <= 3


def test_a_finished_match_shows_hands_awards_and_each_last_tile(run, saved_match, crawl):
    match = saved_match("dominoes/gatono")
    assert run("match publish match.json").status == 0
    page, pictures = crawl("match.html")["match.html"], list(pictures_in("match.html"))
    assert "Bia&#x27;s hand" in pictures[0]
    assert match.table.round > 1 and len(pictures) == len(match.history) + match.table.round
    first = match.awards[0]["move"]
    assert re.search(r"Tiles: .*(Ana|Bia|Caio) 0\b", pictures[first])
    assert all(f"{a['to']}: {a['reason']} Art. {a['article']}" in page.text for a in match.awards)


def test_a_long_war_stays_small(run, saved_match):
    match = saved_match("war/classic", moves=200)
    assert run("match publish match.json").status == 0
    whole = len(match.table.board.picture(PUBLIC)) * len(match.history)
    assert Path("match.html").stat().st_size < whole / 10


def test_a_game_without_a_picture_has_its_view_listed(run, saved_match, monkeypatch):
    match = saved_match("dominoes/draw", players=("<i>Ana", "Bia"), moves=2)
    monkeypatch.setattr(type(match.table.board), "picture", lambda _board, _viewer: None)
    assert run("match publish match.json").status == 0
    last = list(pictures_in("match.html"))[-1]
    assert "hand sizes" in last and "&lt;i&gt;Ana" in last
    assert not any(tile in last for tile in match.view()["hands"]["Bia"])


def test_names_stay_text(run, saved_match):
    saved_match("war/classic", players=("</script><img>", "Bia", "Caio"), moves=2)
    assert run("match publish match.json").status == 0
    assert "<img" not in Path("match.html").read_text("utf-8")


def test_no_other_file_is_overwritten(run, saved_match):
    saved_match("dominoes/draw", moves=2)
    before = Path("match.json").read_bytes()
    assert run("match publish match.json match.json").status == 1
    assert Path("match.json").read_bytes() == before


def test_a_move_made_face_down_is_not_told_before_the_end(run, saved_match, monkeypatch):
    match = saved_match("dominoes/draw", moves=1, seed=1)
    monkeypatch.setattr(type(match.table.board), "conceal", lambda *_move: "lays something")
    assert run("match publish match.json").status == 0
    html = Path("match.html").read_text("utf-8")
    assert "lays something" in html and "opens with" not in html.partition('id="rules"')[0]
