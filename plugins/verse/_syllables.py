"""The syllables and the stress of one word, from its spelling.

Portuguese spelling marks every stress that its rules would not predict, so no dictionary is
needed. The split is the grammarian's, with every hiatus open (*gló-ri-a*, *po-e-ta*); what a
reader runs together is decided later, along the line.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from regimento.plugin.text import unaccented
from regimento.plugins.verse._notes import without_marks
from regimento.plugins.verse._words import VOWELS, spoken_words

_STRESS_MARKS = "áéíóúâêîôû"
_TILDES = "ãẽĩõũ"

_PRONOUNS = """me te se lhe lhes nos vos o a os as lo la los las no na nas mo ma mos mas to ta tos
    tas lho lha lhos lhas"""
_LINKS = """de do da dos das em e que por com sem sob ao aos à às á um uns num nuns dum duns ou
    nem co cos coa coas pra pro pras pros porque"""
CLITICS = frozenset(_PRONOUNS.split())
_WEAK = CLITICS | frozenset(_LINKS.split())
# These have a stress of their own when spelt out, but lean on the next word all the same.
_LEANING = frozenset(
    ["para", "pelo", "pela", "pelos", "pelas", "uma", "umas", "numa", "numas", "duma", "dumas"]
)

_V = f"[{VOWELS}]"
_C = f"[^{VOWELS}]"
# An i or u that would close a diphthong stands apart, with no accent to say so, in ra-i-nha,
# a-in-da, ju-iz, ru-im and ca-iu.
_STANDS_APART = rf"(?:nh|[lmnrz]$|[mn](?![mn]){_C}|r(?!r){_C}|l(?![lh]){_C}|u$)"
_NUCLEUS = re.compile(
    rf"""
    (?: [qg][uü] | ^y ) (?={_V})                     # consonants, in spite of their letters
    | (?: [ou]'(?=h?{_V}) h? | ^co(?=as?$) )?       # the glide of su'alma, co'a and coa
      (?P<nucleus>
          ã[eio] | õe
        | (?: a[eo] | [éê]o | óe ) (?=s?$)          # ao, and the old pae, céo, heróe
        | [aeouáéóúâêôà][iy] (?!{_STANDS_APART})
        | [aeoáéóâêà]u (?!{_STANDS_APART})
        | iu $
        | {_V}
      )
    """,
    re.VERBOSE,
)
_ONSET = re.compile(r"(?:[bcfgkptv]h?'?[lr]|d'?r|[clnprst]h|[qg][uü]|[^'])'?h?$")
_STRESSED_BEFORE_LAST = re.compile(r"(?:[aeo]s?|[ae]m|ens)$")
# Until 1971 a derived word could keep the accent of its root: sómente, cafézinho.
_STRESSED_SUFFIX = re.compile(r"..(?:mente|zinh[ao]s?)$")
# Old books and hurried typists leave accents out. These endings and words need none.
_STRESSED_THIRD_FROM_LAST = re.compile(r"(?:issim[ao]s?|[ai]ssemos|avamos)$")
_STRESSED_LAST = re.compile(r"voces?|(?:tamb|algu|ningu|por|al)em|apos|atras|atraves")


class WordSyllable(NamedTuple):
    text: str
    onset: str
    vowel: str
    """The plain letter of the main vowel."""
    glide: bool
    """Whether the vowel ends in a glide, as in *pai* and *mão*."""
    coda: str
    nasal: bool
    stressed: bool
    vowel_at: int
    """Where the main vowel stands in `text`."""


def _is_weak(word: str) -> bool:
    """Whether this is one of the short words that lean on a neighbour, with no stress."""
    return word.replace("'", "") in _WEAK


@lru_cache(maxsize=1024)
def ends_weakly(line: str) -> bool:
    """Whether the last word is an unstressed article, preposition, conjunction or pronoun."""
    words = spoken_words(without_marks(line))
    return bool(words) and (_is_weak(words[-1]) or words[-1] in _LEANING)


@lru_cache(maxsize=16384)
def parts_of(word: str) -> tuple[tuple[WordSyllable, ...], ...]:
    """The syllables of each part of a hyphenated word. A plain word has one part."""
    return tuple(_split(part) for part in word.split("-"))


def with_final_stress(word: str) -> tuple[tuple[WordSyllable, ...], ...]:
    """The parts of a word that ends a line, where even a weak word takes a stress."""
    parts = parts_of(word)
    if any(syllable.stressed for part in parts for syllable in part):
        return parts
    *rest, last = parts[0]
    return ((*rest, last._replace(stressed=True)), *parts[1:])


def _split(word: str) -> tuple[WordSyllable, ...]:
    nuclei = [found for found in _NUCLEUS.finditer(word) if found["nucleus"]]
    starts = [0]
    for before, after in pairwise(nuclei):
        onset = _ONSET.search(word, before.end(), after.start())
        starts.append(onset.start() if onset else after.start())
    stress = None if _is_weak(word) else _stress(word, [found["nucleus"] for found in nuclei])
    syllables = []
    for index, (found, start, end) in enumerate(
        zip(nuclei, starts, [*starts[1:], len(word)], strict=True)
    ):
        nucleus, coda = found["nucleus"], word[found.end() : end].replace("'", "")
        syllables.append(
            WordSyllable(
                text=word[start:end].replace("gù", "gu"),
                onset=word[start : found.start()].removeprefix("h"),
                vowel=unaccented(nucleus[0]).replace("y", "i"),
                glide=len(nucleus) > 1,
                coda="" if coda == "h" else coda,
                nasal=nucleus[0] in _TILDES or coda[:1] in ("m", "n"),
                stressed=index == stress,
                vowel_at=found.start("nucleus") - start,
            )
        )
    return tuple(syllables)


def _stress(word: str, nuclei: list[str]) -> int:
    last = len(nuclei) - 1
    if last == 0:
        return 0
    if _STRESSED_SUFFIX.search(word):
        return last - 1
    for index in range(last, -1, -1):
        if nuclei[index][0] in _STRESS_MARKS:
            return index
    if len(nuclei[last]) > 1 or nuclei[last] in _TILDES + "àèìòù" or _STRESSED_LAST.fullmatch(word):
        return last
    if last >= 2 and _STRESSED_THIRD_FROM_LAST.search(word):
        return last - 2
    return last - 1 if _STRESSED_BEFORE_LAST.search(word) else last
