"""What went wrong, as a status, a sentence and the articles behind it."""

from collections.abc import Sequence
from pathlib import Path

from regimento.app.actors import NotPermitted
from regimento.core.league.store.journal import JournalError
from regimento.core.league.store.private import PrivateFileError
from regimento.support.errors import OutOfDate, RegimentoError, Unknown
from regimento.support.jsontypes import JsonObject

_STATUSES = (
    (NotPermitted, 403),
    (Unknown, 404),
    (OutOfDate, 409),
    (JournalError, 503),
    (PrivateFileError, 503),
)


class Failure(RegimentoError):
    """`reasons` has each objection with its article, for a page that links to it."""

    def __init__(
        self,
        status: int,
        message: str,
        article: str | None = None,
        reasons: Sequence[tuple[str | None, str]] = (),
    ) -> None:
        super().__init__(status, message, article, reasons)
        self.status, self.message, self.article = status, message, article
        self.reasons = reasons or [(article, message)]

    def __str__(self) -> str:
        return self.message

    def as_json(self) -> JsonObject:
        return {"error": self.message, "article": self.article}


def failure_of(error: RegimentoError, league: Path) -> Failure:
    """Where the league is on the disk is no business of its members."""
    if isinstance(error, Failure):
        return error
    status = next((status for kind, status in _STATUSES if isinstance(error, kind)), 422)
    message = str(error)
    for path in (league.resolve(), league):
        message = message.replace(str(path), path.name)
    reasons = [(article, text) for article, text in getattr(error, "reasons", ()) if text]
    return Failure(status, message, getattr(error, "article", None), reasons)
