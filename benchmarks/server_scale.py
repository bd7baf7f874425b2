"""The server under a club's load, and what recording costs as a league grows.

    python benchmarks/server_scale.py [--seconds 5] [--events 50000]

Each server is a process of its own on loopback. Fifty clients, each with a member's token and one
connection, ask for a table as fast as it is given. The peer is a FastAPI route that returns the
same bytes and checks nothing. Then they read pages and tables while results are recorded.
Recording is timed from the request to its answer, in turns on a short league and a long one.
"""

import argparse
import asyncio
import datetime
import json
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from pathlib import Path

import httpx
import psutil

import regimento
from regimento.app import members
from regimento.app.actors import SECRETARY
from regimento.app.league.club import Club

NAMES = [f"Member {number}" for number in range(200)]
CLIENTS = 50
TABLE = "/api/tables/standings"
PAGES = [TABLE, "/", TABLE, "/index.html", TABLE, "/players/member-7.html", "/players/index.html"]
BARE = """
import sys, fastapi, uvicorn
app, body = fastapi.FastAPI(), open(sys.argv[1], "rb").read()
@app.get("/{rest:path}")
async def table():
    return fastapi.Response(body, media_type="application/json")
uvicorn.run(app, port=int(sys.argv[-1]), access_log=False, log_level="error")
"""


def result(chance, day):
    players = chance.sample(NAMES, 2)
    return {"event": "match", "date": str(day), "players": players, "winners": players[:1]}


def league_of(folder, count):
    """Over the five years up to today. Gives its club and the secretary's token."""
    chance, today, sheet = random.Random(count), datetime.date.today(), folder / f"{count}.jsonl"
    days = (today - datetime.timedelta((count - n) * 1825 // count) for n in range(count))
    sheet.write_text("".join(json.dumps(result(chance, day)) + "\n" for day in days))
    regimento.League.init("leagues/simple", folder / f"{count}.db").import_file(sheet)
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


async def keep_asking(port, token, paths, until, statuses):
    """HTTP by hand, since a client library would be slower than either server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for path in cycle(paths):
        if time.monotonic() > until:
            break
        request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n\r\n"
        writer.write(request.encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        statuses[int(head[9:12])] += 1
    writer.close()


def load(web, tokens, paths, seconds, beside=None):
    """Answers a second, and how many had each status."""
    statuses, start = Counter(), time.monotonic()

    async def together():
        until, port = start + seconds, web.base_url.port
        clients = [keep_asking(port, token, paths, until, statuses) for token in tokens]
        await asyncio.gather(*clients, *([asyncio.to_thread(beside, until)] if beside else []))

    asyncio.run(together())
    return statuses.total() / (time.monotonic() - start), statuses


def record(web, chance):
    start = time.perf_counter()
    web.post("/api/events", json=result(chance, datetime.date.today())).raise_for_status()
    return time.perf_counter() - start


def a_club(folder, seconds):
    club, token = league_of(folder, 5000)
    tokens = [members.token(club, SECRETARY, name).secret for name in NAMES[:CLIENTS]]
    with serving(club, token) as (server, web):
        (folder / "table.json").write_bytes(web.get(TABLE).raise_for_status().content)
        with running("-c", BARE, folder / "table.json") as (_process, bare):
            rounds = [
                [load(each, tokens, [TABLE], seconds / 3) for each in (web, bare)] for _ in "123"
            ]
        ours, theirs = (max(rate for rate, _statuses in side) for side in zip(*rounds, strict=True))
        print(f"tables a second: {ours:.0f}, and {theirs:.0f} from the bare route")
        print(f"  {ours / theirs:.2f} of its rate (target: 0.33)")
        chance, waits, sizes = random.Random(0), [], []

        def keep_recording(until):
            while time.monotonic() < until:
                waits.append(record(web, chance))
                sizes.append(sum(each.memory_info().rss for each in [server, *server.children()]))
                time.sleep(1)

        rate, statuses = load(web, tokens, PAGES, 4 * seconds, keep_recording)
        statuses += sum((ours[1] for ours, _theirs in rounds), Counter())
        print(f"pages and tables a second, among {len(waits)} new results: {rate:.0f}")
        print(f"errors: {statuses.total() - statuses[200]} of {statuses.total()} (target: 0)")
        print(f"memory: {max(sizes) / 2**20:.0f} MB (target: 300)")


def recording(folder, count):
    with ExitStack() as stack:
        webs = [stack.enter_context(serving(*league_of(folder, n)))[1] for n in (500, count)]
        chance = random.Random(0)
        turns = [[record(web, chance) for web in webs] for _ in range(100)]
    short, long = (statistics.median(side) for side in zip(*turns, strict=True))
    print(f"recording: {short * 1000:.1f} ms at 500 events, and {long * 1000:.1f} ms at {count}")
    print(f"  {long / short:.2f} times (target: 2)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--events", type=int, default=50_000)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        a_club(Path(name), asked.seconds)
    with tempfile.TemporaryDirectory() as name:
        recording(Path(name), asked.events)


if __name__ == "__main__":
    main()
