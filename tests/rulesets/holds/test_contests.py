"""The contest, the actions that it takes, and what size and water do to it."""

import pytest

from tests.rulesets.table import IN_TURNS, proves

HOLDS = ["pin", "choke", "throw"]


@proves("holds.contest", tie="actor")
def test_a_contest_is_won_on_a_margin_of_0_and_lost_on_minus_1(given):
    given().when("ana grapple bo 10 vs 10").then("success margin=0")
    given().when("ana grapple bo 1 vs 2").then("failure margin=-1")
    given().when("ana grapple bo 1 vs 20").then("offers none", "ana conditions=none")


@proves("holds.contest", tie="defender")
def test_ties_can_go_to_the_defender_but_only_where_there_was_a_roll(given):
    given().when("ana grapple bo 10 vs 10").then("failure margin=0").when("ana grapple bo 11 vs 10").then("success")
    given("impose ana bo").when("ana pin 10 vs 10").then("failure margin=0")
    given("set bo size=tiny").when("ana grapple bo").then("success margin=0")


@proves("holds.contest")
def test_the_actor_adds_str_and_never_dex_or_a_skill(given):
    fight = given("set ana str=14 dex=20 athletics=+9").refuses("ana grapple bo dex 10 vs 10", "holds.contest")
    fight.when("ana grapple bo 10 vs 10").then("success margin=2")


@proves("holds.contest")
def test_the_target_adds_the_better_of_str_and_dex_unless_it_names_the_other(given):
    given("set bo str=12 dex=16 acrobatics=+9").when("ana grapple bo 10 vs 10").then("failure margin=-3")
    given("set bo str=16 dex=12").when("ana grapple bo 10 vs 10").then("failure margin=-3")
    given("set bo str=12 dex=16").when("ana grapple bo 10 vs 10 str").then("failure margin=-1")


@proves("holds.contest", opposition="rolled")
def test_the_opponent_rolls(given):
    given().when("ana grapple bo 5 vs 3").then("success margin=2")


@proves("holds.contest", opposition="passive")
def test_a_passive_opponent_has_10_plus_its_modifier_and_5_either_way(given):
    given("set bo dex=14").when("ana grapple bo 12").then("success margin=0")
    given("set bo dex=14").when("ana grapple bo 11").then("failure margin=-1")
    given().when("ana grapple bo 14 vs adv").then("failure margin=-1")
    given("set bo underwater").when("ana grapple bo 5").then("success margin=0")
    given("impose bo ana").when("ana escape 10").then("failure margin=0").when("ana escape 11").then("success")


@pytest.mark.parametrize(
    "action", ["grapple cy 5 vs 10", *(f"{hold} 5 vs 10" for hold in HOLDS), "cast Bless", "item x"]
)
@proves("holds.actions")
def test_each_of_these_takes_the_one_action_and_leaves_the_movement(given, action):
    fight = given("impose ana bo", IN_TURNS).when(f"ana {action}").refuses("ana attack cy 10", "holds.actions")
    fight.when("ana walk ft=30").then("done ft=30")


@proves("holds.actions")
def test_a_spell_and_an_item_are_only_logged_even_in_a_pin(given):
    given("impose bo ana pin").when("ana cast Bless").then("done").when("ana item rope").then("done")


@proves("holds.actions")
def test_the_action_buys_up_to_its_attacks(given):
    fight = given("set ana attacks=2", IN_TURNS).when("ana attack bo 10", "ana walk ft=30", "ana attack bo 10")
    fight.refuses("ana attack bo 10", "holds.actions")


@proves("holds.actions", grapple_cost="action")
def test_a_grapple_takes_the_whole_action_of_a_creature_with_two_attacks(given):
    given("set ana attacks=2", IN_TURNS, "ana grapple bo 10 vs 10").refuses("ana pin 10 vs 10", "holds.actions")
    given("set ana attacks=2", IN_TURNS, "ana attack bo 10").refuses("ana grapple bo 10 vs 10", "holds.actions")


@proves("holds.actions", grapple_cost="attack")
def test_grapples_and_holds_can_each_replace_one_attack(given):
    fight = given("set ana attacks=3", IN_TURNS).when("ana attack bo 10", "ana grapple bo 10 vs 10", "ana pin 10 vs 10")
    fight.refuses("ana choke 10 vs 10", "holds.actions")


