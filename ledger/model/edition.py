"""An edition of the game: its conditions, and the points on which its combat rules differ from another's."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.model.conditions import Condition


class Underwater(NamedTuple):
    """The weapons that have no disadvantage there: by a word in their name, or by their damage type."""

    melee: tuple[str, ...] = ()
    melee_types: tuple[str, ...] = ()
    ranged: tuple[str, ...] = ()
    hinders_unarmed: bool = False  # Whether fists and claws count as weapons.


class Edition(NamedTuple):
    """`conditions` are those that an effect can be."""

    year: int
    conditions: Mapping[str, Condition]
    underwater: Underwater
    concentration_dc_cap: int | None
    evades_while_incapacitated: bool
    flies_while_incapacitated: bool
    objects_fail_every_save: bool  # If not, they fail those of Str and Dex, and no other effect touches them.
    fallen_mount_allows_save: bool  # If not, its rider always comes off.
