"""Members' reports: who may make and confirm them, and that one match makes one entry."""

import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest
from manual import fenced

import regimento
from regimento.app.actors import SECRETARY, Actor, NotPermitted, Role
from regimento.app.league import log, previews, recording, reports, retries
from regimento.app.league.club import Club
from regimento.core.league.store.entries import Merge, Rename
from regimento.core.league.store.journal import Batch
from regimento.support.errors import OutOfDate, RegimentoError

ANA, BIA, CAIO, DUDA, EVA = map(Actor.member, ("Ana", "Bia", "Caio", "Duda", "Eva"))
SINGLES = {"event": "match", "players": "Ana, Bia", "winners": "Ana"}
DOUBLES = {"event": "match", "scores": "Ana+Caio:6, Bia+Duda:4"}
SHAPES = """ruleset "Shapes"
article 1 "Events"
  record pair(one: member, other: member)
  event teams(blue: list of member, red: list of member, blue_goals: whole number = 0,
    red_goals: whole number = 0, booked: list of member = [])
  event numbered(winner1: member, winner2: member, loser1: member, loser2: member)
  event partnered(home: member, home_partner: member, away: member, away_partner: member)
  event pairs(first: pair, second: pair)
  event table(players: list of member, winner: member, host: optional member)
  event race(order: finishing order)
  event duel(winner: member, loser: member)
  event queue(people: list of member)
  keep points = 0 per member
  on duel
    add 1 to points(winner)
  on teams
    for each p in blue
      add blue_goals to points(p)
    for each p in red
      add red_goals to points(p)
  on queue
    for each p in people where p is first(people)
      add 1 to points(p)
  table standings for p in members
    column player = p
    column points = points(p)
    order by points descending
"""


@pytest.fixture
def found(tmp_path):
    def found(rules="leagues/simple"):
        if "\n" in rules:
            (tmp_path / "club.rules").write_text(rules, "utf-8")
            rules = tmp_path / "club.rules"
        regimento.League.init(rules, tmp_path / "league.db")
        return Club(tmp_path / "league.db", served=True)

    return found


@pytest.fixture
def club(found):
    return found()


def amended(*lines):
    return 'ruleset "Ours"\nextends "leagues/simple"\narticle 8 "Reports"\n  ' + "\n  ".join(lines)


def signatures(club):
    return [tuple(entry.signature) for entry in club.replay(SECRETARY).history.events()]


def test_a_report_counts_once_the_other_side_confirms(club):
    filed = reports.submit(club, ANA, DOUBLES)
    assert filed.entry is None and signatures(club) == []
    for actor in (ANA, Actor.member(" ana"), CAIO, EVA):
        with pytest.raises(NotPermitted):
            reports.confirm(club, actor, filed.report)
    assert reports.confirm(club, DUDA, filed.report).entry == 2
    with pytest.raises(OutOfDate, match="as entry 2"):
        reports.confirm(club, BIA, filed.report)
    assert [*log.lines(club, ANA)][-1].notes == ["entered by Ana, confirmed by Duda"]


def test_nobody_reports_for_others_or_counts_alone(club):
    with pytest.raises(NotPermitted, match="names you"):
        reports.submit(club, EVA, SINGLES)
    bye = reports.submit(club, ANA, {"event": "bye", "player": "Ana"}).report
    assert reports.submit(club, ANA, {"event": "bye", "player": "ANA"}).entry is None
    with pytest.raises(NotPermitted):
        reports.confirm(club, BIA, bye)
    reports.confirm(club, SECRETARY, bye)
    assert signatures(club) == [("Ana", "")]


@pytest.mark.parametrize(
    ("event", "confirmers"),
    [
        ("teams blue=Ana,Caio red=Bia,Duda booked=Ana,Bia", ["Bia", "Duda"]),
        ("numbered winner1=Bia winner2=Duda loser1=Caio loser2=Ana", ["Bia", "Duda"]),
        ("partnered home=Caio home_partner=Ana away=Bia away_partner=Duda", ["Bia", "Duda"]),
        ("pairs first=Ana>Caio second=Bia>Duda", ["Bia", "Duda"]),
        ("table players=Ana,Bia,Caio winner=Bia host=Eva", ["Bia", "Caio", "Eva"]),
        ("race order=Bia,Ana=Caio", ["Bia", "Caio"]),
        ("duel winner=Ana loser=Bia", ["Bia"]),
        ("match players=Ana,Bia,Caio,Duda winners=Ana,Caio", ["Bia", "Duda"]),
        ("match players=Ana,Bia,Caio,Duda winners=Bia,Duda", ["Bia", "Duda"]),
        ("match players=Ana,Bia,Caio winners=Bia", ["Bia", "Caio"]),
        ("match players=Ana,Bia winners=Ana,Bia", []),
    ],
)
def test_sides_are_read_from_the_fields(found, event, confirmers):
    name, *fields = event.split()
    club = found("leagues/simple" if name == "match" else SHAPES)
    values = {"event": name, **dict(field.split("=", 1) for field in fields)}
    assert previews.preview(club, ANA, values).confirmers == confirmers


