"""A creature's sheet."""

from collections.abc import Mapping
from typing import Any

import attrs

from ledger.base.names import key

Value = bool | int | str | None

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SKILLS = ("athletics", "acrobatics")
# Each whole bonus, and the ability whose modifier it moves with.
BONUSES = {
    "athletics": "str",
    "acrobatics": "dex",
    "concentration": "con",
    **{f"{ability}-save": ability for ability in ABILITIES},
}
FLAGS = (
    "proficient", "extra-limbs", "extra-arms", "limbless", "breathless", "ungrappleable", "swims",
    "flies", "hovers", "underwater", "prone", "incapacitated", "pc", "secret",
)  # fmt: skip
WEAPON_KINDS = ("unarmed", "natural", "dagger", "light", "spell", "other")


def modifier(score: int) -> int:
    return (score - 10) // 2


@attrs.frozen
class Weapon:
    name: str
    kind: str = "other"
    hit: int | None = None
    damage: str | None = None
    ranged: bool = False


@attrs.frozen
class Creature:
    """`id` is its `add` step and its ordinal there, such as `3.1`; a bestiary entry has none."""

    name: str
    id: str = ""
    size: str = "medium"
    scores: dict[str, int] = attrs.field(factory=dict)
    # What each bonus has on top of its ability's modifier, so that it moves with the score.
    training: dict[str, int] = attrs.field(factory=dict)
    hp: int | None = None
    maxhp: int | None = None
    ac: int | None = None
    speed: int = 30
    hands: int = 2
    carrying: int = 0
    attacks: int = 1
    pb: int = 2
    unarmed: str = "1"
    init: int | None = None
    altitude: int = 0
    mount: str | None = None
    flags: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    tags: tuple[str, ...] = ()

    def score(self, ability: str) -> int:
        return self.scores.get(ability, 10)

    def bonus(self, name: str) -> int:
        """What it adds for an ability (`str`), a skill (`athletics`) or a save (`dex-save`)."""
        return modifier(self.score(BONUSES.get(name, name))) + self.training.get(name, 0)

    @property
    def armor_class(self) -> int:
        return 10 + self.bonus("dex") if self.ac is None else self.ac

    @property
    def prone(self) -> bool:
        return "prone" in self.flags

    @property
    def incapacitated(self) -> bool:
        return self.hp == 0 or "incapacitated" in self.flags

    def has(self, flag: str) -> bool:
        return flag in self.flags

    def sizes_above(self, other: "Creature") -> int:
        """How many sizes larger it is; negative when it is smaller."""
        return SIZES.index(self.size) - SIZES.index(other.size)

    def with_stats(self, stats: Mapping[str, Value]) -> "Creature":
        """The sheet after these STATS, named as in a line. Abilities are scores, and bonuses are whole."""
        scores, training, flags = dict(self.scores), dict(self.training), set(self.flags)
        plain: dict[str, Any] = {}
        for name, value in stats.items():
            if name in ABILITIES:
                scores[name] = int(value or 0)
            elif name in FLAGS:
                (flags.add if value else flags.discard)(name)
            elif name not in BONUSES:
                plain[name] = value
        for name, value in stats.items():
            if name in BONUSES:
                training[name] = int(value or 0) - modifier(scores.get(BONUSES[name], 10))
        if self.hp is None:  # Whichever of the two comes first starts the other.
            plain.setdefault("hp", plain.get("maxhp"))
            plain.setdefault("maxhp", plain["hp"])
        return attrs.evolve(
            self,
            scores={name: scores[name] for name in ABILITIES if scores.get(name, 10) != 10},
            training={name: training[name] for name in BONUSES if training.get(name)},
            flags=tuple(flag for flag in FLAGS if flag in flags),
            **plain,
        )

    def stats(self) -> dict[str, Value]:
        """The STATS that make this sheet from a blank one: size, scores, and whatever is not a default."""
        blank = attrs.fields_dict(Creature)
        others = ("hp", "maxhp", "ac", "speed", "hands", "carrying", "attacks", "pb", "unarmed", "init")
        stats: dict[str, Value] = {"size": self.size}
        stats |= {name: self.score(name) for name in ABILITIES}
        stats |= {name: self.bonus(name) for name in self.training}
        for name in (*others, "altitude", "mount"):
            if getattr(self, name) != blank[name].default:
                stats[name] = getattr(self, name)
        if self.maxhp == self.hp:
            stats.pop("maxhp", None)
        return stats | dict.fromkeys(self.flags, True)

    def with_weapon(self, weapon: Weapon) -> "Creature":
        """A weapon of the same name is replaced where it stands, since the first is the default."""
        weapons = {key(held.name): held for held in (*self.weapons, weapon)}
        return attrs.evolve(self, weapons=tuple(weapons.values()))

    def rested(self) -> "Creature":
        """The sheet as `from=` copies it: at full HP, dismounted, with no conditions and with initiative to roll."""
        flags = tuple(flag for flag in self.flags if flag not in ("prone", "incapacitated"))
        return attrs.evolve(self, id="", hp=self.maxhp, init=None, mount=None, flags=flags, tags=())


@attrs.frozen
class Entry:
    """A stat block in the bestiary. `assumed` says, a phrase each, what the file did not give."""

    sheet: Creature
    source: str = ""
    assumed: tuple[str, ...] = ()
