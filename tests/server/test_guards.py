"""What holds for every route."""

import asyncio
import logging
import multiprocessing
import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from running import command
from serving import endless, text_of

import regimento
from regimento.app import members
from regimento.app.actors import SECRETARY
from regimento.app.league import reading
from regimento.app.league.club import Club
from regimento.server import limits
from regimento.server.routes import ROUTERS

ROUTES = sorted(
    (method, route.path_format)
    for router in ROUTERS
    for route in router.routes
    for method in route.methods
)
STANDINGS = "/api/tables/standings"
MATCH = {"event": "match", "players": ["Ana", "Caio"], "winners": ["Ana"]}
SECRETARYS = re.compile(r"/secretary|/setup|/me/name|.*/close$")


def filled(path):
    return re.sub(r"{(\w+)[^}]*}", lambda name: "standings" if name[1] == "name" else "1", path)


def everything_in(club):
    return club.path.read_bytes(), club.private.path.read_bytes()


@pytest.mark.parametrize("public", [False, True])
def test_every_route_checks_who_is_asking(league, serve, public):
    served = serve(public=public)
    secretary = served.script("Duda", secretary=True)
    text = 'amendment "Two"\n\namend article 4\n  let win_points = 2\n'
    for client, path, body in (
        (served.script("Ana"), "events", MATCH),
        (secretary, "ballots", {"text": text}),
        (secretary, "matches", {"players": ["Duda", "Caio"], "rules": "dominoes/gatono"}),
    ):
        assert client.post(f"/api/{path}", json=body).is_success
    outsiders = [served.stranger(), served.member("Caio"), served.script("Caio")]
    members.revoke(served.club, SECRETARY, "Caio")
    member, before = served.script("Bia"), everything_in(served.club)
    for method, path in ROUTES:
        for client in outsiders:
            answer = client.request(method, filled(path), follow_redirects=False)
            is_open = public and method == "GET" and "authorization" not in client.headers
            if is_open and answer.status_code < 400:
                assert not re.search("ballot|amend|report|record|log|secretary|api/match", path)
            else:
                assert answer.status_code in (401, 403, 404), (method, path)
                assert "Ana" not in answer.text and (public or "simple" not in answer.text)
        if SECRETARYS.match(path):
            assert member.request(method, filled(path)).status_code == 403, (method, path)
    assert everything_in(served.club) == before
    for method, path in ROUTES:
        if path != "/me/sign-out":
            answer = member.request(method, filled(path))
            assert answer.status_code != 401 and answer.status_code < 500, (method, path)
            assert "script-src 'self';" in answer.headers["content-security-policy"]
            assert not re.search(
                r"<script(?![^>]* (src=|type=.application/json))|<style|\son\w+=\"", answer.text
            )


def test_every_route_takes_a_visit():
    def takes_one(dependant):
        found = (each.call.__module__.endswith(".visits") for each in dependant.dependencies)
        return any(found) or any(map(takes_one, dependant.dependencies))

    routes = [route for router in ROUTERS for route in router.routes]
    assert routes and [route.path for route in routes if not takes_one(route.dependant)] == []


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://elsewhere.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
        {"host": "elsewhere.example", "origin": "http://elsewhere.example"},
        {"host": "127.0.0.1.elsewhere.example"},
    ],
)
def test_another_site_or_host_is_refused(served, headers):
    secretary = served.member("Ana", secretary=True)
    link, before = served.link("Bia"), everything_in(served.club)
    for path in ("/api/events", "/me/devices", link):
        assert secretary.post(path, json=MATCH, headers=headers).status_code in (400, 403)
    assert secretary.get(STANDINGS, headers=headers).is_success != ("host" in headers)
    assert everything_in(served.club) == before
    assert secretary.post("/api/events", json=MATCH, headers={"origin": served.url}).is_success


def test_errors_have_one_shape_in_the_readers_language(served, league):
    script = served.script("Ana", secretary=True)
    assert script.get(STANDINGS).json() == league.table("standings")
    for status, answer in (
        (401, served.stranger().get(STANDINGS)),
        (404, script.get("/api/tables/nothing")),
        (404, script.get("/api/nothing")),
        (404, script.post("/api/ballots/x/close")),
        (405, script.delete(STANDINGS)),
        (413, script.post("/api/events", content=b" " * 1_000_001)),
        (413, script.post("/api/events", content=iter([b" " * 600_000] * 2))),
        (422, script.get(STANDINGS, params={"on": "soon"})),
        (422, script.get(STANDINGS, params={"on": "2025-01-01", "season": "2025"})),
        (
            422,
            script.post(
                "/api/events", content="[" * 100_000, headers={"content-type": "application/json"}
            ),
        ),
    ):
        assert (answer.status_code, list(answer.json())) == (status, ["error", "article"])
    accepted = {"accept-language": "fr, en;q=0.5, pt-BR;q=0.8"}
    assert "não" in script.get("/api/tables/nothing", headers=accepted).json()["error"]
    assert "Só para membros" in text_of((stranger := served.stranger()).get("/?lang=pt"))
    assert "Só para membros" in text_of(stranger.get("/", headers={"accept-language": "en"}))


