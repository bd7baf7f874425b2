"""How things stand, for any screen: how a verse sounds so far, and what is awaited from whom."""

from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from regimento.plugin import Move
from regimento.plugin.text import N_, _
from regimento.plugins import verse
from regimento.plugins.poetic._moves import Verse
from regimento.plugins.poetic._words import key, tidy, words_in

if TYPE_CHECKING:
    from regimento.plugin import Table

LAST_TO_HEAR_AS_WRITTEN = 2
"""Rules stored up to this version of the language keep their cut, ear and suggestions."""

What = Literal["move", "approval", "reply", "ruling", "other"]
# The moves of the shipped rules, by which a stage is known. House rules may have others.
_STAGES: dict[str, What] = {"accept": "approval", "reply": "reply", "allow": "ruling"}
_SENTENCES: dict[What, str] = {
    "move": N_("Next: {names}, to lay tiles."),
    "approval": N_("Next: {names}, as captain, to say OK or to challenge the move."),
    "reply": N_("Next: {names}, to reply to the challenge for the team."),
    "ruling": N_("Next: the referee, to rule on the move."),
    "other": N_("Next: {names}."),
}


class Hearing(NamedTuple):
    """A verse, whole or not, as it would be judged if it closed now."""

    syllables: int
    """The acceptable count that is nearest to the metre."""
    metre: int
    scansion: str
    strained: bool
    """Whether it would reach the metre if it were forced."""
    weak_ending: bool
    in_metre: bool
    rhymes_with: list[str]
    """The last words of earlier verses with which it makes a rhyme that counts."""


class Awaited(NamedTuple):
    what: What
    names: list[str]
    """Any one of them may answer."""
    text: str


def rhyme_endings(table: "Table") -> list[str]:
    """The words with which a rhyme would count."""
    lines = table.setting("rhyme_window")
    if not table.setting("weak_ending_earns_rhyme"):
        lines = [line for line in lines if not verse.ends_weakly(line)]
    return [word for word in map(_last_tile, lines) if word]


@lru_cache(maxsize=256)
def _last_tile(line: str) -> str:
    return key("".join(words_in(tidy(line))[-1:]))


def hear(table: "Table", line: Verse) -> Hearing:
    metre, as_written = table.setting("metre"), table.language <= LAST_TO_HEAR_AS_WRITTEN
    found, weak = verse.scan(line.text, as_written=as_written), verse.ends_weakly(line.text)
    count = min(found.possible, key=lambda count: (abs(count - metre), count))
    rhymes = []
    if line.pieces and (not weak or table.setting("weak_ending_earns_rhyme")):
        last = line.pieces[-1]
        rhymes = [
            word
            for word in dict.fromkeys(rhyme_endings(table))
            if not last.wild and word != last.word
            if verse.rhymes(word, last.word, as_written=as_written)
        ]
    in_metre = count == metre and (not weak or table.setting("weak_ending_earns_metre"))
    scansion = str(found.readings[count])
    return Hearing(count, metre, scansion, metre in found.strained, weak, in_metre, rhymes)


def allowed_move(table: "Table", kind: str) -> Move | None:
    """A move that the rules declare, with no argument, if they have it and allow it now."""
    if table.waiting or kind not in table.code.moves or kind in table.code.kinds:
        return None
    return next((move for move in table.own_moves(kind) if table.allows(move)), None)


def awaited(table: "Table", move_pending: bool) -> Awaited | None:
    if table.over:
        return None
    is_plain_turn = not (move_pending or table.waiting or table.referee_on_turn)
    stages = (what for kind, what in _STAGES.items() if allowed_move(table, kind))
    what: What = next(stages, "move" if is_plain_turn else "other")
    names = [table.name_of(mover) for mover in table.movers()]
    *others, last = [table.spell(name) if name == "referee" else name for name in names]
    listed = _("{others} or {last}").format(others=", ".join(others), last=last) if others else last
    return Awaited(what, names, _(_SENTENCES[what]).format(names=listed))
