"""How this release reads what earlier ones wrote. Stored rows are never rewritten, since their bytes are hashed."""

from collections.abc import Callable, Sequence
from typing import Any

Payload = dict[str, Any]

# The statements that take a file from each format to the next, starting at format 1. They run with the first write.
# A read changes nothing, so it must get by with format 1's columns and indexes.
MIGRATIONS: list[Sequence[str]] = []

# For each `type`, the functions that take its payload from each version to the next, starting at version 1.
# A payload past version 1 has its number under "v". Any new entry here needs a new format above.
UPGRADES: dict[str, Sequence[Callable[[Payload], Payload]]] = {}


def current() -> int:
    """The format that this release writes."""
    return len(MIGRATIONS) + 1


def migration(version: int) -> list[str]:
    """The statements that bring a file in that format up to date."""
    return [*(each for step in MIGRATIONS[version - 1 :] for each in step), f"PRAGMA user_version = {current()}"]


def stamped(name: str, payload: Payload) -> Payload:
    return {"v": len(UPGRADES[name]) + 1, **payload}


def upgraded(name: str, payload: Payload) -> Payload:
    version = payload.pop("v", 1)
    if not 1 <= version <= len(UPGRADES[name]) + 1:
        raise ValueError(f"there is no version {version} of {name}")
    for upgrade in UPGRADES[name][version - 1 :]:
        payload = upgrade(payload)
    return payload
