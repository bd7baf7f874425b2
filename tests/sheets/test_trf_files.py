"""TRF files as programs write them."""

import pytest
from chess_events import by_player, league_of, line
from running import command

import regimento

ROUNDS = {
    1: [(2, "w", "1"), (3, "b", "=")],
    2: [(1, "b", "0"), (0, "-", "U")],
    3: [(4, "w", "+"), (1, "w", "=")],
    4: [(3, "b", "-"), (0, "-", "Z")],
}
NAMES = {1: "Conceição, João", 2: "Silva, Ana", 3: "Silva, Ava", 4: "Sá e Luz, Zé"}
POINTS = dict(zip(NAMES.values(), (1.5, 1, 1.5, 0), strict=True))


def report(rounds=ROUNDS, names=NAMES, head="012 Aberto\nXXR 3\n"):
    return head + "".join(line(n, names[n], 1500 + n, rounds[n]) + "\n" for n in rounds)


def points(league):
    return {name: row["points"] for name, row in by_player(league).items()}


def padded_in_bytes(name):
    return report().replace(name + " " * (len(name.encode()) - len(name)), name)


@pytest.mark.parametrize(
    "text",
    [
        report(),
        report().replace("\n", "\r\n").encode("latin-1"),
        report().replace("\n", "    \r").encode("utf-8-sig"),
        report(head=""),
        report(head="012\n042 ?\n### a note\n013 A team\n"),
        report().replace("  0000 - Z", ""),
        report().replace("0000 - U", "       +").replace("w +", "- +").replace("b -", "- -"),
        report().replace("w 1", "W W").replace("b 0", "B l").replace(" =", " D"),
        report().replace("1.5", "1,5").replace("1504", "   0"),
        report().replace(" 1.5", "    "),
        report(dict(reversed(ROUNDS.items()))),
        padded_in_bytes(NAMES[1]).replace(NAMES[4] + "  ", NAMES[4]),
    ],
)
def test_forms_that_mean_the_same(tmp_path, text):
    league = league_of(tmp_path, text)
    assert points(league) == POINTS
    assert by_player(league)[NAMES[1]]["buchholz"] == 2.5
    assert [warning for warning in league.said if "missed the latest round" not in warning] == []


def test_two_lines_are_two_players(tmp_path):
    league = league_of(tmp_path, report(names={1: "Ana", 2: "ANA", 3: "", 4: "Ana"}))
    assert points(league) == {"Ana": 1.5, "ANA (2)": 1, "(3)": 1.5, "Ana (4)": 0}


