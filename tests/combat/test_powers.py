"""Stored powers, those that ride on an attack, and the stock's fixed entries."""

from tests.combat.scene import under
from tests.rulesets.table import IN_TURNS

HOWL = "@howl power ana Howl bonus save=wis dc=14 damage=6"


def test_a_power_s_name_may_be_the_verb_and_the_line_s_words_beat_its_own(given):
    fight = given(HOWL).when("ana howl bo vs 13").then("success margin=1", "bo hp=14")
    fight.when("ana item howl cy dc=16 damage=2 vs 13").then("success margin=3", "cy hp=18")


def test_a_power_stores_its_cost_and_action_puts_the_usual_one_back(given):
    fight = given(HOWL, IN_TURNS).when("howl bo vs 20").rejects("howl bo vs 20", "bonus")
    fight.when("howl bo action vs 20").rejects("attack bo 12")


def test_a_rerun_reads_a_power_afresh_and_only_records_one_that_is_gone(given):
    fight = given(HOWL, "@use ana howl bo vs 13").after("overrule howl damage=9").then("bo hp=11")
    fight.after("void howl").then("step use done", "bo hp=20")


def test_a_creature_s_own_power_beats_the_stock_and_a_verb_beats_both(given):
    fight = given("power ana Dodge temp=3 from=none", "power ana Attack temp=9").when("ana dodge", "ana attack bo 12")
    fight.then("ana temp=3 effects=none", "bo hp=16")


def test_a_rider_s_type_and_save_touch_only_its_own_damage(given):
    fight = given(
        "power ana Venom free extra=1d8 type=poison save=con dc=12 half gives=poisoned", "set bo resist=poison"
    )
    fight.when("ana attack bo using=venom 12 vs 12 rolled=8").then("bo hp=14 poisoned=no")
    fight.when("ana attack bo using=venom 12 vs 11 rolled=8").then("bo hp=6 poisoned")


def test_two_saves_by_one_target_are_parted_by_a_slash(given):
    fight = given("power ana Daze free extra=1 save=wis dc=12 gives=deafened")
    fight.when("ana attack bo save=con dc=12 gives=poisoned using=daze 12 vs 18/3").then(
        "bo hp=15 deafened poisoned=no"
    )


def test_a_power_used_in_a_step_is_paid_for(given):
    fight = given("power ana Smash bonus extra=2", IN_TURNS).when("attack bo using=smash 12").then("bo hp=14")
    fight.rejects("attack bo bonus 12")


def test_a_power_with_no_extra_falls_on_the_actor_before_the_roll(given):
    fight = given().when('ana attack bo using="Reckless Attack" 3,12').then("success margin=2", "ana effects=reckless")
    fight.when("cy attack ana 3,12").then("success")


def test_a_stock_power_with_no_target_is_only_recorded(given):
    given().says("ana cast Fireball", "target").then("step last done", "ana hp=20")


def test_dash_adds_movement(given):
    fight = given(IN_TURNS).when("dash", "walk ft=30", "walk ft=30").rejects("walk ft=5")
    fight.when("next", "walk ft=30").then("done ft=30")


def test_dodge_lasts_until_the_next_turn_starts(given):
    fight = given(IN_TURNS, "dodge", "next").when("attack ana 3,18").then("failure margin=-7")
    fight.when("ana save dex dc=10 3,18").then("success").when("next ana").then("ana effects=none")


def test_help_is_good_for_one_roll(given):
    fight = given("ana act help bo").when("bo attack cy 3,18").then("success margin=8", "bo effects=none")
    fight.when("bo attack cy 3").then("failure")


def test_rage_adds_to_melee_damage_and_halves_weapons(given):
    fight = given("ana rage").when("ana attack bo 12", "ana attack cy ranged 12", "di attack ana 12")
    fight.then("bo hp=14", "cy hp=16", "ana hp=18").when("ana check athletics dc=10 2,10").then("success")


def test_bless_adds_a_die_to_attacks_and_saves_but_not_to_checks(given):
    fight = given("ana cast bless bo,cy").when("bo attack di 7 rolled=3").then("success margin=0")
    fight.when("cy save wis dc=10 7 rolled=2").then("failure margin=-1").when("cy check wis dc=10 7").then("failure")


def test_enlarge_changes_size_and_damage(given):
    given("ana cast enlarge bo").when("bo attack cy 12 rolled=3").then("bo size=large", "cy hp=13")


def test_fireball_and_hold_person(given):
    fight = given().when("ana cast fireball bo,cy vs bo 9 vs cy 10 rolled=1,1,1,1,2,2,2,3").then("bo hp=7", "cy hp=14")
    fight.when('ana cast "Hold Person" di vs 9').then("di paralyzed", 'ana concentrating="Hold Person"')


def test_healing_word_has_its_edition_s_dice(given):
    fight = given("set ana cha=14", "damage bo 15").when('ana cast "Healing Word" bo rolled=1,4')
    fight.then("bo hp=12" if given.ruleset == "srd52" else "bo hp=8")


@under("levels")
def test_misty_step_out_of_a_grapple_needs_its_check(given):
    fight = given("impose bo ana restrained").when('ana cast "Misty Step" 16').then("failure margin=-1", "ana grappled")
    fight.when('ana cast "Misty Step" 17').then("ana grappled=no")


def test_shield_turns_the_last_hit_into_a_miss(given):
    given(IN_TURNS, "@swing attack bo 14").when("bo cast shield").then("step swing failure margin=-1", "bo hp=20 ac=15")


def test_a_creature_s_name_beats_a_stock_power_s(given):
    given("add Web hp=2 maxhp=9").when("web heals 4").then("web hp=6")
