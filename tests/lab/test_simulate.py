"""The start, the variants, and the script of a run."""

from pathlib import Path

import pytest

import ledger
from ledger import Refusal, simulate
from ledger.rulesets import names as rulesets
from tests.lab.fights import MELEE, SUDDEN_DEATH, fight, played
from tests.scale import SCALE, either, some

NOTHING = {"share": 0, "low": 0, "high": 0}
OVER = SUDDEN_DEATH + "order ana bo\n@swing ana attack bo 8\nnext\nbo attack ana 15"
SPELLS = """
power ana Blast cast save=dex dc=13 damage=2d6! half
power ogre Hex cast save=wis dc=12 gives=poisoned ongoing=1d4 repeat concentrate
weapon imp Sting hit=+5 damage=1d6 extra=2d6 save=con dc=11 half grab=12
"""


def share(found, variant=0):
    return found.variants[variant]["wins"]["party"]["share"]


def test_it_starts_as_the_fight_stands_or_after_a_step_or_before_the_first_action():
    book = fight(OVER)
    over = simulate(book, runs=5, at=7)
    assert (share(over), over.variants[0]["rounds"]) == (0, 0)
    assert "the fight is over by then" in over.text
    assert 0 < share(simulate(book, runs=50, at="swing")) < share(simulate(book, runs=50, at="start")) < 1
    assert simulate(book, runs=50, at=4).variants == simulate(book, runs=50, at="start").variants


@pytest.mark.parametrize("end", ["", "remove ana", "heal ana 1\nend"])
def test_a_finished_fight_is_played_from_its_start(end):
    found = simulate(fight(f"{OVER}\n{end}"), runs=20)
    assert found.variants == simulate(fight(OVER), runs=20, at="start").variants
    assert "from the start, since the fight is over" in found.text


def test_the_start_waits_for_a_second_side():
    book = fight("add Ana hp=9 pc\nana check stealth\nadd Bo hp=1\nana attack bo 20 for=1")
    assert list(simulate(book, runs=1).variants[0]["creatures"]) == ["Ana", "Bo"]


def test_on_the_ferry_the_bite_matters_most_to_pip():
    demo = (Path(ledger.__file__).parent / "cli/demo.enc").read_text("utf-8").partition("# Round 4")[0]
    found = simulate(played(demo), runs=16, ruling="overrule bite cover=2", tactics={"*": "grapple:0,auto"}, workers=1)
    scope, _, lead, *_ = found.text.splitlines()
    assert "from just after step" in scope
    assert lead.startswith("With the ruling, Pip's chance of going down goes from")
    most = found.variants[1]["moved"][0]
    assert [most["before"], most["after"]] == [each["creatures"]["Pip"]["dropped"] for each in found.variants]
    assert most["change"]["high"] < -0.2


LAST_WEEK = "add Ana hp=30 slots=2 pc\nadd Bo hp=1\norder ana bo\n@hurt damage ana 10\nencounter Next rules=holds\n"
GOBLINS = "add Goblin count=2 hp=7 ac=12\nweapon goblin* Knife hit=+4 damage=1d6+2\n"


@pytest.mark.parametrize("lines", [GOBLINS, GOBLINS + "add party"])
def test_a_prepared_fight_meets_the_party_as_they_stand(lines):
    book = fight(LAST_WEEK + lines)
    for line in ("use 1", "replace hurt damage ana 29", "use 2"):
        book.do(line)
    before = book.do("history").text
    found = simulate(book, runs=either(4, 10))
    assert "hp=1 " in next(line for line in found.script(1).splitlines() if line.startswith("add") and "Ana" in line)
    assert found.text.splitlines()[2].startswith("It looks too hard. The party wins 0% of runs")
    assert book.do("history").text == before


def test_a_sweep_varies_the_number_of_a_monster():
    found = simulate(fight(LAST_WEEK + GOBLINS), runs=4, sweep=("goblins", [1, 2, 4]))
    assert [len(each["creatures"]) - 1 for each in found.variants] == [2, 1, 2, 4]
    assert found.variants[2]["difference"]["party"] == NOTHING
    assert list(played(found.script(1)).state()["creatures"])[-2:] == ["Goblin 3", "Goblin 4"]
    assert found.variants[3]["creatures"]["Goblin 4"]["used"]["Knife"] > 0


