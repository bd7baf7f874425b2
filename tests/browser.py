"""One Chromium for the whole run, and the checks that any page must pass in it.

axe-core comes from its npm package, once, into the environment's own folder. A check that needs
it is skipped where npm cannot fetch it.
"""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

import pytest

PHONE = {"width": 360, "height": 740}
_AXE_VERSION = "4.14.1"
_OF_COLOUR = ["color-contrast", "link-in-text-block"]
_VIOLATIONS = """async only => (await axe.run({resultTypes: ["violations"], ...only})).violations
    .filter(found => ["serious", "critical"].includes(found.impact))
    .map(found => `${found.id}: ${found.nodes.slice(0, 3).map(node => node.html).join(" | ")}`)"""
_LAYOUT_FAULTS = """() => {
    const faults = [], width = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
    for (const box of document.querySelectorAll(".scroll, .card"))
        if (box.checkVisibility() && box.scrollWidth > box.clientWidth + 1)
            faults.push(`clipped: ${box.innerText.slice(0, 40)}`);
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (const range = new Range(); texts.nextNode();) {
        const text = texts.currentNode;
        if (text.parentElement.closest("pre, code, textarea")) continue;
        for (const word of text.data.matchAll(/\\p{L}{2,20}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (range.getClientRects().length > 1) faults.push(`broken: ${word[0]}`);
        }
    }
    return faults;
}"""


@pytest.fixture(scope="session")
def browser():
    """Playwright runs once in a process, so every test takes its pages from this one."""
    # The shell is the same engine, without the window that costs a second for each member.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not chromium:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--no-sandbox", "--disable-background-networking", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@cache
def _axe_source():
    kept = Path(sys.prefix, f"axe-core-{_AXE_VERSION}.js")
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            fetch = [shutil.which("npm") or "npm", "pack", f"axe-core@{_AXE_VERSION}"]
            subprocess.run(fetch, cwd=folder, check=True, capture_output=True, timeout=60)
            with tarfile.open(next(Path(folder).glob("*.tgz"))) as package:
                Path(folder, "axe").write_bytes(package.extractfile("package/axe.min.js").read())
            Path(folder, "axe").replace(kept)
    return kept.read_text("utf-8")


@cache
def _has_axe():
    try:
        return bool(_axe_source())
    except (OSError, subprocess.SubprocessError):
        return False


def axe_findings(page, schemes=("light", "dark")):
    """What axe-core finds serious or critical in the open page, under any security policy."""
    if not _has_axe():
        pytest.skip("axe-core could not be fetched with npm")
    page.evaluate(f"() => {{ {_axe_source()} }}")
    found = []
    for scheme in schemes:
        page.emulate_media(color_scheme=scheme)
        only = {} if scheme == schemes[0] else {"runOnly": _OF_COLOUR}  # Nothing else changes.
        found += (f"{scheme}: {each}" for each in page.evaluate(_VIOLATIONS, only))
    page.emulate_media(color_scheme="light")
    return found


def layout_faults(page):
    """Whatever in the open page is too wide, is clipped, or breaks in the middle of a word."""
    return page.evaluate(_LAYOUT_FAULTS)
