"""Word classes, by an averaged perceptron that reads a sentence from left to right.

Grammar words come from a closed list. For the rest, each feature of the word and its neighbours
votes with the weights in `word_classes.json`, which `_training` builds.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from regimento.plugins.verse._lexicon import guesses, is_grammar_word
from regimento.plugins.verse._syllables import CLITICS
from regimento.plugins.verse._words import VOWELS, normalised

CLASSES = ("noun", "adjective", "verb", "other")
MODEL_FILE = "word_classes.json"

Weights = Mapping[str, Sequence[float]]

_BEFORE_VERBS = re.compile("eu|tu|el[ea]s?|nós|vós|vocês?|[mts]e|lhes?|vos|não|quem")
_CORE = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


class Token(NamedTuple):
    word: str
    capital: bool
    settled: str | None
    """The class, where a rule leaves no doubt."""


def word_classes(words: Sequence[str]) -> list[str]:
    """For the words of one sentence, `noun`, `adjective`, `verb` or `other` each."""
    if isinstance(words, str):
        raise TypeError("word_classes takes a list of words, not one text")
    return classify(tokens_of(words), _shipped_weights())


@cache
def _shipped_weights() -> Weights:
    text = files(__package__).joinpath(MODEL_FILE).read_text(encoding="utf-8")
    weights: Weights = json.loads(text)["weights"]
    return weights


def tokens_of(words: Sequence[str]) -> list[Token]:
    # A capital says nothing at the start, nor in a sentence that is all capitals.
    shouted = all(word == word.upper() for word in words)
    return [
        _token(word, capital=bool(index) and not shouted and word[:1].isupper())
        for index, word in enumerate(words)
    ]


def _token(text: str, *, capital: bool) -> Token:
    core = _CORE.search(normalised(text))
    word = core[0] if core else ""
    head, _, tail = word.partition("'")
    # Minh'alma and d'água go by their second word, and esp'rança stays one.
    word = tail if tail.startswith(tuple(VOWELS + "h")) else head + tail
    leans = _leans(word)
    if not word or is_grammar_word(word.partition("-")[0] if leans else word):
        return Token(word, capital, "other")
    return Token(word, capital, "verb" if leans else None)


def _leans(word: str) -> bool:
    """Whether a pronoun hangs on the word, as in *dá-me* and *dir-te-ei*, but not *pé-no-chão*."""
    _, *rest = word.split("-")
    if rest and re.fullmatch("ei|ás|á|emos|eis|ão|ias?|íamos|iam", rest[-1]):
        rest.pop()
    return bool(rest) and CLITICS.issuperset(rest)


def classify(tokens: list[Token], weights: Weights) -> list[str]:
    classes: list[str] = []
    for token in tokens:
        classes.append(token.settled or best_class(list(features(tokens, classes)), weights))
    return classes


def best_class(active: list[str], weights: Weights) -> str:
    rows = [weights[feature] for feature in active if feature in weights]
    totals = list(map(sum, zip(*rows, strict=True)))
    return CLASSES[totals.index(max(totals))] if totals else CLASSES[0]


def features(tokens: list[Token], classes: list[str]) -> Iterator[str]:
    """The evidence on the first word that has no class yet."""
    index = len(classes)
    word, capital, _ = tokens[index]
    before2, before, after, after2 = (
        tokens[at].word if 0 <= at < len(tokens) else "#"
        for at in (index - 2, index - 1, index + 1, index + 2)
    )
    class2, class1 = ["#", "#", *classes[-2:]][-2:]
    left = before if class1 == "other" else class1
    right = after if after == "#" or is_grammar_word(after) else "?" + guesses(after)
    guess = guesses(word)
    singular = word.removesuffix("s")
    stem = singular.rstrip("ao")
    yield "bias"
    yield f"word {word}"
    yield f"stem {stem}"
    yield f"start {word[:5]}"
    for length in range(1, 6):
        if len(singular) > length:
            yield f"end {singular[-length:]}"
    yield f"last {word[-2:]}"
    yield f"capital {capital}"
    yield f"hyphen {'-' in word}"
    yield f"accent {any(letter in 'áéíóúâêô' for letter in singular[:-2])} {singular[-1:]}"
    yield f"guess {guess}"
    yield f"alone {len(tokens) == 1} {guess}"
    yield from (f"may {letter}" for letter in guess)
    yield f"guess-class {guess} {class1}"
    yield f"guess-right {guess} {right if right.startswith('?') else 'o'}"
    if _BEFORE_VERBS.fullmatch(before):
        yield "verb-slot"
        yield f"verb-slot {'v' in guess}"
    yield f"class {class1}"
    yield f"classes {class2} {class1}"
    yield f"class-end {class1} {singular[-2:]}"
    yield f"before {before}"
    yield f"left-end {left} {word[-1:]}"
    yield f"before2 {before2 if class2 == 'other' else class2} {class1}"
    yield f"right {right}"
    yield f"after-end {after.removesuffix('s')[-3:]}"
    yield f"after2 {after2 if is_grammar_word(after2) else '?'}"
    yield f"agrees {class1} {before.endswith('s')} {word.endswith('s')}"
