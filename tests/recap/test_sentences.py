"""What a recap says of each kind of step, and what it must not say."""

import json
import re
from datetime import date

import attrs
import pytest

from ledger import recap
from ledger.lab import scripts
from ledger.model.events import Rolled
from ledger.recap.incidents import incidents_of

TODAY = date.today().isoformat()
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


ORCS = (*START[:3], "add Orc count=6 hp=15 ac=10", "order ana elric")


def test_those_who_saved_are_not_confused_with_those_who_fell():
    saves = " ".join(f"vs orc{n} {'passes' if n < 4 else 'fails'}" for n in range(1, 7))
    story = told(f"ana cast Fireball orc* for=20 {saves}", start=ORCS)["story"]
    assert re.fullmatch(r"Ana cast .* in all: three Orcs made the save, and the other three \w+( down)?\.", story)


@pytest.mark.parametrize("line", ["ana cast Fireball orc*,elric for=9", "damage orc*,elric 9"])
def test_a_blast_on_twelve_is_one_sentence(line):
    wounds = [f"set orc{n} hp={n}" for n in range(1, 12)]
    account = told(*wounds, line, start=(*START[:3], "add Orc count=11 hp=15", "order ana"))
    assert account["story"].count(".") == 1 and len(account["story"]) < 200


@pytest.mark.parametrize("player", [False, True])
def test_a_die_that_nobody_rolled_is_not_told_or_counted(player):
    account = told("ana attack ogre misses", "ana attack ogre 7 force", player=player)
    assert "natural" not in account["story"] and account["figures"]["Ana"]["d20s"] == 1


def test_no_chance_is_given_for_a_called_total_or_a_given_result():
    assert not told("ana attack ogre t19 hit=-8", "ana attack ogre hit=-8 outcome=success force")["moments"]
    assert told("ana attack ogre t19", "elric attack ogre 19 hit=-8 force")["moments"].keys() == {"long shot"}


def test_only_those_who_landed_a_blow_share_the_credit():
    story = told(
        *(f"orc{n} attack ana {face} for=2 force" for n, face in ((1, 19), (2, 2), (1, 18), (3, 3))), start=ORCS
    )["story"]
    assert story == "Orc 1 hit Ana twice for 4 damage, and Orc 2 and Orc 3 missed Ana."


def test_carrying_a_friend_is_no_grapple():
    account = told(
        "ogre attack elric 19 for=15 force", "ana grapple elric", "ana drag ft=15", "next ana", "ana release elric"
    )
    assert re.search("Ana picked Elric up.* carried Elric 15 ft.* put Elric down", account["story"])
    assert account["figures"]["Ana"]["rounds_in_control"] == account["figures"]["Elric"]["rounds_held"] == 0


@pytest.mark.parametrize("flag", ["", "pc"])
def test_nobody_has_won_while_some_of_the_party_stand(flag):
    start = ("encounter Lair rules=srd51", *(f"add {name} hp=9 {flag}" for name in ("Ana", "Bo", "Cy")), "add Dragon")
    account = told("dragon attack ana 19 for=12", "dragon attack bo 19 for=12", "end", start=start)
    assert account["result"] == "No winner was recorded."


@pytest.mark.parametrize("side", ["", "side=watch"])
def test_an_ally_is_no_foe_although_a_blast_catches_it_and_nor_is_a_victim(side):
    start = (*START[:2], f"add Guard hp=40 {side}", "add Merchant hp=40", "add Ogre hp=20 ac=5")
    lines = (
        "ogre attack merchant 19 for=1",
        "guard attack ogre 19 for=5",
        "ana cast Fireball guard,ogre for=20 vs guard 2 vs ogre 2",
    )
    account = told(*lines, start=start)
    assert re.match(
        r"Ana and the Guard \w+( on)? the Ogre, and won\. The Merchant was caught up in it\.", account["opening"]
    )
    assert account["figures"]["Ana"]["damage_dealt"] == 15


def test_a_traitors_blows_count_from_when_it_turns():
    lines = (
        "set ogre side=party",
        "ogre attack imp 19 for=1 force",
        "ogre attack ana 19 for=2 force",
        "set ogre side=foes",
    )
    assert told(*lines, "ogre attack ana 19 for=4 force")["figures"]["Ogre"]["damage_dealt"] == 1 + 4


MAGES = ("encounter Tower rules=srd51", "add Odo class=wizard:5 hp=40 pc", "add Mage class=wizard:5 hp=40", "order")


