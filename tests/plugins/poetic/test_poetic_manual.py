"""The commands of docs/poetic.md run, and print what the page shows."""

import shlex
from pathlib import Path

from manual import blocks, transcript
from running import command

from .tables import start

POEMS = {"rio": "O rio é só água", "noite": "A noite cai", "feira": "Há pão na feira"}


def run(line, capsys):
    ran = command(capsys, *shlex.split(line))
    assert ran.status == 0, ran.err
    return ran.out


def test_the_commands_print_what_the_page_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in POEMS.items():
        Path(f"{name}.txt").write_text(text, encoding="cp1252")
    for line, shown in transcript("".join(blocks("poetic.md", "console"))):
        printed = run(line.replace("Ana,Bia:greedy", "Ana:random,Bia:greedy"), capsys)
        assert not shown or printed.strip() == shown.strip()
    assert "água" in run("match export nosso.match sheets", capsys)


def test_the_house_rule_works(tmp_path):
    path = tmp_path / "house.rules"
    path.write_text(blocks("poetic.md", "rules")[0], encoding="utf-8")
    match = start(path)
    match.play("pass")
    assert (match.scores["Ana"], match.table.setting("metre")) == (-3, 12)
