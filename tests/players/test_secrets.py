"""Prep, secret words and secret creatures, a case at a time."""

import json
import re

import pytest

from ledger import players
from ledger.players.names import Blotter
from tests.players.outputs import after

START = ("encounter Crypt rules=holds seed=1", "add Ana hp=24 ac=12 pc", "add Ogre hp=59 ac=11")
FIGHT = (*START, "order ana ogre", "ana attack ogre 15 damage=5", "next", "ogre grapple ana 17 vs 3", "next")
PREP = ('encounter "The lich is the abbot"', "add Abbot hp=90", 'note "He waits in the nave."')


def played(run, *lines):
    result = run("run", "-", input="\n".join(lines))
    assert result.exit_code == 0, result.output


def for_the_table(run):
    calls = (["--all"], ["--since", "today"], [], ["--all", "--format", "html"], ["--short", "--format", "discord"])
    return [run("recap", "--player", *call).output for call in calls]


@pytest.mark.parametrize(
    "later",
    [PREP, (PREP[0] + " secret", *PREP[1:], "order"), (*PREP, "order", "conceal"), (*PREP, "order", "undo")],
    ids=["prep", "rehearsal", "concealed", "undone"],
)
def test_a_hidden_encounter_is_not_told_or_counted(run, later):
    played(run, *FIGHT)
    before = for_the_table(run)
    played(run, *later)
    assert for_the_table(run) == before
    for call in (["show"], ["log"], ["-e", "2", "recap"]):
        assert players.NOTHING_YET in run(*call, "--player").output
    assert "abbot" not in (run("show", "--player", "--json").output + run("log", "--player", "--json").output).lower()
    assert "The lich is the abbot" in run("recap", "--all").output


def test_reveal_brings_a_rehearsal_into_view(run):
    played(run, PREP[0] + " rules=holds secret", *PREP[1:], "order", "reveal")
    assert "The lich is the abbot" in run("recap", "--player").output


def test_the_page_stays_on_the_last_fight_while_the_next_is_prepared():
    assert after(*FIGHT, *PREP)["page"] == after(*FIGHT)["page"]


@pytest.mark.parametrize(
    "lines",
    [
        ["add Lurker secret"],
        ["add Lurker", "weapon lurker bite", "set lurker secret"],
        ["add Lurker", "conceal lurker", "rename lurker Thing", "remove thing"],
        ["add Lurker", "void last because it was next week's"],
        ["add Lurker secret", "lurker check stealth dc=5 20 force", "dispute last because no", "void last"],
        ['roll 1d20 "Ambush" secret', 'note "They are watched." secret'],
        ['tag ana "cursed" secret', 'tag ana "cursed" off'],
        ["effect ana Doom saves=-2 armor=-1 speed=half secret"],
        ["effect ogre poisoned secret", "effect ogre poisoned off"],
    ],
    ids=lambda lines: lines[-1],
)
def test_what_is_secret_leaves_no_trace(lines):
    rest = ("ana escape 12 vs 2", 'note "Free."')
    assert after(*FIGHT, *lines, *rest) == after(*FIGHT, *rest)


def test_a_round_with_only_a_secret_turn_in_it_has_no_heading():
    lurking = (
        "add Lurker secret",
        "order lurker ana ogre",
        "lurker walk ft=10",
        "next",
        *FIGHT[4:],
        "lurker walk ft=5",
    )
    assert after(*START, *lurking) == after(*FIGHT)


def test_a_secret_effect_costs_hp_without_its_name_or_its_saves():
    told = after(*FIGHT, "effect ogre Rot ongoing=3 save=con dc=30 repeat secret", "next", "next")
    assert "3 HP" in told["md"] and not any("Rot" in text or "save" in text for text in told.values())


def test_a_name_in_the_title_is_still_blotted_from_notes():
    told = after(
        'encounter "The Giant Eel" rules=holds', 'add "Giant Eel" secret', "add Ana pc", "order", 'note "An eel stirs."'
    )
    assert "Something stirs." in told["md"] and not any(re.search(r"\beel", text, re.I) for text in told.values())


def test_a_revealed_creature_is_one_creature():
    told = after(*FIGHT, 'add "Giant Eel" hp=9 secret', "eel attack ana 19 damage=4 force", "reveal eel")
    account = json.loads(told["json"])["encounters"][0]
    assert "the Ogre and the Giant Eel" in account["opening"] and "something" not in account["opening"]
    assert "Something" in account["story"][-1]["text"]


def test_a_secret_creature_that_leaves_is_still_a_sentence():
    told = after(*FIGHT, "add Eel secret", "impose eel ana", "remove eel")
    assert told["log"].splitlines()[-1].split(". ")[1] == "Something leaves"


def test_overkill_does_not_give_away_a_monsters_hp():
    told = after(*FIGHT, "ana attack ogre 19 damage=70")
    assert not any("54" in text or "59" in text for name, text in told.items() if name not in ("html", "page"))


@pytest.mark.parametrize(
    ("text", "blotted"),
    [
        ("Beware the Giant Eel.", "Beware something."),
        ("two eels, GIANT-EEL", "two something, something"),
        ("a giant leap on steel heels", "a giant leap on steel heels"),
        ("Eowyn's sword", "something's sword"),
        ("E\u0301owyn", "something"),
        ("Goblin 2 and Goblin 21 and the goblins", "something and Goblin 21 and the goblins"),
        ("あの竜の子が来る", "あのsomethingが来る"),
        ("a" * 50_000, "a" * 50_000),
    ],
    ids=lambda text: text[:20],
)
def test_a_name_is_found_however_it_is_written(text, blotted):
    blotter = Blotter()
    for name in ("Giant Eel", "Éowyn", "Goblin 2", "竜の子", "Goblin 1"):
        blotter.learn(name, name != "Goblin 1")
    assert blotter.blotted(text, {"goblin1"}) == blotted


def test_a_secret_creature_that_leaves_does_not_show_that_another_follows_it():
    lines = (*START, "add Eel secret", "impose eel ana", "order ana eel ogre", "next")
    lurking = (*START, "add Eel secret", "add Zyx secret", "impose eel ana", "order ana eel zyx ogre", "next")
    assert after(*lurking, "remove eel", "next")["log"] == after(*lines, "remove eel")["log"]


def test_the_order_of_two_names_does_not_count_secret_creatures():
    lines = ("add Ana pc", "add Bo", "impose ana bo", "order ana bo")
    start = "encounter Pit rules=levels seed=1"
    told = [after(start, f"add Zyx count={count} secret", *lines, "remove bo")["md"] for count in (2, 8)]
    assert told[0] == told[1] and "came apart" in told[0]


def test_what_ends_as_a_secret_turn_starts_is_told_with_the_next_known_turn():
    start = (*START, "effect ana Hexed rounds=1")
    lurking = after(*start, "add Zyx secret", "order zyx ana ogre", *["next"] * 4)
    assert lurking == after(*start, "order ana ogre", "next", "next") and "Hexed ends" in lurking["log"]
