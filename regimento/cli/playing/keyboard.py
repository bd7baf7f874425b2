"""Reading a line on a real terminal, with completion, history and a clock that runs."""

import asyncio
from collections.abc import Callable, Sequence
from textwrap import shorten
from typing import TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from regimento.cli.common import printable, width
from regimento.support.text import plain

_TICK = 0.25  # seconds
Words = Callable[[], Sequence[str]]


class _Tab:
    """Completes a word from the phrases that begin as the line does, or else from `anywhere`.

    Pressed again, it gives the next. The choices show on the same line, since a list under it
    would push the board off the screen.
    """

    def __init__(self, phrases: Words, anywhere: Words) -> None:
        self._phrases = phrases
        self._anywhere = anywhere
        self._choices: list[str] = []  # the first is on the line
        self._left_as: str | None = None

    def press(self, event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        line, _space, begun = buffer.document.text_before_cursor.rpartition(" ")
        if buffer.text == self._left_as and len(self._choices) > 1:
            self._choices.append(self._choices.pop(0))
        else:
            self._choices = self._completing(plain(line).split(), begun)
        if self._choices:
            buffer.delete_before_cursor(len(begun))
            word = printable(self._choices[0])
            buffer.insert_text(word if len(self._choices) > 1 else f"{word} ")
        self._left_as = buffer.text

    def others(self, line: str) -> str:
        listed = printable(" ".join(self._choices[1:])) if line == self._left_as else ""
        return shorten(listed, width() // 2, placeholder=" …")

    def _completing(self, before: list[str], begun: str) -> list[str]:
        following = [
            words[len(before)]
            for words in map(str.split, self._phrases())
            if len(words) > len(before) and list(map(plain, words[: len(before)])) == before
        ]
        return _beginning(begun, following) or _beginning(begun, self._anywhere())


def _beginning(begun: str, words: Sequence[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if plain(word).startswith(plain(begun))]


class Keyboard:
    """Each person has a history of their own, since a refused move may tell of a hand."""

    def __init__(self, stream: TextIO) -> None:
        self._output = create_output(stream)
        if isinstance(self._output, Vt100_Output):
            self._output.enable_cpr = False  # Not every terminal answers, and one line needs none.
        self._histories: dict[int, InMemoryHistory] = {}
        self._unfinished = ""

    def pause(self, message: str) -> str:
        return PromptSession[str](output=self._output).prompt(printable(message)).strip()

    def read(
        self,
        seat: int,
        prompt: Callable[[], str],
        phrases: Words,
        words: Words,
        seconds_left: float | None,
    ) -> str | None:
        """`None` if the time runs out. What had been typed comes back at the next reading."""
        tab, keys = _Tab(phrases, words), KeyBindings()
        keys.add("tab")(tab.press)
        session: PromptSession[str] = PromptSession(
            lambda: printable(prompt()),
            history=self._histories.setdefault(seat, InMemoryHistory()),
            key_bindings=keys,
            rprompt=lambda: [("ansibrightblack", tab.others(session.default_buffer.text))],
            refresh_interval=0 if seconds_left is None else _TICK,
            output=self._output,
        )

        def interrupt() -> None:
            if not session.app.is_done:
                self._unfinished = session.default_buffer.text
                session.app.exit(exception=TimeoutError())

        def set_alarm() -> None:
            if seconds_left is not None:
                asyncio.get_running_loop().call_later(seconds_left + _TICK, interrupt)

        begun, self._unfinished = self._unfinished, ""
        try:
            return session.prompt(default=begun, pre_run=set_alarm).strip()
        except TimeoutError:
            return None
