"""What `amend`, `replace` and `repeal` keep and remove."""

from functools import cache

import pytest
from effort import tries
from hypothesis import given, settings
from hypothesis import strategies as st
from reader import set_language

import regimento
from regimento.core.examples import run_examples
from regimento.grammar.syntax import Source

BASE = """ruleset "Base"
article 1 "Games" pt "Jogos"
  > A win is worth {win}, after {wait} and with {share}.
  pt> Uma vitória vale {win}.
  event game(winner: member)
  keep points = 0 per member
  let wait = 180 seconds
  let share = 12.5%
  in pt: win = vitória
  paragraph 1
    let win = 3
    on game
      add win to points(winner)
  paragraph 2
    on game
      add 100 to points(winner)
  example "as of this file"
    given game(Ana)
    expect points(Ana) == 103
article 10 "Last"
"""


def amended(text):
    return regimento.Rules([Source("base", BASE), Source("change", f'amendment "A"\n{text}\n')])


@pytest.mark.parametrize(
    ("change", "points"),
    [
        ("amend article 1\n  let win = 2", 102),
        ("alterar artigo 1\n  seja vitoria = 2", 102),
        ("amend article 1\n  on game\n    add 10 to points(winner)", 113),
        ("repeal article 1 paragraph 2", 3),
        ("amend article 1\n  repeal paragraph 2", 3),
        ("amend article 1\n  replace paragraph 2\n    on game\n      add 7 to points(winner)", 10),
        ("amend article 1\n  paragraph 3\n    on game\n      add 1 to points(winner)", 104),
        ("repeal article 1 paragraph 2\nreplace article 1 paragraph 2\n  > Back.", 3),
    ],
)
def test_a_change_takes_effect_and_the_base_example_still_passes(change, points):
    example = (
        f'article 99\n  example "now"\n    given game(Ana)\n    expect points(Ana) == {points}'
    )
    assert [each.failure for each in run_examples(amended(f"{change}\n{example}"))] == [None, None]


def test_numbers_never_shift_and_a_repealed_article_stays():
    articles = amended("article 2\narticle 1-B\narticle 1-a\nrepeal article 10").regulation.articles
    assert [article.number for article in articles] == ["1", "1-A", "1-B", "2", "10"]
    assert [article.repealed for article in articles] == [False] * 4 + [True]


def test_prose_shows_the_figures_in_force_as_written():
    rules = amended("amend article 1\n  let win = 0.5")
    first = rules.regulation.articles[0]
    assert rules.prose(first) == "A win is worth 0.5, after 180 seconds and with 12.5%."
    set_language("pt")
    assert (rules.heading(first.title), rules.prose(first)) == ("Jogos", "Uma vitória vale 0,5.")


def test_new_prose_drops_the_old_translation():
    rules = amended("amend article 1\n  > Wins count {win}.")
    set_language("pt")
    assert rules.prose(rules.regulation.articles[0]) == "Wins count 3."


def test_repealing_what_other_rules_need_is_refused():
    with pytest.raises(regimento.RulesError, match="change:2:28: other articles still use win"):
        amended("repeal article 1 paragraph 1")


RULES = [
    "on play when tile.double\n    add 1 to tally",
    "on play\n    award tally mod 3 to player",
    "on draw\n    set mark to tally",
    "after draw\n    award mark - tally + 1 to player",
    "on play\n    add mark mod 2 to tally",
]


@cache
def final_view(*rules):
    articles = "".join(f"article {20 + n}\n  {rule}\n" for n, rule in enumerate(rules))
    text = f'ruleset "R"\narticle 19\n  keep tally = 0\n  keep mark = 0\n{articles}'
    chain = [*regimento.load("dominoes/gatono").sources, Source("r", text)]
    match = regimento.Match(regimento.Rules(chain), ["Ana", "Bia"], seed=3)
    while not match.over:
        match.play(match.legal_moves()[0])
    return match.view()


@settings(max_examples=tries(10))
@given(st.permutations(RULES))
def test_the_order_of_articles_never_matters(shuffled):
    assert final_view(*shuffled) == final_view(*RULES)
