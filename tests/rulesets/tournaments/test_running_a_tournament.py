"""What happens in the course of a tournament, and what its articles change."""

import json
import shlex

import pytest
from manual import blocks, transcript
from running import command
from tournaments import Tournament, boards_of, games_of

import regimento
from regimento.app.actors import SECRETARY, STRANGER, Actor, NotPermitted
from regimento.app.league import pairing, rounds
from regimento.app.league.club import Club
from regimento.app.league.schedule import taps
from regimento.app.league.schedule.whole import schedule


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: Tournament.of(tmp_path, *arguments)


@pytest.fixture
def run(capsys):
    return lambda line: command(capsys, "league", *shlex.split(line))


def refused(article, call, *arguments, **fields):
    with pytest.raises(regimento.RegimentoError) as error:
        call(*arguments, **fields)
    assert f"(Art. {article})" in str(error.value)
    return str(error.value)


def said(reasons):
    lines = []
    for each in reasons:
        lines += [(each["text"], each["article"]), *said(each["reasons"])]
    return lines


def test_the_manuals_evening(start, tmp_path, capsys):
    (tmp_path / "evening.rules").write_text(blocks("tournaments.md", "rules")[0], "utf-8")
    for block in blocks("tournaments.md", "console"):
        for line, shown in transcript(block):
            status, out, err = command(capsys, *shlex.split(line))
            assert status == int(shown.startswith("results are missing")), err
            assert set(shown.splitlines()) <= set((out + err).splitlines()), out
    assert [row["player"] for row in regimento.League().table("titles")] == ["Ana", "Bia"]
    refused("9", regimento.League().pair)


def test_the_manuals_families_are_kept_apart(start):
    articles = blocks("tournaments.md", "rules")[1].split("\n", 2)[2]
    league = start("swiss", ["Ana Luz", "Bia Paz", "Caio Luz", "Duda Paz"], articles)
    assert [a.split()[1] != b.split()[1] for a, b in games_of(league.pair())] == [True, True]
    assert any(text.endswith("are not family") for text, _article in said(league.why("Ana Luz")))


@pytest.mark.parametrize(
    ("rules", "articles", "boards"),
    [
        ("swiss", "", [("Ana", "Caio"), ("Bia", "Duda"), ("Edu", None)]),
        (
            "swiss",
            "amend article 13\n  let first_to_sit_out = to_be_paired",
            [("Bia", "Duda"), ("Caio", "Edu"), ("Ana", None)],
        ),
        (
            "swiss",
            'amend article 12 paragraph 1\n  let may_meet(a, b) = name(a) is not "Ana"',
            [("Bia", "Duda"), ("Caio", "Edu"), ("Ana", None)],
        ),
        (
            "swiss",
            "amend article 12\n  let cost_of_meeting(a, b) = [-((seed(b) - seed(a)) ^ 2) / 7]",
            [("Ana", "Edu"), ("Bia", "Duda"), ("Caio", None)],
        ),
        ("knockout", "", [("Ana", None), ("Duda", "Edu"), ("Bia", None), ("Caio", None)]),
        (
            "knockout",
            "amend article 12 paragraph 1\n  let seeding = reversed(entrants)",
            [("Edu", None), ("Bia", "Ana"), ("Duda", None), ("Caio", None)],
        ),
    ],
)
def test_changing_an_article_changes_the_pairing(start, rules, articles, boards):
    assert boards_of(start(rules, 5, articles).pair()) == boards


def test_a_preview_records_nothing_and_a_round_can_be_taken_back(start, run):
    league = start("swiss", 4)
    count, preview = len(league.log()), run("pair --preview --json").json
    assert len(league.log()) == count
    assert run("pair --json").json == preview
    entry = league.win("Ana", "Caio")
    assert "round 1 has results" in run("pair --undo").err
    league.undo(entry, "typed too soon")
    assert run("pair --undo").out == "Took back round 1.\n"
    league.record("enter", player="Edu")
    assert run("pair --json").json["round"] == 1
    assert len(league.table("pairings")) == 3


