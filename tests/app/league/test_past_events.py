"""Rules that read earlier events."""

import datetime
import json
import random
from importlib.resources import files
from pathlib import Path

import pytest
from running import command

import regimento
from regimento.app.actors import SECRETARY
from regimento.app.league.club import Club
from regimento.core.league.fold import checkpoints

RULES = """\
ruleset "Club"
article 1
  event game(winner: member, loser: member, watchers: list of member = [], moves: number = 30)
  deny rated for game when moves < 10
  on game
    emit result(player: winner, points: 3)
    emit result(player: loser, points: 1)
  on season_end
    for each m in members
      emit result(player: m, points: 10)
article 2
  let electorate = members
  let passes = votes_for > votes_against
"""
TABLE = """\
article 3
  let wins(m) = count(g in past(game) where g.winner == m and g.rated)
  table tally for m in members
    column wins = wins(m)
    column points = sum(r.points for r in past(result) where r.player == m)
    sort by name(m)
  title Veteran for good = [m in members where wins(m) >= 2]
"""


def found(more=""):
    Path("club.rules").write_text(RULES + more, "utf-8")
    return regimento.League.init("club.rules")


def play(league, winner, loser, date="2024-02-01", **more):
    return league.record("game", date=date, winner=winner, loser=loser, **more)


def tally(league, **when):
    return {r["player"]: (r["wins"], r["points"]) for r in league.table("tally", **when)}


@pytest.fixture
def amend(folder, capsys):
    def amend(text, date="2025-03-01", more=()):
        Path("change.rules").write_text(f'amendment "Change"\n{text}', "utf-8")
        words = ["propose", "change.rules", "--by", "Ana", "--date", date, "--json", *more]
        number = command(capsys, "amend", *words).json["proposal"]
        command(capsys, "amend", "vote", number, "Ana", "yes", "--date", date)
        assert command(capsys, "amend", "close", number, "--date", date, "--json").json["passed"]

    return amend


def mistakes(more):
    Path("club.rules").write_text(RULES + more, "utf-8")
    with pytest.raises(regimento.RulesError) as raised:
        regimento.load("club.rules")
    return [each.message for each in raised.value.diagnostics]


def test_tables_titles_and_corrections_follow_the_past(run):
    league = found(TABLE)
    play(league, "Ana", "Bia")
    play(league, "Ana", "Bia", moves=5)
    play(league, "Ana", "Bia", "2024-03-01")
    assert tally(league, on="2024-03-01") == {"Ana": (2, 9), "Bia": (0, 3)}
    assert [(r["player"], r["since"]) for r in league.table("titles")] == [("Ana", "2024-03-01")]
    assert run("correct 2 winner=Bia loser=Ana --reason swapped").status == 0
    assert tally(league, on="2024-03-01") == {"Ana": (1, 7), "Bia": (1, 5)}


def test_why_names_the_events_that_counted(run):
    league = found(TABLE)
    for winner, loser, moves in [("Ana", "Bia", 30), ("Bia", "Ana", 30), ("Ana", "Bia", 5)] * 2:
        play(league, winner, loser, moves=moves)
    said = run("why Ana wins").out
    assert "2 earlier events count (game)" in said
    assert '"entries": [2, 5]' in json.dumps(run("why Ana wins --json").json)


def test_only_after_sees_the_event_itself_and_a_refusal_leaves_no_trace(folder):
    league = found("""\
article 3
  keep seen: list of number = []
  on game
    add count(past(game)) to seen
  after game
    add count(g in past(game) where g.winner == winner) * 10 to seen
    emit counted(moves)
  forbid counted when moves == 99
  table log for n in [1]
    column seen = seen
""")
    play(league, "Ana", "Bia")
    with pytest.raises(regimento.Refused):
        play(league, "Ana", "Bia", moves=99)
    play(league, "Ana", "Bia")
    assert league.table("log")[0]["seen"] == [0, 10, 1, 20]


def test_nothing_is_kept_unless_a_rule_asks(folder):
    play(found("article 3\n  forbid game when count(past(game)) > 5"), "Ana", "Bia")
    assert list(Club(Path("league.db")).replay(SECRETARY).fold().state.pasts) == ["game"]


@pytest.mark.parametrize("more", [(), ("--starts", "2026-01-01"), ("--applies-from", "2025-01-15")])
def test_an_amendment_that_is_the_first_to_ask_has_the_whole_past(amend, monkeypatch, more):
    monkeypatch.setattr(checkpoints, "STRIDE", 2)
    league = found()
    play(league, "Ana", "Bia")
    play(league, "Ana", "Bia", moves=5)
    play(league, "Bia", "Ana", "2025-02-01")
    amend(TABLE, more=more)
    play(league, "Ana", "Bia", "2026-02-01")
    expected = {"Ana": (2, 30), "Bia": (1, 26)}
    assert tally(league, on="2026-02-01") == expected
    assert tally(regimento.League("league.db"), on="2026-02-01") == expected


