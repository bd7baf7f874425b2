"""What people really type, and whether the answer tells them what happened."""

import pytest

import regimento

TABLE = {"date": "2024-03-01", "players": "Ana, Bia, João", "winner": "Ana"}


@pytest.fixture
def war(folder):
    league = regimento.League.init("leagues/war-club")
    league.record("enrol", date="2024-01-01", player="João")
    return league


def test_a_table_that_declares_no_name_column_still_says_who_is_who(folder):
    (folder / "own.rules").write_text(
        'ruleset "Own"\narticle 1 "A"\n  event win(who: member)\n  keep wins = 0 per member\n'
        "  on win\n    add 1 to wins(who)\n"
        "  table standings for m in members\n    column wins = wins(m)\n    order by wins\n"
    )
    league = regimento.League.init("own.rules")
    league.record("win", date="2024-01-01", who="Ana")
    assert league.table() == [{"rank": 1, "player": "Ana", "wins": 1}]


@pytest.mark.parametrize(
    "blank",
    [
        {"objective": "unknown"},
        {"objective": "?"},
        {"excused": "Ninguém"},
        {"host": "nobody"},
        {"eliminations": "none"},
    ],
)
def test_words_for_nothing_leave_a_field_out(war, blank):
    war.record("match", **TABLE, **blank)
    assert war.export()[-1].keys() == {"event", *TABLE}


def test_those_words_stay_names_or_mistakes_where_something_is_needed(war):
    war.record("enrol", date="2024-01-02", player="Ninguém", invited_by="None")
    assert {"Ninguém", "None"} <= set(war.export()[-1].values())
    with pytest.raises(regimento.RegimentoError, match="whole number"):
        war.record("enrol", player="Bia", watched="?")


def test_a_refusal_points_at_the_mistyped_name(war, folder):
    hint = r'\(Art. 12\); nobody is called "Joao"; did you mean "João"'
    with pytest.raises(regimento.Refused, match=hint) as refused:
        war.record("decline", player="Joao")
    assert refused.value.article == "12"
    (folder / "a.csv").write_text("event,date,player\ndecline,2024-02-01,Joao\n")
    with pytest.raises(regimento.RegimentoError, match=hint):
        war.import_file("a.csv")


def test_a_punishment_that_falls_short_says_so(war):
    war.record("match", **TABLE)
    (denial,) = war.record("punish", player="João", votes=1)["denied"]
    assert (denial["verdict"], denial["article"]) == ("upheld", "16 § 1")
    assert war.record("punish", player="João", votes=2)["denied"] == []


def test_questions_in_plain_words(war):
    entry = war.record("match", **TABLE)["entry"]
    for question in ("did match 1 count?", "did that match count?", "latest match"):
        assert war.why(question)[0]["entries"] == [entry]
    assert war.why("invitations")[0]["text"].startswith("João is number 1")
    with pytest.raises(regimento.RegimentoError, match=f"why entry {entry}"):
        war.why(f"match {entry}")


def test_a_row_skipped_for_an_event_from_elsewhere_is_named(folder):
    league, sheet = regimento.League.init("leagues/simple"), folder / "a.csv"
    header, row = "date;players;winners\n", "2024-03-01;Ana, Bia;Ana\n"
    league.record("match", date="2024-03-01", players="Ana, Bia", winners="Ana")
    sheet.write_text(header + 2 * row)
    result = league.import_file(sheet)
    assert (result["added"], result["skipped"]) == (1, 1)
    assert "line 2 with entry 2." in result["warnings"][0]
    sheet.write_text(header + 3 * row)
    assert league.import_file(sheet)["added"] == 1
    assert league.table()[0]["won"] == 3
