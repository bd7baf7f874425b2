"""An amendment cannot set the text and the points apart unseen."""

import json
from pathlib import Path

import pytest
from running import command

import regimento
from regimento.core.drift import drift
from regimento.core.rules import Rules, rules_of
from regimento.core.sources import read_chain, shipped
from regimento.grammar.syntax import Source

from .clubs import THREE_POINTS, Club, chess_club

PROSE_ONLY = "amend article 3\n  > A win is worth 2 points, a draw 1 and a loss 0."
TIMES = """ruleset "Times"
extends "leagues/simple"
article 8 "Times"
  > A game lasts {length}, and the break {pause} minutes.
  let length = 90 minutes
  let pause = 15
article 9 "Shares"
  > The winner takes {share} of the pot.
  let share = 2 / 3
article 10 "Records"
  > The records begin on {first_day}, at tables of {least} to {most} people.
  let first_day = 2020-03-01
  let least = 3
  let most = 6
"""


@pytest.fixture
def football():
    league = Club.init("leagues/football")
    league.record("match", date="2024-05-01", home="Ana", away="Bia", home_goals=1, away_goals=0)
    return league


def checked(capsys, articles, base="leagues/football"):
    opening = "emenda" if articles.startswith("alterar") else "amendment"
    Path("times.rules").write_text(TIMES)
    Path("a.rules").write_text(f'{opening} "A change"\n{articles}\n', "utf-8")
    return command(capsys, "check", "a.rules", "--against", base, "--json").json


def doubts(found):
    return [each["message"] for each in found["warnings"] if "would say" in each["message"]]


def test_prose_that_changes_a_figure_alone_is_refused_everywhere(football, capsys):
    file = football.file(PROSE_ONLY)
    football.refuses(lambda: football.move(file), f"{file}:3:", "let win_points = 2", "still be 3")
    for words in (["check", file], ["amend", "impact", file]):
        ran = command(capsys, *words)
        assert ran.status == 1 and "let win_points = 2" in ran.err
    assert football.move(PROSE_ONLY + "\n  let win_points = 2") == 1


@pytest.mark.parametrize(
    ("prose", "let"),
    [
        ("> A win is worth two points, a draw one and a loss nothing.", "win_points = 2"),
        ("> A win is worth 2 points, a draw {draw_points} and a loss {loss_points}.", "ints = 2"),
        ("> A win is worth {2} points, a draw {draw_points} and a loss {loss_points}.", "s = 2"),
        ("> A win is worth 3 points, a draw 0.5 and a loss 0.", "draw_points = 0.5"),
        ("> A win is worth 3 points, a draw 1 and a loss -1.", "loss_points = -1"),
        ("> A win is worth 3 points, a draw 0 and a loss 0.", "draw_points = 0"),
        ("> A win is worth 1 point, a draw 3 and a loss 0.", "draw_points = 3"),
        ("> A win is worth 2 points instead of 3, a draw 1 and a loss 0.", "win_points = 2"),
        ("> A win is worth {draw_points} points, a draw {win_points} and a loss 0.", "ts = 1"),
        ("> Each victory earns 2; ties earn 1; defeats earn 0.", "win_points = 2"),
        ("> Two points for a win.", "win_points = 2"),
        ("> A win is worth 2 points, a draw 1 and a loss 0.\n  let win_points = 4", "ts = 2"),
        ("> A win is worth 2 points, a draw 1 and a loss 0.\n  let draw_points = 1", "ts = 2"),
        ("pt> A vitória vale 2 pontos, o empate 1 e a derrota 0.", "win_points = 2"),
        ("> A win is worth 3 points.\n  pt> A vitória vale dois pontos.", "win_points = 2"),
        ("pt> A vitória vale um ponto e meio, o empate 1 e a derrota 0.", "win_points = 1.5"),
    ],
)
def test_however_the_figure_is_put(capsys, prose, let):
    errors = checked(capsys, f"amend article 3\n  {prose}")["errors"]
    assert any(each["hint"].endswith(let) for each in errors), errors


