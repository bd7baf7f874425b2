"""The functions that any rule text may call.

Each imports the implementation when it is called, so declaring them loads none of it.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from regimento.plugin import Choices, Function, Validator
from regimento.plugin.text import N_

if TYPE_CHECKING:
    from regimento.plugins.verse._scansion import Scansion

_STEPS = 2000
_LAST_TO_HEAR_AS_WRITTEN = 2


def _heard(signature: str, call: Callable[..., object], help: str, pt: str) -> Function:
    """A function of how a line sounds. Stored texts go on hearing it as they did."""
    formerly = (_LAST_TO_HEAR_AS_WRITTEN, partial(call, as_written=True))
    return Function(signature, call, help, pt=pt, steps=_STEPS, formerly=formerly)


def _scan(line: str, as_written: bool = False) -> "Scansion":
    from regimento.plugins.verse._scansion import scan

    return scan(line, as_written=as_written)


def _rhymes(a: str, b: str, as_written: bool = False) -> bool:
    from regimento.plugins.verse._rhyme import rhymes

    return rhymes(a, b, as_written=as_written)


def _ends_weakly(line: str) -> bool:
    from regimento.plugins.verse._syllables import ends_weakly

    return ends_weakly(line)


def _word_class(word: str) -> str:
    from regimento.plugins.verse._classes import word_classes

    return word_classes([word])[0]


def _last_word(line: str, as_written: bool = False) -> str:
    from regimento.plugins.verse._notes import without_marks
    from regimento.plugins.verse._words import spoken_words

    return "".join(spoken_words(line if as_written else without_marks(line))[-1:])


def validator() -> Validator:
    return Validator(
        "verse",
        N_("Metre, rhyme and word classes for Portuguese verse."),
        (
            _heard(
                "syllables(line: text): whole number",
                lambda line, **how: _scan(line, **how).natural,
                N_("The likeliest number of poetic syllables, counted up to the last stress."),
                pt="sílabas",
            ),
            _heard(
                "scans_as(line: text, syllables: number): yes/no",
                lambda line, count, **how: count in _scan(line, **how).possible,
                N_("Whether a good reader would accept the line in that many syllables."),
                pt="cabe_em",
            ),
            _heard(
                "strained_as(line: text, syllables: number): yes/no",
                lambda line, count, **how: count in _scan(line, **how).strained,
                N_("Whether the line has that many syllables only when it is forced."),
                pt="forçado_em",
            ),
            _heard(
                "fewest_syllables(line: text): whole number",
                lambda line, **how: min(_scan(line, **how).possible),
                N_("The lowest count that a good reader would accept."),
                pt="mínimo_de_sílabas",
            ),
            _heard(
                "most_syllables(line: text): whole number",
                lambda line, **how: max(_scan(line, **how).possible),
                N_("The highest count that a good reader would accept."),
                pt="máximo_de_sílabas",
            ),
            _heard(
                "scansion(line: text, syllables: number): text",
                lambda line, count, **how: str(_scan(line, **how).nearest(count)),
                N_("The split nearest to that many syllables, with stresses in capitals."),
                pt="escansão",
            ),
            _heard(
                "rhymes(a: text, b: text): yes/no",
                _rhymes,
                N_("Whether two words or lines sound alike from the last stressed vowel on."),
                pt="rima",
            ),
            _heard(
                "last_word(line: text): text",
                _last_word,
                N_("The word that ends a line, in lower case and without punctuation."),
                pt="última_palavra",
            ),
            Function(
                "ends_weakly(line: text): yes/no",
                _ends_weakly,
                N_("Whether a line ends on a word with no stress, such as que, de, e or as."),
                pt="termina_em_átona",
                steps=_STEPS,
                since=2,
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