def test_names_are_read_as_they_are_when_it_is_confirmed(club):
    for loser in ("Bia", "Caio", "Duda"):
        recording.record(club, SECRETARY, SINGLES | {"players": ["Eva", loser], "winners": "Eva"})
    number = reports.submit(club, BIA, SINGLES | {"players": "Bia, Caio, Duda", "winners": "Bia"})[
        1
    ]
    recording.change_name(club, SECRETARY, Rename("Bia", "Beatriz"))
    recording.change_name(club, SECRETARY, Merge("Caio", "Beatriz"))
    for name in ("Bia", "Beatriz", "Caio"):
        with pytest.raises(NotPermitted, match="their own"):
            reports.confirm(club, Actor.member(name), number)
    with pytest.raises(regimento.Refused, match="named twice"):
        reports.confirm(club, DUDA, number)
    assert previews.examine(club, DUDA, number).refusal.article == "2 § 1"


def test_both_captains_make_one_entry_and_a_second_match_another(club):
    turned = {"event": "match", "scores": "Duda+Bia:4, Caio+Ana:6"}
    first = reports.submit(club, ANA, DOUBLES)
    assert reports.submit(club, CAIO, turned)[:2] == (None, first.report)
    assert reports.submit(club, BIA, turned).entry == 2
    assert reports.submit(club, DUDA, DOUBLES).entry == 2
    second = reports.submit(club, BIA, turned)
    assert second.entry is None
    assert reports.confirm(club, SECRETARY, second.report).entry == 3
    assert reports.submit(club, ANA, DOUBLES).entry == 3
    assert signatures(club) == [("Ana", "Bia"), ("Bia", "")]


@pytest.mark.parametrize(
    ("event", "ours", "theirs", "is_same"),
    [
        ("teams", "blue=Ana red=Bia blue_goals=2", "blue=Bia red=Ana red_goals=2", True),
        ("teams", "blue=Ana red=Bia blue_goals=2", "blue=Bia red=Ana blue_goals=2", False),
        ("duel", "winner=Ana loser=Bia", "winner=Bia loser=Ana", False),
        ("race", "order=Ana,Bia", "order=Bia,Ana", False),
        ("race", "order=Caio,Ana=Bia", "order=Caio,Bia=Ana", True),
        ("queue", "people=Ana,Bia", "people=Bia,Ana", False),
    ],
)
def test_another_order_is_the_same_only_if_the_result_is(found, event, ours, theirs, is_same):
    club = found(SHAPES)
    for actor, fields in ((ANA, ours), (BIA, theirs)):
        reports.submit(club, actor, dict((f.split("=", 1) for f in fields.split()), event=event))
    assert len(signatures(club)) == is_same
    waiting = previews.waiting(club, SECRETARY)
    assert [len(each.conflicts) for each in waiting] == ([] if is_same else [1, 1])


def test_what_comes_at_the_same_moment_makes_one_entry(club):
    def confirm(actor):
        try:
            return reports.confirm(Club(club.path), actor, 2).entry
        except OutOfDate:
            return None

    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(lambda a: reports.submit(Club(club.path), a, DOUBLES), (ANA, BIA, CAIO, DUDA))
        )
        assert len(signatures(club)) == 1 and previews.waiting(club, SECRETARY) == []
        reports.submit(club, ANA, DOUBLES)
        assert sorted(pool.map(confirm, (BIA, DUDA, SECRETARY)), key=bool) == [None, None, 3]


def test_what_the_secretary_enters_meanwhile_settles_a_report(club):
    numbers = [reports.submit(club, ANA, SINGLES).report for _match in range(3)]
    assert reports.submit(club, Actor(Role.SECRETARY, "Eva"), SINGLES).entry == 2
    recording.record(Club(club.path), SECRETARY, SINGLES | {"players": "Bia, Ana"})
    with pytest.raises(OutOfDate, match="as entry 3"):
        reports.confirm(club, BIA, numbers[1])
    assert [each.report.number for each in previews.waiting(club, BIA)] == numbers[2:]
    assert signatures(club) == [("Ana", "Eva"), (None, None)]


