"""Puts the vocabulary's questions to the rules, and finds the boards of the next round.

A board lists its seats side by side. Someone who sits out is alone at one.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations

from regimento.core.language.runtime import BUDGET, Number
from regimento.core.language.state import Refused, State
from regimento.core.league.pairing.costs import Cost, added, weights
from regimento.core.league.pairing.seating import board_sizes, cheap_seating
from regimento.grammar.diagnostics import RulesError, mistake
from regimento.support.i18n import _
from regimento.support.wording import Message, Text

Board = Sequence[str]
MAX_FIELD = 1000
_STEPS_FOR_TWO = 500
_MOST_SIDES = 20


def citation_of(state: State, *settings: str) -> str | None:
    """Of the first of these that the rules answer."""
    answered = state.code.program.settings
    return next((answered[name].citation for name in settings if name in answered), None)


def draw(state: State) -> list[Board]:
    """It raises `Refused` if the rules allow no round."""
    with state.explaining():
        boards: Sequence[Board] | None = state.setting("set_boards")
        field = list(dict.fromkeys(state.setting("to_be_paired"))) if boards is None else []
    if boards is not None:
        return [board for board in boards if board]
    if len(field) > MAX_FIELD:
        text = Message("no more than {limit} can be paired", limit=MAX_FIELD)
        raise _refusal(state, text, "to_be_paired")
    with _asking_about(state, len(field)):
        spare = line_to_sit_out(state, field)
        most = min(max(2, state.setting("sides_per_board")), _MOST_SIDES)
        fewest = min(max(2, state.setting("fewest_sides_per_board") or most), most)
        per_side = seats_per_side(state)
        if len(field) < fewest * per_side:
            text = Message("it takes {count} or more to pair a round", count=fewest * per_side)
            raise _refusal(state, text, "sides_per_board", "to_be_paired")
        if most == 2 and per_side == 1:
            found = _in_twos(state, field, spare)
        else:
            sizes = board_sizes(len(field) // per_side, fewest, most)
            found = _in_groups(state, field, spare, sizes)
    seated = {entrant for board in found for entrant in board}
    return [*found, *([entrant] for entrant in field if entrant not in seated)]


def line_to_sit_out(state: State, field: Sequence[str]) -> list[str]:
    spare, entered = state.setting("first_to_sit_out"), set(field)
    return [*field[::-1]] if spare is None else [p for p in dict.fromkeys(spare) if p in entered]


def tiers(state: State, spare: Sequence[str]) -> list[list[str]]:
    """That line, cut wherever two neighbours are not level."""
    found: list[list[str]] = []
    for entrant in spare:
        if found and state.setting("equally_due_to_sit_out", found[-1][-1], entrant):
            found[-1].append(entrant)
        else:
            found.append([entrant])
    return found


def twos_without(state: State, field: Sequence[str], entrant: str) -> list[Board]:
    """The boards had that one of an odd field sat out. It raises `Refused` if there are none."""
    with _asking_about(state, len(field)):
        return _in_twos(state, field, [entrant])


def seats_per_side(state: State) -> int:
    return max(1, int(state.setting("seats_per_side")))


def twos_at(board: Board, field: Sequence[str], per_side: int) -> Iterator[tuple[str, str, str]]:
    """Each two at a board, in the order of the field, after the setting that gives their cost."""
    for (seat, one), (other_seat, other) in combinations(enumerate(board), 2):
        are_partners = seat // per_side == other_seat // per_side
        if one in field and other in field and field.index(one) > field.index(other):
            one, other = other, one
        yield "cost_of_partnering" if are_partners else "cost_of_meeting", one, other


def cost_of(state: State, boards: Sequence[Board]) -> list[Number]:
    with _asking_about(state, sum(map(len, boards))):
        field, per_side = state.setting("to_be_paired"), seats_per_side(state)
        twos = (two for board in boards for two in twos_at(board, field, per_side))
        return added([state.setting(*two) for two in twos])


@contextmanager
def _asking_about(state: State, count: int) -> Iterator[None]:
    with state.explaining():
        state.refuel(BUDGET + _STEPS_FOR_TWO * count * count // 2)
        try:
            yield
        finally:
            state.forget()  # what it remembers of every two


def _refusal(state: State, text: Text, *settings: str) -> Refused:
    return Refused([(citation_of(state, *settings), text)])


def _impossible(state: State) -> Refused:
    text = Message("every way to pair this round has two at a board who may not meet")
    return _refusal(state, text, "may_meet", "to_be_paired")


def _nobody_to_sit_out(state: State) -> Refused:
    text = Message("someone must sit this round out, and nobody may")
    return _refusal(state, text, "first_to_sit_out")


def _too_fine(state: State) -> RulesError:
    place = state.code.program.settings["cost_of_meeting"].node.place
    hint = _("Round them, or have fewer.")
    return mistake(place, _("these costs have too many digits to be weighed exactly"), hint)


def _in_twos(state: State, field: Sequence[str], spare: Sequence[str]) -> list[Board]:
    from regimento.core.league.pairing.matching import TooFine, cheapest_pairs

    if len(field) % 2 and not spare:
        raise _nobody_to_sit_out(state)
    may_meet, cost = (state.code.settings[name] for name in ("may_meet", "cost_of_meeting"))
    allowed: list[tuple[int, int]] = []
    costs: list[Cost] = []
    for a, one in enumerate(field):
        others = [b for b in range(a + 1, len(field)) if may_meet(state, one, field[b])]
        allowed += [(a, b) for b in others]
        costs += [cost(state, one, field[b]) for b in others]
        # What the rules remember of each entrant is worth keeping, and of each two it is not.
        if a == 0:
            known = state.memo
        state.memo = dict(known)
    resting = [list(map(field.index, tier)) for tier in tiers(state, spare)]
    try:
        pairs = cheapest_pairs(len(field), allowed, costs, resting)
    except TooFine:
        raise _too_fine(state) from None
    if pairs is None:
        raise _impossible(state)
    boards = [[field[a], field[b]] for a, b in pairs]
    return [board if state.setting("goes_first", *board) else board[::-1] for board in boards]


def _in_groups(
    state: State, field: Sequence[str], spare: Sequence[str], sizes: Sequence[int]
) -> list[Board]:
    per_side = seats_per_side(state)
    left_over = len(field) - sum(sizes) * per_side
    if left_over > len(spare):
        raise _nobody_to_sit_out(state)
    field = [entrant for entrant in field if entrant not in spare[:left_over]]
    twos = list(combinations(range(len(field)), 2))
    barred = {(a, b) for a, b in twos if not state.setting("may_meet", field[a], field[b])}
    settings = ["cost_of_meeting", "cost_of_partnering"] if per_side > 1 else ["cost_of_meeting"]
    costs: list[Cost] = [
        [int((a, b) in barred), *state.setting(name, field[a], field[b])]
        for name in settings
        for a, b in twos
    ]
    found = iter(weights(costs, len(field) * sizes[0] * per_side))
    grids = [[[0] * len(field) for _entrant in field] for _name in settings]
    for grid in grids:
        for (a, b), weight in zip(twos, found, strict=False):
            grid[a][b] = grid[b][a] = weight
    boards = []
    for board in cheap_seating(sizes, per_side, grids[0], grids[-1]):
        if not barred.isdisjoint(combinations(sorted(board), 2)):
            text = Message("no seating was found that keeps apart all who may not meet")
            raise _refusal(state, text, "may_meet")
        sides = sorted(sorted(board[at : at + per_side]) for at in range(0, len(board), per_side))
        boards.append([seat for side in sides for seat in side])
    return [[field[seat] for seat in board] for board in sorted(boards)]
