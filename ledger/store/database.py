"""One ledger file: its transactions, and its rows, checked as they are read."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any, TypeVar

from ledger.base.refusal import LedgerFault
from ledger.store import faults, formats, schema, vetting
from ledger.store.chain import Numbered, Row, digest
from ledger.store.connection import MEMORY as MEMORY
from ledger.store.connection import Connection, Stamp, full_name, holds_ledger, opened, stamp_of

T = TypeVar("T")

_BATCH = 500
# An index only says where to look. Every column comes from the table, with the hash of the row before.
_WITH_PREVIOUS = """SELECT e.seq, e.encounter, e.op, e.step, e.type, e.data, e.at, e.hash,
(SELECT hash FROM events WHERE seq = e.seq - 1)
FROM ({}) wanted CROSS JOIN events e NOT INDEXED ON e.seq = wanted.seq"""
_END = """SELECT seq, (SELECT encounter FROM events WHERE seq = last.seq + 1),
(SELECT max(op) FROM events INDEXED BY events_of_operations WHERE encounter = ?1 AND step IS NULL)
FROM (SELECT max(seq) AS seq FROM events INDEXED BY events_by_encounter WHERE encounter = ?1) last"""


class Store:
    """A ledger's SQLite file.

    Until the first write succeeds there is no file, and the ledger reads as empty.

    A read takes no transaction. Rows never change, so a series of short queries is as consistent as one long one, and
    it never keeps a writer waiting.

    A `tolerant` store is for looking into a damaged file: it passes over the rows that fail their checks.
    """

    def __init__(self, path: str, connection: Connection | None = None, tolerant: bool = False) -> None:
        self.path, self._tolerant = path, tolerant
        # After a write is taken back, or the file is replaced, nothing that was read earlier can be trusted.
        self.rollbacks = self.replacements = 0
        self.arrivals = 0  # How often another process has been seen to write.
        self.saved = False  # Whether any write has reached the file.
        self.upgraded_from: int | None = None  # The file's earlier format, if one of those writes upgraded it.
        self._db = _in_memory(path) if path == MEMORY else connection
        self._file = "" if self._db else full_name(path)
        self._stamp: Stamp | None = None
        self._vetter = vetting.Vetter()
        self._warned = 0
        self._is_writing = self._closed = False

    def close(self) -> None:
        self._disconnect()
        self._closed = True

    @property
    def exists(self) -> bool:
        """Whether there is a ledger to read. It refuses a file that is something else."""
        if self._closed:
            raise LedgerFault(f"{self.path} has been closed. Open it again.")
        if self._db is None:
            self._stamp = stamp_of(self._file)
            self._db = opened(self._file, self.path)
            if self._db is None and self._vetter.seen:
                raise faults.gone(self.path)
        return self._db is not None

    def refresh(self) -> None:
        """Catch up with whatever has happened to the file, and refuse it if it now holds something unknown."""
        if self._file and not self._is_writing and self._reopened():
            self._catch_up()

    @property
    def connection(self) -> Connection:
        assert self._db is not None
        return self._db

    @property
    def format(self) -> int:
        return self._vetter.seen.format if self._vetter.seen else formats.CURRENT

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        return self.connection.execute(sql, parameters) if self.exists else []

    def rows(self, encounter: int, last: int | None = None) -> Iterator[Numbered]:
        """An encounter's rows up to the `seq` that is `last`, unchecked, for a caller that follows the whole chain."""
        after, last = 0, self.last_seq() if last is None else last
        while batch := self.query(
            "SELECT seq, op, step, type, data, at, hash FROM events INDEXED BY events_by_encounter "
            f"WHERE encounter = ? AND seq > ? AND seq <= ? ORDER BY seq LIMIT {_BATCH}",
            (encounter, after, last),
        ):
            if (
                type(batch[-1][0]) is not int or batch[-1][0] <= after
            ):  # Or a damaged index would keep this loop going for ever.
                raise faults.Damaged(self.path, "an index is out of order")
            yield from ((seq, Row(*rest)) for seq, *rest in batch)
            after = batch[-1][0]

    def last_seq(self) -> int:
        found = self.query("SELECT max(seq) FROM events")
        return (found[0][0] or 0) if found else 0

    def count(self, encounter: int) -> int:
        found = self.query("SELECT count(*) FROM events WHERE encounter = ?", [encounter])
        return found[0][0] if found else 0

    def require(self, is_sound: bool, cause: str) -> None:
        if not is_sound and not self._tolerant:
            raise faults.Damaged(self.path, cause)

    def checked_columns(self, encounter: int, seqs_sql: str, parameters: Sequence[object]) -> list[Any]:
        """The table's columns for each `seq` that a query gives, checked by their hash. The caller must count them."""
        rows = []
        for columns in self.query(_WITH_PREVIOUS.format(seqs_sql), parameters):
            seq, number, op, step, kind, data, at, stored, before = columns
            # The row before it in the file is nearly always the row before it in its encounter.
            if number == encounter and (
                digest(before, op, step, kind, data, at) == stored
                or digest(self.previous_hash(encounter, seq), op, step, kind, data, at) == stored
            ):
                rows.append(columns)
            else:
                self.require(False, f"event {seq} does not match its hash")
        return rows

    def rows_at(self, encounter: int, seqs: Sequence[int]) -> list[Numbered]:
        """Those rows of the encounter, checked."""
        self.require(all(type(seq) is int for seq in seqs), "an index is garbled")
        wanted = json.dumps([seq for seq in seqs if type(seq) is int])
        rows = self.checked_columns(encounter, "SELECT value AS seq FROM json_each(?)", [wanted]) if seqs else []
        self.require(len(rows) == len(seqs), "an index points at an event that is not there")
        return [(columns[0], Row(*columns[2:8])) for columns in rows]

    def last_row(self, encounter: int) -> Numbered | None:
        """An encounter's last row, checked. The table and two indexes must agree that none comes after it."""
        if encounter != schema.CAMPAIGN and (bad := self._vetter.damaged.get(encounter)):
            raise faults.Damaged(self.path, f"event {bad} does not match its hash")
        seq, next_encounter, last_op = (self.query(_END, [encounter]) or [(None, None, None)])[0]
        if seq is None and last_op is None:
            return None
        ((_, row),) = self.rows_at(encounter, [seq])
        is_last = row.op == last_op and next_encounter != encounter and (row.step is None or row.type == "outcome")
        self.require(is_last, f"encounter {encounter} has lost its end")
        return seq, row

    def encounter_at(self, seq: int) -> int:
        """The encounter of a row. The hash leaves it out, so the index must agree with the table."""
        encounter: int = self.connection.value("SELECT encounter FROM events WHERE seq = ?", [seq])
        sql = "SELECT 1 FROM events INDEXED BY events_by_encounter WHERE encounter = ? AND seq = ?"
        self.require(bool(self.query(sql, (encounter, seq))), f"event {seq} is out of place")
        return encounter

    def previous_hash(self, encounter: int, seq: int) -> str:
        return str(self.connection.value(schema.PREVIOUS_HASH, (encounter, seq)) or "")

    def append(self, encounter: int, rows: Sequence[Row]) -> None:
        """Only inside `writing`."""
        numbered = [(seq, encounter, *row) for seq, row in enumerate(rows, self.last_seq() + 1)]
        self.connection.insert(schema.INSERT_EVENT, numbered)

    def writing(self, work: Callable[[], T]) -> T:
        """Do the work as one transaction, on the latest rows. It is durable on return, or else undone.

        The work may be run twice, if another process creates the ledger at the same moment.
        """
        if self._is_writing:
            if not self.connection.raw.in_transaction:  # SQLite ends one by itself, as when the disk is full.
                raise LedgerFault(f"An earlier write to {self.path} failed. Nothing was written.")
            return work()
        try:
            self._is_writing = True
            if not self._file and self.exists:
                return self._transaction(work)
            if not self._reopened() and (done := self._first_write(work)):
                return done[0]
            return self._transaction(work, self._prepare)
        finally:
            self._is_writing = False

    def _reopened(self) -> bool:
        """As `exists`, but it reads the file that has the name now, which a sync tool may have changed."""
        if self._stamp != stamp_of(self._file):
            self._disconnect()
        elif self._db is not None:
            # A copy over the file can leave the stamp as it was, and SQLite's own count of changes too.
            self._db.execute("PRAGMA shrink_memory")
        return self.exists

    def _catch_up(self) -> vetting.Mark:
        seen = self._vetter.seen
        end, replaced = self._vetter.look(self.connection)
        self.arrivals, self.replacements = self.arrivals + (end != seen), self.replacements + replaced
        return end

    def _prepare(self) -> vetting.Mark:
        """What comes before any work on a file, once the write lock is held."""
        start = self._catch_up()
        if self._warned != self.replacements:  # Once, since the line was meant for a fight that is gone.
            self._warned = self.replacements
            raise faults.replaced(self.path)
        if start.format < formats.CURRENT:
            from ledger.store import layout

            layout.upgrade(self.connection, start.format)
        return start

    def _transaction(self, work: Callable[[], T], prepare: Callable[[], vetting.Mark] | None = None) -> T:
        """Without `prepare` it is on a scratch ledger, which nobody else can write to."""
        db, start, end = self.connection, vetting.NO_FILE, None
        changes = db.raw.total_changes
        try:
            # IMMEDIATE, since a reader that turns writer can fail at once, and would have read a stale state.
            db.execute("BEGIN IMMEDIATE")
            start = prepare() if prepare else start
            changes = db.raw.total_changes
            result = work()
            wrote = db.raw.total_changes != changes  # Work that wrote nothing does not even upgrade the file.
            end = self._vetter.finish(db) if wrote and prepare else None
            db.execute("COMMIT" if wrote else "ROLLBACK")
            if end:
                self._committed(start, end)
        except BaseException as error:
            self.rollbacks += db.raw.total_changes != changes
            if db.raw.in_transaction:  # A failed commit may have rolled back already.
                db.execute("ROLLBACK")
            elif end and not isinstance(error, LedgerFault):  # Ctrl-C came too late to stop it.
                self._committed(start, end)
            raise
        return result

    def _committed(self, start: vetting.Mark, end: vetting.Mark) -> None:
        self.saved = True
        self._vetter.seen = end
        if 0 < start.format < formats.CURRENT:
            self.upgraded_from = start.format
        stamp = stamp_of(self._file)
        if stamp and (not self._stamp or stamp[:2] == self._stamp[:2]):  # Unless another file has just taken the name.
            self._stamp = stamp

    def _first_write(self, work: Callable[[], T]) -> tuple[T] | None:
        """Do the work in memory and then copy it, so that a refusal leaves no file behind.

        None if another process has made the ledger first.
        """
        from ledger.store import layout

        def copy() -> None:
            if not holds_ledger(self.connection, self._file):
                layout.upgrade(self.connection, 0)
                self.connection.insert(schema.INSERT_EVENT, draft.raw.execute("SELECT * FROM events ORDER BY seq"))
                self.connection.insert(schema.INSERT_CHECKPOINT, draft.raw.execute("SELECT * FROM checkpoints"))

        with closing(_in_memory(self.path)) as draft:
            try:
                self._db = draft
                result = self._transaction(work)
                if not self.last_seq():
                    self._disconnect()
                    return (result,)
                self._db = Connection.to(self._file, self.path, "rwc")
                self._transaction(copy, lambda: vetting.NO_FILE)
            except BaseException:
                self.rollbacks += 1
                self._disconnect()
                raise
        self.rollbacks += not self.saved
        return (result,) if self.saved else None

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db is not None:
            db.close()


def existing(store: Store) -> Store:
    if not store.exists:
        raise LedgerFault(f"There is no ledger at {store.path}. Name one with -f.")
    return store


def _in_memory(path: str) -> Connection:
    from ledger.store import layout

    db = Connection(MEMORY, path)
    layout.lay_out_in_memory(db)
    return db
