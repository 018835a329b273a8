"""A character's weapons, its unarmed strike, and the attacks that its features give."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ledger.base.refusal import Refusal
from ledger.bestiary import actions
from ledger.bestiary.character import Character, Words, clean, wielded
from ledger.bestiary.dnd_beyond.parts import Data, Parts, definition, dice_of, figure_of, grouped, is_weapon, word
from ledger.bestiary.dnd_beyond.totals import OFF_HAND
from ledger.bestiary.foundry.document import dig
from ledger.bestiary.prose.damage import mean
from ledger.bestiary.values import mappings, whole
from ledger.dice.notation import DAMAGE_TYPES
from ledger.model.activity import Activity

# The site's numbers for the types of damage, from 1 up, and for what a player may customize on a weapon.
_TYPES = "bludgeoning piercing slashing necrotic acid cold fire lightning thunder poison psychic radiant force"
TYPE_IDS = {str(number): kind for number, kind in enumerate(_TYPES.split(), 1)}
_NAME, _DAMAGE_BONUS, _HIT_BONUS, _OWN_HIT, _SILVERED, _PACT, _HEXED = 8, 10, 12, 13, 20, 28, 29
_RANGED, _MARTIAL, _UNARMED = "2", "2", "3"


class Arms:
    def __init__(self, hero: Parts, character: Character, assumed: list[str]) -> None:
        self.hero, self.character, self.assumed = hero, character, assumed
        # Armor or a shield forbids it.
        feature = None if hero.armor or hero.shields else hero.feature("Martial Arts")
        self.monks_die = str(dig(feature, "levelscale.dice.dicestring") or "1d4") if feature else None

    def all(self) -> Iterator[Activity]:
        """What is in hand comes first, since the first weapon is the default."""
        carried = sorted(filter(is_weapon, self.hero.items), key=lambda item: not item.get("equipped"))
        yield from map(self._weapon, carried)
        if self.monks_die:
            yield self._strike("Unarmed Strike", {"ismartialarts": True, "attacksubtype": _UNARMED}, "1")
        for action in (*grouped(self.hero.data, "actions"), *mappings(self.hero.data.get("customactions"), "actions")):
            if is_an_attack(action):
                yield self._strike(clean(action.get("name")), action, action_dice(action))

    def _larger(self, dice: str) -> str:
        with suppress(Refusal):
            return max(dice, self.monks_die or dice, key=mean)
        return dice

    def _weapon(self, carried: Data) -> Activity:
        hero, item, number = self.hero, definition(carried), carried.get("id", "")
        name = clean(next(iter(hero.customized(_NAME, of=number)), None) or item.get("name"))
        properties = {word(each, "name"): each for each in mappings(item.get("properties"), "properties")}
        ranged, slug = word(item, "attacktype") == _RANGED, re.sub(r"\W+", "-", word(item, "type"))
        reach = "ranged" if ranged else "melee"
        is_monks = bool(
            self.monks_die and (item.get("ismonkweapon") or hero.each("monk-weapon", slug) or hero.each("kensei", slug))
        )
        mod = self._modifier(carried, ranged, "finesse" in properties or is_monks)
        granted = [
            each
            for each in mappings(item.get("grantedmodifiers"), "grantedModifiers")
            if carried.get("isattuned") or not each.get("requiresattunement")
        ]
        magic = sum(figure_of(each) for each in granted if word(each, "subtype") == "magic")
        group = "martial-weapons" if word(item, "categoryid") == _MARTIAL else "simple-weapons"
        trained = bool(hero.each("proficiency", group, slug)) or any(hero.customized(_PACT, of=number))
        subjects = ("weapon-attacks", f"{reach}-attacks", f"{reach}-weapon-attacks", slug)
        hit = mod + magic + hero.pb * trained + hero.bonus(*subjects) + sum(hero.custom_figures(_HIT_BONUS, of=number))
        hit = next(iter(hero.custom_figures(_OWN_HIT, of=number)), hit)

        off_hand = any(hero.customized(OFF_HAND, of=number))
        flat = min(mod, 0) if off_hand and not hero.feature("Two-Weapon Fighting") else mod
        flat += magic + sum(hero.custom_figures(_DAMAGE_BONUS, of=number))
        more = hero.each("damage", *subjects) + self._riders(name, granted, ranged)
        dueling = hero.each("damage", "one-handed-melee-attacks", allowed=".")
        one_handed = [] if ranged or off_hand or "two-handed" in properties else dueling
        dice, kind = (
            dig(item, "damage.dicestring") or item.get("fixeddamage"),
            str(item.get("damagetype") or "").lower(),
        )
        larger = dig(properties, "versatile.notes")

        def damage(dice: object, bonuses: list[Data]) -> str | None:
            return (
                self._damage(name, self._larger(str(dice)) if is_monks else str(dice), flat, kind, bonuses)
                if dice
                else None
            )

        sort = actions.kind_of(name) or ("light" if "light" in properties else "other")
        hit = whole(hit, f"the bonus of {name}", -100, 100)
        weapon = Activity.weapon(name, sort, hit, damage(dice, more + one_handed), ranged)
        marks = {"finesse": "finesse" in properties, "two-handed": "two-handed" in properties}
        marks |= {"magical": bool(item.get("magic")), "silvered": any(hero.customized(_SILVERED, of=number))}
        words: Words = {each: True for each, held in marks.items() if held}
        for each in hero.each("weapon-mastery"):
            mastery, _, of = word(each, "subtype").partition("-")
            words |= {"mastery": mastery} if sorted(of.split("-")) == sorted(slug.split("-")) else {}
        return wielded(weapon, words, damage(larger, more))

    def _modifier(self, carried: Data, ranged: bool, either: bool) -> int:
        hero = self.hero
        abilities = ["str", "dex"] if either else ["dex" if ranged else "str"]
        pacts = (_HEXED, _PACT) if self.character.year > 2014 else (_HEXED,)
        abilities += ["cha"] * any(hero.customized(*pacts, of=carried.get("id", "")))
        smith = hero.each("bonus", "magic-item-attack-with-intelligence")
        smith += hero.each("replace-weapon-ability", "intelligence-score", allowed=".")
        abilities += ["int"] * bool(smith and definition(carried).get("magic"))
        return max(hero.mods[each] for each in abilities)

    def _riders(self, name: str, granted: list[Data], ranged: bool) -> list[Data]:
        """Damage of a type of its own, from the weapon or from a feature."""
        own = [each for each in granted if word(each, "type") == "damage"]
        for each in own:
            if each.get("restriction"):
                amount = f"{dice_of(each) or figure_of(each)} {word(each, 'subtype')} damage"
                self.character.leave_out(name, f"{amount} ({each['restriction']})")
        always = [each for each in own if not each.get("restriction")]
        return always + self.hero.each("damage", *DAMAGE_TYPES, allowed="" if ranged else "^melee weapon attacks$")

    def _damage(self, name: str, dice: str, flat: int, kind: str, bonuses: list[Data]) -> str | None:
        parts = {kind: f"{dice}{flat:+}"}
        for each in bonuses:
            of = word(each, "subtype") if word(each, "subtype") in DAMAGE_TYPES else kind
            parts[of] = f"{parts.get(of, '')}+({dice_of(each) or self.hero.worth(each)})"
        return actions.dice("+".join(f"({each.lstrip('+')}) [{of}]" for of, each in parts.items()), name, self.assumed)

    def _strike(self, name: str, action: Data, dice: str) -> Activity:
        hero, ranged = self.hero, _RANGED in (word(action, "attacktyperange"), word(action, "rangeid"))
        is_monks = bool(self.monks_die and action.get("ismartialarts"))
        mod = hero.mod_of(action.get("abilitymodifierstatid") or action.get("statid") or 1 + ranged)
        mod = max(mod, hero.mods["dex"]) if is_monks else mod
        unarmed = word(action, "attacksubtype") == _UNARMED
        subjects = ("unarmed-attacks",) if unarmed else ("natural-attacks",)
        hit = mod + hero.pb * (action.get("isproficient") is not False) + hero.bonus(*subjects)
        hit = whole(action.get("fixedtohit") or hit + whole(action.get("tohitbonus") or 0, name), name, -100, 100)
        flat = mod + whole(action.get("damagebonus") or 0, name)
        kind = TYPE_IDS.get(word(action, "damagetypeid"), "bludgeoning")
        damage = self._damage(
            name, self._larger(dice) if is_monks else dice, flat, kind, hero.each("damage", *subjects)
        )
        return wielded(Activity.weapon(name, "unarmed" if unarmed else "natural", hit, damage, ranged), {})


def action_dice(action: Data) -> str:
    """One that the player made has its dice in fields of their own."""
    if action.get("dicecount") and action.get("dicetype"):
        return f"{action['dicecount']}d{action['dicetype']}{whole(action.get('fixedvalue') or 0, 'an action'):+}"
    return dice_of(action)


def is_an_attack(action: Data) -> bool:
    """Claws, horns and the like. A bonus action that the site shows as an attack is a feature's."""
    has_reach = action.get("attacktyperange") or action.get("rangeid")
    is_an_action = (dig(action, "activation.activationtype") or action.get("activationtype") or 1) == 1
    return bool(has_reach and is_an_action and action_dice(action) and not action.get("savestatid"))
