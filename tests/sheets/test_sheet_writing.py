import codecs
from fractions import Fraction

import pytest
from declarations import CLUB, FOOTBALL
from effort import tries
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from reader import set_language

from regimento.core.league.events import BadEvent
from regimento.core.league.events.events import from_words
from regimento.sheets import blank_csv, events_csv, json_lines, read_events, table_csv


def test_formulas_stay_text_and_numbers_stay_numbers():
    data = table_csv(["player", "points"], [["=1+1", -4], ["@Zé", Fraction(5, 2)], ["-a", None]])
    assert data == codecs.BOM_UTF8 + "player,points\r\n'=1+1,-4\r\n'@Zé,2.5\r\n'-a,\r\n".encode()


def test_portuguese_csv_suits_a_brazilian_excel():
    set_language("pt")
    assert table_csv(["a", "b"], [["Zé", Fraction(5, 2)]]).endswith("Zé;2,5\r\n".encode())


def test_lists_are_written_as_people_write_them():
    event = CLUB.check(
        from_words("match", ["players=Ana+Bia", "winner=Ana", "eliminations=Ana>Bia"])
    )
    assert b'match,,"Ana, Bia",Ana,,,,,Ana>Bia,' in events_csv(CLUB, [event])


def test_scores_are_written_in_their_short_form():
    event = CLUB.check({"event": "extra", "scores": {"Ana": 30, "Bia": 12}})
    assert b'"Ana:30, Bia:12"' in events_csv(CLUB, [event])


def test_a_blank_sheet_can_be_filled_in(tmp_path):
    blank = blank_csv(FOOTBALL)
    assert blank.decode("utf-8-sig") == "event,date,home,away,home_goals,away_goals,team,points\r\n"
    (path := tmp_path / "blank.csv").write_bytes(blank + b"deduction,,,,,,A,4")
    [row] = read_events(path, FOOTBALL).rows
    assert row.values == {"event": "deduction", "team": "A", "points": 4}


PIECES = [
    *"Aé1,;:=>/+-&|()[]{}\"'#@ ",
    " e ",
    " x ",
    "by=",
    "points",
    "null",
    "#N/A",
    "# a",
    "\u2028",
]
NAMES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join).filter(str.strip)
TEXTS = NAMES | st.tuples(NAMES, NAMES).map("\n".join)
NUMBERS = st.fractions(-2000, 2000, max_denominator=8)
GROUP = st.lists(NAMES, max_size=3)
ELIMINATIONS = st.fixed_dictionaries(
    {"by": NAMES, "victim": NAMES}, optional={"last_move": st.booleans()}
)
EVENTS = st.fixed_dictionaries(
    {"event": st.just("match"), "players": GROUP, "winner": NAMES},
    optional={"eliminations": st.lists(ELIMINATIONS, max_size=2), "objective": st.integers(-9, 9)},
) | st.fixed_dictionaries(
    {"event": st.just("extra")},
    optional={
        "amount": NUMBERS,
        "note": TEXTS,
        "scores": st.lists(
            st.tuples(NAMES, NUMBERS) | st.tuples(NAMES, NUMBERS, st.just(1)), max_size=2
        ),
        "sides": st.lists(GROUP, max_size=2),
        "rounds": st.lists(NUMBERS, max_size=3),
        "tags": st.lists(TEXTS, max_size=2),
    },
)


@pytest.mark.parametrize("form", ["en", "pt", "jsonl"])
@settings(max_examples=tries(60))
@given(st.lists(EVENTS, min_size=1, max_size=3))
def test_what_is_written_reads_back_unchanged(tmp_path, form, drawn):
    try:
        events = [CLUB.check(event) for event in drawn]
    except BadEvent:
        assume(False)
    set_language("pt" if form == "pt" else "en")
    data = "".join(json_lines(events)).encode() if form == "jsonl" else events_csv(CLUB, events)
    (path := tmp_path / "export").write_bytes(data)
    sheet = read_events(path, CLUB)
    assert sheet.problems == []
    assert [row.values for row in sheet.rows] == events
