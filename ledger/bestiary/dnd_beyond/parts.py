"""The parts of a character, and the modifiers that its species, classes, feats and items grant."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ledger.bestiary import values
from ledger.bestiary.foundry.document import dig
from ledger.bestiary.values import ABILITY_NAMES, Unreadable, mapping, mappings, whole
from ledger.model.creature import modifier
from ledger.model.stats import ABILITIES

Data = dict[str, Any]

LIGHT, MEDIUM, HEAVY, SHIELD = "1", "2", "3", "4"
ABILITY_IDS = {str(number): ability for number, ability in enumerate(ABILITIES, 1)}
_ADDS_PROFICIENCY, _ADDS_ATTUNEMENTS = 1, 2


def word(data: Data, key: str) -> str:
    return str(data.get(key)).strip().lower()


def definition(data: Data) -> Data:
    return mapping(data.get("definition"), "a definition")


def grouped(data: Data, key: str) -> Iterator[Data]:
    """Of a list that the service keeps apart for the species, the classes, the feats and the items."""
    for group in mapping(data.get(key), key).values():
        yield from mappings(group, key)


def is_at_work(item: Data) -> bool:
    """Attuned if it needs to be, and worn if it can be. A potion does nothing while it is carried."""
    kind = definition(item)
    worn = item.get("equipped") or kind.get("canequip") is False
    return bool(worn and (item.get("isattuned") or not kind.get("canattune")) and not kind.get("isconsumable"))


def is_weapon(item: Data) -> bool:
    kind = definition(item)
    strikes = kind.get("attacktype") and dig(kind, "damage.dicestring")
    return bool(strikes or (kind.get("filtertype") == "Weapon" and kind.get("type") != "Ammunition"))


class Parts:
    """It keeps track of the modifiers and the customized values that have been used, so that the rest can be named."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self.classes = sorted(
            mappings(data.get("classes"), "classes"), key=lambda each: not each.get("isstartingclass")
        )
        self.level = sum(map(self.levels_in, self.classes))
        self.items = mappings(data.get("inventory"), "inventory")
        worn = [definition(item) for item in self.items if item.get("equipped")]
        self.armor = next((each for each in worn if word(each, "armortypeid") in (LIGHT, MEDIUM, HEAVY)), None)
        self.shields = [each for each in worn if word(each, "armortypeid") == SHIELD]
        self.used: set[int] = set()
        self.sources: dict[int, str] = {}  # The name of what grants each modifier.
        self.features: list[Data] = []
        self.modifiers = list(self._modifiers(self._sort_features()))
        self.custom = [
            each for each in mappings(data.get("charactervalues"), "characterValues") if each.get("value") is not None
        ]
        self.scores = {ability: self._score(number, ability) for number, ability in ABILITY_IDS.items()}
        self.mods = {ability: modifier(score) for ability, score in self.scores.items()}
        self.pb = values.proficiency(self.level) + sum(self.figures("bonus", "proficiency-bonus"))

    @staticmethod
    def levels_in(held: Data) -> int:
        return whole(held.get("level"), "a class's level", 0, 40)

    def _sort_features(self) -> set[tuple[str, str]]:
        """The service lists a class's features of every level. It gives the ids of those that the character lacks."""
        swaps = mappings(self.data.get("optionalclassfeatures"), "optionalClassFeatures")
        replaced = {word(each, "affectedclassfeatureid") for each in swaps} - {"none"}
        lacked = set()
        owners = [(self.levels_in(each), "class", each.get("classfeatures")) for each in self.classes]
        for level, group, listed in [*owners, (self.level, "race", dig(self.data, "race.racialtraits"))]:
            for feature in mappings(listed, "features"):
                kind = definition(feature)
                if whole(kind.get("requiredlevel") or 0, "requiredLevel") <= level and word(kind, "id") not in replaced:
                    self.features.append(feature)
                elif "id" in kind:
                    lacked.add((group, word(kind, "id")))
        self.features += [*mappings(self.data.get("feats"), "feats"), *grouped(self.data, "options")]
        return lacked

    def _modifiers(self, lacked: set[tuple[str, str]]) -> Iterator[Data]:
        # A 2024 background raises ability scores in place of an older species.
        from_background = "Ability Score" in str(dig(self.data, "background.definition.grantedfeats"))
        for group, listed in mapping(self.data.get("modifiers"), "modifiers").items():
            for each in mappings(listed, "modifiers") if group != "item" else ():
                replaced = from_background and group == "race" and word(each, "subtype").endswith("-score")
                if not replaced and (group, word(each, "componentid")) not in lacked:
                    self.sources[id(each)] = self.feature_names.get(word(each, "componentid"), "")
                    yield each
        for item in filter(is_at_work, self.items):
            for each in mappings(definition(item).get("grantedmodifiers"), "grantedModifiers"):
                if not (is_weapon(item) and is_the_weapons_own(each)):
                    self.sources[id(each)] = str(definition(item).get("name"))
                    yield each

    @cached_property
    def feature_names(self) -> dict[str, str]:
        return {word(each, "id"): str(each.get("name")) for each in map(definition, self.features) if "id" in each}

    def feature(self, name: str) -> Data | None:
        return next((each for each in self.features if str(definition(each).get("name")).endswith(name)), None)

    def each(self, kind: str, *subjects: str, allowed: str = "") -> list[Data]:
        """One with a restriction holds only sometimes, so counts only if that fits the pattern `allowed`."""
        found = [
            each
            for each in self.modifiers
            if word(each, "type") == kind and (word(each, "subtype") in subjects or not subjects)
            if not each.get("restriction") or (allowed and re.search(allowed, word(each, "restriction")))
            if kind == "damage" or not dice_of(each)
        ]
        self.used.update(map(id, found))
        return found

    def figures(self, kind: str, *subjects: str, allowed: str = "") -> list[int]:
        return [figure_of(each) for each in self.each(kind, *subjects, allowed=allowed)]

    def bonus(self, *subjects: str, allowed: str = "") -> int:
        return sum(map(self.worth, self.each("bonus", *subjects, allowed=allowed)))

    def worth(self, given: Data) -> int:
        """A modifier may add an ability's, as a paladin's aura does, or the proficiency bonus."""
        adds = given.get("bonustypes") if isinstance(given.get("bonustypes"), list) else []
        more = self.pb * (_ADDS_PROFICIENCY in (adds or ())) + self.mod_of(given.get("statid"))
        attuned = sum(bool(item.get("isattuned")) for item in self.items)
        return figure_of(given) + more + attuned * (_ADDS_ATTUNEMENTS in (adds or ()))

    def mod_of(self, ability_id: object) -> int:
        return self.mods.get(ABILITY_IDS.get(str(ability_id), ""), 0)

    def customized(self, *kinds: int, of: object = None) -> list[Any]:
        """What the player has typed on the site, for the whole character or `of` one skill, save or item."""
        found = [
            each
            for each in self.custom
            if word(each, "typeid") in map(str, kinds) and (of is None or str(of) == word(each, "valueid"))
        ]
        self.used.update(map(id, found))
        return [each["value"] for each in found]

    def custom_figures(self, *kinds: int, of: object = None) -> list[int]:
        return [whole(each, "characterValues") for each in self.customized(*kinds, of=of)]

    def _score(self, number: str, ability: str) -> int:
        def stat(key: str) -> int:
            found = [each.get("value") for each in mappings(self.data.get(key), key) if word(each, "id") == number]
            return whole(found[0] or 0, key, -50, 50) if found else 0

        subject = f"{ABILITY_NAMES[ability]}-score"
        if not stat("stats"):
            raise Unreadable(f"{ABILITY_NAMES[ability]} is missing")
        # Here a restriction only tells of the score's maximum, or of how it was chosen.
        gains = self.each("bonus", subject, allowed=".")
        raised = [each for each in self.each("bonus", "ability-score-maximum") if word(each, "statid") == number]
        told = re.findall(r"maximum (?:is now|of) (\d\d)", " ".join(word(each, "restriction") for each in gains))
        most = max(stat("stats"), 20 + sum(map(figure_of, raised)), *map(int, told))
        built = min(stat("stats") + sum(map(figure_of, gains)), most) + stat("bonusstats")
        best = max([built, *self.figures("set", subject, allowed=".")])
        return stat("overridestats") or best + sum(self.figures("stacking-bonus", subject, allowed="."))

    def levels_of(self, given: Data) -> int:
        """Those of the class whose feature it comes from, or else all of them."""
        for each in self.classes:
            features = mappings(each.get("classfeatures"), "classFeatures")
            if word(given, "componentid") in (str(dig(feature, "definition.id") or "") for feature in features):
                return self.levels_in(each)
        return self.level


def figure_of(given: Data) -> int:
    return whole(given.get("value") or given.get("fixedvalue") or 0, "a modifier")


def dice_of(given: Data) -> str:
    return str(dig(given, "dice.dicestring") or dig(given, "die.dicestring") or "")


def is_the_weapons_own(given: Data) -> bool:
    """Whether a weapon's modifier is for its own attacks, and not for its bearer."""
    return word(given, "type") == "damage" or word(given, "subtype") == "magic"
