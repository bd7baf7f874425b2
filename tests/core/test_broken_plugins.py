"""A stranger's plugin adds commands. If it is broken it is named, and stops nothing else."""

import pytest
from running import command

import regimento
from regimento.core import registry

HOOK = "from regimento.plugin import *\n@hookimpl\n"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(source):
        module = f"stranger_{abs(hash(source))}"
        (tmp_path / f"{module}.py").write_text(source)
        info = tmp_path / "stranger-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: stranger\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[regimento]\nludo = {module}\n")
        (tmp_path / "ludo.rules").write_text(
            'ruleset "L"\ngame ludo\narticle 1\n  let next_player = player'
        )
        monkeypatch.syspath_prepend(tmp_path)
        registry._installed.cache_clear()
        return tmp_path / "ludo.rules"

    yield install
    registry._installed.cache_clear()


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("import nothing_of_the_kind", "ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit"),
        (HOOK + "def regimento_game(): return 1 / 0", "regimento_game: ZeroDivisionError"),
        (HOOK + "def regimento_game(): return 'ludo'", "regimento_game returned the wrong"),
        (HOOK + "def regimento_gaem(): pass", "regimento_gaem"),
        (HOOK + "def regimento_game(): return Game('war', '', [], None)", "already has the game"),
    ],
)
def test_a_plugin_that_fails_to_load(install, source, told):
    rules = install(source)
    with pytest.raises(regimento.RulesError, match=f"(?s)the plugin ludo is broken.*{told}"):
        regimento.load(rules)
    assert regimento.load("war/classic").game.vocabulary


def test_a_plugin_that_fails_in_play(install):
    rules = install(HOOK + "def regimento_game(): return Game('ludo', '', [], lambda table: {}[1])")
    with pytest.raises(regimento.PluginError, match="the plugin ludo is broken: KeyError"):
        regimento.Match(regimento.load(rules), ["Ana", "Bia"])


COMMAND = (
    "from regimento.plugin.commands import say\n"
    "def roll(sides: int = 6): say(f'{60 // sides} throws')\n"
    + HOOK
    + "def regimento_commands(): return "
)


def test_a_plugin_adds_a_command(install, capsys):
    install(COMMAND + "[Command('roll', 'Rolls a die.', lambda: roll)]")
    assert "Rolls a die." in command(capsys, "--help").out
    assert command(capsys, "roll", "--sides", 4) == (0, "15 throws\n", "")
    assert command(capsys, "roll", "--faces").status == 2
    failed = command(capsys, "roll", "--sides", 0)
    assert failed.status == 1 and "the plugin ludo is broken: ZeroDivisionError" in failed.err


@pytest.mark.parametrize(
    ("returned", "told"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("[roll]", "regimento_commands returned the wrong"),
        ("[Command('league', '', lambda: roll)]", "already a command called league"),
        ("[Command('verse', '', lambda: roll)]", "already a command called verse"),
    ],
)
def test_commands_that_cannot_be_added(install, capsys, returned, told):
    install(COMMAND + returned)
    assert told in command(capsys, "roll").err
    assert told in command(capsys, "list").err
    assert command(capsys, "verse", "rhyme", "mar", "luar").status == 0


@pytest.mark.parametrize("make", ["lambda: 1 / 0", "lambda: 'roll'"])
def test_a_command_that_cannot_be_made(install, capsys, make):
    install(COMMAND + f"[Command('roll', '', {make})]")
    failed = command(capsys, "roll")
    assert failed.status == 1 and "the plugin ludo is broken" in failed.err
