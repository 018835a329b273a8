"""Trips, pushes, rushes and kicks."""

import pytest

from tests.rulesets.table import IN_TURNS, proves


@proves("levels.trip")
def test_a_trip_leaves_the_target_prone_and_unhurt(given):
    given().when("ana trip bo 10 vs 10").then("bo prone hp=20", "ana prone=no")
    given().when("ana trip bo 9 vs 10").then("bo prone=no")


@proves("levels.trip")
def test_the_prone_cannot_be_tripped(given):
    given("set bo prone").refuses("ana trip bo 10 vs 10", "levels.trip")


@pytest.mark.parametrize(
    ("maneuver", "rule"),
    [("trip bo", "trip"), ("push bo", "push"), ("maneuver bo kick", "maneuver"), ("tackle bo", "tackle")],
)
@proves("levels.check")
def test_a_maneuver_may_be_tried_at_level_1_but_not_at_level_2(given, maneuver, rule):
    given("impose cy ana").when(f"ana {maneuver} 10 vs 10").then("success")
    given("impose cy ana dominated").refuses(f"ana {maneuver} 10 vs 10", f"levels.{rule}")


@proves("levels.push")
def test_a_push_moves_the_target_5_ft_or_as_far_as_the_gm_says(given):
    given().when("ana push bo 19 vs 10").then("success ft=5")
    given().when("ana shove bo ft=15 10 vs 10").then("success ft=15")
    given().when("ana push bo 9 vs 10").then("failure ft=none")


@proves("levels.push")
def test_a_push_ends_the_targets_pairs_only_if_it_succeeds(given):
    held = ("impose cy bo dominated", "impose bo di")
    given(*held).when("ana push bo 10 vs 10").then("bo level=0", "cy level=0", "di level=0")
    given(*held).when("ana push bo 9 vs 10").then("bo level=2")


@proves("levels.push")
def test_a_partner_cannot_be_pushed(given):
    given("impose ana bo").refuses("ana push bo 10 vs 10", "levels.push")


@pytest.mark.parametrize(("face", "ft"), [(10, 5), (15, 5), (16, 6), (20, 10)])
@proves("levels.rush")
def test_a_rush_moves_a_foot_for_each_point_of_margin_and_at_least_5(given, face, ft):
    given().when(f"ana rush bo {face} vs 10").then(f"success ft={ft}")


@proves("levels.rush")
def test_a_rush_ends_the_targets_pairs_and_the_gm_may_name_its_distance(given):
    given("impose bo cy").when("ana rush bo ft=3 20 vs 10").then("success ft=3", "cy level=0")
    given("impose bo cy").when("ana rush bo 9 vs 10").then("failure ft=none", "cy level=1")


@proves("levels.rush")
def test_a_rusher_must_be_free_and_standing(given):
    given("impose ana cy").refuses("ana rush bo 10 vs 10", "levels.rush")
    given("set ana prone").refuses("ana rush bo 10 vs 10", "levels.rush")


@proves("levels.rush", "levels.actions")
def test_a_rush_takes_both_actions(given):
    given(IN_TURNS, "ana walk ft=5").refuses("ana rush bo 10 vs 10", "levels.actions")
    given(IN_TURNS, "ana attack bo 10").refuses("ana rush bo 10 vs 10", "levels.actions")
    given(IN_TURNS).when("ana rush bo 10 vs 10").refuses("ana walk ft=5", "levels.actions")


@proves("levels.maneuver")
def test_any_other_maneuver_is_decided_and_its_effect_is_left_to_the_gm(given):
    given().when('ana maneuver bo "a kick" 10 vs 10').then("success ft=none", "bo hp=20 conditions=none")
    given().when('ana maneuver bo "a kick" 9 vs 10').then("failure", "offers bo:aoo")
