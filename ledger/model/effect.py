"""Something that lasts on a creature: what it changes, who caused it, and what ends it."""

from typing import Literal, get_args

from ledger.base.names import key
from ledger.model.activity import Activity, Modifier, Trigger
from ledger.model.ids import CreatureId
from ledger.model.stats import Ability
from ledger.model.values import changed, frozen
from ledger.model.words import Bond

Moment = Literal["start", "end"]
Role = Literal["area", "shape", "summoned", "swallowed", "engulfed", "attached"]
BONDS = get_args(Bond)


@frozen
class Timer:
    """It runs out at that moment of a creature's turn; with no creature, of anyone's.

    The turn must be in `round` or later, and the creature must by then have started more than `turns` turns.
    """

    creature: CreatureId | None
    moment: Moment
    turns: int = 0
    round: int = 0
    saved: bool = False  # A repeated save set it.
    worsens: bool = False  # That save failed, so the effect does not end, but becomes a worse one.
    current: bool = False  # It waits for the end of the turn in which it was set.


@frozen
class Repeat:
    """A save that falls due in each of the bearer's turns. Effects that were given together share a `group`."""

    ability: Ability
    dc: int
    group: str
    worsens: str | None = None
    tally: int = 1  # So many must pass to end it, or fail to settle it.
    passes: int = 0
    failures: int = 0


@frozen
class Effect:
    """A condition, a lasting spell or a trait. `conditions` are empty unless its name is one.

    `spell` is what its source concentrates on to keep it, and with `gripped` it ends with its source's grip.
    One that is `mobile` is `dormant`, and changes nothing, while its bearer cannot move.
    One with a `role` stands for more than its modifiers. That of an area, or of a bond, keeps the `activity` behind it.
    """

    name: str
    by: CreatureId
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    conditions: tuple[str, ...] = ()
    timers: tuple[Timer, ...] = ()
    until_down: bool = False
    once: bool = False
    repeat: Repeat | None = None
    spell: str | None = None
    gripped: bool = False
    mobile: bool = False
    dormant: bool = False
    secret: bool = False
    magical: bool = False  # Said of its ongoing damage and its triggers.
    level: int = 0  # That of the spell that keeps it up, as it was cast.
    role: Role | None = None
    activity: Activity | None = None
    area: str | None = None  # It lasts while its bearer is in that area of its source's.
    step: int = 0  # It lasts for that step alone.
    until_incapacitated: bool = False
    siblings: tuple[str, ...] = ()  # The others that were given with it, which its triggers end too.
    permanent: bool = False  # If it lasts out its rounds, it has no end.
    choice: str | None = None  # What was chosen in a spell that can be used again.
    escape: str | None = None  # The skills, abilities or saves by which its bearer may break free.
    dc: int = 0  # For that, or for those whom it wards off.

    @property
    def is_bond(self) -> bool:
        return self.role in BONDS

    @property
    def is_magic(self) -> bool:
        return bool(self.level or self.spell or self.magical)

    def values(self, selector: str) -> list[str]:
        """Those of its modifiers that always count."""
        return [each.value for each in self.modifiers if each.selector == selector and not each.predicate]

    def is_like(self, name: str, by: str) -> bool:
        """A creature has one effect at most of each name from each source."""
        return self.by == by and key(self.name) == key(name)


@frozen
class Due:
    """A save that a creature owes. `about` is `death`, `concentration`, `falling off`, or an effect from `by`.

    `step` dealt the blow that a concentration save is for, or set off the trigger whose `activity` hangs on it.
    One that is `late` takes effect as the turn ends, and until then keeps whether it `passed`.
    A `recharge` is no save, but the d6 that may fill a `pool`.
    """

    to: CreatureId
    kind: Literal["death", "concentration", "repeat", "mount", "trigger", "recharge"]
    about: str
    dc: int
    ability: Ability | None = None
    by: CreatureId | None = None
    step: int = 0
    activity: Activity | None = None
    secret: bool = False  # It comes of a secret effect's trigger.
    late: bool = False
    passed: bool | None = None
    pool: str | None = None

    @property
    def identity(self) -> "Due":
        """What an answer stays with, although a ruling may change the DC or the damage."""
        return changed(self, dc=0, activity=None, passed=None)
