"""The `.monster` files of Tetra-cube's stat block generator, which hold what was typed and not the totals."""

import re
from functools import partial
from typing import Any

from ledger.bestiary import actions, values
from ledger.bestiary.record import Record
from ledger.bestiary.values import mappings, unreadable, whole
from ledger.model.creature import modifier
from ledger.model.stats import ABILITIES, ALL_SKILLS, SIZES

FORMAT = "Tetra-cube"
_SECTIONS: dict[str, actions.Section] = {
    "abilities": "trait", "actions": "action", "bonus": "bonus action", "bonusActions": "bonus action",
    "reactions": "reaction",
}  # fmt: skip
_SWITCHED: dict[str, tuple[str, actions.Section]] = {
    "islegendary": ("legendaries", "legendary action"), "ismythic": ("mythics", "legendary action"),
    "islair": ("lairs", "lair action"),
}  # fmt: skip
KEYS = frozenset({
    "name", "size", "cr", "speed", "hitdice", "armorname", "natarmorbonus", "shieldbonus", "sthrows", "skills",
    "damagetypes", "specialdamage", "conditions", *map(str.lower, _SECTIONS), *(key for key, _ in _SWITCHED.values()),
    *(f"{mode}speed" for mode in ("fly", "swim", "climb", "burrow")),
})  # fmt: skip
_HIT_DICE: dict[str, int] = dict(zip(SIZES, (4, 6, 8, 10, 12, 20), strict=True))
# Each armor's AC, and the most that Dex adds to it. Heavy armor takes no account of Dex.
_ARMOR = {
    "none": (10, 99), "mage armor": (10, 99), "natural armor": (10, 99), "padded": (11, 99), "leather": (11, 99),
    "studded leather": (12, 99), "studded": (12, 99), "hide": (12, 2), "chain shirt": (13, 2), "scale mail": (14, 2),
    "breastplate": (14, 2), "half plate": (15, 2), "ring mail": (14, 0), "chain mail": (16, 0), "splint": (17, 0),
    "plate": (18, 0),
}  # fmt: skip
# `[MON]`, `[STR ATK]`, `[CON SAVE]` and `[STR 2D6 + 1]`.
_SHORTHAND = re.compile(
    rf"(?i)\[(?:(mons?)|({'|'.join(ABILITIES)})? ?(?:(atk|save)|(\d{{0,3}})d(\d{{1,3}}))? ?(?:([+-]) ?(\d{{1,3}}))?)\]"
)


def knows(data: dict[str, Any]) -> bool:
    return "strpoints" in data


def read(data: dict[str, Any]) -> Record:
    record = Record()
    record.take(data, size="size", type="type", **{ability: f"{ability}points" for ability in ABILITIES})
    mods = {each: modifier(whole(data.get(f"{each}points"), f"{each}Points", 0, 50)) for each in ABILITIES}
    level = values.rating(data.get("cr"))
    pb = whole(data.get("customprof") or 2, "customProf", 1, 20) if level is None else values.proficiency(level)
    record.put("pb", pb)
    record.take(data, cr="cr")
    if said := re.search(r"can take (\d) legendary", str(data.get("legendariesdescription"))):
        record.put("legendary", said[1])
    record.put("ac", _armor_class(data, mods["dex"]), "the armor")
    record.put("hp", data.get("hptext") if data.get("customhp") else _hit_points(data, mods["con"]), "hpText")
    modes = {mode: data.get(f"{mode}speed") for mode in ("fly", "swim", "climb", "burrow")}
    modes |= {"walk": data.get("speed") or 0, "hover": bool(data.get("hover") and modes["fly"])}
    record.put("speed", data.get("speeddesc") if data.get("customspeed") else modes)
    saves = [str(item.get("name")).lower() for item in mappings(data.get("sthrows"), "sthrows")]
    record.put("saves", {ability: f"{mods[ability] + pb:+}" for ability in ABILITIES if ability in saves})
    # A note marks expertise.
    skills = {values.bonus_named(str(item.get("name"))): item for item in mappings(data.get("skills"), "skills")}
    trained = {
        skill: mods[ALL_SKILLS[skill]] + pb * (1 + ("note" in skills[skill])) for skill in ALL_SKILLS if skill in skills
    }
    record.put("skills", {skill: f"{bonus:+}" for skill, bonus in trained.items()})
    types = mappings(data.get("damagetypes"), "damagetypes") + mappings(data.get("specialdamage"), "specialdamage")
    for field in ("resist", "immune", "vulnerable"):
        record.put(
            field, "; ".join(str(item.get("name")) for item in types if str(item.get("type")).lower() == field[0])
        )
    record.put("immunities", data.get("conditions"), "conditions")
    sections = _SECTIONS | dict(pair for switch, pair in _SWITCHED.items() if data.get(switch))
    spelled = partial(_spelled_out, str(data.get("shortname") or data.get("name")), mods, pb)
    record.actions = [
        each._replace(text=_SHORTHAND.sub(spelled, each.text.replace("\t", " ")))
        for each in actions.listed(data, sections)
    ]
    return record


def _armor_class(data: dict[str, Any], dex: int) -> object:
    name = values.prose(data.get("armorname"), "armorName") or "none"
    if name == "other":
        return data.get("otherarmordesc")
    base, most = _ARMOR.get(name) or _ARMOR.get(name.removesuffix(" armor")) or (0, 0)
    if not base:
        raise unreadable("armorName", name, "an armor that the ledger knows")
    natural = whole(data.get("natarmorbonus") or 0, "natArmorBonus") if name == "natural armor" else 0
    return base + (min(dex, most) if most else 0) + natural + whole(data.get("shieldbonus") or 0, "shieldBonus")


def _hit_points(data: dict[str, Any], con: int) -> int:
    dice = whole(data.get("hitdice"), "hitDice", 0, 1000)
    return max(dice * (_HIT_DICE[values.size(data.get("size"), "size")] + 1) // 2 + dice * con, 1)


def _spelled_out(name: str, mods: dict[str, int], pb: int, found: re.Match[str]) -> str:
    monster, ability, roll, count, sides, sign, more = found.groups()
    if monster or not (ability or sides):
        return name[:120] if monster else found[0]
    bonus = (mods[ability.lower()] if ability else 0) + (int(sign + more) if sign else 0)
    if sides:
        dice = int(count or 1)
        return f"{max(dice * (int(sides) + 1) // 2 + bonus, 1)} ({dice}d{sides}{bonus:+})"
    if roll and roll.lower() == "save":
        return str(8 + pb + bonus)
    return f"{bonus + (pb if roll else 0):+}"
