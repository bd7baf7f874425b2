"""Why someone has their opponent, or the bye.

A pairing stands whatever is corrected later, so it is explained by the league as it was known when
the round was paired.
"""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NoReturn

from regimento.app.league.rounds import (
    PAIRING,
    Board,
    Round,
    Tie,
    Way,
    fields_of,
    has_rounds,
    rounds_in,
    side_name,
    tournament_in,
)
from regimento.core.language.figures import show_number
from regimento.core.language.reasons import Reason
from regimento.core.language.runtime import Number
from regimento.core.language.state import Refused
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.provenance import Provenance
from regimento.core.league.fold.replay import Replay
from regimento.core.league.pairing import draw
from regimento.core.league.standings.parsing import Question, parse
from regimento.core.league.standings.questions import answer
from regimento.core.league.standings.why import Explainer
from regimento.core.league.store.entries import RecordedEvent
from regimento.core.league.store.history import History
from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _
from regimento.support.wording import Message, Text, joined

_MEETING = re.compile(
    r"(?i)(?<!\S)(?:meets?|plays?|paired|against|opponent|enfrenta|joga|contra|adversári[oa])(?!\S)"
)
_LITTLE_WORDS = re.compile(r"(?i)(?<!\S)(?:with|gets?|got|had|at|com|teve)(?!\S)")
_TOPICS = (PAIRING, "pairings", "bye", "round", "board")
_MOST_BOARDS = 20
_MOST_WEIGHED = 3  # of those passed over, since each takes a pairing of the whole round


def answer_with_pairings(
    replay: Replay, text: str, table: str | None, on: datetime.date | None, season: int | None
) -> list[Reason]:
    """Any question. In a tournament, a bare name or two also asks about their board."""
    if any(entry.content.name == PAIRING for entry in replay.history.events()):
        fold = replay.fold(on, season)
        if has_rounds(fold) and (read := _read(fold, text)):
            question, is_about_pairing = read
            if is_about_pairing or table in ("pairings", fold.rules.spell("pairings")):
                return _answer(replay, fold, question) or _no_such_board()
            names = " ".join(question.members)
            if names and table is None and len(names.split()) == len(text.split()):
                return [*answer(replay, text, None, on, season), *_answer(replay, fold, question)]
    return answer(replay, text, table, on, season)


def _read(fold: Fold, text: str) -> tuple[Question, bool] | None:
    """With whether it is such as `Ana pairing`, `bye`, `round 2 board 1` or `Ana against Bia`."""
    without_verbs = _MEETING.sub("", text)
    for words in (text, _LITTLE_WORDS.sub("", without_verbs)):
        with suppress(RegimentoError):
            question = parse(fold, words, {})
            asked = {*question.events, *question.tables, *question.columns}
            has_a_verb = words != text and without_verbs != text
            return question, has_a_verb or not asked.isdisjoint(_TOPICS)
    return None


def _no_such_board() -> NoReturn:
    raise RegimentoError(_("no round that has been paired has such a board or bye"))


def _answer(replay: Replay, fold: Fold, question: Question) -> list[Reason]:
    numbers, board_number = list(question.numbers), None
    if "board" in question.columns and numbers:
        board_number = numbers.pop(0 if question.columns[0] == "board" else -1)
    found = []
    for each in rounds_in(replay.history, fold):
        boards = [
            board
            for board in each.boards
            if set(question.members) <= set(board.players) and board_number in (None, board.number)
            if board.is_bye or "bye" not in question.events
        ]
        if boards and (not numbers or each.number in numbers):
            found.append((each, boards))
    if not found:
        return []
    under_way = [each for each in found if any(board.is_open for board in each[1])]
    paired, boards = under_way[0] if under_way else found[-1]
    return why_paired(replay, paired, boards[:_MOST_BOARDS])


def why_paired(replay: Replay, paired: Round, boards: Sequence[Board]) -> list[Reason]:
    explainer = _RoundExplainer(replay, paired)
    return [*map(explainer.board, boards), *explainer.whole()]


def _figures(costs: Sequence[Number]) -> str:
    return "; ".join(map(show_number, costs))


def _unpairable_without(entrant: str) -> Reason:
    return Reason(Message("{who} came earlier, but the rest could not then be paired", who=entrant))


