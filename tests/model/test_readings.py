"""What the model works out from stored values runs whenever a ledger is read, so it is part of the format.

A change that fails one of these changes fights that have already been played.
"""

import attrs
import pytest

from ledger.model.activity import Modifier
from ledger.model.creature import Creature, modifier
from ledger.model.effect import Effect
from ledger.model.state import Grip, State

BO = Creature("Bo", "1.1", hp=9, maxhp=9).with_stats({"dex": 14, "wis": 17})


def under(*changes, names="abcdef", **more):
    effects = tuple(
        Effect(name, "2.1", (Modifier(*pair),), **more)
        for name, each in zip(names, changes, strict=False)
        for pair in each.items() or [("saves", "+0")]
    )
    return attrs.evolve(BO, effects=effects)


def state_of(creature, *grips):
    return State(creatures={creature.id: creature}, grips=grips)


@pytest.mark.parametrize(("score", "expected"), [(0, -5), (1, -5), (9, -1), (10, 0), (11, 0), (12, 1), (30, 10)])
def test_a_modifier(score, expected):
    assert modifier(score) == expected


def test_a_bonus_moves_with_its_score():
    trained = BO.with_stats({"stealth": 6})
    assert (trained.bonus("stealth"), trained.with_stats({"dex": 10}).bonus("stealth")) == (6, 4)
    assert (BO.bonus("perception"), BO.bonus("dex-save"), BO.term("spell"), BO.term("pb")) == (3, 2, 3, 2)


def test_armor_class():
    assert (BO.armor_class, BO.with_stats({"ac": 17}).armor_class) == (12, 17)
    assert under({"armor": "+5"}, {"armor": "-1"}).armor_class == 16


def test_of_two_effects_with_one_name_the_older_counts_and_a_dormant_one_never():
    assert under({"armor": "+2"}, {"armor": "+5"}, names=("Ward", "ward")).armor_class == 14
    assert under({"armor": "+2"}, dormant=True).armor_class == 12


@pytest.mark.parametrize(("grows", "size"), [("+1", "large"), ("-1", "small"), ("+9", "gargantuan"), ("-9", "tiny")])
def test_size(grows, size):
    assert under({"grows": grows}).current_size == size


@pytest.mark.parametrize(
    ("changes", "speed"),
    [([], 30), (["half", "+15"], 22), (["half", "half"], 15), (["-40"], 0), (["+10", "0"], 0)],
)
def test_speed_takes_additions_then_half_then_zero(changes, speed):
    assert state_of(under(*({"speed": each} for each in changes))).speed(BO.id) == speed


def test_the_held_and_the_incapacitated_have_no_speed():
    assert state_of(BO, Grip("2.1", BO.id)).speed(BO.id) == 0
    assert state_of(attrs.evolve(BO, hp=0)).speed(BO.id) == 0


@pytest.mark.parametrize(
    ("creature", "conditions"),
    [
        (BO, []),
        (attrs.evolve(BO, hp=0), ["incapacitated"]),
        (BO.with_stats({"incapacitated": True, "prone": True}), ["incapacitated", "prone"]),
        (under({}, conditions=("stunned", "incapacitated")), ["incapacitated", "stunned"]),
        (attrs.evolve(BO, hp=0, fate="dying"), ["dying", "incapacitated", "unconscious"]),
        (attrs.evolve(BO, hp=0, fate="stable"), ["incapacitated", "stable", "unconscious"]),
        (attrs.evolve(BO, hp=None, fate="dead"), ["dead", "incapacitated", "prone"]),
    ],
)
def test_conditions(creature, conditions):
    assert state_of(creature).conditions(BO.id) == conditions


def test_a_grip_confers_what_was_stored_with_it():
    state = state_of(BO, Grip("2.1", BO.id, 2, conditions=("grappled", "entwined")), Grip("3.1", BO.id))
    assert (state.conditions(BO.id), state.level(BO.id)) == (["entwined", "grappled"], 2)


def test_sides():
    sides = [BO.with_stats(each).team for each in ({}, {"pc": True}, {"side": "watch"}, {"object": True})]
    assert sides == ["foes", "party", "watch", None]
