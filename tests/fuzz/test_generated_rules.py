"""Well-typed rules, made at random, mean the same compiled, traced, and worked out by hand.

Each expression is drawn together with a Python function of the names in scope that gives its value.
"""

import operator
from fractions import Fraction
from math import floor

from effort import tries
from hypothesis import given, settings
from hypothesis import strategies as st

import regimento
from regimento.grammar.syntax import Source

BASE = regimento.load("dominoes/draw").sources
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": Fraction}
COMPARISONS = {"<": operator.lt, "==": operator.eq, ">=": operator.ge, "is not": operator.ne}


class Writer:
    def __init__(self, random):
        self.random, self.lets = random, []

    def number(self, depth, names):
        pick, deeper = self.random.choice, depth - 1
        form = pick(range(9)) if depth else pick(range(2))
        if form == 0:
            value = pick(range(5))
            return str(value), lambda known: value
        if form == 1:
            name = pick(names)
            return name, lambda known: known[name]
        (a, f), (b, g) = self.number(deeper, names), self.number(deeper, names)
        if form == 2:
            sign = pick(list(OPERATORS))
            return f"({a} {sign} {b})", lambda known: OPERATORS[sign](f(known), g(known))
        if form == 3:
            c, test = self.test(deeper, names)
            return f"(if {c} then {a} else {b})", lambda known: (f if test(known) else g)(known)
        if form == 4:
            return f"floor({a} / ({b} * {b} + 1))", lambda k: floor(Fraction(f(k), g(k) ** 2 + 1))
        if form == 5:
            body, h = self.number(deeper, ["n", "tally", "round"])
            self.lets.append(f"  let f{len(self.lets)}(n) = {body}\n")
            return f"f{len(self.lets) - 1}({a})", lambda known: h(known | {"n": f(known)})
        items, values = self.numbers(deeper, names)
        if form == 6:
            return f"(max({items}) otherwise {a})", lambda k: max(values(k) or [f(k)])
        function = {7: sum, 8: len}[form]
        return f"{'sum' if form == 7 else 'count'}({items})", lambda k: function(values(k))

    def numbers(self, depth, names):
        name = f"x{depth}"
        inner = [*names, name]
        (c, test), (v, value) = self.test(depth, inner), self.number(depth, inner)

        def scopes(known):
            return [s for x in (0, 1, 2, known["round"]) if test(s := known | {name: x})]

        def best(known):
            top = max(map(value, scopes(known)), default=None)
            return [scope[name] for scope in scopes(known) if value(scope) == top]

        query = f"{name} in [0, 1, 2, round] where {c}"
        if self.random.choice([True, False]):
            return f"best({query} by {v})", best
        return f"{v} for {query}", lambda known: [value(scope) for scope in scopes(known)]

    def test(self, depth, names):
        form = self.random.choice(range(4)) if depth else 0
        if form == 0:
            (a, f), (b, g) = self.number(depth, names), self.number(0, names)
            sign = self.random.choice(list(COMPARISONS))
            return f"({a} {sign} {b})", lambda known: COMPARISONS[sign](f(known), g(known))
        (a, f), (b, g) = self.test(depth - 1, names), self.test(depth - 1, names)
        return {
            1: (f"({a} and {b})", lambda known: f(known) and g(known)),
            2: (f"({a} or {b})", lambda known: f(known) or g(known)),
            3: (f"(not {a})", lambda known: not f(known)),
        }[form]


@settings(max_examples=tries(40))
@given(st.randoms(use_true_random=True))
def test_the_fast_form_the_tracing_form_and_plain_python_agree(random):
    writer, names = Writer(random), ["tally", "round", "given_number"]
    (value, work_out), (test, holds) = writer.number(3, names), writer.test(2, names)
    text = (
        f'ruleset "Generated"\narticle 11\n{"".join(writer.lets)}  keep tally = 0\n'
        f"  keep outcome = 0\n  event try(given_number: number)\n  forbid try when {test}\n"
        f"  on try\n    add 1 to tally\n    set outcome to {value}\n"
        f'  example "uses every let"\n    expect yes'
        + "".join(f" and f{number}(0) == 0" for number in range(len(writer.lets)))
    )
    try:
        match = regimento.Match(regimento.Rules([*BASE, Source("g", text)]), ["A", "B"], seed=1)
    except regimento.RulesError as error:
        assert {each.message for each in error.diagnostics} == {"division by zero"}, text
        return
    for number in range(-1, 4):
        known = {"tally": len(match.history), "round": 1, "given_number": number}
        try:
            expected = None if holds(known) else work_out(known)
        except ZeroDivisionError:
            continue
        try:
            match.play(f"try {number}")
        except regimento.Refused:
            assert expected is None, text
        else:
            assert match.table.read("outcome") == expected, text
    *_earlier, traced = match.positions(tracing=True)
    assert traced.cells == match.table.cells, text
