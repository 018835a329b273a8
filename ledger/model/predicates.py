"""What `if=` and `needs=` may ask. `engine.predicates` answers it.

`melee,fire|acid,not-critical` has three tests, which must all pass. A test passes if any of its facts holds.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from ledger.dice.notation import DAMAGE_TYPES
from ledger.model.stats import ABILITIES, ALL_SKILLS, CREATURE_TYPES, SIZES, Value, items
from ledger.model.words import CHOSEN, METALS, SCHOOLS

Predicate = tuple[str, ...]

ONCE_A_TURN = "once-a-turn"
ONCE_A_ROUND = "once-a-round"  # Until its own next turn starts.
SAVED = "saved"
FELLS = "fells"  # The blow took the other creature to 0 HP, so it is asked after the damage.
# Each is followed by a number. `fire>=10` is about all the fire damage that the creature has taken in this turn.
AT_LEAST, FAILED_BY, HP_AT_MOST, LEVEL_AT_MOST = "damage>=", "failed-by>=", "hp<=", "level<="
_COUNTS = (AT_LEAST, FAILED_BY, HP_AT_MOST, LEVEL_AT_MOST, *(f"{each}>=" for each in DAMAGE_TYPES))
WITH = "with-"  # Followed by the name of the weapon or the power that is being used.
HAS = "has-"  # Followed by the name of an effect or a power, with hyphens for its spaces.
ABOUT = (*ALL_SKILLS, "death", "fall")  # The skill of a check, a death save, or the damage of a fall.
KINDS = ("attack", "check", "save", "skill", "trained", "initiative", "concentration")  # Of a d20 roll.
# What the weapon or the spell is, or how it is used.
OF_AN_ACTION = (
    "cantrip", "heals", *SCHOOLS, "unarmed", "natural", "two-handed", "off-hand", "thrown", "cleave", "nick",
    "opportunity", "escape",
)  # fmt: skip
_RATED = re.compile(r"cr<=([0-9]{1,2}|1/[248])")
_POOLED = re.compile(r"pool-(.+)<=([0-9]{1,6})")  # With hyphens for the spaces in its name.
OF_A_ROLL = (
    "melee", "ranged", "weapon", "spell", "magical", "critical", *DAMAGE_TYPES, *ABILITIES, ONCE_A_TURN, ONCE_A_ROUND,
    SAVED, "massive", "advantage", FELLS, *METALS, *ABOUT, *KINDS, *OF_AN_ACTION,
)  # fmt: skip
# It has a grip on the other; the other has one on it; the other gave the effect; they are on one side;
# they are on two sides of a fight that has begun; the other is itself; the other is the first target named.
OF_A_PAIR = ("grip", "held", "source", "ally", "fighting", "self", "first")
OF_A_CREATURE = (
    "hurt", "bloodied", "standing", "free-hand", "holding", "its-turn", "surprised", "unready", "concentrating",
    "breathless", *SIZES, *CREATURE_TYPES,
)  # fmt: skip


class Fact(NamedTuple):
    """`not-other-prone` is `negated`, and about the `other` creature. `against-poisoned` is about a save."""

    name: str
    negated: bool = False
    other: bool = False
    against: bool = False

    def is_known(self, conditions: Collection[str]) -> bool:
        if self.name == CHOSEN:
            return True
        if self.against:
            return not self.other and self.name in (*conditions, *DAMAGE_TYPES)
        counted, sign, amount = self.name.partition("=")
        is_amount = counted + sign in _COUNTS and amount.isascii() and amount.isdigit() and len(amount) < 7
        of_a_creature = self.name in (*OF_A_CREATURE, *conditions) or self.name.startswith(HAS)
        of_a_creature |= bool(_RATED.fullmatch(self.name) or _POOLED.fullmatch(self.name))
        of_a_creature |= is_amount and counted + sign == HP_AT_MOST
        of_a_roll = is_amount or self.name in (*OF_A_ROLL, *OF_A_PAIR) or self.name.startswith(WITH)
        return of_a_creature or (not self.other and of_a_roll)


def predicate_of(value: Value) -> Predicate:
    return tuple(items(value))


@lru_cache(maxsize=1024)
def facts(test: str) -> tuple[Fact, ...]:
    return tuple(map(_fact, test.split("|")))


def _fact(text: str) -> Fact:
    positive = text.removeprefix("not-")
    own = positive.removeprefix("other-")
    name = own.removeprefix("against-")
    return Fact(name, positive != text, own != positive, name != own)
