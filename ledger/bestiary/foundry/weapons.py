"""An actor's attacks. Up to 3.x an item describes its attack itself; from 4.0 it has activities."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ledger.base.text import shortened
from ledger.bestiary import actions
from ledger.bestiary.actions import Action
from ledger.bestiary.foundry.data import Actor, Document, identifier
from ledger.bestiary.foundry.effects import dig, is_attuned
from ledger.bestiary.foundry.formulas import Unworkable
from ledger.bestiary.values import mapping, mappings, whole
from ledger.model.creature import ABILITIES, Weapon

_EXTRA_ATTACKS = {"extra-attack": 2, "two-extra-attacks": 3, "three-extra-attacks": 4, "thirsting-blade": 2}


class Attack(NamedTuple):
    ranged: bool
    spell: bool
    ability: str
    bonus: object
    flat: bool
    damage: list[str]


def listed(actor: Actor) -> Iterator[Action]:
    """What is in hand comes first, since the first weapon is the default."""
    for item in sorted(actor.owned("weapon", "feat"), key=lambda item: not item.stored("equipped")):
        name = str(item.source.get("name") or "Attack")
        if actions.is_multiattack(name):
            yield Action(name, _text(item))
        elif attack := _from_activity(item) or _from_item(item):
            weapon = _weapon(actor, item, name, attack)
            _compare_with_text(actor, item, weapon)
            yield Action(name, "", weapon)


def extra_attacks(actor: Actor) -> int | None:
    """A character's number of attacks, which Foundry leaves to the names of its features."""
    features = [identifier(item) for item in actor.owned("feat")]
    counts = [count for start, count in _EXTRA_ATTACKS.items() if any(f.startswith(start) for f in features)]
    fighter = actor.levels.get("fighter", 0)
    counts += [count for level, count in ((5, 2), (11, 3), (20, 4)) if fighter >= level]
    return max(counts, default=None)


def _text(item: Document) -> str:
    """Its description, with each link as its label or else as one word."""
    text = str(item.stored("description.value") or "")[:4000]
    link = r"(?:\[\[[^\[\]]*\]\]|(?:@|&(?:amp;)?)\w+\[[^\[\]]*\])(?:\{([^{}]*)\})?"
    return re.sub(link, lambda found: found[1] or "linked", text)


def _item_type(item: Document) -> str:
    return item.word("type.value") or item.word("weapontype")


def _from_activity(item: Document) -> Attack | None:
    activities = mappings(list(mapping(item.stored("activities"), "activities").values()), "activities")
    activity = next((activity for activity in activities if str(activity.get("type")).lower() == "attack"), None)
    if not activity:
        return None
    reach = dig(activity, "attack.type.value")
    spell = dig(activity, "attack.type.classification") == "spell"
    damage = [_part(part) for part in mappings(dig(activity, "damage.parts"), "damage.parts")]
    base = _part(mapping(item.stored("damage.base"), "damage.base"))
    if base and item.type == "weapon" and dig(activity, "damage.includebase") is not False:
        # Foundry adds the modifier to a weapon's dice, but not to a fixed amount or an innate spell.
        innate = spell and _item_type(item) == "natural"
        if "@mod" not in base and re.search(r"d\d|@scale", base) and not innate:
            base += " + @mod"
        damage.insert(0, base)
    return Attack(
        reach == "ranged" if reach else _item_type(item) in ("simpler", "martialr"),
        spell,
        str(dig(activity, "attack.ability") or ""),
        dig(activity, "attack.bonus"),
        bool(dig(activity, "attack.flat")),
        list(filter(None, damage)),
    )


def _part(part: dict[str, Any]) -> str:
    if dig(part, "custom.enabled"):
        return str(dig(part, "custom.formula") or "")
    dice = f"{part['number']}d{part['denomination']}" if part.get("number") and part.get("denomination") else ""
    return " + ".join(str(term) for term in (dice, part.get("bonus")) if term)


