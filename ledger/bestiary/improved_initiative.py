"""Improved Initiative's stat blocks, from its library or a user's export."""

import re
from typing import Any

from ledger.bestiary import actions
from ledger.bestiary.record import Record
from ledger.bestiary.values import is_empty, mapping, mappings
from ledger.model.stats import ABILITIES

FORMAT = "Improved Initiative"
_SECTIONS: dict[str, actions.Section] = {
    "Traits": "trait", "Actions": "action", "BonusActions": "bonus action", "Reactions": "reaction",
    "LegendaryActions": "legendary action", "MythicActions": "legendary action",
}  # fmt: skip
KEYS = frozenset({
    "name", "type", "speed", "challenge", "abilities", "hp", "ac", "skills", "saves", "player", "conditionimmunities",
    "damageresistances", "damageimmunities", "damagevulnerabilities", *map(str.lower, _SECTIONS),
})  # fmt: skip
# An export also holds spells, settings and saved encounters, whose creatures are copies.
EXPORT_KEY = re.compile(r"(?:improvedinitiative\.)?(?:creatures|persistentcharacters|playercharacters)\.")


def knows(data: dict[str, Any]) -> bool:
    boxed = any(isinstance(data.get(name), dict) and "value" in data[name] for name in ("hp", "ac"))
    return boxed and len({"name", "abilities", "challenge", "conditionimmunities", "player"} & data.keys()) >= 2


def read(data: dict[str, Any]) -> Record:
    record = Record()
    record.take(data, type="type", speed="speed", cr="challenge")
    record.put("immunities", data.get("conditionimmunities"), "ConditionImmunities")
    record.take(data, resist="damageresistances", immune="damageimmunities", vulnerable="damagevulnerabilities")
    abilities = mapping(data.get("abilities"), "Abilities")
    for ability in ABILITIES:
        record.put(ability, abilities.get(ability), f"Abilities.{ability.title()}")
    for field in ("hp", "ac"):
        boxed = data.get(field)
        record.put(field, boxed.get("value") if isinstance(boxed, dict) else boxed, f"{field.upper()}.Value")
    for group in ("skills", "saves"):
        listed = mappings(data.get(group), group.title())
        record.put(group, {str(item.get("name")): item.get("modifier") for item in listed}, group.title())
    if str(data.get("player")).lower() == "player":
        record.put("pc", True)
        # A player's Challenge is its level, perhaps in several classes.
        if levels := re.findall(r"\b\d\d?\b", str(data.get("challenge"))[:200]):
            record.put("cr", sum(map(int, levels)), "Challenge")
    record.actions = actions.listed(data, _SECTIONS, "content")
    if not is_empty(data.get("source")):
        record.book = str(data["source"])
    return record
