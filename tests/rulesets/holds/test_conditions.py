"""What being grappled, pinned or prone does, and when a grappler lets go."""

import pytest

from tests.rulesets.table import proves

PINNED = "impose ana bo pin"


@proves("holds.grappled", attack_penalty=2)
def test_the_grappled_have_no_speed_and_minus_2_to_hit_once_however_many_hold_them(given):
    fight = given("impose ana bo").then("bo speed=0").when("bo attack ana 11").then("failure margin=-1")
    fight.when("impose cy bo", "bo attack di 12").then("success margin=0")


@proves("holds.grappled", attack_penalty=4)
def test_that_penalty_can_be_changed(given):
    given("impose ana bo").when("bo attack ana 14").then("success margin=0")


@proves("holds.contest")
def test_it_touches_neither_contests_nor_the_grappler(given):
    fight = given("impose ana bo").when("ana attack bo 10").then("success margin=0")
    fight.when("bo grapple ana 10 vs 10").then("success margin=0")


@pytest.mark.parametrize("kind", ["unarmed", "natural", "dagger", "spell"])
@proves("holds.weapons")
def test_a_grappler_attacks_only_with_these(given, kind):
    fight = given("impose ana bo").when(f"ana attack cy with={kind} 10").then("success")
    fight.refuses("ana attack cy with=light 10", "holds.weapons").refuses(
        "ana attack bo with=other 10", "holds.weapons"
    )


@proves("holds.grappled")
def test_its_victim_may_use_any_weapon(given):
    given("impose ana bo", "weapon bo maul damage=5").when("bo attack ana 12").then("ana hp=15")


@proves("holds.pinned")
def test_the_pinned_cannot_attack_grapple_or_try_a_hold_but_keep_their_grips(given):
    fight = given("impose bo cy", PINNED).then("grip bo cy level=1").refuses("bo attack ana 10", "holds.pinned")
    for action in ("grapple di", "pin cy", "choke cy", "throw cy"):
        fight.refuses(f"bo {action} 10 vs 10", "holds.pinned")


@proves("holds.pinned")
def test_the_pinned_escape_at_disadvantage_against_every_grappler(given):
    given(PINNED).when("bo escape 15,5 vs 10").then("failure margin=-5")
    given(PINNED, "impose cy bo").when("bo escape 20,5 vs ana 10 vs cy 10").then("failure")


@proves("holds.pinned")
def test_the_pinned_are_attacked_at_advantage_and_make_dex_saves_at_disadvantage(given):
    fight = given(PINNED).when("cy attack bo ranged 5,15").then("success margin=5")
    fight.when("bo save dex dc=10 15,5").then("failure margin=-5")
    fight.when("bo save str dc=10 15").then("success").when("bo check dex dc=10 15").then("success")


@proves("holds.leave")
def test_a_grappler_lets_go_when_it_walks_away_or_is_incapacitated(given):
    given(PINNED, "impose ana cy").when("ana walk ft=1").then("bo conditions=none", "cy level=0")
    given(PINNED).when("damage ana 19").then("bo pinned").when("damage ana 1").then("bo conditions=none")


@proves("holds.leave")
def test_grips_on_an_incapacitated_creature_last(given):
    given("impose ana bo", "impose bo ana").when("damage bo 20").then("grip ana bo level=1", "grip bo ana level=0")
