"""What each entry of a ballot does to the fold. `bodies` says what each holds.

A closing stores its result, and is refused if a later fold counts otherwise. That alone guards a
closed ballot from backdated events, corrections and merges. An open ballot blocks none of these:
the vote of someone who turns out not to have been an elector just stops counting.
"""

import datetime
from collections.abc import Mapping
from functools import partial
from typing import Any

from regimento.core.language.state import Refused
from regimento.core.league.ballots.ballot import (
    Ballot,
    Choice,
    Procedure,
    Status,
    Tally,
    ballots,
    find_ballot,
    open_ballot,
    tally_of,
    title_of,
)
from regimento.core.league.ballots.texts import Text, game_texts, regulation_text, unpacked
from regimento.core.league.fold.fold import Fold
from regimento.core.league.kinds import EntryKind
from regimento.core.league.store.history import Item
from regimento.grammar.diagnostics import RulesError
from regimento.grammar.syntax import Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _

PROPOSAL, VOTE, CLOSING, WITHDRAWAL = N_("proposal"), N_("vote"), N_("closing"), N_("withdrawal")


def _source(body: Mapping[str, Any]) -> Source:
    """The number keeps two proposals of one file apart."""
    return Source(f"{body['file']}#{body['proposal']}", body["text"])


def check_standing(procedure: Procedure, member: str) -> None:
    if not procedure.article("passes"):
        raise RegimentoError(_("these rules do not say how they can be amended"))
    if not procedure.may_propose(member):
        reason = _("{name} may not propose an amendment").format(name=member)
        raise Refused([(procedure.article("may_propose", "electorate", "passes"), reason)])


def _propose(fold: Fold, item: Item) -> None:
    body, number = item.body, item.body["proposal"]
    if number in ballots(fold):
        raise RegimentoError(_("there is already a proposal {number}").format(number=number))
    game, brings = body.get("game"), unpacked(body.get("games", {}))
    if game and game not in brings.keys() | game_texts(fold).keys():
        raise RegimentoError(_("the league holds no text of {game}").format(game=game))
    starts = datetime.date.fromisoformat(body["starts"]) if "starts" in body else None
    proposer, procedure = fold.names.known(body["by"]), Procedure(fold.rules, fold.state)
    base = (game_texts(fold).get(game) or Text(brings[game])) if game else regulation_text(fold)
    ballots(fold)[number] = Ballot(
        number, proposer, item.date, _source(body), procedure, base, starts, game, brings
    )


def check_elector(ballot: Ballot, member: str) -> None:
    if member not in ballot.procedure.electors:
        message = _("{name} was not in the electorate when proposal {number} was made")
        reason = message.format(name=member, number=ballot.number)
        raise Refused([(ballot.procedure.article("electorate", "passes"), reason)])


def _vet(kind: str, fold: Fold, body: Mapping[str, Any]) -> None:
    ballot = find_ballot(fold, body["proposal"])
    if kind == VOTE:
        check_elector(ballot, fold.names.known(body["by"]))
    elif kind == PROPOSAL:
        check_standing(ballot.procedure, ballot.proposer)
        ballot.base.amended(ballot.source, max(ballot.date, ballot.starts or ballot.date))


def _vote(fold: Fold, item: Item) -> None:
    ballot = open_ballot(fold, item.body["proposal"])
    ballot.said[fold.names.known(item.body["by"])] = Choice(item.body["choice"])


def result_of(ballot: Ballot, hands: Tally) -> dict[str, Any]:
    """The part of a closing that says how it went."""
    if sum(hands) > len(ballot.yet_to_vote):
        message = _("that is {hands} hands, and the electors yet to vote are only {count}")
        reason = message.format(hands=sum(hands), count=len(ballot.yet_to_vote))
        raise Refused([(ballot.procedure.article("electorate", "passes"), reason)])
    return {"passed": ballot.carries(hands), **tally_of(ballot.votes, hands)._asdict()}


def _result_text(result: Mapping[str, Any]) -> str:
    status = Status.PASSED if result["passed"] else Status.REJECTED
    return f"{_(status)} ({Tally(*(result[key] for key in Tally._fields))})"


def _close(fold: Fold, item: Item) -> None:
    body = item.body
    ballot, hands = open_ballot(fold, body["proposal"]), Tally(**body.get("hands", {}))
    result = result_of(ballot, hands)
    if any(body[key] != value for key, value in result.items()):
        message = _("the ballot on proposal {number} closed as {was}, and would be {now}")
        reason = message.format(
            number=ballot.number, was=_result_text(body), now=_result_text(result)
        )
        raise Refused([(ballot.procedure.article("passes"), reason)])
    if body["passed"]:
        check_standing(ballot.procedure, ballot.proposer)
        _enact(fold, ballot, item)
    ballot.status = Status.PASSED if body["passed"] else Status.REJECTED
    ballot.hands, ballot.closed = hands, item.date


def _enact(fold: Fold, ballot: Ballot, item: Item) -> None:
    start = max(item.date, ballot.starts or item.date)
    games = {name: Text(base) for name, base in ballot.brings.items()} | game_texts(fold)
    try:
        if ballot.game:
            games[ballot.game] = games[ballot.game].amended(ballot.source, start)
        else:
            fold.enact(ballot.source, item, start)
    except RulesError as error:
        message = _(
            "proposal {number} no longer fits the rules, which have changed since it was made. "
            "Withdraw it, and propose a new text.\n{cause}"
        )
        raise RegimentoError(message.format(number=ballot.number, cause=error)) from None
    game_texts(fold).update(games)


def _withdraw(fold: Fold, item: Item) -> None:
    ballot = open_ballot(fold, item.body["proposal"])
    ballot.status, ballot.closed = Status.WITHDRAWN, item.date


def _describe_proposal(body: Mapping[str, Any]) -> str:
    return _("proposal {proposal}, by {by}: {title}").format(title=title_of(_source(body)), **body)


def _describe_vote(body: Mapping[str, Any]) -> str:
    return _("vote on proposal {proposal}, by {by}: {vote}").format(vote=_(body["choice"]), **body)


def _describe_closing(body: Mapping[str, Any]) -> str:
    return _("closing of proposal {proposal}: {result}").format(result=_result_text(body), **body)


def _describe_withdrawal(body: Mapping[str, Any]) -> str:
    return _("withdrawal of proposal {proposal}").format(**body)


def _checked(kind: str, values: Mapping[str, Any]) -> dict[str, Any]:
    from regimento.core.league.ballots.bodies import checked  # reading a league needs no pydantic

    return checked(kind, values)


KINDS = {
    kind: EntryKind(apply, describe, partial(_checked, kind), partial(_vet, kind))
    for kind, apply, describe in (
        (PROPOSAL, _propose, _describe_proposal),
        (VOTE, _vote, _describe_vote),
        (CLOSING, _close, _describe_closing),
        (WITHDRAWAL, _withdraw, _describe_withdrawal),
    )
}
