"""The state of a fight at one moment.

What is worked out here from stored values, such as conditions and speed, is part of the format. A test pins it.
"""

from collections.abc import Container

import attrs

from ledger.model.conditions import FATES
from ledger.model.creature import Creature
from ledger.model.effect import Due, Effect
from ledger.model.ids import CreatureId
from ledger.model.stats import Value
from ledger.model.values import UNSTORED, frozen
from ledger.model.vocabulary import NO_VOCABULARY, Vocabulary
from ledger.model.words import LEGENDARY


@frozen
class Grip:
    """One creature's grip on another. `conditions` are what the rules said it confers when it was set.

    `wounds` is the damage that the limb which holds has taken.
    """

    by: CreatureId
    on: CreatureId
    level: int = 1
    holds: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ("grappled",)
    dc: int | None = None
    wounds: int = 0


@frozen
class Offer:
    """`to` may use `verb` on `target`. A counter names the `maneuver` that it would be.

    One for a `power`, such as Death Burst, is taken by that name, on any targets.
    """

    to: CreatureId
    verb: str
    target: CreatureId
    maneuver: str | None = None
    power: str | None = None


@frozen
class Loan:
    """How many dice of each roller, purpose and sides a `next` has lent to the steps inserted just before it."""

    step: int
    dice: tuple[tuple[str, str, int, int], ...]


@attrs.define
class State:
    """Only `evolve` changes it, and only by replacing values, so a shallow copy is a whole one.

    Creatures are in the order added. `spent` is what each has used since its turn last started.
    `marks` are a ruleset's own facts about a creature; the GM is not shown those that start with `_`.
    """

    options: dict[str, Value] = attrs.field(factory=dict)
    creatures: dict[str, Creature] = attrs.field(factory=dict)
    gone: dict[str, Creature] = attrs.field(factory=dict)
    grips: tuple[Grip, ...] = ()
    offers: tuple[Offer, ...] = ()
    order: tuple[CreatureId, ...] = ()
    round: int | None = None
    turn: CreatureId | None = None
    delayed: dict[str, CreatureId | None] = attrs.field(factory=dict)  # Who waits, and for whom.
    spent: dict[str, dict[str, int]] = attrs.field(factory=dict)
    marks: dict[str, dict[str, int]] = attrs.field(factory=dict)
    conflicts: tuple[int, ...] = ()
    turns: dict[str, int] = attrs.field(factory=dict)  # How many each has started.
    given: tuple[tuple[CreatureId, str, CreatureId], ...] = ()  # Each effect's bearer, name and source, oldest first.
    due: tuple[Due, ...] = ()  # Oldest first.
    rolled_for: dict[str, int] = attrs.field(factory=dict)  # The step in which the ledger rolled each one's last due.
    loan: Loan | None = None
    secret: bool = False  # The whole encounter is kept from the players.
    ended: bool = False
    party: tuple[int, int] | None = None  # The step that brought it, and the encounter that it came from.
    deferred: tuple[Due, ...] = ()  # Saves that have been made, and take effect as the turn ends.
    # For telling it. It is not stored, and the fold never reads it.
    vocabulary: Vocabulary = attrs.field(default=NO_VOCABULARY, eq=False, repr=False, metadata=UNSTORED)

    def copy(self) -> "State":
        return State(
            self.options, self.creatures.copy(), self.gone, self.grips, self.offers, self.order, self.round, self.turn,
            self.delayed, self.spent.copy(), self.marks.copy(), self.conflicts, self.turns, self.given, self.due,
            self.rolled_for, self.loan, self.secret, self.ended, self.party, self.deferred, self.vocabulary,
        )  # fmt: skip

    def name(self, creature: str) -> str:
        found = self.creatures.get(creature) or self.gone.get(creature)
        return found.name if found else "someone"

    def grip(self, by: str, on: str) -> Grip | None:
        return next((grip for grip in self.grips if grip.by == by and grip.on == on), None)

    def grips_on(self, creature: str) -> list[Grip]:
        return [grip for grip in self.grips if grip.on == creature]

    def grips_by(self, creature: str) -> list[Grip]:
        return [grip for grip in self.grips if grip.by == creature]

    def bonds(self) -> list[tuple[Creature, Effect]]:
        """Each creature that is swallowed, engulfed or clung to, with the effect that says so."""
        bearers = map(self.creatures.__getitem__, dict.fromkeys(each[0] for each in self.given))
        return [(each, effect) for each in bearers for effect in each.effects if effect.is_bond]

    def every_grip(self) -> list[Grip]:
        """With a plain one for each bond, which no ruleset knows of."""
        bonds = (Grip(effect.by, each.id, conditions=()) for each, effect in self.bonds())
        return [*self.grips, *(each for each in bonds if not self.grip(each.by, each.on))]

    def legendary(self) -> list[tuple[Creature, int]]:
        """Those who may take a legendary action now, each with how many it has left."""
        able = (
            each for each in self.creatures.values() if each.pools and each.id != self.turn and not each.incapacitated
        )
        unused = (each for each in able if not self.this_turn(LEGENDARY, each.id))
        return [(each, pool.left) for each in unused if (pool := each.pool(LEGENDARY)) and pool.left]

    def this_turn(self, what: str, creature: str) -> int:
        """A count of that creature's, which is kept with the turn so that it ends with it."""
        return self.used(self.turn or creature, f"{what} by {creature}")

    def level(self, creature: str) -> int:
        return max((grip.level for grip in self.grips if grip.on == creature), default=0)

    def conditions(self, creature: str) -> list[str]:
        sheet = self.creatures[creature]
        found = {name for grip in self.grips if grip.on == creature for name in grip.conditions}
        for effect in sheet.effects:
            found.update(effect.conditions)
        if sheet.fate:
            found.update(FATES[sheet.fate])
        if sheet.prone:
            found.add("prone")
        if sheet.incapacitated:
            found.add("incapacitated")
        return sorted(found)

    def speed(self, creature: str) -> int:
        sheet = self.creatures[creature]
        return 0 if sheet.is_down or self.grips_on(creature) else sheet.pace

    def concentrating(self, creature: str) -> str | None:
        """The name of what it is concentrating on."""
        for each in self.creatures.values():
            for effect in each.effects:
                if effect.spell and effect.by == creature:
                    return effect.spell
        return None

    def age(self, bearers: Container[str], name: str, by: str | None) -> int:
        """Sorts the effects on several creatures, oldest first."""
        found = (at for at, each in enumerate(self.given) if each[0] in bearers and each[1:] == (name, by))
        return next(found, -1)

    def used(self, creature: str, what: str) -> int:
        return self.spent[creature].get(what, 0) if creature in self.spent else 0

    def mark(self, creature: str, name: str) -> int:
        return self.marks.get(creature, {}).get(name, 0)
