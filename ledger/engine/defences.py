"""What is left of a blow after a save and the target's defences."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ledger.dice.notation import PHYSICAL
from ledger.model.creature import DEFENCES, Creature, items
from ledger.model.events import Part

Defence = Literal["resist", "immune", "vulnerable"]
Halving = tuple[int, Literal["saved", "evasion"]]  # Which of the action's saves halves it, and why.


class Portion(NamedTuple):
    """Some of a blow, all of one type."""

    amount: int
    type: str | None = None
    magical: bool = False
    halved: Halving | None = None
    attack: bool = True  # It comes of an attack or a maneuver, and not of a fall, a trap or the like.


def covers(listing: Iterable[str], kind: str | None, magical: bool, attack: bool) -> bool:
    """`nonmagical` is a stat block's defence against nonmagical attacks. `mundane` also covers what is no attack."""
    groups = ["all"]
    if kind in PHYSICAL:
        groups += ["physical", *["mundane"] * (not magical), *["nonmagical"] * (attack and not magical)]
    return any(each == kind or each in groups for each in listing)


def has_any(target: Creature) -> bool:
    """Whether it might have a defence."""
    return bool(
        target.effects
        or target.has("underwater")
        or target.has("object")
        or target.resist
        or target.immune
        or target.vulnerable
    )


def met(target: Creature, kind: str | None, magical: bool, attack: bool) -> tuple[Defence, ...]:
    """The defences that damage of this type meets."""
    if not has_any(target):
        return ()
    defences: tuple[Defence, ...] = ("resist", "immune", "vulnerable")
    return tuple(each for each in defences if covers(target.defences(each), kind, magical, attack))


def after(defences: Sequence[Defence], amount: int) -> int:
    amount = max(amount, 0) // (2 if "resist" in defences else 1)
    return 0 if "immune" in defences else amount * (2 if "vulnerable" in defences else 1)


def pool_of(target: Creature, kind: str | None, magical: bool, attack: bool) -> tuple[str | None, tuple[Defence, ...]]:
    """Each type that meets a defence is worked out alone. The rest go together, so are rounded once."""
    defences = met(target, kind, magical, attack)
    return kind if defences else None, defences


def reckoned(target: Creature, portions: Sequence[Portion], implied: str | None) -> list[Part]:
    """`implied` is the type of those that have none."""
    pools: dict[tuple[str | None, tuple[Defence, ...]], list[Portion]] = {}
    for portion in portions:
        pools.setdefault(pool_of(target, portion.type or implied, portion.magical, portion.attack), []).append(portion)
    parts = []
    for (_, defences), pool in pools.items():
        halvings = list(dict.fromkeys(each.halved for each in pool if each.halved))
        amount = sum(each.amount for each in pool if not each.halved)
        amount += sum(sum(each.amount for each in pool if each.halved == halving) // 2 for halving in halvings)
        types = tuple(dict.fromkeys(each.type for each in pool if each.type))
        reasons = (*dict.fromkeys(why for _, why in halvings), *defences)
        parts.append(Part(types, sum(each.amount for each in pool), after(defences, amount), reasons))
    return parts


def bears(changes: dict[str, str], portions: Sequence[Portion], implied: str | None) -> bool:
    """Whether an effect's own defences meet any of the blow."""
    listing = [item for defence in DEFENCES for item in items(changes.get(defence))]
    return any(covers(listing, each.type or implied, each.magical, each.attack) for each in portions)