def test_a_board_is_changed_by_hand_within_the_rules(start, run):
    league = start("swiss", 5)
    league.pair()
    swapped = run("pair --swap edu,Caio --reason 'Caio is late' --json").json
    assert boards_of(swapped) == [("Ana", "Edu"), ("Bia", "Duda"), ("Caio", None)]
    assert (league.points()["Caio"], league.points()["Edu"]) == (3, 0)
    assert "the secretary changed the round (Caio is late)" in run("why Ana pairing").out
    changed = league.change_boards({2: ["Bia", "Ana"]})
    assert boards_of(changed) == [("Duda", "Edu"), ("Bia", "Ana"), ("Caio", None)]
    league.play(changed, league.better_seed)
    refused("10 § 1", league.change_boards, {1: ["Duda", "Ana"]})
    league.pair()
    refused("12 § 1", league.change_boards, {1: ["Ana", "Bia"]})
    for line in ("--board 9=Ana,Bia", "--swap Ana,Zeca", "--round 7 --swap Ana,Bia", "--round 2"):
        assert run(f"pair {line}").status == 1
    for line in ("--board Ana", "--swap Ana", "--undo --all"):
        assert run(f"pair {line}").status == 2


def test_a_pairing_outlives_a_correction_a_rename_and_an_export(start, run, tmp_path):
    league = start("swiss", 4)
    league.pair()
    entry = league.win("Ana", "Caio")
    league.record("match", scores="Bia:6,Duda:2")
    assert games_of(league.pair()) == [("Ana", "Bia"), ("Caio", "Duda")]
    league.correct(entry, "misheard", winners=["Caio"])
    league.rename("Ana", "Ana Maria")
    rows = league.table("pairings")
    assert [(r["first"], r["second"], r["score"], r["result"]) for r in rows] == [
        ("Ana Maria", "Caio", None, "Caio"),
        ("Bia", "Duda", "6–2", "Bia"),
        ("Ana Maria", "Bia", None, None),
        ("Caio", "Duda", None, None),
    ]
    assert ("Ana Maria and Bia were level on points", "12 § 2") in said(league.why("Bia pairing"))
    for name, flag in (("copy.jsonl", ""), ("copy.csv", "--csv")):
        (tmp_path / name).write_text(run(f"export {flag}").out, "utf-8")
        copy = regimento.League.init("tournaments/swiss", f"{name}.db")
        copy.import_file(name)
        assert copy.table("pairings") == rows
    assert run("verify").status == 0


def test_late_entries_walkovers_and_withdrawals_in_a_swiss(start):
    league = start("swiss", 4)
    league.pair()
    league.record("enter", player="Edu")
    refused("10 § 1", league.win, "Ana", "Edu")
    refused("10", league.win, "Ana", "Zeca")
    refused("9 § 4", league.record, "bye", player="Edu")
    league.record("walkover", absent=["Ana", "Caio"])
    league.record("withdraw", player="Bia")
    refused("11", league.record, "walkover", absent=["Duda"])
    assert league.points() == {"Duda": 3, "Ana": 0, "Bia": 0, "Caio": 0, "Edu": 0}
    paired = league.pair()
    assert sorted(map(sorted, games_of(paired))) == [["Ana", "Duda"], ["Caio", "Edu"]]
    refused("6", league.record, "finish")
    league.play(paired, lambda *game: "Duda" if "Duda" in game else None)
    assert league.champions() == []
    league.record("finish")
    assert league.champions() == ["Duda"]
    league.record("new_tournament")
    refused("12", league.pair)


def test_games_from_before_the_first_pairing_count_and_are_not_repeated(start):
    league = start("swiss", 4)
    league.win("Ana", "Bia")
    league.win("Caio", "Duda")
    refused("12 § 1", league.win, "Bia", "Ana")
    assert games_of(league.pair()) == [("Ana", "Caio"), ("Bia", "Duda")]


