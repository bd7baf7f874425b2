"""Finding a table or a title that would never be worked out, before a league has it."""

from regimento.core.language import tables
from regimento.core.language.runtime import BUDGET
from regimento.core.league.state import LeagueState
from regimento.grammar.diagnostics import Diagnostic, RulesError
from regimento.support.i18n import _


def check_budgets(state: LeagueState) -> None:
    """Raises `Endless`. Any other failure may pass with time, and is let by."""
    for key in state.code.program.tables:
        try:
            tables.rows(state, key)
        except RulesError as error:
            if isinstance(error, tables.Endless):
                raise
    check_titles(state)


def check_titles(state: LeagueState) -> None:
    program = state.code.program
    for key, title in program.titles.items():
        try:
            state.holders(key)
        except RulesError as error:
            if state.fuel < 0:
                message = _("the title {title} takes more than {limit} steps to work out")
                cause = message.format(title=program.spell(title.name), limit=BUDGET)
                raise tables.Endless([Diagnostic(error.diagnostics[0].place, cause)]) from None
