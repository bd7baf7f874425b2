"""All that is told of a hosted match. What is not made here is sent to nobody."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from regimento.app.match import access, menu, timing
from regimento.app.match.hosted.hall import Hall, Part, Person, actor_in
from regimento.app.match.hosted.playing import discreetly, hidden_from_referee
from regimento.app.match.hosted.sitting import Sitting
from regimento.core.match import own_moves, typed_moves, views
from regimento.core.match.game import PUBLIC, Move
from regimento.core.match.match import exact_seconds
from regimento.core.rules import Rules
from regimento.support.i18n import _


class Position(NamedTuple):
    view: Mapping[str, object]
    moves: list[str]
    number: int
    to_move: str | None
    over: bool
    winners: list[str]
    scores: dict[str, int | float]


class Question(NamedTuple):
    text: str
    article: str | None


class Drawn(NamedTuple):
    touch: str | None
    picture: str | None
    view: Mapping[str, object]  # A picture need not show it all.
    own: Mapping[str, object]  # the parts of that which an onlooker sees otherwise
    files: Sequence[Path]


class Offer(NamedTuple):
    """Each text is in the reader's language, and can be typed back."""

    moves: list[tuple[str, str]]  # as stored, and as said
    declared: list[str]  # those of them, as stored, that the rules declare and no plugin knows
    written: list[str]  # the verbs that take free text
    events: list[tuple[str, str]]  # the verb, and its usage


def position(hall: Hall, person: Person, match: int) -> Position:
    with hall.entered(match, person) as (sitting, part), discreetly(sitting.match):
        played = sitting.match
        moves = [str(move) for move in legal_moves(sitting, part, sitting.seconds(hall.now()))]
        with played.table.guarded():
            view = views.view(played.table, part.viewer)
        to_move = None if sitting.has_ended else played.to_move
        view |= {"to_move": to_move, "over": sitting.has_ended, "question": None}
        if asked := question(sitting, part):
            view["question"] = asked._asdict()
            if part.turn(sitting) is not None:
                view["question"]["answers"] = moves
        return Position(
            view, moves, sitting.number, to_move, sitting.has_ended, played.winners, played.scores
        )


def progress(hall: Hall, person: Person, match: int) -> int:
    """How many steps there have been."""
    with hall.entered(match, person) as (sitting, _part):
        return sitting.steps


def rules(hall: Hall, person: Person, match: int) -> Rules:
    with hall.entered(match, person) as (sitting, _part):
        return sitting.match.rules


def board_files(hall: Hall, person: Person, match: int) -> Sequence[Path]:
    with hall.entered(match, person) as (sitting, _part):
        return sitting.match.table.board.touch_files


def legal_moves(sitting: Sitting, part: Part, seconds: float) -> list[Move]:
    if (seat := part.turn(sitting)) is None:
        return []
    hidden = hidden_from_referee(sitting.match) if seat == PUBLIC else []
    match = sitting.match
    if match.table.code.reads("time_taken"):
        moves = match.legal_moves(seconds)
    else:
        moves = sitting.memo.get(("moves", sitting.number), match.legal_moves)
    return [move for move in moves if move.kind not in hidden]


def question(sitting: Sitting, part: Part) -> Question | None:
    """That a player is asked something, and under which article, may tell what they hold."""
    table = sitting.match.table
    if sitting.has_ended or not table.questions:
        return None
    asked = table.questions[0]
    if asked.asked == part.seat or not access.has_secrets(sitting.match, [asked.asked]):
        return Question(str(asked.reason), asked.site.citation)
    return Question(_("{name} has a question to answer").format(name=sitting.match.to_move), None)


def drawn(sitting: Sitting, part: Part, seconds: float) -> Drawn:
    """Once the rules have ended the match, all is face up."""
    viewer = None if sitting.match.over else part.viewer
    moves, table = legal_moves(sitting, part, seconds), sitting.match.table.copy()
    with table.timed(exact_seconds(seconds)):
        board = table.board
        if (touch := board.touch(viewer, moves)) is not None:
            return Drawn(touch, None, {}, {}, board.touch_files)
        picture, view = board.picture(viewer), board.view(viewer)
        public = board.view(PUBLIC)
    own = {key: value for key, value in view.items() if key not in public or public[key] != value}
    return Drawn(None, picture, view, own, board.touch_files)


def offer(sitting: Sitting, part: Part, seconds: float) -> Offer:
    match, table = sitting.match, sitting.match.table
    events, moves, written = table.code.program.events, [], []
    if (seat := part.turn(sitting)) is not None:
        moves = legal_moves(sitting, part, seconds)
        if seat != PUBLIC:
            moves = menu.choices(match, actor_in(match, seat), seconds)
        written = menu.written_kinds(match, moves)
    with table.guarded():
        may_declare = part.referees or (part.seats and not table.setting("only_referee_records"))
        declared = table.recordable() if may_declare and not sitting.has_ended else []
        return Offer(
            [(str(move), typed_moves.say(table, move)) for move in moves],
            [str(move) for move in moves if isinstance(move, own_moves.OwnMove)],
            [table.spell(events[key].name) for key in written],
            [(table.spell(events[k].name), own_moves.usage_of(table, events[k])) for k in declared],
        )


def clock(sitting: Sitting, part: Part, seconds: float) -> timing.TimeLeft | None:
    seat, match = sitting.on_turn, sitting.match
    if seat is None or sitting.bot_on_turn or sitting.holders[seat].is_expected:
        return None
    is_own = part.turn(sitting) is not None
    actor = actor_in(match, seat) if is_own else access.ONLOOKER
    key = ("clock", sitting.number, is_own)
    found = sitting.memo.get(key, lambda: timing.time_left(match, actor))
    return found._replace(used=seconds) if found else None
