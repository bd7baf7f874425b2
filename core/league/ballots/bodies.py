"""What the entries of a ballot hold, besides their date.

New entries and imported ones both pass through here, so equal entries are stored alike and a
repeated import adds nothing.
"""

import datetime
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from regimento.app.amendments.drafts import parsed_amendment
from regimento.core.league.ballots.entries import CLOSING, PROPOSAL, VOTE, WITHDRAWAL
from regimento.core.league.events import BadEvent
from regimento.core.league.names import clean_name
from regimento.core.sources import MAX_BYTES, MAX_CHAIN
from regimento.grammar.syntax import Source
from regimento.support.i18n import _
from regimento.support.text import quoted

MAX_COUNT = 1_000_000

_Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
_Day = Annotated[str, AfterValidator(lambda text: datetime.date.fromisoformat(text).isoformat())]
_FileName = Annotated[str, Field(min_length=1, max_length=4096)]
_Member = Annotated[str, AfterValidator(clean_name)]
_Text = Annotated[str, Field(max_length=MAX_BYTES)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class _Source(_Strict):
    name: _FileName
    text: _Text


class _Tally(_Strict):
    yes: _Count
    no: _Count
    abstain: _Count


class _Entry(_Strict):
    proposal: Annotated[int, Field(ge=1, le=MAX_COUNT)]


class _Proposal(_Entry):
    by: _Member
    file: _FileName
    text: _Text
    starts: _Day | None = None
    game: _FileName | None = None
    games: (
        dict[_FileName, Annotated[list[_Source], Field(min_length=1, max_length=MAX_CHAIN)]] | None
    ) = None


class _Vote(_Entry):
    by: _Member
    choice: Literal["yes", "no", "abstain"]


class _Closing(_Tally, _Entry):
    passed: bool
    hands: _Tally | None = None


_MODELS: dict[str, type[_Entry]] = {
    PROPOSAL: _Proposal,
    VOTE: _Vote,
    CLOSING: _Closing,
    WITHDRAWAL: _Entry,
}


def checked(kind: str, values: Mapping[str, Any]) -> dict[str, Any]:
    try:
        entry = _MODELS[kind].model_validate(dict(values))
    except ValidationError as error:
        fields = dict.fromkeys(quoted(each["loc"][0]) for each in error.errors() if each["loc"])
        message = _("this {kind} has missing, unknown or wrong fields: {fields}")
        raise BadEvent(message.format(kind=_(kind), fields=", ".join(fields))) from None
    if isinstance(entry, _Proposal):
        parsed_amendment(Source(entry.file, entry.text))
    return entry.model_dump(exclude_none=True)
