"""Whatever a reader is given, it answers with usable entries or a refusal."""

import copy
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import printable
from ledger.dice.notation import parse
from ledger.model.stats import SIZES, WEAPON_KINDS
from tests.bestiary.samples import BEYOND, FILES, FOUNDRY_YAML, RECORDS, item, reading, weapon
from tests.bestiary.test_foundry import armor, effect, hero
from tests.scale import either, scaled

SCRAPS = st.sampled_from(
    [
        *'\n\t,;|"“”()+-−0/*#<>{}[].:',
        *(
            "",
            "NA",
            "1d6",
            "²",
            "٣",
            "9" * 5000,
            "1e99",
            "@mod",
            "@abilities.str.value",
            "STR",
            "AC 9\n",
            "Hit: ",
        ),
    ]
) | st.text(max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | SCRAPS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "name", "x"]), inner),
    max_leaves=3,
)
BELT = item("Belt", "feat", [effect("system.abilities.str.value", 2, "@scale.monk.swift-feet")])
SUBJECTS = RECORDS | {"character": hero(BELT, armor("medium", 14, 2), weapon("Mace", 1, 6, "simpleM"))}


def check(content):
    try:
        result = reading(content)
    except Refusal as refusal:
        assert refusal.message.startswith("file")
        return
    assert result.entries or result.problems
    assert len({key(entry.sheet.name) for entry in result.entries}) == len(result.entries)
    for entry in result.entries:
        sheet = entry.sheet
        assert sheet.name == printable(sheet.name).strip() != ""
        assert sheet.size in SIZES
        assert sheet.hp is None or sheet.hp > 0
        assert sheet.speed >= 0
        assert all(abs(value) <= 1_000_000 for value in sheet.stats().values() if not isinstance(value, str))
        for held in sheet.weapons:
            assert held.name and held.kind in WEAPON_KINDS and abs(held.hit or 0) <= 1_000_000
            assert held.dice is None or str(parse(held.dice)) == held.dice


def places(value):
    """Every container in a JSON value, with each of its keys."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for name in keys:
        yield value, name
        yield from places(value[name])


@pytest.mark.parametrize("kind", SUBJECTS)
@settings(max_examples=scaled(15, short=8))
@given(st.lists(st.tuples(st.integers(0, 999), VALUES), min_size=1, max_size=3))
def test_a_record_with_any_values_anywhere(kind, changes):
    record = copy.deepcopy(SUBJECTS[kind])
    spots = list(places(record))
    for at, value in changes:
        container, name = spots[at % len(spots)]
        container[name] = value
    check(json.dumps(record))


@pytest.mark.parametrize("kind", ["sheet", "text-2014", "text-2024", "database", "note", "fight-club"])
@settings(max_examples=scaled(20, short=10))
@given(st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 30), SCRAPS), min_size=1, max_size=5))
def test_a_file_with_any_cuts_and_scraps(kind, edits):
    text = FILES[kind]
    for at, length, scrap in edits:
        at %= len(text)
        text = text[:at] + scrap + text[at + length :]
    check(text)


@given(st.binary(max_size=200) | st.lists(SCRAPS).map("".join))
def test_any_file_at_all(content):
    check(content)


@pytest.mark.parametrize("kind", [*FILES, "foundry-yaml", "beyond"])
def test_a_huge_number_anywhere(kind):
    text = (FILES | {"foundry-yaml": FOUNDRY_YAML, "beyond": json.dumps(BEYOND)})[kind]
    huge = ["9" * 5000, "1e999", "9" * 19, "-" + "9" * 400, "0x" + "f" * 6000]
    for at, number in enumerate(list(re.finditer(r"\d+", text))[:: either(4, 1)]):
        for each in either([huge[at % len(huge)]], huge):
            check(text[: number.start()] + each + text[number.end() :])
