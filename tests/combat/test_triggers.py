"""Pools, conditional modifiers and triggers."""

import pytest

from tests.combat.scene import HEROES, proves
from tests.rulesets.table import IN_TURNS


@proves("core.pool")
def test_a_pool_is_spent_refused_forced_and_corrected(given):
    fight = given("@made pool ana grit max=3", "power ana Jab damage=5 spends=grit").when("ana jab bo")
    fight.when("@big ana act Haymaker bo damage=1 spends=grit:2").then("pool ana grit left=0 max=3")
    fight.refuses("ana jab bo", "core.pool").when("ana jab bo force", "ana jab bo spends=none")
    fight.then("pool ana grit left=0", "bo hp=4").when("pool ana grit max=5").then("pool ana grit left=2")
    fight.after("overrule made max=2").then("step big conflict")
    assert fight.state["creatures"]["Ana"]["pools"] == {"grit": {"left": 3, "max": 5}}


def test_uses_come_back_with_a_voided_step_and_not_with_a_mended_power(given):
    fight = given('power ana "Potion of Healing" uses=2', "damage ana 15", '@sip ana "potion of healing" rolled=1,1')
    fight.then("ana hp=9").when('power ana "Potion of Healing" uses=2 heal=9').then(
        'pool ana "potion of healing" left=1'
    )
    fight.after("void sip").then("ana hp=5", 'pool ana "potion of healing" left=2')
    assert fight.when('power ana "Potion of Healing" off').state["creatures"]["Ana"]["pools"] == {}


def test_a_pool_fills_as_its_owners_turn_starts(given):
    fight = given("power ana Spark free damage=3 uses=1 per=turn", IN_TURNS, "ana spark bo", "next")
    fight.refuses("ana spark bo", "core.pool").when("next ana").then("pool ana spark left=1")


def test_what_adds_to_a_hit_is_spent_only_on_a_hit(given):
    fight = given("power ana Zap free extra=3 uses=1").when("ana attack bo 2 using=zap").then("pool ana zap left=1")
    fight.when("ana attack bo 12 using=zap").then("bo hp=13").refuses("ana attack bo 12 using=zap", "core.pool")


def test_a_pool_that_nobody_stated_is_not_counted_but_a_typo_is_refused(given):
    fight = given("power ana Jab damage=5 spends=grit").when("ana jab bo").then("bo hp=15")
    fight.when("pool ana luck max=1").rejects("ana jab bo spends=lcuk", "Did you mean luck")


def test_a_modifier_counts_only_if_its_predicate_holds(given):
    fight = given("effect bo Deflecting if=ranged armor=+5 if=melee,other-prone resist=all").then("bo ac=10")
    fight.when("ana attack bo ranged hit=+0 12").then("failure margin=-3").when("ana attack bo 12").then("bo hp=16")
    fight.when("set ana prone", "ana attack bo 12,12").then("bo hp=14")


def test_a_save_knows_what_it_is_against(given):
    fight = given("power bo Warded always if=magical|against-poisoned saves=adv")
    fight.when(
        "ana cast Zap bo save=wis dc=10 damage=1 vs 3,15", "ana act Spit bo save=con dc=10 gives=poisoned vs 3,15"
    )
    fight.when("ana act Shout bo save=wis dc=10 damage=1 vs 3").then("bo hp=19 poisoned=no effects=none")


def test_damage_and_effects_may_hang_on_the_target_as_the_blow_finds_it(given):
    fight = given("power ana Finish damage=10 if=other-bloodied extra=5 gives=prone", "damage cy 10", "set cy hp=10")
    fight.when("ana finish bo").then("bo hp=10 prone=no").when("heal bo 9", "set cy temp=9", "ana finish bo,cy")
    fight.then("bo hp=9 prone=no", "cy hp=4 prone")


def test_once_a_turn(given):
    fight = given("power ana Keen always if=once-a-turn deals=3", "set ana attacks=2", IN_TURNS)
    fight.when("ana attack bo 12", "ana attack bo 12").then("bo hp=9")
    fight.when("next", "ana attack cy reaction 12").then("cy hp=13")


