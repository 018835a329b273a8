import threading
from concurrent.futures import ThreadPoolExecutor

from ledger.players.following import Follower
from tests.web.serving import PATIENCE


def seen(site):
    return site.client.get("/players/table")


def test_the_server_sends_the_players_no_secret(site, terminal):
    terminal(
        "encounter Crypt rules=holds seed=987654",
        "add Ana hp=24 pc",
        "add Ogre hp=5911 ac=1711",
        "add Vampire hp=144 secret",
        'note "The key is under the altar" secret',
        "vampire grapple ana 19 vs 2",
        "damage ogre 1",
    )
    for route in ("/players", "/players/table", "/players/recap"):
        text = site.client.get(route).text
        assert [
            word for word in ("Vampire", "vampire", "altar", "987654", "5911", "5910", "1711") if word in text
        ] == []
    board = seen(site).json()["fight"]["board"]
    assert [(each["name"], each["hp"], each["ac"]) for each in board["creatures"]] == [
        ("Ana", 24, 10),
        ("Ogre", None, None),
    ]
    assert board["gripsTold"] == ["Ana is grappled by something."]


def test_a_due_save_shows_no_dc_that_the_players_were_not_told(site, cellar, terminal):
    terminal("goblin1 act Hex elric free save=wis dc=17 gives=frightened repeat vs 2", "next")
    assert seen(site).json()["fight"]["board"]["due"] == ["Due: Elric's save against frightened."]


def test_a_secret_step_does_not_show_even_as_a_change(site, bridge, terminal):
    before = seen(site)
    terminal("add Vampire secret", 'note "Soon" secret')
    assert site.client.get("/players/table", headers={"if-none-match": before.headers["etag"]}).status_code == 304


def test_the_view_is_worked_out_once_however_many_pages_ask(site, bridge, terminal, monkeypatch):
    looks, real = [], Follower.look
    monkeypatch.setattr(Follower, "look", lambda *given: looks.append(given) or real(*given))
    for line in ("damage ana 1", "damage ana 2"):
        terminal(line)
        assert len({seen(site).text for _ in range(10)}) == 1
    assert len(looks) == 2


def test_the_gm_plays_on_while_the_players_view_is_being_worked_out(site, bridge, monkeypatch):
    begun, played, real = threading.Event(), threading.Event(), Follower.look
    monkeypatch.setattr(Follower, "look", lambda *given: begun.set() or (played.wait(PATIENCE) and real(*given)))
    with ThreadPoolExecutor(1) as phone:
        asked = phone.submit(seen, site)
        assert begun.wait(PATIENCE)
        assert site.send("damage ana 1")["ok"] and not asked.done()
        played.set()
        assert asked.result().json()["fight"]["name"] == "The bridge"


def test_the_page_follows_the_fight_that_is_being_played_wherever_it_was_begun(site, bridge, terminal):
    def followed():
        return seen(site).json()["fight"]["name"]

    site.table()
    terminal("encounter Cellar rules=levels", "add Rat")
    assert followed() == "The bridge"
    terminal("order")
    assert followed() == "Cellar"
    site.send("next")
    assert followed() == "The bridge"


def test_the_players_are_not_told_what_is_wrong_with_the_file(site, path):
    path.write_text("This is no ledger, whatever its name says.")
    assert path.name in site.get("table").text
    assert (seen(site).status_code, path.name in seen(site).text) == (409, False)


def test_then_names_a_dying_player_and_only_the_dead_are_struck_out(site, terminal):
    terminal("encounter Pit rules=srd51", "add Imp count=3 hp=9", "add Ana hp=3 pc", "order imp1 imp2 ana imp3")
    terminal("damage imp2 9", "damage ana 3", "set imp3 incapacitated")
    board = seen(site).json()["fight"]["board"]
    assert (board["then"], [each["name"] for each in board["creatures"] if each["dead"]]) == ("Ana", ["Imp 2"])


def test_a_monster_that_is_only_stunned_is_not_shown_as_down(site, terminal):
    terminal("encounter Pit rules=holds", "add Imp count=3 hp=9", "order", "set imp1 stunned", "damage imp2 9")
    creatures = seen(site).json()["fight"]["board"]["creatures"]
    assert [each["name"] for each in creatures if each["down"]] == ["Imp 2"]


def test_a_secret_turn_is_not_shown_as_that_of_someone_dead_with_no_hp(site, terminal):
    cast = ("add Ana pc", "add Lurker secret", "add Rat", "order ana lurker rat", "set rat dead")
    terminal("encounter Pit rules=holds", *cast, "next")
    board = seen(site).json()["fight"]["board"]
    assert [each["name"] for each in board["creatures"] if each["id"] == board["turn"]] == ["Ana"]
