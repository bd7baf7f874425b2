"""Who may report an event and who may confirm it, by the rules in force today.

A rule that fails permits nothing. The secretary needs no permission.
"""

from regimento.app.actors import NotPermitted
from regimento.app.league.rounds import side_at_board
from regimento.app.league.sides import side_of
from regimento.core.league.events import DeclaredEvent
from regimento.core.league.fold.fold import Fold
from regimento.core.league.store.entries import RecordedEvent
from regimento.core.rules import Rules
from regimento.grammar.diagnostics import RulesError
from regimento.support.i18n import _


def _article(rules: Rules, setting: str) -> str | None:
    let = rules.program.settings.get(setting)
    return let.citation if let else None


def _is_the_secretarys(rules: Rules, event: str) -> bool:
    program = rules.program
    return any(program.events[k].name == event for k in program.named.get("secretary_records", ()))


def check_open_to_members(rules: Rules, event: str) -> None:
    if _is_the_secretarys(rules, event):
        article = _article(rules, "secretary_records")
        raise NotPermitted(_("only the secretary records this"), article)


def is_open_to_members(rules: Rules, event: DeclaredEvent) -> bool:
    """Whether a member could ever report one."""
    is_possible = event.record.mentions("member") or "may_report" in rules.program.settings
    return is_possible and not _is_the_secretarys(rules, event.name)


class Permissions:
    """About one report. The fold stands on today, and learns the report's names."""

    def __init__(self, fold: Fold, event: RecordedEvent, reporter: str) -> None:
        self._fold, self._event = fold, event.name
        events = fold.events()
        self.reporter = fold.names.add(reporter)
        body = events.map_members(event.body, fold.names.add)
        self.named = events.members(body)
        side = side_of(self.reporter, events.event_of(body), body)
        side = side.union(side_at_board(fold, self.reporter, self.named))
        self.other_side = [name for name in self.named if name not in side]

    def _ask(self, setting: str, *arguments: str, usual: bool, failing: bool = False) -> bool:
        if setting not in self._fold.rules.program.settings:
            return usual
        state = self._fold.state
        state.reporter, state.event_reported = self.reporter, self._event
        state.people_named, state.other_side = self.named, self.other_side
        state.forget()
        try:
            with state.explaining():
                return bool(state.setting(setting, *arguments))
        except RulesError:
            return failing

    def check_reporter(self) -> None:
        rules, member = self._fold.rules, self.reporter
        check_open_to_members(rules, self._event)
        if self._ask("may_report", member, usual=member in self.named):
            return
        if article := _article(rules, "may_report"):
            raise NotPermitted(_("the rules do not let you report this"), article)
        raise NotPermitted(_("you may report only an event that names you"))

    def needs_confirmation(self) -> bool:
        return self._ask("needs_confirmation", usual=True, failing=True)

    def may_confirm(self, member: str) -> bool:
        member = self._fold.names.resolve(member)
        if member == self.reporter or _is_the_secretarys(self._fold.rules, self._event):
            return False
        return self._ask("may_confirm", member, usual=member in self.other_side)

    def check_confirmer(self, member: str) -> None:
        if self.may_confirm(member):
            return
        rules = self._fold.rules
        check_open_to_members(rules, self._event)
        article = _article(rules, "may_confirm")
        if self._fold.names.resolve(member) == self.reporter:
            raise NotPermitted(_("nobody confirms their own report"), article)
        if article:
            raise NotPermitted(_("the rules do not let you confirm this"), article)
        raise NotPermitted(_("only the other side, or the secretary, may confirm this"))

    def confirmers(self) -> list[str]:
        """Besides the secretary."""
        everyone = dict.fromkeys((*self.named, *self._fold.state.members))
        return [member for member in everyone if self.may_confirm(member)]
