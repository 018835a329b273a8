"""What a recap says of each kind of step, and what it must not say."""

import json

import pytest

from ledger import recap
from ledger.lab import scripts

START = (
    "encounter Ford rules=srd52 seed=1", "add Ana hp=20 ac=12 pc", "add Elric hp=14 ac=12 pc",
    "add Imp hp=3 ac=10", "add Ogre hp=59 ac=11", "order ana elric imp ogre",
)  # fmt: skip


def told(*lines, start=START, player=False):
    with scripts.scratch() as session:
        for line in (*start, *lines):
            session.do(line)
        account = json.loads(recap.of(session.fight(), "json", player=player))["encounters"][0]
    return account | {
        "story": " ".join(chapter["text"] for chapter in account["story"]),
        "figures": {row["name"]: row for row in account["figures"]},
        "moments": {each["kind"]: each["text"] for each in account["moments"]},
    }


def test_the_stunned_are_still_in_the_fight():
    account = told("ana attack imp 15 damage=9", "set ogre stunned", "set ogre stunned=no", "set ogre stunned")
    assert "was stunned" in account["story"] and "no longer stunned" in account["story"]
    assert account["result"] == "No winner was recorded."


def test_the_opening_says_who_won_and_what_it_cost():
    account = told(
        "ogre attack ana 15 damage=25 force", 'elric cast "Healing Word" ana rolled=2,3 force',
        "elric cast Fireball imp,ogre damage=70 vs imp 2 vs ogre 2 force",
    )  # fmt: skip
    assert account["result"] == "Ana and Elric won."
    assert account["opening"].endswith("It cost the party 20 HP, and Ana went down but came round.")
    assert account["moments"]["rescue"] == "In round 1, Elric brought Ana round with Healing Word."
    elric = account["figures"]["Elric"]
    assert (elric["damage_dealt"], elric["healing_given"]) == (3 + 59, 5)


def test_the_ending_is_told_as_the_gm_wrote_it():
    account = told("ana attack imp 15 damage=9", 'end "the ogre takes the toll, and lets them by"')
    assert account["result"] == "the ogre takes the toll, and lets them by." and account["result"] in account["opening"]


def test_an_effect_is_credited_to_its_source():
    account = told("effect ogre Burning ongoing=4 by=elric", "next ogre", "next ogre")
    assert account["figures"]["Elric"]["damage_dealt"] == 8 and "lost 4 HP to “Burning”" in account["story"]


@pytest.mark.parametrize("elric", ["add Elric pc", "add Elric"])
def test_helping_a_friend_is_no_fight(elric):
    start = ("encounter Ford rules=holds", "add Ana pc", elric, "add Ogre")
    account = told("elric grapple ana vs willing", start=start)
    assert account["opening"].startswith("Ana and Elric ") and "held by" not in account["opening"]
    assert account["figures"]["Elric"]["maneuvers_won"] == 0


def test_routine_blows_are_one_sentence():
    blows = [line for face in (15, 2, 16, 17) for line in (f"ana attack ogre {face} damage=5", "next ana")]
    assert told(*blows)["story"] == "Ana landed three of four blows on the Ogre for 15 damage."


def test_nothing_is_folded_across_a_note():
    story = told("ana attack ogre 2", 'note "It laughs."', "ana attack ogre 2 force")["story"]
    assert story == "Ana missed the Ogre. It laughs. Ana missed the Ogre."


def test_a_critical_and_a_broken_concentration_are_told():
    account = told("elric cast Bless ana force", "ogre attack elric 20 damage=6 force", "elric save 2")
    assert "critical hit on Elric" in account["story"] and "Elric lost concentration on Bless" in account["story"]


def test_dying_is_told_to_its_end():
    account = told("ogre attack elric 15 damage=15 force", "next", "elric save 1", "next elric", "elric save 5")
    assert "failed a death save and died" in account["story"] and "Elric died" in account["opening"]


