"""Recharges, Multiattack, legendary and lair actions, and swallowing."""

from tests.combat.scene import proves, under

BREATH = "power ana Breath save=dex dc=12 damage=6 recharge=5"
ROAR = "power ana Roar save=wis dc=12 gives=frightened"
BREATHES = "ana breath bo vs fails"
LEGEND = ("pool ana legendary max=3 per=turn", "power ana Tail with=club spends=legendary:2", "order ana bo cy")
GULP = "power ana Gulp grip=swallowed room=1 gives=blinded regurgitates=8 regurgitate-dc=10 when=my-start damage=3"


@proves("core.recharge")
def test_a_spent_power_comes_back_on_its_die(given):
    fight = given(BREATH, "order ana bo", BREATHES, "next ana").then("due ana:recharge")
    fight.when("@die ana recharge 4").then("failure", "pool ana breath left=0").rejects(BREATHES, "breath")
    fight.after("overrule die 5", BREATHES).then("bo hp=8").after("next ana", "recharge passes")
    fight.then("pool ana breath left=1").after("next ana").then("due none")


def test_the_die_is_rolled_if_the_turn_ends_first(given):
    given(BREATH, "order ana bo", BREATHES, "next ana", "next rolled=6").then("pool ana breath left=1")


@proves("core.multiattack")
def test_multiattack_makes_the_stat_blocks_attacks_in_order_for_one_action(given):
    lines = ("weapon ana Bite hit=+0 damage=7", ROAR, "power ana Multiattack makes=Roar,Bite,club,club")
    fight = (
        given(*lines, "order ana bo")
        .when("ana roar di vs passes", "ana multiattack bo,cy,cy 15/2/12")
        .then("bo hp=13", "cy hp=16")
    )
    fight.rejects("ana attack bo with=club 15").rejects("ana multiattack bo 15")


@proves("core.legendary")
def test_a_legendary_action_is_taken_in_anothers_turn_once_in_each_while_points_last(given):
    fight = given(*LEGEND).refuses("ana tail bo 15", "core.legendary").says("next", "legendary")
    fight.when("ana tail bo 15").then("bo hp=16", "pool ana legendary left=1")
    fight.after("pool ana legendary left=3").refuses("ana tail bo 15", "core.legendary")
    fight.after("next", "ana tail bo 15", "next").refuses("ana tail bo 15", "core.pool")
    fight.after("next ana").then("pool ana legendary left=3")


@under("srd52")
def test_a_spell_that_answers_a_legendary_action_is_no_part_of_the_turn(given):
    lines = (*LEGEND, "set bo class=wizard:5", "next")
    missile, shield = 'bo cast "magic missile" cy for=9', ("ana tail bo 12", "bo cast shield")
    given(*lines, missile, *shield).then("bo hp=20", "pool bo slot1 left=2")
    given(*lines, *shield, missile).then("bo hp=20", "pool bo slot1 left=2")


def test_a_lair_goes_at_twenty_and_loses_ties(given):
    fight = given("add Lair object lair", "order ana=21 bo=20 cy=19 di=1")
    assert fight.order == ["Ana", "Bo", "Lair", "Cy", "Di"]


@proves("core.bond")
def test_the_swallowed_take_damage_and_are_walled_off_until_the_monster_falls(given):
    fight = given(GULP, "order ana bo cy").when("ana gulp bo").then("grip ana bo level=1", "bo blinded")
    fight.rejects("ana gulp cy free", "no more").after("next cy").refuses("cy attack bo 15,15", "core.bond")
    fight.after("next ana").then("bo hp=17").after("damage ana 20").then("grip ana bo level=0", "bo prone blinded=no")


def test_enough_damage_from_inside_calls_for_a_save_that_counts_as_the_turn_ends(given):
    lines = (GULP, "order ana bo cy", "ana gulp bo", "next")
    given(*lines, "bo attack ana 15,15 for=7").then("due none")
    fight = given(*lines, "bo attack ana 15,15 for=8", "ana save 9").then("grip ana bo level=1")
    fight.after("next").then("grip ana bo level=0", "bo prone")


def test_one_escape_frees_the_engulfed_and_none_frees_the_swallowed(given):
    fight = given("power ana Engulf grip=engulfed escape-dc=12", "ana engulf bo", "bo escape 11")
    fight.then("grip ana bo level=1").after("bo escape 12").then("grip ana bo level=0", "bo effects=none")
    given(GULP, "ana gulp bo").rejects("bo escape 20")


@under("srd51")
def test_a_weapons_name_is_not_the_start_of_a_legendary_actions(given):
    fight = given("add Lich", "order lich ana bo cy di").when('lich "paralyzing touch" ana misses')
    fight.then("pool lich legendary left=3").when("add Kraken", 'kraken "lightning storm" ana for=1 vs fails')
    fight.then("pool kraken legendary left=1")


@under("srd51")
def test_a_legendary_action_called_attack_does_not_take_the_verb(given):
    fight = given("add Tarrasque", "order tarrasque ana bo cy di").when("tarrasque attacks ana for 3")
    fight.then("ana hp=17", "pool tarrasque legendary left=3")
