"""The matches in memory, and what each person is at a table."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

from regimento.app import members
from regimento.app.actors import SECRETARY, Actor, NotPermitted, Role
from regimento.app.league.club import Club
from regimento.app.match.hosted import records
from regimento.app.match.hosted.records import State, Step
from regimento.app.match.hosted.sitting import Sitting
from regimento.core.match.game import PUBLIC
from regimento.core.match.match import Match
from regimento.support.errors import Unknown
from regimento.support.i18n import _


class Limits(NamedTuple):
    matches_in_memory: int
    steps_in_memory: int
    unfinished: int  # that one member has started
    bot_moves: int  # in a row
    bot_effort: int
    input_letters: int
    silent_seconds: int  # before the referee may step in


class Person(NamedTuple):
    actor: Actor
    device: str = ""  # the secret by which a guest is known


class Part(NamedTuple):
    """What a person is in one match. A member with no part is an onlooker."""

    seat: int | None
    referees: bool
    started: bool

    @property
    def seats(self) -> list[int]:
        own = [] if self.seat is None else [self.seat]
        return [*own, PUBLIC] if self.referees else own

    @property
    def viewer(self) -> int:
        return PUBLIC if self.seat is None else self.seat

    def turn(self, sitting: Sitting) -> int | None:
        """The seat from which they are to move now."""
        return next((seat for seat in sitting.movers if seat in self.seats), None)


def actor_in(match: Match, seat: int) -> Actor:
    """For the use cases of any match. The referee is to be passed only when on turn."""
    return SECRETARY if seat == PUBLIC else Actor.member(match.players[seat])


class Hall:
    """`on_change` is told of each match that has changed, once the change is stored."""

    def __init__(
        self, club: Club, limits: Limits, on_change: Callable[[int, State], None] | None = None
    ) -> None:
        self.club, self.limits, self._on_change = club, limits, on_change
        self._kept: OrderedDict[int, Sitting] = OrderedDict()
        self._locks: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()
        self._lock = threading.Lock()
        self.writing = threading.Lock()
        """SQLite's own waiting sleeps and tries again, and is unfair when many wait."""

    def now(self) -> float:
        return self.club.clock.now().timestamp()

    @contextmanager
    def held(self, match: int) -> Iterator[Sitting]:
        """Even a look fills a table's caches, so readers also take turns."""
        with self._lock:
            lock = self._locks.setdefault(match, threading.RLock())
        with lock:
            sitting = self._kept.get(match) or self._load(match)
            self._keep(match, sitting)
            yield sitting

    @contextmanager
    def entered(self, match: int, person: Person) -> Iterator[tuple[Sitting, Part]]:
        """A guest learns nothing of other matches, not even which there are."""
        is_stranger = person.actor.role is Role.STRANGER
        not_theirs = NotPermitted(_("this match is for the club's members and for its own guests"))
        if is_stranger and not (person.device and self.has(match)):
            raise not_theirs
        with self.held(match) as sitting:
            part = self.part(sitting, person)
            if is_stranger and not part.seats:
                raise not_theirs
            yield sitting, part

    def part(self, sitting: Sitting, person: Person) -> Part:
        is_them = members.recognizer(self.club, person.actor)
        device = members.hashed(person.device)
        seats = [
            seat
            for seat, holder in sitting.holders.items()
            if (is_them(holder.member) if holder.member else holder.device == device)
        ]
        own = next((seat for seat in seats if seat != PUBLIC), None)
        return Part(own, PUBLIC in seats, is_them(sitting.terms.starter))

    def add(self, match: int, sitting: Sitting, *steps: Step) -> None:
        """With the match held. If a step fails or is not stored, the match is read again."""
        place = sitting.steps
        try:
            for step in steps:
                sitting.apply(step)
            state, summary = sitting.state, sitting.summary()
            with self.writing:
                records.append(self.club, match, place, steps, state, summary)
        except BaseException:
            with self._lock:
                self._kept.pop(match, None)
            raise
        self.announce(match, state)

    def announce(self, match: int, state: State) -> None:
        if self._on_change:
            self._on_change(match, state)

    def catch_up(self, match: int, sitting: Sitting) -> None:
        """Read what the process that writes has added."""
        for step in records.steps(self.club, match, sitting.steps):
            sitting.apply(step)

    def has(self, match: int) -> bool:
        return match in self._kept or records.setup(self.club, match) is not None

    def _load(self, match: int) -> Sitting:
        found = records.setup(self.club, match)
        if found is None:
            raise Unknown(_("there is no such match"))
        terms, start = found
        sitting = Sitting(terms, Match.from_text(start, match))
        self.catch_up(match, sitting)
        return sitting

    def _keep(self, match: int, sitting: Sitting) -> None:
        kept, limits = self._kept, self.limits
        with self._lock:
            kept[match] = sitting
            kept.move_to_end(match)
            while len(kept) > 1 and (
                len(kept) > limits.matches_in_memory
                or sum(each.steps for each in kept.values()) > limits.steps_in_memory
            ):
                kept.popitem(last=False)
