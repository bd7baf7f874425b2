"""The server under a club's load, and what recording costs as a league grows.

    python benchmarks/server_scale.py [--seconds 5] [--events 50000] [--war]

Each server is a process of its own on loopback, and starts with no checkpoints. Fifty clients, each
with a member's token and one connection, read pages in two languages as fast as they are given,
while results are recorded. Then they ask for a table alone, and the peer is a FastAPI route that
returns the same bytes and checks nothing.
Recording is timed from the request to its answer, in turns on a short league and a long one;
`--events 0` leaves that out. With `--war` the club is a War club, whose titles cost the most.
"""

import argparse
import asyncio
import datetime
import json
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

import regimento
from regimento.app import members
from regimento.app.actors import SECRETARY
from regimento.app.league import reading
from regimento.app.league.club import Club

NAMES = [f"Member {number}" for number in range(200)]
CLIENTS, TURNS = 50, 100
SECONDS_BETWEEN_RESULTS = 5
TESTS = Path(__file__).resolve().parents[1] / "tests"
BARE = """
import sys, fastapi, uvicorn
app, body = fastapi.FastAPI(), open(sys.argv[1], "rb").read()
@app.get("/{rest:path}")
async def table():
    return fastapi.Response(body, media_type="application/json")
uvicorn.run(app, port=int(sys.argv[-1]), access_log=False, log_level="error")
"""


class Answer(NamedTuple):
    path: str
    status: int
    seconds: float


class Simple:
    rules, table = "leagues/simple", "standings"

    def __init__(self):
        self.chance = random.Random(0)

    def event(self, day):
        players = self.chance.sample(NAMES, 2)
        return {"event": "match", "date": str(day), "players": players, "winners": players[:1]}


class War:
    rules, table = "leagues/war-club", "annual"

    def __init__(self):
        sys.path.append(str(TESTS))
        from war_club_histories import Secretary

        self.secretary = Secretary(1)
        self.secretary.people = NAMES

    def event(self, day):
        from war_club_oracle import Refusal

        while True:
            event = self.secretary.event() | {"date": str(day)}
            with suppress(Refusal):
                self.secretary.club.record(event)
                return event


