"""Made-up histories, which stand beside their rulesets."""

import datetime
import json
import re
from pathlib import Path

from regimento.app import members
from regimento.app.actors import SECRETARY, Actor
from regimento.app.amendments import closing, proposing, voting
from regimento.app.amendments.drafts import AmendmentText
from regimento.app.league import founding, reading, reports
from regimento.app.league.club import Club
from regimento.app.league.importing import add_file
from regimento.app.match.hosted import opening
from regimento.app.match.hosted.hall import Hall, Limits
from regimento.app.match.hosted.opening import Plan
from regimento.core.sources import shipped
from regimento.sheets import Upload

RULES = "leagues/war-club"
_PASSED = """amendment "A fourth attempt" pt "Uma quarta tentativa"

amend article 14
  let max_attempts = 4
"""
_OPEN = """amendment "Five ranked players at a table" pt "Cinco ranqueados à mesa"

amend article 3
  let min_ranked = 5
"""
_YEAR = re.compile(r'(?<=")\d{4}(?=[-/])')


def history_of(rules: str) -> Path:
    return shipped().get(rules, Path(rules)).with_suffix(".demo.jsonl")


def _up_to(today: datetime.date) -> Upload:
    """Moved by whole years so that its last season is this one, and without what is yet to come."""
    text = history_of(RULES).read_text("utf-8")
    years = today.year - max(map(int, _YEAR.findall(text)))
    lines = _YEAR.sub(lambda year: str(int(year[0]) + years), text).splitlines()
    past = [line for line in lines if json.loads(line)["date"] < today.isoformat()]
    return Upload("demo.jsonl", "\n".join(past).encode())


def _listed(club: Club, table: str) -> list[str]:
    return [line.entrant for line in reading.table(club, SECRETARY, table).lines]


def _put_to_the_vote(club: Club, voters: list[str], text: str, choices: list[str]) -> int:
    by = voters[0]
    number = proposing.propose(club, Actor.member(by), AmendmentText(text), by).ballot.number
    for voter, choice in zip(voters, choices, strict=False):
        voting.vote(club, Actor.member(voter), number, voter, choice)
    return number


def found_lively(club: Club, limits: Limits) -> None:
    """A club in mid-season, with something waiting for most of its members."""
    history = _up_to(club.today())
    founding.found(club, SECRETARY, RULES, lambda change: add_file(change, history))
    voters = _listed(club, "electorate")
    members.invite(club, SECRETARY, voters[0], secretary=True)
    passed = _put_to_the_vote(club, voters, _PASSED, ["no", *["yes"] * (len(voters) - 1)])
    closing.close(club, SECRETARY, passed)
    _put_to_the_vote(club, voters[::-1], _OPEN, ["yes", "yes", "no"])
    players = _listed(club, "invitations")[:6]
    result = {"players": players, "winner": players[1], "objective": 3, "host": players[2]}
    reports.submit(club, Actor.member(players[1]), {"event": "match", **result})
    hall = Hall(club, limits)
    opening.start(hall, Actor.member(voters[0]), Plan(voters[:2], "dominoes/gatono"))
    opening.start(hall, Actor.member(voters[2]), Plan(voters[2:5]))
