import pytest

from regimento.plugins.verse import word_classes

SHORT = {"n": "noun", "a": "adjective", "v": "verb", "o": "other"}


@pytest.mark.parametrize(
    ("sentence", "classes"),
    [
        ("A lua branca ilumina o quintal", "onavon"),
        ("A LUA BRANCA ILUMINA O QUINTAL", "onavon"),
        ("Eu canto devagar", "ovo"),
        ("O canto da cigarra acabou", "ononv"),
        ("Tu sonhavas com jangadas luminosas", "ovona"),
        ("Dá-me um copo d’água, dir-te-ei tudo!", "vonnvo"),
        ("triste", "a"),
        ("luz", "n"),
        ("12 🌙 ...", "ooo"),
        ("", ""),
    ],
)
def test_words_are_classed_in_their_sentence(sentence, classes):
    assert word_classes(sentence.split()) == [SHORT[letter] for letter in classes]


def test_one_text_is_not_taken_for_a_list_of_letters():
    with pytest.raises(TypeError, match="list of words"):
        word_classes("a lua")
