"""What the SRDs' chapters on combat, damage and conditions ask for, by edition."""

import pytest

from tests.combat.scene import HEROES, proves, under
from tests.rulesets.table import IN_TURNS

in_2024, srd = under("srd52"), under("srd51", "srd52")


def test_with_no_option_there_are_criticals_dying_and_spells(given):
    fight = given(HEROES).when("cy attack ana 20 damage=1d8 rolled=7,2").then("ana hp=11")
    fight.when("cy cast fireball ana for=11 vs fails").then("ana dying unconscious")


def test_the_merely_incapacitated_move_save_and_notice_but_do_not_act(given):
    fight = given("set ana incapacitated prone").then("ana speed=30").when("ana stand", "ana walk ft=5")
    fight.when("ana save dex dc=10 10").then("success").when("ana check perception dc=10 10").then("success")
    fight.when("bo check stealth ana against=perception 5 vs 15").then("failure")
    for action in ("attack bo 10", "attack bo force 10", "cast Bless", "check athletics bo dc=5 10", "dodge bonus"):
        fight.refuses(f"ana {action}", "core.down")


@under("srd51", "holds", "levels")
def test_the_merely_incapacitated_lose_a_grapple_contest_and_their_grips(given):
    given("set bo incapacitated").when("ana grapple bo").then("success", "bo grappled")
    given("impose ana bo").when("set ana incapacitated").then("bo grappled=no")


@in_2024
def test_a_2024_grapple_is_a_save_which_only_some_conditions_fail(given):
    given("set bo incapacitated").when("ana grapple bo vs 15").then("failure")
    given("set bo stunned").when("ana grapple bo").then("success", "bo grappled")


@pytest.mark.parametrize("condition", ["paralyzed", "petrified", "stunned", "unconscious"])
def test_some_conditions_fail_str_and_dex_saves_but_no_other(given, condition):
    fight = given(f"set ana {condition}").when("ana save dex dc=1").then("failure").when("ana save str dc=1")
    fight.then("failure").when("ana save con dc=10 10").then("success")
    moves = condition == "stunned" and fight.ruleset == "srd52"
    fight.then(f"ana speed={30 * moves}")


def test_spells_that_hold_the_incapacitated_still(given):
    given('ana cast "Hypnotic Pattern" bo vs fails').then("bo speed=0")
    given('ana cast "Hideous Laughter" bo vs fails').refuses("bo stand", "core.effect").when("bo walk ft=5")


def test_an_effect_may_forbid_healing_or_reactions(given):
    fight = given("damage bo 9", "effect bo Chilled cannot=heal").says("heal bo 5", "cannot regain").then("bo hp=11")
    fight.when("effect bo Shocked cannot=react").refuses("bo attack ana reaction 10", "core.effect")


@srd
def test_an_incapacitated_flier_falls_only_in_2024(given):
    fight = given("set ana flies altitude=10").when("set ana incapacitated rolled=4")
    fight.then("ana altitude=0 hp=16" if fight.ruleset == "srd52" else "ana altitude=10 hp=20")


@srd
def test_a_flier_that_joins_stalled_takes_the_tables_dice_for_its_fall(given):
    given().when("add Kite hp=20 flies altitude=10 prone rolled=3").then("kite hp=17 altitude=0")


@srd
def test_one_that_hovers_falls_when_it_is_slain(given):
    fight = given("set ana flies hovers altitude=10").when("set ana paralyzed").then("ana altitude=10")
    fight.when("damage ana 20 rolled=3").then("ana altitude=0")


def test_the_concentration_dc_is_capped_in_2024(given):
    fight = given("set ana hp=200 maxhp=200", "ana cast blur", "damage ana 80")
    assert fight.state["due"][0]["dc"] == (30 if fight.ruleset == "srd52" else 40)


def test_evasion_needs_its_wits_in_2024(given):
    fight = given("set bo evasion paralyzed").when("ana cast fireball bo for=16")
    fight.then("bo hp=4" if fight.ruleset == "srd52" else "bo hp=12")


