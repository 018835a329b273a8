"""A character's classes, features, spells and items, and what it has spent."""

import re
from collections.abc import Iterator
from contextlib import suppress

import attrs

from ledger.base.refusal import Refusal
from ledger.bestiary.character import Character, Class, Option, Words, clean
from ledger.bestiary.dnd_beyond.parts import (
    ABILITY_IDS,
    Data,
    Parts,
    definition,
    dice_of,
    figure_of,
    grouped,
    is_weapon,
    word,
)
from ledger.bestiary.dnd_beyond.totals import casting_ability
from ledger.bestiary.dnd_beyond.weapons import TYPE_IDS, action_dice, is_an_attack
from ledger.bestiary.foundry.document import dig
from ledger.bestiary.prose import damage
from ledger.bestiary.prose.damage import Part
from ledger.bestiary.values import ABILITY_NAMES, mapping, mappings, whole
from ledger.dice.notation import DAMAGE_TYPES
from ledger.library.classes import PACT
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import HIT_DICE

_FIRST_2024_BOOK = 145
_RESTS: dict[str, w.Recovery] = {"1": "short", "shortrest": "short", "2": "long", "longrest": "long", "3": "long"}
_COSTS = {"3": "bonus", "4": "reaction", "2": "free", "8": "free"}
_TIMES = 2  # The site's number for multiplying, where 1 is adding.
_WAYS_TO_GAIN_SLOTS = {1: "full", 2: "half", 3: "third"}
_EDGES = {"advantage": "adv", "disadvantage": "dis"}
_ROLLS = {"saving-throws": "saves", "ability-checks": "checks"}
_ROLLS |= {
    f"{long}-{name}": f"{short}-{roll}" for name, roll in _ROLLS.items() for short, long in ABILITY_NAMES.items()
}
# The features that a file's totals may hold, though it does not say where the modifier comes from.
_GRANTED_BY = {"one-handed-melee-attacks": "Dueling", "ranged-weapon-attacks": "Archery"}
_HARMLESS_TYPES = ("language", "proficiency", "expertise", "sense", "set-base", "carrying-capacity", "weapon-mastery")
_HARMLESS = re.compile(r"passive-|choose-|subclass|attunement|-cantrip$|ability-score|monk-weapon")
# A name, a note, a price, a weight, a passive score, or whether the site shows it as an attack.
_HARMLESS_CUSTOMS = ("5", "6", "7", "8", "9", "16", "19", "22", "28", "18")


def start(hero: Parts) -> Character:
    books = [
        whole(source.get("sourceid") or 0, "sourceId")
        for each in hero.classes
        for source in mappings(definition(each).get("sources"), "sources")
    ]
    character = Character(2024 if max(books, default=0) >= _FIRST_2024_BOOK else 2014, list(map(_class, hero.classes)))
    character.spent[HIT_DICE] = sum(whole(each.get("hitdiceused") or 0, "hitDiceUsed") for each in hero.classes)
    for key in ("spellslots", "pactmagic"):
        for each in mappings(hero.data.get(key), key):
            pool = PACT if key == "pactmagic" else f"slot{each.get('level')}"
            character.spent[pool] = character.spent.get(pool, 0) + whole(each.get("used") or 0, "the slots used", 0)
    return character


def _class(held: Data) -> Class:
    name, subclass = str(definition(held).get("name") or "a class"), mapping(held.get("subclassdefinition"), "subclass")
    casts = name != "Warlock" and (definition(held).get("cancastspells") or subclass.get("cancastspells"))
    divisor = whole(dig(held, "definition.spellrules.multiclassspellslotdivisor") or 0, "spellRules")
    slots = "artificer" if name == "Artificer" else _WAYS_TO_GAIN_SLOTS.get(divisor, "") if casts else ""
    return Class(name, Parts.levels_in(held), str(subclass.get("name") or ""), slots)


