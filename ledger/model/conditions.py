"""Conditions: how one is declared, and those that every ruleset shares."""

from collections.abc import Mapping
from typing import NamedTuple


class Toll(NamedTuple):
    """Damage that a grip's condition deals each turn. Two options give its dice and its moment."""

    cause: str
    dice_option: str
    moment_option: str


class Condition(NamedTuple):
    """`changes` are the words of an effect, and a value may name an option, as `-{attack_penalty}` does.

    The conditions that it `implies` come with it, and go unsaid where a grip is described.
    `held` is its word there, as in "Bo is ... by Ana", if that is not its name.
    """

    name: str
    rule: str = "core.condition"
    changes: Mapping[str, str] = {}
    implies: tuple[str, ...] = ()
    held: str = ""
    toll: Toll | None = None
    crits: bool = False  # A hit on it that is not ranged is critical.
    fails: tuple[str, ...] = ()  # The abilities whose saves it fails outright.
    initiative: str = ""  # `adv` or `dis`.


class Hold(NamedTuple):
    """Something more than a plain grip, which `impose` may name. It confers `conditions`."""

    name: str
    conditions: tuple[str, ...]


_STUNNED = Condition("stunned", changes={"attacked": "adv"}, implies=("incapacitated",), fails=("str", "dex"))
_MOTIONLESS = {"attacked": "adv", "speed": "0"}
_SHAKEN = {"to-hit": "dis", "checks": "dis"}

# Those that an effect can be. Prone is not among them, since it lasts only until the creature stands.
LASTING = {
    each.name: each
    for each in (
        Condition("blinded", changes={"to-hit": "dis", "attacked": "adv"}),
        Condition("charmed"),
        Condition("deafened"),
        Condition("frightened", changes=_SHAKEN),
        Condition("incapacitated"),
        Condition("invisible", changes={"to-hit": "adv", "attacked": "dis"}),
        _STUNNED._replace(name="paralyzed", changes=_MOTIONLESS, crits=True),
        _STUNNED._replace(name="petrified", changes=_MOTIONLESS | {"resist": "all"}),
        Condition("poisoned", changes=_SHAKEN),
        Condition("restrained", changes={"speed": "0", "to-hit": "dis", "attacked": "adv", "dex-saves": "dis"}),
        _STUNNED,
        _STUNNED._replace(name="unconscious", changes=_MOTIONLESS, crits=True),
    )
}

# What shows for a creature at 0 HP whose fate is being followed.
FATES = {"dying": ("dying", "unconscious"), "stable": ("stable", "unconscious"), "dead": ("dead", "prone")}

SHARED = tuple(sorted((*LASTING, *FATES, "grappled", "prone")))
