"""An edition of the game: its conditions, its library, and the points on which its combat differs from another's."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.model.activity import Activity
from ledger.model.conditions import Condition


class Underwater(NamedTuple):
    """The weapons that have no disadvantage there: by a word in their name, or by their damage type."""

    melee: tuple[str, ...] = ()
    melee_types: tuple[str, ...] = ()
    ranged: tuple[str, ...] = ()
    hinders_unarmed: bool = False  # Whether fists and claws count as weapons.


class Edition(NamedTuple):
    """`conditions` are those that an effect can be. `library` has its powers, under the key of each of their names."""

    year: int = 0
    conditions: Mapping[str, Condition] = {}
    library: Mapping[str, Activity] = {}
    underwater: Underwater = Underwater()
    concentration_dc_cap: int | None = None
    evades_while_incapacitated: bool = True
    flies_while_incapacitated: bool = True
    objects_fail_every_save: bool = False  # If not, they fail those of Str and Dex, and shrug off the rest.
    fallen_mount_allows_save: bool = False  # If not, its rider always comes off.
