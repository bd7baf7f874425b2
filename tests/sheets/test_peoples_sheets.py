"""Sheets in the shapes that clubs and public files have, through the command."""

import json
from pathlib import Path

import openpyxl
import pytest
from running import command

import regimento

CASES = Path(__file__).parent / "cases"
FOOTBALL, SIMPLE, LADDER = "leagues/football", "leagues/simple", CASES / "ladder.rules"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *words: command(capsys, "league", *map(str, words))


@pytest.fixture
def load(run):
    """Imports a text or a workbook, into a league that is founded if need be."""

    def load(rules, content, *options):
        if not Path("league.db").exists():
            regimento.League.init(rules)
        if isinstance(content, str):
            Path("sheet").write_text(content, "utf-8")
        else:
            content.save("sheet")
        return run("import", "sheet", *options)

    return load


def recorded():
    lines = regimento.League("league.db").log()
    return [line["text"].replace("  ", " ") for line in lines if line["kind"] == "event"]


def days():
    return [line["date"] for line in regimento.League("league.db").export()]


def book(*rows):
    made = openpyxl.Workbook()
    for row in rows:
        made.active.append(row)
    return made


@pytest.mark.parametrize(
    "case", json.loads((CASES / "cases.json").read_text("utf-8")), ids=lambda case: case["file"]
)
def test_the_cases(run, case):
    league, file = regimento.League.init(case["rules"]), CASES / case["file"]
    if "--layout" in case["options"]:
        refused = run("import", file)
        assert refused.status == 1
        assert " ".join(case["options"]) in refused.err
    done = run("import", file, *case["options"])
    if case["points"] is None:
        assert done.status == 1
        assert all(f".csv:{line}:" in done.err for line in (2, 3, 4))
        return
    assert done.status == 0, done.err
    rows = league.table("standings", on=max(days()))
    assert {row.get("team") or row["player"]: row["points"] for row in rows} == case["points"]
    assert run("import", file, *case["options"], "--json").json["added"] == 0


TWO_ONE = "match home=Azul away=Verde home_goals=2 away_goals=1"


@pytest.mark.parametrize(
    "content",
    [
        "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HS,AS,B365H\n"
        "E0,14/03/25,20:00,Azul,Verde,2,1,H,0,1,9,4,1.5,,7",
        "Season,Date,Time,Home,Away,HG,AG,Res\n2025,14/03/2025,9:00,Azul,Verde,2,1,H",
        "Round,Date,Team 1,HT,FT,Team 2\n1,(Fri) 14 Mar 2025 (W11),Azul,0-1,2-1,Verde",
        "Match Number,Round Number,Date,Location,Home Team,Away Team,Result\n"
        "1,1,14/03/2025 19:00,Rio,Azul,Verde,2 - 1",
        "Date,home,visitor,FT,hgoal,vgoal,tier,totgoal,result\n2025-03-14,Azul,Verde,2-1,2,1,1,3,H",
        "date,home_team,away_team,home_score,away_score,neutral\n2025-03-14,Azul,Verde,2,1,FALSE",
        "ID,rodata,data,hora,mandante,visitante,tecnico_mandante,vencedor,mandante_Placar,"
        "visitante_Placar,mandante_Estado\n1,1,14/3/2025,16h00,Azul,Verde,Zé,Azul,2,1,RS",
        "data,time_mandante,time_visitante,colocacao_mandante,colocacao_visitante,gols_mandante,"
        "gols_visitante,gols_1_tempo_mandante\n2025-03-14,Azul,Verde,2,1,2,1,0",
        "season,date,league_id,team1,team2,spi1,proj_score1,proj_score2,score1,score2,adj_score1\n"
        "2025,2025-03-14,7,Azul,Verde,51.2,0.9,1.8,2,1,2.1",
        "Day,Date,Time,Home,xG,Score,xG,Away\nFri,2025-03-14,20:00 (16:00),Azul,0.3,2–1,1.9,Verde",
        "Date,Visitor/Neutral,PTS,Home/Neutral,PTS\n2025-03-14,Verde,1,Azul,2",
        "Date,Team 1,FT,Team 2,∑FT\n2025-03-14,Azul (30),'2-1,Verde (29),4-4",
        "Date,Team,Opponent,Score\n2025-03-14,Azul,Verde,2-1\n2025-03-14,Verde,Azul,1-2",
        "Date,Home,Away,Score\n2025-03-14,Azul,Verde,2 1\n2025-03-21,TBD,TBD,(*)\n,Rosa,Folga,",
        "Data;Time;Gols;Gols;Time\n14/03/2025;Azul;2;1;Verde",
        "Data;Time A;Placar;;;Time B\n14/03/2025;Azul;2;x;1;Verde",
        "Data;Mandante;;Visitante\n14/03/2025;Azul;2 a 1;Verde",
        "Data;Jogo;Placar\n14/03/2025;Azul x Verde;2:1",
        "Data;Jogo\n14/03/2025;Azul 2 x 1 Verde",
        "Ano,Mês,Dia,Casa,Fora,Gols (casa),Gols (fora)\n2025,3,14,Azul,Verde,2,1",
        "event,date,home,away,score\nmatch,2025-03-14,Azul,Verde,2-1",
        "date,home,away,home_goals,away_goals,,Time,Pontos\n2025-03-14,Azul,Verde,2,1,,Azul,3\n,,,,,,Verde,0",
        "date,home,away,score\nRound 1,,,\n2025-03-14,Azul,Verde,2-1,,it rained\n,,,0-0",
        '[{"DateUtc": "2025-03-14 19:00:00Z", "HomeTeam": "Azul", "AwayTeam": "Verde", '
        '"Group": null, "HomeTeamScore": 2, "AwayTeamScore": 1}]',
    ],
)
def test_one_football_match_in_many_layouts(load, content):
    done = load(FOOTBALL, content)
    assert done.status == 0, done.err
    assert (recorded(), days()) == ([TWO_ONE], ["2025-03-14"])


