"""The grapple and the three holds, dragging and letting go."""

import pytest

from tests.rulesets.table import IN_TURNS, proves

CHOKING = ("impose ana bo choke", IN_TURNS)


@proves("holds.grapple")
def test_a_grip_runs_one_way_and_can_be_returned(given):
    fight = given().when("ana grapple bo 9 vs 10").then("bo level=0")
    fight.when("ana grapple bo 20 vs 1").then("grip ana bo level=1 holds=none", "ana conditions=none speed=30")
    fight.when("bo grapple ana 10 vs 10").then("grip bo ana level=1", "grip ana bo level=1")


@proves("holds.grapple")
def test_there_is_no_second_grip_on_the_same_creature(given):
    given("impose ana bo").refuses("ana grapple bo 10 vs 10", "holds.grapple")


@pytest.mark.parametrize("hold", ["pin", "choke", "throw"])
@proves("holds.contest")
def test_a_hold_needs_a_grip_and_a_failed_one_keeps_it(given, hold):
    given("impose bo ana").refuses(f"ana {hold} bo 10 vs 10", f"holds.{hold}")
    given("impose ana bo").when(f"ana {hold} 9 vs 10").then("grip ana bo level=1 holds=none", "bo hp=20")


@proves("holds.pin")
def test_a_pin_restrains_and_cannot_be_repeated(given):
    fight = given("impose ana bo").when("ana pin 10 vs 10").then("bo conditions=grappled,pinned,restrained level=1")
    fight.refuses("ana pin 10 vs 10", "holds.pin")


@proves("holds.pin", "holds.choke", holds_stack="yes")
def test_a_grip_can_have_both_holds(given):
    given("impose ana bo").when("ana pin 10 vs 10", "ana choke 10 vs 10").then("grip ana bo holds=pin,choke")


@proves("holds.pin", "holds.choke", holds_stack="no")
def test_a_new_hold_can_replace_that_grips_other_one(given):
    fight = given("impose ana bo pin", "impose cy bo pin").when("ana choke 10 vs 10")
    fight.then("grip ana bo holds=choke", "grip cy bo holds=pin").when("ana pin 10 vs 10").then("grip ana bo holds=pin")


@proves("holds.choke")
def test_a_choke_needs_a_victim_that_breathes_and_cannot_be_repeated(given):
    given("impose ana bo", "set bo breathless").refuses("ana choke 10 vs 10", "holds.choke")
    fight = given("impose ana bo").when("ana choke 10 vs 10").then("bo conditions=choking,grappled hp=20")
    fight.refuses("ana choke 10 vs 10", "holds.choke")


@proves("holds.choke", choke_timing="turn-end", choke_damage="1d4")
def test_a_choke_takes_1d4_at_the_end_of_each_of_the_victims_turns(given):
    fight = given(*CHOKING).when("next").then("bo hp=20").refuses("next rolled=5")
    fight.when("next rolled=4").then("bo hp=16").when("next cy rolled=1").then("bo hp=15")


@proves("holds.choke", choke_timing="turn-start")
def test_it_can_come_as_the_turn_starts_before_any_escape(given):
    given(*CHOKING).when("next rolled=3").then("bo hp=17", "turn bo").when("next").then("bo hp=17")


@proves("holds.choke", choke_damage="2d6")
def test_its_dice_can_be_changed(given):
    given(*CHOKING).when("next cy rolled=6,5").then("bo hp=9")


@proves("holds.choke")
def test_it_comes_once_however_many_choke_and_no_die_is_rolled_at_0_hp(given):
    given("impose cy bo choke", *CHOKING).when("next cy rolled=2").then("bo hp=18")
    given(*CHOKING, "damage bo 20").when("next cy").then("bo hp=0 choking")


@proves("holds.escape")
def test_a_victim_that_escapes_in_its_turn_loses_nothing(given):
    given(*CHOKING, "next").when("bo escape 11 vs 10", "next").then("bo hp=20 choking=no")


@proves("holds.throw", throw_damage="1d6")
def test_a_throw_deals_1d6_and_leaves_the_target_prone(given):
    fight = given("impose ana bo").refuses("ana throw 10 vs 10 rolled=7")
    fight.when("ana trip 10 vs 10 rolled=6").then("bo hp=14 prone level=0", "ana prone=no")


@proves("holds.throw", throw_damage="1d10")
def test_the_throws_die_can_be_changed(given):
    given("impose ana bo").when("ana throw 10 vs 10 rolled=10").then("bo hp=10")


@proves("holds.throw")
def test_a_throw_ends_the_grips_between_the_two_and_no_others(given):
    fight = given("impose ana bo", "impose bo ana", "impose cy bo", "impose bo di").when("ana throw 10 vs 10 rolled=1")
    fight.then("grip ana bo level=0", "grip bo ana level=0", "grip cy bo level=1", "grip bo di level=1")


@proves("holds.drag")
def test_dragging_costs_two_feet_for_each_foot_and_no_action(given):
    fight = given("impose ana bo", IN_TURNS).refuses("ana drag ft=16", "holds.drag")
    fight.when("ana drag ft=10").then("done ft=10", "grip ana bo level=1")
    fight.refuses("ana drag ft=6", "holds.drag").when("ana drag bo ft=5", "ana pin 10 vs 10").then("success")


@proves("holds.drag")
def test_everyone_held_comes_along_out_of_their_other_grips(given):
    fight = given("impose ana bo", "impose ana cy", "impose di bo", "impose cy di").when("ana drag bo ft=5")
    fight.then("grip ana bo level=1", "grip ana cy level=1", "grip di bo level=0", "grip cy di level=0")


@proves("holds.drag")
def test_dragging_needs_a_grip_and_some_speed(given):
    given().refuses("ana drag ft=5", "holds.drag")
    given("impose ana bo", "impose cy ana").refuses("ana drag ft=5", "holds.drag")


@proves("holds.release")
def test_a_hold_or_the_whole_grip_is_released_at_any_time(given):
    fight = given("impose bo cy pin", "bo choke 10 vs 10", IN_TURNS)
    fight.when("bo release cy pin").then("done", "grip bo cy level=1 holds=choke")
    fight.refuses("bo release cy pin", "holds.release")
    fight.when("bo release").then("cy conditions=none").refuses("bo release cy", "holds.release")