def _from_item(item: Document) -> Attack | None:
    kind = item.word("actiontype")
    if kind not in ("mwak", "rwak", "msak", "rsak"):
        return None
    parts = item.stored("damage.parts")
    damage = [str(part[0]) for part in parts if isinstance(part, list) and part] if isinstance(parts, list) else []
    bonus = item.stored("attack.bonus") or item.stored("attackbonus")
    flat = bool(item.stored("attack.flat"))
    return Attack(kind[0] == "r", kind[1] == "s", item.word("ability"), bonus, flat, list(filter(None, damage)))


def _modifier(actor: Actor, item: Document, attack: Attack) -> int:
    if attack.ability in (*ABILITIES, "none"):
        return actor.mod(attack.ability)
    if attack.ability == "spellcasting" or attack.spell:
        return actor.mod(actor.word("attributes.spellcasting") or "int")
    innate = _item_type(item) == "natural" or (item.type == "feat" and actor.type == "npc")
    if "fin" in item.words("properties") or (innate and item.stored("activities")):
        return max(actor.mod("str"), actor.mod("dex"))
    # A melee weapon that is thrown still uses Strength.
    shot = attack.ranged and _item_type(item) not in ("simplem", "martialm")
    return actor.mod("dex" if shot else "str")


def _is_proficient(actor: Actor, item: Document) -> bool:
    if item.stored("proficient") is not None:
        return bool(item.stored("proficient"))
    if actor.type == "npc" or item.type == "feat" or _item_type(item) == "natural":
        return True
    trained = actor.words("traits.weaponprof.value")
    return _item_type(item)[:3] in trained or item.word("type.baseitem") in trained


def _weapon(actor: Actor, item: Document, name: str, attack: Attack) -> Weapon:
    mod = _modifier(actor, item, attack)
    magic = (item.number("magicalbonus") or 0) if is_attuned(item.source) else 0
    group = f"bonuses.{'r' if attack.ranged else 'm'}{'s' if attack.spell else 'w'}ak"
    hit = actor.bonus([attack.bonus] if attack.bonus else [], name, mod=mod)
    if not attack.flat:
        hit += mod + magic + actor.pb * _is_proficient(actor, item)
        hit += actor.bonus(actor.formulas(f"{group}.attack"), name, mod=mod)
    hit = whole(hit, f"the attack bonus of {shortened(name)}", -100, 100)
    damage = None
    if attack.damage:
        formula = " + ".join(map(str, [*attack.damage, magic, *actor.formulas(f"{group}.damage")]))
        try:
            damage = str(actor.roll(formula, mod=mod))
        except Unworkable:
            actor.assumed.append(f'{name} deals no damage ("{shortened(formula, 40)}" could not be worked out)')
    return Weapon(name, _kind(actor, item, name, attack), hit, damage, attack.ranged)


def _kind(actor: Actor, item: Document, name: str, attack: Attack) -> str:
    if attack.spell:
        return "spell"
    named = actions.kind_of(name) or actions.kind_of(item.word("type.baseitem"))
    if named in ("unarmed", "dagger"):
        return named
    if "lgt" in item.words("properties"):
        return "light"
    # Monsters' rocks and swords are often filed as natural, and their claws as simple weapons.
    if by_name := actor.type == "npc" and actions.kind_of(name):
        return by_name
    return "natural" if _item_type(item) == "natural" or item.type == "feat" else "other"


def _compare_with_text(actor: Actor, item: Document, weapon: Weapon) -> None:
    printed = actions.weapon(Action(weapon.name, _text(item)), [])
    if printed and printed.hit not in (None, weapon.hit):
        actor.assumed.append(f"{weapon.name} hits at {weapon.hit:+} as in Foundry, not its text's {printed.hit:+}")
    if printed and printed.damage not in (None, weapon.damage):
        rolled = weapon.damage or "nothing"
        actor.assumed.append(f"{weapon.name} deals {rolled} as in Foundry, not its text's {printed.damage}")
