"""The actions under `on` and `after`."""

from collections.abc import Callable, Sequence

from regimento.core.language.check import declarations, lets, loops, names, operators
from regimento.core.language.check.context import Context, Scope, constant, local, unknown
from regimento.core.language.typed import (
    Act,
    Bind,
    Do,
    Effect,
    EventRules,
    Expr,
    ForEach,
    Keep,
    Origin,
    Primitive,
    Site,
    Var,
    When,
)
from regimento.core.language.types import (
    CHANCE,
    NOTHING,
    NUMBER,
    PLAYER,
    REFEREE,
    SIDE,
    TEXT,
    UNKNOWN,
    YES_NO,
    Field,
    Type,
    fits,
    join,
    list_of,
)
from regimento.core.language.vocabulary import Action, words_of
from regimento.grammar.syntax import Node
from regimento.support.i18n import _
from regimento.support.text import unaccented

_FLAGS = {"deal_again": Effect.DEAL_AGAIN, "redeal": Effect.REDEAL, "next_round": Effect.NEXT_ROUND}
_MATCH_ONLY = {"award", "ask", "say", "do", "end_match", *_FLAGS}


def check_actions(cx: Context, nodes: Sequence[Node], scope: Scope) -> list[Act]:
    acts: list[Act] = []
    previous: tuple[str, When] | None = None
    for node in nodes:
        if node.kind == "let":
            act, scope = local_let(cx, node, scope)
            acts.append(act)
        elif node.kind == "for_each":
            variable, source, test, inner = loops.clause(cx, node.parts, scope)
            body = When(cx.finished(test), check_actions(cx, node.body, inner), [])
            acts.append(ForEach(variable, cx.finished(source), [body]))
        elif node.kind == "if_block":
            when = guarded(cx, node.parts[0], node, scope)
            acts.append(when)
            previous = node.kind, when
            continue
        elif node.kind == "else_block" and previous:
            inner = scope.knowing(previous[1].condition.proves[1])
            previous[1].otherwise.extend(check_actions(cx, node.body, inner))
        elif node.kind == "else_block":
            cx.error(node.place, _("this else has no if before it"))
        elif node.kind in _MATCH_ONLY and not cx.domain.is_match:
            cx.error(node.place, _("this can be done only in a game, and these rules name none"))
        elif node.kind != "broken" and (do := _ACTIONS[node.kind](cx, node, scope)):
            acts.append(do)
            for expr in (*do.key, *do.values):
                cx.finished(expr)
        previous = None
    return acts


def local_let(cx: Context, node: Node, scope: Scope) -> tuple[Bind, Scope]:
    name = node.parts[0]
    if node.parts[1]:
        cx.error(name.place, _("a let with parameters stands directly under its article"))
    value = (
        unknown(name.place) if node.parts[1] else cx.finished(lets.checked_value(cx, node, scope))
    )
    variable = Var(name.text, value.type)
    return Bind(variable, value), scope.binding(name.key, local(variable, name.place))


def guarded(cx: Context, condition: Node | None, node: Node, scope: Scope) -> When:
    test = constant(True, YES_NO, node.place)
    if condition:
        test = cx.finished(operators.condition(cx, condition, scope))
    before = len(cx.mistakes)
    acts = check_actions(cx, node.body, scope.knowing(test.proves[0]))
    if test.constant is False:  # A fault in what never runs is none.
        faults = {e.fault for a in acts if isinstance(a, Do) for e in (*a.key, *a.values)}
        cx.mistakes[before:] = [each for each in cx.mistakes[before:] if each not in faults]
    return When(test, acts, [])


def _split(target: Node) -> tuple[Node, list[Node]]:
    return (target, []) if target.kind == "name" else (target.parts[0], target.parts[1:])


def _state(
    cx: Context, target: Node, scope: Scope, whole: bool = False
) -> tuple[Keep, list[Expr]] | None:
    name, arguments = _split(target)
    found = cx.defined("value", name.key)
    if found and found[1].node.kind == "let":
        message = _("{name} is a let, and only state can be changed").format(name=name.text)
        cx.error(name.place, message, _("Declare it with keep."))
    elif not found:
        known = [cx.spelled(keep.name, "", name.place) for keep in cx.program.keeps.values()]
        hint = (
            _("Points are given with award.") if _is_score(cx, name) else _("Declare it with keep.")
        )
        cx.no_such(name, _("no state is called {name}"), known, hint)
    elif keep := declarations.keep_of(cx, *found):
        if whole and not arguments:
            return keep, []
        if len(arguments) == len(keep.per):
            return keep, names.cell_key(cx, keep, [cx.check(a, scope) for a in arguments], scope)
        names.takes(cx, name, len(keep.per))
    return None


