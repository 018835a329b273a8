"""Rules that `holds` and both SRD rulesets state alike."""

import pytest

from tests.rulesets.table import IN_TURNS, proves

RULESETS = ("holds", "srd51", "srd52")


def in_each(name):
    return [f"{ruleset}.{name}" for ruleset in RULESETS]


@proves("core.walk", under=RULESETS)
def test_movement_may_be_split_up_to_the_creatures_speed(given):
    fight = given(IN_TURNS).when("ana walk ft=20", "ana attack bo 10").refuses("ana walk ft=11", "core.walk")
    fight.when("ana walk ft=10").then("done ft=10")


@proves("core.walk", under=RULESETS)
def test_standing_takes_half_the_speed_rounded_down(given):
    fight = given("set ana prone speed=25", IN_TURNS).when("ana stand").refuses("ana walk ft=14", "core.walk")
    fight.when("ana walk ft=13").then("done")
    given("set ana speed=25", IN_TURNS, "ana walk ft=14", "set ana prone").refuses("ana stand", "core.walk")


@proves(*in_each("prone"))
def test_the_prone_are_attacked_at_advantage_or_at_disadvantage_from_range(given):
    fight = (
        given("set bo prone", "set ana,cy pb=+0", "weapon cy bow ranged")
        .when("ana attack bo 5,15")
        .then("success margin=5")
    )
    fight.when("ana attack bo ranged 15,5").then("failure margin=-5")
    fight.when("cy attack bo 15,5").then("failure margin=-5")


@pytest.mark.parametrize(
    ("altitude", "dice", "landing"),
    [(9, 0, "prone=no"), (10, 1, "prone"), (19, 1, "prone"), (20, 2, "prone"), (200, 20, "prone"), (210, 20, "prone")],
)
@proves(*in_each("fall"))
def test_a_fall_deals_1d6_for_each_full_10_ft_up_to_20d6(given, altitude, dice, landing):
    sixes = ",".join(["6"] * 21)
    fight = given(f"set bo hp=200 flies altitude={altitude}").when(f"fall bo rolled={sixes}")
    fight.then(f"bo hp={200 - 6 * dice} altitude=0 {landing}")


@proves(*in_each("fall"))
def test_grips_last_through_a_fall(given):
    given("set bo flies altitude=10", "impose bo ana").when("fall bo rolled=1").then("grip bo ana level=1")
