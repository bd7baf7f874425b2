"""How a league's tables, changes and reasons look in a terminal or a chat.

All of it is plain text, so names are never read as markup and nothing depends on colour.
"""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import TYPE_CHECKING

import typer

from regimento.cli.common import columns_in, padded, printable, say, show_json, wrapped
from regimento.cli.warning import warn
from regimento.support.i18n import _, ngettext, show_day

if TYPE_CHECKING:
    from regimento.app.league.explaining import Explanation
    from regimento.app.league.recording import Outcome
    from regimento.core.language.reasons import Reason
    from regimento.core.league.fold.fold import Denial
    from regimento.core.league.standings.differences import Reversal, RowChange
    from regimento.core.league.standings.tables import Standings

CHAT_WIDTH = 34
_FEW = 8
_FEW_ENTRIES = 5
_MOST_MOVES = 20


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def say_wrapped(text: str, indent: int = 0, hanging: int = 2) -> None:
    """Lines are broken only for a terminal, so that scripts can search them."""
    line, margin = one_line(text), " " * indent
    say(wrapped(line, margin, margin + " " * hanging) if sys.stdout.isatty() else margin + line)


def _grid(
    table: "Standings",
    headings: list[str],
    gap: str,
    limit: int = sys.maxsize,
    only: Sequence[int] = (),
) -> list[str]:
    """Aligned lines, without the columns on the right that would go past the limit."""
    shown = only or range(len(headings))
    rows = [[one_line(row[n]) for n in shown] for row in (headings, *map(table.texts, table.lines))]
    widths = [max(map(columns_in, column)) for column in zip(*rows, strict=True)]
    while len(widths) > 3 and sum(widths) + len(gap) * (len(widths) - 1) > limit:
        widths.pop()
    right = [table.columns[n].type.is_figure for n in shown]
    rows.insert(1, ["-" * width for width in widths])
    return [gap.join(map(padded, row, widths, right)).rstrip() for row in rows]


def _caption(table: "Standings") -> str:
    from regimento.core.language.regulation import cite

    heading = table.heading[:1].upper() + table.heading[1:]
    caption = _("{table}, on {date}").format(table=heading, date=show_day(table.date))
    return f"{caption} ({cite(table.article)})" if table.article else caption


def _short_headings(table: "Standings") -> list[str]:
    """Each numeric column under the shortest start of its heading that no other shares."""
    headings = [column.heading for column in table.columns]
    short = []
    for column in table.columns:
        words = column.heading.split() or [column.name]
        forms = ["".join(word[:n] for word in words).upper() for n in range(1, 4)]
        others = [other.upper() for other in headings if other != column.heading]
        free = [
            f
            for f in forms
            if f not in short
            and (len(words) > 1 or len(f) > 2 or not any(o.startswith(f) for o in others))
        ]
        is_number = column.type.required.name == "number"
        short.append(
            "#" if column.name == "rank" else free[0] if is_number and free else column.heading
        )
    return short


def _legend(table: "Standings", short: list[str]) -> str:
    pairs = zip(short, (column.heading for column in table.columns), strict=False)
    return ", ".join(f"{form}={heading}" for form, heading in pairs if form not in (heading, "#"))


def _fitted(table: "Standings", width: int | None) -> list[str]:
    """In too narrow a terminal, long headings are cut, and at last reduced to initials."""
    for most in (sys.maxsize, 10, 8, 6):
        cut = [
            c.heading if len(c.heading) <= most else f"{c.heading[: most - 1]}."
            for c in table.columns
        ]
        lines = _grid(table, cut, "  ")
        if width is None or (len(lines[1]) <= width and len(set(cut)) == len(cut)):
            return lines
    short = _short_headings(table)
    lines = _grid(table, short, "  ")
    if width and len(lines[1]) > width and (parts := _in_parts(table, width)):
        return parts
    return [*lines, _legend(table, short)]


def _in_parts(table: "Standings", width: int) -> list[str]:
    """A table of many figures, one part under another, each with the columns that name the rows."""
    texts = [n for n, column in enumerate(table.columns) if not column.type.is_figure]
    headings, names = [c.heading for c in table.columns], list(range(max(texts, default=0) + 1))
    widths = [len(rule) + 2 for rule in _grid(table, headings, "|")[1].split("|")]
    room = width + 2 - sum(widths[: len(names)])
    if room < max(widths[len(names) :], default=sys.maxsize):
        return []
    parts: list[list[int]] = [[]]
    for number in range(len(names), len(widths)):
        if sum(widths[n] for n in parts[-1]) + widths[number] > room:
            parts.append([])
        parts[-1].append(number)
    grids = (_grid(table, headings, "  ", only=names + part) for part in parts)
    return [line for grid in grids for line in ("", *grid)][1:]


def show_table(table: "Standings") -> None:
    for number, section in enumerate(table.sections()):
        if number:
            say()
        _show_section(section)


def _show_section(table: "Standings") -> None:
    say_wrapped(_caption(table))
    if not table.lines:
        say(_("It has no rows."))
        return
    lines = _fitted(table, shutil.get_terminal_size().columns if sys.stdout.isatty() else None)
    typer.echo(typer.style(lines[0], bold=True))
    typer.echo("\n".join(lines[1:]))