def test_it_says_who_is_left_out_and_who_has_no_weapon():
    told = simulate(fight("add Cy hp=3\n" + OVER + "\nadd Late hp=3"), runs=1, at="start").text
    assert "Left out, for joining later: Late." in told
    assert "for want of a weapon: Cy." in told


def test_rounds_count_from_the_start():
    book = fight(SUDDEN_DEATH + "order ana bo" + "\nnext" * 50)
    assert simulate(book, runs=20, rounds=2, tactics={"*": "idle"}).variants[0]["rounds"] == 2


def test_a_blow_as_the_last_turn_ends_belongs_to_that_round():
    book = fight("add Ana hp=5 pc\nadd Bo hp=1\norder ana bo\nimpose ana bo choke")
    (found,) = simulate(book, runs=5, rounds=1, tactics={"*": "idle"}).variants
    assert (found["wins"]["party"]["share"], found["rounds"], found["creatures"]["Bo"]["rounds_held"]) == (1, 1, 1)
    assert found["creatures"]["Ana"]["damage_dealt"] == found["creatures"]["Bo"]["damage_taken"] > 0


def test_there_may_be_more_than_two_sides():
    (found,) = simulate(fight(MELEE + "set imp side=imps"), runs=4).variants
    assert list(found["wins"]) == ["party", "foes", "imps"]
    assert sum(each["share"] for each in found["wins"].values()) + found["draws"] == pytest.approx(1)


def test_a_change_that_alters_nothing_differs_by_exactly_0():
    found = simulate(
        fight(MELEE + "note hello\norder"), runs=either(3, 10), options={"choke_damage": "9d6"},
        sweep=("tie", ["defender"]), ruling="void 7",
    )  # fmt: skip
    first, *others = found.variants
    assert [each["name"] for each in found.variants] == ["as played", "choke_damage=9d6", "tie=defender", "void 7"]
    assert first["difference"] is None
    for each in others:
        assert each == first | {"name": each["name"], "difference": {"party": NOTHING, "foes": NOTHING}}
    assert "every run has the same winner" in found.text


def test_a_ruling_is_re_run_as_far_as_the_start_and_is_not_written():
    book = fight(OVER)
    before = book.do("history").text
    found = simulate(book, runs=20, at=7, ruling="overrule swing bonus=+1")
    assert (share(found), share(found, 1), found.variants[1]["difference"]["party"]["share"]) == (0, 1, 1)
    assert book.do("history").text == before
    assert share(simulate(book, runs=20, at="swing", ruling="preview overrule swing bonus=+1"), 1) == 1
    voided = simulate(book, runs=20, ruling="void swing")
    assert voided.variants[0] == simulate(book, runs=20, at="swing").variants[0]
    assert voided.variants[1]["wins"] == simulate(book, runs=20, at="start").variants[0]["wins"]
    assert "comes after the start" in simulate(book, runs=5, at="start", ruling="void swing").text


def test_a_new_option_holds_from_the_start_on_and_leaves_the_past_alone():
    book = fight("add Ana hp=5 pc\nadd Bo hp=9\nhouserule choke_damage=1\norder bo ana\nimpose ana bo choke\nnext")
    own, other = simulate(book, runs=3, tactics={"*": "idle"}, options={"choke_damage": 4}).variants
    assert (own["creatures"]["Bo"]["damage_taken"], own["rounds"], other["rounds"]) == (8, 9, 3)


def test_a_difference_that_could_be_chance_is_called_so():
    found = simulate(fight(SUDDEN_DEATH), runs=60, ruling="overrule 1 ac=11", workers=1)
    assert "too small to tell from chance" in found.text


