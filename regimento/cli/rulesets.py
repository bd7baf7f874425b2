"""`regimento list`, `show` and `new`: finding rules, reading them, and starting one's own."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from regimento import consolidated
from regimento.cli.checking import Against, AgainstLeague, whole_chain
from regimento.cli.common import (
    AsJson,
    AsMarkdown,
    OneArticle,
    RulesName,
    WithLogic,
    complain,
    complete_rules,
    say,
    show_json,
    width,
    wrapped,
)
from regimento.core import registry
from regimento.core.rules import Rules, load
from regimento.core.sources import shipped, title_in
from regimento.grammar import tree
from regimento.grammar.keywords import spellings
from regimento.grammar.tree import SOLE
from regimento.support.errors import PluginError, RegimentoError
from regimento.support.i18n import N_, _, language, program
from regimento.support.shell import shell_word
from regimento.support.writing import create

_MOST_FIGURES = 12


def _plugin_json(plugin: registry.Plugin) -> dict[str, Any]:
    return {
        "name": plugin.name,
        "game": plugin.game and plugin.game.name,
        "validator": plugin.validator and plugin.validator.name,
        "bots": [bot.name for bot in plugin.bots],
    }


def _show_section(heading: str, rows: list[tuple[str, str]]) -> None:
    say(heading)
    margin = max((len(name) for name, _text in rows), default=0)
    for name, text in rows:
        say(wrapped(text or "-", f"  {name:<{margin}}  "))


def _failures() -> list[PluginError]:
    """One for each plugin that is broken, if only in its commands."""
    from regimento.cli.plugin_commands import installed

    _added, in_commands = installed()
    return list({each.plugin: each for each in (*in_commands, *registry.failures())}.values())


def list_(as_json: AsJson = False) -> None:
    titles = {name: title_in(name, path) for name, path in shipped().items()}
    plugins, failures = registry.plugins(), _failures()
    for failure in failures:
        complain(str(failure))
    if as_json:
        show_json(
            {
                "rulesets": [{"name": name, "title": title} for name, title in titles.items()],
                "plugins": [_plugin_json(plugin) for plugin in plugins],
                "broken": [{"name": each.plugin, "cause": each.cause} for each in failures],
            }
        )
        return
    _show_section(_("Rulesets:"), list(titles.items()))
    described = [
        (p.name, " ".join(_(part.help) for part in (p.game, p.validator) if part) or _("Bots."))
        for p in plugins
    ]
    _show_section("\n" + _("Plugins:"), described)
    bots = [
        (f"{bot.name} ({bot.game})" if bot.game else bot.name, _(bot.help))
        for plugin in plugins
        for bot in plugin.bots
    ]
    _show_section("\n" + _("Bots:"), bots)


def find_article(whole: consolidated.Consolidated, typed: str) -> consolidated.Part:
    """The provision that is meant by `9`, `8-a`, `9.2` or `Art. 9 § 2`."""
    labels = re.findall(r"(\d+)[º°]?(?:-?([A-Z]+)\b)?", typed.upper())
    if re.search(r"(?i)\b([úu]nico|sole)\b", typed):
        labels.append((SOLE, ""))
    part = whole.find(" § ".join("-".join(filter(None, label)) for label in labels))
    if part is None:
        raise RegimentoError(_("these rules have no article {number}").format(number=typed))
    return part


def want_one_format(markdown: bool, as_json: bool) -> None:
    if markdown and as_json:
        raise typer.BadParameter(_("give --markdown or --json, not both"))


def narrowed_to(whole: consolidated.Consolidated, article: str | None) -> consolidated.Consolidated:
    if article is None:
        return whole
    return whole._replace(preamble="", articles=[find_article(whole, article)])


def say_regulation(whole: consolidated.Consolidated, markdown: bool, logic: bool) -> None:
    if markdown:
        say(consolidated.as_markdown(whole, logic))
    else:
        say(consolidated.as_text(whole, width(), logic))


def show(
    rules: RulesName,
    article: OneArticle = None,
    logic: WithLogic = False,
    markdown: AsMarkdown = False,
    against: Against = None,
    league: AgainstLeague = None,
    as_json: AsJson = False,
) -> None:
    want_one_format(markdown, as_json)
    whole = consolidated.consolidate(Rules(whole_chain(rules, against, league)))
    whole = narrowed_to(whole, article)
    if as_json:
        show_json(consolidated.as_json(whole))
    else:
        say_regulation(whole, markdown, logic)


def _keyword(terminal: str) -> str:
    return spellings(terminal, language())[0]


def _figures(base: Rules) -> list[str]:
    """Amendments that restate the plain figures of some rules, for a person to start from."""
    lines: list[str] = []
    room = _MOST_FIGURES
    for article in base.regulation.articles:
        figures = [
            f"  {_keyword('_LET')} {base.spell(node.name.text)} = {node.value.text}"
            for provision in article.with_paragraphs()
            for node in provision.items
            if isinstance(node, tree.Let)
            and not node.parameters
            and re.fullmatch(r"[\d.]+%?", node.value.text)
        ][:room]
        if figures:
            lines += [f"{_keyword('AMEND')} {_keyword('_ARTICLE')} {article.number}", *figures]
            room -= len(figures)
    return lines


def _starter(file: Path, base: Rules) -> str:
    title = re.sub(r"[\W_]+", " ", file.stem).strip() or "?"
    extended = base.name
    if extended not in shipped():
        path = Path(extended).resolve()
        with suppress(ValueError):  # No relative path leads to another drive.
            path = Path(os.path.relpath(path, file.resolve().parent))
        extended = path.as_posix()
    lines = [
        f'{_keyword("_RULESET")} "{title[0].upper()}{title[1:]}"',
        f'{_keyword("_EXTENDS")} "{extended}"',
        "",
        "# " + _("Write here only what your house does differently."),
    ]
    if figures := _figures(base):
        advice = _("To change a figure, take the # from its line and from the heading above it.")
        lines += [f"# {advice}", "", *(f"#{line}" for line in figures)]
    return "\n".join(lines) + "\n"


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("The .rules file to create."))],
    extends: Annotated[
        str,
        typer.Option(
            metavar="RULES", autocompletion=complete_rules, help=N_("The rules to start from.")
        ),
    ],
    as_json: AsJson = False,
) -> None:
    base = load(extends)
    if file.name and not file.suffix:
        file = file.with_suffix(".rules")
    create(file, _starter(file, base).encode(errors="replace"))
    if as_json:
        show_json({"file": str(file), "extends": base.name})
        return
    say(_("Created {file}. Edit it in any text editor, and then:").format(file=file))
    name = shell_word(file)
    use = f"play {name} --players Ana,Bia:greedy" if base.game else f"league init {name}"
    for command in (f"check {name}", f"show {name}", use):
        say(f"  {program()} {command}")
