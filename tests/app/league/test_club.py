"""One league, shared by many: who may do what, what is kept in memory, and whose clock it is."""

import copy
import datetime
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import regimento
from regimento.app.actors import SECRETARY, STRANGER, Actor, NotPermitted
from regimento.app.amendments import closing, proposing, study, voting
from regimento.app.amendments.drafts import AmendmentText
from regimento.app.league import exporting, importing, reading, recording
from regimento.app.league.club import Club
from regimento.core.league.fold.fold import Fold
from regimento.core.league.store import journal
from regimento.core.league.store.entries import Choice, Merge
from regimento.support.clock import StoppedClock

TWO_POINTS = 'amendment "Two"\namend article 4\n  let win_points = 2\n'
CLOCK = StoppedClock(datetime.datetime(2024, 6, 1, 23, 30, tzinfo=datetime.UTC))
ANA, BIA = Actor.member("Ana"), Actor.member("Bia")


@pytest.fixture
def simple(folder):
    regimento.League.init("leagues/simple")
    league = regimento.League(clock=CLOCK)
    league.record("match", players=["Ana", "Bia", "Caio"], winners=["Ana"])
    return league


@pytest.fixture
def demo(run):
    assert run("init leagues/war-club --demo").status == 0
    return regimento.League()


@pytest.fixture
def work(monkeypatch):
    """How many entries have been folded, and how many hashed."""
    counts = {"folded": 0, "hashed": 0}

    def counting(owner, name, key):
        original = getattr(owner, name)

        def counted(*arguments):
            counts[key] += 1
            return original(*arguments)

        monkeypatch.setattr(owner, name, counted)

    counting(Fold, "take", "folded")
    counting(journal, "_link", "hashed")
    return counts


def test_threads_share_a_league_and_a_ruleset_in_two_languages(demo):
    rules = regimento.load("dominoes/gatono")
    leader = demo.table("annual")[0]["player"]

    def read(league, language):
        with regimento.reading_in(language):
            match = regimento.Match(rules, ["Ana", "Bia"], seed=3)
            while not match.awards:
                match.play(match.legal_moves()[0])
            return (
                [league.table(name) for name in ("annual", "invitations", "titles")],
                [line["denied"] for line in league.log()],
                [league.why(leader), league.why("match 90")],
                match.why(),
            )

    expected = {code: read(regimento.League(), code) for code in ("en", "pt")}
    assert all(en != pt for en, pt in zip(expected["en"][1:], expected["pt"][1:], strict=True))
    shared, languages, interval = regimento.League(), ["en", "pt"] * 3, sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(languages)) as pool:
            answers = list(pool.map(lambda code: read(shared, code), languages))
    finally:
        sys.setswitchinterval(interval)
    assert answers == [expected[code] for code in languages]


def test_threads_that_record_at_once_lose_nothing(chess):
    def join(number):
        entry = chess.record("join", date="2024-02-01", player=f"Player {number}")["entry"]
        assert f"Player {number}" in [row["player"] for row in chess.table()]
        return entry

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(join, range(18))) == list(range(5, 23))
    assert chess.table() == regimento.League().table()


def test_a_league_in_memory_reads_and_folds_only_what_is_new(chess, play, points, work):
    for _ in range(5):
        play("Ana", "Bia")
    assert points()["Ana"] == 5
    regimento.League().record("game", date="2024-03-01", white="Ana", black="Bia", winner="Bia")
    work.update(folded=0, hashed=0)
    assert points()["Bia"] == points()["Bia"] == 1
    assert work == {"folded": 1, "hashed": 1}


@pytest.mark.parametrize("line", ["why Dandara", "why EWar", "table titles", "correct"])
def test_a_command_folds_the_history_once(demo, run, work, line):
    last = demo.log()[-1]
    if line == "correct":
        line = f"correct {last['entry']} date={last['date'][:4]}-12-31 --reason late"
    work["folded"] = 0
    assert run(line).status == 0
    assert last["entry"] - 2 <= work["folded"] < 1.5 * last["entry"]


def test_a_league_in_memory_follows_a_file_that_was_put_back(chess, play, points, folder):
    copy = (folder / "league.db").read_bytes()
    play("Ana", "Bia")
    assert points()["Ana"] == 1
    (folder / "league.db").write_bytes(copy)
    regimento.League().record("game", date="2024-03-01", white="Ana", black="Bia", winner="Bia")
    assert (points()["Ana"], points()["Bia"]) == (0, 1)


