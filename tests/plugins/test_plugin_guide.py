"""The guide's card game, installed beside our wheel as a stranger would install it."""

import json
import os
import re
import shlex
import shutil
import site
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

import regimento
from regimento.plugin import Board, Chance, Seat, Table

ROOT = Path(__file__).parents[2]
CARDS = ROOT / "examples/cards"
GUIDE = (ROOT / "docs/plugins.md").read_text("utf-8")
PACKAGES = {
    name: f"regimento/{name}" for name in ("core", "grammar", "plugins", "rulesets", "support")
}
PACKAGES["regimento"] = "regimento"


def blocks(kind):
    return re.findall(rf"```{kind}\n(.*?)```", GUIDE, re.DOTALL)


def pip(*arguments):
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    command = [sys.executable, "-m", "pip", *map(str, arguments), *offline]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Built from copies, as building leaves files beside the source."""
    home = tmp_path_factory.mktemp("stranger")
    leftovers = shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, home / "source" / name, symlinks=True, ignore=leftovers)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, home / "source")
    shutil.copytree(CARDS, home / "cards", ignore=leftovers)
    pip("wheel", home / "source", "--wheel-dir", home)
    pip("install", *home.glob("*.whl"), home / "cards", "--target", home / "site", "--no-compile")
    (home / "house.rules").write_text(blocks("rules")[0], encoding="utf-8")
    return home


@pytest.fixture
def python(home):
    """With -S the editable install is out of reach, so what the wheel lacks is missing."""
    path = os.pathsep.join([str(home / "site"), *site.getsitepackages()])

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-S", *arguments],
            capture_output=True,
            encoding="utf-8",
            cwd=home,
            env=os.environ | {"PYTHONPATH": path, "PYTHONUTF8": "1"},
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_guides_commands_work_beside_a_whole_wheel(home, python):
    """One test, so that the wheel is built once however the tests are shared among processes."""
    wanted = {
        f"{installed}/{Path(folder, file).relative_to(home / 'source' / name).as_posix()}"
        for name, installed in PACKAGES.items()
        for folder, _folders, files in os.walk(home / "source" / name)
        for file in files
    }
    held = set(zipfile.ZipFile(next(home.glob("*.whl"))).namelist())
    assert {name for name in held if ".dist-info/" not in name} == wanted

    lines = [line[2:] for block in blocks("console") for line in block.splitlines()]
    tested, played, searched, words, deck, checked, compared = (
        python("-m", *shlex.split(line), "--json") for line in lines if line.startswith("regimento")
    )
    assert (json.loads(tested)["passed"], json.loads(tested)["failed"]) == (2, 0)
    assert (sum(json.loads(played)["scores"].values()), json.loads(played)["moves"]) == (120, 40)
    assert json.loads(searched)["seats"][0]["bot"].startswith("search")
    assert json.loads(searched)["moves"] == 2 * 40
    assert "played_by" in [word["name"] for word in json.loads(words)["cards"]]
    assert len(set(json.loads(deck))) == 52
    assert json.loads(checked)["ok"]
    assert json.loads(compared)["changed"] == 20

    python("-c", SCRIPT)
    assert "2 passed" in python("-m", "pytest", "-q", "cards")


SCRIPT = """
import os, regimento, pygments.lexers
assert regimento.__file__.startswith(os.path.join(os.getcwd(), "site"))
assert pygments.lexers.get_lexer_by_name("rules").name == "Regimento rules"

match = regimento.Match(regimento.load("house.rules"), ["Ana", "Bia"], seed=1)
assert {name: len(hand) for name, hand in match.view("Bia")["hands"].items()} == {"Bia": 5}
while not match.over:
    match.play(str(match.legal_moves()[0]).upper())
assert sum(match.scores.values()) == 130

with open("club.rules", "w") as file:
    file.write('ruleset "Club"\\nextends "leagues/simple"\\narticle 99\\nlet game = "cards/bisca"')
with open("four.rules", "w") as file:
    file.write('amendment "Four"\\namend article 1\\nlet hand_size = 4')
league = regimento.League.init("club.rules")
league.record("match", date="2024-01-01", players=["Ana", "Bia"], winners=["Ana"])
league.propose("four.rules", "Ana", date="2024-01-02", game=True)
assert league.close(1, date="2024-01-03", yes=2, no=0)["passed"]
match = regimento.Match(league.rules(game=True), ["Ana", "Bia"])
assert len(match.view("Ana")["hands"]["Ana"]) == 4
"""


def test_the_guide_quotes_the_example_as_it_is():
    files = [*CARDS.glob("*.*"), *CARDS.glob("regimento_cards/*.py")]
    source = " ".join(" ".join(f.read_text("utf-8") for f in files if f.is_file()).split())
    for block in blocks("python") + blocks("toml"):
        assert " ".join(block.split()) in source


@pytest.mark.parametrize("kind", [Board, Table, Seat, Chance])
def test_what_the_guide_calls_public_exists(kind):
    rows = re.search(rf"\| `{kind.__name__}` \|.*\n((?:\|.*\n)+)", GUIDE)[1].splitlines()
    names = {name for row in rows for name in re.findall(r"`(\w+)", row.split("|")[1])}
    table = regimento.Match(regimento.load("dominoes/draw"), ["Ana", "Bia"]).table
    owner = {Board: table.board, Table: table}.get(kind, kind)
    assert len(names) > 2
    assert [name for name in names if not hasattr(owner, name.replace("KIND", "play"))] == []


@pytest.mark.parametrize("module", ["", ".text", ".files", ".commands"])
def test_the_guide_names_all_that_a_plugin_may_import(module):
    offered = import_module(f"regimento.plugin{module}")
    assert all(hasattr(offered, name) for name in offered.__all__)
    assert [name for name in offered.__all__ if not re.search(rf"`@?{name}\b", GUIDE)] == []