def league_of(folder, count, kind):
    """Over the five years up to today. Gives its club and the secretary's token."""
    today, sheet = datetime.date.today(), folder / f"{count}.jsonl"
    days = (today - datetime.timedelta((count - n) * 1825 // count) for n in range(count))
    sheet.write_text("".join(json.dumps(kind.event(day)) + "\n" for day in days))
    regimento.League.init(kind.rules, folder / f"{count}.db").import_file(sheet)
    club = Club(folder / f"{count}.db")
    members.invite(club, SECRETARY, NAMES[-1], secretary=True)
    return club, members.token(club, SECRETARY, NAMES[-1]).secret


@contextmanager
def running(*words, token=""):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = psutil.Popen([sys.executable, *map(str, words), str(port)], stdout=subprocess.DEVNULL)
    headers = {"authorization": f"Bearer {token}".strip()}
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=120) as web:
            while process.poll() is None:
                with suppress(httpx.ConnectError):
                    web.get("/health")
                    break
                time.sleep(0.1)
            yield process, web
    finally:
        process.terminate()
        process.wait()


def serving(club, token):
    return running("-m", "regimento", "serve", "--league", club.path, "--port", token=token)


async def keep_asking(port, token, language, paths, until, answers):
    """HTTP by hand, since a client library would be slower than either server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {token}\r\nAccept-Language: {language}"
    for path in cycle(paths):
        if (start := time.monotonic()) > until:
            break
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        answers.append(Answer(path, int(head[9:12]), time.monotonic() - start))
    writer.close()


def load(web, clients, seconds, beside=None):
    """Answers a second, and each of them. A client is a token, a language and what it reads."""
    answers, start = [], time.monotonic()

    async def together():
        until, port = start + seconds, web.base_url.port
        asking = [keep_asking(port, *client, until, answers) for client in clients]
        await asyncio.gather(*asking, *([asyncio.to_thread(beside, until)] if beside else []))

    asyncio.run(together())
    return len(answers) / (time.monotonic() - start), answers


def record(web, kind):
    event, start = kind.event(datetime.date.today()), time.perf_counter()
    web.post("/api/events", json=event).raise_for_status()
    return time.perf_counter() - start


def browsing(table, row):
    """What a member reads, with their own page and the reasons for their own rank."""
    slug, year = row["player"].lower().replace(" ", "-"), datetime.date.today().year
    own = [f"/players/{slug}.html", f"/why/{year}-{table.rpartition('/')[2]}-{slug}.html"]
    return [table, "/", table, "/index.html", table, *own, "/players/index.html"]


def report_waits(answers):
    waits = defaultdict(list)
    for answer in answers:
        waits[answer.path.split("/")[1]].append(answer.seconds)
    for folder, own in waits.items():
        median, longest = statistics.median(own), max(own)
        print(f"  /{folder}: {len(own)}, in a median of {median:.2f} s and at most {longest:.1f} s")


def a_club(folder, seconds, kind):
    club, token = league_of(folder, 5000, kind)
    table, rows = f"/api/tables/{kind.table}", reading.table(club, SECRETARY, kind.table).as_json()
    tokens = [members.token(club, SECRETARY, row["player"]).secret for row in rows[:CLIENTS]]
    for checkpoint in folder.glob("regimento/*.fold"):
        checkpoint.unlink()
    with serving(club, token) as (server, web):
        waits, sizes = [], []

        def keep_recording(until):
            while time.monotonic() < until:
                waits.append(record(web, kind))
                for _tenth in range(10 * SECONDS_BETWEEN_RESULTS):
                    processes = [server, *server.children()]
                    sizes.append(sum(each.memory_info().rss for each in processes))
                    time.sleep(0.1)

        readers = zip(tokens, cycle(["en", "pt"]), (browsing(table, row) for row in rows))
        rate, answers = load(web, list(readers), 8 * seconds, keep_recording)
        print(f"pages and tables a second, from a cold start: {rate:.0f}")
        report_waits(answers)
        print(f"  {len(waits)} results recorded meanwhile, in at most {max(waits):.1f} s")
        (folder / "table.json").write_bytes(web.get(table).raise_for_status().content)
        clients = [(each, "en", [table]) for each in tokens]
        with running("-c", BARE, folder / "table.json") as (_process, bare):
            rounds = [[load(each, clients, seconds / 3) for each in (web, bare)] for _ in "123"]
        ours, theirs = (max(rate for rate, _answers in side) for side in zip(*rounds, strict=True))
        print(f"tables a second: {ours:.0f}, and {theirs:.0f} from the bare route")
        print(f"  {ours / theirs:.2f} of its rate (target: 0.33)")
        answers += (answer for ours, _theirs in rounds for answer in ours[1])
        errors = sum(answer.status != 200 for answer in answers)
        print(f"errors: {errors} of {len(answers)} (target: 0)")
        print(f"memory: {max(sizes) / 2**20:.0f} MB (target: 300)")


def recording(folder, count, make):
    with ExitStack() as stack:
        servers, leagues = [], []
        for size in (500, count):
            kind = make()
            server, web = stack.enter_context(serving(*league_of(folder, size, kind)))
            record(web, kind)
            servers.append(server)
            leagues.append((web, kind))
        before = [sum(server.cpu_times()[:2]) for server in servers]
        turns = [[record(*league) for league in leagues] for _ in range(TURNS)]
        after = [sum(server.cpu_times()[:2]) for server in servers]
    # The wait for the disk is the same for both, and on a slow one it hides the rest.
    waits = [statistics.median(side) for side in zip(*turns, strict=True)]
    work = [(late - early) / TURNS for early, late in zip(before, after, strict=True)]
    for measure, (short, long) in (("wait", waits), ("processor time", work)):
        print(f"recording, {measure}: {short * 1000:.1f} ms at 500, {long * 1000:.1f} at {count}")
        print(f"  {long / short:.2f} times (target: 2)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--events", type=int, default=50_000)
    parser.add_argument("--war", action="store_true")
    asked = parser.parse_args()
    make = War if asked.war else Simple
    with tempfile.TemporaryDirectory() as name:
        os.environ["XDG_CACHE_HOME"] = name
        a_club(Path(name), asked.seconds, make())
        if asked.events:
            recording(Path(tempfile.mkdtemp(dir=name)), asked.events, make)


if __name__ == "__main__":
    main()
