"""Ties, interrupts, bookmarks, and turns that keep their places."""

from tests.combat.scene import HEROES, proves, under
from tests.rulesets.table import IN_TURNS

SWING = "@swing ana attack bo 14"
BLAST = "@blast ana act Blast bo,cy save=con dc=13 damage=2 vs bo 4 vs cy 4"
FELLED = ("set bo hp=3", IN_TURNS, SWING)


def test_a_tied_line_lapses_with_its_cause_and_comes_back_with_its_dice(given):
    fight = given(SWING, "@burn then damage bo 1d8 rolled=7").then("bo hp=9")
    fight.after("overrule swing 2").then("step burn lapsed", "bo hp=20")
    assert fight.state["conflicts"] == []
    fight.after("overrule swing 19").then("step burn done", "bo hp=9")


def test_several_thens_share_one_cause(given):
    fight = given(SWING, "@one then damage bo 1", 'note "Ouch"', "@two then damage bo 2")
    fight.after("void one").then("step two done").after("void swing").then("step two lapsed", "bo hp=20")


def test_a_lapse_runs_down_a_chain(given):
    fight = given(SWING, "@riposte then bo attack ana 15", "@trip then set ana prone")
    fight.after("overrule swing 2").then("step riposte lapsed", "step trip lapsed", "ana hp=20 prone=no")


def test_a_line_can_be_tied_and_untied_later(given):
    fight = given(SWING, "@burn damage bo 3").after("overrule burn after=swing", "overrule swing 2")
    fight.then("step burn lapsed").after("overrule burn after=none").then("step burn done", "bo hp=17")


def test_replace_drops_the_tie(given):
    fight = given(SWING, "@burn then damage bo 3").after("replace burn damage bo 5", "overrule swing 2")
    fight.then("step burn done", "bo hp=15")


def test_a_line_about_one_target_follows_that_one_s_save(given):
    fight = given(BLAST, "@his then set bo prone", "@all then damage bo,cy 1").after("overrule blast vs cy 18")
    fight.then("step his done", "step all lapsed").after("overrule blast vs bo 18").then("step his lapsed")


def test_a_tied_remove_lapses_when_the_creature_is_no_longer_at_0(given):
    fight = given("set bo hp=3", SWING, "@gone then remove bo").after("overrule swing damage=2")
    fight.then("step swing success", "step gone lapsed", "bo hp=1")


@proves("core.cause")
def test_a_cause_must_be_earlier_and_must_stand(given):
    fight = given("@early damage cy 1", SWING, "@burn then damage bo 3")
    fight.refuses("overrule early after=swing", "core.cause")
    fight.rejects("overrule swing after=swing").after("overrule swing 2").rejects("heal bo 1 after=burn", "lapsed")


def test_a_ruling_points_out_the_untied_lines_that_it_cannot_judge(given):
    fight = given(SWING, "effect bo Dazed")
    number = fight.session.fight().timeline.steps()[-1].number
    fight.says("overrule swing 2", f"void {number}")


def test_an_interrupt_goes_before_the_last_action_and_one_undo_takes_it_back(given):
    fight = given(IN_TURNS, SWING, "@burn then damage bo 3").when("bo act Parry interrupt armor=+6 until=start")
    fight.then("step swing failure margin=-2", "step burn lapsed", "bo hp=20").rejects("bo attack ana reaction 10")
    fight.after("undo").then("step swing success", "bo hp=13 ac=10")


def test_several_steps_are_voided_as_one_operation(given):
    fight = given("@one damage bo 1", "damage bo 2", "@three damage bo 4").after("void one,three").then("bo hp=18")
    fight.after("undo").then("bo hp=13")


def test_void_conflicts_clears_them_all(given):
    fight = given("set bo hp=5", SWING, "bo attack cy 12", "bo attack di 12").after("overrule swing damage=5")
    assert len(fight.state["conflicts"]) == 2
    assert fight.after("void conflicts").state["conflicts"] == []


def test_a_bookmark_is_outside_undo_and_moves_when_given_again(given):
    fight = given("damage bo 1").after("bookmark here", "damage bo 2", "undo", "bookmark there", "redo")
    fight.then("bo hp=17").says("compare here", "Bo", "17").after("restore here").then("bo hp=19")
    fight.after("undo", "bookmark here", "damage bo 9", "restore here").then("bo hp=17")
    fight.rejects("bookmark 7").rejects("restore elsewhere").rejects("compare elsewhere")


def test_a_next_keeps_its_place_when_a_creature_comes_back(given):
    fight = given(*FELLED, "next", "@later cy attack di 12").says("overrule swing 2", "Bo")
    fight.then("turn cy round=1", "step later success")


def test_a_next_whose_turn_has_already_come_does_nothing(given):
    fight = given("set bo hp=3", IN_TURNS, "@swing ana attack bo 2", "next", "next").after("overrule swing 14")
    fight.then("turn cy round=1")


