import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count

import pytest
from starlette.testclient import TestClient

from ledger import Ledger
from ledger.session.session import Session
from ledger.web import threads
from ledger.web.app import application
from ledger.web.guards import Access
from ledger.web.seats.links import Links
from tests.web import hands, serving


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

    def __init__(self, client, path):
        self.client, self.path = client, path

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

    def upload(self, route, files):
        sizes = json.dumps([[name, len(data)] for name, data in files.items()])
        body = b"".join([f"{sizes}\n".encode(), *files.values()])
        return self.post(route, content=body, headers={"content-type": "application/octet-stream"})

    def seat(self, name):
        assert self.post("seat", json={"name": name, "link": True}).status_code == 200
        return Seat(self.client, Links(str(self.path)).named(name).secret)

    def cards(self):
        return self.get("proposals").json()

    def accept(self, card, head=None, **changes):
        sent = {"proposal": card["number"], "drafts": [card["draft"] | changes]}
        return self.post(json=sent | {"head": head or self.table()["head"]})

    def ids(self):
        return {each["name"]: each["id"] for each in self.table()["fight"]["cast"]}


class Seat:
    """A seat's routes, used as its page does."""

    def __init__(self, client, secret):
        self.client, self.secret, self.tickets = client, secret, map(str, count())

    def get(self, route="table", **query):
        return self.client.get(f"/seat/{route}", params={"secret": self.secret, **query})

    def post(self, route, **sent):
        return self.client.post(f"/seat/{route}", params={"secret": self.secret}, json=sent)

    def buttons(self):
        own = self.get().json()["seat"]
        groups = (group for actor in own["actors"] for group in actor["groups"])
        return [*own["prompts"], *(each for group in groups for each in group["buttons"])]

    def draft(self, title, **more):
        draft = next(each["draft"] for each in self.buttons() if title in (each["title"], each["heading"]))
        return draft | more | {"words": draft.get("words", {}) | more.get("words", {})}

    def propose(self, draft, **sent):
        return self.post(
            "line", **{"drafts": [draft], "ticket": next(self.tickets), "head": self.get().json()["head"]} | sent
        )


@contextmanager
def opened(path):
    with Session(path) as session, ThreadPoolExecutor(1) as worker:
        app = application(session, worker, Access(Site.SECRET))
        with TestClient(app, base_url="http://127.0.0.1:8420") as client:
            yield Site(client, path)


@pytest.fixture
def site(path, monkeypatch):
    monkeypatch.setattr(threads, "_LULL", 0)
    with opened(path) as running:
        yield running


def require(program, name):
    if program is None:
        if os.environ.get("CI"):
            pytest.fail(f"{name} is not on PATH, and the browser tests may not be skipped")
        pytest.skip(f"{name} is not on PATH, so the pages are not tested in it")


@pytest.fixture(scope="package")
def listener():
    with closing(serving.InThisProcess()) as running:
        yield running


@pytest.fixture
def server(listener, path):
    with listener.serving(path) as running:
        yield running


@pytest.fixture(scope="package")
def playwright():
    """Not for the whole session, since it keeps an event loop running, which other tests would meet."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=serving.PATIENCE * 1000)
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    require(serving.CHROMIUM, "chromium")
    with serving.chromium(playwright) as running:
        yield running


class Tabs:
    """They are used again from test to test. `faults` are what a script threw, or what broke the CSP or left home."""

    def __init__(self, context, home):
        self.context, self.home, self.free, self.faults = context, home, [], []
        context.set_default_timeout(serving.PATIENCE * 1000)
        context.add_init_script(hands.SCRIPT)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        # The policy allows no other server, so the browser reports any attempt to ask one.
        context.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))

    def open(self, address, width=1366, height=768):
        page = self.free.pop() if self.free else self.context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.goto(address)
        page.locator("main").wait_for()
        return page

    def put_away(self, page):
        page.unroute_all(behavior="ignoreErrors")
        page.emulate_media(color_scheme="light")
        page.goto(f"{self.home}/nowhere")
        page.evaluate("sessionStorage.clear()")
        self.free.append(page)


@pytest.fixture(scope="package")
def tabs(browser, listener):
    # Nobody looks at the pixels, and drawing fewer is quicker.
    with browser.new_context(device_scale_factor=0.25) as context:
        yield Tabs(context, listener.access.origin)


@pytest.fixture
def visit(tabs, server):
    """Opens a page. The test fails if it has any fault."""
    opened = []
    tabs.faults.clear()
    yield lambda *given: opened.append(tabs.open(*given)) or opened[-1]
    for page in opened:
        tabs.put_away(page)
    assert not tabs.faults


@pytest.fixture
def gm(visit, server):
    """`gm(width, height)` opens the GM's page, and gives hands to use it with."""
    return lambda *size: hands.Hands(visit(server.gm, *size))


@pytest.fixture
def phone(visit, server, path):
    """`phone(name)` gives that character a seat, and opens it at a phone's size."""
    return lambda name: hands.Hands(visit(server.seat(path, name), 390, 740))
