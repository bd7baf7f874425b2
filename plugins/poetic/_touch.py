"""The poem to play on: words are tapped into the verse, and captain and referee have buttons.

`touch.js` keeps the draft, and asks how it sounds at every tap.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from regimento.plugin import PUBLIC, Move
from regimento.plugin.markup import Content, Markup, tag
from regimento.plugin.text import N_, _
from regimento.plugins import verse
from regimento.plugins.poetic import _documents
from regimento.plugins.poetic._drawing import emphasised, picture
from regimento.plugins.poetic._moves import Laying
from regimento.plugins.poetic._progress import LAST_TO_HEAR_AS_WRITTEN, rhyme_endings
from regimento.plugins.poetic._works import CLASSES

if TYPE_CHECKING:
    from regimento.plugins.poetic._board import PoemBoard

# The moves of the shipped rules. The page itself has buttons for any other.
_VERDICTS = {
    "accept": N_("OK"),
    "challenge": N_("Challenge"),
    "reply": N_("Reply"),
    "allow": N_("Let it stand"),
    "reject": N_("Send it back"),
    "overrule scansion": N_("Overrule on the metre"),
    "overrule rhyme": N_("Overrule on the rhyme"),
}
_DEEDS = {
    "pass": N_("passes"),
    "accept": N_("gives the OK"),
    "challenge": N_("challenges the move"),
    "reply": N_("answers the challenge"),
    "allow": N_("lets the move stand"),
    "reject": N_("sends the move back"),
    "overrule": N_("overrules the program"),
}
_MOST_BEATS = 30


def touch(board: "PoemBoard", player: int | None, moves: Sequence[Move]) -> str:
    if board.table.over:
        return tag("div", Markup(picture(board)), class_="poetic finished")
    if player is None or player == PUBLIC or board.awaits_approval():
        desk = _bench(board, moves)
    else:
        desk = _desk(board, player)
    verses = tag("ol", (tag("li", emphasised(each)) for each in board.closed), lang="pt")
    poem = tag("div", verses, class_="verses", tabindex=0, role="group", aria_label=_("The poem"))
    return tag("div", poem if board.closed else None, desk, class_="poetic") + _hands(board)


def narrate(move: Move) -> str | None:
    """An argument is left out, since the rules announce it."""
    if isinstance(move, Laying):
        text = _("closes the verse “{verse}”") if move.kind == "close" else _("writes “{verse}…”")
        return text.format(verse=move.result.marked)
    return _(_DEEDS[move.kind]) if move.kind in _DEEDS else None


def sounding(board: "PoemBoard", line: str) -> str:
    """For the script. It is JSON, which a refusal's sentence never is."""
    return json.dumps({"html": _sound(board, line)})


def _sound(board: "PoemBoard", line: str) -> Markup:
    heard = board.hear(line)
    count, metre = heard.syllables, heard.metre
    beats = (
        tag("i", class_="over" if at >= metre else "full" if at < count else None)
        for at in range(min(_MOST_BEATS, max(count, int(metre))))
    )
    endings = ", ".join(dict.fromkeys(rhyme_endings(board.table)))
    remarks = []
    if heard.in_metre:
        remarks.append(tag("b", _("in the metre"), class_="badge good"))
    elif heard.weak_ending and count == metre:
        remarks.append(tag("b", _("a weak ending earns no metre"), class_="badge bad"))
    if heard.rhymes_with:
        rhyme = _("rhymes with {words}").format(words=", ".join(heard.rhymes_with))
        remarks.append(tag("b", rhyme, class_="badge good"))
    elif endings:
        remarks.append(tag("small", _("To rhyme with: {words}").format(words=endings)))
    figure = _("{count} of {metre} syllables").format(count=count, metre=metre)
    return tag(
        "div",
        tag("p", tag("span", beats, class_="beats"), tag("b", figure)),
        tag("p", tag("small", heard.scansion, lang="pt")),
        tag("p", remarks),
    )


