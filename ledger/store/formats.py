"""How this release reads what earlier ones wrote. Stored rows are never rewritten, since their bytes are hashed."""

from collections.abc import Callable, Sequence
from typing import Any

Payload = dict[str, Any]

CURRENT = 3  # The format that this release writes. `layout` has what each format adds to the file.

# For each `type`, the functions that take its payload from each version to the next, starting at version 1.
# A payload past version 1 has its number under "v". Any new entry here needs a new format.
UPGRADES: dict[str, Sequence[Callable[[Payload], Payload]]] = {}


def stamped(name: str, payload: Payload) -> Payload:
    return {"v": len(UPGRADES[name]) + 1, **payload}


def upgraded(name: str, payload: Payload) -> Payload:
    version = payload.pop("v", 1)
    if not 1 <= version <= len(UPGRADES[name]) + 1:
        raise ValueError(f"there is no version {version} of {name}")
    for upgrade in UPGRADES[name][version - 1 :]:
        payload = upgrade(payload)
    return payload