def test_a_round_robin_has_dates_and_takes_a_game_played_early(start, run):
    league = start("round-robin", 4)
    league.pair(date="2099-03-07")
    league.win("Bia", "Ana")
    refused("10 § 1", league.win, "Ana", "Bia")
    refused("8 § 1", league.record, "enter", player="Edu")
    refused("12 § 3", league.change_boards, {1: ["Ana", "Bia"]})
    league.record("withdraw", player="Duda")
    league.pair(all_rounds=True)
    assert run("pair --round 3 --date 2099-04-01").status == 0
    assert [(row["date"], row["result"]) for row in league.table("pairings")] == [
        ("2099-03-07", "Ana, by walkover"),
        ("2099-03-07", None),
        ("2099-03-14", "Caio, by walkover"),
        ("2099-03-14", "Bia"),
        ("2099-04-01", "Bia, by walkover"),
        ("2099-04-01", None),
    ]
    numbers = [text for text, _article in said(league.why("Caio against Bia")) if " is n" in text]
    assert sorted(numbers) == ["Bia is number 2", "Caio is number 3"]


def test_a_second_leg_that_is_voted_in_late_repeats_nothing_in_the_first(start):
    league = start("round-robin", 4)
    games = [*games_of(league.pair()), *games_of(league.pair())]
    league.propose_text('amendment "Two legs"\namend article 12\n  let legs = 2\n', "Ana")
    assert league.close(1, yes=4)["passed"]
    later = league.pair(all_rounds=True)
    games += (game for each in (later, *later["later"]) for game in games_of(each))
    assert len(set(games)) == len(games) == 12
    league.record("walkover", absent="Ana", round=4)
    assert [row["round"] for row in league.table("pairings") if row["result"]] == [4]


@pytest.mark.parametrize(
    ("rules", "players", "day", "filled"),
    [
        ("round-robin", "Ana,Bia", "03", 1),
        ("round-robin", "Bia,Ana", "03", 2),
        ("round-robin", "Ana,Bia", "08", 2),
        ("round-robin", "Bia,Ana", "01", 1),
        ("chess-round-robin", "Bia,Ana", "01", 2),
        ("chess-round-robin", "Ana,Bia", "08", 1),
    ],
)
def test_a_result_fills_the_leg_that_it_matches(start, rules, players, day, filled):
    league = start(rules, 2, "amend article 12\n  let legs = 2")
    league.pair(date="2099-03-01", all_rounds=True)
    league.record("match", players=players, winners="Ana", date=f"2099-03-{day}")
    league.record("match", players=players, winners="Bia", date="2099-03-09")
    rows = league.table("pairings", on="2099-03-09")
    assert {row["result"]: row["round"] for row in rows} == {"Ana": filled, "Bia": 3 - filled}


def test_a_tap_fills_its_own_board_or_is_refused(start):
    league, club = start("round-robin", 2, "amend article 12\n  let legs = 4"), Club("league.db")
    league.pair(date="2099-03-01", all_rounds=True)
    _first, second, third, _fourth = schedule(club, SECRETARY).games
    with pytest.raises(regimento.RegimentoError, match="another game between them"):
        taps.report(club, SECRETARY, third.key, third.title, "0")
    taps.report(club, SECRETARY, second.key, second.title, "0")
    assert [row["result"] for row in league.table("pairings")] == [None, "Bia", None, None]


def amend(league, article, line):
    league.propose_text(f'amendment "Midway"\namend article {article}\n  let {line}\n', "Ana")
    assert league.close(len(league.ballots()), yes=4)["passed"]


def test_groups_and_their_qualifiers_outlast_an_amendment(start):
    league = start("groups", 8)
    league.play(league.pair(), league.better_seed)
    groups = league.table("groups")
    amend(league, 15, "group_size = 3")
    assert league.table("groups") == groups
    for _round in range(3):
        league.play(league.pair(), league.better_seed)
    amend(league, 17, "qualifiers = 1")
    assert league.champions() == []
    assert games_of(league.pair()) == [("Ana", "Bia")]