@pytest.mark.parametrize(
    ("articles", "let"),
    [
        ("amend article 7\n  > A change needs more than 60% of the votes.", "let majority = 60%"),
        ("amend article 7\n  > A change needs two thirds of the votes.", "let majority = 2 / 3"),
        ("alterar artigo 7\n  > É preciso mais de 60 por cento dos votos.", "seja maioria = 60%"),
        ("amend article 1\n  > A season starts on the first of August.", "in = August"),
        ("amend article 2 paragraph 1\n  > At least 3 must play.", "let min_players = 3"),
        ("amend article 8\n  > A game lasts 2 hours, and the break 15 minutes.", "= 2 hours"),
        ("amend article 8\n  > A game lasts {length}, and the break 10 minutes.", "pause = 10"),
        ("amend article 9\n  > The winner takes 75% of the pot.", "let share = 0.75"),
        ("amend article 10\n  > The records begin on 25/12/2021.", "first_day = 2021-12-25"),
        ("amend article 10\n  > From {first_day}, at tables of 6 to 3 people.", "least = 6"),
        ("replace article 9\n  > The winner takes 1/4 of the pot.", "let share = 0.25"),
        ("replace article 9\n  > The winner takes half of it. {share}\n  let share = 2 / 3", None),
        (
            "replace article 9\n  > Winners take 2/3.\n  let share = 2 / 3\n  keep k = share",
            None,
        ),
        ("replace article 9\n  > Winners take 1/4.\n  let share = 2 / 3\n  keep k = share", "0.25"),
    ],
)
def test_every_kind_of_figure(capsys, articles, let):
    errors = checked(capsys, articles, "times.rules")["errors"]
    assert any(let in each["hint"] for each in errors) if let else not errors, errors


@pytest.mark.parametrize(
    "articles",
    [
        "amend article 4\n  > A win gives each player 3 points, a draw 1 and a loss 0.",
        "amend article 4\n  > A loss gives each player 0 points, a draw 1 and a win 3.",
        "amend article 4\n  > A defeat gives each player no points, a tie one and a victory three.",
        "amend article 4\n  > Since 1995 (Art. 2), a win in 90 minutes is {win_points} points.",
        "amend article 4\n  > Points follow the table of 2024, and Art. 5 § 1.",
        "amend article 4\n  > Each of 2 mates gets {win_points}, {draw_points} or {loss_points}.",
        "amend article 4\n  pt> Uma vitória dá três pontos, um empate dá um, e uma derrota nada.",
        "amend article 7\n  > A change needs more than half of the votes, cast within 7 days.",
        "amend article 1\n  > A season starts on 1 January. Anyone may join.",
        "amend article 8\n  > A game lasts 1.5 hours, and the break fifteen minutes.",
        "amend article 9\n  > The winner takes 67% of the pot.",
        "amend article 10\n  > The records begin on 01/03/2020, at tables of 3 to 6 people.",
        'article 11 "Manners"\n  > Nobody sings after 10.',
    ],
)
def test_an_honest_rewording_passes_and_says_what_it_is(capsys, articles):
    found = checked(capsys, articles, "times.rules")
    assert not found["errors"] and not doubts(found)
    assert len(found["remarks"]) == 1 and "only in its wording" in found["remarks"][0]


@pytest.mark.parametrize(
    "articles",
    [
        "amend article 3\n  let win_points = 2",
        PROSE_ONLY + "\n  let win_points = 2",
        "amend article 3\n  > A win is worth 4 points, a draw 2.\n  let draw_points = 2\n"
        "  let win_points = 2 * draw_points",
        "amend article 3\n  > Now a win is worth {win_points}.\n  let win_points = 2",
    ],
)
def test_text_and_logic_that_agree_draw_no_remark(capsys, articles):
    found = checked(capsys, articles)
    assert found["ok"] and not doubts(found) and not found["remarks"]


def test_a_figure_may_move_into_new_logic(capsys):
    articles = (
        "amend article 4\n  > A win gives each player 2 points, a draw 1 and a loss 0.\n"
        "  let worth(kind) = if kind == win then {} else if kind == draw then 1 else 0"
    )
    assert doubts(checked(capsys, articles.format(2), "leagues/simple")) == []
    [warning] = doubts(checked(capsys, articles.format(5), "leagues/simple"))
    assert "would say 2" in warning


def test_a_figure_that_was_typed_out_is_still_watched(football):
    football.enact(PROSE_ONLY + "\n  let win_points = 2")
    logic = football.impact(football.file("amend article 3\n  let win_points = 5"))
    assert "only in its logic" in logic["remarks"][0]
    words = football.impact(football.file(PROSE_ONLY.replace("worth 2", "worth 5")))
    assert "would say 5, but win_points would still be 2" in words["warnings"][0]


