"""What an action does: attack rolls, saves, and what follows from them."""

import pytest

from tests.combat.scene import proves, under
from tests.rulesets.table import IN_TURNS

STING = "ana attack bo extra=2d6 save=con dc=13"


@pytest.mark.parametrize(
    ("saves", "result"),
    [("vs bo 3 vs cy 12", "success margin=1"), ("vs bo 3 vs cy 13", "partial margin=0"),
     ("vs bo 19 vs cy 13", "failure margin=-6"), ("vs bo fails vs cy passes", "partial margin=none"),
     ("vs bo fails vs cy 2", "success margin=0")],
)  # fmt: skip
def test_the_outcome_of_saves_is_the_actor_s(given, saves, result):
    given().when(f"ana act Roar bo,cy save=wis dc=13 {saves}").then(result)


@proves("core.power")
def test_damage_is_rolled_once_and_half_lets_half_through(given):
    fight = given().when("ana cast Gust bo,cy,di save=str dc=12 damage=3d6 half vs bo 2 vs cy 12 vs di 11 rolled=6,2,1")
    fight.then("bo hp=11", "cy hp=16", "di hp=11")


def test_a_miss_does_nothing_and_a_hit_deals_its_damage_whatever_the_save(given):
    fight = given().when(f"{STING} gives=poisoned 9").then("failure margin=-1", "bo hp=20")
    fight.when(f"{STING} gives=poisoned 10 vs 13").then("success margin=0", "bo hp=16 poisoned=no")
    fight.when(f"{STING} gives=poisoned 10 vs 12 rolled=1,2").then("bo hp=9 poisoned")


def test_the_dc_and_the_bonus_to_hit_come_from_the_caster(given):
    fight = given("set ana wis=16 cha=12 pb=3").when("ana cast Jinx bo save=wis vs 10").then("success margin=4")
    fight.when("ana cast Ray bo ranged 10").then("success margin=6")
    fight.when("set ana caster=cha", "ana cast Ray bo hit=spell 10").then("success margin=4")
    fight.when("set ana spell-dc=19 spell-hit=+1", "ana cast Jinx bo save=wis vs 10").then("success margin=9")
    fight.when("ana cast Ray bo ranged 10").then("success margin=1")


def test_cover_adds_to_the_ac_and_flat_takes_one_die(given):
    fight = given("set bo blinded").when("ana attack bo cover=5 flat 14").then("failure margin=-1")
    fight.rejects("ana attack bo 14")


def test_a_called_number_replaces_all_but_the_save_and_the_defences(given):
    fight = given("effect ana Fury deals=3", "set bo resist=cold")
    fight.when("ana attack bo 20 damage=1d8 type=cold extra=1d6 for=9").then("bo hp=16")
    fight.when("ana act Frost cy save=con dc=10 half for=9 vs 15").then("cy hp=16")


def test_words_with_no_roll_fall_on_the_actor_unless_there_are_targets(given):
    fight = given("damage ana,bo,cy 9").when("ana item Salve heal=2").then("done", "ana hp=13")
    fight.when("ana cast Mend bo,cy heal=1d6 temp=1d4 rolled=5,2").then(
        "ana hp=13", "bo hp=16 temp=2", "cy hp=16 temp=2"
    )


@pytest.mark.parametrize("words", ["damage=3", "save=dex", "hit=+2 12"])
def test_harm_needs_a_target(given, words):
    given().rejects(f"ana act Lash {words}")


def test_an_attack_roll_is_at_one_target(given):
    given().rejects("ana cast Ray bo,cy hit=+2 12", "one")


def test_a_grab_makes_a_grip_with_its_dc_and_its_effects_end_with_it(given):
    fight = given().when("ana attack bo grab=16 gives=deafened 12").then("bo grappled deafened")
    fight.when("bo escape 15").then("failure margin=-1").when("bo escape 16").then("bo grappled=no deafened=no")


