"""Prints the TextMate grammar, which is made from the table of keywords.

Patterns cannot ask the parser, so they go by place: most keywords count only at the start of a
line, and no word counts after a dot or before what shows it to be a name. Portuguese keywords are
coloured in files that open in Portuguese, since `a` and `e` are common names in English ones.
"""

import json
from collections.abc import Iterable
from typing import Any

from regimento.grammar.keywords import KEYWORDS, spellings
from regimento.grammar.statement import StatementParser
from regimento.grammar.syntax import Source
from regimento.support.text import unaccented

_CONSTANTS = {"YES", "NO", "MISSING"}
_UNCOLOURED = {"NAME", "LANGUAGE", "_ON_DAY"}  # The last would be found again in `on game`.
_ALSO_WITHIN_A_LINE = {"_ARTICLE", "_PARAGRAPH", "_IF", "_ELSE", "_IN", "_FOR_EACH"}


def _any_of(terminals: Iterable[str], languages: Iterable[str]) -> str:
    words = {word for t in terminals for language in languages for word in spellings(t, language)}
    words |= {unaccented(word) for word in words}
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    choices = "|".join(word.replace(" / ", " ?/ ?") for word in longest_first)
    return rf"(?<![\w.])(?:{choices})(?!\w)"


def _keywords(*languages: str) -> list[dict[str, Any]]:
    parser = StatementParser(Source("", ""), "en")
    openers = {terminal for terminal in KEYWORDS if parser.accepts(terminal)}
    others = (KEYWORDS.keys() - openers - _CONSTANTS - _UNCOLOURED) | _ALSO_WITHIN_A_LINE
    return [
        {"name": "keyword.control.rules", "match": rf"^\s*{_any_of(openers, languages)}(?![(:.])"},
        {"name": "keyword.other.rules", "match": rf"{_any_of(others, languages)}(?![(:.]| ?=)"},
        {"name": "constant.language.rules", "match": _any_of(_CONSTANTS, languages)},
    ]


def grammar() -> dict[str, Any]:
    values = [{"include": "#values"}]
    common = [
        {"name": "comment.line.number-sign.rules", "match": "#.*"},
        {
            "name": "string.unquoted.rules",
            "begin": r"^\s*(en|pt)?>",
            "end": "$",
            "patterns": values,
        },
        {"name": "string.quoted.rules", "begin": '["“„]', "end": '["”]|$', "patterns": values},
        {"name": "string.quoted.rules", "match": "«[^»]*»|['‘][^'’]*['’]"},
        {"name": "constant.numeric.rules", "match": r"\b\d+(?:-\d\d-\d\d|\.\d+)?%?"},
        {"name": "keyword.other.rules", "match": r'\b(?:en|pt)(?= *["“:])'},
    ]
    return {
        "name": "Regimento rules",
        "scopeName": "source.rules",
        "fileTypes": ["rules"],
        "patterns": [
            {
                "begin": rf"^(?={_any_of(('_RULESET', '_AMENDMENT'), ['pt'])})",
                "end": "(?!)",
                "patterns": [{"include": "#common"}, *_keywords("en", "pt")],
            },
            {"include": "#common"},
            *_keywords("en"),
        ],
        "repository": {
            "common": {"patterns": common},
            "values": {
                "patterns": [
                    {"name": "constant.character.escape.rules", "match": r'\{\{|\}\}|\\["\\]'},
                    {"name": "variable.other.rules", "match": r"\{[^{}]*\}"},
                ]
            },
        },
    }


if __name__ == "__main__":
    print(json.dumps(grammar(), indent=2))
