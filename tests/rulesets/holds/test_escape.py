"""Getting away, from one grappler or several."""

import pytest

from tests.rulesets.table import IN_TURNS, proves

HELD = "impose bo ana"
TWO = (HELD, "impose cy ana")
ESCAPE = "ana escape 11 vs 10"


@proves("holds.escape", escape_tie="grappler")
def test_an_escape_must_roll_higher_and_ends_the_grip_with_its_holds(given):
    fight = given("impose bo ana choke").when("ana escape 10 vs 10").then("failure margin=0", "ana choking")
    fight.when(ESCAPE).then("success margin=1", "ana conditions=none")


@proves("holds.escape", escape_tie="escaper")
def test_a_tie_can_be_allowed_to_escape(given):
    given(HELD).when("ana escape 9 vs 10").then("failure").when("ana escape 10 vs 10").then("success margin=0")


@proves("holds.escape")
def test_the_escaper_chooses_str_or_dex_and_the_grappler_has_only_str(given):
    nimble = (HELD, "set ana,bo str=12 dex=18")
    given(*nimble).when("ana escape 10 vs 10").then("success margin=3")
    given(*nimble).when("ana escape str 10 vs 10").then("failure margin=0")


@proves("holds.escape")
def test_only_the_grappled_can_escape(given):
    given("impose ana bo").refuses("ana escape 10", "holds.escape")


@proves("holds.escape", escape_cost="free")
def test_it_is_free_and_once_a_turn(given):
    fight = given(HELD, IN_TURNS).when("ana escape 5 vs 10").refuses(ESCAPE, "holds.escape")
    fight.when("ana attack bo 10", "next ana", ESCAPE).then("success")


@proves("holds.escape", "holds.actions", escape_cost="action")
def test_it_can_be_made_to_take_the_action(given):
    given(HELD, IN_TURNS).when(ESCAPE).refuses("ana attack bo 10", "holds.actions")


@pytest.mark.parametrize("earlier", ["attack bo 10", "release cy", "cast Ward reaction"])
@proves("holds.escape")
def test_it_must_be_the_first_action_of_the_turn(given, earlier):
    given(HELD, "impose ana cy", IN_TURNS, f"ana {earlier}").refuses(ESCAPE, "holds.escape")


@pytest.mark.parametrize("earlier", ["save con dc=10 10", "check str dc=10 10", "attack bo 10 force"])
@proves("holds.escape")
def test_saves_checks_and_forced_actions_may_come_before_it(given, earlier):
    given(HELD, IN_TURNS, f"ana {earlier}").when(ESCAPE).then("success")


@proves("holds.escape", group_escape="each")
def test_each_grip_that_is_beaten_ends(given):
    given(*TWO).when("ana escape 13 vs bo 10 vs cy 11").then("partial", "grip bo ana level=0", "grip cy ana level=1")


@proves("holds.escape", group_escape="all")
def test_an_escape_can_be_made_all_or_nothing(given):
    fight = given(*TWO).when("ana escape 13 vs bo 10 vs cy 11").then("failure", "grip bo ana level=1")
    fight.when("ana escape 13 vs bo 10 vs cy 10").then("success", "ana level=0")


@proves("holds.gang", gang_penalty=2, gang_needs_pin="no")
def test_each_grappler_beyond_the_first_takes_2_off_counted_before_the_roll(given):
    given(HELD).when("ana escape 15 vs 10").then("success margin=5")
    given(*TWO).when("ana escape 15 vs bo 1 vs cy 10").then("success margin=3")
    given(*TWO, "impose di ana").when("ana escape 15 vs bo 1 vs cy 1 vs di 10").then("success margin=1")


@proves("holds.gang", gang_penalty=5)
def test_that_penalty_can_be_changed(given):
    given(*TWO).when("ana escape 15 vs bo 10 vs cy 10").then("failure margin=0")


@proves("holds.gang", gang_needs_pin="yes")
def test_that_penalty_can_be_kept_for_the_pinned(given):
    given(*TWO).when("ana escape 15 vs bo 10 vs cy 10").then("success margin=5")
    given(HELD, "impose cy ana pin").when("ana escape 15,15 vs bo 10 vs cy 10").then("success margin=3")
