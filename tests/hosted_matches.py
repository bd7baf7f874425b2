"""A match on a served club, and its players' clients."""

import datetime
import time

from regimento.app.match.hosted import opening
from regimento.server.matches.live import Live
from regimento.support.clock import StoppedClock

SCRIPTED = {"accept": "application/json"}


def seeded(monkeypatch, seed):
    """The server's own choice of seeds, which nothing that it is sent can affect."""
    monkeypatch.setattr(opening, "_new_seed", lambda: seed)


def pass_time(served, seconds):
    served.club.clock = StoppedClock(served.club.clock.now() + datetime.timedelta(seconds=seconds))


def eventually(is_so):
    deadline = time.monotonic() + 90
    while not (found := is_so()):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    return found


class Hosted:
    """The first of `people` starts it. Each has a token, which also opens the pages."""

    def __init__(self, served, rules, players, people=None, **more):
        people = people or [name for name in players if ":" not in name]
        self.served, self.clients = served, {name: served.script(name) for name in people}
        self.starter = people[0]
        body = {"players": players, "rules": rules, **more}
        answer = self.clients[self.starter].post("/api/matches", json=body)
        assert answer.status_code == 201, answer.text
        self.id, self.guests = answer.json()["match"], answer.json()["guests"]
        self.api, self.page = f"/api/matches/{self.id}", f"/play/{self.id}"

    def seen_by(self, name=None):
        return self.clients[name or self.starter].get(self.api).json()

    @property
    def on_turn(self):
        name = self.seen_by()["to_move"]
        return self.starter if name == "referee" else name

    def other_than(self, name):
        return next(each for each in self.clients if each != name)

    def send(self, name, text, number=None):
        number = self.seen_by(name)["number"] if number is None else number
        return self.clients[name].post(f"{self.api}/moves", json={"text": text, "number": number})

    def move(self):
        name = self.on_turn
        seen = self.seen_by(name)
        answer = self.send(name, seen["moves"][0], seen["number"])
        assert answer.status_code == 200, answer.text
        return answer.json()

    def finish(self):
        while not (seen := self.move())["over"]:
            pass
        return seen

    def press(self, name, action, **fields):
        """As the page's script does. The answer has the page's parts as `html`."""
        data = {"number": self.seen_by()["number"], **fields}
        return self.clients[name].post(f"{self.page}/{action}", data=data, headers=SCRIPTED)

    def held(self):
        """The match itself, with every secret."""
        return self.served.hosting.part(Live).hall.held(self.id)
