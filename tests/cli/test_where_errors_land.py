"""Mistakes are told in the author's file, in its language, and like ones once."""

from pathlib import Path

import pytest

import regimento

PORTUGUESE = '# Nosso\nregulamento "Nosso"\nartigo 1\n  evento jogo()\n  guardar n = 0\n'
SLIP = PORTUGUESE + "  ao jogo\n    somar pnts a n\n"
FAILING = PORTUGUESE + '  exemplo "um"\n    esperar n == 1\n'
CLUB = 'ruleset "Club"\narticle 12\n  event game(all: list of number)\n  keep n = 0\n  on game\n'


def write(text, name="club.rules"):
    Path(name).write_text(text, "utf-8")
    return name


@pytest.fixture
def no_language_chosen(monkeypatch):
    monkeypatch.delenv("REGIMENTO_LANG")
    monkeypatch.setenv("LANGUAGE", "en_US")


@pytest.mark.parametrize(
    ("command", "text", "said"),
    [
        ("check", SLIP, "em: artigo 1"),
        ("show", SLIP, "nada se chama"),
        ("league init", SLIP, "nada se chama"),
        ("check", PORTUGUESE + "  seja x = 25,00", "Escreva 25"),
        ("fmt", PORTUGUESE + "  seja x = 25,00", "Escreva 25"),
        ("check", 'emenda "Nova"\nalterar artigo 1\n  seja x =', "em: alterar artigo 1"),
        ("check", 'regulamento "Nosso"\nestende "nada"', "não há regulamento"),
        ("test", FAILING, "em: artigo 1"),
    ],
)
def test_a_portuguese_file_gets_its_errors_in_portuguese(
    run, no_language_chosen, command, text, said
):
    assert said in run(f"{command} {write(text)}", status=1).err


def test_so_does_a_portuguese_proposal(run, no_language_chosen):
    run("league init leagues/simple")
    write('emenda "Nova"\nalterar artigo 4\n  seja pontos_por_vitória = 2,5')
    said = run("amend propose club.rules --by Ana", status=1).err
    assert "Escreva 2.5" in said and "em: alterar artigo 4" in said


def test_a_language_that_was_chosen_wins(run, no_language_chosen, monkeypatch):
    assert "nothing is called" in run(f"check {write(SLIP)} --lang en", status=1).err
    with pytest.raises(regimento.RulesError, match="nada se chama"):
        regimento.load("club.rules")
    monkeypatch.setenv("REGIMENTO_LANG", "en")
    assert "nothing is called" in run("check club.rules", status=1).err


def test_like_errors_are_told_once_with_all_their_places(run):
    write(CLUB + "    add pints to n\n" * 3 + "    add other_thing to n\n")
    said = run("check club.rules", status=1).err
    assert said.count("nothing is called pints") == 1
    assert all(f"club.rules:{line}:9" in said for line in (6, 7, 8, 9))
    first, second = run("check club.rules --json", status=1).json["errors"]
    assert (first["line"], [each["line"] for each in first["also"]]) == (6, [7, 8])
    assert (second["line"], second["also"]) == (9, [])


def test_a_rule_that_breaks_many_examples_is_told_once(run):
    examples = "".join(f'  example "{name}"\n    given game(all: [])\n' for name in "abc")
    write(f"{CLUB}    add 1 / n to n\n{examples}")
    said = run("test club.rules", status=1).err
    assert (said.count("FAILED"), said.count("division by zero")) == (3, 1)


@pytest.mark.parametrize(
    ("actions", "said"),
    [
        ("    for each x in all\n      set n to x\n", "this line of Art. 12 runs several times"),
        ("    set n to 1\n    set n to 2\n", "two lines of Art. 12"),
    ],
)
def test_an_article_that_clashes_with_itself_is_cited_once(run, actions, said):
    run(f"league init {write(CLUB + actions)}")
    assert said in run("league record game all=1;2", status=1).err


def test_a_clash_with_the_base_is_told_in_the_variant(run):
    write(CLUB + "    set n to 1\n", "base.rules")
    write('ruleset "Ours"\nextends "base.rules"\narticle 1\n  on game\n    set n to 2\n')
    run("league init club.rules")
    assert "club.rules:5:5: Art. 12 and Art. 1" in run("league record game all=1", status=1).err


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ("amend article 12\n  let parts = 0", 4),
        ("amend article 12\n  event game(some: list of number)", 4),
        ("amend article 12\n  record goal(who: member)", 4),
        ("amend article 12\n  choices side = left, centre", 4),
        ("amend article 12\n  table board for p in members\n    order by 1", 4),
        ("article 13\n  let sum(x, y) = 1\n  on game\n    add sum(1, 2) to n", 4),
        ("article 13\n  on game\n    add share(missing) to n", 5),
    ],
)
def test_whatever_a_variant_breaks_in_its_base_is_told_in_the_variant(run, change, line):
    base = """    add sum(all) + 6 / parts + share(2) to n
  let parts = 2
  let share(x) = x * x
  record goal(scorer: member)
  choices side = left, right
  table board for m in members
    column who = goal(scorer: m)
    column side = right
"""
    run(f"check {write(CLUB + base, 'base.rules')}")
    write(f'ruleset "Ours"\nextends "base.rules"\n{change}\n')
    errors = run("check club.rules --json", status=1).json["errors"]
    assert {(each["file"], each["line"]) for each in errors} == {("club.rules", line)}
