"""The 5e-bits 5e-database, and the API that serves it."""

from typing import Any

from ledger.bestiary import actions
from ledger.bestiary.actions import Action
from ledger.bestiary.record import Record
from ledger.bestiary.values import ABILITY_NAMES, is_empty, mappings, prose, whole
from ledger.model.creature import Weapon

FORMAT = "5e-database"


def knows(data: dict[str, Any]) -> bool:
    return is_stat_block(data) and bool({"index", "proficiencies"} & data.keys())


def is_stat_block(data: dict[str, Any]) -> bool:
    """Whether it has the keys that this format shares with Open5e."""
    return len({"armor_class", "hit_points", "challenge_rating", "hit_dice"} & data.keys()) >= 2


def read(data: dict[str, Any]) -> Record:
    record = shared_fields(data)
    if isinstance(data.get("armor_class"), list):
        record.put("ac", _armor_class(data, record), "armor_class")
    if "proficiencies" in data:
        bonuses = {}
        for item in mappings(data["proficiencies"], "proficiencies"):
            # `Saving Throw: STR` or `skill-athletics`. Early releases put the name on the item itself.
            name = prose(item.get("proficiency") or item, "a name in proficiencies")
            bonuses[name.replace("-", " ").rpartition(" ")[2]] = item.get("value")
        record.put("skills", bonuses, "proficiencies")
        record.put("saves", bonuses, "proficiencies")
    return record


def shared_fields(data: dict[str, Any]) -> Record:
    record = Record()
    record.take(data, size="size", ac="armor_class", hp="hit_points", speed="speed", **ABILITY_NAMES)
    record.take(data, cr="challenge_rating", pb="proficiency_bonus", immunities="condition_immunities")
    listed = mappings(data.get("actions"), "actions") + mappings(data.get("bonus_actions"), "bonus_actions")
    if all(isinstance(action.get("order_in_statblock"), int) for action in listed):
        listed.sort(key=lambda action: action["order_in_statblock"])
    record.actions = [
        _action(action, record)
        for action in listed
        if action.get("action_type") not in ("LEGENDARY_ACTION", "REACTION")
    ]
    return record


def _armor_class(data: dict[str, Any], record: Record) -> object:
    """The first, as the stat block prints it. The others hold with a shield, a spell or a condition."""
    listed = [item if isinstance(item, dict) else {"value": item} for item in data["armor_class"]]
    if len(listed) > 1:
        shown = [whole(item.get("value"), "armor_class") for item in listed]
        record.assumed.append(f"AC {shown[0]}, the first of {' and '.join(map(str, shown[:5]))}")
    return listed[0].get("value") if listed else None


def _action(data: dict[str, Any], record: Record) -> Action:
    name, text = str(data.get("name") or ""), str(data.get("desc") or "")
    # The prose is the printed stat block. The fields beside it often lack the damage bonus.
    if text or not data.get("attack_bonus"):
        return Action(name, text)
    parts = [data, *mappings(data.get("damage"), "damage")]
    terms = [str(p[key]) for p in parts for key in ("damage_dice", "damage_bonus") if not is_empty(p.get(key))]
    damage = actions.dice("+".join(terms).replace("+-", "-"), name, record.assumed) if terms else None
    hit = whole(data["attack_bonus"], f"attack_bonus of {name}", -20, 100)
    return Action(name, text, Weapon(name, actions.guessed_kind(name, False, record.assumed), hit, damage))
