"""A real `ledger serve` on loopback, and a real Chromium, for the tests and the benchmark."""

import re
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import NamedTuple

import uvicorn

from ledger.session.session import Session
from ledger.web import network
from ledger.web.app import application
from ledger.web.guards import Access
from ledger.web.simulations import Simulations

PATIENCE = 30  # Seconds. It is only ever waited out by a failure, so it allows for a loaded machine.
# The shell has no window around the page, which the whole browser takes longer to make than a test takes to run.
CHROMIUM = next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))), None)
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Served(NamedTuple):
    process: subprocess.Popen | None
    gm: str
    players: str

    def route(self, name):
        """The address of one of the GM's routes, with the secret."""
        return self.gm.replace("/gm?", f"/gm/{name}?")


def command(path, *arguments):
    return [sys.executable, "-m", "ledger", "-f", str(path), *map(str, arguments)]


@contextmanager
def served(path, *arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command(path, "serve", "--port", 0, *arguments), cwd=path.parent, **pipes) as process:
        try:
            addresses = re.findall(r"http://\S+", process.stdout.readline() + process.stdout.readline())
            assert len(addresses) == 2, process.stderr.read()
            yield Served(process, *addresses)
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait(PATIENCE)


@contextmanager
def in_this_process(path):
    """The same application on a thread, which saves starting Python for each test of a page."""
    listener = network.listening("127.0.0.1", 0)
    access = Access("open-sesame", origin=network.origin(listener))
    with listener, Session(path) as session, ThreadPoolExecutor(1) as worker, closing(Simulations()) as simulations:
        app = application(session, worker, access, simulations)
        server = uvicorn.Server(uvicorn.Config(app, lifespan="off", ws="none", log_config=None, access_log=False))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield Served(None, f"{access.origin}/gm?secret={access.secret}", f"{access.origin}/players")
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        try:
            yield browser
        finally:
            browser.close()
