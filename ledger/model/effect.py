"""Something that lasts on a creature: what it changes, who caused it, and what ends it."""

from typing import Literal

import attrs

from ledger.base.names import key
from ledger.model.ids import CreatureId
from ledger.model.values import frozen

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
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
    """`changes` are words such as `to-hit` with their values. `conditions` are empty unless its name is one.

    `spell` is what its source concentrates on to keep it, and with `gripped` it ends with its source's grip.
    One that is `mobile` is `dormant`, and changes nothing, while its bearer cannot move.
    """

    name: str
    by: CreatureId
    changes: dict[str, str] = attrs.field(factory=dict)
    conditions: tuple[str, ...] = ()
    timers: tuple[Timer, ...] = ()
    until_down: bool = False
    once: bool = False
    repeat: Repeat | None = None
    spell: str | None = None
    gripped: bool = False
    melee: bool = False
    mobile: bool = False
    dormant: bool = False
    secret: bool = False
    magical: bool = False  # Said of its ongoing damage.

    def is_like(self, name: str, by: str) -> bool:
        """A creature has one effect at most of each name from each source."""
        return self.by == by and key(self.name) == key(name)


@frozen
class Due:
    """A save that a creature owes. `about` is `death`, `concentration`, `falling off`, or an effect from `by`.

    `step` dealt the blow that a concentration save is for.
    """

    to: CreatureId
    kind: Literal["death", "concentration", "repeat", "mount"]
    about: str
    dc: int
    ability: Ability | None = None
    by: CreatureId | None = None
    step: int = 0
