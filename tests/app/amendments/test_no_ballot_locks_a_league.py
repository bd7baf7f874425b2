"""Whatever an amendment does, the league can be read and added to, and the amendment repealed."""

import datetime
from pathlib import Path

import pytest
from effort import tries
from hypothesis import given, settings
from hypothesis import strategies as st
from running import command

import regimento
from regimento.support.clock import StoppedClock

from .clubs import EXAMPLES, THREE_POINTS, Club, chess_club, game

AVERAGE, ENDLESS = EXAMPLES / "season-average.rules", EXAMPLES / "endless-table.rules"
FOUR = ["Ana", "Bia", "Caio", "Duda"]


def at(day):
    return Club(clock=StoppedClock(datetime.datetime.fromisoformat(day).astimezone()))


def carry(club, articles, date):
    ballot = club.propose(club.file(articles), "Ana", date=date)
    for name in ballot["electorate"]:
        club.vote(ballot["proposal"], name, "yes", date=date)
    return club.close(ballot["proposal"], date=date)


@pytest.fixture
def averaged():
    """Caio sits out 2024, so that its end divides by zero."""
    club = Club.init("leagues/simple")
    club.record("match", date="2023-05-01", players=["Ana", "Bia", "Caio"], winners=["Ana"])
    assert carry(club, AVERAGE, "2023-06-01")["passed"]
    club.record("match", date="2024-05-01", players=["Ana", "Bia"], winners=["Ana"])
    return club


def test_voters_are_warned_of_what_a_coming_season_would_break():
    club = Club.init("leagues/simple")
    club.record("match", date="2024-05-01", players=["Ana", "Bia"], winners=["Ana"])
    proposed = club.propose(AVERAGE, "Ana", date="2024-06-01")
    for (warning,) in (proposed["warnings"], club.impact(1)["warnings"]):
        assert "would fail" in warning and "Art. 8" in warning and "division by zero" in warning


@pytest.mark.parametrize(
    ("articles", "when"),
    [
        ("on game\n    add 1 / losses(winner) to points(winner)", "on the history"),
        ("table t for m in members\n    column c = 1 / (losses(m) + points(m))", "a newcomer"),
        ("title T = best(m in members by 1 / sum(points(p) for p in members))", "coming season"),
    ],
)
def test_an_amendment_is_tried_on_the_history_a_newcomer_and_the_future(club, articles, when):
    club.add(game("2024-03-01", "Ana", "Bia"), game("2024-03-02", "Caio", "Duda"))
    warnings = club.propose(club.file(f"article 9\n  {articles}"), "Ana", date="2024-04-01")
    assert any(when in each and "zero" in each for each in warnings["warnings"])


def test_a_sound_amendment_draws_no_warning_about_what_fails_already(averaged):
    harmless = averaged.file("amend article 4\n  let win_points = 2")
    assert not any("would fail" in each for each in averaged.impact(harmless)["warnings"])


def test_a_failing_rule_is_skipped_and_everything_says_so(averaged, capsys):
    lines = [
        "league record match date=2025-02-01 players=Ana,Bia winners=Bia",
        *("league table", "league table titles", "league why Ana", "league log", "league export"),
        *("league verify", "league sheet", "league publish site", "amend text", "amend list"),
    ]
    for line in lines:
        ran = command(capsys, *line.split())
        assert ran.status == 0 and ran.err.count("a rule of Art. 8 failed") == 1, line
    assert "uma regra do Art. 8" in command(capsys, "league", "table", "--lang", "pt").err
    assert "divisão por zero" in command(capsys, "league", "log", "--lang", "pt").err
    pages = [path.read_text("utf-8") for path in Path("site").rglob("*.html")]
    assert pages and all("rule of Art. 8 failed" in page for page in pages)
    assert carry(averaged, "repeal article 8", "2025-03-01")["passed"]
    assert averaged.warnings() == []


def test_a_rule_is_skipped_whole_and_the_others_still_run(club):
    club.enact(
        """article 8
  keep bonus = 0 per member
  on season_end
    for each m in members
      add 1 to bonus(m)
    emit settled
  table bonuses for m in members
    column player = m
    column bonus = bonus(m)
article 9
  on settled
    for each m in members
      add 10 + 1 / points(m) to bonus(m)"""
    )
    club.add(game("2024-07-01", "Ana", "Bia"), game("2025-02-01", "Ana", "Bia"))
    assert club.table_of("bonuses", "bonus") == dict.fromkeys(FOUR, 1)
    assert ["Art. 9" in each for each in club.warnings()] == [True]


