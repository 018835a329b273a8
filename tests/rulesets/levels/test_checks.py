"""The check itself, its limit, size, and several opponents."""

import pytest

from tests.rulesets.table import IN_TURNS, proves


@proves("levels.check", tie="actor")
def test_a_check_succeeds_on_a_margin_of_0_and_fails_on_minus_1(given):
    given().when("ana trip bo 10 vs 10").then("success margin=0")
    given().when("ana trip bo 9 vs 10").then("failure margin=-1")


@proves("levels.check", tie="defender")
def test_ties_can_go_to_the_defender_but_only_where_there_was_a_roll(given):
    given().when("ana trip bo 10 vs 10").then("failure margin=0")
    given().when("ana trip bo 11 vs 10").then("success margin=1")
    given().when("ana trip bo vs willing").then("success margin=0")


@proves("levels.check")
def test_the_actor_rolls_athletics_however_good_its_acrobatics(given):
    fight = given("set ana athletics=+2 acrobatics=+9")
    fight.refuses("ana trip bo acrobatics 10 vs 10", "levels.check")
    fight.when("ana trip bo 10 vs 10").then("success margin=2")


@proves("levels.check")
def test_the_opponent_rolls_its_better_skill_unless_it_names_the_other(given):
    given("set bo athletics=+1 acrobatics=+4").when("ana trip bo 10 vs 10").then("failure margin=-4")
    given("set bo athletics=+4 acrobatics=+1").when("ana trip bo 10 vs 10").then("failure margin=-4")
    given("set bo athletics=+1 acrobatics=+4").when("ana trip bo 10 vs 10 athletics").then("failure margin=-1")


@proves("levels.check", attack_modes_on_checks="no")
def test_advantage_and_disadvantage_on_attacks_do_not_touch_checks(given):
    given("set ana prone").when("ana trip bo 12 vs 10").then("success margin=2")
    given("impose cy bo dominated").when("ana trip bo 12 vs 10").then("success margin=2")
    given("impose bo ana dominated").when("ana escape 12 vs 10").then("success margin=2")


@proves("levels.check", attack_modes_on_checks="yes")
def test_attack_modes_can_be_made_to_touch_the_actors_roll_alone(given):
    given("set ana prone").when("ana trip bo 15,5 vs 10").then("failure margin=-5")
    given("impose bo ana dominated").when("ana escape 15,5 vs 10").then("failure margin=-5")
    given("impose cy bo dominated").when("ana trip bo 5,15 vs 10").then("success margin=5")
    given("impose cy bo dominated", "set ana prone").when("ana trip bo 12 vs 10").then("success margin=2")


@pytest.mark.parametrize("check", ["grapple cy", "tackle cy", "raise bo", "move bo", "throw bo", "joint bo", "escape"])
@proves("levels.grapple-check")
def test_no_grapple_check_may_follow_another_in_the_same_turn(given, check):
    fight = given("set ana proficient", "impose ana bo dominated", "impose ana di", IN_TURNS)
    fight.when("ana move di 5 vs 10").then("failure")
    fight.refuses(f"ana {check} 10 vs 10", "levels.grapple-check")
    fight.when("next ana", f"ana {check} 5 vs 10").then("failure margin=-5")


@proves("levels.grapple-check", check_limit="turn")
def test_the_limit_holds_although_an_action_is_left(given):
    given("impose ana bo", IN_TURNS, "ana raise 5 vs 10").refuses("ana move bo 10 vs 10", "levels.grapple-check")


@proves("levels.grapple-check", check_limit="action")
def test_the_limit_can_be_lifted_for_all_but_starting_a_grapple(given):
    given("impose ana bo", IN_TURNS, "ana raise 5 vs 10").when("ana move bo 10 vs 10").then("success")
    fight = given("set ana attacks=2", IN_TURNS, "ana grapple bo 5 vs 10")
    fight.refuses("ana tackle cy 10 vs 10", "levels.grapple-check")


@proves("levels.follow-up", "levels.counter")
def test_follow_ups_counters_reactions_and_opposing_rolls_do_not_count_towards_the_limit(given):
    given(IN_TURNS, "ana grapple bo 10 vs 10").when("ana follow 10 vs 10").then("bo level=2")
    fight = given(IN_TURNS, "bo grapple ana reaction 1 vs 11")
    fight.when("ana counter 10 vs 10", "ana raise bo 10 vs 10").then("bo level=2")
    given(IN_TURNS).when("ana grapple bo reaction 10 vs 10", "ana raise bo 10 vs 10").then("bo level=2")


@proves("levels.trip")
def test_other_maneuvers_are_not_grapple_checks_and_so_ignore_the_limit_and_size(given):
    fight = given("set ana attacks=4 size=huge", IN_TURNS, "ana grapple bo 1,2 vs 9,10")
    fight.when("ana trip bo 10 vs 10", "ana push bo 10 vs 10", "ana maneuver bo kick 10 vs 10").then("success margin=0")
    given("set ana size=tiny").when("ana rush bo 10 vs 10").then("success margin=0")


@proves("levels.size", size_applies_to="both")
def test_the_larger_side_has_advantage_and_the_smaller_disadvantage(given):
    given("set ana size=large").when("ana grapple bo 5,12 vs 18,9").then("success margin=3")
    given("set bo size=large").when("ana grapple bo 5,12 vs 8,9").then("failure margin=-4")
    given().refuses("ana grapple bo 5,12 vs 9", "core.advantage")


@proves("levels.size", size_applies_to="actor")
def test_size_can_be_kept_from_the_opponents_roll(given):
    given("set ana size=large").when("ana grapple bo 5,12 vs 9").then("success margin=3")
    given("set bo size=large").when("ana grapple bo 5,12 vs 9").then("failure margin=-4")


@proves("levels.size")
def test_nobody_is_too_large_to_grapple(given):
    fight = given("set ana size=tiny", "set bo size=gargantuan")
    fight.when("ana grapple bo 12,13 vs 10,11").then("success margin=1", "bo level=1")


@proves("levels.size")
def test_two_sizes_up_dominates_at_once_but_one_does_not_and_the_check_must_succeed(given):
    given("set ana size=large").when("ana grapple bo 10,10 vs 10,10").then("bo level=1")
    given("set ana size=huge").when("ana grapple bo 10,10 vs 10,10").then("bo level=2", "offers none")
    given("set ana size=huge").when("ana grapple bo 9,9 vs 10,10").then("failure", "bo level=0")


@proves("levels.several")
def test_one_roll_of_two_dice_is_read_as_the_first_the_higher_or_the_lower(given):
    crowd = ("set cy size=large", "set di size=small", "impose bo ana", "impose cy ana", "impose di ana")
    given(*crowd).when("ana escape 12,6 vs bo 12 vs cy 6,6 vs di 12,12").then("success margin=0")
    given(*crowd).when("ana escape 6,12 vs bo 7 vs cy 7,7 vs di 12,12").then("partial", "bo level=1", "di level=0")
    given(*crowd).when("ana escape 12,6 vs bo 12 vs cy 7,7 vs di 13,13").then("partial", "bo level=0", "cy level=1")


@proves("levels.several")
def test_one_die_serves_when_no_pairing_has_advantage_or_disadvantage(given):
    fight = given("impose bo ana", "impose cy ana")
    fight.refuses("ana escape 12,6 vs bo 10 vs cy 10", "core.advantage")
    fight.when("ana escape 12 vs bo 10 vs cy 15").then("partial margin=-3")
