"""Types, defences, temporary HP and criticals."""

import pytest

from tests.combat.scene import proves

CRITICAL = "ana attack bo 20 damage=1d4+1d6+1 rolled=1,2,3,4"


@pytest.mark.parametrize(
    ("defence", "line", "hp"),
    [
        ("resist=acid", "damage bo 7 acid", 17),
        ("immune=acid,cold", "damage bo 7 cold", 20),
        ("vulnerable=acid", "damage bo 7 acid", 6),
        ("resist=acid vulnerable=acid", "damage bo 7 acid", 14),
        ("resist=physical", "damage bo 7", 13),
        ("resist=all", "damage bo 7", 17),
        ("resist=bludgeoning", "ana attack bo 12", 18),
        ("resist=nonmagical", "ana attack bo 12 type=piercing", 18),
        ("resist=nonmagical", "ana attack bo 12 type=piercing magical", 16),
        ("resist=nonmagical", "ana cast Thorns bo damage=4 type=piercing", 16),
        ("resist=physical", "ana cast Thorns bo damage=4 type=piercing", 18),
        ("resist=acid vulnerable=acid", "bo save con dc=5 damage=15 type=acid half 10", 14),
        ("immune=acid", 'ana act Mix bo damage="1d6+2 [acid] + 1d4" type=cold rolled=6,3', 17),
        ("immune=acid", 'ana act Mix bo damage="1d6 [slime]" type=acid rolled=6', 20),
        ("resist=fire", 'bo save con dc=5 damage="5 [acid] + 5 [cold] + 7 [fire]" half 10', 14),
    ],
)
def test_what_gets_through_a_defence(given, defence, line, hp):
    given(f"set bo {defence}").when(line).then(f"bo hp={hp}")


@pytest.mark.parametrize(("save", "hp"), [("dex half 15", 20), ("dex half 5", 16), ("dex 5", 11), ("con half 15", 16)])
def test_evasion_is_for_dex_saves_for_half(given, save, hp):
    given("set bo evasion").when(f"bo save {save} dc=10 damage=9").then(f"bo hp={hp}")


@proves("core.damage")
def test_temporary_hp_go_first_and_do_not_add_up(given):
    fight = given("ana cast Ward temp=6").when("ana cast Ward temp=4").then("ana temp=6")
    fight.when("damage ana 8").then("ana temp=0 hp=18").when("set ana temp=5", "set ana temp=1").then("ana temp=1")


def test_lowering_the_maximum_lowers_hp(given):
    given().when("set ana maxhp=12", "set bo hp=25").then("ana hp=12", "bo hp=25 maxhp=25")
    given().rejects("set bo maxhp=12 hp=15", "above").rejects("add Fay hp=38 maxhp=15", "above")


@proves("core.critical", critical="dice")
def test_a_critical_doubles_each_term_s_dice_where_they_stand(given):
    given().when(CRITICAL).then("bo hp=9")


@proves("core.critical", critical="max")
def test_the_second_set_may_show_its_highest(given):
    given().when(CRITICAL).then("bo hp=6")


@proves("core.critical", critical="total")
def test_or_the_total_may_be_doubled(given):
    given().when(CRITICAL).then("bo hp=12")


@proves("core.critical", critical="none")
def test_or_a_critical_may_add_nothing(given):
    given().when(CRITICAL).then("bo hp=16")


def test_a_critical_doubles_effects_and_extras_but_not_what_hangs_on_a_save(given):
    fight = given("effect ana Keen deals=1d4").when("ana attack bo 12 crit extra=1d6 rolled=1,1,2,2").then("bo hp=10")
    fight.when("ana attack cy 12 crit extra=1d6 save=con dc=15 vs 2 rolled=5,1,1").then("cy hp=9")


def test_a_called_total_and_a_missed_crit_are_no_criticals(given):
    fight = given().when("ana attack bo t20 damage=1d6 rolled=3,3").then("bo hp=17")
    fight.when("ana attack bo 2 crit").then("failure", "bo hp=17")
