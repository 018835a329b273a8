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
from starlette.responses import Response

from ledger.session.session import Session
from ledger.web import network
from ledger.web.app import application
from ledger.web.guards import Access
from ledger.web.seats.links import Links
from ledger.web.simulations import Simulations

PATIENCE = 30  # Seconds. It is only ever waited out by a failure, so it allows for a loaded machine.
# The shell has no window around the page, which the whole browser takes longer to make than a test takes to run.
CHROMIUM = next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))), None)
CHROMIUM_FLAGS = [
    "--disable-gpu",
    # These make less work.
    "--in-process-gpu",
    "--js-flags=--jitless",
    "--enable-features=NetworkServiceInProcess2",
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

    def seat(self, path, name):
        """The address of a new seat for that character."""
        links = Links(str(path))
        links.give(name)
        return self.players.replace("/players", f"/seat?secret={links.named(name).secret}")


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


class InThisProcess:
    """A server on a thread, which serves one ledger after another. That saves starting Python for each test."""

    def __init__(self, host="127.0.0.1"):
        self.listener, self.app = network.listening(host, 0), None
        self.access = Access("open-sesame", local=network.is_local(self.listener), origin=network.origin(self.listener))
        config = uvicorn.Config(
            self._answer, interface="asgi3", lifespan="off", ws="none", log_config=None, access_log=False
        )
        self.server = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.server.run, args=([self.listener],), daemon=True)
        self.thread.start()

    async def _answer(self, scope, receive, send):
        await (self.app or Response(status_code=503))(scope, receive, send)

    @contextmanager
    def serving(self, path):
        access = self.access
        with Session(path) as session, ThreadPoolExecutor(1) as worker, closing(Simulations()) as simulations:
            self.app = application(session, worker, access, simulations)
            try:
                yield Served(None, f"{access.origin}/gm?secret={access.secret}", f"{access.origin}/players")
            finally:
                self.app = None

    def close(self):
        self.server.should_exit = True
        self.thread.join(PATIENCE)
        self.listener.close()


def chromium(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
