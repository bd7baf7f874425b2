import json

import pytest

import regimento
from regimento import RegimentoError

HEADER = "event,date,white,black,winner"
ANA, BIA = "game,2024-02-01,Ana,Bia,Ana", "game,2024-02-08,Bia,Caio,Bia"


@pytest.fixture
def load(chess, folder):
    def load(*rows, header=HEADER, **options):
        (folder / "sheet.csv").write_text("\n".join([header, *rows]) + "\n", "utf-8")
        return chess.import_file("sheet.csv", **options)

    return load


def counts(result):
    return result["added"], result["skipped"]


def test_every_bad_row_is_named_and_nothing_is_recorded(chess, load):
    with pytest.raises(RegimentoError) as error:
        load(ANA, "game,2024-02-30,Ana,Bia,", "game,2024-02-02,Ana,Ana,", BIA, "gaem,2024-02-09,,,")
    lines = str(error.value).splitlines()
    assert [line.split(": ")[0] for line in lines[:-1]] == [
        "sheet.csv:3",
        "sheet.csv:4",
        "sheet.csv:6",
    ]
    assert "Art. 2" in lines[1]
    assert len(chess.log()) == 4


def test_rows_count_in_date_order_whatever_their_order_in_the_file(load, points):
    load("game,2024-03-02,Duda,Ana,Duda,", "join,2024-03-01,,,,Duda", header=f"{HEADER},player")
    assert points()["Duda"] == 1


def test_a_row_that_breaks_an_older_entry_is_the_one_named(load, play):
    play("Ana", "Bia", date="2024-03-01")
    with pytest.raises(RegimentoError, match=r"sheet.csv:2: this would make entry 5 "):
        load("leave,2024-02-01,Ana", "join,2024-02-02,Duda", header="event,date,player")


def test_a_preview_records_nothing(chess, load, run):
    assert counts(load(ANA, BIA, preview=True)) == (2, 0)
    assert "   1  Ana          1     1" in run("import sheet.csv --preview").out
    assert len(chess.log()) == 4


def test_a_grown_sheet_adds_only_its_new_rows_and_equal_games_both_count(chess, load, points):
    assert counts(load(ANA, ANA)) == (2, 0)
    assert counts(load(ANA, ANA, BIA, ANA.upper())) == (2, 2)
    entries = len(chess.log())
    assert counts(load(BIA, ANA, ANA, ANA)) == (0, 4)
    assert (points()["Ana"], len(chess.log())) == (3, entries)


def test_a_game_recorded_by_hand_is_not_imported_again_unless_asked(load, play, run, points):
    play("Ana", "Bia")
    assert counts(load(ANA)) == (0, 1)
    assert counts(run("import sheet.csv --again --json").json) == (1, 0)
    assert points()["Ana"] == 2


@pytest.mark.parametrize("row", [ANA, "game,2024-02-01,Ana,Bia,Bia"])
def test_a_corrected_entry_answers_for_its_row_mended_or_not(chess, load, points, row):
    chess.correct(load(ANA)["entry"] + 1, "misheard", winner="Bia")
    assert counts(load(row, BIA)) == (1, 1)
    assert points()["Ana"] == 0


def test_a_row_that_was_undone_or_renamed_does_not_come_back(chess, load, run):
    chess.undo(load(ANA, BIA)["entry"] + 1, "never played")
    run("rename Bia Beatriz")
    assert counts(load(ANA, BIA)) == (0, 2)


def test_a_row_that_was_edited_in_the_sheet_draws_a_warning(load):
    first = load(ANA, BIA)["entry"]
    (warning,) = load(ANA, "game,2024-02-08,Bia,Caio,Caio")["warnings"]
    assert f"entry {first + 2} " in warning


def test_a_sheet_with_no_dates_is_known_again_on_another_day(chess, load):
    first = load("game,Ana,Bia", header="event,white,black")["entry"]
    chess.correct(first + 1, "as if imported last year", date="2024-06-01")
    assert counts(load("game,Ana,Bia", "game,Ana,Bia", header="event,white,black")) == (1, 1)


def test_an_import_can_be_undone_and_made_again(chess, load, run, points):
    before = chess.table()
    load(ANA, BIA)
    assert run("undo").status == 0
    assert chess.table() == before
    assert "no import" in run("undo").err
    assert counts(load(ANA, BIA)) == (2, 0)


