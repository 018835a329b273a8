"""The players' pages and seats do not slow the GM down, however long the fight."""

import random
import statistics
import time
from contextlib import ExitStack

import httpx2
from playwright.sync_api import sync_playwright

from ledger import Ledger
from tests.benchmarks import ledgers
from tests.benchmarks.harness import Measure
from tests.web import serving

SHORT, LONG = 100, 10_000
PARTY = {"Wren": "wizard", "Odo": "cleric", "Pip": "rogue", "Tam": "monk", "Ysolde": "paladin", "Fenn": "fighter"}
WATCHERS = 4


def measures(folder):
    """The mean time from sending a step until the GM's page has the new table, with real pages in Chromium.

    The three cases take turns. Steps come at uneven gaps, so that they meet the pages' polls.
    """
    chance, times = random.Random(0), {(SHORT, False): [], (SHORT, True): [], (LONG, True): []}
    with ExitStack() as stack:
        fights = {steps: _with_a_party(ledgers.long_fight(folder / f"{steps}.db", steps)) for steps in (SHORT, LONG)}
        servers = {steps: stack.enter_context(serving.served(path)) for steps, path in fights.items()}
        browser = stack.enter_context(serving.chromium(stack.enter_context(sync_playwright())))
        gm = stack.enter_context(httpx2.Client(trust_env=False))
        for steps, watched in [*times] * 3:
            server = servers[steps]
            addresses = [*(server.seat(fights[steps], name) for name in PARTY), *[server.players] * WATCHERS]
            with browser.new_context() as context:
                for address in addresses * watched:
                    page = context.new_page()
                    page.goto(address)
                    page.locator(".moves" if "/seat" in address else "#now").wait_for()
                times[steps, watched] += _steps(gm, server, chance)
    alone, short, long = (statistics.mean(each) for each in times.values())
    yield _measure("A step with six seats and four players' pages open, against none", short, alone, 1.5)
    yield _measure("A step with those pages open, at step 10,000 against step 100", long, short, 1.5)


def _with_a_party(path):
    with Ledger(path) as book:
        for name, kind in PARTY.items():
            book.do(f"add {name} class={kind}:5 hp=30 pc")
            book.do(f"weapon {name} dagger")
    return path


def _steps(gm, server, chance):
    head = gm.get(server.route("table")).json()["head"]
    for _ in range(12):
        time.sleep(chance.uniform(0.3, 1))
        start = time.perf_counter()
        answer = gm.post(server.route("line"), json={"line": ledgers.STEP, "head": head}).json()
        head = gm.get(server.route("table")).json()["head"]
        yield time.perf_counter() - start
        assert answer["ok"], answer


def _measure(name, ours, theirs, target):
    return Measure(name, ours / theirs, target, detail=f"{ours * 1000:.1f} ms against {theirs * 1000:.1f} ms")
