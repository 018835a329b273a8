"""What a creature does when it is given no tactics."""

import pytest

from ledger import simulate
from ledger.lab.simulation.auto import spell_lists
from ledger.lab.simulation.auto.tactician import Tactician
from ledger.library import powers
from ledger.rulesets import names as rulesets
from tests.lab.fights import MELEE, fight, played, turns
from tests.scale import SCALE, either, some

BIG = "add Bo hp=300 ac=1 size=huge\nweapon bo Club hit=+30 damage=6 crit=no\n"
SURE = "weapon ana Axe hit=+30 damage=10\n"
SHEETS = {
    "barbarian": ("str=18", "greataxe"), "bard": ("cha=18", "rapier"), "cleric": ("wis=18", "mace"),
    "druid": ("wis=18", "scimitar"), "fighter": ("str=18", "greatsword"), "monk": ("dex=18 wis=16", "shortsword"),
    "paladin": ("str=18 cha=16", "longsword"), "ranger": ("dex=18 wis=14", "longbow"), "rogue": ("dex=18", "rapier"),
    "sorcerer": ("cha=18", "dagger"), "warlock": ("cha=18", "dagger"), "wizard": ("int=18", "dagger"),
}  # fmt: skip


def own(lines, rules="srd51", rounds=1, **tactics):
    """Ana's turns, if she goes first and everyone else is as told."""
    found = turns(f"{lines}\norder ana", rules, rounds, **{"ana": "auto"} | tactics)
    return [each for each in found if any(line.startswith("Ana") for line in each)]


def fate(lines, rules="srd51", name="Ana", **asked):
    return simulate(fight(lines, rules), **{"runs": 3, "rounds": 3} | asked).variants[0]["creatures"][name]


def test_a_wizard_with_fire_bolt_casts_it_and_the_report_says_so():
    book = fight(
        'add Wizard level=5 int=18 hp=32 ac=12 pc\nweapon wizard dagger\npower wizard "Fire Bolt"\n'
        "add Orc hp=15 ac=13\nweapon orc Greataxe hit=+5 damage=1d12+3",
        "srd51",
    )
    found, brawling = simulate(book, runs=40, workers=1), simulate(book, runs=40, tactics={"*": "brawl"}, workers=1)
    assert found.variants[0]["wins"]["party"]["share"] > 0.8 > 0.4 > brawling.variants[0]["wins"]["party"]["share"]
    assert "never chose dagger" in found.text
    assert "never could use Fire Bolt: its tactics leave it out" in brawling.text


@pytest.mark.parametrize("name", some(list(SHEETS), 2, "classes"))
def test_each_class_at_level_5_does_no_worse_than_a_brawler(name):
    scores, weapon = SHEETS[name]
    lines = f"add Ana class={name}:5 con=14 {scores} hp=38 ac=15 pc\nweapon ana {weapon}\nadd Bo str=19 hp=59 ac=12\n"
    for rules in some(["srd51", "srd52"], 1, name):
        book = fight(lines + "weapon bo Club hit=+6 damage=2d8+4", rules)
        asked = {"runs": 10 if SCALE == 1 else 200, "workers": 1}
        default, brawl = (
            simulate(book, tactics={"ana": each, "bo": "brawl"}, **asked).variants[0] for each in ("auto", "brawl")
        )
        assert default["wins"]["party"]["share"] >= brawl["wins"]["party"]["share"]
        assert len(default["creatures"]["Ana"]["used"]) > 1


def test_spells_go_while_slots_last_and_then_cantrips():
    lines = BIG + 'add Ana level=1 int=20 slots=1/1 hp=99 pc\npower ana "Magic Missile"\npower ana "Fire Bolt"'
    assert own(lines, rounds=3) == [
        ["Ana cast Magic Missile Bo level=2"], ["Ana cast Magic Missile Bo"], ["Ana cast Fire Bolt Bo"],
    ]  # fmt: skip


def test_no_slot_is_spent_on_what_a_cantrip_would_do():
    lines = 'add Ana slots=0/0/2 spell-hit=+20 hp=9 pc\nadd Bo hp=1\npower ana Fireball\npower ana "Fire Bolt"'
    assert own(lines) == [["Ana cast Fire Bolt Bo"]]


def test_homebrew_is_weighed_by_what_gets_through():
    lines = BIG + "set bo immune=fire\nadd Ana hp=9 pc\npower ana Blaze damage=50 type=fire\npower ana Rime damage=5"
    assert own(lines) == [["Ana act Rime Bo"]]


def test_a_power_waits_for_what_it_needs():
    lines = BIG + "add Ana hp=99 pc\n" + SURE + "power ana Stomp damage=50 needs=other-prone\n"
    assert own(lines) + own(lines + "set bo prone") == [["Ana attack Bo with=Axe"], ["Ana act Stomp Bo"]]


