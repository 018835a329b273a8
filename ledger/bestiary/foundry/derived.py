"""An actor's values as Foundry would show them: with effects applied and formulas worked out."""

import math
from functools import cached_property
from typing import Any

from ledger.base.text import shortened
from ledger.bestiary import values
from ledger.bestiary.foundry import document
from ledger.bestiary.foundry.document import Document, Owner, dig
from ledger.bestiary.foundry.formulas import Unworkable, evaluate
from ledger.bestiary.values import Unreadable, is_empty, mappings, whole
from ledger.dice.notation import Dice
from ledger.model.creature import modifier
from ledger.model.stats import ABILITIES, ALL_SKILLS

SKILLS = {
    "ath": "athletics", "acr": "acrobatics", "ani": "animal-handling", "arc": "arcana", "dec": "deception",
    "his": "history", "ins": "insight", "itm": "intimidation", "inv": "investigation", "med": "medicine",
    "nat": "nature", "prc": "perception", "prf": "performance", "per": "persuasion", "rel": "religion",
    "slt": "sleight-of-hand", "ste": "stealth", "sur": "survival",
}  # fmt: skip


class Actor(Document, Owner):
    def __init__(self, source: dict[str, Any], assumed: list[str]) -> None:
        items = mappings(source.get("items"), "items")
        super().__init__(source, document.on_actor(source, items), self)
        self.assumed = assumed
        self.items = [Document(item, document.on_item(item), self) for item in items]
        self._known: dict[str, int | None] = {}
        self._depth = 0

    def owned(self, *types: str) -> list[Document]:
        return [item for item in self.items if item.type in types]

    def known(self, path: str) -> int | None:
        """A number worked out once. An effect that refers to the value it changes sees what is stored."""
        if path not in self._known:
            stored = self.stored(path)
            self._known[path] = stored if isinstance(stored, int) else None
            self._known[path] = self.number(path)
        return self._known[path]

    def score(self, ability: str) -> int:
        path = f"abilities.{ability}.value"
        if is_empty(self.stored(path)):
            raise Unreadable(f"{path} is missing")
        return self.known(path) or 0

    def mod(self, ability: str) -> int:
        return modifier(self.score(ability)) if ability in ABILITIES else 0

    @cached_property
    def levels(self) -> dict[str, int]:
        return {
            identifier(item): whole(item.stored("levels") or 1, "a class's levels", 0, 40)
            for item in self.owned("class")
        }

    @cached_property
    def level(self) -> int:
        return sum(self.levels.values()) or int(values.rating(self.stored("details.level")) or 0)

    @cached_property
    def pb(self) -> int:
        challenge = values.rating(self.stored("details.cr")) if self.type == "npc" else None
        if challenge is None and not self.level:
            self.assumed.append("proficiency bonus +2")
        return values.proficiency(max(challenge or 0, self.level))

    def flag(self, name: str) -> bool:
        path = f"flags.dnd5e.{name}"
        return bool(dig(self.source, path)) or any(values.truth(c.value) for c in self.changes(path))

    def roll(self, formula: object, **given: int) -> Dice:
        """`given` holds the values, such as `mod`, that depend on the roll. Dots in their paths are `_`."""
        if self._depth > 8:
            raise Unworkable
        self._depth += 1
        try:
            return evaluate(formula, lambda path: self._look_up(path, given))
        finally:
            self._depth -= 1

    def worked_out(self, formula: object, label: str, **given: int) -> int:
        if not isinstance(formula, str):
            return whole(formula, label)
        try:
            rolled = self.roll(formula, **given)
        except Unworkable:
            raise values.unreadable(label, formula, "a number, or a formula that the ledger can work out") from None
        if rolled.sides:
            raise values.unreadable(label, formula, "a fixed number")
        return rolled.flat

    def bonus(self, parts: list[object], to: str, **given: int) -> int:
        """The sum of some bonuses. One with dice, or that cannot be worked out, is left out and flagged."""
        total = 0
        for part in parts:
            try:
                total += self.worked_out(part, to, **given)
            except Unreadable:
                self.assumed.append(f'no bonus of "{shortened(str(part), 40)}" to {to}')
        return total

    def _look_up(self, path: str, given: dict[str, int]) -> object:
        if (name := path.replace(".", "_")) in given:
            return given[name]
        match path.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return self.pb
            case ["abilities", ability, "mod"]:
                return self.mod(ability)
            case ["abilities", ability, "dc"]:
                return 8 + self.pb + self.mod(ability)
            case ["attributes", "spell", "dc"] | ["attributes", "spelldc"]:
                return self.spell_dc
            case ["attributes", "spell", "attack"]:
                return self.pb + self.mod(self.word("attributes.spellcasting"))
            case ["skills", short, "passive" | "total" as figure] if short in SKILLS:
                return self.skill(short) + 10 * (figure == "passive")
            case ["details", "level"]:
                return self.level
            case ["classes", name, "levels"]:
                return self.levels.get(name, 0)
            case ["scale", owner, name, *part]:
                return self._scale(owner, name, part)
            case ["attributes", "movement", *_, "walk" | "speed"]:
                return self.speed("walk") or 0
        if self.stored(path) is None:
            raise Unworkable
        return self.known(path)

    def _scale(self, owner: str, name: str, part: list[str]) -> object:
        """A class's value at its level, such as a monk's die or extra speed."""
        for item in self.owned("class", "subclass", "race"):
            for step in advancements(item, "scalevalue") if identifier(item) == owner else ():
                if name == (dig(step, "configuration.identifier") or _slug(step.get("title"))):
                    level = self.levels.get(str(item.stored("classidentifier") or owner), self.level)
                    scale = values.mapping(dig(step, "configuration.scale"), "a class's scale")
                    value = next((scale[str(n)] for n in range(level, -1, -1) if str(n) in scale), None)
                    if faces := dig(value, "faces") or dig(value, "die"):
                        number = "" if part == ["die"] else dig(value, "number") or dig(value, "n") or ""
                        return faces if part == ["faces"] else f"{number}d{faces}"
                    return dig(value, "value") or 0
        raise Unworkable

    def multiplier(self, path: str) -> float:
        """0, 1/2, 1 or 2 times the proficiency bonus."""
        stored = self.stored(path) or 0
        multiplier = values.rating(int(stored) if isinstance(stored, bool) else stored)
        if multiplier is None or multiplier > 2:
            raise values.unreadable(path, stored, "a proficiency multiplier from 0 to 2")
        for change in self.changes(path):
            new = values.rating(change.value) or 0
            multiplier = {"override": new, "add": min(multiplier + new, 2)}.get(change.mode, max(multiplier, new))
        return multiplier

    @cached_property
    def _is_half_trained_athlete(self) -> bool:
        """Remarkable Athlete adds half the proficiency bonus under the 2014 rules, and advantage under the 2024."""
        if not self.flag("remarkableathlete"):
            return False
        items = [item for item in self.owned("feat") if identifier(item) == "remarkable-athlete"]
        editions = [item.word("source.rules") for item in (*items, *self.owned("subclass"), *self.owned("class"))]
        # Before level 7, only the 2024 Champion has it.
        if next(filter(None, editions), "2024" if 0 < self.level < 7 else "2014") != "2024":
            return True
        self.assumed.append("you add adv for its Remarkable Athlete, which gives no bonus under the 2024 rules")
        return False

    def skill(self, short: str) -> int:
        if (path := f"skills.{short}.total") in self._known:
            return self._known[path] or 0
        self._known[path] = 0
        ability = self.word(f"skills.{short}.ability") or ALL_SKILLS[SKILLS[short]]
        multiplier = self.multiplier(f"skills.{short}.value")
        training = math.floor(multiplier * self.pb)
        if self._is_half_trained_athlete and multiplier < 1 and ability in ABILITIES[:3]:
            training = math.ceil(self.pb / 2)
        elif multiplier < 1 and self.flag("jackofalltrades"):
            training = self.pb // 2
        own = (f"skills.{short}.bonuses.check", f"abilities.{ability}.bonuses.check")
        parts = [
            part
            for each in (*own, "bonuses.abilities.check", "bonuses.abilities.skill")
            for part in self.formulas(each)
        ]
        total = self._known[path] = self.mod(ability) + training + self.bonus(parts, "skills", mod=self.mod(ability))
        return total

    @property
    def spell_dc(self) -> int:
        bonus = self.bonus(self.formulas("bonuses.spell.dc"), "the spell DC")
        return 8 + self.pb + self.mod(self.word("attributes.spellcasting")) + bonus

    @property
    def spell_attack_bonus(self) -> int:
        """What it adds on top of proficiency and its ability. The ledger has one figure for melee and ranged."""
        melee, ranged = (self.bonus(self.formulas(f"bonuses.{each}sak.attack"), "spell attacks") for each in "mr")
        if melee != ranged:
            self.assumed.append(f"its melee spell attacks add {ranged:+} as its ranged ones do, and not {melee:+}")
        return ranged

    def ability_for(self, activity: dict[str, Any], kind: str) -> str:
        """The one that sets the DC of an activity's `save` or `check`."""
        calculation = str(dig(activity, f"{kind}.dc.calculation") or "").lower()
        return self.word("attributes.spellcasting") if calculation == "spellcasting" else calculation

    def dc(self, activity: dict[str, Any], kind: str) -> int:
        if dig(activity, f"{kind}.dc.calculation") == "spellcasting":
            return self.spell_dc
        if (ability := self.ability_for(activity, kind)) in ABILITIES:
            return 8 + self.pb + self.mod(ability)
        if not (formula := dig(activity, f"{kind}.dc.formula")):
            raise Unworkable
        return self.worked_out(formula, "a DC")

    @cached_property
    def race(self) -> Document | None:
        return next(iter(self.owned("race")), None)

    def speed(self, mode: str) -> int | None:
        """In feet. A character's own figure, where it has one, replaces its race's."""
        path = f"attributes.movement.{mode}"
        if path not in self._known:
            self._known[path] = None
            owner = self if not is_empty(self.stored(path)) or not self.race else self.race
            prefix = "attributes." if owner is self else ""
            stored, unit = owner.stored(f"{prefix}movement.{mode}"), owner.word(f"{prefix}movement.units")
            if isinstance(stored, str) and "@" in stored:
                stored, unit = self.worked_out(stored, path), ""
            feet = None if is_empty(stored) else values.distance(stored, path, unit)
            self._known[path] = feet
            self._known[path] = self.changed(feet, path, unit)
        return self._known[path]


def _slug(name: object) -> str:
    return "-".join(str(name).lower().split())


def identifier(item: Document) -> str:
    return _slug(item.stored("identifier") or item.source.get("name"))


def advancements(item: Document, kind: str) -> list[dict[str, Any]]:
    steps = item.stored("advancement")
    listed = mappings(list(steps.values()) if isinstance(steps, dict) else steps, "advancement")
    return [step for step in listed if str(step.get("type")).lower() == kind]