@pytest.mark.parametrize(
    ("condition", "old", "new"), [("poisoned", 3, 3), ("incapacitated", 11, 3), ("invisible", 11, 11)]
)
def test_initiative_is_a_dex_check(given, condition, old, new):
    fight = given(f"set ana {condition}").when("order bo=1 cy=1 di=1 rolled=11,3")
    assert fight.session.standing().state.creatures["1.1"].init == (new if fight.ruleset == "srd52" else old)


@in_2024
def test_the_invisible_have_advantage_on_initiative_in_2024(given):
    given("set ana invisible").when("order bo=10 cy=1 di=1 rolled=3,11").then("turn ana")


def test_guidance_adds_to_initiative_and_is_used_up(given):
    fight = given("effect ana Guided checks=+1d4 once").when("order bo=10 cy=1 di=1 rolled=4,7")
    fight.then("turn ana", "ana effects=none")


def test_the_petrified_and_poison(given):
    fight = given("set bo petrified").when("ana act Spit bo damage=8 type=poison gives=poisoned").then("bo poisoned=no")
    fight.then("bo hp=16" if fight.ruleset == "srd52" else "bo hp=20")


def test_an_immunity_suspends_a_condition_that_came_first(given):
    given("set ana frightened", "effect ana Heroic immune=frightened").when("ana attack bo 10").then("success")


@proves("core.underwater", under=["srd51", "holds", "levels"])
def test_under_water_in_2014(given):
    fight = given("set ana underwater", "weapon ana spear damage=1", "weapon ana longbow ranged")
    fight.when("ana attack bo 15,5").then("failure").when("ana attack bo with=spear 15").then("success")
    fight.when("set ana swims", "ana attack bo 15", "ana attack bo with=longbow 15,5").then("failure")
    fight.when('ana attack bo with="light crossbow" kind=other ranged 15', 'ana cast "fire bolt" bo 15 for=1')


@proves("core.underwater", under=["srd52"])
def test_under_water_in_2024(given):
    fight = given("set ana underwater", "weapon ana axe damage=1", "weapon ana pick damage=1 type=piercing")
    fight.when("ana attack bo with=axe 15,5").then("failure").when("ana attack bo with=pick 15", "ana attack bo 15")
    fight.when("ana attack bo with=pick ranged 15,5").then("failure")


def test_water_resists_fire_once(given):
    given("set ana underwater resist=fire", "set bo underwater").when("damage ana,bo 10 fire").then(
        "ana hp=15", "bo hp=15"
    )


@pytest.mark.parametrize(
    "line", ["bo save dex dc=20 damage=8 type=piercing 1", "ana act Darts bo save=dex damage=8 type=piercing vs fails"]
)
def test_nonmagical_covers_only_attacks_and_mundane_the_rest(given, line):
    given("set bo resist=nonmagical").when(line).then("bo hp=12")
    given("set bo resist=mundane").when(line).then("bo hp=16")


@under("srd51", "srd52", "holds")
def test_a_fall_is_no_attack_and_one_that_does_no_harm_ends_upright(given):
    given("set bo immune=nonmagical").when("fall bo ft=10 rolled=5").then("bo hp=15 prone")
    given("set bo immune=bludgeoning").when("fall bo ft=10 rolled=5").then("bo hp=20 prone=no")


def test_a_maximum_of_0_is_death(given):
    given(HEROES).when("cy act Drain ana damage=20 saps=all").then("ana dead").when("set bo maxhp=0").then("bo dead")


def test_cover_adds_to_dex_saves(given):
    fight = given().when("ana act Blast bo save=dex dc=13 damage=4 cover=2 vs 11").then("bo hp=20")
    fight.when("bo save dex dc=13 cover=5 8").then("success margin=0")
    fight.when('ana cast "sacred flame" bo dc=13 cover=2 for=4 vs 11').then("bo hp=16")
    fight.rejects("ana act Gas bo save=con dc=13 cover=2 vs 11", "Dex").rejects("bo save con dc=9 cover=2 8", "Dex")


def test_the_word_on_a_critical_stands_against_the_helpless(given):
    given(HEROES, "damage ana 20").when("cy attack ana t20 for=5 crit=no").then("ana failures=1")