def test_a_next_that_names_one_who_has_left_is_a_conflict(given):
    fight = given(IN_TURNS, "@wait next cy").after("insert wait remove cy")
    fight.then("step wait conflict", "turn ana")


def test_an_action_inserted_into_a_passed_turn_is_given_that_turn(given):
    fight = given(IN_TURNS, "@skip next di").when("insert skip bo attack ana 12", "insert skip cy attack ana 12")
    fight.then("ana hp=12", "turn di round=1").rejects("insert skip cy attack ana 12")


def test_a_voided_remove_still_ends_the_turn(given):
    fight = given(IN_TURNS, "@flee remove ana", "@later bo attack cy 12").after("void flee")
    fight.then("turn bo", "step later success", "ana hp=20")


def test_nexts_are_decided_afresh_after_a_change_of_order(given):
    given("@seats order ana bo cy di", "next", "next").after("overrule seats ana di bo cy").then("turn bo round=1")


def test_nexts_are_decided_afresh_after_one_is_voided(given):
    given(IN_TURNS, "@spare next", "next", "next").after("void spare").then("turn cy round=1")


@under("srd52")
def test_a_late_death_save_is_refused_with_the_ruling_that_mends_it(given):
    fight = given(HEROES, IN_TURNS, "damage bo 20", "@skip next cy rolled=3").then("bo failures=1")
    fight.rejects("bo save 16", "insert", "save 16").after("insert skip bo save 16").then("bo successes=1 failures=0")


def test_a_next_whose_creature_has_left_passes_one_who_came_back(given):
    fight = given(*FELLED, "@wait next").after("overrule swing 2", "insert wait remove cy")
    fight.then("turn di round=1")


def test_an_actor_who_alone_saved_follows_its_own_save(given):
    fight = given("@gust ana act Gust bo,cy save=str dc=10 vs bo 15 vs cy 2", "@swing then bo attack di 12")
    fight.after("overrule gust vs cy 15").then("step swing success")
    fight.after("overrule gust vs bo 2").then("step swing lapsed")


def test_a_lapsed_remove_ends_no_turn_that_it_never_ended(given):
    fight = given(IN_TURNS, "@swing ana attack bo 15", "@gone then remove bo").after("insert swing next")
    fight.then("step gone lapsed", "turn bo round=1")


def test_passed_turns_may_be_filled_in_any_order_on_the_same_dice(given):
    fight = given(IN_TURNS, "effect bo,cy,di Burning ongoing=1d6", "@skip next di rolled=1,2,3")
    fight.after("insert skip cy attack ana 12", "insert skip bo attack ana 12", "insert skip bo attack ana bonus 12")
    fight.then("ana hp=8", "bo hp=19", "cy hp=18", "di hp=17", "turn di round=1")
    assert fight.state["conflicts"] == []


def test_late_saves_may_come_in_any_order(given):
    fight = given(HEROES, "set cy pc", IN_TURNS, "damage bo,cy 20", "@skip next di rolled=3,4")
    fight.after("insert skip cy save 16", "insert skip bo save 20").then("cy successes=1 failures=0", "bo hp=1")


def test_an_action_is_given_the_turn_by_which_its_stun_is_over(given):
    fight = given(IN_TURNS, "effect bo stunned until=start", "@skip next di")
    fight.rejects("insert skip bo attack ana 12 reaction", "stunned")
    fight.after("insert skip bo attack ana 12").then("ana hp=16", "turn di round=1")


def test_an_interrupt_cannot_follow_from_what_it_goes_before(given):
    given(IN_TURNS, "ana attack bo 12").rejects("then bo act Duck interrupt", "leave out then")
    given(IN_TURNS, "ana attack bo 12").rejects("bo act Duck interrupt after=Last", "goes before")


def test_a_ruling_lists_a_later_line_that_names_someone_involved_as_its_source(given):
    fight = given("@swing ana attack bo 12", "effect cy Hexed by=bo")
    fight.says("overrule swing 2", "effect Cy Hexed", "void")


def test_a_ruling_offers_to_mend_both_of_the_numbers_that_were_called(given):
    fight = given("@luck effect ana Blessed to-hit=+1d4 deals=1", "ana attack bo t15 for=3")
    fight.says("void luck", "overrule 7 tN", "overrule 7 for=N")


def test_an_interrupt_is_given_no_turn(given):
    fight = given(IN_TURNS, "effect bo stunned until=start", "@skip next di").after("insert skip cy attack ana 12")
    fight.rejects("bo cast shield", "stunned")


def test_the_next_that_an_order_is_put_before_is_decided_afresh(given):
    given(IN_TURNS, "@first next", "next").after("insert first order ana di bo cy").then("turn bo round=1")
