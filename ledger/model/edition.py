"""An edition of the game: its conditions, its library, and the points on which its combat differs from another's."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ledger.model.activity import Activity
from ledger.model.conditions import Condition
from ledger.model.stats import Value


class Underwater(NamedTuple):
    """The weapons that have no disadvantage there: by a word in their name, or by their damage type."""

    melee: tuple[str, ...] = ()
    melee_types: tuple[str, ...] = ()
    ranged: tuple[str, ...] = ()
    hinders_unarmed: bool = False  # Whether fists and claws count as weapons.


class Homebrew(NamedTuple):
    """What a house-rules file adds to the library. `tables` have its entries, by heading and name.

    They are in the form of the library's own files. `read` reads their words as a `power` line would,
    `read_weapon` as a `weapon` line would, and `read_stats` as an `add` line would.
    """

    tables: Mapping[str, Mapping[str, Any]] = {}
    powers: Mapping[str, Activity] = {}
    read: Callable[[str], dict[str, Value]] | None = None
    read_weapon: Callable[[str], dict[str, Value]] | None = None
    read_stats: Callable[[str], dict[str, Value]] | None = None

    def table(self, heading: str) -> Mapping[str, Any]:
        return self.tables.get(heading, {})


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
    exhaustion: Sequence[Mapping[str, Value]] = ()  # The words of its trait at each level, from 1 to 5.
    exhaustion_halves_hp: int | None = None  # From that level on.
    surprise_costs_the_turn: bool = False  # If not, it gives disadvantage on initiative.
    one_slot_a_turn: bool = False  # If not, a spell cast as a bonus action leaves only cantrips that take an action.
    regains_all_hit_dice: bool = False  # In a long rest. If not, it regains half.
    least_from_a_hit_die: int = 0
    shapes_have_own_hp: bool = True  # If not, a shape gives temporary HP, and the creature keeps its type.
    countered_spell_keeps_slot: bool = False
    heavy_weapons_need: int | None = None  # In the ability that they use. If not, they need Medium size.
    homebrew: Homebrew = Homebrew()
