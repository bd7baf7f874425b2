"""`regimento match`: a match in a file, played one command at a time, as over messages."""

import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated

import typer

from regimento.cli import publish
from regimento.cli.common import AsJson, RulesName, create, printable, say, shell_word, show_json
from regimento.cli.playing import files, options, reasons, story, turns
from regimento.cli.playing.screen import Screen, has_secrets
from regimento.core.language.state import Refused
from regimento.core.language.values import json_number
from regimento.core.match.game import PUBLIC
from regimento.core.match.match import Match
from regimento.grammar.diagnostics import did_you_mean
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import LANGUAGES, N_, _, language, translations
from regimento.support.text import plain

app = typer.Typer(no_args_is_help=True)

MatchFile = Annotated[
    Path, typer.Argument(metavar="FILE", help=N_("The file that holds the match."))
]
Seconds = Annotated[
    float, typer.Option(metavar="N", help=N_("How long the move took, for rules with a clock."))
]


def _onlooker(match: Match) -> int:
    """Whose view to show when nobody is named: that of the only person, or of nobody."""
    people = turns.people(match)
    return people[0] if len(people) == 1 else PUBLIC


def _document_words(name: str) -> list[str]:
    """Its name in each language. What follows a hyphen, such as a player, stays as it is."""
    kind, hyphen, rest = name.partition("-")
    return [word + hyphen + rest for word in translations(kind)]


def _documents(match: Match) -> Mapping[str, Callable[[], str]]:
    with match.table.guarded():
        return match.table.board.documents()


def _document(match: Match, name: str) -> str:
    with match.table.guarded():
        return _documents(match)[name]()


def _show(match: Match, file: Path, viewer: int) -> None:
    screen, mover = Screen(match), match.table.to_move
    screen.position(viewer)
    if match.over:
        return
    if viewer == mover or not has_secrets(match, [mover]):
        screen.moves()
    else:
        command = f"regimento match show {shell_word(file)} --as {shell_word(match.to_move)}"
        say(_("To see their hand and moves: {command}").format(command=command))


def _last_moves(match: Match, first: int = 0) -> list[dict[str, object]]:
    return [
        {"by": move.by, "move": move.text, "seconds": json_number(move.seconds)}
        | {"notes": list(move.notes)}
        for move in match.history[first:]
    ]


@app.command(help=N_("Start a match in a new file."))
def new(
    file: MatchFile,
    rules: RulesName,
    players: Annotated[str, options.PLAYERS],
    teams: options.Teams = None,
    seed: options.Seed = None,
    attributes: options.Attributes = None,
    inputs: options.Inputs = None,
    as_json: AsJson = False,
) -> None:
    if os.path.lexists(file):  # Said now, as the bots may take a while.
        raise InputError(file, _("this file already exists; choose another name"))
    match = options.new_match(rules, players, teams, seed, attributes, inputs)
    narrator = story.Narrator()
    told = [
        narrator.tell(match, None, match.table),
        *narrator.follow(match, turns.bots_play(match)),
    ]
    files.Kept(file, match)
    if as_json:
        show_json(story.summary(match) | {"file": str(file)})
        return
    Screen(match).lines(story.condensed(told))
    _show(match, file, _onlooker(match))
    if not match.over:
        command = f"regimento match move {shell_word(file)}"
        say(_('To move: {command} "MOVE"').format(command=command))


@app.command(help=N_("Make the move of whoever is on turn, or ask one of the game's questions."))
def move(
    file: MatchFile,
    words: Annotated[
        list[str], typer.Argument(metavar="TEXT", help=N_("The move, or its number in the list."))
    ],
    name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help=N_("Refuse it unless this player is on turn.")),
    ] = None,
    seconds: Seconds = 0,
    as_json: AsJson = False,
) -> None:
    with files.locked(file):
        kept = files.Kept(file)
        match, first = kept.match, len(kept.match.history)
        viewer = _onlooker(match) if name is None else match.seat_of(name)
        text = turns.spelled_out(match, " ".join(words).strip(), seconds)
        if (reply := turns.answer(match, viewer, text)) is None:
            narrator = story.Narrator(match.table)
            told = list(narrator.follow(match, turns.make(match, text, seconds, name)))
            kept.save()  # It stands, whatever becomes of the bots.
            if replies := list(narrator.follow(match, turns.bots_play(match))):
                kept.save()
    if reply is not None:
        if as_json:
            show_json({"answer": reply})
        else:
            say(reply)
        return
    bulletin = _document(match, "bulletin") if "bulletin" in _documents(match) else None
    if as_json:
        show_json(
            story.summary(match) | {"played": _last_moves(match, first), "bulletin": bulletin}
        )
    elif bulletin is None:
        Screen(match).lines(story.condensed(told + replies))
        _show(match, file, viewer)
    else:
        if replies:  # A bulletin tells only of the latest move.
            Screen(match).lines([*story.condensed(told + replies), ""])
        say(bulletin.rstrip())


