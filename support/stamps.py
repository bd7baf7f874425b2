"""Telling that a file has not changed, without opening it."""

import os
import time
from pathlib import Path

Stamp = tuple[int, int, int]
_SECOND = 10**9
# File systems keep the time of a write only so finely: memory sticks to two seconds.
_FINE, _COARSE = _SECOND // 20, 5 * _SECOND // 2


def stamp_of(path: Path) -> Stamp | None:
    """Equal stamps mean equal contents, if the first was taken before the contents were read.

    A file has none while it is so fresh that a further write could leave the same stamp.
    """
    try:
        status = os.stat(path)
    except OSError:
        return None
    written = status.st_mtime_ns
    if abs(time.time_ns() - written) < (_FINE if written % _SECOND else _COARSE):
        return None
    return written, status.st_size, status.st_ino
