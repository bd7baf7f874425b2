"""Published series and ratings, and a rating that a league adopts."""

import csv
import json
import math
import random
from pathlib import Path

import pytest
from manual import blocks

import regimento
from regimento.core.examples import run_examples

from .rows import cells

FOR_TEAMS = blocks("cookbook.md", "rules")[1]


def sheet(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def adopting(name, lines=""):
    return f'article 30 "Rating"\n  adopts "ratings/{name}"\n{lines}'


def game(player, opponent, score, date="2024-03-10"):
    winners = {1: [player], 0: [opponent], 0.5: []}[score]
    return {"event": "match", "date": date, "players": [player, opponent], "winners": winners}


def by_player(league, table, **when):
    return {row["player"]: row for row in league.table(table, **when)}


@pytest.mark.parametrize("year", [1988, 2007])
def test_a_season_of_formula_1(new_league, reference_data, tmp_path, year):
    if year == 1988:
        rules = reference_data.parent / "examples/f1-1988.rules"
        league = regimento.League.init(rules, tmp_path / "f1.db")
    else:
        league = new_league(
            "series", "amend article 2\n  let place_points = [10, 8, 6, 5, 4, 3, 2, 1]"
        )
    folder = reference_data / "tournaments/series"
    league.import_file(folder / f"f1-{year}.csv")
    scorers = [
        (str(r["rank"]), r["player"], str(r["points"])) for r in league.table() if r["points"]
    ]
    published = cells(sheet(folder / f"f1-{year}.table.csv"), "rank", "player", "points")
    assert sorted(scorers) == sorted(published)


def test_the_prose_says_how_many_results_count(new_league):
    rules = new_league("series", "amend article 3\n  let results_counted = 11").rules()
    assert "the sum of their best 11 results" in rules.prose(rules.regulation.find("3"))


def test_fides_published_tables(tmp_path, reference_data):
    folder = reference_data / "tournaments/ratings"
    lines = ["let fide_widest = 2000"]
    for row in sheet(folder / "fide-expected-score.csv"):
        for gap in (row["difference_from"], row["difference_to"] or 1999):
            lines.append(f"expect fide_expected({gap}) == {row['higher']}")
            lines.append(f"expect fide_expected(-{gap}) == {row['lower']}")
    for row in sheet(folder / "fide-performance.csv"):
        lines.append(f"expect fide_difference({row['score']}) == {row['difference']}")
    text = 'ruleset "T"\nextends "ratings/fide"\narticle 9\n  example "tables"\n    '
    (tmp_path / "t.rules").write_text(text + "\n    ".join(lines), "utf-8")
    rules = regimento.load(tmp_path / "t.rules")
    assert [each.failure for each in run_examples(rules, only=rules.sources[-1])] == [None]


def test_fide_rounds_once_a_period_and_lowers_k_for_many_games(new_league):
    games = [game("Ana", f"P{n}", 1) for n in range(18)] + [game("Ana", "P0", 0, "2024-04-02")]
    league = new_league("simple", adopting("fide"), games)
    march = by_player(league, "fide", on="2024-03-31")["Ana"]
    assert (march["rating"], march["k"], march["to_come"]) == (1500, 38, 342)
    # In April, Ana's 1842 against 1480 was expected to score 0.90.
    assert by_player(league, "fide", on="2024-05-01")["Ana"]["rating"] == 1842 - 36
    assert "K was 40 for Ana" in str(league.why("Ana fide change"))


def test_glickmans_example(new_league, reference_data):
    before, *opponents, after = sheet(reference_data / "tournaments/ratings/glicko2-example.csv")
    events = []
    for number, row in enumerate([before, *opponents]):
        start = {key: row[key] for key in ("rating", "deviation", "volatility") if row[key]}
        events.append(
            {"event": "set_glicko", "date": "2024-03-01", "player": f"P{number}", **start}
        )
    events += [game("P0", f"P{n}", int(row["score"])) for n, row in enumerate(opponents, 1)]
    league = new_league("simple", adopting("glicko-2"), events)
    ours = by_player(league, "glicko", on="2024-04-01")["P0"]
    for column, allowed in (("rating", 0.01), ("deviation", 0.01), ("volatility", 0.00001)):
        assert ours[column] == pytest.approx(float(after[column]), abs=allowed)


def plain_glicko(own, results, tau):
    """One period, on the paper's own scale, with the volatility found by halving."""
    mu, phi, sigma = own
    if not results:
        return mu, min(math.hypot(phi, sigma), max(phi, 350 / 173.7178)), sigma
    evidence = surplus = 0
    for (theirs, their_phi, _), score in results:
        weight = (1 + 3 * their_phi**2 / math.pi**2) ** -0.5
        expected = 1 / (1 + math.exp(-weight * (mu - theirs)))
        evidence += weight**2 * expected * (1 - expected)
        surplus += weight * (score - expected)
    a = math.log(sigma**2)
    low, high = a - 3, a + 3
    for _ in range(60):
        x = (low + high) / 2
        total = phi**2 + 1 / evidence + math.exp(x)
        pull = math.exp(x) * ((surplus / evidence) ** 2 - total) / (2 * total**2)
        low, high = (x, high) if pull > (x - a) / tau**2 else (low, x)
    sigma = math.exp(x / 2)
    phi = (1 / (phi**2 + sigma**2) + evidence) ** -0.5
    return mu + phi**2 * surplus, phi, sigma


def test_glicko_over_a_year_with_the_clubs_own_figures(new_league):
    chance, names = random.Random(3), ["Ana", "Bia", "Caio", "Duda", "Edu"]
    state, events = {}, []
    for month in range(1, 13, 2):
        games = [
            (*chance.sample(names, 2), chance.choice([1, 1, 0.5])) for _ in range(month % 5 * 2)
        ]
        events += [game(*each, f"2024-{month:02}-15") for each in games]
        state = {p: (0, 350 / 173.7178, 0.06) for each in games for p in each[:2]} | state
        both = games + [(b, a, 1 - score) for a, b, score in games]
        state = {
            p: plain_glicko(own, [(state[b], score) for a, b, score in both if a == p], 1.2)
            for p, own in state.items()
        }
    figures = "  let glicko_tau = 1.2\n  let glicko_months = 2\n  let glicko_start = 1000"
    league = new_league("simple", adopting("glicko-2", figures), events)
    for player, row in by_player(league, "glicko", on="2025-01-01").items():
        mu, phi, sigma = state.pop(player)
        expected = (1000 + 173.7178 * mu, 173.7178 * phi, sigma)
        assert (row["rating"], row["deviation"], row["volatility"]) == pytest.approx(expected)
    assert not state


def test_why_shows_the_working_of_an_elo_change(new_league):
    league = new_league("simple", adopting("elo", "  let elo_k = 20"), [game("Ana", "Bia", 1)])
    said = json.dumps(league.why("entry 3"), ensure_ascii=False)
    for words in ("Elo rating of 1510", "K is 20", "expected to score 0.5 against Bia", "30 § 3"):
        assert words in said


@pytest.mark.parametrize("base", ["leagues/ladder", "tournaments/swiss", "tournaments/knockout"])
def test_all_three_fit_together_in_other_leagues(tmp_path, base):
    names = enumerate(["elo", "fide", "glicko-2"], 40)
    articles = "".join(f'article {number}\n  adopts "ratings/{name}"\n' for number, name in names)
    (tmp_path / "c.rules").write_text(f'ruleset "C"\nextends "{base}"\n{articles}', "utf-8")
    assert {"elo", "fide", "glicko"} <= {*regimento.load(tmp_path / "c.rules").program.tables}


@pytest.mark.parametrize(
    ("base", "fields"), [("leagues/football", {}), ("tournaments/euro", {"group": "A"})]
)
def test_an_amendment_adds_a_rating_that_survives_an_export(run, base, fields):
    league = regimento.League.init(base)
    score = {"home_goals": 2, "away_goals": 0, **fields}
    league.record("match", date="2024-03-01", home="A", away="B", **score)
    league.propose_text(FOR_TEAMS, "A", date="2024-03-02")
    league.close(1, date="2024-03-03", yes=2, no=0, abstain=0)
    league.record("match", date="2024-03-04", home="C", away="A", **score)
    assert cells(league.table("elo"), "player", "rating") == [("C", 1516), ("A", 1484)]
    assert "team" in league.table()[0]
    Path("all.jsonl").write_text(run("league export"), "utf-8")
    run(f"league init {base} --league copy.db")
    run("league import all.jsonl --league copy.db")
    assert regimento.League("copy.db").table("elo") == league.table("elo")
    run("league publish site")
    run("league verify")


def test_an_amendment_swaps_one_rating_for_another(new_league):
    league = new_league("simple", adopting("elo"), [game("Ana", "Bia", 1)])
    text = 'amendment "Glicko"\nreplace article 30\n  adopts "ratings/glicko-2"'
    league.propose_text(text, "Ana", date="2024-03-11")
    league.close(1, date="2024-03-12", yes=2, no=0, abstain=0)
    league.record("match", date="2024-03-13", players="Ana,Bia", winners="Bia")
    assert round(by_player(league, "glicko", on="2024-04-01")["Bia"]["rating"]) == 1662


def test_a_glicko_period_of_three_hundred_players_is_within_the_limits(new_league):
    games = [game(f"A{n}", f"B{n}", 1) for n in range(150)]
    rows = new_league("simple", adopting("glicko-2"), games).table("glicko", on="2024-04-01")
    assert {round(row["rating"]) for row in rows} == {1338, 1662}


MODEL = 'ruleset "Bonus"\narticle 1 "Bonus"\n  > It is {bonus}.\n  let bonus = 7\n'


def test_a_league_keeps_the_text_that_it_adopted(run):
    Path("bonus.rules").write_text(MODEL, "utf-8")
    text = 'ruleset "C"\nextends "leagues/simple"\narticle 9\n  adopts "bonus.rules"\n'
    Path("c.rules").write_text(text, "utf-8")
    run("league init c.rules")
    Path("bonus.rules").unlink()
    written = regimento.League().write_rules("out")
    for rules in (regimento.League().rules(), regimento.load(written["in_force"])):
        assert rules.prose(rules.regulation.find("9")) == "It is 7."


def test_a_match_file_keeps_the_text_that_it_adopted(run):
    Path("bonus.rules").write_text(MODEL, "utf-8")
    text = 'ruleset "C"\nextends "dominoes/block"\narticle 30\n  adopts "bonus.rules"\n'
    Path("c.rules").write_text(text, "utf-8")
    run("match new m.match c.rules --players Ana,Bia --seed 1")
    Path("bonus.rules").unlink()
    assert json.loads(run("match moves m.match --json"))


def test_an_amendment_that_is_sent_as_text_reads_no_file(run):
    Path("bonus.rules").write_text(MODEL, "utf-8")
    league = regimento.League.init("leagues/simple")
    league.record("match", players="Ana,Bia", winners="Ana")
    with pytest.raises(regimento.RulesError, match="no ruleset called"):
        league.propose_text('amendment "A"\narticle 9\n  adopts "bonus.rules"', "Ana")


@pytest.mark.parametrize(
    ("base", "lines", "said"),
    [
        ("football", adopting("elo"), r"(?s)ours.rules:4:10.*replace paragraph 1"),
        ("simple", adopting("eloo"), "Did you mean ratings/elo"),
        ("simple", adopting("elo", "  let elo_kk = 3"), "Did you mean elo_k"),
        ("simple", adopting("elo", '  adopts "ratings/fide"'), "and only one"),
        ("simple", 'amend article 4\n  adopts "ratings/elo"', "only a new or a replaced"),
        ("simple", 'article 9\n  adopts "leagues/football"', "not one whole article"),
    ],
)
def test_a_wrong_adoption_is_told_in_the_clubs_own_file(new_league, base, lines, said):
    with pytest.raises(regimento.RulesError, match=said):
        new_league(base, lines)
