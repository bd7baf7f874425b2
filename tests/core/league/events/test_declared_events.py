"""Events as rule text declares them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from fractions import Fraction

import pytest

import regimento
from regimento.core.language.types import WHOLE, Field
from regimento.core.league.events import BadEvent, Converter, DeclaredEvent, Events, events_of
from regimento.core.league.events.dated import DatedEvents
from regimento.support.i18n import reading_in

RULES = """ruleset "Cups"
extends "leagues/simple"
article 900
  record colocação(who: member, points: number = 1.5)
  choices piso = saibro, tacão
  event cup(places: list of colocação, length: duration = 2 minutes, floor: optional piso)
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "cups.rules"
    path.write_text(RULES, "utf-8")
    return regimento.load(path)


def test_defaults_are_not_stored_and_reach_the_rules(rules):
    events = events_of(rules)
    cup = events.check({"event": "cup", "places": "Ana; Bia:0,25", "floor": "TACAO"})
    assert cup["places"] == [{"who": "Ana"}, {"who": "Bia", "points": "0.25"}]
    assert events.typed(cup)["places"][0] == {"who": "Ana", "points": Fraction(3, 2)}
    places = (("ANA", Fraction(3, 2)), ("BIA", Fraction(1, 4)))
    assert Converter(rules, str.upper).convert(cup) == ("cup", (places, 120, "tacão"))


def test_threads_share_events_and_each_reads_its_own_language(rules):
    events = events_of(rules)

    def complaint(code):
        with reading_in(code), pytest.raises(BadEvent) as caught:
            events.check({"event": "cup", "places": "Ana:x"})
        return str(caught.value)

    with ThreadPoolExecutor(8) as pool:
        heard = list(pool.map(complaint, ["en", "pt"] * 20))
    assert all("a number" in text for text in heard[::2])
    assert all("um número" in text for text in heard[1::2])


def test_an_event_with_no_date_follows_the_rules_of_the_given_day():
    before = Events([DeclaredEvent("bye")])
    after = Events([DeclaredEvent("bye", (Field("round", WHOLE),))])
    versions = [(None, before), (date(2020, 6, 1), after)]
    assert DatedEvents(versions, date(2020, 5, 31)).check({"event": "bye"}) == {"event": "bye"}
    with pytest.raises(BadEvent, match='"round" is missing'):
        DatedEvents(versions, date(2020, 6, 1)).check({"event": "bye"})
