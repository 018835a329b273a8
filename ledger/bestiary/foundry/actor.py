"""A monster or a character exported from Foundry, or kept in one of its packs."""

import math
from typing import Any

from ledger.bestiary import values
from ledger.bestiary.foundry import items, sheet
from ledger.bestiary.foundry.derived import SKILLS, Actor, advancements, identifier
from ledger.bestiary.foundry.document import Document, dig, is_attuned, system
from ledger.bestiary.record import Record
from ledger.bestiary.values import Unreadable, is_empty, mapping, mappings, unreadable, whole
from ledger.dice.notation import PHYSICAL
from ledger.model.stats import ABILITIES

FORMAT = "Foundry"
_DEFENCES = {"resist": "traits.dr", "immune": "traits.di", "vulnerable": "traits.dv", "immunities": "traits.ci"}
_METALS = {"sil": "silvered", "ada": "adamantine"}
# What Pathfinder, Starfinder and 3.5 have, and 5e has not.
_FOREIGN = ("saves", "attributes.savingthrows", "attributes.bab", "attributes.eac", "traits.size.value")

_DEX = "@abilities.dex.mod"
_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "armored": "@attributes.ac.armor + @attributes.ac.dex",
    "natural": "@attributes.ac.flat",
    "unarmored": f"10 + {_DEX}",
    "mage": f"13 + {_DEX}",
    "draconic": f"13 + {_DEX}",
    "unarmoredmonk": f"10 + {_DEX} + @abilities.wis.mod",
    "unarmoredbarb": f"10 + {_DEX} + @abilities.con.mod",
    "unarmoredbard": f"10 + {_DEX} + @abilities.cha.mod",
}


def knows(data: dict[str, Any]) -> bool:
    """Any system's actor, so that another game's is named as such."""
    root = data.get("system") or data.get("data")
    if not isinstance(root, dict) or "type" not in data:
        return False
    return "abilities" in root or bool({"items", "prototypetoken", "token"} & data.keys()) or not _is_ours(data)


def _system_name(data: dict[str, Any]) -> str:
    paths = ("_stats.systemid", "_stats.exportsource.systemid", "flags.exportsource.system")
    return next((str(name) for path in paths if (name := dig(data, path))), "")


def _is_ours(data: dict[str, Any]) -> bool:
    return _system_name(data).lower() in ("", "dnd5e")


def is_folder(data: dict[str, Any]) -> bool:
    return "sorting" in data and "_id" in data


def read(data: dict[str, Any]) -> Record:
    _check_is_a_5e_creature(data)
    record = Record()
    actor = Actor(data, record.assumed)
    for ability in ABILITIES:
        record.put(ability, actor.score(ability), f"abilities.{ability}.value")
    record.put("size", _size(actor), "traits.size")
    record.put("type", (actor.race and actor.race.stored("type.value")) or actor.stored("details.type"))
    record.put("pb", actor.pb)
    record.put("ac", armor_class(actor), "attributes.ac")
    record.put("hp", hit_points(actor), "attributes.hp.max")
    record.put("skills", {skill: f"{actor.skill(short):+}" for short, skill in SKILLS.items()})
    record.put("saves", {ability: f"{_save(actor, ability):+}" for ability in ABILITIES})
    _put_defences(actor, record)
    if actor.owned("spell") and (caster := actor.word("attributes.spellcasting")) in ("int", "wis", "cha"):
        record.put("caster", caster)
        record.put("spell-dc", actor.spell_dc, "the spell DC")
        if bonus := actor.spell_attack_bonus:
            record.put("spell-hit", actor.pb + actor.mod(caster) + bonus, "the spell attack bonus")
    record.put("attacks", items.extra_attacks(actor))
    if actor.type == "character" and "evasion" in map(identifier, actor.owned("feat")):
        record.put("evasion", True)
    record.put("pc", actor.type == "character" or None)
    _put_speeds(actor, record)
    record.actions = list(items.listed(actor))
    if actor.type == "character":
        character = sheet.read(actor)
        if record.has("hp") and isinstance(hp := actor.stored("attributes.hp.value"), int):
            character.note_wounds(hp, whole(*record.given("hp")))
        record.finish, record.book = character.complete, f"{character.year} rules"
    else:
        _put_what_it_spends(actor, record)
        traits = {str(item.source.get("name")) for item in actor.owned("feat")}  # Those are read from their text.
        unused = (each for each in sheet.unused_changes(actor) if each.item not in traits)
        record.assumed += [f"{each.effect} does nothing to {each.path}" for each in unused]
    return record


