"""The events of a step: its declaration, its dice, its effects and its outcome.

Each carries its result, so that folding it needs no rules. The names in `TYPES` are the stored format.
"""

import attrs

from ledger.dice.address import Address
from ledger.model.contest import Contest, Mode, Verdict
from ledger.model.creature import Creature, Value, Weapon
from ledger.model.declaration import Declaration, Faces
from ledger.model.state import Grip, Offer


class Event:
    __slots__ = ()


@attrs.frozen
class Declared(Event):
    """Opens every step. `revision` is that of the ruleset's code that decided it."""

    declaration: Declaration
    revision: int
    label: str | None = None


@attrs.frozen
class Rolled(Event):
    """One die, from the `table` or the `seed`. One that is not `used` is kept for a re-run."""

    roller: str
    purpose: str
    sides: int
    ordinal: int
    face: int
    source: str
    used: bool = True

    @property
    def address(self) -> Address:
        return Address(self.roller, self.purpose, self.sides, self.ordinal)


@attrs.frozen
class Called(Event):
    """A total that a player called, and the modifiers, modes and bonus dice that it already counted.

    `counted` is None while its roller has had no roll to count them for.
    """

    roller: str
    total: int
    counted: int | None
    modes: tuple[Mode, ...]
    bonus_dice: str | None = None
    used: bool = True


@attrs.frozen
class Spare(Event):
    """Faces from `rolled=` that no die has needed yet."""

    faces: Faces


@attrs.frozen
class Contested(Event):
    """A check, an attack or a save: its terms, and a verdict for each pairing."""

    contest: Contest
    verdicts: tuple[Verdict, ...]


@attrs.frozen
class Totalled(Event):
    """The sum of dice other than a contest's: damage, healing, initiative, a `roll`."""

    roller: str
    purpose: str
    dice: str
    faces: tuple[int, ...]
    total: int


@attrs.frozen
class Remarked(Event):
    """Something about a creature's roll that the GM should know: `needs-dice` or `unused-words`."""

    creature: str
    about: str


@attrs.frozen
class Joined(Event):
    creature: Creature


@attrs.frozen
class Left(Event):
    creature: str


@attrs.frozen
class StatsSet(Event):
    """By the GM's `set`, or by a rule: knocked prone, unseated, a joint wrenched."""

    creature: str
    stats: dict[str, Value]
    by: str | None = None
    rule: str | None = None


@attrs.frozen
class Armed(Event):
    creature: str
    weapon: Weapon


@attrs.frozen
class Tagged(Event):
    creature: str
    tag: str
    on: bool = True


@attrs.frozen
class Hurt(Event):
    """`amount` is the damage dealt, and `hp` what is left, if it is tracked. `by` is who caused it."""

    creature: str
    amount: int
    hp: int | None
    cause: str
    by: str | None = None


@attrs.frozen
class Healed(Event):
    creature: str
    amount: int
    hp: int | None


@attrs.frozen
class GripSet(Event):
    grip: Grip
    rule: str


@attrs.frozen
class GripEnded(Event):
    by: str
    on: str
    rule: str


@attrs.frozen
class Moved(Event):
    creature: str
    ft: int


@attrs.frozen
class Fell(Event):
    creature: str
    ft: int
    by: str | None = None


@attrs.frozen
class OfferOpened(Event):
    offer: Offer
    rule: str


@attrs.frozen
class OfferClosed(Event):
    offer: Offer
    taken: bool = False


@attrs.frozen
class Spent(Event):
    """The creature's new running totals for these parts of its turn."""

    creature: str
    totals: dict[str, int]


@attrs.frozen
class Marked(Event):
    """A value of 0 clears the mark."""

    creature: str
    name: str
    value: int
    rule: str


@attrs.frozen
class OrderSet(Event):
    order: tuple[str, ...]
    delayed: str | None = None


@attrs.frozen
class TurnStarted(Event):
    """A `resumed` turn was delayed, and keeps what it had spent."""

    creature: str
    round: int
    resumed: bool = False


@attrs.frozen
class OptionsSet(Event):
    options: dict[str, Value]


@attrs.frozen
class Conflicted(Event):
    """Why a re-run found the step illegal."""

    step: int
    reason: str
    rule: str | None = None


@attrs.frozen
class Resolved(Event):
    """Closes every step. `rules` are the ids of the rules applied; `weapon` is what an attack used."""

    outcome: str
    margin: int | None = None
    ft: int | None = None
    rules: tuple[str, ...] = ()
    weapon: str | None = None


TYPES: dict[str, type[Event]] = {
    "declared": Declared,
    "die": Rolled,
    "called-total": Called,
    "spare-faces": Spare,
    "contest": Contested,
    "dice-total": Totalled,
    "remark": Remarked,
    "joined": Joined,
    "left": Left,
    "stats-set": StatsSet,
    "armed": Armed,
    "tagged": Tagged,
    "hurt": Hurt,
    "healed": Healed,
    "grip-set": GripSet,
    "grip-ended": GripEnded,
    "moved": Moved,
    "fell": Fell,
    "offer-opened": OfferOpened,
    "offer-closed": OfferClosed,
    "spent": Spent,
    "marked": Marked,
    "order-set": OrderSet,
    "turn-started": TurnStarted,
    "options-set": OptionsSet,
    "conflict": Conflicted,
    "outcome": Resolved,
}