class Powers:
    def __init__(self, hero: Parts, character: Character) -> None:
        self.hero, self.character = hero, character

    def read(self) -> None:
        """Call it once the totals are worked out, since it names the modifiers that none of them used."""
        hero = self.hero
        used = [each for each in hero.modifiers if id(each) in hero.used]
        counted = {hero.sources[id(each)] for each in used} | {_GRANTED_BY.get(word(each, "subtype")) for each in used}
        self._read_modifiers()
        has_modifiers = set(hero.sources.values())
        for kind in map(definition, hero.features):
            name = str(kind.get("name"))
            option = Option(clean(name), counted=name in counted or name.rpartition(": ")[2] in counted)
            self.character.options.append(
                attrs.evolve(option, is_read=name in has_modifiers or bool(kind.get("hideinsheet")))
            )
        for action in (*grouped(hero.data, "actions"), *mappings(hero.data.get("customactions"), "customActions")):
            if not is_an_attack(action):
                self._read_action(action)
        casters = {word(each, "componentid") for each in mappings(dig(hero.data, "spells.item"), "spells")}
        for item in hero.items:
            self._read_item(item, has_modifiers, word(definition(item), "id") in casters)
        self._read_spells()
        self._name_what_is_left()

    def _count(self, name: str, uses: object) -> str:
        """Note a pool, and give its name if there is one."""
        limited, hero = mapping(uses, "limitedUse"), self.hero
        most = max(whole(limited.get("maxuses") or 0, "maxUses"), 0)
        if limited.get("statmodifierusesid"):
            mod = hero.mod_of(limited["statmodifierusesid"])
            most = max(most * mod if most and limited.get("operator") == _TIMES else most + mod, 1)
        if limited.get("useproficiencybonus"):
            most = most * hero.pb if most and limited.get("proficiencybonusoperator") == _TIMES else most + hero.pb
        spent, reset = whole(limited.get("numberused") or 0, "numberUsed"), word(limited, "resettype").replace(" ", "")
        if most and reset == "dawn" and re.search(r"\dd\d", word(limited, "resettypedescription")):
            self.character.leave_out(f"Recharging {name}", "it regains some at dawn, by a pool line")
        elif reset == "dawn":
            reset = "longrest"
        return self.character.count(name, whole(most, "maxUses"), spent, _RESTS.get(reset, "never")) if most else ""

    def _read_action(self, action: Data) -> None:
        name, hero = clean(action.get("name")), self.hero
        words = _cost(action)
        if (ability := ABILITY_IDS.get(word(action, "savestatid"))) and action_dice(action):
            own_dc = 8 + hero.pb + hero.mod_of(action.get("abilitymodifierstatid") or action.get("statid"))
            words |= {"save": ability, "dc": whole(action.get("fixedsavedc") or own_dc, "a DC", 0)}
            words |= _half(action) | _damage([Part(action_dice(action), TYPE_IDS.get(word(action, "damagetypeid")))])
        is_a_power = self._count(name, action.get("limiteduse")) or "save" in words
        own = (Activity(name, "act", words),) if is_a_power else ()
        source = hero.feature_names.get(word(action, "componentid"), "")
        self.character.options.append(Option(name, own=own, source=source and clean(source)))

    def _read_item(self, item: Data, has_modifiers: set[str], casts: bool) -> None:
        kind = definition(item)
        name = clean(kind.get("name"))
        if not kind.get("magic") or (kind.get("canattune") and not item.get("isattuned")):
            return
        if kind.get("isconsumable"):
            self.character.count(name, whole(item.get("quantity") or 1, "quantity", 0))
        else:
            self._count(name, item.get("limiteduse"))
        is_read = is_weapon(item) or kind.get("armortypeid") or str(kind.get("name")) in has_modifiers
        if not casts:
            self.character.options.append(Option(name, "item", is_read=bool(is_read)))

    def _read_spells(self) -> None:
        """Those that it has ready. A class that prepares none knows them all."""
        hero = self.hero
        abilities = {word(each, "id"): casting_ability(each) for each in hero.classes}
        for book in mappings(hero.data.get("classspells"), "classSpells"):
            spells = mappings(book.get("spells"), "spells")
            prepares = any(each.get("prepared") for each in spells)
            for each in spells:
                if (
                    each.get("prepared")
                    or each.get("alwaysprepared")
                    or not (prepares and definition(each).get("level"))
                ):
                    self._read_spell(each, abilities.get(word(book, "characterclassid"), ""))
        items = {word(definition(each), "id"): each for each in hero.items}
        for group, listed in mapping(hero.data.get("spells"), "spells").items():
            for each in mappings(listed, "spells"):
                if group != "item":
                    self._read_spell(each, "")
                elif (item := items.get(word(each, "componentid"))) and (
                    item.get("isattuned") or not definition(item).get("canattune")
                ):
                    self._read_items_spell(each, item)

    def _read_spell(self, known: Data, ability: str) -> None:
        name = clean(definition(known).get("name"))
        pool = self._count(name, known.get("limiteduse"))
        is_at_will = known.get("usesspellslot") is False and definition(known).get("level") and not pool
        words = _overrides(known) | ({"spends": None} if is_at_will else {})
        ability = ABILITY_IDS.get(word(known, "spellcastingabilityid"), ability)
        self.character.options.append(Option(name, "cast", words, _own(known), ability=ability))

    def _read_items_spell(self, known: Data, item: Data) -> None:
        name, source = clean(definition(known).get("name")), clean(definition(item).get("name"))
        words = _overrides(known)
        if dig(item, "limiteduse.maxuses") or definition(item).get("isconsumable"):
            charges = whole(dig(known, "limiteduse.minnumberconsumed") or 1, "minNumberConsumed", 1, 99)
            words["spends"] = source.replace(":", "") + f":{charges}" * (charges > 1)
        else:
            words["spends"] = self._count(f"{name} ({source})", known.get("limiteduse")) or None
        self.character.options.append(Option(name, "cast", words, _own(known), source=source))

    def _read_modifiers(self) -> None:
        """Advantage that always holds becomes a trait. Any other modifier that no total has used is named."""
        hero, edges = self.hero, dict[str, Words]()
        for each in [each for each in hero.modifiers if id(each) not in hero.used]:
            kind, subject = word(each, "type"), word(each, "subtype")
            told = f"{kind} {'on' if kind in _EDGES else 'to'} {subject}".replace("-", " ")
            source = clean(hero.sources[id(each)] or told.capitalize())
            if kind in _EDGES and subject in _ROLLS and not each.get("restriction"):
                edges.setdefault(source, {"always": True})[_ROLLS[subject]] = _EDGES[kind]
            elif kind not in _HARMLESS_TYPES and not _HARMLESS.search(subject):
                remarks = ", ".join(
                    filter(None, [dice_of(each) or str(figure_of(each) or ""), str(each.get("restriction") or "")])
                )
                self.character.leave_out(source, told + f" ({remarks})" * bool(remarks))
        self.character.options += [Option(name, own=(Activity(name, "act", words),)) for name, words in edges.items()]

    def _name_what_is_left(self) -> None:
        hero = self.hero
        for each in hero.custom:
            if id(each) not in hero.used and word(each, "typeid") not in _HARMLESS_CUSTOMS:
                self.character.leave_out("A value customized on the site", str(each["value"]))
        for key, name in {
            "temporaryhitpoints": "Temporary HP", "conditions": "Conditions and exhaustion",
            "customdefenseadjustments": "Defences added on the site",
        }.items():  # fmt: skip
            if hero.data.get(key):
                self.character.leave_out(name, "give them when you add it")


