"""Classes, slots, weapons, exhaustion, surprise and rests."""

import pytest

from tests.combat.scene import proves, under
from tests.rulesets.table import IN_TURNS

WIZARD = "set ana class=wizard:5 int=16 pc"
in_2014, in_2024 = under("holds", "levels", "srd51"), under("srd52")


@proves("core.class")
def test_a_level_gained_keeps_what_was_spent_and_moves_the_saves(given):
    fight = given("set ana class=cleric:4", "pool ana slot2 left=1").when("set ana level=5")
    fight.then("pool ana slot2 left=1 max=3", "pool ana slot3 left=2", "ana hp=20")
    fight.when("ana save wis dc=13 10").then("success margin=0").when("ana save dex dc=13 10").then("failure margin=-3")


@under("holds")
def test_a_subclass_follows_its_class_and_a_ruling(given):
    fight = given('@made set ana class=fighter:3,rogue:3 subclass="Champion,Thief"', "power ana Dodge", "set bo hp=50")
    fight.when("ana attack bo 19 damage=1d4 rolled=1,1").then("bo hp=48").after("overrule made subclass=none")
    fight.then("bo hp=49").after("undo", "set ana class=rogue:4").says("show ana", "subclass=thief")


@under("holds")
def test_a_level_keeps_what_the_gm_has_changed_or_taken_away(given):
    fight = given("set ana class=fighter:2 hp=1", 'power ana "Second Wind" temp=3', 'power ana "Action Surge" off')
    fight.when("set ana level=17", 'ana "second wind" rolled=1').then("ana hp=19 temp=3")
    assert "action surge" not in fight.state["creatures"]["Ana"]["pools"]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("class=wizzard:3", "Did you mean wizard"), ("class=wizard:21", "highest is 20"), ("level=30", "highest is 20"),
        ("class=wizard:3 level=4", "come to level 3"), ("class=wizard,cleric", "with its level"),
        ("class=wizard:0", "with its level"), ("slots=four", "slots=4/3/2"), ("exhaustion=7", "up to 6"),
        ("type=undeed", "Did you mean undead"), ("class=fighter:3 subclass=champon", "Did you mean champion"),
        ("class=wizard:3 subclass=thief", "subclass of the rogue"),
        ("class=monk:3 subclass=open-hand,open-hand", "one subclass"),
    ],
)  # fmt: skip
@under("holds")
def test_a_bad_stat_is_refused_with_its_cause(given, words, told):
    given().rejects(f"set ana {words}", told).rejects(f"add Ed {words}", told)


@proves("core.slot")
def test_a_spell_takes_the_lowest_slot_and_a_ruling_gives_it_back(given):
    fight = given("set ana slots=1/1", "set bo hp=99").when('@one ana cast "burning hands" bo vs fails rolled=1,1,1')
    fight.when('ana cast "burning hands" bo vs fails rolled=1,1,1,1').then("bo hp=92", "pool ana slot2 left=0")
    fight.refuses('ana cast "burning hands" bo vs fails', "core.slot").refuses(
        "ana cast fireball bo level=2", "core.slot"
    )
    fight.after("void one").then("pool ana slot1 left=0", "pool ana slot2 left=1", "bo hp=96")


@in_2014
def test_a_bonus_action_spell_leaves_only_a_cantrip_in_2014(given):
    fight = given(WIZARD, IN_TURNS).when('ana cast "misty step"')
    fight.refuses("ana cast fireball bo for=1 vs fails", "core.slot").when('ana cast "fire bolt" bo 10 for=1')


@in_2024
def test_one_slot_a_turn_in_2024(given):
    fight = given(WIZARD, IN_TURNS).when("ana cast fireball bo for=1 vs fails")
    fight.refuses('ana cast "misty step"', "core.slot").when('ana cast "misty step" spends=none')


def test_one_slot_pays_for_every_ray(given):
    fight, ray = given(WIZARD, IN_TURNS), 'ana cast "scorching ray" bo 10 for=2'
    fight.when(ray, ray, ray).then("bo hp=14", "pool ana slot2 left=2").rejects(ray)


