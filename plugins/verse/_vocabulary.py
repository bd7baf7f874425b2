"""The functions that any rule text may call.

They reach the implementation through the package, so declaring them loads none of it.
"""

from typing import TYPE_CHECKING

from regimento.plugin import Choices, Function, Validator
from regimento.plugin.text import N_

if TYPE_CHECKING:
    from regimento.plugins.verse._scansion import Scansion


# Most rules that are checked against these words never run them, so the scanner loads late.
def _scan(line: str) -> "Scansion":
    from regimento.plugins.verse._scansion import scan

    return scan(line)


def _rhymes(one: str, other: str) -> bool:
    from regimento.plugins.verse._rhyme import rhymes

    return rhymes(one, other)


def _word_class(word: str) -> str:
    from regimento.plugins.verse._classes import word_classes

    return word_classes([word])[0]


_STEPS = 2000


def _last_word(line: str) -> str:
    from regimento.plugins.verse._words import spoken_words

    return "".join(spoken_words(line)[-1:])


def validator() -> Validator:
    return Validator(
        "verse",
        N_("Metre, rhyme and word classes for Portuguese verse."),
        (
            Function(
                "syllables(line: text): whole number",
                lambda line: _scan(line).natural,
                N_("The likeliest number of poetic syllables, counted up to the last stress."),
                pt="sílabas",
                steps=_STEPS,
            ),
            Function(
                "scans_as(line: text, syllables: number): yes/no",
                lambda line, count: count in _scan(line).possible,
                N_("Whether a good reader would accept the line in that many syllables."),
                pt="cabe_em",
                steps=_STEPS,
            ),
            Function(
                "strained_as(line: text, syllables: number): yes/no",
                lambda line, count: count in _scan(line).strained,
                N_("Whether the line has that many syllables only when it is forced."),
                pt="forçado_em",
                steps=_STEPS,
            ),
            Function(
                "fewest_syllables(line: text): whole number",
                lambda line: min(_scan(line).possible),
                N_("The lowest count that a good reader would accept."),
                pt="mínimo_de_sílabas",
                steps=_STEPS,
            ),
            Function(
                "most_syllables(line: text): whole number",
                lambda line: max(_scan(line).possible),
                N_("The highest count that a good reader would accept."),
                pt="máximo_de_sílabas",
                steps=_STEPS,
            ),
            Function(
                "scansion(line: text, syllables: number): text",
                lambda line, count: str(_scan(line).nearest(count)),
                N_("The split nearest to that many syllables, with stresses in capitals."),
                pt="escansão",
                steps=_STEPS,
            ),
            Function(
                "rhymes(a: text, b: text): yes/no",
                _rhymes,
                N_("Whether two words or lines sound alike from the last stressed vowel on."),
                pt="rima",
                steps=_STEPS,
            ),
            Function(
                "last_word(line: text): text",
                _last_word,
                N_("The word that ends a line, in lower case and without punctuation."),
                pt="última_palavra",
                steps=_STEPS,
            ),
            Choices(
                "part_of_speech",
                N_("The class of a word."),
                {"noun": "substantivo", "adjective": "adjetivo", "verb": "verbo", "other": "outra"},
                pt="classe_gramatical",
            ),
            Function(
                "word_class(word: text): one of noun|adjective|verb|other",
                _word_class,
                N_("The likeliest class of a word that stands alone."),
                pt="classe_da_palavra",
                steps=_STEPS,
            ),
        ),
    )
