"""Ratings that run for years, figures as people read them, and durations as people type them."""

import csv
import datetime
import decimal
import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import regimento
from regimento.core.language.runtime import rounded

SAMPLES = Path(__file__).parent / "samples"
STYLES = """ruleset "Styles"
article 1
  event run(who: member, time: duration, laps: list of duration = [], splits: list of split = [])
  record split(who: member, time: duration)
  keep total = 0 seconds per member
  on run
    add time + sum(laps) + sum(s.time for s in splits) to total(who)
  table shown for m in members
    column plain = 7 / 3
    column two = 5 / 2 with 2 places
    column share = 2 / 3 as a percentage
    column owed = -25 as money "R$"
    column time = total(m) as a time
    order by time
"""


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def import_events(run, events):
    Path("events.jsonl").write_text("\n".join(map(json.dumps, events)), encoding="utf-8")
    run("import events.jsonl")


def test_elo_after_one_game_and_after_five_thousand(league):
    run, chance = league(sample("elo.rules")), random.Random(1)
    run("record game date=2020-01-01 winner=Ana loser=Bia")
    assert [row["rating"] for row in run("table standings --json").json] == [1016, 984]
    expected = {"Ana": 1016, "Bia": 984, "Caio": 1000, "Duda": 1000}
    events = []
    for number in range(5000):
        winner, loser = chance.sample(sorted(expected), 2)
        gain = 32 / (1 + 10 ** ((expected[winner] - expected[loser]) / 400))
        expected[winner] += gain
        expected[loser] -= gain
        day = datetime.date(2020, 1, 2) + datetime.timedelta(number // 5)
        events.append({"event": "game", "date": str(day), "winner": winner, "loser": loser})
    import_events(run, events)
    rows = run("table standings --json").json
    assert {row["player"]: row["rating"] for row in rows} == pytest.approx(expected, abs=1e-6)
    assert f"{expected['Ana']:.4f}" in run("table standings").out
    assert f"{expected['Ana']:.4f}".replace(".", ",") in run("why Ana --lang pt").out


def test_the_published_nfl_ratings(league, reference_data):
    def rows(ending):
        path = reference_data / f"tournaments/ratings/nfl-2019-2020{ending}.csv"
        return list(csv.DictReader(path.read_text("utf-8").splitlines()))

    run, games = league(sample("nfl-elo.rules")), rows("")
    starts = [{"event": "start", "date": "2019-09-01", **row} for row in rows(".start")]
    import_events(run, starts + games)
    # A rating before a game is the one after the team's last, if no season has turned between.
    published = list(zip(games, rows(".elo"), strict=True))
    for game, before in [*published[20:260:40], *published[-200::40], published[-1]]:
        eve = datetime.date.fromisoformat(game["date"]) - datetime.timedelta(1)
        table = {row["team"]: row["elo"] for row in run(f"table ratings --on {eve} --json").json}
        for side in ("home", "away"):
            assert table[game[side]] == pytest.approx(float(before[f"{side}_before"]), abs=0.001)


def test_a_column_has_its_style_everywhere_but_in_json(league):
    run = league(STYLES)
    run("record run who=Ana time=45:30")
    assert "2.3333 2.50 66.7% -R$ 25.00 45:30" in " ".join(run("table").out.split())
    assert "2,3333 2,50 66,7% -R$ 25,00 45:30" in " ".join(run("table --lang pt").out.split())
    assert "1,Ana,2.333333333,2.50,66.7%,-25.00,0:45:30" in run("table --csv").out
    assert "1;Ana;2,333333333;2,50;66,7%;-25,00;0:45:30" in run("table --csv --lang pt").out
    [row] = run("table --json").json
    assert (row["plain"], row["share"], row["time"]) == (7 / 3, 2 / 3, 2730)
    assert "45:30" in run("log").out
    run("publish site")
    assert "66.7%" in Path("site/index.html").read_text("utf-8")


def test_why_shows_enough_places_to_tell_two_figures_apart(league):
    run = league(STYLES.replace("as a time", "as a time with 0 places"))
    run("record run who=Ana time=45:30.01")
    run("record run who=Bia time=45:30.02")
    assert "45:30.01 against 45:30.02" in " ".join(run("why Ana above Bia").out.split())


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        *[("time=45:30", 2730), ("time=1:02:03", 3723), ("time=0:09,58", 9.58), ("time=90", 90)],
        *[("time='45 minutes'", 2700), ("time=1h30", 5400), ("time='1,5 horas'", 5400)],
        *[("time='45 Minutos e 30 segundos'", 2730), ("time='1 day, 2:00:00'", 93600)],
        ("time=0 laps='1:00, 2 minutes, 0:30'", 210),
        ("time=0 laps='10 20'", 30),
        ("time=0 splits='Ana:1:30, Bia 2:00, Caio 1 hour, Duda:5'", 3815),
    ],
)
def test_durations_as_people_type_them(league, typed, seconds):
    run = league(STYLES)
    run(f"record run who=Ana {typed}")
    assert sum(row["time"] for row in run("table --json").json) == seconds