def test_one_too_large_to_grab_keeps_only_the_effects_with_an_ending(given):
    fight = given("set bo,cy size=huge").when("ana attack bo grab upto=large gives=deafened 12")
    fight.when("ana attack cy grab upto=large gives=deafened until=end 12")
    fight.then("bo hp=16 grappled=no deafened=no", "cy grappled=no deafened")


@under("levels")
def test_under_levels_a_grab_that_restrains_dominates_and_never_lowers_a_grip(given):
    fight = given().when("ana attack bo grab gives=restrained 12").then("bo dominated restrained=no")
    fight.when("ana attack bo grab 12,12").then("grip ana bo level=2")


@under("levels")
def test_a_cast_in_a_grapple_makes_its_check_before_its_attack_roll(given):
    fight = given("impose bo ana").when("ana cast Ray cy hit=+0 damage=3 14/19").then("failure margin=-1", "cy hp=20")
    fight.when("ana cast Ray cy hit=+0 damage=3 bonus=+2 15/9").then("success margin=1", "cy hp=17")


def test_frees_ends_every_grip_and_ends_ends_the_effects_named(given):
    fight = given("impose bo cy", "impose cy di", "set cy poisoned blinded", "effect cy Hexed")
    fight.when("ana cast Slip cy frees ends=poisoned,hexed").then("cy grappled=no poisoned=no blinded effects=none")
    fight.then("di grappled=no")


def test_drain_gives_back_half_of_what_got_through(given):
    fight = given("damage ana 15", "set cy resist=necrotic").when("ana act Sap bo,cy damage=7 type=necrotic drain")
    fight.then("ana hp=10")


def test_self_words_need_a_hit_but_not_a_failed_save(given):
    fight = given().when("ana attack bo 3 self temp=6").then("ana temp=0")
    fight.when("ana act Glare bo save=wis dc=10 self temp=1d6 vs 18 rolled=5").then("ana temp=5", "bo temp=0")


def test_the_other_dice_come_in_the_stated_order(given):
    fight = given("effect ana Keen to-hit=+1d4 deals=1d10", "set bo hp=40 maxhp=40")
    fight.when("ana attack bo 2 bonus=+1d6 damage=1d8 extra=1d12 temp=1d20 rolled=4,6,8,12,10,20")
    fight.then("success margin=2", "bo hp=10 temp=20")


@proves("core.cost")
def test_there_is_one_bonus_action_a_turn_and_free_costs_nothing(given):
    fight = given(IN_TURNS).when("attack bo bonus 12", "attack bo 12", "attack bo free 12", "cy attack bo free 12")
    fight.then("bo hp=4").rejects("attack cy bonus 12", "bonus").rejects("cy attack bo bonus 12")
    fight.when("next ana", "attack cy bonus 12").then("success")


def test_act_takes_the_action_or_the_reaction(given):
    fight = given(IN_TURNS).when("act Search", "bo act Shout reaction").then("done")
    fight.rejects("attack bo 12").rejects("bo act Shout reaction")


def test_a_check_applies_its_words_on_a_success(given):
    fight = given("set ana medicine=+3", "damage bo 9").when("ana check medicine bo dc=12 heal=2 8").then("bo hp=11")
    fight.when("ana check medicine bo dc=12 heal=2 9").then("success margin=0", "bo hp=13")
    fight.when("ana check sleight-of-hand bo heal=2 1").then("done", "bo hp=15")


def test_a_check_against_a_skill_must_be_higher(given):
    fight = given("set bo wis=14").when("ana check stealth bo against=perception 12 vs 10").then("failure margin=0")
    fight.when("ana check stealth bo against=perception 13 vs 10").then("success margin=1")


def test_only_a_check_with_a_target_costs_the_action(given):
    fight = given(IN_TURNS).when("check arcana 9", "check arcana bo dc=5 9").rejects("check arcana bo dc=5 9")
    fight.when("bo check history dc=5 9").then("success")


