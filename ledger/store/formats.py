"""How this release reads what earlier ones wrote. Stored rows are never rewritten, since their bytes are hashed."""

from collections.abc import Callable, Sequence
from typing import Any

from ledger.model.events import CRITICAL

Payload = dict[str, Any]

CURRENT = 3  # The format that this release writes. `layout` has what each format adds to the file.

# Formats 1 and 2 had the option `combat`, and worked out that the incapacitated cannot move. Format 3 stores that.
_MOTIONLESS = {"paralyzed", "petrified", "stunned", "unconscious"}
# They stored words where format 3 has ids.
_LABELS = {"the GM": "gm-edge", "the GM's word": "gm-word", "limb's AC": "limb-ac", "an object": "object"}
_REMARKS = {
    "cannot be grabbed": "ungrabbable",
    "cannot be grabbed as things stand": "ungrabbed",
    "gains no more temporary HP": "no-more-temp",
    "is dead, and cannot be healed": "dead-unhealed",
    "is dead, so stays at 0 HP until it is set dead=no": "dead-stays-down",
    "is dead, so stays prone until it is set dead=no": "dead-stays-prone",
    "is not concentrating": "not-concentrating",
    "is not dying, so is not made stable": "not-dying",
    "is too large for the rest": "too-large-for-the-rest",
    "is too large to be grabbed": "too-large-to-grab",
}


def _operation_3(operation: Payload) -> Payload:
    if setup := operation.get("setup"):
        setup["options"].pop("combat", None)
    return operation


def _declared_3(event: Payload) -> Payload:
    declaration = event["declaration"]
    if declaration["verb"] == "houserule":  # The line needs some option, or it could not be written or played again.
        _options_3(declaration)
    else:
        declaration.get("options", {}).pop("combat", None)
    _creature_3(declaration.get("sheet") or {})
    declaration["library"] = list(map(_power_3, declaration.pop("stock", ())))
    words = declaration.get("words", {})
    if words.get("for") is not None and (declaration["verb"] in ("attack", "aoo") or words.keys() & {"using", "extra"}):
        words["for"] = f"{words['for']}+?"  # What hung on a save was rolled on top of it.
    numbered = not declaration.get("words", {}).keys().isdisjoint(("hit", "damage", "off"))
    if declaration["verb"] == "power" or (declaration["verb"] == "weapon" and not numbered):
        # Its words were all that it had. They now go on top of the library's.
        declaration["words"]["from"] = "none"
    return event


def _options_3(holder: Payload) -> Payload:
    if "combat" in holder.get("options", ()):
        holder["options"]["combat"] = "full"
    return holder


def _contest_3(event: Payload) -> Payload:
    pairings = event["contest"]["pairings"]
    for holder in (event["contest"]["roll"], *pairings, *(each.get("against") or {} for each in pairings)):
        for term in (holder, *(each for kind in ("modifiers", "edges", "boons") for each in holder.get(kind, ()))):
            if term.get("rule") == "core.combat":
                term["rule"] = "core.attack"
            is_condition = term.get("rule") == "core.condition" and term.get("label", "").endswith(" target")
            if "label" in term and (is_condition or not term.get("by")):
                term["label"] = _label_3(term["label"])
    return event


def _label_3(label: str) -> str:
    if label in _LABELS:
        return _LABELS[label]
    if label.startswith("held by "):
        return f"held-by:{label.removeprefix('held by ')}"
    if label.endswith(" target") and label != "larger target":
        return f"of-target:{label.removesuffix(' target')}"
    return label if label.isupper() else label.lower().replace(" ", "-")


def _remark_3(event: Payload) -> Payload:
    if event["about"] in ("unchanged", "ungrabbed"):
        said = event.pop("detail")
        name = said.removeprefix("has no effect called ")
        event |= {"about": "no-effect", "detail": name} if name != said else {"about": _REMARKS[said]}
    return event


def _conflict_3(event: Payload) -> Payload:
    event["note"] = event.pop("reason")
    return event


def _called_damage_3(event: Payload) -> Payload:
    return event | {"counted": [CRITICAL if each == "a critical" else each for each in event.get("counted", ())]}


def _outcome_3(event: Payload) -> Payload:
    if "core.combat" in event.get("rules", ()):
        event["rules"] = [rule for rule in event["rules"] if rule != "core.combat"]
    return event


def _joined_3(event: Payload) -> Payload:
    _creature_3(event["creature"])
    return event


def _creature_3(creature: Payload) -> None:
    for effect in creature.get("effects", ()):
        _effect_3({"effect": effect})
    for held, upgrade in (("weapons", _weapon_3), ("powers", _power_3)):
        creature[held] = list(map(upgrade, creature.get(held, ())))


def _weapon_3(weapon: Payload) -> Payload:
    """A weapon and a power had fields of their own, which are now among the words of an activity."""
    own = {word: weapon.pop(word) for word in ("kind", "hit", "damage", "ranged") if word in weapon}
    return weapon | {"verb": "attack", "words": {"kind": "other"} | own | weapon.get("words", {})}


def _power_3(power: Payload) -> Payload:
    if power.pop("targeted", False):
        power["words"] = power.get("words", {}) | {"targeted": True}
    return power


def _shelved_3(event: Payload) -> Payload:
    for sheet in ("sheet", "printed"):
        _creature_3(event["entry"].get(sheet) or {})
    return event


def _effect_3(event: Payload) -> Payload:
    effect = event["effect"]
    changes, melee = effect.pop("changes", {}), ["melee", "weapon"] * effect.pop("melee", False)
    if _MOTIONLESS.intersection(effect.get("conditions", ())):
        changes["speed"] = "0"
    effect["modifiers"] = [
        {"selector": word, "value": value, "predicate": melee if word == "deals" else []}
        for word, value in changes.items()
    ]
    return event


# For each `type`, the functions that take its payload from each version to the next, starting at version 1.
# A payload past version 1 has its number under "v". Add at most one function to a type in each format.
UPGRADES: dict[str, Sequence[Callable[[Payload], Payload]]] = {
    "op": [_operation_3],
    "declared": [_declared_3],
    "options-set": [_options_3],
    "contest": [_contest_3],
    "remark": [_remark_3],
    "conflict": [_conflict_3],
    "called-damage": [_called_damage_3],
    "outcome": [_outcome_3],
    "joined": [_joined_3],
    "armed": [lambda event: event | {"weapon": _weapon_3(event["weapon"])}],
    "empowered": [lambda event: event | {"power": _power_3(event["power"])}],
    "shelved": [_shelved_3],
    "effect-given": [_effect_3],
    "effect-changed": [_effect_3],
}


def latest_version(name: str) -> int:
    return len(UPGRADES.get(name, ())) + 1


def upgraded(name: str, payload: Payload, version: int) -> Payload:
    if not 1 <= version <= latest_version(name):
        raise ValueError(f"there is no version {version} of it")
    for upgrade in UPGRADES[name][version - 1 :]:
        payload = upgrade(payload)
    return payload
