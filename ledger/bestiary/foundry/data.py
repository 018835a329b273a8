"""An actor's or an item's values as Foundry would show them: with effects applied and formulas worked out."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from ledger.base.text import shortened
from ledger.bestiary import values
from ledger.bestiary.foundry import effects
from ledger.bestiary.foundry.effects import Change, dig, system
from ledger.bestiary.foundry.formulas import Unworkable, evaluate
from ledger.bestiary.values import Unreadable, is_empty, mappings, whole
from ledger.dice.notation import Dice
from ledger.model.creature import ABILITIES, modifier

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": lambda old, new: old + new, "subtract": lambda old, new: old - new,
    "multiply": lambda old, new: old * new, "upgrade": max, "downgrade": min, "override": lambda _, new: new,
}  # fmt: skip


class Document:
    """What actors and items have in common."""

    def __init__(self, source: dict[str, Any], changes: dict[str, list[Change]], actor: "Actor") -> None:
        self.source, self.data, self.actor, self._changes = source, system(source), actor, changes
        self.type = str(source.get("type")).lower()

    def stored(self, path: str) -> Any:
        value = dig(self.data, effects.moved(path))
        return dig(self.data, path) if value is None else value

    def changes(self, path: str) -> list[Change]:
        """The lasting changes to a value. An entry is the creature at rest, so a spell's are left out."""
        listed = self._changes.get(effects.moved(path), [])
        self.actor.assumed += [f"{change.effect} has worn off" for change in listed if change.passing]
        return [change for change in listed if not change.passing]

    def number(self, path: str) -> int | None:
        """A stored number or formula, after effects."""
        stored = self.stored(path)
        return self.changed(None if is_empty(stored) else self.actor.worked_out(stored, path), path)

    def changed(self, number: int | None, path: str, unit: str = "") -> int | None:
        for change in self.changes(path):
            try:
                new = self.actor.worked_out(change.value, path)
                if change.mode != "multiply" and "@" not in str(change.value):
                    new = values.feet(new, unit)
                number = whole(_ARITHMETIC[change.mode](number or 0, new), path)
            except (Unreadable, KeyError):
                self.actor.assumed.append(f"{change.effect} changes nothing (it could not be worked out)")
        return number

    def word(self, path: str) -> str:
        overrides = [change.value for change in self.changes(path) if change.mode == "override"]
        return str((overrides[-1] if overrides else self.stored(path)) or "").strip().lower()

    def words(self, path: str) -> list[str]:
        """A set of keys, which older versions keep as an object of true and false."""
        stored = self.stored(path)
        if isinstance(stored, dict):
            stored = [name for name, held in stored.items() if held]
        found = values.prose(stored, path).split(", ") if stored else []
        for change in self.changes(path):
            word = str(change.value).lower()
            if word.startswith("-") or change.mode == "subtract":
                found = [held for held in found if held != word.lstrip("-")]
            else:
                found.append(word)
        return found

    def formulas(self, path: str) -> list[object]:
        """The parts of a bonus: what is stored, and what each effect adds."""
        parts = [self.stored(path)]
        for change in self.changes(path):
            added = f"-({change.value})" if change.mode == "subtract" else change.value
            parts = [added] if change.mode == "override" else [*parts, added]
        return [part for part in parts if part]


class Actor(Document):
    def __init__(self, source: dict[str, Any], assumed: list[str]) -> None:
        items = mappings(source.get("items"), "items")
        super().__init__(source, effects.on_actor(source, items), self)
        self.assumed = assumed
        self.items = [Document(item, effects.on_item(item), self) for item in items]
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
        if rolled.terms:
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
                        number = "" if part == ["die"] else dig(value, "number") or dig(value, "n") or 1
                        return faces if part == ["faces"] else f"{number}d{faces}"
                    return dig(value, "value") or 0
        raise Unworkable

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
