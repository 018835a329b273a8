"""What the fields of a character's spell, feature or item say that it does."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ledger.base.refusal import Refusal
from ledger.bestiary.character import Words
from ledger.bestiary.foundry import weapons
from ledger.bestiary.foundry.derived import Actor
from ledger.bestiary.foundry.document import Document, dig
from ledger.bestiary.foundry.formulas import Unworkable
from ledger.bestiary.prose import damage
from ledger.bestiary.values import mapping, mappings, prose, whole
from ledger.model.stats import ABILITIES, LASTING

_OLD_TYPES = {"save": "save", "heal": "heal", "msak": "attack", "rsak": "attack"}


def activities(item: Document) -> list[dict[str, Any]]:
    """Up to 3.x an item describes its one use itself."""
    if listed := weapons.activities(item):
        return list(listed.values())
    kind = item.word("actiontype")
    parts = [{"custom": {"enabled": True, "formula": each}, "types": [of]} for each, of in weapons.old_formulas(item)]
    scaling = item.word("save.scaling")
    dc = {"calculation": "spellcasting" if scaling == "spell" else scaling, "formula": item.stored("save.dc")}
    old = {
        "type": _OLD_TYPES.get(kind, "utility"),
        "activation": item.stored("activation"),
        "attack": {"type": {"value": "ranged" if kind == "rsak" else "melee"}},
        "save": {"ability": item.word("save.ability"), "dc": dc},
        "damage": {"parts": parts, "onsave": "half" if "half as much" in item.word("description.value") else ""},
        "healing": parts[0] if parts else None,
    }
    return [old]


def cost(item: Document, activity: dict[str, Any]) -> Words:
    own = item.type != "spell" or dig(activity, "activation.override")
    kind = str(dig(activity, "activation.type") or "").lower() if own else item.word("activation.type")
    return {"cost": kind} if kind in ("bonus", "reaction") else {"cost": "free"} if kind in ("", "special") else {}


def words(actor: Actor, item: Document, activity: dict[str, Any]) -> Words:
    """Those of an activity that rolls a save, damage or healing, or of a spell's attack. Otherwise none."""
    kind = str(activity.get("type")).lower()
    with suppress(Unworkable, Refusal):
        mod = actor.mod(item.word("ability") or actor.word("attributes.spellcasting"))
        if kind == "heal" and cost(item, activity) != {"cost": "reaction"}:  # That is how Foundry lessens damage.
            healing = mapping(activity.get("healing"), "healing")
            amount = damage.total(weapons.rolled(actor, [weapons.part_of(healing)], mod))
            word = "temp" if "temphp" in str(healing.get("types")) else "heal"
            return {word: amount} | _higher(item, healing)
        if kind not in ("save", "damage") and (kind, item.type) != ("attack", "spell"):
            return {}
        if "healing" in str(dig(activity, "damage.parts")):
            return {}
        found = damage.words(weapons.rolled(actor, weapons.formulas(activity), mod))
        for part in mappings(dig(activity, "damage.parts"), "damage.parts")[:1]:
            found |= _higher(item, part)
        if kind == "attack":
            return (
                {"hit": "spell"} | ({"ranged": True} if dig(activity, "attack.type.value") == "ranged" else {}) | found
            )
        if kind == "save":
            return _save(actor, item, activity, found)
        is_rider = item.type != "spell" and cost(item, activity) == {"cost": "free"}
        return {"extra" if is_rider and word == "damage" else word: value for word, value in found.items()}
    return {}


def _higher(item: Document, part: dict[str, Any]) -> Words:
    number, sides = dig(part, "scaling.number") or 1, part.get("denomination")
    if item.type != "spell" or dig(part, "scaling.mode") != "whole" or not sides:
        return {}
    return {"higher": f"{whole(number, 'scaling', 1, 20)}d{whole(sides, 'scaling', 1, 100)}"}


def _save(actor: Actor, item: Document, activity: dict[str, Any], dice: Words) -> Words:
    ability = prose(dig(activity, "save.ability"), "save.ability")[:3]
    results = dice | dict(_conditions(item, activity))
    if ability not in ABILITIES or not results:
        return {}
    is_the_casters = item.type == "spell" and dig(activity, "save.dc.calculation") == "spellcasting"
    found: Words = {"save": ability} | ({} if is_the_casters else {"dc": whole(actor.dc(activity, "save"), "DC", 0)})
    return found | results | ({"half": True} if dice and dig(activity, "damage.onsave") == "half" else {})


def _conditions(item: Document, activity: dict[str, Any]) -> Iterator[tuple[str, str | int]]:
    given = [each.get("_id") for each in mappings(activity.get("effects"), "an activity's effects")]
    for effect in mappings(item.source.get("effects"), "an item's effects"):
        statuses = prose(effect.get("statuses"), "statuses").split(", ")
        if effect.get("_id") in given and (names := [each for each in (*LASTING, "prone") if each in statuses]):
            yield "gives", ",".join(names)
            seconds = whole(dig(effect, "duration.seconds") or 0, "a duration", 0)
            if rounds := whole(dig(effect, "duration.rounds") or seconds // 6, "a duration", 0):
                yield "rounds", rounds
            return
