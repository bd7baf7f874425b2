"""Months, events that fall due, and seasons that are not calendar years."""

import datetime
import json
import random

import pytest

import regimento
from regimento.app.actors import SECRETARY
from regimento.app.league.club import Club
from regimento.core.league.fold import checkpoints

BALLOTS = """
article 9 "Amendments"
  let electorate = members
  let passes = votes_for > 0
"""
LADDER = """ruleset "Ladder"
article 1 "Challenges"
  event challenge(by: member, against: member)
  event result(winner: member, loser: member)
  keep wins = 0 per member
  keep last_win = 2000-01-01 per member
  on result
    add 1 to wins(winner)
    set last_win(winner) to date
  table standings for m in members
    column wins = wins(m)
    column last_win = last_win(m)
    order by wins descending
article 2 "Default"
  let limit = 14 days
  on result
    cancel walkover(by: winner, against: loser)
    cancel walkover(by: loser, against: winner)
  on challenge
    emit walkover(by, against) after limit
  on walkover
    emit result(winner: by, loser: against)
"""
SEASONS = """ruleset "Seasons"
article 1 "Wins"
  event win(who: member)
  event opening(host: member)
  event final(who: member)
  keep wins = 0 per member each season
  keep hosted = 0 per member each season
  on win, final
    add 1 to wins(who)
  on opening
    add 1 to hosted(host)
  table standings for m in members
    column wins = wins(m)
    column hosted = hosted(m)
    column season = this_season
    order by wins descending
  title Champion each season = best(m in members where wins(m) > 0 by wins(m))
article 2 "Seasons"
"""


def found(folder, text):
    (folder / "club.rules").write_text(text + BALLOTS, "utf-8")
    return regimento.League.init("club.rules")


def amend(league, text, date):
    number = league.propose_text(f'amendment "Change"\n{text}\n', "Ana", date=date)["proposal"]
    league.vote(number, "Ana", "yes", date=date)
    assert league.close(number, date=date)["passed"]


def column(league, name="wins", **when):
    return {row["player"]: row[name] for row in league.table("standings", **when)}


def champions(league, **when):
    return [(row["season"], row["player"]) for row in league.table("titles", **when)]


def mistakes(folder, text):
    (folder / "club.rules").write_text(text, "utf-8")
    with pytest.raises(regimento.RulesError) as raised:
        regimento.load("club.rules")
    return str(raised.value)


@pytest.fixture
def ladder(folder):
    league = found(folder, LADDER)
    league.record("challenge", date="2024-03-01", by="Ana", against="Bia")
    return league


def test_a_challenge_falls_due_when_its_last_day_is_over(ladder):
    assert column(ladder, on="2024-03-15") == {"Ana": 0, "Bia": 0}
    assert column(ladder, on="2024-03-16") == {"Ana": 1, "Bia": 0}
    assert column(ladder, "last_win", on="2026-01-01")["Ana"] == "2024-03-15"


def test_a_match_on_the_last_day_calls_off_its_own_walkover_and_no_other(ladder):
    ladder.record("challenge", date="2024-03-01", by="Caio", against="Duda")
    ladder.record("challenge", date="2024-03-01", by="Edu", against="Fabi")
    ladder.record("result", date="2024-03-15", winner="Bia", loser="Ana")
    winners = [name for name, wins in column(ladder, on="2024-04-01").items() if wins]
    assert winners == ["Bia", "Caio", "Edu"]


def test_why_leads_from_what_fell_due_to_the_entry_that_put_it_off(ladder):
    said = json.dumps(ladder.why("Ana wins", on="2024-04-01"), ensure_ascii=False)
    assert "“walkover”, which fell due (2024-03-15)" in said
    assert '"entries": [2]' in said
    assert "falls due when 2024-03-15 is over" in json.dumps(ladder.why("challenge 1"))


def test_what_waits_keeps_its_day_and_runs_under_the_new_rules(ladder):
    change = "amend article 2\n  let limit = 2 days\n  on walkover\n    add 10 to wins(by)"
    amend(ladder, change, "2024-03-02")
    assert column(ladder, on="2024-03-15")["Ana"] == 0
    assert column(ladder, on="2024-03-16")["Ana"] == 11