@pytest.mark.parametrize("typed", ["45:75", "soon", "3 parsecs", "1.500 minutes", "5 min 2 h"])
def test_what_is_no_duration_is_refused_with_an_example(league, typed):
    assert "as in 45:30" in league(STYLES)(f"record run who=Ana time='{typed}'", status=1).err


def test_a_workbooks_time_cells(league):
    openpyxl = pytest.importorskip("openpyxl")
    run, book = league(STYLES), openpyxl.Workbook()
    book.active.append(["event", "date", "who", "time"])
    book.active.append(["run", "2024-01-01", "Ana", datetime.time(0, 45, 30)])
    book.active.append(["run", "2024-01-01", "Bia", datetime.timedelta(hours=26, seconds=1.5)])
    book.save("times.xlsx")
    run("import times.xlsx")
    assert [row["time"] for row in run("table --json").json] == [2730, 93601.5]


SHARES = """ruleset "Shares"
article 1
  > It takes {needed} of the votes.
  let needed = 2 / 3
  event join(who: member)
  table shares for m in members
    column shares = [needed, 2.5]
    column time = 2730 seconds
"""


def test_decimals_in_a_list_and_a_fraction_in_prose(league):
    run = league(SHARES)
    run("record join who=Ana")
    assert "0,6667; 2,5" in run("table --lang pt").out
    assert ",0:45:30" in run("table --csv").out
    rules = regimento.load("club.rules")
    assert rules.prose(rules.regulation.articles[0]) == "It takes 2/3 of the votes."


@given(st.fractions(-(10**25), 10**25, max_denominator=10**60))
def test_rounding_agrees_with_decimal(number):
    exact = decimal.Context(prec=200).divide(number.numerator, number.denominator)
    step = decimal.Decimal(1).scaleb(max(-29, min(0, exact.adjusted() - 19)))
    assert rounded(number) == exact.quantize(step, context=decimal.Context(prec=200))


def test_a_workbook_gets_whole_values_in_their_columns_styles(league):
    openpyxl = pytest.importorskip("openpyxl")
    run = league(STYLES)
    run("record run who=Ana time=45:30")
    run("table --output table.xlsx")
    *numbers, time = openpyxl.load_workbook("table.xlsx").active[2][2:]
    assert [cell.value for cell in numbers] == pytest.approx([7 / 3, 2.5, 2 / 3, -25])
    assert [cell.number_format for cell in numbers] == ["General", "0.00", "0.0%", "0.00"]
    assert time.value == datetime.timedelta(seconds=2730)


def test_an_events_fraction_is_exported_exactly_but_not_like_a_date(league):
    run = league(sample("nfl-elo.rules"))
    run("record start date=2020-01-01 team=A rating=7/3")
    run("record start date=2020-01-01 team=B rating=-1/3")
    run("export --csv --output all.csv")
    assert ",2 1/3," in Path("all.csv").read_text("utf-8")
    run("init club.rules --league copy.db")
    run("import all.csv --league copy.db")
    assert run("export --league copy.db").out == run("export").out
