"""The functions on texts. Each is charged by the length of what it reads."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from regimento.core.language.runtime import Budgeted, spend
from regimento.core.language.texts import concatenated
from regimento.core.language.typed import Operation
from regimento.support.text import plain

_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")


def _charged(function: Callable[..., object]) -> Operation:
    def run(state: Budgeted, *texts: str) -> object:
        spend(state, 10 + sum(map(len, texts)))
        return function(*(unicodedata.normalize("NFC", text) for text in texts))

    return Operation(run, takes_state=True)


def _joined(state: Budgeted, texts: Sequence[str], between: str = "") -> str:
    spend(state, 10 + 10 * len(texts))
    return concatenated(*[piece for text in texts for piece in (between, text)][1:])


length = _charged(len)
letters = _charged(lambda text: [each for each in text if each.isalpha()])
words = _charged(_WORD.findall)
lines = _charged(lambda text: [line for each in text.splitlines() if (line := each.strip())])
# Through `concatenated`, which holds a text to its limit: the capital of ß is SS.
lowercase = _charged(lambda text: concatenated(text.lower()))
uppercase = _charged(lambda text: concatenated(text.upper()))
simplified = _charged(lambda text: concatenated(plain(text)))
contains = _charged(lambda text, part: part in text)
starts_with = _charged(str.startswith)
ends_with = _charged(str.endswith)
joined = Operation(_joined, takes_state=True)
