import datetime
import re
import stat

import pytest
from running import command, posix
from serving import action_in, text_of

import regimento
from regimento.support.clock import StoppedClock

STANDINGS = "/api/tables/standings"


@pytest.fixture
def member(tmp_path, capsys):
    return lambda *words: command(capsys, "member", *words, "--league", tmp_path / "league.db")


def days_pass(served, days):
    served.club.clock = StoppedClock(served.club.clock.now() + datetime.timedelta(days=days))


def test_a_link_is_spent_by_its_button_and_not_by_a_preview(served, member):
    link = member("invite", "ana", "--json").json["link"]
    assert link.startswith(served.url)
    before, preview = served.club.private.path.read_bytes(), served.stranger().get(link)
    assert "for Ana alone" in text_of(preview) and "set-cookie" not in preview.headers
    assert served.club.private.path.read_bytes() == before

    phone, other = served.stranger(), served.stranger()
    cookie = phone.post(action_in(phone.get(link), "/enter/")).headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and "Secure" not in cookie
    assert "Ana" in text_of(phone.get("/me"))
    assert phone.get(link).headers["location"] == "/"
    assert other.get(link).status_code == other.post(action_in(preview, "/")).status_code == 404
    assert other.get("/me").status_code == 401


def test_a_double_tap_does_not_waste_the_link(served):
    action = action_in(served.stranger().get(served.link("Ana")), "/enter/")
    served.stranger().post(action)  # whose answer is lost
    (phone := served.stranger()).post(action)
    assert phone.get("/me").status_code == 200


def test_links_expire_and_sign_ins_last_while_they_are_used(served):
    link, used, idle = served.link("Ana"), served.member("Bia"), served.member("Caio")
    days_pass(served, 8)
    assert served.stranger().post(link).status_code == 404
    days_pass(served, 170)
    assert used.get("/me").status_code == 200
    days_pass(served, 170)
    assert (used.get("/me").status_code, idle.get("/me").status_code) == (200, 401)


def test_a_member_adds_a_device_and_signs_out_of_one(served):
    phone, tablet = served.member("Ana"), served.stranger()
    offer = phone.post("/me/devices")
    assert 'class="qr"' in offer.text
    tablet.post(re.search(r"http\S+/enter/[\w-]+", offer.text)[0])
    stolen = served.stranger(cookie="; ".join(map("=".join, phone.cookies.items())))
    phone.post("/me/sign-out")
    assert [each.get("/me").status_code for each in (phone, stolen, tablet)] == [401, 401, 200]


def test_revoking_ends_everything_at_once_under_any_name(served, league, member):
    link, phone, script = served.link("Ana"), served.member("Ana", True), served.script("Ana")
    other = served.script("Bia")
    league.rename("Ana", "Ana Paula")
    assert "Ana Paula" in text_of(phone.get("/me")) and script.get(STANDINGS).is_success
    assert member("list", "--json").json[0] == {
        "name": "Ana Paula",
        "secretary": True,
        "links": 1,
        "devices": 1,
        "tokens": 1,
    }
    assert member("revoke", "ana paula", "--json").json["revoked"] == 3
    assert phone.get("/me").status_code == script.get(STANDINGS).status_code == 401
    assert served.stranger().post(link).status_code == 404
    assert other.get(STANDINGS).is_success
    assert re.search("Ana Paula +not invited", member("list").out)
    assert "did you mean" in member("revoke", "Biaa").err


def test_one_kind_of_secret_does_not_serve_as_another(served, member):
    link = served.link("Ana").rpartition("/")[2]
    token = member("token", "Ana").out.strip()
    assert served.stranger(authorization=f"Bearer {token}").get(STANDINGS).is_success
    assert served.stranger(authorization=f"Bearer {link}").get(STANDINGS).status_code == 401
    assert served.stranger(cookie=f"{served.hosting.cookie}={link}").get("/me").status_code == 401
    assert served.stranger().post(f"/enter/{token}").status_code == 404


def test_a_new_league_in_the_same_file_admits_none_of_the_old_members(served):
    script = served.script("Ana")
    served.club.path.unlink()
    regimento.League.init("leagues/football", served.club.path)
    assert script.get(STANDINGS).status_code == 401


@posix
def test_secrets_are_kept_only_as_hashes_in_a_file_of_the_owner(served, member):
    secrets = [member("token", "Ana", "--json").json["token"], served.link("Bia").split("/")[-1]]
    secrets += served.member("Caio").cookies.values()
    stored = served.club.private.path.read_bytes() + served.club.path.read_bytes()
    assert not [each for each in secrets if each.encode() in stored]
    assert stat.S_IMODE(served.club.private.path.stat().st_mode) == 0o600


def test_inviting_warns_of_a_slip_and_needs_a_league(member, tmp_path):
    assert "no league here" in member("invite", "Ana").err
    assert not list(tmp_path.iterdir())
    made = regimento.League.init("leagues/simple", tmp_path / "league.db")
    made.record("match", players=["Marina", "Bia"], winners=["Bia"])
    ran = member("invite", "Marinna", "--url", "https://Club.example:443/")
    assert "close to Marina" in ran.err and "https://club.example/enter/" in ran.out
    assert member("invite", "Bia", "--url", "club.example/x").status == 1


def test_a_token_from_before_the_league_serves_no_later_one(serve, tmp_path):
    ana, path = serve().script("Ana"), tmp_path / "league.db"
    regimento.League.init("leagues/simple", path)
    serve()
    assert ana.get(STANDINGS).status_code == 200
    path.unlink()
    regimento.League.init("leagues/football", path)
    assert ana.get(STANDINGS).status_code == 401
