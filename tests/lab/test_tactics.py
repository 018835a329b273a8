"""What creatures choose to do, read from the script of a run."""

import re

import pytest

from ledger import Refusal, simulate
from ledger.lab.simulation import moves
from ledger.rulesets import names as rulesets
from tests.lab.fights import MELEE, fight, turns
from tests.scale import either, some

DUMMY = "add Ana str=30 hp=9 pc\nadd Bo hp=900 ac=0 str=0 dex=0\n"


def test_it_aims_at_the_standing_foe_with_the_fewest_hp_and_the_first_added_on_a_tie():
    lines = "add Ana hp=9 pc\nadd Al hp=1 pc\nadd Big hp=9\nadd Bo hp=3\nadd Cy hp=3\nadd Out hp=0\nadd Web hp=1 object"
    assert turns(lines + "\norder ana", ana="attack")[0] == ["Ana attack Bo with=unarmed"]


def test_it_passes_over_a_foe_that_does_not_fit():
    lines = "add Ana hp=9 pc\nadd Whale hp=1 size=huge\nadd Bo hp=5\norder ana"
    assert turns(lines, ana="grapple")[0] == ["Ana grapple Bo"]


def test_it_takes_the_best_weapon_by_mean_damage_that_it_may_use():
    lines = (
        DUMMY + "weapon ana Sling damage=1d12\nweapon ana Maul damage=1d4+str\nweapon ana Dirk damage=12 kind=dagger"
    )
    assert turns(lines + "\norder ana", ana="brawl")[0] == ["Ana attack Bo with=Maul"]
    assert turns(lines + "\norder ana\nimpose ana bo", ana="brawl")[0] == ["Ana attack Bo with=Dirk"]


def test_a_brawler_stands_and_makes_all_its_attacks():
    assert turns(DUMMY + "set ana prone attacks=2\norder ana", ana="brawl")[0] == [
        "Ana stand",
        *["Ana attack Bo with=unarmed"] * 2,
    ]


def test_a_brawler_escapes_only_if_it_cannot_attack():
    assert turns(DUMMY + "order ana\nimpose bo ana", ana="brawl")[0] == ["Ana attack Bo with=unarmed"]
    assert turns(DUMMY + "order ana\nimpose bo ana pin", ana="brawl")[0] == ["Ana escape", "Ana attack Bo with=unarmed"]


def test_it_goes_on_from_the_middle_of_a_turn():
    assert turns(DUMMY + "order ana\nana attack bo", ana="brawl")[0] == []


def test_it_takes_an_offer_only_if_the_verb_is_on_its_list():
    lines = DUMMY + "order bo ana\nbo grapple ana 1 vs 20"
    assert turns(lines, "levels", ana="aoo")[0] == ["Ana aoo Bo with=unarmed"]
    assert turns(lines, "levels", ana="attack")[0] == []


def test_a_verb_that_costs_nothing_is_tried_once_a_turn():
    lines = DUMMY + "power ana Jab free damage=1\norder ana bo"
    first, _, second, *_ = turns(lines, rounds=2, ana="jab")
    assert first == second == ["Ana act Jab Bo"]


def test_a_limit_counts_for_the_whole_run():
    (found,) = simulate(
        fight(DUMMY, "srd52"), runs=3, rounds=4, tactics={"ana": "fireball:1,attack", "bo": "idle"}
    ).variants
    assert {verb: use["tried"] for verb, use in found["verbs"].items()} == {"Fireball": 1, "attack": 3}


def test_an_area_on_a_list_catches_several():
    lines = DUMMY + "add Cy hp=9\nadd Di hp=8\nadd Ed hp=7\norder ana"
    assert turns(lines, ana="fireball")[0] == ["Ana cast Fireball Ed,Di,Cy"]


def test_a_power_that_helps_falls_on_its_user_or_on_the_friend_who_is_most_hurt():
    lines = DUMMY + "add Cy hp=2 maxhp=9 pc\norder ana"
    assert turns(lines, "holds", ana="healing word")[0][0].startswith("Ana cast Healing Word Cy")
    assert turns(DUMMY + "order ana", "holds", ana="healing word")[0] == []
    assert turns(lines, "holds", ana="rage")[0] == ["Ana act Rage"]