def _put_what_it_spends(actor: Actor, record: Record) -> None:
    """A monster's rating, its initiative, its legendary actions, and any slots that it has been given outright."""
    record.put("cr", actor.stored("details.cr"), "details.cr")
    record.put("legendary", actor.stored("resources.legact.max"))
    if bonus := actor.bonus(actor.formulas("attributes.init.bonus"), "initiative"):
        record.put("initiative", f"{actor.mod('dex') + bonus:+}")
    for level in range(1, 10):
        record.put(
            f"slot{level}", actor.stored(f"spells.spell{level}.override") or actor.stored(f"spells.spell{level}.value")
        )


def _check_is_a_5e_creature(data: dict[str, Any]) -> None:
    root, kind = system(data), str(data["type"]).lower()
    named = _system_name(data)
    shaped = isinstance(dig(root, "abilities.str"), dict) and "value" in root["abilities"]["str"]
    foreign = any(dig(root, path) is not None for path in _FOREIGN)
    if not _is_ours(data) or (not named and kind not in ("group", "encounter") and (foreign or not shaped)):
        which = f" ({named[:30]})" if named else ""
        raise Unreadable(f"it is from another game system{which}; the ledger reads Foundry's dnd5e")
    if kind not in ("npc", "character"):
        raise unreadable("type", data["type"], "a monster (npc) or a character")


def _size(actor: Actor) -> object:
    if size := actor.word("traits.size"):
        return size
    steps = advancements(actor.race, "size") if actor.race else []
    return dig(steps[0], "value.size") if steps else None


def _put_defences(actor: Actor, record: Record) -> None:
    """Magic and some metals may bypass the physical types. Before 2.1, `physical` was a type of its own."""
    for field, path in _DEFENCES.items():
        names, bypasses = actor.words(f"{path}.value"), actor.words(f"{path}.bypasses")
        physical = [name for name in names if name in PHYSICAL] if bypasses else []
        names = [name for name in names if name not in physical and name != "physical"] + ["nonmagical"] * (
            "physical" in names
        )
        if physical:
            metals = " or ".join(_METALS.get(each, each) for each in bypasses if each != "mgc")
            source = "nonmagical attacks" if "mgc" in bypasses else "attacks"
            names.append(f"{', '.join(physical)} from {source}" + f" that aren't {metals}" * bool(metals))
        record.put(field, "; ".join([*names, actor.word(f"{path}.custom")]).strip("; "), path)


def _save(actor: Actor, ability: str) -> int:
    multiplier = 1 if actor.flag("diamondsoul") else actor.multiplier(f"abilities.{ability}.proficient")
    parts = actor.formulas(f"abilities.{ability}.bonuses.save") + actor.formulas("bonuses.abilities.save")
    mod = actor.mod(ability)
    return mod + math.floor(multiplier * actor.pb) + actor.bonus(parts, "saves", mod=mod)


def _put_speeds(actor: Actor, record: Record) -> None:
    if actor.stored("attributes.movement") is None and actor.stored("attributes.speed"):
        # Before 1.1, speeds were prose.
        written = [actor.word(f"attributes.speed.{part}") for part in ("value", "special")]
        record.put("speed", ", ".join(filter(None, written)), "attributes.speed")
        return
    speeds = {mode: actor.speed(mode) for mode in ("walk", "fly", "swim", "climb", "burrow")}
    if speeds["walk"]:
        speeds["walk"] = max(speeds["walk"] + actor.bonus(actor.formulas("attributes.movement.bonus"), "speed"), 0)
    hovers = values.truth(actor.word("attributes.movement.hover")) or (
        actor.race and actor.race.stored("movement.hover")
    )
    if any(feet is not None for feet in speeds.values()):
        record.put("speed", {**speeds, "hover": bool(hovers)}, "attributes.movement")


def _armor_type(item: Document) -> str:
    return item.word("type.value") or item.word("armor.type")


def _armor_value(item: Document) -> int:
    magic = item.number("armor.magicalbonus") if is_attuned(item.source) else 0
    return (item.number("armor.value") or 0) + (magic or 0)


