"""A character's classes, weapons, features, spells and items, and what it has spent."""

import re
from typing import Any

from ledger.bestiary.character import Character, Class, Option, Words, clean, wielded
from ledger.bestiary.foundry import powers, weapons
from ledger.bestiary.foundry.derived import Actor, identifier
from ledger.bestiary.foundry.document import Change, Document, dig, is_attuned
from ledger.bestiary.prose import traits
from ledger.bestiary.values import Unreadable, is_empty, mapping, mappings, whole
from ledger.library.classes import PACT
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import HIT_DICE

_RESTS: dict[str, w.Recovery] = {
    "sr": "short", "lr": "long", "day": "long", "dawn": "long", "dusk": "long", "turn": "turn", "turnstart": "turn",
}  # fmt: skip
_SOONEST: tuple[w.Recovery, ...] = ("turn", "short", "long")
_NEVER: w.Recovery = "never"
_ROLL_MODE = re.compile(r"abilities\.(str|dex|con|int|wis|cha)\.(save|check)\.roll\.mode")
# What an effect may change that bears on no number in a fight.
_HARMLESS = re.compile(
    r"name|img|rarity|price|weight|description|properties|attunement|senses|languages|[a-z]+prof\b|tools\.|^atl\.|token"
    r"|encumbrance|powerfulbuild|halflingnimbleness|\.passive|^details\.|^range\.|^none$|^$"
)
# Stored values that bear on a number and have no place on a sheet here.
_UNUSED = {
    "attributes.init.bonus": "initiative",
    "attributes.hp.temp": "temporary HP",
    "attributes.hp.tempmax": "its HP maximum",
    "attributes.exhaustion": "exhaustion",
    "attributes.concentration.bonuses.save": "concentration",
    "attributes.death.bonuses.save": "death saves",
    "bonuses.msak.damage": "melee spell damage",
    "bonuses.rsak.damage": "ranged spell damage",
    "traits.dm.amount": "the damage that it takes",
}
_FLAGS = (
    "elvenaccuracy", "halflinglucky", "initiativeadv", "initiativealert", "meleecriticaldamagedice", "reliabletalent",
    "spellcriticalthreshold", "weaponcriticalthreshold",
)  # fmt: skip


def read(actor: Actor) -> Character:
    """Call it once the totals are worked out, since it names the effects that none of them used."""
    rules = (item.word("source.rules") for item in actor.owned("class"))
    character = Character(2024 if "2024" in rules else 2014, _classes(actor))
    _read_slots(actor, character)
    armed = [item for item in weapons.in_hand_first(actor) if _read_weapon(actor, item, character)]
    reader = _Items(actor, character)
    for item in actor.owned("feat", "weapon", "equipment", "consumable", "tool"):
        reader.read(item, item in armed)
    reader.read_spells()
    _name_what_is_left(actor, character)
    return character


def _name(item: Document) -> str:
    return clean(item.source.get("name"))


def _classes(actor: Actor) -> list[Class]:
    """The first is the one that it started in."""
    found = []
    first = actor.stored("details.originalclass")
    for item in sorted(actor.owned("class"), key=lambda item: item.source.get("_id") != first):
        name = identifier(item)
        subclass = next((each for each in actor.owned("subclass") if each.word("classidentifier") == name), None)
        ways = [each.word("spellcasting.progression") for each in (subclass, item) if each]
        slots = next((way for way in ways if way not in ("", "none")), "")
        called = _name(subclass) if subclass else item.word("subclass")
        found.append(Class(name, actor.levels[name], called, slots))
    return found


def _read_slots(actor: Actor, character: Character) -> None:
    for stored, name in [*((f"spell{level}", f"slot{level}") for level in range(1, 10)), ("pact", PACT)]:
        for word, counts in (("override", character.slots), ("value", character.left)):
            if not is_empty(count := actor.stored(f"spells.{stored}.{word}")):
                counts[name] = whole(count, f"spells.{stored}.{word}", 0, 100)
    used = (item.stored("hd.spent") or item.stored("hitdiceused") or 0 for item in actor.owned("class"))
    character.spent[HIT_DICE] = sum(whole(each, "the hit dice spent", 0) for each in used)
    for each in mapping(actor.stored("resources"), "resources").values():
        if dig(each, "label") and each.get("max"):
            most, per = whole(each["max"], "a resource", 0), next(filter(each.get, ("sr", "lr")), "")
            spent = most - whole(each.get("value") or 0, "a resource", 0)
            name = character.count(clean(each["label"]), most, spent, _RESTS.get(per, "never"))
            character.options.append(Option(name, own=(Activity(name),)))


