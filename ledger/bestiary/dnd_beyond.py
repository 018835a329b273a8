"""A character from D&D Beyond's character service, which sends the parts of a sheet and none of its totals."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.bestiary import actions, values
from ledger.bestiary.actions import ActionText
from ledger.bestiary.foundry.document import dig
from ledger.bestiary.prose.damage import mean
from ledger.bestiary.record import Record
from ledger.bestiary.values import ABILITY_NAMES, Unreadable, mapping, mappings, whole
from ledger.model.activity import Activity
from ledger.model.creature import modifier
from ledger.model.stats import ABILITIES, ALL_SKILLS

FORMAT = "D&D Beyond"
_SIZES = {2: "tiny", 3: "small", 4: "medium", 5: "large"}
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = "1", "2", "3", "4"
# The site's numbers for the skills, from 2 up, and for the kinds of value that a player may customize.
_SKILLS = """
athletics acrobatics sleight-of-hand stealth arcana history investigation nature religion animal-handling insight
medicine perception survival deception intimidation performance persuasion
"""
_SKILL_IDS = {skill: str(number) for number, skill in enumerate(_SKILLS.split(), 2)}
_OWN_AC, _AC_BONUSES, _SKILL_BONUSES, _SKILL_TRAINING = ("1",), ("2", "3"), ("24", "25"), ("26",)
_DEFENCES = {"resist": "resistance", "immunities": "immunity", "vulnerable": "vulnerability"}


def knows(data: dict[str, Any]) -> bool:
    return "basehitpoints" in data and isinstance(data.get("stats"), list)


def _word(data: dict[str, Any], key: str) -> str:
    return str(data.get(key)).strip().lower()


class _Character:
    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self.classes = mappings(data.get("classes"), "classes")
        self.level = sum(whole(each.get("level"), "a class's level", 0, 40) for each in self.classes)
        self.pb = values.proficiency(self.level)
        self.items = mappings(data.get("inventory"), "inventory")
        self.worn = [mapping(item.get("definition"), "an item") for item in self.items if item.get("equipped")]
        groups = mapping(data.get("modifiers"), "modifiers")
        given = [each for name in groups if name != "item" for each in mappings(groups[name], "modifiers")]
        for item in self.items:
            if item.get("equipped") and (item.get("isattuned") or not dig(item, "definition.canattune")):
                given += mappings(dig(item, "definition.grantedmodifiers"), "grantedModifiers")
        # One with a restriction holds only sometimes, unless the restriction is a score's maximum.
        self.modifiers = [each for each in given if not each.get("restriction") or "-score" in str(each.get("subtype"))]
        self.scores = {ability: self._score(number, ability) for number, ability in enumerate(ABILITIES, 1)}
        self.mods = {ability: modifier(score) for ability, score in self.scores.items()}

    def each(self, kind: str, *subjects: str) -> list[dict[str, Any]]:
        return [each for each in self.modifiers if _word(each, "type") == kind and _word(each, "subtype") in subjects]

    def figures(self, kind: str, *subjects: str) -> list[int]:
        return [whole(each.get("value") or 0, "a modifier") for each in self.each(kind, *subjects)]

    def customized(self, kinds: tuple[str, ...], subject: str | None = None) -> list[int]:
        return [
            whole(each["value"], "characterValues")
            for each in mappings(self.data.get("charactervalues"), "characterValues")
            if _word(each, "typeid") in kinds and each.get("value") is not None
            if subject in (None, _word(each, "valueid"))
        ]

    def bonus(self, *subjects: str) -> int:
        return sum(map(self.worth, self.each("bonus", *subjects)))

    def worth(self, given: dict[str, Any]) -> int:
        """A modifier may add an ability's, as a paladin's aura does."""
        mods = {str(number): mod for number, mod in enumerate(self.mods.values(), 1)}
        return whole(given.get("value") or 0, "a modifier") + mods.get(_word(given, "statid"), 0)

    def _score(self, number: int, ability: str) -> int:
        def stat(key: str) -> int:
            found = [
                each.get("value") for each in mappings(self.data.get(key), key) if _word(each, "id") == str(number)
            ]
            return whole(found[0] or 0, key, -50, 50) if found else 0

        subject = f"{ABILITY_NAMES[ability]}-score"
        if not stat("stats"):
            raise Unreadable(f"{ABILITY_NAMES[ability]} is missing")
        raised = [each for each in self.each("bonus", "ability-score-maximum") if _word(each, "statid") == str(number)]
        most = max(stat("stats"), 20 + sum(whole(each.get("value") or 0, "a modifier") for each in raised))
        built = min(stat("stats") + sum(self.figures("bonus", subject)), most) + stat("bonusstats")
        return stat("overridestats") or max([built, *self.figures("set", subject)])

    def training(self, skill: str) -> int:
        if chosen := self.customized(_SKILL_TRAINING, _SKILL_IDS[skill]):
            return self.pb * {2: 1, 3: 2, 4: 4}.get(chosen[0], 0) // 2
        if self.each("expertise", skill) or self.each("proficiency", skill):
            return self.pb * (1 + bool(self.each("expertise", skill)))
        return self.pb // 2 * bool(self.each("half-proficiency", skill, "ability-checks"))

    def feature(self, name: str) -> dict[str, Any] | None:
        """A class's feature, if the character has reached it. The service lists those of every level."""
        for each in self.classes:
            for feature in mappings(each.get("classfeatures"), "classFeatures"):
                if dig(feature, "definition.name") == name:
                    needed = whole(dig(feature, "definition.requiredlevel") or 1, "requiredLevel")
                    if needed <= whole(each.get("level"), "a class's level"):
                        return feature
        return None

    @cached_property
    def martial_arts_die(self) -> str | None:
        """A monk's, which armor or a shield forbids."""
        armored = any(_word(each, "armortypeid") in (_LIGHT, _MEDIUM, _HEAVY, _SHIELD) for each in self.worn)
        feature = None if armored else self.feature("Martial Arts")
        return str(dig(feature, "levelscale.dice.dicestring") or "1d4") if feature else None

    def levels_of(self, given: dict[str, Any]) -> int:
        """Those of the class whose feature it comes from, or else all of them."""
        for each in self.classes:
            features = mappings(each.get("classfeatures"), "classFeatures")
            if _word(given, "componentid") in (str(dig(feature, "definition.id") or "") for feature in features):
                return whole(each.get("level"), "a class's level")
        return self.level


