"""What `if=` and `needs=` may ask. `engine.predicates` answers it.

`melee,fire|acid,not-critical` has three tests, which must all pass. A test passes if any of its facts holds.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from ledger.dice.notation import DAMAGE_TYPES
from ledger.model.stats import ABILITIES, CREATURE_TYPES, SIZES, Value, items

Predicate = tuple[str, ...]

ONCE_A_TURN = "once-a-turn"
AT_LEAST = "damage>="
OF_A_ROLL = ("melee", "ranged", "weapon", "spell", "magical", "critical", *DAMAGE_TYPES, *ABILITIES, ONCE_A_TURN)
OF_A_PAIR = (
    "grip",
    "held",
    "source",
)  # It has a grip on the other; the other has one on it; the other gave the effect.
OF_A_CREATURE = ("hurt", "bloodied", "standing", "free-hand", *SIZES, *CREATURE_TYPES)


class Fact(NamedTuple):
    """`not-other-prone` is `negated`, and about the `other` creature. `against-poisoned` is about a save."""

    name: str
    negated: bool = False
    other: bool = False
    against: bool = False

    def is_known(self, conditions: Collection[str]) -> bool:
        if self.against:
            return not self.other and self.name in (*conditions, *DAMAGE_TYPES)
        amount = self.name.removeprefix(AT_LEAST)
        is_amount = amount != self.name and amount.isascii() and amount.isdigit() and len(amount) < 7
        of_a_creature = self.name in OF_A_CREATURE or self.name in conditions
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
