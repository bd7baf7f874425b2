"""What a reader may do wherever two vowels meet, and how much each choice strains the ear.

Costs are on one scale: 0 is what anybody would do, up to `ACCEPTED` in all is what a good reader
takes in their stride, and up to `STRAINED` can be forced. They depend on kinds of sound, never on
the metre that the poet hopes for.
"""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from regimento.plugin.text import N_, _
from regimento.plugins.verse._syllables import WordSyllable

ACCEPTED = 10
STRAINED = 24
NEVER = 1000
LONGEST_CHAIN = 6


class Licence(Enum):
    """A way in which a reading departs from the syllables of the dictionary."""

    SYNALEPHA = N_("synalepha (vowels of neighbouring words make one syllable)")
    HIATUS = N_("hiatus (vowels of neighbouring words stay apart)")
    SYNAERESIS = N_("synaeresis (two vowels of a word make one syllable)")
    DIAERESIS = N_("diaeresis (a diphthong makes two syllables)")
    ECTHLIPSIS = N_("ecthlipsis (a nasal ending merges with the next vowel)")
    SYNCOPE = N_("syncope (a weak vowel inside a word is dropped)")
    EPENTHESIS = N_("epenthesis (a vowel is heard between two consonants)")

    @property
    def description(self) -> str:
        return _(self.value)


class Choice(NamedTuple):
    cost: int
    licence: Licence | None = None


class Meeting(NamedTuple):
    """The two ways of passing from one syllable to the next."""

    together: Choice
    apart: Choice


NO_MEETING = Meeting(Choice(NEVER), Choice(0))


_SIBILANTS = ("c", "s", "g", "ch", "x", "z")
_ARTICLE = re.compile(r"[ao]s?|um|uns|umas?")
_MUTE_CODA = re.compile(r"b[^lrb]|d[^rd]|g[mn]|p[nst]|t[mn]|c[nt]|ft")

# For each length, the sets of inner stresses that tradition knows. Short lines are free.
_CADENCES = {
    8: ({4}, {2, 5}, {3, 5}),
    9: ({3, 6}, {4}),
    10: ({6}, {4, 8}, {4, 7}),
    11: ({5},),
    12: ({6}, {4, 8}),
}
BEATS = frozenset(beat for options in _CADENCES.values() for beats in options for beat in beats)

Syllables = tuple[WordSyllable, ...]


@lru_cache(maxsize=16384)
def inside_word(word: Syllables) -> tuple[tuple[WordSyllable, Meeting], ...]:
    """The smallest pieces of a word, each with how it meets the one before."""
    pieces: list[tuple[WordSyllable, Meeting]] = []
    for index in range(len(word)):
        meeting = _meeting_inside(word, index) if index else NO_MEETING
        pieces.extend(_divided(word, index, meeting))
    return tuple(pieces)


def _divided(
    word: Syllables, index: int, meeting: Meeting
) -> Iterator[tuple[WordSyllable, Meeting]]:
    """A syllable, in two pieces if a licence could make two of it."""
    syllable, later = word[index], word[index + 1 :]
    cut, second = syllable.vowel_at + 1, None
    before_stress = any(other.stressed for other in later)
    if syllable.glide and before_stress and later[0].onset and not syllable.nasal:
        second = Choice(14, Licence.DIAERESIS)  # sa-u-da-de
    elif later and len(syllable.coda) == 1 and _MUTE_CODA.match(syllable.coda + later[0].onset):
        cut, second = len(syllable.text) - 1, Choice(12, Licence.EPENTHESIS)  # ri-t(i)-mo
    if second is None:
        yield syllable, meeting
        return
    yield syllable._replace(text=syllable.text[:cut], glide=False, coda=""), meeting
    rest = syllable._replace(text=syllable.text[cut:], onset="", vowel="i", stressed=False)
    yield rest, Meeting(Choice(0), second)


def _meeting_inside(word: Syllables, index: int) -> Meeting:
    left, right = word[index - 1], word[index]
    if left.coda or left.glide:
        return NO_MEETING
    if right.onset:
        drops = left.vowel in "eo" and not left.stressed and right.onset == "r"
        if drops and left.onset[-1:] in tuple("bcdfptv"):  # es-p'ran-ça, c'ro-a
            return Meeting(Choice(13, Licence.SYNCOPE), Choice(0))
        return NO_MEETING
    if any(syllable.stressed for syllable in word[: index - 1]):
        # gló-ria, tê-nue: speech has a diphthong here, so opening it is the licence.
        return Meeting(Choice(0), Choice(12, Licence.DIAERESIS))
    if left.stressed:  # di-a; a possessive leans on its noun, and closes more easily
        together, apart = (5 if left.text in ("su", "tu") else 9), 0
    elif not right.stressed:  # pie-da-de
        together, apart = 0, 5
    elif left.vowel == "a":  # sa-ú-de, a-in-da
        together, apart = (4 if right.nasal else 8), 0
    elif left.vowel == "i" and left.onset in _SIBILANTS and index > 1:  # pa-ciên-cia, re-gião
        together, apart = 0, 3
    else:  # po-e-ta, su-a-ve, di-an-te
        together, apart = 3, 0
    return Meeting(Choice(together, Licence.SYNAERESIS), Choice(apart))


def between_words(before: Syllables, after: Syllables) -> Meeting:
    """How the last syllable of one word meets the first of the next."""
    left, right = before[-1], after[0]
    if right.onset or left.coda not in ("", "m"):
        return NO_MEETING
    if left.nasal:
        if left.text != "com":  # bor-dam‿o céu
            together, apart = (20 if left.stressed or right.stressed else 10), 0
        elif _ARTICLE.fullmatch("".join(syllable.text for syllable in after)):
            together, apart = 0, 2
        else:
            together, apart = 6, 0
        return Meeting(Choice(together, Licence.ECTHLIPSIS), Choice(apart))
    if left.glide:  # The glide already parts the two vowels, like a consonant.
        together, apart = (20 if right.stressed else 10 if left.stressed else 4), 0
    elif left.stressed and right.stressed:
        together, apart = 9, 0
    elif left.stressed:  # The verb é is said more lightly than any other stress.
        together, apart = 0, (6 if left.text == "é" else 1)
    elif right.stressed:  # A word that is one vowel would vanish if it merged: o / ar.
        together, apart = 0, (8 if len(before) == 1 and not left.onset else 10)
    else:
        together, apart = 0, 14
    return Meeting(Choice(together, Licence.SYNALEPHA), Choice(apart, Licence.HIATUS))


def chain_cost(sounds: list[WordSyllable]) -> int:
    """What it costs to swallow a whole word between two other vowels: gra-ça‿e‿a-mor."""
    return 4 * sum(sound.text in ("a", "e", "o", "à") for sound in sounds[1:-1])


def cadence_cost(count: int, beats: tuple[int, ...]) -> int:
    """What it costs to miss the inner stresses that a line of this length is expected to have.

    It only chooses among readings, and never makes a count possible or impossible.
    """
    cadences = _CADENCES.get(count)
    if cadences is None or any(cadence.issubset(beats) for cadence in cadences):
        return 0
    return 6