def read(data: dict[str, Any]) -> Record:
    hero, record = _Character(data), Record()
    for ability, score in hero.scores.items():
        record.put(ability, score)
    record.put("pc", True)
    record.put("pb", hero.pb)
    record.put("size", dig(data, "race.size") or _SIZES.get(whole(dig(data, "race.sizeid") or 0, "race.sizeId")))
    record.put("hp", data.get("overridehitpoints") or _hit_points(hero), "the hit points")
    armor = next((each for each in hero.worn if _word(each, "armortypeid") in (_LIGHT, _MEDIUM, _HEAVY)), None)
    record.put("ac", next(iter(hero.customized(_OWN_AC)), None) or _armor_class(hero, armor))
    speeds = {mode: dig(data, f"race.weightspeeds.normal.{mode}") for mode in ("walk", "fly", "swim", "climb")}
    if speeds["walk"]:
        faster = hero.bonus("speed", "speed-walking", *(() if armor else ("unarmored-movement",)))
        record.put("speed", speeds | {"walk": whole(speeds["walk"], "the race's speed") + faster})
    record.put("skills", {skill: f"{_skill(hero, skill):+}" for skill in ALL_SKILLS})
    record.put("saves", {ability: f"{_save(hero, ability):+}" for ability in ABILITIES})
    for field, kind in _DEFENCES.items():
        names = {str(each.get("subtype")).replace("-", " ") for each in hero.modifiers if each.get("type") == kind}
        record.put(field, "; ".join(sorted(names)))
    record.put("attacks", 1 + max(hero.figures("set", "extra-attacks"), default=0))
    weapons = [item for item in hero.items if dig(item, "definition.filtertype") == "Weapon" or _strikes(item)]
    for item in sorted(weapons, key=lambda item: not item.get("equipped")):
        record.actions.append(_weapon(hero, item, record))
    if die := hero.martial_arts_die:
        mod = max(hero.mods["str"], hero.mods["dex"])
        damage = actions.dice(f"({die}{mod:+}) [bludgeoning]", "Unarmed Strike", record.assumed)
        strike = Activity.weapon("Unarmed Strike", "unarmed", mod + hero.pb, damage)
        record.actions.append(ActionText(strike.name, "", strike, trusted=True))
    record.put("evasion", bool(hero.feature("Evasion")) or None)
    record.actions += _spellcasting(hero)
    features = [
        each for group in mapping(data.get("actions"), "actions").values() for each in mappings(group, "actions")
    ]
    if features:
        record.actions.append(
            ActionText("Features", listed(str(each.get("name")) for each in features), section="trait")
        )
    record.assumed.append("its totals, worked out from its parts with only AC and skills as customized on the site")
    return record


def _strikes(item: dict[str, Any]) -> bool:
    return bool(dig(item, "definition.attacktype") and dig(item, "definition.damage.dicestring"))


def _hit_points(hero: _Character) -> int:
    total = whole(hero.data["basehitpoints"], "baseHitPoints") + whole(
        hero.data.get("bonushitpoints") or 0, "bonusHitPoints"
    )
    for each in hero.each("bonus", "hit-points-per-level"):
        total += whole(each.get("value") or 0, "a modifier") * hero.levels_of(each)
    return total + hero.level * hero.mods["con"] + hero.bonus("hit-points")


