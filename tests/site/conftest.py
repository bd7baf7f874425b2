from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from browser import PHONE
from running import command, status_of

import regimento

AMENDMENT = 'amendment "{title}"\n\namend article 3\n  let min_ranked = {ranked}\n'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs `regimento ...` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line, *more: command(capsys, *line.split(), *more)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo club's site, with one amendment passed and another open."""
    folder = tmp_path_factory.mktemp("demo")
    options = ("--league", folder / "league.db", "--lang", "en")
    assert status_of("league", "init", "leagues/war-club", "--demo", *options) == 0
    league = regimento.League(folder / "league.db")
    voters = [row["player"] for row in league.table("electorate")]
    for title, ranked in (("Three are enough", 3), ("Six at every table", 6)):
        (folder / "change.rules").write_text(AMENDMENT.format(title=title, ranked=ranked))
        league.propose(folder / "change.rules", voters[0], date="2025-12-20")
    league.close(1, date="2025-12-21", yes=len(voters), no=0, abstain=0)
    assert status_of("league", "publish", folder / "site", *options) == 0
    return folder / "site"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.ids, self.links, self._text = set(), [], [], []
        self.feed(Path(path).read_text("utf-8"))
        self.text = " ".join("".join(self._text).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self._text.append(" " * (tag in ("td", "th", "li", "dt", "dd", "p")))
        self.ids += [value for name, value in attributes if name == "id"]
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self._text.append(data)


@pytest.fixture
def read():
    return Page


@pytest.fixture
def crawl():
    """Follows every link from a page, checks that it lands, and returns the pages by path."""

    def crawl(first):
        first = Path(first).resolve()
        pages, waiting, anchors = {first: Page(first)}, [first], set()
        while waiting:
            source = waiting.pop()
            assert len(set(pages[source].ids)) == len(pages[source].ids), source
            for link in {each for each in pages[source].links if not each.startswith("data:")}:
                address, anchor = urldefrag(link)
                target = (source.parent / address).resolve() if address else source
                if target not in pages:
                    assert target.is_file() and target.is_relative_to(first.parent), (source, link)
                    pages[target] = Page(target)
                    waiting.append(target)
                anchors.add((target, anchor))
        assert not [each for each in anchors if each[1] and each[1] not in pages[each[0]].ids]
        return {path.relative_to(first.parent).as_posix(): page for path, page in pages.items()}

    return crawl


@pytest.fixture
def phone(browser):
    page, trouble = browser.new_page(viewport=PHONE), []
    page.on("pageerror", trouble.append)
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
    yield page
    page.close()
    assert not trouble


@pytest.fixture
def saved_match(tmp_path):
    """Plays some moves of a match, or all of them, into match.json."""

    def saved_match(rules, players=("Ana", "Bia", "Caio"), moves=None, seed=1):
        match = regimento.Match(regimento.load(rules), list(players), seed=seed)
        while not match.over and len(match.history) != moves:
            match.play(match.suggest("greedy"))
        match.save(tmp_path / "match.json")
        return match

    return saved_match
