"""One invented creature, the Bog Wrestler, in every format."""

import copy
import json

from ledger.base.files import decode
from ledger.bestiary.reading import read
from ledger.model.creature import Creature, Weapon

SCORES = {"str": 18, "dex": 13, "con": 16, "int": 6, "wis": 11, "cha": 7}
LONG = dict(
    zip(
        ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
        SCORES.values(),
        strict=True,
    )
)
WRESTLER = (
    Creature("Bog Wrestler")
    .with_stats({"size": "large", **SCORES, "athletics": 7, "str-save": 7, "hp": 76, "ac": 14, "speed": 25})
    .with_stats({"pb": 3, "attacks": 2, "swims": True, "ungrappleable": True})
    .with_weapon(Weapon("Slam", "natural", 7, "2d6+4"))
    .with_weapon(Weapon("Sling", "other", 4, "1d4+1", ranged=True))
)
ACTIONS = {
    "Multiattack": "The wrestler makes two Slam attacks.",
    "Slam": "Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) bludgeoning damage.",
    "Sling": "Ranged Weapon Attack: +4 to hit, range 30/120 ft. Hit: 3 (1d4 + 1) bludgeoning damage.",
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
Immunities Poison; Frightened, Grap-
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
age.
Sling. Ranged Attack Roll: +4, range 30/120 ft. Hit: 3 (1d4 + 1) Bludgeoning damage.
"""
SHEET = (
    "Name,Size,Armor Class,Hit Points,Speed,STR,DEX,CON,INT,WIS,CHA,Saving Throws,Skills,"
    "Condition Immunities,CR,Actions\n"
    'Bog Wrestler,Large,14 (natural),76 (9d10+27),"25 ft., swim 30 ft.",18,13,16,6,11,7,Str +7,'
    f'"Athletics +7, Stealth +4","grappled, prone",5,"{PROSE}"\n'
)
_COMMON = {
    "name": "Bog Wrestler",
    "size": "Large",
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
    ],
    "condition_immunities": [{"index": "grappled", "name": "Grappled"}],
}
OPEN5E_1 = {
    **_COMMON,
    **LONG,
    "slug": "bog-wrestler",
    "armor_class": 14,
    "speed": {"walk": "25", "swim": 30},
    "strength_save": 7,
    "dexterity_save": None,
    "skills": {"athletics": 7},
    "condition_immunities": "grappled, prone",
}
OPEN5E_2 = {
    **_COMMON,
    "key": "bog-wrestler",
    "size": {"name": "Large", "key": "large"},
    "armor_class": 14,
    "ability_scores": LONG,
    "proficiency_bonus": None,
    "speed": {"unit": "feet", "walk": 25, "swim": 30},
    "speed_all": {"walk": 25, "swim": 30, "fly": 12},
    "saving_throws": {"strength": 7},
    "skill_bonuses": {"athletics": 7},
    "resistances_and_immunities": {"condition_immunities": [{"key": "grappled", "name": "Grappled"}]},
}
INITIATIVE = {
    "Name": "Bog Wrestler",
    "Type": "Large giant, neutral",
    "HP": {"Value": 76, "Notes": ""},
    "AC": {"Value": 14, "Notes": ""},
    "Speed": ["25 ft.", "swim 30 ft."],
    "Abilities": {name.title(): score for name, score in SCORES.items()},
    "Saves": [{"Name": "Str", "Modifier": 7}],
    "Skills": [{"Name": "Athletics", "Modifier": 7}],
    "ConditionImmunities": ["grappled"],
    "Challenge": "5",
    "Player": "",
    "Actions": [{"Name": name, "Content": text} for name, text in ACTIONS.items()],
}


def item(name, kind, effects=(), **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def weapon(name, number, sides, kind, attack=None, **system):
    activity = {"type": "attack", "attack": attack or {}, "damage": {"includeBase": True, "parts": []}}
    damage = {"base": {"number": number, "denomination": sides}}
    return item(name, "weapon", type={"value": kind}, damage=damage, activities={"a": activity}, **system)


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
        "details": {"cr": 5},
        "skills": {"ath": {"value": 1, "ability": "str"}},
        "traits": {"size": "lg", "ci": {"value": ["grappled"]}},
    },
    "items": [
        item("Multiattack", "feat", description={"value": "<p>It makes two [[/item .x1]] attacks.</p>"}),
        weapon("Slam", 2, 6, "natural"),
        weapon("Sling", 1, 4, "simpleR"),
    ],
}
RECORDS = {
    "database": DATABASE,
    "open5e-1": OPEN5E_1,
    "open5e-2": OPEN5E_2,
    "initiative": INITIATIVE,
    "foundry": FOUNDRY,
}
FILES = {name: json.dumps(record, indent=1) for name, record in RECORDS.items()}
FILES |= {"sheet": SHEET, "text-2014": TEXT_2014, "text-2024": TEXT_2024}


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
