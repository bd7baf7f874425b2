import json
import zipfile
from datetime import date

import openpyxl
import pytest
from declarations import CLUB, FOOTBALL

from regimento.core.league.events import DateOrder
from regimento.sheets import BadRows, Layout, read_events
from regimento.support.errors import InputError

GAMES = [
    {"event": "match", "date": "2024-04-03", "players": ["Célia", "Bia"], "winner": "Célia"},
    {"event": "match", "date": "2024-04-25", "players": ["João", "Bia"], "winner": "Bia"},
]
CSV = (
    "event,date,players,winner\n"
    'match,2024-04-03,"Célia, Bia",Célia\n'
    'match,2024-04-25,"João, Bia",Bia\n'
)
BRAZILIAN = (
    "Clube da quinta, 2024;;\r\n;;\r\nDATA;Jogadores;Vencedor\r\n"
    "03/04/2024;Célia, Bia;Célia\r\n;;\r\n25/04/2024;João e Bia; Bia \r\n"
)
LINES = "".join(json.dumps(game) + "\n" for game in GAMES)


@pytest.fixture
def read(tmp_path):
    def read(content, events=CLUB, **layout):
        path = tmp_path / "sheet"
        if isinstance(content, openpyxl.Workbook):
            content.save(path)
        elif isinstance(content, dict):
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, text in content.items():
                    archive.writestr(name, text)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_events(path, events, Layout(**layout))

    return read


def values(sheet):
    assert sheet.problems == []
    return [row.values for row in sheet.rows]


def workbook(**tabs):
    book = openpyxl.Workbook()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    return book


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Games">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>",
    }


def ods_row(*texts, repeated=1):
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        for text in texts
    )
    cells += '<table:table-cell table:number-columns-repeated="1000"/>'
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


SAVED = {
    "plain": CSV,
    "marked": CSV.encode("utf-8-sig"),
    "utf-16": CSV.encode("utf-16"),
    "brazilian": BRAZILIAN.encode("cp1252"),
    "tabs": BRAZILIAN.replace(";", "\t"),
    "separator line": "sep=;\n" + BRAZILIAN,
    "month first": CSV.replace("2024-04-03", "4/3/24").replace("2024-04-25", "4/25/24"),
    "pasted together": CSV.replace(
        "match,2024-04-25", "event,date,players,winner\nmatch,2024-04-25"
    ),
    "remarks": "# our games\n" + CSV + "# end\n",
    "total": CSV + "Total,,,2\n",
    "from a chat": f"```csv\n{CSV}```\n",
    "column of remarks": CSV.replace("winner", "winner,Observações").replace(
        ",Bia\n", ",Bia,chuva"
    ),
    "row counter": ",date,players,winner\n0,2024-04-03,Célia+Bia,Célia\n1,2024-04-25,João+Bia,Bia",
    "seats": "date,Player 1,Player 2,Player 3,winner\n2024-04-03,Célia,Bia,-,Célia\n"
    "2024-04-25,João,,Bia,Bia",
    "json lines": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "json list": json.dumps(GAMES, indent=2),
}


@pytest.mark.parametrize("form", SAVED)
def test_one_sheet_saved_in_many_ways(read, form):
    assert values(read(SAVED[form])) == GAMES


TAB = [
    ["Thursday club"],
    [],
    [None, "Data", "Jogadores", "Vencedor"],
    [None, date(2024, 4, 3), "Célia, Bia", "Célia"],
    [None, "25/04/2024", "João, Bia", "Bia"],
]


def test_xlsx_with_its_row_numbers(read):
    sheet = read(workbook(notes=[["Bring snacks"]], games=TAB))
    assert values(sheet) == GAMES
    assert [row.line for row in sheet.rows] == [4, 5]


@pytest.mark.usefixtures("naming_flags")
def test_several_tabs_of_events_need_a_choice(read):
    book = workbook(old=TAB[:-1], new=TAB)
    with pytest.raises(InputError, match='--tab, among: "old", "new"'):
        read(book)
    assert values(read(book, tab="NEW")) == GAMES


