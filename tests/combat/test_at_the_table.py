"""What comes up when a real fight is typed in."""

import pytest

BITE = "ana attack bo 15 damage=1d6 rolled=2"


def test_a_failed_save_gives_its_condition_and_a_ruling_takes_it_back(given):
    fight = given().when("@gas bo save con dc=13 damage=6 half gives=poisoned,prone 12")
    fight.then("failure", "bo hp=14 poisoned prone").after("overrule gas bonus=+1")
    fight.then("bo hp=17 poisoned=no prone=no")


def test_the_effect_of_a_save_may_call_for_that_save_again(given):
    fight = given("order ana bo").when("bo save wis dc=13 gives=frightened repeat 5", "next")
    fight.then("due bo:frightened").when("save 13", "next").then("bo frightened=no")


def test_an_answer_to_a_due_save_takes_no_effect(given):
    given().rejects("bo save con gives=poisoned 5", "needs its ability and DC")


@pytest.mark.parametrize("line", ["17 for=5", "17 damage=5", "t17 for=5"])
def test_a_weapon_that_was_never_given_will_do_if_the_line_has_its_numbers(given, line):
    given().says(f"ana attack bo with=rock {line}", "with the rock").then("bo hp=15")


@pytest.mark.parametrize("line", ["with=clbu 17 for=5", "with=clubs t17 for=5"])
def test_a_slip_for_one_of_its_own_weapons_is_still_refused(given, line):
    given().rejects(f"ana attack bo {line}", "Did you mean club", "kind=other")


def test_a_ruling_in_plain_speech_shows_how_it_was_read(given):
    given(BITE).says("overrule last damage 7", "Read as: overrule 6 for=7").then("bo hp=13")


def test_a_ruling_that_says_only_the_outcome_keeps_the_die(given):
    given(BITE).says("overrule last misses", "15 against 10").then("bo hp=20")


def test_a_die_after_a_numbered_name_is_not_joined_to_its_number(given):
    given("add Rat count=12 hp=5").when("ana attack rat1 2").then("failure margin=-8")


def test_a_slip_for_a_stock_spell_is_pointed_out(given):
    fight = given().says("ana cast firebal bo", "If you meant Fireball")
    assert "If you meant" not in fight.after("ana cast Frostbite bo").answer.tell()


def test_a_spent_attack_suggests_the_other_costs(given):
    given("order ana bo", BITE).rejects(BITE, "bonus, free or force")


def test_a_save_against_an_unknown_spell_says_what_it_lacks(given):
    given().rejects("ana cast Frostbite bo vs passes", "save=con")
