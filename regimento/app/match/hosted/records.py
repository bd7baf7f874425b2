"""How hosted matches lie in the private file."""

import json
import sqlite3
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from regimento.app.league.club import Club

_TABLES = (
    # What changes at each move is apart from the set-up, which is large.
    """matches (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, league TEXT NOT NULL,
        starter TEXT NOT NULL, state TEXT NOT NULL, changed REAL NOT NULL, summary TEXT NOT NULL
    )""",
    "match_setups (id INTEGER PRIMARY KEY, terms TEXT NOT NULL, start TEXT NOT NULL)",
    """match_steps (
        id INTEGER NOT NULL, place INTEGER NOT NULL, kind TEXT NOT NULL, at REAL NOT NULL,
        seat INTEGER NOT NULL, text TEXT NOT NULL, seconds REAL NOT NULL, PRIMARY KEY (id, place)
    ) WITHOUT ROWID""",
)
# A match that began before there was a league stays when one is set up.
_OF_LEAGUE = "league IN ('', ?)"
_LARGEST_ID = 2**62


class Kind(StrEnum):
    """What a step does to its seat. The referee's seat is `PUBLIC`."""

    MOVE = "move"
    BOT_MOVE = "bot move"
    ASK_BACK = "ask back"
    ALLOW_BACK = "allow back"
    REFUSE_BACK = "refuse back"
    TAKE_BACK = "take back"
    SKIP = "skip"
    GIVE_TO_BOT = "give to bot"
    GIVE_TO_GUEST = "give to guest"
    SIT = "sit"  # a guest does, and the text is the hash of their device's secret
    RETURN = "return"
    DECLARE = "declare"  # comes before an event that the referee records about someone else
    CALL_OFF = "call off"
    GIVE_UP = "give up"  # the bots do
    ENTER = "enter"  # the text is the number of the league's entry
    KEEP_OUT = "keep out"  # the text has the league's objections, in each language


class State(StrEnum):
    PEOPLE = "people"  # move next
    BOTS = "bots"
    DUE = "due"  # to go into the league
    HELD = "held"  # for the secretary
    ENDED = "ended"


class Step(NamedTuple):
    kind: Kind
    at: float
    seat: int
    text: str = ""
    seconds: float = 0


class Terms(NamedTuple):
    """Whoever is seated and is neither a member nor a bot is a guest."""

    started: float
    starter: str
    members: list[str]
    referee: str | None  # if one was named
    counts: bool


class Summary(NamedTuple):
    """What a list of matches needs, so that it replays none."""

    titles: dict[str, str]  # by language
    players: list[str]
    winners: list[str]
    members: list[str]  # who have a part in it
    awaited: list[tuple[str, str]]  # a member, and "move", "answer" or "allow"


class Listed(NamedTuple):
    id: int
    state: State
    summary: Summary


def create(club: Club, key: str, terms: Terms, start: str, state: State, summary: Summary) -> int:
    """With a key that has been used, nothing is added, and the answer is that match."""
    league = club.identity()
    with club.private.writing(*_TABLES) as file:
        if known := file.execute("SELECT id FROM matches WHERE key = ?", [key]).fetchone():
            return int(known["id"])
        row = (key, league, terms.starter, state, terms.started, json.dumps(summary._asdict()))
        made = file.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
        assert made
        setup = (made, json.dumps(terms._asdict()), start)
        file.execute("INSERT INTO match_setups VALUES (?, ?, ?)", setup)
    return made


def append(
    club: Club, match: int, place: int, steps: Sequence[Step], state: State, summary: Summary
) -> None:
    """A place is filled once, so even a second server could write over nothing."""
    with club.private.writing() as file:
        rows = [(match, number, *step) for number, step in enumerate(steps, place)]
        file.executemany("INSERT INTO match_steps VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        file.execute(
            "UPDATE matches SET state = ?, changed = ?, summary = ? WHERE id = ?",
            (state, steps[-1].at, json.dumps(summary._asdict()), match),
        )


def setup(club: Club, match: int) -> tuple[Terms, str] | None:
    """With the text of a match file that has no move yet."""
    query = f"SELECT * FROM match_setups JOIN matches USING (id) WHERE id = ? AND {_OF_LEAGUE}"
    for row in club.private.read(query, match, club.identity()) if 0 < match < _LARGEST_ID else ():
        return Terms(**json.loads(row["terms"])), row["start"]
    return None


def steps(club: Club, match: int, since: int) -> list[Step]:
    query = """SELECT kind, at, seat, text, seconds FROM match_steps
        WHERE id = ? AND place >= ? ORDER BY place"""
    return [Step(Kind(kind), *rest) for kind, *rest in club.private.read(query, match, since)]


def listed(club: Club, states: Sequence[State], most: int = -1) -> list[Listed]:
    """The latest to change come first."""
    marks = ", ".join("?" for _state in states)
    query = f"""SELECT id, state, summary FROM matches
        WHERE {_OF_LEAGUE} AND state IN ({marks}) ORDER BY changed DESC, id DESC LIMIT ?"""
    return [_listed(row) for row in club.private.read(query, club.identity(), *states, most)]


def _listed(row: sqlite3.Row) -> Listed:
    return Listed(row["id"], State(row["state"]), Summary(**json.loads(row["summary"])))


def unfinished(club: Club, starter: str) -> int:
    query = f"SELECT id FROM matches WHERE {_OF_LEAGUE} AND starter = ? AND state IN (?, ?)"
    return len(club.private.read(query, club.identity(), starter, State.PEOPLE, State.BOTS))
