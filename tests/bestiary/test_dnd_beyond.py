import pytest

from tests.bestiary.samples import BEYOND, RAPIER, gear, granted, only


def hero(*modifiers, group="feat", **parts):
    """A level 5 fighter with Str 14, Dex 16, Con 14 and Wis 12, and nothing else."""
    bare = {"inventory": [], "overrideStats": [], "modifiers": {group: list(modifiers)}}
    return only({"data": BEYOND["data"] | bare | parts})


def held(name, level, *features, **definition):
    listed = [{"definition": {"id": number, "name": each, "requiredLevel": at}} for number, each, at in features]
    return {"id": 1, "level": level, "definition": {"name": name, **definition}, "classFeatures": listed}


def spell(name, level, definition=None, **more):
    return {"definition": {"name": name, "level": level, **(definition or {})}, **more}


def left(entry):
    return {each.name: each.left for each in entry.passages if each.left}


def test_the_totals_are_worked_out():
    entry = only(BEYOND)
    assert entry.sheet.stats() == {
        **{"size": "small", "str": 14, "dex": 18, "con": 14, "int": 13, "wis": 12, "cha": 8, "pc": True, "pb": 3},
        **{"athletics": 5, "str-save": 5, "stealth": 10, "hp": 54, "ac": 19, "speed": 25, "attacks": 2},
        **{"resist": "poison", "class": "fighter:5"},
    }
    rapier = {"kind": "other", "hit": 8, "damage": "1d8+5", "type": "piercing", "magical": True, "finesse": True}
    assert (entry.sheet.weapons[0].words, entry.assumed, left(entry)) == (rapier, (), {})


def test_a_multiclassed_and_customized_character():
    classes = [
        held("Cleric", 2, (7, "Hardy", 1), spellCastingAbilityId=5),
        held("Rogue", 3) | {"isStartingClass": True},
    ]
    modifiers = [granted("set", "unarmored-armor-class", statId=stat) for stat in (3, 5)]
    modifiers += [granted("bonus", "hit-points-per-level", 1, componentId=7), granted("bonus", "dexterity-score", 6)]
    typed = [(2, 1, None), (26, 4, "2"), (24, 2, "3"), (39, 3, "5"), (8, "Pointy", "9"), (99, 7, None)]
    values = [{"typeId": kind, "value": value, "valueId": of} for kind, value, of in typed]
    entry = hero(*modifiers, classes=classes, characterValues=values)
    sheet = entry.sheet
    assert (sheet.score("dex"), sheet.armor_class, sheet.hp, sheet.spell_dc) == (20, 10 + 5 + 2 + 1, 34 + 10 + 2, 12)
    assert [sheet.bonus(each) for each in ("athletics", "acrobatics", "wis-save")] == [2 + 6, 5 + 2, 1 + 3]
    assert (sheet.classes, left(entry)) == ("rogue:3,cleric:2", {"A value customized on the site": "7"})


HALF_PLATE, SHIELD = gear("Half Plate", armorTypeId=2, armorClass=15), gear("Shield", armorTypeId=4, armorClass=2)
PLATE = gear("Plate", armorTypeId=3, armorClass=18, strengthRequirement=13)
HIDE = granted("set", "unarmored-armor-class", 3)


@pytest.mark.parametrize(
    ("modifiers", "worn", "ac"),
    [
        ([HIDE], [SHIELD], 18),
        ([HIDE], [gear("Leather", armorTypeId=1, armorClass=11)], 16),
        ([granted("set", "unarmored-armor-class", 7), granted("ignore", "unarmored-dex-ac-bonus")], [], 17),
        ([granted("set", "minimum-base-armor", 17)], [], 17),
        ([granted("set", "unarmored-armor-class", statId=5)], [SHIELD], 15),
        ([], [HALF_PLATE], 17),
        ([granted("set", "ac-max-dex-armored-modifier", 3)], [HALF_PLATE], 18),
    ],
)
def test_armor_class(modifiers, worn, ac):
    assert hero(*modifiers, group="race", inventory=worn).sheet.armor_class == ac


FAST = granted("bonus", "speed", 10, restriction="while you aren’t wearing heavy armor")


@pytest.mark.parametrize(
    ("modifier", "worn", "speed"),
    [
        (FAST, [], 35),
        (FAST, [PLATE], 25),
        (granted("bonus", "unarmored-movement", 10), [], 35),
        (granted("bonus", "unarmored-movement", 10), [SHIELD], 25),
        (granted("set", "innate-speed-walking", 35), [], 35),
        (
            granted("bonus", "speed-walking", 5),
            [gear("Plate", armorTypeId=3, armorClass=18, strengthRequirement=15)],
            20,
        ),
    ],
)
def test_speed_counts_once_though_the_class_adds_to_it_too(modifier, worn, speed):
    assert hero(modifier, inventory=worn, classes=[held("Barbarian", 5)]).sheet.pace == speed


def test_a_species_that_may_be_small_and_can_swim():
    race = {"sizeId": 10, "weightSpeeds": {"normal": {"walk": 30}}}
    sheet = hero(granted("size", "small"), granted("set", "innate-speed-swimming"), race=race).sheet
    assert (sheet.size, sheet.has("swims")) == ("small", True)


def test_a_feature_that_is_not_reached_gives_nothing():
    classes = [held("Fighter", 5, (7, "Thick Skin", 6))]
    assert hero(granted("bonus", "armor-class", 1, componentId=7), group="class", classes=classes).sheet.ac == 13


