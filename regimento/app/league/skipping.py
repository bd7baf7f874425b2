"""Importing all but what the league cannot take, such as the solo games in a program's export."""

from collections.abc import Callable, Set

from regimento.sheets import BadRows, Problem, Sheet
from regimento.support.grouping import first_few, gist, grouped
from regimento.support.i18n import _, ngettext


class BadPlays(BadRows):
    """An export is mended in the program that wrote it, so each play is named as it is there."""

    def __init__(self, file: object, sheet: Sheet) -> None:
        named = (
            Problem(line, f'{cause} ("{label}")' if (label := sheet.labels.get(line)) else cause)
            for line, cause in sheet.problems
        )
        super().__init__(file, named)

    def __reduce__(self) -> tuple[object, ...]:
        return BadPlays, (self.file, Sheet(problems=self.problems))

    def __str__(self) -> str:
        return "\n".join(
            [super().__str__(), _("The other plays can be recorded by skipping these.")]
        )


def bad_rows(attempt: Callable[[Set[int]], object]) -> list[Problem]:
    """Each attempt goes without the rows that were refused so far, which others may have needed."""
    bad: list[Problem] = []
    while True:
        lines = {problem.line for problem in bad}
        try:
            attempt(lines)
        except BadRows as error:
            if not (new := [problem for problem in error.problems if problem.line not in lines]):
                raise
            bad += new
        else:
            return bad


def leave_out(sheet: Sheet, lines: Set[int]) -> None:
    sheet.rows = [row for row in sheet.rows if row.line not in lines]
    sheet.problems = [problem for problem in sheet.problems if problem.line not in lines]


def left_out_warnings(bad: list[Problem]) -> list[str]:
    warnings = []
    for alike in grouped(bad, lambda problem: gist(problem.cause)):
        lines = sorted({problem.line for problem in alike})
        message = ngettext(
            "line {lines} was left out: {cause}",
            "lines {lines} were left out, such as: {cause}",
            len(lines),
        )
        warnings.append(message.format(lines=first_few(lines), cause=alike[0].cause))
    return warnings
