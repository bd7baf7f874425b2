import shlex

import pytest
from running import command


@pytest.fixture
def league(tmp_path, monkeypatch, capsys):
    """Founds a league on some rule text, and gives what runs `regimento league …` there."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        ran = command(capsys, "league", *shlex.split(line))
        assert ran.status == status, ran.out + ran.err
        return ran

    def found(text):
        (tmp_path / "club.rules").write_text(text, encoding="utf-8")
        run("init club.rules")
        return run

    return found
