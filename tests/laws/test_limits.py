"""Whatever is accepted at a limit comes back from both exports."""

import pytest

from ledger import Ledger
from ledger.base import limits
from ledger.model.limits import EFFECTS, LISTED, POWERS, TARGETS
from tests.laws.exports import assert_both_exports_come_back
from tests.scale import SCALE, some

LONG = "Skeleton of the Ninth Legion of the Drowned King"
PAIR = ["add Ana hp=1000000 pc", "add Bo hp=1000000 ac=1"]


def padded(start, end=""):
    """A line of the greatest length."""
    return start + "x" * (limits.LINE_LENGTH - len(start) - len(end)) + end


TO_A_HORDE = [
    "heal skel* 1d4",
    "set skel* ac=13",
    'tag skel* "rattling"',
    "weapon skel* spear hit=+3 damage=1d6",
    "power skel* Rattle save=wis dc=9 gives=frightened",
    "effect skel* Hexed saves=-1d4 by=ana concentrate",
]
MOST_DICE = ["roll 1000d1000", "damage bo 1000d1000 fire", "heal bo 1000d1000"]
MOST_DICE_IN_PARTS = [
    "ana attack bo 20 damage=1000d100 extra=1000d100",
    "ana act Storm bo save=dex dc=10 damage=1000d1000 half heal=1000d1000 temp=1000d1000",
]
FIGHTS = {
    "a horde": [
        f'add "{LONG}" count=498 hp=9 resist=fire',
        *PAIR,
        "damage skel* 2",
        *some(TO_A_HORDE, 1, "a horde"),
        "order",
        "next ana",
        "remove skel*",
    ],
    "a horde in a given order": [f'add "{LONG}" count=498', *PAIR, "order bo=30 ana=29", "order ana bo", "next"],
    "a horde whose saves fall due": [
        f'add "{LONG}" count=498 hp=9',
        *PAIR,
        "order ana bo",
        "effect skel* Burning ongoing=2d4 repeat save=dex dc=12",
        "next ana",
    ],
    "the most targets": [
        f'add "{LONG}" count={TARGETS} hp=30',
        *PAIR,
        "ana cast fireball skel*",
        "ana act Doom skel* save=wis gives=frightened,Doomed saves=-1d4",
        "ana cast fireball skel*",
    ],
    "the most dice": [*PAIR, *some(MOST_DICE, 1, "dice"), *some(MOST_DICE_IN_PARTS, 1, "parts")],
    "the most dice on a d20": [*PAIR, "ana grapple bo bonus=+1000d1000 vs bonus=+3d100kh2"],
    "dice that explode": [*PAIR, "damage bo 500d2!", "ana attack bo 20 damage=400d2!", "damage bo 900d3rr1"],
    "the most dice at a turn's start": [
        *PAIR,
        "order ana bo",
        *(f"effect bo Fire{n} ongoing=1000d100" for n in range(5)),
        "next",
    ],
    "long texts": [
        *PAIR,
        padded('note "', '"'),
        padded('tag ana "', '"'),
        padded('roll 9d6 "', '"'),
        padded('end "', '"'),
    ],
    "long names of things": [
        *PAIR,
        padded("ana cast "),
        padded("effect bo "),
        padded("weapon ana "),
        "ana attack bo",
        padded("power ana ", " heal=1d4"),
        padded("@", " ana grapple bo"),
        "then damage bo 1d4",
        padded("bookmark "),
    ],
    "long names of creatures": [
        *PAIR,
        padded("add Cy"),
        "ana grapple cy",
        padded("rename bo Di"),
        "di attack cy",
        "order",
    ],
    "huge numbers": [
        *PAIR,
        "set ana str=1000000 athletics=+1000000 speed=1000000 pb=1000000 temp=1000000 spell-dc=1000000",
        "ana attack bo t1000000 hit=+1000000 cover=1000000 damage=1000000 crit critical=total",
        "heal bo 1000*1000",
        "ana attack bo damage=str extra=1d1000*1000",
        "effect ana Vast grows=+1000000 armor=+1000000 speed=+1000000 rounds=1000000 deals=1000000",
        "ana act Doom bo save=con temp=1000000 vs bonus=-1000000",
        "ana attack bo t-1000000 bonus=-1000000",
        "set bo init=-1000000 dex=1000000",
        "order",
    ],
    "many weapons, powers and effects": [
        *PAIR,
        *(f"weapon ana blade{n} hit=+{n} damage=1d6 type=fire gives=Cut{n}" for n in range(120)),
        *(f"power ana Trick{n} free extra=1d4" for n in range(POWERS)),
        *(f"effect ana Boon{n} to-hit=+1d4 deals=1d6" for n in range(EFFECTS)),
        "ana attack bo 20 using=" + ",".join(f"trick{n}" for n in range(LISTED)),
        'encounter "Next week"',
        "add Ana from=ana",
        "add Bo hp=50",
        "ana attack bo 15 using=trick3",
    ],
}
# These take seconds each, and reach the same limits as "a horde" and "the most dice".
SLOW = {"a horde in a given order", "a horde whose saves fall due", "the most dice at a turn's start"}


@pytest.mark.parametrize("name", [name for name in FIGHTS if SCALE > 1 or name not in SLOW])
def test_what_is_accepted_at_a_limit_comes_back_from_both_exports(run, name):
    with Ledger("campaign.db") as book:
        book.do("encounter Limits rules=srd51 seed=5")
        for line in FIGHTS[name]:
            assert book.do(line).text
    assert_both_exports_come_back(run)
