"""A short recorded match for each game, so that any change of behaviour is a readable diff.

After a change that is meant, record them again with: python tests/rulesets/test_playthroughs.py
"""

from pathlib import Path
from random import Random

import pytest

import regimento
from regimento.core.match.stand_ins import player_counts, stand_ins
from regimento.core.sources import shipped

FOLDER = Path(__file__).parent / "playthroughs"
GAMES = [
    name for name in shipped() if not name.startswith(("leagues/", "ratings/", "tournaments/"))
]
MOVES = 60


def record_of(name):
    return FOLDER / f"{name.replace('/', '-')}.txt"


def playthrough(name):
    rules, random = regimento.load(name), Random(1)
    match = regimento.Match(rules, stand_ins(player_counts(rules).start), seed=1)
    lines = []
    for _ in range(MOVES):
        if match.over:
            break
        legal, mover, awarded = match.legal_moves(), match.to_move, len(match.awards)
        move = legal[int(random.random() * len(legal))]
        match.play(move)
        lines.append(f"{mover}: {move} (of {len(legal)})")
        lines += [
            f"  {a['points']:+} {a['to']}, Art. {a['article']}" for a in match.awards[awarded:]
        ]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("name", GAMES)
def test_the_match_goes_as_recorded(name):
    assert playthrough(name) == record_of(name).read_text(encoding="utf-8")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for game in GAMES:
        record_of(game).write_text(playthrough(game), encoding="utf-8")
