"""What the two SRD rulesets share. Called totals keep each line the same under either one's dice."""

import pytest

from tests.rulesets.table import IN_TURNS, proves

# Under srd51 this is 10 against the target's total. Under srd52 the DC is 10 too, and the actor's is unused.
WINS, LOSES = "t10 vs t9", "t10 vs t11"
MANEUVERS = ["grapple", "push", "trip"]


def in_both(name):
    return f"srd51.{name}", f"srd52.{name}"


@pytest.mark.parametrize("maneuver", MANEUVERS)
@proves(*in_both("actions"))
def test_a_maneuver_replaces_one_attack(given, maneuver):
    fight = given("set ana attacks=2", IN_TURNS).when(f"ana {maneuver} bo {LOSES}", "ana attack bo 10")
    fight.refuses(f"ana {maneuver} bo {WINS}", "*.actions")


@pytest.mark.parametrize("action", ["escape t20 vs t1", "cast Bless", "item rope"])
@proves(*in_both("actions"))
def test_these_take_the_whole_action(given, action):
    held = ("set ana attacks=2", "impose bo ana", IN_TURNS)
    given(*held).when(f"ana {action}").refuses("ana attack bo 10", "*.actions")
    given(*held, "ana attack bo 10").refuses(f"ana {action}", "*.actions")


@pytest.mark.parametrize("maneuver", MANEUVERS)
@proves(*in_both("size"))
def test_the_target_may_be_one_size_larger_but_not_two(given, maneuver):
    given("set bo size=large").when(f"ana {maneuver} bo 10 vs 9").then("success margin=1")
    given("set bo size=huge").refuses(f"ana {maneuver} bo {WINS}", "*.size")
    given("set bo size=tiny").when(f"ana {maneuver} bo 10 vs 11").then("failure margin=-1")


@proves(*in_both("grapple"))
def test_a_grapple_runs_one_way_and_takes_the_targets_speed(given):
    fight = given().when(f"ana grapple bo {LOSES}").then("bo level=0", "offers none")
    fight.when(f"ana grapple bo {WINS}").then("bo conditions=grappled speed=0", "ana conditions=none speed=30")
    fight.refuses(f"ana grapple bo {WINS}", "*.grapple").rejects(f"ana pin bo {WINS}")


@proves(*in_both("grapple"))
def test_a_grapple_needs_a_hand_that_is_neither_carrying_nor_gripping_and_a_shove_does_not(given):
    fight = given("set ana carrying=1 size=large").when(f"ana grapple bo {WINS}")
    fight.refuses(f"ana grapple cy {WINS}", "*.grapple").when(f"ana shove cy {WINS}").then("success")


@proves(*in_both("trip"))
def test_a_trip_knocks_the_target_prone(given):
    given().when(f"ana trip bo {LOSES}").then("bo prone=no").when(f"ana trip bo {WINS}").then("bo prone hp=20")


@proves(*in_both("push"))
def test_a_push_moves_the_target_5_ft_out_of_every_grip(given):
    fight = given("impose ana bo", "impose bo ana", "impose cy bo", "impose bo di")
    fight.when(f"ana push bo {LOSES}").then("failure ft=none", "grip cy bo level=1")
    fight.when(f"ana push bo {WINS}").then("success ft=5", "grip cy bo level=0", "grip bo di level=0")
    fight.then("grip ana bo level=0", "grip bo ana level=0")


@proves(*in_both("escape"))
def test_an_escape_is_against_one_grappler_with_no_penalty_for_the_others(given):
    fight = given("impose bo ana", "impose cy ana").refuses("ana escape di 11 vs 10", "*.escape")
    fight.rejects("ana escape 11 vs 10").when("ana escape bo 11 vs 10")
    fight.then("success margin=1", "grip bo ana level=0", "grip cy ana level=1")


@proves(*in_both("escape"))
def test_the_escaper_uses_its_better_skill_unless_it_names_the_other(given):
    nimble = ("impose bo ana", "set ana athletics=+1 acrobatics=+4")
    given(*nimble).when("ana escape 10 vs 10").then("success margin=4")
    given(*nimble).when("ana escape athletics 10 vs 10").then("success margin=1")


@proves(*in_both("release"))
def test_a_release_is_free_at_any_time(given):
    fight = given("impose bo cy", IN_TURNS).when("bo release").then("done", "cy level=0")
    fight.refuses("bo release cy", "*.release")


@proves(*in_both("leave"))
def test_a_grappler_lets_go_when_it_walks_away_or_is_incapacitated(given):
    given("impose ana bo").when("ana walk ft=1").then("bo level=0")
    given("impose ana bo").when("damage ana 19").then("bo level=1").when("damage ana 1").then("bo level=0")
    given("impose ana bo").when("damage bo 20").then("bo level=1")


@proves(*in_both("drag"))
def test_dragging_costs_double_unless_everyone_held_is_two_sizes_smaller(given):
    big = ("set ana size=large", "set bo size=small", "impose ana bo", IN_TURNS)
    given(*big).refuses("ana drag ft=31", "*.drag").when("ana drag ft=30").then("done ft=30")
    given(*big, "impose ana cy").refuses("ana drag ft=16", "*.drag").when("ana drag ft=15").then("done ft=15")


@proves(*in_both("drag"))
def test_the_dragged_leave_their_saddles_and_their_other_grips(given):
    fight = given("set bo mount=di", "impose ana bo", "impose cy bo").when("ana drag ft=5")
    fight.then("bo mount=none", "grip ana bo level=1", "grip cy bo level=0")


@proves(*in_both("flight"))
def test_a_grappled_flier_falls_unless_it_hovers_or_a_grappler_is_in_the_air(given):
    aloft = "set bo flies altitude=10"
    given(aloft).when(f"ana grapple bo {WINS} rolled=4").then("bo altitude=0 hp=16 prone grappled")
    given(aloft, "set bo hovers").when(f"ana grapple bo {WINS}").then("bo altitude=10")
    fight = (
        given(aloft, "set cy flies altitude=10", "impose cy bo").when(f"ana grapple bo {WINS}").then("bo altitude=10")
    )
    fight.when("cy release rolled=1").then("bo altitude=0", "cy altitude=10")