def test_what_waits_lapses_with_its_article(ladder):
    amend(ladder, "repeal article 2", "2024-03-02")
    assert column(ladder, on="2024-04-01")["Ana"] == 0


def test_what_waits_is_read_by_the_names_of_its_fields(ladder):
    change = """replace article 2
  event walkover(points: number = 5, against: member, by: member)
  on walkover
    add points to wins(by)"""
    amend(ladder, change, "2024-03-02")
    assert column(ladder, on="2024-04-01") == {"Ana": 5, "Bia": 0}


def test_a_refused_event_puts_nothing_off(folder):
    more = "  after challenge\n    emit check(by)\n  forbid check when wins(by) == 0"
    league = found(folder, LADDER + more)
    league.record("result", date="2024-03-01", winner="Ana", loser="Bia")
    with pytest.raises(regimento.Refused):
        league.record("challenge", date="2024-03-01", by="Bia", against="Ana")
    assert column(league, on="2024-05-01") == {"Ana": 1, "Bia": 0}


def test_saved_folds_give_what_a_fresh_one_does(folder, monkeypatch):
    monkeypatch.setattr(checkpoints, "STRIDE", 7)
    league, chance = found(folder, LADDER), random.Random(1)
    day, results = datetime.date(2023, 12, 1), 0
    for _ in range(40):
        day += datetime.timedelta(chance.randrange(6))
        one, other = chance.sample(["Ana", "Bia", "Caio"], 2)
        if chance.random() < 0.7:
            league.record("challenge", date=day, by=one, against=other)
        else:
            league.record("result", date=day, winner=one, loser=other)
            results += 1
    end = day + datetime.timedelta(30)
    from_disk = column(regimento.League("league.db"), on=end)
    monkeypatch.setattr(checkpoints, "STRIDE", 1000)
    assert column(league, on=end) == from_disk == column(regimento.League("league.db"), on=end)
    assert sum(from_disk.values()) > results


def test_a_day_runs_in_a_fixed_order(folder):
    events = ["season_start", "month_start", "early", "note", "late", "later"]
    events += ["month_end", "season_end"]
    rules = "".join(f'  on {name}\n    add "{name}" to diary\n' for name in events)
    text = f"""ruleset "Order"
article 1
  event plan(day: date)
  event note()
  keep diary: list of text = []
  on plan
    emit late after day
    emit later after day
    emit early on day
  table standings for line in diary
    column line = line
{rules}"""
    league = found(folder, text)
    for day in ("2023-12-31", "2024-01-01"):
        league.record("plan", date="2023-12-20", day=day)
        league.record("note", date=day)
    diary = [row["line"] for row in league.table("standings", on="2024-01-02")]
    assert diary == ["season_start", *events[2:], *events[:6]]


def test_an_event_may_put_itself_off_again(folder):
    weekly = """  on opening
    emit pay(host) on date + 1 week
  on pay
    add 1 to wins(host)
    emit pay(host) on date + 1 week"""
    league = found(folder, SEASONS + weekly)
    league.record("opening", date="2024-01-01", host="Ana")
    assert column(league, on="2024-01-29") == {"Ana": 4}


@pytest.mark.parametrize(
    "again",
    ["emit tick on date", "emit tick after 1 day\n    emit tick after 1 day"],
    ids=["at once", "twice"],
)
def test_events_that_breed_are_stopped(folder, again):
    league = found(folder, f"{SEASONS}  on opening, tick\n    {again}")
    league.record("opening", date="2024-01-01", host="Ana")
    fold = Club("league.db").replay(SECRETARY).fold(datetime.date(9000, 1, 1))
    [said] = map(str, fold.failures())
    assert "too much work" in said or "waiting for their day" in said
    assert "Art. 2" in said


def test_a_file_with_its_own_month_start_is_left_alone(folder):
    own = "  event month_start(who: member)\n  on month_start\n    add 1 to wins(who)"
    league = found(folder, SEASONS + own)
    league.record("month_start", date="2024-01-10", who="Ana")
    assert column(league, on="2024-06-01") == {"Ana": 1}


