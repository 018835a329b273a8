"""One invented creature, the Bog Wrestler, in every format."""

import copy
import csv
import io
import json

import openpyxl
import yaml

from ledger.base.files import decode
from ledger.bestiary.reading import read
from ledger.model.activity import Activity
from ledger.model.creature import Creature

SCORES = {"str": 18, "dex": 13, "con": 16, "int": 6, "wis": 11, "cha": 7}
LONG = dict(
    zip(
        ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
        SCORES.values(),
        strict=True,
    )
)
GRAB = {"grab": 15, "upto": "medium", "gives": "restrained"}
RESISTS = "cold; bludgeoning, piercing, and slashing from nonmagical attacks"
WRESTLER = (
    Creature("Bog Wrestler")
    .with_stats({"size": "large", **SCORES, "athletics": 7, "str-save": 7, "hp": 76, "ac": 14, "speed": 25})
    .with_stats({"pb": 3, "cr": "5", "attacks": 2, "swims": True, "ungrappleable": True})
    .with_stats({"type": "giant", "stealth": 4, "immune": "poison,prone", "resist": "cold,nonmagical"})
    .with_weapon(Activity.weapon("Slam", "natural", 7, "2d6+4", words={"type": "bludgeoning", **GRAB}))
    .with_weapon(Activity.weapon("Sling", "other", 4, "1d4+1", ranged=True, words={"type": "bludgeoning"}))
    .with_power(Activity("Belch", words={"save": "con", "dc": 14, "half": True, "damage": "3d6", "type": "acid"}))
    .with_power(Activity("Multiattack", words={"makes": "Slam,Slam"}))
)
ACTIONS = {
    "Multiattack": "The wrestler makes two Slam attacks.",
    "Slam": "Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) bludgeoning damage."
    " If the target is Medium or smaller, it is grappled (escape DC 15) and restrained until the grapple ends.",
    "Sling": "Ranged Weapon Attack: +4 to hit, range 30/120 ft. Hit: 3 (1d4 + 1) bludgeoning damage.",
    "Belch": "Each creature within 10 feet must make a DC 14 Constitution saving throw, taking 10 (3d6) acid damage"
    " on a failed save, or half as much damage on a successful one.",
}
PROSE = "\n".join(f"{name}. {text}" for name, text in ACTIONS.items())
TABLE_2014 = "STR DEX CON INT WIS CHA\n18 (+4) 13 (+1) 16 (+3) 6 (−2) 11 (+0) 7 (−2)"
TEXT_2014 = f"""Bog Wrestler
Large giant, neutral
Armor Class 14 (natural armor)
Hit Points 76 (9d10 + 27)
Speed 25 ft., swim 30 ft.
{TABLE_2014}
Saving Throws Str +7
Skills Athletics +7, Stealth +4
Damage Resistances {RESISTS}
Damage Immunities poison
Condition Immunities grappled, prone
Senses passive Perception 10
Challenge 5 (1,800 XP)
Slick. Mud coats the wrestler.
Actions
{PROSE}
"""
TEXT_2024 = """Bog Wrestler
Large or Medium Giant, Neutral
AC 14\t\t   Initiative +1 (11)
HP 76 (9d10 + 27)
Speed 25 ft., Swim
30 ft.
MOD SAVE      MOD SAVE      MOD SAVE
Str 18 +4 +7   Dex 13 +1 +1   Con 16 +3 +3
Int 6 −2 −2    Wis 11 +0 +0   Cha 7 –2 –2
Skills Stealth +4, Athletics
+7
Resistances Cold; Bludgeoning, Piercing,
and Slashing from Nonmagical Attacks
Immunities Poison; Grap-
pled, Prone
CR 5 (XP 1,800; PB +3)
Traits
Slick. A rope that holds it has
AC 10 and 5 Hit Points. It has Advantage on
saving throws against being held by any
Large or smaller creature.
Actions
Multiattack. The wrestler makes two
Slam attacks.
Slam (Mud Form Only). Melee Attack
Roll: +7, reach 5 ft. Hit: 11 (2d6
+ 4) Bludgeoning dam-
age. If the target is a Medium or smaller creature, it has the
Grappled condition (escape DC
15). While Grappled, the target has the
Restrained condition.
Sling. Ranged Attack Roll: +4, range 30/120 ft. Hit: 3 (1d4 + 1) Bludgeoning damage.
Belch. Constitution Saving Throw: DC 14, each creature within 10 feet. Failure: 10 (3d6)
Acid damage. Success: Half damage.
"""
SHEET = (
    "Name,Size,Type,Armor Class,Hit Points,Speed,STR,DEX,CON,INT,WIS,CHA,Saving Throws,Skills,"
    "Damage Resistances,Damage Immunities,Condition Immunities,CR,Actions\n"
    'Bog Wrestler,Large,giant,14 (natural),76 (9d10+27),"25 ft., swim 30 ft.",18,13,16,6,11,7,Str +7,'
    f'"Athletics +7, Stealth +4","{RESISTS}",poison,"grappled, prone",5,"{PROSE}"\n'
)
_COMMON = {
    "name": "Bog Wrestler",
    "size": "Large",
    "type": "giant",
    "hit_points": 76,
    "challenge_rating": 5,
    "actions": [{"name": name, "desc": text} for name, text in ACTIONS.items()],
}
DATABASE = {
    **_COMMON,
    **LONG,
    "index": "bog-wrestler",
    "armor_class": [{"type": "natural", "value": 14}],
    "speed": {"walk": "25 ft.", "swim": "30 ft."},
    "proficiencies": [
        {"value": 7, "proficiency": {"index": "saving-throw-str", "name": "Saving Throw: STR"}},
        {"value": 7, "proficiency": {"index": "skill-athletics", "name": "Skill: Athletics"}},
        {"value": 4, "proficiency": {"index": "skill-stealth", "name": "Skill: Stealth"}},
    ],
    "condition_immunities": [{"index": "grappled", "name": "Grappled"}, {"index": "prone", "name": "Prone"}],
    "damage_resistances": RESISTS.split("; "),
    "damage_immunities": ["poison"],
}
OPEN5E_1 = {
    **_COMMON,
    **LONG,
    "slug": "bog-wrestler",
    "armor_class": 14,
    "speed": {"walk": "25", "swim": 30},
    "strength_save": 7,
    "dexterity_save": None,
    "skills": {"athletics": 7, "stealth": 4},
    "condition_immunities": "grappled, prone",
    "damage_resistances": RESISTS,
    "damage_immunities": "poison",
}
OPEN5E_2 = {
    **_COMMON,
    "key": "bog-wrestler",
    "size": {"name": "Large", "key": "large"},
    "armor_class": 14,
    "type": {"name": "Giant", "key": "giant"},
    "ability_scores": LONG,
    "proficiency_bonus": None,
    "speed": {"unit": "feet", "walk": 25, "swim": 30},
    "speed_all": {"walk": 25, "swim": 30, "fly": 12},
    "saving_throws": {"strength": 7},
    "skill_bonuses": {"athletics": 7, "stealth": 4},
    "resistances_and_immunities": {
        "condition_immunities": [{"key": "grappled", "name": "Grappled"}, {"key": "prone"}],
        "damage_immunities": [{"key": "poison", "name": "Poison"}],
        "damage_resistances": [{"key": kind} for kind in ("cold", "bludgeoning", "piercing", "slashing")],
        "damage_resistances_display": RESISTS,
    },
}
INITIATIVE = {
    "Name": "Bog Wrestler",
    "Type": "Large giant, neutral",
    "HP": {"Value": 76, "Notes": ""},
    "AC": {"Value": 14, "Notes": ""},
    "Speed": ["25 ft.", "swim 30 ft."],
    "Abilities": {name.title(): score for name, score in SCORES.items()},
    "Saves": [{"Name": "Str", "Modifier": 7}],
    "Skills": [{"Name": "Athletics", "Modifier": 7}, {"Name": "Stealth", "Modifier": 4}],
    "ConditionImmunities": ["grappled", "prone"],
    "DamageResistances": ["cold", "bludgeoning", "piercing", "and slashing from nonmagical attacks"],
    "DamageImmunities": ["poison"],
    "Challenge": "5",
    "Player": "",
    "Actions": [{"Name": name, "Content": text} for name, text in ACTIONS.items()],
}


