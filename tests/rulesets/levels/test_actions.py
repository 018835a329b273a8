"""The standard action and the move action."""

import pytest

from tests.rulesets.table import IN_TURNS, proves


@proves("levels.actions")
def test_a_turn_has_one_attack_and_a_move(given):
    fight = given(IN_TURNS).when("ana attack bo 10").refuses("ana attack bo 10", "levels.actions")
    fight.when("ana walk ft=30").refuses("ana walk ft=5", "levels.actions")


@proves("levels.actions")
def test_a_second_move_takes_the_standard_action(given):
    fight = given("set ana prone", IN_TURNS).when("ana stand", "ana walk ft=30")
    fight.refuses("ana attack bo 10", "levels.actions").refuses("ana walk ft=5", "levels.actions")


@proves("levels.actions")
def test_moving_a_partner_takes_the_move_action_or_else_the_standard_one(given):
    given("impose ana bo", IN_TURNS).when("ana move bo 10 vs 10", "ana attack bo 10").then("success")
    fight = given(IN_TURNS, "ana walk ft=5", "impose ana bo").when("ana move bo 10 vs 10")
    fight.refuses("ana attack bo 10", "levels.actions")


@proves("levels.actions")
def test_a_full_attack_goes_up_to_its_attacks_and_takes_the_move_too(given):
    fight = given("set ana attacks=3", IN_TURNS).when("ana attack bo 10", "ana trip bo 10 vs 10")
    fight.refuses("ana walk ft=5", "levels.actions")
    fight.when("ana attack bo 10").refuses("ana attack bo 10", "levels.actions")


@proves("levels.actions")
def test_there_is_no_full_attack_after_a_move(given):
    fight = given("set ana attacks=2", IN_TURNS, "ana walk ft=5").when("ana attack bo 10")
    fight.refuses("ana attack bo 10", "levels.actions")


@proves("levels.actions")
def test_there_is_no_full_attack_in_a_grapple_or_begun_in_one(given):
    given("set ana attacks=2", IN_TURNS, "ana grapple bo 10 vs 10").refuses("ana attack bo 10", "levels.actions")
    fight = given("set ana attacks=2", "impose ana bo", IN_TURNS, "ana attack bo 10", "separate ana bo")
    fight.refuses("ana attack bo 10", "levels.actions")
    given("set ana attacks=2", IN_TURNS, "ana attack bo 10").when("ana grapple bo 10 vs 10").then("success")


@pytest.mark.parametrize("action", ["raise bo 10 vs 10", "throw bo 10 vs 10", "joint bo 5 vs 10", "item rope"])
@proves("levels.actions")
def test_these_take_the_standard_action(given, action):
    wrestling = ("set ana proficient", "impose ana bo dominated", IN_TURNS)
    given(*wrestling, "ana attack cy 10").refuses(f"ana {action}", "levels.actions")
    given(*wrestling).when(f"ana {action}").refuses("ana attack cy 10", "levels.actions")


@proves("levels.actions")
def test_an_escape_takes_the_standard_action_and_leaves_the_move(given):
    fight = given("impose bo ana", IN_TURNS).when("ana escape 10 vs 10")
    fight.refuses("ana attack bo 10", "levels.actions").when("ana walk ft=30").then("done ft=30")


@pytest.mark.parametrize("maneuver", ["trip ana", "push ana", "maneuver ana kick", "grapple ana", "tackle ana"])
@proves("core.reaction", under=["levels"])
def test_a_maneuver_that_costs_an_attack_may_be_a_reaction(given, maneuver):
    given(IN_TURNS).when(f"bo {maneuver} reaction 10 vs 10").then("success")


@pytest.mark.parametrize("action", ["rush cy 10 vs 10", "raise ana 10 vs 10", "escape 10 vs 10", "item rope"])
@proves("levels.actions")
def test_nothing_else_may_be_a_reaction(given, action):
    given("impose ana bo", IN_TURNS).refuses(f"bo {action} reaction", "levels.actions")
