import pytest

from regimento.plugins.verse import regimento_validator

LINE = "O poeta guarda a noite!"


@pytest.mark.parametrize(
    ("name", "arguments", "answer"),
    [
        ("syllables", [LINE], 7),
        ("scans_as", [LINE, 6], True),
        ("scans_as", [LINE, 8], False),
        ("strained_as", [LINE, 8], True),
        ("strained_as", [LINE, 7], False),
        ("fewest_syllables", [LINE], 6),
        ("most_syllables", [LINE], 7),
        ("most_syllables", [""], 0),
        ("scansion", [LINE, 6], "o / POE / ta / GUAR / da‿a / NOI (te)"),
        ("rhymes", [LINE, "açoite"], True),
        ("last_word", [LINE], "noite"),
        ("last_word", ["?"], ""),
        ("word_class", ["cantava"], "verb"),
    ],
)
def test_each_declared_function_answers(name, arguments, answer):
    (function,) = (word for word in regimento_validator().vocabulary if word.name == name)
    assert function.call(*arguments) == answer