def test_a_failing_cell_is_empty_and_its_table_shows(club, capsys):
    club.enact(
        "article 8\n  table ratios for m in members\n    column player = m\n"
        "    column ratio = points(m) / losses(m)\n    order by ratio descending"
    )
    club.add(game("2024-07-01", "Caio", "Bia"), game("2024-07-02", "Bia", "Duda"))
    ran = command(capsys, "league", "table", "ratios", "--json")
    rows = [(row["rank"], row["player"], row["ratio"]) for row in ran.json]
    assert rows == [(1, "Bia", 1), (2, "Duda", 0), (3, "Ana", None), (3, "Caio", None)]
    assert "empty for Ana, Caio: division by zero (Art. 8)" in ran.err
    assert club.why("Ana ratios ratio") and club.why("Duda above Ana ratios")
    assert command(capsys, "league", "publish", "site").status == 0
    assert "empty for Ana, Caio" in Path("site/tables/2024.html").read_text("utf-8")


def test_a_voting_rule_that_fails_gives_way_to_its_last_wording(club):
    club.enact("amend article 4\n  let electorate = [m in members where 1 / points(m) > 0]")
    ballot = club.propose(club.file(THREE_POINTS), "Ana", date="2024-08-01")
    assert ballot["electorate"] == FOUR
    assert any("Art. 4" in each and "last wording" in each for each in ballot["warnings"])


def test_a_majority_can_be_written_as_a_share(capsys):
    club = Club.init(EXAMPLES / "majority-as-share.rules")
    club.add(*({"event": "join", "date": "2024-01-01", "who": name} for name in FOUR))
    fee = club.file("amend article 2\n  let fee = 20")
    assert club.propose(fee, "Ana", date="2024-02-01")["needed"] == 1
    assert club.vote(1, "Bia", "abstain", date="2024-02-01")["warnings"] == []
    assert command(capsys, "amend", "close", 1, "--preview").status == 0
    club.vote(1, "Ana", "yes", date="2024-02-01")
    assert club.close(1, date="2024-02-02")["passed"]


def test_a_closing_can_be_undone_until_its_day_arrives():
    Club.init("leagues/simple")
    club = at("2024-06-01")
    club.record("match", date="2024-05-01", players=["Ana", "Bia"], winners=["Ana"])
    club.propose(club.file("amend article 4\n  let win_points = 2"), "Ana", date="2025-06-01")
    club.close(1, date="2025-06-02", yes=1)
    newcomers = {"players": ["Caio", "Duda", "Edu"], "winners": ["Edu"]}
    with pytest.raises(regimento.RegimentoError, match="entry 4 can be undone"):
        club.record("match", **newcomers)
    with pytest.raises(regimento.RegimentoError, match="cannot be undone"):
        at("2025-06-02").undo(4, "too late")
    club.undo(4, "a slip of the year")
    club.record("match", **newcomers)


@pytest.fixture
def small_budgets(monkeypatch):
    """The real ones take seconds to use up."""
    for module in ("core.language.tables", "app.amendments.supposing"):
        monkeypatch.setattr(f"regimento.{module}.TABLE_BUDGET", 300_000)


@pytest.mark.parametrize("line", ["amend propose {} --by Ana", "amend impact {}", "check {}"])
def test_an_endless_table_is_refused(capsys, request, line):
    if line.startswith("amend"):
        request.getfixturevalue("small_budgets")
    Club.init("leagues/simple").record("match", players=["Ana", "Bia"], winners=["Ana"])
    ran = command(capsys, *(word.format(ENDLESS) for word in line.split()))
    assert ran.status == 1 and "the table slow takes more than" in ran.err