def _skill(hero: _Character, skill: str) -> int:
    bonus = hero.bonus(skill, "ability-checks") + sum(hero.customized(_SKILL_BONUSES, _SKILL_IDS[skill]))
    return hero.mods[ALL_SKILLS[skill]] + hero.training(skill) + bonus


def _spellcasting(hero: _Character) -> list[ActionText]:
    """As a stat block words it, for the highest class that casts."""
    numbered = {str(number): ability for number, ability in enumerate(ABILITIES, 1)}
    for each in sorted(hero.classes, key=lambda each: -whole(each.get("level"), "a class's level")):
        ids = [str(dig(each, f"{part}.spellcastingabilityid")) for part in ("definition", "subclassdefinition")]
        if ability := next(filter(None, map(numbered.get, ids)), None):
            base = hero.pb + hero.mods[ability]
            dc, hit = 8 + base + hero.bonus("spell-save-dc"), base + hero.bonus("spell-attacks")
            figures = f"spell save DC {dc}, {hit:+} to hit with spell attacks"
            text = f"Its spellcasting ability is {ABILITY_NAMES[ability].title()} ({figures})."
            return [ActionText("Spellcasting", text, section="trait")]
    return []


def _armor_class(hero: _Character, armor: dict[str, Any] | None) -> int:
    dex = hero.mods["dex"]
    if armor:
        allowed = {_MEDIUM: min(dex, 2), _HEAVY: 0}.get(_word(armor, "armortypeid"), dex)
        base = whole(armor.get("armorclass"), "an armor's AC") + allowed + hero.bonus("armored-armor-class")
    else:
        # Two kinds of unarmored defence do not add up.
        own = max(map(hero.worth, hero.each("set", "unarmored-armor-class")), default=0)
        base = 10 + dex + max(own, 0) + hero.bonus("unarmored-armor-class")
    shields = [
        whole(each.get("armorclass"), "a shield's AC") for each in hero.worn if _word(each, "armortypeid") == _SHIELD
    ]
    return base + max(shields, default=0) + hero.bonus("armor-class") + sum(hero.customized(_AC_BONUSES))


def _save(hero: _Character, ability: str) -> int:
    subject = f"{ABILITY_NAMES[ability]}-saving-throws"
    # Only the first class trains saves, though the service lists those of every class.
    later = {
        str(dig(feature, "definition.id"))
        for each in hero.classes
        if each.get("isstartingclass") is False
        for feature in mappings(each.get("classfeatures"), "classFeatures")
        if dig(feature, "definition.name") == "Proficiencies"
        or str(dig(feature, "definition.name")).startswith("Core ")
    }
    trained = any(str(each.get("componentid")) not in later for each in hero.each("proficiency", subject))
    return hero.mods[ability] + hero.pb * trained + hero.bonus(subject, "saving-throws")


def _weapon(hero: _Character, carried: dict[str, Any], record: Record) -> ActionText:
    item = carried["definition"]
    name, ranged = str(item.get("name")), _word(item, "attacktype") == "2"
    properties = values.prose(item.get("properties"), "properties")
    monks_die = hero.martial_arts_die if item.get("ismonkweapon") and not ranged else None
    either = "finesse" in properties or monks_die
    mod = max(hero.mods["str"], hero.mods["dex"]) if either else hero.mods["dex" if ranged else "str"]
    granted = [
        each
        for each in mappings(item.get("grantedmodifiers"), "grantedModifiers")
        if carried.get("isattuned") or not each.get("requiresattunement")
    ]
    magic = sum(whole(each.get("value") or 0, name) for each in granted if each.get("subtype") == "magic")
    group = "martial-weapons" if _word(item, "categoryid") == "2" else "simple-weapons"
    trained = hero.each("proficiency", group, str(item.get("type")).lower().replace(",", "").replace(" ", "-"))
    hit = mod + magic + hero.pb * bool(trained) + hero.bonus(f"{'ranged' if ranged else 'melee'}-weapon-attacks")
    dice, kind = dig(item, "damage.dicestring"), str(item.get("damagetype") or "").lower()
    if dice and monks_die:
        with suppress(Refusal):
            dice = max(str(dice), monks_die, key=mean)
    damage = actions.dice(f"({dice}{mod + magic:+}) [{kind}]", name, record.assumed) if dice else None
    sort = actions.kind_of(name) or ("light" if "light" in properties else "other")
    weapon = Activity.weapon(name, sort, whole(hit, f"the bonus of {name}", -100, 100), damage, ranged)
    if item.get("magic"):
        weapon = weapon.with_words({"magical": True})
    return ActionText(name, "", weapon, trusted=True)