def test_a_tie_keeps_its_legs_and_a_final_its_match_for_third_place(start):
    league = start("knockout", 4, "amend article 13\n  let legs = 2")
    first_leg = league.pair()
    amend(league, 13, "legs = 1")
    league.play(first_leg, lambda *game: None)
    league.play(league.pair(), league.better_seed)
    league.pair()
    amend(league, 13, "legs_in_final = 2")
    amend(league, "12 paragraph 3", "third_place_match = yes")
    refused("13 § 1", league.record, "match", scores="Ana:1,Bia:1")
    league.win("Bia", "Ana")
    assert league.champions() == ["Bia"]
    assert [row["stage"] for row in league.table("bracket")][2:] == ["final"]


def test_a_replay_that_is_voted_in_after_the_grand_final_takes_no_title_back(start):
    league = start(
        "double-knockout", 4, "amend article 16 paragraph 1\n  let final_is_replayed = no"
    )
    for _round in range(3):
        league.play(league.pair(), league.better_seed)
    league.play(league.pair(), lambda *game: "Bia")
    amend(league, "16 paragraph 1", "final_is_replayed = yes")
    assert league.champions() == ["Bia"]


def test_two_entrants_are_not_merged_and_a_result_that_a_round_awaited_is_not_undone(start):
    league = start("swiss", 4)
    league.pair()
    entry = league.win("Ana", "Caio")
    league.win("Bia", "Duda")
    league.pair()
    refused("9 § 2", league.undo, entry, "never played")
    second_entry = league.record("enter", player="Aninha")["entry"]
    refused("8", league.merge, "Aninha", "Ana")
    league.undo(second_entry, "entered twice")
    assert league.points() == {"Ana": 3, "Bia": 3, "Caio": 0, "Duda": 0}


def test_a_pair_goes_by_either_name_or_by_both(start, run):
    league = start("swiss", 0)
    for player, partner in [("Ana", "Bia"), ("Caio", "Duda"), ("Edu", "Fabi")]:
        league.record("enter", player=player, partner=partner)
    assert boards_of(league.pair()) == [("Ana + Bia", "Caio + Duda"), ("Edu + Fabi", None)]
    [game] = games_of(run("pair --swap duda,Edu+Fabi --json").json)
    assert game == ("Ana + Bia", "Edu + Fabi")
    refused("10", league.win, "Ana", "Edu")
    refused("10", league.record, "match", players=",".join(game), winners="Ana")
    league.record("match", players=",".join(game), winners=game[1])
    assert league.points() == {"Ana + Bia": 0, "Caio + Duda": 3, "Edu + Fabi": 3}


def test_a_knockout_with_a_third_place(start):
    league = start("knockout", 6, "amend article 12 paragraph 3\n  let third_place_match = yes")
    assert games_of(league.pair()) == [("Duda", "Edu"), ("Caio", "Fabi")]
    league.change_boards({2: ["Duda", "Fabi"]})
    refused("13 § 1", league.record, "match", scores="Duda:1,Fabi:1")
    entry = league.record("match", scores="Duda:1,Fabi:1", winners="Fabi")["entry"]
    league.win("Caio", "Edu")
    semis = league.pair()
    assert games_of(semis) == [("Ana", "Fabi"), ("Bia", "Caio")]
    cause = refused("12 § 4", league.correct, entry, "misheard", winners="Duda")
    assert "the bracket has: Ana × Duda" in cause
    league.correct(entry, "misheard", scores="Duda:2,Fabi:2")
    league.play(semis, league.better_seed)
    assert games_of(league.pair()) == [("Ana", "Bia"), ("Fabi", "Caio")]
    assert ("Fabi lost tie 5", None) in said(league.why("Fabi pairing"))
    league.win("Bia", "Ana")
    league.win("Fabi", "Caio")
    ranks = {row["player"]: row["rank"] for row in league.table()}
    assert ranks == {"Bia": 1, "Ana": 2, "Fabi": 3, "Caio": 4, "Duda": 5, "Edu": 5}
    *_earlier, final, third = rounds.tournament(Club("league.db"), SECRETARY).ties
    assert (final.stage, final.winner, final.boards) == ("final", "Bia", [(3, 1)])
    assert third.slots == ((rounds.Way.LOSER, 5, "Fabi"), (rounds.Way.LOSER, 6, "Caio"))


