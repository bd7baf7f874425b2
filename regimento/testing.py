"""The conformance test, which any ruleset of any plugin should pass.

It plays at random, and holds each position to what the engine promises about every game. A fault is
an `AssertionError` that names the seed and the move.
"""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from regimento.core.language.state import Refused
from regimento.core.match.chance import Chance
from regimento.core.match.game import Move
from regimento.core.match.match import Match
from regimento.core.match.stand_ins import player_counts, stand_ins
from regimento.core.match.views import view
from regimento.core.rules import Rules, load

__all__ = ["check_conformance"]

_SEED = 7_340_032_001  # long enough to be recognised if a view shows it


def check_conformance(
    rules: Rules | str | Path, players: int | None = None, matches: int = 2, moves: int = 150
) -> None:
    """Play up to `moves` moves of each match, by turns with the fewest players and the most."""
    rules = rules if isinstance(rules, Rules) else load(rules)
    counts = player_counts(rules)
    for number in range(matches):
        count = players or (counts[0], min(counts[-1], 6))[number % 2]
        _Trial(Match(rules, stand_ins(count), seed=_SEED + number)).run(moves)


def _state(match: Match) -> Any:
    return match.view(), match.awards, [str(move) for move in match.legal_moves()]


class _Trial:
    def __init__(self, match: Match) -> None:
        self.match, self.random = match, Random(match.seed)
        self.seen: dict[str, str] = {}  # each move ever listed, and its kind

    def require(self, holds: object, promise: str) -> None:
        if not holds:
            match = self.match
            where = f"{match.rules.name}, seed {match.seed}, after {len(match.history)} moves"
            raise AssertionError(f"{promise} ({where})")

    def run(self, limit: int) -> None:
        match = self.match
        while not match.over and len(match.history) < limit:
            legal = match.legal_moves()
            self.require(legal, "a match that is not over lists a move")
            self.require(len(set(map(str, legal))) == len(legal), "no move is listed twice")
            self.seen |= {str(move): move.kind for move in legal}
            # A kind at a time, so that the rare moves that end a turn come up as well.
            kind = self.random.choice(sorted({move.kind for move in legal}))
            move = self.random.choice([move for move in legal if move.kind == kind])
            if len(match.history) < 10 or self.random.random() < 0.2:
                self.check_moves(legal)
                self.check_views()
                self.check_copy_and_undo(move)
            match.play(move)
        self.require(not match.over or not match.legal_moves(), "a finished match lists no move")
        self.check_replay()

    def check_moves(self, legal: Sequence[Move]) -> None:
        match, before = self.match, _state(self.match)
        listed = {str(move) for move in legal}
        for text in self.random.sample(sorted(listed), min(len(listed), 5)):
            twin = match.copy()
            twin.play(text)
            self.require(twin.history[-1].text == text, f"the listed move {text!r} means itself")
        kinds = match.table.code.kinds
        others = [t for t, k in self.seen.items() if not (k in kinds and kinds[k].free_text)]
        others = [text for text in others if text not in listed]
        for text in ["", "?!", *self.random.sample(others, min(len(others), 10))]:
            twin = match.copy()
            try:
                twin.play(text)
            except Refused:
                self.require(_state(twin) == before, f"the refused move {text!r} changes nothing")
            else:
                # A shorter way to type a listed move is that move.
                self.require(
                    twin.history[-1].text in listed, f"the unlisted move {text!r} is refused"
                )
        self.require(_state(match) == before, "a copy shares nothing with its original")

    def check_views(self) -> None:
        match, table = self.match, self.match.table
        self.require(str(match.seed) not in json.dumps(match.view()), "no view holds the seed")
        for player, name in enumerate(table.names):
            seen = match.view(name)
            self.require(json.loads(json.dumps(seen)) == seen, "a view is ready for JSON")
            guess = table.copy()
            try:
                guess.board.redeal_unseen(player, Chance(self.random.randrange(10**9)))
            except NotImplementedError:
                continue
            self.require(view(guess, player) == seen, f"{name}'s view shows nothing unseen")
            again = table.copy()
            for each in (guess, again):
                each.board.redeal_unseen(player, Chance(1))
            same = view(guess, None) == view(again, None)
            self.require(same, f"a guess at what {name} cannot see owes nothing to the truth")

    def check_copy_and_undo(self, move: Move) -> None:
        first, second = self.match.copy(), self.match.copy()
        first.play(move)
        second.play(str(move))
        self.require(_state(first) == _state(second), "two copies go on alike")
        first.undo()
        self.require(_state(first) == _state(self.match), "undo restores the position")

    def check_replay(self) -> None:
        match = self.match
        with tempfile.TemporaryDirectory() as folder:
            match.save(Path(folder, "trial.match"))
            again = Match.load(Path(folder, "trial.match"))
        self.require(_state(again) == _state(match), "a saved match replays to the same position")
        *_earlier, traced = match.positions(tracing=True)
        same = view(traced, None) == match.view() and traced.cells == match.table.cells
        self.require(same, "the tracing form of the rules agrees with the fast one")
