"""Initiative, numbering, names, the SRD's finer points, and lines as people say them."""

import pytest

from tests.combat.scene import proves, under
from tests.rulesets.table import IN_TURNS

srd = under("srd51", "srd52")


def test_order_takes_numbers_rolls_the_rest_and_breaks_ties_by_dex(given):
    fight = given("set cy dex=14").when("order ana=7 bo=15 cy=15 rolled=9").then("turn cy")
    fight.when("next").then("turn bo").when("next").then("turn di")


def test_dex_breaks_a_tie_for_a_latecomer_too(given):
    given("order ana=15 bo=10 cy=5 di=1", "add Eve dex=20 init=10").when("next").then("turn eve")


def test_numbers_go_on_after_the_highest_and_a_rerun_keeps_them(given):
    fight = given("@first add Bat count=3", "remove bat1", "add Bat count=2 hp=2").then("bat4 hp=2", "bat5 hp=2")
    fight.after("void first").then("bat4 hp=2")


def test_two_who_wait_for_the_same_creature(given):
    given(IN_TURNS, "delay cy", "delay cy").when("next").then("turn ana")


def test_a_new_encounter_takes_over_the_rules_and_options_but_not_the_table_dice(given):
    fight = given("houserule critical=total").after("encounter Later", "add Eve", "add Fay hp=30")
    fight.when("eve attack fay 20 damage=5").then("fay hp=20").when("roll 1d6")
    assert fight.state["rules"] == fight.ruleset


def test_steps_follow_a_creature_through_a_rename(given):
    fight = given("@alias rename bo Mask", "ana attack mask 12").then("mask hp=16").rejects("rename mask Cy", "Cy")
    fight.after("void alias").then("bo hp=16")


def test_end_stops_nothing(given):
    given(IN_TURNS, 'end "They make peace"').when("attack bo 12").then("bo hp=16")


@under("srd52")
def test_grapple_dc_is_for_grapples_shoves_and_escapes(given):
    fight = given("set ana grapple-dc=17").when("ana grapple bo vs 16").then("success margin=1")
    fight.when("bo escape 16").then("failure margin=-1").when("ana trip cy vs 17").then("failure margin=0")


@proves("core.attack", under=["srd51", "srd52"])
def test_an_unarmed_strike_is_proficient_and_adds_str(given):
    fight = given("set ana str=16").when("ana attack bo with=unarmed 5").then("success margin=0", "bo hp=16")
    fight.when("set ana unarmed=1", "ana attack bo with=unarmed 5").then("bo hp=15")


@srd
@pytest.mark.parametrize("line", ["set ana,bo prone", "set ana,bo stunned", "effect ana,bo Stuck speed=0"])
def test_a_flier_that_cannot_fly_falls_unless_it_hovers(given, line):
    fight = given("set ana,bo flies altitude=10", "set bo hovers").when(f"{line} rolled=5")
    fight.then("ana altitude=0 hp=15", "bo altitude=10")


@srd
def test_a_grappler_in_the_air_holds_up_one_who_would_fall(given):
    given("set ana,bo flies altitude=10", "impose bo ana").when("set ana stunned").then("ana altitude=10")


@srd
def test_crawling_costs_double(given):
    given(IN_TURNS, "set ana prone").rejects("walk ft=16").when("walk ft=15").then("done ft=15")


@srd
def test_a_push_parts_the_two(given):
    given("impose bo ana").when("ana push bo vs willing").then("ana grappled=no")


def test_dice_take_the_actor_s_modifiers(given):
    fight = given("set ana dex=16 int=14").when("ana attack bo 12 damage=(1d6+dex)*2+spell-pb rolled=2")
    fight.then("bo hp=10")


@pytest.mark.parametrize(
    ("line", "truth"),
    [
        ("Ana attacks the Bo with club 11 for 6 damage", "bo hp=14"),
        ("ana hits bo for 5", "bo hp=15"),
        ("ana misses bo", "step last failure"),
        ("bo takes 6 cold", "bo hp=14"),
        ("bo wis save 9 dc 12", "step last failure margin=-3"),
        ("bonus attack cy 12", "cy hp=16"),
        ("ana rages", "ana effects=raging"),
        ("walk 15", "step last done ft=15"),
        ("end turn", "turn bo"),
        ("add 3 wolves hp=7", "wolf3 hp=7"),
    ],
)
def test_lines_as_people_say_them(given, line, truth):
    given(IN_TURNS).when(line).then(truth)


def test_raising_the_maximum_changes_no_hp(given):
    given().when("set ana maxhp=25").then("ana hp=20")
