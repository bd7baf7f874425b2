"""`regimento fmt` changes white space alone, and never harms a file."""

import random
import re
from pathlib import Path

import pytest
from running import posix, status_of

import regimento
from regimento.grammar.formatting import formatted
from regimento.grammar.syntax import Source

ROOT = Path(__file__).parents[2]
UNTIDY = """

# Título
ruleset   "Thursday  chess"
article 5 - A "Games"   # why not
>Members  report each game.
>
event game ( white:member,black : member ,
            rated: yes / no=yes )
paragraph 1
keep points=- 1 per member   each season


on game when(white!=black)
\t\tand rated
\t\t# the winner
\t\tadd 2*-points (black)-1 to points( white )
\t\t# and that is all
# about the next
article 6
      let both = [
            first ( members ) ,
                  # inside
            last(members)
      ]
      let big = (count(both)
         >1)
      forbid game when not   big
      because "too  few"
repeal article 7
repeal article 8"""
TIDY = """# Título
ruleset "Thursday  chess"

article 5-A "Games"  # why not
  > Members  report each game.
  >
  event game(white: member, black: member,
    rated: yes/no = yes)
  paragraph 1
    keep points = -1 per member each season

    on game when (white != black)
      and rated
      # the winner
      add 2 * -points(black) - 1 to points(white)
      # and that is all

# about the next
article 6
  let both = [
    first(members),
    # inside
    last(members)
  ]
  let big = (count(both)
    > 1)
  forbid game when not big
    because "too  few"

repeal article 7
repeal article 8
"""


def fmt(*arguments):
    return status_of("fmt", *arguments)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "club.rules"
    path.write_text(UNTIDY, encoding="utf-8")
    return path


def test_the_layout_and_a_second_run(path):
    assert fmt(path) == 0
    assert path.read_text("utf-8") == TIDY
    assert formatted(Source("", TIDY)) == TIDY
    assert list(path.parent.iterdir()) == [path]


def test_check_changes_nothing(path, capsys):
    assert fmt("--check", path) == 1
    assert f"{path}: this file is not formatted" in capsys.readouterr().err
    assert path.read_text("utf-8") == UNTIDY


def test_the_shipped_rulesets_are_formatted(capsys):
    status = fmt("--check", ROOT / "rulesets", ROOT / "examples")
    assert status == 0, capsys.readouterr().err + "Run: regimento fmt rulesets examples"


@pytest.mark.parametrize("name", ["values", "portuguese", "tables", "matches"])
def test_any_spacing_comes_to_the_same_text(name):
    text = (ROOT / f"tests/core/language/behaviour/{name}.rules").read_text("utf-8")
    tidy, chance = formatted(Source(name, text)), random.Random(name)

    def loosened(line):
        if not re.search("[\"'“«>#%]", line):
            line = re.sub(r"(?<=\S) |(?=[(),:])", lambda _: " " * chance.randint(1, 3), line)
        return line + " " * chance.randint(0, 2)

    for step in (" ", "\t", "     "):
        loose = "\n".join(
            step * ((len(line) - len(line.lstrip())) // 2) + loosened(line.strip()).lstrip()
            for line in tidy.split("\n")
        )
        assert loose != tidy
        assert formatted(Source(name, loose)) == tidy


@pytest.mark.parametrize(
    ("saved", "written"),
    [("utf-8-sig", "utf-8-sig"), ("cp1252", "utf-8"), ("utf-16", "utf-8"), ("utf-8", "utf-8")],
)
def test_files_from_windows_keep_their_line_ends(path, saved, written):
    path.write_bytes(UNTIDY.replace("\n", "\r\n").encode(saved))
    assert fmt(path) == 0
    assert path.read_bytes() == TIDY.replace("\n", "\r\n").encode(written)
    path.write_bytes(tidy := TIDY.replace("\n", "\r\n").encode(saved))
    assert (fmt(path), path.read_bytes()) == (0, tidy)


def test_a_file_that_does_not_parse_is_left_and_stops_no_other(path, capsys):
    broken = path.with_name("broken.rules")
    broken.write_text(text := 'ruleset  "B"\narticle 1\n let x = (1 +\n')
    assert fmt(broken, path.with_name("absent.rules"), path) == 1
    told = capsys.readouterr().err
    assert f"{broken}:3:" in told and "absent.rules: there is no such file" in told
    assert (broken.read_text(), path.read_text("utf-8")) == (text, TIDY)
    with pytest.raises(regimento.RulesError):
        formatted(Source("", text))


@posix
def test_links_and_permissions_are_kept(path):
    link = path.with_name("link.rules")
    link.symlink_to(path)
    path.chmod(0o440)
    assert (fmt(link), path.read_text("utf-8")) == (1, UNTIDY)
    path.chmod(0o640)
    assert (fmt(link), path.read_text("utf-8")) == (0, TIDY)
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640


def test_a_full_disk_leaves_the_old_text(path, monkeypatch, capsys):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert fmt(path) == 1
    assert "No space left" in capsys.readouterr().err
    assert path.read_text("utf-8") == UNTIDY and list(path.parent.iterdir()) == [path]