def test_a_kill_between_the_two_files_makes_one_entry(club, monkeypatch):
    for _try in range(2):
        with retries.requested_as("report"):
            assert reports.submit(club, ANA, SINGLES).report == 1
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Batch, "_store", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        with retries.requested_as("confirmation"):
            reports.confirm(club, BIA, 1)
    club = Club(club.path)
    recording.record(club, SECRETARY, {"event": "bye", "player": "Eva"})
    assert [each.may_confirm for each in previews.waiting(club, BIA)] == [True]
    for _try in range(2):
        with retries.requested_as("confirmation"):
            assert reports.confirm(club, BIA, 1).entry == 3
    assert signatures(club)[1:] == [("Ana", "Bia")] and previews.waiting(club, BIA) == []


def test_a_seasons_first_result_moves_only_those_who_played(club):
    recording.record(club, SECRETARY, DOUBLES | {"date": "2020-05-01"})
    moves = previews.preview(club, ANA, SINGLES).effect.outcome.moves
    assert [(move.who, move.how) for move in moves if move.table == "standings"] == [
        ("Ana", "entered"),
        ("Bia", "entered"),
    ]


def test_disputing_and_withdrawing(club):
    number = reports.submit(club, ANA, DOUBLES).report
    for act, actor in ((reports.dispute, EVA), (reports.dispute, ANA), (reports.withdraw, BIA)):
        with pytest.raises(NotPermitted):
            act(club, actor, number)
    reports.dispute(club, BIA, number, "It was 6-5")
    with pytest.raises(NotPermitted, match="the secretary decides"):
        reports.confirm(club, DUDA, number)
    assert reports.submit(club, DUDA, DOUBLES).entry is None
    assert previews.waiting(club, EVA) == []
    assert previews.waiting(club, SECRETARY)[0].steps[0].remark == "It was 6-5"
    reports.withdraw(club, ANA, number)
    with pytest.raises(OutOfDate, match="withdrawn"):
        reports.confirm(club, SECRETARY, number)
    assert signatures(club) == []


def test_the_manuals_captains(found):
    club = found(next(block for kind, block in fenced("leagues.md") if kind == "rules"))
    for event in (SINGLES, {"event": "appointment", "player": "Ana"}, {"event": "folga"}):
        with pytest.raises(NotPermitted, match=r"\(Art. 8\)") as refusal:
            reports.submit(club, ANA, event)
        assert refusal.value.article == "8"
    assert [event.name for event in previews.enterable(club, ANA)] == ["match"]
    for name in ("Ana", "Bia"):
        reports.submit(club, SECRETARY, {"event": "appointment", "player": name})
    assert [reports.submit(club, each, SINGLES).entry for each in (ANA, BIA, ANA)] == [4, 4, 5]


def test_the_rules_say_who_confirms_and_one_that_fails_permits_nothing(found):
    club = found(
        amended(
            'let may_confirm(p) = name(p) is "Eva" or 1 / (count(other_side) - 1) > 0',
            'let needs_confirmation = event_reported is "match"',
        )
    )
    assert reports.submit(club, ANA, {"event": "bye", "player": "Ana"}).entry == 2
    number = reports.submit(club, ANA, SINGLES).report
    with pytest.raises(NotPermitted, match=r"Art\. 8"):
        reports.confirm(club, BIA, number)
    assert reports.confirm(club, EVA, number).entry == 3


def test_a_misspelt_event_is_a_mistake_in_the_rules(found):
    with pytest.raises(regimento.RulesError, match="no event is called"):
        found(amended('let secretary_records = ["by"]'))


def test_a_member_cannot_end_a_ballot_with_a_future_date(found, tmp_path):
    club = found(amended("let ballot_lasts = 7 days"))
    recording.record(club, SECRETARY, SINGLES)
    (tmp_path / "more.rules").write_text('amendment "More"\namend article 4\n  let win_points = 4')
    regimento.League(club.path).propose(tmp_path / "more.rules", by="Ana")
    with pytest.raises(RegimentoError, match="still running"):
        reports.submit(club, ANA, SINGLES | {"date": club.today() + datetime.timedelta(30)})
    assert reports.submit(club, ANA, SINGLES | {"date": club.today() + datetime.timedelta(1)})[1]
