"""Who can be gripped, and what 0 HP does."""

from tests.rulesets.table import proves


@proves("core.grip")
def test_conditions_and_speed_follow_from_the_grips(given):
    fight = given("set bo speed=40").when("impose ana bo", "impose cy bo").then("bo grappled speed=0")
    fight.when("separate ana bo").then("bo grappled speed=0").when("separate bo cy").then("bo grappled=no speed=40")


@proves("core.grip")
def test_no_action_targets_its_own_actor(given):
    given().refuses("ana grapple ana 10 vs 10", "core.grip").refuses("ana attack ana 10", "core.grip")


@proves("core.grip")
def test_no_grip_is_formed_on_the_ungrappleable_even_by_the_gm(given):
    fight = given("set bo ungrappleable").refuses("ana grapple bo 20 vs 1", "core.grip")
    fight.refuses("impose ana bo", "core.grip").when("ana attack bo 10").then("success")


@proves("core.grip", under=["levels"])
def test_the_ungrappleable_cannot_start_a_pair(given):
    given("set ana ungrappleable").refuses("ana grapple bo 20 vs 1", "core.grip")


@proves("core.down")
def test_hp_stops_at_0_where_a_creature_is_incapacitated_until_healed(given):
    fight = given().when("damage ana 19").then("ana hp=1 incapacitated=no")
    fight.when("damage ana 50").then("ana hp=0 incapacitated speed=0")
    fight.when("heal ana 1").then("ana hp=1 incapacitated=no speed=30").when("heal ana 50").then("ana hp=20")


@proves("core.down")
def test_at_0_hp_a_creature_can_only_make_a_save(given):
    fight = given("damage ana 20")
    for action in ("attack bo 10", "attack bo force 10", "check wis dc=10 10", "cast Bless", "walk ft=5"):
        fight.refuses(f"ana {action}", "core.down")
    fight.when("ana save con dc=10 10").then("success")


@proves("core.down")
def test_at_0_hp_it_fails_str_and_dex_saves_without_a_roll(given):
    fight = given("damage ana 20").when("ana save str dc=1").then("failure margin=-1")
    fight.when("ana save dex dc=1 20").then("failure margin=-1")


@proves("core.attack")
def test_untracked_hp_never_runs_out(given):
    given("add Ed").when("ana attack ed damage=1000 10").then("ed hp=none incapacitated=no")
