"""The War club's regulation as a plain Python fold, which shares nothing with the rule engine.

The tests hold `leagues/war-club` to it, and the league benchmark uses it as its hand-written peer.
It takes events as JSON values, in date order. Dues and interrupted matches are left out.
"""

import datetime
import itertools
import unicodedata
from collections import Counter, defaultdict

FIRST_DAY = "1999-12-18"
TABLES = ("annual", "all-time", "targets", "invitations", "matches", "titles", "electorate")


class Refusal(Exception):
    """Its argument is the number of the article that refuses."""


def plain(name):
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Results:
    """Art. 18, over one season or over all time."""

    def __init__(self):
        self.wins, self.kills, self.sat, self.destroyed = (Counter() for _ in range(4))
        self.objectives = defaultdict(set)

    def count(self, match):
        self.wins[match["winner"]] += 1
        if match.get("objective") is not None:
            self.objectives[match["winner"]].add(match["objective"])
        self.sat.update(match["players"])
        for fall in match.get("eliminations", ()):
            self.destroyed[fall["victim"]] += 1
            if not fall.get("was_objective") and not fall.get("last_move"):
                self.kills[fall["by"]] += 1

    def merit(self, p):
        return self.wins[p], self.kills[p], len(self.objectives[p]), self.sat[p], -self.destroyed[p]

    def table(self):
        merits = {p: self.merit(p) for p in sorted(self.sat, key=plain)}
        return [
            {
                "rank": 1 + sum(other > merit for other in merits.values()),
                "player": p,
                "wins": merit[0],
                "exterminations": merit[1],
                "objectives": merit[2],
                "matches": merit[3],
                "destroyed": -merit[4],
            }
            for p, merit in sorted(merits.items(), key=lambda pair: pair[1], reverse=True)
        ]

    def best(self, players):
        top = max(map(self.merit, players), default=None)
        return sorted((p for p in players if self.merit(p) == top), key=plain)

    def masters_and_exterminators(self, players):
        masters = self.best([p for p in players if self.wins[p]])
        most = max((self.kills[p] for p in players), default=0)
        killers = [p for p in players if most and self.kills[p] == most]
        return masters, self.best([p for p in killers if p not in masters] or killers)


class Season:
    """Whatever restarts each January."""

    def __init__(self, year, entrants):
        self.year, self.results, self.ideal = year, Results(), 0
        self.status = dict.fromkeys(entrants, "active")
        self.withdrew, self.late_month = set(), {}
        self.punishments, self.adjusted, self.adjustments, self.revised = (
            Counter() for _ in range(4)
        )
        self.row, self.unspent_row, self.unspent = (Counter() for _ in range(3))


