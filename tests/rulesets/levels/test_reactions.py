"""What a failed check lets the opponent do."""

import pytest

from tests.rulesets.table import IN_TURNS, proves


@proves("levels.provoke")
def test_a_failure_offers_an_attack_of_opportunity_and_a_success_does_not(given):
    given().when("ana trip bo 10 vs 10").then("offers none")
    fight = given().when("ana trip bo 9 vs 10").then("offers bo:aoo")
    fight.when("aoo 10").then("success margin=0", "ana hp=19", "offers none")


@proves("levels.provoke")
def test_only_the_opponents_that_won_are_offered_one(given):
    fight = given("impose bo ana", "impose cy ana")
    fight.when("ana escape 10 vs bo 10 vs cy 11").then("partial", "offers cy:aoo")


@proves("levels.provoke")
def test_it_takes_the_reaction_so_a_second_failure_offers_nothing(given):
    fight = given("set ana attacks=2", IN_TURNS).when("ana trip bo 9 vs 10", "bo aoo 5")
    fight.when("ana trip bo 1 vs 20").then("offers none")


@proves("levels.provoke")
def test_a_creature_that_may_not_attack_is_offered_none(given):
    given("impose cy bo dominated").when("ana trip bo 9 vs 10").then("offers bo:aoo")
    given("impose cy bo restrained").when("ana trip bo 9 vs 10").then("offers none")


@proves("levels.ground")
def test_the_prone_make_no_attacks_of_opportunity_but_may_counter_and_cast(given):
    given("set bo prone").when("ana push bo 9 vs 10").then("offers none")
    given("set bo prone").when("ana push bo 1 vs 11").then("offers bo:counter")
    fight = given("set bo prone", IN_TURNS).refuses("bo attack ana reaction 10,10", "levels.ground")
    fight.refuses("bo trip ana reaction 10 vs 10", "levels.ground").when("bo cast Ward reaction").then("done")


@proves("levels.provoke", failures_provoke="always")
def test_a_failure_inside_a_grapple_provokes_too(given):
    given("impose ana bo").when("ana raise 9 vs 10").then("offers bo:aoo")


@proves("levels.provoke", failures_provoke="outside-grapple")
def test_partners_can_be_denied_the_attack_and_keep_the_counter(given):
    given("impose ana bo").when("ana raise 9 vs 10").then("offers none")
    given("impose ana bo").when("ana raise 1 vs 11").then("offers bo:counter")
    given("impose ana bo").when("ana trip cy 9 vs 10").then("offers cy:aoo")


@proves("levels.counter", catastrophe_margin=10)
def test_losing_by_10_offers_a_counter_and_losing_by_9_does_not(given):
    given().when("ana trip bo 2 vs 11").then("offers bo:aoo")
    given().when("ana trip bo 1 vs 11").then("offers bo:aoo bo:counter")


@proves("levels.counter", catastrophe_margin=5)
def test_the_margin_of_a_catastrophe_can_be_moved(given):
    given().when("ana trip bo 6 vs 10").then("offers bo:aoo")
    given().when("ana trip bo 5 vs 10").then("offers bo:aoo bo:counter")


@pytest.mark.parametrize(
    ("setup", "failed", "effects"),
    [
        ([], "trip bo", ["ana prone"]),
        ([], "push bo ft=20", ["success ft=5"]),
        ([], "rush bo", ["success ft=5"]),
        ([], "grapple bo", ["ana level=1 prone=no", "offers bo:follow"]),
        ([], "tackle bo", ["ana level=1 prone", "bo prone"]),
        ([], "maneuver bo kick", ["success", "ana prone=no"]),
        (["impose ana bo"], "raise", ["ana level=2"]),
        (["ana grapple bo 10 vs 10"], "follow", ["ana level=2"]),
        (["impose ana bo"], "escape", ["ana level=0"]),
        (["impose ana bo"], "move bo ft=15", ["success ft=5"]),
        (["impose ana bo", "set ana,bo proficient"], "throw keep", ["ana prone level=0", "bo prone=no"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@proves("levels.counter")
def test_a_counter_is_the_same_maneuver_back_without_its_words(given, setup, failed, effects):
    given(*setup).when(f"ana {failed} 1 vs 11", "bo counter 18 vs 10").then(*effects)


@proves("levels.counter")
def test_no_counter_is_offered_if_it_would_be_illegal(given):
    given("set ana prone").when("ana trip bo 1 vs 11").then("offers bo:aoo")
    given("impose ana bo", "set ana proficient").when("ana throw 1 vs 11").then("offers bo:aoo")
    given("impose ana bo dominated").when("ana raise 1 vs 11").then("offers bo:aoo")
    given().when("ana trip bo 1 vs 11").then("offers bo:aoo bo:counter")


@proves("levels.counter")
def test_a_countering_escape_is_against_the_actor_alone(given):
    fight = given("impose ana bo", "impose cy bo").when("ana escape 1 vs 11", "bo counter 10 vs 10")
    fight.then("grip ana bo level=0", "grip cy bo level=1")


@proves("levels.counter")
def test_a_counter_can_be_countered_and_costs_the_reaction_alone(given):
    fight = given(IN_TURNS).when("ana trip bo 1 vs 11", "bo counter 1 vs 11").then("offers ana:aoo ana:counter")
    fight.when("ana counter 1 vs 11").then("offers none")
    fight.refuses("bo attack ana reaction 10", "core.reaction").when("next", "bo trip ana 10 vs 10").then("success")
