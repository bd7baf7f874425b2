import datetime

import pytest

import regimento
from regimento import Refused, RegimentoError


def test_a_refusal_names_its_article_and_records_nothing(chess, play, folder):
    before = (folder / "league.db").read_bytes()
    with pytest.raises(Refused) as refusal:
        play("Ana", "Duda")
    assert refusal.value.article == "2 § 1"
    assert (folder / "league.db").read_bytes() == before


def test_an_event_that_is_denied_a_verdict_is_recorded_with_the_reason(play, points):
    denied = play("Ana", "Bia", moves=3)["denied"]
    assert denied == [{"verdict": "rated", "article": "2 § 2", "reason": "it had only 3 moves"}]
    assert points()["Ana"] == 0


def test_a_left_out_date_is_today_and_a_future_one_only_warns(chess):
    assert chess.record("join", player="Duda")["warnings"] == []
    assert chess.log()[-1]["date"] == datetime.date.today().isoformat()
    assert "future" in chess.record("join", player="Edu", date="9999-12-31")["warnings"][0]
    assert (len(chess.table()), len(chess.table(on="9999-12-31"))) == (4, 5)


def test_events_count_by_date_and_then_in_the_order_recorded(chess, play):
    chess.record("leave", date="2024-03-01", player="Ana")
    play("Ana", "Bia", date="2024-02-29")
    with pytest.raises(Refused):
        play("Ana", "Bia", date="2024-03-01")


def test_a_backdated_event_that_breaks_a_later_one_is_refused_and_names_it(chess, play):
    entry = play("Ana", "Bia", date="2024-03-01")["entry"]
    with pytest.raises(RegimentoError, match=rf"entry {entry} \(game of 2024-03-01\).*Art. 2 § 1"):
        chess.record("leave", date="2024-02-01", player="Ana")
    assert len(chess.log()) == entry


def test_a_backdated_event_shows_who_moved(play):
    play("Ana", "Bia", date="2024-03-01")
    moved = play("Caio", "Bia", date="2024-02-01")["moved"]
    assert {"rank": ["2", "1"], "points": ["0", "1"], "wins": ["0", "1"]} in [
        move["cells"] for move in moved if move["who"] == "Caio"
    ]


def test_a_correction_keeps_the_old_entry_and_shows_who_moved(chess, play, points):
    entry = play("Ana", "Bia")["entry"]
    outcome = chess.correct(entry, "misheard", winner="Bia")
    assert points() == {"Bia": 1, "Ana": 0, "Caio": 0}
    moved = {move["who"]: move["cells"].get("rank") for move in outcome["moved"]}
    assert (moved["Ana"], moved["Bia"]) == (["1", "2"], ["2", "1"])
    old, correction = chess.log()[-2:]
    assert (old["body"]["winner"], old["corrected_by"]) == ("Ana", correction["entry"])
    assert correction["body"]["reason"] == "misheard"


def test_a_correction_can_take_a_field_out_and_be_undone(chess, play, points):
    correction = chess.correct(play("Ana", "Bia")["entry"], "a draw", winner=None)["entry"]
    assert points()["Bia"] == 0.5
    chess.undo(correction, "it was a win after all")
    assert points()["Bia"] == 0


def test_a_correction_reports_the_later_verdicts_that_it_reverses(chess, play):
    first = play("Ana", "Bia")["entry"]
    second = play("Ana", "Caio", moves=120)["entry"]
    outcome = chess.correct(first, "wrong day", date="2024-01-20")
    assert outcome["reversed"] == [{"entry": second, "verdict": "rated", "holds": True}]


def test_a_correction_in_a_closed_season_shows_that_season(chess, play):
    entry = play("Ana", "Bia")["entry"]
    play("Caio", "Bia", date="2025-02-01")
    moved = chess.correct(entry, "misheard", winner="Bia")["moved"]
    assert ["0", "1"] in [m["cells"].get("points") for m in moved if m["season"] == 2024]
    assert ("Champion 2024, Bia", "entered") in [(m["who"], m["how"]) for m in moved]


@pytest.mark.parametrize(
    ("entry", "reason", "fields", "message"),
    [
        (5, "x", {"black": "Ana"}, "Art. 2"),
        (5, "x", {"winner": "ANA"}, "already says that"),
        (5, " ", {"winner": "Bia"}, "needs a reason"),
        (5, "x", {"winer": "Bia"}, "did you mean"),
        (1, "x", {"winner": "Bia"}, "not an event"),
        (99, "x", {"winner": "Bia"}, "no entry 99"),
        (2, "x", {"player": "Duda"}, "make entry 5 .* impossible"),
    ],
)
def test_a_bad_correction_changes_nothing(chess, play, entry, reason, fields, message):
    play("Ana", "Bia")
    with pytest.raises(RegimentoError, match=message):
        chess.correct(entry, reason, **fields)
    assert len(chess.log()) == 5


def test_an_undone_event_stays_in_the_log_and_can_come_back(chess, play, points):
    entry = play("Ana", "Bia")["entry"]
    undo = chess.undo(entry, "never played")["entry"]
    assert (points()["Ana"], chess.log()[entry - 1]["undone_by"]) == (0, undo)
    with pytest.raises(RegimentoError, match="already undone"):
        chess.undo(entry, "again")
    chess.undo(undo, "it was played")
    assert points()["Ana"] == 1


def test_what_others_depend_on_cannot_be_undone(chess, play):
    play("Ana", "Bia")
    for entry, message in ((2, "make entry 5"), (1, "only by a vote")):
        with pytest.raises(RegimentoError, match=message):
            chess.undo(entry, "no")


def test_case_spaces_and_unicode_form_make_no_second_person(chess, play, points):
    chess.record("join", date="2024-01-11", player="Zé  Luís")
    play(" ZE\u0301 luís", "ana", date="2024-01-12")
    assert points() == {"Zé Luís": 1, "Ana": 0, "Bia": 0, "Caio": 0}


def test_a_backdated_spelling_does_not_replace_the_known_one(chess, points):
    chess.record("leave", date="2020-01-01", player="ANA")
    assert "Ana" in points()


def test_a_near_miss_draws_a_warning(chess, run):
    (warning,) = run("record join date=2024-02-01 player=Caoi --json").json["warnings"]
    assert 'league merge "Caoi" "Caio"' in warning


def test_a_rename_reaches_back_and_the_old_name_still_works(run, play, points):
    play("Ana", "Bia")
    assert run("rename ana", "Ana Paula").status == 0
    play("Ana", "Bia")
    assert points()["Ana Paula"] == 2
    assert "rename again" in run("undo 6 --reason no").err


def test_an_alias_is_the_same_person(run, play, points):
    assert run("alias Aninha Ana").status == 0
    play("aninha", "Bia")
    assert points() == {"Ana": 1, "Bia": 0, "Caio": 0}
    assert "already someone else" in run("alias Bia Ana").err
    assert 'did you mean "Caio"' in run("alias Cacá Caoi").err


def test_a_merge_joins_two_histories_and_can_be_undone(run, folder):
    league = regimento.League.init("leagues/simple")
    for name in ("Célia", "Celia"):
        league.record("match", date="2024-01-01", players=[name, "Bia"], winners=[name])
    assert "Celia: drops out" in run("merge Celia Célia").out
    assert [(row["player"], row["points"]) for row in league.table()] == [("Célia", 6), ("Bia", 0)]
    league.undo(4, "they are cousins")
    assert len(league.table()) == 3
    assert "make entry 2" in run("merge Bia Célia").err
