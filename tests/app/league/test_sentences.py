import pytest

import regimento

RULES = """\
ruleset "Darts"
article 1
  event leg(winner: member, loser: member)
  keep legs_won = 0 per member
    means "{member} has won {value} leg/legs" pt "{member} ganhou {value} partida/partidas"
    else "{member} has yet to win"
  keep last_loser: optional member = missing as bookkeeping
  keep legs_lost = 0 per member
  on leg
    add 1 to legs_won(winner)
    add 1 to legs_lost(loser)
    set last_loser to loser
article 2
  let head_start = 10 means "the head start"
  let raw(p) = legs_won(p) + head_start as bookkeeping
  let buys(p) = p == last_loser means "{p} buys the next round"
  let electorate = members
  let passes = votes_for > 0
  table standings for p in members
    column score = raw(p)
    column buys = buys(p)
    column lost = legs_lost(p)
    order by score descending
    then by legs_lost(p) * 2
  title Champion = [p in members where rank_in(standings, p) == 1]
"""


@pytest.fixture
def darts(folder):
    (folder / "darts.rules").write_text(RULES, encoding="utf-8")
    league = regimento.League.init("darts.rules")
    for winner, loser in (("Ana", "Bia"), ("Ana", "Caio"), ("Bia", "Caio"), ("Ana", "Duda")):
        league.record("leg", date="2024-03-01", winner=winner, loser=loser)
    return league


@pytest.fixture
def why(darts, run):
    return lambda question: run(f"why {question}").out.split("\n\n")[0].splitlines()[1:]


def test_a_meaning_agrees_with_its_value_and_bookkeeping_gives_way(why):
    assert why("Ana score") == [
        "  Ana has won 3 legs (Art. 1): #2 #3 #5",
        "  the head start: 10 (Art. 2)",
    ]
    assert why("Bia score")[0] == "  Bia has won 1 leg (Art. 1): #4"
    assert why("Caio score")[0] == "  Caio has yet to win (Art. 1)"
    assert why("Bia score --lang pt")[0] == "  Bia ganhou 1 partida (Art. 1): #4"


def test_a_yes_or_no_needs_no_opposite_and_takes_the_entries_of_its_bookkeeping(why):
    assert why("Duda buys") == ["  Duda buys the next round (Art. 2): #5"]
    assert why("Ana buys") == ["  it is not so that Ana buys the next round (Art. 2): #5"]


def test_a_name_with_no_meaning_is_said_plainly(why, darts):
    assert why("Caio lost") == ["  legs lost of Caio: 2 (Art. 1): #3 #4"]
    assert darts.why("Caio Duda")[0]["text"] == "Duda is above Caio on criterion 2: 2 against 4"


def test_the_logic_has_every_name(why):
    assert why("Bia score --logic")[:2] == [
        "  raw(Bia) = 11 (Art. 2)",
        "    legs_won(Bia) = 1 (Art. 1)",
    ]


def test_an_event_says_how_it_left_things(why):
    assert why("leg 2 --all") == [
        "  what it changed (Art. 1)",
        "    Ana has won 2 legs (before, 1)",
        "    legs lost of Caio: 1",
    ]


def test_a_title_that_goes_by_rank_leads_with_what_decided_it(why):
    assert why("Champion")[:2] == [
        "  Ana is number 1 of 4 in “standings” (Art. 2)",
        "    Ana is above Bia on score: 13 against 11 (Art. 2)",
    ]


def test_an_amended_value_keeps_its_meaning(darts, folder):
    text = 'ruleset "Ours"\nextends "darts.rules"\namend article 2\n  let head_start = 5\n'
    (folder / "ours.rules").write_text(text, encoding="utf-8")
    ours = regimento.League.init("ours.rules", "ours.db")
    ours.record("leg", date="2024-03-01", winner="Ana", loser="Bia")
    assert ours.why("Ana score")[0]["reasons"][1]["text"] == "the head start: 5"


def test_a_table_can_be_asked_about_by_its_heading(folder):
    league = regimento.League.init("leagues/simple")
    league.record("match", date="2024-03-01", players=["Ana", "Bia"], winners=["Ana"])
    assert league.why("Bia in the all-time standings") == league.why("Bia all-time")