@pytest.mark.parametrize(
    ("content", "event"),
    [
        (
            "tourney_date,winner_id,winner_name,winner_rank,loser_name,loser_rank,score\n"
            "20250314,104,Ivo Moura,9,Lia Castro e Silva,2,6-4 2-1 RET",
            'players=["Ivo Moura", "Lia Castro e Silva"] winners=Ivo Moura',
        ),
        ("Event,White,Black,Result\nOpen,Ivo,Lia,0-1", "scores=Ivo:0, Lia:1"),
        ("Brancas;Pretas;Resultado\nIvo;Lia;½-½", "scores=Ivo:0.5, Lia:0.5"),
        ("white,black,winner\nIvo,Lia,black", "players=Ivo, Lia winners=Lia"),
        ("Player 1,Player 2,Winner\nIvo,Lia,2", "players=Ivo, Lia winners=Lia"),
        ("Player 1,Player 2,Winner,Score\nIvo,Lia,Lia,11-7", "players=Ivo, Lia winners=Lia"),
        ("Player 1,Player 2,Result\nIvo,Lia,Draw", "players=Ivo, Lia drawn=yes"),
        ("Player,Opponent,Result\nIvo,Lia,L", "players=Ivo, Lia winners=Lia"),
        ("Your name,Opponent,Your score,Opponent's score\nIvo,Lia,3,5", "scores=Ivo:3, Lia:5"),
        ("Jogador 1;Jogador 2;Placar\nIvo;Lia;11-7, 9-11, 11-5", "scores=Ivo:2, Lia:1"),
        ("P1,P2,Game 1,Game 2,Game 3\nIvo,Lia,7-11,9-11,", "scores=Ivo:0, Lia:2"),
        ("Jogador;Pontos;Jogador;Pontos\nIvo;4;Lia;7", "scores=Ivo:4, Lia:7"),
        (
            "Player 1,Points 1,Player 2,Points 2,Player 3,Points 3\nIvo,4,Lia,7,,",
            "scores=Ivo:4, Lia:7",
        ),
        ("Dupla 1;Dupla 2;Placar\nIvo e Lia;Rui/Bel;6x2", "scores=Ivo+Lia:6, Rui+Bel:2"),
        (
            "nos_1,nos_2,eles_1,eles_2,nos_pontos,eles_pontos\nIvo,Lia,Rui,Bel,6,2",
            "scores=Ivo+Lia:6, Rui+Bel:2",
        ),
        ("A1,A2,B1,B2,Score A,Score B\nIvo,Lia,Rui,Bel,6,2", "scores=Ivo+Lia:6, Rui+Bel:2"),
        (
            "Winner 1,Winner 2,Loser 1,Loser 2\nIvo,Lia,Rui,Bel",
            "players=Ivo, Lia, Rui, Bel winners=Ivo, Lia",
        ),
        (
            "home,away,score\nBodø/Glimt,Azul,1-0",
            'scores=[{"side": ["Bodø/Glimt"], "points": 1}, {"side": ["Azul"], "points": 0}]',
        ),
        ("Game,1st,2nd,3rd\nCatan,Lia,Ivo,Rui", "players=Lia, Ivo, Rui winners=Lia"),
        ("Jogo;1º lugar;2º lugar\nCatan;Lia;Ivo", "players=Lia, Ivo winners=Lia"),
        ("Partida;Jogador;Posição\n1;Ivo;2º\n;Lia;1º", "players=Ivo, Lia winners=Lia"),
        ("Play ID,Name,Win\n7,Ivo,no\n7,Lia,yes", "players=Ivo, Lia winners=Lia"),
        ("game,player,team,score\n1,Ivo,A,6\n1,Rui,B,2\n1,Lia,A,6", "scores=Ivo+Lia:6, Rui:2"),
        ("Game,Players,Winner\nCatan,Ivo; Lia,Lia", "players=Ivo, Lia winners=Lia"),
        ("players\nBranco e Ivo\n", "players=Branco, Ivo"),
        ("players,scores\nIvo; Lia; Rui,4; 7; 1", "scores=Ivo:4, Lia:7, Rui:1"),
    ],
)
def test_one_match_of_any_game_in_many_layouts(load, content, event):
    done = load(SIMPLE, content)
    assert done.status == 0, done.err
    assert recorded() == [f"match {event}"]


