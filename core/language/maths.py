"""Powers, roots, logarithms and averages.

What cannot be exact goes through `decimal`, which gives the same digits on every machine, and is
then rounded as any fraction that has outgrown its limit is.
"""

import decimal
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction

from regimento.core.language.figures import Number, show_number
from regimento.core.language.runtime import (
    SIGNIFICANT_DIGITS,
    Budgeted,
    Fault,
    checked,
    divide,
    rounded,
    spend,
    too_large,
    total,
)
from regimento.support.i18n import _

STEPS = 400  # what one of these is charged
_EXACT_BITS = 400  # the largest power that is worked out in full


def _context(digits: int) -> decimal.Context:
    """Every setting is given, so that nothing depends on the program that Regimento runs in."""
    traps: list[type[decimal.DecimalException]] = [decimal.Overflow]
    return decimal.Context(digits, decimal.ROUND_HALF_EVEN, -200, 200, 1, 0, [], traps)


_GOING_IN = _context(70)
_WORKING = _context(SIGNIFICANT_DIGITS + 8)


def _through_decimal(function: Callable[..., Decimal], *numbers: Number) -> Number:
    try:
        given = (_GOING_IN.divide(number.numerator, number.denominator) for number in numbers)
        return rounded(Fraction(function(*given)))
    except decimal.Overflow:
        raise too_large() from None


def power(state: Budgeted, base: Number, exponent: Number) -> Number:
    if exponent == 2 and type(base) is int and abs(base) < 2**31:  # far quicker than a fraction
        spend(state, 5)
        return base * base
    if exponent < 0 and not base:
        return divide(1, base)
    if exponent.denominator == 1:
        bits = max(base.numerator.bit_length(), base.denominator.bit_length())
        if bits <= 1 or bits * abs(exponent.numerator) <= _EXACT_BITS:
            spend(state, 5 if bits * abs(exponent.numerator) < 64 else 50)
            return checked(Fraction(base) ** exponent.numerator)
    elif base < 0:
        message = _("{number} is negative, so its power must be a whole number")
        raise Fault(message.format(number=show_number(base)))
    spend(state, STEPS)
    return _through_decimal(_WORKING.power, base, exponent)


def sqrt(number: Number) -> Number:
    if number < 0:
        message = _("{number} is negative, and has no square root")
        raise Fault(message.format(number=show_number(number)))
    return _through_decimal(_WORKING.sqrt, number)


def ln(number: Number) -> Number:
    if number <= 0:
        message = _("{number} is not above zero, and has no logarithm")
        raise Fault(message.format(number=show_number(number)))
    return _through_decimal(_WORKING.ln, number)


def exp(number: Number) -> Number:
    return _through_decimal(_WORKING.exp, number)


def average(numbers: Sequence[Number]) -> Number | None:
    return divide(total(numbers), len(numbers)) if numbers else None


def median(state: Budgeted, numbers: Sequence[Number]) -> Number | None:
    count = len(numbers)
    spend(state, count * count.bit_length())
    return average(sorted(numbers)[(count - 1) // 2 : count // 2 + 1])
