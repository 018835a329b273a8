"""What can still be read of a damaged file, copied to a temporary ledger. The file itself is left alone."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ledger.model.operations import CAMPAIGN_TYPES
from ledger.store import codec, faults, layout, schema, vetting
from ledger.store.chain import Row, digest, follows, is_well_typed
from ledger.store.connection import Connection, holds_ledger
from ledger.store.database import Store

_BATCH = 256
_SMALLEST_ROW = 50  # Bytes, which bounds how many events a file can hold.
_LONGEST_GAP = 100_000  # Events. The search for more gives up after this many in a row are unreadable.
_MOST_TRIED = 200_000_000  # Bytes hashed in the search for flipped bits, which is about a second's work.
_HEADER = b"SQLite format 3\0\x10\0\1\1\0@  "  # How every ledger begins, with pages of 4,096 bytes.
_SELECT = "SELECT * FROM events NOT INDEXED WHERE seq "


class Salvage(NamedTuple):
    """What was recovered from a damaged file.

    `lost` is the first `seq` that could not be read, and `cut` the encounters that may have lost their end.

    `mended` has the `seq` of the first row in each encounter where a flipped bit was put right.
    """

    store: Store
    lost: int | None
    cut: set[int]
    mended: dict[int, int]


def salvaged(path: str, mend: bool = False) -> Salvage:
    with _source(path) as source:
        copy = Connection("", path)  # On disk, and deleted when it is closed.
        try:
            copy.execute("BEGIN")
            layout.upgrade(copy, 0)
            for trigger in schema.TRIGGERS:  # They would refuse a gap in `seq`.
                copy.execute(f"DROP TRIGGER {trigger}")
            copier = _Copier(copy, mend)
            for seq, encounter, *columns in _readable(source):
                copier.add(seq, encounter, Row(*columns))
            lost, cut = copier.losses(source)
            copy.execute("COMMIT")
        except BaseException:
            copy.close()
            raise
    return Salvage(Store(path, copy, tolerant=True), lost, cut, copier.mended)


@contextmanager
def _source(path: str) -> Iterator[Connection]:
    with ExitStack() as stack:
        file = path
        if faults.has_bad_header(path):
            file = shutil.copyfile(path, os.path.join(stack.enter_context(TemporaryDirectory()), "mended.db"))
            with open(file, "r+b") as mended:
                mended.write(_HEADER)
        try:
            # With a writable schema, SQLite reads on in a file that is shorter than its header says.
            source = Connection.to(file, path, pragmas=("writable_schema = ON", "query_only = ON"))
            stack.callback(source.close)
            holds_ledger(source, file, whole=False)
        except faults.Damaged:
            raise faults.beyond_saving(path) from None
        yield source


class _Copier:
    def __init__(self, copy: Connection, mend: bool) -> None:
        self._copy, self._effort = copy, _MOST_TRIED if mend else 0
        self._hashes: dict[int, str] = {}  # The hash and the `seq` of each encounter's last row so far.
        self._ends: dict[int, int] = {}
        self._gaps: list[tuple[int, int]] = []  # The first event lost, and the encounter that was being played.
        self._last = self._playing = 0
        self.mended: dict[int, int] = {}

    def add(self, seq: int, encounter: Any, row: Row) -> None:
        after_gap = seq != self._last + 1
        encounter = self._encounter_of(row, encounter, after_gap)
        previous = self._hashes.get(encounter, "")
        if not follows(previous, row) and (mended := self._unflipped(previous, row)):
            row = mended
            self.mended.setdefault(encounter, seq)
        if type(encounter) is not int or encounter < 0 or not is_well_typed(row):
            return
        if after_gap:
            self._gaps.append((self._last + 1, self._playing))
        self._last, self._playing = seq, encounter or self._playing
        self._ends[encounter], self._hashes[encounter] = seq, row.hash
        # Bytes that are not UTF-8 cannot be copied as text. Their row fails its hash either way.
        columns = (each.encode(errors="replace").decode() if isinstance(each, str) else each for each in row)
        if not _is_unknown(encounter, previous, row):
            self._copy.insert(schema.INSERT_EVENT, [(seq, encounter, *columns)])

    def losses(self, source: Connection) -> tuple[int | None, set[int]]:
        """The first `seq` that is lost, and the encounters that may have lost their last rows."""
        last, gaps = self._last, self._gaps
        sql = "SELECT encounter, max(seq) FROM events INDEXED BY events_by_encounter GROUP BY encounter"
        indexed = {number: end for number, end in _tried(source, sql) or () if type(end) is int}
        lost_end = vetting.last_recorded(source) > last or _tried(source, "SELECT max(seq) FROM events") != [(last,)]
        if lost_end or max(indexed.values(), default=0) > last:
            gaps.append((last + 1, self._playing))
        interrupted = {encounter for _, encounter in gaps}

        def is_cut(encounter: int) -> bool:
            """The index knows of lost rows, unless it has lost them too."""
            end, ours = indexed.get(encounter, 0), self._ends.get(encounter, 0)
            if end > ours:
                return True
            return encounter in interrupted if end < ours else lost_end and ours == last

        return (gaps[0][0], set(filter(is_cut, {schema.CAMPAIGN, *self._ends}))) if gaps else (None, set())

    def _encounter_of(self, row: Row, stored: Any, after_gap: bool) -> Any:
        """The hash leaves out that column, so a row belongs to the chain that it follows."""
        if row.type in CAMPAIGN_TYPES and row.step is None and follows(self._hashes.get(schema.CAMPAIGN, ""), row):
            return schema.CAMPAIGN
        if row.op == 1 and follows("", row) and not after_gap and not self._gaps:
            return max(self._hashes, default=0) + 1
        if follows(self._hashes.get(stored, ""), row):
            return stored
        return next((number for number, end in self._hashes.items() if follows(end, row)), stored)

    def _unflipped(self, previous: str, row: Row) -> Row | None:
        """The row that differs from this one by a single bit and matches its hash, if there is one."""
        size = 200 + len(str(row.data))
        if 8 * size * size > self._effort:
            return None
        self._effort -= 8 * size * size
        for column, value in enumerate(row):
            for other in _one_bit_away(value):
                columns: list[Any] = [*row[:column], other, *row[column + 1 :]]
                try:
                    if digest(previous, *columns[:-1]) == columns[-1]:
                        return Row(*columns)
                except UnicodeEncodeError:
                    continue
        return None


def _one_bit_away(value: object) -> Iterator[object]:
    if isinstance(value, int):
        yield from (value ^ 1 << bit for bit in range(31))
        yield from (value + (1 << bits) ^ 1 << bits - 1 for bits in (8, 16) if value < 0)  # The sign was flipped.
    elif isinstance(value, str):
        raw = value.encode(errors="surrogateescape")
        for place, byte in enumerate(raw):
            for bit in range(8):
                yield (raw[:place] + bytes([byte ^ 1 << bit]) + raw[place + 1 :]).decode(errors="surrogateescape")
    elif isinstance(value, bytes):  # One bit tells SQLite whether a value is text.
        yield value.decode(errors="surrogateescape")


def _is_unknown(encounter: int, previous: str, row: Row) -> bool:
    """A campaign event from a later release should not keep an encounter from being exported."""
    if encounter != schema.CAMPAIGN or not follows(previous, row):
        return False
    try:
        codec.validated(CAMPAIGN_TYPES[row.type], row.data)
    except (KeyError, codec.Invalid):
        return True
    return False


def _readable(source: Connection) -> Iterator[Any]:
    """Rows by `seq` alone, since the indexes may be what is lost, and one by one around the damage."""
    reach = min(os.path.getsize(source.path) // _SMALLEST_ROW, _LONGEST_GAP)
    start, last = 1, 0
    while start <= last + reach:
        wanted = range(start, start + _BATCH)
        batch = _tried(source, _SELECT + "BETWEEN ? AND ?", wanted[0], wanted[-1])
        if batch is None or (batch and [row[0] for row in batch] != list(wanted)):
            batch = [row for seq in wanted for row in _tried(source, _SELECT + "= ?", seq) or ()]
        for row in batch:
            if len(row) == len(schema.EVENT_COLUMNS) and type(row[0]) is int and last < row[0] <= wanted[-1]:
                last = row[0]
                yield row
        start += _BATCH


def _tried(source: Connection, sql: str, *parameters: int) -> list[Any] | None:
    try:
        return source.scan(sql, parameters)
    except faults.Damaged:
        return None