@pytest.fixture
def halves(folder):
    league = found(folder, SEASONS + "  let months_per_season = 6")
    for date, who in (("2023-08-01", "Caio"), ("2024-06-30", "Ana"), ("2024-07-01", "Bia")):
        league.record("win", date=date, who=who)
    return league


def test_short_seasons_are_numbered_within_their_year(halves, run):
    assert champions(halves) == [("2023.2", "Caio"), ("2024.1", "Ana"), ("2024.2", "Bia")]
    assert column(halves, season="2024.1") == {"Ana": 1, "Caio": 0}
    assert column(halves, season=2024) == column(halves, season="2024.2") == column(halves)
    assert run("table --season 2023.2 --json").json[0]["season"] == "2023.2"
    assert "Ana has held Champion 2024.1" in run("why Champion 2024.1").out


@pytest.mark.parametrize("name", ["2024.3", "2024.0", "spring", "0"])
def test_a_season_that_never_was_is_refused(halves, run, name):
    ran = run(f"table --season {name}")
    assert ran.status and "season" in ran.err and not ran.out


def test_the_site_has_a_page_for_each_short_season(halves, run, folder):
    assert run("publish site").status == 0
    pages = folder.glob("site/**/tables/2024.1.html")
    assert any("Tables of 2024.1" in page.read_text("utf-8") for page in pages)
    assert not [each for each in folder.glob("site/**/*.html") if "2024000" in each.read_text()]


def test_short_seasons_count_from_the_first_month_and_the_last_is_cut_short(folder):
    calendar = "  let months_per_season = 5\n  let season_starts_in = August"
    league = found(folder, SEASONS + calendar)
    league.record("win", date="2023-08-01", who="Ana")
    days = ("2023-12-31", "2024-01-01", "2024-06-01", "2024-07-31", "2024-08-01")
    seasons = [column(league, "season", on=day)["Ana"] for day in days]
    assert seasons == ["2023.1", "2023.2", "2023.3", "2023.3", "2024.1"]


def test_an_amendment_can_shorten_the_season_under_way(folder):
    league = found(folder, SEASONS)
    league.record("win", date="2024-02-01", who="Ana")
    amend(league, "amend article 2\n  let months_per_season = 6", "2024-03-01")
    league.record("win", date="2024-08-01", who="Bia")
    assert champions(league) == [("2024", "Ana"), ("2024.2", "Bia")]
    assert column(league, season=2024) == column(league, season="2024.1") == {"Ana": 1}


def test_an_event_can_start_a_season_and_belongs_to_it(folder):
    league = found(folder, SEASONS + "  on opening\n    start season")
    league.record("opening", date="2023-10-01", host="Ana")
    league.record("win", date="2024-02-01", who="Ana")
    league.record("opening", date="2024-02-01", host="Caio")
    league.record("win", date="2024-02-01", who="Bia")
    league.record("opening", date="2024-05-01", host="Bia")
    assert champions(league) == [("2023.1", "Ana"), ("2024.1", "Bia")]
    assert column(league, "hosted", season="2023.1") == {"Ana": 1}
    assert column(league, "hosted", season="2024.1") == {"Ana": 0, "Bia": 0, "Caio": 1}
    assert set(column(league, "season").values()) == {"2024.2"}
    assert "a season starts with it" not in json.dumps(league.why("win 1"))
    assert json.dumps(league.why("opening 2")).count("a season starts with it") == 1


def test_an_event_can_end_the_season_with_its_day(folder):
    league = found(folder, SEASONS + "  on final\n    end season")
    league.record("final", date="2024-03-01", who="Ana")
    assert column(league, on="2024-03-01") == {"Ana": 1}
    league.record("win", date="2024-03-02", who="Bia")
    assert champions(league, on="2025-06-01") == [("2024.1", "Ana"), ("2024.2", "Bia")]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("let months_per_season = 18", "from 1 to 12"),
        ("on season_start\n    end season", "cycle"),
        ("on win\n    emit bonus after 14", "after 14 days"),
        ("on win\n    emit bonus after 3 hours", "whole days"),
        ("on win\n    cancel finale", "Did you mean final?"),
        ("on win\n    cancel final(whom: who)", "no field called whom"),
        ("on win\n    cancel final(who: 3)", "member is needed"),
    ],
)
def test_mistakes_about_time_are_found_by_the_check(folder, lines, said):
    assert said in mistakes(folder, f"{SEASONS}  {lines}")


