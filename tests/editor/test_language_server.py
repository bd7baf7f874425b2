"""`regimento lsp`, driven as an editor drives it. In the texts, ¦ marks the cursor."""

import json
import os
import queue
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path

import pytest

import regimento
from regimento.cli.main import main

RULESETS = Path(__file__).parents[2] / "rulesets"
VARIANT = 'ruleset "Ours"\nextends "dominoes/draw"\n'
LEAGUE = """ruleset "Chess"
article 1 "Games"
  > A win is worth {win}, *really*.
  let win = 3
  event game(winner: member, kind: one of blitz, slow)
  keep points = 0 per member
  in pt: win = vitória
article 2
  paragraph 1
    on game when kind == slow
"""


class Editor:
    def __init__(self, folder):
        self.folder, self.numbers, self.inbox = folder, count(1), queue.Queue()
        self.opened = set()
        self.errors = folder / "stderr"
        with open(self.errors, "wb") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "regimento", "lsp", "--stdio"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=folder,
                env=os.environ | {"REGIMENTO_LANG": "en"},
            )
        threading.Thread(target=self._listen, daemon=True).start()
        self.capabilities = self.request("initialize", capabilities={})["capabilities"]
        self.send(method="initialized", params={})

    def _listen(self):
        output = self.process.stdout
        while header := output.readline():
            while output.readline().strip():
                pass
            self.inbox.put(json.loads(output.read(int(header.split(b":")[1]))))

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method, **params):
        self.send(id=(number := next(self.numbers)), method=method, params=params or None)
        while (message := self.inbox.get(timeout=60)).get("id") != number:
            pass
        assert "error" not in message, message["error"]
        return message["result"]

    def uri(self, name="club rules é.rules"):
        return (self.folder / name).as_uri()

    def type(self, text, *name):
        document = {"uri": self.uri(*name), "version": next(self.numbers)}
        if document["uri"] in self.opened:
            params = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.send(method="textDocument/didChange", params=params)
        else:
            params = {"textDocument": document | {"languageId": "rules", "text": text}}
            self.send(method="textDocument/didOpen", params=params)
        self.opened.add(document["uri"])
        return document

    def close(self, uri):
        self.opened.remove(uri)
        self.send(method="textDocument/didClose", params={"textDocument": {"uri": uri}})

    def published(self, document):
        while True:
            params = self.inbox.get(timeout=60).get("params", {})
            if {key: params.get(key) for key in document} == document:
                return params["diagnostics"]

    def mistakes(self, text, *name):
        return self.published(self.type(text, *name))

    def ask(self, method, text, **params):
        *above, line = text.partition("¦")[0].split("\n")
        position = {"line": len(above), "character": len(line.encode("utf-16-le")) // 2}
        document = self.type(text.replace("¦", ""))
        return self.request(
            f"textDocument/{method}", textDocument=document, position=position, **params
        )


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    editor = Editor(tmp_path_factory.mktemp("editor"))
    try:
        yield editor
        editor.request("shutdown")
        editor.send(method="exit")
        assert editor.process.wait(30) == 0
    finally:
        editor.process.kill()
    assert editor.errors.read_text() == ""


@pytest.fixture
def editor(running):
    yield running
    for uri in list(running.opened):
        running.close(uri)


def span(found):
    start, end = found["range"]["start"], found["range"]["end"]
    return start["line"], start["character"], end["character"]


def test_the_checkers_mistakes_come_and_go_with_the_unsaved_text(editor):
    (mistake,) = editor.mistakes(LEAGUE + "      add wni to points(winner)\n")
    assert span(mistake) == (10, 10, 13)
    assert mistake["message"] == "nothing is called wni\nDid you mean win?"
    assert editor.mistakes(LEAGUE + "      add win to points(winner)\n") == []


def test_like_mistakes_are_one_with_the_other_places_under_it(editor):
    (mistake,) = editor.mistakes(LEAGUE + "      add wni to points(winner)\n" * 3)
    others = [span(each["location"]) for each in mistake["relatedInformation"]]
    assert [span(mistake), *others] == [(line, 10, 13) for line in (10, 11, 12)]


@pytest.mark.parametrize(("title", "units"), [("🐈🐈", 4), ("e\u0301", 2), ("a\u2028b", 3)])
def test_columns_count_the_editors_own_utf16(editor, title, units):
    text = f'\ufeffruleset "x"\r\narticle 1\r\n  let n = 1\r\n  > {title} {{n}} {{nil}}\r\n'
    (mistake,) = editor.mistakes(text)
    assert span(mistake) == (3, units + 10, units + 13)
    assert span(editor.ask("definition", text.replace("{n}", "{¦n}"))) == (2, 6, 7)


def test_a_base_counts_as_it_stands_in_the_editor(editor):
    (editor.folder / "base.rules").write_text(VARIANT + "article 11\n  > {n}\n  let n = 1\n")
    top = editor.type('ruleset "Top"\nextends "base.rules"\narticle 12\n  > {n}\n')
    assert editor.published(top) == []
    editor.type(VARIANT + "article 11\n  > {n}\n  let n = 1 +\n", "base.rules")
    (mistake,) = editor.published(top)
    assert span(mistake)[0] == 1 and "base.rules:5:14: the line ends too soon" in mistake["message"]


def test_an_amendment_is_checked_against_the_league_beside_it(editor):
    text = 'amendment "More"\namend article 99\n  > Words.\n'
    assert editor.mistakes(text, "club/a.rules") == []
    (editor.folder / "club").mkdir()
    regimento.League.init("leagues/simple", editor.folder / "club/league.db")
    (mistake,) = editor.mistakes(text, "club/a.rules")
    assert "there is no Art. 99" in mistake["message"]


def test_a_text_past_the_limit_is_refused_and_not_formatted(editor):
    (mistake,) = editor.mistakes(text := LEAGUE + "#" * 500_000)
    assert "500 kB" in mistake["message"]
    assert editor.ask("formatting", "¦" + text, options={"tabSize": 2, "insertSpaces": True}) == []


@pytest.mark.parametrize(
    ("text", "offered", "withheld"),
    [
        (VARIANT + "amend article 7\n  for¦", "forbid", "boneyard"),
        (VARIANT + "amend article 7\n  forbid ¦", "draw", "boneyard"),
        (VARIANT + "amend article 7\n  forbid draw ¦", "when", "let"),
        (VARIANT + "amend article 7\n  forbid draw when bon¦", "boneyard", "forbid"),
        (VARIANT + "amend article 7\n  forbid draw when\n    res¦", "reserve", "forbid"),
        (VARIANT + "amend article 7\n  forbid draw\n    bec¦", "because", "reserve"),
        (VARIANT + "amend article 7\n  on draw\n    aw¦", "award", "reserve"),
        (VARIANT + "amend article 7\n  forbid play when tile.¦", "pips", "reserve"),
        (VARIANT + "amend article 7\n  let ¦", "reserve", "count"),
        (VARIANT + "amend article 7\n  let f(who) = hand(¦", "who", "let"),
        (VARIANT + "amend article 7\n  > The last {res¦", "reserve", "let"),
        (VARIANT + "amend article ¦", "10", "reserve"),
        ('ruleset "x"\nextends "dominoes/g¦"', "dominoes/gatono", "let"),
        ('ruleset "x"\ngame ¦', "war", "let"),
        ('regulamento "x"\nestende "dominoes/draw"\nartigo 11\n  seja x = m¦', "monte", "boneyard"),
        (LEAGUE + "      add 1 to points(¦", "winner", "boneyard"),
        (LEAGUE + "      for each p in members\n        add 1 to points(¦", "p", "boneyard"),
        (LEAGUE + "  keep x: ¦", "member", "points"),
    ],
)
def test_completion_offers_what_fits(editor, text, offered, withheld):
    labels = [item["label"] for item in editor.ask("completion", text)]
    assert offered in labels and withheld not in labels


def test_completion_replaces_the_word_so_far_and_keeps_out_of_prose(editor):
    item, *_others = editor.ask("completion", 'ruleset "x"\nextends "dominoes/g¦"')
    assert span(item["textEdit"]) == (1, 9, 19)
    for line in ("> The la¦", "# res¦", 'example "res¦'):
        assert editor.ask("completion", f"{VARIANT}amend article 7\n  {line}") == []


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (LEAGUE + "      add w¦in to points(winner)", "A win is worth 3, \\*really\\*."),
        (LEAGUE + "      add vit¦oria to points(winner)", "let win = 3"),
        (LEAGUE + "      add w¦in to", "A win is worth {win}"),
        (LEAGUE + "      add 1 to points(win¦ner)", "winner: member"),
        (VARIANT + "amend art¦icle 7\n  let reserve = 5", "The last 5 tiles are never drawn"),
        (VARIANT + "amend article 9\n  paragraph ¦3\n", "**Art. 9 § 3 – Blocked round**"),
        (VARIANT + "article 11\n  forbid draw when bone¦yard > 1", "How many tiles lie face down."),
        (VARIANT + "amend article 3\n  let hand_¦size = 5", "How many tiles each player is dealt."),
    ],
)
def test_hover(editor, text, shown):
    assert shown in editor.ask("hover", text)["contents"]["value"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("article 11\n  forbid draw when rese¦rve > 1", "  let reserve = 2"),
        ("amend article 7\n  let rese¦rve = 5", "  let reserve = 2"),
        ("amend article ¦7\n  let reserve = 5", "article 7 "),
        ("article 11\n  on round_¦over\n    say 'x'", "    emit round_over"),
    ],
)
def test_definition_across_extends(editor, text, line):
    found, base = editor.ask("definition", VARIANT + text), RULESETS / "dominoes/draw.rules"
    assert found["uri"] == base.as_uri()
    assert base.read_text("utf-8").split("\n")[span(found)[0]].startswith(line)


