"""What can be rebuilt, kept in the user's own cache folder.

Each file opens with a digest of its name and contents. One that is damaged, cut short or put in
another's place therefore counts as absent, and so does one that cannot be read or written.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path

from regimento.support.writing import write_over

_DIGEST_SIZE = sha256().digest_size
_bypassed = ContextVar("bypassed", default=False)


@contextmanager
def bypassed() -> Iterator[None]:
    """Work everything in the block out afresh: the cache is neither read nor written."""
    token = _bypassed.set(True)
    try:
        yield
    finally:
        _bypassed.reset(token)


def is_bypassed() -> bool:
    """For those who remember in memory what may have come from the cache."""
    return _bypassed.get()


def _caches() -> str | None:
    windows_own = os.environ.get("LOCALAPPDATA") if os.name == "nt" else None
    return os.environ.get("XDG_CACHE_HOME") or windows_own


def cache_folder() -> Path | None:
    """What is cached is unpickled, so a folder that someone else could write to is never used."""
    if is_bypassed():
        return None
    try:
        folder = Path(_caches() or Path.home() / ".cache", "regimento")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    private = os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
    return folder if private and os.access(folder, os.W_OK) else None


def _digest(name: str, data: bytes) -> bytes:
    digest = sha256(f"{name}\n".encode())
    digest.update(data)
    return digest.digest()


def load(name: str) -> bytes | None:
    """What was stored under a file name, if it is whole. The file's time tells its last use."""
    if folder := cache_folder():
        with suppress(OSError):
            stored = (folder / name).read_bytes()
            data = stored[_DIGEST_SIZE:]
            if stored[:_DIGEST_SIZE] == _digest(name, data):
                os.utime(folder / name)
                return data
    return None


def store(name: str, data: bytes) -> None:
    if folder := cache_folder():
        with suppress(OSError):
            write_over(folder / name, _digest(name, data) + data, private=True, durable=False)