class _RoundExplainer:
    def __init__(self, replay: Replay, paired: Round) -> None:
        self._replay, self._round = replay, paired
        history = replay.history
        entry = history.entry(paired.entry)
        first, last = entry.content, history.as_corrected(entry).content
        assert isinstance(first, RecordedEvent) and isinstance(last, RecordedEvent)
        known = History(history.path, history.entries[: paired.entry - 1])
        fold = Fold(history.rules, history.names(), replay.today, [Provenance()])
        fold.follow(known.dated)
        fold.run(known.dated, on=first.date)
        self._state, self._explainer = fold.state, Explainer(fold)
        self._as_drawn, self._seats = (fields_of(fold, each)["boards"] for each in (first, last))
        self._is_from_elsewhere = bool(fields_of(fold, first).get("elsewhere"))
        self._corrections = history.corrections.get(paired.entry, [])
        with self._state.explaining():
            self._is_set = self._state.setting("set_boards") is not None
            self._field = self._state.setting("to_be_paired")

    @cached_property
    def _by_the_rules(self) -> Sequence[draw.Board]:
        """Only to vouch for the record, which may have been typed or imported."""
        with suppress(RegimentoError):
            return draw.draw(self._state)
        return []

    @cached_property
    def _ties(self) -> list[Tie]:
        return tournament_in(self._replay.history, self._replay.trial()).ties

    def _cited(self, text: Text, setting: str, reasons: Sequence[Reason] = ()) -> Reason:
        article = draw.citation_of(self._state, setting, "to_be_paired", "next_round")
        return self._explainer.cited(text, article or "", reasons)

    def board(self, board: Board) -> Reason:
        seats = self._seats[board.number - 1]
        message = N_("in round {round}, board {board} is {sides}")
        if board.is_bye:
            message = N_("in round {round}, {sides} has the bye")
        sides = joined(map(side_name, board.sides), " × ")
        text = Message(message, round=self._round.number, board=board.number, sides=sides)
        if seats not in self._as_drawn:
            reason = self._cited(text, "next_round", self._by_hand())
        elif self._is_from_elsewhere:
            said = Reason(Message("the round was paired elsewhere, and stands as it was recorded"))
            reason = self._cited(text, "next_round", [said])
        elif self._is_set:
            reason = self._cited(text, "set_boards", self._named(seats))
        elif board.is_bye:
            reason = self._cited(text, "first_to_sit_out", self._sitting_out(seats[0]))
        else:
            reason = self._cited(text, "cost_of_meeting", self._meeting(seats))
        return reason._replace(entries=[self._round.entry])

    def _by_hand(self) -> list[Reason]:
        return [
            Reason(
                Message("the secretary changed the round ({reason})", reason=entry.content.reason),
                entries=[entry.number],
            )
            for entry in self._corrections
        ]

    def _named(self, seats: Sequence[str]) -> list[Reason]:
        if tuple(seats) not in map(tuple, self._by_the_rules):
            return [Reason(Message("it was recorded so, and the rules alone give other boards"))]
        if fed := self._feeds(seats):
            return fed
        return self._explainer.setting("set_boards", (), seats, depth=1)

    def _feeds(self, seats: Sequence[str]) -> list[Reason]:
        place = self._round.number, self._seats.index(seats) + 1
        messages = {
            Way.PLACE: N_("{who} is number {number} in the seeding"),
            Way.WINNER: N_("{who} won tie {number}"),
            Way.LOSER: N_("{who} lost tie {number}"),
        }
        reasons = []
        for tie in (tie for tie in self._ties if place in tie.boards):
            parts = [
                Reason(Message(messages[way], who=name, number=number))
                if name
                else Reason(Message("the other end of the tie is empty"))
                for way, number, name in tie.slots
            ]
            text = Message("it is tie {number}: {stage}", number=tie.number, stage=tie.stage)
            reasons.append(self._cited(text, "set_boards", parts))
        return reasons

    def _sitting_out(self, entrant: str) -> list[Reason]:
        with self._state.explaining():
            order = draw.line_to_sit_out(self._state, self._field)
            tiers = draw.tiers(self._state, order)
        resting = [board[0] for board in self._as_drawn if len(board) == 1]
        if [entrant] not in map(list, self._by_the_rules) or entrant not in order:
            return [Reason(Message("it was recorded so, and the rules alone give other boards"))]
        place = order.index(entrant)
        level = next(tier for tier in tiers if entrant in tier)
        reasons = [
            self._outweighed(other, entrant, level.index(other) < _MOST_WEIGHED)
            if other in level
            else _unpairable_without(other)
            for other in order[:place]
            if other not in resting
        ]
        for number, who in enumerate(order[place : place + 2], place + 1):
            text = Message("{who} was number {number} in line for the bye", who=who, number=number)
            reasons.append(Reason(text, reasons=self._explainer.about("first_to_sit_out", who)))
        return reasons

    def _outweighed(self, other: str, entrant: str, with_figures: bool) -> Reason:
        text = Message("{who} came earlier, but the rest could not be paired as well", who=other)
        if with_figures:
            try:
                boards = draw.twos_without(self._state, self._field, other)
            except Refused:
                return _unpairable_without(other)
            theirs, ours = (draw.cost_of(self._state, b)[:1] for b in (boards, self._by_the_rules))
            message = N_(
                "{who} came earlier, but the first cost would then add up to {theirs}, not {ours}"
            )
            text = Message(message, who=other, theirs=_figures(theirs), ours=_figures(ours))
        two = other, entrant
        level = self._explainer.setting("equally_due_to_sit_out", two, two, depth=1)
        return self._cited(text, "equally_due_to_sit_out", level)

    def _meeting(self, seats: Sequence[str]) -> list[Reason]:
        reasons = []
        for cost, *two in draw.twos_at(seats, self._field, draw.seats_per_side(self._state)):
            for setting in ("may_meet", cost, "goes_first")[: 3 if len(seats) == 2 else 2]:
                reasons += self._explainer.setting(setting, two, two, depth=2)
        return reasons

    def whole(self) -> list[Reason]:
        """A board is chosen for the sake of the whole round."""
        if self._is_set or self._is_from_elsewhere or not self._by_the_rules:
            return []
        ours, least = (draw.cost_of(self._state, b) for b in (self._seats, self._by_the_rules))
        if not ours:
            return []
        message = N_("the round's costs, in order of priority, add up to {ours}: none has less")
        if ours != least:
            message = N_("the round's costs add up to {ours}; the rules alone give {least}")
        elif any(ours) and any(len(board) > 2 for board in self._seats):
            message = N_("the round's costs add up to {ours}, the least that was found")
        text = Message(message, ours=_figures(ours), least=_figures(least))
        return [self._cited(text, "cost_of_meeting")]
