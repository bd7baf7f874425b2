"""The page on hosting: its nginx, its commands, its limits, and the routes that it lists."""

import shlex
import shutil
import socket
import subprocess
import time

import httpx
import pytest
import schemathesis
from hypothesis import Phase, given, settings
from manual import blocks, page
from running import command, posix
from schemathesis.checks import CHECKS, load_all_checks
from serving import action_in, text_of

from regimento.app import members
from regimento.server import limits

NGINX = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
    access_log {folder}/access.log;
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    uwsgi_temp_path {folder}/uwsgi;
    scgi_temp_path {folder}/scgi;
    {server}
}}
"""
AMENDMENT = 'amendment "Two"\n\namend article 4\n  let win_points = 2\n'
MATCH = {"event": "match", "players": ["Ana", "Caio"], "winners": ["Ana"]}
GATONO = {"players": ["Ana", "Caio"], "rules": "dominoes/gatono"}


@pytest.fixture
def proxied(league, serve, tmp_path):
    """The server as https://club.example:PORT, and a client that finds that name on loopback."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        pytest.skip("nginx or openssl is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    served = serve(url=f"https://club.example:{port}")
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    certify += " -subj /CN=club.example -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    (server,) = blocks("hosting.md", "nginx")
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}")
    server = server.replace("/etc/letsencrypt/live/club.example", str(tmp_path))
    server = server.replace("http://127.0.0.1:8000", served.url)
    (tmp_path / "nginx.conf").write_text(NGINX.format(folder=tmp_path, server=server))
    process = subprocess.Popen([nginx, "-c", tmp_path / "nginx.conf", "-e", tmp_path / "error.log"])
    client = served.stranger(host=f"club.example:{port}", origin=served.hosting.url)
    client.base_url = f"https://127.0.0.1:{port}"
    try:
        while process.poll() is None:
            try:
                client.get("/health")
                break
            except httpx.ConnectError:
                time.sleep(0.02)
        yield served, client
    finally:
        process.terminate()
        process.wait()


@posix
def test_it_runs_behind_nginx_as_the_manual_says(proxied, tmp_path, capsys):
    served, client = proxied
    words = ("member", "invite", "Ana", "--secretary", "--json", "--league", served.club.path)
    link = command(capsys, *words).json["link"]
    assert link.startswith("https://club.example:")
    entered = client.post(action_in(client.get(link.removeprefix(served.hosting.url)), "/enter/"))
    assert "; Secure" in entered.headers["set-cookie"] and entered.headers["location"] == "/"
    client.headers["cookie"] = entered.headers["set-cookie"].partition(";")[0]
    assert client.post("/api/events", json=MATCH).status_code == 201
    assert "Ana" in text_of(client.get("/"))
    large = {"file": ("results.pdf", b"%PDF-" + bytes(3_000_000))}
    assert "not supported: PDF" in text_of(client.post("/secretary/import", files=large))
    assert (
        client.post("/api/events", headers={"origin": "https://other.example"}).status_code == 403
    )
    assert client.get("/", headers={"host": "other.example"}).status_code == 400
    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert link.rpartition("/")[2] not in logs


def test_the_manuals_commands_run(league, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for line in blocks("hosting.md", "sh")[0].splitlines():
        ran = command(capsys, *shlex.split(line, comments=True)[1:])
        assert ran.status == 0 and ran.out


def test_the_manual_states_the_limits_and_the_routes(served):
    text = page("hosting.md")
    for figure in (
        f"{limits.MEMBER_BYTES // 10**6} MB; the secretary",
        f"upload, {limits.UPLOAD_BYTES // 10**6} MB",
        f"{limits.STRANGER_BYTES // 1000} kB; {limits.SECONDS_TO_SEND} s",
        f"{limits.MEMBER_CHANGES:,} for each member, and {limits.SECRETARY_CHANGES:,}",
        f"{limits.STRANGER_REQUESTS:,} from one address, and {limits.WRONG_SECRETS} wrong",
        f"{limits.WORKER_SECONDS} s, or {limits.UPLOAD_SECONDS} s",
        f"within {members.LINK_LASTS.days} days",
        f"for {members.SIGN_IN_LASTS.days} days",
    ):
        assert figure in text
    described = served.stranger().get("/openapi.json").json()["paths"]
    assert len(described) == text.count("| `GET /api") + text.count("| `POST /api") + 1


def test_the_routes_pass_schemathesis(served):
    ana, secretary = served.script("Ana"), served.script("Caio", secretary=True)
    for path, body in (("events", MATCH), ("ballots", {"text": AMENDMENT}), ("matches", GATONO)):
        assert ana.post(f"/api/{path}", json=body).is_success
    load_all_checks()
    # What a league accepts is in its rules, which no description of the routes can hold.
    excluded = CHECKS.get_by_names(["positive_data_acceptance"])
    schema = schemathesis.openapi.from_url(f"{served.url}/openapi.json")
    for found in schema.get_all_operations():
        for mode in schemathesis.GenerationMode:

            @settings(max_examples=8, phases=[Phase.generate])
            @given(case=found.ok().as_strategy(generation_mode=mode))
            def check(case):
                token = {"Authorization": secretary.headers["authorization"]}
                case.call_and_validate(headers=token, excluded_checks=excluded)

            if found.ok().path != "/health" or mode.is_positive:
                check()
