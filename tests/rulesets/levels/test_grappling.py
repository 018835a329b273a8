"""Starting a grapple, and going up and down its levels."""

from tests.rulesets.table import IN_TURNS, proves


@proves("levels.grapple")
def test_a_grapple_puts_both_at_level_1_and_offers_a_follow_up(given):
    given().when("ana grapple bo 10 vs 10").then("grip ana bo level=1", "grip bo ana level=1", "offers ana:follow")
    given().when("ana grapple bo 9 vs 10").then("ana level=0", "bo level=0", "offers bo:aoo")


@proves("levels.grapple")
def test_a_grapple_needs_a_new_partner_and_an_actor_below_level_2(given):
    given("impose ana bo").refuses("ana grapple bo 10 vs 10", "levels.grapple")
    given("impose cy ana dominated").refuses("ana grapple bo 10 vs 10", "levels.grapple")
    given("impose cy ana").when("ana grapple bo 10 vs 10").then("bo level=1")


@proves("levels.dominate", dominate_margin=10)
def test_a_margin_of_10_dominates_at_once_and_one_of_9_does_not(given):
    given().when("ana grapple bo 19 vs 10").then("bo level=1", "offers ana:follow")
    given().when("ana grapple bo 20 vs 10").then("bo level=2", "ana level=1", "offers none")


@proves("levels.dominate", dominate_margin=5)
def test_the_margin_that_dominates_can_be_moved(given):
    given().when("ana grapple bo 14 vs 10").then("bo level=1")
    given().when("ana grapple bo 15 vs 10").then("bo level=2")


@proves("levels.tackle", "levels.dominate")
def test_a_tackle_is_a_grapple_that_takes_both_to_the_ground(given):
    given().when("ana tackle bo 10 vs 10").then("ana level=1 prone", "bo level=1 prone", "offers ana:follow")
    given().when("ana tackle bo 20 vs 10").then("bo level=2 prone")
    given().when("ana tackle bo 9 vs 10").then("ana level=0 prone=no", "bo prone=no")


@proves("levels.follow-up")
def test_a_follow_up_dominates_and_a_failed_one_provokes_and_leaves_the_grapple(given):
    given("ana grapple bo 10 vs 10").when("follow 10 vs 10").then("bo level=2", "offers none")
    given("ana grapple bo 10 vs 10").when("follow 9 vs 10").then("bo level=1", "ana level=1", "offers bo:aoo")


@proves("core.offer", under=["levels"])
def test_a_follow_up_needs_its_offer(given):
    given("impose ana bo").refuses("ana follow bo 10 vs 10", "core.offer")


@proves("levels.raise")
def test_a_raise_goes_up_one_level_whatever_the_margin_and_stops_at_3(given):
    fight = given("impose ana bo").when("ana raise 9 vs 10").then("bo level=1")
    fight.when("ana raise 20 vs 1").then("bo level=2 conditions=dominated,grappled")
    fight.when("ana raise 10 vs 10").then("bo level=3 conditions=dominated,grappled,helpless,restrained", "ana level=1")
    fight.refuses("ana raise bo 10 vs 10", "levels.raise")


@proves("levels.raise")
def test_a_raise_needs_a_partner_that_does_not_control_the_actor(given):
    given().refuses("ana raise bo 10 vs 10", "levels.raise")
    given("impose bo ana dominated", "impose cy bo dominated").refuses("ana raise bo 10 vs 10", "levels.raise")


@proves("levels.raise")
def test_the_actors_level_may_equal_the_targets_but_not_exceed_it_or_be_3(given):
    given("impose cy ana dominated", "impose ana bo").refuses("ana raise bo 10 vs 10", "levels.raise")
    fight = given("impose cy ana dominated", "impose di bo dominated", "impose ana bo")
    fight.when("ana raise bo 10 vs 10").then("grip ana bo level=2")
    fight = given("impose ana bo", "impose cy ana restrained", "impose di bo restrained")
    fight.refuses("ana raise bo 10 vs 10", "levels.raise")


@proves("levels.escape")
def test_an_escape_goes_down_one_level_and_from_level_1_frees_both(given):
    fight = given("impose bo ana dominated").when("ana escape 9 vs 10").then("ana level=2", "offers bo:aoo")
    fight.when("ana escape 20 vs 1").then("ana level=1", "bo level=1")
    fight.when("ana escape 10 vs 10").then("ana level=0", "bo level=0")


@proves("levels.escape")
def test_each_grip_beaten_goes_down_and_the_others_stay(given):
    fight = given("impose bo ana dominated", "impose cy ana dominated", "impose di ana")
    fight.when("ana escape 10 vs bo 10 vs cy 11 vs di 3")
    fight.then("partial margin=-1", "grip bo ana level=1", "grip cy ana level=2", "di level=0", "ana level=2")


@proves("levels.escape")
def test_nobody_escapes_from_nothing_or_from_a_creature_it_controls(given):
    given().refuses("ana escape 10", "levels.escape")
    given("impose ana bo dominated").refuses("ana escape 10 vs 10", "levels.escape")
    given("impose ana bo dominated", "impose cy ana").when("ana escape 10 vs 10").then("cy level=0", "bo level=2")


@proves("levels.escape", escape_skill="athletics")
def test_an_escape_uses_athletics(given):
    given("impose bo ana", "set ana acrobatics=+5").when("ana escape 9 vs 10").then("failure margin=-1")


@proves("levels.escape", escape_skill="either")
def test_acrobatics_can_be_allowed_for_escapes_below_level_3(given):
    given("impose bo ana dominated", "set ana acrobatics=+5").when("ana escape 9 vs 10").then("success margin=4")
    fight = given("impose bo ana restrained", "set ana acrobatics=+5", "bo attack cy 10")
    fight.when("ana escape 9 vs 10").then("failure margin=-1")


@proves("levels.release")
def test_a_controller_releases_for_nothing_on_its_own_turn(given):
    fight = given("impose ana bo dominated", IN_TURNS).when("ana release").then("done", "ana level=0", "bo level=0")
    fight.when("ana rush bo 10 vs 10").then("success")
    given("impose ana bo dominated", IN_TURNS, "next").refuses("ana release", "core.turn")


@proves("levels.release")
def test_a_release_needs_control_and_an_actor_at_level_1(given):
    given("impose ana bo").refuses("ana release bo", "levels.release")
    given("impose ana bo dominated").refuses("bo release ana", "levels.release")
    given("impose ana bo dominated", "impose cy ana dominated").refuses("ana release bo", "levels.release")