@app.command(help=N_("Take back the last move that a person made, and any replies of bots."))
def undo(file: MatchFile, as_json: AsJson = False) -> None:
    with files.locked(file):
        kept = files.Kept(file)
        undone = turns.take_back(kept.match)
        kept.save()
    if as_json:
        show_json(story.summary(kept.match) | {"undone": len(undone)})
        return
    screen = Screen(kept.match)
    screen.say(story.undone_line(undone))
    screen.outlook()


@app.command(help=N_("Show the table."))
def show(
    file: MatchFile,
    name: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="NAME",
            help=N_("Show what this player may see. Without it, JSON holds everyone's secrets."),
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    match = Match.load(file)
    if as_json:
        show_json(match.view(name))
    else:
        _show(match, file, _onlooker(match) if name is None else match.seat_of(name))


@app.command(help=N_("List the moves of whoever is on turn."))
def moves(
    file: MatchFile,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]", help=N_("Only moves with these words."))
    ] = None,
    seconds: Seconds = 0,
    as_json: AsJson = False,
) -> None:
    match, having = Match.load(file), " ".join(words or ())
    if as_json:
        texts = map(str, match.legal_moves(seconds))
        show_json([text for text in texts if all(w in plain(text) for w in plain(having).split())])
        return
    screen = Screen(match)
    screen.outlook()
    screen.moves(seconds, having)


@app.command(help=N_("Play the match again from its start, and tell each move."))
def replay(file: MatchFile, as_json: AsJson = False) -> None:
    match = Match.load(file)
    if as_json:
        show_json(story.summary(match) | {"played": _last_moves(match)})
        return
    screen = Screen(match)
    screen.lines(story.condensed(story.retell(match)))
    screen.position(_onlooker(match))


def _why_not(match: Match, text: str, seconds: float, as_json: bool) -> None:
    try:
        match.copy().play(text, seconds)
    except Refused as refusal:
        lines = reasons.refusal_lines(match, text, refusal, seconds)
        steps = reasons.refusal_steps(match, text, seconds)
        verdict = {"allowed": False, "article": refusal.article, "reason": str(refusal)}
    else:
        lines, steps, verdict = [_("“{move}” is allowed.").format(move=text)], [], {"allowed": True}
    if as_json:
        show_json(verdict | {"steps": steps})
    else:
        Screen(match).lines(lines)


@app.command(help=N_("Explain every point by its article, or why a move would be refused."))
def why(
    file: MatchFile,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[MOVE]", help=N_("A move to ask about."))
    ] = None,
    seconds: Seconds = 0,
    as_json: AsJson = False,
) -> None:
    match = Match.load(file)
    if words:
        _why_not(match, turns.spelled_out(match, " ".join(words), seconds), seconds, as_json)
    elif as_json:
        show_json(reasons.awards(match))
    else:
        screen = Screen(match)
        screen.lines(reasons.award_lines(match))
        screen.say(story.score_line(match.table) if match.awards else _("Nobody has scored yet."))
        if match.over:
            screen.outlook()


@app.command(help=N_("Write one of the game's documents, such as a player's sheet."))
def export(
    file: MatchFile,
    name: Annotated[
        str | None, typer.Argument(metavar="[DOCUMENT]", help=N_("Left out, they are listed."))
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=N_("Write to this new file.")),
    ] = None,
    as_json: AsJson = False,
) -> None:
    match = Match.load(file)
    names = list(_documents(match))
    shown = [_document_words(each)[LANGUAGES.index(language())] for each in names]
    listing = _("The documents are: {names}").format(names=", ".join(shown))
    listing = listing if names else _("This game has no documents. Try: regimento match replay")
    if name is None:
        if output:
            raise typer.BadParameter(listing, param_hint="DOCUMENT")
        if as_json:
            show_json(names)
        else:
            Screen(match).say(listing)
        return
    found = next((each for each in names if plain(name) in map(plain, _document_words(each))), None)
    if found is None:
        message = _("there is no document called {name}.").format(name=name)
        raise RegimentoError(f"{message} {did_you_mean(name, shown) or listing}")
    text = _document(match, found)
    if output:
        create(output, text.encode(errors="replace"))
    if as_json:
        show_json({"name": found, "text": text})
    elif not output and sys.stdout.isatty():
        say(text.rstrip())
    elif not output:
        # As bytes, so that a sheet that is sent to a file keeps its own line ends and encoding.
        typer.echo("\r\n".join(map(printable, text.split("\r\n"))).encode(), nl=False)


app.command("publish", help=publish.MATCH_HELP)(publish.publish_match)
