"""Running an event that is nobody's entry, such as a season's end, without the rules that fail."""

from collections.abc import Iterator
from functools import partial

from regimento.core.language.check.events import effects_of
from regimento.core.language.program import Program
from regimento.core.language.typed import Effect, EventRules, Site, When
from regimento.core.league.failures import SKIPPED, Failure, cause_of
from regimento.core.league.seasons import first_rule
from regimento.core.league.state import LeagueState
from regimento.support.errors import RegimentoError
from regimento.support.wording import Text


def raise_skipping(state: LeagueState, key: str, values: tuple[object, ...]) -> list[Failure]:
    """Each rule that fails is skipped whole, and the others run as if it had not been written."""
    try:
        state.raise_event(key, values)
    except RegimentoError:
        pass
    else:
        return []
    rules = [rule.site for rule in rules_reached(state.code.program, key) if rule.site]
    skipped, causes = frozenset(rules), {}

    def attempt(without: frozenset[Site]) -> None:
        _raise_without(state.copy(), key, values, without)

    if cause := cause_of(partial(attempt, skipped)):  # It is forbidden, or so is all that it does.
        event = state.code.program.events[key]
        site = [*(each.site for each in (*event.forbids, *event.denials)), *rules][0]
        return [Failure(SKIPPED, site.citation, state.date, cause, site.place)]
    waiting = rules
    while waiting:  # One rule may work only beside another that comes after it.
        for rule in waiting:
            if cause := cause_of(partial(attempt, skipped - {rule})):
                causes[rule] = cause
            else:
                skipped -= {rule}
        last_to_work = max((rules.index(r) for r in waiting if r not in skipped), default=0)
        waiting = [rule for rule in rules[:last_to_work] if rule in skipped]
    _raise_without(state, key, values, skipped)
    failed = (rule for rule in rules if rule in skipped)
    return [Failure(SKIPPED, r.citation, state.date, causes[r], r.place) for r in failed]


def skipped_whole(state: LeagueState, event: EventRules, cause: Text) -> Failure:
    rule = first_rule(event)
    return Failure(SKIPPED, rule.citation, state.date, cause, rule.place)


def rules_reached(program: Program, *first: str) -> Iterator[When]:
    """Some events' own rules, and then those of the events that they raise."""
    keys = list(first)
    for each in keys:
        yield from (rules := [*program.events[each].on, *program.events[each].after])
        raised = (do.site.target for do in effects_of(rules) if do.site.effect is Effect.RAISE)
        keys += (target for target in raised if target not in keys)


def _raise_without(
    state: LeagueState, key: str, values: tuple[object, ...], skipped: frozenset[Site]
) -> None:
    code = state.code
    state.adopt(code.without(skipped))
    try:
        state.raise_event(key, values)
    finally:
        state.adopt(code)