@pytest.mark.parametrize(
    ("fields", "content", "event"),
    [
        ("winner: member, loser: member", "P1,P2,Score\nIvo,Lia,1-3", "winner=Lia loser=Ivo"),
        ("winner: member, loser: member", "Vencedor;Perdedor\nIvo;Lia", "winner=Ivo loser=Lia"),
        (
            "white: member, black: member, winner: optional member",
            "Black,White,Result\nIvo,Lia,1-0\nIvo,Lia,*",
            "white=Lia black=Ivo winner=Lia",
        ),
        (
            "white: member, black: member, ending: endings",
            "White,Black,Result\nIvo,Lia,0-1",
            "white=Ivo black=Lia ending=black_wins",
        ),
        (
            "season: number, away: member, home: member, home_points: number, away_points: number",
            "season,team1,team2,elo1,score1,score2,result1\n2025,NYJ,NYG,1500,20,17,1",
            "season=2025 away=NYG home=NYJ home_points=20 away_points=17",
        ),
        (
            "holder: member, rival: member, holder_score: number, rival_score: number",
            "holder,rival,Placar\nIvo,Lia,5x3",
            "holder=Ivo rival=Lia holder_score=5 rival_score=3",
        ),
    ],
)
def test_a_clubs_own_event_takes_the_usual_headings(load, fields, content, event):
    Path("own.rules").write_text(
        'ruleset "Own"\narticle 1 "Games"\n  choices endings = white_wins, black_wins, draw\n'
        f"  event game({fields})\n  table all for m in members\n    column name = m\n"
    )
    done = load("own.rules", content)
    assert done.status == 0, done.err
    assert recorded() == [f"game {event}"]
    assert "close to" not in done.err