def test_darts_are_shared_out(given):
    fight = given().when('ana cast "magic missile" bo,cy level=2 rolled=1,2,3,4').then("bo hp=9", "cy hp=17")
    fight.rejects('ana cast "magic missile" bo,cy for=9', "shared out")


def test_action_surge_gives_an_action_whenever_it_is_used(given):
    for lines in (['ana "action surge"', "ana dodge"], ["ana dodge", 'ana "action surge"']):
        given("set ana class=fighter:2", IN_TURNS).when(*lines, "ana attack bo 10").rejects("ana dodge")


def test_vex_helps_only_the_one_who_hit(given):
    fight = given("set ana dex=16", "weapon ana rapier mastery").when("ana attack bo with=rapier 10 rolled=1")
    fight.then("success margin=5", "bo hp=16").when("cy attack bo 10").when("ana attack bo with=rapier 1,10 rolled=1")


def test_a_versatile_weapon_in_two_hands_and_one_in_the_off_hand(given):
    fight = given("set ana str=16", "set bo hp=50 resist=unsilvered", "weapon ana longsword silvered")
    fight.when("ana attack bo with=longsword two-handed 10 rolled=10").then("bo hp=37")
    fight.when("ana attack bo with=longsword off-hand silvered=no 10 rolled=8").then("bo hp=33")


@proves("core.exhaustion", under=("levels", "holds"), edition="2014")
def test_exhaustion_halves_the_maximum_until_a_rest_in_2014(given):
    fight = given("set ana pc").when("set ana exhaustion=4").then("ana maxhp=10 hp=10 speed=15")
    fight.when("rest long").then("ana maxhp=20 hp=20 exhaustion=3")


@proves("core.exhaustion", under=("levels", "holds"), edition="2024")
def test_exhaustion_takes_from_every_roll_in_2024(given):
    given().when("set ana exhaustion=2", "ana save con dc=10 13").then("failure margin=-1", "ana speed=20")


@proves("core.exhaustion")
def test_the_sixth_level_of_exhaustion_is_death(given):
    given().when("set ana exhaustion=6").then("ana dead hp=0")


@proves("core.surprise", under=("levels", "holds", "srd51"))
def test_the_surprised_lose_their_first_turn_in_2014(given):
    fight = given("set ana surprised", IN_TURNS).refuses("ana attack bo 10", "core.surprise")
    fight.when("next", "ana attack bo reaction 10")


@proves("core.surprise", under=("srd52",))
def test_the_surprised_have_disadvantage_on_initiative_in_2024(given):
    given("set ana surprised", "set bo,cy,di init=10").when("order rolled=18,3").then("turn bo")


@proves("core.rest")
def test_a_rest_waits_for_the_end_of_the_fight(given):
    fight = given("set ana class=fighter:1,wizard:1 con=14 hp=2 pc", IN_TURNS).refuses("rest short", "core.rest")
    fight.when("end", "rest short hit-dice=2 rolled=10,6").then("ana hp=20", "pool ana hit-dice left=0")


def test_time_waits_for_the_dying_and_wakes_the_stable(given):
    fight = given("set ana pc", "damage ana 20").rejects("wait 1 hour", "Ana is dying").when("set ana stable")
    fight.when("wait 1 hour rolled=2").then("ana hp=0").when("wait 4 hours").then("ana hp=1")


def test_a_long_effect_is_told_in_hours_and_runs_out(given):
    fight = given().says('ana cast "mage armor"', "for 8 hours").after("wait 90 minutes")
    fight.says("show", "for 6 hours and 30 minutes").when("wait 390 minutes").then("ana ac=10")


def test_a_long_rest_gives_back_a_drained_maximum(given):
    fight = given("set ana pc").when("bo attack ana 10 saps=all").then("ana maxhp=16")
    fight.when("rest long").then("ana hp=20 maxhp=20")
