"""Fights for the simulation's tests."""

import re

from ledger import Ledger, simulate

# Ana hits 12 times in 20 and Bo 8, and one hit is enough.
SUDDEN_DEATH = """
add Ana hp=1 ac=13 pc
add Bo hp=1 ac=9
weapon ana,bo Knife hit=+0 damage=1
"""
MELEE = """
add Ana str=16 dex=12 hp=18 ac=14 proficient pc
add Cy str=12 dex=16 hp=14 ac=13 attacks=2 pc
add Ogre size=large str=19 hp=30 ac=11 proficient
add Imp size=small dex=17 hp=9 ac=13
weapon ana,ogre Club hit=+5 damage=1d8+3
weapon cy,imp Knife hit=+5 damage=1d4+3 kind=dagger
"""


def text(lines, rules="holds"):
    return f'encounter "The pit" rules={rules} seed=1\n{lines.strip()}\n'


def played(script):
    book = Ledger(":memory:")
    for line in script.splitlines():
        book.do(line)
    return book


def fight(lines, rules="holds"):
    return played(text(lines, rules))


def turns(lines, rules="holds", rounds=1, **tactics):
    """The actions of run 1, a list for each turn, without their dice. Whoever is not named is idle."""
    found = simulate(fight(lines, rules), runs=1, rounds=rounds, tactics={"*": "idle"} | tactics)
    run = found.script(1).split("\n\n")[1].replace('"', "").splitlines()[1:-1]
    plain = (re.sub(r" (vs|rolled=|after=|\d).*", "", line) for line in run)
    return [turn.strip().splitlines() for turn in re.split("(?m)^next.*", "\n".join(plain))]
