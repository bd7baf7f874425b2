"""Why someone has their opponent, or the bye.

A pairing stands whatever is corrected later, so it is explained by the league as it was known when
the round was paired.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from regimento.app.league.rounds import (
    PAIRING,
    Board,
    Round,
    fields_of,
    has_rounds,
    rounds_in,
    side_name,
)
from regimento.core.language.figures import show_number
from regimento.core.language.reasons import Reason
from regimento.core.language.runtime import Number
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.provenance import Provenance
from regimento.core.league.fold.replay import Replay
from regimento.core.league.pairing import draw
from regimento.core.league.standings.parsing import Question, parse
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
_MOST_BOARDS = 20
_MOST_RIVALS = 6


def about_pairing(replay: Replay, fold: Fold, text: str, table: str | None) -> list[Reason] | None:
    """The answer to `Ana pairing`, `bye`, `round 2 board 1` or `Ana against Bia`, if it is such."""
    if not has_rounds(fold):
        return None
    is_about_a_meeting = False
    try:
        question = parse(fold, text, {})
    except RegimentoError:
        rest = _MEETING.sub("", text)
        is_about_a_meeting = rest != text
        try:
            question = parse(fold, _LITTLE_WORDS.sub("", rest), {})
        except RegimentoError:
            return None
    asked = {*question.events, *question.tables, *question.columns, table}
    topics = {PAIRING, "pairings", fold.rules.spell("pairings"), "bye", "round", "board"}
    if not is_about_a_meeting and asked.isdisjoint(topics):
        return None
    return _answer(replay, fold, question)


def latest_for(replay: Replay, fold: Fold, text: str) -> list[Reason]:
    """What a bare name, or two, may also be asking about: the board of their latest round."""
    if has_rounds(fold):
        with suppress(RegimentoError):
            question = parse(fold, text, {})
            if question.members and question == Question(members=question.members):
                return _answer(replay, fold, question)
    return []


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
        raise RegimentoError(_("no round that has been paired has such a board or bye"))
    is_under_way = (any(board.is_open for board in boards) for _round, boards in found)
    paired, boards = next((f for f, yes in zip(found, is_under_way, strict=True) if yes), found[-1])
    return why_paired(replay, paired, boards[:_MOST_BOARDS])


def why_paired(replay: Replay, paired: Round, boards: Sequence[Board]) -> list[Reason]:
    explainer = _RoundExplainer(replay, paired)
    return [*map(explainer.board, boards), *explainer.whole()]


def _figures(costs: Sequence[Number]) -> str:
    return "; ".join(map(show_number, costs))


class _RoundExplainer:
    def __init__(self, replay: Replay, paired: Round) -> None:
        history, self._round = replay.history, paired
        entry = history.entry(paired.entry)
        first, last = entry.content, history.as_corrected(entry).content
        assert isinstance(first, RecordedEvent) and isinstance(last, RecordedEvent)
        known = History(history.path, history.entries[: paired.entry - 1])
        fold = Fold(history.rules, history.names(), replay.today, [Provenance()])
        fold.follow(known.dated)
        fold.run(known.dated, on=first.date)
        self._state, self._explainer = fold.state, Explainer(fold)
        self._as_drawn, self._seats = (fields_of(fold, each)["boards"] for each in (first, last))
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
                Message("the secretary changed the round: {reason}", reason=entry.content.reason),
                entries=[entry.number],
            )
            for entry in self._corrections
        ]

    def _named(self, seats: Sequence[str]) -> list[Reason]:
        if tuple(seats) not in map(tuple, self._by_the_rules):
            return [Reason(Message("it was recorded so, and the rules alone give other boards"))]
        return self._explainer.setting("set_boards", (), seats, only=True)

    def _sitting_out(self, entrant: str) -> list[Reason]:
        spare = self._state.setting("first_to_sit_out")
        order = list(self._field[::-1] if spare is None else spare)
        resting = [board[0] for board in self._as_drawn if len(board) == 1]
        if [entrant] not in map(list, self._by_the_rules) or entrant not in order:
            return [Reason(Message("it was recorded so, and the rules alone give other boards"))]
        place = order.index(entrant)
        reasons = [
            Reason(Message("{who} came earlier, but the rest could not then be paired", who=other))
            for other in order[:place]
            if other not in resting
        ]
        near = order[: max(place + 2, 3)][-_MOST_RIVALS:]
        text = Message("the order for the bye began: {names}", names=", ".join(order[: place + 3]))
        read = self._explainer.setting("first_to_sit_out", (), near, only=True)
        return [Reason(text), *reasons, *read]

    def _meeting(self, seats: Sequence[str]) -> list[Reason]:
        reasons = []
        for cost, *two in draw.twos_at(seats, self._field, draw.seats_per_side(self._state)):
            for setting in ("may_meet", cost, "goes_first")[: 3 if len(seats) == 2 else 2]:
                reasons += self._explainer.setting(setting, two, two)
        return reasons

    def whole(self) -> list[Reason]:
        """A board is chosen for the sake of the whole round."""
        if self._is_set or not self._by_the_rules:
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
