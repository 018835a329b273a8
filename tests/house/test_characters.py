"""A house's own class, subclass and weapon."""

from pathlib import Path

import pytest

from ledger import Ledger, Refusal
from tests.laws.exports import assert_both_exports_come_back

WITCH = """
[powers]
Cackle = "act bonus save=wis damage=1d4 type=psychic spends=malice"

[classes.Witch]
hit-die = 8
saves = ["wis", "cha"]
caster = "wis"
slots = "full"
pools.malice = { 1 = "{level+wis} short" }
features.Cackle = { 1 = "", 5 = "damage={level/2}D4" }
features."Uncanny Dodge" = 7

[subclasses.spellblade]
class = "fighter"
caster = "int"
slots = "third"
features."Keen Edge" = { 3 = "always if=melee crits=19" }

[weapons]
Katana = { words = "damage=1d8 type=slashing finesse", mastery = "vex" }
"""


def test_they_play_as_the_librarys_do_and_an_export_carries_them(run):
    Path("house.toml").write_text(f'base = "srd52"\n{WITCH}', "utf-8")
    lines = (
        "encounter Pit rules=house.toml", "add Bo hp=20", "add Yaga class=witch:6 wis=16 hp=20 pc",
        "yaga cackle bo vs fails rolled=1,1,1", "expect bo hp=17",
        "expect pool yaga malice left=8 max=9", "expect pool yaga slot3 left=3",
        "add Kai class=fighter:7 subclass=spellblade dex=16 hp=30", "expect pool kai slot2 left=2",
        "weapon kai katana mastery", "kai attack yaga 19 rolled=1,1", "expect yaga hp=15 effects=vexed",
        "rest short yaga hit-dice=1 rolled=3", "expect yaga hp=18",
    )  # fmt: skip
    with Ledger("campaign.db") as book:
        for line in lines:
            book.do(line)
    Path("house.toml").unlink()
    assert_both_exports_come_back(run)


def test_one_of_a_houses_class_keeps_its_features_under_other_rules(under):
    book = under(WITCH, "add Yaga class=witch:6 wis=16 hp=20 pc", "order", "end")
    for line in ("encounter Away rules=srd51", "add party", "set yaga wis=18", "rest short yaga hit-dice=1"):
        book.do(line)
    book.do("expect pool yaga malice max=9")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("hit-die = 8", "hitdie = 8", "Did you mean hit-die"),
        ("hit-die = 8", "hit-die = 7", "classes.witch: hit-die cannot be 7"),
        ("{level+wis} short", "{level+wiz} short", "pools.malice"),
        ("{level+wis} short", "{1d4} short", "has dice in it"),
        ("{level+wis} short", "3 daily", "cannot be daily"),
        ('5 = "damage', '25 = "damage', "not a level"),
        ('"Uncanny Dodge" = 7', '"Uncany Dodge" = 7', "Did you mean Uncanny Dodge"),
        ("crits=19", "crit-on=19", "Keen Edge"),
        ("always if=melee crits=19", "per=long", "needs uses="),
        ('class = "fighter"', 'class = ["fighter"]', "class cannot be"),
        ('slots = "third"', "features.Odd = [3]", "must be a table"),
        ("slashing finesse", "slashing always", "weapons.Katana: always is for a power"),
        ('"vex"', '"vexed"', "Did you mean vex"),
    ],
)
def test_a_bad_entry_is_refused_with_its_place(under, old, new, told):
    with pytest.raises(Refusal, match=told):
        under(WITCH.replace(old, new))
