"""The user's own folder for what can be rebuilt."""

import os
from pathlib import Path


def cache_folder() -> Path | None:
    """What is cached is unpickled, so a folder that someone else could write to is never used."""
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "regimento")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    private = os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
    return folder if private and os.access(folder, os.W_OK) else None