def test_two_legs_go_by_the_aggregate_and_then_by_a_decider(start):
    league = start("knockout", 4, "amend article 13\n  let legs = 2")
    league.pair()
    league.record("match", scores="Ana:1,Duda:0")
    league.record("match", scores="Bia:2,Caio:2")
    assert games_of(league.pair()) == [("Duda", "Ana"), ("Caio", "Bia")]
    league.record("match", scores="Duda:3,Ana:1")
    league.record("match", scores="Caio:0,Bia:0")
    refused("13 § 2", league.pair)
    refused("13 § 2", league.record, "decider", player="Ana")
    league.record("decider", player="Caio")
    assert games_of(league.pair()) == [("Duda", "Caio")]
    league.record("withdraw", player="Duda")
    assert league.champions() == ["Caio"]


def test_when_neither_comes_the_next_opponent_has_a_bye(start):
    league = start("knockout", 4)
    league.pair()
    league.record("walkover", absent="Ana,Duda")
    league.win("Caio", "Bia")
    assert boards_of(league.pair()) == [("Caio", None)]
    assert league.champions() == ["Caio"]


def test_a_table_of_several_is_changed_when_someone_leaves(start, run):
    league = start("tables", 4)
    league.pair()
    refused("11 § 2", league.record, "withdraw", player="Bia")
    assert "neither a board nor a bye in this round: Bia" in run("pair --board 1=Ana,Caio,Duda").err
    league.record("withdraw", player="Bia")
    league.record("match", scores="Duda:9,Ana:7,Caio:1")
    [played] = rounds.tournament(Club("league.db"), SECRETARY).rounds[0].boards
    assert played.result == ((("Duda",),), (7, 1, 9), (), ())


def test_why_explains_a_bye_that_was_passed_on(start, run):
    only_edu = 'name(a) is not "Ana" or name(b) is "Edu"'
    league = start("swiss", 5, f"amend article 12 paragraph 1\n  let may_meet(a, b) = {only_edu}")
    league.pair()
    lines = said(league.why("bye"))
    assert lines[0] == ("in round 1, Duda has the bye", "13")
    assert ("Edu came earlier, but the rest could not then be paired", None) in lines
    assert ("Duda is entry number 4", "8") in lines
    assert lines[0] in said(league.why("Duda"))
    assert "a folga é de Duda (Art. 13)" in run("why Duda folga --lang pt").out
    assert run("why Ana bye").status == 1


def test_why_explains_a_bye_that_lets_the_others_be_paired_closer(start):
    apart = 'name(a) is not "Caio" or name(b) is not "Duda"'
    league = start("swiss", 5, f"amend article 12 paragraph 1\n  let may_meet(a, b) = {apart}")
    league.win("Ana", "Caio")
    league.win("Bia", "Duda")
    assert boards_of(league.pair()) == [("Ana", "Bia"), ("Caio", "Edu"), ("Duda", None)]
    lines = said(league.why("bye"))
    passed_over = "Edu came earlier, but the first cost would then add up to 18, not 0"
    assert (passed_over, "13 § 1") in lines
    assert any(text.startswith("Edu and Duda were level on byes and points") for text, _ in lines)


