"""Where a die belongs, and the face that a seed gives it."""

from hashlib import blake2b
from typing import NamedTuple

# Stored in each encounter. A different hash must take a new name, and leave this one in place.
ALGORITHM = "blake2b-1"
_RANGE = 1 << 64


class Address(NamedTuple):
    """A die's place within its step. `ordinal` counts the dice that share the other three."""

    roller: str
    purpose: str
    sides: int
    ordinal: int


def seeded_face(seed: int, step: int, address: Address) -> int:
    """A fair face that depends on nothing but its arguments, so that no other die can move it."""
    fair = _RANGE - _RANGE % address.sides
    attempt = 0
    while True:
        text = "|".join(map(str, (ALGORITHM, seed, step, *address, attempt)))
        value = int.from_bytes(blake2b(text.encode(), digest_size=8).digest())
        if value < fair:  # The values past the last whole multiple would favour low faces.
            return value % address.sides + 1
        attempt += 1
