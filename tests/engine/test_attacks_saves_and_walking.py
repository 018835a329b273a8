"""The verbs that every ruleset has."""

from tests.rulesets.table import IN_TURNS, proves

SWORD = "weapon ana sword hit=+5 damage=1d8+2"


@proves("core.attack")
def test_an_attack_hits_on_the_ac_or_more_and_deals_its_weapons_damage(given):
    fight = given(SWORD, "set bo ac=15").when("ana attack bo 9").then("failure margin=-1", "bo hp=20")
    fight.when("ana attack bo 10 rolled=4").then("success margin=0", "bo hp=14")


@proves("core.attack")
def test_a_natural_20_always_hits_and_a_natural_1_always_misses(given):
    fight = given("set bo ac=30").when("ana attack bo hit=+0 20").then("success margin=-10", "bo hp=19")
    fight.when("ana attack bo t20").then("failure")
    given("set bo ac=1").when("ana attack bo hit=+0 1").then("failure margin=0").when("ana attack bo 2").then("success")


@proves("core.attack")
def test_without_a_weapon_it_adds_str_and_deals_the_creatures_unarmed_damage(given):
    fight = (
        given("set ana str=16 pb=+0 unarmed=1d4").when("ana attack bo 7 rolled=3").then("success margin=0", "bo hp=17")
    )
    fight.when("ana attack bo with=other 7").then("success margin=0", "bo hp=17")


@proves("core.attack")
def test_the_line_overrides_the_weapon_and_damage_is_at_least_0(given):
    fight = given(SWORD).when("ana attack bo hit=+1 damage=3 9").then("success margin=0", "bo hp=17")
    fight.when("ana attack bo damage=1d4-3 10 rolled=1").then("success", "bo hp=17")


@proves("core.attack", under=["levels", "holds"])
def test_the_default_weapon_is_the_first_that_may_be_used_now(given):
    fight = given("weapon ana maul damage=7", "weapon ana dagger damage=3").when("ana attack bo 10").then("bo hp=13")
    fight.when("impose ana cy", "ana attack bo 10").then("bo hp=10")
    given("weapon ana maul damage=7", "impose ana cy").when("ana attack bo 10").then("bo hp=19")


@proves("core.attack")
def test_a_prone_attacker_has_disadvantage(given):
    given("set ana prone pb=+0").when("ana attack bo 15,5").then("failure margin=-5")


@proves("core.attack")
def test_a_spells_attack_is_free_in_the_turn_of_its_casting(given):
    fight = given(IN_TURNS, "ana cast Rays").when("ana attack bo with=spell 10", "ana attack bo with=spell 10")
    fight.refuses("ana attack bo 10", "*.actions")
    fight.when("next ana", "ana attack bo with=spell 10").refuses("ana attack bo with=spell 10", "*.actions")


@proves("core.save")
def test_a_save_adds_its_own_bonus_and_succeeds_on_the_dc_or_more(given):
    fight = given("set ana wis=14 wis-save=+5").when("ana save wis dc=15 10").then("success margin=0")
    fight.when("ana save wis dc=15 9").then("failure margin=-1")


@proves("core.save")
def test_a_check_adds_the_modifier_or_the_skill(given):
    fight = given("set ana str=14 str-save=+9 athletics=+5 acrobatics=+3")
    for test, margin in (("str", 2), ("athletics", 5), ("acrobatics", 3)):
        fight.when(f"ana check {test} dc=10 10").then(f"success margin={margin}")


@proves("core.save")
def test_natural_1s_and_20s_mean_nothing_in_a_save(given):
    given().when("ana save con dc=21 20").then("failure").when("ana save con dc=1 1").then("success")


@proves("core.save")
def test_saves_and_checks_cost_nothing_and_come_at_any_time(given):
    fight = given(IN_TURNS).when("bo save dex dc=10 10", "ana check str dc=10 10", "ana attack bo 10")
    fight.when("bo attack ana reaction 10").then("success")


@proves("core.save")
def test_a_saves_damage_lands_on_a_failure_and_with_half_on_a_success_too(given):
    given().when("ana save dex dc=10 9 damage=7").then("ana hp=13")
    given().when("ana save dex dc=10 10 damage=7").then("ana hp=20")
    given().when("ana save dex dc=10 10 damage=7 half").then("ana hp=17")
    given().when("ana save dex dc=10 9 damage=7 half").then("ana hp=13")


@proves("core.save")
def test_a_ruling_on_the_save_carries_its_damage_along(given):
    given("ana save dex dc=10 9 damage=2d6 half rolled=4,5").when("overrule last bonus=+1").then("ana hp=16")


@proves("core.walk")
def test_a_walk_goes_up_to_the_creatures_speed(given):
    given(IN_TURNS).refuses("ana walk ft=31", "core.walk").when("ana walk ft=30").then("done ft=30")


@proves("core.walk")
def test_at_speed_0_nobody_walks_or_stands_even_by_force(given):
    given("set ana speed=0 prone").refuses("ana walk ft=1 force", "core.walk").refuses("ana stand", "core.walk")


@proves("core.walk")
def test_only_the_prone_can_stand(given):
    given("set ana prone").when("ana stand").then("ana prone=no").refuses("ana stand", "core.walk")


@proves("core.walk")
def test_a_mount_walks_its_own_speed_on_its_riders_turn_and_again_on_its_own(given):
    fight = given("set bo speed=60", "set ana mount=bo", IN_TURNS).when("bo walk ft=40", "bo walk ft=20")
    fight.refuses("bo walk ft=1", "core.walk").refuses("cy walk ft=5", "core.turn")
    fight.when("next", "bo walk ft=60").then("done ft=60")
