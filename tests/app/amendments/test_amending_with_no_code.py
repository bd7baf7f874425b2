"""`amend new` writes an amendment from figures, and `league rules` writes out the rule files."""

import io
import shlex
from pathlib import Path

import pytest
from running import command

import regimento
from regimento.cli import amend_new
from regimento.core.rules import Rules
from regimento.grammar.syntax import Source

from .clubs import CHESS, THREE_POINTS, Club, chess_club, game, war_club

FIGURES = """article 5 "Figures"
  > Games last {length}, from {opening}, in the {style} style. Dues are {dues}, a share is {share}.
  > They are rated: {rated}. We meet at {venue}. The cap is {cap}.
  choices styles = blitz, rapid, classical
  let length = 90 minutes
  let opening = 2020-01-01
  let style = rapid
  let dues = 50
  let share = 50%
  let rated = yes
  let venue = "the club"
  let cap: optional number = 10
  in pt: dues = mensalidade, classical = clássico
"""
GATONO = 'article 5\n  > We play {game}.\n  let game = "dominoes/gatono"\n'


@pytest.fixture
def run(capsys):
    return lambda line: command(capsys, *shlex.split(line))


def carry(club, file, date="2024-06-01"):
    number = club.propose(file, "Ana", date=date)["proposal"]
    assert club.close(number, date=date, yes=2)["passed"]


def said(club, citation, **which):
    rules = club.rules(**which)
    return rules.prose(rules.regulation.find(citation))


@pytest.mark.parametrize(
    "words",
    [
        "--set win_points=2 --set bye_points=1",
        "--set win_points=2 bye_points=1",
        "--set pontos_por_vitoria=2 --set 'Pontos por folga=um' --lang pt",
    ],
)
def test_a_win_is_made_worth_two(run, words):
    club = Club.init("leagues/simple")
    club.record("match", date="2024-05-01", players="Ana,Bia", winners="Ana")
    assert run(f"amend new two.rules {words}").status == 0
    assert run("check two.rules --json").json["remarks"] == []
    carry(club, "two.rules")
    club.record("match", date="2024-07-01", players="Ana,Bia", winners="Bia")
    assert club.table_of("standings", "points") == {"Ana": 3, "Bia": 2}
    assert "2 points" in said(club, "4") and "worth 1 points" in said(club, "4 § 1")


