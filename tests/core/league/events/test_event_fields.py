import json
from datetime import date
from fractions import Fraction

import pytest
from declarations import CLUB
from effort import tries
from hypothesis import given, settings
from hypothesis import strategies as st

from regimento.core.league.events import BadEvent, DateOrder, Roster
from regimento.core.league.events.events import from_words
from regimento.core.league.names import Names

TABLE = {"event": "match", "players": ["Ana", "Bia"], "winner": "Ana"}


def read(field, value, dates=None):
    base = TABLE if CLUB.find("match").record.find(field) else {"event": "extra"}
    return CLUB.check({**base, field: value}, dates).get(field)


def test_json_cells_and_words_agree():
    expected = {**TABLE, "date": "2024-03-25", "objective": 7}
    cells = {"Evento": "PARTIDA", "Data": "25/03/2024", "Jogadores": "Ana; Bia", "Host": " "}
    words = ["winner=Ana", "players=Ana,", "Bia", "objetivo=7", "date=2024-03-25"]
    assert CLUB.check(expected) == expected
    assert CLUB.check({**cells, "VENCEDOR": " Ana", "Objetivo": 7.0}) == expected
    assert CLUB.check(from_words("match", words)) == expected


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *[("2,5", "2.5"), (0.1, "0.1"), ("1/3", "1/3"), ("−4", -4), ("+3", 3), ("3,0", 3)],
        *[("1.234,5", "1234.5"), ("1,234.5", "1234.5"), ("1 234", 1234), ("1.000.000", 10**6)],
        *[("1½", "1.5"), ("70%", "0.7"), ("R$ 20,00", 20), (1.125, "1.1250"), ("0,125", "0.125")],
    ],
)
def test_numbers_are_exact(written, value):
    assert read("amount", written) == value
    assert read("amount", value) == value


@pytest.mark.parametrize(
    "written",
    [
        *["2013-05-25", "25/05/2013", "5/25/13", "25.5.2013", "2013/5/25", "20130525", 41419],
        *["25 de maio de 2013", "25-May-13", "Saturday, May 25th, 2013", "sáb., 25/mai/2013"],
        *["2013-05-25T23:30:00-03:00", "25/05/2013 9:05 PM", date(2013, 5, 25)],
        *["Sat May 25 2013(P)", "2013/05/25 9:03:11 PM GMT-3", "25/05/2013 (sáb) 16h"],
    ],
)
def test_dates(written):
    assert read("date", written) == "2013-05-25"


def test_the_order_of_a_date_can_be_chosen():
    assert read("date", "3/4/24", DateOrder.DAY_FIRST) == "2024-04-03"
    assert read("date", "3/4/24", DateOrder.MONTH_FIRST) == "2024-03-04"


@pytest.mark.parametrize(
    "written",
    [
        *["Ana, Bia, Caio", "Ana;Bia;Caio;", "Ana+Bia+Caio", "Ana / Bia / Caio", "Ana\nBia\nCaio"],
        *["Ana, Bia e Caio", "Ana, Bia, and Caio", "[Ana, Bia, Caio]"],
        *['["Ana", "Bia", "Caio"]', "['Ana', 'Bia', 'Caio']"],
    ],
)
def test_names_in_one_cell(written):
    assert read("players", written) == ["Ana", "Bia", "Caio"]