def _cost(data: Data) -> Words:
    cost = _COSTS.get(str(dig(data, "activation.activationtype") or data.get("activationtype")))
    return {"cost": cost} if cost else {}


def _half(data: Data) -> Words:
    told = f"{data.get('description')} {data.get('savesuccessdescription')}"
    return {"half": True} if re.search(r"(?i)half (?:as much|damage)", told) else {}


def _damage(parts: list[Part]) -> Words:
    with suppress(Refusal):
        return damage.words(parts)
    return {}


def _overrides(known: Data) -> Words:
    level = whole(known.get("castatlevel") or 0, "castAtLevel", 0, 9)
    words: Words = {"upcast": level} if level > whole(definition(known).get("level") or 0, "a spell's level") else {}
    return words | ({"dc": whole(known["overridesavedc"], "a DC", 0)} if known.get("overridesavedc") else {})


def _own(known: Data) -> tuple[Activity, ...]:
    """A spell as its fields have it. Of several amounts of damage, the others are for other cases."""
    spell = definition(known)
    words: Words = {"level": whole(spell.get("level") or 0, "a spell's level", 0, 9)} | _cost(spell)
    words |= {"concentrate": True} if spell.get("concentration") else {}
    harms = [
        each
        for each in mappings(spell.get("modifiers"), "a spell's modifiers")
        if word(each, "type") == "damage" and word(each, "subtype") in DAMAGE_TYPES and dice_of(each)
    ]
    ability = ABILITY_IDS.get(word(spell, "savedcabilityid"))
    if harms and (ability or spell.get("requiresattackroll")) and not spell.get("aspartofweaponattack"):
        words |= _damage([Part(dice_of(harms[0]), word(harms[0], "subtype"))]) | dict(_higher(spell, harms[0]))
        if spell.get("requiresattackroll"):
            words |= {"hit": "spell"} | ({"ranged": True} if word(spell, "attacktype") == "2" else {})
        else:
            words |= {"save": ability} | _half(spell)
    return (Activity(clean(spell.get("name")), "cast", words),)


def _higher(spell: Data, harm: Data) -> Iterator[tuple[str, str]]:
    """A cantrip gains its own dice again. A spell lists what one level more adds."""
    steps = mappings(dig(harm, "athigherlevels.higherleveldefinitions"), "atHigherLevels")
    if steps and (not spell.get("level") or steps[0].get("level") == 1):
        more = dice_of(steps[0] if spell.get("level") else harm)
        if re.fullmatch(r"[1-9]d(?:4|6|8|10|12)", more):
            yield "higher", more
