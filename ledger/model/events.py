"""The events of a step: its declaration, its dice, what it did and its outcome.

Each carries its result, so that folding it needs no rules. The names in `TYPES` are the stored format.
"""

from typing import Literal

import attrs

from ledger.base.refusal import Refusal
from ledger.dice.address import Address
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.contest import Contest, Mode, Outcome, Verdict
from ledger.model.creature import Creature, Fate, Pool
from ledger.model.declaration import Declaration, Faces
from ledger.model.effect import Due, Effect
from ledger.model.ids import CreatureId
from ledger.model.state import Grip, Loan, Offer
from ledger.model.stats import Value
from ledger.model.values import UNSTORED, frozen


class Event:
    __slots__ = ()


@frozen
class Declared(Event):
    """Opens every step. `revision` is that of the ruleset's code that decided it."""

    declaration: Declaration
    revision: int
    label: str | None = None


@frozen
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

    @property
    def is_d20(self) -> bool:
        """Whether it is one of a roll's own d20s, whose faces are typed bare and not in `rolled=`."""
        return self.purpose.startswith("d20")


@frozen
class Called(Event):
    """A total that a player called, and the modifiers, modes and bonus dice that it already counted.

    `counted` is None while its roller has had no roll to count them for.
    """

    roller: CreatureId
    total: int
    counted: int | None
    modes: tuple[Mode, ...]
    bonus_dice: str | None = None
    used: bool = True
    purpose: str = "d20"


CRITICAL = "*critical"


@frozen
class CalledDamage(Event):
    """Damage that a player called, and the names of the effects, and any `CRITICAL`, that it is taken to include."""

    total: int
    counted: tuple[str, ...] = ()


@frozen
class Spare(Event):
    """Faces from `rolled=` that no die has needed yet."""

    faces: Faces


@frozen
class Contested(Event):
    """A check, an attack or a save: its terms, and a verdict for each pairing."""

    contest: Contest
    verdicts: tuple[Verdict, ...]


@frozen
class Totalled(Event):
    """The sum of dice other than a contest's: damage, healing, initiative, a `roll`."""

    roller: CreatureId
    purpose: str
    dice: str
    faces: tuple[int, ...]
    total: int


Remark = Literal[
    "needs-dice", "unused-words", "immune", "no-target", "no-power", "no-effect", "not-concentrating", "ungrabbable",
    "ungrabbed", "too-large-to-grab", "too-large-for-the-rest", "dead-stays-down", "dead-stays-prone", "dead-unhealed",
    "healing-barred", "not-dying", "no-more-temp", "wrong-type", "ignores", "no-rest", "needs-split", "no-room",
    "walled-off", "no-shape", "past-the-limit", "too-many-hp", "not-inside", "barred", "immune-to", "not-dead",
    "no-summons", "no-spell", "image", "rolled", "amended", "sheltered",
]  # fmt: skip


@frozen
class Remarked(Event):
    """Something about a creature that the GM should know, although it changes nothing.

    `detail` is the name of the condition, the effect or the power that it is about.
    """

    creature: CreatureId
    about: Remark
    detail: str = ""


@frozen
class Joined(Event):
    creature: Creature


@frozen
class Left(Event):
    creature: CreatureId


@frozen
class StatsSet(Event):
    """By the GM's `set`, or by a rule: knocked prone, unseated, a joint wrenched."""

    creature: CreatureId
    stats: dict[str, Value]
    by: CreatureId | None = None
    rule: str | None = None


@frozen
class Armed(Event):
    creature: CreatureId
    weapon: Activity
    on: bool = True


@frozen
class Empowered(Event):
    creature: CreatureId
    power: Activity
    on: bool = True


@frozen
class PoolChanged(Event):
    """The pool as it now stands, after any that was `spent`. One that is not `on` is gone."""

    creature: CreatureId
    pool: Pool
    spent: int = 0
    on: bool = True


@frozen
class Triggered(Event):
    """The creature's effect or trait of that name, from `by`, was set off. What it did follows."""

    creature: CreatureId
    name: str
    by: CreatureId
    event: w.Event


@frozen
class Recharged(Event):
    """The d6 for a spent power, which `needs` that face. There is no `face` if the table gave only the result."""

    creature: CreatureId
    pool: str
    needs: int
    face: int | None
    back: bool


@frozen
class Reacted(Event):
    """What a reaction found in the step that it answers: who took it, its spell's `level`, its roll's `mode`.

    That roll fell `short` by so much. A `legendary` action comes between two turns.
    """

    creature: CreatureId
    other: CreatureId | None = None
    level: int = 0
    mode: Mode = "normal"
    short: int = 0
    legendary: bool = False


@frozen
class Shifted(Event):
    """The whole sheet, in another shape or back in its own."""

    creature: CreatureId
    sheet: Creature


@frozen
class Named(Event):
    creature: CreatureId
    name: str


@frozen
class Tagged(Event):
    creature: CreatureId
    tag: str
    on: bool = True
    secret: bool = False


@frozen
class Part:
    """Some of a blow: what was `rolled` of some types, what was `dealt`, and each reason for the difference."""

    types: tuple[str, ...]
    rolled: int
    dealt: int
    reasons: tuple[Literal["saved", "evasion", "resist", "immune", "vulnerable", "lessened", "reduced"], ...] = ()


