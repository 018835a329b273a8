"""What the page offers when it can apply: reactions, legendary actions, recharges, areas, shapes and summons."""

import pytest

from ledger.web import library, party, sheets
from ledger.web.query import Query
from tests.web.test_totals import Table


@pytest.fixture
def table():
    return Table(
        "encounter Lair rules=srd51 seed=1",
        "add Odo class=wizard:9 int=18 hp=50 ac=12 pc",
        "add Moss class=druid:5 wis=16 hp=40 pc",
        "add Wyrm hp=200 ac=18 attacks=2",
        "weapon wyrm claw hit=+7 damage=2d6 type=slashing",
        "pool wyrm legendary max=3 per=turn",
        "power wyrm Tail hit=+7 damage=2d8 spends=legendary",
        "power wyrm Breath save=dex dc=15 damage=8d6 half recharge=5",
        "order wyrm odo moss",
    )


def waiting(table):
    return {each["heading"]: each["draft"] for each in table.moves()["waiting"]}


def ask(question, table, **query):
    return question(table.session, Query(query, None))


def test_a_multiattack_is_one_form_and_a_shield_is_offered_against_it(table):
    claws = table.draft("Wyrm", "Multiattack", "Odo", "Moss")
    assert table.form(claws)["strikes"] == ["Claw at Odo", "Claw at Moss"]
    answer = table.play(
        claws | {"rolls": {"/0": {"total": "14"}, "/1": {"total": "14"}}, "amounts": {"0": "7", "1": "5"}}
    )
    assert table.hp("Odo", "Moss") == [43, 35] and "could answer" not in str(answer["rows"])
    shield = waiting(table)["Odo: Shield"]
    assert table.form(shield)["whole"] and table.play(shield)["ok"]
    assert table.hp("Odo", "Moss") == [50, 35] and waiting(table) == {}


def test_legendary_actions_are_offered_in_other_turns_and_a_recharge_takes_its_d6(table):
    assert waiting(table) == {} and "Tail" not in [each["title"] for each in table.buttons("Wyrm")]
    assert table.play(table.draft("Wyrm", "Breath", "Moss") | {"amounts": {"0": "2"}})["ok"]
    table.session.do("next")
    assert table.play(table.filled(waiting(table)["Wyrm: Tail"] | {"targets": [table.id("Odo")]}, 9))["ok"]
    assert table.hp("Odo") == [41] and "Wyrm: Tail" not in waiting(table)
    table.session.do("next wyrm")
    recharge = waiting(table)["Wyrm: recharge Breath"]
    assert [each["die"] for each in table.form(recharge)["rolls"]] == ["d6"]
    assert table.play(recharge | {"rolls": {"/0": {"faces": ["5"]}}})["ok"]
    assert table.state.creatures[table.id("Wyrm")].pool("Breath").left == 1


def test_a_spell_has_its_choice_and_its_slots_and_an_area_its_ways_in_and_out(table):
    table.session.do("next odo")
    guardians = table.draft("Odo", "Cast a spell", name="Spirit Guardians")
    toggles = {
        each["name"]: [value for value, _ in each.get("toggles", ())] for each in table.form(guardians)["fields"]
    }
    assert (toggles["choice"], toggles["level"]) == (["radiant", "necrotic"], ["3", "4", "5"])
    assert table.play(guardians | {"words": guardians["words"] | {"choice": "necrotic", "level": "5"}})["ok"]
    table.session.do("next wyrm")
    for title, inside in [("Wyrm enters", ["Wyrm"]), ("Wyrm leaves", [])]:
        button = table.moves()["areas"][0]["buttons"][0]
        assert button["title"] == title and table.play(button["draft"])["ok"]
        assert table.moves()["areas"][0]["inside"] == inside
    assert table.form(table.moves()["areas"][0]["buttons"][1]["draft"])["unaimed"]
    assert table.play(table.filled(waiting(table)["Wyrm: save against Spirit Guardians"], 14))["ok"]
    assert table.hp("Wyrm") == [193]


def test_a_caster_is_offered_its_classs_spells_and_finds_any_other(table):
    def offered(text):
        found = ask(library.known, table, what="powers", verb="cast", actor=table.id("Moss"), text=text)
        return {each["name"]: each["about"] for each in found["known"]}

    assert offered("")["Moonbeam"] == "Level 2" and not {"Fireball", "Ice Storm"} & offered("").keys()
    assert "Fireball" in offered("fireb")


