"""One `Rules` serves many threads, and what it has worked out serves readers of both languages."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import regimento
from regimento import reading_in
from regimento.core.language import tables
from regimento.core.league.state import LeagueState
from regimento.grammar.syntax import Source

THREADS = 8
HOUSE = """amendment "House"
article 90 "Doubles"
  > A hand holds {7 * count(players)} tiles in all, as Art. 1 allows.
  let result_pips = sum(score(s) for s in sides)
  on play
    award 0.5 to player because "half of {1.5}: {yes}" pt "metade de {1.5}: {yes}"
    say "on {2025-03-04}" pt "em {2025-03-04}"
"""
CLUB = """ruleset "Club"
article 1
  event game(who: member, points: number)
  keep remark = if yes then "so far" else "" pt ""
  deny counted for game when points < 1 because "{points} is little" pt "{points} é pouco"
  forbid game when points > 9 because "{points} is much" pt "{points} é muito"
  on game
    set remark to "{remark}, {who}" pt "{remark}; {who}"
  let reminders = [remark, "({remark})" + "!"]
"""


def house_rules():
    return regimento.Rules([*regimento.load("dominoes/gatono").sources, Source("house", HOUSE)])


def played(rules, moves):
    match = regimento.Match(rules, ["Ana", "Bia"], seed=4)
    for _move in range(moves):
        match.play(match.legal_moves()[0])
    return match


def all_about_a_match(rules):
    prose = [rules.prose(provision) for provision in rules.regulation.provisions()]
    match = played(rules, 6)
    return prose, match.why(), match.result(), match.why_not("pass")


def all_about_a_league(rules):
    state = LeagueState(rules.code())
    state.admit(["Ana", "Bia", "Caio"])
    rows = [tables.rows(state, key) for key in rules.program.tables]
    prose = [rules.prose(provision) for provision in rules.regulation.provisions()]
    return rows, [state.holders(key) for key in rules.program.titles], prose


@pytest.fixture
def restless_threads():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(before)


@pytest.mark.parametrize(
    ("load", "ask"),
    [
        (house_rules, all_about_a_match),
        (lambda: regimento.Rules(regimento.load("leagues/war-club").sources), all_about_a_league),
    ],
)
def test_threads_in_two_languages_read_what_each_would_alone(restless_threads, load, ask):
    def read(rules, code, start):
        start.wait()
        with reading_in(code):
            return ask(rules)

    alone = {code: read(load(), code, Barrier(1)) for code in ("en", "pt")}
    assert alone["en"] != alone["pt"]
    codes = ["en", "pt"] * (THREADS // 2)
    for _attempt in range(3):
        shared, start = load(), Barrier(THREADS)
        with ThreadPoolExecutor(THREADS) as pool:
            answers = [pool.submit(read, shared, code, start) for code in codes]
        assert [answer.result() for answer in answers] == [alone[code] for code in codes]


def test_asking_again_compiles_nothing_more():
    rules = house_rules()
    match = played(rules, 2)
    source = rules.code().source
    for _call in range(1000):
        match.result()
    assert rules.code().source == source
    all_about_a_match(rules)
    sources = rules.code().source, rules.code(tracing=True).source
    all_about_a_match(rules)
    assert (rules.code().source, rules.code(tracing=True).source) == sources


def test_a_match_played_in_english_reads_in_portuguese():
    match = played(house_rules(), 1)

    def told():
        return match.awards[-1]["reason"], match.history[0].notes[-1]

    assert told() == ("half of 1.5: yes", "on 2025-03-04")
    with reading_in("pt"):
        assert told() == ("metade de 1,5: sim", "em 04/03/2025")
        assert {type(text) for text in told()} == {str}


@pytest.fixture
def club():
    return LeagueState(regimento.Rules([Source("club", CLUB)]).code())


def test_a_refusal_is_worded_when_it_is_shown(tmp_path):
    league = regimento.League.init(regimento.Rules([Source("club", CLUB)]), tmp_path / "club.db")
    with pytest.raises(regimento.Refused, match=r"9\.5 is much") as refusal:
        league.record("game", who="Ana", points=9.5)
    with reading_in("pt"):
        assert "9,5 é muito" in str(refusal.value)


def test_what_a_league_keeps_is_the_same_in_every_language_and_holds_no_rules(club):
    twin = club.copy()
    for state, code in ((club, "en"), (twin, "pt")):
        with reading_in(code):
            state.raise_event("game", ("Ana", 0))
    saved = [pickle.dumps((state.cells, state.denials[0][1])) for state in (club, twin)]
    assert saved[0] == saved[1]
    assert len(saved[0]) < 300
    assert list(map(str, club.setting("reminders"))) == ["so far, Ana", "(so far, Ana)!"]
    with reading_in("pt"):
        assert str(pickle.loads(saved[0])[1]) == "0 é pouco"
        assert str(club.setting("reminders")[1]) == "(so far; Ana)!"


def test_a_wording_that_keeps_quoting_itself_meets_the_limit_on_texts(club):
    with pytest.raises(regimento.RulesError, match="grown past"):
        for _game in range(3000):
            club.raise_event("game", ("Ana", 1))
