from collections import Counter

import pytest

import regimento

from .tables import FOUR, document, play, start, tiles, variant

RULESETS = ["poetic/domino", "poetic/quick", "poetic/redondilha"]


def bonuses(match):
    """For each move that scored for a closed verse, those points."""
    found = Counter()
    for award in match.awards:
        found[award["move"]] += award["points"] * (award["article"] in ("7", "8"))
    return list((+found).values())


def take_a_turn(match):
    move = match.suggest("greedy")
    play(match, move, *(["allow"] if move.kind == "pass" else ["accept", "allow"]))


def test_a_game_on_the_shipped_poems(tmp_path):
    match = start()
    dealt = tiles(match, "Ana")
    play(match, "lay café porta lua", "challenge three nouns, no sense", "reply it is a still life")
    play(match, "reject no verb could save it")
    assert (match.to_move, tiles(match, "Ana"), match.scores["Ana"]) == ("Ana", dealt, 0)

    play(match, "A lua dorme", "accept", "allow")
    play(match, "close A lua dorme dentro do quintal,", "challenge moons stay outside")
    play(match, "reply not in a puddle", "allow")
    assert (match.scores["Ana"], match.scores["Bia"]) == (3, 3 + 3)

    play(match, "pass", "allow")
    play(match, "e o vento leva", "accept", "allow")
    play(match, "e o vento leva a luz", "accept", "allow")
    play(match, "e o vento leva a luz para", "accept", "allow")
    match.save(tmp_path / "game.match")
    match = regimento.Match.load(tmp_path / "game.match")
    with pytest.raises(regimento.Refused) as refusal:
        match.play("close e o vento leva a luz para o varal.")
    assert refusal.value.article == "9"
    play(match, "close e o vento leva a luz para [um] varal.", "accept", "allow")
    assert bonuses(match) == [3, 6]

    play(match, "o mar canta", "accept", "allow", "finish the night is over")
    assert match.scores == {"Ana": 11, "Bia": 14, "Caio": 11, "Duda": 14}
    assert match.winners == ["Bia", "Duda"]
    assert document(match, "poem") == (
        "A lua dorme dentro do quintal,\ne o vento leva a luz para um varal.\no mar canta …\n\n"
        "By Ana, Bia, Caio, Duda\nWith words from: Quintal; Barqueiro; Feira\n"
    )
    assert "challenge three nouns, no sense" in [played.text for played in match.history]


def test_a_game_on_the_four_reference_poems(reference_data):
    paths = sorted((reference_data / "verse" / "works").glob("*.txt"))
    match = start(inputs={"work": [(path.name, path.read_text("utf-8")) for path in paths]})
    assert len(match.view()["works"]) == 4
    dealt = sum(len(tiles(match, name)) for name in FOUR)

    play(match, match.suggest("greedy"), "challenge no sense", "reply", "reject")
    assert (match.to_move, match.awards) == ("Ana", [])
    play(match, match.suggest("greedy"), "challenge still none", "reply it is modern", "allow")
    assert match.scores["Ana"] > 0
    play(match, "pass", "allow")
    while not match.over:
        take_a_turn(match)

    assert 6 in bonuses(match)
    hands = match.view()["hands"]
    assert any(not any(hand.values()) for hand in hands.values())
    laid = dealt - sum(len(tiles(match, name)) for name in FOUR)
    alpha, bravo = match.scores["Ana"], match.scores["Bia"]
    passes = sum(played.text == "pass" for played in match.history)
    assert alpha + bravo == laid + sum(bonuses(match)) - passes
    assert match.winners == (FOUR[::2] if alpha > bravo else FOUR[1::2] if bravo > alpha else [])


