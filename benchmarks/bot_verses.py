"""Measures the verses that bots write in Dominó Poético: `python benchmarks/bot_verses.py`.

The judge shares nothing with the bots' grammar. It learns, from poets whose words are not dealt and
from the news treebank, which kinds of word follow which, and the gender of nouns. The poets' own
lines are judged too, to show what a good figure is. The grammar was developed on the shipped poems
and on Camões, so the works here come from the other poets.
"""

import csv
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import regimento
from regimento.plugins.verse import word_classes

Line = list[str]
Works = list[tuple[str, str]]

ARTICLES = {
    "ms": "o um do no ao pelo num este esse aquele meu teu seu",
    "fs": "a uma da na à pela numa esta essa aquela minha tua sua",
    "mp": "os uns dos aos pelos estes esses aqueles meus teus seus",
    "fp": "as umas das nas às pelas estas essas aquelas minhas tuas suas",
}
FEATURES = {word: features for features, words in ARTICLES.items() for word in words.split()}


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def words(text: str) -> Line:
    return re.findall(r"\w+(?:['-]\w+)*", text.lower())


class Judge:
    def __init__(self, corpus: list[Line], dealt: list[Line]) -> None:
        seen: dict[str, Counter[str]] = {}
        for line in corpus + dealt:
            for word, name in zip(line, word_classes(line), strict=True):
                seen.setdefault(word, Counter())[name] += 1
        self.classes = {word: counts.most_common(1)[0][0] for word, counts in seen.items()}
        self.triples = Counter(triple for line in corpus for triple in self.triples_of(line))
        self.genders = {
            noun: FEATURES[word][0]
            for line in corpus
            for word, noun in pairwise(line)
            if word in FEATURES and word != "a"
        }

    def triples_of(self, line: Line) -> Iterable[tuple[str, ...]]:
        kinds = ["^", *(self.kind(word) for word in line), "$"]
        return zip(kinds, kinds[1:], kinds[2:], strict=False)

    def kind(self, word: str) -> str:
        if word in FEATURES:
            return "contraction" if re.match("[dnpà]|ao", word) else "determiner"
        return word if self.classes[word] == "other" else self.classes[word]

    def agreements(self, line: Line) -> Iterable[bool]:
        """Of an article with its noun, and of a noun with an adjective in -o or -a after it."""
        for one, other in pairwise(line):
            if one in FEATURES and self.classes[other] == "noun" and other in self.genders:
                yield FEATURES[one] == self.genders[other] + ("p" if other[-1] == "s" else "s")
            ending = re.search("([oa])(s?)$", other)
            is_pair = (self.classes[one], self.classes[other]) == ("noun", "adjective")
            if is_pair and ending and one in self.genders:
                gender = "m" if ending[1] == "o" else "f"
                yield gender == self.genders[one] and bool(ending[2]) == (one[-1] == "s")

    def report(self, title: str, lines: list[Line]) -> None:
        print(title)
        for name, outcomes in {
            "end on a function word": [self.classes[line[-1]] == "other" for line in lines],
            "triples of kinds attested": [
                triple in self.triples for line in lines for triple in self.triples_of(line)
            ],
            "pairs that agree": [each for line in lines for each in self.agreements(line)],
        }.items():
            print(f"  {name:28}{sum(outcomes) / len(outcomes):7.1%} of {len(outcomes)}")


def works_of(lines: list[Line], size: int) -> Works:
    works, rest = [], iter(lines)
    for number in range(4):
        work: list[Line] = []
        while sum(map(len, work)) < size - 12:
            work.append(next(rest))
        works.append((f"{number}.txt", "\n".join(map(" ".join, work))))
    return works


def play(works: Works, seed: int, bot: str = "greedy") -> list[Line]:
    rules = regimento.load("poetic/quick")
    match = regimento.Match(rules, ["Ana", "Bia", "Caio", "Duda"], seed, inputs={"work": works})
    while not match.over:
        match.play(match.suggest(bot))
    return [words(line) for line in match.view()["verses"]]


def main() -> None:
    reference = os.environ.get("REGIMENTO_REFERENCE_DATA")
    if not reference:
        sys.exit("Set REGIMENTO_REFERENCE_DATA to the folder that holds verse/.")
    rows = read(Path(reference) / "verse" / "verses.tsv")
    camoes = [words(row["text"]) for row in rows if row["work"].startswith("camoes")]
    others = [words(row["text"]) for row in rows if not row["work"].startswith("camoes")]
    news: dict[str, Line] = {}
    for row in read(Path(reference) / "verse" / "word_classes_train.tsv"):
        news.setdefault(row["sentence"], []).append(row["word"].lower())
    judge = Judge(camoes + list(news.values()), others)
    judge.report("the poets' own lines", others)
    for bot, seeds in (("greedy", range(8)), ("search", range(2))):
        started = time.process_time()
        poems = [play(works_of(others[seed * 190 :], 200), seed, bot) for seed in seeds]
        seconds = (time.process_time() - started) / len(poems)
        lines = [line for poem in poems for line in poem]
        judge.report(f"{bot}, four works of 200 words: {seconds:.1f} s a game", lines)
        print(*(f"    {' '.join(line)}" for line in poems[0][:8]), sep="\n")
    started = time.process_time()
    lines = play(works_of(others, 2000), 0)
    judge.report(f"greedy, four of 2,000 words: {time.process_time() - started:.1f} s", lines)


if __name__ == "__main__":
    main()
