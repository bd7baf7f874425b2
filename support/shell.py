"""Commands as a person types them, in a POSIX shell, cmd.exe or PowerShell."""

import os
import re
import shlex
import sys
from collections.abc import Sequence

STARTED_AS = "REGIMENTO_STARTED_AS"
"""The variable in which `start.py` says how it was typed."""

# A text such as `--reason "why?"` reaches us without its quotes, so only what ends as a file's
# name does is taken for a pattern.
_FILE_PATTERN = re.compile(r"(?!-)[^=]*(?:[*?][^=]*\.\w+|[./\\]\*)")


def shell_word(text: object) -> str:
    """A name as it must be typed in a command that is suggested."""
    word = str(text)
    if sys.platform == "win32":  # where cmd.exe knows only double quotes
        return word if re.fullmatch(r"[\w./:\\-]+", word) else '"' + word.replace('"', '""') + '"'
    return word if re.fullmatch(r"[\w./:-]+", word) else shlex.quote(word)


def python_as_typed() -> str:
    """Launchers put the whole path in place of the word that was typed, so it is found again."""
    import shutil

    typed = sys.orig_argv[0] if sys.orig_argv else sys.executable
    if not os.path.dirname(typed):
        return shell_word(typed)
    if sys.platform == "win32":
        typed = sys.executable  # In a virtual environment, the other is the Python behind it.
    name = os.path.basename(typed).removesuffix(".exe")
    if os.path.normcase(shutil.which(name) or "") == os.path.normcase(typed):
        return name
    if sys.platform == "win32" and sys.prefix == sys.base_prefix and shutil.which("py"):
        return "py"
    return shell_word(typed)


def install_command(requirement: str) -> str:
    return f'{shell_word(sys.executable)} -m pip install "{requirement}"'


def expanded(words: Sequence[str]) -> list[str]:
    """With the files that `*.rules` and `~` stand for, since Windows' shells leave that to us."""
    return [each for word in words for each in _files(word) or [word]]


def _files(word: str) -> list[str]:
    if sys.platform == "win32" and word.startswith(("~/", "~\\")):
        word = os.path.expanduser(word)
    if not _FILE_PATTERN.fullmatch(word[:1000]) or os.path.lexists(word):
        return [word]
    import glob

    return sorted(glob.glob(word.replace("[", "[[]")))