@pytest.mark.parametrize(
    ("rules", "content", "cause"),
    [
        (FOOTBALL, "home,away,Tentos\nAzul,Verde,2-1", "result was not found"),
        (
            FOOTBALL,
            "home,away,home_goals,away_goals,Tentos\nAzul,Verde,,,2-1",
            "result was not found",
        ),
        (FOOTBALL, "home,away,Winner\nAzul,Verde,Azul", "result was not found"),
        (
            FOOTBALL,
            "home,away,score\nAzul,Verde,2-1\nVerde,Azul,W.O.",
            "sheet:3: score: expected a",
        ),
        (FOOTBALL, "Team,Points,Played,Won\nAzul,9,3,3", "result was not found"),
        (
            FOOTBALL,
            "date,home,away,score\nA definir,Azul,Verde,2-1\n2025-03-14,Azul,Verde,",
            "sheet:2",
        ),
        (FOOTBALL, "home,away,score,winner\nAzul,Verde,2-1,Verde", "not in favour"),
        (SIMPLE, "date,player,Tentos\n2025-03-14,Ivo,4\n2025-03-14,Lia,3", "result was not found"),
        (SIMPLE, "game,player,score\nGo,Ivo,4\nGo,Lia,3\nGo,Ivo,1", "not one match"),
        (SIMPLE, "Player,Points\nIvo,9\nLia,3", "result was not found"),
        (SIMPLE, "P1,P2,P3,P4,Score 1,Score 2\nIvo,Lia,Rui,Bel,6,2", "result was not found"),
        (SIMPLE, "Player 1,Score 1,Player 2,Score 2\nIvo,2,Lia,", "only some"),
        (SIMPLE, "Player 1,Player 2,Winner\nIvo,Lia,Rui", "none of the sides"),
        (SIMPLE, "Winner,Loser\nIvo,#CALC!", "spreadsheet error"),
        (FOOTBALL, "home,away,score\nAzul,Verde,2-1\nVerde,Azul,19:30", "expected a score"),
        (FOOTBALL, "home,away,score,absent\nAzul,Verde,2-1,\nVerde,Azul,,Azul", "match, walkover"),
        (SIMPLE, "players,winners\nIvo; #REF!,Ivo", "spreadsheet error"),
        (SIMPLE, "Game,Ivo,Lia,Winner\nGo,4,3,Ivo", "--layout players-across"),
        (LADDER, "P1,P2,Score\nIvo,Lia,1-1", "no way to record a draw"),
    ],
)
def test_a_result_that_is_not_understood_is_refused(load, rules, content, cause):
    done = load(rules, content)
    assert (done.status, recorded()) == (1, [])
    assert cause in done.err


@pytest.mark.parametrize(
    ("content", "mapping"),
    [
        (
            "x,y,z,Time,Pontos,Event\nAzul,Verde,2-1,#N/A,a,Cup",
            "x=home,y=away,z=home_goals-away_goals",
        ),
        ("Team 1,Team 2,z\nAzul,Verde,1-2", "z=away_goals-home_goals"),
        ("2025-03-14,Azul,2,1,Verde", "1=date,2=home,3=home_goals,4=away_goals,5=away"),
        ("Nós,Eles,Placar\nAzul,Verde,2x1", "Nós=home,Eles=away"),
    ],
)
def test_a_mapping(load, content, mapping):
    done = load(FOOTBALL, content, "--map", mapping)
    assert done.status == 0, done.err
    assert recorded() == [TWO_ONE]


def test_a_chess_cross_table_tells_each_game_twice(load):
    content = "#,Name,1,2,3,Total\n1,Ivo,X,1,½,1.5\n2,Lia,0,X,1,1\n3,Rui,½,0,X,0.5"
    assert load(SIMPLE, content, "--layout", "grid").status == 0
    assert recorded() == [
        "match scores=Ivo:1, Lia:0",
        "match scores=Ivo:0.5, Rui:0.5",
        "match scores=Lia:1, Rui:0",
    ]


def test_a_column_for_each_person_heeds_the_winner(load):
    load(SIMPLE, "Ivo,Lia,Duration,Winner\n72,70,90,Lia", "--layout", "players-across")
    assert recorded() == ["match scores=Ivo:72, Lia:70 winners=Lia"]


def test_a_person_whose_only_score_is_an_error_is_not_lost(load):
    done = load(SIMPLE, "Ivo,Lia,Rui\n4,3,#REF!", "--layout", "players-across")
    assert "spreadsheet error" in done.err


def test_a_sheet_that_gains_its_dates_adds_nothing(load):
    load(SIMPLE, "winner,loser\nIvo,Lia")
    load(SIMPLE, "Timestamp,winner,loser\n3/14/2025 9:00,Ivo,Lia\n3/15/2025 9:00,Ivo,Lia")
    assert len(recorded()) == 2
    assert days()[0] == "2025-03-15"


def test_a_day_number_follows_the_workbook(run):
    regimento.League.init(FOOTBALL)
    run("import", CASES / "serial-1904.xlsx")
    assert days() == ["2025-03-14"]


