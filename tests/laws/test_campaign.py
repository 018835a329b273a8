"""Laws of pools, reactions, areas, shapes, summons and big monsters, on random fights of a party against a lair."""

from random import Random

import pytest

from ledger import recap
from ledger.model.events import Triggered
from ledger.session.session import Session
from tests.laws.exports import assert_both_exports_come_back
from tests.laws.fights import state
from tests.players.outputs import everything
from tests.scale import either, seeds

RULES = ("srd51", "holds edition=2024", "levels", "srd52")
PARTY = {"Ana": "wizard:9", "Bo": "monk:5,rogue:5", "Cy": "druid:6,cleric:5", "Di": "fighter:9,bard:3"}
FOES = ('add Wyrm from="adult red dragon"', "add Troll", "add Mage", 'add Toad from="giant toad"', "add Zombie")
DEEDS = {
    "Ana": ('cast "scorching ray" {b},{c},{b}', "cast fireball {b},{c}", 'cast "magic missile" {b},{c}', "cast web {b}",
            "cast polymorph {b} into=wolf", 'cast "fire shield"', "cast sleep {b},{c}", "cast invisibility {a}"),
    "Bo": ('"flurry of blows" {b} ?/?', 'attack {b} using="sneak attack"', "grapple {b}", "escape"),
    "Cy": ('"wild shape" into="brown bear"', 'cast "conjure animals" summons=wolf:2', 'cast "spirit guardians" {b}',
           "cast moonbeam {b},{c}", 'cast "healing word" {b}', 'cast "death ward" {b}', "multiattack {b}"),
    "Di": ('"second wind"', '"action surge"', '"bardic inspiration" {b}', "attack {b}", "attack {b} outcome=success"),
    "Wyrm": ("multiattack {b}", '"fire breath" {b},{c}', "recharge"),
    "Toad": ("attack {b}", "swallow {b}", "impose"),
    "Mage": ("cast fireball {b},{c}", 'cast "hold person" {b}'),
}  # fmt: skip
ANY_TIME = (
    "Ana cast counterspell", "Ana cast shield", "Mage cast counterspell", 'Bo "uncanny dodge"', "Di indomitable",
    'Wyrm "legendary resistance"', "{b} inspiration", 'Wyrm "tail attack" {b}', "enter {b} moonbeam", "{b} save",
    'enter {b} "spirit guardians"', "leave {b} web", "damage {b} 30 fire", "impose Toad {b}",
)  # fmt: skip
RESTS = ("rest short Bo hit-dice=1 force", "wait 10 minutes force", "rest long force", "set Di exhaustion=2")
RULINGS = (
    "void {n}", "overrule {n} level=4", "overrule {n} bonus=-15", "overrule {n} vs bonus=+15", "overrule {n} vs fails",
    "insert {n} damage {b} 40", "insert {n} Ana cast fireball {b} force", "rewind {late}",
)  # fmt: skip


def next_line(dice, session, count):
    now = state(session)
    b, c = dice.sample([name for name in now["creatures"] if " " not in name], 2)
    numbers = [step.number for step in session.fight().timeline.steps()][len(PARTY) + len(FOES) + 1 :] or [1]
    actor = now["turn"]
    if count % 6 == 5:
        line = dice.choice(RULINGS)
    elif count % 3 == 2:
        line = dice.choice(RESTS) if dice.random() < 0.08 else "next"
    else:
        line = dice.choice(ANY_TIME) if count % 3 else f'"{actor}" ' + dice.choice(DEEDS.get(actor, ("attack {b}",)))
    return line.format(a=actor, b=b, c=c, n=dice.choice(numbers[-25:]), late=numbers[-1])


@pytest.mark.parametrize("seed", seeds(2, short=1))
def test_a_campaign_fight_keeps_its_laws(run, seed):
    dice, spent = Random(seed), 0
    with Session("campaign.db") as session:
        session.do(f"encounter Lair rules={RULES[seed % len(RULES)]} seed={seed}")
        for line in (*(f"add {name} class={own} hp=120 ac=13 pc" for name, own in PARTY.items()), *FOES, "order"):
            session.do(line)
        for count in range(either(66, 110)):
            before, line = state(session), next_line(dice, session, count)
            answer = session.attempt(line)
            assert answer.refusal or answer.tell(), line
            after = state(session)
            if answer.refusal:
                assert after == before, line
            elif count % 3:
                session.do("undo")
                assert state(session) == before, line
                session.do("redo")
                assert state(session) == after, line
            pools = [pool for each in after["creatures"].values() for pool in each["pools"].values()]
            assert all(0 <= pool["left"] <= pool["max"] for pool in pools), line
            spent += any(pool["left"] < pool["max"] for pool in pools)
        steps = list(session.fight().timeline.steps())
        for step in steps:
            starts = [each for each in step.each(Triggered) if each.event == "drops"]
            assert len(set(starts)) == len(starts), step.number
        for question in (*(f"why {step.number}" for step in steps[-12:]), "can", "show", "show Cy", "log"):
            assert session.do(question).tell()
        assert recap.of(session.fight()) and all(everything(session, ("md",)).values())
    assert spent and run("regress").exit_code == run("verify").exit_code == 0
    assert_both_exports_come_back(run)