def test_a_draft_that_asks_can_be_studied(folder, capsys):
    play(found(), "Ana", "Bia")
    Path("change.rules").write_text(f'amendment "Change"\n{TABLE}', "utf-8")
    assert command(capsys, "amend", "impact", "change.rules", "--json").json["changed"]


def test_older_events_take_the_fields_that_an_amendment_gives_them(amend, run):
    league = found(TABLE)
    play(league, "Ana", "Bia")
    amend("""\
amend article 1
  event game(hall: text, loser: member, winner: member, moves: number = 30, boards: number = 1)
  deny fair for game when boards > 2
  table games for g in past(game)
    column facts = (g.number, g.winner, g.boards, g.fair)
  table halls for g in past(game)
    column hall = g.hall
""")
    play(league, "Bia", "Ana", "2025-04-01", hall="Sé", boards=3)
    facts = [row["facts"] for row in league.table("games")]
    assert facts == [[1, "Ana", 1, True], [2, "Bia", 3, False]]
    shown = run("table halls")
    assert "older than its field hall" in shown.out + shown.err


def test_a_narrowed_search_finds_what_a_whole_one_does(folder):
    tests = [
        "g.winner == m",
        "m in g.watchers and g.date >= date - 20 days",
        "date - 9 days < g.date and m == g.loser and g.rated",
        "g.season == season and g.moves == 5",
        "g.winner == m or g.loser == m",
    ]
    lines = ["article 3", "  table both for m in members"]
    for n, test in enumerate(tests):
        lines.append(f"    column quick{n} = [g.number for g in past(game) where {test}]")
        lines.append(f"    column slow{n} = [g.number for g in past(game) + [] where {test}]")
    league, chance = found("\n".join(lines)), random.Random(1)
    for day in range(40):
        date = datetime.date(2024, 12, 1) + datetime.timedelta(day)
        people = chance.sample(["Ana", "Bia", "Caio", "Duda"], 4)
        play(league, *people[:2], date, watchers=people[2:] * 2, moves=chance.choice([5, 30]))
    rows = league.table("both", on=date)
    for n in range(len(tests)):
        assert [row[f"quick{n}"] for row in rows] == [row[f"slow{n}"] for row in rows]
        assert any(row[f"quick{n}"] for row in rows)


def test_a_search_through_the_past_is_charged_to_the_budget(folder):
    league = found("""\
article 3
  forbid game when count(n for g in past(game) for n in numbers(1, 100000) where n > g.moves) < 0
""")
    with pytest.raises(regimento.RulesError, match="steps"):
        for _game in range(40):
            play(league, "Ana", "Bia")


def test_the_past_agrees_with_the_war_clubs_register(folder):
    Path("club.rules").write_text(
        'ruleset "Club"\nextends "leagues/war-club"\narticle 30\n'
        "  table register for m in past(partida)\n"
        "    column number = m.número\n    column winner = m.vencedor\n    column valid = m.válida",
        "utf-8",
    )
    league = regimento.League.init("club.rules")
    league.import_file(str(files("regimento.rulesets") / "leagues" / "war-club.demo.jsonl"))
    kept = [{k: v for k, v in row.items() if k != "date"} for row in league.table("matches")]
    assert league.table("register") == kept


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("count(past(gmae))", "no event called gmae"),
        ("count(past(season_end))", "no event called season_end"),
        ("count(past(1))", "the name of an event"),
        ("sum(g.mvoes for g in past(game))", "have no mvoes"),
        ("sum(r.player for r in past(result))", "list of member"),
        ("lookup(moves, 1, 2)", "and then its rows"),
        ("lookup(moves, 1: 2, 1: 3) otherwise 0", "given twice"),
        ('lookup(moves, "a": 2) otherwise 0', "number is needed"),
        ("lookup(moves, 1: 2)", "may be missing"),
        ("band(moves, 5: 2, 1: 3) otherwise 0", "above the one before"),
    ],
)
def test_a_mistake_is_told_once(folder, value, cause):
    [message] = mistakes(f"article 3\n  forbid game when {value} > 1")
    assert cause in message


def test_a_file_that_had_these_names_keeps_them(folder):
    league = found("""\
article 3
  keep past = 0
  let band(n) = n + 1
  on game
    add band(1) to past
  table lookup for n in [past]
    column in_force = n
""")
    play(league, "Ana", "Bia")
    assert league.table("lookup") == [{"in_force": 2}]