class Club:
    """`reached` counts the branches taken, so that a test can show what its histories cover."""

    def __init__(self):
        self.season, self.all_time = Season(None, ()), Results()
        self.entrants, self.ranked, self.declined, self.listed = set(), set(), set(), set()
        self.latest, self.seats = Counter(), {}
        self.matches, self.past_titles = [], []
        self.valid_matches, self.last_winner = 0, None
        self.reached = Counter()

    def record(self, event):
        self.advance(int(event["date"][:4]))
        getattr(self, "_" + event["event"])(event)

    def advance(self, year):
        if year != self.season.year:
            self.past_titles += self._annual_titles()
            self.season = Season(year, self.entrants)

    def target(self, p):
        s = self.season
        share = s.ideal * (13 - s.late_month.get(p, 1)) // 12
        return share - s.punishments[p] - s.adjusted[p] + s.revised[p]

    def balance(self, p):
        return self.season.results.sat[p] - self.target(p)

    def _refuse(self, condition, article, why):
        if condition:
            self.reached["refused: " + why] += 1
            raise Refusal(article)

    def _enrol(self, event):
        p, s = event["player"], self.season
        self._refuse(p in self.entrants, "15", "already in")
        self._refuse(s.status.get(p) == "expelled", "15", "expelled")
        self._refuse(not event.get("fee_paid", True), "15", "fee")
        if p not in self.ranked and len(self.ranked) >= 4:
            self._refuse(event.get("invited_by") not in self.ranked, "15", "invitation")
            ready = event.get("watched", 0) >= 2 or event.get("experienced")
            self._refuse(not ready, "15", "experience")
            approvals = len(self.entrants.intersection(event.get("approved_by", ())))
            self._refuse(2 * approvals < len(self.entrants), "15", "approval")
            self.reached["newcomer admitted"] += 1
        if p in s.status:
            self.reached["came back within the season"] += 1
        elif s.ideal:
            s.late_month[p] = int(event["date"][5:7])
            self.reached["late share"] += 1
        self.entrants.add(p)
        s.status[p] = "active"

    def _withdraw(self, event):
        p = event["player"]
        self._refuse(p not in self.entrants, "15", "a guest withdraws")
        self.entrants.remove(p)
        self.season.withdrew.add(p)
        self.season.status[p] = "withdrawn"

    def _revise_target(self, event):
        self._refuse(event["player"] not in self.entrants, "13", "a guest's target")
        self.season.revised[event["player"]] += event["by"]

    def _punish(self, event):
        p = event["player"]
        self._refuse(p not in self.seats, "16", "never sat")
        self._refuse(event["votes"] > self.seats[p], "16", "too many votes")
        carried = 2 * event["votes"] > self.seats[p]
        self.season.punishments[p] += carried
        self.reached["punishment carried" if carried else "punishment failed"] += 1

    def _decline(self, event):
        p, s = event["player"], self.season
        self._refuse(p not in self.entrants, "12", "a guest declines")
        self.declined.add(p)
        if self.balance(p) > 0:
            self.reached["declined with a surplus"] += 1
            return
        for counter in (s.row, s.unspent_row, s.unspent):
            counter[p] += 1
        if s.unspent_row[p] >= 3 or s.unspent[p] >= 5:
            self.reached["adjusted for a row" if s.unspent_row[p] >= 3 else "adjusted in all"] += 1
            s.adjusted[p] += 1 - self.balance(p)
            s.adjustments[p] += 1
            s.unspent_row[p] = s.unspent[p] = 0
        if s.adjustments[p] >= 2 or s.row[p] >= 5:
            self.reached["expelled for a row" if s.row[p] >= 5 else "expelled as adjusted"] += 1
            self.entrants.remove(p)
            s.status[p] = "expelled"

    def _check_match(self, event):
        players, winner = event["players"], event["winner"]
        falls = [(fall["by"], fall["victim"]) for fall in event.get("eliminations", ())]
        victims = [victim for _, victim in falls]
        self._refuse(not 3 <= len(players) <= 6, "3", "size of the table")
        self._refuse(len(set(players)) < len(players), "3", "seated twice")
        self._refuse(winner not in players, "3", "winner absent")
        self._refuse(any(p not in players for fall in falls for p in fall), "3", "fall absent")
        self._refuse(winner in victims, "3", "winner fell")
        self._refuse(any(by == victim for by, victim in falls), "3", "own killer")
        self._refuse(len(set(victims)) < len(victims), "3", "fell twice")
        self._refuse(event.get("objective") not in (None, *range(1, 15)), "3", "objective")

    def _verdict(self, event):
        if event["date"] < FIRST_DAY:
            return "not valid: too early"
        if len(self.ranked) < 4:
            return "valid: founding"
        players = event["players"]
        ranked = len(self.ranked.intersection(players))
        if ranked < 4:
            return "not valid: few ranked"
        if len(self.entrants) < 5:
            return "not valid: few entrants"
        owed = {p for p in self.entrants if self.balance(p) < 0}
        left_out = owed.difference(players, event.get("excused", ()), self.declined)
        not_owed = set(players) - owed
        if not left_out or not not_owed:
            return "valid: balanced"
        if (len(players), ranked) == (6, 4) and not_owed <= self.ranked:
            if not left_out & self.ranked:
                return "valid: by the exception"
            return "not valid: a ranked player left out of six"
        return "not valid: passed over"

    def _match(self, event):
        self._check_match(event)
        verdict = self._verdict(event)
        self.reached[verdict] += 1
        players, s, valid = event["players"], self.season, verdict.startswith("valid")
        self.matches.append((self._free_day(event["date"]), event["winner"], valid))
        self.declined.clear()
        for p in players:
            self.latest[p], self.seats[p] = len(self.matches), len(players)
            s.row[p] = s.unspent_row[p] = 0
        if not valid:
            return
        self.valid_matches += 1
        self.last_winner = event["winner"]
        self.ranked.add(event["winner"])
        self.all_time.count(event)
        s.results.count(event)
        s.ideal = max(s.ideal, *(s.results.sat[p] for p in players))
        for p in players:
            if s.unspent[p] and self.balance(p) >= 0:
                s.unspent[p] = 0
                self.reached["rejections cleared"] += 1

    def _free_day(self, date):
        played = datetime.date.fromisoformat(date).toordinal()
        days = (played + sign * away for away in itertools.count() for sign in (-1, 1))
        day = next(day for day in days if day not in self.listed)
        self.listed.add(day)
        self.reached["listed on another day"] += day != played
        return day

    def invitations(self):
        def order(p):
            won, balance = p == self.last_winner, self.balance(p)
            unspent = self.season.unspent[p]
            return not (won and balance < 0), balance, not won, unspent, self.latest[p], plain(p)

        return sorted((p for p in self.entrants if self.balance(p) <= 0), key=order)

    def _annual_titles(self):
        s = self.season
        masters, killers = s.results.masters_and_exterminators(self.entrants - s.withdrew)
        both = masters if len(masters) == 1 and masters == killers else []
        held = (("SuperWar", both), ("MWar", masters), ("EWar", killers))
        return [(title, s.year, p) for title, players in held for p in players]

    def _titles(self):
        everyone = sorted(self.all_time.sat, key=plain)
        masters, killers = self.all_time.masters_and_exterminators(everyone)
        complete = [p for p in everyone if len(self.all_time.objectives[p]) == 14]
        held = (("MVWar", masters), ("MEWar", killers), ("CE", complete))
        lasting = [(title, None, p) for title, players in held for p in players]
        return lasting + self.past_titles + self._annual_titles()

    def _target_row(self, p):
        s = self.season
        return {
            "player": p,
            "status": s.status[p],
            "played": s.results.sat[p],
            "target": self.target(p),
            "balance": self.balance(p),
            "punishments": s.punishments[p],
            "adjustments": s.adjusted[p],
            "rejections": s.unspent[p],
        }

    def table(self, name):
        match name:
            case "annual":
                return self.season.results.table()
            case "all-time":
                return self.all_time.table()
            case "targets":
                return [self._target_row(p) for p in sorted(self.season.status, key=plain)]
            case "invitations":
                return [{"player": p} for p in self.invitations()]
            case "matches":
                day_of = datetime.date.fromordinal
                return [
                    {"number": n, "date": day_of(day).isoformat(), "winner": winner, "valid": valid}
                    for n, (day, winner, valid) in enumerate(self.matches, 1)
                ]
            case "titles":
                return [{"title": t, "season": year, "player": p} for t, year, p in self._titles()]
            case "electorate":
                voters = (
                    p for p in self.entrants if 10 * self.all_time.sat[p] >= self.valid_matches
                )
                return [{"player": p} for p in sorted(voters, key=plain)]
        raise KeyError(name)


def fold(events):
    club = Club()
    for event in events:
        club.record(event)
    return club