def test_it_keeps_up_one_spell_and_uses_it_again():
    lines = BIG + 'add Ana wis=20 slots=0/3 hp=99 pc\npower ana "Spiritual Weapon"\npower ana "Heat Metal"'
    used = fate(lines, "srd52", tactics={"bo": "idle"})["used"]
    assert (used["Spiritual Weapon"], "Heat Metal" in used) == (3, False)


def test_a_caster_with_no_spell_list_has_some_of_its_classs_and_the_report_says_so():
    lines = BIG + "add Ana class=wizard:3 int=18 hp=20 pc\n"
    told = simulate(fight(lines, "srd51"), runs=1, rounds=1).text
    assert (
        "Ana is taken to have Fire Bolt, Ray of Frost, Burning Hands, Magic Missile, Shield and Scorching Ray" in told
    )
    assert "taken to have Fire Bolt and Ray of Frost." in simulate(fight(lines + "power ana Sleep"), runs=1).text
    for name, spells in spell_lists.USUAL.items():
        assert [each for each in spells if name not in powers.find(each).classes] == []


def test_it_has_what_it_was_seen_to_use_for_as_often_as_it_did():
    lines = BIG + 'add Ana hp=99 pc\norder ana\nana cast "magic missile" bo\nnext ana\nana cast "fire bolt" bo'
    assert fate(lines, at="start")["used"] == {"Fire Bolt": 2, "Magic Missile": 1}
    assert fate(lines)["used"] == {"Fire Bolt": 2}
    assert fate(f"{lines}\nencounter Next rules=srd51\n{BIG}")["used"] == {"Fire Bolt": 2, "Magic Missile": 1}


def test_a_multiattack_is_made_in_its_order_with_the_power_that_comes_with_it():
    lines = """
    add Ana hp=99 attacks=3 pc
    weapon ana Bite hit=+5 damage=9
    weapon ana Claw hit=+5 damage=5
    power ana Roar save=wis dc=40 gives=frightened rounds=10 immunizes
    power ana Multiattack makes="Roar,Bite,Claw,Claw"
    """
    attacks = [f"Ana attack Bo with={each}" for each in ("Bite", "Claw", "Claw")]
    assert own(BIG + lines, rounds=2, bo="idle") == [["Ana act Roar Bo", *attacks], attacks]


def test_legendary_actions_come_in_the_turns_of_others():
    lines = "add Ana hp=99 pc\nadd Cy hp=99 pc\n" + BIG
    lines += "pool bo legendary max=3 per=turn\npower bo Swat with=Club spends=legendary\norder bo ana cy"
    swat = ["Bo act Swat Ana"]
    assert turns(lines, "srd51", bo="auto")[:3] == [["Bo attack Ana with=Club"], swat, swat]


def test_the_librarys_monsters_use_their_stat_blocks_but_not_what_waits_for_the_gm():
    worm = fate('add Ana hp=900 pc\nadd Worm from="purple worm"', "srd52", "Worm", runs=1, tactics={"ana": "idle"})
    assert "Swallow" in worm["used"]
    lines = 'add Ana hp=900 pc\nadd Fire from="fire elemental"\nadd Troll'
    found = simulate(fight(lines, "srd52"), runs=1, rounds=3, tactics={"ana": "idle"}).variants[0]["creatures"]
    assert "Fire Form" in found["Fire"]["never_could"]
    assert list(found["Troll"]["used"]) == ["Rend"]


def test_a_lair_acts_for_its_side():
    lines = "add Ana hp=99 pc\nadd Bo hp=9\nadd Cave object lair\npower cave Rocks damage=7"
    assert fate(lines, name="Cave", tactics={"ana,bo": "idle"})["damage_dealt"] == 21


def test_riders_go_on_until_they_land_and_a_slot_is_spent_on_each_hit():
    lines = BIG + "add Ana attacks=3 slots=2 hp=99 pc\n" + SURE + "power ana Sly free extra=9 needs=once-a-turn\n"
    used = fate(lines + 'power ana "Divine Smite"', rounds=2, tactics={"bo": "idle"})["used"]
    assert used == {"Axe": 6, "Divine Smite": 2, "Sly": 2}


def test_pack_tactics_need_a_friend_and_a_charge_comes_once():
    lines = BIG + 'add Ana hp=99 pc\nweapon ana Horn hit=+0 damage=9\npower ana "Pack Tactics"\n'
    lines += "power ana Ram rides extra=9\n"
    alone, beside = (fate(lines + each, tactics={"bo": "idle"})["used"] for each in ("", "add Cy hp=99 pc"))
    assert ("Pack Tactics" in alone, "Pack Tactics" in beside, 0 < alone["Ram"] <= 1) == (False, True, True)


def test_a_buff_comes_before_the_attacks_and_a_surge_after_them():
    lines = BIG + "add Ana hp=99 pc\n" + SURE + 'power ana Rage uses=2\npower ana "Action Surge" uses=1'
    attack = "Ana attack Bo with=Axe"
    assert own(lines, rounds=2) == [["Ana act Rage Ana", attack, "Ana act Action Surge Ana", attack], [attack]]


