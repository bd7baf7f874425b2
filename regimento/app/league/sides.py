"""Who is on whose side in an event, as far as the shape and the names of its fields tell.

Where they leave a doubt, two people are taken for partners: the secretary can still confirm.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from regimento.core.language.types import MEMBER, Field, Type
from regimento.core.league.events import DeclaredEvent
from regimento.core.league.events.declared import LEVEL, NAMES
from regimento.core.league.store.history import texts_in
from regimento.support.grouping import grouped
from regimento.support.jsontypes import Json
from regimento.support.text import plain

People = frozenset[str]
_WINNERS = re.compile(r"winners|vencedor(es|as)|ganhador(es|as)")
_PARTNERS = re.compile(r"partners?|teammates?|mates?|all(y|ies)|(parceir|aliad|companheir)[oa]s?")
_SIDES = re.compile(
    r"losers|team|side|pair|crew|home|away|opponents|perdedor(es|as)|time|equip[ea]|lado|dupla"
    rf"|mandantes|visitantes|adversari[oa]s|{_WINNERS.pattern}|{_PARTNERS.pattern}"
)
_STEMS: Sequence[Callable[[list[str]], object]] = (
    lambda words: tuple(words[:-1]),  # winner_1 and winner_2
    lambda words: words[0],  # red_attack and red_defence
    lambda words: words[-1],  # attack_red and defence_red
)


def words_in(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", plain(name)) or [name]


def is_called(pattern: re.Pattern[str], field: Field) -> bool:
    return any(pattern.fullmatch(word) for word in words_in(f"{field.name} {field.pt}"))


def side_of(member: str, event: DeclaredEvent, body: Mapping[str, Json]) -> People:
    """With the member. All names must be spelled as the league has them."""
    named = _named(event.record, body)
    sides = list(_sides(event.record, body))
    winners = _all(people for field, people in named if is_called(_WINNERS, field))
    everyone = _all(people for _field, people in named)
    if len(winners) > 1 and member in everyone - _all(sides):
        return everyone - _all(sides)  # Those who lost to partners were partners too.
    return _all(side for side in sides if member in side) | {member}


def _all(groups: Iterable[People]) -> People:
    return People().union(*groups)


def _people(kind: Type, value: Json) -> People:
    if kind.name == "record" and isinstance(value, dict):
        return _all(people for _field, people in _named(kind, value))
    if kind.name == "list" and isinstance(value, list | tuple):
        return _all(_people(kind.item, each) for each in value)
    return People(texts_in(value) if kind == MEMBER else ())


def _named(record: Type, values: Mapping[str, Json]) -> list[tuple[Field, People]]:
    found = ((field, _people(field.type, values.get(field.name))) for field in record.fields)
    return [(field, people) for field, people in found if people]


def _sides(record: Type, values: Mapping[str, Json]) -> Iterator[People]:
    named = _named(record, values)
    for field, people in named:
        if field.type.name == "record" or (field.type == NAMES and is_called(_SIDES, field)):
            yield people
        elif field.type.name == "list" and field.type != NAMES:
            yield from _sides_within(field.type, values[field.name])
    yield from _opposed([each for each in named if each[0].type == NAMES])
    yield from _named_alike([each for each in named if each[0].type in (MEMBER, NAMES)])


def _sides_within(kind: Type, value: Json) -> Iterator[People]:
    """Such as the side that each score has. Those who share a place are still rivals."""
    if kind == NAMES:
        yield _people(kind, value)
    elif kind.name == "list" and kind != LEVEL and isinstance(value, list | tuple):
        for each in value:
            yield from _sides_within(kind.item, each)
    elif kind.name == "record" and isinstance(value, dict):
        named = _named(kind, value)
        if len({words_in(field.name)[0] for field, _people in named}) == 1:  # player1 and player2
            yield _people(kind, value)
        yield from (people for field, people in named if field.type == NAMES)
        yield from _sides(kind, value)


def _opposed(lists: Sequence[tuple[Field, People]]) -> Iterator[People]:
    """Two lists of equal standing that share nobody, and are no part of a longer one."""
    whole = [(f, people) for f, people in lists if not any(people < more for _f, more in lists)]
    for (one, ours), (other, theirs) in combinations(whole, 2):
        if one.needed == other.needed and ours.isdisjoint(theirs):
            yield from (ours, theirs)


def _named_alike(named: Sequence[tuple[Field, People]]) -> Iterator[People]:
    for (one, ours), (other, theirs) in combinations(named, 2):
        first, second = set(words_in(one.name)), set(words_in(other.name))
        if first < second or second < first:  # home and home_partner
            yield ours | theirs
    for (_one, ours), (other, theirs) in pairwise(named):
        if _PARTNERS.fullmatch(plain(other.name)):
            yield ours | theirs
    for stem in _STEMS:
        keyed = [(stem(words_in(field.name)), people) for field, people in named]
        groups = [own for own in grouped(keyed, lambda each: each[0]) if len(own) > 1 and own[0][0]]
        if len(groups) > 1:
            yield from (_all(people for _stem, people in own) for own in groups)
            return
