import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.testclient import TestClient

from ledger import Ledger
from ledger.session.session import Session
from ledger.web.app import application
from ledger.web.guards import Access
from tests.web import serving


@pytest.fixture
def path(tmp_path):
    return tmp_path / "campaign.db"


@pytest.fixture
def terminal(path):
    """`terminal(line, ...)` plays lines through a connection of its own, and gives the state afterwards."""

    def play(*lines):
        with Ledger(path) as book:
            for line in lines:
                book.do(line)
            return book.state()

    return play


@pytest.fixture
def bridge(terminal):
    terminal(
        'encounter "The bridge" rules=holds seed=7',
        "add Ana str=16 hp=24 pc",
        "add Bo str=12 dex=14 hp=11",
        "order ana bo",
    )


@pytest.fixture
def cellar(terminal):
    """It is Ana's turn."""
    terminal(
        'encounter "The cellar" rules=srd51 seed=3',
        "add Ana str=16 dex=14 hp=24 ac=16 pc",
        "add Elric int=18 hp=18 ac=12 pc",
        "add Goblin count=3 dex=14 hp=30 ac=13",
        "weapon ana longsword hit=+5 damage=1d8+3 type=slashing",
        "weapon goblin* scimitar hit=+4 damage=1d6+2",
        "order ana elric goblin1 goblin2 goblin3",
    )


class Site:
    """The application in this process. `client` has no secret; the methods use it as the GM's page does."""

    SECRET = "open-sesame"

    def __init__(self, client):
        self.client = client

    def get(self, route, **query):
        return self.client.get(f"/gm/{route}", params={"secret": self.SECRET, **query})

    def table(self, **look):
        return self.get("table", **look).json()

    def post(self, route="line", **request):
        return self.client.post(f"/gm/{route}", params={"secret": self.SECRET}, **request)

    def send(self, line, head=None):
        return self.post(json={"line": line, "head": self.table()["head"] if head is None else head}).json()

    def play(self, *drafts):
        return self.post(json={"drafts": drafts, "head": self.table()["head"]}).json()

    def form(self, draft, **ruling):
        return self.post("form", json={"draft": draft, "ruling": ruling or None}).json()

    def upload(self, route, name, data):
        headers = {"content-type": "application/octet-stream"}
        return self.client.post(
            f"/gm/{route}", params={"secret": self.SECRET, "name": name}, content=data, headers=headers
        )

    def ids(self):
        return {each["name"]: each["id"] for each in self.table()["fight"]["cast"]}


@pytest.fixture
def site(path):
    with Session(path) as session, ThreadPoolExecutor(1) as worker:
        app = application(session, worker, Access(Site.SECRET))
        with TestClient(app, base_url="http://127.0.0.1:8420") as client:
            yield Site(client)


@pytest.fixture
def server(path):
    with serving.in_this_process(path) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """For one module at a time, since Playwright keeps an event loop running, which other tests would meet."""
    if serving.CHROMIUM is None:
        if os.environ.get("CI"):
            pytest.fail("chromium is not on PATH, and the browser tests may not be skipped")
        pytest.skip("chromium is not on PATH, so the pages are not tested")
    from playwright.sync_api import expect

    expect.set_options(timeout=serving.PATIENCE * 1000)
    with serving.chromium() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a page. The test fails if its script throws, breaks the CSP or asks anything of another server."""
    contexts, faults, home = [], [], server.players.removesuffix("players")

    def opened(address, width=1366, height=768):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}))
        context = contexts[-1]
        context.set_default_timeout(serving.PATIENCE * 1000)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        context.on("request", lambda request: request.url.startswith((home, "blob:")) or faults.append(request.url))
        page = context.new_page()
        page.goto(address)
        page.locator("main:not([hidden])").wait_for()
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def gm(visit, server):
    """`gm(width, height)` opens the GM's page, and gives hands to use it with."""
    from tests.web.hands import Hands

    return lambda *size: Hands(visit(server.gm, *size))
