"""The first run of `start.py`, and hints that open as the command was typed."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from regimento.support.shell import shell_word

ROOT = Path(__file__).parents[1]


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs a copy of `start.py`, in which each step is a program that prints two lines."""
    monkeypatch.chdir(tmp_path)
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, name)
    real = subprocess.Popen

    def run(*words, failing=None):
        def stand_in(command, **options):
            python = Path(".venv", "Scripts/python.exe" if os.name == "nt" else "bin/python")
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
            script = f"print('one'); print('two'); raise SystemExit({failing in command})"
            return real([sys.executable, "-c", script], **options)

        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.setattr(subprocess, "Popen", stand_in)
            patch.setattr(os, "execv", lambda *_command: sys.exit(0))
            patch.setattr(subprocess, "call", lambda _command: 0)
            patch.setattr("signal.signal", lambda *_handler: None)
            patch.setattr(os, "environ", dict(os.environ))
            patch.setattr(sys, "argv", ["start.py", *words])
            patch.setattr(sys, "orig_argv", ["python3", "start.py", *words])
            try:
                runpy.run_path("start.py", run_name="__main__")
            finally:
                typed = os.environ.get("REGIMENTO_STARTED_AS")
        return ended.value.code, typed

    return run


def test_the_first_run_shows_its_steps_in_the_readers_language(start, capsys):
    assert start("list", "--lang", "pt") == (0, "python3 start.py")
    out, err = capsys.readouterr()
    assert not out and "2/3 Baixando as bibliotecas ..\n" in err and "3/3" in err
    start("list")
    assert capsys.readouterr() == ("", "")


def test_a_failed_installation_says_why_and_is_tried_again(start, capsys):
    said, _typed = start("list", failing="pip")
    assert "one\ntwo" in said and "The installation failed" in said
    capsys.readouterr()
    assert start("list")[0] == 0 and "2/3 Fetching" in capsys.readouterr().err


def said_by(*words, **variables):
    command = [sys.executable, "-m", "regimento", *words]
    done = subprocess.run(command, input=b"", capture_output=True, env=os.environ | variables)
    return (done.stdout + done.stderr).decode()


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("league table", "`py start.py league init`"),
        ("league table --lang pt", "`py start.py league init`"),
        ("new regimento --extends dominoes/gatono", "  py start.py check regimento.rules"),
        ("play dominoes/gatono --players Ana,Bia", "  py start.py play gatono-1.json"),
        ("match new m.json dominoes/gatono --players Ana,Bia", "py start.py match move m.json"),
        ("play", "Usage: py start.py play"),
    ],
)
def test_hints_repeat_the_command_as_it_was_typed(tmp_path, monkeypatch, words, hint):
    monkeypatch.chdir(tmp_path)
    assert hint in said_by(*words.split(), REGIMENTO_STARTED_AS="py start.py")


def test_a_module_is_suggested_with_the_python_that_runs_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    python, path = Path(sys.executable), os.environ["PATH"]
    found = said_by("league", "table", PATH=f"{python.parent}{os.pathsep}{path}")
    assert f"`{python.name.removesuffix('.exe')} -m regimento league init`" in found
    assert f"`{shell_word(python)} -m regimento league" in said_by("league", "table", PATH="")