def _desk(board: "PoemBoard", player: int) -> Iterator[Content]:
    table = board.table
    yield tag(
        "div",
        class_="draft",
        role="group",
        aria_label=_("The open verse"),
        data_laid=board.open.marked.split(),
        data_position=f"{len(board.closed)} {board.open.marked}",
        data_empty=_("Tap words to write the verse."),
        data_remove=_("Take back “{word}”"),
        data_before=_("Write before “{word}”"),
        data_after=_("Write at the end"),
    )
    yield tag("div", _sound(board, board.open.marked), class_="sound", aria_live="polite")
    if table.to_move == player and not table.waiting:
        lay = tag("button", _("Lay"), data_verb="lay", class_="quiet")
        close = tag("button", _("Close the verse"), data_verb="close")
        passing = tag("button", _("Pass"), data_move="pass", class_="quiet")
        yield tag("div", lay, close, passing, class_="acts")
    yield tag("div", _wild(board, player), _words(board, player), class_="words")


def _wild(board: "PoemBoard", player: int) -> Markup | None:
    if not (wilds := board.wilds_held(player)):
        return None
    label = _("Wild ({count}): any word").format(count=wilds)
    field = tag("input", placeholder=label, aria_label=label, autocapitalize="none", maxlength=40)
    add = tag("button", "+", class_="quiet small", aria_label=_("Add the wild"))
    return tag("form", field, add, class_="wild")


def _words(board: "PoemBoard", player: int) -> Iterator[Markup]:
    endings = set(rhyme_endings(board.table))
    as_written = board.table.language <= LAST_TO_HEAR_AS_WRITTEN
    may_be_weak = board.table.setting("weak_ending_earns_rhyme")

    def rhymes(word: str) -> bool:
        found = any(verse.rhymes(each, word, as_written=as_written) for each in endings - {word})
        return found and (may_be_weak or not verse.ends_weakly(word))

    columns = _documents.columns(board.hands[player])
    held = Counter(word for words in columns.values() for word in words)
    groups = {N_("Words that rhyme"): list(filter(rhymes, held))}
    groups |= {CLASSES[name]: list(dict.fromkeys(words)) for name, words in columns.items()}
    for title, words in groups.items():
        if words:
            tiles = (
                tag("button", word, data_word=word, data_held=held[word], lang="pt")
                for word in words
            )
            yield tag("div", tag("small", _(title)), tiles, role="group", aria_label=_(title))


def _bench(board: "PoemBoard", moves: Sequence[Move]) -> Iterator[Content]:
    """What is proposed, what has been said of it, and the buttons of whoever must answer."""
    line = board.proposal.result if board.proposal else board.open
    is_closing = board.proposal is not None and board.proposal.kind == "close"
    yield tag("p", emphasised(line), None if is_closing else " …", class_="proposed", lang="pt")
    yield tag("div", _sound(board, line.marked), class_="sound judged" if is_closing else "sound")
    said = []
    if board.awaits_approval() and (turn := board.latest):
        deed = _("closes the verse") if is_closing else _("leaves the verse open")
        if turn.move.kind == "pass":
            deed = _("passes")
        said = [f"{board.table.names[turn.player]} {deed}.", *_documents.minutes(board)[1:]]
    if waiting := board.awaited():
        said.append(waiting.text)
    yield tag("div", tag("ul", (tag("li", each) for each in said)), class_="minutes", tabindex=0)
    verdicts = [str(move) for move in moves if str(move) in _VERDICTS]
    if any(_takes_words(board, each) for each in verdicts):
        why = _("Why, if you wish to say")
        field = tag("input", placeholder=why, aria_label=why, maxlength=500, autocomplete="off")
        yield tag("div", field, class_="field why-so")
    buttons = (
        tag(
            "button",
            _(_VERDICTS[text]),
            data_move=text,
            data_reasoned=_takes_words(board, text),
            class_="quiet" if index else None,
        )
        for index, text in enumerate(verdicts)
    )
    yield tag("div", buttons, class_="acts")


def _takes_words(board: "PoemBoard", move: str) -> bool:
    fields = board.table.code.moves[move.split()[0]].fields
    return any(field.type.required.name == "text" for field in fields)


def _hands(board: "PoemBoard") -> Markup:
    sheets = (tag("p", _documents.sheet(board, player)) for player in board.table.players)
    summary = tag("summary", _("Everyone's tiles"))
    return tag("details", summary, sheets, class_="poetic-hands", data_keep="hands")