@pytest.mark.parametrize(
    ("written", "known", "names", "is_doubtful"),
    [
        ("Ana; Bia, Caio", ["Bia", "Caio"], ["Ana", "Bia", "Caio"], False),
        ("Ana; Bia, Caio", [], ["Ana", "Bia, Caio"], True),
        ("Ana; Lia Castro e Silva", [], ["Ana", "Lia Castro e Silva"], False),
        ("Ana, Lia Castro e Silva", [], ["Ana", "Lia Castro", "Silva"], True),
        ("Ana, lia castro e silva", ["Lia Castro e Silva"], ["Ana", "lia castro e silva"], False),
        ("Costa e Silva e Ana", ["Costa e Silva", "Silva"], ["Costa e Silva", "Ana"], False),
        ("Moura, Ivo, Ana", ["Moura, Ivo"], ["Moura, Ivo", "Ana"], False),
        ("A+B / C;D", ["A+B", "C;D"], ["A+B", "C;D"], False),
        ("Bodø/Glimt, Ana", [], ["Bodø/Glimt", "Ana"], True),
        ("Ana/Bia, Caio/Duda", [], ["Ana", "Bia", "Caio", "Duda"], False),
    ],
)
def test_a_known_name_is_never_split(written, known, names, is_doubtful):
    roster = Roster(Names(known))
    assert CLUB.check({**TABLE, "players": written}, roster=roster)["players"] == names
    assert bool(roster.doubts) == is_doubtful


def test_a_name_that_stands_whole_in_the_event_is_never_split():
    event = {"event": "match", "players": "Ana, Castro e Silva", "winner": "Castro e Silva"}
    assert CLUB.check(event)["players"] == ["Ana", "Castro e Silva"]


def test_a_known_name_is_whole_inside_a_record():
    roster = Roster(Names(["Moura, Ivo", "R2:D2", "Ana (B)"]))
    scores = CLUB.check(
        {"event": "extra", "scores": "Moura, Ivo 3, R2:D2:1, Ana (B):2"}, None, roster
    )
    assert [each["player"] for each in scores["scores"]] == ["Moura, Ivo", "R2:D2", "Ana (B)"]


@pytest.mark.parametrize(
    "written",
    [
        "by=Ana Lima victim=Bia; by=Caio victim=Duda last_move=sim",
        "por: Ana Lima, vítima: Bia | Caio -> Duda last_move=yes",
        "Ana Lima>Bia, Caio>Duda (last move)",
        '[{"by": "Ana Lima", "victim": "Bia"}, {"by": "Caio", "victim": "Duda", "last_move": 1}]',
    ],
)
def test_records_in_one_cell(written):
    assert read("eliminations", written) == [
        {"by": "Ana Lima", "victim": "Bia"},
        {"by": "Caio", "victim": "Duda", "last_move": True},
    ]


@pytest.mark.parametrize(
    "written",
    [
        *["Ana Lima:1,5, Team 2:-12", "Ana Lima=1.5,Team 2=-12", "Ana Lima 1,5; Team 2 (-12)"],
        "player=Ana Lima points=3/2; Team 2 points=-12",
        {"Ana Lima": 1.5, "Team 2": -12},
        '[["Ana Lima", 1.5], ["Team 2", -12]]',
    ],
)
def test_names_with_numbers(written):
    assert read("scores", written) == [
        {"player": "Ana Lima", "points": "1.5"},
        {"player": "Team 2", "points": -12},
    ]


@pytest.mark.parametrize(
    ("field", "written", "value"),
    [
        ("sides", "Ana+Caio, Bia+Duda", [["Ana", "Caio"], ["Bia", "Duda"]]),
        ("sides", "Ana/Caio x Bia e Duda", [["Ana", "Caio"], ["Bia", "Duda"]]),
        ("scores", "Ana:3 bonus=1", [{"player": "Ana", "points": 3, "bonus": 1}]),
        ("amount", "(2.25)", "-2.25"),
        ("rounds", "1,5; 2", ["1.5", 2]),
        ("rounds", "1,2,3", [1, 2, 3]),
        ("colour", "Brancas", "white"),
        ("players", "[bold], =1", ["[bold]", "=1"]),
        ("objective", "1.500", 1500),
        ("objective", "-", None),
        ("note", "-", "-"),
        ("model_config", "3", 3),
    ],
)
def test_other_cells(field, written, value):
    assert read(field, written) == value


