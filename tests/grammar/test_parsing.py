import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from types import UnionType
from typing import get_args, get_origin, get_type_hints

import pytest

from regimento.core.sources import shipped, with_files_beside
from regimento.grammar import tree
from regimento.grammar.files import parse, parse_translations
from regimento.grammar.syntax import Node, Source
from regimento.support.cache import bypassed
from regimento.support.i18n import reading_in

CLUB = 'ruleset "Club"\narticle 1\n  > A win is worth {win}.\n  let win = 31313\n'


def is_of(value, kind):
    if get_origin(kind) is UnionType:
        return any(is_of(value, each) for each in get_args(kind))
    if get_origin(kind) is tuple:
        return type(value) is tuple and all(is_of(each, get_args(kind)[0]) for each in value)
    return isinstance(value, kind)


def test_nodes_are_built_with_fields_of_their_stated_types():
    hints, seen = cache(get_type_hints), set()
    for path in [*shipped().values(), *Path(__file__).parents[1].glob("core/language/*/*.rules")]:
        source = with_files_beside(Source(str(path), path.read_text(encoding="utf-8")), path)
        files = (parse(source), parse(source.beside("examples")), parse_translations(source))
        lines = (line for file, _mistakes in files for line in file.statements)
        for node in (node for line in lines for node in line.walk()):
            seen.add(type(node))
            for name, kind in hints(type(node)).items():
                assert is_of(getattr(node, name), kind), (str(node.place), name)
    kinds = {k for k in vars(tree).values() if isinstance(k, type) and issubclass(k, Node)}
    unseen = {kind for kind in kinds - seen if not kind.__subclasses__()}
    assert unseen <= {tree.Amendment, tree.BrokenHeading}


def test_a_node_cannot_be_changed():
    [heading, _article] = parse(Source("club.rules", CLUB))[0].statements
    with pytest.raises(AttributeError):
        heading.title = None


def test_threads_that_parse_at_once_are_each_told_in_their_language():
    def told(number):
        with reading_in(("en", "pt")[number % 2]):
            source = Source(f"{number // 4}.rules", CLUB * 10 + "  let draw =\n")
            file, mistakes = parse(source)
            return repr(file.statements), [mistake.message for mistake in mistakes]

    with ThreadPoolExecutor(12) as pool:
        trees, messages = zip(*pool.map(told, range(24)), strict=True)
    assert len(set(trees)) == 1
    assert list(messages) == [["the line ends too soon"], ["a linha termina antes da hora"]] * 12


def test_nothing_remembered_is_used_while_the_cache_is_bypassed():
    source = Source("club.rules", CLUB)
    remembered = parse(source)[0]
    with bypassed():
        afresh = parse(source)[0]
    assert afresh is not remembered is parse(source)[0]
    assert repr(afresh) == repr(remembered)


def test_damaged_caches_change_no_rule_and_are_made_again(tmp_path):
    def shown():
        command = [sys.executable, "-m", "regimento", "show", "club.rules"]
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        return done.stdout, done.stderr

    (tmp_path / "club.rules").write_text(CLUB)
    first = shown()
    assert b"worth 31313" in first[0]
    [parsed] = tmp_path.glob("regimento/*.tree")
    tables = tmp_path / "regimento" / "grammar.lalr"
    damage = {parsed: (b"31313", b"71313"), tables: (b"NUMBER", b"NUMBEZ")}
    for path, (right, wrong) in damage.items():
        assert right in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(right, wrong))
    assert shown() == first
    assert not any(wrong in path.read_bytes() for path, (_right, wrong) in damage.items())