def test_a_ranged_weapon_goes_by_dex_and_a_spell_by_the_casters_bonus(given):
    fight = given("set ana str=20 dex=14 wis=16", "weapon ana sling ranged from=none")
    fight.when("ana attack bo with=spell 10").then("success margin=5")
    fight.when("set ana pb=+0", "ana attack bo with=sling 10").then("success margin=2")


@srd
def test_a_creature_is_proficient_with_its_own_weapon_and_not_with_an_improvised_one(given):
    fight = given("set ana str=12", "weapon ana club damage=3")
    fight.when("ana attack bo with=club 10").then("success margin=3")
    fight.when("ana attack bo with=other 10").then("success margin=1")
    fight.when("ana attack bo with=scimitar 10 for=3").then("success margin=3")


def test_the_charmed_cannot_harm_the_charmer(given):
    fight = given('ana cast "charm person" bo vs fails').when("bo attack cy 10", 'bo cast "cure wounds" ana for=1')
    for line in ("attack ana 10", "grapple ana", "cast fireball cy,ana"):
        fight.refuses(f"bo {line}", "core.condition")
    fight.when("bo attack ana 10 force").then("ana hp=16")


def test_objects(given):
    fight = given("add Door hp=20 object").when("damage door 5 poison", "damage door 5 psychic").then("door hp=20")
    fight.when("ana act Boom door save=con dc=1 damage=8 type=thunder half")
    fight.then("door hp=12" if fight.ruleset == "srd52" else "door hp=20")


def test_a_blow_ends_a_monsters_being_stable(given):
    given("damage bo 20", "set bo stable").when("damage bo 1").then("bo stable=no")


@proves("srd51.mounted", "srd52.mounted")
def test_a_rider_saves_or_comes_off(given):
    given("set ana mount=bo").when("cy act Gust bo push=10", "ana save 10").then("ana mount=Bo prone=no")
    given("set ana mount=bo").when("cy act Sweep ana gives=prone", "ana save 9").then("ana mount=none prone")
    fight = given("set ana mount=bo").when("cy act Sweep bo gives=prone")
    if fight.ruleset == "srd52":
        fight.then("ana mount=Bo").when("ana save 9")
    fight.then("ana mount=none prone")


def test_no_new_order_hands_the_turn_to_the_fallen(given):
    given("damage ana 20").when(IN_TURNS).then("turn bo")
    given(IN_TURNS, "damage bo 20").when("delay di").then("turn cy")


@pytest.mark.parametrize(
    "lines", [("@fell damage bo 20", IN_TURNS, "delay di"), ("@fell damage bo 20", "order bo cy ana")]
)
def test_the_turn_that_they_reached_is_kept_when_the_fallen_turn_out_to_stand(given, lines):
    fight = given(*lines, "@later cy attack di 12").says("void fell", "Bo's turn in round 1 is unplayed")
    fight.then("turn cy", "step later success")


def test_a_delay_that_has_become_anothers_keeps_no_turn(given):
    lines = "@f add Fay", "order fay ana bo cy di", "next", "next", "next fay", "delay di"
    given(*lines).after("void f").then("turn cy round=1")


TWO_SAVES = (
    IN_TURNS,
    "@first effect bo poisoned save=con dc=11 repeat",
    "effect bo blinded save=con dc=11 repeat",
    "next",
    "@pass next rolled=2,19",
)


@pytest.mark.parametrize("ruling", ["insert pass bo save poisoned 15", "void first"])
def test_a_due_save_keeps_its_die_whatever_becomes_of_another(given, ruling):
    given(*TWO_SAVES).after(ruling).then("bo poisoned=no blinded=no")


def test_a_save_gets_its_die_back_when_the_late_answer_is_voided(given):
    fight = given(*TWO_SAVES).after("insert pass @late bo save poisoned 15", "void late")
    fight.then("bo poisoned blinded=no")


def test_a_save_in_a_passed_turn_keeps_its_die_too(given):
    fight = given(*TWO_SAVES[:3], "@pass next cy rolled=2,19").after("insert pass bo save poisoned 15")
    fight.then("bo poisoned=no blinded=no")