def _is_score(cx: Context, name: Node) -> bool:
    return cx.domain.is_match and name.key in ("score", "placar")


def _site(node: Node, scope: Scope, effect: Effect, target: object = None) -> Site:
    return Site(scope.citation, node.place, effect, target)


def _set(cx: Context, node: Node, scope: Scope) -> Do | None:
    target, value = node.parts
    name, arguments = _split(target)
    if cx.domain.is_match and not cx.defined("value", name.key):
        if name.key in ("turn", "vez") and not arguments:
            mover = _someone(cx, value, scope, REFEREE)
            cx.program.gives_referee_the_turn |= mover.type == REFEREE
            return Do(_site(node, scope, Effect.TURN), [], [mover])
        if _is_score(cx, name) and len(arguments) == 1:
            side, points = cx.expect(arguments[0], scope, SIDE), cx.expect(value, scope, NUMBER)
            return Do(_site(node, scope, Effect.SCORE), [side], [points])
    if not (state := _state(cx, target, scope)):
        cx.check(value, scope)
        return None
    keep, key = state
    keep.is_ever_set = True
    stored = cx.frozen(cx.expect(value, scope, keep.type))
    return Do(_site(node, scope, Effect.SET, keep), key, [stored])


def _someone(cx: Context, node: Node, scope: Scope, *others: Type) -> Expr:
    expr = cx.check(node, scope)
    return expr if expr.type in others else cx.convert(expr, PLAYER, node.place, scope)


def _change(cx: Context, node: Node, scope: Scope) -> Do | None:
    written, target = node.parts
    if not (state := _state(cx, target, scope)):
        cx.check(written, scope)
        return None
    keep, key = state
    if keep.type.name == "list":
        effect = Effect.APPEND if node.kind == "add" else Effect.REMOVE
        value = cx.frozen(cx.expect(written, scope, keep.type.item))
    elif keep.type.name in ("number", "duration", UNKNOWN.name):
        effect, value = Effect.ADD, cx.expect(written, scope, keep.type)
        value = (
            value
            if node.kind == "add"
            else cx.apply(Primitive.NEGATE, value.type, value.place, value)
        )
    else:
        message = _("{name} is of type {type}, which can only be set")
        cx.error(target.place, message.format(name=keep.name, type=cx.shown(keep.type)))
        return None
    return Do(_site(node, scope, effect, keep), key, [value])


def _reset(cx: Context, node: Node, scope: Scope) -> Do | None:
    state = _state(cx, node.parts[0], scope, whole=True)
    if state is None:
        return None
    everything = constant(not state[1], YES_NO, node.place)
    return Do(_site(node, scope, Effect.RESET, state[0]), state[1], [everything])


def find_event(cx: Context, name: Node) -> tuple[str, EventRules] | None:
    events = cx.program.events
    if name.key in events:
        return name.key, events[name.key]
    return next(((k, e) for k, e in events.items() if name.key == unaccented(e.pt)), None)


def _raised(
    cx: Context, target: Node, scope: Scope, first: Sequence[Field] = ()
) -> tuple[str, list[Expr]]:
    """An event's key and values. The first rule to raise an undeclared one gives it fields."""
    name, arguments = _split(target)
    key, event = find_event(cx, name) or (name.key, None)
    if event and event.origin is Origin.DECLARED and not first:
        return key, declarations.fill_fields(cx, event.fields, arguments, target.place, scope)
    if event and event.origin is not Origin.EMITTED:
        cx.error(name.place, _("{name} cannot be raised like this").format(name=name.text))
        return key, []
    values: dict[str, Expr] = {
        field.name: unknown(name.place).retyped(field.type) for field in first
    }
    for argument in arguments:
        label, value = declarations.named_argument(argument) or (argument, argument)
        if label.kind != "name":
            cx.error(argument.place, _("this value needs a name, as in: points: 3"))
        values[label.key] = cx.frozen(cx.check(value, scope))
    spellings = cx.regulation.spellings | {"choice": "escolha"}
    fields = [Field(label, v.type, pt=spellings.get(label, "")) for label, v in values.items()]
    known = cx.emitted.setdefault(key, fields)
    if event is None:
        event = cx.program.events[key] = EventRules(
            name.text, Origin.EMITTED, list(known), scope.citation
        )
        event.pt = spellings.get(key, "")
    ordered = []
    for index, field in enumerate(known):
        given = next((value for label, value in values.items() if field.answers_to(label)), None)
        wider = join(field.type, given.type) if given else None
        if given is None or wider is None or len(known) != len(values):
            break
        known[index] = field._replace(type=wider)
        ordered.append(given)
    if len(ordered) != len(values) or len(ordered) != len(known):
        message = _("{name} is raised elsewhere with other fields: ({fields})")
        listed = ", ".join(f"{field.name}: {field.type}" for field in known)
        cx.error(target.place, message.format(name=name.text, fields=listed))
    return key, [value for value in ordered if not first or value is not values[first[0].name]]


