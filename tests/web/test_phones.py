"""Seats in real browsers, at a phone's size."""

from playwright.sync_api import expect

CARDS = "#proposals"


def test_an_attack_is_three_taps_and_the_number_and_the_gms_part_one(cellar, gm, phone, terminal):
    table, ana = gm(), phone("Ana")
    ana.press("Longsword", "Goblin 2").fill({"Ana's d20": 15}).confirm("Send to the GM")
    expect(ana.stage).to_contain_text("The GM has yet to answer")
    expect(table.page.locator(CARDS)).to_contain_text("Goblin 2 loses")
    table.press("Accept", within=CARDS)
    assert (ana.used["clicks"], ana.used["boxes"], table.used["clicks"]) == (3, 1, 1)
    assert terminal()["creatures"]["Goblin 2"]["hp"] < 30
    expect(table.page.locator("#timeline")).to_contain_text("from Ana's seat")

    text = "<img src=x onerror=alert(1)>"
    ana.catch_up().press("Dispute step", within="#steps").fill({"What went wrong": text}).confirm("Send to the GM")
    expect(table.catch_up().page.locator(CARDS)).to_contain_text(text)
    table.press("Rule on step 7", within=CARDS).fill({"Ana's d20": 2}).rule("It was a 2")
    expect(ana.catch_up().page.locator("#now")).to_contain_text("It was a 2")
    assert table.page.locator("main img").count() == 0

    table.top("Players").press("Revoke: Ana")
    expect(ana.page.get_by_role("alert")).to_contain_text("Ask the GM for a new one")
