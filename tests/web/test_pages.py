"""The pages, in a real Chromium: keeping up, the keyboard, and screens of every size."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.scale import some
from tests.web import serving
from tests.web.hands import Hands

REPLAY = Path(__file__).parents[2] / "replays/holds/harpy-cliffs.enc"


def overflows(page):
    wide = "(all) => all.some((each) => each.scrollWidth > each.clientWidth)"
    return page.locator("html, #table, #stage").evaluate_all(wide)


def test_both_pages_follow_a_terminal_and_the_players_never_get_the_secret(bridge, server, visit, terminal):
    gm, players, received = visit(server.gm), visit(server.players, 390, 800), []
    players.on("response", lambda response: response.status == 200 and received.append(response))
    terminal("add Vampire secret", "vampire grapple ana 19 vs 2 force")
    expect(gm.locator("#roster")).to_contain_text("Vampire")
    expect(players.locator("#steps")).to_contain_text("Something grapples Ana")
    assert received and "vampire" not in (players.content() + "".join(each.text() for each in received)).lower()


def test_every_quick_click_on_next_counts(cellar, gm, terminal):
    hands = gm()
    hands.page.get_by_role("button", name="Next turn").click(click_count=3)
    expect(hands.page.locator("#when")).to_have_text("Round 1, Goblin 2's turn")
    assert terminal()["turn"] == "Goblin 2"


def test_undo_says_what_it_undoes_and_a_double_click_undoes_once(bridge, gm, terminal):
    terminal("damage ana 1", 'note "The rope frays"')
    hands = gm()
    undo = hands.page.get_by_role("button", name="Undo")
    expect(undo).to_contain_text("The rope frays")
    undo.dblclick()
    hands.rest()
    expect(hands.page.get_by_role("button", name="Redo")).to_contain_text("The rope frays")
    assert terminal()["creatures"]["Ana"]["hp"] == 23


def test_an_answer_leads_with_the_result_and_goes_when_the_fight_moves_on_without_it(bridge, gm, terminal):
    hands = gm(360, 740).press("Unarmed strike").fill({"Ana's d20": 19, "Damage": 4}).key("Enter")
    expect(hands.page.locator("#answer p:visible")).to_contain_text(["a hit", "7 left"])
    expect(hands.page.locator("#answer p:visible").last).to_be_in_viewport(ratio=1)
    terminal("undo")
    expect(hands.page.locator("#answer")).to_be_empty()


def test_an_open_form_closes_when_another_tab_moves_to_another_fight(bridge, gm, terminal):
    first, second = gm().press("Note").fill({"Text": "For the bridge"}), gm()
    second.key("/").page.keyboard.type("encounter Cellar rules=holds\n")
    expect(first.page.locator("aside")).to_contain_text("This page was on The bridge")
    expect(first.box("Text")).to_have_count(0)
    expect(second.page.locator("aside")).to_have_count(0)
    expect(first.press("Back to The bridge", within="aside").page.locator("h1")).to_have_text("The bridge")


def test_looking_back_is_asked_for_and_ends_at_the_present(bridge, gm, terminal):
    terminal("grapple bo 15 vs 2", "release bo")
    hands = gm().step(4).press("Look back")
    expect(hands.page.locator("#roster")).to_contain_text("grappled")
    expect(hands.creature("Bo").stage.get_by_role("button")).to_have_text(["Close"])
    hands.key("Escape")
    hands.box("Scrub the timeline").fill("5")
    expect(hands.page.locator("#roster")).not_to_contain_text("grappled")
    terminal("next")
    expect(hands.stage).to_contain_text("Bo's turn")
    expect(hands.stage).not_to_contain_text("Looking back")


def test_tabs_come_back_after_the_server_starts_again(bridge, browser, path, terminal):
    with browser.new_context() as context:
        old, players = context.new_page(), context.new_page()
        with serving.served(path) as first:
            old.goto(first.gm)
            players.goto(first.players)
            expect(players.locator("#now")).to_contain_text("Ana")
            expect(old.locator("#when")).to_contain_text("Ana")
        for page in (old, players):
            expect(page.get_by_role("alert")).to_contain_text("only how things last stood")
            expect(page.locator("main")).to_have_attribute("inert", "")
        expect(old.locator("header")).to_have_text("The bridge")
        terminal("next", "encounter Inn")
        with serving.served(path, "--port", urlsplit(first.gm).port) as second:
            expect(players.locator("#now")).to_contain_text("Bo's turn")
            expect(players.locator("main:not([inert])")).to_be_visible()
            expect(old.get_by_role("alert")).to_contain_text("The server has started again")
            expect(old.get_by_role("button")).to_have_count(0)
            context.new_page().goto(second.gm)
            expect(old.locator("aside")).to_contain_text("This page was on The bridge")


def test_the_keyboard_is_enough_and_the_focus_is_never_far(cellar, gm, terminal):
    hands = gm()
    assert hands.focused().startswith("Longsword")
    hands.key("Enter", "ArrowRight", "Enter", "1", "5", "Tab", "9", "Enter")
    assert terminal()["creatures"]["Goblin 2"]["hp"] == 21
    assert hands.focused() == "Next turn"
    hands.key("Enter")
    assert terminal()["turn"] == "Elric"
    hands.key("n", "Enter", "Escape")
    assert hands.focused().startswith("Scimitar")
    hands.key("/").page.keyboard.type("damage ana 4\n")
    expect(hands.page.locator("#answer")).to_contain_text("20 left")


def test_a_button_that_takes_itself_away_hands_the_focus_on(cellar, gm):
    hands = gm().creature("Ana").press("Remove longsword")
    assert hands.focused() == "Ana"
    hands.key("Escape").top("Undo").top("Redo")
    assert hands.focused() == "Unarmed strike"


@pytest.mark.parametrize("size", some([(390, 740), (768, 1024), (1366, 768)], 1, "crowd"))
def test_a_crowd_keeps_the_turn_in_view_and_the_grips_in_bounds(server, visit, terminal, size):
    grips = [f"impose skeleton{each} skeleton{each + 1}" for each in range(1, 13, 2)]
    terminal("encounter Crypt rules=holds", "add Bartholomew hp=9 pc", "add Skeleton count=13 hp=9", *grips)
    terminal("order bartholomew skeleton*", "next skeleton13", "damage skeleton2 3")
    page = Hands(visit(server.gm, *size)).page
    expect(page.locator("#roster .turn")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Unarmed strike")).to_be_in_viewport(ratio=1)
    assert page.locator(".grips").bounding_box()["height"] < 350 and not overflows(page)
    assert page.locator("#roster").get_by_text("Bartholomew").bounding_box()["height"] < 30

    players = visit(server.players, *size)
    expect(players.locator("#now")).to_contain_text("Skeleton 13's turn")
    expect(players.locator("#now")).to_contain_text("Skeleton 2")
    expect(players.locator("#now")).to_be_in_viewport(ratio=1)


def test_a_small_laptop_shows_fourteen_creatures_and_several_steps(gm, terminal):
    terminal(
        "encounter Crypt rules=holds", "add Skeleton count=14 hp=9", "order skeleton1", "set skeleton2,skeleton5 prone"
    )
    page = gm(1024, 700).press("Unarmed strike").creature("Skeleton 3").confirm().page
    for place in ("#roster li >> nth=0", "#roster li >> nth=13", "#timeline li >> nth=2"):
        expect(page.locator(place)).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("which", ["gm", "players"])
def test_names_stay_text_and_fit_a_phone(bridge, server, visit, terminal, which):
    name = "<img src=x onerror=alert(1)>" + "W" * 30
    terminal(f'add "{name}" hp=5 pc', f'impose "{name}" ana pin', f'note "{name}"')
    page = visit(getattr(server, which), 360, 740)
    expect(page.locator("#roster")).to_contain_text(name)
    assert page.locator("main img").count() == 0 and not overflows(page)


@pytest.mark.parametrize("width", some([360, 1280], 1, "recap"))
def test_the_html_recap_needs_no_network_and_replays_the_fight(browser, run, tmp_path, width):
    run("run", REPLAY)
    run("recap", "-o", "recap.html")
    with browser.new_context(viewport={"width": width, "height": 800}, offline=True) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "recap.html").as_uri())
        first = page.locator(".told").inner_text()
        page.locator(".replay button").last.click()
        expect(page.locator(".told")).not_to_have_text(first)
        assert len(requests) == 1 and not overflows(page)

        paper = {}
        for media, scheme in [("screen", "light"), ("screen", "dark"), ("print", "dark")]:
            page.emulate_media(media=media, color_scheme=scheme)
            paper[media, scheme] = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert paper["screen", "light"] != paper["screen", "dark"] and paper["print", "dark"] == "rgb(255, 255, 255)"
