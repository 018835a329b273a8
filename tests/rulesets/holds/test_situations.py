"""Flight and mounts."""

from tests.rulesets.table import proves

ALOFT = "set ana,bo flies altitude=10"
RIDING = ("set cy size=large speed=60", "set bo mount=cy")


@proves("holds.flight", flight_control="pinned")
def test_a_flier_stays_up_when_grappled_and_falls_with_its_grappler_when_pinned(given):
    fight = given(ALOFT).when("ana grapple bo 10 vs 10").then("bo altitude=10")
    fight.when("ana pin 10 vs 10 rolled=2,5").then("ana altitude=0 hp=18 prone", "bo altitude=0 hp=15 prone pinned")


@proves("holds.flight", flight_control="grappled")
def test_any_grip_can_be_made_to_bring_it_down(given):
    given(ALOFT).when("ana grapple bo 10 vs 10 rolled=2,5").then("ana altitude=0", "bo altitude=0 grappled")


@proves("holds.flight", flight_control="gm")
def test_losing_control_can_be_left_to_the_gm(given):
    fight = given(ALOFT).when("impose ana bo pin", "set bo incapacitated").then("bo altitude=10")
    fight.when("fall bo rolled=1,1").then("ana altitude=0", "bo altitude=0")


@proves("holds.flight")
def test_an_incapacitated_flier_falls_only_if_it_is_grappled(given):
    given(ALOFT, "impose ana bo").when("set bo incapacitated rolled=1,1").then("ana altitude=0", "bo altitude=0")
    given(ALOFT).when("set bo incapacitated").then("bo altitude=10")


@proves("holds.flight")
def test_a_fall_takes_everyone_in_the_air_on_its_chain_of_grips(given):
    fight = given("set ana,bo,cy,di flies altitude=10", "impose ana bo", "impose cy bo")
    fight.when("fall ana rolled=1,2,3").then("ana hp=19", "bo hp=18", "cy hp=17 altitude=0", "di altitude=10")


@proves("holds.flight")
def test_one_on_the_ground_has_nowhere_to_fall(given):
    fight = given("set bo flies altitude=10", "impose ana bo").refuses("fall ana", "holds.flight")
    fight.when("ana pin 10 vs 10 rolled=4").then("bo hp=16 altitude=0", "ana hp=20 prone=no")


@proves("holds.flight")
def test_one_thrown_in_the_air_falls_without_the_thrower(given):
    given(ALOFT, "impose ana bo").when("ana throw 10 vs 10 rolled=1,6").then("bo hp=13 altitude=0", "ana altitude=10")


@proves("holds.flight")
def test_one_that_cannot_fly_falls_as_its_last_grip_ends(given):
    fight = given("set ana,cy flies", "set ana,bo,cy altitude=10", "impose ana bo", "impose cy bo")
    fight.when("ana release").then("bo altitude=10").when("cy release rolled=3").then("bo altitude=0", "cy altitude=10")
    given(ALOFT, "impose ana bo").when("ana release").then("bo altitude=10")


@proves("holds.mounted")
def test_rider_and_mount_are_separate_targets_each_of_its_own_size(given):
    given(*RIDING).when("ana grapple bo 10 vs 10").then("bo grappled mount=cy", "cy speed=60 level=0")
    fight = given(*RIDING).when("ana grapple cy 15,10 vs 10").then("success margin=0", "cy speed=0", "bo level=0")
    fight.when("impose di bo", "di drag ft=5").then("bo mount=none", "grip ana cy level=1")


@proves("holds.mounted")
def test_a_thrown_rider_is_unseated(given):
    fight = given(*RIDING, "impose ana bo").when("ana throw 9 vs 10").then("bo mount=cy")
    fight.when("ana throw 10 vs 10 rolled=1").then("bo mount=none prone")


@proves("holds.mounted")
def test_when_the_mount_walks_a_held_rider_stays_behind_and_any_other_lets_go(given):
    given(*RIDING, "impose ana bo", "impose bo di").when("cy walk ft=5").then("bo mount=none grappled", "di grappled")
    given(*RIDING, "impose bo di").when("cy walk ft=5").then("bo mount=cy", "di level=0")