def _emit(cx: Context, node: Node, scope: Scope) -> Do:
    key, values = _raised(cx, node.parts[0], scope)
    return Do(_site(node, scope, Effect.RAISE, key), [], values)


def _reason(cx: Context, phrase: Node | None, node: Node, scope: Scope) -> Expr:
    return operators.wording(cx, phrase, scope) if phrase else constant("", TEXT, node.place)


def _ask(cx: Context, node: Node, scope: Scope) -> Do:
    who, written, target, reason = node.parts
    options = operators.sequence(cx, written, scope)
    key, values = _raised(cx, target, scope, [Field("choice", options.type.item)])
    site = _site(node, scope, Effect.ASK, (key, options.type.item))
    asked = _someone(cx, who, scope, REFEREE, CHANCE)
    return Do(site, [], [asked, cx.frozen(options), *values], _reason(cx, reason, node, scope))


def _award(cx: Context, node: Node, scope: Scope) -> Do:
    points, to, reason = node.parts
    earner = _someone(cx, to, scope, SIDE)
    site = _site(node, scope, Effect.AWARD, earner.type)
    return Do(site, [earner], [cx.expect(points, scope, NUMBER)], _reason(cx, reason, node, scope))


def _end_match(cx: Context, node: Node, scope: Scope) -> Do:
    written = node.parts[0]
    winners = cx.check(written, scope) if written else constant((), list_of(NOTHING), node.place)
    if winners.type in (PLAYER, SIDE):
        winners = cx.apply(Primitive.LIST, list_of(winners.type), node.place, winners)
    if not fits(winners.type, list_of(SIDE)):
        winners = cx.convert(winners, list_of(PLAYER), written.place, scope)
    return Do(_site(node, scope, Effect.END_MATCH, winners.type.item), [], [cx.frozen(winners)])


def game_action(cx: Context, target: Node, scope: Scope) -> Do | None:
    name, arguments = _split(target)
    usable = [a for a in words_of(Action, cx.domain.game) if scope.person or not a.setup]
    actions = [action for action in cx.find(Action, name.key) if action in usable]
    action = next((a for a in actions if len(a.parameters) == len(arguments)), None)
    if action is None and actions:
        names.takes(cx, name, len(actions[0].parameters))
    elif action is None:
        known = [cx.spelled(a.name, a.pt, name.place) for a in usable]
        cx.no_such(name, _("this game has no action called {name}"), known)
    else:
        pairs = zip(arguments, action.parameters, strict=True)
        values = [
            cx.frozen(cx.expect(argument, scope, cx.resolve(kind))) for argument, kind in pairs
        ]
        return Do(_site(target, scope, Effect.DO, action), [], values)
    return None


_ACTIONS: dict[str, Callable[[Context, Node, Scope], Do | None]] = {
    **dict.fromkeys(("add", "subtract", "remove"), _change),
    **dict.fromkeys(_FLAGS, lambda cx, node, scope: Do(_site(node, scope, _FLAGS[node.kind]))),
    "set": _set,
    "reset": _reset,
    "emit": _emit,
    "ask": _ask,
    "award": _award,
    "end_match": _end_match,
    "do": lambda cx, node, scope: game_action(cx, node.parts[0], scope),
    "say": lambda cx, node, scope: Do(
        _site(node, scope, Effect.SAY), reason=operators.wording(cx, node.parts[0], scope)
    ),
}