def _read_weapon(actor: Actor, item: Document, character: Character) -> bool:
    name, properties = _name(item), item.words("properties")
    weapon = None if traits.is_multiattack(name) else weapons.read(actor, item, name)
    if weapon is None:
        return False
    marks = {"fin": "finesse", "two": "two-handed", "sil": "silvered"}
    words: Words = {word: True for short, word in marks.items() if short in properties}
    if item.word("type.baseitem") in actor.words("traits.weaponprof.mastery.value"):
        words["mastery"] = item.word("mastery")
    larger = weapons.read(actor, item, name, two_handed=True) if "ver" in properties else None
    character.weapons.append(wielded(weapon, words, larger.dice if larger else None))
    character.weapons += [wielded(each, words) for each in weapons.further(actor, item, weapon)]
    for each in weapons.activities(item).values():
        if dig(each, "attack.critical.threshold") or dig(each, "damage.critical.bonus"):
            character.leave_out(f"{name}'s critical hits", "they are as any weapon's")
    return True


class _Items:
    def __init__(self, actor: Actor, character: Character) -> None:
        self.actor, self.character = actor, character
        self.counted = {change.item for change in actor.lasting_changes(applied=True)}
        self.has_effect = self.counted | {change.item for change in actor.lasting_changes(applied=False)}
        # Foundry keeps a copy of each spell that an item casts.
        self.cast_by = {
            str(dig(each.source, "flags.dnd5e.cachedfor")).partition(".Item.")[2]: each for each in actor.owned("spell")
        }

    def read(self, item: Document, armed: bool) -> None:
        name, verb = _name(item), "act" if item.type == "feat" else "item"
        if traits.is_multiattack(name) or not is_attuned(item.source) or item.stored("quantity") == 0:
            return
        pool = self._count(item, mapping(item.stored("uses"), "uses"), name)
        is_magic = item.type == "feat" or "mgc" in item.words("properties")
        listed = powers.activities(item)
        casts = [each for each in listed if each.get("type") == "cast" and self._read_cast(item, each, pool)]
        found = [(each, powers.words(self.actor, item, each)) for each in listed]
        # Of mundane gear, only what is thrown at a foe, such as acid.
        found = [(each, words) for each, words in found if words and (is_magic or {"save", "damage"} <= words.keys())]
        own = []
        for number, (each, words) in enumerate(found, 1):
            title = name if len(found) == 1 and not armed else clean(each.get("name") or f"{name} {number}")
            spends = self._spends(item, each, pool, title)
            own.append(Activity(title, verb, words | powers.cost(item, each) | spends))
        is_worn = bool(item.stored("armor.value") and item.type == "equipment")
        is_read = bool(armed or casts or is_worn) or str(item.source.get("name")) in self.has_effect
        if not own and pool and item.type == "feat" and not casts:
            own.append(Activity(name, verb, powers.cost(item, listed[0])))
        if own or item.type == "feat" or (is_magic and not is_read):
            counted = str(item.source.get("name")) in self.counted
            self.character.options.append(Option(name, verb, own=tuple(own), counted=counted, is_read=is_read))

    def _count(self, item: Document, uses: dict[str, Any], name: str) -> str:
        """Note the pool of an item or of one of its activities, and give its name if it has one."""
        if is_empty(uses.get("max")):
            return ""
        try:
            most = whole(self.actor.worked_out(uses["max"], "uses.max"), "uses.max", 0)
        except Unreadable:
            self.character.leave_out(f"{name}'s uses", "their number could not be worked out")
            return ""
        left = uses.get("value")
        spent = whole(uses.get("spent") or 0, "uses.spent") if left is None else most - whole(left, "uses.value")
        recovery = uses.get("recovery")
        ways = mappings(recovery, "uses.recovery") if isinstance(recovery, list) else [{"period": uses.get("per")}]
        full = {_RESTS.get(str(each.get("period")).lower()) for each in ways if each.get("type") != "formula"}
        per = next((each for each in _SOONEST if each in full), _NEVER)
        for each in [each for each in ways if each.get("type") == "formula"]:
            if (per, each.get("period"), str(each.get("formula"))) == ("long", "sr", "1"):
                per = "short-one"
            else:
                self.character.leave_out(f"Recharging {name}", f"it regains {each.get('formula')}, by a pool line")
        if item.type == "consumable" and per == "never":
            most *= whole(item.stored("quantity") or 1, "quantity", 0)
        return self.character.count(name, most, spent, per)

    def _spends(self, item: Document, activity: dict[str, Any], pool: str, title: str) -> Words:
        for target in mappings(dig(activity, "consumption.targets"), "consumption.targets"):
            if target.get("type") == "activityUses":
                pool = self._count(item, mapping(activity.get("uses"), "uses"), title)
            elif target.get("type") != "itemUses":
                continue
            elif named := re.split("[.:]", str(target.get("target") or ""))[-1]:
                pool = self._pool_of(named)
            amount = str(target.get("value"))
            if pool and re.fullmatch("[1-9][0-9]?", amount):
                return {"spends": pool if amount == "1" else f"{pool}:{amount}"}
        return {"spends": pool} if pool and not weapons.activities(item) else {}

    def _pool_of(self, named: str) -> str:
        """Another item's, which is named by its id, by its identifier, or by the id that it had in its pack."""
        for each in self.actor.items:
            origin = str(dig(each.source, "_stats.compendiumsource") or dig(each.source, "flags.dnd5e.sourceid"))
            if named in (each.source.get("_id"), identifier(each), origin.rpartition(".")[2]):
                return _name(each).replace(":", "")
        return ""

    def _read_cast(self, item: Document, activity: dict[str, Any], pool: str) -> bool:
        spell = self.cast_by.get(f"{item.source.get('_id')}.Activity.{activity.get('_id')}")
        if spell is None:
            return False
        title = f"{_name(spell)} ({_name(item)})"
        words: Words = {"spends": None} | self._spends(item, activity, pool, title)
        words |= powers.cost(item, activity) if dig(activity, "activation.override") else {}
        if (level := whole(dig(activity, "spell.level") or 0, "spell.level", 0, 9)) > self._level(spell):
            words["upcast"] = level
        challenge = mapping(dig(activity, "spell.challenge"), "spell.challenge")
        figures = {"dc": challenge.get("save"), "hit": challenge.get("attack")} if challenge.get("override") else {}
        words |= {word: whole(figure, "spell.challenge", 0, 100) for word, figure in figures.items() if figure}
        self.character.options.append(Option(_name(spell), "cast", words, self._own(spell), source=_name(item)))
        return True

    def read_spells(self) -> None:
        """Those that it has ready. One who prepares none knows them all."""
        spells = [each for each in self.actor.owned("spell") if not dig(each.source, "flags.dnd5e.cachedfor")]
        prepares = any(self._level(each) and _is_prepared(each) == 1 for each in spells)
        for spell in sorted(spells, key=lambda each: (self._level(each), _name(each))):
            method = spell.word("method") or spell.word("preparation.mode")
            if prepares and self._level(spell) and method in ("spell", "prepared") and not _is_prepared(spell):
                continue
            pool = self._count(spell, mapping(spell.stored("uses"), "uses"), _name(spell))
            words: Words = {"spends": pool or None} if method in ("atwill", "innate", "ritual") else {}
            option = Option(_name(spell), "cast", words, self._own(spell), ability=spell.word("ability"))
            self.character.options.append(option)

    def _level(self, spell: Document) -> int:
        return whole(spell.stored("level") or 0, "a spell's level", 0, 9)

    def _own(self, spell: Document) -> tuple[Activity, ...]:
        listed = powers.activities(spell)
        words = next(filter(None, (powers.words(self.actor, spell, each) for each in listed)), {})
        words |= {"level": self._level(spell)} | powers.cost(spell, listed[0])
        if "concentration" in spell.words("properties") or spell.stored("components.concentration"):
            words["concentrate"] = True
        return (Activity(_name(spell), "cast", words),)