def test_only_the_secretary_pairs_and_a_member_sees_their_next_game(start):
    start("round-robin", 3).pair(all_rounds=True)
    club, ana = Club("league.db"), Actor.member("Ana")
    for use in (pairing.pair, pairing.undo, lambda *who: pairing.change_boards(*who, {})):
        with pytest.raises(NotPermitted):
            use(club, ana)
    with pytest.raises(NotPermitted):
        rounds.tournament(club, STRANGER)
    bye, game = schedule(club, ana).next_for("Ana")
    assert (bye.round, bye.is_bye, game.round, game.players) == (1, True, 2, ["Ana", "Bia"])


@pytest.mark.parametrize("rules", ["swiss", "round-robin", "knockout", "groups", "tables"])
def test_too_few_entrants_are_refused_with_an_article(start, run, rules):
    start(rules, 1)
    status, _out, err = run("pair")
    assert status == 1 and "or more" in err and "(Art. " in err


def test_a_league_without_rounds_says_so(tmp_path):
    league = regimento.League.init("leagues/simple", tmp_path / "league.db")
    with pytest.raises(regimento.RegimentoError, match="pair no rounds"):
        league.pair()


@pytest.mark.parametrize(
    ("cost", "cause"),
    [("1 / (seed(b) - 2)", "division by zero"), ("1 / (10 ^ 14 + seed(a) * seed(b))", "digits")],
)
def test_a_cost_that_cannot_be_weighed_names_its_line(start, cost, cause):
    league = start("swiss", 6, f"amend article 12\n  let cost_of_meeting(a, b) = [{cost}]")
    with pytest.raises(regimento.RulesError, match=rf"ours\.rules:4.*{cause}"):
        league.pair()
    assert league.table("pairings") == []


def test_an_import_warns_of_a_skipped_row_that_may_be_a_rematch(start, tmp_path):
    cup, sheet = start("double-knockout", 2), tmp_path / "results.jsonl"
    row = '{"event": "match", "players": ["Ana", "Bia"], "winners": ["Ana"]}\n'

    def warns(rows):
        sheet.write_text(row * rows, "utf-8")
        return any("awaits a result: line 1." in w for w in cup.import_file(sheet)["warnings"])

    cup.pair()
    assert not warns(1)
    assert not warns(1)
    cup.pair()
    assert warns(1)
    assert not warns(2)
    assert cup.champions() == ["Ana"]


@pytest.mark.parametrize(
    "fields",
    ["number: whole number", "number: number, step: number, first: number, second: number"],
)
def test_a_clubs_own_tie_is_not_drawn_as_a_bracket(tmp_path, fields):
    values = ", ".join(f"{field.split(':')[0]}: 1" for field in fields.split(", "))
    (rules := tmp_path / "ours.rules").write_text(
        'ruleset "Ours"\nextends "leagues/simple"\narticle 20 "Ties"\n  > We list our ties.\n'
        f"  record tie({fields})\n"
        f'  table bracket "Bracket" for t in [tie({values})]\n    column tie = t.number\n',
        "utf-8",
    )
    league = regimento.League.init(rules, tmp_path / "league.db")
    assert league.table("bracket")[0]["tie"] == 1
    assert rounds.tournament(league._club, SECRETARY).ties == []


def test_the_sheet_of_a_second_leg_counts_though_a_row_equals_the_first_legs(start, tmp_path):
    cup, sheet = start("knockout", 4, "amend article 13\n  let legs = 2"), tmp_path / "leg.jsonl"

    def added(*games):
        rows = ({"event": "match", "players": game, "winners": game[:1]} for game in games)
        sheet.write_text("\n".join(map(json.dumps, rows)), "utf-8")
        return cup.import_file(sheet)["added"]

    cup.pair()
    assert added(["Ana", "Duda"], ["Bia", "Caio"]) == 2
    cup.pair()
    assert added(["Ana", "Duda"], ["Bia", "Caio"]) == 0
    assert added(["Ana", "Duda"], ["Caio", "Bia"]) == 2
    assert added(["Ana", "Duda"], ["Caio", "Bia"]) == 0