def test_a_game_has_no_calendar(folder):
    text = 'ruleset "Late"\nextends "dominoes/gatono"\narticle 90\n  on deal\n    end season'
    assert "only in a league" in mistakes(folder, text)


BY_THE_PAST = """
  let wins_in(s) = count(w in past(win) where w.season == s)
  table counts for m in members
    column now = wins_in(season)
    column year = wins_in(2024)
    column earlier = count(w in past(win) where w.season < season)
    column since = count(w in past(win) where w.season >= 2024)
  table wins_so_far for w in past(win)
    column season = w.season
"""


def test_past_events_tell_short_seasons_apart_and_still_know_their_year(folder, run):
    league = found(folder, SEASONS + "  let months_per_season = 6" + BY_THE_PAST)
    for date in ("2023-08-01", "2024-02-01", "2024-03-01", "2024-07-01"):
        league.record("win", date=date, who="Ana")
    assert league.table("counts") == [
        {"player": "Ana", "now": 1, "year": 3, "earlier": 3, "since": 3}
    ]
    seasons = ["2023.2", "2024.1", "2024.1", "2024.2"]
    assert [row["season"] for row in league.table("wins_so_far")] == seasons
    assert run("table wins_so_far --csv").out.split()[1:] == seasons


def test_what_came_before_the_seasons_were_shortened_is_not_of_the_second_half(folder):
    league = found(folder, SEASONS + BY_THE_PAST)
    league.record("win", date="2024-02-01", who="Ana")
    amend(league, "amend article 2\n  let months_per_season = 6", "2024-03-01")
    league.record("win", date="2024-08-01", who="Ana")
    (row,) = league.table("counts")
    assert (row["now"], row["year"], row["earlier"]) == (1, 2, 1)


def test_a_deadline_does_not_carry_the_standings_into_an_empty_season(folder, run):
    seasonal = LADDER.replace("keep wins = 0 per member", "keep wins = 0 per member each season")
    league = found(folder, seasonal.replace("    column last_win = last_win(m)\n", ""))
    league.record("result", date="2024-02-01", winner="Ana", loser="Bia")
    league.record("challenge", date="2024-03-01", by="Ana", against="Bia")
    assert column(league) == {"Ana": 2, "Bia": 0}
    assert run("publish site").status == 0
    assert [page.name for page in folder.glob("site/tables/*")] == ["2024.html"]


@pytest.mark.parametrize("event", ["walkover", "result"])
def test_a_table_of_past_events_shows_what_has_fallen_due(folder, event):
    league = found(folder, LADDER + f"  table lost for e in past({event})\n    column day = e.date")
    league.record("challenge", date="2024-03-01", by="Ana", against="Bia")
    assert league.table("lost") == [{"day": "2024-03-15"}]


def test_an_event_can_fall_due_in_a_number_of_months(folder):
    league = found(folder, LADDER.replace("14 days", "months_later(date, 3)"))
    league.record("challenge", date="2023-11-30", by="Ana", against="Bia")
    assert column(league, "last_win", on="2024-03-01")["Ana"] == "2024-02-29"


def test_months_as_a_duration_get_a_hint(folder):
    assert "months_later(date, 3)" in mistakes(folder, LADDER.replace("14 days", "3 months"))


def test_a_table_that_time_has_emptied_is_shown_empty(folder):
    league = regimento.League.init("leagues/ladder")
    for player in ("Ana", "Bia"):
        league.record("join", date="2024-03-01", player=player)
    league.record("challenge", date="2024-03-02", by="Bia", against="Ana")
    assert len(league.table("challenges", on="2024-03-16")) == 1
    assert league.table("challenges") == []
    assert column(league, "rank") == {"Bia": 1, "Ana": 2}