def test_workbook_numbers_are_what_the_user_saw(read):
    book = workbook(fees=[["event", "amount"], ["extra", 0.1 + 0.2], ["extra", 1.125]])
    assert [row["amount"] for row in values(read(book))] == ["0.3", "1.1250"]


@pytest.mark.parametrize(("cell", "cause"), [("#N/A", "#N/A"), ("=1+1", "formula")])
def test_a_formula_without_a_result_is_not_an_empty_cell(read, cell, cause):
    [problem] = read(workbook(fees=[["event", "amount"], ["extra", cell]])).problems
    assert problem.line == 2
    assert cause in problem.cause


def test_ods(read):
    rows = ods_row(repeated=2) + ods_row("date", "players", "winner")
    rows += ods_row("3/4/2024", "Célia, Bia", "Célia") + ods_row("25/4/2024", "João, Bia", "Bia")
    sheet = read(ods(rows + ods_row(repeated=1_000_000)))
    assert values(sheet) == GAMES
    assert [row.line for row in sheet.rows] == [4, 5]


def test_an_error_in_ods_is_not_an_empty_cell(read):
    error = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
    rows = ods_row("amount") + ods_row("#N/A").replace('office:value-type="string"', error)
    [problem] = read(ods(rows)).problems
    assert "spreadsheet error" in problem.cause


def test_workbooks_past_the_limits_are_refused(read, monkeypatch):
    book = workbook(games=TAB)
    book["games"]["XFD100000"] = 1
    for bomb in (book, ods(ods_row("a", repeated=10**9))):
        with pytest.raises(InputError, match="at most 250000 rows and 5000000 cells"):
            read(bomb)
    monkeypatch.setattr("regimento.sheets.workbooks.MAX_UNPACKED_BYTES", 10**6)
    with pytest.raises(InputError, match="unpacks to more than"):
        read({"xl/sharedStrings.xml": " " * 2_000_000})


def test_every_bad_row_is_named_by_its_line(read):
    sheet = read(
        'event,player,votes,offence\npunish,Ana,3,"late,\nagain"\npunish,Bia,many,\n\n'
        "punnish,Bia,1,\nwithdraw,Ana,2,\npunish,Ana,1,late,again\n"
    )
    assert [row.line for row in sheet.rows] == [2]
    assert [problem.line for problem in sheet.problems] == [4, 6, 7, 8]
    lines = str(BadRows("x.csv", sheet.problems)).splitlines()
    assert lines[0] == 'x.csv:4: votes: expected a whole number, but found "many"'
    assert lines[-1] == "x.csv: 4 rows are wrong, so nothing was recorded"


def test_every_bad_json_line_is_named(read):
    bad = [
        '{"event": "match",',
        "7",
        '{"event": "extra", "note": "a", "note": "b"}',
        '{"a":' * 5000,
    ]
    sheet = read(LINES + "\n".join(bad) + "\n" + LINES)
    assert [row.line for row in sheet.rows] == [1, 2, 7, 8]
    assert [problem.line for problem in sheet.problems] == [3, 4, 5, 6]


def test_a_long_json_line_is_read_whole(read):
    event = {"event": "extra", "note": "x" * 20_000, "rounds": list(range(900))}
    assert values(read(json.dumps(event))) == [event]


@pytest.mark.usefixtures("naming_flags")
def test_a_column_of_dates_is_read_in_one_order(read):
    unsettled = "event,date\nextra,03/04/2024\n"
    [problem] = read(unsettled).problems
    assert "--dates day-first" in problem.cause
    assert values(read(unsettled, dates=DateOrder.MONTH_FIRST))[0]["date"] == "2024-03-04"
    mixed = read(unsettled + "extra,04/25/2024\nextra,25/04/2024\nextra,26/04/2024\n")
    assert [problem.line for problem in mixed.problems] == [3]
    [row, _] = values(read("event,date,until\nextra,3/4/24,3/4/24\nextra,25/4/24,4/25/24\n"))
    assert (row["date"], row["until"]) == ("2024-04-03", "2024-03-04")


