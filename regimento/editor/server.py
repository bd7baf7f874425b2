"""The language server: the protocol's messages, and nothing of the language itself.

Every request reads the editor's text afresh. Checking takes longer, so it waits for a pause in the
typing, and then covers all open files, since one may extend another.
"""

import asyncio
import os
import sys
from contextlib import redirect_stdout
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from regimento.core.sources import MAX_BYTES
from regimento.editor import navigation
from regimento.editor.completion import suggestions
from regimento.editor.draft import Draft, path_of
from regimento.editor.positions import Positions
from regimento.grammar.diagnostics import RulesError, alike, told_to_the_author
from regimento.grammar.formatting import formatted
from regimento.grammar.syntax import Place
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import read_text

_PAUSE = 0.2  # seconds
_Kind = types.CompletionItemKind
_KINDS = {
    **dict.fromkeys(("event", "move", "emitted"), _Kind.Event),
    **dict.fromkeys(("function", "action", "setup"), _Kind.Function),
    "keyword": _Kind.Keyword,
    "ruleset": _Kind.Module,
    "article": _Kind.Reference,
    "field": _Kind.Field,
    "option": _Kind.EnumMember,
    "type": _Kind.Struct,
    "setting": _Kind.Property,
}


def _path(uri: str) -> Path:
    """A text that has never been saved counts as being in the current folder."""
    return Path(to_fs_path(uri) or "untitled.rules").resolve()


class _Server(LanguageServer):
    def __init__(self, league_file: Path) -> None:
        # Whole texts, as pygls applies a partial change by other line ends than the protocol's.
        super().__init__("regimento", version("regimento"), types.TextDocumentSyncKind.Full)
        self._league_file = league_file
        self._checks: dict[str, asyncio.TimerHandle] = {}

    def _positions(self, text: str) -> Positions:
        return Positions(text, self.workspace.position_encoding or "utf-16")

    def _open_files(self) -> dict[Path, Positions]:
        documents = self.workspace.text_documents.values()
        return {_path(each.uri): self._positions(each.source) for each in documents}

    def draft(self, uri: str) -> tuple[Draft, Positions]:
        path, positions = _path(uri), self._positions(self.workspace.get_text_document(uri).source)
        unsaved = {each: opened.text for each, opened in self._open_files().items()}
        return Draft(path, positions.text, unsaved, path.parent / self._league_file), positions

    def location(self, place: Place) -> types.Location | None:
        """There is none for a text that only a league's file holds."""
        path = path_of(place.source)
        try:
            positions = self._open_files().get(path) or self._positions(read_text(path, MAX_BYTES))
        except InputError:
            return None
        if positions.text != place.source.text:
            return None
        uris = (each.uri for each in self.workspace.text_documents.values())
        uri = next((uri for uri in uris if _path(uri) == path), path.as_uri())
        return types.Location(uri, positions.range(place.start, place.end))

    def check_soon(self, changed: str) -> None:
        for timer in self._checks.values():
            timer.cancel()
        later = asyncio.get_running_loop().call_later
        uris = [each.uri for each in self.workspace.text_documents.values()]
        self._checks = {
            uri: later(_PAUSE if uri == changed else 3 * _PAUSE, self._check, uri) for uri in uris
        }

    def _check(self, uri: str) -> None:
        draft, positions = self.draft(uri)

        def related(place: Place) -> types.DiagnosticRelatedInformation:
            location = types.Location(uri, positions.range(place.start, place.end))
            with told_to_the_author(draft.source):
                return types.DiagnosticRelatedInformation(location, _("likewise here"))

        found = [
            types.Diagnostic(
                positions.range(each.place.start, each.place.end),
                f"{each.message}\n{each.hint}".strip(),
                types.DiagnosticSeverity.Error,
                source="regimento",
                related_information=[related(other.place) for other in others] or None,
            )
            for each, *others in alike(draft.mistakes())
        ]
        number = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, number))


def _changed(ls: _Server, params: types.DidChangeTextDocumentParams) -> None:
    ls.check_soon(params.text_document.uri)


def _closed(ls: _Server, params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
    ls.check_soon(uri)


def _complete(ls: _Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    draft, positions = ls.draft(params.text_document.uri)
    offset = positions.offset(params.position)
    start, found = suggestions(draft, offset) if draft.fits else (offset, [])
    typed = positions.range(start, offset)
    return [
        types.CompletionItem(
            each.text,
            kind=_KINDS.get(each.group, _Kind.Variable),
            detail=each.detail or None,
            documentation=each.help or None,
            sort_text=f"{index:05}",
            text_edit=types.TextEdit(typed, each.text),
        )
        for index, each in enumerate(found)
    ]


def _hover(ls: _Server, params: types.HoverParams) -> types.Hover | None:
    draft, positions = ls.draft(params.text_document.uri)
    text = navigation.hover(draft, positions.offset(params.position))
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None


def _definition(ls: _Server, params: types.DefinitionParams) -> types.Location | None:
    draft, positions = ls.draft(params.text_document.uri)
    place = navigation.definition(draft, positions.offset(params.position))
    if place and place.source == draft.source:
        return types.Location(params.text_document.uri, positions.range(place.start, place.end))
    return ls.location(place) if place else None


def _outline(ls: _Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    draft, positions = ls.draft(params.text_document.uri)
    return navigation.outline(draft.file.statements, positions)


def _format(ls: _Server, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    draft, positions = ls.draft(params.text_document.uri)
    try:
        text = formatted(draft.source)
    except RulesError:
        return []  # The diagnostics say why.
    if text == draft.source.text:
        return []
    if "\r\n" in ls.workspace.get_text_document(params.text_document.uri).source:
        text = text.replace("\n", "\r\n")
    return [types.TextEdit(positions.range(0, len(positions.text)), text)]


def serve(league_file: Path) -> None:
    """Answer on standard input and output, until the editor says to stop.

    An amendment with no `extends` is checked against the `league_file` in its folder.
    """
    server = _Server(league_file)
    for method in (
        types.TEXT_DOCUMENT_DID_OPEN,
        types.TEXT_DOCUMENT_DID_CHANGE,
        types.TEXT_DOCUMENT_DID_SAVE,
    ):
        server.feature(method)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    triggers = types.CompletionOptions(trigger_characters=[".", "{", '"', "/"])
    server.feature(types.TEXT_DOCUMENT_COMPLETION, triggers)(_complete)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_outline)
    server.feature(types.TEXT_DOCUMENT_FORMATTING)(_format)
    # pygls closes what it is given, and a plugin that prints must not break into a message.
    with open(os.dup(sys.stdout.fileno()), "wb") as output, redirect_stdout(sys.stderr):
        server.start_io(stdout=output)
