"""Rule files as people save them, and rule files that try to run away."""

import pytest

import regimento
from regimento.core.checkup import check
from regimento.core.examples import run_examples

VARIANT = 'ruleset "V"\nextends "dominoes/gatono"\n'
HOUSE = VARIANT + 'article 8-A "Prêmio"\n  let prêmio = 2\n  on play\n    award prêmio to player\n'


@pytest.fixture
def load(tmp_path):
    def load(text, name="house.rules"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return regimento.load(path)

    return load


def play_out(rules):
    match = regimento.Match(rules, ["Ana", "Bia"], seed=1)
    while not match.over:
        match.play(match.legal_moves()[0])
    return match


@pytest.mark.parametrize(
    "saved",
    [
        HOUSE.replace("\n", "\r\n").encode(),
        HOUSE.encode("utf-8-sig"),
        HOUSE.encode("utf-16"),
        HOUSE.encode("cp1252"),
        HOUSE.replace("  ", "\t").encode(),
        HOUSE.replace("  ", "\u00a0\u00a0").encode(),
        HOUSE.replace(' "', " “").replace('"', "”").replace("8-A", "8–A").encode("cp1252"),
        HOUSE.replace("ê", "e\u0302").encode(),
        HOUSE.replace("\n  ", "\n").replace("article", "Article").rstrip().encode(),
    ],
)
def test_a_file_works_however_it_was_saved(load, saved):
    assert play_out(load(saved)).awards[0]["article"] == "8-A"


def doubling(first, step):
    lets = [f"  let a{n + 1} = {step.replace('a', f'a{n}')}\n" for n in range(55)]
    return f"article 11\n  let a0 = {first}\n{''.join(lets)}  forbid play when a55 == a0\n"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "empty"),
        ("# only a comment\n", "empty"),
        ("article 1\n", "no title"),
        ('ruleset "X"\n', "no articles"),
        ('ruleset "X"\nextends "house.rules"\n', "cycle"),
        ('ruleset "X"\nextends "dominoes/gatonno"\n', "Did you mean dominoes/gatono"),
        ('ruleset "X"\nextends "/etc/passwd"\n', "no ruleset called"),
        ('ruleset "X"\ngame dominos\narticle 1\n', "Did you mean dominoes"),
        ('ruleset "X"\ngame dominoes\narticle 1\n', "must say what"),
        (VARIANT + "#" * 600_000, "larger than the limit"),
        (VARIANT + "amend article 3\n  let hand_size = " + "(" * 900 + "1" + ")" * 900, "nested"),
        (VARIANT + "amend article 3\n  let hand_size = " + "(" * 90_000, "too long"),
        (VARIANT + "amend article 3\n  let hand_size = " + "9" * 9000, "30 digits"),
        (VARIANT + "amend article 3\n  let hand_size = 40", "no match can begin"),
        (VARIANT + "amend article 2\n  let min_players = 9", "no number of players"),
        (VARIANT + "amend article 1\n  let tiles = double(1000000)", "house.rules:4"),
        (VARIANT + doubling("3", "a * a"), "30 digits"),
        (VARIANT + doubling("[1]", "a + a"), "100000 items"),
        (VARIANT + doubling('"x"', "a + a"), "10000 characters"),
        (VARIANT + doubling("1", "(a, a)"), "too many parts"),
        (
            VARIANT.replace("gatono", "draw") + "article 11\n  on deal\n    deal again",
            "round and round",
        ),
        (VARIANT + "article 11\n  forbid play\n  forbid draw\n  forbid pass", "with no move"),
        (
            VARIANT + "article 11\n  let all = numbers(round, 99999)\n"
            "  forbid play when any(a in all: any(b in all: a + b < 0))",
            "steps",
        ),
        (VARIANT + 'article 11\n  forbid play when __import__("os") == 1', "nothing is called"),
        (VARIANT + "article 11\n  forbid play when tile.__class__ == 1", "have no __class__"),
    ],
    ids=lambda value: value[-30:],
)
def test_bad_rules_get_a_clear_error(load, text, told):
    with pytest.raises(regimento.RulesError, match=told):
        check(load(text))


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ("  on play\n    award 1 / (round - 1) to player", r"house.rules:5:11: division by zero"),
        ("  keep n = 2\n  on play\n    set n to n * n", r"house.rules:6:14: .* 30 digits"),
        (
            "  keep n = 0\n  on play\n    set n to 1\narticle 12\n  on play\n    add 1 to n",
            "Art. 11 and Art. 12 change n",
        ),
    ],
)
def test_a_rule_that_fails_in_play_names_its_line_and_changes_nothing(load, rules, told):
    match = regimento.Match(load(f"{VARIANT}article 11\n{rules}"), ["Ana", "Bia"], seed=1)
    with pytest.raises(regimento.RulesError, match=told):
        while True:
            before = match.view()
            match.play(match.legal_moves()[0])
    assert match.view() == before


def test_no_text_of_the_rules_enters_the_generated_code(load):
    rules = load(
        VARIANT + 'article 11\n  keep zebra = "yak"\n  let okapi(gnu) = zebra == gnu\n'
        '  forbid pass when okapi("ibex") because "emu"\n'
    )
    for tracing in (False, True):
        source = rules.code(tracing).source
        assert not [
            word for word in ("zebra", "yak", "okapi", "gnu", "ibex", "emu") if word in source
        ]


def test_an_error_shows_its_line_its_article_and_a_suggestion(load, tmp_path):
    with pytest.raises(regimento.RulesError) as caught:
        load(VARIANT + 'article 8-A "Doubles"\n  on play when tile.duble\n    award 2 to player')
    assert str(caught.value).replace(f"{tmp_path}/", "").splitlines() == [
        "house.rules:4:21: values of type tile have no duble",
        "    4 |   on play when tile.duble",
        "      |                     ^^^^^",
        "  Did you mean double?",
        '  in: article 8-A "Doubles"',
    ]


def test_a_failing_example_says_what_was_found(load):
    rules = load(
        VARIANT + 'article 11\n  example "x"\n    expect round == 1 and target_score == 60'
    )
    (failure,) = [str(outcome.failure) for outcome in run_examples(rules) if outcome.failure]
    assert "house.rules:5:27" in failure
    assert "target_score = 50" in failure
