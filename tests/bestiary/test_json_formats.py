"""The traps of 5e-database, Open5e and Improved Initiative."""

import json

from tests.bestiary.samples import (
    DATABASE,
    INITIATIVE,
    OPEN5E_1,
    OPEN5E_2,
    WRESTLER,
    changed,
    only,
    problem,
    reading,
)


def test_the_first_of_two_armor_classes_is_taken_and_flagged():
    entry = only(changed(DATABASE, {"armor_class": [{"value": 12}, {"type": "spell", "value": 15}]}))
    assert (entry.sheet.ac, entry.assumed) == (12, ("AC 12, the first of 12 and 15",))


def test_a_creature_may_have_no_walking_speed():
    sheet = only(changed(DATABASE, {"speed": {"fly": "40 ft.", "hover": True}})).sheet
    assert (sheet.speed, sheet.flags) == (0, ("ungrappleable", "flies", "hovers"))


def test_early_releases_of_the_database_have_plain_figures():
    skills = [{"name": "Skill: Athletics", "value": 7}, {"name": "Saving Throw: STR", "value": 7}]
    skills.append({"name": "Skill: Stealth", "value": 4})
    old = changed(DATABASE, {"armor_class": 14, "speed": "25 ft., swim 30 ft.", "proficiencies": skills})
    assert only(old).sheet == WRESTLER


def test_an_attack_with_no_prose_is_read_from_its_fields():
    bite = {"name": "Bite", "attack_bonus": 5, "damage_dice": "1d8", "damage_bonus": -1}
    (weapon,) = only(changed(OPEN5E_1, {"actions": [bite]})).sheet.weapons
    assert (weapon.kind, weapon.hit, weapon.dice) == ("natural", 5, "1d8-1")


def test_zeros_that_fill_every_skill_are_not_bonuses():
    blank = dict.fromkeys(("athletics", "acrobatics", "arcana", "stealth"), 0)
    sheet = only(changed(OPEN5E_2, {"skill_bonuses": blank})).sheet
    assert (sheet.bonus("athletics"), sheet.bonus("acrobatics")) == (4, 1)


def test_a_zero_below_the_modifier_is_not_a_bonus():
    entry = only(changed(OPEN5E_2, {"skill_bonuses": {"athletics": 0, "stealth": 4}}))
    assert (entry.sheet.bonus("athletics"), entry.assumed) == (4, ("a save or skill of 0 is untrained",))


def test_a_zero_that_training_earned_is_a_bonus():
    assert only(changed(OPEN5E_1, {"intelligence_save": 0})).sheet.bonus("int-save") == 0


def test_one_page_of_a_longer_reply_says_so():
    assert "one page" in reading({"next": "/monsters/?page=2", "results": [OPEN5E_1]}).notes[0]


def test_the_book_is_kept_to_tell_namesakes_apart():
    assert only(changed(OPEN5E_1, {"document__title": "Marsh Tales"})).source == "file, Marsh Tales"


def test_a_player_has_no_size_and_a_level_for_its_challenge():
    player = changed(INITIATIVE, {"Type": "Human", "Player": "player", "Challenge": "Monk 6 / Rogue 3"})
    entry = only(player)
    assert (entry.sheet.size, entry.sheet.pb, entry.sheet.has("pc")) == ("medium", 4, True)
    assert entry.assumed == ("size medium",)


def test_a_users_export_gives_its_library_and_not_its_saved_fights():
    export = {
        "Creatures": ["a"],
        "Creatures.a": INITIATIVE,
        "ImprovedInitiative.Creatures.b": json.dumps(changed(INITIATIVE, {"Name": "Old"})),
        "PersistentCharacters.c": {"Name": "Hero", "StatBlock": changed(INITIATIVE, {"Name": "Hero"})},
        "SavedEncounters.d": {"Combatants": [{"StatBlock": INITIATIVE}]},
        "Spells.e": {"Name": "Web"},
    }
    result = reading(export)
    assert ([e.sheet.name for e in result.entries], result.problems) == (["Bog Wrestler", "Old", "Hero"], [])


def test_a_damaged_creature_in_an_export_is_named():
    assert "creatures.b" in problem({"Creatures.a": INITIATIVE, "Creatures.b": "{oops"})


def test_rows_of_a_sheet_saved_as_json_are_read_as_a_sheet():
    row = {"name": "Rat", "meta": "Tiny beast", "Armor Class": "10", "Hit Points": "1 (1d4 - 1)"}
    row |= {"STR": "2", "STR_mod": "(-4)", "DEX": "11", "CON": "9", "INT": "2", "WIS": "10", "CHA": "4"}
    sheet = only([row]).sheet
    assert (sheet.size, sheet.hp, sheet.score("str")) == ("tiny", 1, 2)
