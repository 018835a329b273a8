"""The public stat blocks beside the checkout, and the creatures that they have in common."""

import json
import textwrap
from functools import cache

import attrs
import pytest

from ledger.base.files import read_text
from ledger.bestiary import srd_database
from ledger.bestiary.reading import read
from ledger.bestiary.record import Record
from ledger.model.entry import VARIANTS
from ledger.model.stats import ABILITIES, ALL_SKILLS, DEFENCES
from tests.scale import SCALE

COUNTS = {
    "2014-monsters.json": 334, "2024-monsters.json": 3, "srd51.csv": 334, "creatures.json": 16,
    "sample_players.json": 4, "v1-api-page.json": 50, "v2-api-creatureset.json": 9,
}  # fmt: skip
PROSE_STATS = {"caster", "spell-dc", "spell-hit", "limb-ac", "limb-hp", "evasion", "level"}
# Where a source itself departs from the 5e-database, or lacks the field.
NO_COLUMN = {*ALL_SKILLS, *DEFENCES, *PROSE_STATS, "powers", "swims", "hovers", "ungrappleable", "attacks", "weapons"}
NO_COLUMN |= {f"{ability}-save" for ability in ABILITIES}
DEPARTURES = {
    ("will-o-wisp.json", "Will-o'-Wisp"): {"speed", "flies", "hovers"},
    ("creatures.json", "Chain Devil"): {"pb", "cr"},
    ("creatures.json", "Spy"): {"sleight-of-hand"},
    ("gladiator.yml", "Gladiator"): {"powers"},
    ("all-srd.xml", "Ghoul"): {"immune"},
    ("all-srd.xml", "Ghost"): {"hovers"},
    ("all-srd.xml", "Pit Fiend"): {"attacks", "weapons", "powers"},
    ("all-srd.xml", "Swarm of Rats"): {"ungrappleable"},
    ("all-srd.xml", "Otyugh"): {"powers"},
    ("all-srd.xml", "Assassin"): {
        "acrobatics",
        "deception",
        "perception",
        "stealth",
        "dex-save",
        "int-save",
        "weapons",
    },
}


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "data" / "statblocks"


@cache
def entries(path):
    result = read(read_text(path), path.name)
    assert result.problems == []
    return {entry.sheet.name: entry for entry in result.entries}


def differences(one, other):
    first, second = one.stats(), other.stats()
    different = {name for name in first | second if first.get(name) != second.get(name)}
    for held in ("weapons", "powers"):
        if by_name(getattr(one, held)) != by_name(getattr(other, held)):
            different.add(held)
    return different


def by_name(held):
    return {each.name.lower(): attrs.evolve(each, name="") for each in held}


def test_every_record_of_every_file_loads(folder):
    files = [path for path in folder.glob("*/*") if path.parent.name != "licences"]
    assert len(files) >= 36
    assert {path.name: len(entries(path)) for path in files} == {path.name: COUNTS.get(path.name, 1) for path in files}


def test_the_database_agrees_with_its_own_fields(folder):
    path = folder / "5e-database" / "2014-monsters.json"
    for record in json.loads(path.read_bytes()):
        sheet = entries(path)[record["name"]].sheet
        skills = {item["proficiency"]["index"]: item["value"] for item in record["proficiencies"]}
        assert sheet.bonus("athletics") == skills.get("skill-athletics", (record["strength"] - 10) // 2)
        assert (sheet.hp, sheet.pb) == (record["hit_points"], record["proficiency_bonus"])
        attacks = [a for a in record.get("actions", []) if "attack_bonus" in a and "Attack:" in a["desc"]]
        printed = [held for held in sheet.weapons if not held.name.endswith(tuple(VARIANTS.values()))]
        assert [held.hit for held in printed] == [attack["attack_bonus"] for attack in attacks]


@pytest.mark.parametrize(
    ("pattern", "least"),
    [
        ("csv/*", 334),
        ("text/2014-*", 4),
        ("improved-initiative/creatures.json", 16),
        ("open5e/v2-*", 9),
        ("open5e/v1-*", 8),
        ("foundry/[!2]*", 9),
        ("foundry/2.4*", 1),
        ("../more-statblocks/5etools/bestiary-mm.json", 16),
        ("../more-statblocks/fight-club/*", 21),
        ("../more-statblocks/fantasy-statblocks/[!2]*", 19),
        ("../more-statblocks/foundry-yaml/monsters/[!_]*", 15),
    ],
)
def test_each_2014_creature_is_the_same_in_every_format(folder, pattern, least):
    database = entries(folder / "5e-database" / "2014-monsters.json")
    compared, found = 0, {}
    for path in folder.glob(pattern):
        for name, entry in entries(path).items():
            original = name.removesuffix(" 2")
            if original in database and ("v1" not in pattern or "5e Core" in entry.source):
                compared += 1
                different = differences(entry.sheet, database[original].sheet)
                if different := different - (NO_COLUMN if path.suffix == ".csv" else set()):
                    found[path.name, name] = different
    assert compared >= least
    assert found == {where: DEPARTURES.get(where) for where in found}


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Gladiator", "foundry/2024-gladiator.json"),
        ("Imp", "foundry/2024-imp.json"),
        ("Aboleth", "5e-database/2024-monsters.json"),
    ],
)
def test_each_2024_creature_is_the_same_in_every_format(folder, name, other):
    pasted = entries(folder / "text" / f"2024-{name.lower()}.txt")[name].sheet
    # The database lacks the aboleth's Dex save and initiative, and spells its Mucus Cloud otherwise.
    # Foundry lets the gladiator hold its spear in two hands.
    assert differences(pasted, entries(folder / other)[name].sheet) == {
        "Aboleth": {"dex-save", "initiative", "powers"},
        "Gladiator": {"weapons"},
    }.get(name, set())


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("randal-human-fighter.json", (12, 19, 30, 5, 1)),
        ("3.3.1-merric-halfling-barbarian.json", (14, 14, 25, 4, 1)),
        ("2024-merric-level-11.json", (115, 17, 45, 9, 2)),
        ("fvtt-Actor-kaelen-the-keg.json", (75, 13, 30, 7, 1)),
    ],
)
def test_foundry_totals(folder, file, expected):
    (sheet,) = (entry.sheet for entry in entries(folder / "foundry" / file).values())
    assert (sheet.hp, sheet.armor_class, sheet.pace, sheet.bonus("athletics"), sheet.attacks) == expected


