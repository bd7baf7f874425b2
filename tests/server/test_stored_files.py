"""A league and its private file in format 1, as a server left them. Never write them again."""

import datetime
import shutil
from pathlib import Path

from serving import text_of

import regimento
from regimento.support.clock import StoppedClock

SAMPLES = Path(__file__).parent / "samples"
NEXT_DAY = StoppedClock(datetime.datetime(2026, 12, 21, 15, tzinfo=datetime.UTC))
ANAS_TOKEN, CAIOS_LINK = "3b893563fcd18914266dab63886e9b23", "789d53ae7a6517447995ff92fa43a21f"
BIAS_SIGN_IN = "1a80cb906a5224850f8def1446446f65ff9d0c507a45af7a006d46acf30d9946"


def test_members_stay_in_and_all_that_was_under_way_goes_on(serve, tmp_path):
    for suffix in ("", ".private"):
        shutil.copy(SAMPLES / f"format-1.league{suffix}", tmp_path / f"league.db{suffix}")
    served = serve(clock=NEXT_DAY)
    ana = served.stranger(authorization=f"Bearer {ANAS_TOKEN}")
    bia = served.stranger(cookie=f"{served.hosting.cookie}={BIAS_SIGN_IN}")
    assert served.stranger().post(f"/enter/{CAIOS_LINK}").status_code == 303

    bye, key = {"event": "bye", "player": "Bia"}, {"idempotency-key": "first"}
    assert ana.post("/api/events", json=bye, headers=key).json()["entry"] == 4
    assert ana.post("/api/reports/1/confirm").status_code == 201
    assert ana.post("/api/ballots/1/close").json()["yes"] == 1
    log = regimento.League(served.club.path, clock=NEXT_DAY).log()
    assert [(line["entered_by"], line["confirmed_by"]) for line in log[3:6]] == [
        ("Ana", None),
        ("Bia", None),
        ("Bia", "Ana"),
    ]
    match = bia.get("/api/matches/1").json()
    assert (match["number"], match["moves"]) == (4, ["draw"])
    assert "+14 Ana" in text_of(bia.get("/score/1"))
