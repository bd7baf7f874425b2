"""Seeded histories of a War club, made to reach every rule and every refusal."""

import datetime
import itertools
import random

from war_club_oracle import Club, Refusal

# Some names sort differently if accents or case are not ignored.
PEOPLE = ["Álvaro", "Ana", "bento", "Bia", "Caio", "Édson", "Elisa", "Fábio", "Íris", "Ivo", "Zé"]


class Secretary:
    """Makes up events. Most are what a club would do, and the rest are anything at all."""

    def __init__(self, seed):
        self.random, self.club = random.Random(seed), Club()
        self.people = self.random.sample(PEOPLE, self.random.randint(8, len(PEOPLE)))
        self.unreliable = self.people[:3]
        self.discipline = self.random.choice([0.5, 0.8, 0.95])
        self.upsets = self.random.choice([0.01, 0.3, 1])
        self.day = datetime.date(1999, 12, 10)

    def chance(self, odds):
        return self.random.random() < odds

    def some(self, people, odds):
        return [p for p in people if self.chance(odds)]

    def event(self):
        self.day += datetime.timedelta(self.random.choice([0, 0, 0, 1, 2, 9]))
        kinds = [
            self.match,
            self.decline,
            self.enrol,
            self.withdraw,
            self.punish,
            self.revise_target,
        ]
        (make,) = self.random.choices(kinds, [45, 25, 14, 2, 4, 3])
        return {"event": make.__name__, "date": self.day.isoformat(), **make()}

    def match(self):
        club, size = self.club, self.random.choice([3, 4, 5, 5, 6, 6, 6])
        order = self.random.sample(self.people, len(self.people))
        if self.chance(self.discipline):
            order = list(dict.fromkeys(club.invitations() + order))
        order.sort(key=lambda p: p in self.unreliable and self.chance(0.8))
        if self.chance(0.8):
            order = list(dict.fromkeys([p for p in order if p in club.ranked][:4] + order))
        players = order[:size]
        # Where upsets are rare, newcomers stay unranked, which the exception of Art. 3 needs.
        favourites = [p for p in players if p in club.ranked and len(club.ranked) >= 4]
        if self.chance(self.upsets) or not favourites:
            winner = self.random.choice(players)
        else:
            winner = max(favourites, key=self.people.index)
        match = {"players": players, "winner": winner}
        if self.chance(0.9):
            match["objective"] = self.random.randint(1, 14)
        if self.chance(0.5):
            match["excused"] = self.some(order[size:], 0.7)
        victims = self.some([p for p in players if p != winner], 0.25)
        match["eliminations"] = [self.fall(victim, players) for victim in victims]
        return match | (self.slip(players, winner, order[-1]) if self.chance(0.05) else {})

    def fall(self, victim, players):
        by = self.random.choice([p for p in players if p != victim])
        flags = dict.fromkeys(self.some(["was_objective", "last_move"], 0.2), True)
        return {"by": by, "victim": victim, **flags}

    def slip(self, players, winner, absent):
        loser = next(p for p in players if p != winner)
        falls = [
            [(absent, loser)],
            [(winner, absent)],
            [(loser, winner)],
            [(loser, loser)],
            [(winner, loser)] * 2,
        ]
        return self.random.choice(
            [
                {"players": [winner, loser], "eliminations": []},
                {"players": self.people},
                {"players": [winner, loser, loser], "eliminations": []},
                {"winner": absent},
                {"objective": self.random.choice([0, 15])},
                *({"eliminations": [{"by": b, "victim": v} for b, v in f]} for f in falls),
            ]
        )

    def decline(self):
        invited = [p for p in self.unreliable if p in self.club.entrants]
        return {"player": self.random.choice(3 * invited + self.people)}

    def enrol(self):
        outside = [p for p in self.people if p not in self.club.entrants]
        sponsors = [p for p in self.people if p in self.club.ranked]
        enrolment = {
            "player": self.random.choice(3 * outside + self.people),
            "invited_by": self.random.choice(3 * sponsors + self.people),
            "watched": self.random.randint(0, 3),
            "experienced": self.chance(0.4),
            "approved_by": self.some(self.people, 0.55) + self.some(self.people, 0.2),
            "fee_paid": self.chance(0.9),
        }
        return {k: v for k, v in enrolment.items() if k == "player" or self.chance(0.85)}

    def withdraw(self):
        return {"player": self.random.choice(self.people)}

    def punish(self):
        votes = self.random.randint(0, 6)
        return {"player": self.random.choice(self.people), "votes": votes, "offence": "induction"}

    def revise_target(self):
        return {"player": self.random.choice(self.people), "by": self.random.randint(-3, 2)}


def attempts(seed):
    """Endless pairs of an event and the article that refuses it, which is None for most."""
    secretary = Secretary(seed)
    while True:
        event = secretary.event()
        try:
            secretary.club.record(event)
        except Refusal as refusal:
            yield event, refusal.args[0]
        else:
            yield event, None


def history(seed, length):
    """That many events, none of them refused."""
    accepted = (event for event, article in attempts(seed) if article is None)
    return list(itertools.islice(accepted, length))