def armor_class(actor: Actor) -> object:
    calc = actor.word("attributes.ac.calc")
    several = actor.stored("attributes.ac.calcs") is not None
    if (fixed := actor.number("attributes.ac.override")) is not None:
        return fixed
    if calc == "flat":
        return actor.number("attributes.ac.flat")
    if not calc and not several:  # Before 1.4 the total was typed in.
        return actor.number("attributes.ac.value")
    worn = [item for item in actor.owned("equipment") if item.stored("equipped")]
    armor = next((item for item in worn if _armor_type(item) in ("light", "medium", "heavy", "natural")), None)
    shield = next((item for item in worn if _armor_type(item) == "shield"), None)
    given = {"attributes_ac_armor": (_armor_value(armor) if armor else 0) or 10}
    most = armor.number("armor.dex") if armor else None
    for ability in ABILITIES:
        allowed = actor.mod(ability) if most is None else min(actor.mod(ability), most)
        given[f"attributes_ac_clamped_{ability}"] = 0 if armor and _armor_type(armor) == "heavy" else allowed
    given["attributes_ac_dex"] = given["attributes_ac_clamped_dex"]
    given["attributes_ac_base"] = given["attributes_ac_armor"]
    formulas = _choices(actor, calc, bool(armor), bool(shield)) if several else [_formula(actor, calc)]
    base = max(actor.worked_out(formula, "the AC formula", **given) for formula in formulas)
    bonus = actor.bonus(actor.formulas("attributes.ac.bonus"), "AC") + (_armor_value(shield) if shield else 0)
    return max(base + bonus, actor.changed(0, "attributes.ac.min") or 0)


def _formula(actor: Actor, calc: str) -> str:
    if calc == "custom":
        return actor.word("attributes.ac.formula") or _FORMULAS["default"]
    if calc == "natural" and is_empty(actor.stored("attributes.ac.flat")):
        return str(actor.number("attributes.ac.flat") or _missing("attributes.ac.flat"))
    if calc not in _FORMULAS:
        raise unreadable("attributes.ac.calc", calc, "a way of working out AC that the ledger knows")
    return _FORMULAS[calc]


def _missing(path: str) -> int:
    raise Unreadable(f"{path} is missing")


def _choices(actor: Actor, calc: str, armored: bool, shielded: bool) -> list[object]:
    """From dnd5e 6 an actor has several formulas, and the best that applies counts."""
    choices: list[object] = []
    for name in filter(None, [*actor.words("attributes.ac.calcs"), calc]):
        needs_bare_skin = name.startswith("unarmored") or name in ("mage", "draconic")
        if not (armored and needs_bare_skin) and not (shielded and name in ("unarmoredmonk", "unarmoredbard")):
            choices.append(_formula(actor, name))
    for custom in mappings(actor.stored("attributes.ac.formulas"), "attributes.ac.formulas"):
        if custom.get("armored") in (None, armored) and custom.get("shielded") in (None, shielded):
            choices.append(custom.get("formula") or 0)
    choices += [change.value for change in actor.changes("attributes.ac.formulas")]
    return choices or [_formula(actor, "natural")]


def hit_points(actor: Actor) -> object:
    """The maximum. A character's is stored only when someone has overridden it."""
    if not is_empty(actor.stored("attributes.hp.max")):
        return actor.number("attributes.hp.max")
    gains = [gain for item in actor.owned("class") for gain in _gains(item)]
    if not gains or len(gains) < actor.level:
        current = actor.stored("attributes.hp.value")
        if current:
            actor.assumed.append("its current HP is its maximum")
        return current
    total = sum(max(gain + actor.mod("con"), 1) for gain in gains)
    total += actor.level * actor.bonus(actor.formulas("attributes.hp.bonuses.level"), "HP")
    total += actor.bonus(actor.formulas("attributes.hp.bonuses.overall"), "HP")
    return actor.changed(total, "attributes.hp.max")


def _gains(item: Document) -> list[int]:
    """What each level in a class gave, before Constitution."""
    gains = []
    for step in advancements(item, "hitpoints")[:1]:
        die = (item.word("hd.denomination") or item.word("hitdice")).removeprefix("d")
        sides = whole(die, "a class's hit die", 1, 100)
        taken = mapping(step.get("value"), "a class's hit points")
        for level in range(1, whole(item.stored("levels") or 1, "a class's levels", 0, 40) + 1):
            if gain := dig(taken, str(level)):
                fixed = {"max": sides, "avg": sides // 2 + 1}.get(str(gain).lower())
                gains.append(fixed or whole(gain, "a class's hit points"))
    return gains