def test_a_script_cannot_change_the_league_through_an_answer(simple):
    simple.log()[1]["body"]["winners"][0] = "Bia"
    simple.export()[0]["players"].clear()
    simple.propose_text(TWO_POINTS, "Ana")["electorate"].clear()
    assert simple.ballots()[0]["electorate"] == ["Ana", "Bia", "Caio"]
    assert simple.export() == regimento.League().export()
    assert pickle.loads(pickle.dumps(simple)).table() == simple.table()


def test_today_is_the_clocks(simple):
    assert simple.log()[1]["date"] == "2024-06-01"
    assert simple.log()[1]["recorded"] == "2024-06-01T23:30:00+00:00"
    tomorrow = simple.record("match", date="2024-06-02", players=["Ana", "Bia"], winners=["Bia"])
    assert "future" in tomorrow["warnings"][0]
    assert simple.propose_text(TWO_POINTS, "Ana")["date"] == "2024-06-01"


def test_names_and_matches_from_python(simple):
    simple.alias("Aninha", "Ana")
    simple.rename("Bia", "Beatriz")
    match = regimento.Match(regimento.load("dominoes/block"), ["Aninha", "Duda"], seed=1)
    while not match.over:
        match.play(match.legal_moves()[0])
    simple.record_match(match)
    with pytest.raises(regimento.RegimentoError, match="already in the league"):
        match.save("played.match")
        simple.record_match("played.match", date="2024-05-01")
    simple.merge("Duda", "Caio")
    played = {row["player"]: row["played"] for row in simple.table()}
    assert played == {"Ana": 2, "Beatriz": 1, "Caio": 2}


def test_a_member_proposes_and_votes_in_their_own_name_and_today(simple, folder):
    club, text = Club("league.db", CLOCK), AmendmentText(TWO_POINTS)
    (folder / "two.rules").write_text(TWO_POINTS)
    assert proposing.propose(club, ANA, text, "ana").ballot.proposer == "Ana"
    assert voting.vote(club, BIA, 1, "Bia", Choice.YES).ballot.tally.yes == 1
    assert study.study(club, BIA, 1).impact.changed
    before = simple.log()
    for forbidden in (
        lambda: proposing.propose(club, ANA, text, "Bia"),
        lambda: proposing.propose(club, ANA, "two.rules", "Ana"),
        lambda: study.study(club, ANA, "two.rules"),
        lambda: voting.vote(club, ANA, 1, "Caio", Choice.YES),
        lambda: voting.vote(club, ANA, 1, "Ana", Choice.YES, datetime.date(2024, 7, 1)),
        lambda: closing.close(club, ANA, 1),
        lambda: closing.withdraw(club, BIA, 1),
        lambda: recording.record(club, ANA, {"event": "match", "players": ["Ana", "Bia"]}),
        lambda: recording.correct(club, BIA, 2, {"winners": ["Bia"]}, "mine"),
        lambda: recording.undo(club, BIA, 2, "mine"),
        lambda: recording.change_name(club, BIA, Merge("Ana", "Bia")),
        lambda: importing.import_file(club, ANA, "two.rules"),
        lambda: exporting.export(club, ANA),
        lambda: reading.table(club, STRANGER),
        lambda: voting.vote(club, STRANGER, 1, "Ana", Choice.YES),
    ):
        with pytest.raises(NotPermitted):
            forbidden()
    assert simple.log() == before
    assert closing.withdraw(club, ANA, 1).ballot.closed
    assert reading.table(club, BIA).as_json() == reading.table(club, SECRETARY).as_json()


def test_a_season_and_a_later_day_give_that_season(play, points):
    play("Ana", "Bia", date="2024-03-01")
    play("Bia", "Ana", date="2025-03-01")
    assert points(season=2024, on="2025-06-01") == points(season=2024) != points()


def test_a_deep_copy_of_a_match_goes_on_by_itself():
    match = regimento.Match(regimento.load("dominoes/gatono"), ["Ana", "Bia"], seed=1)
    twin = copy.deepcopy(match)
    twin.play(twin.legal_moves()[0])
    assert twin.view() != match.view()
    match.play(match.legal_moves()[0])
    assert twin.view() == match.view()
