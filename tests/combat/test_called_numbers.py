"""Words and numbers as the table calls them. These fights are on table dice, so any die rolled is a refusal."""

from tests.combat.scene import proves

STING = "weapon ana Sting hit=+3 damage=1d10 type=piercing save=con dc=12 extra=4d10[poison] half"
FLAME = "weapon ana Brand hit=+3 damage=1d8[slashing]+1d6[fire]"


def test_a_word_rolls_no_die_and_has_no_margin(given):
    given().when("ana attack bo outcome=success").then("success margin=none", "bo hp=16")
    given().when("ana act Glare bo save=wis dc=12 damage=3 vs fails").then("success margin=none", "bo hp=17")


def test_a_ruling_that_takes_the_word_away_rolls_the_die_and_says_so(given):
    given("@swing ana attack bo outcome=success").says("overrule swing outcome=none", "rolled")


@proves(numbers="totals")
def test_a_table_may_call_totals(given):
    fight = given(STING).when("ana attack bo with=sting 9").then("failure margin=-1")
    fight.when("ana attack bo with=sting n6").then("failure margin=-1")


@proves(numbers="faces")
def test_by_default_a_number_is_a_face_unless_it_is_above_twenty(given):
    fight = given(STING).when("ana attack bo with=sting 6").then("failure margin=-1")
    fight.when("ana attack bo with=sting 21 for=1+0[poison] vs passes").then("success margin=11")


def test_one_number_is_all_the_damage(given):
    given(FLAME, "ana attack bo with=brand 15 for=9").then("bo hp=11")


def test_each_type_may_have_its_number_and_must_where_it_matters(given):
    fight = given(FLAME, "set bo resist=fire").rejects("ana attack bo with=brand 15 for=9", "[fire]")
    fight.after("ana attack bo with=brand 15 for=5+4[fire]").then("bo hp=13")


def test_a_save_halves_only_its_own_part(given):
    given(STING, "ana attack bo with=sting 15 for=7+9[poison] vs passes").then("bo hp=9")
    given(STING).rejects("ana attack bo with=sting 15 for=16 vs passes", "[poison]")
