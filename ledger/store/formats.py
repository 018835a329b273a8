"""How this release reads what earlier ones wrote. Stored rows are never rewritten, since their bytes are hashed."""

from collections.abc import Callable, Sequence
from typing import Any

Payload = dict[str, Any]

CURRENT = 3  # The format that this release writes. `layout` has what each format adds to the file.

# Formats 1 and 2 had the option `combat`, and worked out that the helpless cannot move. Format 3 stores that.
_MOTIONLESS = {"paralyzed", "petrified", "stunned", "unconscious"}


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
    return event


def _options_3(holder: Payload) -> Payload:
    if "combat" in holder.get("options", ()):
        holder["options"]["combat"] = "full"
    return holder


def _contest_3(event: Payload) -> Payload:
    for modifier in event["contest"]["roll"].get("modifiers", ()):
        if modifier.get("rule") == "core.combat":
            modifier["rule"] = "core.attack"
    return event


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


def _effect_3(event: Payload) -> Payload:
    effect = event["effect"]
    if _MOTIONLESS.intersection(effect.get("conditions", ())):
        effect["changes"] = effect.get("changes", {}) | {"speed": "0"}
    return event


# For each `type`, the functions that take its payload from each version to the next, starting at version 1.
# A payload past version 1 has its number under "v". Add at most one function to a type in each format.
UPGRADES: dict[str, Sequence[Callable[[Payload], Payload]]] = {
    "op": [_operation_3],
    "declared": [_declared_3],
    "options-set": [_options_3],
    "contest": [_contest_3],
    "outcome": [_outcome_3],
    "joined": [_joined_3],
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