@proves("holds.actions")
def test_only_attacks_and_spells_may_be_reactions(given):
    fight = given(IN_TURNS).refuses("bo grapple ana reaction 10 vs 10", "holds.actions")
    fight.refuses("bo item rope reaction", "holds.actions")
    fight.when("bo attack ana reaction 10", "cy cast Ward reaction").then("done")


@proves("holds.hands")
def test_each_free_hand_holds_one_creature(given):
    given("impose ana bo").when("ana grapple cy 10 vs 10").refuses("ana grapple di 10 vs 10", "holds.hands")
    given("set ana carrying=1").when("ana grapple bo 10 vs 10").refuses("ana grapple cy 10 vs 10", "holds.hands")
    given("set ana carrying=2").refuses("ana grapple bo 10 vs 10", "holds.hands")
    given("set ana hands=3", "impose ana bo", "impose ana cy").when("ana grapple di 10 vs 10").then("success")


@pytest.mark.parametrize("size", ["large", "huge"])
@proves("holds.hands")
def test_a_large_or_bigger_hand_holds_two(given, size):
    fight = given(f"set ana size={size} carrying=1").when("ana grapple bo 10 vs 10", "ana grapple cy 10 vs 10")
    fight.refuses("ana grapple di 10 vs 10", "holds.hands")


@proves("holds.too-large")
def test_nobody_grapples_or_holds_a_creature_two_or_more_sizes_larger(given):
    for size in ("huge", "gargantuan"):
        given(f"set bo size={size}").refuses("ana grapple bo 20 vs 1", "holds.too-large")
    fight = given("set bo size=huge", "impose ana bo")
    for hold in HOLDS:
        fight.refuses(f"ana {hold} 20 vs 1", "holds.too-large")


@proves("holds.larger")
def test_one_size_larger_gives_disadvantage_on_grapples_and_holds(given):
    given("set bo size=large").when("ana grapple bo 15,5 vs 10").then("failure margin=-5")
    fight = given("set bo size=large", "impose ana bo")
    for hold in HOLDS:
        fight.when(f"ana {hold} 15,5 vs 10").then("failure margin=-5")


@proves("holds.escape")
def test_one_size_apart_changes_nothing_else(given):
    given("set bo size=large", "impose ana bo").when("bo escape 10 vs 15").then("failure margin=-5")
    given("set bo size=small").when("ana grapple bo 9 vs 10").then("failure margin=-1")
    given("set bo size=small", "impose ana bo").when("bo escape 11 vs 10").then("success margin=1")


@proves("holds.too-small")
def test_a_creature_two_sizes_smaller_is_grappled_and_held_without_a_roll(given):
    fight = given("set bo size=tiny").when("ana grapple bo").then("success margin=0")
    fight.when("ana pin 1 vs 20", "ana choke").then("grip ana bo holds=pin,choke")


@proves("holds.too-small")
def test_it_escapes_only_on_a_natural_20_whatever_the_modifiers(given):
    given("set bo size=tiny dex=30", "impose ana bo").when("bo escape 19").then("failure margin=-1")
    given("set bo size=tiny", "set ana str=30", "impose ana bo").when("bo escape 20").then("success margin=0")
    given("set bo size=tiny", "impose ana bo").when("bo escape t20").then("failure margin=-1")


@proves("holds.too-small", "holds.pinned")
def test_the_20_must_be_the_die_that_is_kept(given):
    fight = given("set bo size=tiny", "impose ana bo pin").when("bo escape 20,19").then("failure")
    fight.when("bo escape 20,20").then("success")


@proves("holds.escape")
def test_a_grips_own_dc_beats_that(given):
    fight = given("set bo size=tiny", "impose ana bo dc=12").when("bo escape 11").then("failure margin=-1")
    fight.when("bo escape 12").then("success margin=0")


@proves("holds.underwater")
def test_each_creature_under_water_has_disadvantage_unless_it_swims(given):
    given("set ana,bo underwater").when("ana grapple bo 15,5 vs 18,8").then("failure margin=-3")
    given("set ana,bo underwater", "set ana swims").when("ana grapple bo 15 vs 18,8").then("success margin=7")
    given("set ana underwater").when("ana grapple bo 15,5 vs 8").then("failure margin=-3")


@proves("holds.underwater")
def test_water_hinders_both_sides_of_an_escape(given):
    given("set ana,bo underwater", "impose ana bo").when("bo escape 15,5 vs 18,8").then("failure margin=-3")
