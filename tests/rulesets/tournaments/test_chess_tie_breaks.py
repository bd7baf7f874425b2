"""The chess tie-breaks, against published figures and against FIDE's own checker."""

import csv

import chess_events
import pytest
from chess_events import by_player, league_of
from effort import tries
from tournaments import Tournament, games_of

SWISS, OF_2023 = "tournaments/chess-swiss", "tournaments/chess-swiss-2023"
ROUND_ROBIN = "tournaments/chess-round-robin"
CODES = {
    "points": "PTS",
    "buchholz": "BH",
    "buchholz_cut1": "BH/C1",
    "buchholz_cut2": "BH/C2",
    "buchholz_median1": "BH/M1",
    "buchholz_median2": "BH/M2",
    "sonneborn_berger": "SB",
    "sonneborn_berger_cut1": "SB/C1",
    "koya": "KS",
    "progressive": "PS",
    "aro": "ARO",
    "aro_cut1": "ARO/C1",
    "wins": "WIN",
}


@pytest.fixture
def data(reference_data):
    return reference_data / "tournaments" / "chess"


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def differences(league, published):
    ours, ranks = by_player(league), by_player(league, "standings")
    assert len(ours) == len(published)
    return [
        (row["player"], column, figure, found)
        for row in published
        for column, figure in row.items()
        if column not in ("number", "player") and figure
        if float(figure) != (found := (ours[row["player"]] | ranks[row["player"]])[column])
    ]


def ranked_by(folder, *criteria):
    lines = ['ruleset "Ours"', f'extends "{SWISS}"', "amend article 5"]
    lines += ["  table standings for p in entrants", "    order by points descending"]
    lines += [f"    then by {criterion}" for criterion in criteria]
    (folder / "ours.rules").write_text("\n".join(lines), "utf-8")
    return folder / "ours.rules"


@pytest.mark.parametrize(
    ("name", "answers", "rules"),
    [
        ("exercise-swiss", "exercise-swiss.2026", SWISS),
        ("exercise-swiss", "exercise-swiss.2023", OF_2023),
        ("exercise-round-robin", "exercise-round-robin", ROUND_ROBIN),
        ("rapid-110", "rapid-110", SWISS),
    ],
)
def test_published_figures(data, tmp_path, name, answers, rules):
    league = league_of(tmp_path, (data / f"{name}.trf").read_bytes(), rules)
    assert league.said == []
    assert differences(league, rows_of(data / f"{answers}.table.csv")) == []


def test_a_congress_with_its_own_order_of_tie_breaks(data, tmp_path):
    rules = ranked_by(
        tmp_path, "direct_encounter(p, tied) descending repeatedly", "progressive(p) descending"
    )
    league = league_of(tmp_path, (data / "weekend-38.trf").read_bytes(), rules)
    published, first = rows_of(data / "weekend-38.table.csv"), {}
    for row in published:  # Those level on all three were put in an order that has no rule.
        row["rank"] = first.setdefault((row["points"], row["progressive"]), row["rank"])
    assert differences(league, published) == []


def test_a_closed_tournament_from_its_crosstable(data, tmp_path):
    grid = {row["player"]: row for row in rows_of(data / "closed-9.crosstable.csv")}
    league, events = Tournament.of(tmp_path, "chess-round-robin", list(grid)), []
    paired = league.pair(all_rounds=True)
    for game in (game for each in (paired, *paired["later"]) for game in games_of(each)):
        result = grid[game[0]][grid[game[1]]["number"]]
        if result in "+-":
            events.append({"event": "walkover", "absent": [game[result == "+"]]})
        else:
            outcome = {"drawn": True} if result == "=" else {"winners": [game[result == "0"]]}
            events.append({"event": "match", "players": game, **outcome})
    league.take(events)
    # The published figure treats her win by forfeit as a Swiss would.
    known = [("Bia Brumel", "sonneborn_berger", "20", 17.5)]
    assert differences(league, rows_of(data / "closed-9.table.csv")) == known


def test_bergers_tables(reference_data, tmp_path):
    published = rows_of(reference_data / "tournaments" / "berger.csv")
    for count in range(4, 17, 2):
        league = Tournament.of(tmp_path / str(count), "chess-round-robin", count)
        league.pair(all_rounds=True)
        number = {name: str(n) for n, name in enumerate(league.entrants, 1)}
        ours = [(number[row["first"]], number[row["second"]]) for row in league.table("pairings")]
        assert ours == [(r["white"], r["black"]) for r in published if r["players"] == str(count)]


def by_gacrux(text, codes):
    trf2json = pytest.importorskip("gacrux.trf2json").trf2json
    tiebreak = pytest.importorskip("gacrux.tiebreak").tiebreak
    file = trf2json()
    file.parse_file(text, 0)
    tournament = file.get_tournament(1)
    options = {"tiebreak": list(codes), "check": False, "unrated": 1400}
    result = tiebreak(tournament, -1, options).compute_tiebreaks(tournament, options)
    return {f"Player {each['cid']}": each for each in result["competitors"]}


def ranks(rows):
    return {name: row["rank"] for name, row in rows.items()}


@pytest.mark.parametrize("seed", range(tries(5)))
@pytest.mark.parametrize("rules", [SWISS, OF_2023, ROUND_ROBIN])
def test_fides_checker_agrees(tmp_path, rules, seed):
    text, order = chess_events.swiss(seed), ["PTS", "BH/C1", "BH", "SB", "DE", "WIN"]
    if rules == ROUND_ROBIN:
        text, order = chess_events.round_robin(seed), ["PTS", "DE", "WIN", "SB", "KS"]
    start = "042 2025/01/01\n" if rules == OF_2023 else ""  # It takes its edition from the date.
    theirs = {
        name: dict(zip(CODES, (float(x or 0) for x in each["tiebreakScore"]), strict=True))
        for name, each in by_gacrux(start + text, CODES.values()).items()
    }
    league = league_of(tmp_path, text, rules)
    ours = {
        name: {column: row[column] for column in CODES} for name, row in by_player(league).items()
    }
    assert ours == theirs
    placed = ranks(by_gacrux(start + text, order))
    assert ranks(by_player(league, "standings")) == placed
    written = league.export_trf()
    assert ranks(by_gacrux(start + written, order)) == placed
    again = league_of(tmp_path, written, rules)
    assert again.said == []
    assert again.table("standings") == league.table("standings")
    assert again.export_trf() == written


def test_fides_checker_agrees_on_direct_encounter_in_a_swiss(tmp_path):
    rules, parted = ranked_by(tmp_path, "direct_encounter(p, tied) descending repeatedly"), 0
    for seed in range(tries(10)):
        text = chess_events.swiss(seed)
        theirs = ranks(by_gacrux(text, ["PTS", "DE"]))
        assert ranks(by_player(league_of(tmp_path, text, rules), "standings")) == theirs, seed
        parted += theirs != ranks(by_gacrux(text, ["PTS"]))
    assert parted
