"""Runs the `regimento` command in this process."""

import json
import sys
from typing import NamedTuple

import pytest

from regimento.cli.main import main

posix = pytest.mark.skipif(sys.platform == "win32", reason="modes, links and signals are POSIX's")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)


def status_of(*words):
    with pytest.raises(SystemExit) as ended:
        main([str(word) for word in words])
    return ended.value.code


def command(capsys, *words):
    return Ran(status_of(*words), *capsys.readouterr())
