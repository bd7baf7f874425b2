"""A tally as the report that `--json` prints. Terminals and pages are drawn from that alone."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from regimento.core.language.regulation import citation_order, cite
from regimento.core.language.values import json_number
from regimento.simulation.measures import (
    DRAWN,
    FINISHED,
    FIRST_MOVER,
    MOVES,
    ROUNDS,
    UNFINISHED,
    Key,
)
from regimento.simulation.plan import Plan, Venue
from regimento.simulation.tally import Tally
from regimento.support.i18n import N_, _

Report = dict[str, Any]
FEWEST_TO_JUDGE = 30
_FALSE_ALARMS = 0.05
_MOST_BINS = 12
_LABELS = {
    "seat": N_("{name} wins"),
    "position": N_("Seat {name} wins"),
    "bot": N_("The {name} bot wins"),
    "first_mover": N_("The first to move wins"),
    "drawn": N_("Drawn"),
    "unfinished": N_("Unfinished"),
    "moves": N_("Moves a match"),
    "rounds": N_("Rounds a match"),
    "ending": N_("Ending: {name}"),
    "points": N_("Points by {name}"),
}


def report(plan: Plan, venues: Sequence[Venue], tally: Tally, seconds: float) -> Report:
    whole = {"seed": plan.seed, "rotate": plan.rotate, "max_moves": plan.max_moves}
    found = _Ruleset(plan, venues[0], tally, 0).report() | whole | {"seconds": seconds}
    if len(venues) > 1:
        found["versus"] = _Ruleset(plan, venues[1], tally, 1).report()
        found["changed"] = tally.changed
        found["differences"] = _differences(plan, venues, tally)
    return found


def player_label(name: str, bot: str) -> str:
    numbered = _("Player {number}").format(number=name) if name.isdecimal() else name
    return f"{numbered} ({bot})"


def _ending_label(venue: Venue, ending: str) -> str:
    return venue.rules.spell(ending).replace("_", " ")


class _Ruleset:
    def __init__(self, plan: Plan, venue: Venue, tally: Tally, index: int) -> None:
        self.plan, self.venue, self.tally, self.index = plan, venue, tally, index
        self.rules = venue.rules

    def report(self) -> Report:
        tally, index, first = self.tally, self.index, self.venue.arrangements[0]
        players = self.plan.players
        seats = [
            {"name": name, "bot": bot, "side": first.seating.side_of[seat] + 1}
            | self._wins(("seat", name))
            for (name, bot), seat in zip(players, first.seats, strict=True)
        ]
        chairs = [
            ("position", str(chair + 1))
            if self.plan.rotate
            else ("seat", players[first.seats.index(chair)].name)
            for chair in range(len(players))
        ]
        silent = [each for each in self.venue.active_articles if each not in tally.fired[index]]
        return {
            "rules": self.rules.name,
            "title": self.rules.title,
            "games": tally.games,
            "finished": tally.total(index, FINISHED),
            "unfinished": tally.total(index, UNFINISHED),
            "drawn": tally.total(index, DRAWN),
            "moves": tally.moves[index],
            "rounds": tally.rounds[index],
            "seats": seats,
            "positions": [{"seat": n} | self._wins(key) for n, key in enumerate(chairs, 1)],
            "bots": [
                {"bot": bot} | self._wins(("bot", bot))
                for bot in dict.fromkeys(player.bot for player in players)
            ],
            "first_mover": self._wins(FIRST_MOVER),
            "length": self._length(),
            "endings": self._endings(),
            "points": self._points(),
            "never_fired": [self._article(citation) for citation in silent],
        }

    def _figure(self, measure: Key, name: str) -> Report:
        estimate = self.tally.estimate(self.index, measure) or (None, None, None)
        return dict(zip((name, "low", "high"), estimate, strict=True))

    def _wins(self, measure: Key) -> Report:
        return self._figure(measure, "win_rate")

    def _mean(self, measure: Key) -> Report:
        return self._figure(measure, "mean")

    def _article(self, citation: str) -> Report:
        titles = {each.citation: each.title for each in self.rules.regulation.provisions()}
        title = titles.get(citation) or titles.get(citation.split()[0])
        return {"article": citation, "title": self.rules.heading(title)}

    def _length(self) -> Report:
        lengths = self.tally.lengths[self.index]
        return {
            "moves": self._mean(MOVES),
            "rounds": self._mean(ROUNDS),
            "shortest": min(lengths, default=None),
            "longest": max(lengths, default=None),
            "histogram": _histogram(lengths, self.tally.lengths),
        }

    def _endings(self) -> list[Report]:
        found = [
            {"ending": ending, "label": _ending_label(self.venue, ending)}
            | {"count": self.tally.total(self.index, ("ending", ending))}
            | self._figure(("ending", ending), "rate")
            for ending in sorted(self.tally.seen("ending", [self.index]))
        ]
        return sorted(found, key=lambda each: -each["count"])

    def _points(self) -> list[Report]:
        return [
            self._article(citation)
            | {"points": json_number(self.tally.total(self.index, ("points", citation)))}
            | self._mean(("points", citation))
            for citation in sorted(self.tally.seen("points", [self.index]), key=citation_order)
        ]


def _histogram(lengths: Counter[int], all_lengths: Sequence[Counter[int]]) -> list[Report]:
    """Both rulesets get the same bins, of a round width."""
    if not lengths:
        return []
    everything = [length for each in all_lengths for length in each]
    least, most = min(everything), max(everything)
    widths = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    width = next(each for each in widths if most // each - least // each < _MOST_BINS)
    bins = dict.fromkeys(range(least // width, most // width + 1), 0)
    for length, games in lengths.items():
        bins[length // width] += games
    return [{"from": n * width, "to": (n + 1) * width - 1, "games": bins[n]} for n in bins]


def _compared(plan: Plan, venues: Sequence[Venue], tally: Tally) -> dict[Key, str]:
    """The measures worth setting side by side, each with the name that a person reads."""
    bots = Counter(player.bot for player in plan.players)
    names = {("seat", name): player_label(name, bot) for name, bot in plan.players}
    if plan.rotate:
        names |= {("position", str(n + 1)): str(n + 1) for n in range(len(plan.players))}
    names |= {("bot", bot): bot for bot, seats in bots.items() if 1 < seats < len(plan.players)}
    happened = [key for key in (DRAWN, UNFINISHED) if tally.total(0, key) or tally.total(1, key)]
    names |= dict.fromkeys((FIRST_MOVER, *happened, MOVES, ROUNDS), "")
    for ending in sorted(tally.seen("ending", (0, 1))):
        names["ending", ending] = _ending_label(venues[ending in tally.seen("ending", [1])], ending)
    for citation in sorted(tally.seen("points", (0, 1)), key=citation_order):
        names["points", citation] = cite(citation)
    return names


def _differences(plan: Plan, venues: Sequence[Venue], tally: Tally) -> list[Report]:
    rows: list[Report] = []
    for measure, name in _compared(plan, venues, tally).items():
        base, versus = tally.estimate(0, measure), tally.estimate(1, measure)
        if base and versus and (compared := tally.difference(measure)):
            (difference, low, high), chance = compared
            label = _(_LABELS[measure[0]]).format(name=name)
            rows.append(
                {"measure": measure[0], "name": measure[1], "label": label}
                | {"base": base.value, "versus": versus.value, "difference": difference}
                | {"low": low, "high": high, "p_value": chance, "real": False}
            )
    # Holm's rule: among many comparisons, luck would otherwise make one of them look real.
    for place, row in enumerate(sorted(rows, key=lambda row: row["p_value"])):
        if tally.games < FEWEST_TO_JUDGE or row["p_value"] * (len(rows) - place) > _FALSE_ALARMS:
            break
        row["real"] = True
    return rows
