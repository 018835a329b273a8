"""What an action would roll, found by running its real rule with no dice."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ledger.dice.notation import Dice
from ledger.engine.base_play import Purpose
from ledger.model.contest import Contest, Known, Stake
from ledger.model.payload import Save


class Harm(NamedTuple):
    """Damage that is still to be rolled. `hangs_on` counts which of the action's saves it depends on, from 1."""

    dice: Dice
    type: str | None
    magical: bool
    doubles: bool
    hangs_on: int = 0
    purpose: Purpose = "damage"
    of: str = ""
    attack: bool = True


class Probe:
    """A shallow probe stops at the first roll, so a rule must make all its refusals before that.

    A `deep` one goes on as if each roll went the actor's way, as far as the damage.
    """

    def __init__(self, deep: bool = False) -> None:
        self.deep = deep
        self.rolls: list[tuple[Contest, dict[str, Known]]] = []
        self.harms: list[Harm] = []
        self.saves: list[Save | None] = []  # The action's own, and then each rider's.
        # Where damage grows with the margin: the whole blow at each stake, narrowest first. One by 0 is any result.
        self.tiers: list[tuple[Stake, list[Harm]]] = []
        self.preparing = False
        self.others: list[tuple[str, str]] = []  # What else is rolled after the damage, and its dice.
        self.implied: str | None = None  # The type of untyped damage.
        self.crits_on_hit = self.crits_on_20 = False

    @property
    def dice(self) -> list[tuple[str, str]]:
        """Those after the d20s and their bonuses, in the order of `rolled=`, each with what it is for."""
        return [(each.of or each.purpose, str(each.dice)) for each in self.harms if each.dice.sides] + self.others


class Probed(Exception):
    """The probe has gone as far as it needs to, so the action is legal."""


@contextmanager
def preparing(probe: Probe | None) -> Iterator[None]:
    """While the actor uses a power on itself, which a probe must get past to reach the action's own roll."""
    if probe:
        probe.preparing = True
    yield
    if probe:
        probe.preparing = False