@proves("core.limb")
def test_a_limb_has_its_own_ac_and_hp_and_each_new_grip_a_whole_one(given):
    fight = given("set di limb-ac=14 limb-hp=7", "impose di bo").when("ana attack di limb 13").then("failure margin=-1")
    fight.when("ana attack di limb gives=blinded 14").then("di hp=20 blinded=no", "bo grappled")
    fight.when("ana attack di limb 14").then("bo grappled=no")
    fight.when("impose di bo", "ana attack di limb 14").then("bo grappled")


def test_the_limb_must_be_clear(given):
    fight = given("set di limb-ac=10 limb-hp=4", "impose di bo", "impose di cy", "impose cy bo")
    fight.rejects("ana attack di limb 12").rejects("ana attack cy limb 12", "limb")
    fight.when("ana attack di limb=cy 12").then("grip di cy level=0", "grip di bo level=1")


def test_an_object_takes_no_turn_fails_dex_saves_and_lets_go_when_it_breaks(given):
    fight = given("add Net object hp=5", "impose net bo dc=11", IN_TURNS, "next di", "next").then("turn ana round=2")
    fight.when("cast Flame net save=dex dc=5 damage=5").then("success margin=0")
    fight.then("bo grappled=no")


@under("srd52")
def test_an_object_fails_its_save_against_a_shove(given):
    given("add Crate object").when("ana push crate").then("success margin=0 ft=5")


@under("levels")
def test_the_restrained_lose_a_contest_of_dex_without_a_roll(given):
    given("impose cy bo restrained").when("ana check str bo against=dex 5 vs 16").then("success margin=0")


def test_a_push_or_a_pull_takes_one_who_fails_out_of_anothers_grip(given):
    fight = given("impose cy bo", "impose cy di")
    fight.when("ana act Gust bo,di save=str dc=10 push=10 vs bo 2 vs di 19").then("bo grappled=no", "di grappled")
    fight.when("cy act Reel di pull=10").then("di grappled").when("ana act Whip di pull=10").then("di grappled=no")


def test_a_push_leaves_one_who_is_too_large(given):
    given("set bo size=large", "impose cy bo").when("ana act Gust bo push=10 upto=medium").then("bo grappled")


def test_saps_lowers_the_maximum_by_what_got_through_of_its_type(given):
    fight = given("set bo resist=necrotic").when('ana attack bo damage="3 [piercing]+8 [necrotic]" saps=necrotic 15')
    fight.then("bo hp=13 maxhp=16").when("ana act Drain cy damage=30 saps=all").then("cy hp=0 maxhp=0 dead")


def test_a_save_after_a_hit_stops_the_sapping(given):
    fight = given().when("ana attack bo save=con dc=10 saps=all 15 vs 19").then("bo hp=16 maxhp=20")
    fight.when("ana act Kiss cy save=con dc=10 damage=8 half saps=all vs 19").then("cy hp=16 maxhp=16")


def test_a_grab_holds_one_whom_its_own_blow_has_dropped(given):
    given().when("ana attack bo damage=20 grab=12 gives=blinded 15").then("bo hp=0 grappled blinded")


def test_what_a_blow_ends_stays_ended_although_the_same_step_heals(given):
    fight = given("impose bo cy", "effect bo Warded concentrate", "effect bo Raging until=down")
    fight.when("ana act Jolt bo damage=20 heal=4").then("bo hp=4 effects=none", "cy grappled=no", "due none")


def test_one_who_drains_itself_to_0_lets_go_before_it_heals(given):
    given("impose ana bo").when("ana act Leech ana damage=20 drain").then("ana hp=10", "bo grappled=no")


def test_what_a_spell_does_to_its_caster_is_magical_too(given):
    given("set ana resist=nonmagical").when("ana cast Toll self damage=4 type=piercing").then("ana hp=16")
