import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hosted_matches import Hosted, eventually, pass_time, seeded
from serving import serving, text_of

import regimento
from regimento.app.match.hosted import autoplay, records
from regimento.core.league.store.private import PrivateFileError
from regimento.server import limits
from regimento.server.matches.live import Live

DRAW = "dominoes/draw"


def limit(monkeypatch, **changes):
    monkeypatch.setattr(limits, "MATCHES", limits.MATCHES._replace(**changes))


def test_a_move_is_the_movers_alone_and_answers_one_position(served):
    match = Hosted(served, DRAW, ["Ana", "Bia"], people=["Ana", "Bia", "Caio"])
    mover = match.on_turn
    waiter, seen = match.other_than(mover), match.seen_by(mover)
    assert set(seen) == {"view", "moves", "number", "to_move", "over", "winners", "scores"}
    assert list(seen["view"]["hands"]) == [mover] and seen["number"] == 0
    assert match.seen_by(waiter)["moves"] == match.seen_by("Caio")["moves"] == []
    assert match.seen_by("Caio")["view"]["hands"] == {}

    text = seen["moves"][0]
    assert match.send(waiter, text).status_code == match.send("Caio", text).status_code == 403
    assert match.send(mover, text, 1).status_code == 409
    refused = match.send(mover, "pass")
    assert (refused.status_code, refused.json()["article"]) == (422, "7")
    assert match.send(mover, text).json() == match.seen_by(mover)
    assert match.seen_by()["number"] == 1
    assert served.stranger().get(match.api).status_code == 401
    for unknown in ("99", "0", "x", "9" * 30):
        assert match.clients["Ana"].get(f"/api/matches/{unknown}").status_code == 404


def test_a_guest_who_may_be_a_member_misspelt_draws_a_warning(served):
    ana = served.script("Ana")
    served.script("Bianca")

    def warnings(*others):
        body = {"players": ["Ana", *others], "rules": DRAW}
        return ana.post("/api/matches", json=body).json()["warnings"]

    warning = "Bianka is not a member, and joins as a guest. Did you mean Bianca?"
    assert warnings("Bianka") == [warning]
    assert warnings("Bianka", "bianca") == warnings("Bianka:greedy") == warnings("Zuleica") == []
    form = {"rules": DRAW, "name1": "Ana", "name2": "Bianka"}
    assert warning in text_of(served.member("Ana").post("/play/new", data=form))


def test_what_cannot_start_a_match(served, tmp_path):
    (tmp_path / "own.rules").write_text('ruleset "Own"\nextends "dominoes/draw"\n')
    ana, two = served.script("Ana"), ["Ana", "Bia"]
    for body, says in [
        ({"players": two}, "names no game"),
        ({"players": two, "rules": str(tmp_path / "own.rules")}, "no ruleset called"),
        ({"players": two, "rules": "dominoes/../dominoes/draw"}, "no ruleset called"),
        ({"players": two, "rules": "leagues/simple"}, "league's rules"),
        ({"players": two, "rules": DRAW, "seed": 1}, "seed"),
        ({"players": ["Ana"], "rules": DRAW}, "not 1"),
        ({"players": ["Ana", "ana"], "rules": DRAW}, "two players"),
        ({"players": ["Ana", "Bia:clever"], "rules": DRAW}, "no bot called"),
        ({"players": ["Ana", "Bia:search@9999"], "rules": DRAW}, "from 1 to 2000"),
        ({"players": two, "rules": DRAW, "teams": [["Ana", "Zé"]]}, "not at the table"),
    ]:
        answer = ana.post("/api/matches", json=body)
        assert answer.status_code == 422 and says in answer.json()["error"], body
    assert ana.get("/api/matches/1").status_code == 404


def test_a_repeated_key_starts_one_match_even_if_its_answer_was_lost(served):
    ana, body = served.script("Ana"), {"players": ["Ana", "Bia"], "rules": DRAW}

    def start(key):
        return ana.post("/api/matches", json=body, headers={"idempotency-key": key}).json()["match"]

    first = start("a")
    with closing(sqlite3.connect(served.club.private.path)) as file, file:
        file.execute("DELETE FROM answers")
    assert (start("a"), start("b")) == (first, first + 1)


def test_seeds_differ_and_are_too_large_to_search(served):
    seeds = set()
    for _match in range(2):
        with Hosted(served, DRAW, ["Ana", "Bia"]).held() as sitting:
            seeds.add(sitting.match.seed)
    assert len(seeds) == 2 and min(seeds) > 2**90


def test_two_moves_at_once_make_one(served):
    match = Hosted(served, DRAW, ["Ana", "Bia"])
    mover = match.on_turn
    text = match.seen_by(mover)["moves"][0]
    with ThreadPoolExecutor(6) as pool:
        statuses = pool.map(lambda _try: match.send(mover, text, 0).status_code, range(6))
    assert sorted(statuses) == [200, 409, 409, 409, 409, 409]
    assert match.seen_by()["number"] == 1


