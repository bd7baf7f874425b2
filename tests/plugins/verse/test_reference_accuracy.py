import runpy
from importlib.resources import files
from pathlib import Path
from statistics import mean
from types import SimpleNamespace

import pytest

from regimento.plugins.verse import _training

BENCHMARK = Path(__file__).parents[3] / "benchmarks" / "verse_accuracy.py"


@pytest.fixture(scope="module")
def measure():
    return SimpleNamespace(**runpy.run_path(str(BENCHMARK)))


def test_true_lines_scan_and_longer_counts_mostly_do_not(measure, reference_data):
    outcomes = measure.metre(measure.read(reference_data / "verse" / "verses.tsv"))
    assert mean(outcomes["possible"]) >= 0.98
    assert mean(outcomes["natural"]) >= 0.92
    assert mean(outcomes["possible at one more"]) <= 0.25
    assert mean(outcomes["possible at two more"]) <= 0.03


def test_rhyme_finds_the_pairs_that_poets_meant(measure, reference_data):
    outcomes = measure.rhyme(measure.read(reference_data / "verse" / "verses.tsv"))
    assert mean(outcomes["rhymes found"]) >= 0.985
    assert mean(outcomes["other pairs accepted"]) <= 0.005


def test_word_classes_on_text_never_trained_on(measure, reference_data):
    rows = measure.read(reference_data / "verse" / "word_classes.tsv")
    assert mean(measure.classes(rows)) >= 0.95


def test_the_shipped_model_is_what_the_training_table_gives(reference_data):
    sentences = _training.read_sentences(reference_data / "verse" / "word_classes_train.tsv")
    shipped = files("regimento.plugins.verse").joinpath("word_classes.json").read_text("utf-8")
    assert _training.model_text(_training.train(sentences)).splitlines() == shipped.splitlines()
