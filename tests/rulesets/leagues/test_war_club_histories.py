"""`leagues/war-club` against the reference history, and against a plain fold on random ones."""

import itertools
import json
import re
from collections import Counter

import pytest
from war_club_histories import attempts
from war_club_oracle import TABLES, Club, Refusal, fold

import regimento

from .rows import assert_same_table

SEEDS = range(8)
LENGTH = 500


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def tried(seed):
    return list(itertools.islice(attempts(seed), LENGTH))


def test_the_reference_history_gives_the_reference_tables(new_league, reference_data):
    folder = reference_data / "war-club"
    league = new_league("war-club")
    league.import_file(folder / "history.jsonl")
    for name, expected in json.loads((folder / "tables.json").read_text("utf-8")).items():
        assert_same_table(league.table(name), expected, name)
    for month in lines(folder / "monthly.jsonl"):
        for name in ("targets", "invitations"):
            assert_same_table(league.table(name, on=month["on"]), month[name], (name, month["on"]))


def test_the_plain_fold_gives_the_reference_tables_too(reference_data):
    club = fold(lines(reference_data / "war-club" / "history.jsonl"))
    expected = json.loads((reference_data / "war-club" / "tables.json").read_text("utf-8"))
    assert {name: club.table(name) for name in TABLES} == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_history_gives_the_tables_of_the_plain_fold(new_league, seed):
    events = [event for event, article in tried(seed) if article is None]
    league, club = new_league("war-club", events=events), fold(events)
    for name in TABLES:
        assert_same_table(league.table(name), club.table(name), name)
    for day in [event["date"] for event in events[20::120]]:
        club = fold(event for event in events if event["date"] <= day)
        for name in ("targets", "invitations"):
            assert_same_table(league.table(name, on=day), club.table(name), (name, day))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_same_events_are_refused_by_the_same_articles(new_league, seed):
    events, articles = zip(*tried(seed), strict=True)
    with pytest.raises(regimento.RegimentoError) as caught:
        new_league("war-club", events=events)
    # The message groups those that are alike, and the error has them all.
    cited = [(str(n), re.search(r"Art\. (\d+)", cause)[1]) for n, cause in caught.value.problems]
    assert cited == [(str(line), article) for line, article in enumerate(articles, 1) if article]


def test_the_random_histories_reach_every_rule():
    reached = Counter()
    for seed in SEEDS:
        club = Club()
        for event, article in tried(seed):
            if article:
                with pytest.raises(Refusal):
                    club.record(event)
            else:
                club.record(event)
        reached += club.reached + Counter(row["title"] for row in club.table("titles"))
    refusals = {branch for branch in reached if branch.startswith("refused")}
    assert len(refusals) == 19
    assert set(reached) - refusals == {
        *("MVWar", "MEWar", "SuperWar", "MWar", "EWar", "CE"),
        *("valid: founding", "valid: balanced", "valid: by the exception"),
        *("not valid: too early", "not valid: few ranked", "not valid: few entrants"),
        *("not valid: passed over", "not valid: a ranked player left out of six"),
        *("adjusted for a row", "adjusted in all", "expelled for a row", "expelled as adjusted"),
        *("declined with a surplus", "rejections cleared", "listed on another day"),
        *("newcomer admitted", "late share", "came back within the season"),
        *("punishment carried", "punishment failed"),
    }