def test_a_power_that_rides_on_an_attack_does_so_once_a_turn():
    lines = DUMMY + "set ana attacks=2\npower ana Sneak free extra=3d6\norder ana"
    first, second = turns(lines, ana="sneak,attack")[0]
    assert "using=Sneak" in first
    assert "using" not in second


def test_a_side_or_a_prefix_names_several_and_a_later_flag_wins():
    found = simulate(fight(MELEE), runs=1, tactics={"party,imp": "idle", "o*,imp": "wrestle", "cy": "brawl"})
    rows = {line.split()[0]: line.split()[1] for line in found.text.splitlines() if re.match("Ana|Cy|Ogre|Imp", line)}
    assert rows == {"Ana": "idle", "Cy": "brawl", "Ogre": "wrestle", "Imp": "wrestle"}


@pytest.mark.parametrize(
    ("rules", "lines", "tactics"),
    [
        ("holds", "", "idle"),
        ("holds", "", "release,grapple"),
        ("srd51", "set ana,bo attacks=1000000 unarmed=0", "release,grapple,attack"),
        ("levels check_limit=action all_actions_need_check=yes", "impose ana bo", "struggle"),
        ("levels", "", "release,counter,follow,raise,grapple"),
        ("srd52", "power ana,bo Wink free damage=0", "wink,dash,dodge"),
    ],
)
def test_no_tactic_loops_for_ever_and_a_fight_that_cannot_end_is_a_draw(rules, lines, tactics):
    book = fight(f"add Ana hp=50 pc\nadd Bo hp=50\n{lines}", rules)
    (found,) = simulate(book, runs=3, rounds=3, tactics={"ana,bo": tactics}).variants
    assert (found["draws"], found["rounds"]) == (1, 3)


@pytest.mark.parametrize(
    ("tactics", "cause"),
    [
        ({"ana": "grappel"}, "grappel is not a verb or a power of Ana. Did you mean grapple"),
        ({"anna": "idle"}, "Nobody here is called anna. Did you mean Ana"),
        ({"ana": ""}, "takes NAMES=VERBS"),
        ({"ana": "walk"}, "walk needs ft=N"),
        ({"ana": "cast"}, "Name the power itself"),
        ({"ana": "brawl:2"}, "whole list"),
        ({"ana": "attack:x"}, "reads fireball:1"),
        ({"ana": "shield"}, "Shield is a reaction.*unless you add Shield:0"),
    ],
)
def test_bad_tactics_are_refused_with_the_cause(tactics, cause):
    with pytest.raises(Refusal, match=cause):
        simulate(fight(DUMMY, "holds"), tactics=tactics)


@pytest.mark.parametrize(
    "rules", [*some(rulesets(), 1, "refusals"), "levels all_actions_need_check=yes restrained_escape=always"]
)
def test_remembering_refusals_changes_no_run(rules, monkeypatch):
    lines = """
    power ogre Web bonus save=dex dc=13 gives=restrained until=end
    weapon imp Tail hit=+4 damage=2d4 grab=11 gives=prone bonus
    """
    book = fight(MELEE + lines, f"{rules}")
    verbs = [verb for verb in book._session.fight().timeline.vocabulary.actions.values() if verb.name != "release"]
    every = [verb.name for verb in verbs if not any(word.required for word in verb.words)]
    tactics = {
        "ana": every,
        "cy": ["healing word:2", "dodge:1", "brawl"],
        "ogre": ["web", *every[::-1]],
        "imp": "stand,wrestle",
    }
    quick = simulate(book, runs=either(2, 6), rounds=8, tactics=tactics, workers=1).variants
    made = moves.Move.__init__

    def always_asking(move, *arguments):
        made(move, *arguments)
        move.is_for = None

    monkeypatch.setattr(moves.Move, "__init__", always_asking)
    monkeypatch.setattr("ledger.lab.simulation.run.UsedUp", ())  # No refusal is then of that kind.
    assert simulate(book, runs=either(2, 6), rounds=8, tactics=tactics, workers=1).variants == quick
