"""What members read of a shipped league has none of its rules' own names, unless they ask."""

import html
import json
import re

import pytest

import regimento
from regimento.core.sources import shipped
from regimento.grammar import tree
from regimento.support.i18n import reading_in

CODE = re.compile(r"\w_\w|\w\(|\w=| = |[\[\]{}]|\b(\d+) (por|from) \1 event")
ASKED_FOR = re.compile(
    r"<details[^>]*><summary>[^<]*</summary>(\s*(<b>[^<]*</b>)?<pre>.*?</pre>)+", re.S
)
FOOTBALL = [
    {"event": "match", "home": home, "away": away, "home_goals": ours, "away_goals": theirs}
    for home, away, ours, theirs in (
        ("Azul", "Branco", 1, 0),
        ("Branco", "Azul", 1, 0),
        ("Celeste", "Dourado", 2, 2),
        ("Dourado", "Celeste", 1, 1),
    )
] + [
    {"event": "walkover", "home": "Esmeralda", "away": "Fulvo", "absent": ["Fulvo"]},
    {"event": "deduction", "team": "Fulvo", "points": 2},
]
PAIRS = [{"side": ["Ana", "Bia"], "points": 9}, {"side": ["Caio", "Duda"], "points": 4}]
HISTORIES = {
    "simple": [
        {"event": "match", "scores": PAIRS},
        {"event": "match", "players": ["Ana", "Caio"], "drawn": True},
        {"event": "bye", "player": "Eva"},
    ],
    "series": [
        {"event": "result", "race": race, "player": player, "position": position}
        for race, order in (("Spa", "Ana Bia Caio Duda"), ("Monza", "Bia Ana Duda"))
        for position, player in enumerate(order.split(), 1)
    ],
    "ladder": [
        *({"event": "join", "player": player} for player in ("Ana", "Bia", "Caio", "Duda")),
        {"event": "challenge", "by": "Caio", "against": "Ana"},
        {"event": "match", "players": ["Ana", "Caio"], "winners": ["Caio"]},
        {"event": "challenge", "by": "Duda", "against": "Bia"},
    ],
    "football": FOOTBALL,
    "la-liga": FOOTBALL,
    "premier-league": FOOTBALL,
    "brasileirao": [*FOOTBALL, {"event": "cards", "team": "Azul", "red": 1, "yellow": 2}],
}
AMENDMENTS = {
    "war-club": "amend article 3\n  let min_ranked = 6",
    "series": "amend article 3\n  let results_counted = 1",
    "ladder": "amend article 8\n  let reach = 4",
    "simple": "amend article 4\n  let draw_points = 9",
}


def test_every_shipped_league_is_tried():
    leagues = {name.removeprefix("leagues/") for name in shipped() if name.startswith("leagues/")}
    assert leagues == {"war-club", *HISTORIES}


def founded(name, run, folder):
    """With every kind of event, and a ballot on an amendment that changes results."""
    run(f"league init leagues/{name}", *([] if name in HISTORIES else ["--demo"]))
    league = regimento.League()
    if name in HISTORIES:
        lines = (json.dumps({"date": "2025-09-01", **event}) for event in HISTORIES[name])
        (folder / "events.jsonl").write_text("\n".join(lines), encoding="utf-8")
        league.import_file("events.jsonl")
    change = AMENDMENTS.get(name, "amend article 3\n  let draw_points = 9")
    (folder / "change.rules").write_text(f'amendment "A change"\n{change}\n', encoding="utf-8")
    leader = league.table()[0]
    league.propose("change.rules", leader.get("player") or leader["team"], date="2025-12-20")
    league.close(1, date="2025-12-21", yes=1, no=3, abstain=0)
    return league


def unworded(rules):
    """Matches what is said of a name that has no meaning, such as “wins of Ana: 5”."""
    items = rules.regulation.items_of(tree.Value)
    names = "|".join(rules.spell(item.node.name.text).replace("_", " ") for item in items)
    return re.compile(rf"({names})(( of| de|, for|, para) [A-Z]\w+)?( \([^)]*\))?: ", re.I)


def texts_under(reasons):
    for reason in reasons:
        yield reason["text"]
        yield from texts_under(reason["reasons"])


def questions(league, rules):
    for key, table in rules.program.tables.items():
        # The pages have every row of a long register.
        for number in range(1, min(len(league.table(key)), 15) + 1):
            yield f"{key} {number}"
            yield f"{key} {number} " + " and ".join(column.name for column in table.columns)
    members = sorted({row.get("player") or row["team"] for row in league.table()})
    for title in rules.program.titles:
        yield from (f"{title} {who}" for who in ("", *members[:3]))
    yield from (f"{key} {who}" for key in rules.program.tables for who in members[:3])
    yield " above ".join(members[:2])


@pytest.mark.parametrize("name", ["war-club", *HISTORIES])
def test_pages_and_answers_are_in_words(name, run, tmp_path):
    league, rules = founded(name, run, tmp_path), regimento.load(f"leagues/{name}")
    for language in ("en", "pt"):
        require_words(league, rules, language, run, tmp_path)


def require_words(league, rules, language, run, folder):
    assert run(f"league publish {language} --lang {language}").status == 0
    read, sentences = set(), set()
    for page in (folder / language).rglob("*.html"):
        body = ASKED_FOR.sub("", page.read_text(encoding="utf-8").partition("<body")[2])
        read |= {html.unescape(text) for text in re.split(r"<[^>]*>", body)}
        sentences |= set(
            re.findall(r'<li>(?:<details[^>]*><summary>|<p>)([^<]+)<a class="cite"', body)
        )
    latest = {line["body"].get("event"): line["entry"] for line in league.log()}
    for number in latest.values():
        read |= {*run(f"league why entry {number} --all --lang {language}").out.splitlines()}
    grounds = run(f"amend show 1 --lang {language}").out.splitlines()
    sentences |= {line.strip() for line in grounds if line.endswith(")") and "  (Art." in line}
    with reading_in(language):
        for question in questions(league, rules):
            for reason in league.why(question):
                read.add(reason["text"])
                sentences |= set(texts_under(r for r in reason["reasons"] if r["article"]))
        plain = unworded(rules)
    assert len(sentences) > 15
    assert sorted(filter(CODE.search, read | sentences))[:10] == []
    assert sorted(filter(plain.match, sentences))[:10] == []


def test_the_page_of_a_title_gives_the_figures_that_decide_it(demo, read):
    text = read(demo / "titles" / "ewar-2025-caetano.html").text
    for figure in ("Caetano has 3", "Luísa has 3", "Beatriz has 1"):
        assert f"{figure} extermination" in text
    assert "The logic" in text
