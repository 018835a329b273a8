"""Modifiers, advantage and contests, under every ruleset."""

import pytest

from tests.rulesets.table import proves

OPPOSED = ("levels", "holds", "srd51")


@proves("core.modifier")
def test_a_modifier_is_half_the_score_less_10_rounded_down(given):
    fight = given()
    for score, modifier in ((0, -5), (7, -2), (8, -1), (9, -1), (10, 0), (11, 0), (12, 1), (30, 10)):
        outcome = "success" if modifier >= 0 else "failure"
        fight.when(f"set ana wis={score}", "ana check wis dc=10 10").then(f"{outcome} margin={modifier}")


@pytest.mark.parametrize("faces", ["5,15", "15,5"])
@proves("core.advantage")
def test_advantage_keeps_the_higher_die_and_disadvantage_the_lower(given, faces):
    fight = given().when(f"ana check str dc=10 adv {faces}").then("success margin=5")
    fight.when(f"ana check str dc=10 dis {faces}").then("failure margin=-5")


@proves("core.advantage")
def test_the_number_of_faces_must_fit(given):
    given().refuses("ana attack bo adv 10", "core.advantage").refuses("ana attack bo 10,10", "core.advantage")


@proves("core.advantage")
def test_sources_do_not_stack_and_one_cancels_all_of_the_other_kind(given):
    fight = given("set ana prone pb=+0").when("ana attack bo dis 15,5").then("failure margin=-5")
    fight.refuses("ana attack bo dis adv 15,5", "core.advantage")
    fight.when("ana attack bo dis adv 12").then("success margin=2")


@proves(under=OPPOSED)
def test_natural_1s_and_20s_mean_nothing_in_a_contest(given):
    given("set ana str=30").when("ana grapple bo 1 vs 10").then("success margin=1")
    given("set bo str=30").when("ana grapple bo 20 vs 11").then("failure margin=-1")


@proves("core.contest")
def test_a_willing_or_incapacitated_opponent_is_beaten_without_a_roll(given):
    given().when("ana grapple bo vs willing").then("success margin=0", "bo level=1")
    given("set bo stunned").when("ana grapple bo 1 vs 20").then("success margin=0", "bo level=1")


@proves("core.contest", under=["levels", "holds"])
def test_the_actor_still_rolls_if_any_opponent_resists(given):
    fight = given("impose bo ana", "impose cy ana").refuses("ana escape vs bo willing vs cy 10")
    fight.when("ana escape 1 vs bo willing vs cy 10").then("partial", "grip bo ana level=0", "grip cy ana level=1")


@proves("core.attack", "core.save", under=OPPOSED)
def test_the_tie_option_concerns_neither_attacks_nor_saves(given):
    fight = given("houserule tie=defender").when("ana attack bo hit=+0 10").then("success margin=0")
    fight.when("ana save str dc=10 10").then("success margin=0")


@proves("core.grip")
def test_an_imposed_dc_is_met_without_the_grappler_rolling(given):
    fight = given("set bo str=30").when("impose bo ana dc=12", "ana escape 11").then("failure margin=-1")
    fight.when("ana escape 12").then("success margin=0", "ana level=0")