def test_the_text_files_read_the_same_when_joined(folder):
    files = sorted(folder.glob("text/*"))
    joined = read("\n".join(map(read_text, files)), "all")
    alone = [entry.sheet for path in files for entry in entries(path).values()]
    assert [(e.sheet.stats(), e.sheet.weapons) for e in joined.entries] == [(s.stats(), s.weapons) for s in alone]


def printed(record, width):
    """A record of the database, laid out as a book's narrow column."""
    scores = [record[name] for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")]
    speed = ", ".join("(hover)" if v is True else f"{k} {v}" for k, v in record["speed"].items())
    lines = [
        f"Armor Class {record['armor_class'][0]['value']}",
        f"Hit Points {record['hit_points']} ({record['hit_points_roll']})",
        f"Speed {speed.replace('walk ', '').replace(', (', ' (')}",
        "STR DEX CON INT WIS CHA",
        " ".join(f"{score} ({(score - 10) // 2:+})" for score in scores),
    ]
    for label, kind in (("Saving Throws", "Saving Throw: "), ("Skills", "Skill: ")):
        bonuses = [(item["proficiency"]["name"], item["value"]) for item in record["proficiencies"]]
        if listed := [f"{name.removeprefix(kind)} {value:+}" for name, value in bonuses if kind in name]:
            lines.append(f"{label} {', '.join(listed)}")
    for kind in ("vulnerabilities", "resistances", "immunities"):
        lines += [f"Damage {kind.title()} {'; '.join(record[f'damage_{kind}'])}"] * bool(record[f"damage_{kind}"])
    if record["condition_immunities"]:
        lines.append("Condition Immunities " + ", ".join(item["index"] for item in record["condition_immunities"]))
    lines.append(f"Challenge {record['challenge_rating']}")
    for group in ("special_abilities", "actions", "reactions", "legendary_actions"):
        if record.get(group):
            lines += [] if group == "special_abilities" else [group.replace("_", " ").title()]
            lines += [f"{srd_database.action(each, Record()).name}. {each['desc']}" for each in record[group]]
    head = f"{record['name']}\n{record['size']} {record['type']}, {record['alignment']}\n"
    return head + "\n".join(textwrap.fill(line, width) for line in lines)


@pytest.mark.parametrize("width", [37, 48, 61] if SCALE > 1 else [37])
def test_the_whole_database_reads_back_from_print(folder, width):
    path = folder / "5e-database" / "2014-monsters.json"
    records = json.loads(path.read_bytes())[:: 1 if SCALE > 1 else 3]
    result = read("\n".join(printed(each, width) for each in records), "book")
    assert result.problems == []
    assert [entry.sheet.name for entry in result.entries] == [each["name"] for each in records]
    found = {e.sheet.name: differences(e.sheet, entries(path)[e.sheet.name].sheet) for e in result.entries}
    # In print, a vampire's weaknesses are traits of their own, and the deva's spells run on into its next trait.
    assert {name: odd for name, odd in found.items() if odd and not name.startswith(("Vampire", "Deva"))} == {}
