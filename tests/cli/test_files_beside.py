"""Translations and examples in files beside a ruleset."""

import json
from pathlib import Path

import pytest

import regimento

RULES = """\
ruleset "Chess night"

article 1 "Results"
  > A win is worth {win} points, and
  > nobody plays alone.
  let win = 3
  event game(winner: member, loser: member)
  keep points = 0 per member
  forbid game when winner == loser because "{winner} cannot play alone"
  on game
    add win to points(winner)
  table standings "Standings" for p in members
    column player = p
    column points = points(p)
    order by points descending

  paragraph 1
    let electorate = members
    let passes = votes_for > votes_against
"""
TRANSLATIONS = """\
ruleset "Chess night" pt "Noite de xadrez"

article 1 "Results" pt "Resultados"
  > A win is worth {win} points, and nobody plays alone.
  pt> A vitória vale {win} pontos, e ninguém joga só.
  "{winner} cannot play alone"
    pt "{winner} não pode jogar só"
  "Standings" pt "Classificação"
  in pt: win = vitória, game = jogo, winner = vencedor, loser = perdedor
"""
EXAMPLES = """\
article 1
  example "a win"
    given game(winner: Ana, loser: Bia)
    expect points(Ana) == 3
"""


def write(name, text):
    Path(name).write_text(text, "utf-8")


@pytest.fixture
def club(run):
    write("club.rules", RULES)
    write("club.translations", TRANSLATIONS)
    write("club.examples", EXAMPLES)


def forget_the_files():
    for path in [*Path().glob("*.translations"), *Path().glob("*.rules")]:
        path.unlink()


def test_each_reader_gets_their_own_language(run, club):
    assert not run("check club.rules").err
    assert "A vitória vale 3 pontos" in run("--lang pt show club.rules").out
    assert '"{vencedor} não pode jogar só"' in run("--lang pt show club.rules --logic").out
    assert "jogar" not in run("show club.rules --logic").out


def test_a_league_keeps_the_translations_of_its_rules_and_its_proposals(run, club):
    write("two.rules", 'amendment "Two"\namend article 1\n  > It is {win} now.\n  let win = 2\n')
    write(
        "two.translations",
        'amendment "Two" pt "Dois"\narticle 1\n  > It is {win} now.\n  pt> Agora são {win}.\n',
    )
    run("league init club.rules")
    run("league record jogo date=2024-01-01 vencedor=Ana perdedor=Bia")
    run("amend propose two.rules --by Ana --date 2024-01-02")
    write("export.jsonl", run("league export").out)
    run("league init club.rules --league copy.db")
    forget_the_files()
    run("league import export.jsonl --league copy.db")
    for league in ("league.db", "copy.db"):
        refused = run(f"--lang pt league record game winner=Ana loser=Ana --league {league}", (), 1)
        assert "Ana não pode jogar só" in refused.err
        shown = run(f"--lang pt amend show 1 --league {league}").out
        assert "Dois" in shown
        assert "Agora são" in shown


def test_a_match_file_keeps_them_and_they_are_no_part_of_its_fingerprint(run, variant):
    variant('article 90 "Tea"\n  > The loser makes tea.')
    bare = regimento.Match(regimento.load("house.rules"), ["Ana", "Bia"], seed=1)
    write("house.translations", 'article 90 "Tea" pt "Chá"\n')
    run("match new a.match house.rules --players Ana,Bia --seed 1")
    forget_the_files()
    stored = regimento.Match.load("a.match")
    assert "Chá" in stored.rules.sources[-1].translations
    assert stored.fingerprint() == bare.fingerprint()


def test_a_portuguese_file_extends_a_shipped_one_by_its_portuguese_names(run):
    write(
        "casa.rules",
        'regulamento "Casa"\nestende "leagues/war-club"\nalterar artigo 1\n  seja fundadores = 2\n',
    )
    write("casa.translations", 'ruleset "Casa" en "House"\n')
    assert "The first 2 people" in run("show casa.rules").out
    assert run("show casa.rules --json").json["title"] == "House"


@pytest.mark.parametrize(
    ("old", "new", "line", "never_shown"),
    [
        ("A win is worth", "A loss is worth", 4, "A vitória vale"),
        ('"Standings"', '"The table"', 8, "Classificação"),
        ("cannot play alone", "must play alone", 6, "não pode jogar"),
        ("loser", "beaten", 9, "perdedor"),
        ("article 1", "article 2", 3, "Resultados"),
    ],
)
def test_a_stale_translation_is_found_and_never_shown(run, club, old, new, line, never_shown):
    write("club.rules", RULES.replace(old, new))
    Path("club.examples").unlink()
    errors = run("check club.rules --json", status=1).json["errors"]
    assert (errors[0]["file"], errors[0]["line"]) == ("club.translations", line)
    assert "stale" in errors[0]["message"]
    assert never_shown not in run("--lang pt show club.rules --logic").out


def test_what_is_missing_is_listed_and_stops_nothing(run, club):
    write("club.translations", TRANSLATIONS.replace('  "Standings" pt "Classificação"\n', ""))
    assert "club.rules:12:19: this has no translation into pt" in run("check club.rules").err
    assert [w["line"] for w in run("check club.rules --json").json["warnings"]] == [12]


def test_a_value_is_translated_only_where_no_heading_has_its_words(run, club):
    columns = '    column kind = "Standings"\n    column mood = "glad"\n    order by'
    write("club.rules", RULES.replace("    order by", columns))
    write("club.translations", TRANSLATIONS + '  "glad" pt "feliz"\n')
    run("league init club.rules")
    run("league record game date=2024-01-01 winner=Ana loser=Bia")
    assert "Standings  feliz" in run("--lang pt league table standings").out


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "cause"),
    [
        ("club.translations", "vale {win}", "vale {wim}", 5, "wim"),
        ("club.translations", '"Classificação"', '"Classificação', 8, "closing quote"),
        ("club.translations", "  in pt:", "  let win = 9\n  in pt:", 9, "cannot stand here"),
        ("club.translations", "  > A win", "  # A win", 5, "no original"),
        ("club.examples", "article 1", "article 7", 1, "there is no Art. 7"),
        ("club.examples", "points(Ana)", "pionts(Ana)", 4, "pionts"),
        ("club.examples", "  example", "  let win = 9\n  example", 2, "cannot stand here"),
    ],
)
def test_a_mistake_names_its_own_file_and_line(run, club, file, old, new, line, cause):
    write(file, Path(file).read_text("utf-8").replace(old, new))
    [error] = run("check club.rules --json", status=1).json["errors"]
    assert (error["file"], error["line"]) == (file, line)
    assert cause in error["message"]


def test_the_examples_beside_a_file_are_run(run, club):
    assert run("test club.rules --json").json["passed"] == 1
    write("club.examples", EXAMPLES.replace("== 3", "== 4"))
    assert "club.examples:4:" in run("test club.examples", status=1).err


def test_they_can_be_formatted_and_are_not_rulesets(run, club):
    write("club.translations", TRANSLATIONS.replace('  "Standings" pt', '  "Standings"   pt'))
    run("fmt club.translations club.examples .")
    assert Path("club.translations").read_text("utf-8") == TRANSLATIONS
    listed = json.dumps(run("--lang pt list --json").json["rulesets"], ensure_ascii=False)
    assert "Clube de War" in listed
    assert "translations" not in listed