@pytest.mark.parametrize("name", RULESETS)
@pytest.mark.parametrize("bots", [["random"] * 2, ["search", "random", "greedy"], ["greedy"] * 4])
def test_bots_finish_and_no_tile_is_lost(name, bots):
    match = start(name, FOUR[: len(bots)], seed=len(bots))
    dealt = Counter(word for player in match.players for word in tiles(match, player))
    while not match.over:
        assert len(match.history) < 2000
        match.play(match.suggest(bots[match.table.to_move]))
    board = match.table.board
    pieces = [piece for line in (*board.closed, board.open) for piece in line.pieces]
    held = Counter(word for player in match.players for word in tiles(match, player))
    assert held + Counter(piece.word for piece in pieces if not piece.wild) == dealt
    assert board.closed


def test_unequal_teams_each_follow_their_own_order():
    teams = [["Duda", "Ana", "Caio"], ["Edu", "Bia"]]
    match = start("poetic/quick", [*FOUR, "Edu"], teams=teams)
    for _turn in range(8):
        match.play(match.suggest("greedy"))
    order = " ".join(played.by for played in match.history)
    assert order == "Duda Edu Ana Bia Caio Edu Duda Bia"


def test_a_named_captain_answers_for_the_team():
    assert play(start(attributes={"Duda": {"captain": "yes"}}), "a lua").to_move == "Duda"


@pytest.mark.parametrize(
    ("moves", "by", "move", "article"),
    [
        ([], "Bia", "lay amor", "4"),
        ([], "Ana", "accept", "10 § 2"),
        (["a lua"], "Duda", "accept", "4"),
        (["a lua"], "Bia", "allow", "10 § 4"),
        (["a lua", "accept"], "Bia", "lay a lua acesa", "4"),
        (["a lua", "accept"], None, "lay a lua acesa", "10 § 1"),
        (["a lua", "accept"], "referee", "overrule rhyme", "10 § 5"),
        (["pass"], "referee", "reject", "10 § 4"),
    ],
)
def test_a_move_out_of_its_turn_is_refused(moves, by, move, article):
    match = play(start(), *moves)
    before = match.view()
    with pytest.raises(regimento.Refused) as refusal:
        match.play(move, by=by)
    assert (refusal.value.article, match.view()) == (article, before)


def test_the_whole_flow_can_be_typed_in_portuguese():
    match = play(start(), "jogar a lua dorme", "contestar não faz sentido", "responder faz, sim")
    play(match, "anular", "jogar A lua dorme", "aceitar", "validar")
    play(match, "fechar A lua dorme dentro do quintal", "aceitar", "reformar escansão", "validar")
    play(match, "passar", "validar", "encerrar")
    assert (match.over, match.scores["Ana"], match.scores["Bia"]) == (True, 2, 3)


@pytest.mark.parametrize(
    ("change", "points"),
    [
        ("", 6 + 3),
        ("amend article 6\n  let tile_points = 2", 12 + 3),
        ("amend article 7\n  let metre_points = 5", 6 + 5),
        ("amend article 5\n  let metre = 12", 6),
        ("repeal article 6", 3),
    ],
)
def test_changing_the_text_changes_the_score(tmp_path, change, points):
    match = start(variant(tmp_path, change))
    match.table.board.holding(0, "a lua dorme dentro do quintal mar")
    assert play(match, "close a lua dorme dentro do quintal").scores["Ana"] == points


def test_the_search_bot_does_not_go_out_while_it_is_behind():
    match = play(start(players=FOUR[:2]), "a", "accept", "allow")
    match.table.board.holding(0, "lua")
    match.table.board.holding(1, "o velho barco" + " madrugada" * 9)
    play(match, "o velho barco a", "accept", "allow")
    assert str(match.suggest("search")) == "pass"


@pytest.mark.parametrize("player", ["Ana", "Bia"])
def test_only_the_referee_finishes(player, tmp_path):
    match = start()
    with pytest.raises(regimento.Refused) as refusal:
        match.play("finish", by=player)
    assert refusal.value.article == "11 § 2"
    match.play("finish")
    match.save(tmp_path / "m.match")
    assert [move.by for move in regimento.Match.load(tmp_path / "m.match").history] == ["referee"]
