"""The party from fight to fight, and the laws of what its members spend."""

import json
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from ledger import Ledger, Refusal
from tests.scale import seeds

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


CAST = {"odo": "wizard:5", "ana": "paladin:5", "mei": "monk:5,warlock:2", "kor": "barbarian:3,fighter:2"}
DEEDS = (
    "{a} cast fireball {b}", '{a} cast "scorching ray" {b}', '{a} cast "magic missile" {b} level=2', "{a} rage",
    '{a} attack {b} using="divine smite"', '{a} "second wind"', '{a} "action surge"', '{a} "patient defense"',
    '{a} cast "spiritual weapon" {b}', "{a} cast shield", "{a} cast fireball {b} force", "next", "next", "next",
    "rest short {a} hit-dice=1 force", "rest long force", "wait 10 minutes force", "set {a} exhaustion=4",
)  # fmt: skip
RULINGS = ("void {n}", "overrule {n} level=3", "insert {n} {a} cast fireball {b} force", "overrule {n} force")


@pytest.mark.parametrize("seed", seeds(4))
def test_pools_stay_in_bounds_and_follow_rulings_and_exports(run, seed):
    dice, rules = Random(seed), ("holds edition=2024", "levels", "srd51", "srd52")[seed % 4]
    spent = 0
    with Ledger("campaign.db") as book:
        book.do(f"encounter Melee rules={rules} seed={seed}")
        for name, levels in CAST.items():
            book.do(f"add {name} class={levels} hp=200 pc")
        book.do("order")
        for count in range(60):
            a, b = dice.sample(sorted(CAST), 2)
            before, ruling = book.state(), count % 5 == 4
            line = dice.choice(RULINGS if ruling else DEEDS)
            try:
                book.do(line.format(a=before["turn"] if count % 3 else a, b=b, n=dice.randint(6, 6 + count // 2)))
            except Refusal:
                assert book.state() == before
                continue
            if ruling:
                after = book.state()
                book.do("undo")
                assert book.state() == before
                book.do("redo")
                assert book.state() == after
            pools = [pool for each in book.state()["creatures"].values() for pool in each["pools"].values()]
            assert all(0 <= pool["left"] <= pool["max"] for pool in pools)
            spent += any(pool["left"] < pool["max"] for pool in pools)
    assert spent and run("verify").exit_code == 0
    assert run("-f", "other.db", "run", "-", input=run("export").stdout).exit_code == 0
    assert creatures(run, "-f", "other.db") == creatures(run)


def test_damage_to_the_earlier_fight_does_not_stop_this_one(run):
    play(run, FIRST)
    with closing(sqlite3.connect("campaign.db")) as file, file:
        for (trigger,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            file.execute(f"DROP TRIGGER {trigger}")
        file.execute("DELETE FROM checkpoints")
        file.execute("UPDATE events SET data = replace(data, '18', '19') WHERE encounter = 1 AND type = 'hurt'")
    assert "the party is not kept in step" in play(run, "add Wolf hp=9\nshow")
    assert creatures(run)["Odo"]["hp"] == 18
