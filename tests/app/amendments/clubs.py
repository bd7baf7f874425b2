"""Small clubs to vote in."""

import itertools
import json
from datetime import datetime
from pathlib import Path

import pytest

import regimento
from regimento.support.clock import StoppedClock

EXAMPLES = Path(__file__).parent / "examples"
MAJORITY_60, THREE_RANKED = EXAMPLES / "majority-60.rules", EXAMPLES / "three-ranked.rules"
TEN = ["Ana", "Bia", "Caio", "Duda", "Edu", "Fabi", "Gil", "Hugo", "Iara", "Juca"]

CHESS = """ruleset "Chess"
article 1 "Games"
  > Members join, and report their games.
  event join(player: member)
  event leave(player: member)
  event game(winner: member, loser: member)
  keep active = no per member
  on join
    set active(player) to yes
  on leave
    set active(player) to no
article 2 "Points"
  > A win is worth {win}.
  let win = 1
  keep points = 0 per member each season
  on game
    add win to points(winner)
  table standings for m in members
    column player = m
    column points = points(m)
    order by points descending
  title Champion each season = best(m in members where points(m) > 0 by points(m))
article 3 "Losses"
  > Losses are counted.
  keep losses = 0 per member
  on game
    add 1 to losses(loser)
  table defeats for m in members where losses(m) > 0
    column player = m
    column losses = losses(m)
    sort by losses descending
article 4 "Amendments"
  > Most of the votes cast carry a change.
  let electorate = [m in members where active(m)]
  let passes = votes_for > votes_against
"""
THREE_POINTS = "amend article 2\n  let win = 3"


class Club(regimento.League):
    """A league in the current folder, with short ways to bring a ballot about."""

    _numbers = itertools.count(1)

    def add(self, *events):
        path = Path(f"events-{next(self._numbers)}.jsonl")
        path.write_text("".join(json.dumps(event) + "\n" for event in events), "utf-8")
        self.import_file(path)
        return self

    def file(self, articles):
        if isinstance(articles, Path):
            return articles
        path = Path(f"change-{next(self._numbers)}.rules")
        path.write_text(f'amendment "A change"\n{articles}\n', "utf-8")
        return path

    def table_of(self, name, column, **when):
        return {row["player"]: row[column] for row in self.table(name, **when)}

    def move(self, articles, date="2024-06-01", by="Ana", **options):
        return self.propose(self.file(articles), by, date=date, **options)["proposal"]

    def ballot(self, articles, yes, no=0, abstain=0, date="2024-06-01", **options):
        number = self.move(articles, date, **options)
        choices = ["yes"] * yes + ["no"] * no + ["abstain"] * abstain
        for name, choice in zip(TEN, choices, strict=False):
            self.vote(number, name, choice, date=date)
        return self.close(number, date=date)

    def enact(self, articles, date="2024-06-01", **options):
        result = self.ballot(articles, 1, date=date, **options)
        assert result["passed"]
        return result

    def refuses(self, action, *words):
        """It fails with those words, and the books stay as they were."""
        before = self.log()
        with pytest.raises(regimento.RegimentoError) as caught:
            action()
        assert [word for word in words if word not in str(caught.value)] == [], caught.value
        assert self.log() == before
        return caught.value


def game(date, winner, loser):
    return {"event": "game", "date": date, "winner": winner, "loser": loser}


def match(date, players, winner):
    return {"event": "match", "date": date, "players": players, "winner": winner}


def chess_club(more="", path="league.db"):
    Path("chess.rules").write_text(CHESS + more, "utf-8")
    joins = ({"event": "join", "date": "2023-01-01", "player": name} for name in TEN[:4])
    return Club.init("chess.rules", path).add(*joins)


def war_club(names=TEN):
    entries = ({"event": "enrol", "date": "2024-01-01", "player": name} for name in names)
    return Club.init("leagues/war-club").add(*entries)


def on_day(day, path="league.db"):
    """The league, as it is seen at noon on that day."""
    return Club(path, clock=StoppedClock(datetime.fromisoformat(f"{day}T12:00+00:00")))


def cast(club, number, date, **choices):
    return [club.vote(number, name, choice, date=date) for name, choice in choices.items()]


def kinds(club):
    return [line["kind"] for line in club.log()]


def write_lines(lines, path="export.jsonl"):
    Path(path).write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
    return path


def copy_of(club, path="copy.db"):
    """Another league under the same rules, filled from this one's export."""
    twin = Club.init("league.db", path)
    twin.import_file(write_lines(club.export()))
    return twin
