"""However a history was entered, neither an export nor a checkpoint changes any table."""

import contextlib
import json
import random

import pytest
from war_club_histories import history

import regimento
from regimento.app.league import recording
from regimento.core.league.books import Books, replay
from regimento.core.league.fold import checkpoints
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.titles import Titles
from regimento.core.league.standings.tables import table_keys, table_of

SEEDS = range(3)


def tables(fold):
    return {key: table_of(fold, key).as_json() for key in table_keys(fold.rules)}


def moments(history):
    middle = history.items[len(history.items) // 2].date
    return [{}, {"on": middle}, {"season": middle.year}]


def meddle(league, chance):
    """One change of the kinds that a secretary makes. The rules may well refuse it."""
    books = Books("league.db")
    item = chance.choice([i for i in books.history().items if "players" in i.body])
    one, other = chance.sample(item.body["players"], 2)

    def change_name(kind, name, to):
        with books.change() as change:
            recording.change_name(change, kind, name, to)

    changes = [
        lambda: league.correct(item.number, "misheard", winner=one, eliminations=None),
        lambda: league.correct(item.number, "late", date=chance.choice(books.history().items).date),
        lambda: league.undo(item.number, "never played"),
        lambda: league.undo(len(league.log()), "a slip"),
        lambda: league.record("match", date=item.date, players=[one, other, "=Zoé"], winner=one),
        lambda: league.record("punish", date=item.date, player=one, votes=3, offence='a "b"; c'),
        lambda: change_name("rename", one, f"{one}, Jr. {chance.randrange(99)}"),
        lambda: change_name("merge", "=Zoé", one),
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
    ours = Books("league.db").history()
    assert len(ours.entries) > 222
    for name in ("out.jsonl", "out.csv"):
        assert run("export -o", name).status == 0
        regimento.League.init("league.db", f"{name}.db").import_file(name)
        theirs = Books(f"{name}.db").history()
        for when in moments(ours):
            assert tables(replay(theirs, titles=True, **when)) == tables(
                replay(ours, titles=True, **when)
            )


def test_checkpoints_change_no_table_even_when_damaged(club, folder):
    league, chance = club
    for _ in range(5):
        meddle(league, chance)
        for path in chance.sample(sorted(folder.glob("regimento/*.fold")), 2):
            path.write_bytes(path.read_bytes()[: chance.randrange(500)])
        now = Books("league.db").history()
        for when in moments(now):
            afresh = Fold(now.rules, now.names(), [Titles()]).run(now.items, **when)
            saved = replay(now, titles=True, **when)
            assert (tables(saved), saved.denials) == (tables(afresh), afresh.denials)
            assert table_of(replay(now, **when), "targets").as_json() == tables(afresh)["targets"]
    assert checkpoints.Checkpoints(now, True, len(now.items)).latest().done >= 200
