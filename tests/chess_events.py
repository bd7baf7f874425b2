"""Chess tournaments made by lot, and written as TRF by other means than the product's."""

import random

from tournaments import loaded

import regimento

WORTH = {"1": 1, "W": 1, "+": 1, "U": 1, "F": 1, "=": 0.5, "D": 0.5, "H": 0.5}
GAMES = ["10", "01", "=="] * 6 + ["+-", "-+", "--", "WL", "DD", "00", "=0"]


def line(number, name, rating, rounds, points=None):
    """Each round is an opponent, a colour and a result."""
    if points is None:
        points = sum(WORTH.get(result, 0) for _opponent, _colour, result in rounds)
    start = f"001 {number:>4}      {name:<33} {rating or '':>4}{'':28}{points:>4.1f}{'':5}"
    return start + "".join(f"  {other or '0000':>4} {c} {result}" for other, c, result in rounds)


def text_of(rounds, ratings, kind):
    head = ["012 By lot", f"092 Individual: {kind}", f"XXR {len(rounds[1])}"]
    return "\n".join(head + [line(n, f"Player {n}", ratings[n], rounds[n]) for n in rounds]) + "\n"


def _play(rounds, white, black, lot):
    results = lot.choice(GAMES)
    rounds[white].append((black, "w", results[0]))
    rounds[black].append((white, "b", results[1]))


def _ratings(players, lot):
    return {n: lot.choice([None, *lot.sample(range(1400, 2400), 5)]) for n in players}


def swiss(seed):
    lot = random.Random(seed)
    rounds = {n: [] for n in range(1, lot.randint(7, 14))}
    enters = {n: lot.choice([0] * 8 + [1, 2]) for n in rounds}
    leaves = {n: lot.choice([9] * 8 + [2, 3]) for n in rounds}
    for done in range(lot.randint(3, 7)):
        waiting = []
        for n in lot.sample(list(rounds), len(rounds)):
            if not enters[n] <= done < leaves[n]:
                rounds[n].append((0, "-", "Z"))
            elif lot.random() < 0.12:
                rounds[n].append((0, "-", lot.choice("HHZF")))
            else:
                waiting.append(n)
        while len(waiting) > 1:
            white = waiting.pop()
            met = [other for other, _colour, _result in rounds[white]]
            waiting.sort(key=lambda n: n not in met)
            _play(rounds, white, waiting.pop(), lot)
        for n in waiting:
            rounds[n].append((0, "-", "U"))
    return text_of(rounds, _ratings(rounds, lot), "Swiss-System")


def round_robin(seed):
    lot = random.Random(seed)
    rounds = {n: [] for n in range(1, lot.randint(5, 9))}
    circle = [*lot.sample(list(rounds), len(rounds)), *([0] if len(rounds) % 2 else [])]
    for _round in range((len(circle) - 1) * lot.choice([1, 1, 2])):
        for board in range(len(circle) // 2):
            white, black = lot.sample([circle[board], circle[-1 - board]], 2)
            if white and black:
                _play(rounds, white, black, lot)
            else:
                rounds[white or black].append((0, "-", "Z"))
        circle.insert(1, circle.pop())
    return text_of(rounds, _ratings(rounds, lot), "Round Robin")


def league_of(folder, text, rules="tournaments/chess-swiss"):
    """With the import's warnings as `said`."""
    name = str(len(list(folder.glob("*.db"))))
    path = folder / f"{name}.trf"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    league = regimento.League.init(loaded(rules), folder / f"{name}.db")
    league.said = league.import_file(path)["warnings"]
    return league


def by_player(league, table="tie_breaks"):
    return {row["player"]: row for row in league.table(table)}
