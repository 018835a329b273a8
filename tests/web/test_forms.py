"""What the server says of a draft, and the lines that it writes for one."""

import re
from pathlib import Path

import pytest
import segno

from ledger import rulesets, web
from ledger.model.conditions import SHARED
from tests.laws.brawls import RULES, brawl
from tests.scale import either, some


def changed(site, step, change):
    """The ruling for a step's draft, once `change` has been at it."""
    draft = site.get("step", step=step).json()["draft"]
    change(draft)
    return site.form(draft, kind="change", step=step)["line"]


@pytest.mark.parametrize(
    ("rules", "draft", "rolls"),
    [
        ("holds", {"verb": "grapple", "rolls": {"/0": {"adv": True}}}, [("Ana", 2), ("Bo", 1)]),
        ("holds", {"verb": "grapple", "rolls": {"2.1/0": {"flags": ["willing"]}}}, [("Ana", 0), ("Bo", 0)]),
        ("srd52", {"verb": "grapple"}, [("Bo", 1)]),
        ("holds", {"verb": "attack"}, [("Ana", 1)]),
        ("holds", {"verb": "attack", "words": {"save": "con", "dc": "11", "gives": "prone"}}, [("Ana", 1), ("Bo", 1)]),
        ("holds", {"verb": "save", "words": {"ability": "dex", "dc": "12"}}, [("Ana", 1)]),
    ],
)
def test_the_rules_say_who_gets_a_box_for_dice(site, terminal, rules, draft, rolls):
    terminal(f"encounter Mat rules={rules}", "add Ana", "add Bo")
    assert [(each["name"], each["d20s"]) for each in site.form(draft | {"actor": "1.1"})["rolls"]] == rolls


@pytest.mark.parametrize("rules", some(RULES, 1, "steps"))
def test_the_form_of_every_step_of_a_random_fight_is_the_step_as_it_stands(site, terminal, rules, seed=1):
    """Left alone it changes nothing, and neither does replacing the step with it."""
    terminal(*brawl(seed, rules, length=either(10, 30), rulings=0.1))
    for step in site.table(back=1000)["fight"]["steps"]:
        number = step["number"]
        draft = site.get("step", step=number).json()["draft"]
        form = site.form(draft, kind="change", step=number)
        assert form["line"] is None, draft
        if step["outcome"] not in ("conflict", "lapsed") and step["verb"] != "next":
            form = site.form(draft, kind="replace", step=number)
            answer = site.send(f"preview {form['line']}", "")
            assert answer["ok"] and answer["comparison"]["ending"] == [], (draft, form["refusal"], answer["text"])


@pytest.mark.parametrize("rules", some(RULES, 1, "buttons"))
def test_every_button_of_a_random_fight_opens_a_form(site, terminal, rules, seed=2):
    terminal(*brawl(seed, rules, length=either(10, 20), rulings=0.1))
    fight = site.table()["fight"]
    sheet = site.get("creature", id=fight["actor"]["id"]).json()
    edits = [item["edit"] for each in sheet["lists"] for item in each["items"] if "edit" in item]
    buttons = [button for group in fight["actor"]["groups"] for button in group["buttons"]]
    buttons += [*fight["actor"]["barred"], *fight["waiting"], *fight["lines"], *sheet["lines"], *edits]
    for button in buttons:
        form = site.form(button["draft"])
        assert form["line"] or form["unaimed"] or form["fields"], button
    for route in ("history", "conflicts", "fights", "rulesets"):
        assert site.get(route, all="yes").status_code == 200


@pytest.mark.parametrize(
    ("played", "roll", "ruling"),
    [
        ("7", {"faces": ["19", ""]}, "overrule 4 19"),
        ("7", {"faces": ["7", "15"], "adv": True}, "overrule 4 ?,15 adv"),
        ("7,15 dis", {"faces": ["7", "15"], "adv": True}, "overrule 4 normal adv"),
        ("7,15 adv", {"faces": ["7", "15"]}, "overrule 4 normal"),
        ("7", {"total": "17"}, "overrule 4 t17"),
        ("7 bonus=+2", {"faces": ["7"], "bonus": "+3"}, "overrule 4 bonus=+3"),
        ("7 bonus=+2", {"faces": ["7"]}, "replace 4 Ana grapple Bo"),
    ],
)
def test_a_change_to_a_roll_is_the_least_ruling_that_makes_it(site, bridge, terminal, played, roll, ruling):
    terminal(f"ana grapple bo {played} vs 11")
    assert changed(site, 4, lambda draft: draft["rolls"].update({"/0": roll})) == ruling
    assert site.send(ruling)["ok"]


