"""Whole characters: the public ones beside the checkout, and a party's sheet."""

import json
from functools import cache
from pathlib import Path

import attrs
import pytest

from ledger.base.refusal import Refusal
from ledger.dice.notation import parse
from ledger.lab import scripts
from ledger.session import bestiary, corrections
from tests.bestiary.samples import only, reading
from tests.scale import some

# Worked out from each file's parts: classes, HP, AC, speed, the first weapon, and some pools.
FIGURES = {
    "Aoth (Human Druid)": ("druid:1", 10, 12, 30, (1, "1d6-1"), {"slot1": 2}),
    "Sefris (Half-Elf Warlock)": ("warlock:1", 10, 13, 30, (4, "1d4+2"), {"pact": 1}),
    "Krusk": (
        *("paladin:11", 92, 23, 30, (10, "1d8+6 [bludgeoning]+1d8 [radiant]")),
        {"slot3": 3, "channel divinity": 3, "lay on hands": 55, "adrenaline rush": 4, "holy water": 4},
    ),
    "Riswynn": ("rogue:11", 91, 18, 30, (10, "1d6+6"), {"potion of healing": 6, "wand of fireballs": 7}),
    "Zanna": ("wizard:17", 138, 18, 30, (7, "1d6+1"), {"slot9": 1, "shield": 1, "staff of power": 20}),
    "Merric": ("barbarian:5", 50, 16, 45, (7, "1d10+4"), {"rage": 3, "hit-dice": 5}),
    "Perrin": ("monk:5", 38, 16, 40, (7, "1d8+4"), {"focus points": 5, "bless": 1}),
}


@cache
def _sheets(shared):
    readings, problems = bestiary.read([str(shared / "data" / "characters")])
    assert problems == []
    return {entry.sheet.name: entry.sheet for each in readings.values() for entry in each.entries}


@pytest.fixture
def sheets(shared):
    return _sheets(shared)


@pytest.mark.parametrize("name", FIGURES)
def test_a_public_character_has_its_files_figures(sheets, name):
    sheet, pools = sheets[name], FIGURES[name][-1]
    first, found = sheet.weapons[0], {each: sheet.pool(each).left for each in pools}
    assert (sheet.classes, sheet.hp, sheet.armor_class, sheet.pace, (first.hit, first.dice), found) == FIGURES[name]


def test_each_has_its_subclass_and_nothing_of_the_srd_is_lacking(sheets):
    found = [sheets[name].subclass for name in FIGURES]
    assert found == [None, "fiend", "devotion", "thief", "evoker", "berserker", "open-hand"]
    riswynn = [each.name for each in sheets["Riswynn"].powers]
    assert "Cunning Strike (Trip)" in riswynn and {"Trip", "Supreme Sneak", "Evasion"}.isdisjoint(riswynn)
    assert (sheets["Zanna"].pool("arcane recovery").max, sheets["Merric"].pool("Cloud's Jaunt").max) == (9, 3)


def test_what_is_particular_to_each(sheets):
    krusk, zanna = sheets["Krusk"], sheets["Zanna"]
    assert (tuple(krusk.changes("deals")), krusk.weapons[0].words["mastery"]) == ((), "push")
    assert (zanna.spell_hit, zanna.spell_dc, zanna.power("Fireball (Staff of Power)").cost.amount) == (13, 19, 5)
    assert (sheets["Riswynn"].power("Fireball").save.dc, sheets["Riswynn"].has("evasion")) == (15, True)
    aura = sum(parse(each).bound(krusk.term).flat for each in krusk.changes("saves"))
    assert krusk.bonus("wis-save") + aura == 1 + 4 + 2
    assert sheets["Perrin"].weapons[1].dice == "1d8+4"


@pytest.mark.parametrize("name", some(list(FIGURES), 2, "lines"))
def test_every_weapon_and_power_is_a_line_that_reads_back(sheets, name):
    sheet = sheets[name]
    with scripts.scratch() as session:
        session.do("encounter Party rules=srd52")
        session.do("add Blank")
        for line in corrections.lines(attrs.evolve(sheet, name="Blank")).values():
            session.do(line)
        (copy,) = session.fight().timeline.state().creatures.values()
    assert (copy.weapons, copy.powers) == (sheet.weapons, sheet.powers)


@pytest.mark.parametrize(
    ("cells", "classes", "level", "left"),
    [
        ("Wizard,5", "wizard:5", 5, []),
        ("Wizard,5th", "wizard:5", 5, []),
        ("Wizard,5.0E+00", "wizard:5", 5, []),
        ("Fighter 3 / Rogue 2,", "fighter:3,rogue:2", 5, []),
        ("fighter/rogue,3/2", "fighter:3,rogue:2", 5, []),
        ("Level 5 Wizard,5", "wizard:5", 5, []),
        ("Fighter/Rogue,5", None, 5, ["Fighter/Rogue"]),
        ("Wizard (Mossmancer),5", "wizard:5", 5, ["Mossmancer"]),
        ("Wizard (School of Evocation),5", "wizard:5", 5, []),
        ("Artificer,6", None, 6, ["Artificer"]),
        (",7", None, 7, []),
    ],
)
def test_a_sheets_class_and_level(cells, classes, level, left):
    entry = only(f"Name,AC,HP,Class,Level\nOdo,12,30,{cells}\n")
    sheet = entry.sheet
    assert (sheet.classes, sheet.character_level, sheet.pb) == (classes, level, 3)
    assert [each.name for each in entry.passages] == left


@pytest.mark.parametrize(
    ("sheet", "found", "notes"),
    [
        ("Name,AC,HP,PC\nAna,1,1,yes\nOgre,1,1,no\nRat,1,1,\n", {"Ana": True, "Ogre": False, "Rat": False}, []),
        ("Name,AC,HP,Player\nAna,1,1,Sam\nGuide,1,1,DM\n", {"Ana": True, "Guide": False}, []),
        ("PC,AC,HP\nAna,1,1\n", {"Ana": True}, []),
        ("Name,PC,AC,HP\nSam,Ana,1,1\n", {"Ana": True}, ["Columns not used: Name."]),
        ("Name,AC,HP,Class,Level,CR\nMage,1,1,Wizard,9,6\n", {"Mage": False}, []),
    ],
)
def test_who_is_a_players_character(sheet, found, notes):
    result = reading(sheet)
    assert ({each.sheet.name: each.sheet.has("pc") for each in result.entries}, result.notes) == (found, notes)


def test_a_column_of_yes_and_no_holds_no_names():
    with pytest.raises(Refusal, match="no column is called Name"):
        reading("PC,AC,HP,Str\nyes,1,1,1\n")


@pytest.mark.parametrize(("rules", "pool"), [("srd51", "ki"), ("srd52", "focus points")])
def test_a_sheets_classes_follow_the_fights_edition(run, rules, pool):
    Path("party.csv").write_text("Name,Class,Level,HP,AC,Speed,PC\nAna,Monk,5,30,16,40,x\nBo,Monk,5,30,16,,x\n")
    run("bestiary", "load", "party.csv")
    for line in (f"encounter One rules={rules}", "add Ana", "add Bo", "damage ana 30"):
        assert run("do", line).exit_code == 0
    ana, bo = json.loads(run("show", "--json").stdout)["creatures"].values()
    assert (ana["pools"][pool]["left"], bo["speed"], "dying" in ana["conditions"]) == (5, 40, True)
    assert "give it when you add" in run("bestiary", "correct", "set ana class=monk:6").stderr
