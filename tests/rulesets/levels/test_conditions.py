"""Grappled, dominated, restrained, and going down."""

import pytest

from tests.rulesets.table import proves


@proves("core.walk", under=["levels"])
def test_both_wrestlers_have_speed_0_and_so_cannot_walk_or_stand(given):
    fight = given("impose ana bo", "set bo prone").then("ana speed=0 conditions=grappled", "bo speed=0")
    fight.refuses("ana walk ft=5", "core.walk").refuses("bo stand", "core.walk")


@pytest.mark.parametrize("kind", ["unarmed", "natural", "dagger", "light", "spell"])
@proves("levels.grappled")
def test_the_grappled_attack_only_with_small_weapons_and_spells(given, kind):
    fight = given("impose ana bo", "weapon ana maul", f"weapon ana thing kind={kind}")
    fight.refuses("ana attack bo with=maul 10", "levels.grappled")
    fight.when("ana attack bo with=thing hit=+0 10").then("success margin=0")


@proves("levels.dominated")
def test_the_dominated_attack_everyone_at_disadvantage(given):
    fight = given("impose ana bo dominated").when("bo attack cy 15,5").then("failure margin=-5")
    fight.when("bo attack ana 15,5").then("failure margin=-5")
    given("impose ana bo").when("bo attack ana 15").then("success margin=5")


@proves("levels.dominated")
def test_everyone_attacks_the_dominated_at_advantage(given):
    fight = given("impose ana bo dominated").when("cy attack bo 5,15").then("success margin=5")
    fight.when("ana attack bo 5,15").then("success margin=5").when("cy attack ana 5").then("failure margin=-5")


@proves("levels.dominated")
def test_the_dominated_have_disadvantage_on_dex_saves_and_no_other_save_or_check(given):
    fight = given("impose ana bo dominated").when("bo save dex dc=10 15,5").then("failure margin=-5")
    fight.when("bo save str dc=10 15").then("success").when("bo check dex dc=10 15").then("success")


@proves("levels.restrained")
def test_the_restrained_cannot_attack_or_use_items(given):
    fight = given("impose ana bo restrained").refuses("bo attack ana 10,10", "levels.restrained")
    fight.refuses("bo item potion", "levels.restrained")
    given("impose ana bo dominated").when("bo item potion").then("done")


@proves("levels.restrained")
def test_the_restrained_fail_dex_saves_and_checks_without_a_roll(given):
    fight = given("impose ana bo restrained")
    for test in ("save dex", "check dex", "check acrobatics"):
        fight.when(f"bo {test} dc=1").then("failure margin=-1")
    fight.when("bo save str dc=10 10").then("success").when("bo check athletics dc=10 10").then("success")


@proves("levels.check")
def test_the_restrained_oppose_with_athletics(given):
    given("impose ana bo restrained", "set bo acrobatics=+5").when("cy trip bo 10 vs 10").then("success margin=0")
    given("impose ana bo dominated", "set bo acrobatics=+5").when("cy trip bo 10 vs 10").then("failure margin=-5")


@proves("levels.restrained")
def test_its_own_grips_drop_to_level_1_as_it_is_restrained(given):
    fight = given("impose bo cy restrained", "impose ana bo dominated").then("grip bo cy level=3")
    fight.when("ana raise bo 10 vs 10").then("bo level=3", "grip bo cy level=1")


@proves("core.attack", under=["levels"])
def test_being_helpless_or_prone_gives_an_attacker_nothing_more(given):
    given("set bo prone").when("ana attack bo 9").then("failure margin=-1")
    given("impose cy bo restrained").when("ana attack bo 9,2").then("failure margin=-1")


@proves("levels.down")
def test_going_down_ends_its_pairs_except_those_in_which_it_is_controlled(given):
    fight = given("impose ana bo dominated", "impose bo cy dominated", "impose di bo")
    fight.when("damage bo 19").then("cy level=2", "di level=1")
    fight.when("damage bo 1").then("grip ana bo level=2", "ana level=1", "cy level=0", "di level=0")


@proves("levels.down")
def test_it_applies_only_at_that_moment_so_the_fallen_can_be_grappled(given):
    fight = given("impose ana bo").when("set bo incapacitated").then("ana level=0")
    fight.when("ana grapple bo").then("success margin=0", "bo level=1")


@proves("levels.grapple")
def test_water_flight_and_mounts_change_nothing_and_fall_is_refused(given):
    fight = given("set ana underwater", "set bo altitude=30 mount=cy").when("ana grapple bo 20 vs 10")
    fight.then("bo level=2 altitude=30 mount=cy").rejects("fall bo")
