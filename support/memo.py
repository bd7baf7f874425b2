"""Answers that threads share, of which only the most recently used are kept."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import TypeVar, cast

_Answer = TypeVar("_Answer")
_MISSING = object()


class _Slot:
    def __init__(self) -> None:
        self.lock = Lock()
        self.answer: object = _MISSING


class Memo:
    def __init__(self, most: int) -> None:
        self._most = most
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, work: Callable[[], _Answer]) -> _Answer:
        """Those who ask while it is being worked out wait for it. A failure is not kept."""
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > self._most:
                self._slots.popitem(last=False)
        with slot.lock:
            if slot.answer is _MISSING:
                slot.answer = work()
            return cast(_Answer, slot.answer)

    def peek(self, key: Hashable) -> object | None:
        """The answer if it is ready. This never waits."""
        slot = self._slots.get(key)
        return None if slot is None or slot.answer is _MISSING else slot.answer