@pytest.mark.parametrize(
    "content",
    [
        (CASES / "newest-first.csv").read_text(),
        "date,Hora,winner,loser\n2025-03-14,1:30 PM,Lia,Ivo\n2025-03-14,9h,Ivo,Lia",
    ],
)
def test_times_order_a_days_events(load, content):
    load(LADDER, content)
    assert [row["rating"] for row in regimento.League("league.db").table()] == [1001, 999]
    assert recorded()[-1] == "game winner=Lia loser=Ivo"


def test_a_merged_match_with_a_remark_in_each_row_is_one(load):
    made = book(
        ["home", "away", "score", "scorers"], ["Azul", "Verde", "2-1", "Zé"], [None] * 3 + ["Jô"]
    )
    for letter in "ABC":
        made.active.merge_cells(f"{letter}2:{letter}3")
    load(FOOTBALL, made)
    assert recorded() == [TWO_ONE]


def test_hidden_rows_are_mentioned(load):
    made = book(["winner", "loser"], ["Ivo", "Lia"], ["Rui", "Bel"])
    made.active.row_dimensions[3].hidden = True
    assert "line 3 is hidden" in load(SIMPLE, made).err
    assert len(recorded()) == 2


def test_the_standings_on_another_tab_are_not_events(load):
    made = book(["Time", "Pontos", "Jogos", "Vitórias"], ["Azul", 3, 1, 1])
    for row in (["Team 1", "FT", "Team 2"], ["Azul", "2-1", "Verde"]):
        (made["Jogos"] if "Jogos" in made else made.create_sheet("Jogos")).append(row)
    assert 'the tab "Jogos" was read' in load(FOOTBALL, made).err
    assert recorded() == [TWO_ONE]


@pytest.mark.parametrize(
    ("name", "is_garbled"),
    [
        *[(n, True) for n in ("JoÃ£o", "?ukasz", "Gar‡as", "Jo\ufffdo")],
        ("JOÃO", False),
        ("Åse", False),
    ],
)
def test_a_garbled_name_draws_a_warning(load, name, is_garbled):
    assert ("garbled" in load(SIMPLE, f"winner,loser\n{name},Lia").err) == is_garbled


def test_a_member_with_e_in_her_name_is_one_winner_when_typed(load, run):
    load(SIMPLE, "winner,loser\nLia Castro e Silva,Rui")
    done = run("record", "match", "players=Ivo,Lia Castro e Silva", "winners=Lia Castro e Silva")
    assert (done.status, done.err) == (0, "")
    points = {row["player"]: row["points"] for row in regimento.League("league.db").table()}
    assert points == {"Lia Castro e Silva": 6, "Ivo": 0, "Rui": 0}


def test_the_preview_says_how_the_sheet_was_read(load):
    done = load(
        FOOTBALL, "Date,Team 1,FT,Team 2,HT,Ref\n2025-03-14,Azul,2-1,Verde,0-0,Zé", "--preview"
    )
    assert done.out.splitlines()[:2] == [
        'Each row is one match: date from "Date"; who played from "Team 1", "Team 2"; '
        'the score from "FT".',
        "  2025-03-14  match  home=Azul  away=Verde  home_goals=2  away_goals=1",
    ]
    assert done.err == 'warning: these columns were ignored: "HT", "Ref"\n'
    assert recorded() == []


def test_like_errors_are_grouped(load):
    rows = "".join(f"2025-03-14,Azul,Verde,many{n},1\n" for n in range(500))
    lines = load(FOOTBALL, f"date,home,away,home_goals,away_goals\n{rows}soon,Azul,Verde,1,1").err
    assert len(lines.splitlines()) == 6
    assert "and 497 more like this, on lines 5–501" in lines
    assert "sheet:502: date" in lines


def test_an_unknown_column_is_asked_about_once(load, run, monkeypatch):
    answers = ["goals", "home_goals-away_goals"]
    monkeypatch.setattr("regimento.cli.league_entries.at_a_terminal", lambda: True)
    monkeypatch.setattr("regimento.cli.league_entries.ask", lambda question: answers.pop(0))
    content = "date,home,away,Tentos\n2025-03-14,Azul,Verde,2-1\n"
    assert '"Tentos" holds "2-1"' in load(FOOTBALL, content).err
    assert load(FOOTBALL, content + "2025-03-15,Azul,Verde,2-1").status == 0
    assert recorded() == [TWO_ONE] * 2
    exported = run("export").out
    Path("league.db").unlink()
    load(FOOTBALL, exported)
    assert run("export").out == exported


