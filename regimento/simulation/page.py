"""A report as one HTML file, with its plots inline. It runs no script and fetches nothing."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import pygal
from jinja2 import Environment
from markupsafe import Markup
from pygal.style import Style

from regimento.simulation import sections
from regimento.simulation.report import Report
from regimento.simulation.sections import Bar, Chart
from regimento.support.i18n import _, language
from regimento.support.text import visible
from regimento.svg import drawing_of, inline

_COLOURS = ("#2a6f97", "#e08a1e")
_LONGEST_LABEL = 24
_DRAWN = ("defs", "style", "g", "rect", "path", "polyline", "line", "text")
_STYLE = Style(
    background="transparent",
    plot_background="transparent",
    foreground="#444",
    foreground_strong="#222",
    foreground_subtle="#bbb",
    colors=_COLOURS,
    ci_colors=("#222", "#222"),
    opacity="1",
    opacity_hover="1",
    font_family="system-ui, sans-serif",
    label_font_size=13,
    major_label_font_size=13,
)


class _Figure(NamedTuple):
    title: str
    remarks: list[str]
    plot: Markup
    rows: dict[str, list[Bar | None]]  # by label, with a bar for each ruleset


def is_report(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return b'content="regimento simulate"' in file.read(500)


def html(report: Report) -> str:
    rulesets, comparison = report.rulesets, report.comparison
    names = sections.names(report)
    by_title: dict[str, list[Chart | None]] = {}
    for index, each in enumerate(rulesets):
        for chart in sections.charts(each, report.rotate):
            by_title.setdefault(chart.title, [None] * len(rulesets))[index] = chart
    source = (files(__package__) / "report.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(
        source
    )
    return template.render(
        language=language(),
        title=_("{base} against {versus}").format(base=names[0], versus=names[-1])
        if comparison
        else names[0],
        rulesets=list(zip(names, _COLOURS, strict=False)),
        summary=sections.summary(report),
        verdict=comparison and sections.verdict(comparison),
        differences=comparison and sections.differences(comparison),
        figures=[_figure(charts, number) for number, charts in enumerate(by_title.values())],
        never_fired=[sections.never_fired(each) for each in rulesets],
        words={
            "differences": _("What changes"),
            "change": _("Change"),
            "real": _("Real?"),
            "yes": _("yes"),
            "articles": _("Articles"),
            "figures": _("The figures"),
            "confidence": _("The true figure lies within each range with 95% confidence."),
        },
    )


def _figure(charts: Sequence[Chart | None], number: int) -> _Figure:
    rows: dict[str, list[Bar | None]] = {}
    for index, chart in enumerate(charts):
        for bar in chart.bars if chart else ():
            rows.setdefault(bar.label, [None] * len(charts))[index] = bar
    kind = next(chart for chart in charts if chart)
    remarks = [chart.remark if chart else "" for chart in charts]
    return _Figure(kind.title, remarks, _plot(kind, rows, number), rows)


def _plot(kind: Chart, rows: dict[str, list[Bar | None]], number: int) -> Markup:
    series = list(zip(*rows.values(), strict=True))
    ends = [
        end
        for bars in series
        for bar in bars
        if bar
        for end in (bar.value, bar.low, bar.high)
        if end
    ]
    plot = (pygal.Bar if kind.histogram else pygal.HorizontalBar)(
        style=_STYLE,
        width=720,
        height=260 if kind.histogram else 60 + len(rows) * (14 + 16 * len(series)),
        range=(min([0, *ends]), max([0, *ends]) or 1),
        js=[],
        show_legend=False,
        margin=8,
        margin_right=24,
        max_scale=6,
        min_scale=3,
        x_label_rotation=30 if kind.histogram and max(map(len, rows)) > 5 else 0,
        truncate_label=_LONGEST_LABEL,
        value_formatter=lambda value: _tick(value, kind.rates),
    )
    plot.uuid = str(number)  # random otherwise, and the same report should give the same page
    order = slice(None, None, 1 if kind.histogram else -1)  # horizontal bars count from below
    plot.x_labels = [visible(label) for label in rows][order]
    for bars in series:
        plot.add("", [_point(bar) for bar in bars][order])
    return inline(drawing_of(plot, _DRAWN), kind.title)


def _tick(value: float, rate: bool) -> str:
    shown = round(100 * value if rate else value, 2)
    return sections.number(shown, len(f"{shown:g}".partition(".")[2])) + "%" * rate


def _point(bar: Bar | None) -> dict[str, Any] | None:
    if bar is None:
        return None
    point: dict[str, Any] = {"value": bar.value}
    return point if bar.low is None else point | {"ci": {"low": bar.low, "high": bar.high}}
