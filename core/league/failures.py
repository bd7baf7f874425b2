"""Rules that failed where there was nobody's entry to refuse. The league goes on, and says so."""

import datetime
from collections.abc import Callable
from typing import NamedTuple

from regimento.core.language.regulation import cite
from regimento.grammar.diagnostics import RulesError
from regimento.grammar.syntax import Place
from regimento.support.errors import RegimentoError
from regimento.support.i18n import LANGUAGES, N_, _, reading_in, show_day
from regimento.support.wording import Text, phrase

SKIPPED = N_("a rule of {article} failed on {date}, and was skipped: {cause}")


class Failure(NamedTuple):
    """`message` may quote the `article`, the `date` and the `cause`."""

    message: str
    article: str
    date: datetime.date
    cause: Text
    place: Place | None = None  # of the rule, by which it is known for as long as it is in force

    def __str__(self) -> str:
        said = {"article": cite(self.article), "date": show_day(self.date), "cause": self.cause}
        return _(self.message).format(**said)


def brief(error: RegimentoError) -> str:
    return error.diagnostics[0].message if isinstance(error, RulesError) else str(error)


def cause_of(attempt: Callable[[], object]) -> Text | None:
    """Why it fails, if it does, for any reader. It must change nothing, as it may run twice."""
    causes = []
    for code in LANGUAGES:
        with reading_in(code):
            try:
                attempt()
            except RegimentoError as error:
                causes.append([brief(error)])
            else:
                return None
    return phrase(causes)