def item(name, kind, effects=(), **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def weapon(name, number, sides, kind, attack=None, **system):
    activity = {"type": "attack", "attack": attack or {}, "damage": {"includeBase": True, "parts": []}}
    damage = {"base": {"number": number, "denomination": sides, "types": ["bludgeoning"]}}
    return item(name, "weapon", type={"value": kind}, damage=damage, activities={"a": activity}, **system)


FOUNDRY_SLAM = (
    "<p>[[/attack extended]]. [[/damage average extended]].</p><p>If the target is a Medium or smaller creature, it has"
    " the &amp;Reference[Grappled apply=false] condition (escape DC [[lookup @abilities.str.dc]]), and it has the"
    " &amp;Reference[Restrained] condition until the grapple ends.</p>"
)
FOUNDRY_BELCH = (
    "<p>Each creature near the [[lookup @name lowercase]]{monster} must make a [[/save]] saving throw, taking"
    " [[/damage average]] damage on a failed save, or half as much damage on a successful one.</p>"
)
BELCH = {
    "type": "save",
    "activation": {"type": "action"},
    "save": {"ability": ["con"], "dc": {"calculation": "con"}},
    "damage": {"onSave": "half", "parts": [{"number": 3, "denomination": "6", "types": ["acid"]}]},
}
FOUNDRY = {
    "name": "Bog Wrestler",
    "type": "npc",
    "system": {
        "abilities": {name: {"value": n, "proficient": int(name == "str")} for name, n in SCORES.items()},
        "attributes": {
            "ac": {"calc": "natural", "flat": 14},
            "hp": {"value": 3, "max": 76},
            "movement": {"walk": "25", "swim": 30, "fly": None, "units": "ft", "hover": False},
        },
        "details": {"cr": 5, "type": {"value": "giant"}},
        "skills": {"ath": {"value": 1, "ability": "str"}, "ste": {"value": 1}},
        "traits": {
            "size": "lg",
            "ci": {"value": ["grappled", "prone"]},
            "di": {"value": ["poison"]},
            "dr": {"value": ["cold", "bludgeoning", "piercing", "slashing"], "bypasses": ["mgc"]},
        },
    },
    "items": [
        item("Multiattack", "feat", description={"value": "<p>It makes two [[/item .x1]]{Slam} attacks.</p>"}),
        weapon("Slam", 2, 6, "natural", description={"value": FOUNDRY_SLAM}),
        weapon("Sling", 1, 4, "simpleR"),
        item("Belch", "feat", description={"value": FOUNDRY_BELCH}, activities={"b": BELCH}),
    ],
}
FIVETOOLS = {
    "name": "Bog Wrestler",
    "source": "Swamp",
    "size": ["L"],
    "type": {"type": "giant", "tags": ["bog"]},
    "ac": [{"ac": 14, "from": ["natural armor"]}],
    "hp": {"average": 76, "formula": "9d10 + 27"},
    "speed": {"walk": 25, "swim": {"number": 30, "condition": "(in mud)"}},
    **SCORES,
    "save": {"str": "+7"},
    "skill": {"athletics": "+7", "stealth": "+4"},
    "resist": ["cold", {"resist": ["bludgeoning", "piercing", "slashing"], "note": "from nonmagical attacks"}],
    "immune": ["poison"],
    "conditionImmune": ["grappled", "prone"],
    "cr": "5",
    "action": [
        {"name": "Multiattack", "entries": [ACTIONS["Multiattack"]]},
        {
            "name": "Slam",
            "entries": [
                "{@atkr m} {@hit 7}, reach 5 ft. {@h}11 ({@damage 2d6 + 4}) Bludgeoning damage. If the target is a"
                " Medium or smaller creature, it has the {@condition Grappled|XPHB} condition (escape {@dc 15}).",
                "While {@condition Grappled|XPHB}, the target has the {@condition x|XPHB|Restrained} condition.",
            ],
        },
        {"name": "Sling", "entries": ["{@atk rw} {@hit 4} to hit. {@h}3 ({@damage 1d4 + 1}) bludgeoning damage."]},
        {
            "name": "Belch",
            "entries": [
                "{@actSave con} {@dc 14}. {@actSaveFail} 10 ({@damage 3d6}) Acid damage. {@actSaveSuccess} Half damage."
            ],
        },
    ],
}
TETRA_CUBE = {
    "name": "Bog Wrestler",
    "size": "large",
    "type": "giant",
    "hitDice": 9,
    "armorName": "natural armor",
    "natArmorBonus": 3,
    "shieldBonus": 0,
    "hpText": "4 (1d8)",
    "speed": 25,
    "swimSpeed": "30",
    "flySpeed": 0,
    **{f"{name}Points": str(score) for name, score in SCORES.items()},
    "cr": "5",
    "sthrows": [{"name": "str", "order": 0}],
    "skills": [{"name": "athletics", "stat": "str"}, {"name": "stealth", "stat": "dex"}],
    "damagetypes": [{"name": "poison", "type": "i"}, {"name": "cold", "type": "r"}],
    "specialdamage": [{"name": RESISTS.split("; ")[1], "type": "r"}],
    "conditions": [{"name": "grappled"}, {"name": "prone"}],
    "actions": [
        {
            "name": name,
            "desc": text.replace("+7", "[STR ATK]").replace("11 (2d6 + 4)", "[STR 2D6]").replace("14", "[CON SAVE]"),
        }
        for name, text in ACTIONS.items()
    ],
}
BLOCK = f"""name: Bog Wrestler
size: Large
type: giant
ac: !!int "14"
hp: 76
speed: 25 ft., swim 30 ft.
stats: [18, 13, 16, 6, 11, 7]
saves: [strength: 7]
skillsaves:
- name: "[Athletics](rules\\skills.md#Athletics)"
  desc: "+7"
- stealth: 4
damage_resistances: {RESISTS}
damage_immunities: poison; [[grappled]], [[Conditions#Prone|prone]]
cr: 5
traits:
actions:
""" + "".join(f'- name: {name}\n  desc: "{text}"\n' for name, text in ACTIONS.items())
NOTE = f"---\nstatblock: inline\nhp: 1\n---\n# In the bog\n\n```statblock\n{BLOCK}```\n"
MONSTER = (
    "<monster><name>Bog Wrestler</name><size>L</size><type>giant</type><ac>14 (natural armor)</ac>"
    "<hp>76 (9d10+27)</hp>\n"
    "<speed>25 ft., swim 30 ft.</speed><save>Str +7</save><skill>Athletics +7</skill><skill>Stealth +4</skill>\n"
    f"<resist>{RESISTS}</resist><immune>poison</immune><conditionImmune>grappled, prone</conditionImmune><cr>5</cr>\n"
    + "".join(f"<{name}>{score}</{name}>" for name, score in SCORES.items())
    + "".join(f"\n<action><name>{n}</name><text>{t}</text><attack>|61|</attack></action>" for n, t in ACTIONS.items())
    + "</monster>\n"
)
COMPENDIUM = '<?xml version="1.0" encoding="UTF-8"?>\n<compendium>\n<item><name>Rope</name></item>%s</compendium>\n'
RECORDS = {
    "database": DATABASE,
    "open5e-1": OPEN5E_1,
    "open5e-2": OPEN5E_2,
    "initiative": INITIATIVE,
    "foundry": FOUNDRY,
    "5etools": FIVETOOLS,
    "tetra-cube": TETRA_CUBE,
}
FILES = {name: json.dumps(record, indent=1) for name, record in RECORDS.items()}
FILES |= {"sheet": SHEET, "text-2014": TEXT_2014, "text-2024": TEXT_2024}
FILES |= {"note": NOTE, "fight-club": COMPENDIUM % MONSTER}
FOUNDRY_YAML = yaml.safe_dump({"_id": "bog", **FOUNDRY}, width=50)


ALIAS_BOMB = (
    "name: Rat\nhp: &a0 rat\n" + "".join(f"k{n}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)) + "stats: *a30"
)
ENTITY_BOMB = '<!DOCTYPE c [<!ENTITY a0 "rat">%s]><compendium>&a30;</compendium>' % "".join(  # noqa: UP031
    f'<!ENTITY a{n + 1} "{f"&a{n};" * 9}">' for n in range(30)
)


def workbook(*sheets):
    """The bytes of a workbook with these CSV texts as its sheets, and with numbers stored as numbers."""
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for text in sheets:
        page = book.create_sheet()
        for row in csv.reader(io.StringIO(text)):
            page.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(saved)
    return saved.getvalue()


def reading(content):
    """What a file of these bytes, this text or this JSON value gives."""
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    return read(decode(content.encode() if isinstance(content, str) else content, "file"), "file")


def only(content):
    result = reading(content)
    assert result.problems == []
    (entry,) = result.entries
    return entry


def problem(content):
    (sentence,) = reading(content).problems
    return sentence


def changed(record, changes):
    """A copy with each dotted path set."""
    record = copy.deepcopy(record)
    for path, value in changes.items():
        *parents, last = path.split(".")
        place = record
        for name in parents:
            place = place.setdefault(name, {})
        place[last] = value
    return record


# Ways in which any kind of text file gets saved.
SAVED_AS = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace("−", "–").encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
}


def granted(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "restriction": "", **more}


def gear(name, equipped=True, **definition):
    return {"equipped": equipped, "definition": {"name": name, **definition}}


RAPIER = {"filterType": "Weapon", "attackType": 1, "categoryId": 2, "type": "Rapier", "damageType": "Piercing"}
RAPIER |= {"damage": {"diceString": "1d8"}, "properties": [{"name": "Finesse"}]}
# A player's character, since that is all that D&D Beyond sends.
BEYOND = {
    "success": True,
    "data": {
        "name": "Ana",
        "baseHitPoints": 34,
        "stats": [{"id": number, "value": score} for number, score in enumerate((14, 16, 14, 10, 12, 8), 1)],
        "overrideStats": [{"id": 4, "value": 13}],
        "race": {"sizeId": 3, "weightSpeeds": {"normal": {"walk": 25, "swim": 0}}},
        "classes": [{"level": 5, "definition": {"name": "Fighter"}}],
        "inventory": [
            gear("Scale Mail", armorTypeId=2, armorClass=14),
            gear("Shield", armorTypeId=4, armorClass=2),
            gear("Ring", canAttune=True, grantedModifiers=[granted("bonus", "armor-class", 1)]),
            gear("Rapier, +1", magic=True, grantedModifiers=[granted("bonus", "magic", 1)], **RAPIER),
        ],
        "modifiers": {
            "race": [granted("bonus", "dexterity-score", 2), granted("resistance", "poison")],
            "class": [
                *(granted("proficiency", each) for each in ("athletics", "strength-saving-throws", "martial-weapons")),
                granted("bonus", "armored-armor-class", 1),
                granted("set", "extra-attacks", 1),
            ],
            "feat": [granted("bonus", "hit-points-per-level", 2), granted("expertise", "stealth")],
        },
    },
}
