"""Everything that docs/leagues.md shows is run, in order."""

import shlex

from manual import fenced

import regimento


def test_the_manual(run, folder):
    printed = ""
    for kind, block in fenced("leagues.md"):
        if kind == "csv":
            (folder / "results.csv").write_text(block, "utf-8")
        elif kind == "text":
            assert printed == block
        elif kind == "python":
            exec(block, {})
        for line in block.splitlines() if kind == "sh" else ():
            status, printed, errors = run("", *shlex.split(line)[2:])
            assert status == 0, (line, errors)
    table = regimento.League().table()
    assert {row["player"] for row in table} == {"Ana", "Bia", "Caio Lima", "Duda"}
    assert regimento.League("copy.db").table() == table