def test_a_blank_sheet_can_be_filled_in_and_imported(chess, run, folder, points):
    assert run("sheet -o blank.csv").status == 0
    header = (folder / "blank.csv").read_text("utf-8-sig").strip()
    assert header == "event,date,player,white,black,winner,moves,note"
    (folder / "blank.csv").write_text(f"{header}\ngame,25/03/2024,,Ana,Bia,Bia,,\n")
    assert run("import blank.csv").status == 0
    assert points()["Bia"] == 1
    assert "already exists" in run("sheet -o blank.csv").err


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_an_export_founds_a_league_with_the_same_tables(chess, play, run, name):
    chess.correct(play("Ana", "Bia", note='=1+1, "so"')["entry"], "misheard", winner="Bia")
    chess.undo(play("Caio", "Bia")["entry"], "never played")
    run("rename Bia Beatriz")
    assert run(f"export -o {name}").status == run("init league.db --league new.db").status == 0
    twin = regimento.League("new.db")
    twin.import_file(name)
    assert [twin.table(t) for t in (None, "titles")] == [chess.table(t) for t in (None, "titles")]
    assert (twin.export() == chess.export()) == (name == "out.jsonl")  # a sheet has no aliases
    assert twin.import_file(name)["added"] == 0


@pytest.mark.parametrize(
    "line",
    [
        {"event": "@alias", "name": "Bia", "to": "Ana"},
        {"event": "@alias", "name": 1, "to": []},
        {"event": "@rules", "date": "2024-01-01"},
        {"event": "@undo", "date": "2024-01-01", "entry": 2},
        {"event": "@vote"},
    ],
)
def test_a_bad_line_of_an_export_is_named(chess, folder, line):
    (folder / "bad.jsonl").write_text(json.dumps(line))
    with pytest.raises(RegimentoError, match=r"bad.jsonl:1: "):
        chess.import_file("bad.jsonl")


def test_an_export_carries_amendments_and_the_events_that_they_declare(chess, play, run, folder):
    (folder / "byes.rules").write_text(
        'amendment "Byes"\n'
        "amend article 3\n  let win = 3\n"
        'article 7 "Byes"\n  event bye(player: member)\n  on bye\n    add 1 to points(player)\n'
    )
    play("Ana", "Bia")
    number = chess.propose("byes.rules", "Ana", date="2024-03-01")["proposal"]
    chess.vote(number, "Bia", "yes", date="2024-03-02")
    chess.close(number, date="2024-03-03")
    with pytest.raises(RegimentoError, match='no event "bye"'):
        chess.record("bye", date="2024-02-15", player="Caio")
    chess.record("bye", date="2024-04-01", player="Caio")
    play("Bia", "Ana", date="2024-04-01")
    run("rename Bia Beatriz")
    assert [row["points"] for row in chess.table()] == [3, 1, 1]
    assert "(Art. 7, as amended from 2024-03-03): #" in run("why Caio points").out

    run("export -o out.jsonl")
    twin = regimento.League.init("league.db", "new.db")
    twin.import_file("out.jsonl")
    assert (twin.table(), twin.table(on="2024-03-02")) == (
        chess.table(),
        chess.table(on="2024-03-02"),
    )
    assert twin.import_file("out.jsonl")["added"] == chess.import_file("out.jsonl")["added"] == 0


def test_a_field_that_changes_type_is_read_by_the_rules_of_its_day(chess, run, folder):
    (folder / "groups.rules").write_text(
        'amendment "Groups leave together"\n'
        "replace article 1\n"
        "  event join(player: member)\n  event leave(player: list of member)\n"
        "  keep joined = no per member\n"
        "  on join\n    set joined(player) to yes\n"
        "  on leave\n    for each p in player\n      set joined(p) to no\n"
    )
    chess.propose("groups.rules", "Ana", date="2024-03-01")
    chess.vote(1, "Bia", "yes", date="2024-03-01")
    chess.record("leave", date="2024-03-03", player="Caio")
    chess.close(1, date="2024-03-03")
    chess.record("leave", date="2024-03-03", player="Bia")
    chess.record("leave", date="2024-03-02", player="Duda")
    lines = chess.export()
    assert [line["player"] for line in lines if line["event"] == "leave"] == [
        "Duda",
        "Caio",
        ["Bia"],
    ]
    assert "player=Caio" in run("log").out

    run("export -o out.jsonl")
    twin = regimento.League.init("league.db", "new.db")
    twin.import_file("out.jsonl")
    assert (twin.export(), twin.import_file("out.jsonl")["added"]) == (lines, 0)
