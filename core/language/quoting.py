"""Rule text quoted to a reader of Portuguese, in the spellings that they could have written.

Each keyword and name is swapped for its Portuguese spelling, and the layout is kept. This is only
for showing: the rules that run are always those of the file.
"""

import re
from bisect import bisect_left
from functools import lru_cache, partial

from regimento.core.language.builtins import BUILTINS
from regimento.core.language.program import Program
from regimento.core.language.sentences import VALUE
from regimento.core.language.types import BASIC_TYPES
from regimento.grammar import tree
from regimento.grammar.files import parse
from regimento.grammar.keywords import KEYWORDS, spellings
from regimento.grammar.syntax import Place, Source, Token
from regimento.support.i18n import language
from regimento.support.text import unaccented

_OWN_NAMES = {kind.name: word for word, kind in BASIC_TYPES.items()}
_OWN_NAMES |= {"choice": "escolha", "tied": "empatados"}
_NAME_IN_BRACES = re.compile(r"(?<!\w)\w+(?=[^{}]*\}(?!\}))")
_TO_AFTER = {"_ADD": "a", "_SET": "como", "_AWARD": "para"}


def quote(program: Program, place: Place) -> str:
    if language() != "pt":
        return place.text
    everything = _tokens(place.source)
    first, last = (bisect_left(everything, at, key=_start) for at in (place.start, place.end))
    tokens, text = everything[first:last], place.source.text
    pieces, done, to = [], place.start, "para"
    for index, token in enumerate(tokens):
        following = tokens[index + 1 : index + 3]
        if token.start < done:
            continue
        gap, word, done = text[done : token.start], text[token.start : token.end], token.end
        to = _TO_AFTER.get(token.terminal, to)
        if token.terminal == "STRING":
            if [each.terminal for each in following] == ["LANGUAGE", "STRING"]:
                done = following[1].end
            word = _translations(place.source).get(token.start, word)
            word = _NAME_IN_BRACES.sub(partial(_in_braces, program), word)
        elif token.terminal == "NAME":
            is_called = bool(following) and following[0].terminal == "_OPEN"
            word = _name(program, token.text, is_called) or word
        elif token.terminal == "_TO":
            word = to if token.text == "to" else word
        elif token.terminal in KEYWORDS and token.terminal != "LANGUAGE":
            word = _keyword(program, token, following) or word
        pieces += [gap, word]
    return "".join(pieces) + text[done : place.end]


def _start(token: Token) -> int:
    return token.start


@lru_cache(maxsize=32)
def _tokens(source: Source) -> list[Token]:
    from regimento.grammar.parser import read

    return read(source)[2]


@lru_cache(maxsize=32)
def _translations(source: Source) -> dict[int, str]:
    """Each phrase in Portuguese as it was written, by the offset of the original."""
    nodes = (node for line in parse(source)[0].statements for node in line.walk())
    phrases = (node for node in nodes if isinstance(node, tree.Phrase))
    return {
        each.place.start: each.in_language("pt").place.text
        for each in phrases
        if each.place.source == source
    }


def _in_braces(program: Program, found: re.Match[str]) -> str:
    name = found[0]
    return _name(program, name, False) or (VALUE[1] if name == VALUE[0] else name)


def _name(program: Program, name: str, is_called: bool) -> str | None:
    # `round` is the match's round, and `round(x)` is arithmetic.
    function = next((word.pt for word in BUILTINS if is_called and word.name == name), None)
    if function and name == "round":
        return function
    known = program.spellings.get(unaccented(name)) or function or _OWN_NAMES.get(name)
    if known or not is_called:
        return known or program.domain.periods.get(name)
    return next((word.pt for word in program.domain.validators() if word.name == name), None)


def _keyword(program: Program, token: Token, following: list[Token]) -> str | None:
    english, portuguese = (spellings(token.terminal, code) for code in ("en", "pt"))
    if token.text not in english:
        return None
    if token.terminal == "_ON" and following:  # "ao jogar", but "em caso de recusa"
        return portuguese[not program.spell(following[0].text).endswith(("ar", "er", "ir"))]
    if token.terminal == "_IS" and following and following[0].terminal == "MISSING":
        return "está"
    if token.terminal == "YES_NO":
        return "sim/não"
    return portuguese[english.index(token.text) if len(english) == len(portuguese) else 0]