def test_a_reaction_is_told_after_its_cause():
    account = told("mage cast fireball odo force", "odo cast counterspell", start=MAGES, player=True)
    assert account["story"] == "The Mage tried to cast Fireball on Odo, who stopped it with Counterspell."
    assert account["moments"]["countered spell"] == "In round 1, Odo stopped the Mage's Fireball."


@pytest.mark.parametrize("player", [False, True])
def test_only_the_gm_is_told_of_a_monsters_last_uses(player):
    lines = ("pool odo,mage slot3 left=1", 'pool mage "legendary resistance" max=3 left=1')
    casts = ("odo cast fireball mage for=2 vs resists force", "mage cast fireball odo for=2 vs fails force")
    story = told(*lines, *casts, start=MAGES, player=player)["story"]
    assert "Odo spent their last third-level slot" in story and "Legendary Resistance" in story
    assert story.count("its last") == 2 * (not player)


@pytest.mark.parametrize("player", [False, True])
def test_a_blow_that_ends_a_shape_counts_what_both_bodies_lost(player):
    lines = (
        "odo cast polymorph odo into=frog vs fails force",
        "mage attack odo t30 for=50 force",
        "end",
        "rest short force",
    )
    account = told(*lines, start=MAGES, player=player)
    assert re.search("took the shape of a Frog.* changed back", account["story"])
    assert account["figures"]["Odo"]["damage_taken"] == 1 + 40


def test_the_summoned_fight_for_their_summoner_and_do_not_flee():
    lines = (
        'mage cast "conjure animals" summons=wolf:4 force',
        "wolf1 attack odo 2 force",
        "odo attack mage t30 for=40 force",
    )
    account = told(*lines, start=MAGES)
    assert (
        re.search("summoned four Wolves.* [Aa]ll four Wolves vanished", account["story"])
        and account["result"] == "Odo won."
    )


def test_a_ruling_on_a_save_is_told_of_the_saver():
    account = told("ogre cast Fireball ana for=8 vs fails force", "overrule last vs passes because of the wall")
    assert account["rulings"][0]["changes"].startswith("Ana made the save after all.")


def test_nothing_is_said_twice_in_the_same_words():
    assert (
        told("ana dodge", "ana dodge force")["story"] == "Ana took the Dodge action, then took the Dodge action again."
    )


def test_a_ruling_keeps_its_highlight_however_many_follow():
    later = [line for _ in range(13) for line in ("ana attack ogre 2 force", "overrule last bonus=+1 because of luck")]
    account = told("ogre attack ana 12 hit=+0 damage=21 force", "overrule last cover=2 because of the cart", *later)
    assert account["moments"]["ruling"].endswith("kept Ana from going down.") and len(account["rulings"]) == 14


def test_a_ruling_that_a_later_one_reverses_is_no_highlight():
    lines = ("overrule last cover=2 because of the cart", "overrule last hit=+9")
    assert "ruling" not in told("ogre attack ana 12 hit=+0 damage=21 force", *lines)["moments"]


def test_a_campaign_is_told_in_the_order_played_and_without_its_prep():
    with scripts.scratch() as session:
        for name in ("Later", "Sooner", "Unplayed"):
            for line in (f"encounter {name} rules=srd51", *START[1:]):
                session.do(line)
        for line in ("use Sooner", "ana attack ogre 2", "use Later", "ana attack ogre 2", "use Sooner", "next"):
            session.do(line)
        for player in (False, True):
            fights = json.loads(recap.of_many(session.encounters.fights(), "json", player=player))["encounters"]
            assert [(each["encounter"], each["date"]) for each in fights] == [("Sooner", TODAY), ("Later", TODAY)]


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


def test_the_die_that_an_older_release_threw_for_a_given_result_is_left_out():
    with scripts.scratch() as session:
        for line in (*START, "ana attack ogre 1 outcome=failure"):
            session.do(line)
        *_, frame = session.fight().frames
    events = (attrs.evolve(each, source="seed") if isinstance(each, Rolled) else each for each in frame.step.events)
    older = frame._replace(step=frame.step._replace(events=tuple(events)))
    assert [incidents_of([each], {}, ())[0].own.natural for each in (frame, older)] == [1, None]


def test_a_rest_is_told_after_the_rounds_and_is_none_of_them():
    account = told("ogre attack ana 19 for=5 force", "next ana", "end", "rest long")
    assert account["rounds"] == 1 and account["story"].endswith("The party took a long rest, and Ana recovered 5 HP.")
