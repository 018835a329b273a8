from ledger import Ledger
from ledger.web import gm
from ledger.web.query import Progress

GRAB_AND_CHOKE = ("ana grapple bo 10 vs 11", "next ana", "ana choke bo 14 vs 8", "next ana rolled=3")


def maneuvers(site):
    groups = site.table()["fight"]["actor"]["groups"]
    return {each["title"] for group in groups if group["title"] == "Maneuvers" for each in group["buttons"]}


def test_looking_and_refused_lines_create_no_file(site, path):
    assert site.table()["fight"] is None
    assert site.client.get("/players/table").json() == {"fight": None}
    assert site.get("recap").status_code == 409
    assert not site.send("add Ana")["ok"]
    assert not path.exists()
    assert site.send("encounter First rules=holds")["ok"]
    assert path.exists()


def test_the_buttons_are_the_legal_actions(site, bridge):
    assert "Grapple" in maneuvers(site) and "Pin" not in maneuvers(site)
    site.send("ana grapple bo 14 vs 9")
    site.send("next ana")
    assert "Pin" in maneuvers(site)


def test_an_offer_comes_with_its_odds(site, terminal):
    terminal("encounter Mat rules=levels seed=1", "add Ana", "add Bo", "order ana bo", "ana trip bo 8 vs 12")
    (offer,) = site.table()["fight"]["waiting"]
    assert (offer["draft"]["verb"], offer["odds"], offer["told"]) == ("aoo", "55%", "Bo may attack Ana")


def test_the_word_for_a_creature_finds_it_whatever_follows(site, terminal):
    names = ["Goblin", "Goblin 2", "Dex", "last", "K'thar", 'The "Kid"', "a,b", "x=1", "#", "t17", "Orc*", "@me"]
    terminal("encounter Mat rules=holds", *(f"add “{name}” hp=9" for name in names))
    for each in site.table()["fight"]["cast"]:
        assert site.send(site.form({"verb": "damage", "targets": [each["id"]], "words": {"amount": "2"}})["line"])["ok"]
    assert {name: each["hp"] for name, each in terminal()["creatures"].items()} == dict.fromkeys(names, 7)


def test_a_write_on_an_old_head_does_nothing(site, bridge, terminal):
    head = site.table()["head"]
    terminal("damage bo 3")
    assert site.send("undo", head)["stale"]
    assert site.send("show", head)["ok"]
    assert terminal()["creatures"]["Bo"]["hp"] == 8


def test_the_table_is_sent_again_only_when_it_has_changed(site, bridge, terminal):
    seen = {"if-none-match": site.get("table").headers["etag"]}
    assert site.client.get(f"/gm/table?secret={site.SECRET}", headers=seen).status_code == 304
    terminal("next")
    assert site.client.get(f"/gm/table?secret={site.SECRET}", headers=seen).status_code == 200


def test_the_gms_page_stays_on_its_encounter_until_it_is_moved(site, bridge, terminal):
    site.table()
    terminal("encounter Cellar rules=levels")
    table = site.table()
    assert (table["fight"]["name"], table["current"]) == ("The bridge", 2)
    site.send("use 2")
    assert site.table()["fight"]["name"] == "Cellar"


def test_both_pages_notice_that_the_file_was_replaced(site, bridge, path, terminal):
    other = path.with_name("other.db")
    other.write_bytes(path.read_bytes())
    with Ledger(other) as book:
        book.do("damage ana 9")
    terminal("damage ana 1")
    head, tags = site.table()["head"], site.client.get("/players/table").headers["etag"]
    other.replace(path)
    assert site.table()["fight"]["board"]["creatures"][0]["hp"] == 15
    seen = site.client.get("/players/table", headers={"if-none-match": tags}).json()
    assert seen["fight"]["board"]["creatures"][0]["hp"] == 15
    assert not site.send("undo", head)["ok"]


def test_every_point_of_a_long_timeline_shows_its_own_state_and_a_few_steps(site, terminal):
    terminal("encounter Long rules=holds", "add Ana hp=100", *["damage ana 1"] * 60)
    for at in (1, 2, 31, 32, 60, 61):
        fight = site.table(at=at)["fight"]
        assert fight["board"]["creatures"][0]["hp"] == 101 - at
        assert at in [step["at"] for step in fight["steps"]]
        assert len(fight["steps"]) <= gm.STEPS_BEFORE + gm.STEPS_AFTER
    assert site.table(at=0)["fight"]["board"]["creatures"] == []
    assert {site.table(at=at)["fight"]["at"] for at in (99, -1, "x", "9" * 5000)} == {61}


def test_in_a_crowd_the_one_that_is_held_counts_for_the_buttons(site, terminal):
    terminal("encounter Riot rules=holds", "add Ana", "add Rioter count=60", "impose ana rioter50")
    assert "Pin" in maneuvers(site)


def test_a_preview_sets_before_beside_after_and_writes_nothing(site, bridge, terminal):
    before = terminal(*GRAB_AND_CHOKE)
    found = site.send("preview overrule 4 vs bonus=+2")["comparison"]
    outcomes = [(each["number"], each["before"]["outcome"], each["after"]["outcome"]) for each in found["changes"]]
    assert outcomes[:2] == [(4, "success", "failure"), (6, "success", "conflict")]
    assert [found[side]["creatures"][1]["hp"] for side in ("before", "after")] == [8, 11]
    assert terminal() == before


def test_a_step_that_is_gone_is_refused_in_words(site, bridge):
    answer = site.get("step", step=99)
    assert answer.status_code == 409
    assert "There is no step 99" in answer.text


def test_a_rerun_reports_how_far_it_has_come(site, bridge, terminal, monkeypatch):
    terminal(*["damage ana 0"] * 5)
    seen, real = [], Progress.counting

    def watched(progress, *given):
        for item in real(progress, *given):
            seen.append(site.get("progress").json())
            yield item

    monkeypatch.setattr(Progress, "counting", watched)
    assert site.send("preview void 4")["ok"]
    assert [(each["done"], each["total"]) for each in seen[:5]] == [(done, 5) for done in range(5)]
    assert site.get("progress").json()["total"] == 0


def test_what_stays_hidden_after_an_undo_comes_with_a_button_that_shows_it(site, bridge):
    site.send("conceal bo")
    (advice,) = [row["advice"] for row in site.send("undo")["rows"] if "advice" in row]
    assert (advice["title"], advice["line"]) == ("Show it to the players", "reveal Bo")
    assert site.send(advice["line"])["ok"]
