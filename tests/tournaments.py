"""A tournament as a secretary runs it, for the tests of every format."""

import json
from functools import cache

import regimento
from regimento.app.actors import SECRETARY
from regimento.app.league.importing import import_file

loaded = cache(regimento.load)
NAMES = ["Ana", "Bia", "Caio", "Duda", "Edu", "Fabi", "Gil", "Hugo", "Iara", "Jonas"]


def field_of(count):
    return NAMES[:count] if count <= len(NAMES) else [f"Player {n:02}" for n in range(1, count + 1)]


def boards_of(paired):
    return [(board["first"], board["second"]) for board in paired["pairings"]]


def games_of(paired):
    return [board for board in boards_of(paired) if board[1]]


class Tournament(regimento.League):
    @classmethod
    def of(cls, folder, rules, entrants, amendments=""):
        folder.mkdir(exist_ok=True)
        rules = f"tournaments/{rules}"
        if amendments:
            text = f'ruleset "Ours"\nextends "{rules}"\n{amendments}\n'
            (rules := folder / "ours.rules").write_text(text, "utf-8")
        self = cls.init(loaded(rules), folder / "league.db")
        self.folder = folder
        self.entrants = field_of(entrants) if isinstance(entrants, int) else entrants
        self.take([{"event": "enter", "player": name} for name in self.entrants])
        return self

    def take(self, events):
        """In one import, where a row that equals an earlier one is a second game."""
        if events:
            path = self.folder / "events.jsonl"
            path.write_text("".join(json.dumps(event) + "\n" for event in events), "utf-8")
            import_file(self._club, SECRETARY, path, again=True)

    def win(self, winner, loser):
        return self.record("match", players=[winner, loser], winners=[winner])["entry"]

    def play(self, paired, winner_of):
        """`winner_of` gives nothing for a draw."""
        self.take(
            [
                {"event": "match", "players": list(game), "date": paired["date"]}
                | ({"winners": [winner]} if (winner := winner_of(*game)) else {"drawn": True})
                for game in games_of(paired)
            ]
        )

    def better_seed(self, *game):
        return min(game, key=self.entrants.index)

    def points(self):
        return {row["player"]: row["points"] for row in self.table("standings")}

    def champions(self):
        return [row["player"] for row in self.table("titles")]

    def rounds(self, winner_of):
        """Pairs and plays until the champion is known."""
        while not self.champions():
            paired = self.pair()
            yield paired
            self.play(paired, winner_of)
