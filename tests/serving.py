"""A real server on loopback, in a thread of this process, and its members' clients."""

import html
import re
import threading
from contextlib import ExitStack, contextmanager

import httpx

from regimento.app import address, members
from regimento.app.actors import SECRETARY
from regimento.server import running


class Served:
    def __init__(self, hosting, url, stack):
        self.hosting, self.club, self.url, self._stack = hosting, hosting.club, url, stack

    def stranger(self, **headers):
        # Loading the system's certificates would take longer than most tests.
        client = httpx.Client(
            base_url=self.url, headers=headers, timeout=90, verify=False, trust_env=False
        )
        self._stack.callback(client.close)
        return client

    def link(self, name, secretary=False):
        return address.link(self.url, members.invite(self.club, SECRETARY, name, secretary).secret)

    def script(self, name, secretary=False):
        """A client with a member's token."""
        if secretary:
            self.link(name, secretary=True)
        token = members.token(self.club, SECRETARY, name).secret
        return self.stranger(authorization=f"Bearer {token}")

    def member(self, name, secretary=False):
        """A client that has signed in by a link, and follows redirections."""
        client = self.stranger()
        assert client.post(self.link(name, secretary)).status_code == 303
        client.follow_redirects = True
        return client

    def phone(self, browser, name, secretary=False, **options):
        """A page in a browser of the member's own. An error in a script fails the test."""
        context = browser.new_context(viewport={"width": 360, "height": 740}, **options)
        page, trouble = context.new_page(), []
        page.on("pageerror", trouble.append)
        page.on("console", lambda m: "Content Security" in m.text and trouble.append(m.text))

        def leave():
            context.close()
            assert not trouble

        self._stack.callback(leave)
        if name:
            page.goto(self.link(name, secretary))
            page.click("main button")
        return page


def text_of(response):
    """What a person reads on a page."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def endless(club):
    """A job. It is here since a worker cannot import a test's own module."""
    threading.Event().wait()


def action_in(response, start):
    """Where the page's first form that posts to such an address goes."""
    return html.unescape(re.search(f'action="({re.escape(start)}[^"]*)"', response.text)[1])


@contextmanager
def serving(league, url=None, public=False, demo=False, port=0, clock=None):
    with ExitStack() as stack:
        listener = stack.enter_context(running.listen("127.0.0.1", port))
        own = f"http://127.0.0.1:{listener.getsockname()[1]}"
        hosting = stack.enter_context(running.hosted(league, listener, url, public, demo))
        if clock:
            hosting.club.clock = hosting.club.journal.clock = clock
        ready = threading.Event()
        server = running.Server(hosting, ready.set)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        assert ready.wait(60)
        yield Served(hosting, own, stack)
