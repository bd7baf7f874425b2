"""Parses one statement with lark's LALR parser, deciding keywords by what can come next.

Tokens are fed by hand. Before each word the parse table is asked whether it could take a keyword of
that spelling, and otherwise the word is a name. That is why `by` can be a field, and why English
and Portuguese share one grammar.
"""

import re

import lark
from lark.parsers.lalr_analysis import Shift

from regimento.grammar.diagnostics import RulesError, did_you_mean, mistake
from regimento.grammar.keywords import KEYWORDS, PHRASES, SYMBOLS, spellings
from regimento.grammar.syntax import Place, Source, Token
from regimento.grammar.tables import tables
from regimento.support.i18n import N_, _
from regimento.support.text import unaccented, with_escapes

END = "$END"
_MOST_TOKENS = 5000
_COMMA_IN_NUMBER = re.compile(r"(?<=\d),\d")
_DESCRIPTIONS = {
    "NAME": N_("a name"),
    "NUMBER": N_("a number"),
    "STRING": N_("a text in quotes"),
    END: N_("the end of the line"),
}
_FOLLOW_A_VALUE = {"_AND", "_OR", "_THEN", "_ELSE", "_BECAUSE", "_PER", "_EACH", "_FOR", "_TO"}
_FOLLOW_A_VALUE |= {"_MEANS", "_BOOKKEEPING"}
_OPERATORS = set(
    "_AND _OR _IS _IS_NOT _IN _NOT_IN _IS_GIVEN _CAN _CANNOT _OTHERWISE _EXCEPT _MOD UNIT "  # noqa: SIM905
    "COMPARE _EQUALS _PLUS _MINUS _TIMES _DIVIDED _POWER _DOT _OPEN LANGUAGE".split()
)


def _folded(token: Token) -> str:
    return unaccented(token.text.lower())


class StatementParser:
    def __init__(self, source: Source, language: str, start: str = "statement") -> None:
        self._source, self._language = source, language
        self._parser = tables().parse_interactive("", start)
        self._stack = self._parser.parser_state.state_stack
        configuration = self._parser.parser_state.parse_conf
        self._states, self._last_state = configuration.states, configuration.end_state
        self.fed: list[Token] = []

    def accepts(self, terminal: str) -> bool:
        # LALR merges look-aheads, so only running the reductions tells for sure.
        stack = self._stack
        while entry := self._states[stack[-1]].get(terminal):
            action, rule = entry
            if action is Shift:
                return True
            stack = stack[: len(stack) - len(rule.expansion)]
            stack.append(self._states[stack[-1]][rule.origin.name][1])
            if terminal == END and stack[-1] == self._last_state:
                return True
        return False

    def read(self, tokens: list[Token], index: int) -> tuple[Token, int]:
        """The token that the words at `index` make here, and how many of them it takes."""
        token = tokens[index]
        if token.terminal == "_COMMA" and self.accepts("_NEXT_FIELD"):
            ahead = [each.terminal for each in tokens[index + 1 : index + 3]]
            if ahead == ["WORD", "_COLON"] or not self.accepts("_COMMA"):
                return token._replace(terminal="_NEXT_FIELD"), 1
        if token.terminal != "WORD":
            return token, 1
        for words, terminal in PHRASES.get("é" if token.text == "é" else _folded(token), ()):
            rest = tokens[index + 1 : index + len(words)]
            if words[1:] != [_folded(each) for each in rest] or not self.accepts(terminal):
                continue
            if not token.text.islower() and token.text != "§" and self.accepts("NAME"):
                continue
            if terminal == "_NOT" and words == ["nao"] and not _value_follows(tokens, index + 1):
                continue
            text = "_".join(words) if terminal == "NAME" else " ".join(words)
            return Token(terminal, text, token.start, (token, *rest)[-1].end), len(words)
        return token._replace(terminal="NAME"), 1

    def feed(self, tokens: list[Token], first: int = 0, last: int | None = None) -> None:
        """Take `tokens[first:last]`. Those that follow are only looked at."""
        index = first
        while index < (len(tokens) if last is None else last):
            token, used = self.read(tokens, index)
            if not self.accepts(token.terminal):
                raise self._unexpected(token, tokens[index + used :])
            if len(self.fed) > _MOST_TOKENS:
                place = Place(self._source, token.start, token.end)
                raise mistake(place, _("this statement is too long"), _("Split it with let."))
            self.fed.append(token)
            start, end = token.start, token.end
            self._parser.feed_token(lark.Token(token.terminal, token.text, start, 0, 0, 0, 0, end))
            index += used

    def finish(self, offset: int) -> "lark.Tree[lark.Token]":
        if not self.accepts(END):
            place = Place(self._source, offset, offset)
            raise mistake(place, _("the line ends too soon"), self._expected())
        tree: lark.Tree[lark.Token] = self._parser.feed_token(lark.Token(END, ""))
        return tree

    def _acceptable(self) -> list[str]:
        return [t for t in self._states[self._stack[-1]] if t.isupper() and self.accepts(t)]

    def _unexpected(self, token: Token, rest: list[Token]) -> RulesError:
        place = Place(self._source, token.start, token.end)
        if token.text in ('"', "“", "”", "'", "‘", "’", "«"):
            return mistake(place, _("this text has no closing quote"))
        keywords = [t for t in self._acceptable() if t in KEYWORDS and t != "NAME"]
        hint = did_you_mean(place.text, [s for t in keywords for s in spellings(t, self._language)])
        if not self.fed:
            message = _("a line cannot begin with “{word}”")
            if rest and rest[0].text == "=":
                hint = _("To give it a value, begin the line with let.")
            hint = hint or _("Prose begins with >, and a comment with #.")
        else:
            message = _("“{word}” was not expected here")
            if _COMMA_IN_NUMBER.match(self._source.text, token.start):
                hint = _("Numbers are written as 1.5 and 1000, with no comma.")
        word = with_escapes(place.text[:40])
        return mistake(place, message.format(word=word), hint or self._expected())

    def _expected(self) -> str:
        terminals = set(self._acceptable())
        if "PERCENT" in terminals:
            return _("A value should come next.")
        if "_TIMES" in terminals:
            terminals -= _OPERATORS
        symbols = {terminal: symbol for symbol, terminal in reversed(SYMBOLS.items())}
        described = {
            _(_DESCRIPTIONS[t])
            if t in _DESCRIPTIONS
            else f"“{spellings(t, self._language)[0] if t in KEYWORDS else symbols.get(t, ',')}”"
            for t in terminals
        }
        return _("What can come next: {choices}.").format(choices=", ".join(sorted(described)))


def _value_follows(tokens: list[Token], index: int) -> bool:
    """Portuguese has one word for "not" and "no", and only what follows tells them apart."""
    if index >= len(tokens):
        return False
    token = tokens[index]
    if token.terminal != "WORD":
        return token.terminal == "_OPEN"
    ahead = [_folded(each) for each in tokens[index : index + 4]]
    if ahead[1:2] in (["."], ["("]) and tokens[index + 1].start == token.end:
        return True
    phrases = PHRASES.get(ahead[0], ())
    return not any(t in _FOLLOW_A_VALUE and ahead[: len(words)] == words for words, t in phrases)
