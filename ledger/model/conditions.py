"""Conditions: how an edition or a ruleset declares one."""

from typing import NamedTuple

from ledger.model.activity import Modifier
from ledger.model.stats import LASTING


class GripDamage(NamedTuple):
    """Damage that a grip's condition deals each turn. Two options give its dice and its moment."""

    cause: str
    dice_option: str
    moment_option: str


class Condition(NamedTuple):
    """A modifier's value may name an option, as `-{attack_penalty}` does.

    The conditions that it `implies` come with it, and go unsaid where a grip is described.
    `held` is its word there, as in "Bo is ... by Ana", if that is not its name.
    """

    name: str
    rule: str = "core.condition"
    modifiers: tuple[Modifier, ...] = ()
    implies: tuple[str, ...] = ()
    held: str = ""
    damage: GripDamage | None = None
    crits: bool = False  # A hit on it that is not ranged is critical.
    fails: tuple[str, ...] = ()  # The abilities whose saves it fails outright.
    initiative: str = ""  # `adv` or `dis`.


class Hold(NamedTuple):
    """Something more than a plain grip, which `impose` may name. It confers `conditions`."""

    name: str
    conditions: tuple[str, ...]


# What shows for a creature at 0 HP whose fate is being followed.
FATES = {"dying": ("dying", "unconscious"), "stable": ("stable", "unconscious"), "dead": ("dead", "prone")}

SHARED = tuple(sorted((*LASTING, *FATES, "grappled", "prone")))