@pytest.mark.parametrize(
    ("content", "events"),
    [
        ("Player,Opponent,Result\nIvo,Lia,Draw", ["players=Ivo, Lia drawn=yes"]),
        ("Jogador;Adversário;Vencedor\nIvo;Lia;Empate", ["players=Ivo, Lia drawn=yes"]),
        ("Your name,Opponent,Did you win?\nIvo,Lia,No", ["players=Ivo, Lia winners=Lia"]),
        ("Player,Opponent,Won\nIvo,Lia,0", ["players=Ivo, Lia winners=Lia"]),
        (
            "Seu nome;Adversário;Seus pontos;Pontos do adversário\nIvo;Lia;7;9",
            ["scores=Ivo:7, Lia:9"],
        ),
        ('Who played?,Who won?\n"Ivo, Lia",Lia', ["players=Ivo, Lia winners=Lia"]),
        ("Challenger,Defender,Winner\nIvo,Lia,Lia", ["players=Ivo, Lia winners=Lia"]),
        (
            "Player,Partner,Opponent 1,Opponent 2,Result\nIvo,Lia,Rui,Bel,W",
            ["players=Ivo, Lia, Rui, Bel winners=Ivo, Lia"],
        ),
        (
            "Player 1,Player 2,Opponent 1,Opponent 2,Score\nIvo,Lia,Rui,Bel,6-2",
            ["scores=Ivo+Lia:6, Rui+Bel:2"],
        ),
        (
            "Winner,Loser,Result\nIvo,Lia,Draw\nIvo,Lia,Win",
            ["players=Ivo, Lia drawn=yes", "players=Ivo, Lia winners=Ivo"],
        ),
        (
            "P1,P2,Winner,Result\nIvo,Lia,,tie\nIvo,Lia,Lia,tie",
            ["players=Ivo, Lia drawn=yes", "players=Ivo, Lia winners=Lia"],
        ),
        (
            "White,Black,Result\nIvo,Lia,0\nIvo,Lia,0.5\nIvo,Lia,1",
            [f"players=Ivo, Lia {end}" for end in ("winners=Lia", "drawn=yes", "winners=Ivo")],
        ),
        (
            "P1,P2,Result\nIvo,Lia,2\nIvo,Lia,X\nIvo,Lia,1",
            [f"players=Ivo, Lia {end}" for end in ("winners=Lia", "drawn=yes", "winners=Ivo")],
        ),
        (
            "player 1 name,player 1 win,player 2 name,player 2 win,player 3 name,player 3 win\n"
            "Ivo,0,Lia,1,,",
            ["players=Ivo, Lia winners=Lia"],
        ),
        (
            "P1,P2,Score 1,Score 2,Rank 1,Rank 2\nIvo,Lia,30,10,2,1",
            ["scores=Ivo:30, Lia:10 winners=Lia"],
        ),
        ("P1,P2,Score 1,Score 2,Rank 1,Rank 2\nIvo,Lia,3,1,7,1", ["scores=Ivo:3, Lia:1"]),
        ("Winner,Second,Last\nIvo,Lia,Rui", ["players=Ivo, Lia, Rui winners=Ivo"]),
        ("White,White Points,Black,Black Points,Result\nIvo,3,Lia,1,0-1", ["scores=Ivo:0, Lia:1"]),
        ("P1,P2,Pts 1,Pts 2,Result\nIvo,Lia,3,1,Lia", ["scores=Ivo:3, Lia:1 winners=Lia"]),
        ("P1,P2,Score\nIvo,Lia,7-6(5) 3-6 [8-10]", ["scores=Ivo:1, Lia:2"]),
        ("P1,P2,Score\nIvo+Lia,Rui+Bel,6-2", ["scores=Ivo+Lia:6, Rui+Bel:2"]),
        ("Winner,Opponent\nIvo,Lia", ["players=Ivo, Lia winners=Ivo"]),
        ("Game Name,Name,Score\nGo,Ivo,3\nGo,Lia,4", ["scores=Ivo:3, Lia:4"]),
    ],
)
def test_every_player_and_every_way_to_tell_the_end_is_heeded(load, content, events):
    done = load(SIMPLE, content)
    assert done.status == 0, done.err
    assert recorded() == [f"match {event}" for event in events]