def test_a_grab_goes_with_the_bite_that_a_ruling_took_away():
    lines = ("weapon ogre bite hit=+0 damage=4 grab=12", "ogre attack ana 12 force")
    assert "ended it held by the Ogre" in told(*lines)["opening"]
    account = told(*lines, "overrule last cover=2 because of the cart")
    assert account["story"] == "The Ogre missed Ana by the GM's ruling." and "held by" not in account["opening"]


def test_a_ruling_that_changes_who_is_down_is_a_highlight():
    account = told("ogre attack ana 12 hit=+0 damage=21 force", "overrule last cover=2 because of the cart")
    assert account["moments"]["ruling"].endswith("kept Ana from going down.")


def test_a_corrected_die_is_no_ruling():
    account = told("ana attack ogre 1 damage=5", "overrule last 11")
    assert not account["rulings"] and "5 damage" in account["story"] and "ruling" not in account["story"]


def test_a_likely_success_is_no_highlight_and_nor_is_one_that_the_players_cannot_rank():
    assert "least likely success" not in told("ana attack ogre 15 hit=+6")["moments"]
    lines = ("ana attack elric 19 hit=-4", "ogre attack ana 20 hit=-9 force")
    assert "the Ogre hit Ana, with a chance of 5.0%" in told(*lines)["moments"]["least likely success"]
    assert "least likely success" not in told(*lines, player=True)["moments"]


def test_dice_above_par_are_not_the_coldest():
    with scripts.scratch() as session:
        for line in (*START, *["ana check str 12 force", "elric check str 19 force"] * 5):
            session.do(line)
        records = json.loads(recap.of_many([session.fight()], "json"))["records"]
    assert [each["kind"] for each in records] == ["hottest dice"]


@pytest.mark.parametrize(
    ("tag", "on", "off"),
    [
        ("raging", "started raging", "stopped raging"),
        ("Blessed", "was blessed", "was no longer blessed"),
        ("on fire", "was on fire", "was no longer on fire"),
        ("Hunter's Mark", "gained “Hunter's Mark”", "lost “Hunter's Mark”"),
    ],
)
def test_a_tag_is_told_in_english(tag, on, off):
    assert told(f'tag ana "{tag}"', f'tag ana "{tag}" off')["story"] == f"Ana {on} and {off}."


def test_a_step_with_too_many_dice_for_odds_is_still_told():
    account = told("ana attack ogre 15 damage=5 bonus=+700d2kh699")
    assert "5 damage" in account["story"]


def test_a_name_cannot_change_the_sentence_about_it():
    def story(name):
        start = ("encounter Ford rules=holds", f'add "{name}" hp=9 pc', "add Bo")
        return told(f'"{name}" grapple bo 19 vs 2', f'"{name}" pin bo 2 vs 19', f'damage "{name}" 9', start=start)[
            "story"
        ]

    assert story("made a e, and {t} damage.") == story("Zed").replace("Zed", "made a e, and {t} damage.")


def test_a_house_maneuver_is_told_in_the_houses_words(run, tmp_path):
    (tmp_path / "house.toml").write_text(
        'base = "holds"\n[maneuvers.suplex]\ntold = "{actor} suplexed {target}"\nwin = "damage=4 gives=prone"\n'
        '[maneuvers.push]\nwin = "damage=1"\n'
    )
    lines = ("add Ana", "add Bo hp=20", "ana suplex bo 19 vs 2", "bo suplex ana 2 vs 19", "ana push bo 12 vs 8")
    assert run("run", "-", input="\n".join(["encounter Ring rules=house.toml", *lines])).exit_code == 0
    text = run("recap").stdout
    assert "Ana suplexed Bo, who took 4 damage and was knocked prone." in text
    assert "suplex Ana." in text and "Ana managed to push Bo for 1 damage." in text


def test_a_save_that_ends_a_condition_is_told_once():
    account = told("next", 'elric cast "Hold Person" ogre vs 2', "next ogre", "ogre save 19", "next")
    assert "The Ogre shook off being paralyzed." in account["story"] and "passed" not in account["story"]
