import json

import pytest

import regimento
from regimento.app.actors import SECRETARY, Actor, Role
from regimento.app.league import exporting, importing, log, reading, recording
from regimento.app.league.club import Club
from regimento.core.league.store.entries import Rename
from regimento.sheets import BadRows, events_csv

MATCH = {"event": "match", "date": "2024-03-01", "players": ["Ana", "Bia"], "winners": ["Ana"]}


def founded(path, **how):
    regimento.League.init("leagues/simple", path)
    return Club(path, **how)


def signed(club):
    lines = log.lines(club, SECRETARY, event="match")
    return [(line.as_json()["entered_by"], line.notes) for line in lines]


def test_the_log_and_a_copy_say_who_entered(tmp_path):
    club = founded(tmp_path / "a.db", served=True)
    recording.record(Club(club.path), SECRETARY, MATCH)
    recording.record(club, SECRETARY, MATCH)
    again = recording.record(club, Actor(Role.SECRETARY, "Bia"), MATCH)
    assert again.entry == 4 and "entry 3 says the same" in again.warnings[0]
    recording.change_name(club, SECRETARY, Rename("Bia", "Beatriz"))
    expected = [
        (None, []),
        ("secretary", ["entered by the secretary"]),
        ("Beatriz", ["entered by Beatriz"]),
    ]
    assert signed(club) == expected
    assert reading.verify(club, SECRETARY).entries == 5

    export = exporting.export(club, SECRETARY)
    assert b"entered" not in events_csv(export.events, export.event_lines())
    file = tmp_path / "export.jsonl"
    file.write_text("\n".join(map(json.dumps, export.lines)))
    copy = founded(tmp_path / "b.db")
    importing.import_file(copy, SECRETARY, file)
    assert signed(copy) == expected
    assert importing.import_file(club, SECRETARY, file).entry is None


@pytest.mark.parametrize("bad", ["Ana", {}, {"entered_by": 1}, {"entered_by": "A\nB"}])
def test_a_bad_signature_is_a_bad_row(tmp_path, bad):
    file = tmp_path / "export.jsonl"
    file.write_text(json.dumps(MATCH | {"@signed": bad}))
    with pytest.raises(BadRows, match="a signature has a name"):
        importing.import_file(founded(tmp_path / "a.db"), SECRETARY, file)
