"""Several strikes in one line, areas, shapes and summons."""

from tests.combat.scene import proves, under

RAYS = "power ana Rays cast hit=+0 ranged damage=1d6 type=fire level=1 strikes=3 components=v"
FUMES = "power ana Fumes act area={} save=con dc=12 damage=4 type=poison when=inside speed=half self rounds=2"
no_check_to_cast = under("holds", "srd51", "srd52")


def test_a_line_makes_a_step_of_each_strike_and_pays_once(given):
    fight = given(RAYS, "set ana slots=2", "order ana bo", "@first ana rays bo,bo,cy 15/2/12 rolled=3,5")
    fight.then("step first success", "step last success margin=2", "bo hp=17", "cy hp=15", "pool ana slot1 left=1")
    fight.rejects("ana rays bo 15 rolled=1").after("undo").then("bo hp=20", "cy hp=20", "pool ana slot1 left=2")


def test_the_rest_may_follow_on_lines_of_their_own_and_go_with_the_first(given):
    fight = given(RAYS, "set ana slots=2", "order ana bo", "@first ana rays bo 15 for=3", "ana rays cy 15/15 for=4/2")
    fight.then("cy hp=14", "pool ana slot1 left=1")
    fight.after("void first").then("bo hp=20", "cy hp=20", "pool ana slot1 left=2")


def test_one_number_is_the_total_of_all_that_hit(given):
    given(RAYS, "ana rays bo 15/2/12 for=9").then("bo hp=11").rejects("ana rays bo,cy 15/15 for=9")


@proves("core.area")
def test_an_area_hurts_those_in_it_as_their_turns_start_until_they_leave_or_it_ends(given):
    fight = given(FUMES.format("turn-start"), "order ana bo cy").when("ana fumes bo,cy").then("bo hp=20 speed=15")
    fight.after("next").then("due bo:fumes").after("bo save 11", "leave cy fumes", "next")
    fight.then("bo hp=16", "cy speed=30", "due none").after("next ana", "next", "bo save 12", "next ana", "next")
    fight.then("bo hp=16 speed=30", "due none")


def test_a_save_for_the_end_of_a_turn_takes_effect_as_it_ends_and_only_if_still_inside(given):
    lines = (FUMES.format("turn-end"), "order ana bo cy", "ana fumes bo", "next", "bo save 2")
    given(*lines).then("bo hp=20").after("next").then("bo hp=16")
    given(*lines, "leave bo fumes", "next").then("bo hp=20")


def test_entering_sets_it_off_once_in_a_turn(given):
    fight = given(FUMES.format("enters"), "order ana bo", "ana fumes", "next", "enter bo fumes", "bo save 2")
    fight.after("leave bo fumes", "enter bo fumes").then("bo hp=16", "due none")


def test_an_area_must_be_there_and_be_told_apart(given):
    fight = given(FUMES.format("enters"), FUMES.format("enters").replace("ana", "bo"), "ana fumes", "bo fumes")
    fight.rejects("enter cy fumse", "Did you mean Fumes").rejects("enter cy fumes", "by=")
    fight.after("enter cy fumes by=bo").then("due cy:fumes")


@proves("core.shape", under=["srd51", "holds", "levels"])
def test_in_2014_a_shape_has_its_own_hp_and_the_rest_of_a_blow_carries_over(given):
    fight = given("set ana class=druid:8 pc").when('ana "wild shape" into="brown bear"')
    fight.then('ana hp=34 shape="Brown Bear" size=large').after("@maul damage ana 40")
    fight.then("ana hp=14 shape=none size=medium dying=no").after("overrule maul 30").then("ana hp=4 size=large")
    fight.after("effect ana shape off").then("ana hp=20 shape=none")


@under("srd52")
def test_in_2024_polymorph_gives_temporary_hp_and_ends_with_them(given):
    fight = given('ana cast polymorph bo into="brown bear" vs fails').then('bo hp=20 temp=22 shape="Brown Bear"')
    fight.after("damage bo 25").then("bo hp=17 shape=none")


@no_check_to_cast
def test_a_shape_ends_with_its_spell_and_an_unknown_one_is_refused(given):
    fight = given('ana cast polymorph bo into="brown bear" vs fails', "effect ana concentration off")
    fight.then("bo shape=none hp=20 temp=0").rejects('ana cast polymorph bo into="brwon bear" vs fails', "Brown Bear")


@proves("core.summons", under=["srd51", "holds", "levels"])
def test_the_summoned_go_after_their_caster_and_leave_with_the_spell(given):
    fight = given("set ana pc", "order ana bo").when('ana cast "conjure animals" summons=wolf:2')
    assert fight.order[:4] == ["Ana", "Wolf 1", "Wolf 2", "Bo"]
    fight.after("next", "@bite damage ana 2", "ana save 1").then("turn bo")
    assert "Wolf 1" not in fight.state["creatures"]
    fight.after("void bite").then('turn "Wolf 1"')
