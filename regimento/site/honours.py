"""Every title that has been given, or is being led for."""

from typing import NamedTuple

from regimento.core.league.fold.titles import Holding, Titles, holdings
from regimento.core.league.standings.days import moment_of
from regimento.core.league.standings.tables import TITLES
from regimento.grammar.diagnostics import RulesError
from regimento.site.seasons import Chronicle, left_out
from regimento.site.sheets import When
from regimento.support.slugs import Slugs


class Honour(NamedTuple):
    name: str
    holding: Holding
    when: When  # at which it is explained
    why: str  # the address of that


class Honours:
    """Up to those of the season that is `shown` first."""

    def __init__(self, chronicle: Chronicle, shown: int) -> None:
        self.by_season: dict[int | None, list[Honour]] = {}  # none for those that outlast one
        self.warnings: list[str] = []
        self._chronicle, self._slugs = chronicle, Slugs()
        when = When(*moment_of(chronicle.replay, TITLES)[1:])
        season, found = self._held(when)
        if season != shown:
            seasonal = self._held(When(season=shown))[1]
            found = [h for h in found if not h.holding.season]
            found += (h for h in seasonal if h.holding.season)
        for honour in found:
            self.by_season.setdefault(honour.holding.season, []).append(honour)

    def _held(self, when: When) -> tuple[int, list[Honour]]:
        sight = self._chronicle.sight
        with self._chronicle.archive.titling:
            fold = self._chronicle.amended.fold(*when, [Titles])
        season, found = fold.state.season, list[Honour]()
        self.warnings += map(str, fold.watcher(Titles).failures(fold))
        try:
            found += (
                Honour(
                    fold.rules.spell(held.title),
                    held,
                    when if held.season in (None, season) else When(season=held.season),
                    f"titles/{self._slugs[f'{held.key} {held.season or 0} {held.player}']}.html",
                )
                for held in holdings(fold)
                if sight.shows_title(held.key, fold.rules)
            )
        except RulesError as error:
            self.warnings.append(left_out(season, error))
        return season, found
