"""A stored row, and the hash that chains it to the one before it in its encounter."""

from hashlib import blake2b
from typing import NamedTuple

_BLANK = blake2b(digest_size=16)  # To copy it is quicker than to make one for each row.


class Row(NamedTuple):
    """One stored event.

    It has no `seq` and no encounter number, which are local to one file, so it can be copied to another.
    """

    op: int
    step: int | None
    type: str
    data: str
    at: str
    hash: str


Numbered = tuple[int, Row]  # A row with its `seq`.


def digest(previous: str, op: int, step: int | None, kind: str, data: str, at: str) -> str:
    """The hash of the row that follows the one whose hash is `previous`, which is empty for the first."""
    hasher = _BLANK.copy()
    hasher.update(f"{previous}\n{op}\n{'' if step is None else step}\n{kind}\n{at}\n{data}".encode())
    return hasher.hexdigest()


def chained(previous: str, op: int, step: int | None, kind: str, data: str, at: str) -> Row:
    return Row(op, step, kind, data, at, digest(previous, op, step, kind, data, at))


def follows(previous: str, row: Row) -> bool:
    """Whether the row is as it was written, straight after the one whose hash is `previous`."""
    try:
        return is_well_typed(row) and digest(previous, *row[:-1]) == row.hash
    except UnicodeEncodeError:  # Half of a surrogate pair, which JSON can spell.
        return False


def is_well_typed(row: Row) -> bool:
    """A damaged page, or an edited export, can put anything in any column."""
    numbers = (row.op,) if row.step is None else (row.op, row.step)
    return all(type(each) is int and 0 < each < 1 << 31 for each in numbers) and set(map(type, row[2:])) == {str}


def seal(*parts: object) -> str:
    """A hash for what is kept outside the chain."""
    return blake2b("\n".join(map(str, parts)).encode(errors="replace"), digest_size=16).hexdigest()
