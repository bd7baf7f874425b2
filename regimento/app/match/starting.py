"""Seating people and bots for a new match."""

from collections.abc import Sequence

from regimento.app.actors import Actor, NotPermitted, Role
from regimento.core.match.match import Match
from regimento.core.match.seating import Inputs
from regimento.core.match.setup import Attributes
from regimento.core.registry import find_bot
from regimento.core.rules import Rules
from regimento.support.i18n import _


def start(
    rules: Rules,
    actor: Actor,
    players: Sequence[str],
    *,
    teams: Sequence[Sequence[str]] | None = None,
    seed: int | None = None,
    attributes: Attributes | None = None,
    inputs: Inputs | None = None,
) -> Match:
    """A player such as `Bia:greedy` is a bot. No bot has moved yet."""
    if actor.role is Role.STRANGER:
        raise NotPermitted(_("only a member may start a match"))
    if seed is not None:  # Whoever chooses it knows every hand.
        actor.must_be_secretary()
    seats = [each.partition(":") for each in players]
    names = [name for name, _colon, _kind in seats]
    match = Match(rules, names, seed, teams, attributes=attributes, inputs=inputs)
    for name, colon, kind in seats:
        if colon:
            find_bot(kind, match.table.game.name)
            match.bots[match.players[match.seat_of(name)]] = kind.strip().lower()
    return match