def test_the_dying_are_healed_or_else_given_first_aid():
    lines = BIG + "add Ana wis=40 slots=1 hp=99 pc\nadd Cy hp=0 maxhp=20 pc\n" + SURE
    assert own(lines + 'power ana "Healing Word"')[0] == ["Ana cast Healing Word Cy", "Ana attack Bo with=Axe"]
    assert own(lines)[0] == ["Ana attack Bo with=Axe"]
    assert own(lines + "damage cy 1\ndamage cy 1")[0] == ["Ana check medicine Cy dc=10", "set Cy stable"]


def test_nobody_wakes_a_sleeper_or_hacks_at_the_immune_while_there_is_another_foe():
    lines = BIG + "add Ana hp=99 pc\nadd Cy hp=5\n" + SURE
    for state in ("set cy immune=all", "effect cy unconscious when=takes-damage off"):
        assert own(lines + state, ana="grapple:0,auto") == [["Ana attack Bo with=Axe"]]


@pytest.mark.parametrize(
    ("lines", "reaction", "takes"),
    [
        ('power ana "Uncanny Dodge"', "Uncanny Dodge", 9),
        ("power ana Shield", None, 18),
        ("power ana Shield\nweapon bo Club off\npower bo 'Magic Missile'".replace("'", '"'), "Shield", 0),
        ("power ana Counterspell\npower bo Fireball", "Counterspell", 0),
        ('power ana "Legendary Resistance"\npower bo Doom save=wis dc=40 damage=99', "Legendary Resistance", 0),
        ('power ana "Hellish Rebuke"', "Hellish Rebuke", 18),
    ],
)
def test_a_reaction_is_made_when_it_would_help_and_the_run_plays_again_as_a_script(lines, reaction, takes):
    book = fight(f"{BIG}set bo immune=physical\nadd Ana hp=99 ac=1 pc\n{lines}\norder ana bo", "srd51")
    found = simulate(book, runs=1, rounds=3, tactics={"ana": "attack:0,auto"}, seed=3)
    ana = found.variants[0]["creatures"]["Ana"]
    assert (ana["used"], ana["damage_taken"]) == ({reaction: 3} if reaction else {}, takes)
    assert played(found.script(1)).state()["creatures"]["Ana"]["hp"] == 99 - takes


def test_a_list_goes_first_and_what_it_names_is_left_to_it():
    lines = BIG + "add Ana hp=99 pc\n" + SURE + "power ana Zap damage=50\npower ana Poke damage=1\n"
    assert own(lines, rounds=2, ana="poke:1,zap:0,auto") == [["Ana act Poke Bo"], ["Ana attack Bo with=Axe"]]


WRESTLER = """
add Ana str=20 athletics=+12 attacks=2 hp=60 ac=15 proficient pc
add Pal count=3 hp=40 ac=15 pc
add Bo hp=150 ac=17 attacks=3
weapon ana,pal* Sword hit=+6 damage=1d8+4
weapon bo Maul hit=+6 damage=2d6+4
"""


@pytest.mark.parametrize("rules", some(rulesets(), 1, "wrestling"))
def test_it_wrestles_where_that_pays_and_not_where_it_does_not(rules):
    others = {"pal*,bo": "brawl"}
    wrestling, fighting = (
        simulate(fight(WRESTLER, rules), runs=8 * SCALE, tactics=others | {"ana": each}, workers=1).variants[0]
        for each in ("auto", "grapple:0,auto")
    )
    assert wrestling["creatures"]["Bo"]["rounds_held"] > 1
    assert wrestling["party"]["hp_spent"] < fighting["party"]["hp_spent"]
    assert list(fate(WRESTLER + "set bo hp=12", rules, tactics=others)["used"]) == ["Sword"]


def test_nobody_trips_a_foe_for_a_crowd_that_would_drop_it_anyway():
    lines = "add Ana count=30 str=18 hp=9 pc\nadd Bo count=9 hp=22 ac=15\nweapon ana* Axe hit=+5 damage=1d6+3"
    assert list(simulate(fight(lines, "srd52"), runs=1, rounds=1).variants[0]["verbs"]) == ["attack"]


def test_the_pinned_try_to_escape():
    assert own(BIG + "add Ana str=40 hp=99 pc\n" + SURE + "impose bo ana pin", "holds")[0][0] == "Ana escape"


def test_the_short_cut_for_those_with_no_choices_changes_no_run(monkeypatch):
    book = fight(MELEE, "srd52")
    quick = simulate(book, runs=either(4, 10), workers=1).variants
    monkeypatch.setattr(Tactician, "only_weapon", lambda *_: None)
    assert simulate(book, runs=either(4, 10), workers=1).variants == quick
