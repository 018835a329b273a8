"""The 2014 rules: opposed checks."""

import pytest

from tests.rulesets.table import IN_TURNS, proves


@pytest.mark.parametrize("action", ["grapple bo", "push bo", "trip bo", "escape cy"])
@proves("srd51.contest", tie="defender")
def test_a_tie_fails(given, action):
    fight = given("impose cy ana").when(f"ana {action} 10 vs 10").then("failure margin=0")
    fight.when(f"ana {action} 11 vs 10").then("success margin=1")


@pytest.mark.parametrize("action", ["grapple bo", "escape cy"])
@proves("srd51.contest", tie="actor")
def test_ties_can_go_to_the_actor_in_escapes_too(given, action):
    fight = given("impose cy ana").when(f"ana {action} 9 vs 10").then("failure margin=-1")
    fight.when(f"ana {action} 10 vs 10").then("success margin=0")


@proves("srd51.contest")
def test_the_actors_athletics_faces_the_targets_choice_of_skill(given):
    skilled = "set ana,bo athletics=+2 acrobatics=+5"
    given(skilled).when("ana trip bo 10 vs 10").then("failure margin=-3")
    given(skilled).when("ana trip bo 11 vs 10 athletics").then("success margin=1")
    given(skilled).refuses("ana trip bo acrobatics 10 vs 10", "srd51.contest")


@proves("srd51.escape")
def test_the_grappler_holds_on_with_athletics(given):
    given("impose bo ana", "set bo athletics=+2 acrobatics=+5").when("ana escape 13 vs 10").then("success margin=1")


@proves("srd51.actions")
def test_only_attacks_and_spells_may_be_reactions(given):
    fight = given(IN_TURNS)
    for maneuver in ("grapple", "push", "trip"):
        fight.refuses(f"bo {maneuver} ana reaction 11 vs 10", "srd51.actions")
    fight.when("bo attack ana reaction 10", "cy cast Ward reaction").then("done")


@proves("core.attack", under=["srd51"])
def test_a_grapple_changes_nobodys_attacks(given):
    fight = given("impose ana bo").when("bo attack cy hit=+0 10").then("success margin=0")
    fight.when("ana attack bo with=other 10").then("success margin=0")


@proves("srd51.drag")
def test_being_tiny_is_not_enough_to_be_dragged_at_full_speed(given):
    fight = given("set ana size=small", "set bo size=tiny", "impose ana bo", IN_TURNS)
    fight.refuses("ana drag ft=16", "*.drag").when("ana drag ft=15").then("done ft=15")