def test_dueling_is_for_one_hand_and_a_weapons_own_damage_is_for_it_alone():
    versatile = {"type": "Longsword", "properties": [{"name": "Versatile", "notes": "1d10"}]}
    flames = [granted("damage", "fire", dice={"diceString": "1d6"})]
    flames += [granted("damage", "radiant", 7, restriction="Against undead")]
    weapons = [gear("Brand", grantedModifiers=flames, **RAPIER), gear("Longsword", **RAPIER | versatile)]
    weapons += [gear("Pike", **RAPIER | {"properties": [{"name": "Two-Handed"}]})]
    style = {"class": [{"definition": {"name": "Dueling"}}]}
    modifiers = granted("damage", "one-handed-melee-attacks", 2), granted("weapon-mastery", "sap-longsword")
    entry = hero(*modifiers, inventory=weapons, options=style)
    brand, sword, pike = entry.sheet.weapons
    assert (brand.dice, sword.dice, pike.dice) == ("1d8+5 [piercing]+1d6 [fire]", "1d8+4", "1d8+2")
    assert (sword.words["versatile"], sword.words["mastery"]) == ("1d10+2", "sap")
    assert (entry.sheet.power("Dueling"), left(entry)["Brand"]) == (None, "7 radiant damage (Against undead)")


def test_a_caster_has_its_slots_spells_and_bonuses():
    harm = granted("damage", "necrotic", die={"diceString": "1d8"}, atHigherLevels={"higherLevelDefinitions": [{}]})
    knell = spell("Knell", 0, {"saveDcAbilityId": 5, "modifiers": [harm]})
    book = [spell("Fireball", 3, prepared=True), spell("Sleep", 1), spell("Melf's Acid Arrow", 2, prepared=True), knell]
    wand = gear("Wand", id=9, magic=True) | {"limitedUse": {"maxUses": 7, "numberUsed": 2, "resetType": "Dawn"}}
    granted_spells = {
        "race": [spell("Misty Step", 2, limitedUse={"maxUses": 1, "resetType": 2})],
        "item": [spell("Fireball", 3, componentId=9, overrideSaveDc=15, limitedUse={"minNumberConsumed": 3})],
    }
    sheet = hero(
        granted("bonus", "wizard-spell-save-dc", 1),
        granted("bonus", "spell-attacks", 2),
        classes=[held("Wizard", 5, spellCastingAbilityId=4)],
        classSpells=[{"characterClassId": 1, "spells": book}],
        spells=granted_spells,
        spellSlots=[{"level": 1, "used": 3}],
        inventory=[wand],
    ).sheet
    assert (sheet.spell_dc, sheet.spell_hit) == (8 + 3 + 1, 3 + 2)
    assert [sheet.pool(each).left for each in ("slot1", "slot3", "Misty Step", "Wand")] == [1, 2, 1, 5]
    assert (sheet.power("Fireball").dice, sheet.power("Sleep"), sheet.power("Acid Arrow").level) == ("8d6", None, 2)
    assert (sheet.power("Fireball (Wand)").save.dc, sheet.power("Fireball (Wand)").cost.amount) == (15, 3)
    assert sheet.power("Knell").words == {
        "level": 0,
        "damage": "1d8",
        "type": "necrotic",
        "higher": "1d8",
        "save": "wis",
    }


@pytest.mark.parametrize(("book", "per"), [(2, "long"), (145, "short-one")])
def test_an_action_draws_on_its_features_pool(book, per):
    classes = [held("Barbarian", 5, (7, "Rage", 1), sources=[{"sourceId": book}])]
    rage = {"name": "Rage (Enter)", "componentId": 7, "limitedUse": {"maxUses": 3, "numberUsed": 1, "resetType": 2}}
    breath = {"name": "Ash Gust", "saveStatId": 2, "abilityModifierStatId": 3, "dice": {"diceString": "2d6"}}
    breath |= {"damageTypeId": 7, "limitedUse": {"useProficiencyBonus": True, "resetType": 1}}
    claws = {"name": "Claws", "attackTypeRange": 1, "dice": {"diceString": "1d4"}, "damageTypeId": 3}
    sheet = hero(classes=classes, actions={"class": [rage], "race": [breath, claws]}).sheet
    assert (sheet.pool("Rage").left, sheet.pool("Rage").per) == (2, per)
    gust = {"save": "dex", "dc": 13, "damage": "2d6", "type": "fire", "uses": 3, "per": "short"}
    assert (sheet.power("Ash Gust").words, sheet.weapons[0].hit, sheet.weapons[0].dice) == (gust, 5, "1d4+2")


def test_all_that_is_not_applied_is_named():
    feats = [{"definition": {"id": number, "name": name}} for number, name in enumerate(("Quick", "Nerve", "Trick"))]
    entry = hero(
        granted("bonus", "initiative", 5, componentId=0),
        granted("advantage", "wisdom-saving-throws", componentId=1),
        granted("resistance", "fire", restriction="While asleep"),
        granted("language", "giant"),
        feats=feats,
        removedHitPoints=4,
    )
    assert left(entry) == {
        "Trick": "the library lacks it",
        "Quick": "bonus to initiative (5)",
        "Resistance to fire": "resistance to fire (While asleep)",
        "Wounds": "it joins at full HP unless you add hp=40 maxhp=44",
    }
    assert entry.sheet.changes("wis-saves") == ["adv"]
