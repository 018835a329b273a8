"""The game's fixed lists, and the values that its words take."""

from typing import Literal, get_args

Value = bool | int | str | None
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]

ABILITIES: tuple[str, ...] = get_args(Ability)
SIZES: tuple[Size, ...] = get_args(Size)
SKILLS = ("athletics", "acrobatics")  # The two that a grapple uses.
ALL_SKILLS: dict[str, Ability] = {
    "athletics": "str", "acrobatics": "dex", "animal-handling": "wis", "arcana": "int", "deception": "cha",
    "history": "int", "insight": "wis", "intimidation": "cha", "investigation": "int", "medicine": "wis",
    "nature": "int", "perception": "wis", "performance": "cha", "persuasion": "cha", "religion": "int",
    "sleight-of-hand": "dex", "stealth": "dex", "survival": "wis",
}  # fmt: skip
# Each whole bonus, and the ability whose modifier it moves with.
BONUSES: dict[str, str] = {
    **{skill: ALL_SKILLS[skill] for skill in SKILLS},
    "concentration": "con",
    "initiative": "dex",
    **{f"{ability}-save": ability for ability in ABILITIES},
    **ALL_SKILLS,
}
MINUTE, HOUR, DAY = 10, 600, 14_400  # In rounds.
DEFENCES = ("resist", "immune", "vulnerable")
CREATURE_TYPES = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid",
    "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip
CHALLENGE_RATINGS = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))
WEAPON_KINDS = ("unarmed", "natural", "dagger", "light", "spell", "other")
# The conditions that an effect can be. Prone is not among them, since it lasts only until the creature stands.
LASTING = (
    "blinded", "charmed", "deafened", "frightened", "incapacitated", "invisible", "paralyzed", "petrified", "poisoned",
    "restrained", "stunned", "unconscious",
)  # fmt: skip


def items(listing: Value) -> list[str]:
    """The items of a word that is a list, such as `resist` or `gives`."""
    return str(listing).split(",") if listing else []