@pytest.mark.parametrize(
    ("old", "new", "number", "cause"),
    [
        ("   2 w 1", "   9 w 1", 3, "no player has the opponent's number, 9"),
        ("   2 w 1", "   1 w 1", 3, "the player's own"),
        ("   2 w 1", "   4 w 1", 3, "on line 6, does not name this player"),
        ("2 w 1", "2 b 1", 3, "has the same colour"),
        ("2 w 1", "2 w 0", 3, "does not go with"),
        ("1 b 0", "1 b 1", 4, "does not go with"),
        ("3 b -", "3 b +", 6, "does not go with"),
        ("2 w 1", "2 w 7", 3, "round 1 has the result"),
        ("2 w 1", "2 x 1", 3, "round 1 should be"),
        ("1502", "15o2", 4, "the rating"),
        ("001    2", "001    1", 4, "already that of the player on line 3"),
        ("001    2", "001   ab", 4, "the player's number"),
        ("001    2", " 001   2", 4, "in the first column"),
        ("Silva, Ana", "Silva,  Ana", 4, "out of line"),
        ("XXR 3", "XXR 99999", 2, "at most 200 rounds"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_recorded(tmp_path, old, new, number, cause):
    with pytest.raises(regimento.RegimentoError, match=rf"0\.trf:{number}: .*{cause}"):
        league_of(tmp_path, report().replace(old, new))
    assert regimento.League(tmp_path / "0.db").export() == []


def test_other_leagues_neither_read_nor_write_it(tmp_path):
    with pytest.raises(regimento.RegimentoError, match="tournaments/chess-swiss"):
        league_of(tmp_path, report(), "tournaments/swiss")
    with pytest.raises(regimento.RegimentoError, match="only a chess tournament"):
        regimento.League(tmp_path / "0.db").export_trf()


def test_points_that_the_results_do_not_give_draw_a_warning(tmp_path):
    league = league_of(tmp_path, report().replace(" 1.0", " 0.5"))
    assert any("has 0.5 there and 1 here" in warning for warning in league.said)


def test_an_unfinished_round_is_filled_by_a_later_file(tmp_path):
    unfinished = ROUNDS | {1: [ROUNDS[1][0], (3, "b", " ")], 3: [ROUNDS[3][0], (1, "w", " ")]}
    league = league_of(tmp_path, report(unfinished).replace("  \n", "\n"))
    with pytest.raises(regimento.RegimentoError, match="results are missing"):
        league.pair()
    (tmp_path / "later.trf").write_text(report() + "XXZ 4\n", "utf-8")
    assert league.import_file(tmp_path / "later.trf")["added"] == 2
    assert points(league) == POINTS
    seated = {name for board in league.pair()["pairings"] for (name,) in board["sides"]}
    assert seated == {NAMES[1], NAMES[2], NAMES[3]}


@pytest.mark.parametrize(
    ("start", "days"), [("2024/03/09", "24/03/09  24/03/16"), ("09.03.2024", "09.03.24  16.03.24")]
)
def test_dates_and_a_players_details_come_out_again(tmp_path, start, days):
    text = report(head=f"012 Aberto\n042 {start}\n{'132':<91}{days}\n")
    text = text.replace("1      Con", "1 m IM Con")
    details = "1501 BRA     2100123 1990/01/31"
    league = league_of(tmp_path, text.replace("1501".ljust(len(details)), details))
    assert [row["date"] for row in league.table("pairings")][::3] == ["2024-03-09", "2024-03-16"]
    written = league.export_trf()
    assert "042 2024/03/09\r\n" in written
    assert f"{'132':<91}24/03/09  24/03/16\r\n" in written
    assert f"001    1 m IM {NAMES[1]:<33} {details[:-6]}        1.5" in written


def test_a_new_league_takes_the_days_of_the_rounds(tmp_path):
    text = report(head=f"{'132':<91}24/03/09  24/03/16\n")
    league = league_of(tmp_path, text)
    assert [row["points"] for row in league.table("standings", on="2024-03-10")] == [1, 1, 0, 0]
    assert league.table("standings", season=2024) == league.table("standings")
    assert league.import_file(tmp_path / "0.trf")["added"] == 0


def test_a_wall_chart_has_colours_forfeits_and_requested_byes(tmp_path, capsys):
    league_of(tmp_path, report(ROUNDS | {4: [ROUNDS[4][0], (0, "-", "H")]}))
    out = command(capsys, "league", "cross-table", "--league", str(tmp_path / "0.db"))[1]
    cells = [row.split()[-2:] for row in out.splitlines()[2:6]]
    assert cells == [["3w1", "2b½"], ["4w+", "1w½"], ["1b0", "bye"], ["2b−", "(½)"]]


@pytest.mark.parametrize(("own", "other", "filled"), [("b", "w", 2), ("w", "b", 1)])
def test_a_result_goes_by_its_colours_or_is_told_of(tmp_path, own, other, filled):
    legs = {1: [(2, "w", " "), (2, own, "1")], 2: [(1, "b", " "), (1, other, "0")]}
    league = league_of(tmp_path, report(legs, head=""), "tournaments/chess-round-robin")
    assert [row["round"] for row in league.table("pairings") if row["result"]] == [filled]
    is_told = any("an earlier game between these players" in each for each in league.said)
    assert is_told == (filled == 1)


def test_the_tie_breaks_fit_a_terminal_whole(tmp_path, capsys, monkeypatch):
    league_of(tmp_path, report())
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    out = command(capsys, "league", "table", "tie_breaks", "--league", str(tmp_path / "0.db"))[1]
    assert max(len(row) for row in out.splitlines() if "\x1b" not in row) <= 60
    assert {"BH-C1", "Koya", "ARO-C1", "wins"} <= set(out.split())
    assert out.count(NAMES[1]) == out.count("player") > 1


def test_an_imported_board_is_not_laid_at_the_door_of_our_pairing(tmp_path):
    said = str(league_of(tmp_path, report()).why("round 2 board 1"))
    assert "paired elsewhere" in said
    assert "costs" not in said


def test_a_game_that_both_lost_is_shown_as_no_draw(tmp_path, capsys):
    both_lost = ROUNDS | {1: [ROUNDS[1][0], (3, "b", "0")], 3: [ROUNDS[3][0], (1, "w", "0")]}
    league = league_of(tmp_path, report(both_lost))
    assert league.table("pairings")[2]["result"] == "set by the arbiter"
    status, out, _err = command(capsys, "league", "cross-table", "--league", str(tmp_path / "0.db"))
    assert status == 0
    assert "a draw" not in out
