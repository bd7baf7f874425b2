"""Listening, and serving until someone stops it."""

import errno
import ipaddress
import logging
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import copy_context
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

from regimento.app import address, members
from regimento.app.actors import SECRETARY
from regimento.app.demo import found_lively
from regimento.app.league import backups
from regimento.app.league.club import Club
from regimento.server import application, limits
from regimento.server.hosting import Hosting
from regimento.server.matches.live import Live
from regimento.support.errors import RegimentoError, system_cause
from regimento.support.i18n import _

BACKUP_SECONDS = 600.0
_SECONDS_TO_STOP = 3
_SECONDS_A_THREAD = 0.001
_SECONDS_FOR_A_LOCK = 30


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
        # asyncio sets this only on its own sockets, and without it an answer may wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("port {port} is in use, perhaps by this same server; choose another")
            raise RegimentoError(message.format(port=port)) from None
        message = _("this computer cannot listen at {host}, on port {port}: {cause}")
        raise RegimentoError(
            message.format(host=host, port=port, cause=system_cause(error))
        ) from None


def _own_addresses() -> list[str]:
    """The one that phones on a home network most likely reach comes first."""
    import ifaddr

    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    ours = [ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found]
    ours = [each for each in ours if not each.is_link_local]
    ours.sort(key=lambda ip: (ip.is_loopback, ip.version, not str(ip).startswith("192.168.")))
    return [*map(str, ours), "127.0.0.1"]


@contextmanager
def hosted(
    league: Path, listener: socket.socket, url: str | None, public: bool, demo: bool
) -> Iterator[Hosting]:
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    hosts = _own_addresses() if bound.is_unspecified else [host]
    url = address.checked(
        url or f"http://{f'[{hosts[0]}]' if ':' in hosts[0] else hosts[0]}:{port}"
    )
    if not bound.is_loopback:
        machine = socket.gethostname().lower()
        hosts += [host, machine, f"{machine}.local"]
    with ExitStack() as stack:
        if demo:
            folder = TemporaryDirectory(prefix="regimento-demo-", ignore_cleanup_errors=True)
            league = Path(stack.enter_context(folder), "league.db")
        club = Club(league, public=public, served=True)
        club.journal.wait_seconds = _SECONDS_FOR_A_LOCK
        if demo:
            found_lively(club, limits.MATCHES)
        if club.exists():
            club.replay(SECRETARY).trial()
            members.adopt(club)  # A command may have set it up.
        address.remember(club, url)
        hosting = Hosting(club, url, hosts, demo)
        stack.callback(hosting.workers.close)
        stack.enter_context(_backed_up(club))
        yield hosting


@contextmanager
def _backed_up(club: Club) -> Iterator[None]:
    """At the start, at intervals and at the end. A backup that fails stops nothing."""
    stopped = threading.Event()

    def back_up() -> None:
        try:
            if club.exists():
                backups.keep_daily(club, SECRETARY)
        except RegimentoError as error:
            logging.getLogger(__name__).error(_("no backup was made: {cause}").format(cause=error))

    def keep_on() -> None:
        while not stopped.wait(BACKUP_SECONDS):
            back_up()

    back_up()
    thread = threading.Thread(target=copy_context().run, args=[keep_on], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
        back_up()


class Server(uvicorn.Server):
    def __init__(self, hosting: Hosting, when_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            application.create(hosting),
            access_log=False,  # An address may hold a link's secret.
            log_level="error",
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )
        super().__init__(config)
        self._hosting, self._when_ready = hosting, when_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        await self._hosting.part(Live).open()
        self._when_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hosting.part(Live).close()  # or the pages that wait for news would hold it up
        self._hosting.workers.close()
        await super().shutdown(sockets)


def run(hosting: Hosting, listener: socket.socket, when_ready: Callable[[], None]) -> None:
    # uvicorn raises the signal again once it has stopped, and there is still tidying up to do.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A request gives way several times, and each time waits this long for a fold to give way too.
    sys.setswitchinterval(_SECONDS_A_THREAD)
    with suppress(KeyboardInterrupt):
        Server(hosting, when_ready).run([listener])
