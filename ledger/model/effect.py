"""Something that lasts on a creature: what it changes, who caused it, and what ends it."""

from typing import Literal

from ledger.base.names import key
from ledger.model.activity import Activity, Modifier, Trigger
from ledger.model.ids import CreatureId
from ledger.model.stats import Ability
from ledger.model.values import changed, frozen

Moment = Literal["start", "end"]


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


@frozen
class Repeat:
    """A save that falls due in each of the bearer's turns. Effects that were given together share a `group`."""

    ability: Ability
    dc: int
    group: str


@frozen
class Effect:
    """A condition, a lasting spell or a trait. `conditions` are empty unless its name is one.

    `spell` is what its source concentrates on to keep it, and with `gripped` it ends with its source's grip.
    One that is `mobile` is `dormant`, and changes nothing, while its bearer cannot move.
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
    level: int = 0  # The slot of a spell that can be used again while it lasts.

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
    """

    to: CreatureId
    kind: Literal["death", "concentration", "repeat", "mount", "trigger"]
    about: str
    dc: int
    ability: Ability | None = None
    by: CreatureId | None = None
    step: int = 0
    activity: Activity | None = None
    secret: bool = False  # It comes of a secret effect's trigger.

    @property
    def identity(self) -> "Due":
        """What an answer stays with, although a ruling may change the DC or the damage."""
        return changed(self, dc=0, activity=None)
