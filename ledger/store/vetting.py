"""Checking, once, each row that this release did not write: its hash, its type and its fields.

A checkpoint lets a command skip most rows, so reading alone would not meet every one. Each write records that the
file is vetted up to its last row, so in the usual case there is nothing to do.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from ledger.base.text import shortened
from ledger.store import codec, faults, formats, schema
from ledger.store.chain import Row, follows, seal
from ledger.store.connection import Connection

_BATCH = 512


class Mark(NamedTuple):
    """How a file stood: its format, SQLite's count of changes to its schema, and its last row.

    To edit a row, a program has to drop a trigger. That changes `schema`, and so every row is vetted again.
    """

    format: int
    schema: int
    seq: int
    hash: str


NO_FILE = Mark(0, 0, 0, "")


class Vetter:
    """Checks the rows that this release did not write.

    `seen` is how the file stood at the last look or write. `damaged` has each bad encounter's first bad `seq`.
    """

    def __init__(self) -> None:
        self.seen: Mark | None = None
        self.damaged: dict[int, int] = {}

    def look(self, db: Connection) -> tuple[Mark, bool]:
        """Vet what is new. It gives how the file stands, and whether another copy has taken its place."""
        seen = self.seen
        if seen and seen == _mark(db):
            return seen, False
        recorded, recorded_seal = _record(db)  # Before the mark, which another process may then only move on.
        end = _mark(db)
        if end.format > formats.CURRENT:
            raise faults.newer(db.path, end.format)
        if recorded > end.seq:
            raise faults.Damaged(db.path, f"the events after {end.seq} are lost")
        replaced = bool(seen and seen.seq and _hash_at(db, seen.seq) != seen.hash)
        vetted, damaged = (seen.seq, self.damaged) if seen and seen.schema == end.schema and not replaced else (0, {})
        if recorded_seal == _seal(end._replace(seq=recorded, hash=_hash_at(db, recorded))):
            vetted = max(vetted, recorded)
        self.seen, self.damaged = end, _vet(db, vetted, end.seq) | damaged
        return end, replaced

    def finish(self, db: Connection) -> Mark:
        """The last thing in a write. A damaged file is not recorded as vetted, so that its damage is found again."""
        db.execute(schema.VETTED)
        end = _mark(db)
        if not self.damaged:
            db.execute("REPLACE INTO ledger_vetted (rowid, seq, seal) VALUES (1, ?, ?)", (end.seq, _seal(end)))
        return end


def last_recorded(db: Connection) -> int:
    """A `seq` that the file is known to have reached, or 0."""
    return _record(db)[0]


def _mark(db: Connection) -> Mark:
    last = db.execute("SELECT seq, hash FROM events ORDER BY seq DESC LIMIT 1") or [(0, "")]
    return Mark(db.value("PRAGMA user_version"), db.value("PRAGMA schema_version"), *last[0])


def _record(db: Connection) -> tuple[int, str]:
    try:
        found = db.execute("SELECT seq, seal FROM ledger_vetted WHERE rowid = 1")
    except faults.Damaged:  # Format 1 has no such table, and anyone may drop it.
        found = []
    return next(((seq, text) for seq, text in found if type(seq) is int and str(text).startswith(f"{seq}:")), (0, ""))


def _seal(mark: Mark) -> str:
    """It repeats the `seq`, so that a damaged record is not taken for proof that rows are lost."""
    return f"{mark.seq}:{seal(*mark, _known_fields())}"


@cache
def _known_fields() -> str:
    """So that what a release with other fields has vetted is vetted again."""
    fields = [list(kind.__annotations__) for kind in codec.stored_classes()]
    return seal(*codec.NAMES.values(), *codec.OPERATION_TYPES, *fields)


def _hash_at(db: Connection, seq: int) -> str:
    return str(db.value("SELECT hash FROM events WHERE seq = ?", [seq]))


def _vet(db: Connection, after: int, last: int) -> dict[int, int]:
    """It gives the first damaged row of each encounter, and refuses a file with a sound row that it cannot read."""
    ends: dict[int, str] = {}
    damaged: dict[int, int] = {}
    for first in range(after + 1, last + 1, _BATCH):
        wanted = range(first, min(first + _BATCH, last + 1))
        batch = db.scan(f"SELECT * FROM events WHERE seq BETWEEN {wanted[0]} AND {wanted[-1]}")
        if [each[0] for each in batch] != list(wanted):
            missing = min(set(wanted) - {each[0] for each in batch}, default=first)
            raise faults.Damaged(db.path, f"event {missing} is missing")
        for seq, encounter, *columns in batch:
            row = Row(*columns)
            if encounter not in ends:
                ends[encounter] = (after and db.value(schema.PREVIOUS_HASH, (encounter, seq))) or ""
            if not follows(ends[encounter], row):
                # The hash leaves out the encounter, so the row may have been moved here from another.
                for number in (encounter, *(other for other, end in ends.items() if follows(end, row))):
                    damaged.setdefault(number, seq)
            elif what := _unknown(row.type, encounter == schema.CAMPAIGN, row.step is not None, row.data):
                raise faults.Unfamiliar(db.path, seq, what)
            ends[encounter] = row.hash
    return damaged


@lru_cache(maxsize=1024)  # Most payloads in a fight are repeats.
def _unknown(name: str, in_campaign: bool, in_step: bool, data: str) -> str | None:
    kind = codec.class_of(name, in_campaign, in_step)
    if kind is None:
        return f"a kind of event ({shortened(name)})"
    try:
        codec.validated(kind, data)
    except codec.Invalid as cause:
        return f"a form of {name} event ({cause})"
    return None