def test_a_move_that_was_not_stored_was_not_made(served, monkeypatch):
    match = Hosted(served, DRAW, ["Ana", "Bia"])
    mover = match.on_turn
    before = match.seen_by(mover)

    def full(*_arguments):
        raise PrivateFileError("league.db.private", "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(records, "append", full)
        assert match.send(mover, before["moves"][0]).status_code == 503
    assert match.seen_by(mover) == before and match.move()["number"] == 1


def test_a_hundred_matches_at_once_lose_no_move(league, tmp_path, monkeypatch):
    limit(monkeypatch, matches_in_memory=80)

    def start(_match):
        body = {"players": ["Ana", "Bia"], "rules": DRAW}
        return clients["Ana"].post("/api/matches", json=body).json()["match"]

    def play(match):
        address, made, name = f"/api/matches/{match}", [], "Ana"
        seen = clients[name].get(address).json()
        while len(made) < 3:
            if seen["to_move"] != name:
                name = seen["to_move"]
                seen = clients[name].get(address).json()
            body = {"text": seen["moves"][0], "number": len(made)}
            answer = clients[name].post(f"{address}/moves", json=body)
            assert answer.status_code == 200
            made.append((name, body["text"]))
            seen = answer.json()
        return made

    with serving(tmp_path / "league.db") as served, ThreadPoolExecutor(100) as pool:
        clients = {name: served.script(name) for name in ("Ana", "Bia")}
        matches = list(pool.map(start, range(100)))
        acknowledged = dict(zip(matches, pool.map(play, matches), strict=True))
        assert len(served.hosting.part(Live).hall._kept) == 80
    assert len(acknowledged) == 100
    with serving(tmp_path / "league.db") as served:
        for match, made in acknowledged.items():
            with served.hosting.part(Live).hall.held(match) as sitting:
                assert [(move.by, move.text) for move in sitting.match.history] == made


def test_bots_reply_by_themselves_and_after_a_restart(tmp_path, monkeypatch):
    seeded(monkeypatch, 1)
    with serving(tmp_path / "league.db") as served:
        match = Hosted(served, DRAW, ["Ana", "Bia:greedy"])
        assert match.move()["to_move"] == "Ana"
        served.hosting.part(Live).hall._on_change = None  # as if killed before the reply
        while (seen := match.move())["to_move"] == "Ana":
            pass
    with serving(tmp_path / "league.db") as served:
        ana = served.script("Ana")
        eventually(lambda: ana.get(match.api).json()["to_move"] == "Ana")
        assert ana.get(match.api).json()["number"] > seen["number"]


def test_a_search_a_hint_and_an_endless_match_are_left_to_a_worker(serve, monkeypatch):
    limit(monkeypatch, bot_moves=40)
    seeded(monkeypatch, 1)
    served, choose, here = serve(), autoplay.choose, []
    monkeypatch.setattr(autoplay, "choose", lambda *a, **k: here.append(a) or choose(*a, **k))
    endless = Hosted(served, "war/classic", ["A:random", "B:random", "C:random"], people=["Ana"])
    match = Hosted(served, DRAW, ["Ana", "Bia:search@20"])
    for _move in range(3):
        eventually(lambda: match.on_turn == "Ana")
        match.move()
    eventually(lambda: match.on_turn == "Ana")
    hint = match.press("Ana", "hint").json()["html"].partition('id="reply"')[2]
    assert any(f'value="{move}"' in hint for move in match.seen_by()["moves"])
    assert "<p>It " in hint or "<p>No other" in hint

    assert eventually(lambda: endless.seen_by()["over"]) and endless.seen_by()["winners"] == []
    assert "could not bring it to an end" in text_of(endless.clients["Ana"].get(endless.page))
    assert here == []


def test_the_server_keeps_the_clock_across_a_restart(tmp_path):
    with serving(tmp_path / "league.db") as served:
        pass_time(served, 0)
        match = Hosted(served, "war/club", ["Ana", "Bia", "Caio"])
        mover = match.on_turn
        pass_time(served, 100)
        placing = match.seen_by(mover)["moves"][0]
        assert match.send(mover, placing).status_code == 200
        pass_time(served, 30)
        for client in match.clients.values():
            assert "0:50 Art. 17 § 5" in text_of(client.get(match.page))
    with serving(tmp_path / "league.db", clock=served.club.clock) as served:
        match.clients = {name: served.script(name) for name in match.clients}
        pass_time(served, 51)
        assert placing not in match.seen_by(mover)["moves"]
        assert match.send(mover, placing).json()["article"] == "17 § 5"
        assert "Time is up" in text_of(match.clients[mover].get(match.page))


@pytest.mark.parametrize("referee", [None, "Duda"])
def test_questions_go_to_the_referee_or_else_to_whoever_started(served, monkeypatch, referee):
    seeded(monkeypatch, 1)
    people = ["Ana", "Bia", "Caio", "Duda"]
    match = Hosted(served, "poetic/domino", ["Bia", "Caio"], people=people, referee=referee)
    judge, other = ("Duda", "Ana") if referee else ("Ana", "Duda")
    match.move()
    assert match.send("Caio", "accept").json()["to_move"] == "referee"
    assert "A question for you" in text_of(match.clients[judge].get("/"))
    assert "A question for you" not in text_of(match.clients[other].get("/"))
    for name in (other, "Bia"):
        assert match.seen_by(name)["moves"] == [] and match.send(name, "allow").status_code == 403
    assert "allow" in match.seen_by(judge)["moves"]
    assert match.send(judge, "reject <b>not so</b>").status_code == 200
    assert "&lt;b&gt;not so" in match.clients["Bia"].get(match.page).text


def test_a_seat_follows_its_member_through_a_change_of_name(served, tmp_path):
    match = Hosted(served, DRAW, ["ana", "Bia"])
    regimento.League(tmp_path / "league.db").rename("Ana", "Ana Maria")
    assert list(served.script("Ana Maria").get(match.api).json()["view"]["hands"]) == ["Ana"]
