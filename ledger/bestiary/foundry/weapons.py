"""An actor's attacks. Up to 3.x an item describes its attack itself; from 4.0 it has activities."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from ledger.base.refusal import Refusal
from ledger.base.text import shortened
from ledger.bestiary import actions
from ledger.bestiary.foundry.derived import Actor
from ledger.bestiary.foundry.document import Document, dig, is_attuned
from ledger.bestiary.foundry.formulas import LONGEST, Unworkable
from ledger.bestiary.prose.damage import Part, labelled
from ledger.bestiary.values import mapping, mappings, truth, whole
from ledger.dice.notation import DAMAGE_TYPES, PHYSICAL
from ledger.model.activity import Activity
from ledger.model.stats import ABILITIES

# A formula, and its type of damage.
Formula = tuple[str, str | None]
# A label gives its type only to the term just before it.
_LABELLED = re.compile(
    rf"(?i)([+-]? ?(?:\([^()]{{0,80}}\)|[\w@.]|(?<=[a-z])-(?=[a-z])){{1,80}}+) ?\[({'|'.join(DAMAGE_TYPES)})\]"
)


class Attack(NamedTuple):
    ranged: bool
    spell: bool
    ability: str
    bonus: object
    flat: bool
    damage: list[Formula]


def read(actor: Actor, item: Document, name: str, two_handed: bool = False) -> Activity | None:
    """The item's first attack, if it has one."""
    listed = _attack_activities(item)
    attack = _from_activity(item, listed[0], two_handed) if listed else _from_item(item, two_handed)
    return _weapon(actor, item, name, attack) if attack else None


def in_hand_first(actor: Actor) -> list[Document]:
    """Its weapons and features. The first weapon is the default."""
    return sorted(actor.owned("weapon", "feat"), key=lambda item: not item.stored("equipped"))


def further(actor: Actor, item: Document, first: Activity) -> Iterator[Activity]:
    """The item's other attacks, such as a flaming blade's when it is alight."""
    for number, activity in enumerate(_attack_activities(item)[1:], 2):
        weapon = _weapon(actor, item, first.name, _from_activity(item, activity))
        if weapon != first:
            yield attrs.evolve(weapon, name=str(activity.get("name") or f"{first.name} {number}"))


def _attack_activities(item: Document) -> list[dict[str, Any]]:
    return [each for each in activities(item).values() if str(each.get("type")).lower() == "attack"]


def activities(item: Document) -> dict[str, dict[str, Any]]:
    listed = mapping(item.stored("activities"), "activities")
    return {name: mapping(activity, "an activity") for name, activity in listed.items()}


def formulas(activity: dict[str, Any]) -> list[Formula]:
    return [part for each in mappings(dig(activity, "damage.parts"), "damage.parts") if (part := part_of(each))[0]]


def rolled(actor: Actor, parts: list[Formula], mod: int) -> list[Part]:
    return [Part(str(actor.roll(each, mod=mod)), kind) for part in parts for each, kind in _by_type(*part)]


def _by_type(formula: str, kind: str | None) -> list[Formula]:
    if len(formula) > LONGEST:
        raise Unworkable
    rest = _LABELLED.sub("", formula)
    return [(rest, kind)] * bool(rest.strip()) + [(term, label.lower()) for term, label in _LABELLED.findall(formula)]


def _item_type(item: Document) -> str:
    return item.word("type.value") or item.word("weapontype")


def _from_activity(item: Document, activity: dict[str, Any], two_handed: bool = False) -> Attack:
    reach = dig(activity, "attack.type.value")
    spell = dig(activity, "attack.type.classification") == "spell"
    damage = formulas(activity)
    base, kind = _base(item, two_handed)
    if base and item.type == "weapon" and dig(activity, "damage.includebase") is not False:
        # Foundry adds the modifier to a weapon's dice, but not to a fixed amount or an innate spell.
        innate = spell and _item_type(item) == "natural"
        if "@mod" not in base and re.search(r"d\d|@scale", base) and not innate:
            base += " + @mod"
        damage.insert(0, (base, kind))
    return Attack(
        reach == "ranged" if reach else _item_type(item) in ("simpler", "martialr"),
        spell,
        str(dig(activity, "attack.ability") or ""),
        dig(activity, "attack.bonus"),
        bool(dig(activity, "attack.flat")),
        damage,
    )


def _base(item: Document, two_handed: bool) -> Formula:
    """An enchantment, such as a monk's, may replace the dice. In two hands they are the next larger, unless given."""
    stored = mapping(item.stored("damage.base"), "damage.base")
    base, kind = part_of(stored)
    if truth(item.word("damage.base.custom.enabled")):
        base = item.word("damage.base.custom.formula")
    elif two_handed and stored.get("denomination"):
        larger = stored | {"denomination": min(whole(stored["denomination"], "damage.base") + 2, 12)}
        base = part_of(mapping(item.stored("damage.versatile"), "damage.versatile"))[0] or part_of(larger)[0]
    return base, kind


def part_of(part: dict[str, Any]) -> Formula:
    kind = _type(part.get("types"))
    if dig(part, "custom.enabled"):
        return str(dig(part, "custom.formula") or ""), kind
    dice = f"{part['number']}d{part['denomination']}" if part.get("number") and part.get("denomination") else ""
    return " + ".join(str(term) for term in (dice, part.get("bonus")) if term), kind


def _type(types: object) -> str | None:
    """Of several to choose from, a weapon's ordinary one. A rider that lists them all has its weapon's."""
    listed = [
        kind for each in (types if isinstance(types, list) else ()) if (kind := str(each).lower()) in DAMAGE_TYPES
    ]
    if len(listed) == len(DAMAGE_TYPES):
        return None
    return min(listed, key=lambda kind: kind not in PHYSICAL, default=None)


def _from_item(item: Document, two_handed: bool) -> Attack | None:
    kind = item.word("actiontype")
    if kind not in ("mwak", "rwak", "msak", "rsak"):
        return None
    damage = old_formulas(item)
    if two_handed and damage and (versatile := item.word("damage.versatile")):
        damage[0] = versatile, damage[0][1]
    bonus = item.stored("attack.bonus") or item.stored("attackbonus")
    flat = bool(item.stored("attack.flat"))
    return Attack(kind[0] == "r", kind[1] == "s", item.word("ability"), bonus, flat, damage)


def old_formulas(item: Document) -> list[Formula]:
    parts = item.stored("damage.parts")
    listed = parts if isinstance(parts, list) else []
    return [(str(each[0]), _type(each[1:])) for each in listed if isinstance(each, list) and each and each[0]]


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


def _weapon(actor: Actor, item: Document, name: str, attack: Attack) -> Activity:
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
        (first, kind), *more = attack.damage
        parts = [(" + ".join(map(str, [first, magic])), kind), *more]
        parts += [(str(bonus), kind) for bonus in actor.formulas(f"{group}.damage")]
        try:
            damage = labelled(rolled(actor, parts, mod))
        except (Unworkable, Refusal):
            formula = shortened(" + ".join(formula for formula, _ in parts), 40)
            actor.assumed.append(f'{name} deals no damage ("{formula}" could not be worked out)')
    weapon = Activity.weapon(name, _kind(actor, item, name, attack), hit, damage, attack.ranged)
    if magic or "mgc" in item.words("properties"):
        weapon = weapon.with_words({"magical": True})
    return weapon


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
