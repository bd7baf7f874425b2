"""Ctrl-C stops a command only while that still changes nothing. After that, it runs to its end."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class _Command:
    committed: bool = False
    interrupted: bool = False

    def interrupt(self, *_signal: object) -> None:
        self.interrupted = True
        if not self.committed:
            raise KeyboardInterrupt


_running: ContextVar[_Command | None] = ContextVar("command", default=None)


@contextmanager
def whole_command() -> Iterator[None]:
    """For whoever owns the process. Ctrl-C that is ignored, as in the background, stays so."""
    is_ours = threading.current_thread() is threading.main_thread()
    if not is_ours or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    token = _running.set(command := _Command())
    signal.signal(signal.SIGINT, command.interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        _running.reset(token)


@contextmanager
def committing() -> Iterator[None]:
    """Around the one quick step that makes a change final. If it fails, Ctrl-C is heard again."""
    command = _running.get() or _Command()
    command.committed = True
    try:
        yield
    except Exception:
        command.committed = False
        if command.interrupted:
            raise KeyboardInterrupt from None
        raise
