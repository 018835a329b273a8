"""The party from fight to fight."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from ledger import Refusal

FIRST = """encounter Mill rules=srd51 seed=1
add Odo class=wizard:5 int=16 hp=30 pc
add Ana class=barbarian:3 hp=40 exhaustion=4 pc
add Brute hp=90
weapon ana greataxe magic=1
tag ana "owes the duke" secret
effect ana Cursed saves=-1d4 if=melee deals=+1 when=turn-start if=hurt heal=1
effect ana Rot secret by=brute
odo cast "mage armor"
@club brute attack odo hit=+5 for=12 15
odo cast hex ana
encounter Bridge
add party"""


def play(run, script):
    result = run("run", "-", input=script)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def creatures(run, *more):
    return json.loads(run(*more, "show", "--json").stdout)["creatures"]


def test_a_fight_with_the_party_exports_as_a_script_that_stands_alone(run):
    play(run, FIRST.replace("odo cast hex ana\n", ""))
    assert run("-f", "other.db", "run", "-", input=run("export").stdout).exit_code == 0
    assert creatures(run, "-f", "other.db") == creatures(run)
    sheets = (run(*file, "do", "show ana").stdout for file in (["-f", "other.db"], []))
    assert len({tuple(sorted(re.findall(r"[^\s();]+", each))) for each in sheets}) == 1


def test_a_fight_that_is_imported_alone_keeps_its_party(run):
    play(run, FIRST + "\norder")
    play(run, "encounter Other")
    exported = run("-e", "Bridge", "export", "--format", "jsonl").stdout
    run("-f", "other.db", "run", "-", input="encounter Elsewhere rules=holds\nadd Zed hp=5 pc\nzed dodge")
    assert run("-f", "other.db", "import", "-", input=exported).exit_code == 0
    assert "already" in run("-f", "other.db", "-e", "Bridge", "do", "refresh party").stderr
    assert creatures(run, "-f", "other.db", "-e", "Bridge") == creatures(run, "-e", "Bridge")


def test_a_fight_with_the_librarys_weapons_and_classes_is_imported(run):
    play(run, FIRST)
    exported = run("-e", "Mill", "export", "--format", "jsonl").stdout
    assert run("-f", "other.db", "import", "-", input=exported).exit_code == 0
    assert creatures(run, "-f", "other.db") == creatures(run, "-e", "Mill")


def test_the_partys_secrets_stay_secret_in_the_next_fight(run):
    play(run, FIRST + "\norder")
    seen = "".join(run(*each).stdout for each in (["show", "--player"], ["log", "--player"], ["recap"]))
    assert "Mage Armor" in seen and not re.search(r"duke|Rot\b", seen)


def test_a_ruling_is_announced_in_both_fights_once_the_second_has_begun(run):
    play(run, FIRST + "\norder")
    assert "use 2, then refresh party" in play(run, "use Mill\noverrule club for=2")
    assert "That changes Odo. To carry that into this fight: refresh party" in play(run, "use Bridge")
    assert "Odo: 28 HP, not 18" in play(run, "refresh party")
    assert "refresh party" not in play(run, "show")


def test_a_member_keeps_its_steps_when_a_ruling_kills_another(run):
    play(run, FIRST + "\n@own ana dodge\nuse Mill\noverrule club for=99\nuse Bridge\nrefresh party")
    assert list(creatures(run)) == ["Ana"] and "Dodging" in creatures(run)["Ana"]["effects"]


def test_a_prepared_fight_follows_one_that_is_played_after_it_was_made(run):
    play(run, FIRST + "\nencounter Ambush\nadd party\nadd Wolf hp=9\nwolf attack odo hit=+9 for=5 15")
    assert "The party is now as Ambush left it" in play(run, "use Bridge\nexpect odo hp=13")
    play(run, "use Mill\nnote afterwards\nuse Bridge\nexpect odo hp=13")


def test_with_no_fight_behind_it_there_is_no_party(book):
    book.do("encounter First rules=holds")
    with pytest.raises(Refusal, match="No fight that has been played"):
        book.do("add party")


def test_damage_to_the_earlier_fight_does_not_stop_this_one(run):
    play(run, FIRST)
    with closing(sqlite3.connect("campaign.db")) as file, file:
        for (trigger,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            file.execute(f"DROP TRIGGER {trigger}")
        file.execute("DELETE FROM checkpoints")
        file.execute("UPDATE events SET data = replace(data, '18', '19') WHERE encounter = 1 AND type = 'hurt'")
    assert "the party is not kept in step" in play(run, "add Wolf hp=9\nshow")
    assert creatures(run)["Odo"]["hp"] == 18


@pytest.mark.parametrize(("rules", "hp"), [("srd51", 29), ("srd52", 50)])
def test_a_shape_that_lasts_comes_along_and_is_exported(run, rules, hp):
    play(run, f"""encounter Wood rules={rules} seed=1
        add Moss class=druid:8 hp=50 pc
        add Bo hp=30 level=8 pc
        add Cy class=wizard:7 hp=30 pc
        moss cast polymorph bo into=ape vs willing
        moss "wild shape" into="brown bear"
        cy cast polymorph cy into=cat rounds=10 vs willing
        damage moss 5
        moss save passes
        encounter Glade
        add party""")  # fmt: skip
    came = creatures(run)
    assert [each["shape"] for each in came.values()] == ["Brown Bear", "Ape", None] and came["Moss"]["hp"] == hp
    assert run("-f", "other.db", "run", "-", input=run("export").stdout).exit_code == 0
    assert creatures(run, "-f", "other.db") == came
    play(run, "wait 4 hours\nexpect moss shape=none hp=50\nexpect bo shape=none hp=30")
