"""The spells that a caster is taken to have, since nobody types in a spell list at the table."""

from ledger.base.names import key
from ledger.engine.casting import slots_of
from ledger.library import classes
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.edition import Edition

_ARCANE = (
    "Fire Bolt", "Ray of Frost", "Burning Hands", "Magic Missile", "Shield", "Scorching Ray", "Counterspell",
    "Fireball", "Ice Storm", "Cone of Cold", "Chain Lightning", "Disintegrate", "Finger of Death", "Sunburst",
    "Meteor Swarm",
)  # fmt: skip
USUAL = {
    "bard": (
        "Vicious Mockery", "Healing Word", "Hideous Laughter", "Thunderwave", "Shatter", "Hypnotic Pattern",
        "Hold Monster", "Mass Cure Wounds",
    ),
    "cleric": (
        "Sacred Flame", "Bless", "Guiding Bolt", "Healing Word", "Spiritual Weapon", "Spirit Guardians", "Flame Strike",
        "Mass Cure Wounds", "Harm", "Heal", "Fire Storm",
    ),
    "druid": (
        "Poison Spray", "Produce Flame", "Faerie Fire", "Healing Word", "Thunderwave", "Moonbeam", "Call Lightning",
        "Blight", "Ice Storm", "Mass Cure Wounds", "Heal", "Fire Storm", "Sunburst",
    ),
    "paladin": ("Bless", "Cure Wounds", "Divine Favor"),
    "ranger": ("Cure Wounds", "Hunter's Mark"),
    "sorcerer": _ARCANE,
    "warlock": (
        "Eldritch Blast", "Hellish Rebuke", "Hex", "Hold Person", "Counterspell", "Hypnotic Pattern", "Vampiric Touch",
        "Blight", "Hold Monster",
    ),
    "wizard": _ARCANE,
}  # fmt: skip


def assumed(creature: Creature, edition: Edition) -> tuple[Activity, ...]:
    """Those that it has the slots for. Any cantrip that it was given replaces the cantrips, and any spell the rest."""
    levels = creature.class_levels
    if USUAL.keys().isdisjoint(levels):
        return ()
    from_class = {each.name for each in classes.gains(creature, edition).features}
    stated = {bool(each.level) for each in creature.powers if each.verb == "cast" and each.name not in from_class}
    top = max((level for _, level in slots_of(creature)), default=0)
    names = dict.fromkeys(name for each in levels for name in USUAL.get(each, ()) if not creature.power(name))
    spells = filter(None, (edition.library.get(key(name)) for name in names))
    return tuple(each for each in spells if bool(each.level) not in stated and (each.level or 0) <= top)
