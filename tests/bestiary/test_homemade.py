"""Files as GMs and players write them, each of which is easy to misread."""

from pathlib import Path

import pytest

from tests.bestiary.samples import only, problem, reading


def file(name):
    return (Path(__file__).parent / "files" / name).read_text("utf-8")


def weapons(text):
    return [(each.name, each.hit, each.dice) for each in only(text).sheet.weapons]


@pytest.mark.parametrize("title", ["Ditch Raider (CR 3)", "Ditch Raider — CR 3", "Ditch Raider [Challenge 1/2]"])
def test_a_rating_is_no_part_of_a_name(title):
    assert only(file("cr-in-name.md").replace("Ditch Raider (CR 3)", title)).sheet.name == "Ditch Raider"


def test_a_rating_in_the_name_counts_if_there_is_no_other():
    assert only(file("cr-in-name.md").replace("CR 3", "CR 9").partition("**Challenge")[0]).sheet.pb == 4


def test_a_characters_name_is_its_sheets_top_heading():
    assert only(file("sheet-name.md")).sheet.name == "Nessa Fenwick"


def test_spellcasting_in_brief():
    stats = only(file("spell-dc.md")).sheet.stats()
    assert (stats["caster"], stats["spell-dc"], stats["spell-hit"]) == ("wis", 12, 4)


def test_the_next_subject_is_no_part_of_the_last_action():
    assert [(each.name, each.left) for each in only(file("runs-on.md")).passages] == [("Claw", "")]


def test_current_and_maximum_hp():
    assert [entry.sheet.hp for entry in reading(file("hp-slash.csv")).entries] == [44, 22]


def test_a_trailing_minus_is_not_a_plus():
    assert 'Athletics is "1-"' in problem(file("trailing-minus.csv"))


def test_a_character_is_not_named_for_its_player():
    result = reading(file("two-name-columns.csv"))
    assert (result.entries[0].sheet.name, result.notes) == ("Renna", ["Columns not used: Name."])


def test_a_monk_from_dnd_beyond():
    assert weapons(file("ddb-monk.json")) == [("Quarterstaff", 7, "1d6+4"), ("Unarmed Strike", 7, "1d6+4")]
    assert weapons(file("ddb-monk.json").replace('"1d6"', '"1d8"', 1))[0] == ("Quarterstaff", 7, "1d8+4")


def test_evasion_comes_at_its_level():
    assert only(file("ddb-evasion.json")).sheet.has("evasion")
    assert not only(file("ddb-evasion.json").replace('"level": 7', '"level": 6')).sheet.has("evasion")


def test_each_attack_of_a_foundry_weapon():
    assert weapons(file("foundry-second-attack.json")) == [
        ("Ember Blade", 5, "1d8+3"),
        ("Burning Strike", 5, "1d8+3 [slashing]+2d6 [fire]"),
    ]
