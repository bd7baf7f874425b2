"""A league's site, as the text of each file by its name.

Every page but the first lies one folder down, so a link reads the same wherever it stands.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from regimento.app.amendments import notices
from regimento.app.amendments.editions import Edition, edition_in
from regimento.app.amendments.study import study_in
from regimento.app.amendments.voting import ballots_in
from regimento.core.league.ballots.election import Election
from regimento.core.league.fold.replay import Replay
from regimento.site import charts
from regimento.site.editions import Editions
from regimento.site.happenings import Happening
from regimento.site.rendering import macros, render
from regimento.site.seasons import Honour, Row, Season, SeasonWatcher, Sheet
from regimento.support.errors import RegimentoError
from regimento.support.slugs import Slugs
from regimento.support.text import plain

FOLDERS = ("ballots", "entries", "players", "regulation", "results", "tables", "titles", "why")
HOME = "index.html"


class Page(NamedTuple):
    template: str
    values: Mapping[str, Any]


_Addressed = tuple[str, Page]


class Site:
    """What the templates may ask about the league, and where each thing is."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._watcher = replay, SeasonWatcher(replay)
        fold = self._watcher.fold
        self.law = Editions(fold)
        self.title, self.date = self.law.current.text.title, self._watcher.shown.date
        self.seasons, self.happenings = self._watcher.seasons, self._watcher.happenings
        self.now, self.lasting = self.seasons[-1], self._watcher.lasting
        # Fixtures may lie in seasons that have no table yet.
        years = sorted(
            {*(s.year for s in self.seasons), *(h.season for h in self.happenings.values())}
        )
        self.season_names = {year: fold.state.season_in_full(year) for year in years}
        self.season_names |= {season.year: season.name for season in self.seasons}
        self.failures = replay.failures()
        empty = (warning for sheet in self.now.sheets for warning in sheet.warnings)
        self.warnings = list(dict.fromkeys([*self.failures, *self._watcher.warnings, *empty]))
        self.members = dict.fromkeys(sorted(fold.state.members, key=plain))
        self.ballots = ballots_in(fold)
        self.open_ballots = [each for each in self.ballots if not each.closed]
        self.honours = [*self.lasting, *(h for s in reversed(self.seasons) for h in s.honours)]
        self.game = self._game() if "game" in fold.rules.program.settings else None
        self._players, self._others = Slugs(), Slugs()
        for name in fold.state.members:  # in order of joining, so that a newcomer moves no page
            self._players[name]
        self._why = dict(self._row_pages())
        mentions: Counter[str] = Counter()
        for each in self.happenings.values():
            mentions[each.kind] += len(each.people)
        # The kind of event that names the most people is taken for the league's matches.
        self.kinds = [kind for kind, _count in mentions.most_common()]
        self._macros = macros("league_parts.html", site=self)

    def _game(self) -> Edition | None:
        try:
            return edition_in(self._replay, game=True)
        except RegimentoError:
            return None  # its plugin is not installed here

    def player(self, name: str) -> str:
        return f"players/{self._players[name]}.html"

    def table_id(self, sheet: Sheet) -> str:
        return self._others[f"{sheet.key} {sheet.group}".strip()]

    def why(self, row: Row) -> str:
        return self._why[id(row)]

    def _row_pages(self) -> Iterator[tuple[int, str]]:
        """Rows may be alike in every way, so each is known by its identity."""
        for sheet in (sheet for season in self.seasons for sheet in season.sheets):
            seen: Counter[str] = Counter()
            for row in sheet.rows:
                name = f"{sheet.season} {self.table_id(sheet)} {row.name}\n{seen[row.name] or ''}"
                seen[row.name] += 1
                yield id(row), f"why/{self._others[name]}.html"

    def why_title(self, honour: Honour) -> str:
        held = honour.holding
        return f"titles/{self._others[f'{held.key} {held.season or 0} {held.player}']}.html"

    def matches(self, happenings: list[Happening]) -> list[Happening]:
        return [each for each in happenings if each.kind == self.kinds[0]]

    def by_kind(self, happenings: list[Happening]) -> list[list[Happening]]:
        groups = ([each for each in happenings if each.kind == kind] for kind in self.kinds)
        return list(filter(None, groups))

    def find(self, address: str) -> Page | None:
        """The page at an address such as `index.html` or `ballots/3.html`."""
        return self._found.get(address)

    def pages(self) -> Iterator[tuple[str, str]]:
        """The text of each file, by its name."""
        for address, page in self._found.items():
            text = render(page.template, **page.values)
            # People's own text cannot hold this, since its quotation marks are escaped.
            yield address, text.replace('href="../', 'href="') if address == HOME else text

    @cached_property
    def _found(self) -> dict[str, Page]:
        return dict(self._all())

    def _page(self, name: str, template: str, /, **values: Any) -> _Addressed:
        return name, Page(f"{template}.html", {"site": self, "parts": self._macros, **values})

    def _all(self) -> Iterator[_Addressed]:
        newest = list(reversed(self.happenings.values()))
        drawn = {season.year: charts.season_charts(season) for season in self.seasons}
        yield "style.css", Page("style.css", {})
        fixtures, today = self._watcher.fold.fixtures, self._replay.today
        results = [each for each in newest if each.entry not in fixtures and each.date <= today]
        yield self._page(HOME, "home", latest=self.matches(results), charts=drawn[self.now.year])
        for year in self.season_names:
            own = [each for each in newest if each.season == year]
            yield self._page(f"results/{year}.html", "results", year=year, listed=own)
        for season in self.seasons:
            yield from self._tables(season, drawn[season.year])
        yield self._page("titles/index.html", "titles")
        for honour in self.honours:
            yield self._page(self.why_title(honour), "title", honour=honour)
        yield from self._players_pages(newest)
        yield from self._entries()
        yield from self._regulation()
        yield from self._ballots()

    def _tables(self, season: Season, drawn: list[charts.Chart]) -> Iterator[_Addressed]:
        yield self._page(f"tables/{season.year}.html", "tables", season=season, charts=drawn)
        for sheet in season.sheets:
            for row in sheet.rows:
                yield self._page(self.why(row), "why", sheet=sheet, row=row)

    def _players_pages(self, newest: list[Happening]) -> Iterator[_Addressed]:
        named: dict[str, list[Happening]] = defaultdict(list)
        for each in newest:
            for name in each.people:
                named[name].append(each)
        places: dict[str, list[tuple[Sheet, Row]]] = defaultdict(list)
        for season in reversed(self.seasons):
            for sheet in season.sheets if season is self.now else season.main:
                for row in (row for row in sheet.rows if row.member):
                    places[row.name].append((sheet, row))
        yield self._page("players/index.html", "players", places=places)
        for name in self.members:
            yield self._page(
                self.player(name),
                "player",
                name=name,
                places=places[name],
                honours=[each for each in self.honours if each.holding.player == name],
                charts=charts.member_charts(self.seasons, name),
                listed=named[name],
            )

    def _entries(self) -> Iterator[_Addressed]:
        for group in self.by_kind(list(self.happenings.values())):
            for earlier, event, later in zip(
                [None, *group], group, [*group[1:], None], strict=False
            ):
                reason = self._watcher.reason_for(event.entry)
                yield self._page(
                    f"entries/{event.entry}.html",
                    "entry",
                    event=event,
                    earlier=earlier,
                    later=later,
                    reason=reason,
                    corrections=self._replay.history.corrections.get(event.entry, []),
                )

    def _regulation(self) -> Iterator[_Addressed]:
        for wording in self.law.wordings:
            yield self._page(wording.page, "regulation", text=wording.text, wording=wording)
        if self.game:
            text = self.game.consolidated()
            yield self._page("regulation/game.html", "regulation", text=text, wording=None)

    def _ballots(self) -> Iterator[_Addressed]:
        yield self._page("ballots/index.html", "ballots")
        for ballot in self.ballots:
            page = f"ballots/{ballot.number}.html"
            said = {"ballot": ballot, "notices": notices}
            if isinstance(ballot, Election):
                yield self._page(page, "election", **said)
                continue
            try:
                study = study_in(self._replay, ballot.number)
            except RegimentoError:
                study = None  # it no longer fits the rules
            yield self._page(page, "ballot", study=study, **said)