def test_an_endless_title_or_trial_is_refused(club, small_budgets):
    club.add(*(game("2024-03-01", "Ana", "Bia") for _ in range(40)))
    slow = "sum(k * j * {} for k in numbers(1, {}) for j in numbers(1, 900))"
    title = f"article 9\n  title T = best(m in members by {slow.format('points(m)', 9000)})"
    rule = f"article 9\n  on game\n    add {slow.format('losses(loser)', 900)} to points(winner)"
    for articles, complaint in ((title, "the title T takes"), (rule, "history takes more than")):
        with pytest.raises(regimento.RulesError, match=complaint):
            club.propose(club.file(articles), "Ana", date="2024-04-01")


@pytest.mark.parametrize(
    "voting", ["", "let passes = votes_for > 0", "let passes = no\n  let electorate = members"]
)
def test_init_warns_of_rules_that_can_never_be_amended(capsys, voting):
    Path("own.rules").write_text(f'ruleset "Own"\narticle 1\n  event join(who: member)\n  {voting}')
    assert "never be amended" in command(capsys, "league", "init", "own.rules").err
    assert command(capsys, "league", "init", "leagues/simple", "--league", "b.db").err == ""


def test_a_closed_ballot_does_not_stop_a_name_being_mended(club, capsys):
    club.add({"event": "join", "date": "2024-01-02", "player": "Anna"})
    club.propose(club.file(THREE_POINTS), "Ana", date="2024-02-01")
    for name, choice in (("Ana", "yes"), ("Anna", "yes"), ("Bia", "no")):
        club.vote(1, name, choice, date="2024-02-02")
    club.close(1, date="2024-02-03")
    club.add(game("2024-03-01", "Anna", "Bia"))
    assert "stands as it was counted" in club.merge("Anna", "Ana")["warnings"][0]
    assert command(capsys, "league", "verify").status == 0
    assert command(capsys, "league", "export", "-o", "all.jsonl").status == 0
    copy = Club.init("league.db", "copy.db")
    copy.import_file("all.jsonl")
    for league in (club, copy):
        (ballot,) = league.ballots()
        assert (ballot["passed"], ballot["yes"], ballot["no"]) == (True, 2, 1)
        assert league.table_of("standings", "points")["Ana"] == 3


FIGURE = st.sampled_from(
    ["points(m)", "losses(m)", "1 / points(m)", "1 / (losses(m) - 1)", "1 / (count(members) - 5)"]
)
PART = st.sampled_from(
    [
        "on season_end\n    for each m in members\n      add {} to losses(m)",
        "on season_start\n    for each m in members\n      set points(m) to {}",
        "on month_start\n    for each m in members\n      add {} to points(m)",
        "on game\n    for each m in members\n      add {} to points(m)",
        "table t{n} for m in members\n    column c = {}\n    order by c descending",
        "title T{n} each season = best(m in members by {})",
    ]
)
SETTING = st.sampled_from(
    [
        "",
        "let electorate = [m in members where active(m) and {} > -99]",
        "let passes = votes_for > votes_against and all(m in members: {} > -99)",
        "let may_propose(m) = {} > -99",
        'let reminders = ["{{points(m)}}" for m in members where {} > 0]',
        "let season_starts_on = 1 + count(m in members where {} > 99)",
    ]
)


@settings(max_examples=tries(15))
@given(st.lists(st.tuples(PART, FIGURE), min_size=1, max_size=3), SETTING, FIGURE)
def test_a_repeal_can_always_be_carried(parts, setting, figure):
    Path("league.db").unlink(missing_ok=True)
    club = chess_club()
    club.add(game("2024-02-01", "Ana", "Bia"))
    rules = [part.format(value, n=n) for n, (part, value) in enumerate(parts)]
    voting = f"amend article 4\n  {setting.format(figure)}\n" if setting else ""
    assert carry(club, voting + "article 9\n  " + "\n  ".join(rules), "2024-03-01")["passed"]
    club.record("join", date="2024-04-01", player="Edu")
    for day in ("2024-05-01", "2025-05-01"):
        try:
            club.record("game", date=day, winner="Bia", loser="Caio")
        except regimento.RulesError:
            assert any(rule.startswith("on game") for rule in rules)
    assert all(club.table(name) is not None for name in ("standings", "titles"))
    assert carry(club, "repeal article 9", "2026-02-01")["passed"]
    club.record("game", date="2026-03-01", winner="Duda", loser="Edu")
    assert club.table_of("standings", "points")["Duda"] >= 1