def test_definition_within_a_file(editor):
    text = LEAGUE + "      for each win in members\n        add 1 to points(w¦in)"
    found = editor.ask("definition", text)
    assert (found["uri"], span(found)) == (editor.uri(), (10, 15, 18))
    found = editor.ask("definition", 'ruleset "x"\nextends "domi¦noes/gatono"')
    assert found["uri"].endswith("/gatono.rules")


def test_the_outline(editor):
    first, second = editor.ask("documentSymbol", LEAGUE + "      add ¦")
    assert first["name"] == "Art. 1 – Games"
    assert [child["name"] for child in first["children"]] == ["win", "game", "points"]
    assert (second["name"], second["children"][0]["name"]) == ("Art. 2", "§ 1")


def test_formatting(editor):
    options = {"tabSize": 8, "insertSpaces": False}
    (edit,) = editor.ask("formatting", '¦ruleset  "x"\r\narticle 1\r\n>🐈', options=options)
    assert edit["newText"] == 'ruleset "x"\r\n\r\narticle 1\r\n  > 🐈\r\n'
    assert edit["range"]["end"] == {"line": 2, "character": 3}
    assert editor.ask("formatting", '¦ruleset  "x"\nlet', options=options) == []


def test_half_typed_rules_stop_nothing(editor):
    text = LEAGUE + '      add win to points(winner)\n  table "t" for m in members\n column c = m'
    for end in range(0, len(text), 3):
        for method in ("completion", "hover", "definition", "documentSymbol"):
            editor.ask(method, text[:end] + "¦")
    assert editor.mistakes("") != []


def test_without_pygls_the_command_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygls", None)
    with pytest.raises(SystemExit, match="1"):
        main(["lsp"])
    assert "pip install" in capsys.readouterr().err
