"""An actor's or an item's stored values, and the active effects that change them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ledger.bestiary import values
from ledger.bestiary.values import Unreadable, is_empty, mapping, mappings, whole

# In the order of Foundry's numbers for them, which is also the order in which they apply.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
# Where dnd5e 6 keeps what earlier versions kept elsewhere.
_MOVED = (
    (r"^attributes\.movement\.(walk|fly|swim|climb|burrow)$", r"attributes.movement.speeds.\1"),
    (r"^attributes\.movement\.speed$", "attributes.movement.speeds.walk"),
    (r"^bonuses\.abilities\.(\w+)$", r"rolls.ability.\1.bonus"),
    (r"^bonuses\.(\w+)\.(attack|damage)$", r"rolls.\2.\1.bonus"),
    (r"^(abilities\.\w+)\.bonuses\.(\w+)$", r"\1.\2.roll.bonus"),
    (r"^(skills\.\w+)\.bonuses\.check$", r"\1.roll.bonus"),
)
_MAY_HAVE_MOVED = re.compile(r"bonuses|movement")

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": lambda old, new: old + new, "subtract": lambda old, new: old - new,
    "multiply": lambda old, new: old * new, "upgrade": max, "downgrade": min, "override": lambda _, new: new,
}  # fmt: skip


class Change(NamedTuple):
    path: str
    mode: str
    value: object
    priority: float
    effect: str
    passing: bool
    item: str  # The name of the one that it comes from, or else the effect's.


def dig(data: object, path: str) -> Any:
    for name in path.split("."):
        data = data.get(name) if isinstance(data, dict) else None
    return data


def system(document: dict[str, Any]) -> dict[str, Any]:
    return mapping(document.get("system") or document.get("data"), "system")


@lru_cache(maxsize=1024)
def moved(path: str) -> str:
    if _MAY_HAVE_MOVED.search(path):
        for old, new in _MOVED:
            path = re.sub(old, new, path)
    return path


def is_attuned(item: dict[str, Any]) -> bool:
    """Attuned, or in no need of it. Before 3.2, `attunement` was 1 for required and 2 for attuned."""
    data = system(item)
    return data.get("attunement") not in (1, "required") or bool(data.get("attuned"))


def on_actor(actor: dict[str, Any], items: list[dict[str, Any]]) -> dict[str, list[Change]]:
    own = mappings(actor.get("effects"), "effects")
    origins = [str(effect.get("origin")).rpartition(".")[2] for effect in own]
    at_work = {str(item.get("_id")): _is_at_work(item) for item in items}
    names = {str(item.get("_id")): item.get("name") for item in items}
    effects = [
        (effect, names.get(origin)) for effect, origin in zip(own, origins, strict=True) if at_work.get(origin, True)
    ]
    # Older versions copied an item's effects onto the actor, where they were then switched on and off.
    copies = {(origin, _name(effect)) for effect, origin in zip(own, origins, strict=True)}
    for item in filter(_is_at_work, items):
        for effect in mappings(item.get("effects"), "an item's effects"):
            copied = (str(item.get("_id")), _name(effect)) in copies
            if effect.get("transfer") and effect.get("type") != "enchantment" and not copied:
                effects.append((effect, item.get("name")))
    return _by_path(effects)


def on_item(item: dict[str, Any]) -> dict[str, list[Change]]:
    """The enchantments on an item, without those that it can bestow on others."""
    return _by_path(
        [
            (effect, item.get("name"))
            for effect in mappings(item.get("effects"), "an item's effects")
            if effect.get("type") == "enchantment"
            and effect.get("origin")
            and not str(effect["origin"]).endswith(f".{item.get('_id')}")
        ]
    )


def _is_at_work(item: dict[str, Any]) -> bool:
    worn = item.get("type") in ("feat", "spell") or system(item).get("equipped") is not False
    return worn and is_attuned(item)


def _name(effect: dict[str, Any]) -> str:
    return str(effect.get("name") or effect.get("label") or "an effect")


def _by_path(effects: list[tuple[dict[str, Any], object]]) -> dict[str, list[Change]]:
    changes = [change for effect, item in effects if not effect.get("disabled") for change in _changes(effect, item)]
    by_path: dict[str, list[Change]] = {}
    for change in sorted(changes, key=lambda change: change.priority):
        by_path.setdefault(change.path, []).append(change)
    return by_path


def _changes(effect: dict[str, Any], item: object) -> Iterator[Change]:
    passing = any(dig(effect, f"duration.{unit}") for unit in ("seconds", "rounds", "turns", "value"))
    for change in mappings(effect.get("changes") or dig(effect, "system.changes"), "an effect's changes"):
        mode = str(change.get("type") or change.get("mode")).lower()
        mode = {str(number): name for number, name in enumerate(_MODES)}.get(mode, mode)
        priority = change.get("priority")
        if not isinstance(priority, int | float):
            priority = 10 * _MODES.index(mode) if mode in _MODES else 20
        path = moved(re.sub(r"^(?:system|data)\.", "", str(change.get("key")).lower()))
        yield Change(path, mode, change.get("value"), priority, _name(effect), passing, str(item or _name(effect)))


class Owner(ABC):
    """The actor, as its documents need it."""

    assumed: list[str]

    @abstractmethod
    def worked_out(self, formula: object, label: str, **given: int) -> int: ...


class Document:
    """What actors and items have in common."""

    def __init__(self, source: dict[str, Any], changes: dict[str, list[Change]], actor: Owner) -> None:
        self.source, self.data, self.actor, self._changes = source, system(source), actor, changes
        self.type = str(source.get("type")).lower()
        self._asked: set[str] = set()

    def stored(self, path: str) -> Any:
        value = dig(self.data, moved(path))
        return dig(self.data, path) if value is None else value

    def changes(self, path: str) -> list[Change]:
        """The lasting changes to a value. An entry is the creature at rest, so a spell's are left out."""
        self._asked.add(moved(path))
        listed = self._changes.get(moved(path), [])
        self.actor.assumed += [f"{change.effect} has worn off" for change in listed if change.passing]
        return [change for change in listed if not change.passing]

    def lasting_changes(self, applied: bool) -> list[Change]:
        """Those to the values that have been worked out so far, or those to all the others."""
        found = (each for path, listed in self._changes.items() if (path in self._asked) == applied for each in listed)
        return [each for each in found if not each.passing]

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
