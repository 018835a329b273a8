"""What effects change, and how they end."""

import pytest

from tests.combat.scene import proves, under
from tests.rulesets.table import IN_TURNS


@pytest.mark.parametrize(
    ("effect", "line", "margin"),
    [
        ("ana Odd to-hit=adv", "ana attack bo 12,16", 6),
        ("bo Odd attacked=-1d4", "ana attack bo 16 rolled=3", 3),
        ("bo Odd armor=+3", "ana attack bo 16", 3),
        ("ana Odd saves=dis", "ana save wis dc=10 12,16", 2),
        ("ana Odd dex-saves=+2", "ana save wis dc=10 12", 2),
        ("ana Odd str-checks=+3", "ana check athletics dc=10 12", 5),
        ("ana Odd dex-checks=adv", "ana check stealth dc=10 12,16", 6),
        ("ana Odd checks=+3", "ana save str dc=10 12", 2),
        ("ana blinded", "ana attack bo 12,16", 2),
        ("bo blinded", "ana attack bo 12,16", 6),
        ("ana invisible", "ana attack bo 12,16", 6),
        ("bo invisible", "ana attack bo 12,16", 2),
        ("ana frightened", "ana check wis dc=10 12,16", 2),
        ("ana poisoned", "ana attack bo 12,16", 2),
        ("ana restrained", "ana save dex dc=10 12,16", 2),
        ("bo stunned", "ana attack bo 12,16", 6),
        ("ana charmed", "ana attack bo 12", 2),
    ],
)
def test_what_an_effect_does_to_a_roll(given, effect, line, margin):
    given(f"effect {effect}").when(line).then(f"success margin={margin}")


@under("levels", "holds", "srd51")
def test_effects_on_checks_count_on_both_sides_of_a_contest(given):
    given("effect ana Strong checks=+4", "set bo poisoned").when("ana grapple bo 10 vs 18,11").then("success margin=3")


@under("srd52")
def test_effects_on_saves_count_against_a_grapple(given):
    given("effect bo Slick saves=+4 checks=+9").when("ana grapple bo vs 5").then("success margin=1")


def test_speed_takes_additions_then_half_then_0(given):
    fight = given("effect ana Slow speed=half").when("effect ana Quick speed=+15").then("ana speed=22")
    fight.when("set ana restrained").then("ana speed=0 level=0")


def test_speed_is_halved_once(given):
    given("effect ana Slow speed=half").when("effect ana Mired speed=half").then("ana speed=15")


def test_the_younger_of_one_name_does_not_count_while_the_older_waits(given):
    fight = given("effect ana Ward armor=+2 mobile by=bo", "effect ana Ward armor=+5 by=cy")
    fight.when("set ana restrained").then("ana ac=10")


def test_takes_is_for_hits_by_the_source(given):
    fight = given("effect bo Marked takes=3 by=ana").when("cy attack bo 12").then("bo hp=16")
    fight.when("ana attack bo 12").then("bo hp=9")


def test_unlabelled_damage_from_an_effect_has_the_attack_s_type(given):
    fight = given("effect ana Keen deals=2", 'effect ana Icy deals="3 [cold]"', "effect bo Proof immune=fire")
    fight.when("ana attack bo type=fire 12").then("bo hp=17")


def test_a_mobile_effect_waits_while_its_bearer_cannot_move(given):
    fight = given("effect ana Nimble armor=+4 mobile").then("ana ac=14").when("set ana restrained")
    fight.then("ana ac=10 effects=nimble").when("set ana restrained=no").then("ana ac=14")


@proves("core.condition")
def test_the_paralyzed_take_criticals_up_close_and_the_petrified_half(given):
    fight = given("set bo paralyzed", "set cy petrified").when("ana attack bo damage=1d4 12,12 rolled=1,2")
    fight.then("bo hp=17 incapacitated stunned=no").when("ana attack bo ranged damage=1d4 12,12 rolled=1")
    fight.then("bo hp=16").when("damage cy 9").then("cy hp=16").when("set di unconscious").then("di prone")


@proves("core.effect")
def test_one_name_from_two_sources_counts_once_and_the_older_counts(given):
    fight = given("effect ana Ward armor=+2 by=bo", "effect ana Ward armor=+5 by=cy").then("ana ac=12")
    fight.when("effect ana Ward armor=+1 by=bo").then("ana ac=15").when("effect ana Ward off").then("ana ac=10")


def test_an_immunity_stops_a_new_condition_and_ends_no_old_one(given):
    fight = given("set ana poisoned", "set ana,bo immune=poisoned,prone,grappled")
    fight.when("cy act Cloud bo gives=poisoned,prone,deafened").then("ana poisoned", "bo poisoned=no prone=no deafened")
    fight.rejects("impose cy bo")


def test_effect_words_with_no_name_take_the_action_s(given):
    given().when("ana cast Haze attacked=dis concentrate").then("ana effects=haze concentrating=haze")


def test_a_tag_that_is_a_condition_says_that_it_does_nothing(given):
    given().says('tag ana "poisoned"', "changes nothing").when("ana attack bo 12").then("ana poisoned=no")


