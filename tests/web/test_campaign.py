"""Starting fights, bringing the party, uploads and recaps, in a real Chromium."""

import json
from pathlib import Path

from playwright.sync_api import expect

HOUSE = """name = "Tuesday table"
base = "holds"
[maneuvers.suplex]
about = "Drop a foe on its head."
win = "damage=4 gives=prone"
"""
RAVEN = "name,size,str,dex,hp,ac\nRaven,Tiny,2,14,1,12\n"


def test_house_rules_are_uploaded_and_their_maneuver_is_a_button(gm, terminal):
    hands = gm().fill({"Name": "The ring"}).unfold("Use a house-rules file")
    hands.fill({"Or paste house rules": 'base = "hold"'}).press("Start the fight")
    expect(hands.stage.get_by_role("alert")).to_contain_text("base cannot be hold")
    file = {"name": "tuesday.toml", "mimeType": "text/plain", "buffer": HOUSE.encode("utf-16")}
    hands.box("Upload house rules").set_input_files(file)
    expect(hands.stage).to_contain_text("Tuesday table")
    hands.confirm("Start the fight")
    terminal("add Ana", "add Bo hp=9", "order ana bo")
    expect(hands.button("Dodge")).to_be_visible()
    hands.press("Suplex").fill({"Ana's d20": 18, "Bo's d20": 2}).confirm()
    bo = terminal()["creatures"]["Bo"]
    assert (bo["hp"], bo["conditions"]) == (5, ["prone"])


def test_pasted_house_rules_need_no_second_button(gm, site):
    gm().fill({"Name": "The ring"}).unfold("Use a house-rules file").fill({"Or paste house rules": HOUSE}).confirm(
        "Start"
    )
    assert site.get("fights").json()["fights"][0]["about"].startswith("Tuesday table")


def test_a_new_fight_brings_the_party_as_it_stands_unseen_and_keeps_up_with_it(gm, visit, server, terminal):
    terminal("encounter Road rules=holds", "add Raven hp=31 pc", "add Bo hp=20 pc", "add Wolf", "order")
    terminal("damage bo 5", "set bo poisoned temp=4")
    hands, players = gm().top("Fights").press("Load stat blocks"), visit(server.players)
    hands.fill({"Or paste stat blocks": RAVEN})
    expect(hands.press("Read what is pasted").button("Add Raven")).to_be_visible()
    hands.press("Back", "New fight").fill({"Name": "Crypt", "Prepare it unseen by the players": True})
    hands.confirm("Start the fight")
    terminal("use 1", "damage raven 1")
    hands.top("Fights").press("Go to: Road").top("Fights").press("Go to: Crypt")
    raven, bo = terminal()["creatures"].values()
    assert (raven["hp"], bo["hp"], bo["temp"], bo["conditions"]) == (30, 15, 4, ["poisoned"])
    expect(players.locator("h1")).to_have_text("Road")

    hands.top("Fights").press("Rename: Crypt").fill({"New name": "The crypt"}).confirm()
    hands.press("Show to players: The crypt")
    expect(players.locator("#roster")).to_contain_text("30/31")
    expect(players.get_by_role("status")).to_have_text("The table has moved to The crypt.")
    hands.press("Recap: Road", "Full size")
    assert hands.page.locator("iframe").bounding_box()["width"] > 1300
    expect(hands.page.frame_locator("iframe").locator("h1")).to_have_text("Road")
    expect(players.locator("h1")).to_have_text("The crypt")
    hands.press("Back to the table", "Back", "Hide from players: The crypt")
    expect(players.locator("h1")).to_have_text("Road")


def test_files_that_belong_together_are_read_together(site, bridge):
    rat = {
        "name": "Rat",
        "source": "A",
        "size": ["T"],
        "ac": [10],
        "hp": {"average": 3},
        "type": "beast",
        "speed": {"walk": 20},
    }
    rat |= dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 9)
    king = {"name": "Rat King", "source": "B", "_copy": {"name": "Rat", "source": "A"}}
    files = {f"{each['source']}.json": json.dumps({"monster": [each]}).encode() for each in (king, rat)}
    assert [each["title"] for each in site.upload("bestiary", files).json()["buttons"]] == ["Add Rat King", "Add Rat"]
    for body in (b"", b'[["a", 1]]\nab', b'[["a", "b"]]\n', b"[]\n"):
        assert (
            site.post("bestiary", content=body, headers={"content-type": "application/octet-stream"}).status_code == 400
        )


def test_a_fight_whose_party_is_refused_is_not_started(site, bridge):
    drafts = [{"verb": "add", "words": {"name": name, "from": f"{name}@1"}} for name in ("Ana", "Zed")]
    answer = site.post(json={"line": "encounter Crypt", "drafts": drafts, "head": site.table()["head"]}).json()
    table = site.table()
    assert (answer["ok"], len(table["encounters"]), table["fight"]["name"]) == (False, 1, "The bridge")


def test_another_fight_is_renamed_hidden_and_shown_and_neither_page_moves(site, bridge, terminal):
    terminal("encounter Inn rules=holds", "add Cy", "order")
    site.send("use 2")
    for change, listed in [
        ({"name": 'The "old" bridge'}, ('The "old" bridge', False)),
        ({"secret": True}, ('The "old" bridge', True)),
        ({"secret": False}, ('The "old" bridge', False)),
    ]:
        assert site.post("fight", json={"number": 1, **change}).status_code == 200
        first = site.get("fights").json()["fights"][-1]
        assert (first["name"], first["secret"]) == listed
        players = site.client.get("/players/table").json()
        assert (site.table()["fight"]["name"], players["fight"]["name"], terminal()["encounter"]) == ("Inn",) * 3
    for sent, cause in [
        ({"number": 1, "name": "inn"}, "already called"),
        ({"number": 7, "secret": True}, "7"),
        ({}, ""),
    ]:
        refused = site.post("fight", json=sent)
        assert refused.status_code == 409 and cause in refused.text and site.table()["fight"]["name"] == "Inn"


def test_the_two_recaps_are_told_apart_and_no_link_has_the_secret(bridge, gm, server, terminal):
    terminal("grapple bo 15 vs 2", 'note "The key is under the altar" secret')
    hands = gm().top("Recap")
    hands.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    shown = hands.page.frame_locator("iframe").locator("body")
    expect(shown).to_contain_text("Ana")
    expect(shown).not_to_contain_text("altar")
    assert hands.page.locator("a[href*=secret]").count() == 0
    for choice, whose, name in [
        ("For the players", "the players' recap", "the-bridge-players.md"),
        ("For the GM only", "the GM's recap", "the-bridge-GM-only.md"),
    ]:
        hands.press(choice).fill({"As": "Markdown"}).press(f"Copy {whose}")
        with hands.page.expect_download() as download:
            hands.press(f"Download {whose}")
        text = Path(download.value.path()).read_text(encoding="utf-8")
        assert (download.value.suggested_filename, "altar" in text) == (name, "GM" in name)
        assert hands.page.evaluate("navigator.clipboard.readText()") == text


def test_a_fight_with_no_order_is_shown_by_a_button(gm, site, terminal):
    terminal("encounter Inn rules=holds", "add Ana")
    assert "Ana" not in site.client.get("/players/table").text
    gm().press("Show it to the players")
    assert "Ana" in site.client.get("/players/table").text
