import shutil

import regimento

PLAYERS = ["Ana", "Bia", "Caio", "Duda"]


def played(rules, path, seed=1, bot="random", moves=(), **options):
    match = regimento.Match(regimento.load(rules), PLAYERS, seed, **options)
    for move in moves:
        match.play(move)
    while not match.over:
        match.play(match.suggest(bot))
    match.save(path)
    return match


def test_a_dominoes_match_goes_into_a_simple_league_once(run):
    league = regimento.League.init("leagues/simple")
    match = played("dominoes/gatono", "game.json", teams=[["Ana", "Caio"], ["Bia", "Duda"]])
    assert run("record --match game.json date=2024-03-01").status == 0
    assert {row["player"] for row in league.table() if row["won"]} == set(match.winners)
    assert {"side": ["Ana", "Caio"], "points": match.scores["Ana"]} in league.export()[0]["scores"]

    shutil.copy("game.json", "copy.json")
    assert "already in the league, as entry 3" in run("record --match copy.json").err
    league.undo(3, "the wrong night")
    assert run("record --match copy.json date=2024-03-02").status == 0


def test_an_unfinished_match_and_a_league_with_no_place_for_one_are_refused(run, folder):
    (folder / "own.rules").write_text('ruleset "Own"\narticle 1 "A"\n  event visit(who: member)\n')
    league = regimento.League.init("own.rules")
    regimento.Match(regimento.load("dominoes/draw"), PLAYERS, 1).save("open.json")
    played("dominoes/draw", "done.json")
    assert "has not finished" in run("record --match open.json").err
    assert "no event of this league" in run("record --match done.json").err
    assert len(league.log()) == 1


def test_a_war_match_brings_its_result_and_an_induction_leads_to_the_vote(run):
    league = regimento.League.init("leagues/war-club")
    match = played("war/club", "war.json", bot="greedy", moves=["induction Bia"])
    result = match.result()
    answer = run("record --match war.json date=2024-03-01 host=Duda")
    assert "vote on punishing Bia" in answer.out
    (event,) = league.export()
    assert (event["winner"], event["objective"]) == (match.winners[0], result["objective"])
    assert (event["players"], event["host"]) == (match.players, "Duda")
    unsaid = {"was_objective": False, "last_move": False}
    assert [unsaid | each for each in event.get("eliminations", [])] == result["eliminations"]
    assert "To do" not in run("record punish player=Bia votes=3 date=2024-03-01").out


def test_a_copy_of_the_league_also_refuses_the_same_match(run):
    league = regimento.League.init("leagues/simple")
    played("dominoes/draw", "game.json")
    league.record("match", date="2024-02-01", players=["Ana", "Bia"], winners=["Ana"])
    run("record --match game.json date=2024-03-01")
    assert run("export -o all.jsonl").status == run("export -o all.csv").status == 0
    copy = regimento.League.init("leagues/simple", "copy.db")
    copy.import_file("all.jsonl")
    assert copy.export() == league.export()
    assert (
        "already in the league, as entry 4" in run("record --match game.json --league copy.db").err
    )
    copy.undo(4, "the wrong night")
    assert run("record --match game.json --league copy.db").status == 0