def test_a_column_of_numbers_settles_its_decimal_mark(read):
    assert values(read("event;amount\nextra;1.500\nextra;2,5"))[0]["amount"] == 1500
    assert values(read("event;amount\nextra;1.500\nextra;2.5"))[0]["amount"] == "1.5"
    assert len(read("event;amount\nextra;1.500\nextra;2").problems) == 1


@pytest.mark.parametrize("columns", [["Casa=home", "fora=away"], ["home=Casa,away=Fora"]])
def test_a_mapping_names_columns_and_ignores_the_rest(read, columns):
    sheet = read("Casa,Fora,Juiz,Home Goals\nA,B,C,\n", FOOTBALL, columns=columns)
    assert values(sheet) == [{"event": "match", "home": "A", "away": "B"}]
    assert sheet.notes == [
        'these columns were ignored: "Juiz"',
        "no row has a date, so all are dated today",
    ]


def test_an_unknown_column_is_ignored_only_when_no_field_lacks_one(read):
    sheet = read("date,home,away,home_goals,away_goals,Juiz\n2024-03-25,A,B,1,0,C", FOOTBALL)
    assert sheet.notes == ['these columns were ignored: "Juiz"']
    with pytest.raises(InputError, match='not fields: "Gols"'):
        read("date,home,away,home_goals,Gols\n2024-03-25,A,B,1,0", FOOTBALL)


def test_numbered_columns_fill_a_list_of_records(read):
    header = "Nome A,Points 1,Player 2,Points 2,Player 3,Points 3\n"
    [row] = values(read(header + "Ana,30,Bia,12,,", columns=["Nome A=player 1"], event="extra"))
    assert row["scores"] == [{"player": "Ana", "points": 30}, {"player": "Bia", "points": 12}]


def test_a_forgotten_date_is_not_today(read):
    assert read(CSV.replace("2024-04-25", "")).problems == [
        (3, "this row has no date, though the others do")
    ]


def test_a_date_merged_down_counts_in_each_row(read):
    book = workbook(games=TAB)
    book["games"].merge_cells("B4:B5")
    assert [row["date"] for row in values(read(book))] == ["2024-04-03"] * 2


def test_a_default_event(read):
    assert values(read("player\nAna\n", event="decline")) == [{"event": "decline", "player": "Ana"}]


@pytest.mark.parametrize(
    ("content", "layout", "cause"),
    [
        ("", {}, "the file is empty"),
        ("a,b\n1,2\n", {}, "no row names the columns"),
        ("player\nAna\n", {}, "--event among: enrol, withdraw, decline"),
        (CSV.replace("winner", "winer"), {}, 'did you mean "winner"'),
        (CSV.replace("players", "Vencedor"), {}, "two columns stand for"),
        (CSV + 'match,2024-05-01,"Ana, Bia,Ana\n', {}, "sheet:4: a quotation mark"),
        (CSV, {"columns": ["Champion=winner"]}, 'names the column "Champion"'),
        (CSV, {"columns": ["Champion=winer"]}, 'did you mean "winner"'),
        (b"\x89PNG\0\0\0\1\2\3\4\5\6\x81", {}, "not a text file"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        ({"word/document.xml": "<a/>"}, {}, "not an XLSX or ODS workbook"),
    ],
)
@pytest.mark.usefixtures("naming_flags")
def test_files_that_cannot_be_read(read, content, layout, cause):
    with pytest.raises(InputError) as caught:
        read(content, **layout)
    assert cause in str(caught.value)


def test_the_raw_football_file_needs_only_a_mapping(reference_data):
    folder = reference_data / "football"
    layout = Layout(["HomeTeam=home", "AwayTeam=away", "FTHG=home_goals", "FTAG=away_goals"])
    raw = values(read_events(folder / "premier-league-2023-24.raw.csv", FOOTBALL, layout))
    tidy = values(read_events(folder / "premier-league-2023-24.csv", FOOTBALL))
    assert len(raw) == 380
    assert raw == [row for row in tidy if row["event"] == "match"]


def test_the_club_history_reads_as_written(reference_data):
    path = reference_data / "war-club" / "history.jsonl"
    written = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    assert values(read_events(path, CLUB)) == written