@frozen
class Hurt(Event):
    """One blow. `amount` is the damage after defences, of which temporary HP `absorbed` some.

    `hp` is what is left, if it is tracked. `by` is who caused it, and `effect` the name of the one that did, if any.
    It has `parts` only if it had a type, or if a save or a defence took something off.
    `shed` is what fell on a shape that it has thereby lost.
    """

    creature: CreatureId
    amount: int
    hp: int | None
    cause: str
    by: CreatureId | None = None
    absorbed: int = 0
    parts: tuple[Part, ...] = ()
    effect: str | None = None
    shed: int = 0


@frozen
class LimbHurt(Event):
    """A blow at the limb with which `creature` holds `on`. At 0 `hp` the grip ends, by an event of its own."""

    creature: CreatureId
    on: CreatureId
    amount: int
    hp: int
    parts: tuple[Part, ...] = ()


@frozen
class Healed(Event):
    creature: CreatureId
    amount: int
    hp: int | None
    by: CreatureId | None = None
    effect: str | None = None  # The one whose trigger healed it.


@frozen
class Fated(Event):
    """How a creature stands with death, and its count of death saves. A `fate` of None is out of danger."""

    creature: CreatureId
    fate: Fate | None
    successes: int = 0
    failures: int = 0


@frozen
class EffectGiven(Event):
    """It takes the place of any with the same name and source, and is the newest."""

    creature: CreatureId
    effect: Effect


@frozen
class EffectChanged(Event):
    """It has a new timer, or has gone dormant or woken. It keeps its age."""

    creature: CreatureId
    effect: Effect


Ending = Literal[
    "ended", "time", "saved", "used", "down", "concentration", "grip", "trigger", "step", "left", "unsustained"
]


@frozen
class EffectEnded(Event):
    """`ended` is by the GM's word or an action's."""

    creature: CreatureId
    name: str
    by: CreatureId
    why: Ending


@frozen
class DueOpened(Event):
    due: Due


@frozen
class DueDeferred(Event):
    """A late save has been made, and waits for the end of the turn."""

    due: Due


@frozen
class DueClosed(Event):
    """It was `answered` by a line, `rolled` by the ledger in that `step`, or `dropped` as it no longer mattered.

    One that was deferred is `applied`.
    """

    due: Due
    how: Literal["answered", "rolled", "dropped", "applied"]
    step: int = 0


@frozen
class GripSet(Event):
    grip: Grip
    rule: str


@frozen
class GripEnded(Event):
    by: CreatureId
    on: CreatureId
    rule: str


@frozen
class Moved(Event):
    creature: CreatureId
    ft: int


@frozen
class Fell(Event):
    creature: CreatureId
    ft: int
    by: CreatureId | None = None


@frozen
class OfferOpened(Event):
    offer: Offer
    rule: str


@frozen
class OfferClosed(Event):
    offer: Offer
    taken: bool = False


@frozen
class Spent(Event):
    """The creature's new running totals for these parts of its turn."""

    creature: CreatureId
    totals: dict[str, int]


@frozen
class Marked(Event):
    """A value of 0 clears the mark."""

    creature: CreatureId
    name: str
    value: int
    rule: str


@frozen
class OrderSet(Event):
    order: tuple[CreatureId, ...]
    delayed: CreatureId | None = None
    after: CreatureId | None = None  # Whom the delayed creature waits for.


@frozen
class TurnStarted(Event):
    """A `resumed` turn was delayed, and keeps what it had spent."""

    creature: CreatureId
    round: int
    resumed: bool = False


@frozen
class OptionsSet(Event):
    options: dict[str, Value]


@frozen
class Concealed(Event):
    """The whole encounter is kept from the players, or no longer is."""

    on: bool


@frozen
class PartyCame(Event):
    """The creatures that join in this `step` come from that `encounter`."""

    step: int
    encounter: int


@frozen
class Ended(Event):
    """The GM has said that the fight is over."""


@frozen
class Lent(Event):
    loan: Loan | None


@frozen
class Lapsed(Event):
    """Its `cause` no longer holds, or what it removed is `standing`, or the save that it answered is `not-due`.

    A reaction, or a power that was offered, is `uncalled` for once it has nothing to answer.
    """

    why: Literal["cause", "standing", "not-due", "uncalled"]


@frozen
class Conflicted(Event):
    """A re-run found the step illegal, by this `rule`.

    The `refusal` is not stored: it is at hand after the re-run, or from `history.conflicts`. A `note` is any words
    that came with the file.
    """

    step: int
    rule: str | None = None
    note: str = attrs.field(default="", eq=False)
    refusal: Refusal | None = attrs.field(default=None, eq=False, metadata=UNSTORED)


@frozen
class Resolved(Event):
    """Closes every step. `rules` are the ids of the rules applied; `weapon` is what an attack used."""

    outcome: Outcome
    margin: int | None = None
    ft: int | None = None
    rules: tuple[str, ...] = ()
    weapon: str | None = None
    critical: bool = False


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
    "called-damage": CalledDamage,
    "empowered": Empowered,
    "named": Named,
    "limb-hurt": LimbHurt,
    "fated": Fated,
    "effect-given": EffectGiven,
    "effect-changed": EffectChanged,
    "effect-ended": EffectEnded,
    "due-opened": DueOpened,
    "due-closed": DueClosed,
    "concealed": Concealed,
    "lent": Lent,
    "lapsed": Lapsed,
    "pool-changed": PoolChanged,
    "triggered": Triggered,
    "ended": Ended,
    "party-came": PartyCame,
    "recharged": Recharged,
    "reacted": Reacted,
    "shifted": Shifted,
    "due-deferred": DueDeferred,
}