def test_a_shape_and_summons_are_found_in_the_library(table):
    table.session.do("next moss")
    assert ask(library.known, table, what="shapes", text="brown b")["known"][0]["name"] == "Brown Bear"
    assert not table.form(table.draft("Moss", "Wild Shape"))["whole"]
    assert table.play(table.draft("Moss", "Wild Shape", into="Brown Bear"))["ok"] and table.hp("Moss") == [34]
    assert table.play(table.draft("Moss", "Change back") | {"targets": [table.id("Moss")]})["ok"]
    table.session.do("next moss")
    assert table.play(table.draft("Moss", "Cast a spell", name="Conjure Animals", summons="Wolf", count="2"))["ok"]
    assert table.hp("Moss", "Wolf 1", "Wolf 2") == [40, 11, 11]


def test_a_monster_is_added_from_a_search_with_its_initiative_and_shows_its_traits(table):
    table.session.do("order wyrm=20 odo=10 moss=5")
    found = ask(library.known, table, what="creatures", text="trol")["known"][0]
    draft = {"verb": "add", "words": {"name": found["name"], **found["words"]}}
    assert not table.form(draft)["whole"]
    draft["words"]["init"] = "12"
    assert "HP 84/84" in table.form(draft)["sheet"] and table.play(draft)["ok"]
    assert [each["name"] for each in table.moves()["cast"]] == ["Wyrm", "Troll", "Odo", "Moss"]
    assert "Regeneration" in dict(ask(sheets.traits, table, id=table.id("Troll"))["played"])


def test_the_partys_page_spends_a_pip_levels_up_and_rests(table):
    odo = ask(party.page, table)["members"][0]
    pool = odo["pools"][0]
    assert (odo["about"], pool["title"], pool["left"]) == ("Wizard 9", "Level 1 slots", 4)
    assert table.play(pool["taps"] | {"words": pool["taps"]["words"] | {"left": "3"}})["ok"]
    assert table.play(odo["buttons"][-1]["draft"])["ok"] and table.play({"verb": "end"})["ok"]
    page = ask(party.page, table)
    assert (page["members"][0]["about"], page["members"][0]["pools"][0]["left"]) == ("Wizard 10", 3)
    table.session.do("damage odo 20")
    spend = ask(party.page, table)["members"][0]["buttons"][0]["draft"]
    assert table.play(spend | {"words": spend["words"] | {"heal": "7"}})["ok"] and table.hp("Odo") == [37]
    assert table.play(next(each["draft"] for each in page["lines"] if each["title"] == "Long rest"))["ok"]
    assert ask(party.page, table)["members"][0]["pools"][0]["left"] == 4


def test_an_unplayed_turn_opens_that_creatures_buttons_and_allows_it_one_action(site, terminal):
    terminal(
        "encounter Pit rules=srd51", "add Ana hp=20", "add Orc hp=5", "add Bo", "weapon orc club", "order ana orc bo"
    )
    terminal("attack orc 19 for=9", "next", "overrule 6 2")
    assert site.table()["fight"]["looseEnds"] == 1
    (item,) = site.get("conflicts").json()["looseEnds"]
    play, stand = item["mends"]
    assert (play["title"], stand["line"]) == ("Play Orc's turn", "uphold 7")

    def club():
        moves = site.get("moves", actor=play["actor"], step=play["step"], kind="insert").json()
        button = moves["actor"]["groups"][0]["buttons"][0]
        draft = button["draft"] | {"targets": ["1.1"], "rolls": {"/0": {"faces": ["19"]}}, "amounts": {"0": "3"}}
        return button["refusal"], site.form(draft, kind="insert", step=play["step"])

    refusal, form = club()
    assert (refusal, form["refusal"]) == (None, None) and site.send(form["line"])["ok"]
    assert terminal()["creatures"]["Ana"]["hp"] == 17 and site.table()["fight"]["looseEnds"] == 0
    assert club()[0]


def test_nothing_writes_from_the_past_but_an_insert_or_a_rewind(site, bridge, terminal):
    before = terminal("damage bo 2", "damage bo 3")
    sheet = site.get("creature", id="2.1", at=4).json()
    assert "HP 9/11" in sheet["sheet"] and "draft" not in str(sheet)
    heal = {"verb": "heal", "targets": ["2.1"], "words": {"amount": "1"}}

    def from_the_past(**sent):
        return site.post(json={"head": site.table()["head"], "past": True, **sent})

    for sent in ({"drafts": [heal]}, {"line": "undo"}, {"line": "void 4"}, {"line": "heal bo 1"}):
        assert "looking back" in from_the_past(**sent).text
    assert from_the_past(line="preview rewind 5").json()["ok"] and terminal() == before
    step = site.get("step", step=4).json()
    looked = site.table(at=step["at"])["fight"]["board"]
    assert from_the_past(line=f"rewind {step['following']}").json()["ok"] and site.table()["fight"]["board"] == looked