@pytest.mark.parametrize(
    ("articles", "said"),
    [
        ("amend article 2\n  > Whoever wins gets {win}.", "Art. 2 changes only in its wording"),
        ("amend article 2\n  on game\n    add 1 to points(loser)", "only in its logic"),
        ("amend article 4\n  let passes = votes_for > 2", "let passes = votes_for"),
    ],
)
def test_a_one_sided_change_says_so_wherever_it_is_seen(club, capsys, articles, said):
    file = club.file(articles)
    propose = f"amend propose {file} --by Ana"
    for line in (f"check {file}", f"amend impact {file}", propose, "amend show 1"):
        assert said in " ".join(command(capsys, *line.split()).out.split())
        assert said in str(command(capsys, *line.split(), "--json").json["remarks"])
    assert command(capsys, "league", "publish", "site").status == 0
    assert said in Path("site/ballots/1.html").read_text("utf-8")


def test_the_game_is_held_to_the_same():
    club = chess_club('article 5\n  > We play {game}.\n  let game = "dominoes/gatono"\n')
    article = next(p for p in club.rules(game=True).regulation.articles if p.number == "10")
    prose = "".join(f"\n  > {line.text}" for line in article.prose if not line.language)
    articles = "amend article 10" + prose.replace("{target_score}", "100")
    club.refuses(lambda: club.move(articles, game=True), "let target_score = 100")


def test_a_stored_proposal_still_imports_and_opens_with_a_warning(club, capsys):
    club.enact(THREE_POINTS)
    lines = "".join(json.dumps(line) + "\n" for line in club.export())
    Path("old.jsonl").write_text(lines.replace("let win = 3", "> A win is worth 3."))
    twin = regimento.League.init("chess.rules", "twin.db")
    said = "Art. 2 would say 3, but win would still be 1"
    assert twin.import_file("old.jsonl")["warnings"] == [f"proposal 1: {said}"]
    assert twin.impact(1)["warnings"] == [said]
    assert command(capsys, "amend", "show", 1, "--league", "twin.db", "--json").json[
        "warnings"
    ] == [said]
    assert said in command(capsys, "amend", "text", "--league", "twin.db").err


def test_a_variant_is_only_warned(capsys):
    Path("v.rules").write_text(f'ruleset "Ours"\nextends "leagues/football"\n{PROSE_ONLY}\n')
    ran = command(capsys, "check", "v.rules")
    assert ran.status == 0 and "win_points would still be 3" in ran.err


def test_no_shipped_variant_misquotes_its_base():
    chains = [chain for chain in map(read_chain, shipped()) if len(chain) > 1]
    found = [m for chain in chains for m in drift(rules_of(chain[:-1]), rules_of(chain)).misquoted]
    assert chains and not found


def test_restating_any_shipped_article_with_its_figures_typed_out_is_honest():
    for name in ("leagues/war-club", "leagues/football", "dominoes/gatono", "war/classic"):
        before = regimento.load(name)
        parts = [p for p in before.regulation.provisions() if any(x.values for x in p.prose)]
        text = "".join(
            f"amend article {part.citation}\n  > {' '.join(before.prose(part).split())}\n"
            for part in parts
        )
        after = Rules([*before.sources, Source("a.rules", f'amendment "A"\n{text}')])
        assert [each.message for each in drift(before, after).misquoted] == []


@pytest.mark.parametrize(
    ("more", "is_refused"),
    [
        ("Each match has 2 referees.", False),
        ("The 10 best clubs get a medal.", False),
        ("See rule 12 of the federation.", False),
        ("The beaten side takes 1.", True),
        ("The beaten side takes 1 point.", True),
        ("A loss earns 1 consolation.", True),
    ],
)
def test_a_figure_about_something_else_only_draws_a_doubt(football, more, is_refused):
    prose = "A win is worth {win_points} points and a draw {draw_points}."
    file = football.file(f"amend article 3\n  > {prose} {more}")
    if is_refused:
        football.refuses(lambda: football.move(file), "let loss_points = 1")
    else:
        assert "would say" in " ".join(football.impact(file)["warnings"])
        assert football.move(file) == 1