@pytest.mark.parametrize("language", ["en", "pt"])
@pytest.mark.parametrize(
    ("name", "typed", "shown"),
    [
        ("length", "2 horas", "last 2 hours"),
        ("length", "1,5 dias", "last 36 hours"),
        ("opening", "25/12/2021", "from 2021-12-25"),
        ("style", "Classico", "the classical style"),
        ("mensalidade", "R$ 62,50", "Dues are 62.5,"),
        ("dues", "-0.125", "Dues are -0.125,"),
        ("share", "60", "share is 60%"),
        ("share", "0,6", "share is 60%"),
        ("share", "dois terços", "share is 2/3"),
        ("rated", "não", "rated: no"),
        ("venue", 'Zé\'s "bar" {1}', 'at Zé\'s "bar" {1}.'),
        ("cap", "none", "cap is missing"),
    ],
)
def test_values_are_read_as_people_type_them(language, name, typed, shown):
    club = chess_club(FIGURES)
    with regimento.reading_in(language):
        club.new_amendment("a.rules", {name: typed})
    carry(club, "a.rules")
    assert shown in said(club, "5")


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("--set wim=2", 1, "did you mean win?"),
        ("--set zzz=2", 1, "the figures are: win, length"),
        ("--set passes=yes", 1, "a rule of Art. 4"),
        ("--set win=1", 1, "win is already 1"),
        ("--set win=2 --set Win=3", 1, "given twice"),
        ("--set win=lots", 1, "win takes a number"),
        ("--set win=", 1, "win takes a number"),
        ("--set 'win=2\nrepeal article 4'", 1, "win takes a number"),
        ("--set dues=1.500", 1, "two ways"),
        ("--set length=90", 1, "90 minutes"),
        ("--set style=bullet", 1, "blitz, rapid, classical"),
        ("--set main_table=nope", 1, "cannot be nope"),
        ("--set win", 2, "NAME=VALUE"),
        ("", 2, "win, length"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(run, words, status, cause):
    chess_club(FIGURES)
    ran = run(f"amend new a.rules {words}")
    assert ran.status == status and cause in " ".join(ran.err.split())
    assert not Path("a.rules").exists()


def test_no_file_is_overwritten(club, run):
    assert run("amend new chess.rules --set win=2").status == 1
    assert Path("chess.rules").read_text() == CHESS


def test_paragraphs_months_and_settings_that_no_article_has(run):
    club = war_club()
    words = "--set min_ranked=3 season_starts_in=março ballot_lasts=7 days --title 'Three {x}'"
    answer = run(f"amend new a.rules {words} --json").json
    assert answer["title"] == "Three {x}"
    assert "amend article 3 paragraph 1-A\n  let min_ranked = 3" in answer["text"]
    after = Rules([*club.rules().sources, Source("a.rules", answer["text"])])
    settings = after.program.settings
    assert settings["season_starts_in"].body.constant == "March"
    assert settings["ballot_lasts"].body.constant == 7 * 24 * 3600


def test_a_figure_that_the_prose_has_typed_out_is_changed_there_too(club):
    club.enact(THREE_POINTS + "\n  > A win is worth 3.\n  pt> A vitória vale três.")
    club.new_amendment("a.rules", {"win": 2})
    carry(club, "a.rules")
    assert said(club, "2") == "A win is worth 2."
    with regimento.reading_in("pt"):
        assert said(club, "2") == "A vitória vale 2."


def test_the_leagues_game(run):
    club = chess_club(GATONO)
    assert "add --game" in run("amend new a.rules --set target_score=100").err
    assert run("amend new a.rules --set target_score=100 --game").status == 0
    carry(club, "a.rules")
    assert "100" in said(club, "10", game=True)


def test_at_a_terminal_it_shows_the_articles_and_asks(club, run, monkeypatch):
    monkeypatch.setattr(amend_new, "at_a_terminal", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("7\n1\nmany\n2\n\n"))
    ran = run("amend new a")
    assert "Art. 2 – Points\n  A win is worth 1.\n  [1] win = 1" in ran.err
    assert 'no figure "7"' in ran.err and "takes a number" in ran.err
    assert "let win = 2" in Path("a.rules").read_text()


def regulation(club, **which):
    rules = club.rules(**which)
    return [(rules.prose(part), len(part.items)) for part in rules.regulation.provisions()]


def test_the_written_files_check_and_found_an_equal_league(run):
    Path("ours.rules").write_text(
        f'ruleset "Ours"\nextends "leagues/simple"\n{GATONO}'.replace("e 5", "e 8")
    )
    club = Club.init("ours.rules")
    club.record("match", date="2024-05-01", players="Ana,Bia", winners="Ana")
    for file, figures in (("a.rules", {"win_points": 2}), ("b.rules", {"target_score": 20})):
        club.new_amendment(file, figures, game=file == "b.rules")
        carry(club, file)
    club.record("match", date="2024-07-01", players="Ana,Bia", winners="Bia")
    written = run("league rules out --json").json
    assert sorted(written["files"]) == sorted(str(p) for p in Path("out").rglob("*.*"))
    for file in Path("out").rglob("*.rules"):
        assert run(f"check {file}").status == 0
    assert "leagues/simple" not in Path(written["founding"]).read_text()
    twin = Club.init(written["in_force"], "twin.db")
    for language in ("en", "pt"):
        with regimento.reading_in(language):
            assert regulation(twin) == regulation(club)
            assert regulation(twin, game=True) == regulation(club, game=True)
    again = Club.init(written["founding"], "again.db").add(*club.export())
    assert again.table() == club.table()


def test_a_league_with_many_amendments_is_written_out(club, monkeypatch):
    monkeypatch.setattr("regimento.core.sources.MAX_CHAIN", 3)  # which amendments do not count for
    for points in range(2, 8):
        club.enact(f"amend article 2\n  let win = {points}")
    assert said(Club.init(club.write_rules("out")["in_force"], "twin.db"), "2").endswith("7.")


@pytest.mark.parametrize("name", ["../../up.rules", "{here}/abs.rules", "..\\up.rules", "con"])
def test_nothing_is_written_outside_the_folder(name):
    Path("deep/er").mkdir(parents=True)
    Path("deep/game.rules").write_text('ruleset "Ours"\nextends "dominoes/block"\n')
    Path("deep/er/chess.rules").write_text(CHESS + GATONO.replace("dominoes/gatono", "../game"))
    more = Source(
        name.format(here=Path.cwd()), 'ruleset "More"\nextends "chess"\narticle 9\n  > More.\n'
    )
    club = Club.init(Rules([*regimento.load("deep/er/chess.rules").sources, more]))
    before = set(Path().rglob("*"))
    written = club.write_rules("deep/er/out")
    new = set(Path().rglob("*.rules")) - before
    assert new == {Path(each) for each in written["files"] if each.endswith(".rules")}
    assert {each.parent for each in new} == {Path("deep/er/out")}
    assert Club.init(written["in_force"], "twin.db").rules(game=True).title == "Ours"


def test_the_files_are_written_whole_or_not_at_all(club):
    club.enact(THREE_POINTS)
    last = Path(club.write_rules("out")["in_force"])
    Path("out/chess.rules").unlink()
    club.refuses(lambda: club.write_rules("out"), "already exists")
    assert list(Path("out").iterdir()) == [last]


WIDE = """article 9 "Records"
  table records for m in members
    column player = m
    column won = points(m)
    column lost = losses(m)
    column both = points(m) + losses(m)
    order by both descending
"""


def test_an_amendments_wide_table_does_not_displace_the_championship(club):
    club.add(game("2024-05-01", "Ana", "Bia"))
    club.enact(WIDE)
    club.add(game("2024-07-01", "Ana", "Bia"))
    assert club.table() == club.table("standings")
    club.new_amendment("a.rules", {"main_table": "records"})
    carry(club, "a.rules", "2024-07-01")
    assert club.table() == club.table("records")
    club.enact("repeal article 9", date="2024-07-01")
    assert club.table() == club.table("standings")


def test_the_main_table_can_be_declared():
    club = chess_club(WIDE + '  let main_table = "standings"\n')
    assert club.table() == club.table("standings") != club.table("records")


def test_a_name_that_only_looks_like_a_setting_is_pointed_out(club):
    articles = "article 9\n  > A ballot lasts {ballot_lasts} days.\n  let ballot_lasts = 14"
    [warning] = club.impact(club.file(articles))["warnings"]
    assert "ballot_lasts does not fit the setting" in warning and "duration" in warning
    club.enact(articles)
    assert club.enact(THREE_POINTS)
