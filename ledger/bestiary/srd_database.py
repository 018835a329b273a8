"""The 5e-bits 5e-database, and the API that serves it."""

import re
from typing import Any

from ledger.bestiary import actions
from ledger.bestiary.actions import ActionText, Section
from ledger.bestiary.record import Record
from ledger.bestiary.values import ABILITY_NAMES, is_empty, mappings, prose, whole
from ledger.model.activity import Activity
from ledger.model.stats import ALL_SKILLS

FORMAT = "5e-database"
_SECTIONS: dict[str, Section] = {
    "special_abilities": "trait", "traits": "trait", "actions": "action", "bonus_actions": "bonus action",
    "reactions": "reaction", "legendary_actions": "legendary action", "mythic_actions": "legendary action",
    "lair_actions": "lair action",
}  # fmt: skip
DEFENCES = {"resist": "damage_resistances", "vulnerable": "damage_vulnerabilities", "immune": "damage_immunities"}
DEFENCES["immunities"] = "condition_immunities"
# With those of Open5e, which grew from the same files.
KEYS = frozenset({
    "name", "size", "armor_class", "hit_points", "hit_dice", "speed", "challenge_rating", "cr", "proficiency_bonus",
    "proficiencies", "ability_scores", "skills", "skill_bonuses", "saving_throws", "resistances_and_immunities",
    *_SECTIONS, *DEFENCES.values(), *ABILITY_NAMES.values(), *(f"{name}_save" for name in ABILITY_NAMES.values()),
    *(skill.replace("-", "_") for skill in ALL_SKILLS), *(f"{name}_json" for name in (*_SECTIONS, "skills", "speed")),
})  # fmt: skip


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
            bonuses[re.sub(r"^(?:skill|saving.throw)\W*", "", name)] = item.get("value")
        record.put("skills", bonuses, "proficiencies")
        record.put("saves", bonuses, "proficiencies")
    return record


def shared_fields(data: dict[str, Any]) -> Record:
    record = Record()
    record.take(data, size="size", type="type", ac="armor_class", hp="hit_points", speed="speed", **ABILITY_NAMES)
    record.take(data, cr="challenge_rating", pb="proficiency_bonus", **DEFENCES)
    if said := re.search(r"can take (\d) legendary", str(data.get("legendary_desc"))):
        record.put("legendary", said[1])
    if isinstance(bonus := data.get("initiative_bonus"), int) and bonus:
        record.put("initiative", f"{bonus:+}")
    record.actions = listed_actions(data, record)
    return record


def listed_actions(data: dict[str, Any], record: Record) -> list[ActionText]:
    found = []
    for key, section in _SECTIONS.items():
        listing = data.get(key)
        if isinstance(listing, str) and not is_empty(listing) and section != "action":
            listing = [{"name": section.title(), "desc": listing}]
        items = mappings(listing, key)
        if all(isinstance(item.get("order_in_statblock"), int) for item in items):
            items.sort(key=lambda item: item["order_in_statblock"])
        for item in items:
            # Open5e's second version keeps them all in one list.
            own = _SECTIONS.get(f"{item.get('action_type')}s".lower(), section)
            found.append(action(item, record)._replace(section=own))
    return found


def _uses(data: dict[str, Any]) -> str:
    """When it may be used, as a stat block puts that after a name."""
    usage = data.get("usage") or data.get("usage_limits") or {"type": data.get("uses_type")}
    if not isinstance(usage, dict):
        return ""
    kind = str(usage.get("type")).lower()
    number = usage.get("min_value") or usage.get("times") or usage.get("param") or data.get("uses_param")
    cost = data.get("legendary_action_cost") or data.get("legendary_cost")
    if "rest" in kind:
        return "Recharges after a Rest"
    if "recharge" in kind and number:
        return "Recharge 6" if number == 6 else f"Recharge {number}-6"
    form = str(data.get("limited_to_form") or data.get("form_condition") or "")
    return f"{number}/Day" if "day" in kind else f"Costs {cost} Actions" if cost in (2, 3) else form


def _armor_class(data: dict[str, Any], record: Record) -> object:
    """The first, as the stat block prints it. The others hold with a shield, a spell or a condition."""
    listed = [item if isinstance(item, dict) else {"value": item} for item in data["armor_class"]]
    if len(listed) > 1:
        shown = [whole(item.get("value"), "armor_class") for item in listed]
        record.assumed.append(f"AC {shown[0]}, the first of {' and '.join(map(str, shown[:5]))}")
    return listed[0].get("value") if listed else None


def action(data: dict[str, Any], record: Record) -> ActionText:
    name, text = str(data.get("name") or ""), str(data.get("desc") or "")
    if "(" not in name and (uses := _uses(data)):
        name = f"{name.rstrip('. ')} ({uses})"
    # The prose is the printed stat block. The fields beside it often lack the damage bonus.
    if text or not data.get("attack_bonus"):
        return ActionText(name, text)
    parts = [data, *mappings(data.get("damage"), "damage")]
    terms = [
        f"{part[key]} [{prose(part.get('damage_type'), 'damage_type')}]"
        for part in parts
        for key in ("damage_dice", "damage_bonus")
        if not is_empty(part.get(key))
    ]
    damage = actions.dice("+".join(terms).replace("+-", "-"), name, record.assumed) if terms else None
    hit = whole(data["attack_bonus"], f"attack_bonus of {name}", -20, 100)
    return ActionText(name, text, Activity.weapon(name, actions.guessed_kind(name, False, record.assumed), hit, damage))
