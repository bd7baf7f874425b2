"""Runs Regimento from a fresh clone, with nothing but Python 3.11 or later.

    python3 start.py play dominoes/gatono --players Ana,Bia:greedy
    python3 start.py --tests [pytest's arguments]

On Windows, `py` stands for `python3`. The first run installs what it needs into the folder `.venv`,
beside this file. Until then, only the standard library and `support/` can be imported.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Regimento needs Python 3.11 or later.\nO Regimento precisa do Python 3.11 ou mais novo."
    )

import hashlib
import os
import re
import signal
import subprocess
from pathlib import Path

from regimento.support.i18n import _, reading_in
from regimento.support.shell import STARTED_AS, python_as_typed, shell_word
from regimento.support.streams import prepare_streams

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INTERRUPTED = 130


def tell(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def step(title: str, *command: object, advice: str = "") -> None:
    """Each line that the command writes is shown as a dot, and in full only if it fails."""
    tell(title, end=" ")
    lines = []
    with subprocess.Popen(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        for line in process.stdout:
            lines.append(line)
            if not line.startswith(" "):
                tell(".", end="")
    tell("")
    if process.returncode:
        sys.exit("\n".join(["".join(lines), _("The installation failed."), advice]).strip())


def install(extras: str) -> None:
    needs = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = HOME / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == needs:
        return
    tell(_("Installing into .venv, once. It may take a few minutes."))
    title = _("1/3 Preparing the folder")
    if PYTHON.exists() and any(HOME.glob("installed*")):
        tell(title)
    else:
        step(title, sys.executable, "-m", "venv", HOME)
    step(
        _("2/3 Fetching the libraries"),
        *(PYTHON, "-u", "-m", "pip", "install", "--editable", f"{ROOT}{extras}"),
        advice=_("Check the connection to the internet, and run the same command again."),
    )
    # As pip does, unless the install is editable.
    packages = (ROOT / name for name in ("support", "grammar", "core", "plugins", "regimento"))
    step(_("3/3 Finishing"), PYTHON, "-m", "compileall", "-qq", *packages)
    stamp.write_text(needs)


def chosen_language(arguments: list[str]) -> str | None:
    codes = re.findall(r"(?:^| )--lang[ =](en|pt)", " ".join(arguments).lower())
    return codes[-1] if codes else None


def main(arguments: list[str]) -> int:
    prepare_streams()
    if arguments[:1] == ["--tests"]:
        install("[dev]")
        os.chdir(ROOT)
        options = ["-q", "-n", "auto", "--dist", "worksteal"]
        command = [str(PYTHON), "-m", "pytest", *options, *arguments[1:]]
    else:
        install("[lsp]" if arguments[:1] == ["lsp"] else "")
        os.environ[STARTED_AS] = f"{python_as_typed()} {shell_word(sys.argv[0])}"
        command = [str(PYTHON), "-P", "-m", "regimento", *arguments]
    # Ctrl-C is for the command alone. Windows cannot put it in this process's place.
    if os.name != "nt":
        os.execv(PYTHON, command)
    for number in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(number, lambda *_signal: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        with reading_in(chosen_language(sys.argv[1:])):
            sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        tell("")
        sys.exit(INTERRUPTED)
