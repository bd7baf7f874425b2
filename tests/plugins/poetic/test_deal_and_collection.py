import pytest
from reader import set_language

import regimento
from regimento.support.errors import InputError

from .tables import FOUR, document, start, tiles

WORKS = [("a.txt", "A lua branca dorme"), ("b.txt", "O mar canta"), ("c.txt", "Um sol")]
SHEET = "word,class,work\nlua,noun,A\nmar,noun,B\nsol,noun,C\n"


def load(text):
    return start(players=FOUR[:2], inputs={"collection": [("tiles.csv", text)]})


def column(match, name):
    return sorted(word for hand in match.view()["hands"].values() for word in hand[name])


@pytest.mark.parametrize("count", [2, 3, 5, 7, 20])
def test_each_class_is_shared_equally_and_wilds_fill_the_gaps(count):
    hands = list(start(players=[f"P{n}" for n in range(count)]).view()["hands"].values())
    classes = ["noun", "adjective", "verb", "other"]
    share = {name: max(len(hand[name]) for hand in hands) for name in classes}
    for hand in hands:
        short = [share[name] - len(hand[name]) for name in classes]
        assert max(short) <= 1
        assert hand["wilds"] == sum(short)


def test_the_deal_is_by_lot_and_every_hand_is_public():
    assert tiles(start(seed=1), "Ana") == tiles(start(seed=1), "Ana") != tiles(start(seed=2), "Ana")
    assert start().view("Bia") == start().view()


@pytest.mark.parametrize(
    ("works", "cause"),
    [
        (WORKS[:2], "from 3 to 4 works, not 2"),
        ([*WORKS, *WORKS[:2]], "from 3 to 4 works, not 5"),
        ([*WORKS, ("blank.txt", " \n— …\n")], "no words in blank.txt"),
    ],
)
def test_the_wrong_works_are_refused_with_the_article(works, cause):
    with pytest.raises(regimento.Refused, match=cause) as refusal:
        start(inputs={"work": works})
    assert refusal.value.article == "2"


def test_three_teams_are_refused():
    with pytest.raises(regimento.Refused) as refusal:
        start(teams=[["Ana", "Bia"], ["Caio"], ["Duda"]])
    assert refusal.value.article == "1"


@pytest.mark.parametrize("language", ["en", "pt"])
def test_an_exported_collection_gives_the_same_deal(language):
    set_language(language)
    match = start(inputs={"work": [*WORKS, ("a.txt", "=1+1 outra obra")]})
    sheet = document(match, "collection").removeprefix("\ufeff")
    assert ",=" not in sheet and ";=" not in sheet
    assert start(inputs={"collection": [("tiles.csv", sheet)]}).view() == match.view()


def test_the_anchor_corrects_drops_and_adds_tiles():
    sheet = document(start(inputs={"work": WORKS}), "collection").removeprefix("\ufeff")
    sheet = sheet.replace("canta,verb", "canta,Adj.").replace("mar,noun", ",noun") + "Céu,s\n"
    match = load(sheet)
    assert column(match, "adjective") == ["branca", "canta"]
    assert column(match, "noun") == ["céu", "lua", "sol"]


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        "Peças do jogo\n\nObra;Nota;Classe;PALAVRA\nA;;Substantivo;Lua\n;;;\nB;;s;mar\nC;;s;sol",
        SHEET.replace(",", "\t") + "word\tclass\twork\n",
        SHEET.replace("lua,noun,A", '"lua","noun","A"') + "```\n",
    ],
)
def test_a_collection_as_spreadsheets_save_it(text):
    assert column(load(text), "noun") == ["lua", "mar", "sol"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "tiles.csv: a collection needs a row of headings"),
        ("word,class\nlua,noun", "columns word, class and work"),
        (SHEET + "céu,nuon,C", 'tiles.csv:5: "céu" has the class "nuon".*did you mean "noun"'),
        (SHEET + "céu,,C", 'tiles.csv:5: "céu" has the class ""'),
        (SHEET + "céu azul,noun,C", "tiles.csv:5: a tile holds one word"),
        (SHEET.replace(",A", ","), "tiles.csv:2: .* which work"),
        (SHEET + "sol,noun,C\n" * 2000, "at most 2000 words"),
    ],
    ids=range(7),
)
def test_a_bad_collection_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_works_and_a_collection_do_not_go_together():
    with pytest.raises(regimento.Refused, match="either the works or one collection"):
        start(inputs={"work": WORKS, "collection": [("tiles.csv", SHEET)]})
