"""What a ruling leaves for the table to settle."""

from typing import Literal

from ledger.model.ids import CreatureId
from ledger.model.state import Offer
from ledger.model.values import frozen

# Among what a called number counts: the faces are needed now, or the damage of each type.
DICE, SPLIT = "*dice", "*split"


@frozen
class LooseEnd:
    """It is settled at `step`: by a ruling on that step, by an insert before it, or by letting it stand.

    - `turn`: the creature does nothing in its turn of that `round`, although it now could. It must be `forced`
      if a `delay` passes it.
    - `due`, `save`: the ledger rolled its save `about` something, as a turn ended or within the step. It is `which`
      one of those like it, and came to `total` against the `dc`.
    - `number`: it called a `total`, for a d20 or for damage. That counted what `was`, and should count what is `now`.
    - `offer`: nobody took the `offer` that the step `cause` now opens.
    - `up`, `down`, `cured`: the step has lost its point. The creature is no longer down, is down already, or has
      nothing for it to end. It is `about` a weapon, a power or a verb, and is `shared` if it names others too.
    - `follows`: a GM line may rest on the step `cause`, or on a grip, which `was` otherwise than it is `now`.

    `by` is the step's actor, and `key` tells it from others of its kind in any re-run.
    """

    step: int
    kind: Literal["turn", "due", "save", "number", "offer", "up", "down", "cured", "follows"]
    creature: CreatureId
    by: CreatureId | None = None
    about: str = ""
    key: tuple[int, ...] = ()
    round: int = 0
    cause: int = 0
    which: int = 1
    total: int = 0
    dc: int = 0
    passed: bool = False
    forced: bool = False
    shared: bool = False
    was: tuple[str, ...] = ()
    now: tuple[str, ...] = ()
    offer: Offer | None = None

    @property
    def identity(self) -> object:
        called = self.total if self.kind == "number" else None
        return self.kind, self.creature, self.about, self.key, self.round, self.offer, called
