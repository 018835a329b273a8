"""The pages, in a real Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

REPLAY = Path(__file__).parents[2] / "replays/holds/harpy-cliffs.enc"


def click(place, name):
    place.get_by_role("button", name=name).first.click()


def submit(page, name, boxes=None):
    """Fill in the open form, press its button, and wait for it to close."""
    dialog = page.get_by_role("dialog")
    for label, value in (boxes or {}).items():
        dialog.get_by_label(label, exact=True).fill(value)
    dialog.get_by_role("button", name=name, exact=True).click()
    expect(dialog).to_have_count(0)


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_a_fight_by_clicks_from_an_empty_ledger(server, visit, terminal, path, run):
    page = visit(server.gm)
    page.get_by_label("Encounter name").fill("The pit")
    page.get_by_role("combobox", name="Rules").first.select_option("levels")
    click(page, "Start the encounter")
    click(page, "Add the first creature")
    submit(page, "Add", {"Name": "Ana", "Str": "16", "HP": "24"})
    run("-f", path, "bestiary", "load", "-", input="name,size,str,dex,hp,ac\nBog Wrestler,Medium,12,14,11,13\n")
    click(page, "Add a creature")
    submit(page, "Add", {"Name": "Bo", "Copy from": "Bog Wrestler"})
    click(page, "Start round 1")
    submit(page, "Set the order", {"Ana's initiative": "15", "Bo's initiative": "8"})

    click(page, "Grapple Bo, 57%")
    submit(page, "Grapple", {"Ana's d20": "14", "Bo's d20": "9"})
    click(page, "Take the offer")
    submit(page, "Follow", {"Ana's d20": "18", "Bo's d20": "3"})
    expect(page.locator("#roster")).to_contain_text("dominated")
    click(page, "Next turn")
    expect(page.locator("#when")).to_contain_text("Bo")
    click(page, "Undo")
    expect(page.locator("#when")).to_contain_text("Ana")
    click(page, "Redo")
    expect(page.locator("#when")).to_contain_text("Bo")

    state = terminal()
    assert (state["turn"], state["creatures"]["Bo"]["level"], state["creatures"]["Bo"]["hp"]) == ("Bo", 2, 11)


def test_a_step_is_disputed_and_then_overruled_through_the_preview(bridge, server, visit, terminal):
    before = terminal("grapple bo 10 vs 11", "next ana", "choke bo 14 vs 8", "next ana rolled=3")
    page = visit(server.gm)
    dialog = page.get_by_role("dialog")
    click(page, "4 Ana grapples Bo")
    expect(dialog).to_contain_text("rolled at the table")
    click(dialog, "Dispute")
    submit(page, "Dispute", {"Reason": "Bo was greased"})
    click(page, "dispute 4")
    click(dialog, "Try a ruling")
    dialog.get_by_label("Bo's bonus").fill("+2")
    click(dialog, "Preview")
    expect(dialog).to_contain_text("Ana has no grip on Bo")
    assert terminal() == before | {"disputes": [4]}

    submit(page, "Confirm the ruling")
    state = terminal()
    assert (state["creatures"]["Bo"]["hp"], state["conflicts"], state["disputes"]) == (11, [6], [])


def test_the_timeline_scrubs_back_and_the_recap_is_a_click_away(bridge, server, visit, terminal):
    terminal("grapple bo 15 vs 2", "release bo")
    page = visit(server.gm)
    expect(page.locator("#roster")).not_to_contain_text("grappled")
    page.get_by_label("Scrub the timeline").fill("4")
    expect(page.locator("#roster")).to_contain_text("grappled")
    click(page, "Back to now")
    expect(page.locator("#roster")).not_to_contain_text("grappled")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Recap").click()
    expect(opened.value.locator("h1")).to_have_text("The bridge")


def test_both_pages_follow_a_terminal_and_the_players_never_get_the_secret(bridge, server, visit, terminal):
    gm, players, received = visit(server.gm), visit(server.players, 390, 800), []
    players.on("response", lambda response: response.status == 200 and received.append(response))
    terminal("add Vampire secret", "vampire grapple ana 19 vs 2 force")
    expect(gm.locator("#roster")).to_contain_text("Vampire")
    expect(players.locator("#steps")).to_contain_text("Something grapples Ana")
    assert received and "vampire" not in (players.content() + "".join(each.text() for each in received)).lower()


def test_a_double_click_undoes_once(bridge, server, visit, terminal):
    terminal("damage ana 1", "damage ana 2")
    page = visit(server.gm)
    page.get_by_role("button", name="Undo").dblclick(delay=60)
    expect(page.locator("#answer")).to_contain_text("Undone")
    assert terminal()["creatures"]["Ana"]["hp"] == 23


def test_a_form_that_went_stale_plays_nothing(bridge, server, visit, terminal):
    page = visit(server.gm)
    click(page, "Grapple Bo")
    page.get_by_label("Ana's d20", exact=True).fill("20")
    terminal("damage bo 1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).not_to_be_empty()
    assert terminal()["grips"] == []


def test_the_keyboard_is_enough(bridge, server, visit, terminal):
    page = visit(server.gm)
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.dataset.key") == "Grapple Bo":
            break
    page.keyboard.press("Enter")
    expect(page.get_by_label("Ana's d20", exact=True)).to_be_focused()
    page.keyboard.type("14")
    page.keyboard.press("Tab")
    page.keyboard.type("9\n")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.type("/damage bo 4\n")
    expect(page.locator("#answer")).to_contain_text("7 left")
    assert terminal()["creatures"]["Bo"]["conditions"] == ["grappled"]


@pytest.mark.parametrize("which", ["gm", "players"])
def test_names_stay_text_and_fit_a_phone(bridge, server, visit, terminal, which):
    name = "<img src=x onerror=alert(1)>" + "W" * 30
    terminal(f'add "{name}" hp=5 pc', f'impose "{name}" ana pin', f'note "{name}"')
    page = visit(getattr(server, which), 360, 740)
    expect(page.locator("#roster")).to_contain_text(name)
    assert page.locator("main img").count() == 0 and not overflows(page)


@pytest.mark.parametrize("width", [360, 1280])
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