@pytest.mark.parametrize(
    ("field", "written", "cause"),
    [
        ("winer", "Ana", 'no field "winer" here; did you mean "winner"'),
        ("objective", "2,5", 'objective: expected a whole number, but found "2,5"'),
        ("objective", True, "expected a whole number"),
        ("amount", "1.500", "write 1500 or 1.5000"),
        ("amount", float("nan"), "expected a number"),
        ("amount", "1/0", "expected a number"),
        ("amount", "1e99", "at most 18 digits"),
        ("date", "03/04/2024", "--dates day-first or --dates month-first"),
        ("date", "2023-02-29", "expected a date"),
        ("colour", "red", "one of: white, black"),
        ("note", "a\x1b[2J", "control character"),
        ("scores", "Ana:1 points=2", "given twice"),
        ("scores", "Ana:1 Bia:2", 'expected a number, but found "1 Bia"'),
        ("rounds", "3,4", "write 3; 4 for two numbers"),
        ("eliminations", "Ana>Bia; Caio", 'eliminations, item 2: the field "victim" is missing'),
        ("eliminations", "by=Ana victm=Bia", 'did you mean "victim"'),
        ("eliminations", "Ana>Bia (last mvoe)", "expected fields"),
        ("eliminations", "Ana>Bia last_move=maybe", "expected yes or no"),
        ("players", ["Ana"] * 1001, "at most 1000"),
        ("event", "mach", 'no event "mach"; did you mean "match"'),
    ],
)
def test_messages(naming_flags, field, written, cause):
    with pytest.raises(BadEvent) as caught:
        base = {"event": "extra"} if CLUB.find("extra").record.find(field) else TABLE
        CLUB.check({**base, field: written})
    assert cause in str(caught.value)


def test_all_faults_of_an_event_come_together():
    with pytest.raises(BadEvent) as caught:
        CLUB.check(from_words("match", ["objective=x", "colour=red"]))
    assert len(caught.value.problems) == 4


@pytest.mark.parametrize("words", [["Ana"], ["player=A", "player=B"], ["player=A", "Jogador=B"]])
def test_bad_words(words):
    with pytest.raises(BadEvent, match=r"field=value|twice"):
        CLUB.check(from_words("enrol", words))


def test_members_are_found_and_replaced_everywhere():
    event = CLUB.check(from_words("extra", ["scores=Ana:1", "sides=Bia+Ana, Caio", "note=Duda"]))
    assert CLUB.members(event) == ["Ana", "Bia", "Caio"]
    changed = CLUB.map_members(event, str.upper)
    assert changed["scores"] == [{"player": "ANA", "points": 1}]
    assert (changed["sides"], changed["note"]) == ([["BIA", "ANA"], ["CAIO"]], "Duda")


def test_typed_values_have_defaults_fractions_and_dates():
    extra = CLUB.typed(CLUB.check(from_words("extra", ["amount=0,1", "date=2024-03-25"])))
    assert (extra["amount"], extra["date"]) == (Fraction(1, 10), date(2024, 3, 25))
    match = CLUB.typed(CLUB.check({**TABLE, "eliminations": "Ana>Bia"}))
    assert (match["excused"], match["host"]) == ([], None)
    assert match["eliminations"][0]["last_move"] is False


TEXTS = st.text(st.sampled_from("Aé 01.,;:=>/+-()[]{}\"'\\\n%e²"), max_size=12) | st.text(
    max_size=5
)
ANYTHING = st.recursive(
    TEXTS | st.integers() | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=4,
)
FIELDS = [
    (event, field.name) for event in ("extra", "match") for field in CLUB.find(event).record.fields
]


@settings(max_examples=tries(250))
@given(st.sampled_from(FIELDS), ANYTHING)
def test_any_value_is_refused_or_gives_a_stable_event(place, value):
    event, field = place
    try:
        checked = CLUB.check({**(TABLE if event == "match" else {"event": event}), field: value})
    except BadEvent as error:
        assert all(problem.isprintable() for problem in error.problems)
    else:
        assert CLUB.check(json.loads(json.dumps(checked))) == checked
