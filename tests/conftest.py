import gc
import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest
from browser import browser  # noqa: F401 (a fixture)
from effort import tries
from hypothesis import HealthCheck, settings
from reader import until_the_test_ends

from regimento.cli.phrases import WITH_COMMANDS
from regimento.support.i18n import rephrasing

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=tries(100),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A run in the background ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Or each command that a test starts would compile the whole program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
MEMORY, DISK = "/dev/shm", tempfile.gettempdir()
# By default the collector would go over every module and every kept ruleset again and again.
SELDOM = 100_000, 10, 20


def pytest_configure():
    """Each entry of a league waits for the disk, so the tests' files are kept in memory."""
    roomy = os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2**31
    if roomy and os.name == "posix" and "TMPDIR" not in os.environ:
        tempfile.tempdir = MEMORY
    gc.set_threshold(*SELDOM)


def pytest_runtest_teardown():
    gc.set_threshold(*SELDOM)  # `serve` sets its own.


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish():
    """Or pytest's last collections take so long that xdist interrupts its own workers."""
    gc.freeze()


def pytest_make_parametrize_id(val, argname):
    """A test's name goes into a variable, whose length Windows limits."""
    return argname if isinstance(val, str | bytes) and len(val) > 500 else None


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """New for each run, and shared by its processes, so that a ruleset is parsed once."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"
    folder.mkdir(exist_ok=True)
    os.environ["XDG_CACHE_HOME"] = str(folder)


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("REGIMENTO_LANG", "en")
    yield
    until_the_test_ends.close()


@pytest.fixture
def disk_path():
    """For tests that stop a writer, which in memory would hardly ever be caught as it writes."""
    with tempfile.TemporaryDirectory(dir=DISK, ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


@pytest.fixture
def naming_flags():
    """Messages as the command line words them."""
    with rephrasing(WITH_COMMANDS):
        yield


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("REGIMENTO_REFERENCE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("REGIMENTO_REFERENCE_DATA is not set")
    return Path(folder)
