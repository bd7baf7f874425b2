"""The command line's wording of messages that come from below it, where no command is named."""

from regimento.support.i18n import N_

WITH_COMMANDS = {
    N_("Give the name of a shipped ruleset, or the path of a file."): N_(
        "`regimento list` shows the names."
    ),
    N_("there is no league here"): N_(
        "there is no league here; create one with `regimento league init`"
    ),
    N_("there is no entry {number}"): N_(
        "there is no entry {number}; `regimento league log` lists them"
    ),
    N_("there is no proposal {number}"): N_(
        "there is no proposal {number}; `regimento amend list` shows them"
    ),
    N_("{name} is new, and close to {known}. If they are one person, merge them"): N_(
        "{name} is new, and close to {known}. "
        "If they are one person, run: regimento league merge {name} {known}"
    ),
    N_(
        "rows that equal events recorded in another way were skipped: {pairs}. "
        "If one of them happened twice, record it by itself"
    ): N_(
        "rows that equal events recorded in another way were skipped: {pairs}. "
        "If one of them happened twice, add it with `regimento league record`"
    ),
}