def chat_text(table: "Standings") -> str:
    """Narrow enough for a phone, between the backticks that keep a chat's columns straight."""
    return "\n\n".join(map(_chat_section, table.sections()))


def _chat_section(table: "Standings") -> str:
    short = _short_headings(table)
    lines = _grid(table, short, " ", CHAT_WIDTH)
    legend = textwrap.wrap(_legend(table, short[: len(lines[1].split())]), CHAT_WIDTH)
    caption = textwrap.wrap(one_line(_caption(table)), CHAT_WIDTH)
    body = [line.replace("```", "'''") for line in (lines[0], *lines[2:])]
    return "\n".join([*caption, "```", *body, "```", *legend])


def denial_text(denial: "Denial") -> str:
    from regimento.core.language.regulation import cite

    text = _("not {verdict}").format(verdict=denial.word)
    return f"{text}{': ' * bool(denial.reason)}{denial.reason} ({cite(denial.article)})"


def _and_more(count: int) -> str:
    return ngettext("and {count} more", "and {count} more", count).format(count=count)


def show_reversals(reversals: Sequence["Reversal"]) -> None:
    for entry, _verdict, denials, word in reversals[:_MOST_MOVES]:
        now = "; ".join(map(denial_text, denials)) or word
        say_wrapped(_("Entry {number} is now {verdict}").format(number=entry, verdict=now))
    if len(reversals) > _MOST_MOVES:
        say(_and_more(len(reversals) - _MOST_MOVES))


def show_moves(moves: Sequence["RowChange"], most: int = _MOST_MOVES) -> None:
    for (heading, season), group in groupby(moves, lambda move: (move.heading, move.season)):
        listed = list(group)
        say(f"{heading[:1].upper()}{heading[1:]} ({season})")
        for move in listed[:most]:
            cells = (f"{c.heading} {c.before or '-'} → {c.after or '-'}" for c in move.cells)
            how = {"entered": _("comes in"), "left": _("drops out")}.get(move.how)
            say_wrapped(f"{move.who}: {how or ', '.join(cells)}", 2)
        if len(listed) > most:
            say("  " + _and_more(len(listed) - most))


def show_outcome(outcome: "Outcome", as_json: bool, preview: bool = False) -> None:
    warn(outcome.warnings)
    if as_json:
        show_json(outcome.as_json())
        return
    message = _("Would record: {entry}") if preview else _("Recorded as entry {number}: {entry}")
    say_wrapped(message.format(number=outcome.entry, entry=outcome.text))
    for denial in outcome.denials:
        say_wrapped(_("It is {verdict}").format(verdict=denial_text(denial)))
    show_reversals(outcome.reversals)
    show_moves(outcome.moves)
    for reminder in outcome.reminders:
        say_wrapped(_("To do: {reminder}").format(reminder=reminder))


def _reason_lines(reason: "Reason", depth: int, full: bool) -> Iterator[tuple[int, str]]:
    text = reason.text + (f" ({reason.citation})" if reason.citation else "")
    if reason.entries and depth:
        shown = reason.entries if full else reason.entries[-_FEW_ENTRIES:]
        numbers = ["…"] * (len(shown) < len(reason.entries)) + [f"#{number}" for number in shown]
        text += ": " + " ".join(numbers)
    yield depth, text
    parts = [inner for inner in reason.reasons if full or not inner.minor]
    hidden = 0 if full or len(parts) <= _FEW + 1 else len(parts) - _FEW
    for inner in parts[: len(parts) - hidden]:
        yield from _reason_lines(inner, depth + 1, full)
    if hidden:
        yield depth + 1, _and_more(hidden)


def show_reasons(explanation: "Explanation", full: bool = False) -> None:
    """The reasons as an outline, and then the latest of the entries that they cite."""
    from regimento.core.language.regulation import cite

    reasons = explanation.reasons
    for reason in reasons:
        for depth, text in _reason_lines(reason, 0, full):
            say_wrapped(text, 2 * depth, 4)
    cited = sorted({n for reason in reasons for each in reason.walk(full) for n in each.entries})
    shown = cited if full else cited[-_FEW_ENTRIES:]
    if cited:
        say()
    for number in shown:
        say_wrapped(f"#{number}  {explanation.entry(number)}", 0, 6)
    if len(shown) < len(cited):
        message = _("These are the last {shown} of {count} entries; --all shows everything.")
        say(message.format(shown=len(shown), count=len(cited)))
    elif not full and any(each.minor for reason in reasons for each in reason.walk()):
        say(_("--all shows every step."))
    for day, articles in explanation.superseded(full).items():
        message = _("Amended since: {articles}. To read the wording that applied:")
        say_wrapped(message.format(articles=", ".join(map(cite, articles))), 0, 0)
        say(f"  regimento amend text --on {day}")


@contextmanager
def progress_shown() -> Iterator[Callable[[str, int, int], None]]:
    """A line on the terminal that counts through a long import, and is then wiped."""
    stages = {
        "read": _("Reading rows: {done} of {total}"),
        "judge": _("Applying the rules: {done} of {total}"),
    }

    def report(stage: str, done: int, total: int) -> None:
        if total > 2000 and sys.stderr.isatty():
            line = stages[stage].format(done=done, total=total) if done < total else ""
            typer.echo(f"\r{line:60}\r", nl=False, err=True)

    try:
        yield report
    finally:
        report("read", sys.maxsize, sys.maxsize)
