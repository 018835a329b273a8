"""Secret words and secret creatures, a case at a time."""

import json

import pytest

from ledger import players
from tests.players.outputs import FIGHT, START, after


@pytest.mark.parametrize(
    "line",
    [
        "add Eel secret", "set ogre secret", "conceal ogre", "conceal", "encounter Pit secret", 'note "Hm." secret',
        'tag ogre "spawn" secret', "effect ana Rot secret", 'roll d20 "stealth" secret', "roll d20 secret",
        'end "They lose." secret',
    ],
)  # fmt: skip
def test_the_answer_to_anything_secret_says_that_it_is(table, line):
    assert "secret" in table.play(*START, "order", line).lower()


def test_the_gms_table_marks_secret_tags_and_effects(table):
    shown = table.play(*START, 'tag ana "cursed" secret', "effect ana Rot secret", "tag ana wet", "show")
    assert "Rot (secret), cursed (secret), wet\n" in shown


@pytest.mark.parametrize(
    "lines",
    [
        ["add Lurker secret"],
        ["add Lurker", "weapon lurker bite", "set lurker secret"],
        ["add Lurker", "conceal lurker", "rename lurker Thing", "remove thing"],
        ["add Lurker", "void last because it was next week's"],
        ["add Lurker secret", "lurker check stealth dc=5 20 force", "dispute last because no", "void last"],
        ['roll 1d20 "Ambush" secret', 'note "They are watched." secret'],
        ['tag ana "cursed" secret', 'tag ana "cursed" off'],
        ["effect ana Doom saves=-2 armor=-1 speed=half secret"],
        ["effect ogre poisoned secret", "effect ogre poisoned off"],
    ],
    ids=lambda lines: lines[-1],
)
def test_what_is_secret_leaves_no_trace(lines):
    rest = ("ana escape 12 vs 2", 'note "Free."')
    assert after(*FIGHT, *lines, *rest) == after(*FIGHT, *rest)


def test_a_round_with_only_a_secret_turn_in_it_has_no_heading():
    lurking = (
        "add Lurker secret",
        "order lurker ana ogre",
        "lurker walk ft=10",
        "next",
        *FIGHT[4:],
        "lurker walk ft=5",
    )
    assert after(*START, *lurking) == after(*FIGHT)


def test_a_secret_effect_costs_hp_without_its_name_or_its_saves():
    told = after(*FIGHT, "effect ogre Rot ongoing=3 save=con dc=30 repeat secret", "next", "next")
    assert "3 HP" in told["md"] and not any("Rot" in text or "save" in text for text in told.values())


@pytest.mark.parametrize(
    "lines",
    [
        ["effect ogre Rot ongoing=3 type=necrotic secret", "next"],
        ['effect ana Curse deals="3 [necrotic]" secret', "ana attack ogre 18 damage=2 type=slashing"],
        ['effect ogre Curse by=ana takes="3 [necrotic]" secret', "ana attack ogre 18 damage=2 type=slashing"],
    ],
    ids=["ongoing", "deals", "takes"],
)
def test_a_secret_effects_damage_has_no_type(table, lines):
    assert "necrotic" in table.play(*FIGHT, *lines) and not table.sees("necrotic")


def test_a_revealed_creature_is_one_creature():
    told = after(*FIGHT, 'add "Giant Eel" hp=9 secret', "eel attack ana 19 damage=4 force", "reveal eel")
    account = json.loads(told["campaign"])["encounters"][0]
    assert "the Ogre and the Giant Eel" in account["opening"] and "something" not in account["opening"]
    assert "Something" in account["story"][-1]["text"]


def test_a_secret_creature_that_leaves_is_still_a_sentence():
    told = after(*FIGHT, "add Eel secret", "impose eel ana", "remove eel")
    assert told["log"].splitlines()[-1].split(". ")[1] == "Something leaves"


def test_overkill_does_not_give_away_a_monsters_hp():
    told = after(*FIGHT, "ana attack ogre 19 damage=70")
    assert not any("54" in text or "59" in text for name, text in told.items() if name not in ("html", "page"))


def test_a_secret_creature_that_leaves_does_not_show_that_another_follows_it():
    lines = (*START, "add Eel secret", "impose eel ana", "order ana eel ogre", "next")
    lurking = (*START, "add Eel secret", "add Zyx secret", "impose eel ana", "order ana eel zyx ogre", "next")
    assert after(*lurking, "remove eel", "next")["log"] == after(*lines, "remove eel")["log"]


def test_the_order_of_two_names_does_not_count_secret_creatures():
    lines = ("add Ana pc", "add Bo", "order ana bo", "impose ana bo")
    start = "encounter Pit rules=levels seed=1"
    told = [after(start, f"add Zyx count={count} secret", *lines, "remove bo")["md"] for count in (2, 8)]
    assert told[0] == told[1] and "came apart" in told[0]


@pytest.mark.parametrize(
    ("before", "during"),
    [
        (["effect ogre Rot ongoing=99"], ["next", ""]),
        (["damage ana,ogre 99"], ["next", "", "next", "next", ""]),
        ([], ["ana attack ogre 15 for 2", "next", "zyx act Dodge", "", "ogre cast Shield"]),
    ],
    ids=["the next one falls", "all are down", "an interrupt"],
)
def test_a_secret_creatures_turn_leaves_no_trace(before, during):
    """An empty line stands where its turn is passed."""
    lurking = after(*START, "add Zyx secret", *before, "order ana zyx ogre", *(each or "next" for each in during))
    assert lurking == after(*START, *before, "order ana ogre", *(each for each in during if each and "zyx" not in each))


def test_a_save_that_is_due_waits_through_a_secret_turn(table):
    table.play(*START, "add Zyx secret", "order ana zyx ogre", "ana cast Bless ana", "next", "damage ana 2", "next")
    assert "Due: Ana's concentration save" in players.shown(table.session.fight())


def test_what_ends_as_a_secret_turn_starts_is_told_with_the_next_known_turn():
    start = (*START, "effect ana Hexed rounds=1")
    lurking = after(*start, "add Zyx secret", "order zyx ana ogre", *["next"] * 4)
    assert lurking == after(*start, "order ana ogre", "next", "next") and "Hexed ends" in lurking["log"]
    skipping = after(*start, "add Zyx secret", "order zyx ana ogre", "next", "next", "next ana")
    assert skipping == lurking
