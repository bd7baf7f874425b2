"""Runs Regimento from a fresh clone, with nothing but Python 3.11 or later.

    python3 start.py play dominoes/gatono --players Ana,Bia:greedy
    python3 start.py --tests [pytest's arguments]

The first run installs what it needs into the folder `.venv`, beside this file.
"""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    needs = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = HOME / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == needs:
        return
    print("Installing into .venv, once…", file=sys.stderr)
    if not PYTHON.exists() or not any(HOME.glob("installed*")):
        venv.create(HOME, with_pip=True)
    command = [str(PYTHON), "-m", "pip", "install", "--editable", f"{ROOT}{extras}"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nThe installation failed.")
    # As pip does, unless the install is editable.
    for package in ("support", "grammar", "core", "plugins", "regimento"):
        compileall.compile_dir(ROOT / package, quiet=2)
    stamp.write_text(needs)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Regimento needs Python 3.11 or later.")
    if arguments[:1] == ["--tests"]:
        install("[dev]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-q", "-n", "auto", *arguments[1:]]
    else:
        install("")
        command = [str(PYTHON), "-P", "-m", "regimento", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that Ctrl-C reaches the command alone
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
