import pytest

from tests.bestiary.samples import BLOCK, FILES, only, problem

FILES = FILES | {"yaml": BLOCK}
FILES["row"] = '{"Name": "Rat", "AC": 9, "HP": 2, "Str": 3, "Dex": 9, "Con": 9, "Int": 2, "Speed": 20}'


@pytest.mark.parametrize(
    ("kind", "right", "wrong", "said"),
    [
        ("yaml", "actions:", "actoins:", "actoins is not read (did you mean actions?)"),
        ("note", "damage_resistances", "damage resistences", "did you mean damage_resistances?"),
        ("note", "actions:", "attacks:", "attacks is not read, though it holds an attack"),
        ("note", '  desc: "Melee', '  decs: "Melee', "decs in actions is not read (did you mean desc?)"),
        ("note", "stealth:", "staelth:", "staelth in skillsaves is not read (did you mean stealth?)"),
        ("note", "cr: 5", "cr: 5\nactions: [Bite]", "actions is given twice"),
        ("database", '"actions"', '"actoins"', "did you mean actions?"),
        ("database", '"swim"', '"siwm"', "siwm in speed"),
        ("open5e-1", "condition_immunities", "conditionImmunities", "did you mean condition_immunities?"),
        ("open5e-1", '"slug"', '"skills": {"arcana": 1}, "slug"', "skills is given twice"),
        ("5etools", '"action"', '"actions"', "did you mean action?"),
        ("initiative", '"Saves"', '"Svaes"', "did you mean saves?"),
        ("tetra-cube", "swimSpeed", "swimSpead", "did you mean swimspeed?"),
        ("fight-club", "resist>", "resits>", "did you mean resist?"),
        ("row", "Speed", "Speeed", "did you mean speed?"),
        ("text-2014", "Stealth +4", "Staelth +4", "staelth in Skills is not read"),
        ("sheet", "Athletics +7", "Athletcs +7", "athletcs in Skills is not read"),
    ],
)
def test_a_slip_is_named(kind, right, wrong, said):
    assert said in "; ".join(only(FILES[kind].replace(right, wrong)).assumed)


def test_a_slip_that_costs_the_creature_is_named_with_the_refusal():
    assert "strength is missing; strenght is not read" in problem(FILES["database"].replace("strength", "strenght"))


def test_keys_that_are_about_something_else_pass_without_a_word():
    assert only(BLOCK + "factions: [Reeds]\nsenses: none\nsource: Bog\nimage: a.png\nsubtype: troll\n").assumed == ()
