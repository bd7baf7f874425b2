"""The actions with which a league's rules put off an event, call it off, and turn the season."""

from collections.abc import Callable

from regimento.core.language import runtime
from regimento.core.language.check import declarations, operators
from regimento.core.language.check.context import Context, Scope
from regimento.core.language.typed import Do, Effect, Expr, Holder, Op, Reading, Site, Stage
from regimento.core.language.types import DATE, DURATION
from regimento.grammar import tree
from regimento.support.i18n import _
from regimento.support.text import unaccented


def put_off(cx: Context, node: tree.EmitLater, raised: Do, scope: Scope) -> Do:
    """The effect's key is the day, and whether the event waits for the end of it."""
    day = operators.required(cx, node.when, scope)
    if day.type == DURATION and node.waits:
        today = Expr(Op.FACT, DATE, node.place, (), Reading("date", Holder.STATE, "date"))
        today.stage = Stage.PLAY
        if isinstance(day.constant, int) and day.constant % runtime.DAY:
            cx.error(node.when.place, _("a league's time passes in whole days"))
        day = cx.apply(runtime.date_plus, DATE, node.when.place, today, day)
    why = _("Write, for example: after 14 days, or: on 2025-03-01")
    day = cx.convert(day, DATE, node.when.place, scope, why)
    effect = Effect.RAISE_AFTER if node.waits else Effect.RAISE_ON
    return Do(Site(scope.citation, node.place, effect, raised.site.target), [day], raised.values)


def cancel(cx: Context, node: tree.Cancel, scope: Scope) -> Do:
    """The site's target is the event, and the names of the fields that must match."""
    name, arguments = tree.split(node.target)
    given: list[tuple[tree.Name, Expr]] = []
    for argument in arguments:
        label, value = declarations.named_argument(argument) or (argument, argument)
        if isinstance(label, tree.Name):
            given.append((label, cx.frozen(cx.check(value, scope))))
        else:
            cx.error(argument.place, _("this value needs a name, as in: points: 3"))
    site = Site(scope.citation, node.place, Effect.CANCEL)

    def match_fields() -> None:
        if not (found := cx.find_event(name)):
            known = [event.name for event in cx.program.events.values()]
            cx.no_such(name, _("there is no event called {name}"), known)
            return
        key, event = found
        names = []
        for label, value in given:
            if field := next((f for f in event.fields if f.answers_to(label.key)), None):
                cx.convert(value.retyped(value.type.required), field.type, value.place, scope)
                names.append(unaccented(field.name))
            else:
                known = [cx.spelled(f.name, f.pt, label.place) for f in event.fields]
                cx.no_such(label, _("there is no field called {name}"), known)
        site.target = key, tuple(names)

    _once_events_are_known(cx, match_fields)
    return Do(site, [], [value for _label, value in given])


def _once_events_are_known(cx: Context, check: Callable[[], None]) -> None:
    """An undeclared event gets its fields from an `emit`, which may not have been checked yet."""
    if cx.postponed is None:
        check()
    else:
        cx.postponed.append(check)


def turn_season(cx: Context, node: tree.LeagueAction, scope: Scope) -> Do:
    cx.program.turns_seasons = True
    effect = Effect.START_SEASON if isinstance(node, tree.StartSeason) else Effect.END_SEASON
    return Do(Site(scope.citation, node.place, effect))
