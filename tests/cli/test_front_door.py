import json
import os
import subprocess
import sys

import pytest

from regimento.cli.main import command_line
from regimento.support import i18n

REGIMENTO = [sys.executable, "-m", "regimento"]
BOTS = ["play", "dominoes/gatono", "--players", "Zé:random,Bia:random", "--seed", "1"]


def outside(arguments, stdout=subprocess.PIPE, **variables):
    return subprocess.run(
        arguments, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | variables, check=False
    )


@pytest.mark.parametrize("name", command_line().commands)
def test_every_command_is_mounted(run, name):
    assert f"Usage: regimento {name}" in run(f"{name} --help").out


@pytest.mark.parametrize("line", ["", "plya", "play", "play war/club", "list --lang", "list -x"])
def test_wrong_usage_exits_with_2(run, line):
    ran = run(line, status=2)
    assert "Usage:" in ran.err and not ran.out


def test_version(run):
    assert run("--version").out.startswith("regimento 0.")


@pytest.mark.parametrize("line", ["--lang pt show {}", "show --lang=pt_BR {}", "show {} --lang pt"])
def test_the_language_may_stand_anywhere(run, line):
    assert "Distribuição" in run(line.format("dominoes/gatono")).out


def test_help_and_usage_go_through_the_catalogue(run, monkeypatch):
    class Marked:
        def gettext(self, message):
            return f"«{message}»"

    monkeypatch.setattr(i18n, "_catalogue", lambda code: Marked())
    shown = run("match new --help --lang pt").out
    assert "«Start a match in a new file.»" in shown and "«Answer in JSON.»" in shown
    assert "«Options:»" in shown
    assert "«Missing argument '«FILE»'.»" in run("match new --lang pt", status=2).err


def loaded_by(*words):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        f"from regimento.cli.main import main; main({words})"
    )
    return set(outside([sys.executable, "-c", script]).stderr.decode().split())


def test_listing_the_plugins_commands_does_not_load_the_engine():
    loaded = loaded_by("--help")
    assert "regimento.plugins.verse" in loaded
    assert not loaded & {"lark", "regimento.core.match", "regimento.plugins.verse._commands"}
    assert "pluggy" not in loaded_by("--version")


def test_only_the_command_that_was_typed_is_loaded():
    loaded = loaded_by("league", "--help")
    assert "regimento.cli.league" in loaded
    assert not loaded & {"rich", "regimento.cli.play", "regimento.plugins", "pluggy"}


def test_the_shell_completes_commands_and_rulesets():
    def completions(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return outside(REGIMENTO, _REGIMENTO_COMPLETE="complete_bash", **words).stdout.split()

    assert completions("regimento ma") == [b"match"]
    assert completions("regimento ve") == [b"verse"]
    assert completions("regimento --lang pt verse rh") == [b"rhyme"]
    assert completions("regimento play dominoes/gat") == [b"dominoes/gatono"]


def test_a_terminal_that_is_not_utf_8_gets_what_it_can_show():
    text = outside([*REGIMENTO, *BOTS], PYTHONIOENCODING="latin-1")
    assert (text.returncode, text.stderr) == (0, b"")
    assert "Zé: play" in text.stdout.decode("latin-1") and b"|=" in text.stdout
    data = outside([*REGIMENTO, *BOTS, "--json"], PYTHONIOENCODING="latin-1").stdout
    assert "Zé" in json.loads(data)["scores"]


def test_a_closed_pipe_is_left_in_silence():
    reading, writing = os.pipe()
    os.close(reading)
    assert outside([*REGIMENTO, *BOTS], stdout=writing).stderr == b""
    os.close(writing)


def test_a_stream_that_was_closed_is_no_error(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", None)
        run("list --json")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no full device")
def test_a_full_disk_is_one_line_of_error():
    with open("/dev/full", "wb") as full:
        ran = outside([*REGIMENTO, "show", "dominoes/gatono"], stdout=full)
    assert ran.returncode == 1 and len(ran.stderr.splitlines()) == 1
