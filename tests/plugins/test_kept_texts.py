"""What a board tells the table reads the same, whatever the language in which it was played."""

import pytest

import regimento
from regimento import reading_in
from regimento.core.match.bots import choosers_for
from regimento.core.registry import find_bot


def played(rules, language):
    with reading_in(language):
        match = regimento.Match(rules, ["Ana", "Bia", "Caio"], seed=3)
        choosers = choosers_for(match.table, [find_bot("greedy", rules.game.name)] * 3, 3)
        while not match.over:
            match.play(choosers[match.table.to_move]())
    return match


def told(match, language):
    with reading_in(language):
        notes = [*match.opening_notes, *(note for move in match.history for note in move.notes)]
        return notes, match.view()


@pytest.mark.parametrize(
    ("name", "phrase"), [("war/classic", "mostra o objetivo"), ("dominoes/gatono", "pontas")]
)
def test_notes_are_worded_for_whoever_reads_them(name, phrase):
    rules = regimento.load(name)
    english, portuguese = played(rules, "en"), played(rules, "pt")
    for language in ("en", "pt"):
        assert told(english, language) == told(portuguese, language)
    notes, _view = told(english, "pt")
    assert phrase in " ".join(notes)
    assert not [note for note in notes if {"and", "hold", "destroy"} & set(note.split())]
