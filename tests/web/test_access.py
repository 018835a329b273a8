"""axe finds nothing serious on any screen, whatever its size and colours."""

from itertools import cycle

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.scale import SCALE

HOW = {"resultTypes": ["violations"], "iframes": False, "selectors": False}
DISPLAYS = [(390, 740, "light"), (1366, 768, "dark"), (768, 1024, "dark")]


def serious(page, width, height, scheme, part="html"):
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=scheme)
    if not page.evaluate("'axe' in window"):  # `Axe.run` would send the whole script for every screen.
        page.evaluate(Axe().axe_script)
    found = page.evaluate("async ([part, how]) => (await axe.run(part, how)).violations", [part, HOW])
    return [
        (each["id"], node["html"][:120])
        for each in found
        for node in each["nodes"]
        if each["impact"] in ("serious", "critical")
    ]


def simulated(hands):
    hands.top("Simulate").fill({"Runs": "200"}).press("Run it")
    expect(hands.stage.locator(".wins").first).to_be_visible()


# How to reach each of the GM's screens from the one before.
SCREENS = {
    "an attack": lambda hands: hands.press("Longsword", "Goblin 1", "More for Ana's roll").unfold(
        "More options", "Effect"
    ),
    "a creature": lambda hands: hands.key("Escape").creature("Elric"),
    "the party": lambda hands: hands.top("Party"),
    "a new character": lambda hands: hands.top("Party").press("Make a character"),
    "the seats": lambda hands: hands.top("Players"),
    "initiative": lambda hands: hands.press("Order", within="#roster"),
    "a step": lambda hands: hands.step(9),
    "a preview": lambda hands: hands.step(9).press("Take it out"),
    "what is left to settle": lambda hands: hands.press("1 conflict", within="#timeline"),
    "history": lambda hands: hands.press("History", within="#timeline"),
    "the fights": lambda hands: hands.top("Fights").press("Rename: The cellar"),
    "a new fight": lambda hands: hands.top("Fights").press("New fight").unfold("Use a house-rules file"),
    "the recap": lambda hands: hands.top("Recap"),
    "a simulation": simulated,
}


@pytest.mark.parametrize("displays", [[each] for each in DISPLAYS] if SCALE > 1 else [DISPLAYS[:2]], ids=str)
def test_every_screen(cellar, gm, phone, terminal, displays):
    """A short run sees a seat, the turn and a few of the other screens, on a phone and on a laptop by turns."""
    terminal("elric cast bless ana,elric force", "damage goblin3 30", "goblin1 grapple elric force 18 vs 2")
    terminal("goblin2 grapple elric force 18 vs 2", "goblin2 drag elric ft=5 force", "void 10", "damage elric 12")
    terminal("dispute 9 because Elric was ready")
    ana, turns = phone("Ana"), cycle(displays)
    found = {"a seat": serious(ana.page, *displays[0])}
    found["a seat's form"] = serious(ana.press("Longsword", "Goblin 1").page, *displays[0], "#stage")
    ana.confirm("Send to the GM")
    hands = gm()
    found["the turn"] = serious(hands.page, *displays[-1])
    for name in list(SCREENS)[: None if SCALE > 1 else 3]:
        SCREENS[name](hands)
        found[name] = serious(hands.page, *next(turns), "#stage")
    assert {name: each for name, each in found.items() if each} == {}
