"""Checks and runs `example` blocks, each against the rules as of its own file.

An example becomes a list of steps. Each is a function of a sandbox (a table or a league) and of the
values of the example's own names.
"""

import datetime
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from regimento.core.language.check import actions, declarations, loops, operators
from regimento.core.language.check.context import Scope, constant
from regimento.core.language.reasons import NamedValue
from regimento.core.language.regulation import Item, cite
from regimento.core.language.state import Refused
from regimento.core.language.typed import Expr, Origin, Var
from regimento.core.language.types import DATE, DURATION, TEXT
from regimento.core.language.values import worded
from regimento.core.rules import OpenRules, Rules, rules_of
from regimento.core.sandbox import Sandbox, sandbox_for
from regimento.grammar import tree
from regimento.grammar.citations import citation_of
from regimento.grammar.diagnostics import Diagnostic, RulesError, mistake, told_to_the_author
from regimento.grammar.files import parse
from regimento.grammar.syntax import Node, Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _, translations

Step = Callable[[list[Any]], None]
_MOST_STEPS = 20_000
_STEP_FAILED = N_("this step failed")


class Outcome(NamedTuple):
    title: str
    article: str
    file: str
    failure: RulesError | None
    node: tree.Example

    @property
    def cause(self) -> tuple[Diagnostic, ...]:
        """What failed, less the step that led to it."""
        found = self.failure.diagnostics if self.failure else []
        return tuple(each for each in found if each.message not in translations(_STEP_FAILED))


def run_examples(rules: Rules, only: Source | None = None) -> list[Outcome]:
    """Run the examples of every file in the chain, or those of one."""
    outcomes: list[Outcome] = []
    for count, source in enumerate(rules.sources, 1):
        if only and source != only:
            continue
        if not source.examples and not any(map(_holds_example, parse(source)[0].statements)):
            continue
        own = OpenRules(rules.sources[:count])
        outcomes += (_outcome(own, item, source) for item in own.regulation.examples)
    return outcomes


def run_earlier_examples(rules: Rules, articles: Collection[str]) -> list[Outcome]:
    """Those that earlier files have in some articles, against the rules as they have become."""
    own = OpenRules(rules.sources)
    outcomes: list[Outcome] = []
    for count, source in enumerate(rules.sources[:-1], 1):
        if source.examples or any(map(_holds_example, parse(source)[0].statements)):
            items = rules_of(rules.sources[:count]).regulation.examples
            chosen = (each for each in items if each.citation.partition(" ")[0] in articles)
            outcomes += (_outcome(own, item, source) for item in chosen)
    return outcomes


def _outcome(rules: OpenRules, item: Item[tree.Example], source: Source) -> Outcome:
    failure = None
    try:
        values: list[Any] = []
        with told_to_the_author(source):
            for step in _Example(rules, item).steps:
                step(values)
    except RulesError as error:
        failure = error
    return Outcome(rules.heading(item.node.title), item.citation, source.name, failure, item.node)


def _holds_example(node: tree.Statement) -> bool:
    return isinstance(node, tree.Example) or any(map(_holds_example, node.body))


def example_mistakes(rules: Rules) -> list[Diagnostic]:
    """What does not check in the last file's examples. None of them is run."""
    if not rules.regulation.examples:
        return []
    own, found = OpenRules(rules.sources), []
    for item in own.regulation.examples:
        try:
            _Example(own, item)
        except RulesError as error:
            found += error.diagnostics
    return found


