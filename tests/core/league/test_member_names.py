import pytest
from hypothesis import given
from hypothesis import strategies as st

from regimento.core.league.names import BadName, Names, clean_name, name_key


@pytest.mark.parametrize(
    "spelling",
    ["CÉLIA D'ÁVILA", " célia  d'ávila ", "Ce\u0301lia\u00a0D’Ávila", "\u200eＣélia D'Ávila\u200b"],
)
def test_one_person_however_written(spelling):
    names = Names(["Célia D'Ávila", spelling])
    assert list(names) == [names.resolve(spelling)] == ["Célia D'Ávila"]
    assert names.near(spelling) == []


@pytest.mark.parametrize("text", ["", " \u200b", "\u200d", "A\x1b[2J", "A\nB", "\ud800", "a" * 81])
def test_impossible_names_are_refused_in_printable_words(text):
    with pytest.raises(BadName) as caught:
        clean_name(text)
    assert str(caught.value).isprintable()


@given(st.text(max_size=8))
def test_cleaning_is_stable_and_keeps_the_key(text):
    try:
        name = clean_name(text)
    except BadName:
        return
    assert clean_name(name) == name
    assert name_key(name) == name_key(text)


@pytest.mark.parametrize(
    ("new", "near"),
    [
        ("Celia", ["Célia"]),
        ("Burno", ["Bruno"]),
        ("Anna", ["Ana"]),
        ("Ze", ["Zé"]),
        ("Botafogo RJ", ["Botafogo-RJ"]),
        ("Man Untied", ["Man United"]),
        ("Bia", []),
        ("Man City", []),
        ("Team 2", []),
        ("Rui B", []),
    ],
)
def test_near_misses(new, near):
    known = ["Célia", "Bruno", "Ana", "Zé", "Botafogo-RJ", "Man United", "Team 1", "Rui A"]
    assert Names(known).near(new) == near


def test_aliases_follow_renames_and_merges():
    names = Names(["Ana", "Beatriz", "Anna"])
    names.alias("Bia", "beatriz")
    names.alias("Aninha", "Anna")
    names.rename("Bia", "Beatriz Lima")
    names.merge("Anna", "Ana")
    names.rename("Ana", "ANA")
    assert list(names) == ["ANA", "Beatriz Lima"]
    assert {names.resolve(name) for name in ("Aninha", "Anna", "ana")} == {"ANA"}
    assert {names.resolve(name) for name in ("bia", "Beatriz")} == {"Beatriz Lima"}
    assert names.near("Aninah") == ["ANA"]


@pytest.mark.parametrize(
    ("change", "one", "other", "cause"),
    [
        ("alias", "bia", "Ana", "already someone else"),
        ("rename", "Ana", "Bia", "already someone else"),
        ("rename", "Ana", " ", "cannot be empty"),
        ("merge", "ANA", "Ana", "already the same person"),
        ("merge", "Anna", "Bia", 'did you mean "Ana"'),
    ],
)
def test_impossible_changes_change_nothing(change, one, other, cause):
    names = Names(["Ana", "Bia"])
    with pytest.raises(BadName, match=cause):
        getattr(names, change)(one, other)
    assert list(names) == ["Ana", "Bia"]
