"""A fight is private until it begins, and the players' record starts from the cast as it stands then."""

import json

import pytest

from ledger import players
from tests.players.outputs import FIGHT, START, after

PREP = ('encounter "The lich is the abbot"', "add Abbot hp=90", "add Acolyte hp=9", 'abbot cast "Mage Armor"')


def played(run, *lines):
    result = run("run", "-", input="\n".join(lines))
    assert result.exit_code == 0, result.output


def for_the_table(run):
    calls = (["--all"], ["--since", "today"], [], ["--all", "--format", "html"], ["--short", "--format", "discord"])
    return [run("recap", *call).output for call in calls]


@pytest.mark.parametrize(
    "later",
    [
        (*PREP, "damage acolyte 2", "heal acolyte 1 by=abbot", "impose abbot acolyte", "abbot check int dc=10"),
        (PREP[0] + " secret", *PREP[1:], "order", "abbot attack acolyte force"),
        (*PREP, "order", "conceal"),
        (*PREP, "order", "undo"),
        (*PREP, "conceal abbot acolyte", "abbot attack acolyte", "reveal abbot"),
    ],
    ids=["prep", "rehearsal", "concealed", "undone", "among the hidden"],
)
def test_a_private_encounter_is_not_told_or_counted(run, later):
    played(run, *FIGHT)
    before = for_the_table(run)
    played(run, *later)
    assert for_the_table(run) == before
    for call in (["show", "--player"], ["log", "--player"], ["-e", "2", "recap"]):
        assert players.NOTHING_YET in run(*call).output
    assert "abbot" not in (run("show", "--player", "--json").output + run("log", "--player", "--json").output).lower()
    assert "The lich is the abbot" in run("-e", "2", "recap", "--gm").output


def test_the_page_stays_on_the_last_fight_while_the_next_is_prepared():
    assert after(*FIGHT, *PREP)["page"] == after(*FIGHT)["page"]


@pytest.mark.parametrize(
    "line",
    [
        "order",
        "reveal",
        "ana attack ogre 2",
        "ogre grapple ana",
        "damage ana 1 by=ogre",
        "ana cast Fireball ogre dc=13",
    ],
)
def test_what_begins_a_fight(table, line):
    table.play(*START)
    assert not table.sees("Ogre")
    table.play(line)
    assert table.sees("Ogre")


@pytest.mark.parametrize(
    "ending", [["order ana innkeeper"], ["ana attack innkeeper 15 for 2"], ["reveal"]], ids=lambda x: x[0]
)
def test_the_record_starts_from_the_cast_as_it_stands(ending):
    prep = (
        "add Ana hp=20 ac=12 pc", "add Doppelganger hp=9", "add Dragon", 'note "He is the killer."', "undo",
        'note "Ambush."', "rename doppelganger Innkeeper", "remove dragon", "set ana hp=24 maxhp=24",
        "tag innkeeper nervous", "tag innkeeper nervous off", "dispute 2 because of the mask",
        "overrule 2 ac=10 because of the mask", 'roll d20 "Ambush"', "order", "rewind last because it was a rehearsal",
    )  # fmt: skip
    assert after(START[0], *prep, *ending) == after(*START[:2], "add Innkeeper hp=9", *ending)


def test_an_order_in_a_secret_encounter_is_still_prep(table):
    table.play(START[0] + " secret", *START[1:], "add Dragon", "order", "remove dragon", "rename ogre Guard", "reveal")
    assert table.sees("Guard") and table.sees("round 1") and not table.sees("Dragon") and not table.sees("Ogre")


def test_an_insert_in_prep_does_not_show_the_rest_of_it(table):
    table.play(*START, "add Dragon", "remove dragon", "rename ogre Guard", "ana attack guard 15", "insert 3 order ana")
    assert table.sees("Guard") and not table.sees("Dragon") and not table.sees("Ogre")


def test_a_step_of_the_prep_cannot_be_looked_at(run):
    played(run, *START, "rename ogre Guard", "order")
    assert run("show", "--player", "--at", "2").output.strip() == players.NOTHING_YET


def test_the_gm_is_told_that_a_note_in_prep_is_not_shown(table):
    assert "never see" in table.play(*START, 'note "They enter."')
    assert "never see" not in table.play("reveal", 'note "They look round."') and table.sees("They look round")


def test_a_recap_is_the_players_unless_it_is_asked_for_as_the_gms(run):
    played(run, *FIGHT, 'note "The duke did it." secret', *PREP)
    for form in ("md", "text", "obsidian", "html"):
        theirs, mine = (run("recap", "--format", form, *flags).output for flags in ([], ["--gm"]))
        assert theirs == run("recap", "--format", form, "--player").output
        assert "Ogre" in theirs and "duke" not in theirs and "s copy" not in theirs
        assert "duke" in mine and "s copy" in mine
    mine, theirs = (json.loads(run("recap", "--format", "json", *flags).output) for flags in ([], ["--player"]))
    assert (mine["player"], theirs["player"]) == (False, True) and mine["title"] == theirs["title"] == "Crypt"
    for flags in (["--all"], ["--since", "today"], ["--all", "--format", "json"]):
        assert "abbot" not in run("recap", "--gm", *flags).output
    for flags in (["--player"], ["--format", "discord"]):
        assert run("recap", "--gm", *flags).exit_code == 2


def test_the_gm_is_told_how_to_get_a_recap_of_prep(run):
    played(run, PREP[0] + " rules=holds", *PREP[1:])
    assert "-e" in run("recap", "--gm").output and "abbot" not in run("recap", "--gm").output
