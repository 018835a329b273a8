"""What `if=` and `needs=` may ask. `engine.predicates` answers it.

`melee,fire|acid,not-critical` has three tests, which must all pass. A test passes if any of its facts holds.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from ledger.dice.notation import DAMAGE_TYPES
from ledger.model.stats import ABILITIES, CREATURE_TYPES, SIZES, Value, items
from ledger.model.words import CHOSEN

Predicate = tuple[str, ...]

ONCE_A_TURN = "once-a-turn"
ONCE_A_ROUND = "once-a-round"  # Until its own next turn starts.
SAVED = "saved"
AT_LEAST, FAILED_BY, HP_AT_MOST = _COUNTS = "damage>=", "failed-by>=", "hp<="  # Each is followed by a number.
HAS = "has-"  # Followed by the name of an effect or a power, with hyphens for its spaces.
OF_A_ROLL = (
    "melee", "ranged", "weapon", "spell", "magical", "critical", *DAMAGE_TYPES, *ABILITIES, ONCE_A_TURN, ONCE_A_ROUND,
    SAVED, "massive",
)  # fmt: skip
# It has a grip on the other; the other has one on it; the other gave the effect; they are on one side.
OF_A_PAIR = ("grip", "held", "source", "ally")
OF_A_CREATURE = ("hurt", "bloodied", "standing", "free-hand", "holding", "its-turn", *SIZES, *CREATURE_TYPES)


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
        of_a_creature |= is_amount and counted + sign == HP_AT_MOST
        return of_a_creature or (not self.other and (is_amount or self.name in (*OF_A_ROLL, *OF_A_PAIR)))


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
