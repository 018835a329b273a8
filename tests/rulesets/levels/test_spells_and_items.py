"""Casting, using items, and the option that makes every action a struggle."""

import pytest

from tests.rulesets.table import IN_TURNS, proves


@proves("levels.cast")
def test_outside_a_grapple_a_spell_needs_no_roll(given):
    given().when("ana cast Fireball level=3").then("done margin=none")


@proves("levels.cast", concentration_dc=15)
def test_in_a_grapple_it_needs_concentration_of_15_plus_its_level(given):
    fight = given("impose bo ana", "set ana con=14").when("ana cast Light 13").then("success margin=0")
    fight.when("ana cast Fireball level=3 16").then("success margin=0")
    fight.when("ana cast Fireball level=3 15").then("failure margin=-1", "offers none")


@proves("levels.cast", concentration_dc=10)
def test_the_dc_can_be_changed(given):
    fight = given("impose bo ana").when("ana cast Sleep level=1 11").then("success margin=0")
    fight.when("ana cast Sleep level=1 10").then("failure margin=-1")


@proves("levels.cast", "levels.actions")
def test_a_spell_takes_its_casting_time_even_if_it_fails(given):
    given("impose bo ana", IN_TURNS).when("ana cast Light 1").refuses("ana attack bo 10", "levels.actions")
    fight = given(IN_TURNS).when("ana cast Wink time=free", "ana cast Hurry time=move", "ana attack bo 10")
    fight.refuses("ana walk ft=5", "levels.actions").refuses("bo cast Wink time=free", "core.turn")


@proves("levels.actions")
def test_a_failed_spell_frees_no_attack(given):
    fight = given("impose bo ana", IN_TURNS, "ana cast Ray 14")
    fight.refuses("ana attack bo with=spell 10", "levels.actions")
    given("impose bo ana", IN_TURNS, "ana cast Ray 15").when("ana attack bo with=spell 10").then("success")


@proves("levels.cast", restrained_casting="verbal-only")
def test_the_restrained_cast_by_voice_alone(given):
    fight = given("impose bo ana restrained").refuses("ana cast Light 15", "levels.cast")
    fight.refuses("ana cast Light components=vm 15", "levels.cast")
    fight.when("ana cast Command components=v 15").then("success")
    given("impose bo ana dominated").when("ana cast Light components=vsm 15").then("success")


@proves("levels.cast", restrained_casting="has-verbal")
def test_any_spell_with_a_verbal_component_can_be_allowed(given):
    fight = given("impose bo ana restrained").when("ana cast Light components=vsm 15").then("success")
    fight.refuses("ana cast Light components=sm 15", "levels.cast")


@proves("levels.item")
def test_in_a_grapple_an_item_must_be_at_hand(given):
    given().when("ana item scroll stowed hands=2").then("done")
    given("impose bo ana").refuses("ana item scroll stowed", "levels.item").when("ana item potion").then("done")


@proves("levels.item")
def test_in_a_grapple_two_hands_take_extra_arms(given):
    given("impose bo ana", "set ana extra-limbs").refuses("ana item horn hands=2", "levels.item")
    fight = given("impose bo ana", "set ana extra-arms").when("ana item horn hands=2").then("done")
    fight.refuses("ana item horn hands=2 stowed", "levels.item")


@proves("levels.struggle", all_actions_need_check="no")
def test_by_default_nobody_needs_to_struggle(given):
    given("impose bo ana").refuses("ana struggle 10 vs 10", "levels.struggle").when("ana attack bo 10").then("success")


@pytest.mark.parametrize("action", ["attack bo 10", "cast Light 15", "item potion"])
@proves("levels.struggle", all_actions_need_check="yes")
def test_with_the_option_one_struggle_permits_one_action(given, action):
    fight = given("impose bo ana").refuses(f"ana {action}", "levels.struggle")
    fight.when("ana struggle 10 vs 10", f"ana {action}").refuses(f"ana {action} force", "levels.struggle")


@proves("levels.struggle", all_actions_need_check="yes")
def test_a_won_struggle_is_free_but_is_the_turns_grapple_check(given):
    fight = given("impose bo ana", IN_TURNS).when("ana struggle 10 vs 10")
    fight.refuses("ana move bo 10 vs 10", "levels.grapple-check").when("ana attack bo 10").then("success")


@proves("levels.struggle", all_actions_need_check="yes")
def test_a_struggle_lost_to_any_partner_spends_the_action_and_provokes_with_no_counter(given):
    fight = given("impose bo ana", "impose cy ana", IN_TURNS).when("ana struggle 5 vs bo 5 vs cy 20")
    fight.then("failure margin=-15", "offers cy:aoo").refuses("ana trip di 10 vs 10", "levels.actions")


@proves("levels.struggle", all_actions_need_check="yes")
def test_reactions_the_free_and_the_restrained_need_no_struggle(given):
    fight = given("impose ana bo", IN_TURNS).when("bo attack ana reaction 10").then("success")
    fight.refuses("ana attack bo 10", "levels.struggle")
    given().when("ana attack bo 10").then("success")
    given("impose bo ana restrained").when("ana cast Command components=v 15").then("success")
