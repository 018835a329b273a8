"""The 2024 rules: a save against a DC."""

import pytest

from tests.rulesets.table import IN_TURNS, proves

STRONG = "set ana str=16 pb=3 athletics=+9"


@pytest.mark.parametrize("maneuver", ["grapple", "push", "trip"])
@proves("srd52.dc", dc_base=8)
def test_the_target_resists_by_meeting_8_plus_str_plus_proficiency(given, maneuver):
    fight = given(STRONG).when(f"ana {maneuver} bo vs 14").then("failure margin=0")
    fight.when(f"ana {maneuver} bo vs 13").then("success margin=1")


@proves("srd52.dc", dc_base=10)
def test_the_base_of_the_dc_can_be_changed_for_escapes_too(given):
    fight = given().when("ana grapple bo vs 12").then("failure margin=0").when("ana grapple bo vs 11").then("success")
    fight.when("bo escape 11").then("failure margin=-1")


@proves("srd52.dc")
def test_the_target_makes_its_better_save_unless_it_names_the_other(given):
    nimble = "set bo str-save=+1 dex-save=+4 acrobatics=+9"
    given(nimble).when("ana trip bo vs 10").then("failure margin=-4")
    given(nimble).when("ana trip bo vs 10 str").then("failure margin=-1")


@proves("srd52.dc")
def test_the_actor_does_not_roll(given):
    given().when("ana trip bo 1 vs 9").then("success margin=1")


@proves("srd52.escape", "srd52.dc")
def test_meeting_the_same_dc_escapes(given):
    fight = given(STRONG, "impose ana bo").when("bo escape 13").then("failure margin=-1")
    fight.when("bo escape 14").then("success margin=0", "bo level=0")


@pytest.mark.parametrize("action", ["grapple ana vs 9", "push ana vs 9", "trip ana vs 9", "attack ana 10"])
@proves("srd52.actions")
def test_any_unarmed_strike_may_be_a_reaction_but_an_escape_may_not(given, action):
    fight = given("impose ana bo", IN_TURNS).refuses("bo escape reaction 10", "srd52.actions")
    fight.when(f"bo {action} reaction").then("success")


@proves("srd52.grappled")
def test_the_grappled_attack_at_disadvantage_except_against_a_grappler(given):
    fight = given("set bo pb=+0", "impose ana bo", "impose cy bo").when("bo attack di 15,5").then("failure margin=-5")
    fight.when("bo attack ana 10").then("success margin=0").when("bo attack cy 10").then("success margin=0")


@proves("srd52.drag")
def test_the_tiny_are_dragged_at_full_speed_by_anyone(given):
    small = ("set ana,cy size=small", "set bo size=tiny", "impose ana bo", IN_TURNS)
    given(*small).when("ana drag ft=30").then("done ft=30")
    given(*small, "impose ana cy").refuses("ana drag ft=16", "*.drag")
