"""Files written whole or not at all.

The bytes go to a hidden draft in the same folder, which then takes the file's name in one step. A
crash or a full disk therefore leaves the old file or the new one, and never half of either.
"""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from regimento.support.errors import InputError, system_cause
from regimento.support.i18n import _

_OWNER_ONLY, _AS_UMASK_ALLOWS = 0o600, 0o666
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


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
    except OSError as error:
        error.filename = str(path)  # Nobody has heard of the draft.
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_over(path: Path, data: bytes, *, private: bool = False, durable: bool = True) -> None:
    """Replace a file, keeping its permissions, or else make it.

    A `private` file is its owner's alone, unless it was shared with a group that may write in it.
    What can be made again need not be `durable`, which waits for the disk.
    """
    old = path.stat() if path.exists() else None
    if sys.platform == "win32" and old and not old.st_mode & stat.S_IWUSR:
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    with _draft(path, data, _OWNER_ONLY if private or old else _AS_UMASK_ALLOWS, durable) as draft:
        if old:
            draft.chmod(_without_mere_readers(old.st_mode) if private else old.st_mode)
        _replace(draft, path)


def _replace(draft: Path, path: Path) -> None:
    """Windows replaces no file that is open, as one often is for a moment, to a virus scanner."""
    if sys.platform != "win32":
        os.replace(draft, path)
        return
    for pause in _PAUSES:
        with suppress(PermissionError):
            os.replace(draft, path)
            return
        time.sleep(pause)
    raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))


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
            _replace(draft, path)
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
