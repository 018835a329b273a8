"""What a wrestler can do to a partner: move it, throw it, or wrench a joint."""

from tests.rulesets.table import proves

TRAINED = "set ana proficient unarmed=1d4+1"


@proves("levels.move")
def test_a_partner_is_moved_5_ft_or_up_to_half_the_actors_speed(given):
    fight = given("impose ana bo", "set ana speed=25").when("ana move 10 vs 10").then("success ft=5", "bo level=1")
    fight.when("ana move 9 vs 10").then("failure ft=none")
    fight.when("ana move ft=12 along 10 vs 10").then("success ft=12")
    fight.refuses("ana move ft=13 10 vs 10", "levels.move")


@proves("levels.move")
def test_the_opposite_side_is_10_ft_away(given):
    fight = given("impose ana bo", "set ana speed=20").when("ana move opposite 10 vs 10").then("success ft=10")
    fight.refuses("ana move opposite ft=5 10 vs 10", "levels.move")
    given("impose ana bo", "set ana speed=19").refuses("ana move opposite 10 vs 10", "levels.move")


@proves("levels.move")
def test_a_move_needs_a_partner_and_an_actor_at_level_1(given):
    given("impose ana cy").refuses("ana move bo 10 vs 10", "levels.move")
    given("impose bo ana dominated").refuses("ana move bo 10 vs 10", "levels.move")


@proves("levels.move")
def test_the_targets_other_partners_must_all_be_beaten_and_are_left_behind(given):
    crowd = ("impose ana bo", "impose cy bo", "impose di ana")
    given(*crowd).when("ana move bo 10 vs bo 10 vs cy 11").then("failure ft=none", "cy level=1", "offers cy:aoo")
    given(*crowd).when("ana move bo 10 vs bo 10 vs cy 10").then("success", "cy level=0", "di level=1", "bo level=1")


@proves("levels.move")
def test_the_actors_other_partners_oppose_when_it_goes_along(given):
    crowd = ("impose ana bo", "impose di ana")
    given(*crowd).when("ana move bo along 10 vs bo 10 vs di 11").then("failure", "di level=1")
    given(*crowd).when("ana move bo along 10 vs bo 10 vs di 10").then("success", "di level=0", "bo level=1")


@proves("levels.ground")
def test_a_prone_wrestler_only_shifts_a_partner_5_ft_and_cannot_throw(given):
    fight = given("impose ana bo", TRAINED, "set ana prone").when("ana move ft=5 10 vs 10").then("success ft=5")
    for line in ("move ft=6", "move along", "move opposite", "throw"):
        fight.refuses(f"ana {line} 10 vs 10", "levels.ground")


@proves("levels.throw")
def test_a_throw_deals_unarmed_damage_and_ends_the_pair_with_the_target_prone(given):
    fight = given("impose ana bo", TRAINED).when("ana throw 9 vs 10").then("bo hp=20 level=1 prone=no")
    fight.when("ana throw 10 vs 10 rolled=3").then("bo hp=16 level=0 prone", "ana level=0 prone=no")


@proves("levels.throw")
def test_a_thrower_may_keep_hold_and_go_down_too(given):
    fight = given("impose ana bo dominated", TRAINED)
    fight.when("ana throw keep 10 vs 10 rolled=1").then("bo hp=18 level=2 prone", "ana level=1 prone")


@proves("levels.throw")
def test_a_throw_needs_proficiency_a_partner_and_an_actor_at_level_1(given):
    given("impose ana bo").refuses("ana throw bo 10 vs 10", "levels.throw")
    given("impose ana cy", TRAINED).refuses("ana throw bo 10 vs 10", "levels.throw")
    given("impose bo ana dominated", TRAINED).refuses("ana throw bo 10 vs 10", "levels.throw")


@proves("levels.joint", joint_damage="1d4")
def test_one_d4_comes_off_both_str_and_dex(given):
    fight = given("impose ana bo dominated", TRAINED).refuses("ana joint 10 vs 10 rolled=5")
    fight.when("ana joint 10 vs 10 rolled=4").then("bo str=6 dex=6 athletics=-2 acrobatics=-2 ac=8 hp=20")


@proves("levels.joint", joint_damage="1d8")
def test_the_die_can_be_changed_and_scores_stop_at_0(given):
    fight = given("impose ana bo dominated", TRAINED, "set bo str=5")
    fight.when("ana joint 10 vs 10 rolled=8").then("bo str=0 dex=2")


@proves("levels.joint")
def test_there_is_one_try_on_each_opponent_won_or_lost_and_force_gives_no_second(given):
    fight = given("impose ana bo dominated", TRAINED).when("ana joint 9 vs 10").then("bo str=10")
    fight.refuses("ana joint 10 vs 10", "levels.joint").refuses("ana joint force 10 vs 10", "levels.joint")
    fight.when("ana release", "impose ana cy dominated", "ana joint 10 vs 10 rolled=1").then("cy str=9")
    fight.when("ana release", "impose ana bo dominated").refuses("ana joint 10 vs 10", "levels.joint")


@proves("levels.joint")
def test_it_needs_proficiency_control_limbs_and_an_actor_at_level_1(given):
    line = "ana joint bo 10 vs 10 rolled=1"
    given("impose ana bo dominated").refuses(line, "levels.joint")
    given("impose ana bo", TRAINED).refuses(line, "levels.joint")
    given("impose ana bo dominated", TRAINED, "set bo limbless").refuses(line, "levels.joint")
    given("impose ana bo dominated", TRAINED, "impose cy ana dominated").refuses(line, "levels.joint")
