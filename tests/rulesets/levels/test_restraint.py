"""When a restrained creature gets its chance."""

import pytest

from tests.rulesets.table import IN_TURNS, proves

LOCK = "impose ana bo restrained"
ESCAPE = "bo escape 10 vs 10"


@proves("levels.opening", restrained_escape="opening")
def test_there_is_no_escape_from_level_3_without_an_opening_even_by_force(given):
    given(LOCK).refuses(ESCAPE, "levels.opening").refuses(f"{ESCAPE} force", "levels.opening")


@proves("levels.escape", restrained_escape="always")
def test_the_need_for_an_opening_can_be_dropped(given):
    given(LOCK).when(ESCAPE).then("bo level=2")


@pytest.mark.parametrize(
    "line",
    [
        "ana attack cy 5",
        "ana trip cy 5 vs 10",
        "ana move bo 10 vs 10",
        "ana item rope",
        "ana save dex dc=10 10",
        "ana cast Ward components=vs 20",
        "cy attack ana 5",
        "cy trip ana 5 vs 10",
    ],
)
@proves("levels.opening")
def test_a_restrainer_that_uses_its_limbs_gives_an_opening(given, line):
    given(LOCK).when(line, ESCAPE).then("bo level=2")


@pytest.mark.parametrize(
    "line",
    [
        "ana check dex dc=10 10",
        "ana save str dc=10 10",
        "ana cast Command components=v 20",
        "cy trip ana vs willing",
        "cy attack bo 5,5",
        "cy attack di 5",
    ],
)
@proves("levels.opening")
def test_nothing_else_gives_one(given, line):
    given(LOCK).when(line).refuses(ESCAPE, "levels.opening")


@proves("levels.opening")
def test_the_raise_that_restrains_gives_none_and_nor_does_another_restrainers_release(given):
    given("impose ana bo dominated").when("ana raise 10 vs 10").refuses(ESCAPE, "levels.opening")
    given(LOCK, "impose cy bo restrained").when("cy release").refuses(ESCAPE, "levels.opening")


@proves("levels.opening")
def test_the_attempt_spends_the_opening_and_opposing_it_gives_no_other(given):
    given(LOCK, "ana attack cy 5").when("bo escape 9 vs 10").refuses(ESCAPE, "levels.opening")


@proves("levels.opening")
def test_an_opening_lasts_to_the_end_of_the_victims_next_turn(given):
    given(LOCK, IN_TURNS, "ana attack cy 5", "next").when(ESCAPE).then("success")
    given(LOCK, IN_TURNS, "ana attack cy 5", "next", "next bo").refuses(ESCAPE, "levels.opening")


@proves("levels.opening")
def test_one_given_during_the_victims_turn_lasts_through_the_turn_after(given):
    during = (LOCK, IN_TURNS, "next", "ana save dex dc=10 10", "next bo")
    given(*during).when(ESCAPE).then("success")
    given(*during, "next bo").refuses(ESCAPE, "levels.opening")


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("cy attack ana 5,15 vs undefended", "success margin=5"),
        ("cy trip ana vs undefended", "success margin=0"),
        ("ana save dex dc=1 undefended", "failure margin=-1"),
    ],
)
@proves("levels.undefended")
def test_a_restrainer_may_take_the_worst_of_it_and_give_no_opening(given, line, result):
    given(LOCK).when(line).then(result).refuses(ESCAPE, "levels.opening")


@proves("levels.undefended")
def test_only_a_restrainer_may_go_undefended(given):
    given("impose ana bo dominated").refuses("cy attack ana 5,15 vs undefended", "levels.undefended")
