"""Files written whole or not at all.

The bytes go to a hidden draft in the same folder, which then takes the file's name in one step. A
crash or a full disk therefore leaves the old file or the new one, and never half of either.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from regimento.support.errors import InputError, system_cause
from regimento.support.i18n import _

_OWNER_ONLY, _AS_UMASK_ALLOWS = 0o600, 0o666


def unwritable(path: object, error: OSError) -> InputError:
    return InputError(path, _("it cannot be written: {cause}").format(cause=system_cause(error)))


@contextmanager
def _draft(path: Path, data: bytes, mode: int, durable: bool) -> Iterator[Path]:
    draft = path.with_name(f".regimento-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def write_over(path: Path, data: bytes, *, private: bool = False, durable: bool = True) -> None:
    """Replace a file, keeping its permissions, or else make it.

    A `private` file is its owner's alone, unless it was shared with a group that may write in it.
    What can be made again need not be `durable`, which waits for the disk.
    """
    old = path.stat() if path.exists() else None
    with _draft(path, data, _OWNER_ONLY if private or old else _AS_UMASK_ALLOWS, durable) as draft:
        if old:
            draft.chmod(_without_mere_readers(old.st_mode) if private else old.st_mode)
        os.replace(draft, path)


def _without_mere_readers(mode: int) -> int:
    return mode & (stat.S_IRWXU | stat.S_IRWXG if mode & stat.S_IWGRP else stat.S_IRWXU)


def create(path: Path, data: bytes, *, private: bool = False) -> None:
    """Write a new file that a person has named. One that exists is never touched."""
    try:
        if os.path.lexists(path):
            raise FileExistsError
        write_new(path, data, private=private)
    except FileExistsError:
        raise InputError(path, _("this file already exists; choose another name")) from None
    except OSError as error:
        raise unwritable(path, error) from None


def write_new(path: Path, data: bytes, *, private: bool = False) -> None:
    """Raises `FileExistsError` rather than touch a file, even one that appears meanwhile."""
    with _draft(path, data, _OWNER_ONLY if private else _AS_UMASK_ALLOWS, durable=True) as draft:
        try:
            os.link(draft, path)
        except FileExistsError:
            raise
        except OSError:
            # Memory sticks have no hard links: claim the name, then fill it.
            path.touch(exist_ok=False)
            os.replace(draft, path)
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
