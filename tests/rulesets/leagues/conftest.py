import itertools
import json
import shlex

import pytest
from running import command

import regimento


@pytest.fixture
def new_league(tmp_path):
    """Makes a league from a shipped ruleset, with any further articles and any events."""
    numbers = itertools.count()

    def make(base, articles="", events=()):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        rules = f"leagues/{base}"
        if articles:
            rules = folder / "ours.rules"
            rules.write_text(f'ruleset "Ours"\nextends "leagues/{base}"\n{articles}', "utf-8")
        league = regimento.League.init(rules, folder / "league.db")
        if events:
            sheet = folder / "events.jsonl"
            sheet.write_text("".join(json.dumps(event) + "\n" for event in events), "utf-8")
            league.import_file(sheet)
        return league

    return make


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command that must succeed, in an empty folder, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        ran = command(capsys, *shlex.split(line.removeprefix("regimento ")))
        assert ran.status == 0, (line, ran.err)
        return ran.out

    return run
