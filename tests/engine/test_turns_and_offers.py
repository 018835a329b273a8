"""Turns, reactions and offers."""

import pytest

from tests.rulesets.table import IN_TURNS, proves

OFFERED = ("impose bo ana", "impose cy ana", "ana escape 1 vs bo 11 vs cy 2")
ALL_OPEN = "offers bo:aoo bo:counter cy:aoo"


@proves("core.turn")
def test_after_order_a_creature_acts_only_on_its_turn(given):
    fight = given(IN_TURNS).refuses("bo attack ana 10", "core.turn").when("next", "attack ana 10").then("ana hp=19")
    fight.refuses("ana attack bo 10", "core.turn")


@proves("core.attack")
def test_before_order_nothing_is_counted(given):
    fight = given().when("ana attack bo 10", "cy attack bo 10", "ana attack bo 10")
    fight.when("ana attack bo reaction 10", "ana attack bo reaction 10", "ana walk ft=100").then("bo hp=15")


@proves("core.turn")
def test_before_order_an_action_must_name_its_actor(given):
    given().refuses("attack bo 10", "core.turn")


@proves("core.attack")
def test_force_waives_the_turn_and_spends_nothing(given):
    fight = given(IN_TURNS).when("bo attack cy force 10", "ana attack cy force 10", "ana attack cy 10")
    fight.when("ana attack cy force 10").then("cy hp=16")


@proves("core.reaction")
def test_a_creature_starts_with_one_reaction_and_regains_it_as_its_turn_starts(given):
    fight = given(IN_TURNS).when("cy attack ana reaction 10").refuses("cy cast Ward reaction", "core.reaction")
    fight.when("next").refuses("cy attack ana reaction 10", "core.reaction")
    fight.when("next", "cy attack ana reaction 10").then("ana hp=18")


@proves("core.reaction")
def test_a_reaction_costs_nothing_else(given):
    given(IN_TURNS).when("ana cast Ward reaction", "ana attack bo 10", "ana walk ft=30").then("done")


@proves("core.offer", under=["levels"])
def test_taking_an_offer_closes_that_creatures_others_and_nobody_elses(given):
    fight = given(*OFFERED).then(ALL_OPEN).when("bo aoo 5").then("offers cy:aoo")
    fight.refuses("bo counter 10 vs 10", "core.offer").refuses("bo aoo 10", "core.offer")


@pytest.mark.parametrize("line", ["next", "di attack bo force 5"])
@proves("core.offer", under=["levels"])
def test_offers_close_on_next_and_on_any_other_action(given, line):
    given(IN_TURNS, *OFFERED).when(line).then("offers none").refuses("cy aoo 10", "core.offer")


@pytest.mark.parametrize("line", ["di save dex dc=10 5", "ana check str dc=10 5", "damage ana 1", "note hm", "add Ed"])
@proves("core.offer", under=["levels"])
def test_saves_checks_and_gm_lines_leave_them_open(given, line):
    given(*OFFERED).when(line).then(ALL_OPEN).when("cy aoo 10").then("success")


@proves("core.offer", under=["levels"])
def test_an_offer_closes_for_good_when_it_stops_being_legal(given):
    fight = given(*OFFERED).when("set bo prone").then("offers bo:counter cy:aoo")
    fight.when("set bo prone=no").refuses("bo aoo 10", "core.offer")


@proves("core.offer", under=["levels"])
def test_the_taker_must_be_named_only_if_several_have_the_offer(given):
    given(*OFFERED).refuses("aoo 10", "core.offer").when("counter 10 vs 10").then("bo level=0")