@pytest.mark.parametrize(
    ("played", "change", "kept"),
    [
        ("15 rolled=6", {"rolls": {"/0": {"faces": [""]}}}, "keeps Ana's 15."),
        ("15,4 adv rolled=6", {"rolls": {"/0": {"faces": ["15", ""], "adv": True}}}, "keeps Ana's 4."),
        ("t19 rolled=6", {"rolls": {}}, "keeps Ana's 19."),
        ("15 rolled=6", {"words": {"with": "longsword"}}, "keeps the dice that showed 6."),
    ],
)
def test_a_cleared_die_stays_and_the_form_says_so(site, cellar, terminal, played, change, kept):
    terminal(f"attack goblin1 with=longsword {played}")
    draft = site.get("step", step=7).json()["draft"]
    assert site.form(draft, kind="change", step=7)["kept"] is None
    form = site.form(draft | change, kind="change", step=7)
    assert kept in form["kept"] and (form["line"], form["chances"]) == (None, [["success", "Hit", "100%"]])


def test_cleared_damage_is_the_ledgers_to_roll(site, cellar, terminal):
    terminal("attack goblin1 with=longsword 15 for=25")
    assert site.send(changed(site, 7, lambda draft: draft["amounts"].clear()))["ok"]
    assert 30 - 11 <= terminal()["creatures"]["Goblin 1"]["hp"] <= 30 - 4


def test_the_form_states_forced_willing_and_bonus_and_can_clear_them(site, bridge, terminal):
    terminal("bo grapple ana force bonus=-2 vs willing")
    draft = site.get("step", step=4).json()["draft"]
    assert (draft["words"], draft["rolls"]["/0"]["bonus"], draft["rolls"]["1.1/0"]["flags"]) == (
        {"force": True},
        "-2",
        ["willing"],
    )
    assert changed(site, 4, lambda draft: draft["rolls"].pop("1.1/0")) == "replace 4 Bo grapple Ana bonus=-2 force"


@pytest.mark.parametrize("name", ["Goblin", "goblin"])
def test_reinforcements_take_the_next_numbers(site, cellar, name):
    assert site.play({"verb": "add", "words": {"name": name, "hp": "7"}})["ok"]
    assert site.play({"verb": "add", "words": {"name": name, "hp": "7", "count": "2"}})["ok"]
    assert [each.lower() for each in site.ids()][-3:] == ["goblin 4", "goblin 5", "goblin 6"]


def test_a_spell_attack_may_follow_a_cast(site, cellar, terminal):
    terminal("weapon elric ray hit=+6 damage=2d6 kind=spell ranged", "next", 'elric cast "Two rays"')
    attacks = site.table()["fight"]["actor"]["groups"][0]["buttons"]
    assert [(each["title"], each["refusal"] is None) for each in attacks] == [("Ray", True), ("Unarmed strike", False)]
    assert site.play(attacks[0]["draft"] | {"targets": ["3.1"]})["ok"]


@pytest.mark.parametrize("text", ['say "hi"', "a because b", "x # y", "secret", "hp=3"])
def test_whatever_is_typed_in_a_box_stays_one_value(site, bridge, terminal, text):
    assert site.play({"verb": "tag", "targets": ["1.1"], "words": {"text": text}})["ok"]
    assert terminal()["creatures"]["Ana"]["tags"] == [text]
    assert not site.play({"verb": "set", "targets": ["1.1"], "words": {"hp": f"3 {text}"}})["ok"]


def test_several_drafts_are_played_all_or_none(site, bridge, terminal):
    before = terminal()
    assert not site.play({"verb": "add", "words": {"name": "Cy"}}, {"verb": "remove", "targets": ["9.9"]})["ok"]
    assert terminal() == before


