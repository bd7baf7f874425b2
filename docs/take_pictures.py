"""Makes the READMEs' pictures from the real demo. It needs the dev extra and Chromium.

python docs/take_pictures.py
"""

import base64
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURES = Path(__file__).parent / "pictures"
PHONE = {"width": 360, "height": 680}
SIDE_BY_SIDE = '<body style="margin:0;display:flex;gap:16px">{}'
FRAMED = '<img style="border-radius:14px" width="360" src="data:image/png;base64,{}">'


def screens(page, url):
    page.goto(url)
    page.click("main button")
    yield page.screenshot()
    page.goto(f"{url}regulation/index.html")
    page.click('a[href$="/amend/min_ranked"]')
    page.fill("dialog [name=value]", "3")
    page.wait_for_selector("dialog ins")
    yield page.screenshot()
    for address in ("ballots/2.html", "play/2"):
        page.goto(url + address)
        page.wait_for_load_state("load")
        yield page.screenshot()


def take(browser, url, language, name):
    page = browser.new_page(viewport=PHONE, locale=language)
    framed = [FRAMED.format(base64.b64encode(each).decode()) for each in screens(page, url)]
    sheet = browser.new_page(viewport=PHONE | {"width": 376 * len(framed) - 16})
    sheet.set_content(SIDE_BY_SIDE.format("".join(framed)))
    sheet.screenshot(path=PICTURES / name, omit_background=True)


if __name__ == "__main__":
    serve = [sys.executable, "-m", "regimento", "serve", "--demo", "--port", "0"]
    with (
        subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as demo,
        sync_playwright() as tool,
    ):
        try:
            address = next(filter(None, (re.search(r"http\S+", line) for line in demo.stdout)))[0]
            chromium = tool.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
            )
            take(chromium, address, "en", "site.png")
            take(chromium, address, "pt-BR", "site-pt.png")
        finally:
            demo.terminate()
