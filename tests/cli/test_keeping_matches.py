"""Who can read a match's files, how commands wait for each other, and what stopped ones say."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from running import posix

from regimento import Match
from regimento.app.actors import SECRETARY, Actor, NotPermitted
from regimento.app.match import turns
from regimento.app.match.files import KeptMatch

SEATS = "dominoes/gatono --seed 3 --players Ana,Bia"
NEW = f"match new m.json {SEATS}"
FILE = Path("m.json")


@pytest.fixture
def modes(run, monkeypatch):
    """Of every file in the folder, whenever one is about to take its name, and now."""
    seen = set()

    def look():
        seen.update(path.stat().st_mode & 0o777 for path in Path().iterdir())
        return seen

    for name in ("replace", "link"):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda *paths, real=real: (look(), real(*paths)))
    earlier = os.umask(0)
    yield look
    os.umask(earlier)


@posix
def test_every_file_with_a_seed_or_a_hand_is_private_as_are_drafts_and_locks(run, modes):
    run(NEW)
    run("match move m.json 1")
    run(f"play {SEATS} --save saved.json", ["1"])
    run(f"play {SEATS}", ["1"])
    run("match new poem.json poetic/domino --players Ana,Bia")
    run("match export poem.json sheet-Ana -o sheet.txt")
    Match.load(FILE).save("copy.json")
    assert modes() == {0o600}
    assert len(os.listdir()) == 6


@posix
@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o664, 0o660), (0o600, 0o600)])
def test_saving_closes_an_open_file_to_those_who_only_read(run, before, after):
    run(NEW)
    FILE.chmod(before)
    run("match move m.json 1")
    assert FILE.stat().st_mode & 0o777 == after


def test_only_the_secretary_opens_the_file(run):
    run(NEW)
    with pytest.raises(NotPermitted):
        KeptMatch.open(FILE, Actor.member("Ana"))


def test_a_command_that_fails_leaves_nothing_behind(run):
    run(NEW)
    assert "saved" not in run("match move m.json pass", status=1).err
    run("match move absent/m.json 1", status=1)
    run("match undo absent.json", status=1)
    assert os.listdir() == ["m.json"]


def test_writers_at_once_lose_no_move(run, variant):
    variant('article 11 "Jeers"\n  event jeer()\n  on jeer\n    award 1 to player')
    run("match new m.json house.rules --players Ana,Bia")

    def jeer(_number):
        with KeptMatch.changing(FILE, SECRETARY) as kept:
            turns.move(kept.match, SECRETARY, "jeer")
            kept.save()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(jeer, range(18)))
    assert len(Match.load(FILE).history) == 18


@posix
def test_a_writer_that_waits_hears_ctrl_c_and_a_reader_does_not_wait(run, monkeypatch):
    run(NEW)
    before = FILE.read_bytes()
    holding, done = threading.Event(), threading.Event()

    def hold():
        with KeptMatch.changing(FILE, SECRETARY):
            holding.set()
            done.wait()

    holder = threading.Thread(target=hold)
    holder.start()
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert holding.wait(60)
        run("match show m.json")
        monkeypatch.setattr("time.sleep", lambda _seconds: signal.raise_signal(signal.SIGINT))
        assert "saved" not in run("match move m.json 1", status=130).err
    finally:
        signal.signal(signal.SIGINT, earlier)
        done.set()
        holder.join()
    assert FILE.read_bytes() == before


def test_no_lock_is_held_while_a_person_is_asked(run):
    class Keyboard:
        def isatty(self):
            return False

        def readline(self, _limit):
            found.append(os.listdir())
            return "1\n" if len(found) < 3 else ""

    found = []
    run(f"play {SEATS} --save m.json", Keyboard())
    assert found == [["m.json"]] * 3


def test_a_move_stands_and_says_so_when_the_bots_reply_fails(run, variant):
    variant('article 11 "Oops"\n  on play when not opening\n    award 1 / (round - 1) to player')
    run("match new m.json house.rules --seed 3 --players Ana:greedy,Bia")
    said = run("match move m.json 1", status=1).err
    assert "m.json has been saved" in said and "house.rules:5:" in said
    assert len(Match.load(FILE).history) == 1


@pytest.mark.parametrize("command", ["match move m.json 1", "match undo m.json"])
def test_ctrl_c_just_after_saving_says_so(run, monkeypatch, command):
    run(NEW)
    run("match move m.json 1")
    save = Match.save

    def interrupted(match, path):
        save(match, path)
        raise KeyboardInterrupt

    monkeypatch.setattr(Match, "save", interrupted)
    assert "m.json has been saved" in run(command, status=130).err


def test_bots_that_fail_say_where_their_match_is_kept(run, variant):
    variant('article 11 "Oops"\n  on play when not opening\n    award 1 / (round - 1) to player')
    ran = run("play house.rules --players A:greedy,B:greedy --save m.json", status=1)
    assert "kept in m.json" in ran.err
