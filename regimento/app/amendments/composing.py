"""Writes the amendment that changes some figures, for someone who writes no rule text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.amendments import drafts, figures, trial
from regimento.app.amendments.drafts import Draft
from regimento.app.amendments.figures import Adjustable
from regimento.app.amendments.study import Rewording, rewordings
from regimento.app.league.club import Club
from regimento.app.league.games import game_named, league_game
from regimento.core.language.reading.habits import DateOrder
from regimento.core.language.regulation import Provision, citation_order
from regimento.core.language.written import quoted_in_rules
from regimento.core.league.ballots.ballot import title_of
from regimento.core.league.fold.replay import Replay
from regimento.core.rules import Rules
from regimento.grammar.keywords import spellings
from regimento.grammar.syntax import Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, language
from regimento.support.jsontypes import JsonObject
from regimento.support.text import visible
from regimento.support.writing import create


class Composed(NamedTuple):
    draft: Draft
    wording: list[Rewording]
    warnings: list[str]

    def as_json(self) -> JsonObject:
        source = self.draft.source
        return {
            "file": source.name,
            "title": title_of(source),
            "text": source.text,
            "game": self.draft.game,
            "wording": [each._asdict() for each in self.wording],
            "warnings": self.warnings,
        }


class _Adjustment(NamedTuple):
    old: Adjustable
    new: Adjustable


def rules_to_amend(club: Club, actor: Actor, game: bool = False) -> Rules:
    return _in_force(club.replay(actor), game)


def _in_force(replay: Replay, game: bool) -> Rules:
    fold = replay.present()
    return league_game(replay.history, fold)[1].on(fold.state.date) if game else fold.rules


def new_amendment(
    club: Club,
    actor: Actor,
    path: str | Path,
    values: Iterable[tuple[str, str]],
    title: str | None = None,
    game: bool = False,
    dates: DateOrder | None = None,
) -> Composed:
    """Write it to a new file."""
    actor.must_be_secretary()
    replay = club.replay(actor)
    draft = compose(replay, str(path), values, title, game, dates)
    warnings = trial.warnings_about(draft, replay, replay.present())
    create(Path(path), draft.source.text.encode())
    return Composed(draft, rewordings(draft), warnings)


def compose(
    replay: Replay,
    file: str,
    values: Iterable[tuple[str, str]],
    title: str | None = None,
    game: bool = False,
    dates: DateOrder | None = None,
) -> Draft:
    """`values` are names and values, as a person typed them."""
    fold, rules = replay.present(), _in_force(replay, game)
    changes: dict[str, _Adjustment] = {}
    for name, typed in values:
        old = figures.named(rules, name)
        if old is None:
            raise _unknown(replay, rules, name, game)
        if old.name in changes:
            raise RegimentoError(_("{name} is given twice").format(name=old.spelled))
        changes[old.name] = _Adjustment(old, adjusted(old, typed, dates))
    if not changes:
        raise RegimentoError(_("this amendment changes nothing"))
    extends = game_named(fold.rules, fold.state) if game else None
    text = "\n".join(_lines(rules, list(changes.values()), title, extends)) + "\n"
    draft = drafts.draft_from(replay.history, fold, Source(file, text), game)
    for setting in draft.after.program.shadowed_settings:
        if setting not in rules.program.shadowed_settings and setting.name in changes:
            new = changes[setting.name].new
            message = _("{name} cannot be {value}. {help}")
            said = {"name": new.spelled, "value": new.shown, "help": _(setting.help)}
            raise RegimentoError(message.format(**said))
    return draft


def adjusted(figure: Adjustable, typed: str, dates: DateOrder | None = None) -> Adjustable:
    new = figure.read(typed, dates)
    if new.values == figure.values:
        message = _("{name} is already {value}")
        raise RegimentoError(message.format(name=figure.spelled, value=figure.shown))
    return new


def _unknown(replay: Replay, rules: Rules, name: str, game: bool) -> RegimentoError:
    with suppress(RegimentoError):  # It may have no game.
        if not game and figures.named(_in_force(replay, True), name):
            message = _("{name} is a figure of the league's game, and not of its regulation")
            return RegimentoError(message.format(name=name))
    return figures.unknown(rules, name)


def keyword(terminal: str) -> str:
    return spellings(terminal, language())[0]


def opening(title: str, extends: str | None) -> Iterator[str]:
    yield f"{keyword('_AMENDMENT')} {quoted_in_rules(title)}"
    if extends:
        yield f"{keyword('_EXTENDS')} {quoted_in_rules(extends)}"


def _lines(
    rules: Rules, changes: list[_Adjustment], title: str | None, extends: str | None
) -> Iterator[str]:
    yield from opening(visible(title or "", " ").strip() or _title(changes), extends)
    placed = [change for change in changes if change.old.let]
    placed.sort(key=lambda change: citation_order(change.old.citation))
    for citation, group in groupby(placed, lambda change: change.old.citation):
        where, together = citation.replace("§", keyword("_PARAGRAPH")), list(group)
        yield from ("", f"{keyword('AMEND')} {keyword('_ARTICLE')} {where}")
        if provision := rules.regulation.find(citation):
            yield from _mended_prose(rules, provision, [change.old for change in together])
        yield from map(_let, together)
    if unsaid := [change for change in changes if not change.old.let]:
        number = max(int(each.number.partition("-")[0]) for each in rules.regulation.articles) + 1
        yield from ("", f"{keyword('_ARTICLE')} {number}")
        for old, _new in unsaid:
            yield f"  > {old.in_words}: {{{old.spelled}}}."
        yield from map(_let, unsaid)


def _title(changes: list[_Adjustment]) -> str:
    message = _("{name} from {old} to {new}")
    return "; ".join(
        message.format(name=old.in_words, old=old.shown, new=new.shown)
        if old.let
        else f"{old.in_words}: {new.shown}"
        for old, new in changes
    )


def _let(change: _Adjustment) -> str:
    old, new = change
    kind = f": {old.let.node.type.text}" if old.let and old.let.node.type else ""
    return f"  {keyword('_LET')} {old.spelled}{kind} = {new.as_rule_text()}"


def _mended_prose(rules: Rules, provision: Provision, changed: Sequence[Adjustable]) -> list[str]:
    """Prose that has an old figure typed out, with the figure's name in its place."""
    written_in = rules.regulation.written_in
    spoken = [line.language or written_in[line.place.source] for line in provision.prose]
    original = [line.place.text.partition(">")[2] for line in provision.prose]
    texts, shown = list(original), figures.lets_shown(rules, [provision])
    others = [each for each in figures.adjustable(rules) if each.citation == provision.citation]
    for figure in changed:
        alike = [each for each in others if each.values == figure.values]
        if figure.let in shown or len(alike) > 1:
            continue
        for tag in set(spoken):
            found = [
                (index, each)
                for index, text in enumerate(texts)
                for each in (figure.typed_out_in(text) if spoken[index] == tag else ())
                if text.count("{", 0, each.start) == text.count("}", 0, each.start)
            ]
            if len(found) == 1:
                index, (start, end, *_rest) = found[0]
                texts[index] = f"{texts[index][:start]}{{{figure.spelled}}}{texts[index][end:]}"
    if texts == original:
        return []
    marks = ("" if tag == language() else tag for tag in spoken)
    return [f"  {mark}>{text}" for mark, text in zip(marks, texts, strict=True)]
