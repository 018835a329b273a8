"""The public monsters in a fight. The expected grabs are model-labelled, from the SRD's text."""

from functools import cache

import pytest

from ledger.lab import scripts
from ledger.model.stats import items
from ledger.session import bestiary, corrections
from tests.scale import either

# The escape DC, the largest size, and whether it restrains.
GRABS_2014 = {
    "Ankheg": (13, "large", False), "Behir": (16, "large", True), "Chain Devil": (14, None, True),
    "Chuul": (14, "large", False), "Constrictor Snake": (14, None, True), "Couatl": (15, "medium", True),
    "Crocodile": (12, None, True), "Giant Constrictor Snake": (16, None, True), "Giant Crab": (11, None, False),
    "Giant Crocodile": (16, None, True), "Giant Frog": (11, None, True), "Giant Octopus": (16, None, True),
    "Giant Scorpion": (12, None, False), "Giant Toad": (13, None, True), "Glabrezu": (15, "medium", False),
    "Kraken": (18, None, True), "Marilith": (19, "medium", True), "Octopus": (10, None, False),
    "Otyugh": (13, "medium", True), "Remorhaz": (17, None, True), "Roc": (19, None, True), "Roper": (15, None, True),
    "Rug of Smothering": (13, "medium", True), "Salamander": (14, None, True), "Tarrasque": (20, None, True),
    "Tyrannosaurus Rex": (17, "medium", True), "Vampire, Vampire Form": (18, None, False),
    "Vampire Spawn": (13, None, False),
}  # fmt: skip
GRABS_2024 = {
    "Bugbear Warrior": (12, "medium", False), "Crocodile": (12, "medium", True), "Roper": (14, None, False),
    "Giant Octopus": (13, "medium", True),
}  # fmt: skip
DATABASE = "statblocks/5e-database/2014-monsters.json"


@cache
def sheets(shared, path):
    readings, problems = bestiary.read([str(shared / "data" / path)])
    assert problems == []
    return readings, {entry.sheet.name: entry.sheet for each in readings.values() for entry in each.entries}


@pytest.mark.parametrize(
    ("path", "grabs", "least"),
    [
        (DATABASE, GRABS_2014, 28),
        ("more-statblocks/5etools/bestiary-mm.json", GRABS_2014, 7),
        ("more-statblocks/fight-club", GRABS_2014, 7),
        ("more-statblocks/fantasy-statblocks", GRABS_2014, 7),
        ("more-statblocks/foundry-yaml/monsters", GRABS_2014, 7),
        ("more-statblocks/5etools/bestiary-xmm.json", GRABS_2024, 3),
        ("more-statblocks/foundry-yaml/actors24", GRABS_2024, 4),
    ],
)
def test_every_grab_is_right_and_none_is_invented(shared, path, grabs, least):
    _, found = sheets(shared, path)
    read = [
        (name, (words["grab"], words.get("upto"), "restrained" in items(words.get("gives"))))
        for name, sheet in found.items()
        for words in (weapon.other_words for weapon in sheet.weapons)
        if "grab" in words
    ]
    assert sorted(read) == sorted(each for each in grabs.items() if each[0] in found)
    assert len(read) >= least
    assert found.get("Roper") and (found["Roper"].limb_ac, found["Roper"].limb_hp) == (20, 10)


def played(session, name):
    """Use each of a monster's weapons and powers, and give each to a blank creature by its line."""
    session.do(f'add Monster from="{name}"')
    session.do("add Blank")
    _, monster, _ = session.fight().timeline.state().creatures.values()
    for (verb, held), line in corrections.lines(monster).items():
        session.do(line.replace("Monster", "Blank", 1))
        power = monster.power(held) if verb == "power" else None
        is_plain = not power or (power.stands_alone and power.verb == "act" and not power.cost.time)
        if is_plain and "needs=" not in line:
            session.do(f'monster act "{held}" ana' if power else f'monster attack ana with="{held}" 19')
            session.do("undo")
    *_, copy = session.fight().timeline.state().creatures.values()
    assert (copy.weapons, copy.powers) == (monster.weapons, monster.powers)
    session.do("remove monster,blank")


@pytest.mark.parametrize(
    ("path", "rules"),
    [
        (DATABASE, "srd51"),
        ("statblocks/text", "levels"),
        ("more-statblocks/5etools", "srd52"),
        ("more-statblocks/foundry-yaml", "holds"),
    ],
)
def test_every_action_is_a_line_that_reads_back_and_plays(shared, path, rules):
    readings, found = sheets(shared, path)
    with scripts.scratch() as session:
        bestiary.shelve(session, readings)
        session.do(f"encounter Pit rules={rules} seed=1")
        session.do("add Ana hp=5000 ac=0 str=1 dex=1 con=1 int=1 wis=1 cha=1")
        # Monsters that differ only in their numbers are played once.
        kinds = {frozenset((*each.other_words,) for each in (*s.weapons, *s.powers)): name for name, s in found.items()}
        for name in list(kinds.values())[:: either(24, 1)]:
            played(session, name)
