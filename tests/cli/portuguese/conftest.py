import io
import shlex

import pytest
from running import command


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, for a reader of Portuguese. Gives all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("REGIMENTO_LANG", "pt")

    def run(line, typed="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        ran = command(capsys, *shlex.split(line))
        assert ran.status == status, ran
        return ran.out + ran.err

    return run