@proves("core.trigger")
def test_a_trigger_falls_on_the_attacker_after_the_blow_and_follows_a_ruling(given):
    fight = given("power bo Hot always when=is-hit if=melee damage=1d10 type=fire").when("ana attack bo ranged 12")
    fight.when("@cut ana attack bo damage=1d4 12 rolled=3,6").then("bo hp=13", "ana hp=14")
    fight.after("overrule cut cover=5").then("bo hp=16", "ana hp=20").after("undo").then("ana hp=14")


def test_a_trait_heals_as_its_turn_starts_but_not_the_slain(given):
    fight = given("power bo Regrowth always when=turn-start heal=con+2", "set bo con=16", "damage bo 9", IN_TURNS)
    fight.when("next").then("bo hp=16 effects=none").when("damage bo 16", "next ana", "next").then("bo hp=0")


@pytest.mark.parametrize(
    ("when", "quiet", "loud"),
    [
        ("attacks", "bo attack ana 12", "ana attack bo 2"),
        ("hits", "ana attack bo 2", "ana attack bo 12"),
        ("casts", "ana act Hum", "ana cast Mending"),
        ("deals-damage", "ana attack bo 2", "damage bo 1 by=ana"),
        ("takes-damage if=fire|acid,damage>=5", "damage ana 4 fire", "damage ana 5 acid"),
        ("fails-save if=dex", "ana save con dc=10 2", "ana save dex dc=10 2"),
        ("drops", "damage ana 19", "damage ana 1"),
        ("is-hit if=critical", "bo attack ana 12", "bo attack ana 20"),
    ],
)
def test_each_event(given, when, quiet, loud):
    fight = given(f"effect ana Veil when={when} on=bearer off").when(quiet).then("ana effects=Veil")
    fight.when(loud).then("ana effects=none")


def test_a_triggers_save_falls_due_at_its_sources_dc(given):
    fight = given("set cy wis=16", "cy cast Sting bo when=is-hit save=con damage=6 half gives=poisoned", IN_TURNS)
    fight.when("@cut ana attack bo 12").then("due ana:Sting").when("@late ana save 12").then("ana hp=14 poisoned")
    fight.after("overrule late 13").then("ana hp=17 poisoned=no").after("void cut").then("step late lapsed")


def test_a_save_at_the_end_of_a_turn_is_rolled_as_it_ends(given):
    fight = given("effect ana Fumes when=turn-end save=con dc=10 damage=3", IN_TURNS).when("next rolled=4")
    fight.then("ana hp=17", "due none")


def test_a_trigger_that_ends_its_effect_works_once(given):
    fight = given(HEROES, "effect ana Ward when=drops heal=1 off").when("damage ana 25").then("ana hp=1 dying=no")
    fight.when("damage ana 1").then("ana dying")


def test_a_chain_of_triggers_is_refused_past_its_depth(given):
    fight = given("set ana,bo hp=900", "power ana,bo Spite always when=takes-damage on=other damage=1")
    fight.refuses("ana attack bo 12", "core.trigger").then("bo hp=900")


def test_a_power_goes_on_top_of_the_librarys_unless_it_says_otherwise(given):
    fight = given('power ana "Fire Bolt" damage=7').when('ana "fire bolt" bo 2').then("failure")
    fight.when('power ana "Fire Bolt" damage=7 from=none', 'ana "fire bolt" bo').then("bo hp=13")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("power ana X if=mele deals=1", "Did you mean melee"),
        ("power ana X when=is-hot damage=1", "Did you mean is-hit"),
        ("power ana X when=hits", "needs words after it"),
        ("power ana X when=hits if=melee", "needs something to happen"),
        ("power ana X when=turn-start on=other damage=1", "no other creature"),
        ("power ana X if=hurt speed=+10", "Put it before if="),
        ("power ana X if=once-a-turn to-hit=adv", "once-a-turn goes with"),
        ("power ana X always damage=1", "always on"),
        ("power ana X per=long", "needs uses="),
        ("power ana X spends=ki:two", "how many"),
        ("pool ana ki max=2 left=3", "above its maximum"),
        ("pool ana ki left=3", "no pool called ki"),
    ],
)
def test_bad_words_are_refused(given, line, says):
    given().rejects(line, says)
