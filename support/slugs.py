"""File names made from people's text, which are safe on any system."""

import hashlib
import re

from regimento.support.text import plain

# Our own page and anchor, and the names of Windows devices.
_RESERVED = re.compile(r"|index|main|con|prn|aux|nul|(com|lpt)\d")
_LONGEST = 40


class Slugs(dict[str, str]):
    """From a text to a name of its own. The first to ask gets the plainest, so links last."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def __missing__(self, text: str) -> str:
        slug = "-".join(re.findall("[a-z0-9]+", plain(text)))[:_LONGEST]
        if slug in self._taken or _RESERVED.fullmatch(slug):
            digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
            slug = f"{slug or 'x'}_{digest[:10]}"
        self._taken.add(slug)
        self[text] = slug
        return slug


def is_plain(name: str) -> bool:
    """Whether it can be part of a path as it is."""
    return bool(re.fullmatch(r"\w[\w -]{0,60}\w|\w", name)) and not _RESERVED.fullmatch(plain(name))