@pytest.mark.parametrize(
    "content",
    [
        "Away,Score,Home\nVerde,1-2,Azul",
        "Home,Away,Home Pts,Away Pts,Score\nAzul,Verde,3,0,2-1",
        ",Away,,Home,\nDate,Team,Goals,Team,Goals\n2025-03-14,Verde,1,Azul,2",
        "Date,Away,,Home,\n,Team,Goals,Team,Goals\n2025-03-14,Verde,1,Azul,2",
        "Mandante;Placar;Visitante\n1ª Rodada;;\nAzul;2x1;Verde",
        "Div,HT,AT,FTHG,FTAG,FTR\nG1,Azul,Verde,2,1,H",
        "Time;Adversário;GP;GC\nAzul;Verde;2;1",
        "Venue,Result,GF,GA,Opponent,Team\nAway,L,1,2,Azul,Verde\nHome,W,2,1,Verde,Azul",
        "status,home_team_name,away_team_name,home_team_goal_count,away_team_goal_count\n"
        "complete,Azul,Verde,2,1\nincomplete,Verde,Azul,0,0",
    ],
)
def test_each_team_gets_its_own_goals_and_ground(load, content):
    done = load(FOOTBALL, content)
    assert done.status == 0, done.err
    assert recorded() == [TWO_ONE]


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("P1,P2,Score\nIvo/Lia,Rui/Bel,2-1", '"Ivo/Lia" was read as one name'),
        ("Winner,Loser\nIvo & Lia,Bel\nIvo,Rui", '"Ivo & Lia" was read as one name'),
        ("Home,Away,Score\nSol,Mar,1-0\nSol and Mar,Rio,2-1", "was read as one name"),
        ("Team 1,Team 2,Score\nSol and Mar,Rio and Ilha,2-1", "were read as partners"),
    ],
)
def test_a_cell_that_may_be_one_name_or_two_draws_a_warning(load, content, warning):
    assert warning in load(SIMPLE, content).err


def test_a_draw_is_never_recorded_as_a_win(load):
    assert "no way to record a draw" in load(LADDER, "winner,loser,Result\nIvo,Lia,Draw").err


def test_a_column_for_each_person_may_hold_marks(load):
    content = "Ivo,Vitória,GM\nW,L,\nD,,D\nL,L,W"
    assert "players-across" in load(SIMPLE, content).err
    load(SIMPLE, content, "--layout", "players-across")
    assert recorded() == [
        "match players=Ivo, Vitória winners=Ivo",
        "match players=Ivo, GM drawn=yes",
        "match players=Ivo, Vitória, GM winners=GM",
    ]


def test_a_column_that_is_not_mapped_stops_only_fixtures_and_byes(load):
    content = "Quem,Contra,Castigo,Result\nAzul,Verde,2,W.O."
    assert load(FOOTBALL, content, "--map", "Quem=home,Contra=away").status == 1
    assert load(FOOTBALL, content, "--map", "Quem=team,Castigo=points").status == 0
    assert recorded() == ["deduction team=Azul points=2"]


@pytest.mark.parametrize(
    "title",
    ["Game,Round,Result", "Champion:,Ivo,Score:,Match", "Data,Hora,Local\n14/03/2025,19:00,Rio"],
)
def test_a_title_of_usual_words_is_not_the_header(load, title):
    load(LADDER, f"{title}\nwinner,loser\nIvo,Lia")
    assert recorded() == ["game winner=Ivo loser=Lia"]


def test_a_name_that_stood_whole_in_an_earlier_row_keeps_its_comma(load):
    load(SIMPLE, 'players,winners\n"Moura, Ivo; Lia",Lia\n"Rui, Moura, Ivo","Moura, Ivo"')
    assert recorded()[1] == 'match players=["Rui", "Moura, Ivo"] winners=["Moura, Ivo"]'


def test_a_score_that_may_be_an_hour_draws_a_warning(load):
    ran = load(FOOTBALL, "home,away,score\nAzul,Verde,2:1\nVerde,Azul,15:30")
    assert '"15:30" under' in ran.err and "2:1" not in ran.err