class _Example:
    def __init__(self, rules: OpenRules, item: Item[tree.Example]) -> None:
        lets = [node for node in item.node.body if isinstance(node, tree.Let)]
        overrides = [node for node in lets if rules.context.is_amendable(node.name.key)]
        self.rules = OpenRules(rules.sources, overrides) if overrides else rules
        self.cx, self.fuel = self.rules.context, _MOST_STEPS
        self.sandbox: Sandbox = sandbox_for(self.rules, item.node)
        self._named: list[str] = []
        self.cx.mistakes = []
        body = [
            n
            for n in item.node.body
            if n not in overrides and not isinstance(n, tree.Players | tree.Teams)
        ]
        start = self._located(item.node, lambda values: self.sandbox.start())
        self.steps = [start, *self._block(body, Scope(item.citation, person=self._person), [])]
        if self.cx.mistakes:
            raise RulesError(self.cx.mistakes)

    def _person(self, name: tree.Name) -> Expr | None:
        if not name.text[0].isupper():
            return None
        self._named.append(name.text)
        return self.sandbox.person(name)

    def _located(self, node: Node, step: Step) -> Step:
        named, self._named = self._named, []

        def run(values: list[Any]) -> None:
            self.fuel -= 1
            if self.fuel < 0:
                raise mistake(
                    node.place,
                    _("an example takes at most {limit} steps").format(limit=_MOST_STEPS),
                )
            try:
                self.sandbox.admit(named)
                step(values)
            except RulesError as error:
                if any(each.place.source == node.place.source for each in error.diagnostics):
                    raise
                raise RulesError(
                    [Diagnostic(node.place, _(_STEP_FAILED)), *error.diagnostics]
                ) from None
            except RegimentoError as error:
                raise mistake(node.place, str(error)) from None

        return run

    def _value(self, expr: Expr, variables: Sequence[Var]) -> Callable[[list[Any]], Any]:
        expr = self.cx.finished(self.cx.frozen(expr))
        function = cache(lambda: self.rules.code().function(expr, variables))
        return lambda values: self.sandbox.evaluate(function(), values)

    def _block(
        self, nodes: Sequence[tree.Statement], scope: Scope, variables: list[Var]
    ) -> list[Step]:
        steps = []
        for index, node in enumerate(nodes):
            match node:
                case tree.Let():
                    bind, scope = actions.local_let(self.cx, node, scope)
                    step = self._remember(bind.value, variables)
                    variables = [*variables, bind.variable]
                case tree.ForEach():
                    step = self._for_each(node, scope, variables)
                case tree.If():
                    step = self._if(node, nodes[index + 1 : index + 2], scope, variables)
                case tree.Else() if index and isinstance(nodes[index - 1], tree.If):
                    continue
                case tree.Given():
                    step = self._given(node, scope, variables)
                case tree.Expect():
                    step = self._expect(node, scope, variables)
                case tree.ExpectRefused():
                    step = self._expect_refused(node, scope, variables)
                case _:
                    step = self._action(node, scope, variables)
            steps.append(self._located(node, step))
        return steps

    def _remember(self, expr: Expr, variables: list[Var]) -> Step:
        value = self._value(expr, variables)
        return lambda values: values.append(value(values))

    def _for_each(self, node: tree.ForEach, scope: Scope, variables: list[Var]) -> Step:
        variable, source, test, inner = loops.clause(self.cx, node, scope)
        items, passes = self._value(source, variables), self._value(test, [*variables, variable])
        named, body = self._named, self._block(node.body, inner, [*variables, variable])
        self._named = named

        def run(values: list[Any]) -> None:
            for item in items(values):
                own = [*values, item]
                for step in body if passes(own) else ():
                    step(own)

        return run

    def _if(
        self, node: tree.If, following: Sequence[tree.Statement], scope: Scope, variables: list[Var]
    ) -> Step:
        test = self._value(operators.condition(self.cx, node.condition, scope), variables)
        rest = [line for other in following if isinstance(other, tree.Else) for line in other.body]
        then, otherwise = (self._block(body, scope, variables) for body in (node.body, rest))

        def run(values: list[Any]) -> None:
            own = [*values]
            for step in then if test(values) else otherwise:
                step(own)

        return run

    def _action(self, node: tree.Statement, scope: Scope, variables: list[Var]) -> Step:
        if isinstance(node, tree.Players | tree.Teams):
            self.cx.error(node.place, _("this line cannot stand here"))
            return lambda values: None
        acts = actions.check_actions(self.cx, [node], scope)
        return lambda values: self.sandbox.act(self.rules.code().procedure(acts, variables), values)

    def _happening(
        self,
        node: tree.Expression,
        after: tree.Expression | None,
        scope: Scope,
        variables: list[Var],
    ) -> Step:
        """A move, a recorded event, a set-up action, or a day to move on to."""
        cx = self.cx
        if isinstance(node, tree.Date) and not cx.domain.is_match:
            day = self._value(cx.check(node, scope), variables)
            return lambda values: self.sandbox.wait_until(day(values))
        if isinstance(node, tree.Target):
            name, arguments = tree.split(node)
            found = cx.find_event(name)
            if found and found[1].origin is Origin.DECLARED:
                return self._event(found[0], arguments, node, scope, variables)
            if not cx.domain.is_match:
                events = cx.own_names("event", name.place)
                cx.no_such(name, _("there is no event called {name}"), events)
                return lambda values: None
            if name.key not in scope.locals:
                acts = [do] if (do := actions.game_action(cx, node, scope)) else []
                return lambda values: self.sandbox.act(
                    self.rules.code().procedure(acts, variables), values
                )
        text = self._value(cx.expect(node, scope, TEXT), variables)
        taken = cx.expect(after, scope, DURATION) if after else constant(0, DURATION, node.place)
        seconds = self._value(taken, variables)
        return lambda values: self.sandbox.move(text(values), seconds(values))

    def _event(
        self,
        key: str,
        arguments: Sequence[tree.Expression],
        node: Node,
        scope: Scope,
        variables: list[Var],
    ) -> Step:
        cx, fields = self.cx, self.cx.program.events[key].fields
        when = constant(None, DATE, node.place)
        for argument in arguments:
            name, value = declarations.named_argument(argument) or (None, argument)
            if (
                name
                and name.key in ("date", "data")
                and not any(f.answers_to(name.key) for f in fields)
            ):
                when = cx.expect(value, scope, DATE)
                arguments = [other for other in arguments if other is not argument]
        filled = declarations.fill_fields(cx, fields, arguments, node.place, scope)
        parts = [self._value(expr, variables) for expr in filled]
        date: Callable[[list[Any]], datetime.date | None] = self._value(when, variables)
        return lambda values: self.sandbox.record(
            key, tuple(part(values) for part in parts), date(values)
        )

    def _given(self, node: tree.Given, scope: Scope, variables: list[Var]) -> Step:
        steps = [
            self._located(e, self._happening(e, node.after, scope, variables))
            for e in node.happenings
        ]

        def run(values: list[Any]) -> None:
            for step in steps:
                step(values)

        return run

    def _expect(self, node: tree.Expect, scope: Scope, variables: list[Var]) -> Step:
        whole = self._value(operators.condition(self.cx, node.condition, scope), variables)

        def run(values: list[Any]) -> None:
            if not whole(values):
                raise self._disappointment(node.condition, scope, variables, values)

        return run

    def _disappointment(
        self, node: tree.Expression, scope: Scope, variables: list[Var], values: list[Any]
    ) -> RulesError:
        """The first part of an expectation that fails, with the values that it compares."""
        if isinstance(node, tree.And):
            first = self.cx.check(node.left, scope)
            if self._value(first, variables)(values):
                return self._disappointment(
                    node.right, scope.knowing(first.proves[0]), variables, values
                )
            return self._disappointment(node.left, scope, variables, values)
        found = []
        if isinstance(node, tree.Comparison | tree.Inside):
            for side in (node.left, node.right):
                expr = self.cx.check(side, scope)
                shown = worded(self._value(expr, variables)(values), expr.type, self.sandbox.state)
                if side.text.strip("[]") != str(shown):
                    found.append(str(NamedValue(side.text, "", shown)))
        hint = _("In fact: {values}").format(values="; ".join(found)) if found else ""
        return mistake(node.place, _("this was expected, but is not so"), hint)

    def _expect_refused(self, node: tree.ExpectRefused, scope: Scope, variables: list[Var]) -> Step:
        written, citation = node.happening, node.citation
        attempt = self._happening(written, node.after, scope, variables)
        wanted = citation_of(citation.article, citation.paragraph) if citation else None

        def run(values: list[Any]) -> None:
            try:
                attempt(values)
            except Refused as refusal:
                cited = [article or "" for article, _reason in refusal.reasons]
                if wanted and not any(wanted in (c, c.partition(" § ")[0]) for c in cited):
                    message = _("this was refused, but not by {article}").format(
                        article=cite(wanted)
                    )
                    raise mistake(written.place, message, str(refusal)) from None
            else:
                raise mistake(written.place, _("this should have been refused, but was allowed"))

        return run
