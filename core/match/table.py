"""The state of one match, as boards, rules and bots see it.

It knows no game. The board moves the pieces, and the compiled rules decide the rest.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from regimento.core.language.regulation import cite
from regimento.core.language.runtime import BUDGET, Fault, Number
from regimento.core.language.state import Landing, Refused, State
from regimento.core.language.typed import Effect, Origin, Site
from regimento.core.language.types import PLAYER, SIDE, Type
from regimento.core.match import flow, own_moves
from regimento.core.match.chance import Chance
from regimento.core.match.code import MatchCode
from regimento.core.match.game import PUBLIC, Board, Game, Illegal, Move, Raised
from regimento.core.match.own_moves import CHOOSE, OwnMove
from regimento.core.match.seating import Seating, SeatingError
from regimento.core.registry import PluginError, describe
from regimento.grammar.diagnostics import mistake
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import unaccented

T = TypeVar("T")


class Table(State):
    __slots__ = (
        *("after", "before", "members", "names", "opponents", "partners", "players", "side_of"),
        *("sides", "inputs", "seating", "game", "board", "chance", "player", "to_move", "round"),
        *("referee_on_turn", "moves", "scores", "over", "winners", "waiting", "time_taken"),
        *("awards", "endings", "notes", "questions", "ended_by", "due", "passing", "dealt"),
    )
    code: MatchCode
    board: Board

    def __init__(self, code: MatchCode, game: Game, seating: Seating, chance: Chance) -> None:
        """An empty table. `start` lays out the pieces."""
        super().__init__(code)
        self.game, self.seating, self.chance, self.inputs = game, seating, chance, seating.inputs
        self.names, self.players, self.sides = seating.names, seating.players, seating.sides
        self.members, self.side_of, self.partners = (
            seating.members,
            seating.side_of,
            seating.partners,
        )
        self.opponents, self.after, self.before = seating.opponents, seating.after, seating.before
        self.player = self.to_move = self.moves = 0
        self.round = 1
        self.over = self.waiting = self.referee_on_turn = self.passing = self.dealt = False
        self.time_taken: Number = 0
        self.scores: list[Number] = [0] * len(seating.sides)
        self.winners: tuple[int, ...] = ()
        self.ended_by: str | None = None  # the article
        self.awards: list[flow.Award] = []
        self.endings: list[str] = []  # how each round ended
        self.notes: list[tuple[int, str]] = []  # each with the number of its move
        self.questions: list[flow.Question] = []
        self.due: dict[Effect, Landing] = {}  # what takes effect after the last wave

    def start(self) -> None:
        for step in STEPS_TO_START:
            step(self)

    def set_out(self) -> None:
        for key, given in self.seating.attributes.items():
            self.cells[key] = dict(given)
        self.board = self.game.board(self)
        if self.code.start_is_fixed:
            self.fixed(Table._raise_start)
        else:
            self._raise_start()

    def _raise_start(self) -> None:
        self.run([], [("start", ())])

    def copy(self) -> Self:
        twin = type(self)(self.code, self.game, self.seating, self.chance.copy())
        twin.cells, twin.quiet = self.copy_of_cells(), self.quiet
        twin.player, twin.to_move, twin.moves, twin.round = (
            self.player,
            self.to_move,
            self.moves,
            self.round,
        )
        twin.over, twin.waiting, twin.winners = self.over, self.waiting, self.winners
        twin.referee_on_turn, twin.passing, twin.due = (
            self.referee_on_turn,
            self.passing,
            dict(self.due),
        )
        twin.scores, twin.awards, twin.endings = self.scores[:], self.awards[:], self.endings[:]
        twin.questions, twin.time_taken, twin.dealt = (
            self.questions[:],
            self.time_taken,
            self.dealt,
        )
        twin.ended_by, twin.board = self.ended_by, self.board.copy()
        twin.board.table, twin.notes = twin, self.notes[:]
        return twin

    def discard(self) -> None:
        """Let go of the board. The two refer to each other, and would wait for the collector."""
        del self.board

    # What boards and rules read

    def seat(self, number: Number) -> int:
        return int(number - 1) % len(self.players)

    def fixed(self, build: Callable[["Table"], T]) -> T:
        """What `build` makes of this table, worked out once for all matches with its seating."""
        cache = self.seating.cache
        if build not in cache:
            cache[build] = build(self)
        built: T = cache[build]
        return built

    def note(self, text: str) -> None:
        """Tell everyone what has just happened."""
        if not self.quiet:
            self.notes.append((self.moves, text))

    def find_player(self, name: str) -> int:
        try:
            return self.seating.find(name)
        except SeatingError as error:
            raise Illegal(str(error)) from None

    def read(self, name: str, *key: Any) -> Any:
        """What the rules keep under a name, or `None` if they keep nothing of that name."""
        keep = self.code.program.keeps.get(unaccented(name))
        return keep and self.cells[keep.key].get(key[0] if len(key) == 1 else key, keep.default)

    def article_of(self, name: str) -> str | None:
        """The article that answers a setting, or else the first with a rule about a move."""
        program = self.code.program
        if name in program.settings:
            return program.settings[name].citation
        if event := program.events.get(name):
            return event.citation or next((rule.site.citation for rule in event.forbids), None)
        return None

    def cite(self, name: str) -> str:
        article = self.article_of(name)
        return cite(article) if article else ""

    def label(self, kind: Type, value: Any) -> str:
        if kind == SIDE:
            return "+".join(self.names[player] for player in self.members[value])
        return (
            self.names[value]
            if kind == PLAYER
            else str(kind if kind.name in ("referee", "chance") else value)
        )

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn whatever goes wrong inside into an error that says whose it is."""
        try:
            yield
        except Exception as error:
            blamed = self.blame(error)
            if blamed is error:
                raise
            raise blamed from error

    @contextmanager
    def timed(self, seconds: Number) -> Iterator[None]:
        """Guard the judging or the making of a move that took so long."""
        self.time_taken, self.memo = seconds, {}
        try:
            with self.guarded():
                yield
        finally:
            self.time_taken, self.memo = 0, {}

    def blame(self, error: Exception) -> Exception:
        if isinstance(error, Illegal):
            return Refused([(self.article_of(error.about), str(error))])
        explained = self.code.explain(error) if isinstance(error, Fault | ValueError) else None
        if explained or isinstance(error, RegimentoError):
            return explained or error
        return PluginError(self.game.name, describe(error))

    # Moves

    def legal_moves(self) -> Sequence[Move]:
        moves: Sequence[Move] = self.code.legal(self)
        return moves

    def answers(self) -> list[OwnMove]:
        if self.over:
            return []
        site, _asked, options, _values, _reason = self.questions[0]
        words = (own_moves.word_for(self, option, site.target[1]) for option in options)
        return [
            OwnMove(CHOOSE, (o,), f"{CHOOSE} {word}")
            for o, word in zip(options, words, strict=True)
        ]

    def own_moves(self, key: str) -> list[OwnMove]:
        cache = self.seating.cache
        if key not in cache:
            cache[key] = own_moves.listed(self, key, self.code.moves[key])
        moves: list[OwnMove] = cache[key]
        return moves

    def stuck(self) -> Sequence[Move]:
        """No move is listed, which is an error unless one can still be typed."""
        code = self.code
        if any(kind.free_text for kind in code.kinds.values()) and not self.quiet:
            return ()
        sites = {}
        for key in code.moves:
            lister = getattr(self.board, f"list_{key}") if key in code.kinds else None
            for move in (lister(self.player) if lister else self.own_moves(key))[:50]:
                if refusal := code.refusal[key](self, move):
                    sites[refusal[0].citation] = refusal[0].place
        message = _("these rules leave {name} with no move").format(name=self.name_of(self.to_move))
        hint = _("Every move is forbidden, by {articles}.").format(
            articles=", ".join(map(cite, sites))
        )
        places = [*reversed(sites.values())] or [code.program.settings["next_player"].node.place]
        place = max(places, key=lambda each: each.source == code.program.newest)
        raise mistake(place, message, hint if sites else "")

    def name_of(self, mover: int) -> str:
        return "referee" if mover == PUBLIC else self.names[mover]

    def can(self, kind: str, player: int) -> bool:
        if (kind, player) not in self.memo:
            memo, mover = self.memo, self.player
            if player != mover:
                self.memo, self.player = {}, player
            self.fuel -= 50
            try:
                memo[kind, player] = bool(self.code.allowed[kind](self))
            finally:
                self.memo, self.player = memo, mover
        return bool(self.memo[kind, player])

    def objection(self, move: Move) -> tuple[Site, str] | None:
        """The first `forbid` that a physically possible move breaks, with its reason."""
        judge = self.code.refusal.get(move.kind)
        found: tuple[Site, str] | None = judge(self, move) if judge else None
        if found and self.log is not None:
            self.log.append((found[0], (), None))
        return found

    def allows(self, move: Move) -> bool:
        return move in self.answers() if self.waiting else self.objection(move) is None

    def apply(self, move: Move) -> None:
        """Make a move that is known to be allowed."""
        if make := self.code.make.get(move.kind):
            make(self, move)
            return
        assert isinstance(move, OwnMove)
        self.fuel = BUDGET
        self.moves += 1
        if move.kind == CHOOSE:
            flow.answer(self, move.values[0])
            flow.settle(self)
        else:
            self.finish([], [(move.kind, move.values)], False)

    def recordable(self) -> list[str]:
        """The events that the table may record at any time."""
        events = self.code.program.events
        return [key for key, event in events.items() if event.origin is Origin.DECLARED]

    # After a move

    def finish(self, out: list[Landing], raised: Raised, passes: bool) -> None:
        if passes:
            self.passing = True
        self.run(out, list(raised) if raised else [])
        flow.settle(self)

    def rearrange(self, out: list[Landing]) -> None:
        """Land an example's own effects. A new position drops the questions about the old."""
        self.fuel, self.memo = BUDGET, {}
        effects = {site.effect for site, _key, _value in out}
        if effects & {Effect.DO, Effect.TURN}:
            self.questions = []
        self.dealt |= Effect.TURN in effects
        self.finish(out, None, False)

    perform = flow.perform


STEPS_TO_START = (Table.set_out, flow.deal, flow.settle)
