"""What is fuzzed. Each target takes a source of chance, and may only succeed or raise our error.

Hypothesis drives these in every test run. For a longer, coverage-guided run, install atheris and:

    python tests/fuzz/targets.py rules -max_total_time=600
"""

import re
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import regimento

LANGUAGE = Path(__file__).parents[1] / "core" / "language"
GAMES = ("dominoes/gatono", "dominoes/mexican-train", "war/club", "poetic/domino")
ODD = (
    *("", " ", "\n", "\n  ", "\t", "\0", "\x1b[2J", "\u202e", "\u0301", "²", "٣", "🐈", "ß", "\\"),
    *("0", "-1", "1e999", "0.5", "1/0", "9" * 40, "9" * 5000, "NaN", "null", "true", "[]", "{}"),
    *("{", "}", "{0}", "%s", '"', "'", "(", ")", "[", "]", ",", ";", ":", "*", "=1+1", "+", "/"),
    *("0000-00-00", "9999-12-31", "0001-01-01", "31/02/2020", "missing", "referee", "Ana"),
)
SHEET = """event,date,player,players,winner,objective,eliminations,by
enrol,2020-01-05,Ana,,,,,
enrol,2020-01-05,Bia,,,,,
match,2020-01-20,,"Ana, Bia, Caio",Ana,3,Ana>Caio,
revise_target,2020-02-13,Bia,,,,,-1
"""
LINES = """{"event": "enrol", "date": "2020-01-05", "player": "Ana", "watched": 2}
{"event": "match", "date": "2020-01-20", "players": ["Ana", "Bia", "Caio"], "winner": "Ana", \
"eliminations": [{"by": "Ana", "victim": "Caio", "last_move": true}]}
{"event": "charge", "date": "2020-01-21", "period": "March", "amount": 20.5}
"""


def pieces(text):
    return re.findall(r'\w+|\s+|"[^"\n]{0,30}"|.', text)


def mutated(text, random, words=()):
    """A few words of the text dropped, repeated, or replaced by others or by something odd."""
    parts = pieces(text)
    for _ in range(random.randint(1, 3)):
        solid = [index for index, part in enumerate(parts) if part.strip()] or [0]
        at = random.choice(solid)
        other = random.choice(random.choice([ODD, parts or ODD, parts or ODD, words or ODD]))
        parts[at : at + random.choice([0, 1, 1, 1, 3])] = [other]
    return "".join(parts)


@cache
def load(name):
    return regimento.load(name)


@cache
def position(game, moves):
    match = regimento.Match(load(game), ["Ana", "Bia", "Caio", "Duda"], seed=1)
    while len(match.history) < moves and not match.over:
        match.play(match.suggest("greedy" if game.startswith("war") else "random"))
    return match


def rules(random):
    from regimento.core.checkup import check
    from regimento.core.examples import run_examples
    from regimento.grammar.syntax import Source

    text = random.choice(sorted(LANGUAGE.glob("behaviour/*.rules"))).read_text(encoding="utf-8")
    base = load("dominoes/draw").sources if "extends" in text else ()
    with suppress(regimento.RegimentoError):
        loaded = regimento.Rules([*base, Source("fuzz.rules", mutated(text, random))])
        check(loaded)
        for provision in loaded.regulation.provisions():
            loaded.prose(provision)
        if not base:
            assert all(str(outcome.failure) for outcome in run_examples(loaded))


def moves(random):
    match = position(random.choice(GAMES), random.choice([0, 1, 2, 9, 40])).copy()
    listed = [str(move) for move in match.legal_moves()]
    verbs = list(match.rules.program.events)
    text, before = mutated(random.choice(listed), random, verbs), match.view()
    try:
        match.play(text)
    except regimento.Refused:
        assert match.view() == before
    else:
        *_earlier, replayed = match.positions()
        assert replayed.board.view(None) == match.table.board.view(None)


def match_file(random):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.match")
        position(GAMES[0], 9).save(path)
        head, mark, rest = path.read_text(encoding="utf-8").partition('"lines"')
        path.write_text(mutated(head, random) + mark + rest, encoding="utf-8")
        try:
            regimento.Match.load(path).view()
        except regimento.RegimentoError as error:
            assert "a.match" in str(error)


def importer(random):
    name, text = random.choice([("a.csv", SHEET), ("a.jsonl", LINES)])
    with tempfile.TemporaryDirectory() as folder:
        league = regimento.League.init(load("leagues/war-club"), Path(folder, "league.db"))
        Path(folder, name).write_text(mutated(text, random), encoding="utf-8")
        try:
            league.import_file(Path(folder, name))
        except regimento.RegimentoError:
            assert league.table("matches") == []
        else:
            league.table("targets")


TARGETS = {target.__name__: target for target in (rules, moves, match_file, importer)}


class Guided(Random):
    """Chance that is read from a fuzzer's bytes, so that it can steer each choice."""

    def __init__(self, data):
        super().__init__(data)
        self.data = iter(data)

    def getrandbits(self, count):
        chunk = bytes(next(self.data, super(Guided, self).getrandbits(8)) for _ in range(2))
        return int.from_bytes(chunk) % 2**count


if __name__ == "__main__":
    import atheris

    target = TARGETS[sys.argv.pop(1)]
    with atheris.instrument_imports(include=["regimento"]):
        target(Random(0))
    atheris.Setup(sys.argv, lambda data: target(Guided(data)))
    atheris.Fuzz()
