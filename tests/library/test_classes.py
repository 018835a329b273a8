"""The class tables, against the SRD's and in themselves."""

import re

import pytest

from ledger import Ledger
from ledger.base.names import key
from ledger.library import classes, powers
from ledger.library.editions import EDITION_2014, EDITION_2024, EDITIONS
from ledger.model.creature import Creature
from ledger.model.limits import POOLS, POWERS
from tests.laws.exports import assert_both_exports_come_back
from tests.scale import some

SUBCLASSES = {name: subclass for subclass, name in classes.subclass_names(EDITION_2014).items()}


def character(name, level):
    return Creature("Ana", classes=f"{name}:{level}", subclass=SUBCLASSES[name], pb=classes.proficiency_bonus(level))


def slots(written, edition):
    gains = classes.gains(Creature("Ana", classes=written), edition)
    return [each.max for each in gains.pools if each.name.startswith("slot")]


@pytest.fixture
def chapters(shared):
    text = (shared / "data/srd/5.2/classes.md").read_text("utf-8")
    return {each.split()[0].lower(): each for each in text.split("\n## ")[1:]}


def rows(chapter):
    table = re.search(r"(?s) Features\W*<table.*?</table>", chapter)[0]
    found = [re.findall(r"<td[^>]*>(.*?)</td>", row) for row in re.findall(r"(?s)<tr>.*?</tr>", table)]
    by_level = {int(row[0]): row for row in found if row}
    assert len(by_level) == 20
    return by_level


@pytest.mark.parametrize(("name", "columns"), [("wizard", 9), ("paladin", 5)])
def test_slots_are_those_of_the_2024_tables(chapters, name, columns):
    for level, row in rows(chapters[name]).items():
        assert slots(f"{name}:{level}", EDITION_2024) == [int(each) for each in row[-columns:] if each.isdigit()]


@pytest.mark.parametrize(
    ("name", "column", "pool"),
    [
        ("barbarian", 3, "Rage"), ("cleric", 3, "channel divinity"), ("druid", 3, "Wild Shape"),
        ("fighter", 3, "Second Wind"), ("monk", 4, "focus points"), ("paladin", 3, "channel divinity"),
        ("ranger", 3, "Hunter's Mark"), ("sorcerer", 3, "sorcery points"), ("warlock", 6, "pact"),
    ],
)  # fmt: skip
def test_uses_are_those_of_the_2024_tables(chapters, name, column, pool):
    for level, row in rows(chapters[name]).items():
        found = [
            str(each.max) for each in classes.gains(character(name, level), EDITION_2024).pools if each.name == pool
        ]
        assert found == [row[column]] * row[column].isdigit(), level


def test_every_feature_of_2024_comes_at_its_level_or_needs_no_entry(chapters):
    for name in classes.BUILT_IN:
        idle, seen = classes.others(character(name, 20), EDITION_2024), set()
        for level, title in re.findall(r"#### Level (\d+): (.*)", chapters[name]):
            title = title.replace("’", "'").strip()
            if key(title) in idle | seen or re.search("Subclass|Spells$|Extra Attacks|Evasion", title):
                continue
            seen.add(key(title))
            gained = (
                classes.gains(character(name, each), EDITION_2024).features for each in (int(level), int(level) - 1)
            )
            now, before = ({key(one.name.partition(" (")[0]) for one in each} for each in gained)
            is_chosen = key(title) not in now and powers.find(title)
            assert is_chosen or key(title) in now - before, f"{name} {level}: {title}"


@pytest.mark.parametrize(
    ("written", "expected"),
    [("paladin:1", []), ("paladin:5", [4, 2]), ("paladin:5,wizard:1", [4, 2]), ("paladin:1,cleric:2", [3])],
)
def test_a_half_casters_slots_in_2014(written, expected):
    assert slots(written, EDITION_2014) == expected


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda each: each.year)
def test_each_feature_is_an_entry_of_its_edition_and_there_is_room_for_more(edition):
    for name in classes.BUILT_IN:
        gains = classes.gains(character(name, 20), edition)
        assert all(edition.year in powers.find(each.name).years for each in gains.features), name
        assert len(gains.features) < POWERS / 4 and len(gains.pools) < POOLS / 4


@pytest.mark.parametrize("rules", ["srd51", "srd52"])
def test_a_level_20_party_goes_on_to_the_next_fight_and_through_an_export(run, rules):
    with Ledger("campaign.db") as book:
        book.do(f"encounter Muster rules={rules}")
        for name in some(classes.BUILT_IN, 2, rules):
            book.do(f"add {name.title()}a class={name}:20 subclass={SUBCLASSES[name]} hp=9 pc")
            assert len(book.do(f"show {name}a").text.splitlines()) < 12
        for line in ("order", "end", "encounter Next", "add party", "order"):
            book.do(line)
    assert_both_exports_come_back(run)
