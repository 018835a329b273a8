"""One victim at a time, piling on, and extra limbs."""

import pytest

from tests.rulesets.table import proves


@proves("levels.one-at-a-time")
def test_a_controller_cannot_raise_another_until_it_lets_go(given):
    fight = given("impose ana bo dominated", "impose ana cy").refuses("ana raise cy 10 vs 10", "levels.one-at-a-time")
    fight.when("ana release bo", "ana raise cy 10 vs 10").then("cy level=2")


@pytest.mark.parametrize(
    ("edge", "dice"),
    [
        ("set ana athletics=+10", "10 vs 10"),
        ("set ana size=huge", "10,10 vs 10,10"),
        ("set ana extra-limbs", "10 vs 10"),
        ("impose di cy restrained", ""),
    ],
)
@proves("levels.one-at-a-time")
def test_a_controllers_new_pair_stays_at_level_1_with_no_follow_up(given, edge, dice):
    fight = given("impose ana bo dominated", edge).when(f"ana grapple cy {dice}")
    fight.then("success", "grip ana cy level=1", "offers none")


@proves("levels.one-at-a-time")
def test_impose_obeys_it_too(given):
    fight = given("impose ana bo dominated").when("impose ana cy restrained").then("grip ana cy level=1")
    fight.refuses("impose ana cy dominated", "levels.one-at-a-time")


@proves("core.grip", under=["levels"])
def test_impose_sets_the_grip_back_to_level_1(given):
    given("impose bo ana dominated").when("impose ana bo dominated").then("grip bo ana level=1", "grip ana bo level=2")


@proves("levels.pile-on")
def test_a_restrained_creature_is_restrained_by_a_newcomer_without_a_roll(given):
    given("impose cy bo restrained").when("ana grapple bo").then("success margin=0", "grip ana bo level=3")
    given("impose cy bo restrained").when("ana tackle bo 1 vs 20").then("grip ana bo level=3", "ana prone", "bo prone")
    given("impose cy bo dominated").when("ana grapple bo 9 vs 10").then("failure")


@proves("levels.limbs")
def test_extra_limbs_dominate_at_once_if_the_check_succeeds(given):
    given("set ana extra-limbs").when("ana grapple bo 10 vs 10").then("bo level=2", "offers none")
    given("set ana extra-limbs").when("ana grapple bo 9 vs 10").then("bo level=0")


@proves("levels.limbs")
def test_their_control_is_escaped_at_disadvantage_but_not_their_plain_grip(given):
    given("set bo extra-limbs", "impose bo ana dominated").when("ana escape 15,5 vs 10").then("failure margin=-5")
    fight = given("set bo extra-limbs", "impose bo ana restrained", "bo attack cy 10")
    fight.when("ana escape 15,5 vs 10").then("failure margin=-5")
    given("set bo extra-limbs", "impose bo ana").when("ana escape 15 vs 10").then("success margin=5")


@proves("levels.limbs", "levels.several")
def test_the_disadvantage_is_against_that_creature_alone(given):
    fight = given("set bo extra-limbs", "impose bo ana dominated", "impose cy ana dominated")
    fight.when("ana escape 15,5 vs bo 10 vs cy 10").then("grip bo ana level=2", "grip cy ana level=1")
