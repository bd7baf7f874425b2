"""Which word may follow which: a small grammar of the Portuguese clause, read from left to right.

Each step has a cost: 0 for what anyone would write, up to 3 for what a poet might, and `FAULT` for
a word out of place or out of agreement. After a fault the reading starts afresh, so that any verse
that people have begun can still be carried on.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Literal, NamedTuple

from regimento.plugins.poetic._inflection import Form, Role

FAULT = 10.0

# What was read last.
Place = Literal[
    "start", "opener", "and", "relative", "preposition", "contracting", "article", "determiner",
    "epithet", "noun", "adjective", "pronoun", "negation", "clitic", "degree", "adverb",
    "copula", "modal", "transitive", "intransitive",
]  # fmt: skip
_Costs = dict[Place, float]


class Clause(NamedTuple):
    place: Place = "start"
    agreement: Form | None = None
    """What the next noun or adjective must agree with."""
    subject: Form | None = None
    has_verb: bool = False


Step = tuple[float, Clause]

_WHOLE: _Costs = {"noun": 0, "adjective": 0, "intransitive": 0, "adverb": 0.3, "pronoun": 1}
_BEFORE_PREPOSITION: _Costs = _WHOLE | {"start": 0.3, "opener": 0.3, "copula": 1, "transitive": 1.2}
_BEFORE_VERB: _Costs = _WHOLE | {"pronoun": 0, "relative": 0, "negation": 0, "clitic": 0}
_BEFORE_VERB |= {"start": 0.3, "opener": 0.3, "and": 0, "intransitive": FAULT}
_BEFORE_ADVERB: _Costs = {"start": 0.2, "opener": 0.3, "intransitive": 0, "copula": 0.5}
_BEFORE_ADVERB |= {"transitive": 0.5, "noun": 1.2, "adjective": 1.2, "pronoun": 1, "adverb": 3}
_BEFORE_INFINITIVE: _Costs = {"modal": 0, "preposition": 0.8, "contracting": 1, "start": 2}
_ENDINGS: _Costs = {"noun": 0, "adjective": 0, "intransitive": 0, "transitive": 1.5}
_VERBS: dict[Role, Place] = {
    Role.COPULA: "copula",
    Role.MODAL: "modal",
    Role.TRANSITIVE: "transitive",
    Role.INTRANSITIVE: "intransitive",
}
_PREPOSITIONS = ("preposition", "contracting")
_INSIDE_NOUN_PHRASE = ("article", "determiner", "epithet")
_CONTENT = {Role.NOUN, Role.ADJECTIVE, Role.INFINITIVE, Role.GERUND, *_VERBS} - {Role.COPULA}


def is_content(form: Form) -> bool:
    return form.role in _CONTENT


class _Steps(dict[Form, Step]):
    def __init__(self, clause: Clause) -> None:
        self.clause = clause

    def __missing__(self, form: Form) -> Step:
        cost, following = _step(self.clause, form)
        if cost >= FAULT:
            # Anything may open a verse, or a hand's last tiles could never be laid.
            at_start = self.clause.place == "start"
            cost, following = (3, following) if at_start else (FAULT, steps_from(Clause())[form][1])
        self[form] = cost, following
        return cost, following


@cache
def steps_from(clause: Clause) -> Mapping[Form, Step]:
    """For any word, what it costs to come next, and how the clause then stands."""
    return _Steps(clause)


def ending_cost(clause: Clause) -> float:
    """What it costs to stop here."""
    return _ENDINGS.get(clause.place, FAULT) + (0 if clause.has_verb else 2)


def faults(forms: Iterable[Form]) -> int:
    clause, found = Clause(), 0
    for form in forms:
        cost, clause = steps_from(clause)[form]
        found += cost >= FAULT
    return found


def _step(clause: Clause, form: Form) -> Step:
    place = clause.place
    match form.role:
        case Role.ARTICLE | Role.DETERMINER | Role.POSSESSIVE:
            return _determiner(clause, form)
        case Role.NOUN:
            return _noun(clause, form)
        case Role.ADJECTIVE:
            return _adjective(clause, form)
        case Role.PRONOUN:
            cost, opened = _open_noun_phrase(clause, form)
            is_subject = place not in _PREPOSITIONS and not opened.has_verb
            return cost if is_subject else FAULT, opened._replace(place="pronoun")
        case Role.OBLIQUE:
            return 0 if place in _PREPOSITIONS else FAULT, clause._replace(place="adverb")
        case Role.CONTRACTION:
            inside = clause._replace(place="article", agreement=_features(form))
            return _BEFORE_PREPOSITION.get(place, FAULT), inside
        case Role.PREPOSITION | Role.CONTRACTING:
            kind: Place = "preposition" if form.role is Role.PREPOSITION else "contracting"
            return _BEFORE_PREPOSITION.get(place, FAULT), clause._replace(
                place=kind, agreement=None
            )
        case Role.NEGATION | Role.CLITIC:
            return _before_verb(clause, form)
        case Role.ADVERB:
            # What a verb still asks for may come after an adverb.
            waits = place in ("copula", "transitive")
            return _BEFORE_ADVERB.get(place, FAULT), clause._replace(
                place=place if waits else "adverb"
            )
        case Role.DEGREE:
            fits = place in ("noun", "copula", "intransitive", "start")
            return 0.3 if fits else FAULT, clause._replace(place="degree")
        case Role.AND | Role.RELATIVE | Role.OPENER:
            return _conjunction(clause, form)
        case Role.INFINITIVE:
            return _BEFORE_INFINITIVE.get(place, FAULT), clause._replace(place="intransitive")
        case Role.GERUND:
            fits = place in ("start", "noun", "adjective", "intransitive")
            return 1 if fits else FAULT, clause._replace(place="intransitive")
    return _verb(clause, form)


def _conjunction(clause: Clause, form: Form) -> Step:
    place = clause.place
    if place == "start":
        return 0.3, Clause("relative" if form.role is Role.RELATIVE else "opener")
    named = clause.agreement if place in ("noun", "adjective") else None
    if form.role is Role.RELATIVE:
        return 0.3 if named else FAULT, Clause("relative", None, named)
    if form.role is Role.OPENER:
        return ending_cost(clause) + 0.8, Clause("opener")
    paired = named if place == "adjective" else None
    return _ENDINGS.get(place, FAULT) + 0.9, clause._replace(place="and", agreement=paired)


def _features(form: Form) -> Form:
    return Form(Role.NOUN, form.gender, form.plural, form.person)


def _agrees(one: Form | None, other: Form) -> bool:
    return one is None or (
        one.plural == other.plural and one.gender + other.gender not in ("mf", "fm")
    )


def _open_noun_phrase(clause: Clause, form: Form) -> Step:
    place, features = clause.place, _features(form)
    opened = clause._replace(agreement=features)
    if place in _PREPOSITIONS or place == "transitive":
        return 0, opened
    if place == "copula":
        return 0.5 if clause.subject and clause.subject.plural == form.plural else FAULT, opened
    if place == "and" and not clause.has_verb:
        both = Form(Role.NOUN, "m", True)
        return 1 if clause.subject and form.role is not Role.PRONOUN else FAULT, opened._replace(
            subject=both
        )
    if place in ("start", "opener", "and"):
        return 1 if clause.has_verb else 0, Clause(place, features, features)
    if place in ("noun", "adjective", "adverb", "relative") and not (
        clause.subject or clause.has_verb
    ):
        return 0.8, opened._replace(subject=features)
    if place == "intransitive" and clause.subject == Form(Role.PRONOUN, "", form.plural):
        return 0.2, opened._replace(subject=features)  # cai a chuva
    return FAULT, opened


def _determiner(clause: Clause, form: Form) -> Step:
    if form.role is Role.POSSESSIVE and clause.place == "article":
        return 0 if _agrees(clause.agreement, form) else FAULT, clause._replace(place="determiner")
    cost, opened = _open_noun_phrase(clause, form)
    if clause.place == "contracting" and form.role is not Role.POSSESSIVE:
        cost = FAULT if form.role is Role.ARTICLE else 2
    return cost, opened._replace(place="article" if form.role is Role.ARTICLE else "determiner")


def _noun(clause: Clause, form: Form) -> Step:
    if clause.place in _INSIDE_NOUN_PHRASE:
        cost = 0 if _agrees(clause.agreement, form) else FAULT
        return cost, clause._replace(place="noun", agreement=form)
    cost, opened = _open_noun_phrase(clause, form)
    if clause.place in ("noun", "adjective"):
        cost = FAULT
    elif clause.place not in _PREPOSITIONS:  # With no article, a plural does better.
        cost += 1.2 if form.plural else 2.8
    return cost + 0.3, opened._replace(place="noun")


def _adjective(clause: Clause, form: Form) -> Step:
    place, agreement = clause.place, clause.agreement
    if place in ("article", "determiner"):
        known = _features(form) if form.gender else agreement
        cost = 1 if _agrees(agreement, form) else FAULT
        return cost, clause._replace(place="epithet", agreement=known)
    if place == "start":
        return 2, Clause("epithet", _features(form), _features(form))
    if place in ("copula", "intransitive"):
        agreement = clause.subject
    costs: _Costs = {"noun": 0, "degree": 0, "copula": 0, "intransitive": 1.2, "adjective": 2.8}
    if agreement:
        costs["and"] = 0
    cost = costs.get(place, FAULT) if _agrees(agreement, form) else FAULT
    return cost, clause._replace(place="adjective", agreement=agreement)


def _before_verb(clause: Clause, form: Form) -> Step:
    place = clause.place
    cost = _BEFORE_VERB.get(place, FAULT)
    if place == "clitic" or clause.has_verb != (place == "and"):
        cost = FAULT
    if form.role is Role.CLITIC:
        return cost + (2 if place == "start" else 0.3), clause._replace(
            place="clitic", has_verb=False
        )
    return FAULT if place == "negation" else cost, clause._replace(place="negation", has_verb=False)


def _verb(clause: Clause, form: Form) -> Step:
    place, subject, kind = clause.place, clause.subject, _VERBS[form.role]
    cost = _BEFORE_VERB.get(place, FAULT)
    if clause.has_verb != (place == "and"):  # A second verb needs an "e", and a first takes none.
        cost = FAULT
    if subject is None:
        cost += 1.5 if form.person == 2 else 0.5
        subject = Form(Role.PRONOUN, "", form.plural, form.person)  # It may yet be named.
    elif (subject.person, subject.plural) != (form.person, form.plural):
        cost = FAULT
    if place == "clitic":  # The pronoun is the object.
        cost, kind = (cost if kind == "transitive" else FAULT), "intransitive"
    return cost, Clause(kind, subject, subject, True)