def test_a_flood_stops_its_sender_and_nobody_else_at_that_address(served, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_SECRETS", 3)
    monkeypatch.setattr(limits, "MEMBER_CHANGES", 2)
    guessing, ana = served.stranger(authorization="Bearer guess"), served.script("Ana")
    assert [guessing.get(STANDINGS).status_code for _ in range(4)] == [401, 401, 401, 429]
    assert [ana.post("/api/events").status_code for _ in range(3)] == [422, 422, 429]
    assert ana.get(STANDINGS).is_success and served.member("Bia").post("/me/devices").is_success


def test_a_fault_of_ours_tells_and_logs_no_secret(served, monkeypatch, caplog):
    script = served.script("Ana")
    monkeypatch.setattr(reading, "table", lambda *_: {}[script.headers["authorization"]])
    with caplog.at_level(logging.ERROR):
        answer = script.get(STANDINGS)
    assert answer.status_code == 500 and "KeyError" in caplog.text
    assert "Bearer" not in caplog.text + answer.text


def test_a_repeated_request_is_done_once(served, league):
    ana, bia = (served.script(name, secretary=True) for name in ("Ana", "Bia"))
    before, key = len(league.log()), {"idempotency-key": "k"}
    with ThreadPoolExecutor(6) as pool:
        answers = list(
            pool.map(lambda _: ana.post("/api/events", json=MATCH, headers=key), range(6))
        )
    assert len({(each.status_code, each.content) for each in answers}) == 1
    assert answers[0].status_code == 201 and len(league.log()) == before + 1
    other = {"event": "bye", "player": "Duda"}
    assert ana.post("/api/events", json=other, headers=key).status_code == 422
    assert bia.post("/api/events", json=other, headers=key).status_code == 201


def test_an_answer_that_was_never_kept_is_worked_out_again(served, league):
    """As after a kill between storing a change and keeping its answer."""
    ana, key = served.script("Ana", secretary=True), {"idempotency-key": "k"}
    first = ana.post("/api/events", json=MATCH, headers=key)
    league.record("bye", player="Duda")
    with served.club.private.writing() as file:
        file.execute("DELETE FROM answers")
    before = league.log()
    assert ana.post("/api/events", json=MATCH, headers=key).json() == first.json()
    assert league.log() == before


def started(path, port):
    words = ["-m", "regimento", "serve", "--league", str(path), "--port", str(port)]
    process = subprocess.Popen(
        [sys.executable, *words], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    lines = []
    while "Ctrl-C" not in (line := process.stdout.readline()):
        assert line, lines
        lines.append(line)
    return process, re.search(r"(http://127.0.0.1:\d+)/enter/", "".join(lines))[1]


def test_kills_lose_nothing_that_was_acknowledged_and_repeat_nothing(disk_path):
    league = regimento.League.init("leagues/simple", path := disk_path / "league.db")
    members.invite(Club(path), SECRETARY, "Ana", secretary=True)
    token = members.token(Club(path), SECRETARY, "Ana").secret
    process, url = started(path, 0)
    entries, stop = {}, threading.Event()

    def keep_recording(worker):
        with httpx.Client(
            headers={"authorization": f"Bearer {token}"}, verify=False, trust_env=False, timeout=60
        ) as client:
            name = f"P{worker} 0"
            while True:
                try:
                    body, key = {"event": "bye", "player": name}, {"idempotency-key": name}
                    entries[name] = client.post(f"{url}/api/events", json=body, headers=key).json()[
                        "entry"
                    ]
                except httpx.TransportError:
                    time.sleep(0.05)
                    continue
                if stop.is_set():
                    return
                name = f"P{worker} {len(entries)}"

    with ThreadPoolExecutor(4) as pool:
        clients = [pool.submit(keep_recording, worker) for worker in range(4)]
        try:
            for kills in range(1, 4):
                while len(entries) < 12 * kills and not any(each.done() for each in clients):
                    time.sleep(0.003)
                process.kill()
                process.communicate()
                process, _url = started(path, url.rpartition(":")[2])
        finally:
            stop.set()
    process.terminate()
    assert process.communicate()[0] == "" and [each.result() for each in clients]
    assert {row["player"]: row["points"] for row in league.table("standings")} == dict.fromkeys(
        entries, 3
    )
    assert sorted(entries.values()) == list(range(2, len(entries) + 2))


def test_head_is_answered_as_get_is(served):
    stranger, link = served.stranger(), served.link("Bia")
    answers = [stranger.head(path) for path in ("/health", link, STANDINGS)]
    assert [(each.status_code, each.text) for each in answers] == [(200, ""), (200, ""), (401, "")]
    assert stranger.post(link).status_code == 303


def test_a_damaged_private_file_lets_nobody_in_and_says_what_to_do(served):
    ana = served.script("Ana")
    served.club.private.path.write_bytes(b"minutes" * 1000)
    answer = ana.get(STANDINGS)
    assert answer.status_code == 503 and "Move it away" in answer.json()["error"]
    served.club.private.path.unlink()
    assert ana.get(STANDINGS).status_code == 401
    assert served.script("Ana").get(STANDINGS).status_code == 200


def test_stopping_ends_the_jobs_that_are_under_way_and_those_that_wait(served):
    workers, others = served.hosting.workers, {*multiprocessing.active_children()}

    async def stop_meanwhile():
        jobs = [asyncio.create_task(workers.run(None, endless)) for _ in range(limits.WORKERS + 1)]
        while len({*multiprocessing.active_children()} - others) < limits.WORKERS:
            await asyncio.sleep(0.01)
        workers.close()
        return await asyncio.gather(*jobs, return_exceptions=True)

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread.
        failures = pool.submit(asyncio.run, stop_meanwhile()).result()
    assert [failure.status for failure in failures] == [503] * 3


def test_it_says_why_it_cannot_start(league, tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = command(capsys, "serve", "--league", tmp_path / "league.db", "--port", port)
    assert ran.status == 1 and f"port {port} is in use" in ran.err
    (tmp_path / "notes.db").write_text("minutes")
    ran = command(capsys, "serve", "--league", tmp_path / "notes.db", "--port", 0)
    assert "not a league" in ran.err and not (tmp_path / "notes.db.private").exists()