@pytest.mark.parametrize(
    "draft", [None, [], {}, {"verb": "fly"}, {"verb": "attack", "rolls": 3}, {"verb": "attack", "actor": "9.9"}]
)
def test_a_draft_that_makes_no_sense_is_refused_in_words(site, bridge, draft):
    assert site.post("form", json={"draft": draft}).status_code in (200, 409)
    assert site.play(draft)["ok"] is False


def test_the_qr_code_is_of_the_players_address(site, bridge):
    found = site.get("share").json()
    dark = {(int(x) - 4, int(y) - 4) for x, y in re.findall(r"M(\d+) (\d+)", found["code"]["path"])}
    rows = segno.make_qr("http://127.0.0.1:8420/players").matrix
    assert dark == {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each}


def test_no_file_of_the_pages_names_what_is_a_rulesets_own():
    vocabularies = [rulesets.get(name).vocabulary for name in rulesets.names()]
    own = {word for each in vocabularies for word in (*each.conditions, *each.holds)} - set(SHARED)
    pattern = re.compile(rf"\b({'|'.join([*own, 'catastrophe', 'domination', 'opening'])})\b")
    files = [each for each in Path(web.__file__).parent.rglob("*") if each.suffix in (".py", ".js", ".css", ".html")]
    assert len(own) > 4
    assert [(each.name, found) for each in files if (found := pattern.findall(each.read_text(encoding="utf-8")))] == []


def test_another_of_a_kind_and_a_stock_power_come_with_their_sheets(site, cellar, terminal):
    another = next(each for each in site.get("creature", id="3.1").json()["lines"] if each["title"] == "Add another")
    assert site.play(another["draft"], {"verb": "power", "targets": ["2.1"], "words": {"name": "Fireball"}})["ok"]
    assert terminal()["creatures"]["Goblin 4"]["hp"] == 30
    powers = site.get("moves", actor="2.1").json()["actor"]["groups"][1]["buttons"]
    assert [(each["title"], each["hint"], each["draft"]["verb"]) for each in powers] == [("Fireball", "8d6", "cast")]


def test_a_cast_in_a_grapple_has_a_box_for_each_of_its_rolls(site, terminal):
    terminal("encounter Mat rules=levels", "add Ana", "add Bo hp=20", "impose bo ana", "order ana bo")
    draft = {"verb": "cast", "actor": "1.1", "targets": ["2.1"], "words": {"name": "Fire Bolt", "for": "6"}}
    own = [each["key"] for each in site.form(draft)["rolls"] if each["name"] == "Ana"]
    assert own == ["/0", "/1"]
    assert site.play(draft | {"rolls": {"/0": {"total": "30"}, "/1": {"total": "25"}}})["ok"]
    assert terminal()["creatures"]["Bo"]["hp"] == 14


def test_a_conflict_is_offered_only_mends_that_work(site, bridge, terminal):
    terminal("grapple bo 15 vs 2", "next ana", "pin bo 15 vs 2", "void 4", "next", "bo attack ana", "void 7")
    found = site.get("conflicts").json()["steps"]
    assert [[each["title"] for each in step["mends"]] for step in found] == [
        ["Take it out", "Put Bo in its grip first"],
        ["Take it out", "Make it a reaction", "Allow it anyway"],
    ]
    for step in found:
        for mend in step["mends"]:
            assert site.send(mend["line"])["ok"] and step["number"] not in terminal()["conflicts"]
            terminal("undo")


def test_a_forms_refusal_does_not_say_what_to_type(site, terminal):
    terminal("encounter Pit rules=holds dice=table", "add Ana", "add Bo", "order ana bo")
    missing = site.play({"verb": "damage", "targets": ["1.1"], "words": {"amount": "2d6"}})["text"]
    assert missing.endswith("press Roll the blanks.") and "=" not in missing
    assert site.play({"verb": "grapple", "actor": "1.1"})["text"].endswith("press Roll the blanks.")
    form = site.form({"verb": "attack", "actor": "2.1"})
    assert "force" not in form["refusal"] and [word for word, _ in form["waivers"]] == ["reaction", "force"]
