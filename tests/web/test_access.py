"""axe finds nothing serious on any screen, whatever its size and colours."""

from itertools import cycle

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.scale import SCALE

DISPLAYS = [(390, 740, "light"), (1366, 768, "dark"), (768, 1024, "dark")]


def serious(page, width, height, scheme):
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=scheme)
    if not page.evaluate("'axe' in window"):  # `Axe.run` would send the whole script for every screen.
        page.evaluate(Axe().axe_script)
    found = page.evaluate("async () => (await axe.run({resultTypes: ['violations'], iframes: false})).violations")
    return [
        (each["id"], node["html"][:120])
        for each in found
        for node in each["nodes"]
        if each["impact"] in ("serious", "critical")
    ]


def screens(hands):
    """Goes to each screen in turn, and yields its name."""
    yield "the turn"
    hands.press("Longsword").creature("Goblin 1").press("Ana's advantage", "More for Ana's roll")
    hands.unfold("More options", "Effect")
    yield "an attack"
    hands.key("Escape").creature("Elric")
    yield "a creature"
    hands.press("Order", within="#roster")
    yield "initiative"
    hands.step(9)
    yield "a step"
    hands.press("Take it out")
    yield "a preview"
    hands.rule()
    yield "conflicts"
    hands.press("History", within="#timeline")
    yield "history"
    hands.top("Fights").press("Rename: The cellar")
    yield "the fights"
    hands.press("New fight").unfold("Use a house-rules file")
    yield "a new fight"
    hands.top("Recap")
    yield "the recap"
    hands.top("Players")
    yield "the QR code"
    hands.top("Simulate").fill({"Runs": "200"}).press("Run it")
    expect(hands.stage.locator(".wins")).to_have_count(2)
    yield "a simulation"


@pytest.mark.parametrize("displays", [[each] for each in DISPLAYS] if SCALE > 1 else [DISPLAYS[:2]], ids=str)
def test_every_screen(cellar, gm, visit, server, terminal, displays):
    """A short run goes through the screens once, and sees them on a phone and on a laptop by turns."""
    terminal(
        "elric cast bless ana,elric force",
        "damage goblin3 30",
        "goblin1 grapple elric force 18 vs 2",
        "goblin1 drag elric ft=5 force",
        "damage elric 12",
        "dispute 9 because Elric was ready",
    )
    hands, turns = gm(*displays[0][:2]), cycle(displays)
    found = {name: serious(hands.page, *next(turns)) for name in screens(hands)}
    players = visit(server.players)
    found |= {f"the players' page on {each}": serious(players, *each) for each in displays}
    assert {name: each for name, each in found.items() if each} == {}
