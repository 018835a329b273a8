import gc
import os
import shutil
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from ledger import Ledger
from ledger.cli import cli
from tests.scale import scaled

settings.register_profile(
    "seeded",
    max_examples=scaled(100),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored. The commands that the tests interrupt would inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

# A ledger waits for the disk at every commit. Docker's /dev/shm is too small to stand in for one.
if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 1 << 30:
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")

# By default the collector walks every module and test again and again, for a twentieth of the run.
gc.set_threshold(50_000, 10, 10)


def pytest_collection_finish():
    gc.freeze()


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives Chromium")


def pytest_itemcollected(item):
    if "browser" in getattr(item, "fixturenames", ()):
        item.add_marker("browser")


@pytest.fixture(scope="session")
def shared():
    """The folder of acceptance scripts and public stat blocks, which lies beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        if os.environ.get("CI"):
            pytest.fail("../shared is missing, and CI must run the tests that read it")
        pytest.skip("../shared is not here")
    return folder


@pytest.fixture
def book():
    """An empty ledger in memory."""
    with Ledger(":memory:") as opened:
        yield opened


@pytest.fixture
def run(tmp_path, monkeypatch):
    """`run("do", "undo")` calls the command in this process, in an empty folder, and fails on a traceback."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GRAPPLE_LEDGER", raising=False)

    def call(*arguments, input=None):
        return CliRunner().invoke(cli, list(map(str, arguments)), input, prog_name="ledger", catch_exceptions=False)

    return call


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the browser's tests spend much of their time waiting."""
    return (os.cpu_count() or 1) + 1