def _is_prepared(spell: Document) -> int:
    """2 is always."""
    return whole(spell.stored("prepared") or int(bool(spell.stored("preparation.prepared"))), "prepared")


def unused_changes(actor: Actor) -> list[Change]:
    """Those that bear on a number, and that none of the totals worked out so far has used."""
    documents = (actor, *actor.owned("weapon", "equipment"))
    changes = (each for document in documents for each in document.lasting_changes(applied=False))
    return [each for each in changes if not _HARMLESS.search(each.path)]


def _name_what_is_left(actor: Actor, character: Character) -> None:
    """An effect that gives advantage becomes a trait. Any other that no total has used is named."""
    edges: dict[str, Words] = {}
    for change in unused_changes(actor):
        if (mode := _ROLL_MODE.fullmatch(change.path)) and (edge := {"1": "adv", "-1": "dis"}.get(str(change.value))):
            edges.setdefault(clean(change.item), {"always": True})[f"{mode[1]}-{mode[2]}s"] = edge
        else:
            character.leave_out(change.item, f"its effect on {change.path.removeprefix('flags.dnd5e.')}")
    character.options += [Option(name, own=(Activity(name, "act", words),)) for name, words in edges.items()]
    for path, what in _UNUSED.items():
        stored = actor.stored(path)
        for figure in stored.values() if isinstance(stored, dict) else [stored]:
            if figure and str(figure) != "0":
                character.leave_out(what.capitalize(), f"the file has {figure}")
    for name in _FLAGS:
        if dig(actor.source, f"flags.dnd5e.{name}"):
            character.leave_out(name, "a special trait in Foundry")
