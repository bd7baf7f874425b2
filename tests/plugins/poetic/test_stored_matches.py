"""A match file opens with its own deal and scores, whatever becomes of the verse plugin.

`samples/version-1.match` is never made again. If a change to scansion or rhyme fails it, that
change would alter the results in people's files too.
"""

from pathlib import Path

import pytest
from reader import set_language

import regimento
from regimento.plugins import verse

from .tables import FOUR, document, start

SAMPLE = Path(__file__).parent / "samples" / "version-1.match"
WORKS = [
    ("a.txt", "# Rio; e mar\nA lua branca dorme, d'água"),
    ("b.txt", "# RIO E MAR!\nO mar canta e vai-se"),
    ("=c.txt", "Um sol"),
    (" .txt", "Uma noite fria"),
]


def retrain(monkeypatch):
    monkeypatch.setattr(verse, "word_classes", lambda words: ["verb"] * len(words))


@pytest.mark.parametrize("inputs", [None, {"work": WORKS}])
def test_a_new_classifier_changes_no_saved_deal(inputs, tmp_path, monkeypatch):
    match = start("poetic/quick", FOUR[:2], inputs=inputs)
    match.play(match.legal_moves()[0])
    match.save(tmp_path / "m.match")
    retrain(monkeypatch)
    assert start("poetic/quick", FOUR[:2], inputs={"work": WORKS}).view()["hands"]["Ana"]["verb"]
    opened = regimento.Match.load(tmp_path / "m.match")
    assert opened.view() == match.view()
    assert document(opened, "collection") == document(match, "collection")


def test_the_file_is_the_same_in_any_language(tmp_path):
    match = start(inputs={"work": WORKS})
    match.save(tmp_path / "en.match")
    set_language("pt")
    try:
        regimento.Match.load(tmp_path / "en.match").save(tmp_path / "pt.match")
    finally:
        set_language("en")
    assert (tmp_path / "pt.match").read_bytes() == (tmp_path / "en.match").read_bytes()


def test_the_stored_sample_keeps_its_bonuses_and_its_result(monkeypatch):
    retrain(monkeypatch)
    match = regimento.Match.load(SAMPLE)
    in_metre, in_rhyme = ([a["move"] for a in match.awards if a["article"] == n] for n in "78")
    assert in_metre == list(range(1, 21))
    assert in_rhyme == [4, *range(6, 14), 17]
    assert match.scores == {"Ana": 117, "Bia": 114, "Caio": 117, "Duda": 114}
    assert match.winners == ["Ana", "Caio"]


def test_weak_endings_signatures_and_old_syllables_score_as_they_did(tmp_path):
    """The sample's rules allow a work with no words, so it holds its works uncut."""
    match = regimento.Match.load(SAMPLE.with_name("language-2.match"))
    for _saved_again in range(2):
        assert [(a["move"], a["article"]) for a in match.awards if a["article"] != "6"] == [
            (1, "7"), (2, "7"), (2, "8"), (3, "7"), (3, "8"), (4, "7"), (5, "7")
        ]  # fmt: skip
        assert "sousa" in document(match, "collection")
        match.save(tmp_path / "again.match")
        match = regimento.Match.load(tmp_path / "again.match")