@pytest.mark.parametrize(
    ("ending", "nexts"),
    [("until=start", 1), ("until=end", 2), ("until=my-start", 4), ("until=my-end", 5), ("rounds=2", 8),
     ("rounds=1 until=end", 2)],
)  # fmt: skip
def test_when_an_effect_runs_out(given, ending, nexts):
    fight = given(IN_TURNS, f"cast Jinx bo gives=Jinxed {ending}", *["next"] * (nexts - 1)).then("bo effects=jinxed")
    fight.when("next").then("bo effects=none")


def test_rounds_before_order_count_from_the_first_turn(given):
    fight = given("effect cy Lit rounds=1", IN_TURNS, "next di").then("cy effects=lit")
    fight.when("next").then("cy effects=none")


def test_an_ending_that_waits_for_one_who_left_comes_with_the_turn_that_followed(given):
    fight = given(IN_TURNS, "effect ana Awed until=my-end by=cy", "remove cy", "next").then("ana effects=awed")
    fight.when("next").then("turn di", "ana effects=none")


def test_until_down_outlasts_a_stun(given):
    fight = given("effect ana,bo Bold until=down", "set ana stunned").then("ana effects=bold")
    fight.when("set ana unconscious", "damage bo 20").then("ana effects=none", "bo effects=none")


def test_once_waits_for_a_step_that_it_bears_on(given):
    fight = given("effect ana Poised deals=5 once").when("ana attack bo 3", "ana save dex dc=5 9")
    fight.then("ana effects=poised").when("ana attack bo 12").then("bo hp=11", "ana effects=none")


def test_ongoing_damage_comes_as_each_turn_starts(given):
    fight = given(IN_TURNS, 'effect bo Burning ongoing="1d6 [fire]"', "set bo resist=fire").when("next rolled=5")
    fight.then("bo hp=18").when("next ana").then("bo hp=18")


def test_rounds_from_before_the_order_run_from_the_turn_that_opened_the_fight(given):
    fight = given("effect bo Hexed rounds=1", "order bo cy ana di", "order ana cy di bo", "next")
    fight.then("turn ana round=2", "bo effects=hexed").when("next bo").then("bo effects=none")


def test_a_mobile_effect_does_nothing_for_a_held_user_even_as_it_begins(given):
    fight = given("power ana Whirl free to-hit=+5 mobile", "effect ana Slowed speed=0")
    fight.when("ana attack bo using=whirl 7").then("failure")


def test_once_ends_although_the_step_also_changes_the_effect(given):
    fight = given("effect bo Slowed wis-saves=adv once repeat save=wis dc=10", "order ana bo", "next")
    fight.when("bo save slowed 16,3").then("bo effects=none")


def test_once_survives_if_the_step_that_uses_it_gives_it_anew(given):
    fight = given("power ana Bolt hit=+9 gives=Glowing attacked=adv once", "ana bolt bo 15")
    fight.when("ana bolt bo 15,3").then("bo effects=glowing").when("cy attack bo 15,3").then("bo effects=none")


def test_prone_carries_no_other_words(given):
    given().rejects("effect bo prone attacked=dis", "knocks")


@pytest.mark.parametrize(
    ("older", "newer", "margin", "hp"),
    [("ana Keen", "bo Marked", 7, 12), ("bo Marked", "ana Keen", 3, 14)],
)
def test_the_dice_of_effects_come_oldest_first_whoever_bears_them(given, older, newer, margin, hp):
    words = {"ana Keen": 'to-hit=+1d4 deals="1d4 [cold]"', "bo Marked": 'attacked=-1d6 takes="1d6 [fire]" by=ana'}
    fight = given("set bo immune=fire", *(f"effect {each} {words[each]}" for each in (older, newer)))
    fight.when("ana attack bo 15 rolled=3,1,4,2").then(f"success margin={margin}", f"bo hp={hp}")


@under("srd51", "srd52")
def test_an_effect_that_lasts_once_is_used_up_by_a_fall(given):
    fight = given("set bo altitude=20", "effect bo Padded resist=bludgeoning once")
    fight.when("impose ana bo rolled=4,4").then("bo hp=16 effects=none")


@pytest.mark.parametrize(("verb", "hp"), [("cast", 16), ("act", 18)])
def test_ongoing_damage_from_a_spell_is_magical(given, verb, hp):
    fight = given("set bo resist=mundane", IN_TURNS, f"ana {verb} Thorns bo ongoing=4 type=piercing")
    fight.when("next").then(f"bo hp={hp}")


def test_an_effect_that_waits_behind_a_mobile_one_does_not_stop_it(given):
    given("effect bo Odd armor=+2 mobile").when("effect bo Odd speed=0 by=ana").then("bo ac=12 speed=30")


def test_what_ends_as_a_turn_starts_is_over_before_its_ongoing_damage(given):
    fight = given(IN_TURNS, "effect bo restrained until=start", "effect bo Thorns ongoing=3 mobile")
    fight.when("next").then("bo hp=17")


def test_one_roll_uses_up_like_effects_on_both_sides(given):
    fight = given("effect ana,bo Jinxed to-hit=-1 attacked=-1 once by=cy").when("ana attack bo 15")
    fight.then("success margin=3", "ana effects=none", "bo effects=none")
