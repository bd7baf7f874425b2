"""A hosted match as its steps have left it. Nothing here judges a step or stores one."""

from dataclasses import dataclass, field
from typing import NamedTuple

from regimento.app.match import access
from regimento.app.match.hosted.records import Kind, State, Step, Summary, Terms
from regimento.app.match.story import Narrator, Outcome
from regimento.core.match.game import PUBLIC
from regimento.core.match.match import MAX_SECONDS, Match
from regimento.support.i18n import LANGUAGES, reading_in
from regimento.support.memo import Memo

STAND_IN = "greedy"
_MOST_ANSWERS = 32


@dataclass(slots=True)
class Holder:
    """The person in a seat: a member, or else a guest."""

    member: str | None
    device: str | None = None  # a guest's, once they have sat down
    links: int = 0  # how many were made before the one that stands

    @property
    def is_expected(self) -> bool:
        return self.member is None and self.device is None


class Line(NamedTuple):
    """A step of the story, with what it led to if it is a move."""

    step: Step | None
    outcome: Outcome | None


@dataclass(slots=True)
class TakeBack:
    by: int
    keep: int  # how many moves would be left
    name: int  # the place of its step, so that no answer passes for one to a later request
    allowed: set[int] = field(default_factory=set)


class Sitting:
    def __init__(self, terms: Terms, match: Match) -> None:
        self.terms, self.match = terms, match
        self.holders = {
            seat: Holder(name if name in terms.members else None)
            for seat, name in enumerate(match.players)
            if name not in match.bots
        }
        if self.holders or terms.referee:  # Among bots alone, the referee answers by lot.
            referee = terms.referee or terms.starter
            self.holders[PUBLIC] = Holder(referee if referee in terms.members else None)
        self.steps = 0
        self.number = 0
        """Names the position. It counts moves and take-backs, so it never comes round again."""
        self.since = terms.started  # when the next move began to take time
        self.story = [Line(None, Narrator().tell(match, None, match.table))]
        self.take_back: TakeBack | None = None
        self.skipped: int | None = None
        self.bot_moves = 0  # in a row
        self.was_stepped_in = False
        self.stopped: Step | None = None
        self.verdict: Step | None = None  # the league's
        self.memo = Memo(_MOST_ANSWERS)
        self._titles = {code: self._title_in(code) for code in LANGUAGES}

    def _title_in(self, code: str) -> str:
        with reading_in(code):
            return self.match.rules.title

    @property
    def has_ended(self) -> bool:
        return self.match.over or self.stopped is not None

    @property
    def on_turn(self) -> int | None:
        return None if self.has_ended else self.match.table.to_move

    @property
    def movers(self) -> list[int]:
        """The people who may move now.

        A partner who may step in is offered the moves of whoever is on turn, if they are no secret.
        """
        if (seat := self.on_turn) is None or self.bot_on_turn:
            return []
        with self.match.table.guarded():
            partners = [each for each in self.match.table.movers()[1:] if not self.bot_in(each)]
        return [seat, *partners] if partners and access.is_open(self.match) else [seat]

    def bot_in(self, seat: int) -> str | None:
        if seat == PUBLIC:
            return None if seat in self.holders else "random"
        return self.match.bots.get(self.match.players[seat])

    @property
    def bot_on_turn(self) -> str | None:
        if (seat := self.on_turn) is None:
            return None
        return STAND_IN if seat == self.skipped else self.bot_in(seat)

    def seconds(self, now: float) -> float:
        """The clock waits for a guest who has yet to sit down."""
        holder = self.holders.get(self.match.table.to_move)
        if holder is None or holder.is_expected:
            return 0
        return round(min(max(0.0, now - self.since), MAX_SECONDS), 3)

    def latest_move(self, seat: int) -> int | None:
        """How many moves came before the last that a person made from this seat."""
        before = len(self.match.history)
        for step, outcome in reversed(self.story):
            if step and outcome:
                before -= 1
                if step.kind is Kind.MOVE and step.seat == seat:
                    return before
        return None

    def yet_to_allow(self, asked: TakeBack) -> list[int]:
        """Someone for whom a bot now plays is asked only if a move of their own would go."""

        def has_a_say(seat: int) -> bool:
            if not self.bot_in(seat):
                return True
            latest = self.latest_move(seat)
            return latest is not None and latest >= asked.keep

        others = (seat for seat in self.holders if seat not in (PUBLIC, asked.by, *asked.allowed))
        return list(filter(has_a_say, others))

    @property
    def needs_the_secretary(self) -> bool:
        """A result goes in unasked only if all took part, and nobody acted for another."""
        movers = {step.seat for step, _outcome in self.story if step and step.kind is Kind.MOVE}
        return self.was_stepped_in or not movers.issuperset(self.match.table.players)

    @property
    def state(self) -> State:
        if not self.has_ended:
            return State.BOTS if self.bot_on_turn else State.PEOPLE
        if self.stopped or self.verdict or not self.terms.counts:
            return State.ENDED
        return State.HELD if self.needs_the_secretary else State.DUE

    def summary(self) -> Summary:
        is_question = self.on_turn == PUBLIC or self.match.table.questions
        awaited = [(seat, "answer" if is_question else "move") for seat in self.movers]
        if self.take_back:
            awaited += [(seat, "allow") for seat in self.yet_to_allow(self.take_back)]
        return Summary(
            self._titles,
            self.match.players,
            self.match.winners,
            self.terms.members,
            [(name, what) for seat, what in awaited if (name := self.holders[seat].member)],
        )

    def apply(self, step: Step) -> None:
        self.steps += 1
        if step.kind in (Kind.MOVE, Kind.BOT_MOVE):
            self._move(step)
            return
        match step.kind:
            case Kind.ASK_BACK:
                self.take_back = TakeBack(step.seat, int(step.text), self.steps)
                return
            case Kind.ALLOW_BACK:
                assert self.take_back
                self.take_back.allowed.add(step.seat)
                return
            case Kind.ENTER | Kind.KEEP_OUT:
                self.verdict = step
                return
            case Kind.DECLARE:
                self.was_stepped_in = True
                return
            case Kind.REFUSE_BACK:
                self.take_back = None
            case Kind.TAKE_BACK:
                self._rewind(int(step.text), step.at)
            case Kind.CALL_OFF | Kind.GIVE_UP:
                self.stopped, self.take_back = step, None
            case _:
                self._reseat(step)
        self.story.append(Line(step, None))

    def _move(self, step: Step) -> None:
        match = self.match
        narrator, round_ = Narrator(match.table), match.table.round
        match.play(step.text, step.seconds, match.table.name_of(step.seat))
        self.story.append(Line(step, narrator.latest(match)))
        self.number += 1
        self.since = step.at
        self.bot_moves = self.bot_moves + 1 if step.kind is Kind.BOT_MOVE else 0
        if step.kind is Kind.MOVE or match.over:
            self.take_back = None
        if self.on_turn != self.skipped or match.table.round != round_:
            self.skipped = None

    def _rewind(self, keep: int, now: float) -> None:
        """The clock goes back to where it stood when the move was made."""
        self.since = now - float(self.match.history[keep].seconds)
        moves = [index for index, (step, outcome) in enumerate(self.story) if step and outcome]
        undone = set(moves[keep:])
        self.story = [line for index, line in enumerate(self.story) if index not in undone]
        self.match.rewind(keep)
        self.number += 1
        self.take_back = self.skipped = None
        self.bot_moves = 0

    def _reseat(self, step: Step) -> None:
        seat, holder = step.seat, self.holders[step.seat]
        name = self.match.table.name_of(seat)
        match step.kind:
            case Kind.SKIP:
                self.skipped = seat
            case Kind.GIVE_TO_BOT:
                self.match.bots[name] = STAND_IN
            case Kind.GIVE_TO_GUEST:
                self.holders[seat] = Holder(None, links=holder.links + 1)
            case Kind.SIT:
                holder.device = step.text
        if step.kind in (Kind.SIT, Kind.RETURN):
            self.match.bots.pop(name, None)
            if seat == self.on_turn:
                self.since = step.at
        else:
            self.was_stepped_in = True
            self.take_back = None
