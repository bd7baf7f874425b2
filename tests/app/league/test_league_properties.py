"""However a history was entered, neither an export nor a checkpoint changes any table."""

import contextlib
import json
import random

import pytest
from effort import tries
from war_club_histories import history

import regimento
from regimento.app.actors import SECRETARY
from regimento.app.league.club import Club
from regimento.core.league.fold import checkpoints
from regimento.core.league.fold.titles import Titles
from regimento.core.league.standings.tables import table_keys, table_of

SEEDS = range(tries(1))


def opened(path="league.db"):
    return Club(path).replay(SECRETARY)


def tables(fold):
    return {key: table_of(fold, key).as_json() for key in table_keys(fold.rules)}


def moments(history):
    middle = history.dated[len(history.dated) // 2].content.date
    return [{}, {"on": middle}, {"season": middle.year}]


def meddle(league, chance):
    """One change of the kinds that a secretary makes. The rules may well refuse it."""
    history = opened().history
    item = chance.choice([e for e in history.events() if "players" in e.content.body])
    one, other = chance.sample(item.content.body["players"], 2)
    day, another = item.content.date, chance.choice(history.dated).content.date
    changes = [
        lambda: league.correct(item.number, "misheard", winner=one, eliminations=None),
        lambda: league.correct(item.number, "late", date=another),
        lambda: league.undo(item.number, "never played"),
        lambda: league.undo(len(league.log()), "a slip"),
        lambda: league.record("match", date=day, players=[one, other, "=Zoé"], winner=one),
        lambda: league.record("punish", date=day, player=one, votes=3, offence='a "b"; c'),
        lambda: league.rename(one, f"{one}, Jr. {chance.randrange(99)}"),
        lambda: league.merge("=Zoé", one),
    ]
    with contextlib.suppress(regimento.RegimentoError):
        chance.choice(changes)()


@pytest.fixture(params=SEEDS)
def club(request, folder, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    monkeypatch.setattr(checkpoints, "STRIDE", 25)
    league = regimento.League.init("leagues/war-club")
    (folder / "in.jsonl").write_text("\n".join(map(json.dumps, history(request.param, 220))))
    league.import_file("in.jsonl")
    return league, random.Random(request.param)


def test_export_then_import_changes_no_table(club, run):
    league, chance = club
    for _ in range(8):
        meddle(league, chance)
    ours = opened()
    assert len(ours.history.entries) > 222
    for name in ("out.jsonl", "out.csv"):
        assert run("export -o", name).status == 0
        regimento.League.init("league.db", f"{name}.db").import_file(name)
        theirs = opened(f"{name}.db")
        for when in moments(ours.history):
            assert tables(theirs.fold(tracking=[Titles], **when)) == tables(
                ours.fold(tracking=[Titles], **when)
            )


def test_checkpoints_change_no_table_even_when_damaged(club, folder):
    league, chance = club
    for _ in range(5):
        meddle(league, chance)
        for path in chance.sample(sorted(folder.glob("regimento/*.fold")), 2):
            path.write_bytes(path.read_bytes()[: chance.randrange(500)])
        now = opened()
        for when in moments(now.history):
            afresh = now.afresh([Titles()]).run(now.history.dated, **when)
            saved = opened().fold(tracking=[Titles], **when)
            assert (tables(saved), saved.denials) == (tables(afresh), afresh.denials)
            assert table_of(opened().fold(**when), "targets").as_json() == tables(afresh)["targets"]
    assert checkpoints.Checkpoints(now.history, len(now.history.dated)).latest([Titles]).done >= 200


def test_a_league_in_memory_answers_as_one_read_afresh(club, monkeypatch):
    league, chance = club
    monkeypatch.setattr(checkpoints, "STRIDE", 10_000)
    for _ in range(6):
        meddle(chance.choice([league, regimento.League()]), chance)
        for when in moments(opened().history):
            leader = league.table("annual", **when)[0]["player"]
            for name in ("annual", "titles"):
                assert league.table(name, **when) == regimento.League().table(name, **when)
            assert league.why(leader, **when) == regimento.League().why(leader, **when)
