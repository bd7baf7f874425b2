"""Exports of BG Stats, BoardGameGeek and chess programs, and files of any other kind."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from effort import tries
from hypothesis import given, settings
from hypothesis import strategies as st
from running import command

from regimento import League, RegimentoError
from regimento.sheets import rows

EXPORTS = Path(__file__).with_name("exports")
PEOPLE = ["Ivo", "Lia Castro e Silva", "Rui", "Bel"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    command(capsys, "league", "init", "leagues/simple")
    return lambda *words: command(capsys, "league", *words)


@pytest.fixture
def imported(run):
    def imported(content, *options):
        Path("export").write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("import", "export", *options)

    return imported


def points():
    return {row["player"]: row["points"] for row in League("league.db").table("all-time")}


def events(run):
    return run("export", "--json").json


def stats(*plays, indent=None):
    players = [{"id": number, "name": name} for number, name in enumerate(PEOPLE, 1)]
    players.append({"id": 9, "name": "Jogador anônimo", "isAnonymous": True})
    games = [
        {"id": 1, "name": "Azul", "highestWins": True},
        {"id": 2, "name": "Hanabi", "cooperative": True},
        {"id": 3, "name": "Copas", "highestWins": False},
    ]
    return json.dumps({"players": players, "games": games, "plays": plays}, indent=indent)


def play(*seats, game=1, when="2025-03-14 20:00:00", **more):
    keys = ("playerRefId", "score", "winner", "team", "metaData")
    scores = [dict(zip(keys, seat, strict=False)) for seat in seats]
    return {"playDate": when, "gameRefId": game, "playerScores": scores, **more}


def logged(*seats, game="Azul", kind="boardgame", **attributes):
    shown = " ".join(
        f'{key}="{value}"' for key, value in {"date": "2025-03-14", **attributes}.items()
    )
    players = "".join('<player name="{}" score="{}" win="{}"/>'.format(*seat) for seat in seats)
    item = f'<item name="{game}"><subtypes><subtype value="{kind}"/></subtypes></item>'
    return f"<play {shown}>{item}<players>{players}</players></play>\n"


def page(*plays, total=0):
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n<plays total="{total}">\n{"".join(plays)}</plays>'
    )


def game(result="1-0", moves=None, **tags):
    tags = {"Date": "2025.03.14", "White": "Ivo", "Black": "Lia", "Result": result, **tags}
    header = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items())
    return f"{header}\n{f'1. e4 e5 {result}' if moves is None else moves}\n\n"


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("app-export.json", {"Ivo": 3, "Lia": 0}),
        ("plays.xml", {"Ivo": 3, "Lia": 0}),
        ("game.pgn", {"Moura, Ivo": 3, "Prado, Lia": 0}),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_export_is_read_with_no_options_and_only_once(imported, file, expected, encoding):
    content = (EXPORTS / file).read_text().replace("\n", "\r\n").encode(encoding)
    assert imported(content, "--json").json["added"] == 1
    assert imported(content, "--json").json["skipped"] == 1
    assert points() == expected


@pytest.mark.parametrize(
    ("seats", "more", "expected"),
    [
        ([(1, "10", False), (2, "4+5", True)], {}, [0, 3]),
        ([(1, "10", False), (2, "4+5+2", False)], {}, [0, 3]),
        ([(1, "10", 1), (2, "forfeit", 0)], {}, [3, 0]),
        ([(1, "26", False), (2, "3", True)], {"game": 3}, [0, 3]),
        ([(1, "7", True), (2, "7", True)], {}, [1, 1]),
        ([(1, None, True), (2, None, True), (3, "", False)], {}, [3, 3, 0]),
        ([(1, "", True), (2, "", False), (3, "", False, "", '{"isNpc":1}')], {}, [3, 0]),
    ],
)
def test_results_of_bg_stats(imported, seats, more, expected):
    assert imported(stats(play(*seats, **more))).status == 0
    assert points() == dict(zip(PEOPLE, expected, strict=False))


def test_teams_are_sides(imported, run):
    seats = [(1, "6", True, "0"), (2, "4", False, "1"), (3, None, True, "0"), (4, "4", False, "1")]
    imported("// saved by hand\n" + stats(play(*seats, usesTeams=True)))
    assert events(run)[0]["scores"] == [
        {"side": ["Ivo", "Rui"], "points": 6},
        {"side": [PEOPLE[1], "Bel"], "points": 4},
    ]


@pytest.mark.parametrize("indent", [None, 2])
def test_plays_that_the_league_cannot_take_are_skipped_on_request(imported, indent):
    export = stats(
        play((1, "9", True), (3, "2", False)),
        play((4, "50", True)),
        play((1, "", True), (4, "", True), game=2),
        play((4, "", True), (9, "", False)),
        play((4, "", False), (3, "", False)),
        play((4, "1", False), (3, "2", False), game=3),
        play((4, "", True), (3, "", False), ignored=True),
        play(),
        indent=indent,
    )
    refused = imported(export)
    assert refused.status == 1 and points() == {}
    for said in (
        "--skip-bad",
        "Art. 2",
        "cooperative",
        "no name",
        "no result",
        "Hanabi; 2025-03-14",
    ):
        assert said in refused.err
    assert "6 were left out" in imported(export, "--skip-bad", "--preview").out
    result = imported(export, "--skip-bad", "--json").json
    assert (result["added"], result["left_out"], result["newcomers"]) == (1, 6, ["Ivo", "Rui"])
    assert "not counting were left out: 1" in "".join(result["warnings"])
    assert points() == {"Ivo": 3, "Rui": 0}


def test_one_game_can_be_chosen(imported):
    export = stats(play((1, "9", True), (3, "2")), play((1, "9"), (3, "2", True), game=3))
    assert "--game" in imported(export, "--preview").err
    assert '"Azul" (1), "Copas" (1)' in imported(export, "--game", "Uno").err
    assert League("league.db").import_file("export", game="copas")["added"] == 1
    assert points() == {"Ivo": 0, "Rui": 3}


def test_boardgamegeek_pages_quantities_and_expansions(imported):
    won = [("Zé &amp; Cia", "12.5", 1), ("Lia", "", 0)]
    first = logged(*won, id=7, quantity=2)
    others = [
        logged(*won, id=6, game="Azul: Crystal", kind="boardgameexpansion"),
        logged(*won, id=5, incomplete=1),
        logged(*won, id=4, nowinstats=1),
    ]
    said = imported(page(first, total=9) + "\n" + page(first, *others)).err
    assert "4 of 9 plays" in said and "left out: 3" in said
    assert points() == {"Zé & Cia": 6, "Lia": 0}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('<!DOCTYPE plays [<!ENTITY a "Ivo">]>\n<plays>&a;</plays>', "export:1: XML that declares"),
        (page(logged(("&nbsp;", 1, 1))), "export:3: this is not valid XML"),
        (page(logged(("Ivo", 1, 1)))[:-9], "this is not valid XML"),
        (page(logged(("Ivo", "", 1), ("Lia", "", 1))), "export:3: everyone won"),
        (page(logged(("Ivo", 1, 1), ("Lia", 0, 0), quantity=10**12)), "more than 100 times"),
        (stats(play((1, "9", True), (3, "2")))[:-5], "export:1: this is not valid JSON"),
        (game(moves="1. e4 {unclosed") + game(moves="1. d4 {closed} 1-0"), "export:6: a comment"),
        (game(moves="1. e4 0-1"), 'the moves end in "0-1"'),
        (game("0-0"), "neither a win nor a draw"),
        (game(Black="?"), "no name"),
        (game().replace('"Lia"]', '"Lia'), "export:3: a tag should"),
    ],
)
def test_a_bad_export_is_refused_by_its_line(imported, text, said):
    refused = imported(text)
    assert refused.status == 1 and said in refused.err and points() == {}


@pytest.mark.parametrize(
    "text",
    [
        page(*(logged((n, 1, 1), ("Bel", 0, 0), id=i) for n, i in (("Rui", 9), ("Ivo", 8)))),
        stats(*(play((n, 1, 1), (4, 0), when=f"2025-03-14 2{n}:00:00") for n in (3, 1))),
        game(White="Rui", UTCTime="21:00:00") + game(UTCTime="20:00:00"),
    ],
)
def test_a_days_plays_count_in_their_order(imported, run, text):
    imported(text)
    assert [each["winners"] for each in events(run)] == [["Ivo"], ["Rui"]]


def test_pgn_as_programs_write_it(imported, run):
    text = "% escaped\n" + "".join(
        [
            game(moves='1. e4 {0-1 [%clk 0:03:00]\n[Black "X"]} ; 0-1 {\n(1. d4) O-O 1-0'),
            game("½-½", moves="", White='Rui \\"Rato\\"', Date="2025.??.??"),
            game("*"),
            game(
                "*", moves="1. f3 0-1", White='Rui "Rato"', Date="????.??.??", UTCDate="2025.04.01"
            ),
        ]
    )
    said = imported(text.encode("cp1252")).err
    assert "month or year: 1" in said and "left out: 1" in said
    assert points() == {"Ivo": 3, "Lia": 4, 'Rui "Rato"': 1}
    assert [each["date"] for each in events(run)] == ["2025-01-01", "2025-03-14", "2025-04-01"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("winner: member, loser: member", {"winner": "Ivo", "loser": "Lia"}),
        ("vencedor: member, pretas: member", {"vencedor": "Ivo", "pretas": "Lia"}),
        ("white: member, winner: optional member", {"white": "Ivo", "winner": "Ivo"}),
    ],
)
def test_a_clubs_own_event_takes_what_it_can_hold(imported, run, fields, expected):
    Path("league.db").unlink()
    Path("own.rules").write_text(f'ruleset "Own"\narticle 1 "Games"\n  event game({fields})\n')
    assert run("init", "own.rules").status == 0
    assert imported(game() + game("1/2-1/2"), "--skip-bad", "--json").json["left_out"] == 1
    assert events(run) == [{"event": "game", "date": "2025-03-14", **expected}]


@pytest.mark.parametrize(
    "text", [stats(*[play()] * 4), page(*[logged()] * 4), page(logged(quantity=4)), game() * 4]
)
def test_the_limit_on_rows_holds(imported, monkeypatch, text):
    monkeypatch.setattr(rows, "MAX_ROWS", 3)
    assert "at most 3 rows" in imported(text, "--skip-bad").err


def zipped(name):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, "a,b")
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"SQLite format 3\0", "SQLite"),
        (zipped("word/document.xml"), "Word"),
        (zipped("Index/Document.iwa"), "Numbers"),
        (zipped("results.csv"), "ZIP"),
        (b"<!DOCTYPE html>\n<table><tr><td>Winner", "HTML"),
        (b'<?xml version="1.0"?>\n<tournament/>', "XML"),
        (b'{"name": "Cup", "rounds": [{"team1": "A"}]}', "JSON of another program"),
        (b"(;GM[1]PB[Ivo]PW[Lia])", "SGF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_format_is_named(imported, content, name):
    refused = imported(content)
    assert refused.status == 1 and f"not supported: {name}." in refused.err


SAMPLES = [
    stats(play((1, "9", True), (3, "2+1", False, "1"), usesTeams=True)),
    page(logged(("Ivo", 3, 1), ("Lia", 2, 0), id=1, quantity=1)),
    game(Round="1", UTCTime="20:00:00"),
]
SLIPS = ["", '"', "[", "{", "}", "null", "[]", "1e999", "²", "9" * 5000, "\\ud800", "<", "?", "\n"]


def test_a_damaged_export_is_read_or_refused_and_nothing_else(run):
    league = League("league.db")

    @settings(max_examples=tries(100))
    @given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 6), st.sampled_from(SLIPS))
    def check(text, where, length, slip):
        start = int(where * len(text))
        Path("export").write_bytes((text[:start] + slip + text[start + length :]).encode())
        try:
            assert league.import_file("export", preview=True)["added"] <= 100
        except RegimentoError as error:
            assert "export" in str(error)

    check()
