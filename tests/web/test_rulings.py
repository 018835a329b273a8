"""Changing what was played, in a real Chromium."""

from playwright.sync_api import expect

GRAB_AND_CHOKE = ("grapple bo 10 vs 11", "next ana", "choke bo 14 vs 8", "next ana rolled=3")


def test_a_step_is_disputed_changed_through_the_preview_and_restored(bridge, gm, terminal):
    before = terminal(*GRAB_AND_CHOKE)
    hands = gm().step(4).press("Dispute").fill({"Reason": "Bo was greased"}).confirm().step(4)
    expect(hands.stage).to_contain_text("In dispute: Bo was greased")
    assert [hands.box(f"{each}'s d20").input_value() for each in ("Ana", "Bo")] == ["10", "11"]
    expect(hands.fill({"Ana's d20": ""}).stage.get_by_text("a blank keeps Ana's 10")).to_be_in_viewport()
    hands.press("More for Bo's roll").fill({"Bo's bonus": "+2"}).confirm("Preview")
    expect(hands.stage).to_contain_text("Step 4 now fails.")
    assert terminal() == before | {"disputes": [4]}

    hands.rule("Grease counts")
    state = terminal()
    assert (state["creatures"]["Bo"]["hp"], state["conflicts"], state["disputes"]) == (11, [6], [])
    hands.press("Take it out").rule()
    assert terminal()["conflicts"] == []

    hands.press("History", within="#timeline")
    for told in ("Bo was greased", "Grease counts", "Took out step 6"):
        expect(hands.stage).to_contain_text(told)
    hands.press("Restore to before", within="[aria-label='Disputed step 4']").rule()
    assert terminal() == before


def test_a_preview_that_went_stale_is_shown_again_and_not_played(bridge, gm, terminal):
    terminal(*GRAB_AND_CHOKE)
    hands = gm().step(4).press("Take it out")
    hands.page.route("**/gm/table*", lambda route: route.fulfill(status=304))
    terminal("damage bo 1")
    hands.press("Confirm the ruling")
    expect(hands.stage.get_by_role("alert")).to_contain_text("The fight moved on")
    assert terminal()["conflicts"] == []


def test_the_same_forms_replace_a_step_and_insert_one(cellar, gm, terminal):
    terminal("attack goblin1 9 for=6", "next")
    hands = gm().step(7).press("Insert before", "Give an effect").creature("Goblin 1").fill({"Name": "restrained"})
    hands.rule().step(7).press("Replace", "Grapple").creature("Goblin 2")
    hands.fill({"Ana's d20": 18, "Goblin 2's d20": 2}).rule()
    creatures = terminal()["creatures"]
    assert [(creatures[each]["hp"], creatures[each]["conditions"]) for each in ("Goblin 1", "Goblin 2")] == [
        (30, ["restrained"]),
        (30, ["grappled"]),
    ]


def test_every_conflict_is_listed_with_what_mends_it(bridge, gm, terminal):
    terminal("grapple bo 15 vs 2", *["drag bo ft=1"] * 9)
    hands = gm().step(4).press("Take it out").rule()
    expect(hands.stage.get_by_role("group", name="Mend step")).to_have_count(9)
    hands.press("Take them all out").rule()
    assert terminal()["conflicts"] == []


def test_a_bookmark_is_made_compared_and_restored(bridge, gm, terminal):
    hands = gm()
    hands.press("History", within="#timeline")
    hands.fill({"Name how things stand now": "Before the ogre"}).confirm("Bookmark")
    terminal("damage bo 5")
    expect(hands.page.locator("#roster")).to_contain_text("6/11")
    expect(hands.press("Compare Before the ogre").stage).to_contain_text("6 HP")
    hands.press("Back", "Restore Before the ogre").rule()
    assert terminal()["creatures"]["Bo"]["hp"] == 11


def test_a_ruling_is_simulated_from_its_preview_and_a_long_run_can_be_stopped(cellar, gm, terminal):
    before = terminal("remove elric,goblin2,goblin3", "set ana hp=9", "attack goblin1 19 for=9")  # A short fight.
    hands = gm().step(9).press("Take it out", "Simulate").fill({"Runs": "200"}).press("Run it")
    expect(hands.stage.locator(".wins").first).to_be_visible()
    hands.top("Simulate").fill({"Runs": "20,000"}).press("Run it")
    expect(hands.stage.get_by_role("progressbar")).to_be_visible()
    expect(hands.press("Stop").stage).to_contain_text("stopped after")
    assert terminal() == before
