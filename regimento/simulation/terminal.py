"""A report for a terminal. It reads the same with no colour, in a pipe and in plain ASCII."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from regimento.simulation import sections
from regimento.simulation.report import Comparison, Report, RulesetReport
from regimento.simulation.sections import Chart
from regimento.support.i18n import _
from regimento.support.text import visible

_EIGHTHS = " ▏▎▍▌▋▊▉"
_WIDEST_LABEL = 30


def _text(text: str, style: str = "") -> Text:
    return Text(visible(text, " "), style)


def show(report: Report, console: Console) -> None:
    names = sections.names(report)
    title = _("A: {base}, against B: {versus}") if report.comparison else "{base}"
    console.print(_text(title.format(base=names[0], versus=names[-1]), "bold"))
    for line in sections.summary(report):
        console.print(_text(line))
    if report.comparison:
        _show_comparison(report.base, report.comparison, console)
        return
    for chart in sections.charts(report.base, report.rotate):
        _show_chart(chart, console)
    console.print()
    console.print(_text(sections.never_fired(report.base)))
    console.print(_text(_("The true figure lies within each range with 95% confidence."), "dim"))


def _show_chart(chart: Chart, console: Console) -> None:
    console.print()
    console.print(_text(chart.title, "bold"))
    if chart.remark:
        console.print(_text(chart.remark))
    labels = min(_WIDEST_LABEL, max(_text(bar.label).cell_len for bar in chart.bars))
    figures = max(len(bar.text) for bar in chart.bars) + max(len(b.interval) for b in chart.bars)
    room = max(4, min(40, console.width - labels - figures - 10))
    whole = 1 if chart.rates and not chart.histogram else max(abs(b.value) for b in chart.bars)
    table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    table.add_column(max_width=labels, justify="right" if chart.histogram else "left")
    table.add_column(justify="right", no_wrap=True)
    table.add_column(style="dim", justify="right")
    table.add_column(style="cyan", no_wrap=True)
    for bar in chart.bars:
        full, part = divmod(round(8 * room * abs(bar.value) / (whole or 1)), 8)
        drawn = "#" * full if console.options.ascii_only else "█" * full + _EIGHTHS[part].strip()
        table.add_row(_text(bar.label), bar.text, _text(bar.interval), drawn)
    console.print(table)


def _show_comparison(base: RulesetReport, comparison: Comparison, console: Console) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(overflow="fold")
    for heading in ("A", "B", _("Change"), "95%"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column(_("Real?"), no_wrap=True)
    for label, *figures, real in sections.differences(comparison):
        table.add_row(
            _text(label), *figures, _("yes") if real else "", style="bold" if real else ""
        )
    console.print(table)
    console.print(_text(sections.verdict(comparison)))
    for letter, each in (("A", base), ("B", comparison.versus)):
        console.print(_text(f"{letter}: {sections.never_fired(each)}"))
