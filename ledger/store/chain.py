"""A stored row, and the hash that chains it to the one before it in its encounter."""

from hashlib import blake2b
from typing import NamedTuple


class Row(NamedTuple):
    """It has no `seq` and no encounter number, which are local to one file, so it can be copied to another."""

    op: int
    step: int | None
    type: str
    data: str
    at: str
    hash: str


def chained(previous: str, op: int, step: int | None, kind: str, data: str, at: str) -> Row:
    """The row that follows the one whose hash is `previous`, which is empty for the first."""
    text = f"{previous}\n{op}\n{'' if step is None else step}\n{kind}\n{at}\n{data}"
    return Row(op, step, kind, data, at, blake2b(text.encode(), digest_size=16).hexdigest())
