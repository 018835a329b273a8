"""The players' pages do not slow the GM down."""

import random
import statistics
import time

import httpx2

from tests.benchmarks import ledgers
from tests.benchmarks.harness import Measure
from tests.web import serving


def measures(folder):
    """The mean time from sending a step to its answer, 200 steps into a fight, with ten real pages in Chromium.

    Spells with and without the pages take turns. Steps come at uneven gaps, so that they meet the pages' polls.
    """
    chance, times = random.Random(0), {0: [], 10: []}
    with (
        serving.served(ledgers.long_fight(folder / "fight.db", 200)) as server,
        serving.chromium() as browser,
        httpx2.Client(trust_env=False) as gm,
    ):
        for pages in (0, 10) * 3:
            with browser.new_context() as context:
                for page in (context.new_page() for _ in range(pages)):
                    page.goto(server.players)
                    page.locator("main:not([hidden])").wait_for()
                for _ in range(15):
                    head = gm.get(server.route("table")).json()["head"]
                    time.sleep(chance.uniform(0.3, 1))
                    start = time.perf_counter()
                    answer = gm.post(server.route("line"), json={"line": ledgers.STEP, "head": head}).json()
                    times[pages].append(time.perf_counter() - start)
                    assert answer["ok"], answer
    watched, alone = (statistics.mean(times[pages]) for pages in (10, 0))
    detail = f"{watched * 1000:.1f} ms against {alone * 1000:.1f} ms"
    yield Measure("A step with ten players' pages open, against none", watched / alone, 2, detail=detail)