@pytest.mark.parametrize("rules", some(rulesets(), 1, "shown"))
def test_every_run_that_is_shown_plays_to_the_same_end(rules):
    other = rulesets()[rulesets().index(rules) - 1]
    book = fight(MELEE + SPELLS + "order\nimpose ogre cy\nnext", rules)
    tactics = {"*": "grapple:0,auto", "ana": "blast:1,wrestle", "ogre": "hex:1,wrestle"}
    variants = [{}, {"options": {"critical": "max"}}, {"rules": other}, {"ruling": "void 11"}]
    for variant in variants if SCALE > 1 else [variants[rulesets().index(rules) % len(variants)]]:
        found = simulate(book, runs=3, rounds=either(4, 5), seed=5, tactics=tactics, **variant)
        ends = [played(found.script(run).replace("seed=1", "seed=99")).state()["creatures"] for run in (1, 2, 3)]
        for side, members in (("party", {"Ana", "Cy"}), ("foes", {"Ogre", "Imp"})):
            standing = [{name for name, each in end.items() if each["hp"]} for end in ends]
            assert (
                sum(bool(each) and each <= members for each in standing) / 3
                == found.variants[-1]["wins"][side]["share"]
            )
        assert ends[0] == played(found.script(1)).state()["creatures"]


@pytest.mark.parametrize("rules", ["levels", "srd52"])
def test_under_another_ruleset_the_steps_so_far_are_re_run_without_the_words_that_it_lacks(rules):
    past = "houserule escape_tie=escaper\nana grapple imp 11 vs 9 holds_stack=no\nana choke 20 vs 1\nimpose ogre cy pin"
    found = simulate(fight(MELEE + past), runs=1, rules=rules, tactics={"*": "idle"})
    assert f"Under {rules} the fight so far goes another way" in found.text
    assert played(found.script(1).partition("\n\n")[0]).state()["creatures"]["Imp"]["conditions"] == ["grappled"]


@pytest.mark.parametrize(
    ("lines", "asked", "cause"),
    [
        ("add Ana pc\nadd Bo hp=3\nadd Cy", {}, "Ana and Cy have no HP"),
        ("add Ana hp=1\nadd Bo hp=3\nadd Web object", {}, "only one side, foes: Ana and Bo"),
        ("", {}, "Nobody is in the fight"),
        (OVER, {"runs": 0}, "--runs cannot be 0"),
        (OVER, {"rounds": 5000}, "--rounds cannot be 5,000"),
        (OVER, {"area": 0}, "--area cannot be 0"),
        (OVER, {"sweep": ("bo", ["many"])}, "how many there are of a creature"),
        (OVER, {"sweep": ("bo", [5000])}, "holds at most"),
        (OVER, {"workers": 0}, "--workers cannot be 0"),
        (OVER, {"seed": 1 << 70}, "fits in 64 bits"),
        (OVER, {"at": 99}, "There is no step 99"),
        (OVER, {"options": {"tei": "actor"}}, "Did you mean tie"),
        (OVER, {"options": {"dominate_margin": 3}}, "not an option of the holds rules"),
        (OVER, {"sweep": ("tie", ["actor", "nobody"])}, "tie cannot be nobody"),
        (OVER, {"sweep": ("attack_penalty", range(99))}, "50 values at most"),
        (OVER, {"ruling": "ana attack bo"}, "--ruling takes overrule"),
        (OVER, {"ruling": "overrule 40 adv"}, "There is no step 40"),
    ],
)
def test_what_cannot_be_simulated_is_refused_with_the_cause(lines, asked, cause):
    with pytest.raises(Refusal, match=cause):
        simulate(fight(lines), **asked)


def test_a_fight_with_table_dice_is_simulated_and_shown_on_the_ledgers_own():
    found = simulate(fight(MELEE + SPELLS, "holds dice=table"), runs=1, tactics={"*": "brawl", "ogre": "hex:1,brawl"})
    left = [name for name, each in played(found.script(1)).state()["creatures"].items() if each["hp"]]
    assert share(found) == ("Ogre" not in left and "Imp" not in left)


def test_the_text_says_what_it_found_and_what_it_leaves_out(snapshot):
    variants = {"ruling": "overrule 3 hp=90", "sweep": ("choke_damage", [1, 30])}
    found = simulate(
        fight(MELEE), runs=20, tactics={"*": "brawl", "ogre": "wrestle", "cy": "auto"}, workers=1, **variants
    )
    assert found.text == snapshot
