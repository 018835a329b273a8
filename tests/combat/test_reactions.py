"""Reactions that are typed after the step that they answer."""

from tests.combat.scene import proves, under

WIZARDS = "set ana,bo class=wizard:5"
PARRY = "power bo Riposte reaction answers=is-hit needs=melee armor=+2 until=step"


@proves("core.answer")
def test_a_reaction_changes_the_hit_that_it_answers_and_no_other(given):
    fight = given(PARRY, "order ana bo cy", "@swing ana attack bo 11").then("bo hp=16")
    fight.when("bo riposte").then("step swing failure margin=-1", "bo hp=20")
    fight.when("ana attack bo 11 free").then("success", "bo hp=16").rejects("bo riposte", "reaction")


def test_it_works_though_the_hit_dropped_the_one_who_reacts(given):
    given(WIZARDS, "set bo hp=3 pc", "order ana bo", "ana attack bo 12").then("bo dying").after("bo cast shield").then(
        "bo hp=3 dying=no prone=no", "pool bo slot1 left=3"
    )


def test_it_lapses_and_costs_nothing_when_a_ruling_takes_its_cause_and_returns_with_it(given):
    fight = given(WIZARDS, "order ana bo", "@swing ana attack bo 12", "@ward bo cast shield")
    for ruling in ("overrule swing 3", "void swing"):
        fight.after(ruling).then("step ward lapsed", "pool bo slot1 left=4", "bo effects=none")
        fight.after("undo").then("step ward done", "pool bo slot1 left=3")


def test_with_nothing_to_answer_it_is_refused_and_says_what_to_do(given):
    fight = given(WIZARDS, PARRY, "order ana bo", "ana attack bo 3").rejects("bo riposte", "no hit on Bo", "in-place")
    fight.rejects("bo cast counterspell", "no spell")
    fight.after("ana attack bo ranged 15 force").rejects("bo riposte", "needs melee")


def test_the_answer_names_who_could_react_and_the_log_tells_the_cause_first(given):
    fight = given(PARRY, "order ana bo").says("ana attack bo 11", "bo riposte").after("bo riposte")
    log = fight.session.do("log").tell()
    assert log.index("attacks Bo") < log.index("uses Riposte")


@under("srd51", "holds")
def test_counterspell_in_2014_takes_both_slots_and_needs_a_check_for_a_higher_spell(given):
    fight = given(WIZARDS, "order ana bo", "@boom ana cast fireball cy for=12 vs fails", "bo cast counterspell")
    fight.then("step boom countered", "cy hp=20", "pool ana slot3 left=1", "pool bo slot3 left=1")
    for face, outcome, hp in ((13, "success", 8), (14, "countered", 20)):
        given(WIZARDS, "set ana class=wizard:7", "order ana bo", "@boom ana cast fireball cy level=4 for=12 vs fails")
        fight.after(f"bo cast counterspell {face}").then(f"step boom {outcome}", f"cy hp={hp}")


@under("srd52")
def test_counterspell_in_2024_calls_for_a_save_and_leaves_the_slot(given):
    for face, outcome, slots in ((10, "countered", 2), (11, "success", 1)):
        fight = given(WIZARDS, "order ana bo", "@boom ana cast fireball cy for=12 vs fails")
        fight.after(f"bo cast counterspell vs {face}").then(f"step boom {outcome}", f"pool ana slot3 left={slots}")


@under("srd51")
def test_a_counterspell_may_be_countered(given):
    fight = given(WIZARDS, "set di class=wizard:5", "order ana bo", "@boom ana cast fireball cy for=12 vs fails")
    fight.after("bo cast counterspell", "di cast counterspell").then("step boom success", "cy hp=8")


def test_a_hit_is_lessened_before_resistance(given):
    fight = given("set bo resist=bludgeoning", 'power bo "Uncanny Dodge"', "order ana bo", "ana attack bo 15 for=15")
    fight.then("bo hp=13").after('bo "uncanny dodge"').then("bo hp=17")


def test_a_save_is_rolled_again_or_made_to_pass(given):
    glare = "@glare ana act Glare bo save=wis dc=12 gives=frightened vs 4"
    given("power bo Indomitable", glare, "bo indomitable 11").then("bo frightened")
    given("power bo Indomitable", glare, "bo indomitable 12").then("bo frightened=no")
    resists, left = 'power bo "Legendary Resistance" uses=1', 'pool bo "legendary resistance" left='
    fight = given(resists, glare, 'bo "legendary resistance"').then("bo frightened=no", f"{left}0")
    fight.after("overrule glare vs 19").then(f"{left}1")
    given(resists, glare.replace("vs 4", "vs resists")).then("bo frightened=no", f"{left}0")


@under("srd51")
def test_an_inspiration_die_is_added_after_the_roll_and_spent_once(given):
    fight = given('cy "bardic inspiration" ana', "@swing ana attack bo 7", "ana inspiration rolled=3")
    fight.then("step swing success margin=0", "bo hp=16", "ana effects=none")
    fight.after("ana attack bo 7").rejects("ana inspiration rolled=3")


def test_one_that_is_inserted_answers_that_step_or_the_one_before(given):
    fight = given(WIZARDS, "order ana bo", "@swing ana attack bo 12", "@later next")
    for place in ("swing", "later"):
        fight.after(f"insert {place} bo cast shield").then("bo hp=20", "pool bo slot1 left=3")
        fight.after("overrule swing 2").then("pool bo slot1 left=4").after("undo", "undo")
    fight.after("overrule swing 2").rejects("insert later bo parry", "no hit")


@under("srd51")
def test_what_answered_a_spell_lapses_when_it_is_countered(given):
    fight = given('power bo "Legendary Resistance" uses=3', "ana cast fireball bo for=8 vs 2")
    fight.after('bo "legendary resistance"', "cy cast counterspell")
    fight.then("bo hp=20", 'pool bo "legendary resistance" left=3')
