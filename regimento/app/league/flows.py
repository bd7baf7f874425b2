"""What can affect what in a league's rules, read from the text without running it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from regimento.core.language import past
from regimento.core.language.program import Program
from regimento.core.language.typed import (
    Act,
    Bind,
    Do,
    Effect,
    EventRules,
    Expr,
    ForEach,
    Keep,
    TableRules,
    When,
)
from regimento.core.league.fold.titles import read_by

Part = object
"""A `Keep`, an event's `EventRules`, the `Var` of one of its fields, or the name of a fact."""

_RAISING = (Effect.RAISE, Effect.RAISE_ON, Effect.RAISE_AFTER)


def _actions(acts: Sequence[Act], given: Sequence[Expr] = ()) -> Iterator[tuple[Do, list[Expr]]]:
    """Each with all that was worked out on the way to it."""
    known = list(given)
    for act in acts:
        match act:
            case Do():
                yield act, [*known, *act.key, *act.values]
            case When():
                yield from _actions([*act.then, *act.otherwise], [*known, act.condition])
            case ForEach():
                yield from _actions(act.body, [*known, act.source])
            case Bind():
                known.append(act.value)


def _closure(
    first: Iterable[Part], links: Mapping[Part, set[Part]], barred: Collection[Part] = ()
) -> set[Part]:
    found, waiting = set[Part](), list(first)
    while waiting:
        if (part := waiting.pop()) not in found:
            found.add(part)
            waiting += (each for each in links.get(part, ()) if each not in barred)
    return found


class Flows:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._causes: dict[Part, set[Part]] = defaultdict(set)
        self._effects: dict[Part, set[Part]] = defaultdict(set)
        self._own: dict[Part, set[Part]] = {}  # what an event's rules read, change or raise
        for key, event in program.events.items():
            tested = self.read([e for each in event.denials for e in (each.condition, each.reason)])
            own = self._own[event] = {*event.parameters, *tested}
            self._link(tested, event)
            self._link({event}, past.name_of(key))
            for action, exprs in _actions([*event.on, *event.after]):
                target, read = action.site.target, self.read(exprs)
                own |= read
                if action.site.effect in _RAISING:
                    target = program.events[target]
                if isinstance(target, Keep | EventRules):
                    own.add(target)
                    self._link({event, *read}, target)

    def _link(self, causes: set[Part], effect: Part) -> None:
        self._causes[effect] |= causes
        for cause in causes:
            self._effects[cause].add(effect)

    def read(self, exprs: Sequence[Expr]) -> set[Part]:
        return read_by(self.program, exprs).union(*(expr.free for expr in exprs))

    def placing(self, table: TableRules) -> set[Part]:
        """What decides who is in a table, and in what order."""
        read = self.read([table.subjects, *(each.value for each in table.criteria)])
        return read.union(each.lots for each in table.criteria if each.lots)

    def shown_by(self, table: TableRules) -> set[Part]:
        return self.placing(table) | self.read([column.value for column in table.columns])

    def behind(self, parts: Iterable[Part], barred: Collection[Part]) -> set[Part]:
        """Those, and whatever can affect them without passing through the `barred`."""
        return _closure((part for part in parts if part not in barred), self._causes, barred)

    def following(self, parts: Iterable[Part], barred: Collection[Part]) -> set[Part]:
        """Those, and whatever they can affect without passing through the `barred`."""
        return _closure(parts, self._effects, barred)

    def next_to(self, parts: Iterable[Part]) -> set[Part]:
        return {effect for part in parts for effect in self._effects.get(part, ())}

    def touched_by(self, event: EventRules) -> set[Part]:
        return _closure([event], self._own)
